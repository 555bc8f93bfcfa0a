//! The media files that one row names.

use clipwright_core::{source::MediaKind, text::fold};

use super::{by_content::kind_of, cell, row::Row};
use crate::benchmark::{
    MediaReference,
    columns::{Role, names_media},
};

pub fn stated_kind(text: &str) -> Option<MediaKind> {
    match fold(text).as_str() {
        "video" => Some(MediaKind::Video),
        "image" | "still" => Some(MediaKind::Still),
        "audio" => Some(MediaKind::Audio),
        _ => None,
    }
}

/// Without folder and extension. A video, its sound and its still often share one.
fn stem_of(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl Row<'_> {
    pub fn stated_kind(&self) -> Option<MediaKind> {
        stated_kind(self.list(Role::MediaKind).first()?)
    }

    /// Not those that are inside the file.
    pub fn named_files(&self) -> Vec<String> {
        let mut files = self.list(Role::Media);
        files.retain(|path| !path.starts_with("data:"));
        let (pictures, embedded): (Vec<_>, Vec<_>) =
            self.list(Role::Picture).into_iter().partition(|text| kind_of(text).is_some());
        // Beside embedded pictures, a list of paths only gives their names.
        if !embedded.is_empty() {
            files.truncate(1);
        }
        let first = files.first().map(|path| stem_of(path).to_owned());
        files.extend(pictures.into_iter().filter(|path| Some(stem_of(path)) != first.as_deref()));
        files
    }

    /// Whether a column such as `audio`, beside `video`, names another file.
    pub fn names_other_file(&self, shown: &str) -> bool {
        let is_other = |path: &String| kind_of(path).is_some() && stem_of(path) != stem_of(shown);
        let mut columns = self.columns.roles.iter().zip(&self.columns.bare).zip(self.cells);
        columns.any(|((role, name), value)| {
            *role == Role::Keep && names_media(name) && cell::list(value).iter().any(is_other)
        })
    }

    pub fn media(&self) -> Option<MediaReference> {
        // Where each question has a video of its own, that is named by the question's `q_uid`.
        let column = self.columns.bare_name(Role::Media).or(self.columns.bare_name(Role::Id));
        let by_id = || self.filled(Role::Id).filter(|_| column == Some("quid"));
        let mut path = self.named_files().into_iter().next().or_else(by_id)?;
        let is_name_only = column
            .is_some_and(|name| !["path", "file", "media", "audio"].iter().any(|word| name.contains(word)));
        if is_name_only && MediaKind::usual_for(&path).is_none() && !path.contains("://") {
            // pandas writes a column of numbers as 1.0, 2.0.
            let name =
                path.strip_suffix(".0").filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(&path);
            path = format!("./videos/{name}.mp4");
        }
        let kind = self.stated_kind().or_else(|| MediaKind::usual_for(&path)).unwrap_or_default();
        Some(MediaReference { path, kind, ..MediaReference::default() })
    }
}

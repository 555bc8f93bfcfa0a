//! Finds the file that a benchmark means, where it says or in the folder that was picked.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use clipwright_core::source::MediaKind;
use clipwright_formats::benchmark::MediaReference;

use crate::fs;

pub struct Finder<'a> {
    /// The files in the folder that was picked, under their [`bare_name`] and their [`name_in_folder`].
    picked: HashMap<String, Vec<&'a Path>>,
    /// How often several files fitted alike.
    pub doubtful: usize,
}

/// More files of one name than this, none of them in the stated folder, are not worth comparing.
const MOST_NAMESAKES: usize = 200;

fn bare_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn name_in_folder(path: &Path) -> String {
    format!("{}/{}", path.parent().map(fs::name_of).unwrap_or_default(), bare_name(path))
}

pub fn stated_path(folder: &Path, reference: &MediaReference) -> PathBuf {
    fs::absolute(&folder.join(reference.path.replace('\\', "/")))
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a [PathBuf]) -> Self {
        let mut picked: HashMap<_, Vec<&Path>> = HashMap::new();
        for file in files {
            for name in [bare_name(file), name_in_folder(file)] {
                picked.entry(name).or_default().push(file);
            }
        }
        Self { picked, doubtful: 0 }
    }

    pub fn find(&mut self, stated: &Path, kind: MediaKind) -> Option<PathBuf> {
        let is_there = fs::shares::is_allowed(stated) && stated.is_file();
        if is_there { Some(stated.to_owned()) } else { self.search(stated, kind) }
    }

    /// The file of that name and kind whose path ends most like the stated one, if one alone does.
    fn search(&mut self, stated: &Path, kind: MediaKind) -> Option<PathBuf> {
        let is_of_kind = |file: &&&Path| MediaKind::usual_for(&fs::name_of(file)) == Some(kind);
        let near = self
            .picked
            .get(&name_in_folder(stated))
            .filter(|files| files.iter().any(|file| is_of_kind(&file)));
        let namesakes = near.or(self.picked.get(&bare_name(stated)))?;
        if near.is_none() && namesakes.len() > MOST_NAMESAKES {
            self.doubtful += 1;
            return None;
        }
        let likeness = |file: &Path| {
            let folders = file.iter().rev().zip(stated.iter().rev()).skip(1);
            (folders.take_while(|(one, other)| one == other).count(), file.file_name() == stated.file_name())
        };
        let of_kind = namesakes.iter().filter(is_of_kind);
        let mut ranked: Vec<_> = of_kind.map(|file| (likeness(file), *file)).collect();
        ranked.sort();
        let (best, file) = ranked.pop()?;
        let is_doubtful = ranked.last().is_some_and(|(next, _)| *next == best);
        self.doubtful += usize::from(is_doubtful);
        (!is_doubtful).then(|| file.to_owned())
    }
}

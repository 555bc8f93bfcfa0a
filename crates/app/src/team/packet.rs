//! A work packet: a folder with a project file that holds one person's items, and the media to watch them by.

use std::path::{Path, PathBuf};

use clipwright_core::{
    id::{ItemId, PacketId, SourceId},
    paths::portable,
    review::Packet,
    source::{Location, Source},
    text::{count, excerpt},
};
use serde::Serialize;

use super::{PacketMedia, PacketRequest};
use crate::{
    AppError, EXTENSION, Profile, Progress, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    evidence::{ReviewClip, safe_part},
    fs::{self, Scratch},
    project::{Extract, HANDED_OUT_TO_RATE, Kind, Part},
    review::ReviewError,
    user::Whereabouts,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct PacketMade {
    pub project: PathBuf,
    pub items: usize,
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

/// The packet's project file, made, and the media that is still to go beside it.
pub struct PacketPlan {
    scratch: Scratch,
    to: PathBuf,
    extract: Extract,
    profile: Profile,
    items: usize,
    packet: Packet,
    clips: Vec<(ItemId, String, ReviewClip)>,
    /// The sources that go whole.
    files: Vec<(SourceId, Result<PathBuf>)>,
}

impl Project {
    /// A name in `parent` that is free.
    pub fn packet_folder(&self, parent: &Path, name: &str) -> PathBuf {
        let base = self.packet_name(name);
        let numbered = (2..).map(|number| parent.join(format!("{base}-{number}")));
        [parent.join(&base)].into_iter().chain(numbered).find(|folder| !folder.exists()).unwrap_or_default()
    }

    fn packet_name(&self, name: &str) -> String {
        format!("{}-{}", safe_part(&self.name()), safe_part(name.trim()))
    }

    /// Quick, unlike [`PacketPlan::finish`], which needs no project.
    pub fn plan_packet(&self, request: &PacketRequest, to: &Path) -> Result<PacketPlan> {
        let to = fs::absolute(to);
        if to.is_symlink() || to.exists() && to.read_dir().map_or(true, |mut inside| inside.next().is_some())
        {
            return Err(ReviewError::PacketInTheWay(to).into());
        }
        let snapshot = self.snapshot()?;
        let (contents, gate) = (snapshot.packet_contents(request)?, snapshot.permission().gate());
        let (mut clips, mut files, is_for_rating) = (Vec::new(), Vec::new(), contents.is_for_rating);
        for source in contents.sources.values().filter(|_| contents.media != PacketMedia::None) {
            if let Whereabouts::Outside(folder) = gate.whereabouts(source) {
                return Err(AppError::MediaOutside { name: source.name.clone(), folder });
            }
            files.extend(
                (contents.media == PacketMedia::Full).then(|| (source.id, snapshot.media_path(source.id))),
            );
        }
        for item in contents.items.iter().filter(|item| item.source.is_some()) {
            if is_for_rating && snapshot.lacks_needed_sound(item) {
                return Err(ReviewError::SoundUnsettled(item.public_id()).into());
            }
            if contents.has_clips() {
                clips.push((item.id, excerpt(&item.stem, 40), snapshot.review_clip(item)?));
            }
        }
        let silent = contents.items.iter().filter(|item| is_for_rating && snapshot.withholds_sound(item));
        let packet = Packet {
            id: PacketId::random(),
            person: contents.person.id,
            name: contents.person.name.clone(),
            for_editing: !is_for_rating,
            has_only_clips: is_for_rating && contents.has_clips(),
            silent: silent.map(|item| item.id).collect(),
            practised: snapshot
                .practised(contents.person.id, |item| !contents.has_record(Kind::Item, item.0)),
            ..Packet::default()
        };

        let scratch = Scratch::beside(&to)?;
        let file =
            scratch.subfolder(STAGING)?.join(format!("{}.{EXTENSION}", self.packet_name(&packet.name)));
        let label = format!(
            "{}{}",
            if is_for_rating { HANDED_OUT_TO_RATE } else { "Hand out for editing to " },
            packet.name
        );
        let part = Part {
            has_record: &|kind, id| contents.has_record(kind, id),
            has_field: &|kind, id, field| contents.has_field(kind, id, field),
        };
        let extract = self.extract(&part, &file, &label)?;
        Ok(PacketPlan {
            scratch,
            to,
            extract,
            profile: self.profile(),
            items: contents.items.len(),
            packet,
            clips,
            files,
        })
    }
}

impl PacketPlan {
    /// The folder appears whole or not at all. Media that is missing costs only itself.
    pub fn finish(mut self, progress: &impl Progress) -> Result<PacketMade> {
        let (folder, mut warnings) = (&self.scratch.join(STAGING), Vec::new());
        let total = self.clips.len() + self.files.len();
        for (done, (item, title, clip)) in self.clips.iter().enumerate() {
            progress.step(done, total)?;
            match clip.pack_into(folder, &Cancellable(progress)) {
                Err(error @ (AppError::Cancelled | AppError::Io { .. })) => return Err(error),
                Err(error) => {
                    warnings.push(Code::NotPacked.about(About::Item(*item), format!("“{title}”: {error}")))
                }
                Ok(start) => drop(self.packet.clip_starts.insert(clip.name.clone(), start)),
            }
        }
        let mut moved = Vec::new();
        for (done, (source, file)) in self.files.into_iter().enumerate() {
            progress.step(self.clips.len() + done, total)?;
            // What is not media stays home, whatever a benchmark calls it.
            match file.and_then(|file| crate::library::vetted(file, &self.profile.media_cache())) {
                Err(error) => warnings.push(Code::NotPacked.about(About::Source(source), error.to_string())),
                Ok(file) => {
                    // A folder each, since two sources may have one name.
                    let inside = format!("media/{done}/{}", portable(&fs::name_of(&file)));
                    let copy = folder.join(&inside);
                    std::fs::create_dir_all(fs::folder_of(&copy))
                        .and_then(|()| std::fs::copy(&file, &copy))
                        .map_err(AppError::io(&file))?;
                    moved.push((source, Location { relative: Some(inside.clone()), absolute: inside }));
                }
            }
        }
        self.extract.edit("Pack the media", |edit| {
            for (id, location) in moved {
                let source: Source = edit.read().get(id)?.ok_or(AppError::Gone("media"))?;
                edit.put(&Source { location, ..source })?;
            }
            Ok(edit.put(&self.packet).map(drop)?)
        })?;
        let project = self.to.join(fs::name_of(&self.extract.close()));
        self.scratch.publish(folder, &self.to)?;
        if warnings.len() > MOST_WARNINGS {
            let more = warnings.split_off(MOST_WARNINGS).len();
            warnings.push(
                Code::NotPacked
                    .about(About::Project, format!("The media of {more} more could not be packed.")),
            );
        }
        let why = "to be rated without sound, since nobody has said who speaks. Mark the narrator, or say that there is none.";
        warnings.extend(Code::SoundWithheld.about_items(self.packet.silent, why));
        let summary = format!("Packed {} in {}", count(self.items, "item"), self.to.display());
        Ok(PacketMade { project, items: self.items, warnings, summary })
    }
}

const STAGING: &str = "packet";
const MOST_WARNINGS: usize = 10;

/// Lets one file's work be stopped, without its progress replacing that of the whole.
struct Cancellable<'a, P>(&'a P);

impl<P: Progress> Progress for Cancellable<'_, P> {
    fn report(&self, _: usize, _: usize) {}

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

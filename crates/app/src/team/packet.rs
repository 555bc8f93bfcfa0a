//! A work packet: a folder with a project file that holds one person's items, and the media to watch them by.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    checks::CheckSettings,
    clips::ClipSettings,
    id::{ItemId, RawId},
    item::Item,
    review::{Rubric, round::Rule},
    source::Source,
    taxonomy::{Category, Subclass, Term},
    text::{count, excerpt, fold},
};
use serde::{Deserialize, Serialize};

use crate::{
    AppError, EXTENSION, Profile, Progress, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    evidence::{Recipe, safe_part},
    fs::{self, Scratch},
    library::locate,
    project::{Extract, Reader, Record, Snapshot},
    review::{QueueScope, ReviewError},
    user::Whereabouts,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum PacketMedia {
    /// Each item's clip, as a model would get it.
    Evidence,
    /// The sources, whole.
    Full,
    None,
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct PacketRequest {
    pub name: String,
    /// Absent for the items assigned to them, or if there are none, those in review, or else all.
    pub scope: Option<QueueScope>,
    pub category: Option<String>,
    pub media: PacketMedia,
}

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
    evidence: Vec<(ItemId, String, Recipe)>,
    /// Each with its file, where that is to be copied.
    sources: Vec<(Source, Option<Result<PathBuf>>)>,
}

fn ids<'a, R: Record + 'a>(records: impl IntoIterator<Item = &'a R>) -> impl Iterator<Item = RawId> {
    records.into_iter().map(|record| record.id().into())
}

/// What every packet holds, so that checks and the rubric are the same everywhere.
fn settings(file: Reader<'_>) -> Result<HashSet<RawId>> {
    fn all<R: Record>(file: Reader<'_>) -> Result<Vec<RawId>> {
        Ok(ids(&file.all::<R>()?).collect())
    }
    let kinds = [
        all::<Category>,
        all::<Subclass>,
        all::<Term>,
        all::<CheckSettings>,
        all::<ClipSettings>,
        all::<Rubric>,
        all::<Rule>,
    ];
    Ok(kinds.iter().map(|all| all(file)).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

impl Snapshot {
    /// The items, and the ids of these and of what review knows of them that is this person's to see.
    fn packet_records(&self, request: &PacketRequest, name: &str) -> Result<(Vec<Item>, HashSet<RawId>)> {
        let review = self.review();
        let is_wanted = |item: &&Item| {
            request.category.as_ref().is_none_or(|category| fold(category) == fold(&item.category))
        };
        let within = |scope: QueueScope| {
            let items: Vec<_> = self
                .items()
                .iter()
                .filter(is_wanted)
                .filter(|item| scope.holds(review, item, name))
                .collect();
            Some(items).filter(|items| !items.is_empty())
        };
        let own = request.scope.map_or_else(|| QueueScope::ALL.into_iter().find_map(within), within);
        let own = own.ok_or_else(|| ReviewError::EmptyPacket(name.into()))?;
        let mut wanted: HashSet<RawId> = ids(own.iter().copied()).collect();
        let categories: HashSet<_> = own.iter().map(|item| fold(&item.category)).collect();
        let is_example = |item: &&Item| review.is_example(item) && categories.contains(&fold(&item.category));
        let examples: Vec<_> = self.items().iter().filter(is_example).collect();
        wanted.extend(
            ids(examples.iter().filter_map(|item| review.settlement(item)))
                .chain(ids(examples.iter().copied())),
        );

        let items: Vec<Item> =
            self.items().iter().filter(|item| wanted.contains(&item.id.0)).cloned().collect();
        // Namesakes cannot be told apart by name, and neither may get the other's ratings.
        let namesakes: HashSet<_> = review
            .ratings
            .all()
            .filter(|rating| fold(&rating.rater_name) == fold(name))
            .map(|rating| rating.rater)
            .collect();
        let is_theirs = |person| namesakes.len() == 1 && namesakes.contains(&person);
        for item in &items {
            wanted.extend(ids(review.ratings.of(item.id).iter().filter(|rating| is_theirs(rating.rater))));
            wanted.extend(ids(review
                .comments
                .of(item.id)
                .iter()
                .filter(|comment| is_theirs(comment.author))));
        }
        wanted.extend(ids(review.rounds.iter()));
        Ok((items, wanted))
    }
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
        let (name, to) = (request.name.trim(), fs::absolute(to));
        if name.is_empty() {
            return Err(AppError::EmptyName);
        }
        if to.is_symlink() || to.exists() && to.read_dir().map_or(true, |mut inside| inside.next().is_some())
        {
            return Err(ReviewError::PacketInTheWay(to).into());
        }
        let snapshot = self.snapshot()?;
        let (items, mut wanted) = snapshot.packet_records(request, name)?;
        let mut sources = BTreeMap::new();
        let mut evidence = Vec::new();
        let gate = snapshot.permission().gate();
        for item in items.iter() {
            let Some(source) = snapshot.source_of(item).cloned() else { continue };
            if request.media == PacketMedia::Evidence {
                evidence.push((item.id, excerpt(&item.stem, 40), snapshot.evidence_recipe(item)?));
            }
            if wanted.insert(source.id.0) {
                if let Whereabouts::Outside(folder) = gate.whereabouts(&source)
                    && request.media != PacketMedia::None
                {
                    return Err(AppError::MediaOutside { name: source.name, folder });
                }
                wanted.extend(ids(snapshot.cues(source.id)));
                wanted.extend(ids(snapshot.records.voice_findings.of(source.id)));
                wanted.extend(ids(snapshot.records.voice_marks.of(source.id)));
                wanted.extend(ids(snapshot.records.captions.of(source.id)));
                let file = (request.media == PacketMedia::Full).then(|| snapshot.media_path(source.id));
                sources.insert(source.id, (source, file));
            }
        }
        wanted.extend(snapshot.read_file(settings)?);

        let scratch = Scratch::beside(&to)?;
        let folder = scratch.subfolder(STAGING)?;
        let file = format!("{}.{EXTENSION}", self.packet_name(name));
        let extract = self.extract(&wanted, &folder.join(file), &format!("Hand out to {name}"))?;
        let (profile, sources) = (self.profile(), sources.into_values().collect());
        Ok(PacketPlan { scratch, to, extract, profile, items: items.len(), evidence, sources })
    }
}

impl PacketPlan {
    /// The folder appears whole or not at all. Media that is missing costs only itself.
    pub fn finish(mut self, progress: &impl Progress) -> Result<PacketMade> {
        let (folder, mut warnings) = (&self.scratch.join(STAGING), Vec::new());
        let total = self.evidence.len() + self.sources.len();
        for (done, (item, title, recipe)) in self.evidence.iter().enumerate() {
            progress.step(done, total)?;
            match recipe.pack_into(folder, &self.profile, &Cancellable(progress)) {
                Err(error @ (AppError::Cancelled | AppError::Io { .. })) => return Err(error),
                Err(error) => {
                    warnings.push(Code::NotPacked.about(About::Item(*item), format!("“{title}”: {error}")))
                }
                Ok(_) => {}
            }
        }
        let mut moved = Vec::new();
        for (done, (source, file)) in self.sources.into_iter().enumerate() {
            progress.step(self.evidence.len() + done, total)?;
            // What is not media stays home, whatever a benchmark calls it.
            let cache = self.profile.media_cache();
            match file.map(|file| file.and_then(|file| crate::library::vetted(file, &cache))) {
                None => {}
                Some(Err(error)) => {
                    warnings.push(Code::NotPacked.about(About::Source(source.id), error.to_string()))
                }
                Some(Ok(file)) => {
                    // A folder each, since two sources may have one name.
                    let inside = Path::new("media").join(done.to_string()).join(fs::name_of(&file));
                    let copy = folder.join(&inside);
                    std::fs::create_dir_all(fs::folder_of(&copy))
                        .and_then(|()| std::fs::copy(&file, &copy))
                        .map_err(AppError::io(&file))?;
                    moved.push(Source {
                        location: locate::location(&self.to, &self.to.join(inside)),
                        ..source
                    });
                }
            }
        }
        self.extract.put("Pack the media", &moved)?;
        let project = self.to.join(fs::name_of(&self.extract.close()));
        self.scratch.publish(folder, &self.to)?;
        if warnings.len() > MOST_WARNINGS {
            let more = warnings.split_off(MOST_WARNINGS).len();
            warnings.push(
                Code::NotPacked
                    .about(About::Project, format!("The media of {more} more could not be packed.")),
            );
        }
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

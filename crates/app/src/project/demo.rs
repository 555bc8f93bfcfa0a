//! The demo, which is filled in, and the tour's project, which has only the film. `scripts/demo` makes that.

use std::path::Path;

use clipwright_core::{
    cue::Voice,
    id::{PersonId, RawId, SourceId},
};
use clipwright_formats::{benchmark, taxonomy, transcript};

use clipwright_store::Person;
use serde::Serialize;

use crate::{
    AppError, Profile, Project, Result,
    exchange::import::{ImportOptions, Loaded},
    fs::NewFiles,
    quality::Purpose,
    transcript::CueEdit,
};

const FILM: &[u8] = include_bytes!("../../../../assets/demo/demo.mp4");
const TRANSCRIPT: &[u8] = include_bytes!("../../../../assets/demo/demo.vtt");
const TAXONOMY: &[u8] = include_bytes!("../../../../assets/demo/taxonomy.json");
const ITEMS: &[u8] = include_bytes!("../../../../assets/demo/items.jsonl");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Sample {
    Demo,
    Tour,
}

impl Project {
    /// The film goes into a folder beside the project, named after it.
    pub fn create_demo(path: &Path, profile: &Profile, author: Option<&str>) -> Result<Self> {
        Self::create_sample(Sample::Demo, path, profile, author)
    }

    fn create_sample(sample: Sample, path: &Path, profile: &Profile, author: Option<&str>) -> Result<Self> {
        let project = Self::create(path, profile, author)?;
        // Its own author, so that a newcomer's Ctrl+Z stops at their own work.
        let maker = Person { id: PersonId(RawId::derive(&[b"demo"])), name: "Clipwright".into() };
        let author = project.author();
        if let Err(error) = project.act_as(maker).and_then(|()| project.fill(sample)) {
            drop(project);
            std::fs::remove_file(path).map_err(AppError::io(path))?;
            return Err(error);
        }
        project.act_as(author)?;
        Ok(project)
    }

    /// The one in the user's data folder, as they last left it.
    pub fn sample(sample: Sample, profile: &Profile) -> Result<Self> {
        profile.make_folder()?;
        let path = profile.sample_path(sample);
        if path.exists() {
            Self::open(&path, profile, None)
        } else {
            Self::create_sample(sample, &path, profile, None)
        }
    }

    fn fill(&self, sample: Sample) -> Result<()> {
        let folder = self.snapshot()?.own_media_folder();
        let film = folder.join("demo.mp4");
        let mut added = NewFiles::in_folder(&folder);
        added.add("demo.mp4", FILM)?;
        let source = self.add_one(&film)?;
        match sample {
            Sample::Demo => self.annotate_demo(source, &folder)?,
            Sample::Tour => added.add("demo.vtt", TRANSCRIPT)?,
        }
        added.keep();
        Ok(())
    }

    fn annotate_demo(&self, source: SourceId, folder: &Path) -> Result<()> {
        let built_in = |source| AppError::Format { path: "the demo".into(), source };
        self.put_transcript(
            source,
            transcript::read(TRANSCRIPT).map_err(built_in)?.content,
            "Attach the narration",
        )?;
        self.put_taxonomy(&taxonomy::read(TAXONOMY).map_err(built_in)?.content, "Import the taxonomy")?;
        let cues = self.snapshot()?.cues(source).iter().map(|cue| cue.id).collect();
        self.edit_cues(source, CueEdit::Voice { cues, voice: Some(Voice::Narrator) })?;

        let options = ImportOptions { collection: Some("demo".into()), ..ImportOptions::default() };
        let items = benchmark::parse(ITEMS, &options.reading).map_err(built_in)?;
        self.import(Loaded::new(&folder.join("the demo"), items), &options, &())?;
        // The demo's faulty items are there to be mended, not to stop the first export.
        let faulty: Vec<_> =
            self.snapshot()?.ready(Purpose::ANY).blocked.into_iter().map(|line| line.item).collect();
        let faulty = self.snapshot()?.items_named(&faulty)?;
        self.set_aside(&faulty, true)
    }
}

//! The jobs that the assistant can be given.

mod blind;
mod caption;
mod draft;
mod drafter;
mod judge;
mod model_input;
mod run;
mod sourcing;

use clipwright_core::{
    id::{ItemId, RunId, SourceId},
    source::Source,
    text::count,
};
use serde::{Deserialize, Serialize};

pub use self::run::RunRequest;
use super::work::Work;
use crate::Result;

/// An empty list stands for all that the job applies to. `again` also takes those that it has been done for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    Keywords {
        category: String,
    },
    /// With no category, each source is screened for its own.
    Screen {
        sources: Vec<SourceId>,
        category: Option<String>,
        again: bool,
    },
    Caption {
        sources: Vec<SourceId>,
    },
    /// With no category, the items get their source's.
    Draft {
        sources: Vec<SourceId>,
        category: Option<String>,
        again: bool,
    },
    /// By default, the items that review rejected.
    Regenerate {
        items: Vec<ItemId>,
    },
    Blind {
        items: Vec<ItemId>,
    },
    Run(RunRequest),
    Judge {
        run: RunId,
    },
}

impl Task {
    pub fn title(&self) -> String {
        let some = |chosen: usize, noun: &str| {
            if chosen == 0 { format!("all {noun}s") } else { count(chosen, noun) }
        };
        let of = |sources: &[SourceId]| match sources.len() {
            0 => "every source that needs it".into(),
            chosen => count(chosen, "source"),
        };
        match self {
            Self::Keywords { category } => format!("Suggesting keywords for {category}"),
            Self::Screen { sources, .. } => format!("Screening {}", of(sources)),
            Self::Caption { sources } => format!("Captioning {}", of(sources)),
            Self::Draft { sources, .. } => format!("Drafting items for {}", of(sources)),
            Self::Regenerate { items } if items.is_empty() => "Drafting every rejected item again".into(),
            Self::Regenerate { items } => format!("Drafting {} again", count(items.len(), "item")),
            Self::Blind { items } => format!("Answering {} with no picture", some(items.len(), "item")),
            Self::Run(RunRequest { given, prompting, .. }) => {
                format!("Running a release: {}, {}", given.title().to_lowercase(), prompting.name())
            }
            Self::Judge { .. } => "Judging a run".into(),
        }
    }

    pub(super) fn summary(&self, done: usize) -> String {
        match self {
            Self::Keywords { .. } => format!("Added {}.", count(done, "keyword")),
            Self::Screen { .. } => format!("Screened {}.", count(done, "source")),
            Self::Caption { .. } => format!("Captioned {}.", count(done, "clip")),
            Self::Draft { .. } | Self::Regenerate { .. } => format!("Drafted {}.", count(done, "proposal")),
            Self::Blind { .. } => format!("Tried {} with no picture.", count(done, "item")),
            Self::Run(_) => format!("Stored {}.", count(done, "reply")),
            Self::Judge { .. } => format!("Stored {}.", count(done, "verdict")),
        }
    }

    pub(super) fn run(&self, work: &mut Work<'_>) -> Result<()> {
        match self {
            Self::Keywords { category } => sourcing::keywords(work, category),
            Self::Screen { sources, category, again } => {
                sourcing::screen(work, sources, category.as_deref(), *again)
            }
            Self::Caption { sources } => caption::sources(work, sources),
            Self::Draft { sources, category, again } => {
                draft::sources(work, sources, category.as_deref(), *again)
            }
            Self::Regenerate { items } => draft::regenerate(work, items),
            Self::Blind { items } => blind::items(work, items),
            Self::Run(request) => run::release(work, request),
            Self::Judge { run } => judge::run(work, *run),
        }
    }
}

impl Work<'_> {
    /// In the library's order. With none named, those that are `usual`.
    fn sources(&mut self, named: &[SourceId], usual: fn(&Source) -> bool) -> Result<Vec<Source>> {
        let named: std::collections::HashSet<_> = named.iter().collect();
        let order = self.project.snapshot()?.source_ids("", None);
        let snapshot = self.project.snapshot()?;
        let wanted =
            |source: &&Source| if named.is_empty() { usual(source) } else { named.contains(&source.id) };
        Ok(order.into_iter().filter_map(|id| snapshot.source(id).ok()).filter(wanted).cloned().collect())
    }
}

//! Writing, saving and deleting items.

use clipwright_core::{
    cue::{Voice, words_within},
    id::{ChoiceId, ItemId, SourceId},
    item::{Choice, Evidence, Item},
    text::{count, excerpt},
};
use serde::Serialize;

use crate::{
    Project, Result,
    diagnostic::{Code, Remedy},
    items::table::{ItemState, state_with},
    project::{Snapshot, now_ms},
    quality::{Block, LiveFinding, MeaningGap, Purpose, Readiness, is_waivable},
};

const OPTIONS_AT_FIRST: usize = 4;

/// What the editor shows beside an item as it is typed.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Assessment {
    pub state: ItemState,
    /// What to do before it is more than a draft.
    pub gaps: Vec<String>,
    pub findings: Vec<LiveFinding>,
    pub meaning_gap: Option<MeaningGap>,
    /// What else keeps it from going out, or would without its waiver.
    pub blocks: Vec<LiveBlock>,
    /// The project has a taxonomy, but no terms for this item's category.
    pub is_uncovered: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LiveBlock {
    #[specta(type = String)]
    pub code: Code,
    pub title: String,
    pub message: String,
    pub remedy: Remedy,
    pub waivable: bool,
    /// The reason for which it was waived.
    pub waived: Option<String>,
}

impl From<Block> for LiveBlock {
    fn from(Block { diagnostic, waived }: Block) -> Self {
        let (code, message) = (diagnostic.code, diagnostic.message);
        Self {
            code,
            title: code.title(),
            message,
            remedy: code.remedy(),
            waivable: is_waivable(code),
            waived,
        }
    }
}

impl Snapshot {
    pub fn assess(&self, item: &Item) -> Result<Assessment> {
        let mut blocks = Readiness::new(self, Purpose::ANY).blocks(item);
        let open: Vec<_> =
            blocks.iter().filter(|block| block.waived.is_none()).map(|block| block.diagnostic.code).collect();
        blocks.retain(|block| !matches!(block.diagnostic.code, Code::Check(_)));
        Ok(Assessment {
            state: state_with(item, &open),
            gaps: item.gaps().into_iter().map(|gap| gap.advice().to_owned()).collect(),
            // First, so that a verdict that arrives between the two is never taken for a clean item.
            meaning_gap: self.meaning_gap(item),
            findings: self.check_item(item),
            blocks: blocks.into_iter().map(LiveBlock::from).collect(),
            is_uncovered: !self.taxonomy().terms().is_empty() && !self.taxonomy().covers(&item.category),
        })
    }
}

impl Project {
    /// An empty draft that asks for its key first, in the category of the last item written here, or else the
    /// source's. It keeps the narration over its evidence: all that is said there if it is `from_cues`.
    pub fn new_item(
        &self,
        source: Option<SourceId>,
        evidence: Option<Evidence>,
        from_cues: bool,
    ) -> Result<Item> {
        let before = self.snapshot()?;
        let mut cues = source.map(|source| before.cues(source).to_vec()).unwrap_or_default();
        cues.retain(|cue| cue.voice.map_or(from_cues, |voice| voice == Voice::Narrator));
        self.edit("New item", |snapshot, edit| {
            let of_source = source
                .map(|source| snapshot.source(source))
                .transpose()?
                .map(|source| source.category.clone());
            let last = last_written(snapshot).filter(|last| !last.category.is_empty());
            let empty = |at| Choice { id: ChoiceId::random(), key: at == 0, ..Choice::default() };
            let item = Item {
                id: ItemId::random(),
                position: next_position(snapshot),
                options: (0..OPTIONS_AT_FIRST).map(empty).collect(),
                keys_first: true,
                category: last.map(|last| last.category.clone()).or(of_source).unwrap_or_default(),
                sub_domain: last.map(|last| last.sub_domain.clone()).unwrap_or_default(),
                narration: evidence.map(|evidence| words_within(&cues, evidence.span)).unwrap_or_default(),
                source,
                evidence,
                ..Item::default()
            };
            edit.put(&item)?;
            Ok(item)
        })
    }

    /// One undo step. No item is refused: an unfinished one is a draft.
    pub fn save_item(&self, before: &Item, after: &Item) -> Result<()> {
        self.revise(&edit_label(before, after), before, after)
    }

    /// See [`Item::finished`].
    pub fn finish_item(&self, id: ItemId) -> Result<()> {
        self.edit("Finish an item", |snapshot, edit| {
            Ok(edit.put(&snapshot.item(id)?.finished()).map(drop)?)
        })
    }

    pub fn delete_items(&self, ids: &[ItemId]) -> Result<()> {
        self.edit(&format!("Delete {}", count(ids.len(), "item")), |_, edit| {
            for id in edit.paced(ids) {
                let &id = id?;
                edit.finish_typing::<Item>(id)?;
                edit.remove::<Item>(id)?;
            }
            Ok(())
        })
    }
}

fn last_written(snapshot: &Snapshot) -> Option<&Item> {
    snapshot.items().last().filter(|item| item.origin.is_none())
}

/// The time, so that the items of several people interleave as they were written.
pub(crate) fn next_position(snapshot: &Snapshot) -> i64 {
    now_ms().max(last_written(snapshot).map_or(0, |last| last.position + 1))
}

fn edit_label(before: &Item, after: &Item) -> String {
    let keys = |item: &Item| item.keys().map(|key| key.id).collect::<std::collections::BTreeSet<_>>();
    let parts = [
        (before.stem != after.stem, "question"),
        (keys(before) != keys(after) || before.multi_select != after.multi_select, "answer"),
        (before.options != after.options, "options"),
        (before.evidence != after.evidence, "evidence"),
        (before.covers != after.covers, "covers"),
        (before.category != after.category || before.sub_domain != after.sub_domain, "category"),
        (before.notes != after.notes, "notes"),
    ];
    let part = parts
        .iter()
        .find(|(changed, _)| *changed)
        .map_or(String::new(), |(_, part)| format!("the {part} of "));
    match excerpt(&after.stem, 40) {
        stem if stem.is_empty() => format!("Edit {part}a draft"),
        stem => format!("Edit {part}“{stem}”"),
    }
}

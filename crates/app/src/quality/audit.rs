//! The audit of what a blind guesser can exploit, and the items behind its figures.

use std::sync::{Arc, OnceLock};

use clipwright_core::{
    asked::Asked,
    audit::{self, Audit, Balanced, Embeddings, Examination, Guess, Guesser, LeftOut},
    item::{Choice, Item},
    release::{Arrangement, arrange},
    taxonomy::spelling,
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

use crate::{
    Progress, Result,
    diagnostic::{About, Code, Diagnostic},
    exchange::release::keep_whole_sets,
    items::{ItemRow, rows},
    models::catalogue::EMBEDDER,
    project::Snapshot,
};

/// The window and balanced exports always use this seed, so that they agree with each other and with yesterday.
pub const SEED: u32 = 0;

/// How the guessers are run.
#[derive(Clone, Copy, Debug)]
pub struct Guessing {
    pub seed: u32,
    /// With embeddings, if their model is installed. Call [`Snapshot::embed`] first, to see its progress.
    pub by_meaning: bool,
}

/// What to list of a category.
#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Leak {
    /// The items that this guesser gets right.
    Guesser { guesser: Guesser },
    /// The items whose key is this text.
    Key { text: String },
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LeakingItems {
    /// How many there are, listed or not.
    pub total: usize,
    pub items: Vec<LeakingItem>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LeakingItem {
    pub row: ItemRow,
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct BalancePreview {
    pub kept: usize,
    pub of: usize,
    pub left_out: Vec<LeftOut>,
}

/// So that looking through the guessed items trains nothing again.
#[derive(Default)]
pub(crate) struct AuditCache {
    embeddings: OnceLock<Embeddings>,
    /// With the usual seed: without embeddings, and with them.
    examinations: [OnceLock<Arc<Examination>>; 2],
}

impl Snapshot {
    /// Works out what the items' texts mean, which is slow the first time. Says whether the model is installed.
    pub fn embed(&self, progress: &impl Progress) -> Result<bool> {
        let is_installed = self.profile().shelf().has(&EMBEDDER);
        if is_installed && self.audit.embeddings.get().is_none() {
            let texts = audit::texts_to_embed(&Vec::from_iter(self.items().iter()));
            self.audit.embeddings.set(self.profile().embed(&texts, progress)?).ok();
        }
        Ok(is_installed)
    }

    fn embeddings(&self, are_wanted: bool) -> Result<Option<&Embeddings>> {
        Ok(if are_wanted && self.embed(&())? { self.audit.embeddings.get() } else { None })
    }

    fn examination(&self, Guessing { seed, by_meaning }: Guessing) -> Result<Arc<Examination>> {
        let (items, embeddings) = (Vec::from_iter(self.items().iter()), self.embeddings(by_meaning)?);
        let examine = || Arc::new(audit::examine(&items, self.taxonomy(), embeddings, seed));
        let kept = &self.audit.examinations[usize::from(embeddings.is_some())];
        Ok(if seed == SEED { kept.get_or_init(examine).clone() } else { examine() })
    }

    pub fn audit(&self, how: Guessing) -> Result<Audit> {
        Ok(self.examination(how)?.audit.clone())
    }

    /// The first `most` of them, the surest first. With no `leak` named, those that any guesser that leaks gets right.
    pub fn leaking_items(
        &self,
        category: Option<&str>,
        leak: Option<&Leak>,
        how: Guessing,
        most: usize,
    ) -> Result<LeakingItems> {
        let examination = self.examination(how)?;
        let (wanted, categories) = (category.map(fold), &examination.audit.categories);
        let is_wanted: Vec<_> = categories
            .iter()
            .map(|one| wanted.as_ref().is_none_or(|wanted| *wanted == fold(&one.name)))
            .collect();
        let guesser = if let Some(&Leak::Guesser { guesser }) = leak { Some(guesser) } else { None };
        let traces = examination.traces().filter(|trace| is_wanted[trace.category]);
        let found = traces.filter_map(|trace| Some((trace, self.find_item(trace.item)?)));
        let found: Vec<_> = found
            .filter(|&(trace, item)| match leak {
                Some(Leak::Key { text }) => self.has_key(item, text),
                Some(&Leak::Guesser { guesser }) => trace.is_guessed_by(guesser),
                None => examination.is_leaking(trace),
            })
            .collect();
        let listed = rows(self, found.iter().take(most).map(|&(_, item)| item)).into_iter().zip(&found);
        let items = listed.map(|(row, &(trace, item))| LeakingItem {
            row,
            guesses: examination.guesses(trace, item, guesser),
        });
        Ok(LeakingItems { total: found.len(), items: items.collect() })
    }

    /// By any of the term's names.
    fn has_key(&self, item: &Item, text: &str) -> bool {
        let taxonomy = self.taxonomy();
        let known = taxonomy.category(&item.category);
        let meaning = |text: &str| {
            spelling(known.and_then(|known| taxonomy.term(known.id, text)).map_or(text, |term| &term.name))
        };
        item.keys().any(|key| meaning(&key.text) == meaning(text))
    }

    pub fn preview_balance(&self) -> Result<BalancePreview> {
        let mut items: Vec<_> = self.items().iter().filter(|item| item.is_askable()).collect();
        keep_whole_sets(&mut items);
        let Balanced { dropped, left_out } = self.balanced(&items, Arrangement::default())?;
        Ok(BalancePreview { kept: items.len() - dropped.len(), of: items.len(), left_out })
    }

    /// Of the questions that go out, with the letters and any added option that the export gives them.
    pub(crate) fn audit_as_asked(&self, questions: &[Asked], by_meaning: bool) -> Result<Audit> {
        let (items, embeddings) = (self.as_items(questions), self.embeddings(by_meaning)?);
        Ok(audit::examine(&Vec::from_iter(&items), self.taxonomy(), embeddings, SEED).audit)
    }

    /// Goes by the letters that the export gives, so that no item is lost for a position that shuffling changes.
    fn balanced(&self, items: &[&Item], how: Arrangement) -> Result<Balanced> {
        // No choice of items hides that an irrelevant option is never the key.
        let seed = how.seed.or(how.irrelevant_option.then_some(0));
        let how = Arrangement { seed, circular: false, irrelevant_option: false, ..how };
        let mut questions =
            arrange(items.iter().map(|&item| (item, item.public_id())).collect::<Vec<_>>(), how);
        // A set is at chance already, and would not be if it lost a member.
        questions.retain(|asked| asked.set.is_none());
        Ok(audit::balanced(&Vec::from_iter(&self.as_items(&questions)), self.embeddings(true)?, SEED))
    }

    fn as_items(&self, questions: &[Asked]) -> Vec<Item> {
        let item = |asked: &Asked| {
            let options = asked.options.iter().map(|option| Choice {
                id: option.choice.unwrap_or_default(),
                text: option.text.clone(),
                key: option.key,
                strategy: None,
            });
            Item {
                id: asked.item,
                stem: asked.stem.clone(),
                category: asked.category.clone(),
                options: options.collect(),
                multi_select: asked.multi_select,
                source: self.find_item(asked.item).and_then(|item| item.source),
                ..Item::default()
            }
        };
        // Counted first: a list of this size is costly to grow.
        let firsts = Vec::from_iter(questions.iter().filter(|asked| asked.rotation == 0));
        firsts.into_iter().map(item).collect()
    }
}

/// Keeps the subset on which blind guessing is at chance, and says in a line for each category what it left out.
pub(crate) fn keep_balanced(
    snapshot: &Snapshot,
    items: &mut Vec<&Item>,
    how: Arrangement,
) -> Result<(Vec<String>, Vec<Diagnostic>)> {
    const KEYS_NAMED: usize = 4;
    let Balanced { dropped, left_out } = snapshot.balanced(items, how)?;
    let ids = items.extract_if(.., |item| dropped.contains(&item.id)).map(Item::public_id).collect();
    let lines = left_out.into_iter().map(|LeftOut { category, items, of, keys }| {
        let named: Vec<_> =
            keys.iter().take(KEYS_NAMED).map(|(key, items)| format!("“{key}” ({items})")).collect();
        let more = if keys.len() > KEYS_NAMED { ", …" } else { "" };
        let category = if category.is_empty() { "no category" } else { &category };
        format!(
            "{category}: {items} of {} left out for balance, with the keys {}{more}",
            count(of as usize, "item"),
            named.join(", ")
        )
    });
    let without_meaning = (!items.is_empty() && !snapshot.embed(&())?).then(|| {
        format!(
            "balanced by words only, so a model that goes by meaning may still beat chance: install {} (`models get {}`) and export again",
            EMBEDDER.title, EMBEDDER.name
        )
    });
    Ok((ids, lines.chain(without_meaning).map(|line| Code::LeftOut.about(About::Project, line)).collect()))
}

//! The dataset card. It holds no date and no path, so the same release gives the same card.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use clipwright_core::{
    asked::Asked,
    audit::{Audit, Figures},
    checks::{Finding, SAME_MEANING},
    item::Item,
    release::Release,
    review::Status,
    sampling::FrameRate,
    source::MediaKind,
    text::count,
};
use clipwright_formats::markdown::plain;

use super::{
    EvidenceForm, ExportOptions,
    markdown::{paragraphs, percent, table},
    private_paths::public_path,
};
use crate::{
    diagnostic::{Code, Severity},
    project::Snapshot,
    quality::{Blocked, IfBlocked, goes_as_it_came},
};

pub struct Card<'a> {
    pub title: &'a str,
    pub options: &'a ExportOptions,
    pub form: EvidenceForm,
    pub release: &'a Release,
    pub items: &'a [&'a Item],
    pub questions: &'a [Asked],
    pub audit: &'a Audit,
    pub snapshot: &'a Snapshot,
    /// What the reviewers' ratings show.
    pub agreement: &'a str,
    /// Those that went out as they were, or else those that were left out.
    pub blocked: &'a Blocked,
}

impl Card<'_> {
    pub fn text(&self) -> String {
        let named = self.options.release.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let title = format!(
            "# {}{}",
            plain(self.title),
            named.map(|name| format!(": {}", plain(name))).unwrap_or_default()
        );
        let sections = [
            ("Readiness", self.readiness()),
            ("Counts", self.counts()),
            ("Sources and licences", self.sources()),
            ("Review and agreement", self.review()),
            ("Audit", self.audit()),
            ("Drafted by a model", self.drafted()),
        ];
        let sections = sections.map(|(heading, body)| format!("## {heading}\n\n{body}\n\n"));
        format!("{title}\n\n{}\n\n{}", self.opening(), sections.concat())
    }

    fn firsts(&self) -> impl Iterator<Item = &Asked> {
        self.questions.iter().filter(|asked| asked.rotation == 0)
    }

    fn opening(&self) -> String {
        let how = self.release.arrangement;
        let evidence = match self.form {
            EvidenceForm::Original => {
                "Each item names its original media, with any narration in it and no covers, and the span that answers it."
            }
            EvidenceForm::Clip => {
                "The evidence has picture and sound. Speech that was marked or found as narration is taken out."
            }
            EvidenceForm::Picture => "Ablation: the evidence has the picture and no sound.",
            EvidenceForm::Sound => {
                "Ablation: the evidence has the sound and no picture. Speech that was marked or found as narration is taken out."
            }
            EvidenceForm::Subtitled => "Ablation: the evidence has the picture with subtitles, and no sound.",
            EvidenceForm::Frames => "The evidence is stills, or a clip's frames, with no sound.",
            EvidenceForm::None => "Ablation: the questions come with no media.",
        };
        let seed = how.seed.or(how.irrelevant_option.then_some(0));
        let facts = [
            Some(evidence.to_owned()),
            (self.form == EvidenceForm::Frames).then(|| {
                let rate = self.snapshot.frame_rate().describe();
                format!("Frames are taken at {rate}, up to {}.", FrameRate::MOST_EXPORTED)
            }),
            seed.map(|seed| {
                format!(
                    "Options are shuffled with the seed {seed}, with the keys spread evenly over the letters."
                )
            }),
            (seed.is_none() && !how.keep_order && self.items.iter().any(|item| item.origin.is_none())).then(|| {
                "The options of items that were written in Clipwright are shuffled, with the keys spread evenly.".into()
            }),
            self.audit.overall.as_ref().map(|all| {
                format!("Without the media, the best guesser scores {}; chance is {}.", percent(all.blind), percent(all.chance))
            }),
            how.irrelevant_option
                .then(|| "An irrelevant option is added to each question, as in RefineShot.".into()),
            how.circular.then(|| {
                format!(
                    "CircularEval: the rotations make {}. `g_index` names the item of each.",
                    count(self.release.questions, "question")
                )
            }),
            self.options
                .selection
                .balanced
                .then(|| "It is the largest subset found on which blind guessing is at chance.".into()),
            Some(format!("The questions' fingerprint is `{}`.", self.release.fingerprint)),
        ];
        let facts: String = facts.into_iter().flatten().map(|fact| format!("\n- {fact}")).collect();
        format!(
            "A multiple-choice benchmark of {}, made with Clipwright.\n{facts}",
            count(self.items.len(), "item")
        )
    }

    fn readiness(&self) -> String {
        let blocked = count(self.blocked.items, "item");
        let reasons = || {
            let rows = self.blocked.groups.iter().map(|group| [plain(&group.title), group.items.to_string()]);
            table(["blocked by", "items"], rows)
        };
        let verdict = match (self.options.selection.if_blocked, self.blocked.items) {
            (IfBlocked::AsIs, 0) => "Exported as is (`--as-is`). Nothing blocked any item.".into(),
            (IfBlocked::AsIs, _) => {
                format!(
                    "**Exported as is (`--as-is`), with {blocked} that Clipwright had blocked.**\n\n{}",
                    reasons()
                )
            }
            (_, 0) => "Nothing blocks any of these items.".into(),
            _ => {
                format!("Nothing blocks any of these items. Left out as blocked: {blocked}.\n\n{}", reasons())
            }
        };
        let waivers =
            self.items.iter().flat_map(|item| &item.waivers).filter_map(|waiver| Code::named(&waiver.rule));
        let waivers = tally(waivers.filter(|code| code.severity() == Severity::Error));
        let unheard = self.items.iter().filter(|item| {
            self.snapshot.source_of(item).is_some_and(|source| {
                source.kind != MediaKind::Still
                    && goes_as_it_came(item, source, self.snapshot.speech(source.id))
            })
        });
        let unheard = unheard.count();
        let unchecked = self.snapshot.unchecked(self.items.iter().copied());
        let unchecked = table(
            ["options not checked against a taxonomy", "items"],
            unchecked.into_iter().map(|(category, items)| [label(&category), items.to_string()]),
        );
        paragraphs([
            verdict,
            unchecked,
            table(
                ["waived", "items"],
                waivers.into_iter().map(|(code, items)| [plain(&code.title()), items.to_string()]),
            ),
            when(unheard > 0, || {
                format!(
                    "Not checked for narration, being whole files of an imported benchmark: {}.",
                    count(unheard, "item")
                )
            }),
            self.meaning(),
        ])
    }

    fn meaning(&self) -> String {
        if !self.snapshot.checks_meaning() {
            return "Meaning not checked: the check for options that mean the same is switched off.".into();
        }
        let unchecked = self.snapshot.meaning_unchecked(self.items.iter().copied()).items;
        let findings = self.snapshot.findings();
        let is_open = |finding: &&Finding| finding.rule.name == SAME_MEANING && !finding.waived;
        let flagged = self.items.iter().flat_map(|item| findings.of(item.id)).filter(is_open).count();
        paragraphs([
            when(unchecked > 0, || {
                format!(
                    "Meaning not checked: {}. No model has looked there for options that mean the same.",
                    count(unchecked, "item")
                )
            }),
            when(flagged > 0, || {
                format!(
                    "Flagged by a model for options that mean the same, or a key that restates the question: {}.",
                    count(flagged, "item")
                )
            }),
        ])
    }

    fn counts(&self) -> String {
        let categories = tally(self.firsts().map(|asked| asked.category.as_str()));
        let options = tally(self.firsts().map(|asked| asked.options.len()));
        let keys =
            self.firsts().flat_map(|asked| ('A'..='Z').zip(&asked.options)).filter(|(_, option)| option.key);
        let multi = self.firsts().filter(|asked| asked.multi_select).count();
        [
            format!("Single-select: {}. Multi-select: {multi}.", self.items.len() - multi),
            table(
                ["category", "items"],
                categories.into_iter().map(|(name, items)| [label(name), items.to_string()]),
            ),
            table(
                ["options", "items"],
                options.into_iter().map(|(options, items)| [options.to_string(), items.to_string()]),
            ),
            table(
                ["key", "items"],
                tally(keys.map(|(letter, _)| letter))
                    .into_iter()
                    .map(|(letter, items)| [letter.into(), items.to_string()]),
            ),
        ]
        .join("\n\n")
    }

    fn sources(&self) -> String {
        let sources = self.items.iter().filter_map(|item| self.snapshot.source_of(item));
        let is_described = |parts: &[&String; 4]| parts.iter().any(|part| !part.trim().is_empty());
        let (mut unlicensed, mut described) = (HashSet::new(), Vec::new());
        for source in sources {
            unlicensed.extend(source.licence.trim().is_empty().then_some(source.id));
            let parts = [&source.title, &source.author, &source.link, &source.licence];
            described.extend(is_described(&parts).then_some((parts, &source.name)));
        }
        let rows = tally(described).into_iter().map(|(([title, author, link, licence], name), items)| {
            let title = if title.trim().is_empty() { name } else { title };
            let licence = if licence.trim().is_empty() { "not recorded".into() } else { plain(licence) };
            [plain(title), plain(author), plain(public_path(link)), licence, items.to_string()]
        });
        let collections: BTreeSet<_> =
            self.items.iter().filter_map(|item| item.collection()).map(plain).collect();
        let without_media = self.items.iter().filter(|item| item.source.is_none()).count();
        paragraphs([
            table(["source", "author", "link", "licence", "items"], rows),
            when(!unlicensed.is_empty(), || {
                format!("No licence is recorded for {}.", count(unlicensed.len(), "media file"))
            }),
            when(without_media > 0, || format!("Without media: {}.", count(without_media, "item"))),
            when(!collections.is_empty(), || {
                format!(
                    "Questions were imported as: {}. They keep their own terms.",
                    Vec::from_iter(collections.iter().cloned()).join(", ")
                )
            }),
        ])
    }

    fn review(&self) -> String {
        let having = |status| self.items.iter().filter(|item| item.status() == status).count();
        let (accepted, rejected) = (having(Status::Accepted), having(Status::Rejected));
        let statuses = format!(
            "Accepted in review: {accepted}. Rejected: {rejected}. Undecided: {}.",
            self.items.len() - accepted - rejected
        );
        paragraphs([statuses, self.agreement.to_owned()])
    }

    fn audit(&self) -> String {
        let audit = self.audit;
        let Some(overall) = &audit.overall else {
            return "No item is finished, so nothing was measured.".into();
        };
        let row = |name: String, figures: &Figures| {
            [
                name,
                figures.items.to_string(),
                percent(figures.chance),
                percent(figures.blind),
                figures.best.title().into(),
            ]
        };
        let rows = audit.categories.iter().map(|category| row(label(&category.name), &category.figures));
        format!(
            "What the best of {} guessers scores without the media, in cross-validation, beside chance. {}\n\n{}",
            overall.guessers.len(),
            if overall.has_embeddings() {
                "One of them goes by meaning, with sentence embeddings."
            } else {
                "None of them goes by meaning."
            },
            table(
                ["category", "items", "chance", "blind", "by"],
                rows.chain([row("**all**".into(), overall)])
            )
        )
    }

    fn drafted(&self) -> String {
        let mut by_model: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for asked in self.firsts() {
            if let Some(by) = self.snapshot.find_item(asked.item).and_then(|item| item.drafted_by.as_ref()) {
                by_model.entry((&by.model, &by.prompt)).or_default().push(plain(&asked.name));
            }
        }
        if by_model.is_empty() {
            return "No item is recorded as drafted by a model.".into();
        }
        let rows = by_model.into_iter().map(|((model, prompt), ids)| {
            [plain(model), plain(prompt), ids.len().to_string(), ids.join(", ")]
        });
        table(["model", "prompt", "items", "ids"], rows)
    }
}

fn tally<T: Ord>(things: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    things.into_iter().for_each(|thing| *counts.entry(thing).or_default() += 1);
    counts
}

fn label(category: &str) -> String {
    if category.trim().is_empty() { "(none)".into() } else { plain(category) }
}

fn when(applies: bool, text: impl FnOnce() -> String) -> String {
    applies.then(text).unwrap_or_default()
}

//! `audit`

use std::{fmt::Write, path::PathBuf};

use clap::Args;
use clipwright_app::{
    AppError, Result,
    models::catalogue::EMBEDDER,
    quality::{Guessing, Leak, LeakingItem, SEED},
};
use clipwright_core::{
    audit::{Audit as Report, Figures, Guesser, TermUse},
    text::{count, excerpt, fold, quoted_list},
};
use serde_json::{Value, json};

use super::{by_name, evidence::Percent};
use crate::{
    Context,
    output::{Output, table},
};

/// How many texts a line names.
const NAMED: usize = 5;

#[derive(Args)]
pub struct Audit {
    /// The project file
    project: PathBuf,
    /// Decides the folds
    #[arg(long, default_value_t = SEED)]
    seed: u32,
    /// List the items that a guesser above chance gets right, with the words that it went by
    #[arg(long)]
    items: bool,
    /// Only this category's items
    #[arg(long, value_name = "NAME", requires = "items")]
    category: Option<String>,
    /// The items of this guesser, above chance or not: option-text, position, longest, stem-overlap, odd-one-out,
    /// option-set, stem-and-set, learned or embeddings
    #[arg(long, value_name = "NAME", requires = "items", value_parser = by_name::<Guesser>)]
    guesser: Option<Guesser>,
}

impl Audit {
    pub fn run(self, context: &Context) -> Result<Output> {
        let snapshot = context.open(&self.project)?.snapshot()?;
        if let Some(name) = &self.category
            && !snapshot.items().iter().any(|item| fold(&item.category) == fold(name))
        {
            return Err(AppError::NoSuch { what: "category", name: name.clone() });
        }
        let how = Guessing { seed: self.seed, by_meaning: snapshot.embed(&Percent::default())? };
        if self.guesser == Some(Guesser::Embeddings) && !how.by_meaning {
            return Err(AppError::ModelsMissing(vec![&EMBEDDER]));
        }
        if self.items {
            let leak = self.guesser.map(|guesser| Leak::Guesser { guesser });
            let found = snapshot.leaking_items(self.category.as_deref(), leak.as_ref(), how, usize::MAX)?;
            return Ok(listed(&found.items));
        }
        let report = snapshot.audit(how)?;
        let by_category = report.categories.iter().map(|category| {
            let mut entry = json!(category.figures);
            entry["terms"] = json!(category.terms);
            (category.name.clone(), entry)
        });
        let json = json!({
            "overall": report.overall.as_ref().map_or(json!({ "items": 0, "chance": null, "blind": null }), |overall| json!(overall)),
            "embeddings": how.by_meaning,
            "yes_no": report.yes_no,
            "by_category": by_category.collect::<Value>(),
        });
        Ok(Output::new(&json, described(&report)))
    }
}

fn listed(items: &[LeakingItem]) -> Output {
    let (mut json, mut text) = (Vec::new(), String::new());
    for LeakingItem { row, guesses } in items {
        let id = row.imported_id.clone().unwrap_or_else(|| row.id.to_string());
        let keys: Vec<_> = row.options.iter().filter(|option| option.key).map(|key| &key.text).collect();
        let _ = writeln!(text, "{id}  {}  {}", excerpt(&row.stem, 100), quoted_list(&keys));
        for guess in guesses {
            let _ = writeln!(text, "    {}: {}", guess.guesser.title(), guess.reason);
        }
        json.push(json!({ "item": id, "category": row.category, "stem": row.stem, "keys": keys, "guesses": guesses }));
    }
    Output::new(&json, format!("{text}{} guessed.", count(items.len(), "item")))
}

fn described(report: &Report) -> String {
    let Some(overall) = &report.overall else { return "There is no finished item to audit.".into() };
    let rows = report.categories.iter().map(|category| row(&category.name, &category.figures));
    let header = [
        "category",
        "items",
        "chance",
        "text",
        "position",
        "longest",
        "overlap",
        "odd one",
        "set",
        "stem+set",
        "words",
        "meaning",
        "best, 95% interval",
    ];
    let mut text = table(header, rows.chain([row("all", overall)]));
    text += "\nPer cent right without the media; * marks a guesser whose whole interval is above chance.\n";
    text += "--items lists what those guessers get right, and by which words.\n";
    if !overall.has_embeddings() {
        let _ = writeln!(
            text,
            "Guessing by meaning was not tried. It needs `clipwright models get {}`.",
            EMBEDDER.name
        );
    }
    if report.yes_no.items > 0 {
        let _ = writeln!(
            text,
            "Yes/no questions: {} of {} are answered yes.",
            report.yes_no.yes, report.yes_no.items
        );
    }
    for category in &report.categories {
        let leaking = category.terms.iter().filter(|term| term.leaks);
        let mut wanting: Vec<_> = category.terms.iter().filter(|term| term.needed > 0).collect();
        wanting.sort_by_key(|term| std::cmp::Reverse(term.needed));
        let lists: [(&str, Vec<String>); 2] = [
            (
                "too often the key",
                leaking
                    .take(NAMED)
                    .map(|TermUse { text, key, offered, .. }| format!("{text} ({key} of {offered})"))
                    .collect(),
            ),
            (
                "need more examples",
                wanting.iter().take(NAMED).map(|term| format!("{} (+{})", term.text, term.needed)).collect(),
            ),
        ];
        for (what, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            let _ = write!(text, "\n{}, {what}: {}", category.name, list.join("; "));
        }
    }
    text
}

fn row(name: &str, figures: &Figures) -> [String; Guesser::ALL.len() + 4] {
    let percent = |rate: f64| format!("{:.1}", rate * 100.0);
    let guessers = Guesser::ALL.map(|guesser| match figures.guessers.get(guesser as usize) {
        Some(one) => percent(one.accuracy) + if one.leaks { "*" } else { "" },
        None => "not run".into(),
    });
    let best = figures.guessers[figures.best as usize];
    let interval = format!("{} to {}", percent(best.low), percent(best.high));
    let first = [name.into(), figures.items.to_string(), percent(figures.chance)];
    let mut cells = first.into_iter().chain(guessers).chain([interval]);
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

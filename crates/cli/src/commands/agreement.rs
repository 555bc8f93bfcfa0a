//! `agreement`

use std::{fmt::Write, path::PathBuf};

use clap::Args;
use clipwright_app::{
    Project, Result,
    diagnostic::{About, Code},
    review::{Measured, agreement_of_table},
};
use clipwright_core::agreement::{Agreement as Figures, Estimate, Scale, Weights};
use serde_json::{Value, json};

use super::by_name;
use crate::{
    Context,
    output::{Output, table},
};

const DISPUTES_SHOWN: usize = 10;

#[derive(Args)]
pub struct Agreement {
    /// A project, or a table with a row an item and a column a rater
    file: PathBuf,
    /// Such as 0..5 or low,medium,high [default: the rubric's; for a table, the values seen]
    #[arg(long, allow_hyphen_values = true)]
    scale: Option<Scale>,
    /// identity, ordinal, linear or quadratic [default: ordinal for numbers, else identity]
    #[arg(long, value_parser = by_name::<Weights>)]
    weights: Option<Weights>,
}

impl Agreement {
    pub fn run(self, context: &Context) -> Result<Output> {
        let mut measured = match Project::is_meant(&self.file) {
            true => context.open(&self.file)?.snapshot()?.agreement(self.scale, self.weights)?,
            false => agreement_of_table(&self.file, self.scale, self.weights)?,
        };
        if !measured.report.overall.scale_declared {
            measured.warnings.push(Code::NoScale.about(About::Project, "No scale was declared, so it is the values seen. Gwet's coefficient depends on it: add --scale."));
        }
        let Measured { report, raters, blind, warnings } = &measured;
        let by_name = |groups: &[(String, Figures)]| {
            groups.iter().map(|(name, figures)| (name.clone(), json!(figures))).collect::<Value>()
        };
        let mut json = json!(report.overall);
        for (name, value) in [
            ("by_dimension", by_name(&report.by_dimension)),
            ("by_category", by_name(&report.by_category)),
            ("means", json!(report.means)),
            ("disputed", json!(report.disputed)),
            ("rater_names", json!(raters)),
            ("blind", json!(blind)),
            ("warnings", json!(warnings)),
        ] {
            json[name] = value;
        }
        Ok(Output::report(&json, described(&measured)).warnings(warnings))
    }
}

fn figure(value: Option<f64>) -> String {
    value.map_or("n/a".into(), |value| format!("{value:.4}"))
}

fn interval(ends: Option<(f64, f64)>) -> String {
    ends.map_or("n/a".into(), |(low, high)| format!("{low:.4} to {high:.4}"))
}

fn described(Measured { report, raters, blind, .. }: &Measured) -> String {
    let row = |(name, estimate): (&str, &Estimate)| {
        let why = estimate.undefined.clone().unwrap_or_default();
        [name.into(), figure(estimate.coefficient), figure(estimate.se), interval(estimate.ci95), why]
    };
    let mut text = format!("{}\n\n{}.\n\n", report.overall.reading, report.overall.basis);
    text += &table(
        ["", "coefficient", "standard error", "95% interval", ""],
        report.overall.names.into_iter().zip(report.overall.estimates()).map(row),
    );

    let [gwet, krippendorff, fleiss, conger] = report.overall.names;
    for (title, groups) in [("dimension", &report.by_dimension), ("category", &report.by_category)] {
        let rows = groups.iter().map(|(name, figures)| {
            let [a, b, c, d] = figures
                .estimates()
                .map(|estimate| format!("{} ({})", figure(estimate.coefficient), figure(estimate.se)));
            [name.clone(), figures.items.to_string(), a, b, c, d]
        });
        if !groups.is_empty() {
            let _ = write!(text, "\n{}", table([title, "rated", gwet, krippendorff, fleiss, conger], rows));
        }
    }
    if !report.means.is_empty() {
        let rows = report.means.iter().map(|mean| {
            let category = mean.category.clone().unwrap_or("all".into());
            [
                mean.dimension.clone(),
                category,
                mean.items.to_string(),
                figure(Some(mean.mean)),
                interval(mean.ci95),
            ]
        });
        let _ = write!(text, "\n{}", table(["dimension", "category", "items", "mean", "95% interval"], rows));
    }
    if !blind.is_empty() {
        let rows = blind.iter().map(|stage| {
            [
                stage.stage.title().into(),
                stage.answers.to_string(),
                figure(Some(stage.accuracy)),
                interval(Some(stage.ci95)),
            ]
        });
        let _ = write!(text, "\n{}", table(["blind answers", "given", "right", "95% interval"], rows));
    }
    if !report.disputed.is_empty() {
        let rows = report.disputed.iter().take(DISPUTES_SHOWN).map(|subject| {
            let ratings: Vec<_> = subject
                .ratings
                .iter()
                .map(|(rater, rating)| format!("{}: {rating}", raters[*rater]))
                .collect();
            [subject.name.clone(), subject.dimension.clone(), ratings.join(", ")]
        });
        let _ = write!(text, "\n{}", table(["most disputed", "", "ratings"], rows));
    }
    text
}

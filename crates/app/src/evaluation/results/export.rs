//! Figures as files, and all of them as one report.

use std::path::Path;

use clipwright_core::{scoring::Facet, text::count};
use clipwright_formats::figure::{
    Column, FigureBody, Table,
    html::{self, Section},
};

use super::{Board, FigureSpec, Keys, cells, suspects};
use crate::{
    Progress, Result,
    evaluation::runs::RunError,
    fs::{self, Guard},
};

/// Pixels to a plot's unit, for print.
const PNG_SCALE: i32 = 2;
const REPORTED_SUSPECTS: usize = 50;
const REPORTED_CATEGORIES: usize = 12;

impl Board {
    /// The file name's ending says what as. A plot saved as a table gives its numbers.
    pub fn save_figure(&self, spec: &FigureSpec, path: &Path, guard: &Guard) -> Result<()> {
        guard.check(path)?;
        let figure = self.figure(spec)?;
        let table = figure.table().ok_or_else(|| RunError::EmptyFigure(figure.notes.join(" ")))?;
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let bytes = match (ending.as_str(), &figure.body) {
            ("csv", _) => {
                let keys = if matches!(spec, FigureSpec::Suspects) { &Keys::Today } else { &self.keys };
                with_keys(table.clone(), keys).csv().into_bytes()
            }
            ("md", _) => table.markdown(&figure).into_bytes(),
            ("tex", _) => table.latex(&figure).into_bytes(),
            ("svg", FigureBody::Plot(plot, _)) => plot.svg(&figure.title, 1).into_bytes(),
            ("png", FigureBody::Plot(plot, _)) => {
                clipwright_media::svg_to_png(plot.svg(&figure.title, PNG_SCALE))
                    .map_err(|problem| problem.at(path))?
            }
            (_, body) => {
                let kinds = if let FigureBody::Plot(..) = body {
                    ".svg, .png, .csv, .md or .tex"
                } else {
                    ".csv, .md or .tex"
                };
                return Err(RunError::WrongEnding { path: path.to_owned(), kinds }.into());
            }
        };
        fs::write(path, &bytes, guard)
    }

    pub fn save_report(&self, path: &Path, guard: &Guard, progress: &impl Progress) -> Result<()> {
        guard.check(path)?;
        if self.entries.is_empty() {
            return Err(RunError::NoRuns.into());
        }
        let parts = self.report_parts();
        let (total, mut done, mut sections) =
            (parts.iter().map(|(_, specs)| specs.len()).sum(), 0, Vec::new());
        for (title, specs) in parts {
            let mut figures = Vec::new();
            for spec in &specs {
                progress.step(done, total)?;
                figures.push(self.figure(spec)?);
                done += 1;
            }
            sections.push(Section { title, figures });
        }
        sections.push(Section {
            title: "Suspect items",
            figures: vec![suspects::table(self, REPORTED_SUSPECTS)],
        });
        let introduction = format!(
            "{}, read by the {} reader and scored by {}. Figures are per cent, with 95% intervals beneath. Made by Clipwright on {}.",
            count(self.models().count(), "run"),
            self.reader.name(),
            self.keys.title(),
            jiff::Zoned::now().date()
        );
        fs::write(
            path,
            html::write(&format!("{}: results", self.title), &introduction, &sections).as_bytes(),
            guard,
        )
    }

    fn report_parts(&self) -> [(&'static str, Vec<FigureSpec>); 5] {
        use FigureSpec::*;
        let facets =
            Some(self.facets()).filter(|facets| !facets.is_empty()).unwrap_or_else(|| vec![Facet::Category]);
        let by = facets[0];
        let runs: Vec<_> = self.ranked();
        let paired = runs.iter().filter_map(|entry| {
            Some(Comparison { run: entry.run.id, baseline: self.baseline_of(entry)?.run.id, by })
        });
        let mut categories: Vec<_> = self
            .labels(Facet::Category)
            .into_iter()
            .take(REPORTED_CATEGORIES)
            .map(|name| Some(name.to_owned()))
            .collect();
        categories.extend(categories.is_empty().then_some(None));
        let confusions = categories.iter().flat_map(|category| {
            runs.iter().map(|entry| Confusion { run: entry.run.id, category: category.clone() })
        });
        [
            (
                "Leaderboard",
                facets
                    .iter()
                    .map(|&by| Leaderboard { by })
                    .chain([Categories { by }, Measures, MultiSelect])
                    .collect(),
            ),
            ("Reliability", [Reliability, Baselines, Ablations].into_iter().chain(paired).collect()),
            ("Reading the replies", vec![Readers, Coverage]),
            ("Position bias", runs.iter().map(|entry| Positions { run: entry.run.id }).collect()),
            ("Confusion", confusions.collect()),
        ]
    }
}

/// CSV has no place for a note.
fn with_keys(mut table: Table, keys: &Keys) -> Table {
    table.columns.push(Column { title: "Scored by".into(), is_numeric: false });
    table.lines.iter_mut().for_each(|line| line.cells.push(cells::text(keys.title())));
    table
}

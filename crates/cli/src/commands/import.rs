//! `import`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Result,
    exchange::import::{AnswerKind, ImportError, ImportOptions, ImportPreview, Reading, Role, load},
};

use super::{by_name, evidence::Percent};
use crate::{
    Context,
    interrupt::Interrupt,
    output::{Output, table},
};

#[derive(Args)]
pub struct Import {
    /// The project file
    project: PathBuf,
    /// A table (CSV, TSV, XLSX, ODS), JSON, JSON Lines, Parquet, or a Hugging Face folder
    file: PathBuf,
    /// Replace items that have the same id and other content
    #[arg(long)]
    update: bool,
    /// Keep this file's ids apart from those of other files
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Say what a column holds, as in --column Frage=question; --dry-run shows what was guessed
    #[arg(long = "column", value_name = "NAME=ROLE", value_parser = column)]
    columns: Vec<(String, Role)>,
    /// What the answers are: letters, text (an option's own), or numbers that count from-0 or from-1
    #[arg(long, visible_alias = "numbers", value_name = "HOW", value_parser = by_name::<AnswerKind>)]
    answers: Option<AnswerKind>,
    /// The file has no answers, although a column looks like them
    #[arg(long)]
    no_answers: bool,
    /// Only this sheet of a workbook [default: all that hold questions]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The table starts with a question; its columns are then "column 1" and so on
    #[arg(long)]
    no_header: bool,
    /// Of a CircularEval table, take each rotation as an item
    #[arg(long)]
    all_rotations: bool,
    /// Of a CircularEval table, take each question once [default]
    #[arg(long, conflicts_with = "all_rotations")]
    first_rotation_only: bool,
    /// Look for the media in this folder, at any depth
    #[arg(long, value_name = "FOLDER")]
    media: Option<PathBuf>,
    /// Import the rest if some rows are bad
    #[arg(long)]
    skip_bad_rows: bool,
    /// Show the columns and what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

fn column(text: &str) -> Result<(String, Role), String> {
    let (name, role) = text.rsplit_once('=').ok_or("write it as NAME=ROLE")?;
    Ok((name.to_owned(), role.parse()?))
}

impl Import {
    pub fn run(self, context: &Context) -> Result<Output> {
        let Self {
            update,
            collection,
            columns,
            answers,
            no_answers,
            sheet,
            no_header,
            all_rotations,
            skip_bad_rows,
            ..
        } = self;
        let reading = Reading { columns, answers, no_answers, sheet, no_header, all_rotations };
        let options = ImportOptions { update, collection, reading, skip_bad_rows, media_folder: self.media };
        let project = context.open(&self.project)?;
        let loaded = load(&self.file, &options, &Interrupt)?;
        if self.dry_run {
            return Ok(previewed(&project.snapshot()?.preview_import(loaded, &options)?));
        }
        let loaded = loaded.probed(&project.media_cache(), &Percent::default())?;
        let report = project.import(loaded, &options, &Percent::default())?;
        Ok(Output::report(&report, &report.summary).warnings(&report.warnings))
    }
}

fn previewed(preview: &ImportPreview) -> Output {
    let example =
        |at: usize| preview.sample.rows.iter().map(|row| &row.cells[at]).find(|cell| !cell.is_empty());
    let columns = preview.sample.columns.iter().enumerate();
    let rows = columns
        .map(|(at, (name, role))| [name.clone(), role.to_string(), example(at).cloned().unwrap_or_default()]);
    let outcome = match &preview.doubt {
        Some(doubt) => doubt.clone(),
        None => [&preview.bad_rows[..], &[format!("It would give: {}", preview.outcome.summary)]]
            .concat()
            .join("\n"),
    };
    Output::report(preview, format!("{}\n{outcome}", table(["column", "read as", "example"], rows)))
        .warnings(&preview.outcome.warnings)
}

pub fn flags_that_help(error: &ImportError) -> &'static str {
    match error {
        ImportError::Columns { .. } => {
            " Add --column NAME=ROLE, where ROLE is question, A, B, …, answer or another that --dry-run shows."
        }
        ImportError::Numbers { .. } => " Add --numbers from-0, from-1 or text.",
        ImportError::Letters { .. } => " Add --answers letters or text.",
        ImportError::UnnamedAnswers { .. } => " Add --column NAME=answer, or --no-answers.",
        ImportError::BadRows { good: 1.., .. } => " Add --skip-bad-rows to import only those.",
        _ => "",
    }
}

//! A task for lmms-eval's `--include_path`. People's text is only ever in the data, never in the YAML or the Python.

use serde_json::json;

use super::{
    Benchmark, Document, Entry, Format, FormatGuide,
    extras::Extras,
    guide::HARNESS,
    huggingface::{own_columns, write_rows},
};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::LmmsEval,
    name: "lmms-eval",
    title: "lmms-eval",
    about: "A task folder for --include_path, with the questions, the evidence and a scorer.",
    columns: |benchmark| Extras::after(&own_columns("evidence_files"), benchmark.entries),
    documents,
    usage: |Benchmark { name, .. }| {
        format!(
            "In this folder:\n\n    lmms-eval --include_path . --tasks {name} --model MODEL --log_samples --output_path ../logs"
        )
    },
    ..HARNESS
};

const CIRCULAR_METRIC: &str = "  - metric: circular_accuracy
    aggregation: !function utils.circular_accuracy
    higher_is_better: true
";

fn documents<'a>(benchmark: &'a Benchmark<'a>) -> Vec<Document<'a>> {
    let mut task = include_str!("templates/lmms_task.yaml").replace("TASK_NAME", benchmark.name);
    task.extend(benchmark.is_circular.then_some(CIRCULAR_METRIC));
    // As text, since Arrow cannot tell the type of a list from rows where it is empty.
    let files = |entry: &Entry| json!(entry.files()).to_string().into();
    vec![
        Document::new("questions.jsonl", move |out| {
            write_rows(benchmark.entries, "evidence_files", files, out)
        }),
        Document::of_text(format!("{}.yaml", benchmark.name), task),
        Document::of_text("utils.py", include_str!("templates/lmms_utils.py")),
    ]
}

//! The end of the dataset card: how to load the export.

use clipwright_formats::benchmark::writer::Format;

/// It names no file that a person named, so that the card is the same wherever the export goes.
pub fn of(format: Format, name: &str, is_circular: bool) -> String {
    let how = match format {
        Format::Jsonl => "One JSON object a line. `answer` holds the letters of the keys, and times are nanoseconds.".into(),
        Format::Csv => "A cell that a spreadsheet would run as a formula starts with an apostrophe, which is no part of its text.".into(),
        Format::Xlsx => "Every cell is text. `answer` holds the letters of the keys, and times are nanoseconds.".into(),
        Format::Shotbench => "Give the table to ShotBench's scripts. Its paths count from the folder that it is in.".into(),
        Format::Worldsense => "The layout is WorldSense's, so its own scripts read it. VLMEvalKit's WorldSense class checks for the \
            published file and takes no other."
            .into(),
        Format::Vlmevalkit => format!(
            "Put the table in `$LMUData`, and name it, without `.tsv`:\n\n    python run.py --data NAME --model MODEL{}",
            if is_circular { "\n\nIt is scored as CircularEval only if its name holds the word `circular`." } else { "" }
        ),
        Format::LmmsEval => format!("In this folder:\n\n    lmms-eval --include_path . --tasks {name} --model MODEL --log_samples --output_path ../logs"),
        Format::Inspect => "Give Inspect the file whose name ends in `task.py`:\n\n    inspect eval task.py --model MODEL".into(),
        Format::Huggingface => "    from datasets import load_dataset\n    questions = load_dataset(\"PATH_OF_THIS_FOLDER\", split=\"test\")".into(),
        Format::LabelStudio => "Start Label Studio with `LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED=true` and with \
            `LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT` set to this folder, and add the media's folder to a project as local \
            storage. Paste `config.xml` as its labelling interface, and import the JSON."
            .into(),
        Format::Elan => "Open a document in ELAN. It finds its media by the path from here.".into(),
    };
    format!("## Loading it\n\n{how}\n")
}

//! Each kind of run file, whole and damaged.

use std::io::Write;

use serde_json::{Value, json};

use super::{assert_near, column, members};
use crate::desk::{Desk, P, assert_mentions};

fn score(name: &str, content: impl AsRef<[u8]>) -> Value {
    let desk = Desk::new();
    desk.write(name, content);
    desk.json(&["score", name, "--per-item"])
}

#[test]
fn multi_select_agrees_with_scikit_learn() {
    let letters = |set: u32| {
        ('A'..='F')
            .zip(0..)
            .filter(|(_, bit)| set >> bit & 1 == 1)
            .map(|(letter, _)| letter.to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    // Every set of two to four keys among six options, against every pick with at most one wrong option.
    let keys = (0..64_u32).filter(|keys| (2..=4).contains(&keys.count_ones()));
    let cases = keys.flat_map(|keys| {
        (0..64_u32).filter(move |picked| (picked & !keys).count_ones() <= 1).map(move |picked| (keys, picked))
    });
    let rows: String = cases
        .enumerate()
        .map(|(id, (keys, picked))| {
            format!("{id};Which?;u;v;w;x;y;z;{};{}\n", letters(keys), letters(picked))
        })
        .collect();
    let multi = &score("run.csv", format!("id;question;A;B;C;D;E;F;answer;prediction\n{rows}"))["multi"];
    // accuracy_score, and precision_recall_fscore_support with average="samples" and "micro", zero_division=0.
    let expected = [
        ("exact_match", 0.0301204819),
        ("macro_precision", 0.6379518072),
        ("macro_recall", 0.5000000000),
        ("macro_f1", 0.5387837063),
        ("micro_precision", 0.6923076923),
        ("micro_recall", 0.5000000000),
        ("micro_f1", 0.5806451613),
    ];
    expected.into_iter().for_each(|(name, value)| assert_near(&multi[name], value, 1e-9));
}

#[test]
fn worldsenses_table_is_scored_by_each_of_its_labels() {
    let score = score(
        "run.tsv",
        "index\tduration\tdomain\tcandidates\taudio_class\ttask_type\tquestion\tanswer\tprediction\n\
         0\t<1min\tMusic\t['A. One.', 'B. Two.', 'C. Three.']\t['Music', 'Speech']\tAudio Counting\tHow many?\tB\tTwo\n\
         1\t1-2min\tSports\t['A. Up.', 'B. Down.']\t['Speech']\tEvent Sorting\tWhere?\tA\tFailed to obtain answer via API.\n",
    );
    assert_eq!(members(&score, &["items", "correct", "unparsed", "failed"]), json!([2, 1, 0, 1]));
    let accuracy = |by: &str, label: &str| score[by][label].get("accuracy").unwrap().as_f64();
    let labels = [
        ("by_audio_class", "Speech"),
        ("by_audio_class", "Music"),
        ("by_domain", "Sports"),
        ("by_task", "Audio Counting"),
        ("by_duration", "1-2min"),
    ];
    assert_eq!(labels.map(|(by, label)| accuracy(by, label)), [Some(1.0), Some(1.0), None, Some(1.0), None]);
}

#[test]
fn lmms_evals_samples_are_read_with_and_without_their_docs() {
    let desk = Desk::new();
    desk.write(
        "items.csv",
        "id,question,A,B,answer,category\nq1,Which?,Wide,Long,A,lens\nq2,Where?,Up,Down,B,angle\n",
    );
    desk.json(&["import", P, "items.csv"]);
    let samples = [
        json!({ "doc_id": 1, "target": "A", "filtered_resps": "Down", "input": "Watch.\nWhere?\nA. Down\nB. Up\nAnswer:" }),
        json!({ "doc_id": 7, "target": "A", "filtered_resps": [["B"]], "score": { "question_id": "q1", "pred_answer": "A" } }),
        json!({ "doc_id": 8, "target": 1, "resps": [["<think>So it is A.</think> B"]], "filtered_resps": ["B"], "doc": { "id": "q9", "question": "Who?", "options": ["A. He", "B. She"] } }),
    ];
    desk.write("20260101_120000_samples_shots.jsonl", samples.map(|sample| format!("{sample}\n")).concat());
    desk.write(
        "20260101_120000_results.json",
        r#"{"model_name": "llava", "total_evaluation_time_seconds": "81.5", "stderr": NaN}"#,
    );
    let score = desk.json(&["score", "20260101_120000_samples_shots.jsonl", "--project", P, "--per-item"]);
    assert_eq!(column(&score["rows"], "id"), json!(["q2", "q1", "q9"]));
    assert_eq!(column(&score["rows"], "correct"), json!([true, false, true]));
    assert_eq!(members(&score, &["model", "seconds", "unknown", "frs"]), json!(["llava", 81.5, 1, 0.0]));
    assert_eq!(score["by_category"]["angle"]["correct"], 1);
}

#[test]
fn inspects_logs_are_read_as_json_and_as_archives() {
    let sample = |id: u32, target: Value, content: Value| {
        json!({ "id": id, "epoch": 1, "input": [{ "role": "user", "content": [{ "type": "video", "video": "a.mp4" }, { "type": "text", "text": "Which?" }] }],
                "choices": ["Guitar", "Cello", "Banjo"], "target": target, "metadata": { "category": "music" },
                "output": { "choices": [{ "message": { "content": content } }] }, "attachments": { "9f": "ANSWER: A,C" } })
    };
    let mut samples = [
        sample(
            1,
            json!("B"),
            json!([{ "type": "reasoning", "reasoning": "The answer is A." }, { "type": "text", "text": "ANSWER: B" }]),
        ),
        sample(2, json!(["A", "C"]), json!("attachment://9f")),
        sample(10, json!("A"), Value::Null),
    ];
    samples[2]["error"] = json!({ "message": "rate limit" });
    let mut log = json!({ "status": "success", "eval": { "model": "mock/model" }, "plan": {},
                          "stats": { "started_at": "2026-01-01T12:00:00+01:00", "completed_at": "2026-01-01T12:01:30+01:00" } });
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let parts = samples.iter().rev().map(|sample| (format!("samples/{}_epoch_1.json", sample["id"]), sample));
    for (name, part) in parts.chain([("header.json".into(), &log)]) {
        archive
            .start_file(
                name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Zstd),
            )
            .unwrap();
        archive.write_all(part.to_string().as_bytes()).unwrap();
    }
    log["samples"] = json!(samples);
    for score in
        [score("run.json", log.to_string()), score("run.eval", archive.finish().unwrap().into_inner())]
    {
        assert_eq!(
            members(&score, &["model", "seconds", "correct", "failed", "frs"]),
            json!(["mock/model", 90.0, 2, 1, 0.0])
        );
        assert_eq!(column(&score["rows"], "read"), json!(["B", "A,C", null]));
    }
}

#[test]
fn a_spreadsheets_table_reads_like_a_clean_one() {
    let text = "\u{feff}Run of Monday\r\n\r\nID;Question;Option A;Option B;Answer;Model output\r\n1.0;Which?;x1;y1;b;\"B\r\nsurely\"\r\n;;;;;\r\n2.0;Which?;x1;y1;A\r\n";
    assert_eq!(
        members(&score("run.csv", text)["rows"][0], &["id", "read", "correct"]),
        json!(["1", "B", true])
    );
    assert_eq!(members(&score("run.csv", text), &["items", "unparsed"]), json!([2, 1]));
}

#[test]
fn a_key_whose_text_pandas_emptied_is_still_the_key() {
    assert_eq!(
        score("run.csv", "index,question,A,B,C,answer,prediction\n0,How many?,One,Two,,C,C\n")["correct"],
        1
    );
}

#[test]
fn numbers_are_options_only_where_the_format_says_how_they_count() {
    let next_qa = score(
        "run.json",
        r#"{"7_1": {"prediction": 2.0, "answer": "2"}, "7_2": {"prediction": 9, "answer": 0}}"#,
    );
    assert_eq!(column(&next_qa["rows"], "read"), json!(["C", null]));
    let anyones = score("run.csv", "id,question,A,B,answer,prediction\n1,Which?,Wide,Long,A,1\n");
    assert_eq!(anyones["unparsed"], 1);
    assert_mentions(anyones["warnings"][0].as_str().unwrap(), &["from 0 or from 1"]);
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let desk = Desk::new();
    let header = "id,question,A,B,answer,prediction\n";
    let cases: [(String, &[&str]); 9] = [
        (String::new(), &["run.csv"]),
        (header.into(), &["no replies"]),
        ("id,question,A,B,answer\n1,Which?,x,y,A\n".into(), &["line 1", "“prediction”"]),
        (format!("{header}1,Which?,x,y,A,A\n2,Which?,x,y,E,A\n"), &["line 3", "“E”"]),
        (format!("{header}1,Which?,x,y,A,A, surely\n"), &["line 2", "7 cells"]),
        ("id,answer,prediction,prediction\n1,A,A,B\n".into(), &["two columns"]),
        ("id,prediction\n1,A\n".into(), &["right answers", "project"]),
        (
            "{\"id\": 1, \"answer\": \"A\", \"prediction\": \"A\"}\n{\"id\": 2, \"ans".into(),
            &["line 2", "JSON"],
        ),
        (
            r#"{"doc_id": 0, "target": 0, "filtered_resps": [[-1.5, false], [-0.2, true]]}"#.into(),
            &["likelihoods"],
        ),
    ];
    for (content, parts) in cases {
        desk.write("run.csv", content);
        assert_mentions(&desk.refusal(&["score", "run.csv"]), parts);
    }
    desk.write("run.csv", format!("{header}1,Which?,x,y,A,A\n"));
    for (verdicts, parts) in [
        ("id,consistency\n1,maybe\n", ["line 2", "“maybe”"]),
        ("id,adherence\n9,1\n", ["verdicts.csv", "none of these ids"]),
    ] {
        desk.write("verdicts.csv", verdicts);
        assert_mentions(&desk.refusal(&["runs", "add", P, "run.csv", "--verdicts", "verdicts.csv"]), &parts);
    }
}

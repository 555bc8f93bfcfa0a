//! Other people's layouts, in invented samples.

use base64::prelude::{BASE64_STANDARD, Engine};
use clipwright_formats::benchmark::{Entry, Reading, parse, read};

use crate::{entries, keys};

/// Id, media and category.
fn about(entry: &Entry) -> [&str; 3] {
    let media = entry.media.as_ref().map(|media| media.path.as_str());
    [entry.id.as_deref(), media, entry.category.as_deref()].map(Option::unwrap_or_default)
}

#[test]
fn video_mme_as_rows_and_as_its_template_with_trailing_commas() {
    let rows = r#"{"video_id": "001", "videoID": "fFjv", "domain": "Film", "question_id": "001-2", "question": "Why?", "options": ["A. x", "B. y"], "answer": "B"}"#;
    let template = r#"[{"video_id": "001", "domain": "Film", "questions": [
        {"question_id": "001-2", "question": "Why?", "options": ["A. x", "B. y",], "answer": "B", "response": NaN,},
    ]},]"#;
    for (file, video) in [(rows, "./videos/fFjv.mp4"), (template, "./videos/001.mp4")] {
        let entries = entries(file);
        assert_eq!((about(&entries[0]), keys(&entries)), (["001-2", video, "Film"], vec!["y".to_owned()]));
    }
}

#[test]
fn questions_may_be_wrapped_or_filed_under_their_ids() {
    let question = r#"{"question": "Why?", "choices": {"text": ["x", "y"]}, "answerKey": "B"}"#;
    let wrapped =
        entries(&format!(r#"{{"id": "set", "info": {{"year": 1}}, "data": [{question}, {question}]}}"#));
    assert_eq!((keys(&wrapped), &wrapped[1].id, wrapped[1].extra.len()), (vec!["y".to_owned(); 2], &None, 0));
    let filed = entries(&format!("// Mine\n```json\n{{\"q1\": {question}, \"q2\": {question}}}\n```"));
    assert_eq!(filed.iter().map(|entry| about(entry)[0]).collect::<Vec<_>>(), ["q1", "q2"]);
}

#[test]
fn label_studio_gives_the_answer_that_its_annotators_agree_on() {
    let task = |id: u32, picks: &[(&str, bool)]| {
        let annotations = picks.iter().map(|(pick, was_cancelled)| {
            serde_json::json!({"completed_by": 3, "was_cancelled": was_cancelled, "result": [{"value": {"choices": [pick]}}]})
        });
        serde_json::json!({
            "id": id,
            "data": {"video": "/data/local-files/?d=my%20clips/a.mp4", "question": "Why?", "opts": [{"value": "A. x"}, {"value": "B. y"}]},
            "annotations": annotations.collect::<Vec<_>>(),
        })
    };
    let tasks = [
        task(1, &[("A. x", true), ("B. y", false), ("B. y", false)]),
        task(2, &[("A. x", false), ("B. y", false)]),
    ];
    let read = read(serde_json::to_string_pretty(&tasks).unwrap().as_bytes()).unwrap();
    assert_eq!(
        (about(&read.content[0]), keys(&read.content)),
        (["1", "my clips/a.mp4", ""], vec!["y".into(), String::new()])
    );
    assert!(read.warnings[0].contains("different answers"), "{:?}", read.warnings);
}

#[test]
fn vlmevalkit_pictures_are_unpacked_once_and_rotations_are_recognised() {
    let [one, other] = [1, 2].map(|fill| [&b"\xff\xd8\xff"[..], &[fill; 80]].concat());
    let [first, second] = [&one, &other].map(|bytes| BASE64_STANDARD.encode(bytes));
    let file = format!(
        "index\tquestion\tA\tB\tanswer\timage\n1000007\tWhy?\ty\tx\tB\t7\n7\tWhy?\tx\ty\tA\t{first}\n\
         8\tHow?\tx\ty\tA\t['{second}', '{first}']\n9\tWho?\tx\ty\tA\t12\n10\tWhen?\tx\ty\tA\t{}\n",
        "QUJD".repeat(30)
    );
    let parsed = parse(file.as_bytes(), &Reading::default()).unwrap();
    let pictures =
        |entry: &Entry| entry.files().iter().map(|name| parsed.embedded[name].clone()).collect::<Vec<_>>();
    let found: Vec<_> = parsed.entries.iter().map(pictures).collect();
    assert_eq!(found, [vec![one.clone()], vec![one.clone()], vec![other, one]]);
    assert_eq!(parsed.bad_rows.iter().map(|row| row.line).collect::<Vec<_>>(), [Some(5), Some(6)]);
    assert_eq!((parsed.embedded.len(), parsed.preview.rotations), (2, 1));

    let once = parse(file.as_bytes(), &Reading { first_rotation_only: true, ..Reading::default() }).unwrap();
    assert_eq!(once.entries.iter().map(|entry| about(entry)[0]).collect::<Vec<_>>(), ["7", "8"]);
}

#[test]
fn damaged_parquet_and_deep_json_are_refused() {
    for (file, cause) in
        [("PAR1 and no more".to_owned(), "Parquet"), ("[".repeat(1 << 20), "limit of 128 levels")]
    {
        assert!(read(file.as_bytes()).unwrap_err().message.contains(cause));
    }
}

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
    let parsed = parse(file.as_bytes(), &Reading { all_rotations: true, ..Reading::default() }).unwrap();
    let pictures =
        |entry: &Entry| entry.files().iter().map(|name| parsed.embedded[name].clone()).collect::<Vec<_>>();
    let found: Vec<_> = parsed.entries.iter().map(pictures).collect();
    assert_eq!(found, [vec![one.clone()], vec![one.clone()], vec![other, one]]);
    assert_eq!(parsed.bad_rows.iter().map(|row| row.line).collect::<Vec<_>>(), [Some(5), Some(6)]);
    assert_eq!((parsed.embedded.len(), parsed.preview.rotations), (2, 1));

    let once = parse(file.as_bytes(), &Reading::default()).unwrap();
    assert_eq!(once.entries.iter().map(|entry| about(entry)[0]).collect::<Vec<_>>(), ["7", "8"]);
}

const ASKED: &str = r#""question": "Why?", "options": ["x", "y"], "answer": "B""#;

#[test]
fn ids_that_count_within_a_video_get_its_name_and_a_slip_is_still_refused() {
    let ids = |file: &str| entries(file).iter().map(|entry| about(entry).join(" ")).collect::<Vec<_>>();
    let table = "id,video,question,A,B,answer\n0,a.mp4,Why?,x,y,A\n1,a.mp4,How?,x,y,A\n0,b.mp4,Who?,x,y,A";
    assert_eq!(ids(table), ["a_0 a.mp4 ", "a_1 a.mp4 ", "b_0 b.mp4 "]);
    assert_eq!(
        ids("video_id,qid,type,question,a0,a1,answer\n50,7,CW,Why?,x,y,1"),
        ["50_7 ./videos/50.mp4 CW"]
    );
    let nested = format!(r#"{{"v1": {{"speed": [{{{ASKED}}}, {{{ASKED}}}], "order": [{{{ASKED}}}]}}}}"#);
    assert_eq!(
        ids(&nested),
        [
            "v1_speed_0 ./videos/v1.mp4 speed",
            "v1_speed_1 ./videos/v1.mp4 speed",
            "v1_order_0 ./videos/v1.mp4 order"
        ]
    );
    let splits = format!(r#"{{"train": [{{"id": 0, {ASKED}}}], "test": [{{"id": 0, {ASKED}}}]}}"#);
    assert_eq!(ids(&splits), ["train_0  ", "test_0  "]);

    let rows = (0..20).map(|at| format!("{},{at}.mp4,Why?,x,y,A\n", at % 19));
    let slip = format!("id,video,question,A,B,answer\n{}", rows.collect::<String>());
    assert!(read(slip.as_bytes()).unwrap_err().message.contains("is on line 2 too"));
}

#[test]
fn the_column_that_names_the_file_is_the_media_and_further_files_are_told() {
    let read = |more: &str| read(format!("{{{ASKED}, {more}}}").as_bytes()).unwrap();
    for (more, path, warning) in [
        (r#""video_id": 300, "video_name": "pier""#, "./videos/pier.mp4", ""),
        (r#""video_id": 300, "source": "a/pier.mkv""#, "a/pier.mkv", ""),
        (r#""video_id": "Ec_l", "video_name": "My pier""#, "./videos/Ec_l.mp4", ""),
        (r#""q_uid": "00-ab""#, "./videos/00-ab.mp4", ""),
        (r#""year": 1940"#, "", "no column names a media file"),
        (r#""video_1": "a.mp4", "video_2": "b.mp4""#, "a.mp4", "several media files"),
        (r#""video": "a.mp4", "image": "b.jpg""#, "a.mp4", "several media files"),
        (r#""video": "a.mp4", "audio": "b.wav""#, "a.mp4", "another media file"),
        (r#""video": "a.mp4", "audio": "a.wav""#, "a.mp4", ""),
    ] {
        let read = read(more);
        let (entry, said) = (&read.content[0], read.warnings.concat());
        assert!(
            about(entry)[1] == path && said.contains(warning) && said.is_empty() == warning.is_empty(),
            "{more}: {said}"
        );
        assert_eq!(entry.column("all_media").is_some(), warning.starts_with("several"), "{more}");
    }
}

#[test]
fn a_span_may_be_two_columns_or_one_but_a_moment_is_none() {
    let span = |more: &str| {
        let evidence = entries(&format!("{{{ASKED}, {more}}}"))[0].evidence;
        evidence.map(|evidence| (evidence.span.start_ms(), evidence.span.end_ms()))
    };
    for more in [
        r#""start": 1.5, "end": 70"#,
        r#""Start Time": "0:01.5", "End Time": "1:10""#,
        r#""start_ms": 1500, "end_ms": 70000"#,
        r#""ts": "1.5-70""#,
        r#""timestamp": [1.5, 70]"#,
    ] {
        assert_eq!(span(more), Some((1500, 70_000)), "{more}");
    }
    for more in [r#""start": 3"#, r#""timestamp": "2024-05-01""#, r#""start": NaN, "end": "nan""#] {
        assert_eq!(span(more), None, "{more}");
    }
}

#[test]
fn tasks_without_options_are_passed_over_but_a_question_that_lost_them_is_bad() {
    let file = format!(
        "{{{ASKED}}}\n{}\n{}\n{}\n{}",
        r#"{"question": "What then?", "answer": "She leaves."}"#,
        r#"{"activity": "waving", "start_time": [1, 5], "end_time": [2, 6]}"#,
        r#"{"question": "Who?", "answer": "B. She"}"#,
        r#"{"question": "Who?", "optoins": ["He", "She"], "answer": "She"}"#,
    );
    let parsed = parse(file.as_bytes(), &Reading::default()).unwrap();
    assert_eq!(parsed.bad_rows.iter().map(|row| row.line).collect::<Vec<_>>(), [Some(4), Some(5)]);
    assert!(parsed.warnings[0].starts_with("2 rows: passed over"), "{:?}", parsed.warnings);
}

#[test]
fn damaged_parquet_and_deep_json_are_refused() {
    for (file, cause) in
        [("PAR1 and no more".to_owned(), "Parquet"), ("[".repeat(1 << 20), "limit of 128 levels")]
    {
        assert!(read(file.as_bytes()).unwrap_err().message.contains(cause));
    }
}

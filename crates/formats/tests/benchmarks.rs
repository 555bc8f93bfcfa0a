use clipwright_core::{
    item::{Evidence, ExtraColumn},
    source::MediaKind,
    time::Span,
};
use clipwright_formats::benchmark::{Entry, EntryOption, MediaReference, jsonl, read, shotbench};
use proptest::{prelude::*, test_runner::RngSeed};

const CLEAN: &str =
    "id,question,A,B,C,answer,category\n007,Why?,None,NA,\"a, b\",\"A,C\",light\n2,How?,x,y,,B,lens\n";

fn entries(file: &str) -> Vec<Entry> {
    read(file.as_bytes()).unwrap_or_else(|error| panic!("{file:?}: {error}")).content
}

#[test]
fn a_plain_table_keeps_its_text_as_typed() {
    let first = entries(CLEAN).remove(0);
    assert_eq!(first.id.as_deref(), Some("007"));
    let options: Vec<_> = first.options.iter().map(|option| (option.text.as_str(), option.key)).collect();
    assert_eq!(options, [("None", true), ("NA", false), ("a, b", true)]);
    assert_eq!(
        entries("question\tA\tB\tanswer\n\"Rosebud\" is what?\tx\ty\tA")[0].stem,
        "\"Rosebud\" is what?"
    );
}

#[test]
fn ordinary_files_read_like_a_clean_one() {
    for ordinary in [
        "ID;Question;a;b;c;Answer;CATEGORY\r\n007;Why?;None;NA;a, b;a c;light\r\n;;;;;;\r\n2;How?;x;y;;(b);lens",
        "sep=;\nMy questions, with answers\n\nid;question;Option A;Option B;Option C;answer;category;\n007;Why?;None;NA;a, b;AC;light;\n2;How?;x;y;;y;lens;\nTotal;;;;;;;\n",
        "id, question, A, B, C, answer, category\n007, Why?, None, NA, \"a, b\", \"A,C\", light\n2, How?, x, y, , B, lens\n",
        "index\tquestion\toptions\tanswer\tcategory\n007\tWhy?\t{'B': 'NA', 'A': 'None', 'C': \"a, b\"}\t['A', 'C']\tlight\n2\tHow?\t[\"x\", \"y\"]\tB\tlens\n",
        r#"[{"id": "007", "question": "Why?", "options": ["None", "NA", "a, b"], "answer": "A,C", "category": "light"},
            {"Category": "lens", "id": 2, "question": "How?", "A": "x", "B": "y", "answer": ["B"]}]"#,
    ] {
        assert_eq!(entries(ordinary), entries(CLEAN), "{ordinary}");
    }
}

#[test]
fn an_empty_option_between_others_does_not_move_the_key() {
    let options = entries("question,A,B,C,answer\nWhy?,x,,z,C").remove(0).options;
    assert_eq!(
        options.iter().map(|option| (option.text.as_str(), option.key)).collect::<Vec<_>>(),
        [("x", false), ("z", true)]
    );
}

#[test]
fn option_columns_may_skip_a_letter_but_a_stray_letter_is_no_option() {
    let entry = entries("question,A,B,D,E,X,answer\nWhy?,a,b,d,e,7,A").remove(0);
    assert_eq!((entry.options.len(), entry.extra[0].name.as_str()), (4, "X"));
}

#[test]
fn ids_lose_a_point_only_where_all_are_whole_numbers() {
    let ids = |second: &str| -> Vec<_> {
        let file = format!("id,question,A,B,answer\n1.0,Why?,x,y,A\n{second},How?,x,y,A");
        entries(&file).into_iter().filter_map(|entry| entry.id).collect()
    };
    assert_eq!(ids("20.0"), ["1", "20"]);
    assert_eq!(ids("1.1"), ["1.0", "1.1"]);
}

#[test]
fn doubtful_files_are_refused_with_the_line_and_cause() {
    let nested = format!("{{\"question\": {}", "[".repeat(200));
    for (file, line, cause) in [
        ("question,A,B,answer\nWhy?,x,y,1", 2, "from 0 or from 1"),
        ("question,A,B,answer\nWhy?,x,y,C", 2, "none of this row's options"),
        ("question,A,B,answer\nWhy, then?,x,y,A", 2, "5 cells"),
        ("question,A,B,answer\nWhy?,x", 2, "2 cells"),
        ("question,A,B,answer,category\n\nWhy?,x,y,A,\"open\nHow?,x,y,B,c", 3, "does not close"),
        ("id,question,A,B,answer\n1,\"Why\nnow?\",x,y,A\n1,How?,x,y,A", 4, "on line 2 too"),
        ("question,A,B,category\nWhy?,x,y,c", 1, "no column “answer”"),
        ("question,A,B,answer,Answer\nWhy?,x,y,A,B", 1, "two columns"),
        ("question\toptions\tanswer\nWhy?\t__import__('os')\tA", 2, "cannot be read"),
        ("question\toptions\tanswer\nWhy?\t{'A': 'x', 'A': 'y'}\tA", 2, "cannot be read"),
        ("{\"question\": \"Why?\", \"options\": [], \"answer\": []}\n{\"question\": }", 2, "not valid JSON"),
        (&nested, 1, "recursion limit"),
    ] {
        let error = read(file.as_bytes()).unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(cause), "{file:?}: {error}");
    }
}

#[test]
fn unknown_json_fields_keep_their_types() {
    let written = jsonl::write(&entries(
        r#"{"question": "Why?", "options": ["x", "y"], "answer": "A", "tags": [1], "year": "1940"}"#,
    ));
    assert!(written.ends_with("\"tags\":[1],\"year\":\"1940\"}\n"), "{written}");
}

fn awkward_entry() -> impl Strategy<Value = Entry> {
    let text = || "[a-c =,;\"'\\\\\t\n{}\\[\\]é日🎬]{0,8}";
    let option = (text(), any::<bool>()).prop_map(|(text, key)| EntryOption { text, key });
    (text(), prop::collection::vec(option, 2..9), text(), text(), text()).prop_map(
        |(stem, options, category, path, extra)| Entry {
            id: Some("1".into()),
            stem,
            options,
            category: Some(category),
            media: Some(MediaReference { path: format!("m{path}"), kind: MediaKind::Still }),
            extra: vec![ExtraColumn { name: "film".into(), text: extra, is_json: false }],
            ..Entry::default()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn shotbench_round_trips(entry in awkward_entry()) {
        let written = [entry];
        prop_assert_eq!(entries(&shotbench::write(&written)), written);
    }

    #[test]
    fn jsonl_round_trips(entry in awkward_entry(), start_ns in 0..1i64 << 50, stream in prop::option::of(0..4u32)) {
        let evidence = Some(Evidence { stream, span: Span { start_ns, end_ns: start_ns + 1 } });
        let written = [Entry { evidence, multi_select: Some(true), sub_domain: Some("s".into()), notes: Some("n".into()), ..entry }];
        prop_assert_eq!(entries(&jsonl::write(&written)), written);
    }

    #[test]
    fn a_mangled_table_is_read_or_refused_at_a_line(noise in "[,\"\n\\[\\]{}':\\\\uxAB0é ]{0,30}") {
        let file = format!("question,options,answer\nWhy?,\"['x', 'y']\",A\nHow?,{noise}");
        match read(file.as_bytes()) {
            Ok(read) => prop_assert_eq!(&read.content[0].stem, "Why?"),
            Err(error) => prop_assert!(error.line >= Some(3), "{error}"),
        }
    }
}

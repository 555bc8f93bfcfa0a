//! Tables as people save and type them.

use clipwright_formats::benchmark::{AnswerKind, Doubt, Reading, columns::Role, parse, read};
use clipwright_testing::seeded;
use proptest::prelude::*;

use crate::{entries, keys};

pub const CLEAN: &str =
    "id,question,A,B,C,answer,category\n007,Why?,None,NA,\"a, b\",\"A,C\",light\n2,How?,x,y,,B,lens\n";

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
        ("question,answer\nWhy?,c", 1, "no column “options”"),
        ("question,options,answer\nWhy?,A. Plan B. B. Other,A", 2, "cannot be read"),
        ("question,A,B,answer,Answer\nWhy?,x,y,A,B", 1, "two columns"),
        ("question\toptions\tanswer\nWhy?\t__import__('os')\tA", 2, "cannot be read"),
        ("question\toptions\tanswer\nWhy?\t{'A': 'x', 'A': 'y'}\tA", 2, "cannot be read"),
        ("{\"question\": \"Why?\", \"options\": [], \"answer\": []}\n{\"question\": }", 2, "not valid JSON"),
        ("question,A,B,answer\nWhy?,x,y,A\n\0\0\0", 3, "zero byte"),
        ("question,A,B,answer,start_ns,end_ns,stream\nWhy?,x,y,A,1,2,-1", 2, "from 0"),
        (&nested, 1, "limit of 128 levels"),
    ] {
        let error = read(file.as_bytes()).unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(cause), "{file:?}: {error}");
    }
}

#[test]
fn numbers_are_read_in_the_one_way_that_fits_the_whole_file() {
    let file = |options: &str, answers: &[&str]| {
        let rows = answers.iter().map(|answer| format!("Why?,{options},\"{answer}\"\n"));
        format!("question,A,B,C,answer\n{}", rows.collect::<String>())
    };
    for (options, answers, expected) in [
        ("x,y,z", &["0", "2"], ["x", "z"]),
        ("x,y,z", &["1", "3.0"], ["x", "z"]),
        ("x,y,z", &["1,3", "2"], ["x z", "y"]),
        ("2,4,6", &["6", "2"], ["6", "2"]),
        ("007,2,1/2", &["007", "1/2"], ["007", "1/2"]),
    ] {
        assert_eq!(keys(&entries(&file(options, answers))), expected, "{answers:?}");
    }
    for (options, answers) in
        [("x,y,z", ["1", "2"]), ("x,y,z", ["0", "3"]), ("x,y,z", ["B", "0"]), ("3,1,2", ["1", "3"])]
    {
        let parsed = parse(file(options, &answers).as_bytes(), &Reading::default()).unwrap();
        assert!(matches!(parsed.doubt, Some(Doubt::Numbers(_))), "{answers:?}");
    }
    for (way, key) in [(AnswerKind::FromZero, "1"), (AnswerKind::FromOne, "3"), (AnswerKind::Text, "1")] {
        let reading = Reading { answers: Some(way), ..Reading::default() };
        assert_eq!(keys(&parse(file("3,1,2", &["1"]).as_bytes(), &reading).unwrap().entries), [key]);
    }
}

#[test]
fn options_and_answers_come_in_many_shapes() {
    for file in [
        "question,Option 1,Option 2,Correct answer\nWhy?,x,y,Option B",
        "question,a0,a1,answer\nWhy?,x,y,Y",
        "question,options,answer\nWhy?,\"A. x\nB. y\",B. y",
        "question,options,answer\nWhy?,\"['(A) x' '(B) y']\",b",
        "question,options,answer\nWhy?,(a) x (b) y,(b)",
        "question,options,answer\nWhy?,\"A) x, B) y\",y.",
        "question,choice,answer\nWhy?,x | y,B",
        "question,answer\nWhy? Options: (A) x (B) y,B",
        "q,gt\n\"Why?\nCaption 1: x\nCaption 2: y\nAnswer briefly.\",Caption 2: y",
        "[\"q_body\", \"option0\", \"option1\", \"answer\"]\n[\"Why?\", \"x\", \"y\", 1]",
        "question,correct answer,wrong 1,wrong 2\nWhy?,y,x,",
    ] {
        let entries = entries(file);
        assert_eq!(entries[0].stem, "Why?", "{file}");
        let mut texts: Vec<_> = entries[0].options.iter().map(|option| option.text.as_str()).collect();
        texts.sort_unstable();
        assert_eq!((texts, keys(&entries)), (vec!["x", "y"], vec!["y".to_owned()]), "{file}");
    }
    let initials = entries("question,options,answer\nWho?,\"['A. Varda', 'J. Tati']\",A");
    assert_eq!(keys(&initials), ["A. Varda"]);
}

#[test]
fn columns_with_unknown_names_wait_for_a_person() {
    let file = "Mein Quiz\n\nFrage;Eins;Zwei;Lösung;Von;Bis\nWarum?;x;y;B;1:05,5;70\n";
    let guessed = parse(file.as_bytes(), &Reading::default()).unwrap();
    assert!(matches!(guessed.doubt, Some(Doubt::Columns(_))));
    assert_eq!(guessed.preview.rows[0].cells[..2], ["Warum?", "x"]);

    let roles = [Role::Stem, Role::Option('A'), Role::Option('B'), Role::Answer, Role::Start, Role::End];
    let columns = guessed.preview.columns.into_iter().map(|(name, _)| name).zip(roles).collect();
    let told = parse(file.as_bytes(), &Reading { columns, ..Reading::default() }).unwrap().entries;
    let span = told[0].evidence.unwrap().span;
    assert_eq!((keys(&told), span.start_ms(), span.end_ms()), (vec!["y".to_owned()], 65_500, 70_000));

    let columns = (1..).map(|number| format!("column {number}")).zip(roles).take(4).collect();
    let bare =
        parse(b"Why?,x,y,B\nHow?,x,y,A\n", &Reading { columns, no_header: true, ..Reading::default() });
    assert_eq!(keys(&bare.unwrap().entries), ["y", "x"]);
}

#[test]
fn a_question_may_list_its_own_options() {
    let file = "question,answer\n\"A. Hitchcock did what?\nA. Pan\n(B) Tilt\",Choice B\nWhy?,A\n\"How?\nA. x\nB. y\nand z\",B\n";
    let told = parse(file.as_bytes(), &Reading::default()).unwrap();
    assert_eq!(
        (told.entries[0].stem.as_str(), keys(&told.entries)),
        ("A. Hitchcock did what?", vec!["Tilt".into()])
    );
    assert_eq!(told.bad_rows.iter().map(|row| row.line).collect::<Vec<_>>(), [Some(5), Some(6)]);
}

#[test]
fn a_bad_row_costs_only_itself() {
    let table = "id,question,A,B,answer\n1,Why?,x,y,E\n2,\"Open,x,y,A\n3,How?,x,y,B\n3,Again?,x,y,A\n";
    let good = r#"{"question": "How?", "options": ["x", "y"], "answer": "B"}"#;
    let lines = format!("{{\"question\": \"Why?\"}}\n{{\"question\": \"Open\n{good}\n\n7\n");
    for (file, bad) in [(table, [2, 3, 5]), (&lines, [1, 2, 5])] {
        let parsed = parse(file.as_bytes(), &Reading::default()).unwrap();
        assert_eq!(parsed.bad_rows.iter().map(|row| row.line.unwrap()).collect::<Vec<_>>(), bad, "{file}");
        assert_eq!((keys(&parsed.entries), parsed.doubt), (vec!["y".to_owned()], None));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_mangled_table_is_read_or_refused_at_a_line(noise in "[,\"\n\\[\\]{}':\\\\uxAB0é ]{0,30}") {
        let file = format!("question,options,answer\nWhy?,\"['x', 'y']\",A\nHow?,{noise}");
        match read(file.as_bytes()) {
            Ok(read) => prop_assert_eq!(&read.content[0].stem, "Why?"),
            Err(error) => prop_assert!(error.line >= Some(3), "{error}"),
        }
    }
}

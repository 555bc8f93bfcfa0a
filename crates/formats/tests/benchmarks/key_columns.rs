//! Keys are read by their whole column, in benchmarks and in runs alike.

use clipwright_formats::{
    benchmark::{AnswerKind, Doubt, Reading, parse, read},
    run,
};

use crate::{entries, keys};

/// Each row is options and then the cells under `columns`, parted by spaces.
fn file(columns: &str, rows: &[&str]) -> String {
    let row = |row: &&str| {
        let (options, answers) = row.split_once(' ').unwrap();
        format!("Why?\t{:?}\tA\t{}\n", options.split(',').collect::<Vec<_>>(), answers.replace(' ', "\t"))
    };
    format!(
        "question\toptions\tprediction\t{}\n{}",
        columns.replace(' ', "\t"),
        rows.iter().map(row).collect::<String>()
    )
}

#[test]
fn a_benchmark_and_its_run_have_the_same_keys() {
    for (columns, rows, expected) in [
        ("answer", &["c,a,t c", "o,x,w w"][..], "c w"),
        ("answer", &["C,A,T C", "O,X,W W"], "C W"),
        ("answer", &["c,a,t c", "x,y,z b"], "t y"),
        ("answer", &["c,a,t c"], "c"),
        ("answer", &["c,a,t C"], "t"),
        ("answer", &["2,0,1 1", "3,5,2 5"], "1 5"),
        ("answer", &["2,0,1 1", "x,y,z y"], "1 y"),
        ("answer", &["2,0,1 1", "x,y,z 0"], "0 x"),
        ("answer", &["1,2,3 1", "1,2,3 3"], "1 3"),
        ("answer_idx", &["2,0,1 0", "2,0,1 2"], "2 1"),
        ("answer gt", &["2,0,1 1 2", "0,1,2 0 0"], "1 0"),
        ("answer gt", &["x.,y.,z. x 1", "x.,y.,z. other 2"], "x. y."),
        ("answer answer_letter", &["C,A,T C A", "2,0,1 1 C"], "C 1"),
        ("answer gt", &["2,0,1 1 C", "3,0,1 0 B", "5,6,7 0 A"], "1 0 5"),
        ("answer", &["x,y,y y"], "y"),
    ] {
        let file = file(columns, rows);
        assert_eq!(keys(&entries(&file)).join(" "), expected, "{file}");
        let run = run::read(file.as_bytes()).unwrap_or_else(|error| panic!("{error}: {file}")).content;
        let texts: Vec<_> = run.rows.iter().map(|row| row.option(row.keys.single().unwrap())).collect();
        assert_eq!(texts.join(" "), expected, "{file}");
    }
}

#[test]
fn what_the_column_leaves_open_is_asked() {
    let open = file("answer", &["C,A,T C"]);
    assert!(matches!(parse(open.as_bytes(), &Reading::default()).unwrap().doubt, Some(Doubt::Letters(_))));
    for (kind, key) in [(AnswerKind::Letters, "T"), (AnswerKind::Text, "C")] {
        let told = parse(open.as_bytes(), &Reading { answers: Some(kind), ..Reading::default() }).unwrap();
        assert_eq!(keys(&told.entries), [key]);
    }
    for (file, cause) in [
        (file("answer", &["2,0,1 1", "1,0,2 0"]), "or be an option's text"),
        (file("answer", &["C,A,T C", "x,y,z y", "x,y,z B"]), "letter or another option's text"),
        (file("answer gt", &["x,y,z x B", "x,y,z y C"]), "mostly differ"),
    ] {
        for error in [read(file.as_bytes()).unwrap_err(), run::read(file.as_bytes()).unwrap_err()] {
            assert!(error.line == Some(2) && error.message.contains(cause), "{file}: {error}");
        }
    }
}

#[test]
fn a_slip_costs_only_its_row_and_an_index_that_differs_from_the_text_is_named() {
    let mut rows = ["x,y,z 0", "x,y,z 2"].repeat(10);
    rows.push("x,y,z 3");
    let parsed = parse(file("answer", &rows).as_bytes(), &Reading::default()).unwrap();
    assert_eq!(
        (&keys(&parsed.entries)[..2], parsed.bad_rows[0].line),
        (&["x".to_owned(), "z".into()][..], Some(22))
    );

    let read = read(file("answer gt", &["x,y,z x 0", "x,y,z z 2", "x,y,z x 1"]).as_bytes()).unwrap();
    assert_eq!(keys(&read.content), ["x", "z", "y"]);
    assert!(read.warnings[0].starts_with("line 4: two columns give different"), "{:?}", read.warnings);
}

#[test]
fn a_split_without_answers_gives_drafts_unless_a_column_looks_like_them() {
    for file in [file("note", &["x,y,z hm"]), file("answer", &["x,y,z -1"])] {
        let entry = entries(&file.replace("\tA\t", "\t\t")).remove(0);
        assert!(entry.withholds_answer && entry.options.iter().all(|option| !option.key), "{file}");
    }
    let unnamed = "question,A,B,Lösung\nWhy?,x,y,B";
    assert!(read(unnamed.as_bytes()).unwrap_err().message.contains("“Lösung” looks like one"));
    assert_eq!(
        parse(unnamed.as_bytes(), &Reading { no_answers: true, ..Reading::default() }).unwrap().doubt,
        None
    );
}

#[test]
fn padding_is_no_option_unless_it_is_a_key_or_every_question_has_it() {
    let counts = |rows: &str| -> Vec<usize> {
        let file = format!("question,option0,option1,option2,answer,prediction\n{rows}");
        let counts: Vec<_> = entries(&file).iter().map(|entry| entry.options.len()).collect();
        let run = run::read(file.as_bytes()).unwrap().content;
        assert_eq!(run.rows.iter().map(|row| row.offered.len()).collect::<Vec<_>>(), counts);
        counts
    };
    assert_eq!(counts("Why?,x,y,N/A,0,A\nHow?,x,y,z,2,A"), [2, 3]);
    assert_eq!(counts("Why?,x,y,N/A,2,A\nHow?,x,y,z,0,A"), [3, 3]);
    assert_eq!(counts("Why?,yes,no,N/A,0,A\nHow?,yes,no,N/A,1,A"), [3, 3]);
}

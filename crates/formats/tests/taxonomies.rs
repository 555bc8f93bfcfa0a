use clipwright_formats::taxonomy::{category_json, read, table};

#[test]
fn terms_keep_their_order_and_definitions() {
    let file = r#"{"Light": {"ALL": ["Soft", "Hard", "Stray"], "Breakdown": {"quality": ["Soft", " Hard "]}, "definitions": {"hard": "Sharp shadows."}}}"#;
    let read = read(file.as_bytes()).unwrap();
    let terms: Vec<_> =
        read.content.terms().iter().map(|term| (term.name.as_str(), term.definition.as_str())).collect();
    assert_eq!(terms, [("Soft", ""), ("Hard", "Sharp shadows.")]);
    assert!(matches!(&read.warnings[..], [one] if one.contains("Stray")));
}

#[test]
fn a_doubtful_taxonomy_is_refused_with_the_cause() {
    for (file, cause) in [
        (r#"{"light": {"breakdown": {"a": ["Hard"], "b": ["hard"]}}}"#, "under both"),
        (r#"{"light": {"breakdown": {"a": "Hard"}}}"#, "not a list of terms"),
        (r#"{"light": {"all": ["Hard"]}}"#, "no “breakdown”"),
        ("{}", "no category"),
        ("{\n\"light\": }", "line 2"),
    ] {
        let error = read(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{file}: {error}");
    }
}

const TABLE: &str = "Our terms\n\nCategory;Sub-class;Term;Definition;Exclusive;Aliases;Implies;Overlaps\n\
    light;;;How it is lit;;;;\n\
    light;source;Daylight;From the sky;yes;Day|Sky light;;\n\
    ;;=Lamp;;;;;Daylight\n\
    ;weather;Sunny;;no;;day;\n\
    sound;music;;What is played;;;;\n";

#[test]
fn a_table_may_leave_repeated_cells_blank_and_link_by_alias() {
    let taxonomy = read(TABLE.as_bytes()).unwrap().content;
    let light = taxonomy.category("light").unwrap();
    let term = |name| taxonomy.term(light.id, name).unwrap();
    assert_eq!(light.definition, "How it is lit");
    assert_eq!(term("sky light").name, "Daylight");
    assert_eq!(taxonomy.subclass_of(term("=Lamp")).name, "source");
    assert_eq!(term("Sunny").implies, [term("Daylight").id]);
    assert!(taxonomy.overlap(term("Daylight"), term("=Lamp")));
    assert!(!taxonomy.subclass_of(term("Sunny")).exclusive);
    assert_eq!(
        taxonomy.subclasses_of(taxonomy.category("sound").unwrap().id)[0].definition,
        "What is played"
    );
}

#[test]
fn both_formats_give_back_what_was_written() {
    let original = read(TABLE.as_bytes()).unwrap().content;
    assert!(table::write(&original).contains(",'=Lamp,"), "a spreadsheet would run it");
    for written in [table::write(&original), category_json::write(&original)] {
        let again = read(written.as_bytes()).unwrap();
        assert_eq!(again.warnings, [""; 0]);
        assert_eq!(again.content.categories(), original.categories());
        assert_eq!(again.content.subclasses(), original.subclasses());
        assert_eq!(again.content.terms(), original.terms());
    }
}

#[test]
fn scales_exclusions_and_wording_come_back_too() {
    let header = "category,subclass,term,exclusive,overlaps,excludes,ordered,question\n";
    let rows = "size,,,,,,,How near?\nsize,scale,,mostly,,,close,\"How far, then?\"\nsize,scale,Wide,,,,,Is it wide?\nsize,detail,Insert,,,wide,,\n";
    let original = read(format!("{header}{rows}").as_bytes()).unwrap().content;
    let (size, scale) = (&original.categories()[0], &original.subclasses()[0]);
    let term = |name| original.term(size.id, name).unwrap();
    assert!(
        scale.mixable
            && scale.ordered
            && scale.close_neighbours
            && original.excludes(term("Wide"), term("Insert"))
    );
    assert_eq!(
        [&size.question, &scale.question, &term("Wide").question],
        ["How near?", "How far, then?", "Is it wide?"]
    );
    for written in [table::write(&original), category_json::write(&original)] {
        let again = read(written.as_bytes()).unwrap().content;
        assert_eq!(
            (again.categories(), again.subclasses(), again.terms()),
            (original.categories(), original.subclasses(), original.terms())
        );
    }
    for (rows, cause) in [
        ("a,b,C,,,,sideways,", "Write yes, no or close"),
        ("a,b,C,,D,D,,\na,e,D", "line 2: “C” excludes “D”, but"),
        ("a,b,C,,,,,Is it?\na,b,D,,,,,is it?", "the same question"),
    ] {
        let error = read(format!("{header}{rows}").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{rows}: {error}");
    }
}

#[test]
fn a_doubtful_table_is_refused_with_the_line() {
    for (rows, cause) in [
        ("light,a,Hard\nlight,b,hard", "line 3: in “light”, “hard” is under both"),
        ("light,,Hard", "line 2: “Hard” has no subclass"),
        ("light,a,Hard,perhaps", "line 2: “exclusive” is “perhaps”"),
        ("light,a,Hard,,Soft\nlight,a,Soft", "line 2: “Soft” would mean both"),
        ("light,a,Hard,yes,x,y", "line 2: this row has more cells"),
        ("", "no rows"),
    ] {
        let error = read(format!("category,subclass,term,exclusive,aliases\n{rows}").as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{rows}: {error}");
    }
}

use clipwright_formats::category_json::read;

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

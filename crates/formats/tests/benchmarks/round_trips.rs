//! Each format that we both write and read gives back what it was given.

use clipwright_core::{
    item::{Evidence, ExtraColumn},
    source::MediaKind,
    time::Span,
};
use clipwright_formats::benchmark::{
    Entry, EntryOption, MediaReference,
    writer::{Benchmark, Format},
};
use clipwright_testing::seeded;
use proptest::prelude::*;

use crate::entries;

fn written(format: Format, as_table: bool, entries: &[Entry]) -> Vec<u8> {
    let benchmark =
        Benchmark { name: "b", entries, is_circular: false, as_table, read_file: &|_| unreachable!() };
    let mut bytes = Vec::new();
    ((format.guide().documents)(&benchmark).remove(0).write)(&mut bytes).unwrap();
    bytes
}

fn awkward_text() -> impl Strategy<Value = String> {
    let whole = [
        "None", "NA", "007", "=1+1", "'=1", "-5", "@a", "A. x", "B", "['x']", "1.0", "TRUE", "_x000D_",
        "a\r\nb", "<b>&amp;",
    ];
    prop_oneof![
        prop::sample::select(whole.to_vec()).prop_map(String::from),
        "[a-c =,;|\"'\\\\\t\n\r{}\\[\\]é日🎬\u{a0}\u{2028}\u{1b}]{0,4}[a-c=+日][ a\"'\n]{0,2}",
    ]
}

fn awkward_entries() -> impl Strategy<Value = Vec<Entry>> {
    let text = awkward_text;
    let options = prop::collection::vec((text(), any::<bool>()), 2..9);
    let span = prop::option::of((0..1i64 << 50, prop::option::of(0..4u32)));
    let entry = (text(), options, [text(), text(), text(), text(), text()], span, any::<bool>());
    prop::collection::vec(entry, 1..4).prop_map(|entries| {
        let entries = entries.into_iter().enumerate().map(
            |(at, (stem, options, [id, category, sub_domain, path, extra], span, is_multi))| Entry {
                id: Some(format!("{at}{id}.")),
                stem,
                withholds_answer: false,
                multi_select: Some(is_multi),
                options: options.into_iter().map(|(text, key)| EntryOption { text, key }).collect(),
                category: Some(category),
                sub_domain: Some(sub_domain),
                media: Some(MediaReference {
                    path: format!("m{at}{path}.jpg"),
                    kind: MediaKind::Still,
                    ..MediaReference::default()
                }),
                evidence: span.map(|(start_ns, stream)| Evidence {
                    stream,
                    span: Span { start_ns, end_ns: start_ns + 1 },
                }),
                notes: Some("n".into()),
                extra: vec![ExtraColumn { name: "film".into(), text: extra, is_json: false }],
            },
        );
        entries.collect()
    })
}

/// Less what the format's page says that it has no place for.
fn held_by(format: Format, as_table: bool, entry: &Entry) -> Entry {
    let mut entry = entry.clone();
    match format {
        Format::Shotbench => (entry.evidence, entry.notes, entry.multi_select) = (None, None, None),
        Format::LabelStudio => {
            entry.options.iter_mut().for_each(|option| option.key = false);
            (entry.notes, entry.extra) = (None, Vec::new());
        }
        Format::Vlmevalkit => entry.multi_select = None,
        Format::Worldsense => {
            entry.multi_select = entry.multi_select.filter(|is_multi| *is_multi && !as_table)
        }
        _ => {}
    }
    entry
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn awkward_text_comes_back(given in awkward_entries()) {
        use Format::*;
        let formats = [Jsonl, Csv, Xlsx, Shotbench, Worldsense, Vlmevalkit, LmmsEval, Inspect, Huggingface, LabelStudio];
        for (format, as_table) in formats.map(|format| (format, false)).into_iter().chain([(Worldsense, true)]) {
            let mut back = entries(&written(format, as_table, &given));
            if format == Worldsense {
                // It has its own labels on every question.
                back.iter_mut().for_each(|entry| entry.extra.retain(|column| !["", "[]"].contains(&column.text.as_str())));
            }
            let expected: Vec<_> = given.iter().map(|entry| held_by(format, as_table, entry)).collect();
            prop_assert_eq!(back, expected, "{:?}", format);
        }
    }
}

#[test]
fn formulas_are_guarded_for_spreadsheets_and_exact_for_harnesses() {
    let given = entries("question\tA\tB\tC\tanswer\n=1+1\t-5\t'=x\t@a\tA");
    let text = |format| String::from_utf8(written(format, false, &given)).unwrap();
    assert!(text(Format::Csv).contains(",'=1+1,'-5,''=x,'@a,A,"), "{}", text(Format::Csv));
    assert!(text(Format::Vlmevalkit).contains("\t=1+1\t-5\t'=x\t@a\tA"), "{}", text(Format::Vlmevalkit));
}

#[test]
fn unknown_fields_keep_their_types_and_never_pass_for_our_own() {
    let mut given = entries(
        r#"{"question": "Why?", "options": ["x", "y"], "answer": "A", "tags": [1], "year": "1940", "C": "z"}"#,
    );
    let jsonl = String::from_utf8(written(Format::Jsonl, false, &given)).unwrap();
    assert!(jsonl.ends_with("\"tags\":[1],\"year\":\"1940\",\"C\":\"z\"}\n"), "{jsonl}");
    given[0].id = Some("1".into());
    let back = entries(&written(Format::Csv, false, &given)).remove(0);
    assert_eq!((back.options.len(), back.column("C (imported)")), (2, Some("z")));
}

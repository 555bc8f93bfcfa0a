use clipwright_formats::transcript::read;
use proptest::{prelude::*, test_runner::RngSeed};

fn cues(file: &str) -> Vec<(i64, i64, String)> {
    read(file.as_bytes())
        .unwrap()
        .content
        .into_iter()
        .map(|cue| (cue.span.start_ms(), cue.span.end_ms(), cue.text))
        .collect()
}

fn texts(file: &str) -> Vec<String> {
    cues(file).into_iter().map(|(.., text)| text).collect()
}

#[test]
fn untidy_files_read_like_a_clean_one() {
    let clean = "1\n00:00:01,000 --> 00:00:02,500\nOne\nline more\n\n2\n00:00:03,040 --> 00:00:04,000\nTwo\n";
    assert_eq!(cues(clean), [(1000, 2500, "One\nline more".into()), (3040, 4000, "Two".into())]);
    for untidy in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n"),
        clean.replace("\n\n", "\n"),
        clean.replace('\n', "\n\n"),
        clean.replace("00:00:", "0:").replace(",040", ".04"),
        format!("WEBVTT\n\nNOTE a remark\n\n{}", clean.replace(',', ".").replace("\n2\n", "\nsecond cue\n")),
        format!("WEBVTT\n\n{}", clean.replace('\n', " \n")),
    ] {
        assert_eq!(cues(&untidy), cues(clean), "{untidy:?}");
        assert_eq!(read(untidy.as_bytes()).unwrap().warnings, [""; 0], "{untidy:?}");
    }
}

#[test]
fn a_broken_cue_costs_that_cue_and_a_warning_with_its_line() {
    for broken in ["00:00:xx --> 00:00:04", "00:00:04 --> 00:00:03", "00:00:03 -> 00:00:04", "No times"] {
        let file =
            format!("1\n00:00:01 --> 00:00:02\nOne\n\n2\n{broken}\nTwo\n\n3\n00:00:05 --> 00:00:06\nThree");
        assert_eq!(texts(&file), ["One", "Three"], "{broken}");
        let warnings = read(file.as_bytes()).unwrap().warnings;
        assert!(
            matches!(&warnings[..], [one] if one.starts_with("line 5") || one.starts_with("line 6")),
            "{warnings:?}"
        );
    }
}

#[test]
fn markup_goes_and_look_alikes_stay() {
    let cue = |text: &str| texts(&format!("00:01.000 --> 00:02.000\n{text}")).remove(0);
    assert_eq!(cue("{\\an8}<i>Tom</i> &amp; <font color=\"red\">Jerry</font>"), "Tom & Jerry");
    for text in ["2<3,5>1", "a < b", "I <3 film", "wide --> close", "{laughs}", "1984"] {
        assert_eq!(cue(text), text);
    }
    let spoken =
        read(b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v.loud The Keeper>Who goes there?").unwrap().content;
    assert_eq!(spoken[0].speaker.as_deref(), Some("The Keeper"));
}

#[test]
fn other_files_are_refused() {
    assert!(read(b"Just some words").unwrap_err().message.contains("SRT or WebVTT"));
    assert!(read(&[0, 0, 0, 32, 1, 2, 3, 4]).unwrap_err().message.contains("not a text file"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_read_is_ordered_and_has_text(
        file in "(WEBVTT\n)?(00:0[0-9][.,][0-9]{1,4} --> 00:0[0-9]\n|-->|\n|\r| |<|>|<v é>|\\{\\\\|\\}|&amp;|é|9999999999999999999|:|7){0,40}"
    ) {
        if let Ok(read) = read(file.as_bytes()) {
            prop_assert!(read.content.is_sorted_by_key(|cue| cue.span.start_ns));
            prop_assert!(read.content.iter().all(|cue| cue.span.start_ns <= cue.span.end_ns && !cue.text.trim().is_empty()));
        }
    }
}

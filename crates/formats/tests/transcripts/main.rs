//! Reading and writing transcripts.

mod layouts;

use clipwright_core::time::Span;
use clipwright_formats::transcript::{Options, TimedText, read, read_with, spread, srt, vtt};
use clipwright_testing::seeded;
use proptest::prelude::*;

fn cues(file: &str) -> Vec<(i64, i64, String)> {
    read(file.as_bytes())
        .unwrap()
        .content
        .cues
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
    for broken in ["00:00:xx --> 00:00:04", "00:00:03 -> 00:00:y", "No times"] {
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
        read(b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v.loud The Keeper>Who goes there?").unwrap().content.cues;
    assert_eq!(spoken[0].speaker.as_deref(), Some("The Keeper"));
}

#[test]
fn every_format_gives_the_same_two_cues() {
    for file in [
        "0:00:01.000,0:00:02.500\nTom & I\n\n0:00:03.000,0:00:04.000\nwait, then go",
        "[Events]\nFormat: Start, End, Name, Text\nComment: 0:00:00.00,0:00:01.00,,no\nDialogue: 0:00:01.00,0:00:02.50,,{\\i1}Tom & I{\\p1}m 0 0 l 9 9{\\p0}\nDialogue: 0:00:03.00,0:00:04.00,,wait,\\hthen go",
        "start\tend\ttext\n1000\t2500\tTom & I\n3000\t4000\twait, then go",
        "start;end;text\n1,000;2,500;Tom & I\n3.000;4.000;wait, then go",
        "Start,End,Text\n1.0,2.5,Tom & I\n3.0,4.0,\"wait, then go\"",
        r#"{"segments": [{"start": 1, "end": 2.5, "text": " Tom & I", "avg_logprob": NaN}, {"start": "3.0", "end": 4, "text": "wait, then go"}]}"#,
        r#"{"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": " Tom & I"}, {"offsets": {"from": 3000, "to": 4000}, "text": "wait, then go"}]}"#,
        r#"{"speakers": [], "chunks": [{"timestamp": [1, 2.5], "text": "Tom & I"}, {"timestamp": [2.5, null], "text": ""}, {"timestamp": [3, 4], "text": "wait, then go"}]}"#,
        r#"{"events": [{"tStartMs": 0}, {"tStartMs": 1000, "dDurationMs": 1500, "segs": [{"utf8": "Tom &"}, {"utf8": " I"}]}, {"tStartMs": 3000, "dDurationMs": 1000, "segs": [{"utf8": "wait, then go"}]}]}"#,
        r#"<?xml version="1.0"?><transcript><text start="1" dur="1.5">Tom &amp;amp; I</text><text start="3" dur="1">wait, then go</text></transcript>"#,
        r#"<timedtext format="3"><body><p t="1000" d="1500"><s>Tom &amp;</s><s> I</s></p><p t="3000" d="1000">wait, then go</p></body></timedtext>"#,
    ] {
        assert_eq!(
            cues(file),
            [(1000, 2500, "Tom & I".into()), (3000, 4000, "wait, then go".into())],
            "{file}"
        );
    }
}

#[test]
fn open_ends_and_rolling_captions_stop_at_the_next_cue() {
    let ends = |file: &str| cues(file).into_iter().map(|(_, end, _)| end).collect::<Vec<_>>();
    assert_eq!(
        ends(r#"{"chunks": [{"timestamp": [1, null], "text": "a"}, {"timestamp": [5, null], "text": "b"}]}"#),
        [5000, 7000]
    );
    assert_eq!(
        ends(
            r#"<timedtext><p t="0" d="900">a</p><p t="400" a="1"> </p><p t="500" d="900">b</p></timedtext>"#
        ),
        [500, 1400]
    );
    let backwards = read(b"00:00:04 --> 00:00:03\nKept").unwrap();
    assert_eq!((backwards.content.cues[0].span, backwards.warnings.len()), (Span::from_ms(4000, 4000), 1));
}

#[test]
fn elan_tiers_follow_references_and_unaligned_slots() {
    let file = r#"<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="100"/><TIME_SLOT TIME_SLOT_ID="t2"/>
        <TIME_SLOT TIME_SLOT_ID="t3" TIME_VALUE="300"/></TIME_ORDER>
        <TIER TIER_ID="said" PARTICIPANT="Keeper"><ALIGNABLE_ANNOTATION ANNOTATION_ID="a" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2">
        <ANNOTATION_VALUE>Hallo</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>
        <TIER TIER_ID="meant" PARENT_REF="said"><REF_ANNOTATION ANNOTATION_ID="b" ANNOTATION_REF="a"><ANNOTATION_VALUE>Hello</ANNOTATION_VALUE></REF_ANNOTATION>
        <REF_ANNOTATION ANNOTATION_ID="c" ANNOTATION_REF="c"><ANNOTATION_VALUE>Circular</ANNOTATION_VALUE></REF_ANNOTATION></TIER></ANNOTATION_DOCUMENT>"#;
    let tier =
        |name: &str| read_with(file.as_bytes(), &Options { tiers: &[name.into()], ..Options::default() });
    let usual = read(file.as_bytes()).unwrap().content.cues;
    assert_eq!(
        usual,
        [TimedText { span: Span::from_ms(100, 200), text: "Hallo".into(), speaker: Some("Keeper".into()) }]
    );
    let meant = tier("meant").unwrap();
    assert_eq!(
        (meant.content.cues[0].span, meant.content.cues.len(), meant.warnings.len()),
        (usual[0].span, 1, 1)
    );
    assert!(tier("absent").unwrap_err().message.contains("“said”, “meant”"));
}

#[test]
fn older_encodings_are_detected_and_can_be_named() {
    for (encoding, text) in [
        (encoding_rs::SHIFT_JIS, "光が窓から入ってきます。これは夕方の場面です。"),
        (encoding_rs::GBK, "光线从窗户照进来，这是傍晚的一个镜头。"),
        (encoding_rs::WINDOWS_1251, "Свет падает из окна, это вечерняя сцена."),
    ] {
        let file = encoding.encode(&format!("00:00:01 --> 00:00:02\n{text}")).0.into_owned();
        let detected = read(&file).unwrap().content;
        assert_eq!(
            (detected.cues[0].text.as_str(), detected.guessed_encoding),
            (text, Some(encoding.name()))
        );
    }
    let named = read_with(
        b"00:00:01 --> 00:00:02\n\xe4",
        &Options { encoding: Some("windows-1253"), ..Options::default() },
    );
    assert_eq!(named.unwrap().content.cues[0].text, "δ");
}

#[test]
fn a_time_that_opens_each_passage_is_no_part_of_its_text() {
    for stamped in [
        "[00:01.000 --> 00:07.000]  One more\n[00:07.000 --> 00:09.000]  Two\n",
        "Detected language: English\n[00:00:01.000 --> 00:00:07.000] One more\n\n[00:00:07.000 --> 00:00:09.000] Two",
        "[1.00s -> 7.00s] One more\n[7.00s -> 9.00s] Two",
        "00:00:01:00\nOne more\n00:00:07:00\nTwo",
        "[0:01\u{a0}-\u{a0}0:07] One more\n(0:07–0:09) Two",
        "0:01\nOne more\n0:07\nTwo\n",
        "0:00:01\tOne more\r\n0:00:07\tTwo",
        "[00:01.00]One more\n[00:07.00]Two",
    ] {
        assert_eq!(cues(stamped), [(1000, 7000, "One more".into()), (7000, 9000, "Two".into())], "{stamped}");
    }
    let broken = read(b"[0:01 --> 0:02] One\n[0:x3 --> 0:04] Two\n[0:05 --> 0:06] Three").unwrap();
    assert_eq!((broken.content.cues.len(), broken.warnings.len()), (2, 1));
    assert!(broken.warnings[0].starts_with("line 2"));
    for prose in ["10:30 is late.\n9:15 is not.", "4:33 is silent."] {
        assert!(read(prose.as_bytes()).unwrap().content.untimed, "{prose}");
    }
}

#[test]
fn untimed_text_is_spread_by_length() {
    let mut untimed = read(b"[Music]\n\nfourteen chars").unwrap().content;
    assert!(untimed.untimed);
    spread(&mut untimed.cues, Span::from_ms(0, 3000));
    assert_eq!(
        untimed.cues.iter().map(|cue| cue.span).collect::<Vec<_>>(),
        [Span::from_ms(0, 1000), Span::from_ms(1000, 3000)]
    );
}

#[test]
fn other_files_are_refused() {
    let timed = Options { must_be_timed: true, ..Options::default() };
    assert!(read_with(b"Just some words", &timed).unwrap_err().message.contains("SRT or WebVTT"));
    for other in [
        "<html><body>Hello</body></html>",
        "{\"title\": \"A film\"}",
        "[{\"question\": \"Why?\"}]",
        "1\n00:xx:01 --> 00:00:02\nHi",
        "",
    ] {
        assert!(read(other.as_bytes()).is_err(), "{other}");
    }
    assert_eq!(read(b"<transcript>\n<text start='1'>cut short").unwrap_err().line, Some(2));
    assert_eq!(
        read(b"<transcript>\n<text start='1' dur=5>Hi</text></transcript>").unwrap_err().line,
        Some(2)
    );
    assert!(read(&[0, 0, 0, 32, 1, 2, 3, 4]).unwrap_err().message.contains("not a text file"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_we_write_reads_back(texts in prop::collection::vec("(a|é|7|<i>|<|>|&amp;|&|-->|00:01,000|\\{\\\\an8\\}|\\\\N|NOTE)( ?(b|<|&|-->|00:02,000|\n7|\nx)){0,4}", 1..4)) {
        let cue = |(text, at): (&String, i64)| TimedText { span: Span::from_ms(at * 1000, at * 1000 + 999), text: text.replace(" \n", "\n"), speaker: None };
        let written: Vec<_> = texts.iter().zip(0..).map(cue).collect();
        prop_assert_eq!(&read(srt::write(&written).as_bytes()).unwrap().content.cues, &written);
        let spoken: Vec<_> = written.into_iter().map(|cue| TimedText { speaker: Some("A <b>".into()), ..cue }).collect();
        prop_assert_eq!(read(vtt::write(&spoken).as_bytes()).unwrap().content.cues, spoken);
    }

    #[test]
    fn whatever_is_read_is_ordered_and_has_text(
        file in "(WEBVTT\n)?(00:0[0-9][.,][0-9]{1,4} --> 00:0[0-9]\n|-->|\n|\r| |<|>|<v é>|\\{\\\\|\\}|&amp;|é|9999999999999999999|:|7){0,40}"
    ) {
        if let Ok(read) = read(file.as_bytes()) {
            prop_assert!(read.content.cues.is_sorted_by_key(|cue| cue.span.start_ns));
            prop_assert!(read.content.cues.iter().all(|cue| cue.span.start_ns <= cue.span.end_ns && !cue.text.trim().is_empty()));
        }
    }
}

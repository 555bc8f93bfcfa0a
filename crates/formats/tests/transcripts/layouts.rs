//! What editors, meeting programs and web pages hand out, in invented samples.

use std::io::{Cursor, Write};

use clipwright_formats::transcript::read;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{cues, texts};

/// As "START-END SPEAKER: TEXT".
fn said(file: impl AsRef<[u8]>) -> Vec<String> {
    let read = read(file.as_ref())
        .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(file.as_ref())));
    let cues = read.content.cues.into_iter();
    cues.map(|cue| {
        format!(
            "{}-{} {}: {}",
            cue.span.start_ms(),
            cue.span.end_ms(),
            cue.speaker.unwrap_or_default(),
            cue.text
        )
    })
    .collect()
}

const TWO: [&str; 2] = ["1000-4000 Mara Lind: Look up.", "4000-6000 Teo: Why, then?"];

#[test]
fn every_layout_gives_the_same_times_and_speakers() {
    for file in [
        "00:00:01:00 - 00:00:04:00\nMara Lind\nLook up.\n\n00:00:04:00 - 00:00:06:00\nTeo\nWhy, then?",
        "[00;00;01;00 - 00;00;04;00]\nMara Lind\n Look up.\n\n[00;00;04;00 - 00;00;06;00]\nTeo\n Why, then?",
        "[00:00:01:00 - 00:00:04:00] Mara Lind: Look up.\n[00:00:04:00 - 00:00:06:00] Teo: Why, then?",
        "Mara Lind  0:01  \nLook up.\n\nTeo  0:04\nWhy, then?\n\nTranscribed by https://otter.ai",
        "Talk\nJune 3, 4:00PM\n\nTeo started transcription\nMara Lind   0:01\nLook up.\nTeo   0:04\nWhy, then?\nTeo stopped transcription",
        "0:0:1.0 --> 0:0:4.0\nMara Lind\nLook up.\n0:0:4.0 --> 0:0:6.0\nTeo\nWhy, then?",
        "Mara Lind\n0:01\nLook up.\nTeo\n0:04\nWhy, then?",
        "# Talk\n\n**Mara Lind:** [00:00:01] Look up.\n\n**Teo:** [00:00:04] Why, then?",
        "[00:00:01] Mara Lind: Look up.\n[00:00:04] Teo: Why, then?",
        "Mara Lind (00:01):\nLook up.\n\nTeo (00:04): Why, then?",
        "00:01 --> 00:04 Mara Lind: Look up.\n00:04 --> 00:06 Teo: Why, then?",
        "1\n00:00:01,000 --> 00:00:04,000\n[Mara Lind]: Look up.\n\n2\n00:00:04,000 --> 00:00:06,000\n[Teo]: Why, then?",
        "WEBVTT\n\n1\n\n00:01.000 --> 00:04.000\n\nMara Lind: Look up.\n\n2\n\n00:04.000 --> 00:06.000\n\nTeo: Why, then?",
        "\"Speaker Name\",\"Start Time\",\"End Time\",\"Text\"\n\"Mara Lind\",\"00;00;01;00\",\"00;00;04;00\",\"Look up.\"\n\n\"Teo\",\"00;00;04;00\",\"00;00;06;00\",\"Why, then?\"",
        "My talk\n\nin,out,speaker,dialog\n1,4,Mara Lind,Look up.\n4,6,Teo,Why, then?",
        r#"{"words": [{"start": 1000, "end": 1400, "text": "Look"}], "utterances": [{"start": 1000, "end": 4000, "text": "Look up.", "speaker": "Mara Lind"}, {"start": 4000, "end": 6000, "text": "Why, then?", "speaker": "Teo"}]}"#,
        "{\"startTime\": \"1s\", \"endTime\": \"0:04\", \"body\": \"Look up.\", \"speaker_name\": \"Mara Lind\"}\n{\"start_ms\": 4000, \"duration_ms\": 2000, \"line\": \"Why, then?\", \"who\": \"Teo\"}",
        r#"<tt xmlns:ttp="p" ttp:tickRate="10" ttp:frameRate="25"><head><ttm:agent xml:id="m"><ttm:name>Mara Lind</ttm:name></ttm:agent></head>
           <body><div begin="1s"><p begin="0t" end="75f" ttm:agent="m">Look<br/>up.</p><p ttm:agent="Teo"><span begin="00:00:03:00" dur="1s">Why,</span>
           <span begin="4s" end="5000ms">then?</span></p></div></body></tt>"#,
    ] {
        assert_eq!(said(file), TWO, "{file}");
    }
}

#[test]
fn word_documents_and_workbooks_read_like_text() {
    let paragraph = |name: &str, time: &str, words: &str| {
        format!(
            "<w:p><w:pPr><w:tab/></w:pPr><w:r><w:t>{name}</w:t><w:tab/><w:t>{time}</w:t><w:br/><w:t>{words}</w:t></w:r></w:p>"
        )
    };
    let body = paragraph("Mara Lind", "0:01", "Look up.") + &paragraph("Teo", "0:04", "Why, then?");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", SimpleFileOptions::default()).unwrap();
    write!(zip, "<w:document>{body}</w:document>").unwrap();
    assert_eq!(said(zip.finish().unwrap().into_inner()), TWO);

    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows =
        [["Start", "Speaker", "Text"], ["0:01", "Mara Lind", "Look up."], ["0:04", "Teo", "Why, then?"]];
    workbook.add_worksheet().write_row_matrix(1, 1, rows).unwrap();
    assert_eq!(said(workbook.save_to_buffer().unwrap()), TWO);
}

#[test]
fn a_loosely_spelt_time_keeps_its_cue() {
    for times in [
        "00:00:60,000 --> 00:00:61,500",
        "60.000 --> 61.5",
        "00:00:060,000 --> 000:001:01,500",
        "1:00 -> 1:01.5",
        "00:01:00,000 - -> 00:01:01,500",
        "00: 01: 00,000 —> 00: 01: 01, 500",
        "00.01.00,000 --> 00.01.01,500",
        "00:01:00:000-->00:01:01:500",
        "00:01:00:00 --> 00:01:01:12",
    ] {
        for header in ["", "WEBVTT\n\n"] {
            let file = format!("{header}1\n00:00:01,000 --> 00:00:02,000\n1 -> 2\n\n2\n{times}\nTwo");
            assert_eq!(
                cues(&file),
                [(1000, 2000, "1 -> 2".into()), (60_000, 61_500, "Two".into())],
                "{file}"
            );
        }
    }
    assert_eq!(cues("0:0:2.90 --> 0:0:4.480\nUnpadded")[0], (2090, 4480, "Unpadded".into()));
}

#[test]
fn frames_count_at_the_lowest_usual_rate_that_has_them_all() {
    let start =
        |mark: &str, last: u32| cues(&format!("00:00:01:12 - 00:00:02:{last}\nOne").replace(':', mark))[0].0;
    assert_eq!([start(":", 23), start(":", 24), start(":", 49), start(";", 10)], [1500, 1480, 1240, 1400]);
}

#[test]
fn youtubes_panel_loses_its_labels_and_chapters() {
    for file in [
        "Chapter 1: Up\n0:011 second2 lamps\n1:001 minuteso dim\nChapter 2: On\n1:02:031 hour, 2 minutes, 3 secondsthe end",
        "0:01\n1 second\n2 lamps\n1:00\n1 minute\nso dim\n1:02:03\n1 hour, 2 minutes, 3 seconds\nthe end",
        "0:011 Sekunde2 lamps\n1:001 Minuteso dim\n1:02:031 Stunde, 2 Minuten und 3 Sekundenthe end",
    ] {
        assert_eq!(
            said(file),
            ["1000-60000 : 2 lamps", "60000-3723000 : so dim", "3723000-3725000 : the end"],
            "{file}"
        );
    }
}

#[test]
fn a_time_inside_a_paragraph_starts_a_cue_and_one_with_two_speakers_has_none() {
    let file = "Mara: [00:00:00] Look [00:00:10] up.\n\nTeo: Why, [00:00:20] then?";
    assert_eq!(said(file), ["0-10000 Mara: Look", "10000-20000 : up.\nTeo: Why,", "20000-22000 Teo: then?"]);
}

#[test]
fn a_last_passage_lasts_as_long_as_its_words_take() {
    assert_eq!(cues(&format!("0:00\nOne\n0:05\n{}", "word ".repeat(50)))[1].1, 5000 + 249 * 80);
}

#[test]
fn highlighted_words_give_their_line_once() {
    let lines = ["<u>Go</u> on", "Go on", "Go <u>on</u>", "Now", "Now"];
    let cue = |(text, at): (&&str, u32)| format!("00:0{at}.000 --> 00:0{}.000\n{text}\n\n", at + 1);
    let file: String = lines.iter().zip(0..).map(cue).collect();
    for header in ["", "WEBVTT\n\n"] {
        assert_eq!(said(format!("{header}{file}")), ["0-3000 : Go on", "3000-4000 : Now", "4000-5000 : Now"]);
    }
}

#[test]
fn words_that_only_look_like_a_speaker_stay_in_the_text() {
    let lines = ["Note: the lamp", "[Music] and then", "The Lamp\nsits low", "It is: dim"];
    let cue = |(text, at): (&&str, u32)| format!("00:00:0{at}:00 - 00:00:0{}:00\n{text}\n\n", at + 1);
    assert_eq!(texts(&lines.iter().zip(0..).map(cue).collect::<String>()), lines);
}

#[test]
fn times_in_a_layout_that_we_cannot_read_are_refused_and_never_spread() {
    for file in [
        "One is here 00:00:01\nand two is here 00:00:05\nand three 00:00:09",
        "question,A,B,answer\nWho is at [0:05]?,x,y,A\nAnd at [0:09]?,x,y,B",
        "0:09 Three\n0:01 One\n0:05 Two",
        r#"{"text": "One", "parts": [{"at": 1, "says": "One"}]}"#,
        r#"[{"question": "Why?", "start": 1, "end": 2, "caption": "A lamp"}]"#,
    ] {
        assert!(read(file.as_bytes()).unwrap_err().message.contains("time"), "{file}");
    }
    let essay =
        "The film opens at 10:30.\nIt is framed at 2.39:1, and later at 4:3.\nSee John 3:16.\nThat is all.";
    assert!(read(essay.as_bytes()).unwrap().content.untimed);
}

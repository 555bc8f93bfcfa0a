use clipwright_core::{
    checks::{self, CheckSettings, Fix, Profile, RULES, Rule, Subject, Surroundings},
    cue::Cue,
    item::{Evidence, Item, Waiver},
    source::MediaKind,
    time::Span,
};
use clipwright_testing::seeded;
use proptest::{collection::vec, prelude::*};

use crate::fixtures::{item, marked, numbered, taxonomy};

/// Checks the last of the items, which share a source.
fn look<T>(profile: Profile, items: &[&Item], cues: &[Cue], at: impl FnOnce(&Subject<'_>) -> T) -> T {
    let settings = CheckSettings { profile, ..CheckSettings::default() };
    at(&Subject::new(
        items[items.len() - 1],
        &taxonomy(),
        &settings,
        &Surroundings::new(Some(MediaKind::Video), items, cues),
    ))
}

fn finds(rule: &str, profile: Profile, items: &[&Item], cues: &[Cue]) -> bool {
    look(profile, items, cues, |subject| subject.finding(Rule::named(rule).unwrap()).is_some())
}

fn fix(rule: &str, options: &[&str]) -> Option<Fix> {
    look(Profile::General, &[&item(options)], &[], |subject| Rule::named(rule).unwrap().fix(subject))
}

/// Each case is `stem | key | distractor | …`.
#[track_caller]
fn assert_divides(rule: &str, profile: Profile, faulty: &[&str], sound: &[&str]) {
    for (case, expected) in
        faulty.iter().map(|case| (case, true)).chain(sound.iter().map(|case| (case, false)))
    {
        let parts: Vec<_> = case.split('|').map(str::trim).collect();
        assert_eq!(
            finds(rule, profile, &[&numbered(0, parts[0], &parts[1..])], &[]),
            expected,
            "{rule}: {case}"
        );
    }
}

#[test]
fn exclusivity() {
    let general = |rule, faulty, sound| assert_divides(rule, Profile::General, faulty, sound);
    general(
        "mixed-dimensions",
        &["|Hard|Side", "|Hard, Side|Soft, Back", "|harsh.|Side"],
        &["|Hard|Soft", "|Hard|A sideways glance"],
    );
    general(
        "undecided-key",
        &["How?|Front, Back|Side", "How?|Moody|Side"],
        &["How?|Front, Hard|Side", "How?|*Front|*Back|Side"],
    );
    general(
        "overlapping-options",
        &["|Moonlight|Sunny|Daylight", "|Mixed|Firelight", "|Hard, Side|Hard", "|Haze|Flare"],
        &["|Sunny|Overcast", "|Hard|Side", "|*Sunny|*Daylight|Moonlight"],
    );
    general(
        "self-contradiction",
        &["|Side|Hard, Soft", "|Side|Sunny, Moonlight"],
        &["|Side|Hard, Back", "|Side|Haze, Flare", "|Side|Mixed, Firelight"],
    );
    general(
        "run-together",
        &["|Front|HardSide", "|hard side|Soft Back", "|Front|Soft, Side/Back"],
        &["|Front|Hardly", "|Hard, Side|Soft"],
    );
    general(
        "unknown-term",
        &["|Front|Side|Bakc"],
        &["|Front|Side|", "|Front|Side|HardBack", "|To hide her|To warn us|Back"],
    );
    general(
        "duplicate-options",
        &[
            "|Close-up|A close up.",
            "|Hard|Harsh",
            "|Hard, Side|Side, Hard",
            "|Its colour|Its color",
            "|逆光|逆光。",
            "|He opens the door|He opens a door",
        ],
        &[
            "|Pan left|Pan right",
            "|2 shot|3 shot",
            "|-5|5",
            "|1.5|15",
            "|walking|talking",
            "|typical|atypical",
            "|red, blue|blue, red",
            "|A|B",
            "|逆光|侧光",
            "|?|!",
            "|Wide||",
        ],
    );
}

#[test]
fn leaks() {
    let general = |rule, faulty, sound| assert_divides(rule, Profile::General, faulty, sound);
    general(
        "longest-key",
        &[
            "|To let posture and gesture carry the feeling|To save money|By accident",
            "|为了让姿态和动作来传达两人重逢时的感情|省钱|偶然",
        ],
        &["|Over the shoulder|Single", "|To save money|To let posture and gesture carry the feeling"],
    );
    general(
        "key-echoes-stem",
        &[
            "Why does the camera circle the dancer?|To circle the dancer like a hunter|To save time|To show the room",
            "镜头为什么环绕舞者旋转？|环绕舞者旋转如猎人|节省时间|展示房间",
        ],
        &[
            "Is it the red door or the blue door?|The red door|The blue door",
            "Why the art of the cat?|The party scatters|It rains",
            "なぜ彼は走っているのですか？|急いでいるのです|雨",
        ],
    );
    general(
        "absolute-distractors",
        &[
            "|It softens the mood|It is purely decorative|It never matters|It warms it",
            "|柔化气氛|完全是装饰|永远不重要|变暖",
        ],
        &[
            "|It only softens|It is purely decorative|It never matters",
            "|Twice|Never|Always|Once",
            "|It softens|A ball, nevertheless|A lonely hallway",
        ],
    );
    general(
        "all-of-the-above",
        &["|Red|None of the above.", "|Both A and B|Red", "|红|以上都不是", "|Red|All of these"],
        &["|All of the lamps above her|Red", "|From above|None"],
    );
}

#[test]
fn form_follows_the_profile() {
    assert_divides("option-count", Profile::MuseBench, &["|a|b|c"], &["|a|b|c|d|e"]);
    assert_divides("option-count", Profile::WorldSense, &["|a|b|c|d|e"], &["|a|b|c"]);
    assert_divides("option-count", Profile::ShotBench, &["|a|b|c"], &["|yes|no", "|Hard|Soft"]);
    assert_divides("key-count", Profile::WorldSense, &["|*a|*b|c"], &["|a|b"]);
    assert_divides("key-count", Profile::MuseBench, &["|*a|*b|*c|*d|*e|f", "|*a|*b"], &["|*a|*b|c"]);
    assert_divides("no-evidence", Profile::MuseBench, &["|a|b"], &[]);
    assert_divides("proper-noun", Profile::General, &[], &["Why does Kubrick hold the shot?|a|b"]);
    assert_divides(
        "proper-noun",
        Profile::MuseBench,
        &[
            "Why does Kubrick hold the shot?|a|b",
            "Why the hold?|Kubrick's habit|No reason",
            "When it cuts, Marion turns. Why?|a|b",
        ],
        &[
            "Why the Dutch angle and the LED wall? Look again.|I think CG helps|The Steadicam and two LEDs",
            "Is the light of this shot Silhouette?|yes|no",
            "What is the framing?|Group shot, Over the shoulder|Single",
            "What is it?|Bright Red|Deep Blue",
            "Warum hält die Kamera das Bild?|Aus Angst|Zur Probe",
            "导演为什么使用 Dutch 角度？|不安|平静",
        ],
    );
    assert_divides(
        "unobservable-stem",
        Profile::MuseBench,
        &["What is the role of ambiguity in storytelling?|a|b"],
        &[
            "When the door slams, what changes?|a|b",
            "Why does the camera linger so?|a|b",
            "模糊性在叙事中的作用是什么？|a|b",
        ],
    );
}

#[test]
fn narration_counts_only_near_the_evidence() {
    let cue = |start: i64, text: &str| Cue {
        span: Span::from_ms(start, start + 3000),
        text: text.into(),
        ..Cue::default()
    };
    let cues = [cue(0, "The low angle makes him"), cue(3000, "tower over us."), cue(10_000, "[door slams]")];
    let at = |start: i64| Item {
        evidence: Some(Evidence { stream: None, span: Span::from_ms(start, start + 2000) }),
        ..item(&["It makes him tower over us", "It hides the ceiling"])
    };
    let found =
        |rule, profile| [2000, 5900, 10_000, 600_000].map(|start| finds(rule, profile, &[&at(start)], &cues));
    assert_eq!(found("key-repeats-narration", Profile::MuseBench), [true, true, true, false]);
    assert_eq!(found("key-repeats-narration", Profile::WorldSense), [false; 4]);
    assert_eq!(found("narration-in-evidence", Profile::MuseBench), [true, false, false, false]);

    let marked = cues.map(|cue| Cue { voice: Some(clipwright_core::cue::Voice::Narrator), ..cue });
    let found = |rule| finds(rule, Profile::MuseBench, &[&at(2000)], &marked);
    assert_eq!(["key-repeats-narration", "narration-in-evidence"].map(found), [true, false]);
}

#[test]
fn other_items_give_answers_away_and_repeat_questions() {
    let found = |rule, items: &[&Item]| finds(rule, Profile::General, items, &[]);
    let asked = numbered(1, "What does the keeper ring?", &["A brass bell", "A triangle"]);
    assert!(found(
        "answer-given-away",
        &[&numbered(2, "Why does the keeper ring the brass bell?", &["a", "b"]), &asked]
    ));
    assert!(!found(
        "answer-given-away",
        &[&numbered(2, "Does the keeper ring a brass bell or a triangle?", &["a", "b"]), &asked]
    ));
    assert!(!found("answer-given-away", &[&asked]));

    let twin = numbered(2, "what does the keeper ring", &["A gong", "A brass bell"]);
    assert!(found("duplicate-item", &[&asked, &twin]) && !found("duplicate-item", &[&asked]));
    let later = Item { evidence: Some(Evidence { stream: None, span: Span::from_ms(0, 9) }), ..twin };
    assert!(!found("duplicate-item", &[&asked, &later]));
    assert!(!found(
        "duplicate-item",
        &[&numbered(1, "Which is true?", &["a", "b"]), &numbered(2, "Which is true?", &["c", "d"])]
    ));

    let unplaced =
        |number, options: &[&str]| Item { source: None, ..numbered(number, "How is it lit?", options) };
    assert!(found("duplicate-item", &[&unplaced(1, &["Well", "Badly"]), &unplaced(2, &["Well", "Badly"])]));
    assert!(!found("duplicate-item", &[&unplaced(1, &["Hard", "Soft"]), &unplaced(2, &["Hard", "Soft"])]));
}

#[test]
fn fixes_keep_the_key_and_say_whether_they_are_safe() {
    let outcome =
        |rule, options| fix(rule, options).map(|fix| (marked(&fix.questions[0]).join("|"), fix.safe));
    assert_eq!(
        outcome("duplicate-options", &["close up", "*Close-up", "Wide"]),
        Some(("*Close-up|Wide".into(), true))
    );
    assert_eq!(outcome("duplicate-options", &["Close-up", "close up"]), None);
    assert_eq!(
        outcome("all-of-the-above", &["Red", "Blue", "None of the above"]),
        Some(("*Red|Blue".into(), true))
    );
    assert_eq!(outcome("all-of-the-above", &["All of the above", "Red", "Blue"]), None);
    assert_eq!(outcome("unknown-term", &["Front", "Bakc"]), Some(("*Front|Back".into(), false)));
    assert_eq!(outcome("run-together", &["Front", "harshBack"]), Some(("*Front|Hard, Back".into(), false)));
    assert_eq!(outcome("undecided-key", &["Front, Back", "Side"]), Some(("*Back|*Front|Side".into(), false)));
}

#[test]
fn a_rule_can_be_waived_or_switched_off() {
    let mixed = Item {
        waivers: vec![Waiver { rule: "mixed-dimensions".into(), reason: "Meant".into() }],
        ..item(&["Hard", "Side"])
    };
    assert!(look(Profile::General, &[&mixed], &[], |subject| subject.findings()[0].waived));
    let settings = CheckSettings { rules_off: vec!["mixed-dimensions".into()], ..CheckSettings::default() };
    assert!(Subject::new(&mixed, &taxonomy(), &settings, &Surroundings::default()).findings().is_empty());
}

#[test]
fn every_rule_is_documented_and_the_manual_is_current() {
    for rule in RULES {
        let doc = rule.doc();
        assert!(
            [doc.title, doc.finds, doc.why, doc.example].iter().all(|part| !part.is_empty()),
            "{}",
            rule.name
        );
    }
    const MARKER: &str = "<!-- The rest is generated from crates/core/src/checks/rules. -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/checks.md");
    let page = std::fs::read_to_string(path).unwrap();
    let wanted = format!("{}{MARKER}{}", page.split(MARKER).next().unwrap(), checks::reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(page == wanted, "docs/reference/checks.md is out of date: run this test with UPDATE_DOCS=1");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_text_upsets_a_rule_and_no_fix_leaves_a_draft(texts in vec("(\\PC|Hard|Side|Back|, | and |\\.|the |İ|ß| ){1,8}", 3..6)) {
        let item = numbered(0, &texts[0], &texts[1..].iter().map(String::as_str).collect::<Vec<_>>());
        let fixes = look(Profile::MuseBench, &[&item], &[], |subject| {
            subject.findings().iter().filter_map(|finding| finding.rule.fix(subject)).collect::<Vec<_>>()
        });
        prop_assert!(item.is_draft() || fixes.iter().flat_map(|fix| &fix.questions).all(Item::is_finished));
    }
}

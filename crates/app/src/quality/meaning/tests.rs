use super::*;
use crate::{
    Project,
    exchange::import::{ImportOptions, load},
    project::workshop::Workshop,
};

fn project(workshop: &Workshop, rows: &str) -> Project {
    let (project, sheet, options) =
        (workshop.open_as("Ann"), workshop.path("own.csv"), ImportOptions::default());
    std::fs::write(&sheet, format!("id,question,A,B,C,answer\n{rows}")).unwrap();
    project.import(load(&sheet, &options, &()).unwrap(), &options, &()).unwrap();
    project
}

/// In the model's place: dread implies fear, and nothing else follows.
fn judge(inferences: &[Inference]) -> Vec<Judgement> {
    let has = |text: &str, word| text.to_lowercase().contains(word);
    let follows = |asked: &Inference| has(&asked.premise, "dread") && has(&asked.hypothesis, "fear");
    inferences
        .iter()
        .map(|asked| Judgement { follows: f32::from(follows(asked)), contradicts: 0.0 })
        .collect()
}

fn messages(snapshot: &Snapshot) -> Vec<String> {
    let lines =
        snapshot.lint(Some(SAME_MEANING)).unwrap().into_iter().chain(snapshot.meaning_unchecked_lines());
    lines.map(|line| format!("{} {}", line.item, line.message)).collect()
}

#[test]
fn only_what_the_model_has_read_counts_as_checked() {
    let workshop = Workshop::with_items(0);
    let long = "word ".repeat(201);
    let rows = format!(
        "1,Why?,Fear,Joy,Dread,A\n2,Why the dread?,Fear,Joy,Calm,A\n3,Dread or not?,Fear,No fear,Calm,A\n\
         4,Is it dark?,Yes,No,,A\n5,Why?,{long},Joy,Calm,A\n6,Pourquoi le noir ?,Pour la peur,La joie,Le calme,A\n\
         7,为什么?,恐惧,喜悦,平静,A\n8,In which order?,(a)(b),(b)(a),None of the above,A\n"
    );
    let project = project(&workshop, &rows);
    let snapshot = project.snapshot().unwrap();
    assert_eq!(snapshot.meaning_unchecked(snapshot.items()), MeaningUnchecked { items: 6, unreadable: 3 });
    assert!(matches!(snapshot.meaning_gap(&snapshot.items()[0]), Some(MeaningGap::NoModel)));

    snapshot.check_meaning_with(&(), |asked| Ok(judge(&asked))).unwrap();
    let expected = [
        "1 “Dread” seems to imply “Fear”.",
        "2 The key “Fear” seems only to restate the question.",
        "5 Meaning not checked: its question or an option has over 1000 characters.",
        "6 Meaning not checked: the model reads only English.",
        "7 Meaning not checked: the model reads only English.",
    ];
    assert_eq!(messages(&snapshot), expected);

    let (before, mut after) = (&snapshot.items()[2], snapshot.items()[2].clone());
    after.options.reverse();
    assert!(snapshot.meaning_gap(&after).is_none());
    after.options[0].text = "Hope".into();
    project.save_item(before, &after).unwrap();
    project.accept_fix(SAME_MEANING, snapshot.items()[0].id).unwrap();
    let expected = [expected[1], "3 Meaning not checked: the model has not read it yet."];
    assert_eq!(messages(&project.snapshot().unwrap())[..2], expected);
}

#[test]
fn nothing_is_asked_twice_even_after_a_cancel() {
    let workshop = Workshop::with_items(0);
    let rows: String = (0..40).map(|row| format!("{row},Why?,Joy,Calm,Mood {row},A\n")).collect();
    let snapshot = project(&workshop, &rows).snapshot().unwrap();
    let unchecked = || snapshot.meaning_unchecked(snapshot.items()).items;
    let mut asked = HashSet::new();
    let mut judge_once = |inferences: Vec<Inference>| {
        assert!(inferences.iter().all(|inference| asked.insert(inference.id())));
        Ok(judge(&inferences))
    };
    let cut_short =
        |inferences| if unchecked() < 40 { Err(AppError::Cancelled) } else { judge_once(inferences) };
    assert!(matches!(snapshot.check_meaning_with(&(), cut_short), Err(AppError::Cancelled)));
    assert_eq!(unchecked(), 40 - ITEMS_AT_ONCE);
    snapshot.check_meaning_with(&(), judge_once).unwrap();
    assert_eq!(unchecked(), 0);
}

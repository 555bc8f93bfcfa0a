//! Shots' labels, and the questions that follow them.

use std::collections::BTreeMap;

use clipwright_core::{
    id::{ItemId, RawId, ShotLabelId, SourceId},
    item::Item,
    refine::without_partners,
    shot_labels::{
        Answer, Asking, QuestionPlan, Recut, ShotLabel, WHOLE, find_shot, group_by_shot, objection,
    },
    taxonomy::{Taxonomy, Term},
    time::Span,
};
use clipwright_testing::seeded;
use proptest::{collection::vec, prelude::*};

use crate::fixtures::{taxonomy, term};

fn span(start_ms: i64, end_ms: i64) -> Span {
    Span::from_ms(start_ms, end_ms)
}

fn shots(edges: &[i64]) -> Vec<Span> {
    edges.windows(2).map(|edges| span(edges[0], edges[1])).collect()
}

#[test]
fn labels_that_were_cut_a_little_differently_are_of_one_shot() {
    let spans = [span(0, 5000), span(200, 5200), span(1000, 2000), span(5200, 9000), span(2000, 4900)];
    let labels = spans.map(|span| ShotLabel { id: ShotLabelId::random(), span, ..ShotLabel::default() });
    let grouped = group_by_shot(labels.to_vec());
    let found: Vec<_> = grouped.iter().map(|shot| (shot.span, shot.labels.len())).collect();
    assert_eq!(found, [(span(1000, 2000), 1), (span(2000, 4900), 3), (span(5200, 9000), 1)]);
    assert_eq!(spans.map(|span| find_shot(&grouped, span)), [1, 1, 0, 2, 1].map(Some));
    assert_eq!(find_shot(&grouped, span(8000, 12_000)), None);
}

#[test]
fn a_span_follows_only_the_edges_that_a_correction_moved() {
    let before = shots(&[0, 4000, 8000, 12_000]);
    let moved = |after: &[i64], label| Recut::between(&before, &shots(after)).moved(label);
    let (later, joined) = ([0, 4500, 8000, 12_000], [0, 8000, 12_000]);
    assert_eq!(moved(&later, span(0, 4000)), span(0, 4500));
    assert_eq!(moved(&later, span(3999, 7999)), span(4500, 7999));
    assert_eq!(moved(&later, span(8000, 12_000)), span(8000, 12_000));
    assert_eq!(moved(&joined, span(4000, 8000)), span(0, 8000));
    assert_eq!(moved(&[0, 1000, 4000, 8000, 12_000], span(0, 4000)), span(1000, 4000));
    // A part of a shot, and a whole video, are someone's own choice.
    assert_eq!(moved(&joined, span(5000, 7000)), span(5000, 7000));
    assert_eq!(moved(&later, span(0, 12_000)), span(0, 12_000));
    assert_eq!(moved(&later, WHOLE), WHOLE);
}

#[test]
fn a_cut_that_is_moved_far_leaves_each_label_on_its_own_side() {
    let recut = Recut::between(&shots(&[0, 4000, 8000]), &shots(&[0, 7000, 8000]));
    assert_eq!(
        [span(0, 4000), span(4000, 8000)].map(|span| recut.moved(span)),
        [span(0, 7000), span(7000, 8000)]
    );
}

/// One video's labels and the questions that were made of them.
struct Bench<'a> {
    taxonomy: &'a Taxonomy,
    labels: BTreeMap<ShotLabelId, ShotLabel>,
    items: BTreeMap<ItemId, Item>,
}

impl<'a> Bench<'a> {
    fn new(taxonomy: &'a Taxonomy) -> Self {
        Self { taxonomy, labels: BTreeMap::new(), items: BTreeMap::new() }
    }

    /// Shot `n` is the video's second `n`.
    fn label(&mut self, shot: i64, term: &Term, answer: Answer) {
        let id = RawId::derive(&[&shot.to_le_bytes(), &term.subclass.0.0]).into();
        let ruled_out = self.taxonomy.terms_of(term.subclass).iter().map(|term| term.id).collect();
        let span = span(shot * 1000, shot * 1000 + 1000);
        self.labels.insert(
            id,
            ShotLabel { id, span, subclass: term.subclass, answer, ruled_out, ..ShotLabel::default() },
        );
        let mut asking = Asking::new(self.taxonomy, |_| false);
        asking.follow(self.items.values(), &group_by_shot(self.labels.values().cloned().collect()), |span| {
            span
        });
        self.apply(asking.finish(self.items.values()));
    }

    fn give(&mut self, shot: i64, name: &str) {
        let term = term(self.taxonomy, name);
        self.label(shot, term, Answer::Terms(vec![term.id]));
    }

    fn ask(&mut self) {
        let (mut asking, shots) =
            (Asking::new(self.taxonomy, |_| false), group_by_shot(self.labels.values().cloned().collect()));
        asking.ask(SourceId::default(), self.items.values(), &shots, |_| true);
        self.apply(asking.finish(self.items.values()));
    }

    fn apply(&mut self, plan: QuestionPlan) {
        self.items.retain(|id, _| !plan.removed.contains(id));
        self.items.extend(plan.made.into_iter().chain(plan.changed).map(|item| (item.id, item)));
    }

    fn going_out(&self) -> Vec<&Item> {
        self.items.values().filter(|item| !item.is_held_back()).collect()
    }

    fn of_shot(&mut self, shot: i64) -> &mut Item {
        self.items.values_mut().find(|item| item.span().start_ms() == shot * 1000).unwrap()
    }
}

#[test]
fn a_question_that_someone_reworded_is_held_back_and_not_rewritten() {
    let taxonomy = taxonomy();
    let mut bench = Bench::new(&taxonomy);
    ["Front", "Side", "Back"].into_iter().zip(0..).for_each(|(name, shot)| bench.give(shot, name));
    bench.ask();
    bench.of_shot(0).stem = "Where is her lamp?".into();
    bench.give(0, "Side");

    let item = bench.of_shot(0).clone();
    assert_eq!(
        (&*item.stem, &*item.keys().next().unwrap().text, item.is_held_back()),
        ("Where is her lamp?", "Front", true)
    );
    let shots = group_by_shot(bench.labels.values().cloned().collect());
    assert!(objection(&item, &shots, &taxonomy).unwrap().contains("now “Side”"));
    assert_eq!(Vec::from_iter(bench.going_out().iter().map(|item| item.options.len())), [2, 2]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn questions_stay_true_and_in_whole_sets_however_labels_change(steps in vec((0..8_i64, 0..100_usize, 0..10), 30..70)) {
        let taxonomy = taxonomy();
        let mut bench = Bench::new(&taxonomy);
        bench.give(8, "Hard");
        bench.give(9, "Soft");
        bench.ask();
        for (shot, nth, what) in steps {
            let term = &taxonomy.terms()[nth % taxonomy.terms().len()];
            match what {
                0 | 1 => bench.ask(),
                2 => bench.label(shot, term, Answer::CantTell),
                3 => bench.label(shot, term, Answer::Terms(Vec::new())),
                _ => bench.label(shot, term, Answer::Terms(vec![term.id])),
            }
            let (out, shots) = (bench.going_out(), group_by_shot(bench.labels.values().cloned().collect()));
            prop_assert!(out.len() >= 2 && !without_partners(&out).contains(&true));
            for item in out {
                prop_assert_eq!(objection(item, &shots, &taxonomy), None);
                let own = bench.labels.values().filter(|label| label.span == item.span());
                let said: Vec<_> = own.flat_map(|label| label.answer.terms(&taxonomy)).map(|term| &term.name).collect();
                for option in &item.options {
                    let is_true = match (taxonomy.asked_term(item), &*option.text) {
                        (Some((asked, _)), text) => said.contains(&&asked.name) == (text == "yes"),
                        (None, _) => said.contains(&&option.text),
                    };
                    prop_assert_eq!(option.key, is_true, "{} {}", item.stem, option.text);
                }
            }
        }
    }
}

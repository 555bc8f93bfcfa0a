//! Spreading keys evenly over A, B, C and so on.

use std::collections::HashMap;

use super::{Outcome, Plan};
use crate::{checks::refers_to_other_options, item::Item, text::fold};

/// Items that a policy would otherwise leave alone are reordered only when a position holds this many standard
/// deviations more keys than its share: a skew that luck does not explain.
const NOTABLE: f64 = 2.5;

#[derive(Clone, Copy)]
enum Place {
    Untouched(usize),
    Changed(usize, usize),
    Proposed(usize),
}

struct Member {
    place: Place,
    key_at: usize,
    movable: bool,
    order: u64,
}

pub fn balance(items: &[&Item], plan: &mut Plan, seed: u32) {
    let mut groups: HashMap<(String, usize, bool), Vec<Member>> = HashMap::new();
    let mut enrol = |item: &Item, place, movable: bool| {
        let key_at = item.options.iter().position(|option| option.key);
        if let Some(key_at) = key_at.filter(|_| !item.is_draft() && item.keys().count() == 1) {
            let movable = movable && !item.options.iter().any(|option| refers_to_other_options(&option.text));
            let member = Member { place, key_at, movable, order: item.id.0.draw(b"position", seed) };
            groups
                .entry((fold(&item.category), item.options.len(), item.proposal.is_some()))
                .or_default()
                .push(member);
        }
    };
    for (at, (item, outcome)) in items.iter().zip(&plan.outcomes).enumerate() {
        match outcome {
            Outcome::Change(questions) => {
                questions
                    .iter()
                    .enumerate()
                    .for_each(|(nth, question)| enrol(question, Place::Changed(at, nth), true));
            }
            _ => enrol(item, Place::Untouched(at), *outcome == Outcome::Keep),
        }
    }
    plan.proposals.iter().enumerate().for_each(|(at, item)| enrol(item, Place::Proposed(at), true));

    for ((_, options, _), mut members) in groups {
        members.sort_by_key(|member| member.order);
        let were: Vec<_> = members.iter().map(|member| member.key_at).collect();
        let mut counts = vec![0; options];
        members.iter().for_each(|member| counts[member.key_at] += 1);
        level(&mut members, &mut counts, |member| !matches!(member.place, Place::Untouched(_)));
        if is_skewed(&counts) {
            level(&mut members, &mut counts, |_| true);
        }
        for (member, was) in members.iter().zip(were).filter(|(member, was)| member.key_at != *was) {
            let swap = |item: &mut Item| item.options.swap(was, member.key_at);
            match member.place {
                Place::Proposed(at) => swap(&mut plan.proposals[at]),
                Place::Changed(at, nth) => {
                    if let Outcome::Change(questions) = &mut plan.outcomes[at] {
                        swap(&mut questions[nth]);
                    }
                }
                Place::Untouched(at) => {
                    let mut item = items[at].clone();
                    swap(&mut item);
                    plan.outcomes[at] = Outcome::Change(vec![item]);
                }
            }
        }
    }
}

/// Moves keys from fuller positions to the emptiest, until no move would make them more even.
fn level(members: &mut [Member], counts: &mut [usize], may_move: impl Fn(&Member) -> bool) {
    let mut moved = true;
    while std::mem::take(&mut moved) {
        for member in members.iter_mut().filter(|member| member.movable && may_move(member)) {
            let emptiest = (0..counts.len()).min_by_key(|&at| counts[at]).unwrap_or_default();
            if counts[member.key_at] > counts[emptiest] + 1 {
                counts[member.key_at] -= 1;
                counts[emptiest] += 1;
                (member.key_at, moved) = (emptiest, true);
            }
        }
    }
}

fn is_skewed(counts: &[usize]) -> bool {
    let (total, share) = (counts.iter().sum::<usize>() as f64, 1.0 / counts.len() as f64);
    let limit = total * share + NOTABLE * (total * share * (1.0 - share)).sqrt();
    total >= counts.len() as f64 && counts.iter().any(|&count| count as f64 > limit)
}

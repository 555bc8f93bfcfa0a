//! Spreading keys evenly over A, B, C and so on, in the items that form no sets. A set is even by itself.

use std::collections::HashMap;

use super::Outcome;
use crate::{checks::refers_to_other_options, item::Item, text::fold};

/// Items are reordered only when a position holds this many standard deviations more keys than its share: a skew
/// that luck does not explain.
const NOTABLE: f64 = 2.5;

struct Member {
    at: usize,
    key_at: usize,
    movable: bool,
}

pub fn balance(items: &[&Item], outcomes: &mut [Outcome], seed: u32) {
    let mut groups: HashMap<(String, usize), Vec<Member>> = HashMap::new();
    for (at, (item, outcome)) in items.iter().zip(&*outcomes).enumerate() {
        let stands_alone =
            item.is_finished() && !item.needs_partners() && !matches!(outcome, Outcome::Change(_));
        let key_at = item.options.iter().position(|option| option.key);
        if let Some(key_at) = key_at.filter(|_| stands_alone && item.keys().count() == 1) {
            let movable = *outcome == Outcome::Keep
                && !item.options.iter().any(|option| refers_to_other_options(&option.text));
            groups.entry((fold(&item.category), item.options.len())).or_default().push(Member {
                at,
                key_at,
                movable,
            });
        }
    }
    for ((_, options), mut members) in groups {
        let mut counts = vec![0; options];
        members.iter().for_each(|member| counts[member.key_at] += 1);
        if !is_skewed(&counts) {
            continue;
        }
        members.retain(|member| member.movable);
        members.sort_by_cached_key(|member| items[member.at].id.0.draw(b"position", seed));
        let were: Vec<_> = members.iter().map(|member| member.key_at).collect();
        level(&mut members, &mut counts);
        for (member, was) in members.iter().zip(were).filter(|(member, was)| member.key_at != *was) {
            let mut item = items[member.at].clone();
            item.options.swap(was, member.key_at);
            outcomes[member.at] = Outcome::Change(vec![item]);
        }
    }
}

/// Moves keys from fuller positions to the emptiest, until no move would make them more even.
fn level(members: &mut [Member], counts: &mut [usize]) {
    let mut moved = true;
    while std::mem::take(&mut moved) {
        for member in members.iter_mut() {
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

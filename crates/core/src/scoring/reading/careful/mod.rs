//! Our own reader. It finds where a reply names options ([`mentions`]), what it says of each ([`claims`]), and takes
//! the strongest claim. Where the strongest disagree, the reply is unparsed.

pub mod claims;
mod cues;
mod mentions;
pub mod parts;
pub mod phrases;
pub mod tokens;
mod words;

use std::ops::Range;

use self::{
    claims::{Claim, Stance},
    mentions::Naming,
    parts::Parts,
    phrases::{Matching, Phrases},
    tokens::{Tokens, gap},
};
use super::{Letters, Reading, Row, Text};

pub fn read(row: &Row, reply: &Text<'_>) -> Option<Reading> {
    let Parts { reasoning, answers, plain, stops_short, .. } = Parts::of(reply);
    // Most replies are one letter, which needs no look at the options.
    if let Some(reading) = answers
        .last()
        .or(plain.last().filter(|_| plain.len() == 1))
        .and_then(|part| bare_letter(row, reply, part))
    {
        return Some(reading);
    }
    let phrases = Phrases::of(row, Matching::Strict);
    let last_answer = |parts: &[Range<usize>], least: Stance| {
        parts.iter().rev().find_map(|part| {
            let tokens = Tokens::new(reply, part.clone());
            let claims = claims::find(&tokens, row, &phrases);
            let strongest = strongest(&claims).filter(|&stance| stance >= least)?;
            Some(decide(&tokens, &claims, strongest, row))
        })
    };
    if !answers.is_empty() {
        return last_answer(&answers, Stance::Named)?;
    }
    // A reply that ran out of room was still weighing whatever it has merely named.
    if row.cut_off {
        return last_answer(&plain, Stance::Put)?;
    }
    // Reasoning counts only where it states an answer outright, and if it never ends, as its last words.
    let is_last = |reading: &Reading| !reply.lower[reading.span.end..].contains(char::is_alphanumeric);
    last_answer(&plain, Stance::Named).unwrap_or_else(|| {
        let stated = plain.is_empty().then(|| last_answer(&reasoning, Stance::Declared))??;
        stated.filter(|reading| !stops_short || is_last(reading))
    })
}

fn bare_letter(row: &Row, reply: &Text<'_>, part: &Range<usize>) -> Option<Reading> {
    let text = &reply.written[part.clone()];
    let picked = Letters::of(text.trim().parse().ok()?).filter(|letter| letter.is_within(row.letters()))?;
    let start = part.end - text.trim_start().len();
    Some(Reading { picked, span: start..start + 1 })
}

fn strongest(claims: &[Claim]) -> Option<Stance> {
    claims.iter().map(|claim| claim.stance).max()
}

fn decide(tokens: &Tokens<'_>, claims: &[Claim], strongest: Stance, row: &Row) -> Option<Reading> {
    let standing = standing(claims);
    let stance = standing.iter().map(|claim| claim.stance).max()?;
    let refuses = || (0..tokens.count()).any(|at| words::is_refusal(tokens.word(at), tokens.word(at + 1)));
    // An answer that was given and taken back leaves nothing for a passing mention to stand in for.
    if stance == Stance::Named && (strongest > stance || refuses()) {
        return None;
    }
    let chosen: Vec<&Claim> = match stance {
        Stance::Declared => {
            let last = standing.iter().rposition(|claim| claim.stance == stance)?;
            let (before, from) = standing.split_at(last);
            if row.multi_select { declared_set(tokens, before, from) } else { vec![from[0]] }
        }
        Stance::Put | Stance::Described | Stance::Named if row.multi_select => {
            let by_letter = standing.iter().any(|claim| claim.mention.by != Naming::Text);
            let counts = |claim: &&Claim| {
                claim.stance != Stance::Tentative && (claim.mention.by != Naming::Text) == by_letter
            };
            standing.into_iter().filter(counts).collect()
        }
        _ => standing.into_iter().filter(|claim| claim.stance == stance).collect(),
    };
    let picked: Letters = chosen.iter().map(|claim| claim.mention.letters).collect();
    let is_clear =
        (row.multi_select || picked.len() == 1) && !chosen.iter().any(|claim| claim.mention.is_torn);
    let (first, last) = (&chosen.first()?.mention, &chosen.last()?.mention);
    let words = if first.letters == picked { first.words.clone() } else { first.words.start..last.words.end };
    (is_clear && picked.is_within(row.letters())).then(|| Reading { picked, span: tokens.bytes(&words) })
}

/// The claims that the reply does not go back on.
fn standing(claims: &[Claim]) -> Vec<&Claim> {
    let rejected = |claim: &&Claim| claim.stance == Stance::Rejected;
    let ever: Letters = claims.iter().filter(rejected).map(|claim| claim.mention.letters).collect();
    let (mut later, mut standing) = (Letters::NONE, Vec::new());
    for claim in claims.iter().rev() {
        let letters = claim.mention.letters;
        match claim.stance {
            Stance::Rejected if claim.mention.by != Naming::Text && !claim.is_entry => {
                later = later | letters
            }
            Stance::Rejected => {}
            Stance::Named | Stance::Tentative if letters.is_within(ever) => {}
            _ if letters.is_within(later) => {}
            _ => standing.push(claim),
        }
    }
    standing.reverse();
    standing
}

/// A declared answer with what is added to it: "A, for its tone, and C", "I also pick C", or a list of lines.
fn declared_set<'a>(tokens: &Tokens<'_>, before: &[&'a Claim], from: &[&'a Claim]) -> Vec<&'a Claim> {
    let adds = |claim: &Claim| {
        let words = &claim.mention.words;
        let near = tokens.back(words.start, gap::SENTENCE, 6).chain(words.end..words.end + 3);
        near.map(|at| tokens.word(at))
            .any(|word| matches!(word, "also" | "too" | "another" | "second" | "additionally"))
    };
    let mut set: Vec<&Claim> = Vec::new();
    if adds(from[0]) {
        set.extend(before.iter().filter(|claim| claim.stance >= Stance::Put));
    }
    set.push(from[0]);
    for &claim in
        from[1..].iter().filter(|claim| claim.mention.by != Naming::Text && claim.stance != Stance::Tentative)
    {
        let Some(last) = set.last() else { break };
        let mut between = last.mention.words.end..=claim.mention.words.start;
        let in_sentence = !between.any(|at| tokens.follows(at, gap::SENTENCE));
        if in_sentence || last.is_entry && claim.is_entry || claim.stance >= Stance::Put && adds(claim) {
            set.push(claim);
        }
    }
    set
}

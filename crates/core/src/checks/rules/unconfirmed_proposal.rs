//! # Proposal to confirm
//!
//! ## What it finds
//! An item that refinement or the assistant proposed, and no person has confirmed.
//!
//! ## Why it matters
//! A model can be wrong, and a label says what a shot has, never what it lacks. Until someone looks, the key is
//! a guess, and the item stays out of exports.
//!
//! ## Example
//! “Is the subject of this shot in silhouette?” (no), for a shot labelled “Soft light”.
//!
//! ## Fix
//! Needs judgement: confirms it.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    item::Item,
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Form, Severity::Info, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    subject.item.proposal.clone()
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let confirmed = Item { proposal: None, ..subject.item.clone() };
    Some(Fix { summary: "Confirm the answer".into(), questions: vec![confirmed], safe: false })
}

//! Project files hold the names of Rust fields and variants, so renaming one changes the file format.
//!
//! `stored_records.jsonl` has a record of each kind with every field set. Add to it, and change nothing in it.

use clipwright_core::{
    assistant::{
        prompts::{PromptTask, PromptVersion},
        sourcing::Keywords,
    },
    checks::{CheckSettings, Profile},
    clips::{Caption, ClipSettings},
    cue::{Cue, Voice},
    item::Item,
    labels::{Needs, Strategy},
    release::{Release, ReleasePart},
    review::{
        Comment, Packet, Rating, RatingState, Rubric, Seen, Settlement, Stage, Status, StrokeShape,
        Suggestion, SuggestionState, TagSeverity,
        round::{Round, Rule},
    },
    scoring::{Aspect, Correction, Given, Replies, Run, Verdicts},
    shot_labels::{Answer, ShotLabel},
    source::{MediaKind, Source, Vetting},
    target::Target,
    taxonomy::{Category, Subclass, Term},
    voices::{VoiceFinding, VoiceMark},
};
use clipwright_store::{Kind, Record};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

fn assert_holds(written: &Value, stored: &Value, place: &str) {
    match stored {
        Value::Object(members) => {
            members
                .iter()
                .for_each(|(name, value)| assert_holds(&written[name], value, &format!("{place}.{name}")));
        }
        Value::Array(entries) => {
            entries.iter().enumerate().for_each(|(at, entry)| assert_holds(&written[at], entry, place));
        }
        _ => assert_eq!(written, stored, "{place} is no longer stored as it was"),
    }
}

fn assert_stored_as_before<R: Record>() {
    let (kind, text) = (R::KIND.name(), include_str!("stored_records.jsonl").replace("ID", &"1".repeat(32)));
    let mut records = text.lines().map(|line| serde_json::from_str::<(String, Value)>(line).unwrap());
    let (_, stored) = records.find(|(name, _)| name == kind).unwrap_or_else(|| panic!("no {kind} is listed"));
    let mut with_defaults = json!(R::default());
    with_defaults.as_object_mut().unwrap().extend(stored.as_object().unwrap().clone());
    let record: R = serde_json::from_value(with_defaults).unwrap_or_else(|error| panic!("{kind}: {error}"));
    assert_holds(&json!(record), &stored, kind);
}

#[test]
fn every_kind_of_record_keeps_its_field_names() {
    macro_rules! kinds {
        ($($kind:ident)*) => {
            // The match stops compiling when a kind is added.
            for kind in [$(Kind::$kind),*] {
                match kind { $(Kind::$kind => assert_stored_as_before::<$kind>()),* }
            }
        };
    }
    kinds!(
        Source Cue Caption Keywords PromptVersion ClipSettings Item Rating Comment Settlement Round Rule Rubric
        Suggestion Seen Packet Target
        Release ReleasePart Run Replies Verdicts Correction Category Subclass Term CheckSettings
        VoiceFinding VoiceMark ShotLabel
    );
}

#[test]
fn every_stored_variant_keeps_its_name() {
    fn spelled<T: Serialize + DeserializeOwned>(names: &str) {
        for name in names.split(' ') {
            assert_eq!(json!(serde_json::from_value::<T>(name.into()).unwrap()), name);
        }
    }
    spelled::<Answer>("cant_tell");
    spelled::<Aspect>("consistency adherence");
    spelled::<Given>("clip subtitled picture frames sound text");
    spelled::<MediaKind>("video still audio");
    spelled::<Needs>("picture sound both");
    spelled::<Profile>("general musebench worldsense shotbench");
    spelled::<PromptTask>("keywords screening caption question distractors blind reasoning step-by-step");
    spelled::<PromptTask>("consistency adherence");
    spelled::<RatingState>("open practice given");
    spelled::<Stage>("text frame silent full");
    spelled::<Status>("draft in_review accepted rejected");
    spelled::<Strategy>("technical_misread oversimplification factual_error conceptual_confusion");
    spelled::<Strategy>("scope_error temporal_confusion partial_truth");
    spelled::<StrokeShape>("arrow box free");
    spelled::<SuggestionState>("open accepted declined");
    spelled::<TagSeverity>("low medium high critical");
    spelled::<Vetting>("candidate admitted rejected");
    spelled::<Voice>("narrator work");
}

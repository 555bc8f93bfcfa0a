//! What an edit changed in what a reviewer had judged.

use clipwright_core::{item::Evidence, review::Content, text::count, time::NANOS_PER_SECOND};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Difference {
    pub about: &'static str,
    /// Empty for something new, as `after` is for something removed.
    pub before: String,
    pub after: String,
}

pub fn evidence_in_words(evidence: Option<Evidence>) -> String {
    let seconds = |ns| ns as f64 / NANOS_PER_SECOND as f64;
    evidence.map_or("The whole file".into(), |Evidence { span, .. }| {
        format!("{:.2} s to {:.2} s", seconds(span.start_ns), seconds(span.end_ns))
    })
}

pub fn differences(before: &Content, after: &Content) -> Vec<Difference> {
    let mut differences = Vec::new();
    let mut compare = |about, describe: &dyn Fn(&Content) -> String| {
        let (before, after) = (describe(before), describe(after));
        differences.extend((before != after).then_some(Difference { about, before, after }));
    };
    compare("Question", &|content| content.stem.clone());
    let ids: std::collections::BTreeSet<_> =
        before.options.iter().chain(&after.options).map(|(id, _, _)| id).collect();
    for id in ids {
        compare("Option", &|content| content.text_of(*id).cloned().unwrap_or_default());
    }
    compare("Key", &|content| {
        // Named by their new texts, so that a retyped key does not show as another key.
        let keys = content.options.iter().filter(|(_, _, key)| *key);
        let renamed =
            keys.map(|old| after.options.iter().find(|new| new.0 == old.0).unwrap_or(old).1.as_str());
        renamed.collect::<Vec<_>>().join("; ")
    });
    compare("Answers", &|content| if content.multi_select { "Several" } else { "One" }.into());
    compare("Evidence", &|content| evidence_in_words(content.evidence));
    if before.source != after.source {
        differences.push(Difference { about: "Media", before: String::new(), after: "Another file".into() });
    }
    if before.covers != after.covers {
        let [before, after] = [before, after].map(|content| count(content.covers.len(), "covered region"));
        differences.push(Difference { about: "Covers", before, after });
    }
    differences
}

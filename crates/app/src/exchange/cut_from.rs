//! What an exported clip was cut from, by which its span comes back when the export is imported.

use clipwright_core::{
    cover::Cover,
    item::{Evidence, ExtraColumn, Item},
    source::Source,
};
use serde::{Deserialize, Serialize};

pub const COLUMN: &str = "cut_from";

/// It holds no path, so it leads nobody to the film with its narrator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CutFrom {
    pub title: String,
    pub fingerprint: Option<String>,
    #[serde(flatten)]
    pub evidence: Option<Evidence>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<Cover>,
}

impl CutFrom {
    pub(crate) fn column(item: &Item, source: &Source) -> Option<ExtraColumn> {
        let origin = Self {
            title: source.name.rsplit_once('.').map_or(source.name.as_str(), |(stem, _)| stem).to_owned(),
            fingerprint: source.facts.as_ref().map(|facts| facts.fingerprint.clone()),
            evidence: item.evidence,
            covers: item.covers.clone(),
        };
        Some(ExtraColumn { name: COLUMN.into(), text: serde_json::to_string(&origin).ok()?, is_json: true })
    }

    pub fn among(columns: &[ExtraColumn]) -> Option<Self> {
        serde_json::from_str(&columns.iter().find(|column| column.name == COLUMN)?.text).ok()
    }
}

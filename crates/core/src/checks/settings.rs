//! Which rules a project runs.

use serde::{Deserialize, Serialize};

use super::Rule;
use crate::id::{CheckSettingsId, RawId};

/// The benchmark whose conventions a project's items follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// Only the rules that hold for any benchmark.
    #[default]
    General,
    MuseBench,
    WorldSense,
    ShotBench,
}

impl Profile {
    pub const ALL: [Self; 4] = [Self::General, Self::MuseBench, Self::WorldSense, Self::ShotBench];

    pub fn title(self) -> &'static str {
        match self {
            Self::General => "General",
            Self::MuseBench => "MuseBench",
            Self::WorldSense => "WorldSense",
            Self::ShotBench => "ShotBench",
        }
    }
}

/// A project has one of these, under the same id in every copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct CheckSettings {
    pub id: CheckSettingsId,
    pub profile: Profile,
    pub rules_off: Vec<String>,
}

impl Default for CheckSettings {
    fn default() -> Self {
        Self {
            id: RawId::derive(&[b"check settings"]).into(),
            profile: Profile::General,
            rules_off: Vec::new(),
        }
    }
}

impl CheckSettings {
    pub fn runs(&self, rule: &Rule) -> bool {
        rule.meta.profiles.contains(&self.profile) && !self.is_off(rule)
    }

    pub fn is_off(&self, rule: &Rule) -> bool {
        self.rules_off.iter().any(|name| name == rule.name)
    }
}

//! Typed 128-bit ids, written as 32 hexadecimal digits.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The bits behind every typed id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RawId(pub [u8; 16]);

impl RawId {
    pub fn random() -> Self {
        Self(uuid::Uuid::new_v4().into_bytes())
    }

    /// The same parts give the same id on every machine, which is what lets two imports of one file merge.
    /// Project files hold these ids, so the recipe must never change.
    pub fn derive(parts: &[&[u8]]) -> Self {
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        let mut bytes = [0; 16];
        hasher.finalize_xof().fill(&mut bytes);
        Self(bytes)
    }

    /// A number that orders records at random, the same way for a seed on every machine.
    pub fn draw(self, salt: &[u8], seed: u32) -> u64 {
        u128::from_le_bytes(Self::derive(&[&self.0, salt, &seed.to_le_bytes()]).0) as u64
    }
}

#[derive(Debug, thiserror::Error)]
#[error("an id is 32 hexadecimal digits")]
pub struct NotAnId;

impl FromStr for RawId {
    type Err = NotAnId;

    fn from_str(text: &str) -> Result<Self, NotAnId> {
        let id = uuid::Uuid::try_parse(text).ok().filter(|_| text.len() == 32).ok_or(NotAnId)?;
        Ok(Self(id.into_bytes()))
    }
}

impl fmt::Display for RawId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        uuid::Uuid::from_bytes(self.0).simple().fmt(f)
    }
}

impl fmt::Debug for RawId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for RawId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RawId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

macro_rules! typed_ids {
    ($($name:ident),* $(,)?) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, specta::Type)]
        pub struct $name(#[specta(type = String)] pub RawId);

        impl $name {
            pub fn random() -> Self {
                Self(RawId::random())
            }
        }

        impl From<$name> for RawId {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl From<RawId> for $name {
            fn from(id: RawId) -> Self {
                Self(id)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

typed_ids!(
    CaptionId,
    CategoryId,
    CheckSettingsId,
    ClipSettingsId,
    ChoiceId,
    CueId,
    ItemId,
    KeywordsId,
    OperationId,
    PersonId,
    ReleaseId,
    ReleasePartId,
    PromptId,
    SetId,
    SourceId,
    SubclassId,
    TermId,
    VoiceFindingId,
    VoiceMarkId
);

typed_ids!(CommentId, DimensionId, RatingId, RoundId, RubricId, RuleId, SettlementId, TagId);

typed_ids!(PacketId, SeenId, SuggestionId, TargetId);

typed_ids!(ShotLabelId);

typed_ids!(CorrectionId, RepliesId, RunId, VerdictsId);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_do_not_run_together() {
        assert_ne!(RawId::derive(&[b"ab", b"c"]), RawId::derive(&[b"a", b"bc"]));
    }

    #[test]
    fn only_our_own_spelling_is_an_id() {
        let id = RawId::random();
        assert_eq!(id.to_string().parse::<RawId>().unwrap(), id);
        assert!(uuid::Uuid::from_bytes(id.0).hyphenated().to_string().parse::<RawId>().is_err());
        assert!("17".parse::<RawId>().is_err());
    }
}

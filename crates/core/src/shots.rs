//! A shot, and what its camera seems to do.

use serde::{Deserialize, Serialize};

use crate::{cuts::Transition, time::Span};

/// Named for the camera: in a pan to the left, the picture moves to the right. The picture alone does not tell a
/// pan from a truck, or a zoom from a dolly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type)]
pub enum Move {
    #[serde(rename = "static")]
    Static,
    #[serde(rename = "pan left")]
    PanLeft,
    #[serde(rename = "pan right")]
    PanRight,
    #[serde(rename = "tilt up")]
    TiltUp,
    #[serde(rename = "tilt down")]
    TiltDown,
    #[serde(rename = "closer")]
    Closer,
    #[serde(rename = "farther")]
    Farther,
    #[serde(rename = "roll")]
    Roll,
    #[serde(rename = "shaky")]
    Shaky,
}

impl Move {
    pub fn name(self) -> &'static str {
        match self {
            Self::Static => "static",
            Self::PanLeft => "pan left",
            Self::PanRight => "pan right",
            Self::TiltUp => "tilt up",
            Self::TiltDown => "tilt down",
            Self::Closer => "closer",
            Self::Farther => "farther",
            Self::Roll => "roll",
            Self::Shaky => "shaky",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Shot {
    pub span: Span,
    /// Proposals, the largest first. There are none where the picture could not be followed.
    pub moves: Vec<Move>,
}

/// One stream's shots in order, and what parts them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct ShotList {
    pub stream: u32,
    pub shots: Vec<Shot>,
    pub transitions: Vec<Transition>,
}

//! Working apart: handing out packets, merging what comes back, and settling conflicts.

mod conflicts;
mod contents;
mod merge;
mod mismatch;
mod packet;
mod preview;
mod turns;

pub use conflicts::{ConflictList, ConflictView};
pub use contents::{PacketMedia, PacketPreview, PacketPurpose, PacketRequest};
pub use merge::MergeReport;
pub use mismatch::Mismatch;
pub use packet::{PacketMade, PacketPlan};
pub use preview::PersonWork;

//! Working apart: handing out packets, merging what comes back, and settling conflicts.

mod conflicts;
mod merge;
mod mismatch;
mod packet;

pub use conflicts::{ConflictList, ConflictView};
pub use merge::MergeReport;
pub use mismatch::Mismatch;
pub use packet::{PacketMade, PacketMedia, PacketPlan, PacketRequest};

//! The project file: one SQLite database holding a log of changes and the state that they add up to.
//!
//! Every write goes through [`Store::transact`], or through undo, redo and merge, which use the same [`Edit`].

mod arrivals;
mod backup;
mod bulk;
mod check;
mod conflicts;
mod edit;
mod error;
mod extract;
mod fields;
mod file;
mod handle;
mod held_edits;
mod history;
mod inspect;
mod limit;
mod live_values;
mod log;
mod merge;
mod order;
mod pace;
mod read;
mod record;
mod removal;
mod shutdown;
mod state;
mod typing;
mod undo;
mod unknown;
mod unmerge;
mod watch;

pub use arrivals::Arrival;
pub use backup::{UnverifiedBackup, project_id_of};
pub use bulk::Batch;
pub use conflicts::{Conflict, Side};
pub use edit::{Edit, Person, now_ms};
pub use error::{Result, StoreError};
pub use extract::Part;
pub use file::{SideReader, Store, is_project, scratch_beside};
pub use held_edits::HANDED_OUT_TO_RATE;
pub use history::{Action, Operation};
pub use inspect::Inspected;
pub use merge::{Effect, Merged};
pub use read::Reader;
pub use record::{Kind, Record};
pub use shutdown::{has_written_to, stop_writing, wait_for_writes};
pub use undo::Reverted;
pub use watch::FileState;

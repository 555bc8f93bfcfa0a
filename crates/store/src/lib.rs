//! The project file: one SQLite database holding a log of changes and the state that they add up to.
//!
//! Every write goes through [`Store::transact`], or through undo and redo, which use the same [`Edit`].

mod check;
mod edit;
mod error;
mod fields;
mod file;
mod history;
mod log;
mod read;
mod record;
mod typing;
mod undo;

pub use edit::{Edit, Person};
pub use error::{Result, StoreError};
pub use file::{Store, is_project, scratch_beside};
pub use history::{Action, Operation};
pub use read::Reader;
pub use record::{Kind, Record};
pub use undo::Reverted;

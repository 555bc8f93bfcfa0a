//! Models' runs, and the results that come of them.

pub mod results;
pub mod runs;

//! The taxonomy, the policies, the checks and the audit.

mod audit;
mod checks;
mod fixtures;
mod labels;
mod paper;
mod sets;
mod strict;
mod taxonomy;

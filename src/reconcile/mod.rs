//! What becomes of each file, given the ledger and what is there. Knows nothing of how the file was made.

mod ancestry;
pub mod branches;
mod clips;
pub mod content;
pub mod former;
mod generated;
pub mod imports;
pub mod index;
pub mod locate;
mod mark;
mod merging;
pub mod moves;
pub mod plan;
pub mod prune;
mod report;
mod reuse;
mod surroundings;
mod upgrade;

pub use content::object_key;
pub use report::{Change, ChangeKind, Dispute, DisputeKind, Report, Subject};

use crate::merge::Side;

/// What a build does with its plan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mode {
    /// Applies it.
    Build,
    /// Applies it, and replaces files that are in the way after backing them up.
    Force,
    /// Only reports it.
    Check,
    /// Applies it, and settles the disputes about these subjects, or all if there are none.
    Resolve(Side, Vec<Subject>),
    /// Removes the outputs that nobody has changed.
    Clean,
}

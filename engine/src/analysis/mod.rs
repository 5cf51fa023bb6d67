//! What can be told from rules alone: which variables they bind, in which order they run, and
//! which rows they need.

mod demand;
mod relevance;
mod safety;
mod strata;
mod variables;

pub use demand::{Demand, demand};
pub use relevance::{PartialRow, RelevanceWalk, RowSource};
pub use safety::{Unsafe, check_safety};
pub use strata::{Component, Dependency, NegativeCycle, Strata, stratify};

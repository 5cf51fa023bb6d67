//! What can be told from rules alone: which variables they bind, and in which order they run.

mod demand;
mod safety;
mod strata;
mod variables;

pub use demand::{Demand, demand};
pub use safety::{Unsafe, check_safety};
pub use strata::{Component, Dependency, NegativeCycle, Strata, stratify};

//! Datalog rules and the names of their relations: what `link` makes and `order` rearranges.

mod compiled;
mod names;

pub use compiled::{Compiled, ProofRole, StepPlan};
pub use names::Names;

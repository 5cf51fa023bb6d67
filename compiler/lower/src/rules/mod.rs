//! Datalog rules and the names of their relations: what `link` makes and `order` rearranges.

mod compiled;
mod makers;
mod names;

pub(crate) use compiled::Lookup;
pub use compiled::{Compiled, ProofRole, StepPlan};
pub(crate) use makers::{MakerId, Makers, Scoped};
pub use names::Names;

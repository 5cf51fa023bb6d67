//! Stratified Datalog: values, programs, text syntax, storage, evaluation and proofs.
//! An inner crate of acec: its API may change in any release.

mod analysis;
mod program;
mod serial;
pub mod syntax;
mod value;

pub use analysis::{Component, Dependency, NegativeCycle, Strata, Unsafe, check_safety, stratify};
pub use program::{
    Aggregate, AggregateKind, Atom, Comparison, Expression, Fact, Function, Literal, Origin,
    Program, Rule, Term, Test, Variable,
};
pub use value::{MAX_VALUE_BYTES, MAX_VALUE_DEPTH, MAX_VALUE_MEMBERS, MONTH, NoValue, SECOND};
pub use value::{Number, Symbol, Value};

//! Stratified Datalog: values, programs, text syntax, storage, evaluation and proofs.
//! An inner crate of acec: its API may change in any release.

mod program;
mod value;

pub use program::{
    Aggregate, AggregateKind, Atom, Comparison, Expression, Fact, Function, Literal, Origin,
    Program, Rule, Term, Test, Variable,
};
pub use value::{Number, Symbol, Value};

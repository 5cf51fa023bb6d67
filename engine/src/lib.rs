//! Stratified Datalog: values, programs, text syntax, storage, evaluation and proofs.
//! An inner crate of acec: its API may change in any release.

mod analysis;
mod database;
mod evaluate;
mod plan;
mod program;
mod serial;
mod settings;
mod state;
mod storage;
pub mod syntax;
mod value;
mod workers;

pub use analysis::{Component, Dependency, NegativeCycle, Strata, Unsafe, check_safety, stratify};
pub use database::{ColumnType, Database, FactsError, Loader, Malformation};
pub use program::{
    Aggregate, AggregateKind, Atom, Comparison, Expression, Fact, Function, Literal, Origin,
    Program, Rule, Term, Test, Variable,
};
pub use settings::{
    Counters, Error, Limit, MAX_RULE_VARIABLES, Progress, ProgressReport, Settings,
};
pub use value::{MAX_VALUE_BYTES, MAX_VALUE_DEPTH, MAX_VALUE_MEMBERS, MONTH, NoValue, SECOND};
pub use value::{Number, Symbol, Value};

//! Stratified Datalog: values, programs, text syntax, storage, evaluation and proofs.
//! An inner crate of acec: its API may change in any release.

mod analysis;
pub mod asp;
mod database;
mod evaluate;
mod interrupt;
mod plan;
mod program;
mod proof;
mod serial;
mod settings;
mod state;
mod storage;
pub mod syntax;
#[cfg(feature = "testing")]
pub mod testing;
mod value;
mod workers;

pub use analysis::{
    Component, Demand, Dependency, NegativeCycle, Strata, Unsafe, check_safety, demand, stratify,
};
pub use analysis::{PartialRow, RelevanceWalk, RowSource};
pub use database::{Code, Column, ColumnType, Database, FactsError, Loader, Malformation, Scale};
pub use interrupt::{Cancellation, Interrupt};
pub use program::{
    Aggregate, Atom, Expression, Fact, Literal, Origin, Program, Rule, Term, Variable,
};
pub use proof::{Bindings, Instance, Matches, Premise, Proof, Reason, Step, StepId};
pub use proof::{matches, prove, search, sketch_proof, try_prove, try_search};
pub use settings::{
    Counters, Error, Limit, MAX_RULE_VARIABLES, Progress, ProgressReport, Settings,
};
pub use value::{AggregateKind, Comparison, Function, Number, Symbol, Test, TextTest, Value};
pub use value::{Calendar, INSTANT, WEEKDAY};
pub use value::{MAX_VALUE_BYTES, MAX_VALUE_DEPTH, MAX_VALUE_MEMBERS, MONTH, NoValue, SECOND};
pub use workers::Workers;

//! DRS to stratified Datalog. An inner crate of acec: its API may change in any release.
//!
//! A DRS becomes a [`logic::Phrase`], and that a [`Unit`] of facts and clauses. [`link`] compiles
//! the units of a theory together and orders their rules. [`Wording`] goes the way back.

mod from_drs;
mod link;
pub mod logic;
mod order;
mod problem;
mod risks;
mod size;
mod to_drs;
mod unit;
mod values;

pub use from_drs::{Asked, Question};
pub use link::{
    Background, Compiled, Concern, Denial, Homes, Linked, Names, Query, Role, Step, Watch, link,
};
pub use order::{MayDerive, Use};
pub use problem::{Problem, Site};
pub use risks::{Risk, risks};
pub use to_drs::Wording;
pub use unit::{
    Clause, Conclusion, Maker, Stated, Survey, TableContents, Unit, Witness, shared_attributes,
};
pub use values::{Units, gap, number, quantity};

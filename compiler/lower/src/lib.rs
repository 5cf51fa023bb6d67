//! DRS to stratified Datalog. An inner crate of acec: its API may change in any release.
//!
//! A DRS becomes a [`logic::Phrase`], and that a [`Unit`] of facts and implications. [`link`]
//! compiles the units of a theory together and orders their rules. [`Wording`] goes the way back.
//! Phrases, units and [`Linked`] rules print themselves with `Display`.

mod domain;
mod from_drs;
mod link;
pub mod logic;
mod operators;
mod order;
mod own_units;
mod problem;
mod ranks;
mod risks;
mod rules;
pub mod schema;
mod size;
mod sum_units;
mod to_drs;
mod unit;
pub mod unknowns;
mod values;

pub use from_drs::{Asked, Moment, Question};
pub use link::{Background, Concern, Denial, Expected, Homes, Linked, Query, Watch, link};
pub use order::{MayDerive, Use};
pub use own_units::OwnUnits;
pub use problem::{Problem, Site};
pub use ranks::{Contest, Ranks};
pub use risks::{Risk, risks};
pub use rules::{Compiled, Names, ProofRole, StepPlan};
pub use to_drs::Wording;
pub use unit::{
    Conclusion, Implication, Maker, Stated, Survey, TableContents, Unit, Witness, collective,
    shared_by_all, shared_by_counted,
};
pub use values::{Units, gap, number, quantity};

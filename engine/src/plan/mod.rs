//! From a rule to the steps that evaluate it.
//!
//! A join binds one variable at a time, to the values that all atoms with that variable allow.
//! That is Generic Join (Ngo, Ré and Rudra), which keeps cyclic bodies within their worst-case
//! output. The order of the variables comes from the sizes of the tables, never from the text.

mod band;
mod compile;
mod estimate;
mod last_set;
mod projection;
mod query;
mod rewrite;
mod search;
mod sequence;
mod steps;

pub(crate) use band::{Band, Bound, FEW_KEYS};
pub(crate) use query::{Body, Condition, Operand, Query, Register, Source, Trigger};
pub(crate) use rewrite::Split;
pub(crate) use sequence::plan;
pub(crate) use steps::{Cursor, Grouping, Input, LastSet, Loop, Plan, SetLoop, Sink, Step};

use crate::storage::{RelationId, Table, Tables};

/// The tables that a run reads.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub tables: &'a Tables,
    pub seed: &'a Table,
    /// The relations that grow from round to round, so that each index needs upkeep. Sorted.
    pub growing: &'a [RelationId],
}

impl<'a> Scope<'a> {
    pub fn table(self, source: Source) -> &'a Table {
        match source {
            Source::Relation(relation) => &self.tables[relation],
            Source::Seed => self.seed,
        }
    }
}

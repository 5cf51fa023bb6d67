//! What a database holds: its program, the facts that were stated, and the model so far.

mod catalog;
mod model;
mod stated;

pub(crate) use catalog::{Catalog, Compiled, RuleId, Subrule};
pub(crate) use model::{Ledger, Model};
pub(crate) use stated::{Delta, Occurrence, Stated};

//! Evaluation: runs plans, takes recursion to its fixpoint, and keeps results up to date.

mod budget;
mod compute;
mod firing;
mod fixpoint;
mod fold;
mod join;
mod machine;
mod maintain;
mod output;
mod prepare;
mod sets;

pub(crate) use fixpoint::Evaluation;
pub(crate) use maintain::Edits;

//! Evaluation: runs plans, takes recursion to its fixpoint, and keeps results up to date.

mod bands;
mod blocks;
mod budget;
mod compute;
mod firing;
mod fixpoint;
mod fold;
mod join;
mod loops;
mod machine;
mod maintain;
mod memo;
mod output;
mod pairs;
mod prepare;
mod sets;

pub(crate) use fixpoint::Evaluation;
pub(crate) use maintain::Edits;

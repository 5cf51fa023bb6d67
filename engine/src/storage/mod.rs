//! Rows of 32-bit ids, in persistent tries. A clone shares everything, and a change copies only
//! the nodes on its path.
//!
//! Invariant: no count that evaluation reads depends on the shape that a trie happens to have.
//! That keeps the work counters the same however the work was divided among threads.

mod bitmap;
mod build;
mod columns;
mod dictionary;
mod groups;
mod interner;
mod marks;
mod merge;
mod names;
mod packed;
mod paged;
mod prefetch;
mod radix;
mod set;
mod sort;
mod statistics;
mod table;
mod tables;
mod trie;
mod union;
mod walk;

pub(crate) use columns::Selection;
pub(crate) use dictionary::Dictionary;
pub(crate) use groups::Groups;
pub(crate) use interner::{
    Id, Interner, NO_ID, inline_id, inline_integer, is_inline, is_name, order_as_ids, own_id,
};
pub(crate) use paged::Paged;
pub(crate) use set::retain;
pub(crate) use sort::{sort_by_first, sort_rows};
pub(crate) use table::{Order, Table};
pub(crate) use tables::{RelationId, Tables};
pub(crate) use trie::{Trie, View};
pub(crate) use union::{Filter, Union};
pub(crate) use walk::Rows;

#[cfg(test)]
mod tests;

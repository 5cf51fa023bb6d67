//! Each workload, planned by hand on datafrog. Every printed relation is materialised.

mod andersen;
mod chain;
mod rbac;
mod sg;
mod taxonomy;
mod tc;
mod triangles;

use datafrog::{Relation, Variable};

use crate::workload::{Pair, Workload};

pub const WORKLOADS: &[(&str, Workload)] = &[
    ("tc", tc::run),
    ("sg", sg::run),
    ("andersen", andersen::run),
    ("triangles", triangles::run),
    ("rbac", rbac::run),
    ("taxonomy", taxonomy::run),
    ("chain", chain::run),
];

/// Indexes rows by their second column.
fn flipped(rows: &[Pair]) -> Relation<Pair> {
    rows.iter().map(|&(x, y)| (y, x)).collect()
}

/// `Relation::from_join` for joins whose cost is mostly sorting their output:
/// the rows are sorted as integers, which is faster than as tuples.
fn join(
    left: &Relation<Pair>,
    right: &Relation<Pair>,
    logic: impl Fn(u32, u32, u32) -> Pair,
) -> Relation<Pair> {
    let packed = Relation::from_join(left, right, |&key, &l, &r| {
        let (x, y) = logic(key, l, r);
        (u64::from(x) << 32) | u64::from(y)
    });
    // Both forms have the same order, so the rows stay sorted.
    let elements = packed
        .iter()
        .map(|&row| ((row >> 32) as u32, row as u32))
        .collect();
    Relation { elements }
}

/// Counts a finished variable without merging its batches, which are disjoint.
fn size<T: Ord>(variable: &Variable<T>) -> usize {
    variable
        .stable
        .borrow()
        .iter()
        .map(|batch| batch.len())
        .sum()
}

//! Making tries in bulk, from rows or from sets under keys.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use smallvec::SmallVec;

use super::radix::Radix;
use super::trie::FLAT_ROWS;
use super::{Id, Trie, Union, View};
use crate::workers::worth_sharing;

impl Trie {
    /// A flat trie. The rows must be sorted and distinct.
    pub(super) fn tabulate(rows: usize, width: usize, cell: impl Fn(usize, usize) -> Id) -> Self {
        let mut cells = SmallVec::<[Id; 2 * FLAT_ROWS]>::with_capacity(rows * width);
        for column in 0..width {
            cells.extend((0..rows).map(|row| cell(row, column)));
        }
        Self::flat(rows, &cells)
    }

    /// Takes the rows that lie one after another in `cells`, in any order and with repeats.
    pub fn of_rows(cells: &mut Vec<Id>, width: usize) -> Self {
        match width {
            0 => unreachable!("rows of no columns leave no cells"),
            1 => return Union::of_unsorted(cells),
            2 => sort_rows::<2, _>(cells, |&[a, b]| u64::from(a) << 32 | u64::from(b)),
            3 => sort_rows::<3, _>(cells, |&[a, b, c]| (u64::from(a) << 32 | u64::from(b), c)),
            4 => sort_rows::<4, _>(cells, |&row| row),
            _ => sort_wide_rows(cells, width),
        }
        let trie = of_sorted_rows(cells, width, 0);
        cells.clear();
        trie
    }

    /// The rows that pass `test`, which sees them one by one.
    pub fn filter(&self, test: impl Fn(&[Id]) -> bool) -> Self {
        let (mut rows, mut cells) = (self.view().rows(), Vec::new());
        while let Some(row) = rows.next_row() {
            match row {
                _ if !test(row) => {}
                [] => return self.clone(),
                _ => cells.extend_from_slice(row),
            }
        }
        Self::of_rows(&mut cells, self.view().width().max(1))
    }

    /// The distinct rows made of these `columns` of `rows`.
    pub fn projection(rows: View, columns: &[u32]) -> Self {
        /// Bounds the memory for unpacking, which can take far more than the bitmaps did.
        const BATCH_CELLS: usize = 1 << 24;
        let Some(&last) = columns.iter().max() else {
            return if rows.is_empty() {
                Self::EMPTY
            } else {
                Self::of_row(&[])
            };
        };
        let mut cells = Vec::with_capacity(BATCH_CELLS.min(rows.len() * columns.len()));
        let mut result = Self::EMPTY;
        rows.for_each_prefix(last as usize, &mut |prefix, rest| {
            rest.for_each(|id, _| {
                for &column in columns {
                    cells.push(prefix.get(column as usize).copied().unwrap_or(id));
                }
                if cells.len() + columns.len() > BATCH_CELLS {
                    result.absorb(Self::of_rows(&mut cells, columns.len()));
                }
            });
        });
        result.absorb(Self::of_rows(&mut cells, columns.len()));
        result
    }
}

/// Sorts the rows and drops repeats.
fn sort_rows<const WIDTH: usize, K: Ord>(
    cells: &mut Vec<Id>,
    key: impl Fn(&[Id; WIDTH]) -> K + Sync,
) {
    let (rows, _) = cells.as_chunks_mut::<WIDTH>();
    match worth_sharing(rows.len()) {
        true => rows.par_sort_unstable_by_key(&key),
        false => rows.sort_unstable_by_key(&key),
    }
    let mut kept = rows.len().min(1);
    for next in 1..rows.len() {
        rows[kept] = rows[next];
        kept += usize::from(rows[kept] != rows[kept - 1]);
    }
    cells.truncate(kept * WIDTH);
}

fn sort_wide_rows(cells: &mut Vec<Id>, width: usize) {
    let mut rows: Vec<&[Id]> = cells.chunks_exact(width).collect();
    rows.sort_unstable();
    rows.dedup();
    *cells = rows.concat();
}

/// The trie of the columns from `column` on. The rows agree on those before it.
fn of_sorted_rows(cells: &[Id], width: usize, column: usize) -> Trie {
    let rows = cells.len() / width;
    let cell = |row: usize, at: usize| cells[row * width + column + at];
    if column + 1 == width {
        let ids: SmallVec<[Id; 64]> = (0..rows).map(|row| cell(row, 0)).collect();
        return Trie::of_sorted(&ids);
    }
    if rows <= FLAT_ROWS {
        return Trie::tabulate(rows, width - column, cell);
    }
    let child = |rows: Range<usize>, same_key: bool| {
        let cells = &cells[rows.start * width..rows.end * width];
        of_sorted_rows(cells, width, column + usize::from(same_key))
    };
    let radix = Radix::partition(rows, width - column, |row| cell(row, 0), child);
    Trie::Radix(Arc::new(radix))
}

/// Sets of last columns under their keys, in any order and with repeats.
#[derive(Default)]
pub(crate) struct Groups {
    keys: Vec<Id>,
    sets: Vec<Trie>,
    bytes: usize,
}

type Group<'a> = (&'a [Id], Trie);

impl Groups {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, key: &[Id], set: Trie) {
        self.bytes += size_of::<Group>() + set.bytes();
        self.keys.extend_from_slice(key);
        self.sets.push(set);
    }

    pub fn take(&mut self, union: &mut Union) -> Trie {
        if self.sets.is_empty() {
            return Trie::EMPTY;
        }
        let keys = self.keys.chunks_exact(self.keys.len() / self.sets.len());
        let mut groups: Vec<Group> = keys.zip(self.sets.drain(..)).collect();
        if !groups.is_sorted_by(|a, b| a.0 < b.0) {
            groups.sort_unstable_by(|a, b| a.0[0].cmp(&b.0[0]).then_with(|| a.0.cmp(b.0)));
            for run in groups
                .chunk_by_mut(|a, b| a.0 == b.0)
                .filter(|run| run.len() > 1)
            {
                run.iter().for_each(|(_, set)| union.add(set.view()));
                run[0].1 = union.take(&[]);
            }
            groups.dedup_by(|a, b| a.0 == b.0);
        }
        let trie = of_sorted_groups(&groups, 0);
        drop(groups);
        self.keys.clear();
        self.bytes = 0;
        trie
    }
}

fn of_sorted_groups(groups: &[Group], column: usize) -> Trie {
    let width = groups[0].0.len() - column + 1;
    if width == 1 {
        return groups[0].1.clone();
    }
    let fits = |rows: usize, (_, set): &Group| Some(rows + set.len()).filter(|&it| it <= FLAT_ROWS);
    if let Some(rows) = groups.iter().try_fold(0, fits) {
        let mut cells = SmallVec::<[Id; 2 * FLAT_ROWS]>::new();
        for at in column..column + width - 1 {
            for (key, set) in groups {
                cells.extend(std::iter::repeat_n(key[at], set.len()));
            }
        }
        for (_, set) in groups {
            set.view().for_each(|id, _| cells.push(id));
        }
        return Trie::flat(rows, &cells);
    }
    let child = |range: Range<usize>, same_key: bool| {
        of_sorted_groups(&groups[range], column + usize::from(same_key))
    };
    let radix = Radix::partition(groups.len(), width, |at| groups[at].0[column], child);
    Trie::Radix(Arc::new(radix))
}

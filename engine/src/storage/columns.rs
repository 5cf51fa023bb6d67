//! Tries that are made of columns, and columns that are taken out of tries. Wide rows lie in flat
//! nodes, a column at a time, so neither takes a step for each cell.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::build::BATCH_CELLS;
use super::radix::Radix;
use super::sort::sort_by_first;
use super::trie::FLAT_ROWS;
use super::{Id, Order, Trie, View};
use crate::workers::map_each;

/// The most wide rows that one flat node takes, if their keys differ only in the last byte.
const WIDE_ROWS: usize = 1024;

/// Some columns of the rows that do not have certain ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub columns: Order,
    /// A row with this id in this column is left out.
    pub unless: Vec<(u32, Id)>,
}

impl Trie {
    /// Takes rows in any order and with repeats. There must be a column, and all have one length.
    pub fn of_columns(mut columns: Vec<Vec<Id>>) -> Self {
        let (rows, width) = (columns[0].len(), columns.len());
        if let [first, second] = &columns[..] {
            let mut cells = Vec::from_iter(first.iter().zip(second).flat_map(|(&a, &b)| [a, b]));
            return Self::of_rows(&mut cells, 2);
        } else if width == 1 || rows == 0 {
            return Self::of_rows(&mut columns[0], 1);
        }
        if !columns[0].is_sorted_by(|a, b| a < b) {
            let row = |&(_, at): &(Id, u32)| columns.iter().map(move |it| it[at as usize]);
            let mut order = Vec::from_iter(columns[0].iter().copied().zip(0..));
            let finish = |run: &mut [(Id, u32)]| {
                run.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| row(a).cmp(row(b))));
            };
            sort_by_first(&mut order, |it| it.0, &finish);
            order.dedup_by(|a, b| a.0 == b.0 && row(a).eq(row(b)));
            let gather = |column: Vec<Id>| order.iter().map(|it| column[it.1 as usize]).collect();
            columns = map_each(columns, rows, gather);
        }
        of_sorted_columns(&columns, 0..columns[0].len())
    }

    /// The distinct rows of a selection, which must have a column.
    pub fn selection(rows: View, selection: &Selection) -> Self {
        let width = selection.columns.len();
        match rows {
            // The keys stay where they are, so each slot is a task of its own.
            View::Radix(radix) if !radix.is_leaf() && selection.columns[0] == 0 && width > 1 => {
                let (low, high) = radix.bounds();
                let mut result = Radix::covering(low, high, width);
                result.edit_each(
                    rows.len(),
                    |index| Some(&radix.slots[index]).filter(|it| !it.is_empty()),
                    |slot, rows| *slot = Self::selection(rows.view(), selection),
                );
                match result.size.rows {
                    0 => Self::EMPTY,
                    _ => Self::Radix(Arc::new(result)),
                }
            }
            _ => {
                let mut gatherer = Gatherer::new(selection);
                gatherer.cells.reserve(BATCH_CELLS.min(rows.len() * width));
                gatherer.visit(rows);
                gatherer.flush();
                gatherer.result
            }
        }
    }
}

fn of_sorted_columns(columns: &[Vec<Id>], rows: Range<usize>) -> Trie {
    let keys = &columns[0][rows.clone()];
    let is_close = (keys[0] ^ keys[keys.len() - 1]) < 256 && columns.len() > 2;
    if columns.len() == 1 {
        return Trie::of_sorted(keys);
    } else if keys.len() <= if is_close { WIDE_ROWS } else { FLAT_ROWS } {
        let parts = SmallVec::<[_; 16]>::from_iter(columns.iter().map(|it| &it[rows.clone()]));
        return Trie::flat(keys.len(), &parts.concat());
    }
    let child = |part: Range<usize>, same_key: bool| {
        let part = rows.start + part.start..rows.start + part.end;
        of_sorted_columns(&columns[usize::from(same_key)..], part)
    };
    let radix = Radix::partition(keys.len(), columns.len(), |row| keys[row], child);
    Trie::Radix(Arc::new(radix))
}

struct Gatherer<'a> {
    selection: &'a Selection,
    /// How many of the first columns the selection reads.
    depth: usize,
    /// The ids above the node that is being visited.
    prefix: Order,
    cells: Vec<Id>,
    result: Trie,
}

impl<'a> Gatherer<'a> {
    fn new(selection: &'a Selection) -> Self {
        let read =
            (selection.columns.iter().copied()).chain(selection.unless.iter().map(|it| it.0));
        Self {
            selection,
            depth: read.max().map_or(0, |last| last as usize + 1),
            prefix: Order::new(),
            cells: Vec::new(),
            result: Trie::EMPTY,
        }
    }

    fn visit(&mut self, rows: View) {
        let above = self.prefix.len();
        match rows {
            _ if rows.is_empty() => {}
            _ if above == self.depth => self.take(1, |_, _| unreachable!("all is in the prefix")),
            View::Flat(flat)
                if let (0, &[a, b], []) = (
                    above,
                    &self.selection.columns[..],
                    &self.selection.unless[..],
                ) =>
            {
                let [a, b] = [a, b].map(|at| flat.column(at as usize));
                let start = self.cells.len();
                self.cells.resize(start + 2 * flat.len(), 0);
                let pairs = self.cells[start..].as_chunks_mut().0.iter_mut();
                pairs
                    .zip(a)
                    .zip(b)
                    .for_each(|((pair, &a), &b)| *pair = [a, b]);
                self.keep_to_batch();
            }
            View::Flat(flat) => self.take(flat.len(), |row, at| flat.cell(row, at - above)),
            View::Radix(radix) if !radix.is_leaf() => {
                (radix.entries()).for_each(|(_, slot)| self.visit(slot.view()));
            }
            View::Bitmap(_) | View::Packed(_) | View::Radix(_) => rows.for_each(|key, rest| {
                self.prefix.push(key);
                self.visit(rest);
                self.prefix.pop();
            }),
        }
    }

    /// Takes so many rows, whose cells beyond the prefix `cell` gives.
    #[inline]
    fn take(&mut self, rows: usize, cell: impl Fn(usize, usize) -> Id) {
        let (Selection { columns, unless }, prefix) = (self.selection, &self.prefix[..]);
        let cell = |row, at: u32| match prefix.get(at as usize) {
            Some(&id) => id,
            None => cell(row, at as usize),
        };
        let is_kept = |&row: &usize| unless.iter().all(|&(at, id)| cell(row, at) != id);
        match (&columns[..], &unless[..]) {
            (&[a], []) => self.cells.extend((0..rows).map(|row| cell(row, a))),
            (&[a, b], []) => {
                (self.cells).extend((0..rows).flat_map(|row| [cell(row, a), cell(row, b)]))
            }
            (columns, _) => (0..rows)
                .filter(is_kept)
                .for_each(|row| self.cells.extend(columns.iter().map(|&at| cell(row, at)))),
        }
        self.keep_to_batch();
    }

    fn keep_to_batch(&mut self) {
        if self.cells.len() > BATCH_CELLS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let rows = Trie::of_rows(&mut self.cells, self.selection.columns.len());
        self.result.absorb(rows);
    }
}

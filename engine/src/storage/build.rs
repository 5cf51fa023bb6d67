//! Making tries in bulk, from rows.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::packed::{self, Packer};
use super::radix::Radix;
use super::sort::sort_rows;
use super::trie::FLAT_ROWS;
use super::{Id, Selection, Trie, Union, View};

/// Bounds the memory for unpacking, which can take far more than the bitmaps did.
pub(super) const BATCH_CELLS: usize = 1 << 24;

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
            _ => sort_rows(cells, width),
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
        let Some(&last) = columns.iter().max() else {
            return if rows.is_empty() {
                Self::EMPTY
            } else {
                Self::of_row(&[])
            };
        };
        if rows.width() > 2 {
            let (columns, unless) = (columns.into(), Vec::new());
            return Self::selection(rows, &Selection { columns, unless });
        }
        let mut cells = Vec::with_capacity(BATCH_CELLS.min(rows.len() * columns.len()));
        let (mut result, mut buffer) = (Self::EMPTY, Vec::new());
        rows.for_each_prefix(last as usize, &mut |prefix, rest| {
            let ids = rest.listed(&mut buffer);
            match (columns, prefix) {
                ([1, 0], &[key]) if let [id] = ids => cells.extend_from_slice(&[*id, key]),
                ([1, 0], &[key]) => cells.extend(ids.iter().flat_map(|&id| [id, key])),
                ([_], _) => cells.extend_from_slice(ids),
                _ => ids.iter().for_each(|&id| {
                    cells.extend(
                        columns
                            .iter()
                            .map(|&at| prefix.get(at as usize).map_or(id, |it| *it)),
                    );
                }),
            }
            if cells.len() > BATCH_CELLS {
                result.absorb(Self::of_rows(&mut cells, columns.len()));
            }
        });
        result.absorb(Self::of_rows(&mut cells, columns.len()));
        result
    }
}

/// The trie of the columns from `column` on. The rows agree on those before it.
fn of_sorted_rows(cells: &[Id], width: usize, column: usize) -> Trie {
    let rows = cells.len() / width;
    let cell = |row: usize, at: usize| cells[row * width + column + at];
    if column + 1 == width {
        let ids: SmallVec<[Id; 64]> = (0..rows).map(|row| cell(row, 0)).collect();
        return Trie::of_sorted(&ids);
    }
    if let (2, 0, (pairs @ [first, .., last], _)) = (width, column, cells.as_chunks::<2>())
        && packed::suits(rows, (first[0], last[0]), || {
            1 + pairs.windows(2).filter(|it| it[0][0] != it[1][0]).count()
        })
    {
        return Packer::of_pairs(pairs);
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

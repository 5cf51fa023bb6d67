//! Rows of a table in one position of its template, for work that is done once for equal cells.

use std::ops::Range;

use super::columns::{Column, Skipped};
use super::plain::Plain;

pub(crate) struct Stretch<'a> {
    pub(super) rows: Range<usize>,
    /// The one column that decides the values, if there is one.
    pub(super) column: Option<&'a Column>,
    /// Whether a plain cell of the column has the value that it spells.
    pub(super) is_as_spelt: bool,
    /// The unit of a plain decimal.
    pub unit: Option<&'a str>,
}

impl<'a> Stretch<'a> {
    /// For rows of which nothing is known.
    pub(super) fn of(rows: Range<usize>) -> Self {
        Self {
            rows,
            column: None,
            is_as_spelt: false,
            unit: None,
        }
    }

    /// Visits rows that have each value between them, in ascending order, each with its value if
    /// that is plain. The first row with any value is among them.
    #[inline]
    pub fn for_each_distinct(&self, mut visit: impl FnMut(usize, Option<Plain<'a>>)) {
        let Some(column) = self.column else {
            return self.rows.clone().for_each(|row| visit(row, None));
        };
        for alike in column.distinct(self.rows.start, Skipped::NONE) {
            visit(
                alike.row,
                if self.is_as_spelt {
                    alike.plain()
                } else {
                    None
                },
            );
        }
    }

    /// Rows that have each name of several words between them, in ascending order.
    pub fn rows_with_long_names(&self) -> impl Iterator<Item = usize> {
        let skipped = if self.is_as_spelt {
            Skipped::PLAIN
        } else {
            Skipped::NONE
        };
        let alike =
            (self.column.into_iter()).flat_map(move |it| it.distinct(self.rows.start, skipped));
        (alike.map(|it| it.row)).chain(self.column.map_or(self.rows.clone(), |_| 0..0))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Gives each row what `distinct` holds for the visited row that stands for it.
    pub fn spread<T: Copy>(&self, distinct: &[T], rows: &mut [T]) {
        let Some(column) = self.column else {
            return rows.copy_from_slice(distinct);
        };
        for (row, &entry) in rows.iter_mut().zip(column.cells()) {
            *row = distinct[usize::from(entry)];
        }
    }
}

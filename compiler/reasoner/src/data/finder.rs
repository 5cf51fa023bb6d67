//! Finds the row that a proof cites.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use acec_drs::{Cell, Location};
use acec_engine::Value;
use rustc_hash::FxHasher;

use super::values::Values;

/// An index costs about as much as scanning the table this often.
const SCANS_BEFORE_INDEX: usize = 8;

/// It serves one table. A few proofs scan that, and many use an index.
#[derive(Default)]
pub(crate) struct RowFinder {
    rows_scanned: AtomicUsize,
    /// The hash of each row's values with the row's number, sorted.
    index: OnceLock<Vec<(u32, u32)>>,
}

impl RowFinder {
    /// The place of the first row that gives `cells` these values. `None` stands for an empty cell.
    pub fn find(
        &self,
        rows: &dyn Values,
        cells: &[Cell],
        values: &[Option<Value>],
    ) -> Option<Location> {
        let positions = Vec::from_iter(cells.iter().map(|cell| rows.position(cell)));
        let value =
            |row: usize, position: usize| rows.datum(row, position, &mut String::new()).value();
        let is_match = |row: &usize| {
            positions
                .iter()
                .zip(values)
                .all(|(&at, it)| value(*row, at) == *it)
        };
        if self.rows_scanned.load(Ordering::Relaxed) < SCANS_BEFORE_INDEX * rows.len() {
            let found = (0..rows.len()).find(is_match);
            (self.rows_scanned).fetch_add(found.map_or(rows.len(), |it| it + 1), Ordering::Relaxed);
            return Some(rows.locate(found?));
        }
        let index = self.index.get_or_init(|| {
            let entry = |row| (hash(positions.iter().map(|&at| value(row, at))), row as u32);
            let mut index = Vec::from_iter((0..rows.len()).map(entry));
            index.sort_unstable();
            index
        });
        let wanted = hash(values.iter());
        let alike = index[index.partition_point(|it| it.0 < wanted)..].iter();
        let mut alike = alike
            .take_while(|it| it.0 == wanted)
            .map(|it| it.1 as usize);
        Some(rows.locate(alike.find(is_match)?))
    }
}

fn hash(values: impl Iterator<Item = impl Hash>) -> u32 {
    let mut hasher = FxHasher::default();
    values.for_each(|it| it.hash(&mut hasher));
    (hasher.finish() >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Datum;

    /// Row `n` holds half of `n`. It counts the cells that are read.
    struct Halves(usize, AtomicUsize);

    impl Values for Halves {
        fn position(&self, _: &Cell) -> usize {
            0
        }

        fn len(&self) -> usize {
            self.0
        }

        fn datum<'a>(&'a self, row: usize, _: usize, _: &'a mut String) -> Datum<'a> {
            self.1.fetch_add(1, Ordering::Relaxed);
            Datum::Number((row / 2).into())
        }

        fn origin(&self, row: usize) -> (&str, usize) {
            ("halves", row + 1)
        }

        fn locate(&self, row: usize) -> Location {
            crate::data::rows::quote_row("halves", row + 1, std::iter::empty(), None)
        }
    }

    #[test]
    fn citing_every_row_reads_each_a_few_times() {
        let (rows, finder) = (Halves(2000, AtomicUsize::new(0)), RowFinder::default());
        let cells = [Cell {
            pattern: "{{1}}".into(),
            kind: acec_drs::CellKind::Value,
        }];
        for half in 0..=1000 {
            let found = finder.find(&rows, &cells, &[Some(Value::from(half))]);
            let first = (half < 1000).then_some(2 * half as usize + 1);
            assert_eq!(found.map(|it| it.line_and_column().0), first);
        }
        assert!(rows.1.into_inner() <= 11 * 2000);
    }
}

//! The rows of a long answer. Each distinct value is spelt once, and a row is a number for each column.

use acec_engine::{Database, Workers};
use acec_lower::Units;

use super::value::Value;

/// Sorted rows of spellings, for the front ends of acec. It is no part of the stable API.
#[derive(Debug)]
pub struct Listing {
    columns: Vec<ListedColumn>,
    /// Row after row, the place of each cell among the spellings of its column.
    cells: Vec<u32>,
}

/// The distinct values of a column.
#[derive(Debug, Default)]
pub(crate) struct ListedColumn {
    /// The spellings: first of the values that are no names, and then of the names.
    text: String,
    ends: Vec<usize>,
    pub values: Vec<acec_engine::Value>,
    pub units: Units,
}

impl ListedColumn {
    pub fn push(&mut self, spelling: &str) {
        self.text.push_str(spelling);
        self.ends.push(self.text.len());
    }

    #[inline]
    fn spelling(&self, at: u32) -> &str {
        let start = at.checked_sub(1).map_or(0, |it| self.ends[it as usize]);
        &self.text[start..self.ends[at as usize]]
    }

    /// The places of the spellings in their order, unless two are the same.
    fn sorted(&self, workers: &Workers) -> Option<Vec<u32>> {
        let all = || (0..self.ends.len() as u32).map(|at| (self.spelling(at).as_bytes(), at));
        let first = all().next().map_or(&[][..], |it| it.0);
        let shared = all().fold(first, |start, (text, _)| match text.starts_with(start) {
            true => start,
            false => &start[..start.iter().zip(text).take_while(|(a, b)| a == b).count()],
        });
        // The first bytes that differ decide most comparisons.
        let key = |text: &[u8]| {
            let rest = &text[shared.len()..];
            u64::from_be_bytes(std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)))
        };
        let mut sorted = Vec::from_iter(all().map(|(text, at)| (key(text), at)));
        let order = |a: &(u64, u32), b: &(u64, u32)| {
            (a.0.cmp(&b.0)).then_with(|| self.spelling(a.1).cmp(self.spelling(b.1)))
        };
        workers.sort(&mut sorted, order);
        let are_distinct = sorted.is_sorted_by(|a, b| order(a, b).is_lt());
        are_distinct.then(|| sorted.iter().map(|it| it.1).collect())
    }
}

impl Listing {
    /// Takes each column with the value of each row, as its place among the spellings. There must
    /// be a column. `None` if two values of one are spelt alike.
    pub(crate) fn new(columns: Vec<(ListedColumn, Vec<u32>)>, database: &Database) -> Option<Self> {
        let (width, rows) = (columns.len(), columns[0].1.len());
        let (mut cells, mut orders) = (vec![0; rows * width], Vec::new());
        for (at, (column, places)) in columns.iter().enumerate() {
            let sorted = column.sorted(database.workers())?;
            let mut ranks = vec![0; sorted.len()];
            (sorted.iter().zip(0..)).for_each(|(&place, rank)| ranks[place as usize] = rank);
            for (row, &place) in places.iter().enumerate() {
                cells[row * width + at] = ranks[place as usize];
            }
            orders.push(sorted);
        }
        database.sort_rows(&mut cells, width);
        for (at, sorted) in orders.iter().enumerate() {
            for cell in cells.iter_mut().skip(at).step_by(width) {
                *cell = sorted[*cell as usize];
            }
        }
        let columns = columns.into_iter().map(|it| it.0).collect();
        Some(Self { columns, cells })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Visits the cells of each row: its spelling, and whether it is a name.
    pub fn try_for_each<'a, E>(
        &'a self,
        mut visit: impl FnMut(&[(&'a str, bool)]) -> Result<(), E>,
    ) -> Result<(), E> {
        // The spellings of a block are fetched first, so that they wait for memory together.
        const BLOCK: usize = 128;
        let (width, mut block) = (self.width(), Vec::new());
        for cells in self.cells.chunks(BLOCK * width) {
            block.resize(cells.len(), ("", false));
            for (first, column) in self.columns.iter().enumerate() {
                for at in (first..cells.len()).step_by(width) {
                    block[at] = (
                        column.spelling(cells[at]),
                        cells[at] as usize >= column.values.len(),
                    );
                }
            }
            block.chunks(width).try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// Whether it has no row.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub(super) fn spellings(&self) -> Vec<Vec<Option<String>>> {
        let owned = |(column, &at): (&ListedColumn, &u32)| Some(column.spelling(at).to_owned());
        let rows = self.cells.chunks(self.width());
        (rows.map(|row| self.columns.iter().zip(row).map(owned).collect())).collect()
    }

    pub(super) fn typed_rows(&self) -> Vec<Vec<Value>> {
        let typed = |(column, &at): (&ListedColumn, &u32)| match column.values.get(at as usize) {
            Some(value) => Value::of(value, &column.units),
            None => Value::Name(column.spelling(at).to_owned()),
        };
        let rows = self.cells.chunks(self.width());
        (rows.map(|row| self.columns.iter().zip(row).map(typed).collect())).collect()
    }
}

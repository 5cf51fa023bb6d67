//! How many distinct values each column has, estimated from a sample that is always the same.

use super::{Id, View};

const SAMPLE_ROWS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Statistics {
    /// The size of the table when it was sampled.
    pub rows: usize,
    pub distinct: Vec<f64>,
}

impl Statistics {
    pub fn of(rows: View, width: usize) -> Self {
        let mut sampler = Sampler {
            stride: rows.len().div_ceil(SAMPLE_ROWS),
            next: 0,
            passed: 0,
            row: Vec::new(),
            columns: vec![Vec::new(); width],
        };
        sampler.visit(rows);
        let columns = sampler.columns.iter_mut();
        Self {
            rows: rows.len(),
            distinct: columns.map(|ids| distinct(ids, rows.len())).collect(),
        }
    }
}

/// Takes one row from each `stride` rows.
struct Sampler {
    stride: usize,
    /// The rank of the next row to take.
    next: usize,
    passed: usize,
    row: Vec<Id>,
    columns: Vec<Vec<Id>>,
}

impl Sampler {
    fn visit(&mut self, view: View) {
        match view {
            _ if self.passed + view.len() <= self.next => self.passed += view.len(),
            _ if self.row.len() == self.columns.len() => self.take_row(),
            View::Radix(radix) if !radix.is_leaf() => {
                radix
                    .entries()
                    .for_each(|(_, slot)| self.visit(slot.view()));
            }
            View::Flat(_) | View::Bitmap(_) | View::Packed(_) | View::Radix(_) => {
                view.for_each(|key, rest| {
                    self.row.push(key);
                    self.visit(rest);
                    self.row.pop();
                })
            }
        }
    }

    fn take_row(&mut self) {
        for (column, &id) in self.columns.iter_mut().zip(&self.row) {
            column.push(id);
        }
        self.passed += 1;
        // An offset that varies keeps the stride from falling in step with the data.
        let taken = self.columns[0].len();
        let offset = (taken as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        self.next = taken * self.stride + offset as usize % self.stride;
    }
}

/// Chao's estimate: the more values were seen just once, the more were not seen at all.
fn distinct(sample: &mut [Id], rows: usize) -> f64 {
    sample.sort_unstable();
    let (Some(low), Some(high)) = (sample.first(), sample.last()) else {
        return 1.0;
    };
    let (mut seen, mut once, mut twice) = (0.0, 0.0, 0.0);
    for run in sample.chunk_by(|a, b| a == b) {
        seen += 1.0;
        once += f64::from(run.len() == 1);
        twice += f64::from(run.len() == 2);
    }
    let at_most = seen + once * (rows as f64 / sample.len() as f64 - 1.0);
    let estimate = match twice > 0.0 {
        true => seen + once * once / (2.0 * twice),
        false => at_most,
    };
    estimate.min(at_most).min(f64::from(high - low) + 1.0)
}

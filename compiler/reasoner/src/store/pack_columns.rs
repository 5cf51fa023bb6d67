//! A table's columns in the spelling of stores.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::facts::key;
use super::packs::{entry, hash};
use super::sample::VALUES_READ;
use crate::data::{Datum, Values};

/// More equal hashes than this are taken for equal values.
const MAX_COLLISIONS: usize = 8;

#[derive(Default)]
pub(super) struct Column {
    /// The spellings of its values. Rows that are near each other share one.
    text: String,
    /// Where each spelling starts, and where the last one ends.
    bounds: Vec<usize>,
    hashes: Vec<u32>,
    /// The number of each row's spelling.
    spellings: Vec<u32>,
    /// Each unit of its amounts.
    pub units: BTreeMap<String, Unit>,
    /// The index of all its rows.
    pub entries: Vec<i64>,
    /// Whether no two rows have the same value.
    pub is_key: bool,
}

pub(super) struct Unit {
    first_row: u32,
    /// Whether its amounts are compared in this very unit, so that a spelling is its own key.
    is_base: bool,
}

impl Column {
    pub fn of(rows: &dyn Values, position: usize) -> Self {
        let mut column = Self {
            bounds: vec![0],
            spellings: vec![0; rows.len()],
            ..Self::default()
        };
        let (mut buffer, mut start) = (String::new(), 0);
        for stretch in rows.stretches(position) {
            let mut distinct = Vec::new();
            stretch.for_each_distinct(|row, _| {
                distinct.push(column.add(rows.datum(row, position, &mut buffer), row))
            });
            stretch.spread(&distinct, &mut column.spellings[start..][..stretch.len()]);
            start += stretch.len();
        }
        column.entries = index((0..rows.len() as u32).map(|row| column.hash(row)));
        let is_key = column.runs().all(|run| column.are_distinct(run));
        Self { is_key, ..column }
    }

    /// Spells a value, and returns the spelling's number.
    fn add(&mut self, datum: Datum, row: usize) -> u32 {
        let start = self.text.len();
        write!(self.text, "{datum}").expect("a string takes any text");
        let is_own_key = match datum {
            Datum::Amount(_, unit) if let Some(known) = self.units.get(unit) => known.is_base,
            Datum::Amount(_, unit) => {
                let (first_row, is_base) = (row as u32, is_base(unit));
                self.units.insert(unit.into(), Unit { first_row, is_base });
                is_base
            }
            _ => true,
        };
        self.hashes.push(match is_own_key {
            true => hash(&self.text[start..]),
            false => hash(&key(datum.value().as_ref())),
        });
        self.bounds.push(self.text.len());
        self.hashes.len() as u32 - 1
    }

    pub fn value(&self, row: u32) -> &str {
        let spelling = self.spellings[row as usize] as usize;
        &self.text[self.bounds[spelling]..self.bounds[spelling + 1]]
    }

    pub fn hash(&self, row: u32) -> u32 {
        self.hashes[self.spellings[row as usize] as usize]
    }

    /// Rows that show each unit, each kind of value, and every value of a kind that has few.
    pub fn sample(&self) -> Vec<u32> {
        let mut counts = [0; 256];
        let is_wanted = |row: &u32| {
            self.value(*row).bytes().next().is_some_and(|kind| {
                counts[usize::from(kind)] += 1;
                counts[usize::from(kind)] <= VALUES_READ
            })
        };
        let firsts = self.runs().map(|run| run[0] as u32).filter(is_wanted);
        firsts
            .chain(self.units.values().map(|it| it.first_row))
            .collect()
    }

    /// The entries of each hash.
    fn runs(&self) -> impl Iterator<Item = &[i64]> {
        self.entries.chunk_by(|a, b| a >> 32 == b >> 32)
    }

    fn are_distinct(&self, run: &[i64]) -> bool {
        let value = |at: usize| self.value(run[at] as u32);
        run.len() <= MAX_COLLISIONS && (1..run.len()).all(|a| (0..a).all(|b| value(a) != value(b)))
    }
}

/// The sorted entries of rows with these hashes.
pub(super) fn index(hashes: impl Iterator<Item = u32>) -> Vec<i64> {
    let mut entries = Vec::from_iter(hashes.zip(0..).map(|(hash, row)| entry(hash, row)));
    entries.sort_unstable();
    entries
}

fn is_base(unit: &str) -> bool {
    let one = Datum::Amount(1u8.into(), unit);
    one.to_string() == key(one.value().as_ref())
}

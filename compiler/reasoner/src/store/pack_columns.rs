//! A table's columns in the spelling of stores.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::facts::key;
use super::packs::{entry, hash};
use super::sample::VALUES_READ;
use crate::data::{Datum, Values};

/// More equal hashes than this are taken for equal values.
const MAX_COLLISIONS: usize = 8;

pub(super) struct Column {
    text: String,
    ends: Vec<usize>,
    pub hashes: Vec<u32>,
    /// Each unit of its amounts, with the first row that has it.
    pub units: BTreeMap<String, u32>,
    /// The index of all its rows.
    pub entries: Vec<i64>,
    /// Whether no two rows have the same value.
    pub is_key: bool,
}

impl Column {
    pub fn of(rows: &dyn Values, position: usize) -> Self {
        let (mut text, mut buffer) = (String::new(), String::new());
        let (mut ends, mut hashes) = (
            Vec::with_capacity(rows.len()),
            Vec::with_capacity(rows.len()),
        );
        let mut units = BTreeMap::<String, (u32, bool)>::new();
        for row in 0..rows.len() {
            let (datum, start) = (rows.datum(row, position, &mut buffer), text.len());
            write!(text, "{datum}").expect("a string takes any text");
            let is_own_key = match datum {
                Datum::Amount(_, unit) if let Some(known) = units.get(unit) => known.1,
                Datum::Amount(_, unit) => {
                    units
                        .entry(unit.into())
                        .or_insert((row as u32, is_base(unit)))
                        .1
                }
                _ => true,
            };
            hashes.push(match is_own_key {
                true => hash(&text[start..]),
                false => hash(&key(datum.value().as_ref())),
            });
            ends.push(text.len());
        }
        let mut column = Self {
            text,
            ends,
            entries: index(hashes.iter().copied()),
            hashes,
            units: units.into_iter().map(|(unit, it)| (unit, it.0)).collect(),
            is_key: false,
        };
        let is_key = column.runs().all(|run| column.are_distinct(run));
        column.is_key = is_key;
        column
    }

    pub fn value(&self, row: u32) -> &str {
        let start = row.checked_sub(1).map_or(0, |it| self.ends[it as usize]);
        &self.text[start..self.ends[row as usize]]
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
        firsts.chain(self.units.values().copied()).collect()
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

/// Whether amounts of a unit are compared in that very unit.
fn is_base(unit: &str) -> bool {
    let one = Datum::Amount(1u8.into(), unit);
    one.to_string() == key(one.value().as_ref())
}

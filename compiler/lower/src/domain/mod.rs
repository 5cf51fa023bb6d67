//! A summary of the values that are stated in one place: their sorts, and themselves while few.

mod cases;
mod sort;

use acec_engine::{Test, Value};

use crate::problem::Site;

pub use cases::Cases;
pub use sort::Sort;

/// Up to this many different values of a place are kept.
const FEW: usize = 32;

/// Where a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Sentence(Site),
    /// `column` counts the cells of the block's template.
    Cell {
        block: u32,
        row: u32,
        column: u32,
    },
}

impl Source {
    pub fn sentence(block: u32, sentence: u32) -> Self {
        let place = acec_drs::Place {
            sentence,
            token: None,
        };
        Self::Sentence(Site { block, place })
    }
}

#[derive(Clone, Debug)]
pub struct Example {
    pub value: Value,
    pub sort: Sort,
    pub source: Source,
}

/// The values that are stated in one place of a relation, or in one column.
#[derive(Clone, Debug, Default)]
pub struct Domain {
    /// The first value of each sort.
    pub(crate) firsts: Vec<Example>,
    /// The different named values. They are all there unless `is_many`.
    pub few: Vec<Example>,
    pub is_many: bool,
    /// Whether a cell is empty.
    pub has_gaps: bool,
    /// Whether there may be values of any sort besides.
    pub is_open: bool,
    /// Of the names and texts in a column.
    pub cases: Cases,
}

impl Domain {
    pub fn note(&mut self, value: &Value, sort: Sort, source: Source) {
        let is_new_sort = self.firsts.iter().all(|it| it.sort != sort);
        let is_new = !self.is_many
            && Test::Named.holds(value)
            && self.few.iter().all(|it| it.value != *value);
        if !is_new && !is_new_sort {
            return;
        }
        let example = Example {
            value: value.clone(),
            sort,
            source,
        };
        self.firsts.extend(is_new_sort.then(|| example.clone()));
        self.is_many |= is_new && self.few.len() == FEW;
        self.few
            .extend((is_new && !self.is_many).then_some(example));
    }

    /// Notes the name in a cell, and allocates only if it is kept.
    pub fn note_name(&mut self, name: &str, source: Source) {
        self.cases.note(name);
        let is_it = |it: &Example| matches!(&it.value, Value::Symbol(own) if **own == *name);
        let is_known = match self.is_many {
            true => self.firsts.iter().any(|it| it.sort == Sort::Thing),
            false => self.few.iter().any(is_it),
        };
        if !is_known {
            self.note(&Value::symbol(name), Sort::Thing, source);
        }
    }

    /// Notes the value of a cell, which may be the gap of an empty one.
    pub fn note_cell(&mut self, value: &Value, is_percentage: impl Fn() -> bool, source: Source) {
        match value {
            Value::Group(_) => self.has_gaps = true,
            Value::Symbol(name) => self.note_name(name, source),
            Value::Text(text) => {
                self.cases.note(text);
                self.note(value, Sort::Text, source);
            }
            Value::Number(_) => self.note(value, Sort::of_written(value, is_percentage()), source),
            _ => self.note(value, Sort::of(value), source),
        }
    }

    /// Adds the cells of later rows of the same column.
    pub fn append(&mut self, later: Self) {
        if self.firsts.is_empty() {
            let has_gaps = self.has_gaps || later.has_gaps;
            return *self = Self { has_gaps, ..later };
        }
        self.merge(&later);
        self.cases.merge(&later.cases);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for it in other.few.iter().chain(&other.firsts) {
            self.note(&it.value, it.sort.clone(), it.source);
        }
        self.is_many |= other.is_many;
        self.has_gaps |= other.has_gaps;
        self.is_open |= other.is_open;
    }

    pub(crate) fn sorts(&self) -> impl Iterator<Item = &Sort> {
        let seen = self.firsts.iter().map(|it| &it.sort);
        seen.chain(self.is_open.then_some(&Sort::Any))
    }
}

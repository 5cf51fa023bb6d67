//! A summary of the values that one block states, place by place.

use std::sync::Arc;

use acec_drs::Discourse;
use acec_engine::{Number, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::domain::{Domain, Sort, Source};
use crate::logic::Predicate;
use crate::unit::{Stated, Unit};
use crate::values::number;

/// The numbers that each sentence writes with `%`. A DRS has only their values.
#[derive(Debug, Default)]
pub struct Percentages(FxHashSet<(u32, Number)>);

/// Whether the row of a decision table also has a share as a plain number, as `| 1 | 100% |` has.
/// The row of a scale has a zero that it does not write.
fn is_plain_in_row(share: &Number, sentence: &str) -> bool {
    let words = sentence.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '%'));
    let mut plain = words.filter_map(acec_drs::Number::parse);
    sentence.starts_with('|') && (share.is_zero() || plain.any(|it| number(&it) == *share))
}

impl Percentages {
    pub fn of(discourse: &Discourse) -> Self {
        Self::of_sentences(discourse, 1..=discourse.sentences.len() as u32)
    }

    pub fn of_sentence(discourse: &Discourse, sentence: u32) -> Self {
        Self::of_sentences(discourse, sentence..=sentence)
    }

    fn of_sentences(discourse: &Discourse, numbers: std::ops::RangeInclusive<u32>) -> Self {
        let mut found = FxHashSet::default();
        for (sentence, index) in numbers.filter_map(|it| Some((discourse.sentence(it)?, it))) {
            let words = sentence.span.of(discourse.source.text());
            for (at, _) in words.match_indices('%') {
                let is_other = |c: char| !c.is_ascii_digit() && c != '.';
                let digits = words[..at].trim_end().rsplit(is_other).next();
                let written = digits.and_then(acec_drs::Number::parse);
                let share = written.map(|it| number(&it) / Number::from(100u8));
                let share = share.filter(|it| !is_plain_in_row(it, words));
                found.extend(share.map(|it| (index, it)));
            }
        }
        Self(found)
    }

    pub(super) fn sort_of(&self, value: &Value, sentence: u32) -> Sort {
        let is_percentage = !self.0.is_empty()
            && matches!(value, Value::Number(it) if self.0.contains(&(sentence, it.clone())));
        Sort::of_written(value, is_percentage)
    }
}

/// What a block states, with a domain for each place of each predicate.
#[derive(Debug, Default)]
pub struct Supply {
    pub(super) percentages: Percentages,
    pub(super) domains: IndexMap<Arc<Predicate>, Vec<Arc<Domain>>, FxBuildHasher>,
}

impl Supply {
    /// `columns` has a domain for each cell, if the unit is a template.
    pub fn of(unit: &Unit, percentages: Percentages, columns: &[Arc<Domain>]) -> Self {
        let mut domains = IndexMap::<_, Vec<Arc<Domain>>, _>::default();
        domains.extend(unit.row().map(|row| (row.predicate, columns.to_vec())));
        for fact in &unit.facts {
            let places = (domains.entry(fact.predicate.clone()))
                .or_insert_with(|| fact.values.iter().map(|_| Arc::default()).collect());
            for (domain, value) in places.iter_mut().zip(&fact.values) {
                let sort = percentages.sort_of(value, fact.sentence);
                Arc::make_mut(domain).note(value, sort, fact.source(unit.block));
            }
        }
        Self {
            percentages,
            domains,
        }
    }
}

impl Stated {
    pub fn source(&self, block: u32) -> Source {
        Source::sentence(block, self.sentence)
    }
}

//! Work, counted so that it is the same on every run, machine and number of threads.

use std::ops::AddAssign;

use serde::Serialize;

/// Counts of work. They do not depend on the machine or the number of threads, but a new release
/// may change them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counters {
    /// Steps of the sentence parser.
    pub parser_steps: u64,
    /// Rows read from a store.
    pub stored_rows: u64,
    /// Rounds of evaluation.
    pub rounds: u64,
    /// Evaluations of a rule.
    pub firings: u64,
    /// Look-ups in a relation.
    pub probes: u64,
    /// Facts that rules produced, repeats included.
    pub produced: u64,
    /// The produced facts that were not known before.
    pub new: u64,
    /// Facts entered into an index.
    pub indexed: u64,
}

impl Counters {
    pub(crate) fn since(self, earlier: Self) -> Self {
        self.zip(earlier, |now, earlier| now - earlier)
    }

    fn zip(self, other: Self, operation: fn(u64, u64) -> u64) -> Self {
        Self {
            parser_steps: operation(self.parser_steps, other.parser_steps),
            stored_rows: operation(self.stored_rows, other.stored_rows),
            rounds: operation(self.rounds, other.rounds),
            firings: operation(self.firings, other.firings),
            probes: operation(self.probes, other.probes),
            produced: operation(self.produced, other.produced),
            new: operation(self.new, other.new),
            indexed: operation(self.indexed, other.indexed),
        }
    }

    pub(crate) fn of(engine: acec_engine::Counters) -> Self {
        let acec_engine::Counters {
            rounds,
            firings,
            probes,
            produced,
            new,
            indexed,
        } = engine;
        Self {
            rounds,
            firings,
            probes,
            produced,
            new,
            indexed,
            ..Self::default()
        }
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        *self = self.zip(other, |one, other| one + other);
    }
}

/// The work that the rules of one sentence took.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The file that the sentence is in.
    pub file: String,
    /// The line on which it starts.
    pub line: usize,
    /// The sentence, on one line.
    pub sentence: String,
    /// Its share of the work.
    pub counters: Counters,
}

impl Cost {
    pub(crate) fn of(location: &acec_drs::Location, counters: acec_engine::Counters) -> Self {
        Self {
            file: location.source.name().to_owned(),
            line: location.line_and_column().0,
            sentence: crate::diagnostics::one_line(location.text()),
            counters: Counters::of(counters),
        }
    }
}

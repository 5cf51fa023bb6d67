//! What a caller sets for a database, and what it is told: work done, progress and errors.

use std::fmt;
use std::ops::{AddAssign, Sub};
use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{NegativeCycle, Unsafe};
use crate::interrupt::Interrupt;
use crate::program::{Origin, Rule};
use crate::value::Symbol;

/// Called now and then during a long evaluation, from any of its threads.
pub type ProgressReport = Arc<dyn Fn(&Progress) + Send + Sync>;

#[derive(Clone)]
pub struct Settings {
    /// 0 means one for each core.
    pub threads: usize,
    /// The most derived facts that the database may hold.
    pub max_facts: u64,
    /// The most bytes of facts and values that one call may add. The process can take about twice
    /// as much at its peak.
    pub max_memory: u64,
    /// The most work for one recursion that computes new values, and so may never end. It is in
    /// probes and rows produced, with 50 for a round.
    pub max_open_work: u64,
    pub progress: Option<ProgressReport>,
    /// Stops evaluation from outside. See also `Database::set_interrupt`.
    pub interrupt: Interrupt,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 0,
            max_facts: u64::MAX,
            max_memory: 3 << 29,
            max_open_work: 1_000_000_000,
            progress: None,
            interrupt: Interrupt::default(),
        }
    }
}

impl Settings {
    /// Makes the number of facts the only limit on size and work.
    #[must_use]
    pub fn with_max_facts(self, max_facts: u64) -> Self {
        Self {
            max_facts,
            max_memory: u64::MAX,
            max_open_work: u64::MAX,
            ..self
        }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Settings")
            .field("threads", &self.threads)
            .field("max_facts", &self.max_facts)
            .field("max_memory", &self.max_memory)
            .field("max_open_work", &self.max_open_work)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The rule that is running.
    pub origin: Origin,
    /// Approximate, since threads are still at work.
    pub counters: Counters,
}

/// Work done. The same on every run, machine and number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counters {
    /// Passes over the rules of a component.
    pub rounds: u64,
    /// Runs of one rule, on all rows or on one delta.
    pub firings: u64,
    /// Keys looked up or looped over, and members of sets that were filtered.
    pub probes: u64,
    /// Rows concluded, repeats included.
    pub produced: u64,
    /// Rows concluded that were not known.
    pub new: u64,
    /// Rows sorted into a new index for a rule.
    pub indexed: u64,
}

impl Counters {
    /// One figure by which to compare the costs of rules.
    pub fn work(&self) -> u64 {
        self.probes + self.produced + self.indexed
    }

    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            rounds: operation(self.rounds, other.rounds),
            firings: operation(self.firings, other.firings),
            probes: operation(self.probes, other.probes),
            produced: operation(self.produced, other.produced),
            new: operation(self.new, other.new),
            indexed: operation(self.indexed, other.indexed),
        }
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        *self = self.zip(other, u64::wrapping_add);
    }
}

impl Sub for Counters {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        self.zip(earlier, u64::saturating_sub)
    }
}

/// The most variables that a rule may have. Evaluation recurses once for each.
pub const MAX_RULE_VARIABLES: usize = 300;
/// The most columns that a relation may have. Storage recurses once for each.
pub(crate) const MAX_COLUMNS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// `Settings::max_facts`.
    Facts(u64),
    /// `Settings::max_memory`.
    Memory(u64),
    /// `Settings::max_open_work`.
    OpenRecursion,
    /// See `NoValue::TooLarge`.
    ValueSize,
    /// `MAX_RULE_VARIABLES`.
    RuleSize,
    /// `MAX_COLUMNS`.
    Columns,
    /// See `Interrupt::on`.
    Cancelled,
    /// The time that `Interrupt::after` allowed.
    Time(Duration),
}

/// Says what the rule did, as in "this rule {limit}".
impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Facts(most) => write!(out, "takes the derived facts past {most}"),
            Self::Memory(most) => write!(out, "takes the derived facts past {} MiB", most >> 20),
            Self::OpenRecursion => out.write_str("keeps making new values from its own results"),
            Self::ValueSize => {
                out.write_str("makes a value that is too large or too deeply nested")
            }
            Self::RuleSize => write!(out, "has more than {MAX_RULE_VARIABLES} variables"),
            Self::Columns => write!(out, "has a relation of more than {MAX_COLUMNS} columns"),
            Self::Cancelled => out.write_str("was running when evaluation was cancelled"),
            Self::Time(allowed) => write!(out, "was running at the time limit of {allowed:?}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Unsafe {
        origin: Origin,
        cause: Unsafe,
    },
    /// The steps of `cause` index `rules`.
    NegativeCycle {
        rules: Vec<Rule>,
        cause: NegativeCycle,
    },
    Arity {
        relation: Symbol,
        expected: usize,
        found: usize,
        origin: Origin,
    },
    Limit {
        origin: Origin,
        limit: Limit,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unsafe { cause, .. } => write!(out, "a rule cannot be evaluated: {cause}"),
            Self::NegativeCycle { .. } => {
                out.write_str("a relation depends on itself through a negation or an aggregate")
            }
            Self::Arity {
                relation,
                expected,
                found,
                ..
            } => write!(out, "`{relation}` has {expected} columns, not {found}"),
            Self::Limit { limit, .. } => write!(out, "a rule {limit}"),
        }
    }
}

impl std::error::Error for Error {}

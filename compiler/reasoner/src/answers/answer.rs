//! The answer to a question.

use std::collections::BTreeSet;
use std::fmt;

use acec_drs::Location;
use serde::Serialize;

use super::listing::Listing;
use super::reason::Reason;
use super::rows::{Row, Rows};
use super::value::Value;
use crate::counters::Counters;
use crate::diagnostics::Diagnostic;

/// The answer to a yes/no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It follows.
    Yes,
    /// Its negation follows.
    No,
    /// Neither follows.
    NotProvable,
    /// Both follow.
    Contradictory,
    /// It depends on an input that is [missing](Answer::missing). Only a policy gives this.
    Undetermined,
}

impl Verdict {
    pub(crate) fn of(holds: bool, is_refuted: bool) -> Self {
        match (holds, is_refuted) {
            (true, true) => Self::Contradictory,
            (true, false) => Self::Yes,
            (false, true) => Self::No,
            (false, false) => Self::NotProvable,
        }
    }
}

/// As in JSON: `yes`, `no`, `not-provable`, `contradictory` or `undetermined`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The facts and rules.
    Proved,
    /// The known cases only. Another fact could overturn it.
    Checked,
}

/// The answer to a question.
///
/// It displays as `acec query` prints it, and serialises to that command's JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) basis: Basis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Rows>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) denied: Vec<Vec<Option<String>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) undetermined: Vec<Vec<Option<String>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) missing: Vec<String>,
    #[serde(skip)]
    pub(crate) denied_sentences: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) count: Option<u64>,
    #[serde(rename = "lower_bound", skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_lower_bound: bool,
    pub(crate) sentences: Vec<String>,
    pub(crate) why: Vec<Reason>,
    /// Its sentences say "not" for an absence too, so its display must say which is meant.
    #[serde(skip)]
    pub(crate) is_of_policy: bool,
    /// "Why is R1 not ready?" is not answered with "Yes."
    #[serde(skip)]
    pub(crate) hides_verdict: bool,
    /// The values as a policy's owner writes them, where no sentence gives them.
    #[serde(skip)]
    pub(crate) spoken_values: Vec<String>,
    #[serde(skip)]
    pub(crate) counters: Counters,
    /// The work of `counters`, by sentence. A sentence may recur.
    #[serde(skip)]
    pub(crate) costs: Vec<(Location, acec_engine::Counters)>,
}

impl Answer {
    pub(crate) fn empty() -> Self {
        Self {
            diagnostics: Vec::new(),
            basis: Basis::Proved,
            verdict: None,
            values: None,
            denied: Vec::new(),
            undetermined: Vec::new(),
            missing: Vec::new(),
            denied_sentences: BTreeSet::new(),
            count: None,
            is_lower_bound: false,
            sentences: Vec::new(),
            why: Vec::new(),
            is_of_policy: false,
            hides_verdict: false,
            spoken_values: Vec::new(),
            counters: Counters::default(),
            costs: Vec::new(),
        }
    }

    pub(crate) fn set_rows(&mut self, rows: BTreeSet<Row>) {
        self.values = Some(rows.into());
    }

    pub(crate) fn set_listing(&mut self, listing: Listing) {
        self.values = Some(listing.into());
    }

    /// Whether any row answers a wh-question. `None` for another kind of question.
    pub(crate) fn has_rows(&self) -> Option<bool> {
        self.values.as_ref().map(|it| !it.is_empty())
    }

    /// The rows of [`values`](Self::values), if they are at hand in a form that takes less memory.
    #[doc(hidden)]
    pub fn listing(&self) -> Option<&Listing> {
        self.values.as_ref()?.listing.as_deref()
    }

    /// Makes it the answer to a "how many" of which only this many are certain.
    pub(crate) fn count_at_least(&mut self, count: u64) {
        (self.count, self.is_lower_bound) = (Some(count), true);
        self.values = None;
        self.sentences.clear();
    }

    /// The verdict on a yes/no question. A question for a value that is unknown is undetermined too.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The sorted answers to a wh-question, with a column for each wh-word.
    ///
    /// A name is bare, a string keeps its quotes, an unnamed thing is `None`, and any other value
    /// has its ACE spelling. Rows that are spelt alike appear once, so the name `` `42` `` cannot
    /// be told from the number 42 here. [`rows`](Self::rows) tells them apart.
    pub fn values(&self) -> Option<&[Vec<Option<String>>]> {
        self.values.as_ref().map(Rows::spellings)
    }

    /// The answers to a wh-question as typed values, in the order of [`values`](Self::values).
    pub fn rows(&self) -> Option<&[Vec<Value>]> {
        self.values.as_ref().map(Rows::typed)
    }

    /// The answer to "how many".
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// Whether the count or amount is only the least that there is, since a sentence gave it with
    /// "at least" or "more than", or since further cases are [undetermined](Self::undetermined).
    pub fn is_lower_bound(&self) -> bool {
        self.is_lower_bound
    }

    /// The rows of [`values`](Self::values) that the policy also denies. It contradicts itself about
    /// them, so they should not be taken as granted.
    pub fn denied(&self) -> &[Vec<Option<String>>] {
        &self.denied
    }

    /// The rows that may answer a wh-question, depending on what is [missing](Self::missing). They
    /// are spelt as [`values`](Self::values) are, with `None` for a value that is unknown.
    pub fn undetermined(&self) -> &[Vec<Option<String>>] {
        &self.undetermined
    }

    /// Each input that could still change the answer, as a question. Those that decide most come first.
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    /// What the answer rests on.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The answer in ACE, or in the words of its policy.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// The proofs, or why there is none. It is empty unless reasons were asked for.
    pub fn reasons(&self) -> &[Reason] {
        &self.why
    }

    /// The warnings and notes about this question.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The work that this question alone took. What it leaves for later questions to share is in
    /// [`KnowledgeBase::counters`](crate::KnowledgeBase::counters).
    pub fn counters(&self) -> Counters {
        self.counters
    }
}

impl Answer {
    fn marked_sentences(&self) -> Vec<String> {
        let marked = |sentence: &String| match self.denied_sentences.contains(sentence) {
            true => format!("{sentence} (contradictory: it is also denied)"),
            false => sentence.clone(),
        };
        self.sentences.iter().map(marked).collect()
    }

    /// The answer to a question such as "What is 3 + 4?", which no sentence would say better.
    fn bare_values(&self) -> String {
        let values = self.values().unwrap_or_default().iter().flatten();
        match Vec::from_iter(values.map(|it| it.as_deref().unwrap_or("something"))) {
            _ if !self.spoken_values.is_empty() => format!("{}.", self.spoken_values.join("; ")),
            values if values.is_empty() => "No answer.".to_owned(),
            values => format!("{}.", values.join(", ")),
        }
    }
}

/// How many undetermined rows and missing inputs the display names.
const MAX_SHOWN: usize = 20;

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_certain(f)?;
        let row = |row: &Vec<Option<String>>| {
            let cells = Vec::from_iter(row.iter().map(|it| it.as_deref().unwrap_or("something")));
            match cells[..] {
                [only] => only.to_owned(),
                _ => format!("({})", cells.join(", ")),
            }
        };
        let more = |all: usize| (all > MAX_SHOWN).then(|| format!("and {} more", all - MAX_SHOWN));
        if self.verdict.is_none() && !self.undetermined.is_empty() {
            let rows = self.undetermined.iter().take(MAX_SHOWN).map(row);
            let rows = Vec::from_iter(rows.chain(more(self.undetermined.len())));
            write!(f, "\nUndetermined: {}.", rows.join(", "))?;
        }
        let missing = self.missing.iter().take(MAX_SHOWN).cloned();
        (missing.chain(more(self.missing.len()))).try_for_each(|it| write!(f, "\nMissing: {it}"))
    }
}

impl Answer {
    fn write_certain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_open = !self.missing.is_empty();
        let lead = match (self.verdict, self.count, self.sentences.is_empty()) {
            _ if self.hides_verdict && !is_open => return f.write_str(&self.sentences.join(" ")),
            (Some(Verdict::Undetermined), ..) => "Undetermined.".to_owned(),
            (None, Some(count), true) if is_open => format!("At least {count}."),
            (None, None, true) if is_open && self.values().is_none_or(<[_]>::is_empty) => {
                "No certain answer.".to_owned()
            }
            (Some(Verdict::Yes), ..) => "Yes.".to_owned(),
            (Some(Verdict::No), ..) => "No.".to_owned(),
            (Some(Verdict::Contradictory), ..) => "Contradictory.".to_owned(),
            (Some(Verdict::NotProvable), ..) if self.is_of_policy => {
                "Not as far as is known.".to_owned()
            }
            (_, _, false) => return f.write_str(&self.marked_sentences().join("\n")),
            (Some(Verdict::NotProvable), _, true) => "Not provable.".to_owned(),
            (None, Some(count), true) => count.to_string(),
            (None, None, true) => self.bare_values(),
        };
        f.write_str(&lead)?;
        self.sentences
            .iter()
            .try_for_each(|sentence| write!(f, " {sentence}"))
    }
}

//! Questions and answers, as callers see them.

use std::fmt;

use acec_drs::Location;
use serde::Serialize;

use crate::counters::Counters;
use crate::diagnostic::{Diagnostic, Place, publish};
use crate::reason::Reason;
use crate::reasoning;

/// A question that has been read.
#[derive(Clone)]
pub struct Question {
    pub(crate) text: String,
    pub(crate) inner: reasoning::Question,
    /// The text that it stands in.
    pub(crate) context: reasoning::Text,
    pub(crate) warnings: Vec<acec_drs::Diagnostic>,
}

impl Question {
    /// The question as it was asked.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where it was asked.
    pub fn place(&self) -> Option<Place<'_>> {
        Place::of(&self.inner.location)
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Question").field(&self.text).finish()
    }
}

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
}

impl Verdict {
    pub(crate) fn of(verdict: reasoning::Verdict) -> Self {
        match verdict {
            reasoning::Verdict::Yes => Self::Yes,
            reasoning::Verdict::No => Self::No,
            reasoning::Verdict::NotProvable => Self::NotProvable,
            reasoning::Verdict::Contradictory => Self::Contradictory,
        }
    }
}

/// As in JSON: `yes`, `no`, `not-provable` or `contradictory`.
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
    diagnostics: Vec<Diagnostic>,
    basis: Basis,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Vec<Option<String>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    sentences: Vec<String>,
    why: Vec<Reason>,
    #[serde(skip)]
    pub(crate) counters: Counters,
    #[serde(skip)]
    pub(crate) costs: Vec<(Location, acec_engine::Counters)>,
}

impl Answer {
    pub(crate) fn of(reply: reasoning::Reply) -> Self {
        Self {
            diagnostics: publish(reply.diagnostics),
            basis: if reply.is_checked {
                Basis::Checked
            } else {
                Basis::Proved
            },
            verdict: reply.verdict.map(Verdict::of),
            values: reply.values,
            count: reply.count,
            sentences: reply.sentences,
            why: reply.why.into_iter().map(Reason::of).collect(),
            counters: Counters::of(reply.counters),
            costs: reply.costs,
        }
    }

    /// The verdict on a yes/no question.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The sorted answers to a wh-question, with a column for each wh-word.
    ///
    /// A name is bare, a string keeps its quotes, an unnamed thing is `None`, and any other value
    /// has its ACE spelling.
    pub fn values(&self) -> Option<&[Vec<Option<String>>]> {
        self.values.as_deref()
    }

    /// The answer to "how many".
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// What the answer rests on.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The answer in ACE.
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

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lead = match (self.verdict, self.count, self.sentences.is_empty()) {
            (Some(Verdict::Yes), ..) => "Yes.".to_owned(),
            (Some(Verdict::No), ..) => "No.".to_owned(),
            (Some(Verdict::Contradictory), ..) => "Contradictory.".to_owned(),
            (_, _, false) => return f.write_str(&self.sentences.join("\n")),
            (Some(Verdict::NotProvable), _, true) => "Not provable.".to_owned(),
            (None, Some(count), true) => count.to_string(),
            (None, None, true) => "No answer.".to_owned(),
        };
        f.write_str(&lead)?;
        self.sentences
            .iter()
            .try_for_each(|sentence| write!(f, " {sentence}"))
    }
}

pub(crate) fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

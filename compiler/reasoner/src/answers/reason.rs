//! Proofs, failed proofs and unmet duties.

use std::fmt;

use acec_drs::Location;
use serde::{Serialize, Serializer};

use super::remark::Remark;
use crate::diagnostics::{Place, one_line};

/// A step of a proof, or of the reasons why there is none.
///
/// It displays as an indented tree.
#[derive(Clone, Debug)]
pub struct Reason {
    pub(crate) statement: String,
    pub(crate) remark: Option<Remark>,
    /// The whole sentence or row that states or concludes it.
    pub(crate) location: Option<Location>,
    pub(crate) clause: Option<String>,
    pub(crate) because: Vec<Reason>,
}

impl Reason {
    /// A step that cites nothing and rests on nothing.
    pub(crate) fn new(statement: String) -> Self {
        Self {
            statement,
            remark: None,
            location: None,
            clause: None,
            because: Vec::new(),
        }
    }

    /// What holds or fails at this step, in ACE.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// What kind of step it is, where the statement does not say.
    pub fn remark(&self) -> Option<&str> {
        self.remark.map(Remark::text)
    }

    /// The sentence or row that states or concludes it.
    pub fn place(&self) -> Option<Place<'_>> {
        Place::of(self.location.as_ref()?)
    }

    /// The number that the author gave to that sentence, such as `4.2`.
    pub fn clause(&self) -> Option<&str> {
        self.clause.as_deref()
    }

    /// The steps that it rests on.
    pub fn because(&self) -> &[Reason] {
        &self.because
    }

    /// The author's own words, on one line.
    fn quotation(&self) -> Option<String> {
        let text = self.location.as_ref()?.text();
        (!text.is_empty()).then(|| one_line(text))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: &mut String) -> fmt::Result {
        f.write_str(&self.statement)?;
        if let Some(remark) = self.remark() {
            write!(f, " ({remark})")?;
        }
        match (self.place(), &self.clause) {
            (Some(at), Some(clause)) => {
                write!(f, "  [{}:{}, clause {clause}]", at.file(), at.line())?
            }
            (Some(at), None) => write!(f, "  [{}:{}]", at.file(), at.line())?,
            (None, _) => {}
        }
        let rule = self
            .quotation()
            .filter(|rule| !self.because.is_empty() && *rule != self.statement);
        if let Some(rule) = rule {
            write!(f, "\n{indent}│  by: {rule}")?;
        }
        for (index, step) in self.because.iter().enumerate() {
            let is_last = index + 1 == self.because.len();
            let (branch, stem) = if is_last {
                ("└─ ", "   ")
            } else {
                ("├─ ", "│  ")
            };
            write!(f, "\n{indent}{branch}")?;
            indent.push_str(stem);
            step.write(f, indent)?;
            indent.truncate(indent.len() - stem.len());
        }
        Ok(())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &mut String::new())
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            statement: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            remark: Option<&'a str>,
            file: Option<&'a str>,
            line: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            clause: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            source: Option<String>,
            because: &'a [Reason],
        }

        let json = Json {
            statement: &self.statement,
            remark: self.remark(),
            file: self.place().map(Place::file),
            line: self.place().map(Place::line),
            clause: self.clause(),
            source: self.quotation(),
            because: &self.because,
        };
        json.serialize(serializer)
    }
}

/// A duty that is not met: something that must be done and is not, or is done and must not be.
/// A policy may also have a duty that [cannot be checked](Self::is_unchecked).
#[derive(Clone, Debug, Serialize)]
pub struct Breach {
    pub(crate) message: String,
    #[serde(rename = "why")]
    pub(crate) reason: Reason,
    #[serde(rename = "unchecked", skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_unchecked: bool,
}

impl Breach {
    /// What is amiss.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the duty has a count or a bound, and no fact gives an amount to compare with it. It is
    /// then not known to be met or broken.
    pub fn is_unchecked(&self) -> bool {
        self.is_unchecked
    }

    /// The rule and the facts behind it.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}

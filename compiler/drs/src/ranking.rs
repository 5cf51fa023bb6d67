//! What a policy's sentence says of its place among the clauses, beside what its DRS says.

use serde::{Deserialize, Serialize};

use crate::term::Symbol;

/// What stands before the label in the name of a clause, in "Does section 6 apply to Sale1?"
pub const ASKED_CLAUSE: &str = "Clause ";

/// The clause that a sentence belongs to, and the clauses that it cites.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ranking {
    /// In full: `4(b)` for a `(b)` that follows `4(a)`.
    pub label: Option<Symbol>,
    /// Whether the label stands before an earlier sentence of the paragraph.
    pub continues: bool,
    pub ranks: Vec<Rank>,
    /// Whether the next sentence opens with "however".
    pub precedes_exception: bool,
    /// Where a sentence says to what a clause applies, the `Place::token` of each word under "the".
    pub definites: Vec<u32>,
}

impl Ranking {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the sentence's plain facts have its rank. Facts that only follow a clause have none.
    pub fn ranks_facts(&self) -> bool {
        (self.label.is_some() && !self.continues)
            || !self.ranks.is_empty()
            || self.precedes_exception
    }

    pub fn has(&self, relation: Relation) -> bool {
        self.ranks.iter().any(|it| it.relation == relation)
    }

    /// Whether the sentence is about other clauses, and concludes nothing itself.
    pub fn is_about_clauses(&self) -> bool {
        let is_own = |it: &Rank| matches!(it.relation, Relation::YieldsTo | Relation::Overrides);
        !self.ranks.iter().all(is_own)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank {
    pub relation: Relation,
    pub cited: Cited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// "Subject to clause 2, …"
    YieldsTo,
    /// "Notwithstanding clause 1, …"
    Overrides,
    /// "Clause 1 does not apply …" The DRS concludes a verb of the excluded things.
    Excludes,
    /// "Clause 1 applies …" The DRS concludes a verb of the included things, or with "only" denies
    /// it of the others.
    Includes,
    /// Clause 2 in "Clause 2 overrides clause 1."
    Higher,
    /// Clause 1 in that sentence.
    Lower,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cited {
    /// One that starts with a bracket is sought among the citing clause's neighbours.
    Label(Symbol),
    /// "Clauses 2 to 4"
    Range(Symbol, Symbol),
    /// All that shares the citing clause's first number.
    ThisSection,
    /// The least clause that holds the citing sentence and another.
    ThisClause,
    /// "Any other provision": each rule that does not say so too.
    Others,
    /// "The foregoing": each rule before this one in its file.
    Earlier,
    /// The sentence before one that opens with "however".
    Previous,
}

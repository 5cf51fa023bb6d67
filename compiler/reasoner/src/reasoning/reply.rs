//! What a theory says back.

use acec_drs::{Diagnostic, Location};
use acec_engine::Counters;

/// How a change ended. Only `Accepted` and `Conflicting` change the theory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Accepted,
    /// Taken, with a derived contradiction.
    Conflicting,
    /// A statement stands with its exact negation.
    Contradicted,
    Refused,
    /// A table could not be read, or a Datalog block does not fit the rest.
    Unusable,
    Limit,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub ending: Ending,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Yes,
    No,
    NotProvable,
    Contradictory,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    /// Whether it is true of the known cases only.
    pub is_checked: bool,
    pub verdict: Option<Verdict>,
    /// Sorted rows in ACE spelling. `None` is an unnamed thing.
    pub values: Option<Vec<Vec<Option<String>>>>,
    pub count: Option<u64>,
    /// Each is accepted ACE. The text output puts "Yes." or "No." before them.
    pub sentences: Vec<String>,
    pub why: Vec<Reason>,
    /// Notes and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The work of this question alone.
    pub counters: Counters,
    /// That work, by sentence. A sentence may recur.
    pub costs: Vec<(Location, Counters)>,
}

/// A step of a proof, or of the reasons why there is none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    pub statement: String,
    /// What kind of step this is, where the statement does not say: "fails", "there is none".
    pub remark: Option<String>,
    /// The whole sentence or row that states or concludes it.
    pub location: Option<Location>,
    /// The clause number of that sentence.
    pub clause: Option<String>,
    pub because: Vec<Reason>,
}

/// A duty that is not met.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub message: String,
    pub reason: Reason,
}

impl Outcome {
    /// A failure, whose ending follows from its gravest diagnostic.
    pub(super) fn failure(diagnostics: Vec<Diagnostic>) -> Self {
        use acec_stdlib::messages::{CONTRADICTION, LIMIT, UNSUPPORTED};
        let endings = [
            (UNSUPPORTED, Ending::Refused),
            (LIMIT, Ending::Limit),
            (CONTRADICTION, Ending::Contradicted),
        ];
        let mut met = endings
            .into_iter()
            .filter(|it| diagnostics.iter().any(|found| found.entry == it.0));
        Self {
            ending: met.next().map_or(Ending::Unusable, |it| it.1),
            diagnostics,
        }
    }
}

impl From<Diagnostic> for Outcome {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::failure(vec![diagnostic])
    }
}

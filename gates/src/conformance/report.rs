//! How the cases ended.

use std::fmt::{self, Display};

/// How one case ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every reply was as expected.
    Passed,
    /// The implementation does not declare these features, so the case was not played.
    NotYetPlayable(Vec<String>),
    /// Every reason, in the order of the dialogue.
    Failed(Vec<String>),
}

/// The outcome of each case. It displays those that did not pass, and then the totals.
#[derive(Clone, Debug)]
pub struct Report(pub(super) Vec<(String, Outcome)>);

impl Report {
    /// Each case's name, such as `playable/rule/horn`, and its outcome.
    pub fn outcomes(&self) -> impl Iterator<Item = (&str, &Outcome)> {
        self.0.iter().map(|(name, outcome)| (&**name, outcome))
    }

    /// A case that is not yet playable has not passed.
    pub fn all_passed(&self) -> bool {
        self.outcomes().all(|(_, it)| *it == Outcome::Passed)
    }

    /// A case that is not yet playable has not failed.
    pub fn any_failed(&self) -> bool {
        (self.outcomes()).any(|(_, it)| matches!(it, Outcome::Failed(_)))
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut passed, mut unplayed, mut failed) = (0, 0, 0);
        for (name, outcome) in self.outcomes() {
            match outcome {
                Outcome::Passed => passed += 1,
                Outcome::NotYetPlayable(needs) => {
                    unplayed += 1;
                    writeln!(out, "not yet playable: {name} needs {}", needs.join(", "))?;
                }
                Outcome::Failed(reasons) => {
                    failed += 1;
                    writeln!(out, "failed: {name}\n    {}", reasons.join("\n    "))?;
                }
            }
        }
        write!(
            out,
            "{passed} passed, {unplayed} not yet playable, {failed} failed"
        )
    }
}

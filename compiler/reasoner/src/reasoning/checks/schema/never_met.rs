//! Words the conditions that contradict themselves.

use acec_lower::Site;
use acec_lower::logic::Phrase;
use acec_lower::schema::{Impossible, Source, impossible};
use acec_stdlib::messages::NEVER_MET;

use super::judge::{Judge, Warning};

impl Judge<'_> {
    pub fn never_met(&self, conditions: &Phrase, block: u32) -> Vec<Warning> {
        let source = |place| Source::Sentence(Site { block, place });
        let warning = |found| {
            let (place, other, message, help) = match found {
                Impossible::AgainstItself(place) => (
                    place,
                    None,
                    "this compares a value with itself, so it never holds",
                    "give each of the two values a variable of its own, as in `A > B`",
                ),
                Impossible::Bounds(place, other) => (
                    place,
                    Some((other, "the other comparison")),
                    "no value passes both this comparison and the other, so the condition never holds",
                    "join them with `or` if either is enough, or turn one of them round",
                ),
                Impossible::BothWays(place, other) => (
                    place,
                    Some((other, "it is required here")),
                    "the condition both requires this and excepts it, so it never holds",
                    "leave out the requirement or the exception",
                ),
            };
            let label = other.map(|(place, label)| (source(place), label.to_owned()));
            self.warning(
                NEVER_MET,
                source(place),
                (message.into(), help.into()),
                label,
            )
        };
        impossible(conditions).into_iter().map(warning).collect()
    }
}

//! What can go wrong in choosing entries for undeclared words.

use acec_drs::Place;

use super::LatticeParse;
use crate::lexicon::Entry;
use crate::words::PartOfSpeech;

pub(crate) enum WordFault {
    /// The sentence with this number has more readings than one. These are the first two found.
    TwoReadings {
        sentence: u32,
        readings: Box<[LatticeParse; 2]>,
    },
    /// The search for the readings of the sentence with this number ran out of steps.
    TooManyReadings { sentence: u32 },
    /// The guessed `entry` at `here` has another part of speech than its lemma has at `there`.
    TwoPartsOfSpeech {
        entry: Entry,
        here: Place,
        other: PartOfSpeech,
        there: Place,
    },
    /// Of the pronouns at `here` and `there`, one makes a guessed noun a person and one a thing.
    TwoGenders {
        entry: Entry,
        here: Place,
        there: Place,
    },
}

//! From a DRS back to the English of a policy.
//!
//! `tidy` undoes what reading adds to a sentence, `outline` regroups the conditions into things and
//! statements, and a `Speaker` words those. Every DRS gets some wording. Only `explicit` reads its
//! words back.

mod clauses;
mod explicit;
mod habits;
mod outline;
mod speaker;
mod spelling;
mod things;
mod tidy;
mod values;

use acec_drs::{Drs, Term};

use crate::lexicon::Lexicon;
use outline::Outline;
use speaker::{Manner, Speaker};

pub(super) use explicit::explicit_wording;
pub use explicit::{ExplicitPolicy, paraphrase_policy};
pub use habits::Habits;
pub use values::{PERCENT, time_of_day};

/// The words of a policy, and the way in which its owner writes them.
#[derive(Clone, Copy, Debug)]
pub struct Voice<'v> {
    pub lexicon: &'v Lexicon,
    pub habits: &'v Habits,
}

impl Voice<'_> {
    /// Says a DRS as an answer does. An absence and a denial may both read "not".
    pub fn say(self, drs: &Drs) -> String {
        self.sentences(&tidy::tidied(drs), Manner::Natural)
            .join(" ")
    }

    /// A name or value by itself.
    pub fn value(self, term: &Term) -> String {
        Speaker::new(self, &Outline::default(), Manner::Natural).term(term)
    }

    fn sentences(self, drs: &Drs, manner: Manner) -> Vec<String> {
        let outline = Outline::of(drs);
        // A thing's first mention needs to know whether a second follows.
        let mut rehearsal = Speaker::new(self, &outline, manner);
        let sentences = rehearsal.text();
        if rehearsal.recurring.is_empty() {
            return sentences;
        }
        let mut speaker = Speaker::new(self, &outline, manner);
        speaker.name_variables(rehearsal.recurring);
        speaker.text()
    }
}

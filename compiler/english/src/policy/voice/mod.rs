//! From a DRS back to the English of a policy.
//!
//! `tidy` undoes what reading adds to a sentence, `outline` regroups the conditions into things and
//! statements, and a `Speaker` words those. Every DRS gets some wording. Only `explicit` reads its
//! words back.

mod calendar;
mod clauses;
mod explicit;
mod habits;
mod outline;
mod ranks;
mod speaker;
mod spelling;
mod things;
mod tidy;
mod values;

use acec_drs::{Condition, Drs, Referent, Term};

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
        // "The delay of a loan divided by 1 day" could divide the loan.
        if manner == Manner::WithVariables {
            rehearsal
                .recurring
                .extend(attributes_in_calculations(drs, &outline));
        }
        if rehearsal.recurring.is_empty() {
            return sentences;
        }
        let mut speaker = Speaker::new(self, &outline, manner);
        speaker.name_variables(rehearsal.recurring);
        speaker.text()
    }
}

fn attributes_in_calculations(drs: &Drs, outline: &Outline) -> Vec<Referent> {
    let mut found = Vec::new();
    drs.visit(&mut |condition| {
        let Condition::Atom(atom, _) = condition else {
            return;
        };
        for term in atom.terms() {
            if let Term::Expression(..) = term {
                term.visit(&mut |it| found.extend(it.as_referent()));
            }
        }
    });
    found.retain(|it| outline.things.get(it).is_some_and(|it| it.owner.is_some()));
    found
}

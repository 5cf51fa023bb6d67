//! The words of tests of text, which no lexicon can change.

use acec_drs::Comparison;

use super::layout::{Complement, Verb};
use super::words::VerbForm;

pub struct TextTest {
    /// The base form and the singular. `None` is the copula.
    forms: Option<[&'static str; 2]>,
    pub preposition: Option<&'static str>,
}

impl TextTest {
    pub fn of(verb: &Verb) -> Option<Self> {
        let Complement::Comparison(comparison, _) = verb.complement else {
            return None;
        };
        let (forms, preposition) = match comparison {
            Comparison::StartsWith => (Some(["start", "starts"]), Some("with")),
            Comparison::EndsWith => (Some(["end", "ends"]), Some("with")),
            Comparison::Contains => (Some(["contain", "contains"]), None),
            Comparison::Matches => (Some(["match", "matches"]), None),
            Comparison::InNetwork => (None, Some("in")),
            Comparison::Equal
            | Comparison::NotEqual
            | Comparison::Less
            | Comparison::Greater
            | Comparison::AtMost
            | Comparison::AtLeast => return None,
        };
        Some(Self { forms, preposition })
    }

    /// `None` if the verb is the copula.
    pub fn verb(&self, form: VerbForm) -> Option<&'static str> {
        self.forms.map(|[base, singular]| match form {
            VerbForm::Base => base,
            VerbForm::Singular => singular,
        })
    }
}

//! Two things that APE does and the language's description does not. `strict` follows APE in both.

use acec_drs::Place;

use super::boxes::ScopeKind;
use super::noun_phrases::determiner_of;
use super::things::ThingId;
use super::{Quirk, Translator};
use crate::syntax::{Determiner, NounPhrase, Wrapper};

impl Translator<'_> {
    /// Opens the negation of "not for". Before "every" or "all", APE's negation also takes in the
    /// conditions that the box already holds.
    pub(super) fn negate_for(&mut self, phrase: &NounPhrase) {
        let mut start = self.mark();
        let box_start = self.start_of_box();
        if self.strict
            && box_start.conditions < start.conditions
            && matches!(determiner_of(phrase), Some(Determiner::Every))
        {
            start = box_start;
            let tokens = phrase.tokens.start - 2..phrase.tokens.end;
            self.report_quirk(tokens, Quirk::WideNegation);
        }
        self.open_at(start, ScopeKind::Wrapped(Wrapper::Not));
    }

    /// A new definite phrase repeats the nouns of the definite phrases inside it. Of two equal
    /// conditions in one box APE keeps the later, so the noun's place moves.
    pub(super) fn restate(&mut self, mentions: &[(ThingId, Place)]) {
        let box_start = self.start_of_box().conditions;
        for &(thing, place) in mentions.iter().filter(|_| self.strict) {
            let thing = &self.things[thing];
            if let Some((position, referent)) = thing.noun_condition.zip(thing.term.as_referent())
                && position >= box_start
            {
                self.facts.move_noun(position, referent, place);
            }
        }
    }
}

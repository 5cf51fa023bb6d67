//! Questions.

use std::rc::Rc;

use super::sentences::{COPULAS, FRAMES, sentence};
use super::slot::Slot;
use super::{Parser, Then};
use crate::parser::{Asking, At, Gap};
use crate::syntax::{
    Connective, Fronted, Modifier, NounPhrase, Number, Sentence, SentenceForm, Sentences,
};
use crate::token::Keyword as K;

impl Parser<'_> {
    pub(super) fn question(&mut self, start: At, then: Then<Rc<Sentence>>) -> bool {
        let then: Then<SentenceForm> = &mut |p, form, end| then(p, sentence(start, end, form), end);
        let inner = |p: &mut Parser, at: At, then: Then<Sentences>| {
            p.embedded(
                at,
                &mut |p, question, at| then(p, vec![(Connective::And, question)], at),
                |p, at, then| p.question(at, then),
            )
        };
        self.quantified(start, &inner, then)
            || self.wh_question(start.with_asking(Asking::Allowed), then)
            || self.yes_no_question(start, then)
    }

    fn yes_no_question(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        if let Some((number, at)) = self.one_of(at, &COPULAS)
            && self
                .keyword(at, K::There)
                .is_some_and(|at| self.existing(at, number, then))
        {
            return true;
        }
        self.keywords(at, &[K::Is, K::It])
            .is_some_and(|at| self.framed(at, &FRAMES[..4], then))
            || self.inverted(at, None, then)
    }

    fn wh_question(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        let in_place: Then<SentenceForm> =
            &mut |p, form, at| at.asking == Asking::Done && then(p, form, at);
        self.simple_sentence(at, in_place)
            || self.there_is(at, in_place)
            || self.fronted(at, &mut |p, fronted, at| {
                at.asking == Asking::Done && p.inverted(at, Some(fronted), then)
            })
            || self.fronted_existing(at, then)
    }

    /// The phrase at the front of a question. The position after it owes its gap.
    fn fronted(&mut self, at: At, then: Then<Fronted>) -> bool {
        self.noun_phrase(at, Slot::COMPLEMENT, &mut |p, phrase, at| {
            then(p, Fronted::Phrase(phrase), at.with_gap(Gap::NounPhrase))
        }) || self.modifier(at, &mut |p, modifier, at| {
            let gap = if matches!(modifier, Modifier::Adverbs(_)) {
                Gap::Adverb
            } else {
                Gap::Prepositional
            };
            then(p, Fronted::Modifier(modifier), at.with_gap(gap))
        })
    }

    /// "Which men are there?"
    fn fronted_existing(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        self.noun_phrase(at, Slot::EXISTING, &mut |p, phrase, at| {
            at.asking == Asking::Done
                && p.one_of(at, &COPULAS)
                    .filter(|(number, _)| number.agrees(phrase.number))
                    .and_then(|(_, at)| p.keyword(at, K::There))
                    .is_some_and(|at| {
                        then(
                            p,
                            SentenceForm::ThereIs {
                                phrase,
                                such_that: Vec::new(),
                            },
                            at,
                        )
                    })
        })
    }

    /// An auxiliary, its subject, and the rest of one verb phrase.
    fn inverted(&mut self, at: At, fronted: Option<Fronted>, then: Then<SentenceForm>) -> bool {
        let Some((auxiliary, at)) = self.auxiliary(at, Number::Either) else {
            return false;
        };
        let subject = |p: &mut Parser, at, then: Then<_>| p.noun_phrase(at, Slot::SUBJECT, then);
        self.island(
            at,
            &mut |p, subject: Rc<NounPhrase>, mut at| {
                at.after_clause = false;
                subject.number.agrees(auxiliary.number)
                    && p.after_auxiliary(at, auxiliary, &mut |p, predicate, at| {
                        let form = SentenceForm::Simple {
                            fronted: fronted.clone(),
                            subject: Rc::clone(&subject),
                            predicates: vec![(Connective::And, predicate)],
                        };
                        at.gap == Gap::None && then(p, form, at)
                    })
            },
            subject,
        )
    }
}

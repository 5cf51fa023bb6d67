//! Relative clauses.

use std::rc::Rc;

use super::noun_phrases::noun_phrase;
use super::slot::Slot;
use super::{Parser, Rule, Then};
use crate::lexicon::{Gender, Kind};
use crate::parser::{At, Features, Gap};
use crate::syntax::{
    Connective, Fronted, Modifier, NounForm, NounPhrase, Number, Relative, Series,
};
use crate::token::Keyword as K;

impl Features for Relative {}

const PRONOUNS: [K; 4] = [K::Who, K::Which, K::That, K::Whose];

impl Parser<'_> {
    /// One or more relative clauses on a noun of this number.
    pub(super) fn relatives(
        &mut self,
        at: At,
        number: Number,
        then: Then<Series<Relative>>,
    ) -> bool {
        let clause = |p: &mut Parser, at, then: Then<Rc<Relative>>| p.relative(at, number, then);
        // A repeated pronoun goes to the innermost clause with the same pronoun, if there is one.
        let yields = |p: &Parser, clauses: &[(Connective, Rc<Relative>)], at: At| {
            let has_comma = p.keyword_at(at.index()) == Some(K::Comma);
            let next = p.pronoun_bit(at.index() + 1 + usize::from(has_comma));
            let is_own = clauses
                .last()
                .is_some_and(|(_, last)| [0, next].contains(&p.pronoun_bit(last.tokens.start)));
            !is_own && at.open_relatives & next != 0
        };
        clause(self, at, &mut |p, first, at| {
            let more = |p: &mut Parser, at, then: Then<_>| p.joined(at, &clause, then);
            p.repeat_or_yield(at, vec![(Connective::And, first)], &more, &yields, then)
        })
    }

    fn pronoun_bit(&self, index: usize) -> u8 {
        let keyword = self.keyword_at(index);
        PRONOUNS
            .iter()
            .position(|&pronoun| Some(pronoun) == keyword)
            .map_or(0, |place| 1 << place)
    }

    fn relative(&mut self, start: At, number: Number, then: Then<Rc<Relative>>) -> bool {
        let open_relatives = start.open_relatives;
        let mut inner = start.with_gap(Gap::Pronoun(number));
        inner.open_relatives |= self.pronoun_bit(start.index());
        let leave: Then<Rc<Relative>> = &mut |p, relative, mut at| {
            at.open_relatives = open_relatives;
            then(p, relative, at.with_gap(start.gap))
        };
        self.memoised(Rule::Relative(number), inner, leave, |p, then| {
            p.relative_front(inner, number, &mut |p, fronted, at| {
                p.nested(then, |p, then| p.relative_body(start, fronted, at, then))
            })
        })
    }

    /// The phrase with the pronoun in it: "who", "in which", "a dog of who".
    fn relative_front(&mut self, start: At, number: Number, then: Then<Fronted>) -> bool {
        if let Some(at) = self.keyword(start, K::That) {
            let pronoun = noun_phrase(start, at, number, NounForm::RelativePronoun(Gender::Open));
            return then(self, Fronted::Phrase(pronoun), at.with_gap(Gap::None));
        }
        let phrase = |p: &mut Parser, at, then: Then<Rc<NounPhrase>>| {
            p.noun_phrase(at, Slot::FRONT, &mut |p, phrase, at| {
                at.gap == Gap::None && then(p, phrase, at)
            })
        };
        phrase(self, start, &mut |p, phrase, at| {
            then(p, Fronted::Phrase(phrase), at)
        }) || self
            .word(start, Kind::Preposition)
            .is_some_and(|(preposition, at)| {
                phrase(self, at, &mut |p, object, at| {
                    then(
                        p,
                        Fronted::Modifier(Modifier::Phrase(preposition.clone(), object)),
                        at,
                    )
                })
            })
    }

    fn relative_body(
        &mut self,
        start: At,
        front: Fronted,
        at: At,
        then: Then<Rc<Relative>>,
    ) -> bool {
        let mut predicate =
            |p: &mut Parser, fronted: Option<&Fronted>, subject: &Rc<NounPhrase>, at| {
                p.verb_phrase(at, subject.number, &mut |p, predicate, at| {
                    let (fronted, subject) = (fronted.cloned(), Rc::clone(subject));
                    let tokens = start.index()..at.index();
                    at.gap == Gap::None
                        && then(
                            p,
                            Rc::new(Relative {
                                tokens,
                                fronted,
                                subject,
                                predicate,
                            }),
                            at,
                        )
                })
            };
        let gap = match &front {
            Fronted::Phrase(subject) if predicate(self, None, subject, at) => return true,
            Fronted::Phrase(_) => Gap::NounPhrase,
            Fronted::Modifier(_) => Gap::Prepositional,
        };
        self.noun_phrase(at, Slot::SUBJECT, &mut |p, subject, at| {
            predicate(p, Some(&front), &subject, at.with_gap(gap))
        })
    }

    /// "Who", "which" or "whose dog", where a clause's front phrase owes its pronoun.
    pub(super) fn relative_pronoun(
        &mut self,
        start: At,
        number: Number,
        then: Then<Rc<NounPhrase>>,
    ) -> bool {
        let paid = start.with_gap(Gap::None);
        let pronoun =
            |gender, at| noun_phrase(start, at, number, NounForm::RelativePronoun(gender));
        if let Some((gender, at)) =
            self.one_of(paid, &[(K::Who, Gender::Human), (K::Which, Gender::Neuter)])
        {
            return then(self, pronoun(gender, at), at);
        }
        let Some(at) = self.keyword(paid, K::Whose) else {
            return false;
        };
        let owner = pronoun(Gender::Open, at);
        self.owned(owner, at, Slot::FRONT, &mut |p, phrase, at| {
            // A clause on the owned noun starts with its subject, which is not "that".
            let fits = |(_, clause): &(_, Rc<Relative>)| {
                clause.fronted.is_none() && p.keyword_at(clause.tokens.start) != Some(K::That)
            };
            let NounForm::Owned { owned, .. } = &phrase.form else {
                return false;
            };
            owned.relatives.iter().all(fits) && then(p, phrase, at)
        })
    }
}

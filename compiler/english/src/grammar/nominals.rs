//! Common noun phrases: a determiner, a noun, and what belongs to the noun.

use std::rc::Rc;

use acec_drs::{Quantifier, QueryWord};

use super::noun_phrases::noun_phrase;
use super::slot::{PhraseSort, Slot};
use super::{Parser, Then};
use crate::lexicon::Kind::{self, NounMass, NounPlural, NounSingular};
use crate::parser::{At, Gap, TokenClass};
use crate::syntax::{Determiner, Graded, Head, Nominal, NounForm, NounPhrase, Number};
use crate::token::Keyword as K;

/// Countable wins over mass.
pub(super) const ANY_NOUN: [Kind; 3] = [NounSingular, NounPlural, NounMass];

/// Each determiner, with the nouns that it takes.
static DETERMINERS: [(&[K], Determiner, &[Kind]); 14] = [
    (&[K::A], Determiner::Indefinite, &[NounSingular]),
    (&[K::An], Determiner::Indefinite, &[NounSingular]),
    (&[K::Some], Determiner::Indefinite, &[NounPlural, NounMass]),
    (&[K::The], Determiner::Definite, &ANY_NOUN),
    (&[K::Every], Determiner::Every, &[NounSingular]),
    (&[K::Each], Determiner::Every, &[NounSingular]),
    (&[K::All], Determiner::Every, &[NounMass, NounPlural]),
    (&[K::Not, K::Every], Determiner::NotEvery, &[NounSingular]),
    (&[K::Not, K::Each], Determiner::NotEvery, &[NounSingular]),
    (
        &[K::Not, K::All],
        Determiner::NotEvery,
        &[NounMass, NounPlural],
    ),
    (&[K::No], Determiner::No, &ANY_NOUN),
    (
        &[K::Which],
        Determiner::Query(QueryWord::Which),
        &[NounSingular, NounPlural],
    ),
    (
        &[K::How, K::Many],
        Determiner::Query(QueryWord::HowMany),
        &[NounPlural],
    ),
    (
        &[K::How, K::Much],
        Determiner::Query(QueryWord::HowMany),
        &[NounMass],
    ),
];

const QUANTIFIERS: [(&[K], Quantifier); 5] = [
    (&[K::At, K::Least], Quantifier::AtLeast),
    (&[K::At, K::Most], Quantifier::AtMost),
    (&[K::More, K::Than], Quantifier::MoreThan),
    (&[K::Less, K::Than], Quantifier::LessThan),
    (&[K::Exactly], Quantifier::Exactly),
];

const NUMBER_WORDS: [(K, usize); 15] = [
    (K::Null, 0),
    (K::Zero, 0),
    (K::One, 1),
    (K::Two, 2),
    (K::Three, 3),
    (K::Four, 4),
    (K::Five, 5),
    (K::Six, 6),
    (K::Seven, 7),
    (K::Eight, 8),
    (K::Nine, 9),
    (K::Ten, 10),
    (K::Eleven, 11),
    (K::Twelve, 12),
    (K::Dozen, 12),
];

impl Parser<'_> {
    pub(super) fn common_phrase(
        &mut self,
        start: At,
        slot: Slot,
        then: Then<Rc<NounPhrase>>,
    ) -> bool {
        let mut finish = |p: &mut Parser, determiner: &Determiner, nominal, at| {
            p.after_determined(start, determiner, nominal, at, slot, then)
        };
        for (words, determiner, kinds) in &DETERMINERS {
            let at = if matches!(determiner, Determiner::Query(_)) {
                start.asked()
            } else {
                Some(start)
            };
            if slot.starts_with(PhraseSort::after(determiner, Number::Singular))
                && let Some(at) = at.and_then(|at| self.keywords(at, words))
                && self.nominal(at, kinds, &mut |p, nominal, at| {
                    finish(p, determiner, nominal, at)
                })
            {
                return true;
            }
        }
        for determiner in [
            Determiner::Indefinite,
            Determiner::Every,
            Determiner::NotEvery,
            Determiner::No,
        ] {
            if slot.starts_with(PhraseSort::after(&determiner, Number::Singular))
                && let Some((head, at)) = self.indefinite_pronoun(start, &determiner)
                && self.with_variable(Vec::new(), head, at, &mut |p, nominal, at| {
                    finish(p, &determiner, nominal, at)
                })
            {
                return true;
            }
        }
        slot.takes(PhraseSort::Indefinite)
            && self.count(start, &mut |p, (determiner, kinds), at| {
                p.nominal(at, kinds, &mut |p, nominal, at| {
                    finish(p, &determiner, nominal, at)
                })
            })
    }

    /// A genitive, or else what may follow the noun.
    fn after_determined(
        &mut self,
        start: At,
        determiner: &Determiner,
        nominal: Nominal,
        at: At,
        slot: Slot,
        then: Then<Rc<NounPhrase>>,
    ) -> bool {
        let is_measured = matches!(determiner, Determiner::Count { unit: Some(_), .. });
        let number = if is_measured {
            Number::Either
        } else {
            nominal.head.number()
        };
        let phrase = |nominal, end| {
            noun_phrase(
                start,
                end,
                number,
                NounForm::Common(determiner.clone(), nominal),
            )
        };
        if !is_measured && let Some(next) = self.keyword(at, K::Genitive) {
            return self.owned(phrase(nominal, at), next, slot, then);
        }
        slot.takes(PhraseSort::after(determiner, number))
            && self.after_noun(nominal, at, number, slot, &mut |p, nominal, at| {
                then(p, phrase(nominal, at), at)
            })
    }

    /// The indefinite pronoun that goes with a determiner.
    pub(super) fn indefinite_pronoun(
        &mut self,
        at: At,
        determiner: &Determiner,
    ) -> Option<(Head, At)> {
        let (somebody, something): (fn(_) -> _, fn(_) -> _) = (Head::Somebody, Head::Something);
        let every = [
            (K::Everybody, somebody),
            (K::Everyone, somebody),
            (K::Everything, something),
        ];
        let (head, end) = match determiner {
            Determiner::Every => self.one_of(at, &every),
            Determiner::NotEvery => self
                .keyword(at, K::Not)
                .and_then(|at| self.one_of(at, &every)),
            Determiner::No => self
                .one_of(
                    at,
                    &[
                        (K::Nobody, somebody),
                        (K::Noone, somebody),
                        (K::Nothing, something),
                    ],
                )
                .or_else(|| Some((somebody, self.keywords(at, &[K::No, K::One])?))),
            _ => self.one_of(
                at,
                &[
                    (K::Somebody, somebody),
                    (K::Someone, somebody),
                    (K::Something, something),
                ],
            ),
        }?;
        Some((head(end.index() - 1), end))
    }

    /// "At least 3" or "2 kg of", with the nouns that it takes.
    fn count(&mut self, at: At, then: Then<(Determiner, &'static [Kind])>) -> bool {
        let (quantifier, at) = self
            .one_phrase_of(at, &QUANTIFIERS)
            .unwrap_or((Quantifier::Equal, at));
        let written = self.class(at, TokenClass::Number);
        let written =
            written.and_then(|(token, at)| Some((acec_drs::Number::parse(&token.text)?, at)));
        let Some((count, at)) =
            written.or_else(|| self.one_of(at, &NUMBER_WORDS).map(|(n, at)| (n.into(), at)))
        else {
            return false;
        };
        let determiner = |unit| Determiner::Count {
            quantifier,
            count: count.clone(),
            unit,
        };
        if let Some((unit, at)) = self.unit(at, Some(&count))
            && let Some(at) = self.keyword(at, K::Of)
            && then(self, (determiner(Some(unit)), &[NounPlural, NounMass]), at)
        {
            return true;
        }
        let kinds: &[_] = if count.as_str() == "1" {
            &[NounSingular]
        } else {
            &[NounPlural]
        };
        !count.is_real() && then(self, (determiner(None), kinds), at)
    }

    /// Adjectives, a noun of one of these kinds, and its variable.
    pub(super) fn nominal(&mut self, at: At, kinds: &[Kind], then: Then<Nominal>) -> bool {
        let noun: Then<Vec<_>> = &mut |p, adjectives, at| {
            kinds.iter().any(|&kind| {
                p.word(at, kind).is_some_and(|(noun, at)| {
                    p.with_variable(adjectives.clone(), Head::Noun(noun), at, then)
                })
            })
        };
        self.adjectives(at, noun) || noun(self, Vec::new(), at)
    }

    fn with_variable(
        &mut self,
        adjectives: Vec<Graded>,
        head: Head,
        at: At,
        then: Then<Nominal>,
    ) -> bool {
        let nominal = Nominal {
            adjectives,
            head,
            variable: None,
            of: None,
            relatives: Vec::new(),
        };
        self.class(at, TokenClass::Variable)
            .is_some_and(|(_, end)| {
                then(
                    self,
                    Nominal {
                        variable: Some(at.index()),
                        ..nominal.clone()
                    },
                    end,
                )
            })
            || then(self, nominal, at)
    }

    /// An of-phrase, or relative clauses, or neither.
    pub(super) fn after_noun(
        &mut self,
        nominal: Nominal,
        at: At,
        number: Number,
        slot: Slot,
        then: Then<Nominal>,
    ) -> bool {
        if self.of_phrase(at, slot, &mut |p, owner, at| {
            then(
                p,
                Nominal {
                    of: Some(owner),
                    ..nominal.clone()
                },
                at,
            )
        }) {
            return true;
        }
        // A phrase that owes a relative pronoun can only get it through "of".
        !matches!(at.gap, Gap::Pronoun(_))
            && (self.relatives(at, number, &mut |p, relatives, at| {
                then(
                    p,
                    Nominal {
                        relatives,
                        ..nominal.clone()
                    },
                    at,
                )
            }) || then(self, nominal, at))
    }

    pub(super) fn of_phrase(&mut self, at: At, slot: Slot, then: Then<Rc<NounPhrase>>) -> bool {
        self.keyword(at, K::Of)
            .is_some_and(|at| self.nested(then, |p, then| p.noun_phrase(at, slot.owner(), then)))
    }
}

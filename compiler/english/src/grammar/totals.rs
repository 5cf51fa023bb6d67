//! The extensions that put values in words: totals and bounds.

use std::rc::Rc;

use acec_drs::Comparison;

use super::noun_phrases::noun_phrase;
use super::slot::Slot;
use super::{Parser, Rule, Then};
use crate::extension::Extension;
use crate::lexicon::Kind;
use crate::parser::At;
use crate::syntax::{Determiner, Nominal, NounForm, NounPhrase, Number, Value};
use crate::token::Keyword as K;

const BOUNDS: [(&[K], Comparison); 5] = [
    (&[K::At, K::Least], Comparison::AtLeast),
    (&[K::At, K::Most], Comparison::AtMost),
    (&[K::More, K::Than], Comparison::Greater),
    (&[K::Greater, K::Than], Comparison::Greater),
    (&[K::Less, K::Than], Comparison::Less),
];

impl Parser<'_> {
    /// "At least 18" or "between 1 and 5", after a copula.
    pub(super) fn bounds(&mut self, at: At, then: Then<Vec<(Comparison, Rc<Value>)>>) -> bool {
        let sign = BOUNDS.iter().find_map(|&(words, sign)| {
            Some((sign, self.extended(at, Extension::Comparison, words)?))
        });
        if let Some((comparison, at)) = sign {
            return self.bound(at, &mut |p, bound, at| {
                then(p, vec![(comparison, bound)], at)
            });
        }
        let limit = |p: &mut Parser, at, then: Then<Rc<Value>>| {
            p.bound(at, &mut |p, bound, at| {
                !is_place(&bound) && then(p, bound, at)
            })
        };
        self.extended(at, Extension::Between, &[K::Between])
            .is_some_and(|at| {
                limit(self, at, &mut |p, low, at| {
                    p.keyword(at, K::And).is_some_and(|at| {
                        limit(p, at, &mut |p, high, at| {
                            then(
                                p,
                                vec![
                                    (Comparison::AtLeast, Rc::clone(&low)),
                                    (Comparison::AtMost, high),
                                ],
                                at,
                            )
                        })
                    })
                })
            })
    }

    fn bound(&mut self, at: At, then: Then<Rc<Value>>) -> bool {
        self.island(at, then, |p, at, then| {
            p.value(at, true, then) || p.described_value(at, then)
        })
    }

    pub(super) fn total(&mut self, start: At, then: Then<Rc<Value>>) -> bool {
        let kind = K::TOTALS.iter().find_map(|&(word, kind)| {
            Some((
                kind,
                self.extended(start, Extension::Total, &[K::The, word])?,
            ))
        });
        let Some((kind, at)) = kind else {
            return false;
        };
        self.keyword(at, K::Of).is_some_and(|at| {
            self.range(at, &mut |p, range, at| {
                then(p, Rc::new(Value::Total(kind, range)), at)
            })
        })
    }

    /// A plural that ranges over its matches: "the prices of the items of the order".
    fn range(&mut self, start: At, then: Then<Rc<NounPhrase>>) -> bool {
        self.embedded(start, then, |p, start, then| {
            p.memoised(Rule::Range, start, then, |p, then| {
                let finish: Then<Nominal> = &mut |p, nominal, at| {
                    let mut with = |p: &mut Parser, relatives, at| {
                        let form = NounForm::Common(
                            Determiner::Bare,
                            Nominal {
                                relatives,
                                ..nominal.clone()
                            },
                        );
                        then(p, noun_phrase(start, at, Number::Plural, form), at)
                    };
                    p.relatives(at, Number::Plural, &mut with) || with(p, Vec::new(), at)
                };
                let at = p.optional(start, K::All).1;
                let at = p.optional(at, K::The).1;
                p.nominal(at, &[Kind::NounPlural], &mut |p, nominal, at| {
                    let owned: Then<_> = &mut |p, owner, at| {
                        finish(
                            p,
                            Nominal {
                                of: Some(owner),
                                ..nominal.clone()
                            },
                            at,
                        )
                    };
                    p.keyword(at, K::Of).is_some_and(|at| p.range(at, owned))
                        || p.of_phrase(at, Slot::OPERAND, owned)
                        || finish(p, nominal, at)
                }) || p.noun_phrase(
                    start,
                    Slot::OPERAND,
                    &mut |p, phrase, at| match &phrase.form {
                        // "The order's items" are "the items of the order".
                        NounForm::Owned { owner, owned }
                            if phrase.number == Number::Plural && owned.of.is_none() =>
                        {
                            let nominal = Nominal {
                                of: Some(Rc::clone(owner)),
                                ..owned.clone()
                            };
                            then(
                                p,
                                noun_phrase(
                                    start,
                                    at,
                                    Number::Plural,
                                    NounForm::Common(Determiner::Bare, nominal),
                                ),
                                at,
                            )
                        }
                        _ => false,
                    },
                )
            })
        })
    }
}

/// "Between Bern and Basel" and "between the bank and the park" keep their ACE reading.
fn is_place(bound: &Value) -> bool {
    match bound {
        Value::Phrase(phrase) => match &phrase.form {
            NounForm::Common(_, nominal) => nominal.of.is_none(),
            NounForm::Name(..) | NounForm::Pronoun(_) => true,
            _ => false,
        },
        _ => false,
    }
}

//! What follows a noun in its phrase: a label, an owner after "of", or a standard after "than".

use super::noun_phrases::is_plain_number;
use super::{Choice, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Bound, Determiner, Nominal, Noun, Number, Phrase, TermWord};
use crate::policy::words::Capital;
use crate::policy::words::classes::Scale;
use acec_drs::TotalKind;
use std::rc::Rc;

impl Parser<'_> {
    /// The noun alone, with a label, and with what follows "of".
    pub(super) fn with_owner(&mut self, noun: Noun, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        for (phrase, end) in self.labelled(noun, at) {
            let is_extreme = phrase
                .noun()
                .and_then(|it| it.nominal.words.first())
                .is_some_and(|it| super::values::total_kind(&it.lemma).is_some());
            let links: &[_] = if is_extreme {
                &["of", "among", "across"]
            } else {
                &["of"]
            };
            if let (Some(noun), Some(start)) = (phrase.noun(), self.spelt_any(end, links)) {
                for (owner, end) in self.phrase(start) {
                    let owner = self
                        .as_attribute(&owner)
                        .filter(|_| is_extreme)
                        .unwrap_or(owner);
                    found.extend(owned(noun, owner).map(|(it, cost)| {
                        (Rc::new(super::values::as_total(it)), end.costing(cost))
                    }));
                }
            }
            if let Some((noun, start)) = phrase
                .noun()
                .filter(|it| matches!(it.determiner, Determiner::Same))
                .zip(self.spelt(end, "as"))
            {
                found.extend(mapped(self.noun_phrase(start), |it| {
                    Phrase::SameAs(noun.clone(), it)
                }));
            }
            found.extend(
                phrase
                    .noun()
                    .map_or(Found::new(), |it| self.with_standard(it, end)),
            );
            let is_compared = matches!(phrase.noun(), Some(it) if matches!(it.determiner, Determiner::Same))
                && self.text(end) == "as";
            found.push((phrase, end.costing(2 * u16::from(is_compared))));
        }
        found
    }

    pub(super) fn labelled(&mut self, noun: Noun, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        if let Some(word) = self
            .written(at)
            .filter(|it| it.capital == Capital::Variable)
        {
            let label = Some(Rc::new(Phrase::Variable(word.spelling.clone(), at.index())));
            found.push((
                Rc::new(Phrase::Noun(Noun {
                    label,
                    ..noun.clone()
                })),
                at.next(),
            ));
        } else if noun.is_definite() && !noun.nominal.words.is_empty() {
            // "The role Admin", "the status "open""
            let names = self.named(at).into_iter().chain(self.literal(at));
            for (label, end) in names.filter(|it| {
                !it.0.is_calculable() && !matches!(&*it.0, Phrase::Name(name) if name.has_article)
            }) {
                found.push((
                    Rc::new(Phrase::Noun(Noun {
                        label: Some(label),
                        ..noun.clone()
                    })),
                    end.costing(2),
                ));
            }
        }
        found.push((Rc::new(Phrase::Noun(noun)), at));
        found
    }

    /// "The total fees of the pets" as several values of an attribute, and no sum.
    pub(super) fn as_attribute(&self, total: &Phrase) -> Option<Rc<Phrase>> {
        let Phrase::Total(_, inner, head) = total else {
            return None;
        };
        let noun = inner.noun().filter(|it| it.nominal.token == *head)?;
        let first = TermWord::noun(self.words[head - noun.nominal.words.len()].spelling.clone());
        let words = [first]
            .into_iter()
            .chain(noun.nominal.words.iter().cloned())
            .collect();
        Some(Rc::new(Phrase::Noun(Noun {
            nominal: Rc::new(Nominal {
                words,
                ..(*noun.nominal).clone()
            }),
            ..noun.clone()
        })))
    }

    /// "A higher grade than Ben"
    pub(super) fn with_standard(&mut self, noun: &Noun, at: Cursor) -> Found<Phrase> {
        let first =
            noun.nominal.words.first().filter(|_| {
                noun.nominal.words.len() > 1 && matches!(noun.determiner, Determiner::A)
            });
        let comparative = first.and_then(|word| {
            super::bounds::COMPARATIVES
                .iter()
                .find(|it| *it.0 == *word.lemma)
        });
        let Some((&(_, (comparison, _)), start)) =
            comparative.and_then(|it| Some((it, self.spelt(at, "than")?)))
        else {
            return Found::new();
        };
        let nominal = Rc::new(noun.nominal.rest());
        mapped(self.primary(start), |other| {
            let is_value = other.is_calculable()
                || other
                    .noun()
                    .is_some_and(|it| it.nominal.head() == nominal.head());
            let theirs = Noun {
                owner: Some(Rc::clone(&other)),
                ..Noun::new(Determiner::The, Rc::clone(&nominal))
            };
            let standard = if is_value {
                other
            } else {
                Rc::new(Phrase::Noun(theirs))
            };
            let bound = Bound {
                limits: vec![(comparison, standard)],
                scale: Scale::Any,
                wording: None,
                token: at.index(),
            };
            Phrase::Noun(Noun {
                amount: Some(Rc::new(Phrase::Bound(bound))),
                ..Noun::new(Determiner::A, Rc::clone(&nominal))
            })
        })
    }

    /// "The buyer's premium on a lot", which is the lot's and no buyer's.
    pub(super) fn with_genitive_term(&mut self, genitive: &Phrase, at: Cursor) -> Found<Phrase> {
        let is_plain = |it: &&Noun| {
            it.is_definite() && it.owner.is_none() && it.nominal.number == Number::Singular
        };
        let Some(first) = genitive.noun().filter(is_plain) else {
            return Found::new();
        };
        let mut found = Found::new();
        for (nominal, end) in self.nominals(at) {
            if matches!(self.text(end), "of" | "on" | "for") {
                let words = [&first.nominal.words[..], &nominal.words].concat();
                let term = Noun::new(
                    Determiner::The,
                    Nominal {
                        words,
                        ..(*nominal).clone()
                    },
                );
                found.extend(self.with_owner(term, end.costing(1).choosing(Choice::Name)));
            }
        }
        found
    }

    /// What follows "its", "whose" or "'s".
    pub(super) fn possessed(&mut self, owner: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let owned = |nominal| Noun {
            owner: Some(Rc::clone(owner)),
            ..Noun::new(Determiner::The, nominal)
        };
        let mut found = mapped(self.nominals(at), |it| Phrase::Noun(owned(it)));
        if let Some(start) = self.spelt_any(at, &["number of", "total number of"]) {
            let mut counted = self.nominals(start);
            counted.retain(|it| it.0.number != Number::Singular);
            found.extend(mapped(counted, |it| {
                Phrase::Total(
                    TotalKind::Number,
                    Rc::new(Phrase::Noun(owned(it))),
                    at.index(),
                )
            }));
        }
        found
    }
}

/// The noun with the phrase after its "of", and what that reading costs.
fn owned(noun: &Noun, phrase: Rc<Phrase>) -> Option<(Noun, u16)> {
    let is_amount = match &*phrase {
        Phrase::Noun(counted) => {
            matches!(counted.determiner, Determiner::Count(_))
                && !matches!(noun.determiner, Determiner::The)
        }
        other => other.is_calculable(),
    };
    let is_named = |it: &Rc<Phrase>| matches!(**it, Phrase::Name(_) | Phrase::Literal(_));
    let cost = match &*phrase {
        // "The price of an item plus $5" adds to the price.
        Phrase::Calculation(_)
        | Phrase::Extreme(..)
        | Phrase::Rate(_)
        | Phrase::Total(..)
        | Phrase::Excess(..)
            if noun.is_definite() =>
        {
            return None;
        }
        Phrase::Bound(bound) if bound.scale == Scale::Time => return None,
        // "The cast and crew" share their article, and so their "of".
        Phrase::Joined(_, phrases) if matches!(&phrases[..], [first, second] if first.noun().is_some_and(Noun::is_definite) && second.token() == first.token() + 2) => {
            0
        }
        Phrase::Joined(_, phrases) if !phrases.iter().all(is_named) && !is_amount => 2,
        Phrase::Noun(Noun {
            determiner: Determiner::Bare,
            nominal,
            owner: None,
            ..
        }) if nominal.number == Number::Singular
            || super::terms::COLLECTIVE.contains(&nominal.head()) =>
        {
            return None;
        }
        _ => 0,
    };
    match is_amount {
        true if noun.amount.is_some() || matches!(noun.determiner, Determiner::Count(_)) => None, // "The amount of 7" looks up a claim whose id is a number.
        true if !(noun.is_definite() && is_plain_number(&phrase)) => Some((
            Noun {
                amount: Some(phrase),
                ..noun.clone()
            },
            cost,
        )),
        _ => Some((
            Noun {
                owner: Some(phrase),
                ..noun.clone()
            },
            cost,
        )),
    }
}

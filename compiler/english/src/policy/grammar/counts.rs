//! A number or an amount before a noun: "3 claims", "25 days of leave".

use super::{Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Bound, Determiner, Nominal, Noun, Number, Phrase};
use crate::policy::words::classes::{OCCASIONS, Scale};
use acec_drs::{Comparison, Operator, Term, TotalKind};
use std::rc::Rc;

impl Parser<'_> {
    /// A number before a noun, as in "3 claims" and "100 points".
    pub(super) fn measured_in_things(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        if self.text(at) == "all" && self.starts_a_number(at.next()) {
            return self.measured_in_things(at.next());
        }
        if self.text(at) == "half"
            && self.text(at.next()) == "a"
            && self.unit(at.next().next()).is_none()
        {
            let half = acec_drs::Number::parse("0.5").expect("it is a number");
            let half = Determiner::Count(Phrase::literal(Term::Number(half, None), at.index()));
            return self.determined(half, Number::Singular, at.next().next());
        }
        let variable = self
            .noun_phrase(at)
            .into_iter()
            .filter(|it| matches!(*it.0, Phrase::Variable(..)));
        for (count, end) in self.literal(at).into_iter().chain(variable) {
            found.extend(self.with_counted_noun(count, end));
        }
        found
    }

    /// "At least 3 claims", "three or more bids"
    pub(super) fn counted(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        // "More bookings than places", "as many patients as beds"
        let comparisons = [
            ("more", Comparison::Greater),
            ("fewer", Comparison::Less),
            ("at least as many", Comparison::AtLeast),
            ("as many", Comparison::AtLeast),
            ("no more", Comparison::AtMost),
        ];
        if let Some((comparison, start)) = self.meaning(at, &comparisons) {
            for (nominal, end) in self
                .nominals(start)
                .into_iter()
                .filter(|it| it.0.number != Number::Singular)
            {
                let Some(next) = self.spelt_any(end, &["than", "as"]) else {
                    continue;
                };
                for (standard, end) in self.sum(next) {
                    let is_counted = standard.noun().is_some_and(|it| {
                        matches!(it.determiner, Determiner::Bare)
                            && it.nominal.number == Number::Plural
                    });
                    if is_counted || standard.may_be_value() {
                        let standard = if is_counted {
                            Rc::new(Phrase::Total(TotalKind::Number, standard, next.index()))
                        } else {
                            standard
                        };
                        let bound = Bound {
                            limits: vec![(comparison, standard)],
                            scale: Scale::Any,
                            wording: None,
                            token: at.index(),
                        };
                        found.push((
                            Rc::new(Phrase::Noun(Noun::new(
                                Determiner::Count(Rc::new(Phrase::Bound(bound))),
                                Rc::clone(&nominal),
                            ))),
                            end,
                        ));
                    }
                }
            }
        }
        for (count, end) in self.bound(at) {
            if matches!(&*count, Phrase::Bound(bound) if bound.scale == Scale::Any) {
                for (counted, end) in self.with_counted_noun(count, end) {
                    let ratios = self.per_thing(&counted, end);
                    found.push((counted, end.costing(2 * u16::from(!ratios.is_empty()))));
                    found.extend(ratios);
                }
            }
        }
        found
    }

    /// "More than 4 toddlers per carer", of a thing that has both.
    fn per_thing(&mut self, counted: &Phrase, at: Cursor) -> Found<Phrase> {
        let is_had = self.words[..at.index()]
            .iter()
            .rev()
            .take(8)
            .any(|it| matches!(&*it.spelling, "has" | "have" | "with"));
        let is_period = self
            .written(at.next())
            .is_none_or(|it| it.senses.unit.is_some() || OCCASIONS.has(&it.spelling));
        let Some(
            noun @ Noun {
                determiner: Determiner::Count(count),
                ..
            },
        ) = counted.noun()
        else {
            return Found::new();
        };
        let (Phrase::Bound(bound), true) =
            (&**count, self.text(at) == "per" && is_had && !is_period)
        else {
            return Found::new();
        };
        mapped(self.nominals(at.next()), |each| {
            let things = Noun::new(
                Determiner::Bare,
                Nominal {
                    number: Number::Plural,
                    ..(*each).clone()
                },
            );
            let number = Rc::new(Phrase::Total(
                TotalKind::Number,
                Rc::new(Phrase::Noun(things)),
                at.index(),
            ));
            let scaled = |(comparison, limit): &(Comparison, Rc<Phrase>)| {
                (
                    *comparison,
                    Phrase::calculation(
                        Operator::Multiply,
                        [limit, &number].map(Rc::clone),
                        at.index(),
                    ),
                )
            };
            let bound = Bound {
                limits: bound.limits.iter().map(scaled).collect(),
                ..bound.clone()
            };
            Phrase::Noun(Noun {
                determiner: Determiner::Count(Rc::new(Phrase::Bound(bound))),
                ..noun.clone()
            })
        })
    }

    /// The noun after a number or an amount: "3 claims", "25 days of leave", "30 days' notice".
    fn with_counted_noun(&mut self, count: Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let last = match &*count {
            Phrase::Bound(bound) => bound.limits.last().map(|it| &*it.1),
            other => Some(other),
        };
        let unit = match last {
            Some(Phrase::Literal(it)) if it.is_percentage && self.text(at) != "of" => true,
            Some(Phrase::Literal(it)) if !it.is_percentage => match &it.term {
                Term::Number(_, unit) => unit.is_some(),
                Term::Cell(cell) => matches!(cell.kind, acec_drs::CellKind::Measured(_)),
                _ => return Found::new(),
            },
            Some(Phrase::Variable(..)) => false,
            _ => return Found::new(),
        };
        if !unit {
            let is_one = matches!(last, Some(Phrase::Literal(it)) if it.term == Term::Number(1.into(), None));
            let is_cell =
                matches!(last, Some(Phrase::Literal(it)) if matches!(it.term, Term::Cell(_)));
            let number = if is_one || is_cell {
                Number::Either
            } else {
                Number::Plural
            };
            let cost = 4 * u16::from(self.unit(at).is_some() || self.text(at) == "times")
                + u16::from(is_cell);
            let is_told_apart = is_one
                && self.words[at.index()..]
                    .iter()
                    .any(|it| matches!(&*it.spelling, "another" | "different"));
            if is_told_apart && matches!(*count, Phrase::Literal(_)) {
                return self.determined(Determiner::A, Number::Singular, at);
            }
            let start = if matches!(self.text(at), "different" | "separate" | "distinct") {
                at.next()
            } else {
                at
            };
            let mut found = self.determined(
                Determiner::Count(Rc::clone(&count)),
                number,
                start.costing(cost),
            );
            // "5 rooms or more"
            for (counted, end) in found
                .clone()
                .into_iter()
                .filter(|_| matches!(*count, Phrase::Literal(_)))
            {
                let mut bound = Bound {
                    limits: vec![(Comparison::Equal, Rc::clone(&count))],
                    scale: Scale::Any,
                    wording: None,
                    token: count.token(),
                };
                let next = self.open_ended(&mut bound, end);
                let open = counted
                    .noun()
                    .filter(|_| next.index() > end.index())
                    .map(|it| Noun {
                        determiner: Determiner::Count(Rc::new(Phrase::Bound(bound))),
                        ..it.clone()
                    });
                found.extend(open.map(|it| (Rc::new(Phrase::Noun(it)), next.costing(1))));
            }
            // "At least 2 of its reviewers"
            let wholes = self
                .spelt(at, "of")
                .map_or(Found::new(), |start| self.noun_phrase(start));
            for (whole, end) in wholes {
                let noun = whole
                    .noun()
                    .filter(|it| it.is_definite() && it.nominal.number != Number::Singular);
                found.extend(noun.map(|it| {
                    (
                        Rc::new(Phrase::Noun(Noun {
                            determiner: Determiner::Count(Rc::clone(&count)),
                            nominal: Rc::new(Nominal {
                                number,
                                ..(*it.nominal).clone()
                            }),
                            ..it.clone()
                        })),
                        end,
                    )
                }));
            }
            return found;
        }
        let linked = self.spelt_any(at, &["of", "'s", "in"]);
        let cost = if linked.is_none() || self.text(at) == "in" {
            2
        } else {
            0
        };
        let mut nominals = self.nominals(linked.unwrap_or(at).costing(cost));
        nominals.retain(|it| {
            it.0.words
                .iter()
                .all(|it| !it.lemma.starts_with(char::is_uppercase))
                && it.0.head() != "age"
        });
        mapped(nominals, |nominal| {
            Phrase::Noun(Noun {
                amount: Some(Rc::clone(&count)),
                ..Noun::new(Determiner::A, nominal)
            })
        })
    }
}

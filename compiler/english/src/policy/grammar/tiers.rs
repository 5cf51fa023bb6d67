//! Tariffs with a first step: "$10 for the first hour and $5 for each additional hour".

use std::rc::Rc;

use acec_drs::{Operator, Term, TotalKind};

use super::Parser;
use super::literals::whole_number;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Determiner, Literal, Nominal, Noun, Number, Phrase, Rate};

const FURTHER: &[&str] = &["additional", "further", "subsequent", "extra"];
const THEREAFTER: &[&str] = &["thereafter", "after that", "beyond that"];

/// What a tariff counts: a unit, or things of a kind.
#[derive(Clone)]
enum Step {
    Unit(Rc<Phrase>),
    Thing(Rc<Nominal>),
}

impl Step {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit(a), Self::Unit(b)) => {
                matches!((&**a, &**b), (Phrase::Literal(a), Phrase::Literal(b)) if a.term == b.term)
            }
            (Self::Thing(a), Self::Thing(b)) => a.head() == b.head(),
            _ => false,
        }
    }

    /// A number of steps, with their unit if they have one.
    fn measured(&self, number: &Rc<Phrase>) -> Rc<Phrase> {
        match (self, &**number) {
            (Self::Unit(one), Phrase::Literal(it))
                if let (
                    Phrase::Literal(Literal {
                        term: Term::Number(_, unit),
                        ..
                    }),
                    Term::Number(number, _),
                ) = (&**one, &it.term) =>
            {
                Phrase::literal(Term::Number(number.clone(), unit.clone()), it.token)
            }
            _ => Rc::clone(number),
        }
    }

    /// So much for each step, after the first few if `free` says how many.
    fn priced(
        &self,
        rate: Rc<Phrase>,
        free: Option<&Rc<Phrase>>,
        rounding: Option<Operator>,
        token: usize,
    ) -> Rc<Phrase> {
        let beyond = |all: Phrase| {
            free.map(|it| Rc::new(Phrase::Excess([Rc::new(all), Rc::clone(it)], token)))
        };
        match self {
            Self::Unit(unit) => Rc::new(Phrase::Rate(Rate {
                rate,
                each: Rc::clone(unit),
                measured: beyond(Phrase::Gap),
                is_multiplied: true,
                rounding,
                token,
            })),
            Self::Thing(kind) => {
                let things = Nominal {
                    number: Number::Plural,
                    ..(**kind).clone()
                };
                let things = Rc::new(Phrase::Noun(Noun::new(Determiner::Bare, things)));
                let count = || Phrase::Total(TotalKind::Number, Rc::clone(&things), token);
                let count = beyond(count()).unwrap_or_else(|| Rc::new(count()));
                Phrase::calculation(Operator::Multiply, [rate, count], token)
            }
        }
    }
}

impl Parser<'_> {
    pub(super) fn tiers(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        if !self.words[at.index().min(self.words.len())..]
            .iter()
            .any(|it| &*it.spelling == "first")
        {
            return found;
        }
        for (first, end) in self.amounts(at) {
            let mut starts = vec![(None, end)];
            if let Some(start) = self.spelt_any(end, &["per", "for each", "for every", "a", "an"]) {
                starts.extend(
                    self.steps(start)
                        .into_iter()
                        .map(|(step, end)| (Some(step), end)),
                );
            }
            for (each, start) in starts {
                if let Some((step @ Step::Thing(_), start)) = each
                    .as_ref()
                    .zip(self.spelt_any(start, &["after the first", "beyond the first"]))
                {
                    let (free, end) = self.first_few(start);
                    found.push((
                        step.priced(Rc::clone(&first), Some(&free), None, start.index()),
                        end,
                    ));
                }
                if let Some(start) = self.spelt(start, "for the first") {
                    found.extend(self.second_tier(&first, each.is_some(), start));
                }
            }
        }
        found
    }

    /// What follows "for the first". The first amount is for each of those steps, or for them all.
    fn second_tier(&mut self, first: &Rc<Phrase>, is_each: bool, at: Cursor) -> Found<Phrase> {
        let (token, mut found) = (at.index(), Found::new());
        let (few, start) = self.first_few(at);
        for (step, end) in self.steps(start) {
            let link = self.spelt_any(
                end,
                &[
                    ", and then",
                    "and then",
                    ", then",
                    ", and",
                    "and",
                    ", plus",
                    "plus",
                    ",",
                ],
            );
            for (second, end) in link.map_or(Found::new(), |it| self.amounts(it)) {
                let few = step.measured(&few);
                for (further, rounding, end) in self.further_steps(&step, end) {
                    if is_each && !further.is_like(&step) {
                        continue;
                    }
                    let apply = |operator, operands| Phrase::calculation(operator, operands, token);
                    let (first, second) = match is_each {
                        true => (
                            step.priced(Rc::clone(first), None, rounding, token),
                            apply(Operator::Subtract, [&second, first].map(Rc::clone)),
                        ),
                        false => (Rc::clone(first), Rc::clone(&second)),
                    };
                    found.push((
                        apply(
                            Operator::Add,
                            [first, further.priced(second, Some(&few), rounding, token)],
                        ),
                        end,
                    ));
                }
            }
        }
        found
    }

    /// "For each additional hour or part of an hour", "per mile thereafter"
    fn further_steps(&mut self, step: &Step, at: Cursor) -> Vec<(Step, Option<Operator>, Cursor)> {
        let Some(start) = self.spelt_any(at, &["for each", "for every", "per", "a", "an"]) else {
            return Vec::new();
        };
        let further = self.spelt_any(start, FURTHER);
        let start = further.unwrap_or(start);
        let mut ends = Vec::from_iter(self.spelt(start, "one").map(|end| (step.clone(), end)));
        let is_unit = matches!(step, Step::Unit(_));
        ends.extend(
            self.steps(start)
                .into_iter()
                .filter(|it| it.0.is_like(step) || is_unit && matches!(it.0, Step::Unit(_))),
        );
        if is_unit && self.starts_a_number(start) {
            ends.extend(
                self.spans(start)
                    .into_iter()
                    .map(|(it, end)| (Step::Unit(it), end)),
            );
        }
        let close = |(step, end)| {
            let part = self.part_of_a_step(end);
            let end = part.unwrap_or(end);
            let end = self.spelt_any(end, THEREAFTER).or(further.map(|_| end))?;
            Some((step, part.map(|_| Operator::RoundUp), end))
        };
        ends.into_iter().filter_map(close).collect()
    }

    fn amounts(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = self.literal(at);
        found.retain(|it| it.0.is_calculable());
        found
    }

    /// The number after "the first", which may be left out for one.
    fn first_few(&mut self, at: Cursor) -> (Rc<Phrase>, Cursor) {
        let is_plain = |it: &Phrase| matches!(it, Phrase::Literal(it) if matches!(it.term, Term::Number(_, None)));
        let number = self.literal(at).into_iter().find(|it| is_plain(&it.0));
        number.unwrap_or((whole_number(1, at.index()), at))
    }

    fn steps(&mut self, at: Cursor) -> Vec<(Step, Cursor)> {
        match self.unit(at) {
            Some((unit, end)) => vec![(
                Step::Unit(Phrase::literal(
                    Term::Number(1.into(), Some(unit)),
                    at.index(),
                )),
                end,
            )],
            None => Vec::from_iter(
                self.nominals(at)
                    .into_iter()
                    .map(|(it, end)| (Step::Thing(it), end)),
            ),
        }
    }
}

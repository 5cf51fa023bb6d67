//! Shares, rates and distances from a value: "15% of", "$3 for each guest", "30 days after".

use super::literals::whole_number;
use super::values::ranges;
use super::{Parser, Rule, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Calculation, Determiner, Noun, Number, Phrase, Rate};
use crate::policy::words::classes::{MEASURES, MONEY, number_in_words};
use acec_drs::{Operator, Term};
use std::rc::Rc;

const FACTORS: &[(&str, (usize, usize))] = &[
    ("half", (1, 2)),
    ("one and a half times", (3, 2)),
    ("two and a half times", (5, 2)),
    ("twice", (2, 1)),
    ("double", (2, 1)),
    ("triple", (3, 1)),
];

const BEYOND_THE_FIRST: &[&str] = &[
    "after the first",
    "beyond the first",
    "other than the first",
    "except the first",
];

/// The words that end a fraction, with its denominator.
const PARTS: [(&str, usize); 13] = [
    ("half", 2),
    ("third", 3),
    ("quarter", 4),
    ("fifth", 5),
    ("sixth", 6),
    ("eighth", 8),
    ("tenth", 10),
    ("twelfth", 12),
    ("twentieth", 20),
    ("fiftieth", 50),
    ("sixtieth", 60),
    ("eightieth", 80),
    ("hundredth", 100),
];

impl Parser<'_> {
    /// "15% of its price", "$3 for each guest", "30 days after its start"
    pub(super) fn share(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Share, at, |p, at| {
            let is_fraction = p.fraction(at).is_some();
            let (token, mut found) = (
                at.index(),
                p.primary(at.costing(2 * u16::from(is_fraction))),
            );
            let mut factors = Found::new();
            for (value, end) in found.clone().into_iter().filter(|it| it.0.may_be_value()) {
                let is_share = matches!(&*value, Phrase::Literal(it) if it.is_percentage)
                    || value.noun().is_some_and(|it| {
                        matches!(it.nominal.head(), "rate" | "percentage") && it.owner.is_some()
                    });
                if let Some(next) = p.spelt(end, "of").filter(|_| is_share) {
                    factors.push((
                        Rc::clone(&value),
                        next.costing(2 * u16::from(value.noun().is_some())),
                    ));
                }
                for (rate, end) in p.rate(&value, end) {
                    found.extend(p.rate(&rate, end));
                    found.push((rate, end));
                }
                found.extend(p.offset(&value, end));
                found.extend(p.margin(&value, end));
            }
            if let Some(((above, below), end)) = p.fraction(at) {
                let factor = Phrase::calculation(
                    Operator::Divide,
                    [above, below].map(|it| whole_number(it, token)),
                    token,
                );
                factors.push((
                    if below == 1 {
                        whole_number(above, token)
                    } else {
                        factor
                    },
                    p.past(end, "of"),
                ));
            }
            for (factor, start) in factors {
                let mut wholes = p.values(start, Self::share);
                wholes.extend(p.excess(start));
                for (whole, end) in wholes {
                    let is_rate = matches!(*whole, Phrase::Rate(_));
                    let part =
                        Phrase::calculation(Operator::Multiply, [Rc::clone(&factor), whole], token);
                    // "1% of the benefit for every £200 of the excess"
                    if !is_rate && p.spelt_any(end, &["for each", "for every"]).is_some() {
                        found.extend(p.rate(&part, end.costing(2)));
                    }
                    found.push((part, end));
                }
            }
            found
        })
    }

    fn fraction(&mut self, at: Cursor) -> Option<((usize, usize), Cursor)> {
        let word = self.text(at);
        // "At half price" names no price to halve.
        if at.index() > 0
            && &*self.words[at.index() - 1].spelling == "at"
            && matches!(self.text(at.next()), "price" | "rate" | "fare" | "pay")
        {
            return None;
        }
        let (above, below, end) = match word.split_once(['/', '-']) {
            Some((above, below)) => (above, below, at.next()),
            None => (word, self.text(at.next()), at.next().next()),
        };
        let above = if above == "a" {
            Some(1)
        } else {
            number_in_words(above).or(above.parse().ok().filter(|_| word.contains('/')))
        };
        let part = |it: &&(&str, usize)| below.strip_suffix('s').unwrap_or(below) == it.0;
        let below = above.and_then(|_| {
            PARTS
                .iter()
                .find(part)
                .map(|it| it.1)
                .or(below.parse().ok().filter(|_| word.contains('/')))
        });
        let written = above.zip(below).filter(|_| self.text(end) == "of");
        written
            .map(|it| (it, end))
            .or_else(|| self.meaning(at, FACTORS))
    }

    /// "Its income over $12,570", after a share or a rate.
    pub(super) fn excess(&mut self, at: Cursor) -> Found<Phrase> {
        let at = self
            .spelt_any(at, &["the part of", "the portion of", "the amount of"])
            .filter(|it| matches!(self.text(*it), "its" | "their" | "the"))
            .unwrap_or(at);
        let mut found = Found::new();
        for (value, end) in self.values(at, Self::primary) {
            if let Some(next) = self.spelt_any(
                end,
                &[
                    "over",
                    "above",
                    "in excess of",
                    "beyond",
                    "after the first",
                    "beyond the first",
                    "that exceeds",
                    "that is over",
                    "that is above",
                ],
            ) {
                found.extend(mapped(self.values(next, Self::primary), |limit| {
                    Phrase::Excess([Rc::clone(&value), limit], end.index())
                }));
            }
        }
        found
    }

    pub(super) fn rate(&mut self, rate: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let wordings = [
            ("per", false),
            ("for each", true),
            ("for every", true),
            ("a", false),
            ("an", false),
        ];
        let is_rate = rate.is_calculable()
            || matches!(rate.noun(), Some(it) if MONEY.has(it.nominal.head()) || it.nominal.head() == "rate" || matches!(it.determiner, Determiner::Count(_)));
        if let Some(unit) = period_of(self.text(at))
            .filter(|_| rate.is_calculable() && self.nominals(at.next()).is_empty())
        {
            let each = Phrase::literal(Term::Number(1.into(), Some(unit.into())), at.index());
            let rate = Rate {
                rate: Rc::clone(rate),
                each,
                measured: None,
                is_multiplied: false,
                rounding: None,
                token: at.index(),
            };
            return vec![(Rc::new(Phrase::Rate(rate)), at.next())];
        }
        let Some((is_multiplied, start)) = self.meaning(at, &wordings).filter(|_| is_rate) else {
            return Found::new();
        };
        let (token, mut found) = (at.index(), Found::new());
        let wholes = [
            ("full", Operator::RoundDown),
            ("whole", Operator::RoundDown),
            ("complete", Operator::RoundDown),
            ("started", Operator::RoundUp),
        ];
        let (rounding, start) = self
            .meaning(start, &wholes)
            .map_or((None, start), |(it, end)| (Some(it), end));
        let make = |each: &Rc<Phrase>, measured, rounding| {
            Rc::new(Phrase::Rate(Rate {
                rate: Rc::clone(rate),
                each: Rc::clone(each),
                measured,
                is_multiplied,
                rounding,
                token,
            }))
        };
        let mut steps = self.literal(start);
        steps.retain(|it| it.0.is_calculable());
        let one = |unit| Phrase::literal(Term::Number(1.into(), Some(unit)), start.index());
        steps.extend(self.unit(start).map(|(unit, end)| (one(unit), end)));
        for (step, end) in &steps {
            let (rounding, end) = match self.part_of_a_step(*end) {
                Some(end) => (Some(Operator::RoundUp), end),
                None => (rounding, *end),
            };
            let (end, make) = (&end, |each: &Rc<Phrase>, measured| {
                make(each, measured, rounding)
            });
            found.push((make(step, None), *end));
            if let Some(next) = self.spelt_any(*end, &["by which", "that"]) {
                found.extend(
                    self.exceeding(next, token)
                        .into_iter()
                        .map(|(it, end)| (make(step, Some(it)), end)),
                );
            }
            // "For each day over 7 days" counts what exceeds the limit.
            let done = if self
                .written(*end)
                .is_some_and(|it| it.senses.participle.is_some())
            {
                end.next()
            } else {
                *end
            };
            if let Some(next) = self.spelt_any(
                done,
                &["over", "above", "beyond", "in excess of", "after the first"],
            ) {
                let excess =
                    |limit| Rc::new(Phrase::Excess([Rc::new(Phrase::Gap), limit], done.index()));
                found.extend(
                    self.values(next, Self::primary)
                        .into_iter()
                        .map(|(limit, end)| (make(step, Some(excess(limit))), end)),
                );
            }
            let beyond_one = |whole| Rc::new(Phrase::Excess([whole, Rc::clone(step)], token));
            if let Some(end) = self.spelt_any(*end, BEYOND_THE_FIRST) {
                found.push((make(step, Some(beyond_one(Rc::new(Phrase::Gap)))), end));
            }
            if let Some(next) = self.spelt_any(*end, &["of", "in"]) {
                let mut measured = self.values(next, Self::primary);
                for (whole, end) in measured.clone() {
                    let end = self.spelt_any(end, BEYOND_THE_FIRST);
                    measured.extend(end.map(|end| (beyond_one(whole), end)));
                }
                measured.extend(self.excess(next));
                let measured = measured.into_iter();
                found.extend(measured.map(|(it, end)| (make(step, Some(it)), end)));
            }
        }
        if steps.is_empty()
            && (is_multiplied
                || self.text(at) == "per"
                || self.text(start) == "night"
                || matches!(**rate, Phrase::Literal(_)) && self.text(start.next()) == ".")
        {
            let counted = self.determined(Determiner::Bare, Number::Singular, start);
            let counted = counted.into_iter().chain(if is_multiplied {
                self.noun_phrase(if self.text(start) == "of" {
                    start.next()
                } else {
                    start
                })
                .into_iter()
                .filter(|it| ranges(&it.0))
                .collect()
            } else {
                Found::new()
            });
            for (each, end) in Vec::from_iter(counted) {
                let Some(next) = self
                    .spelt_any(end, BEYOND_THE_FIRST)
                    .filter(|_| is_multiplied)
                else {
                    found.push((make(&each, None, rounding), end));
                    continue;
                };
                let mut limits = self.literal(next);
                limits.push((whole_number(1, token), next));
                for (limit, end) in limits {
                    let rest = Phrase::Excess([Rc::new(Phrase::Gap), limit], token);
                    found.push((make(&each, Some(Rc::new(rest)), rounding), end));
                }
            }
        }
        found
    }

    /// "Or part of £250" and "or part thereof", after a step.
    pub(super) fn part_of_a_step(&mut self, at: Cursor) -> Option<Cursor> {
        let at = self.spelt_any(at, &["or part", "or any part", "or a part", "or fraction"])?;
        if let Some(end) = self.spelt_any(at, &["thereof", "of it", "of one"]) {
            return Some(end);
        }
        let step = self.spelt(at, "of")?;
        let step = self.spelt_any(step, &["an", "a"]).unwrap_or(step);
        let written = self.literal(step).first().map(|it| it.1);
        written.or_else(|| Some(self.unit(step)?.1))
    }

    /// "3% above the base rate", "$4 less than the adult fare", "40% off its price"
    fn margin(&mut self, margin: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let raising = [
            "above",
            "over",
            "more than",
            "higher than",
            "greater than",
            "longer than",
            "heavier than",
        ];
        let lowering = [
            "below",
            "under",
            "off",
            "less than",
            "lower than",
            "shorter than",
            "lighter than",
        ];
        if !matches!(**margin, Phrase::Literal(_)) || margin.is_moment() {
            return Found::new();
        }
        let raised = self.spelt_any(at, &raising).map(|it| (Operator::Add, it));
        let Some((operator, next)) =
            raised.or_else(|| Some((Operator::Subtract, self.spelt_any(at, &lowering)?)))
        else {
            return Found::new();
        };
        let mut bases = self.noun_phrase(next);
        bases.retain(|it| it.0.noun().is_some_and(Noun::is_definite));
        let moved = |(base, end)| {
            (
                Phrase::calculation(operator, [base, Rc::clone(margin)], at.index()),
                end,
            )
        };
        bases.into_iter().map(moved).collect()
    }

    /// "30 days after its start", "90 days ago"
    fn offset(&mut self, span: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        if matches!(&**span, Phrase::Literal(it) if !matches!(it.term, Term::Number(_, Some(_)) | Term::Cell(_)))
        {
            return Found::new();
        }
        if span.noun().is_some_and(|it| {
            !MEASURES.has(it.nominal.head()) && !matches!(it.nominal.head(), "term" | "notice")
        }) {
            return Found::new();
        }
        let token = at.index();
        let moved = |operator, from| {
            Phrase::Calculation(Calculation {
                operator,
                operands: [from, Rc::clone(span)],
                is_sign: false,
                is_moment: true,
                token,
            })
        };
        if let Some(end) = self.spelt(at, "ago") {
            return vec![(
                Rc::new(moved(
                    Operator::Subtract,
                    Phrase::literal(Term::Today, token),
                )),
                end,
            )];
        }
        if let Some(end) = self
            .spelt_any(at, &["from now", "away"])
            .filter(|_| self.is_after_a_span(at))
        {
            return vec![(
                Rc::new(moved(Operator::Add, Phrase::literal(Term::Today, token))),
                end,
            )];
        }
        let directions = [
            ("after", Operator::Add),
            ("from", Operator::Add),
            ("past", Operator::Add),
            ("later than", Operator::Add),
            ("following", Operator::Add),
            ("on from", Operator::Add),
            ("ahead of", Operator::Subtract),
            ("in advance of", Operator::Subtract),
            ("before", Operator::Subtract),
            ("prior to", Operator::Subtract),
            ("earlier than", Operator::Subtract),
        ];
        let Some((operator, next)) = self.meaning(at, &directions) else {
            return Found::new();
        };
        let mut moments = self.moments(next);
        moments.retain(|it| !matches!(&*it.0, Phrase::Calculation(it) if !it.is_moment));
        mapped(moments, |from| moved(operator, from))
    }

    fn is_after_a_span(&self, at: Cursor) -> bool {
        matches!(
            self.words[at.index() - 1].senses.unit.as_deref(),
            Some("day" | "week" | "month" | "year")
        )
    }
}

pub(super) fn period_of(adverb: &str) -> Option<&'static str> {
    Some(match adverb {
        "hourly" => "hour",
        "daily" => "day",
        "weekly" => "week",
        "monthly" => "month",
        "yearly" | "annually" => "year",
        _ => return None,
    })
}

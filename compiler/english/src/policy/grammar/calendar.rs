//! Instants, and the parts of the calendar around a day.

use std::rc::Rc;

use acec_drs::{Number, Operator, Symbol, Term};
use acec_stdlib::time::{INSTANT, WEEKDAY};

use super::{Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::calendar::{MONTH_AND_YEAR, named, one};
use crate::policy::syntax::{Calculation, Literal, Phrase, Tail};
use crate::policy::time_tails::{is_day, is_period};
use crate::policy::words::classes::WordClass;
use crate::token::TokenKind;

const PARTS: &[(&str, (Operator, &str))] = &[
    ("month and year", (Operator::DateName, MONTH_AND_YEAR)),
    ("month number", (Operator::DateNumber, "month")),
    ("day of the week", (Operator::DateName, "weekday")),
    ("day of the month", (Operator::DateNumber, "day")),
    ("time of day", (Operator::TimeOfDay, "UTC")),
    ("calendar year", (Operator::DateNumber, "year")),
    ("calendar date", (Operator::FirstDay, "day")),
    ("weekday", (Operator::DateName, "weekday")),
    ("year", (Operator::DateNumber, "year")),
    ("quarter", (Operator::DateNumber, "quarter")),
    ("month", (Operator::DateName, "month")),
    ("day", (Operator::DateNumber, "day")),
];

const ENDS: &[(&str, Operator)] = &[
    ("first day of", Operator::FirstDay),
    ("start of", Operator::FirstDay),
    ("beginning of", Operator::FirstDay),
    ("last day of", Operator::LastDay),
    ("end of", Operator::LastDay),
];

const STRETCHES: &[(&str, &str)] = &[
    ("week", "week"),
    ("month", "month"),
    ("calendar month", "month"),
    ("quarter", "quarter"),
    ("year", "year"),
    ("calendar year", "year"),
];

const STEPS: &[(&str, Option<Operator>)] = &[
    ("next", Some(Operator::Add)),
    ("following", Some(Operator::Add)),
    ("after", Some(Operator::Add)),
    ("previous", Some(Operator::Subtract)),
    ("preceding", Some(Operator::Subtract)),
    ("before", Some(Operator::Subtract)),
    ("last", Some(Operator::Subtract)),
    ("this", None),
    ("current", None),
];

fn part_of(operator: Operator, day: Rc<Phrase>, part: &str, token: usize) -> Phrase {
    Phrase::Calculation(Calculation {
        operator,
        operands: [day, Phrase::literal(named(part), token)],
        is_sign: false,
        is_moment: matches!(
            operator,
            Operator::FirstDay | Operator::LastDay | Operator::TimeOfDay
        ),
        token,
    })
}

/// A day in the next or the previous such stretch of the calendar.
fn stepped(day: Rc<Phrase>, step: Option<Operator>, stretch: &str, token: usize) -> Rc<Phrase> {
    let length = match stretch {
        "quarter" => Term::Number(3.into(), Some("month".into())),
        unit => one(unit),
    };
    match step {
        Some(step) => Phrase::calculation(step, [day, Phrase::literal(length, token)], token),
        None => day,
    }
}

/// The number of whole units from one day to another, where the calendar must count them.
pub(super) fn counted_between(unit: &str) -> Option<Operator> {
    match unit {
        "year" => Some(Operator::YearsBetween),
        "month" => Some(Operator::MonthsBetween),
        "week" => Some(Operator::WeeksBetween),
        WEEKDAY => Some(Operator::WeekdaysBetween),
        _ => None,
    }
}

impl Parser<'_> {
    fn word_before(&self, at: Cursor) -> &str {
        let before = at.index().checked_sub(1);
        before.map_or("", |it| &self.words[it].spelling)
    }

    /// "2031-03-10T09:00:00Z", "Now"
    pub(super) fn instant(&mut self, at: Cursor) -> Option<(Term, Cursor)> {
        let token = self.token(at.index())?;
        if token.kind == TokenKind::Time && token.text.contains('T') {
            let read = |text: &str| text.parse::<jiff::Timestamp>().ok();
            let instant = read(&token.text).or_else(|| read(&format!("{}Z", token.text)))?;
            let seconds = Number::parse(&instant.as_second().to_string())?;
            return Some((Term::Number(seconds, Some(INSTANT.into())), at.next()));
        }
        // With no capital, it is an adverb unless it is compared or calculated with.
        let is_operand = &*self.written(at)?.spelling == "Now"
            || matches!(
                self.word_before(at),
                "before" | "after" | "than" | "and" | "to" | "of" | "if" | "minus" | "-" | "("
            )
            || matches!(self.text(at.next()), "minus" | "plus" | "-" | "+");
        (&*token.text == "now" && is_operand).then(|| (Term::Now, at.next()))
    }

    /// Whether this is the "year" of "in the previous year", in a rule about "a year".
    pub(super) fn is_ranged_over(&self, at: Cursor) -> bool {
        let ranges = |it: &[crate::policy::words::Word]| {
            matches!(&*it[0].spelling, "in" | "for")
                && &*it[1].spelling == "a"
                && *it[2].spelling == *self.text(at)
        };
        self.word_before(at) == "previous" && self.words.windows(3).any(ranges)
    }

    /// The unit in "5 weekdays".
    pub(super) fn weekdays(&self, at: Cursor) -> Option<(Symbol, Cursor)> {
        let is_unit = self.text(at) == "weekdays"
            || self.text(at) == "weekday" && self.word_before(at) == "1";
        is_unit.then(|| (WEEKDAY.into(), at.next()))
    }

    /// "The year of its date", "the first day of the month after D", "the number of years since D"
    pub(super) fn calendar(&mut self, at: Cursor) -> Found<Phrase> {
        let token = at.index();
        let today = || Phrase::literal(Term::Today, token);
        if let Some((step, start)) = self.meaning(at, &[STEPS[0], STEPS[6], STEPS[7]])
            && let Some((stretch, end)) = self.meaning(start, &[STRETCHES[1], STRETCHES[4]])
        {
            let day = stepped(today(), step, stretch, token);
            let period = match stretch {
                "year" => part_of(Operator::DateNumber, day, stretch, token),
                _ => part_of(Operator::DateName, day, MONTH_AND_YEAR, token),
            };
            return vec![(Rc::new(period), end)];
        }
        let Some(start) = self.spelt(at, "the") else {
            return Found::new();
        };
        let neighbours = [
            ("day after", Operator::Add),
            ("day following", Operator::Add),
            ("day before", Operator::Subtract),
        ];
        if let Some((operator, next)) = self.meaning(start, &neighbours) {
            let step = Phrase::literal(one("day"), token);
            return mapped(self.days(next), |day| {
                Phrase::Calculation(Calculation {
                    operator,
                    operands: [day, Rc::clone(&step)],
                    is_sign: false,
                    is_moment: true,
                    token,
                })
            });
        }
        if let Some((operator, next)) = self.meaning(start, ENDS) {
            return self.end_of_stretch(operator, next, token);
        }
        if let Some((unit, end)) = self.spelt(start, "number of").and_then(|it| self.unit(it))
            && let Some((is_since, next)) = self.meaning(end, &[("since", true), ("until", false)])
        {
            let days = self.days(next).into_iter();
            let count = |day| {
                let [first, last] = if is_since {
                    [day, today()]
                } else {
                    [today(), day]
                };
                match counted_between(&unit) {
                    Some(operator) => Phrase::calculation(operator, [first, last], token),
                    None => {
                        let span = Phrase::calculation(Operator::Subtract, [last, first], token);
                        let step = Phrase::literal(one(&unit), token);
                        Phrase::calculation(Operator::Divide, [span, step], token)
                    }
                }
            };
            return days.map(|(day, end)| (count(day), end)).collect();
        }
        let Some(((operator, part), end)) = self.meaning(start, PARTS) else {
            return Found::new();
        };
        let mut days = self
            .spelt(end, "of")
            .map_or(Found::new(), |it| self.days(it));
        // "The year of X" may be an attribute, which only the rest of the policy can tell.
        let is_one_word = end.index() == start.index() + 1;
        days.retain(|it| {
            !(is_one_word
                && matches!(
                    *it.0,
                    Phrase::Variable(..)
                        | Phrase::Literal(Literal {
                            term: Term::Cell(_),
                            ..
                        })
                ))
        });
        mapped(days, |day| part_of(operator, day, part, token))
    }

    /// An operand with its period or day, where the formula goes on: "their wage in the year minus …"
    pub(super) fn with_its_time(&mut self, operand: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        const FOLLOWERS: WordClass = WordClass::of(
            "plus minus less times multiplied divided over above exceeds and or + - * / ) , capped rounded but up subject limited",
        );
        let is_value = operand.may_be_value()
            && !matches!(**operand, Phrase::Variable(..) | Phrase::Pronoun(..));
        if !is_value || !matches!(self.text(at), "in" | "for" | "on" | "during") {
            return Found::new();
        }
        let mut tails = self.tail(at);
        tails.retain(|(tail, end)| {
            (is_period(tail) || is_day(tail)) && FOLLOWERS.has(self.text(*end))
        });
        let timed = |(tail, end): (Rc<Tail>, Cursor)| {
            let timed = Phrase::Tailed(Rc::clone(operand), vec![(*tail).clone()]);
            (Rc::new(timed), end.costing(1))
        };
        tails.into_iter().map(timed).collect()
    }

    /// What follows "the first day of".
    fn end_of_stretch(&mut self, operator: Operator, at: Cursor, token: usize) -> Found<Phrase> {
        if let Some(start) = self.spelt_any(at, &["the period of", "a period of"])
            && operator == Operator::LastDay
        {
            return self.end_of_period(start, token);
        }
        let at = self.past(at, "the");
        let before = self.meaning(at, STEPS);
        let Some((stretch, end)) = self.meaning(before.map_or(at, |it| it.1), STRETCHES) else {
            return Found::new();
        };
        let links = [
            STEPS[1],
            STEPS[2],
            STEPS[4],
            STEPS[5],
            ("of", None),
            ("containing", None),
            ("in which", None),
        ];
        let (step, days) = match (before, self.meaning(end, &links)) {
            (before, Some((step, next))) => {
                let next = self
                    .spelt_any(
                        next,
                        &[
                            "the month of",
                            "the month in which",
                            "that of",
                            "that in which",
                        ],
                    )
                    .unwrap_or(next);
                (step.or(before.and_then(|it| it.0)), self.days(next))
            }
            // "The following month" needs a day to follow.
            (Some((step, _)), None)
                if matches!(self.text(at), "this" | "current") || self.word_before(at) != "the" =>
            {
                (step, vec![(Phrase::literal(Term::Today, token), end)])
            }
            _ => return Found::new(),
        };
        mapped(days, |day| {
            part_of(operator, stepped(day, step, stretch, token), stretch, token)
        })
    }

    /// The last of "14 days beginning with D", of which D is the first.
    fn end_of_period(&mut self, at: Cursor, token: usize) -> Found<Phrase> {
        let starts = [
            "beginning with",
            "beginning on",
            "starting with",
            "starting on",
        ];
        let mut found = Found::new();
        for (length, end) in self.literal(at) {
            let Some(start) = self.spelt_any(end, &starts) else {
                continue;
            };
            found.extend(mapped(self.days(start), |first| {
                let day = |operator, operands| {
                    Phrase::Calculation(Calculation {
                        operator,
                        operands,
                        is_sign: false,
                        is_moment: true,
                        token,
                    })
                };
                let eve = day(
                    Operator::Subtract,
                    [first.clone(), Phrase::literal(one("day"), token)],
                );
                let after = day(Operator::Add, [first, Rc::clone(&length)]);
                // Months are counted from the first day, and working days from the one before it.
                match &*length {
                    Phrase::Literal(Literal {
                        term: Term::Number(_, Some(unit)),
                        ..
                    }) if matches!(&**unit, "month" | "year") => day(
                        Operator::Subtract,
                        [after.into(), Phrase::literal(one("day"), token)],
                    ),
                    _ => day(Operator::Add, [eve.into(), Rc::clone(&length)]),
                }
            }));
        }
        found
    }

    /// A day as an operand, which takes in no sum unless that is in brackets.
    fn days(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = self.values(at, Self::share);
        found.retain(|it| it.0.is_moment() || self.text(at) == "(");
        if found.is_empty() && self.word_before(at) != "of" {
            found = self.moments(at);
        }
        found
    }
}

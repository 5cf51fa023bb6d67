//! The calendar's calculations in words.

use acec_drs::{Comparison, Operator, Term};
use acec_stdlib::time;

use super::outline::{Event, Head};
use super::speaker::{Said, Speaker};
use super::things::Role;
use crate::policy::calendar::{is_length_of_time, one};

impl<'a> Speaker<'a> {
    /// "Per month", "on some day up to today"
    pub fn phrase_of_time(&mut self, preposition: &str, object: &Term) -> Option<String> {
        match (preposition, object) {
            ("per" | time::PER, Term::Named(period)) if is_length_of_time(period) => {
                Some(format!("per {period}"))
            }
            (time::BY, _) => Some(format!(
                "on some day up to {}",
                self.bracketed_if_long(object)
            )),
            _ => None,
        }
    }

    /// "The rate is 15% from 2015-01-01", for a value that belongs to no thing.
    pub fn sole_value(&mut self, event: &Event<'a>) -> Option<String> {
        let Head::Compare(Comparison::Equal, other) = event.head else {
            return None;
        };
        let (value, holder) = match (event.subject, other) {
            (value @ Term::Number(..), holder) | (holder, value @ Term::Number(..)) => {
                (value, holder)
            }
            _ => return None,
        };
        let thing = self.new_thing(holder).filter(|it| {
            it.owner.is_none() && it.definition.is_none() && it.adjectives.is_empty()
        })?;
        let noun = thing.noun()?;
        let is_dated = event
            .phrases
            .iter()
            .any(|it| time::dates(it.0) || it.0 == "in");
        if !(is_dated || self.is_natural() && self.voice.habits.is_given(noun)) {
            return None;
        }
        self.mark(Said::Thing(holder.as_referent()?));
        let value = self.side(value, Role::Value, self.is_in_percent(event));
        let (noun, modifiers) = (
            self.voice.noun(noun, false),
            self.modifiers(&event.adverbs, &event.phrases),
        );
        Some(
            format!("the {noun} is {value} {modifiers}")
                .trim_end()
                .to_owned(),
        )
    }

    /// The words for one of the calendar's operators.
    pub fn on_the_calendar(&mut self, operator: Operator, left: &Term, right: &Term) -> String {
        let part = match right {
            Term::String(part) | Term::Named(part) => &**part,
            _ => "period",
        };
        let unit = match operator {
            Operator::YearsBetween => "years",
            Operator::MonthsBetween => "months",
            Operator::WeeksBetween => "weeks",
            Operator::WeekdaysBetween => "weekdays",
            Operator::PeriodsIn => {
                let unit = match left {
                    Term::Named(unit) => unit,
                    _ => "period",
                };
                return format!("the number of {} in a {part}", self.voice.noun(unit, true));
            }
            _ => return self.part_of(operator, left, part),
        };
        let [first, last] = [left, right].map(|it| self.bracketed_if_long(it));
        format!("the number of {unit} between {first} and {last}")
    }

    fn part_of(&mut self, operator: Operator, day: &Term, part: &str) -> String {
        let (link, day) = match (operator, day) {
            (Operator::FirstDay | Operator::LastDay, Term::Expression(step, day, length))
                if **length == one(part) && matches!(step, Operator::Add | Operator::Subtract) =>
            {
                (
                    if *step == Operator::Add {
                        "after"
                    } else {
                        "before"
                    },
                    &**day,
                )
            }
            _ => ("of", day),
        };
        let words = match (operator, part) {
            (Operator::FirstDay, "day") => "calendar date".into(),
            (Operator::FirstDay, _) => format!("first day of the {part}"),
            (Operator::LastDay, _) => format!("last day of the {part}"),
            (Operator::TimeOfDay, _) => "time of day".into(),
            (Operator::DateNumber, "month") => "month number".into(),
            _ => part.to_owned(),
        };
        let day = match day {
            Term::Expression(..) => format!("({})", self.term(day)),
            _ => self.bracketed_if_long(day),
        };
        format!("the {words} {link} {day}")
    }
}

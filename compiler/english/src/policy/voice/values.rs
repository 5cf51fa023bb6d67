//! Amounts, calculations and comparisons in words.

use acec_drs::{CellKind, Comparison, Number, Operator, Term, with_stack};
use acec_stdlib::time::{INSTANT, WEEKDAY};
use acec_stdlib::units::{self, CLOCK};

use super::Voice;
use super::outline::{Definition, Event, Head};
use super::speaker::{Manner, Speaker};
use super::things::Role;
use crate::policy::words::classes::MOMENTS;
use crate::verbalise::{quoted, tightness};

/// The unit of a number that has been multiplied by 100, to be shown as a percentage.
pub const PERCENT: &str = "%";

/// A shorter number that is no money gets no comma.
const LEAST_GROUPED_DIGITS: usize = 5;

/// `22:00` for a number of seconds since midnight, and `41:00:00` for more than a day has.
pub fn time_of_day(seconds: &Number) -> Option<String> {
    let seconds: u32 = seconds.as_str().parse().ok()?;
    let time = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    Some(match seconds % 60 {
        0 if seconds <= 24 * 3600 => time,
        rest => format!("{time}:{rest:02}"),
    })
}

/// The sign, the digits before the point, and those after it.
fn digits(number: &Number) -> (&str, &str, &str) {
    let text = number.as_str();
    let (sign, text) = text.split_at(usize::from(text.starts_with('-')));
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    (sign, whole, fraction.trim_end_matches('0'))
}

pub(super) fn hundredfold(number: &Number) -> String {
    let (sign, whole, fraction) = digits(number);
    let fraction = format!("{fraction:0<2}");
    let shifted = Number::parse(&format!(
        "{sign}{whole}{}.{}0",
        &fraction[..2],
        &fraction[2..]
    ));
    let shifted = shifted.expect("digits are a number");
    shifted.as_str().trim_end_matches(".0").to_owned()
}

fn grouped(whole: &str) -> String {
    let groups = whole
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

impl Voice<'_> {
    /// `$1,250.50`, `15%`, `22:00`, `3 days`.
    pub(super) fn amount(self, number: &Number, unit: Option<&str>) -> String {
        let (sign, whole, fraction) = digits(number);
        let point = if fraction.is_empty() { "" } else { "." };
        let symbol = match unit {
            None => return number.as_str().to_owned(),
            Some(PERCENT) => return format!("{}%", number.as_str()),
            Some(CLOCK) => {
                return time_of_day(number).unwrap_or_else(|| self.amount(number, Some("second")));
            }
            Some(INSTANT)
                if let Some(instant) = crate::policy::calendar::instant(number.as_str()) =>
            {
                return instant;
            }
            Some(WEEKDAY) => return self.amount(number, Some("weekday")),
            Some("USD") => '$',
            Some("EUR") => '€',
            Some("GBP") => '£',
            Some(unit) => {
                let whole = if whole.len() < LEAST_GROUPED_DIGITS {
                    whole.into()
                } else {
                    grouped(whole)
                };
                return format!(
                    "{sign}{whole}{point}{fraction} {}",
                    self.unit(unit, number.as_str() != "1")
                );
            }
        };
        let padding = if fraction.len() == 1 { "0" } else { "" };
        format!("{sign}{symbol}{}{point}{fraction}{padding}", grouped(whole))
    }

    fn unit(self, unit: &str, is_plural: bool) -> String {
        let is_symbol = match units::find(unit) {
            Some(_) => {
                unit.len() <= 2 || matches!(unit, "min" | "sec" | "lbs") || unit.ends_with('s')
            }
            None => unit.len() <= 2,
        };
        match is_symbol || !unit.chars().all(|it| it.is_lowercase() || it == '-') {
            true => unit.to_owned(),
            false => self.noun(unit, is_plural),
        }
    }
}

impl<'a> Speaker<'a> {
    /// Any term but a thing.
    pub fn term(&mut self, term: &Term) -> String {
        let mut listed = |items: &[Term]| {
            Vec::from_iter(
                items
                    .iter()
                    .map(|it| with_stack(|| self.mention(it, Role::Value))),
            )
            .join(", ")
        };
        match term {
            Term::List(items) => format!("[{}]", listed(items)),
            Term::Set(items) => format!("{{{}}}", listed(items)),
            Term::Referent(_) => "something".into(),
            Term::Named(name)
                if self.manner == Manner::WithVariables && self.voice.is_spelt_as_a_noun(name) =>
            {
                quoted(name, '"')
            }
            Term::Named(name) => self.voice.name(name),
            Term::Number(number, unit) => self.voice.amount(number, unit.as_deref()),
            Term::String(text) => quoted(text, '"'),
            Term::Expression(operator, left, right) => {
                with_stack(|| self.calculation(*operator, left, right))
            }
            Term::Date(day) => day.to_string(),
            Term::Today => "today".into(),
            Term::Now => "Now".into(),
            Term::Cell(cell) => match &cell.kind {
                CellKind::Value | CellKind::YesOrNo => cell.pattern.to_string(),
                CellKind::String | CellKind::Quoted => quoted(&cell.pattern, '"'),
                CellKind::Measured(unit) => {
                    format!("{} {}", cell.pattern, self.voice.unit(unit, true))
                }
            },
        }
    }

    /// One side of a comparison.
    pub fn side(&mut self, term: &Term, role: Role, in_percent: bool) -> String {
        match term {
            Term::Number(number, None) if in_percent => format!("{}%", hundredfold(number)),
            _ => self.mention(term, role),
        }
    }

    /// Whether the numbers of a comparison are percentages.
    pub fn is_in_percent(&self, event: &Event) -> bool {
        let Head::Compare(comparison, right) = event.head else {
            return false;
        };
        let habits = self.voice.habits;
        [event.subject, right].into_iter().any(|side| match side {
            Term::Number(_, Some(unit)) => &**unit == PERCENT,
            Term::Number(number, None) => {
                comparison != Comparison::Equal && habits.is_threshold(number)
            }
            _ => (self.outline.thing(side).and_then(|it| it.noun()))
                .is_some_and(|it| habits.is_in_percent(it)),
        })
    }

    fn is_share(&self, term: &Term) -> bool {
        match term {
            Term::Number(number, None) => self.voice.habits.is_share(number),
            Term::Number(_, Some(unit)) => &**unit == PERCENT,
            _ => false,
        }
    }

    fn calculation(&mut self, operator: Operator, left: &Term, right: &Term) -> String {
        if operator == Operator::Multiply && self.is_share(left) {
            let share = self.side(left, Role::Value, true);
            return format!("{share} of {}", self.operand(right, operator, false));
        }
        let word = match operator {
            acec_drs::calendar_operator!() => return self.on_the_calendar(operator, left, right),
            Operator::Add => "plus",
            Operator::Subtract => "minus",
            Operator::Multiply => "times",
            Operator::Divide => "divided by",
            Operator::Power => "^",
            Operator::Concatenate => "&",
            Operator::Round => "rounded to",
            Operator::RoundUp => "rounded up to",
            Operator::RoundDown => "rounded down to",
        };
        let left = self.operand(left, operator, true);
        let right = self.operand(right, operator, false);
        match (word.starts_with("rounded"), &*right) {
            (false, _) => format!("{left} {word} {right}"),
            (true, "1") => format!("{left} {word} 1 decimal place"),
            (true, _) => format!("{left} {word} {right} decimal places"),
        }
    }

    /// All operators group to the left.
    fn operand(&mut self, term: &Term, outer: Operator, is_left: bool) -> String {
        let needs_brackets = match *term {
            Term::Expression(inner, ..) => match (tightness(inner), tightness(outer)) {
                (Some(inner), Some(outer)) => inner < outer || inner == outer && !is_left,
                _ => true,
            },
            _ => self
                .new_thing(term)
                .is_some_and(|it| it.definition.is_some()),
        };
        let said = self.mention(term, Role::Value);
        if needs_brackets {
            format!("({said})")
        } else {
            said
        }
    }

    /// A value before or after "and", in brackets if that word could be taken for part of it.
    pub fn bracketed_if_long(&mut self, term: &Term) -> String {
        self.operand(term, Operator::Multiply, true)
    }

    pub fn is_amount(&self, term: &Term) -> bool {
        let definition = self
            .outline
            .thing(term)
            .and_then(|it| it.definition.as_ref());
        matches!(term, Term::Number(..) | Term::Expression(..))
            || matches!(definition, Some(Definition::Bounded(_)))
    }

    /// Whether a term is a date or a time of day.
    pub fn is_moment(&self, term: &Term) -> bool {
        match term {
            Term::Date(_)
            | Term::Today
            | Term::Now
            | Term::Expression(Operator::FirstDay | Operator::LastDay | Operator::TimeOfDay, ..) => {
                true
            }
            Term::Number(_, unit) => matches!(unit.as_deref(), Some(CLOCK | INSTANT)),
            Term::Expression(Operator::Add | Operator::Subtract, left, right) => {
                with_stack(|| self.is_moment(left) != self.is_moment(right))
            }
            _ => (self.outline.thing(term).and_then(|it| it.noun()))
                .is_some_and(|it| MOMENTS.has_head(it)),
        }
    }

    /// The verb of a comparison, which is `None` for the copula, and the words after it.
    pub fn comparison(
        &self,
        comparison: Comparison,
        sides: [&Term; 2],
    ) -> (Option<&'static str>, &'static str) {
        let [of_moments, of_amounts] = match comparison {
            Comparison::Equal => [""; 2],
            Comparison::NotEqual => ["not"; 2],
            Comparison::Less => ["before", "less than"],
            Comparison::AtMost => ["no later than", "at most"],
            Comparison::Greater => ["after", "more than"],
            Comparison::AtLeast => ["no earlier than", "at least"],
            Comparison::InNetwork => ["in"; 2],
            Comparison::StartsWith => return (Some("start"), "with"),
            Comparison::EndsWith => return (Some("end"), "with"),
            Comparison::Contains => return (Some("contain"), ""),
            Comparison::Matches => return (Some("match"), ""),
        };
        let is_measure = |it: &Term| matches!(it, Term::Number(..)) && !self.is_moment(it);
        let are_moments =
            sides.iter().any(|it| self.is_moment(it)) && !sides.into_iter().any(is_measure);
        (None, if are_moments { of_moments } else { of_amounts })
    }
}

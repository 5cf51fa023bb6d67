//! The words of the calendar, as the grammar, the glossary and the voice all need them.

use std::collections::BTreeSet;
use std::rc::Rc;

use acec_drs::{Operator, Symbol, Term};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::meaning::{Meaning, Modifier, Said, Word};
use super::syntax::Sentence;
use super::words::classes::WordClass;

pub(crate) const MONTHS: WordClass = WordClass::of(
    "January February March April May June July August September October November December",
);
pub(crate) const WEEKDAYS: WordClass =
    WordClass::of("Monday Tuesday Wednesday Thursday Friday Saturday Sunday");

/// A sentence with the days of which it speaks.
#[derive(Debug)]
pub(crate) struct Dated {
    pub days: Days,
    pub sentence: Rc<Sentence>,
    /// The question with its date as the verb's, if it can be read so.
    pub as_the_verbs: Option<Rc<Sentence>>,
}

/// Some days in a row, with both ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Days {
    pub first: Option<Term>,
    pub last: Option<Term>,
    /// The year or month that they make up, after "in".
    pub period: Option<Term>,
}

/// The length of the period for which a value is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Grain {
    Month,
    Year,
    /// That of a column whose name does not tell.
    Unknown,
}

impl Grain {
    pub fn of_noun(noun: &str) -> Option<Self> {
        match noun {
            "month" | "calendar-month" => Some(Self::Month),
            "year" | "calendar-year" | "tax-year" | "taxable-year" => Some(Self::Year),
            _ => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Month => "month",
            Self::Year => "year",
            Self::Unknown => "period",
        }
    }

    /// The grain of a term that is a period.
    pub fn of(term: &Term, meaning: &Meaning) -> Option<Self> {
        match meaning.resolved(term) {
            Term::Cell(cell) => {
                let column = cell.pattern.to_lowercase();
                let mut grains = [Self::Month, Self::Year, Self::Unknown].into_iter();
                grains.find(|it| column.contains(it.noun()))
            }
            Term::Referent(thing) => {
                let thing = meaning.things.get(thing.0 as usize)?;
                let is_bare = meaning[thing.description].items.is_empty();
                let kind = thing.kinds.first().filter(|_| is_bare)?;
                Self::of_noun(kind).or((&**kind == "period").then_some(Self::Unknown))
            }
            Term::Expression(Operator::DateNumber, _, part) if **part == named("year") => {
                Some(Self::Year)
            }
            Term::Expression(Operator::DateName, _, part) if **part == named(MONTH_AND_YEAR) => {
                Some(Self::Month)
            }
            Term::Expression(Operator::Subtract, year, _) => {
                Self::of(year, meaning).filter(|it| *it == Self::Year)
            }
            term => first_day_of(term).map(|it| it.1),
        }
    }

    /// The period of this length before another.
    pub fn before(self, period: Term) -> Term {
        let less = |left: Term, right: Term| {
            Term::Expression(Operator::Subtract, left.into(), right.into())
        };
        match self {
            Self::Month => self.around(less(
                part_of(Operator::FirstDay, period, "month"),
                one("month"),
            )),
            Self::Year | Self::Unknown => less(period, Term::Number(1.into(), None)),
        }
    }

    /// The period of this length in which a day or a shorter period lies.
    pub fn around(self, inner: Term) -> Term {
        match self {
            Self::Year => part_of(Operator::DateNumber, inner, "year"),
            Self::Month => part_of(Operator::DateName, inner, MONTH_AND_YEAR),
            Self::Unknown => inner,
        }
    }
}

/// "Year" for "previous-year", and whether the term had such a word.
pub(crate) fn without_previous(term: &str) -> (&str, bool) {
    match term.split_once('-') {
        Some(("previous" | "preceding" | "prior", rest)) => (rest, true),
        _ => (term, false),
    }
}

pub(crate) const MONTH_AND_YEAR: &str = "month and year";

/// The name of a part of the calendar, as the second operand of an operator.
pub(crate) fn named(part: &str) -> Term {
    Term::String(part.into())
}

pub(crate) fn part_of(operator: Operator, day: Term, part: &str) -> Term {
    Term::Expression(operator, day.into(), named(part).into())
}

pub(crate) fn one(unit: &str) -> Term {
    Term::Number(1.into(), Some(unit.into()))
}

pub(crate) fn date(day: Date) -> Term {
    Term::Date(day.to_string().into())
}

/// The first day of `2031` or `March 2031`.
fn first_day_of(period: &Term) -> Option<(Date, Grain)> {
    let year = |text: &str| text.parse().ok().filter(|it| (1900..2200).contains(it));
    match period {
        Term::Number(number, None) => {
            Some((Date::new(year(number.as_str())?, 1, 1).ok()?, Grain::Year))
        }
        Term::Named(name) => {
            let (month, number) = name.split_once(' ')?;
            let month = MONTHS.words().position(|it| it == month)? as i8 + 1;
            Some((Date::new(year(number)?, month, 1).ok()?, Grain::Month))
        }
        _ => None,
    }
}

/// The first and the last day of a date, a month or a year that is written out.
pub(crate) fn extent(term: &Term) -> Option<(Date, Date)> {
    if let Term::Date(day) = term {
        return day.parse().ok().map(|it| (it, it));
    }
    Some(match first_day_of(term)? {
        (first, Grain::Year) => (first, first.last_of_year()),
        (first, _) => (first, first.last_of_month()),
    })
}

/// The unit of which a term is a plain count: "year" for the number of years between two days.
pub(crate) fn unit_counted_by(term: &Term) -> Option<Symbol> {
    match term {
        Term::Expression(Operator::YearsBetween, ..) => Some("year".into()),
        Term::Expression(Operator::MonthsBetween, ..) => Some("month".into()),
        Term::Expression(Operator::WeeksBetween, ..) => Some("week".into()),
        Term::Expression(Operator::WeekdaysBetween, ..) => {
            Some(acec_stdlib::time::WORKING_DAY.into())
        }
        Term::Expression(Operator::Divide, span, step) => match (&**span, &**step) {
            (Term::Expression(Operator::Subtract, ..), Term::Number(number, unit))
                if number.as_str() == "1" =>
            {
                unit.clone()
            }
            _ => None,
        },
        _ => None,
    }
}

/// `2031-03-10T09:00:00Z`, for a number of seconds since 1970.
pub fn instant(seconds: &str) -> Option<String> {
    let instant = jiff::Timestamp::from_second(seconds.parse().ok()?);
    instant.ok().map(|it| it.to_string())
}

/// The periods of rates. Those of one class convert to each other.
const RATE_PERIODS: [WordClass; 4] = [
    WordClass::of("month quarter year annum"),
    WordClass::of("day week fortnight"),
    WordClass::of("hour"),
    WordClass::of("night"),
];

pub(crate) fn is_length_of_time(period: &str) -> bool {
    RATE_PERIODS.iter().any(|it| it.has(period))
}

pub(crate) fn converts(period: &str, other: &str) -> bool {
    RATE_PERIODS
        .iter()
        .any(|it| it.has(period) && it.has(other))
}

/// Whether the amount of a rate is an attribute's value or a verb's last object.
pub(crate) fn has_convertible_amount(said: &Said) -> bool {
    let counts_times = said
        .modifiers
        .iter()
        .filter_map(Modifier::word)
        .any(|it| it.starts_with("times"));
    let has_amount = matches!(
        (&said.word, said.arguments.len()),
        (Word::Noun(_) | Word::Owned(_), _) | (Word::Verb(_), 2..)
    );
    has_amount && !counts_times && said.modal.is_none()
}

/// Whether a tested rate may be met by one that the policy gives for another period.
pub(crate) fn may_need_converting(said: &Said, period: &Term, given: &BTreeSet<Symbol>) -> bool {
    let is_other = |it: &Symbol| {
        Term::Named(it.clone()) != *period && (it.is_empty() || is_length_of_time(it))
    };
    matches!(period, Term::Named(it) if is_length_of_time(it))
        && has_convertible_amount(said)
        && given.iter().any(is_other)
}

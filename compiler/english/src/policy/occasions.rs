//! The times of the calendar that limit a permission, a prohibition or a duty.

use acec_drs::{Operator, Symbol, Term};
use serde::{Deserialize, Serialize};

use super::calendar::{Grain, MONTHS, WEEKDAYS, named, part_of};
use super::meaning::{Meaning, Modifier};
use super::words::classes::LOOSE_TIMES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Occasion {
    /// "On 2031-07-04"
    Day,
    /// "On Friday"
    Weekday,
    /// "On Fridays"
    Weekdays,
    /// "In July"
    Month,
    /// "In July 2031"
    MonthOfYear,
    /// "In 2031"
    Year,
}

impl Occasion {
    pub fn of(modifier: &Modifier, meaning: &Meaning) -> Option<Self> {
        let term = meaning.resolved(modifier.object()?);
        let is_part = |part: &str| matches!(term, Term::Expression(Operator::DateName, _, it) if **it == named(part));
        let is_name = |fits: fn(&str) -> bool| matches!(term, Term::Named(it) if fits(it));
        let is_plural = |it: &str| it.strip_suffix('s').is_some_and(|it| WEEKDAYS.has(it));
        match &**modifier.word()? {
            "on" if matches!(term, Term::Date(_) | Term::Today) => Some(Self::Day),
            "on" if is_part("weekday") || is_name(|it| WEEKDAYS.has(it)) => Some(Self::Weekday),
            "on" if is_part("weekdays") || is_name(is_plural) => Some(Self::Weekdays),
            "in" if is_part("month") || is_name(|it| MONTHS.has(it)) => Some(Self::Month),
            "in" if !matches!(term, Term::Referent(_)) => match Grain::of(term, meaning)? {
                Grain::Month => Some(Self::MonthOfYear),
                Grain::Year => Some(Self::Year),
                Grain::Unknown => None,
            },
            _ => None,
        }
    }

    /// The time of this kind in which one of another kind lies, if it lies in just one.
    pub fn around(self, kind: Self, time: &Term) -> Option<Modifier> {
        let name = |part| part_of(Operator::DateName, time.clone(), part);
        let (preposition, term) = match (kind, self, time) {
            (Self::Day, Self::Day, _) => ("on", time.clone()),
            (Self::Day, Self::Weekday, _) => ("on", name("weekday")),
            (Self::Day, Self::Weekdays, _) => ("on", name("weekdays")),
            (Self::Day, Self::Month, _) => ("in", name("month")),
            (Self::Day, Self::MonthOfYear, _) => ("in", Grain::Month.around(time.clone())),
            (Self::Day | Self::MonthOfYear, Self::Year, _) => {
                ("in", Grain::Year.around(time.clone()))
            }
            (Self::MonthOfYear, Self::Month, Term::Named(it)) => {
                ("in", Term::Named(it.split_once(' ')?.0.into()))
            }
            (Self::Weekday, Self::Weekdays, Term::Named(it)) => {
                ("on", Term::Named(format!("{it}s").into()))
            }
            (Self::Weekdays, Self::Weekday, Term::Named(it)) => {
                ("on", Term::Named(it.strip_suffix('s')?.into()))
            }
            _ => return None,
        };
        Some(Modifier::Preposition(preposition.into(), term))
    }
}

/// The noun of a time that takes in whole days, but not by the calendar alone: "at weekends".
pub(crate) fn loose_time(modifier: &Modifier, meaning: &Meaning) -> Option<Symbol> {
    let noun = match meaning.resolved(modifier.object()?) {
        Term::Named(name) => name.to_lowercase().trim_end_matches('s').into(),
        other => meaning
            .things
            .get(other.as_referent()?.0 as usize)?
            .kinds
            .first()?
            .clone(),
    };
    LOOSE_TIMES.has_head(&noun).then_some(noun)
}

//! The value of a cell.

use std::borrow::Cow;
use std::fmt;

use acec_drs::Term;
use acec_engine::{Number, Value};
use acec_stdlib::units::CLOCK;
use jiff::civil::Date;

/// The value of a cell. It borrows its text, so that making one allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Datum<'a> {
    Empty,
    Name(&'a str),
    String(&'a str),
    Number(Number),
    /// With the unit that was written, in which answers are given.
    Amount(Number, &'a str),
    Date(Date),
}

impl<'a> Datum<'a> {
    pub fn value(self) -> Option<Value> {
        Some(match self {
            Self::Empty => return None,
            Self::Name(name) => Value::Symbol(name.into()),
            Self::Amount(amount, unit) => acec_lower::quantity(&amount, unit),
            Self::String(text) => Value::Text(text.into()),
            Self::Number(number) => Value::Number(number),
            Self::Date(date) => Value::Date(date),
        })
    }

    /// The value that a term spells out, if a cell could hold it.
    pub fn of_term(term: &'a Term) -> Option<Self> {
        match term {
            Term::Named(name) => Some(Self::Name(name)),
            Term::String(text) => Some(Self::String(text)),
            Term::Number(number, None) => Some(Self::Number(acec_lower::number(number))),
            Term::Number(number, Some(unit)) => {
                Some(Self::Amount(acec_lower::number(number), unit))
            }
            Term::Date(date) => date.parse().ok().map(Self::Date),
            Term::Referent(_)
            | Term::List(_)
            | Term::Set(_)
            | Term::Expression(..)
            | Term::Today
            | Term::Now
            | Term::Cell(_) => None,
        }
    }

    /// Reads what `Display` writes.
    pub fn parse(saved: &'a str) -> Option<Self> {
        let Some((tag, rest)) = saved.split_at_checked(1) else {
            return saved.is_empty().then_some(Self::Empty);
        };
        match (tag, rest.split_once(' ')) {
            (":", _) => Some(Self::Name(rest)),
            ("'", _) => Some(Self::String(rest)),
            ("#", None) => number(rest).map(Self::Number),
            ("#", Some((amount, unit))) => Some(Self::Amount(number(amount)?, unit)),
            ("@", _) => rest.parse().ok().map(Self::Date),
            _ => None,
        }
    }

    /// The value as a person would write it.
    pub fn shown(&self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Name(text) | Self::String(text) => (*text).into(),
            Self::Number(number) => Value::Number(number.clone()).to_string().into(),
            Self::Amount(amount, CLOCK) if let Ok(all) = amount.to_string().parse::<u32>() => {
                let time = format!("{:02}:{:02}", all / 3600, all / 60 % 60);
                match all % 60 {
                    0 => time.into(),
                    seconds => format!("{time}:{seconds:02}").into(),
                }
            }
            Self::Amount(seconds, acec_engine::INSTANT)
                if let Some(instant) = acec_english::instant(&seconds.to_string()) =>
            {
                instant.into()
            }
            Self::Amount(amount, unit) => {
                format!("{} {unit}", Value::Number(amount.clone())).into()
            }
            Self::Date(date) => date.to_string().into(),
        }
    }
}

fn number(text: &str) -> Option<Number> {
    // The fraction of the longest decimal is shorter.
    (text.len() <= 3 * acec_drs::Number::MAX_DIGITS).then_some(())?;
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let denominator: dashu::integer::UBig = denominator.parse().ok()?;
    (!denominator.is_zero()).then_some(())?;
    Some(Number::from_parts(numerator.parse().ok()?, denominator))
}

/// The spelling in stores and compiled programs: a character for the kind, then the value.
impl fmt::Display for Datum<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Name(name) => write!(f, ":{name}"),
            Self::String(text) => write!(f, "'{text}"),
            Self::Number(number) => write!(f, "#{number}"),
            Self::Amount(amount, unit) => write!(f, "#{amount} {unit}"),
            Self::Date(date) => write!(f, "@{date}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_datum_reads_back() {
        let third = || Number::from_parts((-1).into(), 3u8.into());
        for datum in [
            Datum::Empty,
            Datum::Name("#1 Fan"),
            Datum::String(""),
            Datum::Number(third()),
            Datum::Amount(third(), "kg"),
            Datum::Date(jiff::civil::date(2031, 3, 10)),
        ] {
            assert_eq!(Datum::parse(&datum.to_string()), Some(datum));
        }
        for damaged in ["é", "#1/0", "@2031-02-30", "John"] {
            assert_eq!(Datum::parse(damaged), None);
        }
    }
}

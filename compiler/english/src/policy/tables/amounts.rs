//! The numbers, amounts, times and dates of a table, which are compared before any rule runs.

use acec_drs::{Source, Symbol, Term};
use acec_stdlib::units::{self, CLOCK};
use dashu::integer::{IBig, UBig};
use dashu::rational::RBig;
use jiff::civil::{Date, date};

use super::TableReader;
use crate::policy::{grammar, words};
use crate::token::{is_currency, scan_policy};

const EPOCH: Date = date(1970, 1, 1);
/// How many decimal places a value is shown with, at most.
const MAX_PLACES: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Amount {
    /// In the base unit of its dimension. A date counts days.
    pub size: RBig,
    pub unit: Unit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    None,
    Percent,
    Date,
    Named(Symbol),
}

impl Unit {
    /// Amounts can be compared if this is the same for both.
    pub fn dimension(&self) -> &str {
        match self {
            Self::None | Self::Percent => "",
            Self::Date => "a date",
            Self::Named(name) => units::find(name).map_or(name, |it| it.base),
        }
    }

    pub fn is_money(&self) -> bool {
        matches!(self, Self::Named(it) if is_currency(it))
    }

    /// The size of one of it.
    pub fn one(&self) -> RBig {
        let (numerator, denominator) = match self {
            Self::Percent => (1, 100),
            Self::Named(name) if let Some(it) = units::find(name) => (it.numerator, it.denominator),
            _ => (1, 1),
        };
        RBig::from_parts(numerator.into(), denominator.into())
    }

    /// An amount of this size, as a policy writes it.
    pub fn show(&self, size: &RBig) -> String {
        let number = decimal(&(size / self.one()));
        let whole = i64::try_from(size.floor()).unwrap_or_default();
        let money = |sign: &str| match number.strip_prefix('-') {
            Some(rest) => format!("-{sign}{rest}"),
            None => format!("{sign}{number}"),
        };
        match self {
            Self::None => number,
            Self::Percent => format!("{number}%"),
            Self::Date => {
                let days = jiff::Span::new().try_days(whole).unwrap_or_default();
                EPOCH.saturating_add(days).to_string()
            }
            Self::Named(name) => match &**name {
                "USD" => money("$"),
                "EUR" => money("€"),
                "GBP" => money("£"),
                CLOCK if whole % 60 == 0 => format!("{:02}:{:02}", whole / 3600, whole / 60 % 60),
                CLOCK => format!(
                    "{:02}:{:02}:{:02}",
                    whole / 3600,
                    whole / 60 % 60,
                    whole % 60
                ),
                name if name.len() > 2 && number != "1" && is_regular(name) => {
                    format!("{number} {name}s")
                }
                name => format!("{number} {name}"),
            },
        }
    }
}

/// Whether the name of a unit takes an "s".
fn is_regular(name: &str) -> bool {
    let symbols = ["min", "sec", "lbs", "inch", "foot"];
    units::find(name).is_some() && !symbols.contains(&name)
}

fn decimal(number: &RBig) -> String {
    let scaled = (number * RBig::from(UBig::from(10u8).pow(MAX_PLACES))).round();
    let digits = scaled.to_string();
    let (sign, digits) = digits.split_at(usize::from(digits.starts_with('-')));
    let digits = format!("{digits:0>width$}", width = MAX_PLACES + 1);
    let (whole, fraction) = digits.split_at(digits.len() - MAX_PLACES);
    let mut grouped = sign.to_owned();
    for (index, digit) in whole.chars().enumerate() {
        let starts_group = whole.len() > 4 && index > 0 && (whole.len() - index) % 3 == 0;
        grouped.extend(starts_group.then_some(',').into_iter().chain([digit]));
    }
    match fraction.trim_end_matches('0') {
        "" => grouped,
        fraction => format!("{grouped}.{fraction}"),
    }
}

impl TableReader<'_, '_> {
    /// The amount that the words spell, if they spell one and no more.
    pub(super) fn amount(&mut self, words: &str) -> Option<Amount> {
        if !words.contains(|it: char| it.is_ascii_digit()) || words.contains('#') {
            return None;
        }
        // At the start of a line, a number might be taken for the label of a clause.
        let scanned = scan_policy(&Source::new("", format!("is {words}")), false);
        let [mut sentence] = scanned.try_into().ok()?;
        sentence.tokens.remove(0);
        sentence.faults.is_empty().then_some(())?;
        let literal =
            grammar::lone_literal(&words::prepare(sentence, self.dictionary, &|_| false))?;
        match literal.term {
            Term::Number(number, unit) => {
                let unit = match unit {
                    Some(unit) => Unit::Named(unit),
                    None if literal.is_percentage => Unit::Percent,
                    None => Unit::None,
                };
                let digits = number.as_str();
                let places = digits.split_once('.').map_or(0, |it| it.1.len());
                let numerator: IBig = digits.replace('.', "").parse().ok()?;
                let size = RBig::from_parts(numerator, UBig::from(10u8).pow(places));
                let size = match unit {
                    Unit::Percent => size,
                    _ => size * unit.one(),
                };
                Some(Amount { size, unit })
            }
            Term::Date(day) => Some(Amount {
                size: (day.parse::<Date>().ok()? - EPOCH).get_days().into(),
                unit: Unit::Date,
            }),
            _ => None,
        }
    }
}

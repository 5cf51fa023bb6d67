//! Numbers and quantities, between their spelling and their value.

use std::collections::BTreeSet;

use acec_drs::{Operator, Term};
use acec_engine::syntax::decimal;
use acec_engine::{Number, SECOND, Symbol, Value};
use acec_stdlib::units;
use dashu::integer::{IBig, UBig};

/// The exact value of a number as written.
pub fn number(written: &acec_drs::Number) -> Number {
    let text = written.as_str();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits: IBig = (format!("{whole}{fraction}").parse()).expect("a number is made of digits");
    Number::from_parts(digits, UBig::from(10u8).pow(fraction.len()))
}

/// A unit's base unit, and how many of those it is.
fn measure(unit: &str) -> (&str, Number) {
    match units::find(unit) {
        Some(it) => (
            it.base,
            Number::from_parts(it.numerator.into(), it.denominator.into()),
        ),
        None => (unit, Number::ONE),
    }
}

/// So many of a unit, in canonical form.
pub fn quantity(amount: &Number, unit: &str) -> Value {
    let (base, size) = measure(unit);
    Value::Quantity {
        amount: amount * size,
        unit: base.into(),
    }
}

/// What an empty cell of a table holds. No text can write it.
pub fn gap() -> Value {
    Value::Group([].into())
}

/// The units that a text uses. Its quantities print, and round, in the smallest of each dimension.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Units(BTreeSet<Symbol>);

impl Units {
    pub fn contains(&self, unit: &str) -> bool {
        self.0.contains(unit)
    }

    pub fn covers(&self, other: &Units) -> bool {
        self.0.is_superset(&other.0)
    }

    pub fn insert(&mut self, unit: Symbol) {
        self.0.insert(unit);
    }

    pub fn extend(&mut self, other: &Units) {
        self.0.extend(other.0.iter().cloned());
    }

    /// The unit in which a dimension prints, and its size.
    pub fn smallest<'a>(&'a self, base: &'a str) -> (&'a str, Number) {
        let sized = |unit: &'a str| (unit, measure(unit).1);
        let used = self.0.iter().filter(|unit| measure(unit).0 == base);
        // Dates differ by days, whether or not the text names that unit.
        let usual = if base == SECOND { "day" } else { base };
        let smallest = used.map(|it| sized(it)).min_by(|a, b| a.1.cmp(&b.1));
        smallest.unwrap_or_else(|| sized(usual))
    }

    /// One of each printed unit that is not its dimension's base.
    pub(crate) fn scales(&self, has_dates: bool) -> Vec<Value> {
        let used = self.0.iter().map(|unit| measure(unit).0);
        let bases: BTreeSet<&str> = used.chain(has_dates.then_some(SECOND)).collect();
        let smallest = bases.into_iter().map(|base| self.smallest(base));
        let scaled = smallest.filter(|(_, size)| *size != Number::ONE);
        scaled
            .map(|(unit, _)| quantity(&Number::ONE, unit))
            .collect()
    }

    /// A number or quantity as a term: a decimal where that is exact, and a division otherwise.
    pub(crate) fn term(&self, amount: &Number, base: Option<&str>) -> Term {
        let unit = base.map(|base| self.smallest(base));
        let amount = unit
            .as_ref()
            .map_or(amount.clone(), |(_, size)| amount / size);
        let unit: Option<Symbol> = unit.map(|(unit, _)| unit.into());
        let written = |text: String| acec_drs::Number::parse(&text).expect("digits are a number");
        match decimal(&amount) {
            Some(text) => Term::Number(written(text), unit),
            None => Term::Expression(
                Operator::Divide,
                Box::new(Term::Number(written(amount.numerator().to_string()), unit)),
                Box::new(Term::Number(
                    written(amount.denominator().to_string()),
                    None,
                )),
            ),
        }
    }
}

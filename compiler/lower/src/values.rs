//! Numbers and quantities, between their spelling and their value.

use std::collections::{BTreeMap, BTreeSet};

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

pub(crate) fn is_unit_of_time(noun: &str) -> bool {
    units::find(noun).is_some_and(|it| [SECOND, "month"].contains(&it.base))
}

/// What an empty cell of a table holds. No text can write it.
pub fn gap() -> Value {
    Value::Group([].into())
}

/// The units that a text or an attribute uses. Its quantities print, and round, in the smallest of
/// each dimension.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Units {
    used: BTreeSet<Symbol>,
    /// The quantities that print in a unit of their own.
    pinned: BTreeMap<Value, Symbol>,
}

impl FromIterator<Symbol> for Units {
    fn from_iter<I: IntoIterator<Item = Symbol>>(units: I) -> Self {
        Self {
            used: units.into_iter().collect(),
            pinned: BTreeMap::new(),
        }
    }
}

impl Units {
    pub fn contains(&self, unit: &str) -> bool {
        self.used.contains(unit)
    }

    pub fn covers(&self, other: &Units) -> bool {
        self.used.is_superset(&other.used)
    }

    pub fn insert(&mut self, unit: Symbol) {
        self.used.insert(unit);
    }

    pub fn extend(&mut self, other: &Units) {
        self.used.extend(other.used.iter().cloned());
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Symbol> {
        self.used.iter()
    }

    fn has_dimension(&self, base: &str) -> bool {
        self.used.iter().any(|it| measure(it).0 == base)
    }

    /// Whether the value is a quantity of a dimension that these units have.
    pub(crate) fn measures(&self, value: &Value) -> bool {
        matches!(value, Value::Quantity { unit, .. } if self.has_dimension(unit))
    }

    /// These units, and those of `other` for the remaining dimensions.
    pub fn or(mut self, other: &Units) -> Self {
        let is_lacking = |it: &&Symbol| !self.has_dimension(measure(it).0);
        let lacking = Vec::from_iter(other.used.iter().filter(is_lacking).cloned());
        self.used.extend(lacking);
        self
    }

    /// Like [`or`](Self::or), but a time that no attribute measures lies between dates, and is in
    /// days.
    pub fn or_usual(self, all: &Units) -> Self {
        self.or(&Units::from_iter(["day".into()])).or(all)
    }

    pub(crate) fn pin(&mut self, quantity: Value, unit: Symbol) {
        self.pinned.insert(quantity, unit);
    }

    pub fn is_pinned(&self, quantity: &Value) -> bool {
        self.pinned.contains_key(quantity)
    }

    pub(crate) fn pin_to_smallest(&mut self, value: &Value, own: &Units) {
        if let Value::Quantity { unit, .. } = value
            && own.has_dimension(unit)
        {
            self.pin(value.clone(), own.smallest(unit).0.into());
        }
    }

    /// Prints the quantities that `other` pins as it does.
    pub fn with_pins_of(mut self, other: &Units) -> Self {
        self.pinned.extend(other.pinned.clone());
        self
    }

    /// Of each dimension, the largest unit that gives each of the quantities as a decimal of at least
    /// one. It is for quantities that belong to no attribute, as in a step of a proof.
    pub fn fitting(&self, quantities: &[&Value]) -> Self {
        let fits = |unit: &&Symbol| {
            let (base, size) = measure(unit);
            let unpinned = quantities.iter().filter(|it| !self.pinned.contains_key(it));
            let counts = unpinned.filter_map(|it| match it {
                Value::Quantity { amount, unit } if &**unit == base => Some(amount / &size),
                _ => None,
            });
            let counts = Vec::from_iter(counts.filter(|it| !it.is_zero()));
            let reads_well = |it: &Number| it * it >= Number::ONE && decimal(it).is_some();
            !counts.is_empty() && counts.iter().all(reads_well)
        };
        let day = Symbol::from("day");
        let mut fitting = Vec::from_iter(self.used.iter().chain([&day]).filter(fits));
        fitting.sort_by_key(|it| measure(it).1);
        let largest = BTreeMap::from_iter(fitting.into_iter().map(|it| (measure(it).0, it)));
        largest.into_values().cloned().collect()
    }

    /// The smallest unit of a dimension and a larger one, if some dimension has two.
    pub(crate) fn rivals(&self) -> Option<(&str, &str)> {
        self.used.iter().find_map(|unit| {
            let (base, size) = measure(unit);
            let (smallest, least) = self.smallest(base);
            (least < size).then_some((smallest, &**unit))
        })
    }

    /// Whether some dimension has two units. Dates bring days with them, and times of day minutes.
    pub(crate) fn are_mixed(&self, has_dates: bool) -> bool {
        let rivals_days = |it: &Symbol| measure(it).0 == SECOND && measure(it) != measure("day");
        self.used.contains(acec_stdlib::units::CLOCK)
            || self.rivals().is_some()
            || has_dates && self.used.iter().any(rivals_days)
    }

    /// The unit in which a dimension prints, and its size.
    pub fn smallest<'a>(&'a self, base: &'a str) -> (&'a str, Number) {
        let sized = |unit: &'a str| (unit, measure(unit).1);
        let used = self.used.iter().filter(|unit| measure(unit).0 == base);
        // Dates differ by days, whether or not the text names that unit.
        let usual = if base == SECOND { "day" } else { base };
        let smallest = used.map(|it| sized(it)).min_by(|a, b| a.1.cmp(&b.1));
        smallest.unwrap_or_else(|| sized(usual))
    }

    /// The unit in which a quantity prints, and its size.
    pub fn shown<'a>(&'a self, amount: &Number, base: &'a str) -> (&'a str, Number) {
        let pinned = self.pinned.iter().find(|(it, _)| {
            matches!(it, Value::Quantity { amount: own, unit } if own == amount && &**unit == base)
        });
        pinned.map_or_else(|| self.smallest(base), |(_, it)| (it, measure(it).1))
    }

    /// One of each printed unit that is not its dimension's base.
    pub(crate) fn scales(&self, has_dates: bool) -> Vec<Value> {
        let used = self.used.iter().map(|unit| measure(unit).0);
        let bases: BTreeSet<&str> = used.chain(has_dates.then_some(SECOND)).collect();
        let smallest = bases.into_iter().map(|base| self.smallest(base));
        let scaled = smallest.filter(|(_, size)| *size != Number::ONE);
        scaled
            .map(|(unit, _)| quantity(&Number::ONE, unit))
            .collect()
    }

    /// A number or quantity as a term: a decimal where that is exact, and a division otherwise.
    pub(crate) fn term(&self, amount: &Number, base: Option<&str>) -> Term {
        let unit = base.map(|base| self.shown(amount, base));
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

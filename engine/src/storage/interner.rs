//! Values as 32-bit ids. Small integers, dates, and decimals of two places are their own ids, so
//! threads can make them. Any other value is numbered on first sight, which keeps sets of names dense.

use std::borrow::Cow;
use std::sync::Arc;

use dashu::base::BitTest;
use jiff::civil::Date;

use super::Dictionary;
use super::names::Names;
use crate::value::{Fraction, INSTANT, MONTH, Number, SECOND, Small, Symbol, Unit, Value, WEEKDAY};

/// Equal ids are equal values, within one database and its clones.
pub(crate) type Id = u32;

// The ranges of ids, in ascending order.
const ZERO: i64 = 1 << 27;
const FIRST_DATE: Id = FIRST_LANE - (1 << 24);
/// A lane holds hundredths: the first of plain numbers that are not whole, and each other of a unit.
const FIRST_LANE: Id = 9 << LANE_BITS;
const FIRST_STORED: Id = FIRST_LANE + (LANES << LANE_BITS);
const FIRST_NAME: Id = 14 << LANE_BITS;
/// The id of no value.
pub(crate) const NO_ID: Id = Id::MAX;

const LANES: Id = 4;
const LANE_BITS: u32 = 28;
const LANE_ZERO: i64 = 1 << 25;

/// Each database starts with these, in the order of the constants of `Unit`. Times are not counted
/// in hundredths, so the lanes go to the units that come next.
const FIRST_UNITS: [&str; 4] = [SECOND, INSTANT, MONTH, WEEKDAY];

/// Such ids order as their integers do.
#[inline]
pub(crate) fn is_inline(id: Id) -> bool {
    id < FIRST_DATE
}

#[inline]
pub(crate) fn is_name(id: Id) -> bool {
    id >= FIRST_NAME
}

#[inline]
pub(crate) fn inline_integer(id: Id) -> Option<i64> {
    is_inline(id).then(|| i64::from(id) - ZERO)
}

#[inline]
pub(crate) fn inline_id(integer: i64) -> Option<Id> {
    let id = Id::try_from(integer.checked_add(ZERO)?).ok()?;
    is_inline(id).then_some(id)
}

/// Whether two ids are sure to order as their values do.
#[inline]
pub(crate) fn order_as_ids(a: Id, b: Id) -> bool {
    let (low, high) = (a.min(b), a.max(b));
    let is_one_range = low >> LANE_BITS == high >> LANE_BITS && low >= FIRST_DATE;
    is_inline(high) || (is_one_range && high < FIRST_STORED)
}

/// The id that a value has in every database with its unit, if it is its own id.
#[inline]
pub(crate) fn own_id(small: Small) -> Option<Id> {
    let (amount, unit) = match small {
        Small::Amount(amount, unit) => (amount, unit),
        Small::Date(date) => {
            let year = (date.year() - Date::MIN.year()) as Id;
            return Some(FIRST_DATE + (year << 9 | (date.month() as Id) << 5 | date.day() as Id));
        }
    };
    let lane = match unit {
        Unit::NONE if amount.below == 1 => return inline_id(amount.above),
        Unit::NONE => 0,
        Unit(number) => Id::from(number)
            .checked_sub(FIRST_UNITS.len() as Id)
            .filter(|it| (1..LANES).contains(it))?,
    };
    let hundredths = amount.in_parts(100)?;
    if lane == 0 && hundredths % 100 == 0 {
        return inline_id(hundredths / 100);
    }
    let offset = Id::try_from(hundredths.checked_add(LANE_ZERO)?).ok()?;
    (offset >> LANE_BITS == 0).then(|| FIRST_LANE + (lane << LANE_BITS) + offset)
}

#[derive(Clone)]
enum Stored {
    /// In its lowest terms.
    Amount(Fraction, Unit),
    Other(Arc<Value>),
}

#[derive(Clone)]
pub(crate) struct Interner {
    names: Names,
    stored: Dictionary<Stored>,
    /// The name of each `Unit` from 1 on. An amount of a unit that finds no room is not `Small`.
    units: Arc<Vec<Symbol>>,
    stored_bytes: usize,
}

impl Default for Interner {
    fn default() -> Self {
        Self {
            names: Names::default(),
            stored: Dictionary::default(),
            units: Arc::new(FIRST_UNITS.map(Symbol::from).into()),
            stored_bytes: 0,
        }
    }
}

impl Interner {
    /// About how much memory the values take.
    pub fn bytes(&self) -> usize {
        self.names.bytes() + self.stored_bytes
    }

    #[inline(always)]
    pub fn small(&self, id: Id) -> Option<Small> {
        match id {
            ..FIRST_DATE => Some((i64::from(id) - ZERO).into()),
            FIRST_DATE..FIRST_LANE => {
                let parts = id - FIRST_DATE;
                let year = (parts >> 9) as i16 + Date::MIN.year();
                let date = Date::new(year, (parts >> 5 & 15) as i8, (parts & 31) as i8);
                date.ok().map(Small::Date)
            }
            FIRST_LANE..FIRST_STORED => {
                let unit = match (id - FIRST_LANE) >> LANE_BITS {
                    0 => Unit::NONE,
                    lane => Unit(lane as u8 + FIRST_UNITS.len() as u8),
                };
                let above = i64::from(id % (1 << LANE_BITS)) - LANE_ZERO;
                Some(Small::Amount(Fraction { above, below: 100 }, unit))
            }
            FIRST_STORED..FIRST_NAME => match *self.stored.get(id - FIRST_STORED) {
                Stored::Amount(amount, unit) => Some(Small::Amount(amount, unit)),
                Stored::Other(_) => None,
            },
            FIRST_NAME.. => None,
        }
    }

    pub fn value(&self, id: Id) -> Cow<'_, Value> {
        if let Some(name) = self.symbol(id) {
            return Cow::Owned(Value::symbol(name));
        }
        match self.small(id) {
            Some(small) => Cow::Owned(self.widen(small)),
            None => match self.stored.get(id - FIRST_STORED) {
                Stored::Other(value) => Cow::Borrowed(value),
                Stored::Amount(..) => unreachable!("it is small"),
            },
        }
    }

    pub fn widen(&self, small: Small) -> Value {
        match small {
            Small::Amount(amount, Unit::NONE) => Value::Number(amount.number()),
            Small::Amount(amount, Unit(number)) => Value::Quantity {
                amount: amount.number(),
                unit: self.units[usize::from(number) - 1].clone(),
            },
            Small::Date(date) => Value::Date(date),
        }
    }

    pub fn narrow(&self, value: &Value) -> Option<Small> {
        match value {
            Value::Number(number) => Some(Small::Amount(Fraction::of(number)?, Unit::NONE)),
            Value::Quantity { amount, unit } => {
                Some(Small::Amount(Fraction::of(amount)?, self.find_unit(unit)?))
            }
            Value::Date(date) => Some(Small::Date(*date)),
            Value::Symbol(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Set(_)
            | Value::Group(_)
            | Value::Unnamed { .. } => None,
        }
    }

    fn find_unit(&self, name: &str) -> Option<Unit> {
        let index = self.units.iter().position(|it| **it == *name)?;
        Some(Unit(index as u8 + 1))
    }

    /// `None` if there is no room for another.
    pub fn intern_unit(&mut self, name: &str) -> Option<Unit> {
        self.find_unit(name).or_else(|| {
            let number = u8::try_from(self.units.len() + 1).ok()?;
            Arc::make_mut(&mut self.units).push(name.into());
            Some(Unit(number))
        })
    }

    #[inline]
    pub fn symbol(&self, id: Id) -> Option<&str> {
        Some(self.names.get(id.checked_sub(FIRST_NAME)?))
    }

    pub fn find(&self, value: &Value) -> Option<Id> {
        if let Value::Symbol(name) = value {
            return self.names.find(name).map(name_id);
        }
        if let Some(small) = self.narrow(value) {
            return self.find_small(small);
        }
        let is_value = |stored: &Stored| matches!(stored, Stored::Other(it) if **it == *value);
        Some(FIRST_STORED + self.stored.find(value, is_value)?)
    }

    #[inline]
    pub fn find_small(&self, small: Small) -> Option<Id> {
        own_id(small).or_else(|| {
            let key = key_of(small);
            let is_it = |stored: &Stored| matches!(*stored, Stored::Amount(it, unit) if (it.above, it.below, unit) == key);
            Some(FIRST_STORED + self.stored.find(&key, is_it)?)
        })
    }

    pub fn intern(&mut self, value: &Value) -> Id {
        match value {
            Value::Symbol(name) => return self.intern_symbol(name),
            Value::Quantity { unit, .. } => drop(self.intern_unit(unit)),
            _ => {}
        }
        if let Some(small) = self.narrow(value) {
            return self.intern_small(small);
        }
        self.find(value).unwrap_or_else(|| {
            let index = (self.stored).add(value, Stored::Other(Arc::new(value.clone())));
            self.added(index, bytes_of(value))
        })
    }

    #[inline]
    pub fn intern_small(&mut self, small: Small) -> Id {
        self.find_small(small).unwrap_or_else(|| {
            let key @ (above, below, unit) = key_of(small);
            let index = (self.stored).add(&key, Stored::Amount(Fraction { above, below }, unit));
            self.added(index, 0)
        })
    }

    pub fn intern_symbol(&mut self, name: &str) -> Id {
        name_id(self.names.intern(name))
    }

    /// The ids that `intern_symbol` would give one after another.
    pub fn intern_symbols(&mut self, names: &[&str]) -> Vec<Id> {
        self.names
            .intern_all(names)
            .into_iter()
            .map(name_id)
            .collect()
    }

    pub fn intern_integer(&mut self, integer: i64) -> Id {
        inline_id(integer).unwrap_or_else(|| self.intern_small(integer.into()))
    }

    fn added(&mut self, index: u32, bytes: usize) -> Id {
        const OVERHEAD: usize = 64;
        self.stored_bytes += OVERHEAD + bytes;
        (FIRST_STORED
            .checked_add(index)
            .filter(|&it| it < FIRST_NAME))
        .expect("memory runs out before 2^28 values are interned")
    }
}

fn name_id(index: u32) -> Id {
    (FIRST_NAME.checked_add(index).filter(|&it| it != NO_ID))
        .expect("memory runs out before 2^29 names are interned")
}

/// What an amount that is not its own id is stored under.
fn key_of(small: Small) -> (i64, i64, Unit) {
    let Small::Amount(amount, unit) = small else {
        unreachable!("a date is its own id");
    };
    let Fraction { above, below } = amount.reduced();
    (above, below, unit)
}

/// What is nested more deeply was interned before, and is shared.
fn bytes_of(value: &Value) -> usize {
    let digits = |it: &Number| (it.numerator().bit_len() + it.denominator().bit_len()) / 8;
    let own = |value: &Value| match value {
        Value::Number(amount) | Value::Quantity { amount, .. } => digits(amount),
        Value::Symbol(text) | Value::Text(text) => text.len(),
        Value::Date(_)
        | Value::List(_)
        | Value::Set(_)
        | Value::Group(_)
        | Value::Unnamed { .. } => 0,
    };
    let values = std::iter::once(value).chain(value.parts());
    values.map(|it| size_of::<Value>() + own(it)).sum()
}

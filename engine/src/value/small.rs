//! Numbers, amounts and dates that fit in machine words, and arithmetic on them.
//!
//! Invariant: an operation here gives exactly what `Function::apply` or `Value::order` would, or
//! else `None`, which leaves the matter to them.

use std::cmp::Ordering;

use dashu::base::Sign;
use jiff::SignedDuration;
use jiff::civil::Date;

use super::functions::SECONDS_PER_DAY;
use super::{Function, Number};

/// A base unit, by the number that a database has given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unit(pub u8);

impl Unit {
    /// That of a plain number.
    pub const NONE: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const INSTANT: Self = Self(2);
}

/// Not always in its lowest terms. `below` is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    pub above: i64,
    pub below: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Small {
    Amount(Fraction, Unit),
    Date(Date),
}

impl From<i64> for Fraction {
    #[inline]
    fn from(above: i64) -> Self {
        Self { above, below: 1 }
    }
}

impl Fraction {
    pub fn of(number: &Number) -> Option<Self> {
        Some(Self {
            above: number.numerator().try_into().ok()?,
            below: number.denominator().try_into().ok()?,
        })
    }

    pub fn number(self) -> Number {
        let sign = Sign::from(self.above < 0);
        match self.below {
            1 => self.above.into(),
            _ => Number::from_parts_const(
                sign,
                self.above.unsigned_abs().into(),
                self.below.unsigned_abs().into(),
            ),
        }
    }

    #[inline(never)]
    pub fn reduced(self) -> Self {
        let (mut divisor, mut rest) = (self.below.unsigned_abs(), self.above.unsigned_abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self {
            above: self.above / divisor as i64,
            below: self.below / divisor as i64,
        }
    }

    /// This many parts of which `per_one` make 1, if they are whole.
    #[inline]
    pub fn in_parts(self, per_one: i64) -> Option<i64> {
        if self.below == per_one {
            return Some(self.above);
        }
        let scaled = i128::from(self.above) * i128::from(per_one);
        match i64::try_from(scaled) {
            Ok(scaled) if self.below == 1 => Some(scaled),
            Ok(scaled) => (scaled % self.below == 0).then(|| scaled / self.below),
            Err(_) => {
                let below = i128::from(self.below);
                (scaled % below == 0).then(|| (scaled / below).try_into().ok())?
            }
        }
    }

    #[inline(always)]
    pub fn add(self, other: Self) -> Option<Self> {
        if self.below == other.below {
            let above = self.above.checked_add(other.above)?;
            return Some(Self { above, ..self });
        }
        self.add_unlike(other)
    }

    fn add_unlike(self, other: Self) -> Option<Self> {
        // Decimals keep the longer of their two fractions, so that a long sum does not overflow.
        let below = self.below.max(other.below);
        let below = match below % self.below.min(other.below) {
            0 => below,
            _ => self.below.checked_mul(other.below)?,
        };
        let scaled = |it: Self| it.above.checked_mul(below / it.below);
        let above = scaled(self)?.checked_add(scaled(other)?)?;
        Some(Self { above, below })
    }

    #[inline]
    fn negated(self) -> Option<Self> {
        let above = self.above.checked_neg()?;
        Some(Self { above, ..self })
    }

    #[inline(always)]
    pub fn multiply(self, other: Self) -> Option<Self> {
        self.product(other)
            .or_else(|| self.reduced().product(other.reduced()))
    }

    #[inline(always)]
    fn product(self, other: Self) -> Option<Self> {
        Some(Self {
            above: self.above.checked_mul(other.above)?,
            below: self.below.checked_mul(other.below)?,
        })
    }

    #[inline]
    fn divide(self, other: Self) -> Option<Self> {
        self.multiply(Self {
            above: other.below * other.above.signum(),
            below: other.above.checked_abs().filter(|&it| it != 0)?,
        })
    }

    #[inline]
    pub fn order(self, other: Self) -> Ordering {
        let wide = |a: i64, b: i64| i128::from(a) * i128::from(b);
        wide(self.above, other.below).cmp(&wide(other.above, self.below))
    }

    /// `function` is one of the three that round.
    #[inline(never)]
    fn round(self, function: &Function, places: Self) -> Option<Self> {
        let places = places.in_parts(1)?;
        let power = 10_i64.checked_pow(places.unsigned_abs().try_into().ok()?)?;
        let (above, below) = if places < 0 { (power, 1) } else { (1, power) };
        let step = Self { above, below };
        let steps = self.divide(step)?;
        let (floor, rest) = (
            steps.above.div_euclid(steps.below),
            steps.above.rem_euclid(steps.below),
        );
        let goes_up = match function {
            Function::RoundUp => rest > 0,
            Function::RoundDown => false,
            _ if steps.above < 0 => rest > steps.below - rest,
            _ => rest >= steps.below - rest,
        };
        Self::from(floor + i64::from(goes_up)).multiply(step)
    }
}

impl From<i64> for Small {
    #[inline]
    fn from(integer: i64) -> Self {
        Self::Amount(integer.into(), Unit::NONE)
    }
}

/// A plain 0 goes with every unit.
#[inline]
fn shared_unit(a: (Fraction, Unit), b: (Fraction, Unit)) -> Option<Unit> {
    match (a.1, b.1) {
        (one, other) if one == other => Some(one),
        (Unit::NONE, unit) if a.0.above == 0 => Some(unit),
        (unit, Unit::NONE) if b.0.above == 0 => Some(unit),
        _ => None,
    }
}

impl Small {
    #[inline(always)]
    pub fn apply(self, function: &Function, other: Self) -> Option<Self> {
        let (Self::Amount(a, a_unit), Self::Amount(b, b_unit)) = (self, other) else {
            return self.apply_to_date(function, other);
        };
        if a_unit == Unit::INSTANT || b_unit == Unit::INSTANT {
            return apply_to_instant((a, a_unit), function, (b, b_unit));
        }
        let shared = || shared_unit((a, a_unit), (b, b_unit));
        let quotient = || match b_unit {
            Unit::NONE => Some((a.divide(b)?, a_unit)),
            _ => Some((a.divide(b)?, shared().map(|_| Unit::NONE)?)),
        };
        let (amount, unit) = match function {
            Function::Add => (a.add(b)?, shared()?),
            Function::Subtract => (a.add(b.negated()?)?, shared()?),
            Function::Multiply if a_unit == Unit::NONE => (a.multiply(b)?, b_unit),
            Function::Multiply if b_unit == Unit::NONE => (a.multiply(b)?, a_unit),
            Function::Divide => quotient()?,
            Function::Quotient => {
                let (exact, unit) = quotient()?;
                ((exact.above / exact.below).into(), unit)
            }
            Function::Remainder if a.below == 1 && b.below == 1 && b_unit == Unit::NONE => {
                (a.above.checked_rem(b.above)?.into(), a_unit)
            }
            Function::Round | Function::RoundUp | Function::RoundDown if b_unit == Unit::NONE => {
                (a.round(function, b)?, a_unit)
            }
            _ => return None,
        };
        Some(Self::Amount(amount, unit))
    }

    #[inline(never)]
    fn apply_to_date(self, function: &Function, other: Self) -> Option<Self> {
        let shift = |date: Date, seconds: Fraction| {
            let seconds = seconds.in_parts(1).filter(|it| it % SECONDS_PER_DAY == 0)?;
            let moved = date.checked_add(SignedDuration::from_secs(seconds));
            moved.ok().map(Self::Date)
        };
        match (self, function, other) {
            (Self::Date(date), Function::Add, Self::Amount(seconds, Unit::SECOND))
            | (Self::Amount(seconds, Unit::SECOND), Function::Add, Self::Date(date)) => {
                shift(date, seconds)
            }
            (Self::Date(date), Function::Subtract, Self::Amount(seconds, Unit::SECOND)) => {
                shift(date, seconds.negated()?)
            }
            (Self::Date(later), Function::Subtract, Self::Date(earlier)) => {
                let seconds = later.duration_since(earlier).as_secs();
                Some(Self::Amount(seconds.into(), Unit::SECOND))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn order(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Amount(a, a_unit), Self::Amount(b, b_unit)) => {
                shared_unit((a, a_unit), (b, b_unit)).map(|_| a.order(b))
            }
            (Self::Date(a), Self::Date(b)) => Some(a.cmp(&b)),
            _ => None,
        }
    }

    /// `None` for a date.
    #[inline]
    pub fn unit(self) -> Option<Unit> {
        match self {
            Self::Amount(_, unit) => Some(unit),
            Self::Date(_) => None,
        }
    }

    #[inline]
    pub fn is_same(self, other: Self) -> bool {
        self.unit() == other.unit() && self.order(other) == Some(Ordering::Equal)
    }
}

#[inline(never)]
fn apply_to_instant(
    (a, a_unit): (Fraction, Unit),
    function: &Function,
    (b, b_unit): (Fraction, Unit),
) -> Option<Small> {
    let (amount, unit) = match (a_unit, function, b_unit) {
        (Unit::INSTANT, Function::Add, Unit::SECOND)
        | (Unit::SECOND, Function::Add, Unit::INSTANT) => (a.add(b)?, Unit::INSTANT),
        (Unit::INSTANT, Function::Subtract, Unit::SECOND) => (a.add(b.negated()?)?, Unit::INSTANT),
        (Unit::INSTANT, Function::Subtract, Unit::INSTANT) => (a.add(b.negated()?)?, Unit::SECOND),
        _ => return None,
    };
    Some(Small::Amount(amount, unit))
}

//! What each `Function` computes. Arithmetic is exact, and no result outgrows the size limits.

use std::sync::Arc;

use dashu::base::{BitTest, Signed, UnsignedAbs};
use dashu::integer::{IBig, UBig};
use jiff::Span;
use jiff::civil::Date;

use super::calendar::{WEEKDAY, days_for_weekdays, with_instant};
use super::{Function, Number, Symbol, Value};

/// The unit in which dates differ. Whole days of it move a date.
pub const SECOND: &str = "s";
/// The unit of months and years, which have no fixed length.
pub const MONTH: &str = "month";
pub(super) const SECONDS_PER_DAY: i64 = 86_400;

/// The most bytes that a computed number or string may take.
pub const MAX_VALUE_BYTES: usize = 16 << 10;
/// The most values that a computed collection or unnamed thing may hold, at all depths together.
pub const MAX_VALUE_MEMBERS: usize = 1 << 16;
/// How deeply values may nest. Comparing, hashing and dropping a value recurse this far.
pub const MAX_VALUE_DEPTH: usize = 200;
const MAX_BITS: usize = MAX_VALUE_BYTES * 8;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoValue {
    /// Such as a division by zero. The condition does not hold, and evaluation goes on.
    Undefined,
    /// The value exists but passes a size limit. Evaluation must stop.
    TooLarge,
}

impl Function {
    /// Whether it can be given so many arguments.
    pub fn takes(&self, count: usize) -> bool {
        use Function::*;
        match self {
            Add | Subtract | Multiply | Divide | Quotient | Remainder | Power | Calendar(_) => {
                count == 2
            }
            Round | RoundUp | RoundDown => count >= 2,
            Concatenate | List | Set | Group | Unnamed(_) => true,
        }
    }

    pub(crate) fn rounds(&self) -> bool {
        matches!(self, Self::Round | Self::RoundUp | Self::RoundDown)
    }

    pub fn apply(&self, arguments: &[Value]) -> Result<Value, NoValue> {
        let binary = |operation: fn(&Value, &Value) -> Result<Value, NoValue>| match arguments {
            [left, right] => operation(left, right),
            _ => Err(NoValue::Undefined),
        };
        let value = match self {
            Self::Add => binary(add)?,
            Self::Subtract => binary(subtract)?,
            Self::Multiply => binary(multiply)?,
            Self::Divide => binary(divide)?,
            Self::Quotient => binary(quotient)?,
            Self::Remainder => binary(|a, b| subtract(a, &multiply(&quotient(a, b)?, b)?))?,
            Self::Power => binary(power)?,
            Self::Round => round_in_scale(arguments, Number::round)?,
            Self::RoundUp => round_in_scale(arguments, Number::ceil)?,
            Self::RoundDown => round_in_scale(arguments, Number::floor)?,
            Self::Calendar(function) => match arguments {
                [left, right] => function.apply(left, right)?,
                _ => return Err(NoValue::Undefined),
            },
            Self::Concatenate => concatenate(arguments)?,
            Self::List => Value::List(arguments.into()),
            Self::Set => Value::Set(sorted(arguments)),
            Self::Group => Value::Group(sorted(arguments)),
            Self::Unnamed(maker) => Value::Unnamed {
                maker: Arc::clone(maker),
                arguments: arguments.into(),
            },
        };
        fits(&value).then_some(value).ok_or(NoValue::TooLarge)
    }
}

fn fits(value: &Value) -> bool {
    match value {
        Value::Number(amount) | Value::Quantity { amount, .. } => bits(amount) <= MAX_BITS,
        Value::Symbol(text) | Value::Text(text) => text.len() <= MAX_VALUE_BYTES,
        Value::Date(_) => true,
        Value::List(_) | Value::Set(_) | Value::Group(_) | Value::Unnamed { .. } => {
            parts_fit(value.parts(), MAX_VALUE_DEPTH, &mut { MAX_VALUE_MEMBERS })
        }
    }
}

fn parts_fit(parts: &[Value], depth: usize, budget: &mut usize) -> bool {
    if parts.is_empty() {
        return true;
    }
    if depth == 0 || parts.len() > *budget {
        return false;
    }
    *budget -= parts.len();
    parts
        .iter()
        .all(|part| parts_fit(part.parts(), depth - 1, budget))
}

fn bits(number: &Number) -> usize {
    number.numerator().bit_len() + number.denominator().bit_len()
}

pub(crate) fn sorted(members: &[Value]) -> Arc<[Value]> {
    let mut members = members.to_vec();
    members.sort();
    members.dedup();
    members.into()
}

fn measured(amount: Number, unit: Option<&Symbol>) -> Value {
    match unit {
        None => Value::Number(amount),
        Some(unit) => Value::Quantity {
            amount,
            unit: Arc::clone(unit),
        },
    }
}

fn measure(value: &Value) -> Result<(&Number, Option<&Symbol>), NoValue> {
    match value {
        Value::Number(number) => Ok((number, None)),
        Value::Quantity { amount, unit } => Ok((amount, Some(unit))),
        _ => Err(NoValue::Undefined),
    }
}

/// Two amounts and the unit that they share. A plain 0 goes with every unit, since it is what a
/// sum over no rows gives.
pub(super) fn commensurate<'a>(
    left: &'a Value,
    right: &'a Value,
) -> Result<(&'a Number, &'a Number, Option<&'a Symbol>), NoValue> {
    let ((a, a_unit), (b, b_unit)) = (measure(left)?, measure(right)?);
    let shared = a_unit == b_unit || left.is_zero() || right.is_zero();
    shared
        .then_some((a, b, a_unit.or(b_unit)))
        .ok_or(NoValue::Undefined)
}

fn add(left: &Value, right: &Value) -> Result<Value, NoValue> {
    if let Some(sum) = with_instant(left, right, 1) {
        return sum;
    }
    if let (Value::Date(date), period) | (period, Value::Date(date)) = (left, right) {
        return shift(*date, period, 1);
    }
    let (a, b, unit) = commensurate(left, right)?;
    Ok(measured(a + b, unit))
}

fn subtract(left: &Value, right: &Value) -> Result<Value, NoValue> {
    if let Some(difference) = with_instant(left, right, -1) {
        return difference;
    }
    match (left, right) {
        (Value::Date(later), Value::Date(earlier)) => Ok(Value::Quantity {
            amount: later.duration_since(*earlier).as_secs().into(),
            unit: SECOND.into(),
        }),
        (Value::Date(date), period) => shift(*date, period, -1),
        _ => {
            let (a, b, unit) = commensurate(left, right)?;
            Ok(measured(a - b, unit))
        }
    }
}

/// Moves a date by whole days or months. A day that the month lacks becomes its last.
pub(super) fn shift(date: Date, period: &Value, direction: i64) -> Result<Value, NoValue> {
    let (amount, unit) = measure(period)?;
    let amount = amount * Number::from(direction);
    let span = match unit.map(|unit| &**unit) {
        Some(SECOND) => Span::new().try_days(whole(&(amount / Number::from(SECONDS_PER_DAY)))?),
        Some(MONTH) => Span::new().try_months(whole(&amount)?),
        Some(WEEKDAY) => {
            Span::new().try_days(days_for_weekdays(date, whole(&amount)?).ok_or(NoValue::TooLarge)?)
        }
        None if amount.is_zero() => Ok(Span::new()),
        _ => return Err(NoValue::Undefined),
    };
    let moved = span.and_then(|span| date.checked_add(span));
    moved.map(Value::Date).map_err(|_| NoValue::TooLarge)
}

fn whole(number: &Number) -> Result<i64, NoValue> {
    if !number.is_int() {
        return Err(NoValue::Undefined);
    }
    i64::try_from(number.numerator()).map_err(|_| NoValue::TooLarge)
}

fn multiply(left: &Value, right: &Value) -> Result<Value, NoValue> {
    match (measure(left)?, measure(right)?) {
        ((a, unit), (b, None)) | ((a, None), (b, unit)) => Ok(measured(a * b, unit)),
        _ => Err(NoValue::Undefined),
    }
}

fn divide(left: &Value, right: &Value) -> Result<Value, NoValue> {
    match (measure(left)?, measure(right)?) {
        (_, (divisor, _)) if divisor.is_zero() => Err(NoValue::Undefined),
        ((a, unit), (b, None)) => Ok(measured(a / b, unit)),
        _ => commensurate(left, right).map(|(a, b, _)| Value::Number(a / b)),
    }
}

fn quotient(left: &Value, right: &Value) -> Result<Value, NoValue> {
    let exact = divide(left, right)?;
    let (amount, unit) = measure(&exact)?;
    Ok(measured(amount.trunc().into(), unit))
}

/// A fractional exponent gives a value only where the root is rational.
fn power(base: &Value, exponent: &Value) -> Result<Value, NoValue> {
    let (Value::Number(base), Value::Number(exponent)) = (base, exponent) else {
        return Err(NoValue::Undefined);
    };
    let mut base = root(base, exponent.denominator()).ok_or(NoValue::Undefined)?;
    if exponent.is_negative() {
        if base.is_zero() {
            return Err(NoValue::Undefined);
        }
        base = Number::ONE / base;
    }
    let times = exponent.numerator().unsigned_abs();
    let (above, below) = (base.numerator(), base.denominator());
    let growth = above.unsigned_abs().bit_len().saturating_sub(1) + below.bit_len() - 1;
    let times = match usize::try_from(&times) {
        Ok(times) if times.max(1).saturating_mul(growth.max(1)) <= MAX_BITS => times,
        // Of 0, 1 and -1, only the parity of the exponent matters.
        _ if growth == 0 => 2 + usize::from(times.bit(0)),
        _ => return Err(NoValue::TooLarge),
    };
    let result = Number::from_parts(above.pow(times), below.pow(times));
    Ok(Value::Number(result))
}

fn root(number: &Number, degree: &UBig) -> Option<Number> {
    if degree.is_one() {
        return Some(number.clone());
    }
    if number.is_negative() && !degree.bit(0) {
        return None;
    }
    let exact = |power: &UBig| {
        if power.bit_len() <= 1 {
            return Some(power.clone());
        }
        let degree = usize::try_from(degree).ok()?;
        let root = (degree < power.bit_len()).then(|| power.nth_root(degree))?;
        (root.pow(degree) == *power).then_some(root)
    };
    let above = exact(&number.numerator().unsigned_abs())?;
    let above = IBig::from_parts(number.sign(), above);
    Some(Number::from_parts(above, exact(number.denominator())?))
}

fn round_in_scale(arguments: &[Value], to_whole: fn(&Number) -> IBig) -> Result<Value, NoValue> {
    let [value, places, scales @ ..] = arguments else {
        return Err(NoValue::Undefined);
    };
    let unit = measure(value)?.1;
    match (scales.iter()).find(|it| measure(it).is_ok_and(|it| it.1 == unit)) {
        Some(scale) => multiply(&round(&divide(value, scale)?, places, to_whole)?, scale),
        None => round(value, places, to_whole),
    }
}

/// A quantity is rounded in its base unit. Negative places round to tens, hundreds and so on.
fn round(value: &Value, places: &Value, to_whole: fn(&Number) -> IBig) -> Result<Value, NoValue> {
    let (amount, unit) = measure(value)?;
    if !matches!(places, Value::Number(places) if places.is_int()) {
        return Err(NoValue::Undefined);
    }
    let scale = power(&Value::from(10), places)?;
    let (scale, _) = measure(&scale)?;
    let steps = Number::from(to_whole(&(amount * scale)));
    Ok(measured(steps / scale, unit))
}

fn concatenate(parts: &[Value]) -> Result<Value, NoValue> {
    let texts = parts.iter().map(|part| match part {
        Value::Symbol(text) | Value::Text(text) => Ok(&**text),
        _ => Err(NoValue::Undefined),
    });
    Ok(Value::Text(texts.collect::<Result<String, _>>()?.into()))
}

//! The twin's own reading of the manual's table of operations. `None` is no value.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use acec_engine::Value::{Date, Group, List, Quantity, Set, Symbol, Text, Unnamed};
use acec_engine::{AggregateKind, Comparison, Expression, Function, Number, Term, Test, Value};
use jiff::ToSpan;

/// An amount and its unit, which is empty for a plain number.
type Amount = (Number, String);

pub fn evaluate(expression: &Expression, bindings: &[Option<Value>]) -> Option<Value> {
    match expression {
        Expression::Term(Term::Variable(it)) => bindings[it.index()].clone(),
        Expression::Term(Term::Constant(value)) => Some(value.clone()),
        Expression::Term(Term::Wildcard) => None,
        Expression::Apply(function, arguments) => {
            let values = arguments.iter().map(|it| evaluate(it, bindings));
            apply(function, values.collect::<Option<_>>()?)
        }
    }
}

fn apply(function: &Function, values: Vec<Value>) -> Option<Value> {
    let distinct = || BTreeSet::from_iter(values.clone()).into_iter().collect();
    let words = |value: &Value| match value {
        Symbol(text) | Text(text) => Some(text.to_string()),
        _ => None,
    };
    Some(match (function, &values[..]) {
        (Function::List, _) => List(values.into()),
        (Function::Set, _) => Set(distinct()),
        (Function::Group, _) => Group(distinct()),
        (Function::Unnamed(maker), _) => Unnamed {
            maker: maker.clone(),
            arguments: values.into(),
        },
        (Function::Concatenate, _) => {
            Text(values.iter().map(words).collect::<Option<String>>()?.into())
        }
        (Function::Subtract, [Date(a), Date(b)]) => {
            let days = Number::from((*a - *b).get_days());
            value((days * Number::from(86_400), "s".into()))
        }
        (Function::Add, [Date(date), period] | [period, Date(date)]) => {
            moved(*date, amount(period)?, 1)?
        }
        (Function::Subtract, [Date(date), period]) => moved(*date, amount(period)?, -1)?,
        (_, [left, right]) => value(arithmetic(function, amount(left)?, amount(right)?)?),
        (
            Function::Round | Function::RoundUp | Function::RoundDown,
            [left, places, scales @ ..],
        ) => {
            let (number, unit) = amount(left)?;
            let scale = scales.iter().filter_map(amount).find(|it| it.1 == unit);
            let size = Some(scale.map_or(Number::ONE, |it| it.0)).filter(|it| !it.is_zero())?;
            let (steps, unit) = arithmetic(function, (number / &size, unit), amount(places)?)?;
            value((steps * size, unit))
        }
        _ => return None,
    })
}

fn amount(value: &Value) -> Option<Amount> {
    match value {
        Value::Number(number) => Some((number.clone(), String::new())),
        Quantity { amount, unit } => Some((amount.clone(), unit.to_string())),
        _ => None,
    }
}

fn value((amount, unit): Amount) -> Value {
    match unit.is_empty() {
        true => Value::Number(amount),
        false => Quantity {
            amount,
            unit: unit.into(),
        },
    }
}

fn integer(number: &Number) -> Option<i64> {
    i64::try_from(number.numerator())
        .ok()
        .filter(|_| number.is_int())
}

fn moved(date: jiff::civil::Date, (length, unit): Amount, sign: i64) -> Option<Value> {
    let period = match (integer(&length)? * sign, &*unit) {
        (months, "month") => months.months(),
        (seconds, "s") if seconds % 86_400 == 0 => (seconds / 86_400).days(),
        (0, "") => 0.days(),
        _ => return None,
    };
    Some(Date(date + period))
}

fn common_unit(left: &Amount, right: &Amount) -> Option<String> {
    let zero = (Number::ZERO, String::new());
    let is_shared = left.1 == right.1 || *left == zero || *right == zero;
    is_shared.then(|| (&left.1).max(&right.1).clone())
}

fn arithmetic(function: &Function, left: Amount, right: Amount) -> Option<Amount> {
    use Function::*;
    let ((a, a_unit), (b, b_unit)) = (left.clone(), right.clone());
    let rounded = |to_whole: fn(Number) -> Number| {
        let scale = Number::from(10).pow(integer(&b).filter(|_| b_unit.is_empty())? as isize);
        Some((to_whole(&a * &scale) / scale, a_unit.clone()))
    };
    match function {
        Add => Some((a + b, common_unit(&left, &right)?)),
        Subtract => Some((a - b, common_unit(&left, &right)?)),
        Multiply => (a_unit.is_empty() || b_unit.is_empty()).then(|| (a * b, a_unit + &b_unit)),
        Divide if b.is_zero() => None,
        Divide if b_unit.is_empty() => Some((a / b, a_unit)),
        Divide => common_unit(&left, &right).map(|_| (a / b, String::new())),
        Quotient => arithmetic(&Divide, left, right).map(|(it, unit)| (it.trunc().into(), unit)),
        Remainder => common_unit(&left, &right)
            .or((b_unit.is_empty()).then_some(a_unit))
            .filter(|_| !b.is_zero())
            .map(|unit| (&a - Number::from((&a / &b).trunc()) * b, unit)),
        Power if !a_unit.is_empty() || !b_unit.is_empty() => None,
        Power if a.is_zero() && b < Number::ZERO => None,
        Power => {
            let exponent = integer(&b).expect("no case has a fractional exponent");
            Some((a.pow(exponent as isize), String::new()))
        }
        Round => rounded(|it| (&it + it.signum() / Number::from(2)).trunc().into()),
        RoundUp => rounded(|it| -Number::from((-it).floor())),
        RoundDown => rounded(|it| it.floor().into()),
        Calendar(_) => panic!("the twin has no calendar, so no case may use it"),
        Concatenate | List | Set | Group | Unnamed(_) => None,
    }
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    if let (Symbol(_), Symbol(_)) | (Text(_), Text(_)) | (Date(_), Date(_)) = (left, right) {
        return Some(left.cmp(right));
    }
    let (left, right) = (amount(left)?, amount(right)?);
    let signs_decide =
        left.1.is_empty() != right.1.is_empty() && &left.0 * &right.0 <= Number::ZERO;
    (left.1 == right.1 || signs_decide).then(|| left.0.cmp(&right.0))
}

pub fn compare(left: &Value, sign: Comparison, right: &Value) -> Option<bool> {
    Some(match sign {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => order(left, right)? == Ordering::Less,
        Comparison::Greater => order(right, left)? == Ordering::Less,
        Comparison::AtMost => order(right, left)? != Ordering::Less,
        Comparison::AtLeast => order(left, right)? != Ordering::Less,
        // A second reading of patterns and networks would only call the same libraries.
        Comparison::Passes(_) | Comparison::Fails(_) => sign.holds(left, right)?,
    })
}

pub fn members(value: &Value) -> Option<Vec<Value>> {
    match value {
        List(members) | Set(members) | Group(members) => Some(members.to_vec()),
        _ => None,
    }
}

pub fn passes(test: Test, value: &Value) -> bool {
    match (test, value) {
        (Test::Named, Unnamed { .. }) => false,
        (Test::Named, _) => members(value).iter().flatten().all(|it| passes(test, it)),
        (Test::Symbol, Symbol(_)) | (Test::Group, Group(_)) => true,
        (Test::Ordered, _) => !passes(Test::Symbol, value) && order(value, value).is_some(),
        _ => false,
    }
}

pub fn fold(kind: AggregateKind, targets: &[Option<Value>]) -> Option<Value> {
    if kind == AggregateKind::Count {
        return Some(Value::Number(targets.len().into()));
    }
    let mut targets: Vec<Value> = targets.iter().cloned().collect::<Option<_>>()?;
    targets.sort();
    let zero = Value::Number(Number::ZERO);
    let units = targets
        .iter()
        .filter(|it| **it != zero)
        .map(|it| amount(it).map(|it| it.1));
    let is_unordered = |it: &Value| order(it, &targets[0]).is_none();
    if BTreeSet::from_iter(units).len() > 1 || targets.iter().any(is_unordered) {
        return None;
    }
    let by_order = |a: &Value, b: &Value| order(a, b).expect("they are of one kind");
    match kind {
        AggregateKind::Min => targets.into_iter().min_by(by_order),
        AggregateKind::Max => targets.into_iter().max_by(by_order),
        _ => {
            let add = |sum, next| arithmetic(&Function::Add, sum, amount(next)?);
            targets
                .iter()
                .try_fold((Number::ZERO, String::new()), add)
                .map(value)
        }
    }
}

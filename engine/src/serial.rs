//! Values and expressions in compiled programs. The other types derive their form.
//!
//! This is part of a versioned format, and a test pins it. Reading gives values in canonical form.
//! Whether a rule is safe is checked when it enters a database, like any other rule.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::program::{Expression, Term};
use crate::syntax::{MAX_EXPRESSION_DEPTH, MAX_NESTING, decimal, read_number};
use crate::value::{Function, Number, Symbol, Value, sorted};

/// Numbers are strings such as `"2.5"` and `"1/3"`, since readers of JSON round large ones.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Tagged {
    Number(String),
    Symbol(Symbol),
    Text(Symbol),
    Quantity {
        amount: String,
        unit: Symbol,
    },
    Date(String),
    List(Arc<[Value]>),
    Set(Arc<[Value]>),
    Group(Arc<[Value]>),
    Unnamed {
        maker: Symbol,
        arguments: Arc<[Value]>,
    },
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spelt = |number: Number| decimal(&number).unwrap_or_else(|| number.to_string());
        let tagged = match self.clone() {
            Self::Number(number) => Tagged::Number(spelt(number)),
            Self::Symbol(name) => Tagged::Symbol(name),
            Self::Text(text) => Tagged::Text(text),
            Self::Quantity { amount, unit } => {
                let amount = spelt(amount);
                Tagged::Quantity { amount, unit }
            }
            Self::Date(date) => Tagged::Date(date.to_string()),
            Self::List(members) => Tagged::List(members),
            Self::Set(members) => Tagged::Set(members),
            Self::Group(members) => Tagged::Group(members),
            Self::Unnamed { maker, arguments } => Tagged::Unnamed { maker, arguments },
        };
        tagged.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let invalid = |text: &str, kind: &str| D::Error::custom(format!("{text:?} is no {kind}"));
        let number = |text: &str| read_number(text).ok_or_else(|| invalid(text, "number"));
        Ok(match Tagged::deserialize(deserializer)? {
            Tagged::Number(text) => Self::Number(number(&text)?),
            Tagged::Symbol(name) => Self::Symbol(name),
            Tagged::Text(text) => Self::Text(text),
            Tagged::Quantity { amount, unit } => {
                let amount = number(&amount)?;
                Self::Quantity { amount, unit }
            }
            Tagged::Date(text) => Self::read_date(&text).ok_or_else(|| invalid(&text, "date"))?,
            Tagged::List(members) => Self::List(members),
            Tagged::Set(members) => Self::Set(sorted(&members)),
            Tagged::Group(members) => Self::Group(sorted(&members)),
            Tagged::Unnamed { maker, arguments } => Self::Unnamed { maker, arguments },
        })
    }
}

/// An expression is a list of these in postfix order, since readers of JSON limit nesting.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Operation {
    Term(Term),
    Apply { function: Function, arity: usize },
}

fn add_postfix(expression: &Expression, operations: &mut Vec<Operation>) {
    let last = match expression {
        Expression::Term(term) => Operation::Term(term.clone()),
        Expression::Apply(function, arguments) => {
            (arguments.iter()).for_each(|argument| add_postfix(argument, operations));
            let (function, arity) = (function.clone(), arguments.len());
            Operation::Apply { function, arity }
        }
    };
    operations.push(last);
}

impl Serialize for Expression {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut operations = Vec::new();
        add_postfix(self, &mut operations);
        operations.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let unbalanced = || D::Error::custom("the operations do not make one expression");
        let mut stack: Vec<(Self, usize)> = Vec::new();
        for operation in Vec::<Operation>::deserialize(deserializer)? {
            let (expression, depth) = match operation {
                Operation::Term(term) => (Self::Term(term), 0),
                Operation::Apply { function, arity } => {
                    let first = stack.len().checked_sub(arity).ok_or_else(unbalanced)?;
                    let (arguments, depths): (_, Vec<_>) = stack.drain(first..).unzip();
                    let depth = depths.into_iter().max().unwrap_or(0) + 1;
                    (Self::Apply(function, arguments), depth)
                }
            };
            if depth > MAX_EXPRESSION_DEPTH + MAX_NESTING {
                return Err(D::Error::custom("an expression nests too deeply"));
            }
            stack.push((expression, depth));
        }
        let [(expression, _)] = <[_; 1]>::try_from(stack).map_err(|_| unbalanced())?;
        Ok(expression)
    }
}

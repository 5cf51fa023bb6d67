//! Values, as callers see them. Each has one canonical form, so equal values compare equal.

mod calendar;
mod conditions;
mod functions;
mod operators;
mod small;
mod text;

use std::sync::Arc;

pub use calendar::{Calendar, INSTANT, WEEKDAY};
pub(crate) use functions::sorted;
pub use functions::{MAX_VALUE_BYTES, MAX_VALUE_DEPTH, MAX_VALUE_MEMBERS, MONTH, NoValue, SECOND};
pub use operators::{AggregateKind, Comparison, Function, Test, TextTest};
pub(crate) use small::{Fraction, Small, Unit};

/// A relation's name, a name, a unit or a string.
pub type Symbol = Arc<str>;

/// An exact rational number of any size.
pub type Number = dashu::rational::RBig;

/// The derived order only makes output deterministic. Rules compare with `Comparison`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(Number),
    /// Datalog's `symbol`, and a name in ACE.
    Symbol(Symbol),
    /// A string in ACE, which differs from the name of the same spelling.
    Text(Symbol),
    /// An amount of the base unit of a dimension. Dates move by the units `s` and `month`.
    Quantity {
        amount: Number,
        unit: Symbol,
    },
    Date(jiff::civil::Date),
    List(Arc<[Value]>),
    /// Sorted, with no repeats.
    Set(Arc<[Value]>),
    /// Things taken together. Sorted, with no repeats.
    Group(Arc<[Value]>),
    /// A thing with no name, known by what made it.
    Unnamed {
        maker: Symbol,
        arguments: Arc<[Value]>,
    },
}

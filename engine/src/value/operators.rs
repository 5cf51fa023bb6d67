//! The comparisons, tests, functions and aggregates that rules can apply to values.
//!
//! The names of the variants are part of the format of compiled programs: see `serial`.

use serde::{Deserialize, Serialize};

use super::Symbol;

/// `Equal` and `NotEqual` take any two values. An order needs two of one kind and unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// The left side passes a test of text, whose pattern is on the right.
    Passes(TextTest),
    Fails(TextTest),
}

/// Each side is a name, a string or a whole number, and counts as it is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextTest {
    StartsWith,
    EndsWith,
    Contains,
    /// The whole text matches a regular expression.
    Matches,
    /// An IP address or network lies in a network.
    InNetwork,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// Not `Value::Unnamed`, and holding no such value.
    Named,
    /// A `Value::Symbol`.
    Symbol,
    /// A `Value::Group`.
    Group,
    /// A number, string, quantity or date.
    Ordered,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    /// Exact division.
    Divide,
    /// Datalog's `/`, which truncates toward zero.
    Quotient,
    Remainder,
    Power,
    /// Joins strings and names into a string.
    Concatenate,
    /// Rounds the first argument to as many places as the second says; halves go away from zero.
    /// It is counted in the first further argument that has its unit, or else in its base unit.
    Round,
    RoundUp,
    RoundDown,
    List,
    Set,
    Group,
    /// Makes the `Value::Unnamed` with this maker.
    Unnamed(Symbol),
    Calendar(super::Calendar),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AggregateKind {
    Count,
    Sum,
    Min,
    Max,
}

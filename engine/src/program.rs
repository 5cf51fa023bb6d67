//! Programs. Relations go by name, so programs combine by concatenation.
//!
//! The names of fields and variants are part of the format of compiled programs: see `serial`.

use serde::{Deserialize, Serialize};

use crate::value::{Symbol, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub facts: Vec<Fact>,
    pub rules: Vec<Rule>,
}

/// The caller's tag for a rule or fact. It comes back in proofs, errors and counters.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Origin(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    pub relation: Symbol,
    pub values: Vec<Value>,
    pub origin: Origin,
}

/// The order of the body means nothing, and it may be empty or have no positive atom.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub head: Atom,
    pub body: Vec<Literal>,
    /// A distinct name for each variable, indexed by `Variable`.
    pub variables: Vec<Symbol>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Variable(pub u32);

/// A relation has one arity, which may be 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atom {
    pub relation: Symbol,
    pub arguments: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Variable(Variable),
    Constant(Value),
    /// `_`. Only in the atoms of a body.
    Wildcard,
}

/// A condition. One with an expression that has no value does not hold, negated or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Literal {
    Holds(Atom),
    /// No row matches. The rest of the body binds every variable.
    Absent(Atom),
    /// `Equal` binds a variable that stands alone on either side.
    Compare(Expression, Comparison, Expression),
    Test {
        test: Test,
        negated: bool,
        operand: Expression,
    },
    /// Membership in a list, set or group. Unless negated, it binds `element`.
    Element {
        element: Term,
        negated: bool,
        collection: Expression,
    },
    Aggregate(Aggregate),
}

/// `Equal` and `NotEqual` take any two values. The others need two of one kind and unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Term(Term),
    Apply(Function, Vec<Expression>),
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
    Round,
    RoundUp,
    RoundDown,
    List,
    Set,
    Group,
    /// Makes the `Value::Unnamed` with this maker.
    Unnamed(Symbol),
}

/// Folds `target` over the distinct matches of `body`, wildcards included.
///
/// A variable of `body` is a group key if it also occurs outside every aggregate of the rule,
/// and is local otherwise. Aggregates do not nest. A count whose result is only tested against a
/// lower bound is monotone in the positive atoms of `body`, and may recurse through them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aggregate {
    pub result: Variable,
    pub kind: AggregateKind,
    /// `None` for a count.
    pub target: Option<Expression>,
    pub body: Vec<Literal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AggregateKind {
    Count,
    Sum,
    Min,
    Max,
}

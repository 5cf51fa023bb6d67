//! Programs. Relations go by name, so programs combine by concatenation.
//!
//! The names of fields and variants are part of the format of compiled programs: see `serial`.

use serde::{Deserialize, Serialize};

use crate::value::{AggregateKind, Comparison, Function, NoValue, Symbol, Test, Value};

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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Term(Term),
    Apply(Function, Vec<Expression>),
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

impl Term {
    /// `None` for a wildcard or an unbound variable.
    pub fn value<'a>(&'a self, bindings: &'a [Option<Value>]) -> Option<&'a Value> {
        match self {
            Self::Variable(variable) => bindings.get(variable.0 as usize)?.as_ref(),
            Self::Constant(value) => Some(value),
            Self::Wildcard => None,
        }
    }
}

impl Expression {
    /// `bindings` is indexed by `Variable`. An unbound variable is `Undefined`.
    pub fn evaluate(&self, bindings: &[Option<Value>]) -> Result<Value, NoValue> {
        match self {
            Self::Term(term) => term.value(bindings).cloned().ok_or(NoValue::Undefined),
            Self::Apply(function, arguments) => {
                let values = arguments.iter().map(|argument| argument.evaluate(bindings));
                function.apply(&values.collect::<Result<Vec<_>, _>>()?)
            }
        }
    }
}

impl Atom {
    /// The value of each argument, or `None` for a wildcard or an unbound variable.
    pub(crate) fn pattern(&self, bindings: &[Option<Value>]) -> Vec<Option<Value>> {
        let terms = self.arguments.iter();
        terms.map(|term| term.value(bindings).cloned()).collect()
    }
}

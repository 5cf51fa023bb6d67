//! A program as it was written, but with each negation moved in to its atom or comparison.

use super::Span;
use crate::value::{AggregateKind, Comparison, Function, Symbol, Test, Value};

#[derive(Clone)]
pub struct Word {
    pub text: Symbol,
    pub span: Span,
}

pub enum Item {
    /// Each column is the name of its type.
    Relation {
        name: Word,
        columns: Vec<Word>,
    },
    /// A subtype, alias or union of `members`.
    Type {
        name: Word,
        members: Vec<Word>,
    },
    Transfer(Direction, Word),
    Clause(Clause),
}

#[derive(Clone, Copy)]
pub enum Direction {
    Input,
    Output,
    Size,
}

pub struct Clause {
    pub heads: Vec<Call>,
    pub body: Option<Formula>,
    pub span: Span,
}

pub struct Call {
    pub name: Word,
    pub arguments: Vec<Operand>,
}

pub enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Condition(Condition),
}

/// Each `bool` says whether the condition is negated.
pub enum Condition {
    Atom(Call, bool),
    Compare(Operand, Comparison, Operand),
    Test(Test, Operand, bool),
    Element(Operand, Operand, bool),
}

pub struct Operand {
    pub form: Form,
    pub span: Span,
}

pub enum Form {
    Variable(Symbol),
    Wildcard,
    Constant(Value),
    Apply(Function, Vec<Operand>),
    Aggregate(Box<Fold>),
}

pub struct Fold {
    pub kind: AggregateKind,
    pub target: Option<Operand>,
    pub body: Formula,
}

impl Operand {
    pub fn constant(&self) -> Option<&Value> {
        match &self.form {
            Form::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<&Symbol> {
        match &self.form {
            Form::Variable(name) => Some(name),
            _ => None,
        }
    }
}

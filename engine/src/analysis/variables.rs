//! Where the variables and atoms of a rule occur. Lists of variables may hold repeats.

use crate::program::{Aggregate, Atom, Expression, Literal, Rule, Term, Variable};
use crate::value::{AggregateKind, Comparison};

impl Variable {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Term {
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Self::Variable(variable) => Some(*variable),
            Self::Constant(_) | Self::Wildcard => None,
        }
    }
}

impl Atom {
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.arguments.iter().filter_map(Term::variable)
    }
}

impl Expression {
    /// The variable that stands alone as this expression.
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Self::Term(term) => term.variable(),
            Self::Apply(..) => None,
        }
    }

    /// This expression and all those inside it.
    pub fn subexpressions(&self) -> impl Iterator<Item = &Expression> {
        let (mut next, mut later) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let expression = next.take().or_else(|| later.pop())?;
            if let Self::Apply(_, arguments) = expression {
                later.extend(arguments.iter().rev());
            }
            Some(expression)
        })
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.subexpressions().filter_map(Self::variable)
    }
}

impl Literal {
    /// The expressions of this literal. Of an aggregate, that is only its target.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let (first, second) = match self {
            Self::Holds(_) | Self::Absent(_) => (None, None),
            Self::Compare(left, _, right) => (Some(left), Some(right)),
            Self::Test { operand, .. } => (Some(operand), None),
            Self::Element { collection, .. } => (Some(collection), None),
            Self::Aggregate(aggregate) => (aggregate.target.as_ref(), None),
        };
        first.into_iter().chain(second)
    }

    /// The variables that occur outside every aggregate. Of an aggregate, that is its result.
    pub fn variables(&self) -> Vec<Variable> {
        let computed = self.expressions().flat_map(Expression::variables);
        match self {
            Self::Holds(atom) | Self::Absent(atom) => atom.variables().collect(),
            Self::Compare(..) | Self::Test { .. } => computed.collect(),
            Self::Element { element, .. } => computed.chain(element.variable()).collect(),
            Self::Aggregate(aggregate) => vec![aggregate.result],
        }
    }

    /// Whether it can be evaluated once the `bound` variables have values. `outer` is
    /// `Rule::outer_variables`.
    pub fn is_ready(&self, bound: &[bool], outer: &[bool]) -> bool {
        let is_bound = |variable: Variable| bound[variable.index()];
        let is_known = |expression: &Expression| expression.variables().all(is_bound);
        match self {
            Self::Holds(_) => true,
            Self::Absent(atom) => atom.variables().all(is_bound),
            Self::Compare(left, Comparison::Equal, right) => {
                let is_settled = |side: &Expression| side.variable().is_some() || is_known(side);
                is_known(left) && is_settled(right) || is_known(right) && is_settled(left)
            }
            Self::Compare(..) | Self::Test { .. } => self.expressions().all(is_known),
            Self::Element {
                element,
                negated,
                collection,
            } => is_known(collection) && (!negated || element.variable().is_none_or(is_bound)),
            Self::Aggregate(it) => it.variables().all(|it| is_bound(it) || !outer[it.index()]),
        }
    }

    /// The atoms of this literal, negated or not, those inside an aggregate included.
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        let literals = match self {
            Self::Aggregate(aggregate) => &aggregate.body[..],
            _ => std::slice::from_ref(self),
        };
        literals.iter().filter_map(|literal| match literal {
            Self::Holds(atom) | Self::Absent(atom) => Some(atom),
            _ => None,
        })
    }
}

impl Aggregate {
    /// The variables of the target and the body.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        let target = self.target.iter().flat_map(Expression::variables);
        target.chain(self.body.iter().flat_map(Literal::variables))
    }

    /// The group keys, sorted and distinct, given `Rule::outer_variables`.
    pub fn keys(&self, outer: &[bool]) -> Vec<Variable> {
        let mut keys: Vec<_> = self.variables().filter(|it| outer[it.index()]).collect();
        keys.sort();
        keys.dedup();
        keys
    }
}

impl Rule {
    /// For each variable, whether it occurs outside every aggregate.
    pub fn outer_variables(&self) -> Vec<bool> {
        let mut outer = vec![false; self.variables.len()];
        let body = self.body.iter().flat_map(Literal::variables);
        for variable in self.head.variables().chain(body) {
            outer[variable.index()] = true;
        }
        outer
    }

    /// Whether `aggregate`, which is one of this rule's, is a count that is only tested against
    /// lower bounds. More rows in its positive atoms then never make the rule conclude less.
    pub fn is_monotone(&self, aggregate: &Aggregate) -> bool {
        let count = aggregate.result;
        let is_lower_bound = |tested: &Expression, bound: &Expression| {
            tested.variable() == Some(count) && bound.variables().all(|it| it != count)
        };
        let mut definitions = 0;
        let mut is_harmless = |literal: &Literal| match literal {
            Literal::Compare(tested, Comparison::AtLeast | Comparison::Greater, bound)
            | Literal::Compare(bound, Comparison::AtMost | Comparison::Less, tested)
                if is_lower_bound(tested, bound) =>
            {
                true
            }
            Literal::Aggregate(other) => {
                definitions += usize::from(other.result == count);
                definitions <= 1 && other.variables().all(|it| it != count)
            }
            _ => !literal.variables().contains(&count),
        };
        aggregate.kind == AggregateKind::Count
            && self.head.variables().all(|it| it != count)
            && self.body.iter().all(&mut is_harmless)
    }
}

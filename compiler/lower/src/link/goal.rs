//! Conditions with all their shorthands spelt out, before they are put in order.

use std::sync::Arc;

use acec_engine::{AggregateKind, Atom, Comparison, Expression, Literal, Variable};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::logic::{HelperKind, Part};
use crate::operators::{FunctionKind, is_partial};
use crate::problem::Site;
use crate::rules::ProofRole;

pub type Variables = IndexSet<Variable, FxBuildHasher>;
pub type BoundVariables = FxHashSet<Variable>;

#[derive(Clone, Debug, Default)]
pub struct Conjunction {
    pub locals: Vec<Variable>,
    pub goals: Vec<Goal>,
    /// For the conditions of a denial that is looked up, the denial's sentence, which a proof
    /// names.
    pub cites: Option<Site>,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub kind: GoalKind,
    pub role: ProofRole,
    /// Whether the goal assumes that the known facts are all the facts, as "not provably" does.
    pub assumes: bool,
    /// A goal that this one entails, and that binds its variables if nothing else does.
    pub binder: Option<Box<Goal>>,
    /// For a union that reads a value on a day or for a period, the fact that would give it.
    pub looks_up: Option<Box<Atom>>,
}

#[derive(Clone, Debug)]
pub enum GoalKind {
    Literal(Literal),
    /// Goals that must stay in one rule, so that a count in them stays monotone.
    All(Conjunction),
    /// A union, which becomes a helper relation of this kind.
    Any(HelperKind, Vec<Conjunction>),
    /// The conjunction has no match.
    None(Conjunction),
    /// An aggregate.
    Fold(Fold),
}

#[derive(Clone, Debug)]
pub struct Fold {
    pub result: Variable,
    pub kind: AggregateKind,
    pub target: Option<Expression>,
    pub body: Conjunction,
    pub is_monotone: bool,
}

impl From<GoalKind> for Goal {
    fn from(kind: GoalKind) -> Self {
        let role = match kind {
            GoalKind::Literal(Literal::Holds(_)) | GoalKind::All(_) | GoalKind::Any(..) => {
                ProofRole::Through
            }
            GoalKind::Literal(_) | GoalKind::None(_) | GoalKind::Fold(_) => ProofRole::Silent,
        };
        Self {
            kind,
            role,
            assumes: false,
            binder: None,
            looks_up: None,
        }
    }
}

impl From<Literal> for Goal {
    fn from(literal: Literal) -> Self {
        GoalKind::Literal(literal).into()
    }
}

impl Goal {
    pub fn with_role(self, role: ProofRole) -> Self {
        Self { role, ..self }
    }

    pub fn showing(self, part: &Part) -> Self {
        self.with_role(ProofRole::Shown(Arc::new(part.clone())))
    }

    pub fn assuming(self) -> Self {
        Self {
            assumes: true,
            ..self
        }
    }

    pub fn conjunctions(&self) -> &[Conjunction] {
        match &self.kind {
            GoalKind::Literal(_) => &[],
            GoalKind::All(inner) | GoalKind::None(inner) => std::slice::from_ref(inner),
            GoalKind::Any(_, sides) => sides,
            GoalKind::Fold(fold) => std::slice::from_ref(&fold.body),
        }
    }

    pub fn free(&self) -> Variables {
        let mut free: Variables = self
            .conjunctions()
            .iter()
            .flat_map(Conjunction::free)
            .collect();
        match &self.kind {
            GoalKind::Literal(literal) => free.extend(literal.variables()),
            GoalKind::Fold(fold) => free.extend([fold.result]),
            GoalKind::All(_) | GoalKind::Any(..) | GoalKind::None(_) => {}
        }
        free
    }

    /// Whether the goal can be evaluated now. It then binds all its free variables.
    pub fn is_ready(&self, bound: &BoundVariables) -> bool {
        let is_known = |it: &Expression| it.variables().all(|it| bound.contains(&it));
        let unbound = || Vec::from_iter(self.free().into_iter().filter(|it| !bound.contains(it)));
        match &self.kind {
            GoalKind::Literal(Literal::Holds(_)) => true,
            GoalKind::Literal(Literal::Compare(left, Comparison::Equal, right)) => {
                let binds =
                    |a: &Expression, b| (a.variable().is_some() || is_known(a)) && is_known(b);
                binds(left, right) || binds(right, left)
            }
            GoalKind::Literal(Literal::Element {
                negated: false,
                collection,
                ..
            }) => is_known(collection),
            GoalKind::Literal(_) | GoalKind::None(_) => unbound().is_empty(),
            GoalKind::Fold(fold) => unbound().iter().all(|it| *it == fold.result),
            GoalKind::All(_) | GoalKind::Any(..) => {
                let unbound = unbound();
                unbound.is_empty()
                    || self
                        .conjunctions()
                        .iter()
                        .all(|it| it.binds(&unbound, bound))
            }
        }
    }

    /// Whether the variable is ordered or calculated with, which no name can be.
    pub fn needs_value_of(&self, variable: Variable) -> bool {
        let GoalKind::Literal(literal) = &self.kind else {
            let mut goals = self.conjunctions().iter().flat_map(|it| &it.goals);
            return goals.any(|it| it.needs_value_of(variable));
        };
        let is_it = |it: &Expression| it.variable() == Some(variable);
        let calculates = |expression: &Expression| match expression {
            Expression::Term(_) => false,
            Expression::Apply(function, arguments) => match FunctionKind::of(function) {
                FunctionKind::Arithmetic | FunctionKind::Rounding => arguments.iter().any(is_it),
                FunctionKind::Joining | FunctionKind::Constructor => false,
            },
        };
        let is_partial = matches!(literal, Literal::Compare(_, it, _) if is_partial(*it));
        literal
            .expressions()
            .any(|it| is_partial && is_it(it) || it.subexpressions().any(calculates))
    }
}

impl Conjunction {
    pub fn of(goals: Vec<Goal>) -> Self {
        Self {
            goals,
            ..Self::default()
        }
    }

    pub fn free(&self) -> Variables {
        let all = self.goals.iter().flat_map(Goal::free);
        all.filter(|it| !self.locals.contains(it)).collect()
    }

    /// The number of goals, at any depth.
    pub fn size(&self) -> usize {
        let inner = self.goals.iter().flat_map(Goal::conjunctions);
        self.goals.len() + inner.map(Self::size).sum::<usize>()
    }

    pub fn and(mut self, other: Conjunction) -> Self {
        self.locals.extend(other.locals);
        self.goals.extend(other.goals);
        self
    }

    /// Whether the goals give each `wanted` variable a value, given values for the `bound` ones.
    pub fn binds(&self, wanted: &[Variable], bound: &BoundVariables) -> bool {
        let mut bound = bound.clone();
        let binders = self.goals.iter().filter_map(|it| it.binder.as_deref());
        let mut pending: Vec<&Goal> = self.goals.iter().chain(binders).collect();
        // Literals go first, since asking a nested goal twice at each level would take for ever.
        pending.sort_by_key(|it| !it.conjunctions().is_empty());
        while !wanted.iter().all(|it| bound.contains(it)) {
            let Some(ready) = pending.iter().position(|it| it.is_ready(&bound)) else {
                return false;
            };
            bound.extend(pending.remove(ready).free());
        }
        true
    }

    /// Whether evaluating the conjunction alone needs no outer value and makes no cross product.
    pub fn stands_alone(&self, free: &[Variable]) -> bool {
        let joins = |goal: &&Goal| {
            matches!(
                goal.kind,
                GoalKind::Literal(Literal::Holds(_)) | GoalKind::Any(..)
            )
        };
        let atoms = self
            .goals
            .iter()
            .filter(joins)
            .map(|it| Vec::from_iter(it.free()));
        are_connected(atoms.collect()) && self.binds(free, &BoundVariables::default())
    }
}

/// Whether the lists that are not empty hang together through shared members.
pub fn are_connected<T: Eq + std::hash::Hash>(mut lists: Vec<Vec<T>>) -> bool {
    lists.retain(|it| !it.is_empty());
    let mut reached: FxHashSet<T> = lists.pop().into_iter().flatten().collect();
    while let Some(at) = lists
        .iter()
        .rposition(|list| list.iter().any(|it| reached.contains(it)))
    {
        reached.extend(lists.swap_remove(at));
    }
    lists.is_empty()
}

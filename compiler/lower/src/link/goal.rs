//! Conditions with all their shorthands spelt out, before they are put in order.

use std::sync::Arc;

use acec_engine::{AggregateKind, Comparison, Expression, Literal, Symbol, Variable};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::logic::Part;
use crate::problem::Site;

pub type Variables = IndexSet<Variable, FxBuildHasher>;
pub type Bound = FxHashSet<Variable>;

/// What a literal contributes to a proof.
#[derive(Clone, Debug, Default)]
pub enum Role {
    /// Nothing: it is a guard, or repeats an outer condition.
    #[default]
    Silent,
    /// The proof of its atom.
    Through,
    /// The side of an "or" that held.
    Side,
    /// A step that says this part, because of what the literal matched.
    Shown(Arc<Part>),
    /// Nothing. It tests whether the witnesses of this maker are needed.
    WitnessTest(Symbol),
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub role: Role,
    /// For an aggregate, a step per literal of its body.
    pub inner: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Conjunction {
    pub locals: Vec<Variable>,
    pub goals: Vec<Goal>,
    /// The sentence whose denial this is.
    pub cites: Option<Site>,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub kind: Kind,
    pub role: Role,
    /// Whether it takes what is known for all there is.
    pub assumes: bool,
    /// A goal that this one entails, and that binds its variables if nothing else does.
    pub binder: Option<Box<Goal>>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Literal(Literal),
    /// Goals that must stay in one rule, so that a count in them stays monotone.
    All(Conjunction),
    /// A union. The text names its helper relation.
    Any(&'static str, Vec<Conjunction>),
    None(Conjunction),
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

impl From<Kind> for Goal {
    fn from(kind: Kind) -> Self {
        let role = match kind {
            Kind::Literal(Literal::Holds(_)) | Kind::All(_) | Kind::Any(..) => Role::Through,
            Kind::Literal(_) | Kind::None(_) | Kind::Fold(_) => Role::Silent,
        };
        Self {
            kind,
            role,
            assumes: false,
            binder: None,
        }
    }
}

impl From<Literal> for Goal {
    fn from(literal: Literal) -> Self {
        Kind::Literal(literal).into()
    }
}

impl Goal {
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn showing(self, part: &Part) -> Self {
        self.with_role(Role::Shown(Arc::new(part.clone())))
    }

    pub fn assuming(self) -> Self {
        Self {
            assumes: true,
            ..self
        }
    }

    pub fn conjunctions(&self) -> &[Conjunction] {
        match &self.kind {
            Kind::Literal(_) => &[],
            Kind::All(inner) | Kind::None(inner) => std::slice::from_ref(inner),
            Kind::Any(_, sides) => sides,
            Kind::Fold(fold) => std::slice::from_ref(&fold.body),
        }
    }

    pub fn free(&self) -> Variables {
        let mut free: Variables = self
            .conjunctions()
            .iter()
            .flat_map(Conjunction::free)
            .collect();
        match &self.kind {
            Kind::Literal(literal) => free.extend(literal.variables()),
            Kind::Fold(fold) => free.extend([fold.result]),
            Kind::All(_) | Kind::Any(..) | Kind::None(_) => {}
        }
        free
    }

    /// Whether the goal can be evaluated now. It then binds all its free variables.
    pub fn is_ready(&self, bound: &Bound) -> bool {
        let is_known = |it: &Expression| it.variables().all(|it| bound.contains(&it));
        let unbound = || Vec::from_iter(self.free().into_iter().filter(|it| !bound.contains(it)));
        match &self.kind {
            Kind::Literal(Literal::Holds(_)) => true,
            Kind::Literal(Literal::Compare(left, Comparison::Equal, right)) => {
                let binds =
                    |a: &Expression, b| (a.variable().is_some() || is_known(a)) && is_known(b);
                binds(left, right) || binds(right, left)
            }
            Kind::Literal(Literal::Element {
                negated: false,
                collection,
                ..
            }) => is_known(collection),
            Kind::Literal(_) | Kind::None(_) => unbound().is_empty(),
            Kind::Fold(fold) => unbound().iter().all(|it| *it == fold.result),
            Kind::All(_) | Kind::Any(..) => {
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
        use acec_engine::Function::{Concatenate, Group, List, Set, Unnamed};
        let Kind::Literal(literal) = &self.kind else {
            let mut goals = self.conjunctions().iter().flat_map(|it| &it.goals);
            return goals.any(|it| it.needs_value_of(variable));
        };
        let is_it = |it: &Expression| it.variable() == Some(variable);
        let calculates = |expression: &Expression| match expression {
            Expression::Apply(Concatenate | Group | List | Set | Unnamed(_), _)
            | Expression::Term(_) => false,
            Expression::Apply(_, arguments) => arguments.iter().any(is_it),
        };
        let orders =
            matches!(literal, Literal::Compare(_, it, _) if crate::logic::is_ordering(*it));
        literal
            .expressions()
            .any(|it| orders && is_it(it) || it.subexpressions().any(calculates))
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

    /// Whether the goals give these variables values, once those of `bound` have theirs.
    pub fn binds(&self, wanted: &[Variable], bound: &Bound) -> bool {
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

    /// Whether evaluating it alone needs no outer value and makes no cross product.
    pub fn stands_alone(&self, free: &[Variable]) -> bool {
        let joins =
            |goal: &&Goal| matches!(goal.kind, Kind::Literal(Literal::Holds(_)) | Kind::Any(..));
        let atoms = self
            .goals
            .iter()
            .filter(joins)
            .map(|it| Vec::from_iter(it.free()));
        are_connected(atoms.collect()) && self.binds(free, &Bound::default())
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

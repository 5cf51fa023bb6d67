//! Turns goals into the body of a safe rule, with helper rules for what a body cannot hold.

use acec_drs::with_stack;
use acec_engine::{
    Aggregate, AggregateKind, Atom, Comparison, Expression, Literal, Term, Value, Variable,
};
use acec_stdlib::constructs;

use super::RuleLinker;
use super::goal::{BoundVariables, Conjunction, Fold, Goal, GoalKind, Variables};
use crate::logic::{self, HelperKind, Internal};
use crate::problem::Problem;
use crate::rules::{ProofRole, StepPlan};

/// A literal whose position in a body is decided.
#[derive(Clone)]
pub struct PlacedLiteral {
    pub literal: Literal,
    pub step: StepPlan,
    pub assumes: bool,
    /// The variables to which the literal gives a value.
    binds: Vec<Variable>,
    /// The variables that must have a value before the literal.
    needs: Vec<Variable>,
}

/// The literals of the enclosing bodies, which hold wherever a helper relation is read. The
/// helper's rule may repeat them to bind a variable.
#[derive(Clone, Copy, Default)]
pub struct OuterLiterals<'a> {
    items: &'a [PlacedLiteral],
    outer: Option<&'a OuterLiterals<'a>>,
    in_aggregate: bool,
    /// Under a negation. Each repeated literal then becomes a strict edge, so few are repeated.
    is_negative: bool,
}

impl<'a> OuterLiterals<'a> {
    fn levels(&self) -> impl Iterator<Item = &'a [PlacedLiteral]> {
        let outer = std::iter::successors(self.outer, |it| it.outer);
        [self.items].into_iter().chain(outer.map(|it| it.items))
    }

    /// The cheapest literal that binds a variable, from the nearest level that has one.
    fn binder(&self, variable: Variable) -> Option<&'a PlacedLiteral> {
        self.levels().find_map(|items| {
            let binders = items.iter().filter(|it| it.binds.contains(&variable));
            binders.min_by_key(|it| (it.needs.len(), it.binds.len()))
        })
    }
}

#[derive(Clone, Default)]
pub struct Body {
    pub items: Vec<PlacedLiteral>,
    bound: BoundVariables,
}

impl Body {
    /// A body whose rule is run with values for these variables.
    pub fn given(variables: impl IntoIterator<Item = Variable>) -> Self {
        Self {
            items: Vec::new(),
            bound: variables.into_iter().collect(),
        }
    }

    fn push(&mut self, literal: Literal, step: StepPlan, assumes: bool, free: Variables) {
        let (needs, binds) = match literal {
            Literal::Holds(_) => (Vec::new(), Vec::from_iter(free)),
            _ => free.into_iter().partition(|it| self.bound.contains(it)),
        };
        self.bound.extend(&binds);
        self.items.push(PlacedLiteral {
            literal,
            step,
            assumes,
            binds,
            needs,
        });
    }

    fn push_silent(&mut self, literal: Literal) {
        let free = literal.variables().into_iter().collect();
        self.push(literal, StepPlan::default(), false, free);
    }

    /// Copies an outer literal into this body, after the outer literals that bind what it needs.
    fn repeat(&mut self, item: &PlacedLiteral, context: &OuterLiterals) {
        for need in &item.needs {
            if let Some(binder) = context.binder(*need).filter(|_| !self.bound.contains(need)) {
                self.repeat(binder, context);
            }
        }
        self.bound.extend(&item.binds);
        self.items.push(PlacedLiteral {
            step: StepPlan {
                is_repeat: true,
                ..StepPlan::default()
            },
            ..item.clone()
        });
    }
}

impl RuleLinker<'_, '_> {
    /// Adds a conjunction to a body, so that its locals and the wanted variables are bound.
    pub(super) fn build(
        &mut self,
        conjunction: &Conjunction,
        wanted: &[Variable],
        mut body: Body,
        context: &OuterLiterals,
    ) -> Result<Body, Problem> {
        let (mut pending, mut wanted) = (Vec::new(), Variables::from_iter(wanted.iter().copied()));
        gather(conjunction, context.in_aggregate, &mut pending, &mut wanted);
        loop {
            let is_literal = |goal: &Goal| matches!(goal.kind, GoalKind::Literal(_));
            let before = pending.len();
            let mut waiting = Vec::new();
            for goal in pending {
                match is_literal(goal) && goal.is_ready(&body.bound) {
                    true => self.add(goal, &mut body, context)?,
                    false => waiting.push(goal),
                }
            }
            pending = waiting;
            if pending.len() < before {
                continue;
            }
            if let Some(at) = pending.iter().position(|it| it.is_ready(&body.bound)) {
                with_stack(|| self.add(pending.remove(at), &mut body, context))?;
                continue;
            }
            let needed = pending
                .iter()
                .flat_map(|it| it.free())
                .chain(wanted.iter().copied());
            let unbound: Variables = needed.filter(|it| !body.bound.contains(it)).collect();
            if unbound.is_empty() {
                return Ok(body);
            }
            self.bind_one(&unbound, &pending, &mut body, context)?;
        }
    }

    /// Gives one more variable a value, when no goal can.
    fn bind_one(
        &mut self,
        unbound: &Variables,
        pending: &[&Goal],
        body: &mut Body,
        context: &OuterLiterals,
    ) -> Result<(), Problem> {
        let mut binders = pending.iter().filter_map(|it| it.binder.as_deref());
        let helps = |it: &&Goal| !it.free().is_disjoint(unbound) && it.is_ready(&body.bound);
        if let Some(binder) = binders.find(helps) {
            return self.add(binder, body, context);
        }
        let mut order = Vec::from_iter(unbound.iter().copied());
        order.sort_by_key(|it| pending.iter().any(|goal| may_define(goal, *it)));
        if let Some(item) = order.iter().find_map(|it| context.binder(*it)) {
            body.repeat(item, context);
            return Ok(());
        }
        let variable = order[0];
        let is_unsafe = pending.iter().any(|it| it.needs_value_of(variable));
        if is_unsafe || self.parameters.iter().any(|it| unbound.contains(it)) {
            let name = &self.vars[&variable].name.0;
            let message = format!(
                "`{name}` is compared or calculated with, but no condition gives it a value"
            );
            return Err(Problem::refusal(
                constructs::RULE_UNSAFE,
                self.site,
                message,
            ));
        }
        let range = if self.concluded.contains(&variable) {
            Internal::Anything
        } else {
            Internal::Thing
        };
        let atom = logic::Atom::internal(range, vec![self.vars[&variable].arg()]);
        body.push_silent(Literal::Holds(self.tested_atom(&atom)));
        Ok(())
    }

    fn add(&mut self, goal: &Goal, body: &mut Body, outer: &OuterLiterals) -> Result<(), Problem> {
        let context = OuterLiterals {
            items: &body.items,
            outer: Some(outer),
            ..*outer
        };
        let mut step = StepPlan {
            role: goal.role.clone(),
            ..StepPlan::default()
        };
        let mut assumes = goal.assumes;
        let literal = match &goal.kind {
            GoalKind::Literal(literal) => literal.clone(),
            GoalKind::Any(kind, sides) => {
                let call = self.helper(*kind, sides, goal.free(), &context)?;
                self.values.note_lookup(&call, goal);
                Literal::Holds(call)
            }
            GoalKind::All(_) => Literal::Holds(self.helper(
                HelperKind::Count,
                goal.conjunctions(),
                goal.free(),
                &context,
            )?),
            GoalKind::None(inner) => return self.add_absence(goal, inner, body, outer),
            GoalKind::Fold(_) if outer.in_aggregate => {
                step.role = ProofRole::Through;
                let alone = [Conjunction::of(vec![goal.clone()])];
                Literal::Holds(self.helper(HelperKind::Total, &alone, goal.free(), &context)?)
            }
            GoalKind::Fold(fold) => {
                let is_negative = context.is_negative || !fold.is_monotone;
                let context = OuterLiterals {
                    in_aggregate: true,
                    is_negative,
                    ..context
                };
                let items = self
                    .build(&fold.body, &[], Body::given(body.bound.clone()), &context)?
                    .items;
                assumes |= items.iter().any(|it| it.assumes)
                    && !matches!(goal.role, ProofRole::WitnessTest(_));
                let (literals, steps) = items.into_iter().map(|it| (it.literal, it.step)).unzip();
                step.inner = steps;
                let (result, kind, target) = (fold.result, fold.kind, fold.target.clone());
                Literal::Aggregate(Aggregate {
                    result,
                    kind,
                    target,
                    body: literals,
                })
            }
        };
        body.push(literal, step, assumes, goal.free());
        Ok(())
    }

    /// Adds the literals that hold where `inner` has no match.
    fn add_absence(
        &mut self,
        goal: &Goal,
        inner: &Conjunction,
        body: &mut Body,
        outer: &OuterLiterals,
    ) -> Result<(), Problem> {
        if let [
            Goal {
                kind: GoalKind::Any(_, sides),
                looks_up: None,
                ..
            },
        ] = &inner.goals[..]
            && !sides.is_empty()
        {
            // None of the sides holds. Each is then looked up on its own.
            for (at, side) in sides.iter().enumerate() {
                let mut side = side.clone();
                side.locals.extend(&inner.locals);
                side.cites = None;
                let is_repeat = at > 0 && matches!(goal.role, ProofRole::Shown(_));
                let role = if is_repeat {
                    ProofRole::Silent
                } else {
                    goal.role.clone()
                };
                let absence = Goal {
                    assumes: goal.assumes,
                    ..Goal::from(GoalKind::None(side))
                };
                self.add(&absence.with_role(role), body, outer)?;
            }
            return Ok(());
        }
        let free = inner.free();
        let atom = match lone_atom(inner) {
            Some(atom) => atom,
            None if outer.in_aggregate || inner.stands_alone(&Vec::from_iter(free.clone())) => {
                let context = OuterLiterals {
                    items: &body.items,
                    outer: Some(outer),
                    is_negative: true,
                    ..*outer
                };
                self.helper(
                    HelperKind::Found,
                    std::slice::from_ref(inner),
                    free.clone(),
                    &context,
                )?
            }
            None => {
                // A count of none is a lookup with the outer values bound: it builds no relation.
                let result = self.fresh("matches");
                let result = self.variable(&result);
                let (kind, body_goals) = (AggregateKind::Count, inner.clone());
                let fold = Fold {
                    result,
                    kind,
                    target: None,
                    body: body_goals,
                    is_monotone: false,
                };
                self.add(
                    &Goal {
                        kind: GoalKind::Fold(fold),
                        binder: None,
                        ..goal.clone()
                    },
                    body,
                    outer,
                )?;
                let (count, zero) = (Term::Variable(result), Term::Constant(Value::from(0)));
                body.push_silent(Literal::Compare(
                    Expression::Term(count),
                    Comparison::Equal,
                    Expression::Term(zero),
                ));
                return Ok(());
            }
        };
        let step = StepPlan {
            role: goal.role.clone(),
            ..StepPlan::default()
        };
        body.push(Literal::Absent(atom), step, goal.assumes, free);
        Ok(())
    }

    /// A new relation over `free` that holds where any of the sides does.
    fn helper(
        &mut self,
        kind: HelperKind,
        sides: &[Conjunction],
        free: Variables,
        context: &OuterLiterals,
    ) -> Result<Atom, Problem> {
        let free = Vec::from_iter(free);
        let head = self.helper_atom(kind, &free);
        let context = OuterLiterals {
            in_aggregate: false,
            ..*context
        };
        for side in sides {
            let mut body = Body::default();
            // Binding several variables one by one would make a cross product of their nouns.
            if free.len() > 1 && !context.is_negative && !side.stands_alone(&free) {
                let items = context.levels().flatten();
                for item in items.filter(|it| matches!(it.literal, Literal::Holds(_))) {
                    body.repeat(item, &context);
                }
            }
            let body = self.build(side, &free, body, &context)?;
            self.push_rule(head.clone(), &body, side.cites);
        }
        Ok(head)
    }
}

/// Lists the goals and locals of a conjunction, with nested `All`s opened unless in an aggregate.
fn gather<'a>(
    from: &'a Conjunction,
    in_aggregate: bool,
    goals: &mut Vec<&'a Goal>,
    locals: &mut Variables,
) {
    locals.extend(&from.locals);
    for goal in &from.goals {
        match &goal.kind {
            GoalKind::All(inner) if !in_aggregate => gather(inner, in_aggregate, goals, locals),
            _ => goals.push(goal),
        }
    }
}

/// Whether the goal could bind the variable once its other variables are bound.
fn may_define(goal: &Goal, variable: Variable) -> bool {
    let mut others: BoundVariables = goal.free().into_iter().collect();
    others.remove(&variable) && goal.is_ready(&others)
}

/// The conjunction as one atom with wildcards for its locals, if it is no more than that.
fn lone_atom(conjunction: &Conjunction) -> Option<Atom> {
    let [
        Goal {
            kind: GoalKind::Literal(Literal::Holds(atom)),
            ..
        },
    ] = &conjunction.goals[..]
    else {
        return None;
    };
    let mut atom = atom.clone();
    for local in &conjunction.locals {
        let mut places = atom
            .arguments
            .iter_mut()
            .filter(|it| it.variable() == Some(*local));
        let (Some(only), None) = (places.next(), places.next()) else {
            return None;
        };
        *only = Term::Wildcard;
    }
    Some(atom)
}

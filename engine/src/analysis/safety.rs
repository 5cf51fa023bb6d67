//! A rule is safe if some order of its body gives every variable a value before it is needed.

use std::fmt;

use crate::program::{Expression, Literal, Rule, Term, Variable};
use crate::value::{AggregateKind, Comparison};

/// Why a rule cannot be evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsafe {
    /// Nothing gives this variable a value.
    Unbound(Variable),
    /// `_` stands in the head or in an expression.
    Wildcard,
    /// The rule breaks an invariant of its type, which this names.
    Malformed(&'static str),
}

impl fmt::Display for Unsafe {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Unbound(_) => "nothing gives one of its variables a value",
            Self::Wildcard => "`_` stands where a value is needed",
            Self::Malformed(fault) => fault,
        })
    }
}

/// Every other pass may assume that its rules passed this check.
pub fn check_safety(rule: &Rule) -> Result<(), Unsafe> {
    if rule.head.arguments.contains(&Term::Wildcard) {
        return Err(Unsafe::Wildcard);
    }
    check_declared(rule, rule.head.variables())?;
    for literal in &rule.body {
        check_shape(rule, literal, false)?;
    }

    let outer = rule.outer_variables();
    let bound = bind(&rule.body, &outer, vec![false; outer.len()]);
    let aggregates = rule.body.iter().filter_map(|literal| match literal {
        Literal::Aggregate(aggregate) => Some(aggregate),
        _ => None,
    });
    // An unbound key leaves its aggregate's result unbound too, so keys are blamed first.
    let keys = aggregates.clone().flat_map(|it| it.keys(&outer));
    let inputs = (rule.body.iter().flat_map(Literal::expressions))
        .filter(|expression| expression.variable().is_none())
        .flat_map(Expression::variables)
        .filter(|variable| outer[variable.index()]);
    let body = rule.body.iter().flat_map(Literal::variables);
    let needed = keys.chain(inputs).chain(rule.head.variables()).chain(body);
    check_bound(needed, &bound)?;
    for aggregate in aggregates {
        let bound = bind(&aggregate.body, &outer, bound.clone());
        check_bound(aggregate.variables(), &bound)?;
    }
    Ok(())
}

fn check_bound(mut needed: impl Iterator<Item = Variable>, bound: &[bool]) -> Result<(), Unsafe> {
    let unbound = needed.find(|variable| !bound[variable.index()]);
    unbound.map(Unsafe::Unbound).map_or(Ok(()), Err)
}

fn check_declared(rule: &Rule, mut used: impl Iterator<Item = Variable>) -> Result<(), Unsafe> {
    match used.all(|variable| variable.index() < rule.variables.len()) {
        true => Ok(()),
        false => Err(Unsafe::Malformed("a variable has no name")),
    }
}

fn check_shape(rule: &Rule, literal: &Literal, in_aggregate: bool) -> Result<(), Unsafe> {
    check_declared(rule, literal.variables().into_iter())?;
    for expression in literal.expressions().flat_map(Expression::subexpressions) {
        match expression {
            Expression::Term(Term::Wildcard) => return Err(Unsafe::Wildcard),
            Expression::Term(term) => check_declared(rule, term.variable().into_iter())?,
            Expression::Apply(function, arguments) => {
                if !function.takes(arguments.len()) {
                    let fault = "a function has the wrong number of arguments";
                    return Err(Unsafe::Malformed(fault));
                }
            }
        }
    }
    match literal {
        Literal::Element {
            element: Term::Wildcard,
            ..
        } => Err(Unsafe::Wildcard),
        Literal::Aggregate(_) if in_aggregate => Err(Unsafe::Malformed("aggregates are nested")),
        Literal::Aggregate(aggregate) => {
            if (aggregate.kind == AggregateKind::Count) != aggregate.target.is_none() {
                let fault = "every aggregate but a count has a target";
                return Err(Unsafe::Malformed(fault));
            }
            (aggregate.body.iter()).try_for_each(|inner| check_shape(rule, inner, true))
        }
        _ => Ok(()),
    }
}

/// Adds the variables that `body` binds, in time linear in its size.
fn bind(body: &[Literal], outer: &[bool], mut bound: Vec<bool>) -> Vec<bool> {
    let mut newly_bound = Vec::new();
    // Each binder is a variable, and how many of the variables that it waits for are unbound.
    let mut binders: Vec<(Variable, usize)> = Vec::new();
    let mut waiting = vec![Vec::new(); bound.len()];
    let mut binder = |variable: Option<Variable>, inputs: &mut dyn Iterator<Item = Variable>| {
        let Some(variable) = variable else { return };
        let unbound = inputs.filter(|input| !bound[input.index()]);
        let missing = (unbound.map(|input| waiting[input.index()].push(binders.len()))).count();
        binders.push((variable, missing));
    };
    for literal in body {
        match literal {
            Literal::Holds(atom) => newly_bound.extend(atom.variables()),
            Literal::Compare(left, Comparison::Equal, right) => {
                binder(left.variable(), &mut right.variables());
                binder(right.variable(), &mut left.variables());
            }
            Literal::Element {
                element,
                negated: false,
                collection,
            } => binder(element.variable(), &mut collection.variables()),
            Literal::Aggregate(it) => binder(Some(it.result), &mut it.keys(outer).into_iter()),
            Literal::Absent(_)
            | Literal::Compare(..)
            | Literal::Test { .. }
            | Literal::Element { .. } => {}
        }
    }
    let ready = binders.iter().filter(|(_, missing)| *missing == 0);
    newly_bound.extend(ready.map(|(variable, _)| *variable));
    while let Some(variable) = newly_bound.pop() {
        bound[variable.index()] = true;
        for index in std::mem::take(&mut waiting[variable.index()]) {
            let (output, missing) = &mut binders[index];
            *missing -= 1;
            if *missing == 0 {
                newly_bound.push(*output);
            }
        }
    }
    bound
}

//! Aggregates of the engine do not nest, so an inner one becomes a relation of its own.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::program::{Aggregate, Atom, Literal, Rule, Term, Variable};

/// The rule, then a helper for each aggregate that stood inside another. They share its variables.
pub(super) fn unnest(rule: Rule) -> Vec<Rule> {
    let mut rules = vec![rule];
    let mut done = 0;
    while let Some(rule) = rules.get_mut(done) {
        match lift_one(rule) {
            Some(helper) => rules.push(helper),
            None => done += 1,
        }
    }
    rules
}

fn as_aggregate(literal: &Literal) -> Option<&Aggregate> {
    match literal {
        Literal::Aggregate(aggregate) => Some(aggregate),
        _ => None,
    }
}

fn first_inner(literal: &Literal) -> Option<(usize, &Aggregate)> {
    let mut body = as_aggregate(literal)?.body.iter().enumerate();
    body.find_map(|(at, inner)| Some((at, as_aggregate(inner)?)))
}

fn deep_variables(aggregate: &Aggregate) -> Vec<Variable> {
    let inner = aggregate.body.iter().filter_map(as_aggregate);
    (aggregate.variables().chain(inner.flat_map(deep_variables))).collect()
}

/// Puts `helper(keys, result)` in the place of one inner aggregate, and gives the helper's rule.
fn lift_one(rule: &mut Rule) -> Option<Rule> {
    let mut literals = rule.body.iter().enumerate();
    let (position, (at, inner)) = literals.find_map(|(at, it)| Some((at, first_inner(it)?)))?;
    let enclosing = as_aggregate(&rule.body[position])?;
    let mut outer = rule.outer_variables();
    (enclosing.variables()).for_each(|variable| outer[variable.index()] = true);
    let mut keys = deep_variables(inner);
    keys.retain(|variable| outer[variable.index()]);
    keys.sort();
    keys.dedup();

    // As few of the enclosing literals as bind the keys, the nearest first.
    let candidates = enclosing.body.iter().chain(&rule.body);
    let candidates = candidates.filter(|it| first_inner(it).is_none());
    let (mut body, mut bound) = (Vec::new(), vec![false; outer.len()]);
    while keys.iter().any(|key| !bound[key.index()]) {
        let binds = |literal: &Literal, is_wanted: &dyn Fn(&Variable) -> bool| {
            let variables = literal.variables().into_iter();
            let mut new = variables.filter(|it| !bound[it.index()]);
            literal.is_ready(&bound, &outer) && new.any(|it| is_wanted(&it))
        };
        let binder = (candidates
            .clone()
            .find(|it| binds(it, &|new| keys.contains(new))))
        .or_else(|| candidates.clone().find(|it| binds(it, &|_| true)));
        let Some(binder) = binder else { break };
        (binder.variables().iter()).for_each(|variable| bound[variable.index()] = true);
        body.push(binder.clone());
    }
    body.push(Literal::Aggregate(inner.clone()));

    // Files that are read together then share a helper's name only if they share its meaning.
    let arguments: Vec<_> = keys
        .into_iter()
        .chain([inner.result])
        .map(Term::Variable)
        .collect();
    let relation = format!(
        "aggregate {:x}",
        FxBuildHasher.hash_one((&arguments, &body))
    )
    .into();
    let head = Atom {
        relation,
        arguments,
    };
    if let Literal::Aggregate(enclosing) = &mut rule.body[position] {
        enclosing.body[at] = Literal::Holds(head.clone());
    }
    Some(Rule {
        head,
        body,
        variables: rule.variables.clone(),
        origin: rule.origin,
    })
}

//! Checks a proof against a program. It shares no code with the prover or its matcher.

use std::collections::BTreeSet;

use super::Model;
use super::naive::{World, fit};
use crate::program::{Aggregate, Fact, Literal, Program};
use crate::proof::{Instance, Premise, Proof, Reason, Step};
use crate::value::Value;

type Verdict<T> = Result<T, &'static str>;

fn require(holds: bool, fault: &'static str) -> Verdict<()> {
    holds.then_some(()).ok_or(fault)
}

/// Only absences and the completeness of aggregates are looked up in `model`. Each step must
/// have the height that its premises give it, so none rests on itself.
pub fn verify(program: &Program, model: &Model, proof: &Proof) -> Result<(), String> {
    for step in &proof.steps {
        let blame = |fault| format!("{}{:?}: {fault}", step.relation, step.row);
        verify_step(program, model, proof, step).map_err(blame)?;
    }
    require(!proof.steps.is_empty(), "no steps").map_err(String::from)
}

fn verify_step(program: &Program, model: &Model, proof: &Proof, step: &Step) -> Verdict<()> {
    let height = match &step.reason {
        Reason::Stated(origin) => {
            let fact = Fact {
                relation: step.relation.clone(),
                values: step.row.clone(),
                origin: *origin,
            };
            require(program.facts.contains(&fact), "not stated there")?;
            0
        }
        Reason::Unexplored => return require(false, "a step is left out"),
        Reason::Derived { rule, instance } => {
            require(program.rules.contains(rule), "no such rule")?;
            let concludes = rule.head.relation == step.relation
                && fit(&rule.head.arguments, &step.row, &instance.bindings).as_ref()
                    == Some(&instance.bindings);
            require(concludes, "the rule concludes something else")?;
            let proved = model;
            let world = World {
                rule,
                proved,
                model,
            };
            verify_body(world, proof, &rule.body, instance)?
        }
    };
    require(height == step.height, "wrong height")
}

/// Gives the height of what the instance concludes.
fn verify_body(
    world: World,
    proof: &Proof,
    body: &[Literal],
    instance: &Instance,
) -> Verdict<usize> {
    let Instance { bindings, premises } = instance;
    require(body.len() == premises.len(), "a premise is missing")?;
    let mut height = 1;
    for (literal, premise) in body.iter().zip(premises) {
        let variables = literal.variables();
        let is_ground = variables.iter().all(|it| bindings[it.index()].is_some());
        require(is_ground, "a variable has no value")?;
        let holds = || !world.extend(literal, bindings).is_empty();
        match (literal, premise) {
            (Literal::Holds(atom), Premise::Fact(id)) => {
                let step = proof.steps.get(id.0).ok_or("no such step")?;
                let fits = fit(&atom.arguments, &step.row, bindings).is_some();
                require(
                    fits && step.relation == atom.relation,
                    "a fact does not fit",
                )?;
                height = height.max(step.height + 1);
            }
            (Literal::Absent(atom), Premise::Absent(pattern)) => {
                let sought = atom.arguments.iter().map(|term| term.value(bindings));
                let is_same = sought.eq(pattern.iter().map(Option::as_ref));
                require(is_same && holds(), "not absent")?;
            }
            (
                Literal::Compare(..) | Literal::Test { .. } | Literal::Element { .. },
                Premise::Computed,
            ) => require(holds(), "a condition is false")?,
            (Literal::Aggregate(aggregate), Premise::Aggregate(matches)) => {
                for inner in matches {
                    height = height.max(verify_body(world, proof, &aggregate.body, inner)?);
                }
                verify_aggregate(world, aggregate, instance, matches)?;
            }
            _ => return Err("a premise is of the wrong kind"),
        }
    }
    Ok(height)
}

fn verify_aggregate(
    world: World,
    aggregate: &Aggregate,
    outer: &Instance,
    matches: &[Instance],
) -> Verdict<()> {
    let mut distinct = BTreeSet::new();
    let mut targets = Vec::new();
    for Instance { bindings, premises } in matches {
        let keys = aggregate.keys(&world.rule.outer_variables());
        let is_in_group =
            (keys.iter()).all(|it| bindings[it.index()] == outer.bindings[it.index()]);
        require(is_in_group, "a match is of another group")?;
        let facts = premises.iter().filter_map(|premise| match premise {
            Premise::Fact(id) => Some(id.0),
            _ => None,
        });
        let locals = aggregate.variables().map(|it| &bindings[it.index()]);
        let is_new = distinct.insert((Vec::from_iter(facts), Vec::from_iter(locals)));
        require(is_new, "a match is counted twice")?;
        let target = aggregate.target.as_ref().map(|it| it.evaluate(bindings));
        targets.push((target.unwrap_or(Ok(Value::from(1)))).map_err(|_| "no target")?);
    }
    if !world.rule.is_monotone(aggregate) {
        let all = world.solve(&aggregate.body, outer.bindings.clone());
        require(all.len() == matches.len(), "a match is left out")?;
    }
    let result = &outer.bindings[aggregate.result.index()];
    let is_right = aggregate.kind.fold(&targets).as_ref() == Ok(result);
    require(is_right, "the matches give another result")
}

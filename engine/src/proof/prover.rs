//! Rebuilds a proof of least height from the model, which records nothing for it.
//!
//! The search goes backwards from the goal, a level at a time, through the rule instances that
//! hold in the model. A proof of height h uses only facts within h levels, so it can stop as soon
//! as the levels that it has seen hold a proof that no deeper one could beat.

use std::ops::{ControlFlow, Range};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::heights::{Circuit, Target};
use super::matcher::{Matcher, unify};
use super::plan::Plan;
use super::{Instance, Premise, Proof, Reason, Step, StepId};
use crate::Database;
use crate::interrupt::{Interrupt, Poller};
use crate::program::{Aggregate, Literal, Origin, Rule};
use crate::settings::Limit;
use crate::value::{Symbol, Value};

/// `None` if the row is not in the model. The relation must be computed, in full or on demand.
/// No interrupt stops it.
pub fn prove(db: &Database, relation: &str, row: &[Value]) -> Option<Proof> {
    prove_until(&Interrupt::default(), usize::MAX, db, relation, row)
        .expect("the default interrupt never stops")
}

/// Like `prove`, but the interrupt of `db` stops it.
pub fn try_prove(db: &Database, relation: &str, row: &[Value]) -> Result<Option<Proof>, Limit> {
    prove_until(db.interrupt(), usize::MAX, db, relation, row)
}

/// The last steps of a proof, for a caller that needs no more. The search looks into no further
/// fact once it has met `effort` facts and rule instances, and the facts that it did not look into
/// are `Reason::Unexplored`. It always looks into the row itself.
pub fn sketch_proof(
    db: &Database,
    relation: &str,
    row: &[Value],
    effort: usize,
) -> Result<Option<Proof>, Limit> {
    prove_until(db.interrupt(), effort, db, relation, row)
}

fn prove_until(
    interrupt: &Interrupt,
    effort: usize,
    db: &Database,
    relation: &str,
    row: &[Value],
) -> Result<Option<Proof>, Limit> {
    let exactly: Vec<_> = row.iter().cloned().map(Some).collect();
    if db.matching(relation, &exactly).next().is_none() {
        return Ok(None);
    }
    let poller = &Poller::new(interrupt);
    let mut prover = Prover {
        db,
        poller,
        rules: FxHashMap::default(),
        facts: Vec::new(),
        ids: FxHashMap::default(),
        circuit: Circuit::default(),
        unexplored: 0..0,
    };
    prover.intern(&relation.into(), row);
    let heights = prover.explore(effort)?;
    heights.map(|it| prover.extract(&it)).transpose()
}

type Ground = Rc<(Symbol, Vec<Value>)>;

/// Until `extract` renumbers them, step ids are indices into `facts`. The goal is fact 0.
struct Prover<'db> {
    db: &'db Database,
    poller: &'db Poller<'db>,
    rules: FxHashMap<Symbol, Rc<[Planned]>>,
    facts: Vec<(Ground, Option<Origin>)>,
    ids: FxHashMap<Ground, usize>,
    circuit: Circuit,
    /// The facts that were met but not looked into, for want of effort.
    unexplored: Range<usize>,
}

/// A rule, with the plan for a known head.
struct Planned {
    rule: Arc<Rule>,
    plan: Plan,
}

impl<'db> Prover<'db> {
    fn intern(&mut self, relation: &Symbol, row: &[Value]) -> usize {
        let fact = Rc::new((relation.clone(), row.to_vec()));
        *self.ids.entry(fact).or_insert_with_key(|fact| {
            let origin = self.db.is_stated(relation, row);
            self.circuit.add_fact(origin.is_some());
            self.facts.push((fact.clone(), origin));
            self.facts.len() - 1
        })
    }

    /// The least height of each fact that was met, or `None` if the goal has no proof.
    fn explore(&mut self, effort: usize) -> Result<Option<Vec<Option<usize>>>, Limit> {
        let (mut expanded, mut levels, mut checked_size) = (0, 0, 0);
        loop {
            let level = expanded..self.facts.len();
            expanded = level.end;
            for fact in level {
                if fact > 0 && self.circuit.size() > effort {
                    return Ok(Some(self.heights_assuming(fact..self.facts.len())));
                }
                self.expand(fact)?;
            }
            levels += 1;
            let is_complete = expanded == self.facts.len();
            // Checking only when the graph has doubled keeps the whole search linear.
            if is_complete || self.circuit.size() >= 2 * checked_size {
                checked_size = self.circuit.size();
                let heights = self.circuit.heights();
                match heights[0] {
                    Some(height) if is_complete || height <= levels + 1 => {
                        return Ok(Some(heights));
                    }
                    None if is_complete => return Ok(None),
                    _ => {}
                }
            }
        }
    }

    /// Every fact that was met is in the model, so it has a proof. Those that were not looked into
    /// count as the lowest that a derived fact can be.
    fn heights_assuming(&mut self, unexplored: Range<usize>) -> Vec<Option<usize>> {
        for fact in unexplored.clone() {
            self.circuit.add_gate(0, Target::Fact(fact));
        }
        self.unexplored = unexplored;
        self.circuit.heights()
    }

    fn expand(&mut self, fact: usize) -> Result<(), Limit> {
        if self.facts[fact].1.is_some() {
            return Ok(());
        }
        self.each_derivation(fact, |prover, rule, instance| {
            let gate = prover.wire(&instance, Target::Fact(fact));
            for (literal, premise) in rule.body.iter().zip(&instance.premises) {
                if let (Literal::Aggregate(it), Premise::Aggregate(matches)) = (literal, premise) {
                    let needs = needed(rule, it, &instance, matches.len());
                    let threshold = prover.circuit.add_gate(needs, Target::Gate(gate));
                    for inner in matches {
                        prover.wire(inner, Target::Gate(threshold));
                    }
                }
            }
            // Nothing is lower than a derivation from stated facts alone.
            let stated = |fact: usize| prover.facts[fact].1.map(|_| 0);
            match height(&instance, &stated) {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        })
    }

    /// Adds a gate that needs the facts and aggregates of an instance, with the facts as inputs.
    fn wire(&mut self, instance: &Instance, target: Target) -> usize {
        let is_input = |it: &&Premise| matches!(it, Premise::Fact(_) | Premise::Aggregate(_));
        let needs = instance.premises.iter().filter(is_input).count();
        let gate = self.circuit.add_gate(needs, target);
        for premise in &instance.premises {
            if let Premise::Fact(id) = premise {
                self.circuit.add_input(id.0, gate);
            }
        }
        gate
    }

    fn planned(&mut self, relation: &Symbol) -> Rc<[Planned]> {
        let plan = |rule: Rule| {
            let mut bound = vec![false; rule.variables.len()];
            (rule.head.variables()).for_each(|variable| bound[variable.index()] = true);
            let plan = Plan::new(self.db, &rule.body, bound);
            let rule = Arc::new(rule);
            Planned { rule, plan }
        };
        let planned = self.rules.entry(relation.clone()).or_insert_with(|| {
            let mut seen = FxHashSet::default();
            let rules = self.db.rules_for(relation).map(Rule::without_demand);
            let rules = rules.filter(|rule| seen.insert(rule.clone()));
            rules.map(plan).collect()
        });
        Rc::clone(planned)
    }

    /// Visits each rule instance that holds in the model and concludes the fact.
    fn each_derivation(
        &mut self,
        fact: usize,
        mut visit: impl FnMut(&mut Self, &Arc<Rule>, Instance) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        let ground = Rc::clone(&self.facts[fact].0);
        let (relation, row) = &*ground;
        let mut flow = ControlFlow::Continue(());
        for Planned { rule, plan } in self.planned(relation).iter() {
            let mut bindings = vec![None; rule.variables.len()];
            if !unify(&rule.head.arguments, row, &mut bindings, &mut Vec::new()) {
                continue;
            }
            Matcher::new(self.db, self.poller).each(
                &rule.body,
                plan,
                &bindings,
                &mut |_, bindings, rows| {
                    let instance = self.instance(&rule.body, plan, bindings, rows);
                    // An interrupt may have cut the matches of an aggregate short.
                    flow = match self.poller.status() {
                        Ok(()) => visit(self, rule, instance),
                        Err(_) => ControlFlow::Break(()),
                    };
                    flow
                },
            );
            if flow.is_break() {
                break;
            }
        }
        self.poller.status()
    }

    fn instance(
        &mut self,
        body: &[Literal],
        plan: &Plan,
        bindings: &[Option<Value>],
        rows: &[Vec<Value>],
    ) -> Instance {
        let premise = |(index, literal): (usize, &Literal)| match literal {
            Literal::Holds(atom) => {
                Premise::Fact(StepId(self.intern(&atom.relation, &rows[index])))
            }
            Literal::Absent(atom) => Premise::Absent(atom.pattern(bindings)),
            Literal::Compare(..) | Literal::Test { .. } | Literal::Element { .. } => {
                Premise::Computed
            }
            Literal::Aggregate(Aggregate { body, .. }) => {
                let plan = plan.inner[index].as_ref().expect("an aggregate has a plan");
                let mut matches = Vec::new();
                Matcher::new(self.db, self.poller).each(
                    body,
                    plan,
                    bindings,
                    &mut |_, bindings, rows| {
                        matches.push(self.instance(body, plan, bindings, rows));
                        ControlFlow::Continue(())
                    },
                );
                Premise::Aggregate(matches)
            }
        };
        Instance {
            premises: body.iter().enumerate().map(premise).collect(),
            bindings: bindings.to_vec(),
        }
    }

    fn extract(&mut self, heights: &[Option<usize>]) -> Result<Proof, Limit> {
        let height_of = |fact: usize| heights.get(fact).copied().flatten();
        let mut chosen = vec![0];
        let mut step_of = FxHashMap::from_iter([(0, StepId(0))]);
        let mut steps = Vec::new();
        while let Some(&fact) = chosen.get(steps.len()) {
            let (ground, origin) = self.facts[fact].clone();
            let mut reason = match origin {
                Some(origin) => Reason::Stated(origin),
                None if self.unexplored.contains(&fact) => Reason::Unexplored,
                None => self.lowest_derivation(fact, &height_of)?,
            };
            if let Reason::Derived { instance, .. } = &mut reason {
                renumber(instance, &mut |fact| {
                    *step_of.entry(fact).or_insert_with(|| {
                        chosen.push(fact);
                        StepId(chosen.len() - 1)
                    })
                });
            }
            steps.push(Step {
                relation: ground.0.clone(),
                row: ground.1.clone(),
                height: height_of(fact).expect("a chosen fact has a proof"),
                reason,
            });
        }
        Ok(Proof { steps })
    }

    fn lowest_derivation(&mut self, fact: usize, height_of: &Heights) -> Result<Reason, Limit> {
        let mut found = None;
        self.each_derivation(fact, |_, rule, mut instance| {
            trim_counts(rule, &mut instance, height_of);
            if height(&instance, height_of) != height_of(fact) {
                return ControlFlow::Continue(());
            }
            let rule = Arc::clone(rule);
            found = Some(Reason::Derived { rule, instance });
            ControlFlow::Break(())
        })?;
        Ok(found.expect("some derivation gave the fact its height"))
    }
}

type Heights<'a> = dyn Fn(usize) -> Option<usize> + 'a;

/// The height of what an instance concludes, if all that it rests on has one.
fn height(instance: &Instance, height_of: &Heights) -> Option<usize> {
    (instance.premises.iter()).try_fold(1, |highest, premise| match premise {
        Premise::Fact(id) => Some(highest.max(height_of(id.0)? + 1)),
        Premise::Absent(_) | Premise::Computed => Some(highest),
        Premise::Aggregate(matches) => (matches.iter()).try_fold(highest, |highest, it| {
            Some(highest.max(height(it, height_of)?))
        }),
    })
}

/// How many of an aggregate's matches a proof must show.
fn needed(rule: &Rule, aggregate: &Aggregate, instance: &Instance, matches: usize) -> usize {
    if !rule.is_monotone(aggregate) {
        return matches;
    }
    let mut bindings = instance.bindings.clone();
    let suffices = |count: &usize| {
        bindings[aggregate.result.index()] = Some(Value::Number((*count).into()));
        rule.body.iter().all(|literal| match literal {
            Literal::Compare(left, sign, right) => {
                let sides = (left.evaluate(&bindings).ok()).zip(right.evaluate(&bindings).ok());
                sides.is_some_and(|(left, right)| sign.holds(&left, &right) == Some(true))
            }
            _ => true,
        })
    };
    (0..matches).find(suffices).unwrap_or(matches)
}

/// Keeps the lowest matches of each count that needs only some.
fn trim_counts(rule: &Rule, instance: &mut Instance, height_of: &Heights) {
    for (index, literal) in rule.body.iter().enumerate() {
        let (Literal::Aggregate(aggregate), Premise::Aggregate(all)) =
            (literal, &instance.premises[index])
        else {
            continue;
        };
        let needs = needed(rule, aggregate, instance, all.len());
        if let Premise::Aggregate(matches) = &mut instance.premises[index]
            && needs < matches.len()
        {
            matches.sort_by_cached_key(|it| height(it, height_of).unwrap_or(usize::MAX));
            matches.truncate(needs);
            instance.bindings[aggregate.result.index()] = Some(Value::Number(needs.into()));
        }
    }
}

fn renumber(instance: &mut Instance, step_of: &mut dyn FnMut(usize) -> StepId) {
    for premise in &mut instance.premises {
        match premise {
            Premise::Fact(id) => *id = step_of(id.0),
            Premise::Absent(_) | Premise::Computed => {}
            Premise::Aggregate(matches) => matches.iter_mut().for_each(|it| renumber(it, step_of)),
        }
    }
}

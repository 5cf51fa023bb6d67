//! Lets constants show through the rules that drop a modifier or an owner.
//!
//! Such a rule has only variables, so on its own it would join every conclusion about a word to
//! every condition on it.

use acec_engine::{Atom, Literal, Term};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::graph::MayDerive;
use super::pattern::{Pattern, Slot};
use crate::problem::Site;
use crate::rules::Compiled;

/// Replaces each such rule on a cycle by one for each set of constants that it can receive, and
/// one for the stated facts. Tells whether there was any.
pub fn unfold(graph: &MayDerive, rules: &mut Vec<Compiled>) -> bool {
    let mut instances = Vec::new();
    let mut unfolded = Vec::new();
    for used in graph.uses.iter().filter(|it| graph.is_cyclic(it)) {
        let rule = &rules[used.rule];
        let is_shared = Site::from(rule.rule.origin) == Site::default();
        let ([Literal::Holds(source)], true) = (&rule.rule.body[..], is_shared) else {
            continue;
        };
        if source.variables().count() < source.arguments.len() {
            continue;
        }
        let conclusion = |at: usize| Pattern::of_conclusion(&rules[at]);
        let conclusions: IndexSet<_, FxBuildHasher> =
            graph.suppliers(used).map(conclusion).collect();
        if conclusions.iter().all(|it| it.first_constant().is_some()) {
            instances.extend(conclusions.iter().map(|it| instance(rule, source, it)));
            unfolded.push(used.rule);
        }
    }
    for &at in &unfolded {
        rules[at].reads_only_facts = true;
    }
    rules.extend(instances);
    !unfolded.is_empty()
}

fn instance(rule: &Compiled, source: &Atom, conclusion: &Pattern) -> Compiled {
    let filled = |atom: &Atom| {
        let constant = |term: &Term| {
            let mut places = source.arguments.iter().zip(&conclusion.slots);
            places.find_map(|(own, slot)| match slot {
                Slot::Constant(value) if own == term => Some(Term::Constant(value.clone())),
                _ => None,
            })
        };
        let arguments = atom
            .arguments
            .iter()
            .map(|it| constant(it).unwrap_or_else(|| it.clone()));
        Atom {
            relation: atom.relation.clone(),
            arguments: arguments.collect(),
        }
    };
    let mut instance = rule.clone();
    instance.rule.head = filled(&rule.rule.head);
    instance.rule.body = vec![Literal::Holds(filled(source))];
    instance
}

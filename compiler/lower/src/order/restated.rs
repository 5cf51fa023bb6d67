//! Drops the rules that only say again what their conditions say of a thing.
//!
//! "Every customer who is not provably a late customer is a good customer" concludes `customer`,
//! which would otherwise depend on its own absence.

use acec_engine::{Atom, Literal, Symbol};
use rustc_hash::FxHashSet;

use super::graph::MayDerive;
use crate::rules::Compiled;

/// Drops each such rule that lies on a strict cycle.
pub fn drop_restated(graph: &MayDerive, rules: &mut Vec<Compiled>) {
    let projections = FxHashSet::from_iter(rules.iter().filter_map(projection));
    let restates = |rule: &Compiled| {
        let head = &rule.rule.head;
        let entails = |atom: &Atom| {
            atom == head
                || atom.arguments.first() == head.arguments.first()
                    && projections.contains(&(&atom.relation, &head.relation))
        };
        let is_entailed = |it: &Literal| matches!(it, Literal::Holds(atom) if entails(atom));
        rule.cites.is_some() && head.arguments.len() == 1 && rule.rule.body.iter().any(is_entailed)
    };
    let on_cycles = graph.rules_on_strict_cycles().into_iter();
    let needless = FxHashSet::from_iter(on_cycles.filter(|&at| restates(&rules[at])));
    let mut indices = 0..;
    rules.retain(|_| indices.next().is_some_and(|at| !needless.contains(&at)));
}

/// The two relations of a shared rule such as `child(X) :- child_of(X, Y)`.
fn projection(rule: &Compiled) -> Option<(&Symbol, &Symbol)> {
    let ([Literal::Holds(source)], None) = (&rule.rule.body[..], rule.cites) else {
        return None;
    };
    let head = &rule.rule.head;
    let is_general = FxHashSet::from_iter(source.variables()).len() == source.arguments.len();
    (is_general && Some(&head.arguments[..]) == source.arguments.get(..1))
        .then_some((&source.relation, &head.relation))
}

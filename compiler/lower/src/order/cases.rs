//! Lets makers show through the rules that pass a thing on, such as "Every voucher is a benefit".
//!
//! On its own, such a rule would join all that gives it a thing to all that reads its conclusion.

use acec_engine::Variable;
use rustc_hash::FxHashSet;

use super::graph::MayDerive;
use crate::rules::{Compiled, MakerId};

/// Divides each such rule on a strict cycle into one for each maker that a concluded variable can
/// hold, and one for all other things, while there are no more than `most` rules. Tells whether it
/// divided any.
pub fn divide(graph: &MayDerive, rules: &mut Vec<Compiled>, most: usize) -> bool {
    let before = rules.len();
    for at in graph.rules_on_strict_cycles() {
        let Some((variable, makers)) = open_variable(&rules[at]) else {
            continue;
        };
        if rules.len() + makers.len() > most {
            continue;
        }
        for maker in makers {
            rules.push(rules[at].clone());
            restrict(
                rules.last_mut().expect("it was just pushed"),
                variable,
                Some(maker),
            );
        }
        restrict(&mut rules[at], variable, None);
    }
    rules.len() > before
}

/// A concluded variable that may or may not hold a witness, with the makers that it can hold.
fn open_variable(rule: &Compiled) -> Option<(Variable, Vec<MakerId>)> {
    let makers = rule.makers.as_ref()?;
    let is_open = |it: &Variable| {
        makers.case(*it).is_none()
            && !rule.witnesses.contains(it)
            && !rule.non_witnesses.contains(it)
    };
    let open = rule.rule.head.variables().filter(is_open);
    open.map(|it| (it, makers.of((None, it)).to_vec()))
        .find(|it| !it.1.is_empty())
}

fn restrict(rule: &mut Compiled, variable: Variable, maker: Option<MakerId>) {
    let makers = rule.makers.as_mut().expect("an open variable has makers");
    makers.cases.push((variable, maker));
}

/// Once relations are split, their names tell the cases apart. Cases that read and fill the same
/// pieces become one rule again.
pub fn merge(rules: &mut Vec<Compiled>) {
    let mut seen = FxHashSet::default();
    rules.retain_mut(|it| match it.makers.take() {
        Some(makers) if !makers.cases.is_empty() => seen.insert(it.rule.clone()),
        _ => true,
    });
}

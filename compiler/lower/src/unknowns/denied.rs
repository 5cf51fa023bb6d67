//! What is certainly denied is not in doubt: no value could make it hold without a contradiction.

use acec_engine::{Atom, Literal, Term};
use rustc_hash::FxHashSet;

use super::chain::{Chain, Matches, Variables};
use super::rules::RuleSet;
use crate::link::{Concern, Watch, visit_literal};
use crate::logic::Predicate;
use crate::rules::Compiled;

/// The rule that watches a denial of just one atom, and that atom's position in its body.
fn denial_of<'a>(
    watch: &Watch,
    predicate: &Predicate,
    rules: &RuleSet<'a>,
) -> Option<(&'a Compiled, usize)> {
    let [part] = &watch.phrase.parts[..] else {
        return None;
    };
    if watch.concern != Concern::Denied
        || !watch.phrase.locals.is_empty()
        || *part.as_atom()?.predicate != *predicate
    {
        return None;
    }
    let rule = *rules.concluding(&watch.relation).first()?;
    let is_denied = |it: &Literal| matches!(it, Literal::Holds(atom) if rules.predicate(&atom.relation).is_some_and(|it| **it == *predicate));
    Some((rule, rule.rule.body.iter().rposition(is_denied)?))
}

impl Chain<'_> {
    /// Keeps the matches whose conclusion no sentence denies.
    pub fn undenied(&mut self, mut matches: Matches) -> Matches {
        let Some(predicate) = self.rules.predicate(&self.head.relation) else {
            return matches;
        };
        for watch in self.watches {
            let Some((compiled, at)) = denial_of(watch, predicate, self.rules) else {
                continue;
            };
            let mut conditions = compiled.rule.body.clone();
            let names = compiled.rule.variables.iter();
            let renamed = Vec::from_iter(names.map(|it| self.fresh(it.clone())));
            (conditions.iter_mut())
                .for_each(|it| visit_literal(it, &mut |it| *it = renamed[it.index()]));
            let Literal::Holds(denied) = conditions.remove(at) else {
                continue;
            };
            let is_positive =
                |it: &Literal| !matches!(it, Literal::Absent(_) | Literal::Aggregate(_));
            let atoms = Vec::from_iter(conditions.iter().flat_map(Literal::atoms));
            let bound: Variables = atoms.iter().flat_map(|it| it.variables()).collect();
            let stands_alone = conditions.iter().all(is_positive)
                && denied.variables().all(|it| bound.contains(&it))
                && !self.depend_on_head(&atoms);
            if stands_alone {
                let columns = Variables::from_iter(
                    (0..denied.arguments.len()).map(|_| self.fresh("X".into())),
                );
                let pairs = columns.iter().zip(denied.arguments);
                let passed =
                    pairs.map(|(column, term)| super::chain::equal(Term::Variable(*column), term));
                let way = conditions
                    .into_iter()
                    .chain(passed)
                    .fold(Matches::default(), Matches::with);
                let relation = self.relation("denied", vec![way], &columns).relation;
                let arguments = self.head.arguments.clone();
                matches = matches.with(Literal::Absent(Atom {
                    relation,
                    arguments,
                }));
            }
        }
        matches
    }

    fn depend_on_head(&self, atoms: &[&Atom]) -> bool {
        let mut pending = Vec::from_iter(atoms.iter().map(|it| &*it.relation));
        let mut seen = FxHashSet::default();
        while let Some(relation) = pending.pop() {
            if self.component.contains(relation) {
                return true;
            }
            if seen.insert(relation) {
                let literals = self
                    .rules
                    .concluding(relation)
                    .into_iter()
                    .flat_map(|it| &it.rule.body);
                pending.extend(literals.flat_map(Literal::atoms).map(|it| &*it.relation));
            }
        }
        false
    }
}

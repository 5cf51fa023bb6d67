//! What a sum adds up. Equal values are one thing, so the statements that give them tell them apart.

use std::sync::Arc;

use acec_engine::{AggregateKind, Comparison, Function, Value};

use super::RuleLinker;
use super::expand::Expanded;
use super::goal::{Conjunction, Goal, GoalKind};
use crate::logic::{Arg, Atom, HelperKind, Modifier, Part, Phrase, Predicate, Total, Var, Word};
use crate::problem::{Excess, Problem};

impl RuleLinker<'_, '_> {
    /// The matches that a total folds: one for each value with its owner, and for each statement
    /// that gives it, however many ways the rest of the phrase matches.
    pub(super) fn summands(&mut self, total: &Total, kind: AggregateKind) -> Expanded {
        let timed = || {
            (total.over.parts.iter().filter_map(Part::as_timed_test))
                .find(|it| it.args.contains(&total.of))
        };
        let owners = total.giver().or_else(timed).map_or(&[][..], |it| &it.args);
        let mut over = total.over.clone();
        let is_ranging = |it: &mut Var| it.arg() == total.of || owners.contains(&it.arg());
        let mut ranging = Vec::from_iter(over.locals.extract_if(.., is_ranging));
        let adds = !matches!(kind, AggregateKind::Max | AggregateKind::Min);
        let fuller = total
            .giver()
            .filter(|_| adds)
            .map(|it| (it, self.fuller(&it.predicate)));
        let mut matches = match fuller.filter(|(_, fuller)| !fuller.is_empty()) {
            Some((giver, fuller)) => {
                let statement = self.fresh("statement");
                ranging.push(statement.clone());
                self.by_statement(&over, giver, &fuller, &statement)?
            }
            None => super::counts::projected(HelperKind::Totalled, self.expand(&over)?),
        };
        (matches.locals).extend(ranging.iter().map(|it| self.variable(it)));
        Ok(matches)
    }

    /// The supplied predicates that say all that this one does, and add an owner or a modifier.
    fn fuller(&self, predicate: &Predicate) -> Vec<Arc<Predicate>> {
        let sources = self.linker.background.sources(predicate);
        let says_more = |it: &&Arc<Predicate>| {
            it.modifiers.len() > predicate.modifiers.len() || it.arity() > predicate.arity()
        };
        sources.filter(says_more).cloned().collect()
    }

    /// The matches of `over`, with `statement` set to all that is said beside the value. A statement
    /// that a fuller one entails is the same fact said again, and is left out.
    fn by_statement(
        &mut self,
        over: &Phrase,
        giver: &Atom,
        fuller: &[Arc<Predicate>],
        statement: &Var,
    ) -> Expanded {
        let mut sides = Vec::new();
        let matches = self.expand(over)?;
        for predicate in fuller.iter().chain([&giver.predicate]) {
            for (stated, locals) in self.entailing(giver, predicate)? {
                let mut side = matches.clone();
                side.locals
                    .extend(locals.iter().map(|it| self.variable(it)));
                // The fullest statement stands for the bare one, in proofs too.
                let bare = self.holds(giver);
                side.goals.retain(|it| !is_same_literal(it, &bare));
                side.goals.push(self.quietly(|rule| rule.holds(&stated)));
                for still_fuller in self.fuller(predicate) {
                    for (other, locals) in self.entailing(&stated, &still_fuller)? {
                        let mut other = Conjunction::of(vec![self.quietly(|it| it.holds(&other))]);
                        other
                            .locals
                            .extend(locals.iter().map(|it| self.variable(it)));
                        side.goals.push(GoalKind::None(other).into());
                    }
                }
                let said = particulars(&stated);
                (side.goals).push(self.comparison(&statement.arg(), Comparison::Equal, &said));
                sides.push(side);
            }
        }
        let any = GoalKind::Any(HelperKind::Totalled, sides);
        Ok(Conjunction::of(vec![any.into()]))
    }

    /// Each atom of `predicate` that entails `atom`, with the variables for what it adds.
    fn entailing(
        &mut self,
        atom: &Atom,
        predicate: &Arc<Predicate>,
    ) -> Expanded<Vec<(Atom, Vec<Var>)>> {
        let vars = Vec::from_iter((0..predicate.arity()).map(|_| self.fresh("X")));
        let any = Atom::new(predicate.clone(), vars.iter().map(Var::arg).collect());
        let too_many = || Problem::too_complex(self.site, Excess::RepeatedPreposition);
        let instance = |kept: Vec<Arg>| {
            let filled = |arg: &Arg| match kept.iter().position(|it| it == arg) {
                Some(at) => atom.args[at].clone(),
                None => arg.clone(),
            };
            let added = vars.iter().filter(|it| !kept.contains(&it.arg()));
            let args = any.args.iter().map(filled).collect();
            (Atom::new(predicate.clone(), args), added.cloned().collect())
        };
        let ways = any.weakened_to(&atom.predicate).ok_or_else(too_many)?;
        Ok(ways.into_iter().map(instance).collect())
    }
}

fn is_same_literal(a: &Goal, b: &Goal) -> bool {
    matches!((&a.kind, &b.kind), (GoalKind::Literal(a), GoalKind::Literal(b)) if a == b)
}

/// The owner and modifiers of a statement, as a set, since their order means nothing.
fn particulars(atom: &Atom) -> Arg {
    let labelled = |label: &str, object: Option<&Arg>| {
        let label = Arg::Value(Value::Text(label.into()));
        let pair = [label].into_iter().chain(object.cloned());
        Arg::apply(Function::List, pair.collect())
    };
    let mut all = Vec::new();
    if matches!(atom.predicate.word, Word::NounOf(_)) {
        all.push(labelled("of", atom.args.get(1)));
    }
    for (modifier, object) in atom.modifiers() {
        match modifier {
            Modifier::Preposition(word) | Modifier::Adverb(word, _) => {
                all.push(labelled(word, object));
            }
            Modifier::Asked(_) => {}
        }
    }
    Arg::apply(Function::Set, all)
}

//! "S unless C": the rule S, with the further condition that C is not provable.

use acec_drs::{Atom, Condition, Drs, with_stack};

use super::Translator;
use super::boxes::ScopeKind;
use crate::syntax::{Sentences, Wrapper};

impl<'t> Translator<'t> {
    pub(super) fn unless(&mut self, body: &'t Sentences, exception: &'t Sentences) {
        let start = self.mark();
        self.sentences(body);
        let mut said = self.take(start);
        if only_rule(&mut said).is_none() {
            let consequent = std::mem::take(&mut said);
            said.conditions.push(Condition::Implies {
                antecedent: Drs::default(),
                consequent,
            });
        }
        self.add_exception(&mut said, exception);
        self.reopen(said);
    }

    /// Adds the exception to the innermost antecedent of the rule in a box, and lets it see all
    /// that is accessible there.
    fn add_exception(&mut self, outer: &mut Drs, exception: &'t Sentences) {
        let start = self.mark();
        self.reopen(without_boxes(outer));
        let (antecedent, consequent) = only_rule(outer).expect("the box has one rule");
        self.reopen(antecedent.clone());
        if only_rule(consequent).is_some() {
            with_stack(|| self.add_exception(consequent, exception));
        } else {
            let own = self.mark();
            self.scoped(|this| {
                this.open(ScopeKind::Wrapped(Wrapper::NotProvable));
                this.sentences(exception);
            });
            antecedent.conditions.append(&mut self.take(own).conditions);
        }
        self.take(start);
    }

    /// Puts the contents of a closed box into the innermost open one.
    fn reopen(&mut self, drs: Drs) {
        for &referent in &drs.referents {
            if let Some(thing) = self.things.of_referent(referent) {
                self.things.open(thing);
            }
        }
        self.referents.extend(drs.referents);
        drs.conditions
            .into_iter()
            .for_each(|condition| self.facts.push(condition));
    }
}

fn without_boxes(drs: &Drs) -> Drs {
    let atoms = drs
        .conditions
        .iter()
        .filter(|condition| matches!(condition, Condition::Atom(..)));
    Drs {
        referents: drs.referents.clone(),
        conditions: atoms.cloned().collect(),
    }
}

/// The two boxes of the rule that is all a box asserts, apart from the things that it introduces.
fn only_rule(drs: &mut Drs) -> Option<(&mut Drs, &mut Drs)> {
    let introduces = |condition: &Condition| matches!(condition, Condition::Atom(atom, _) if !matches!(atom, Atom::Predicate { .. } | Atom::Formula { .. }));
    let mut assertions = drs
        .conditions
        .iter_mut()
        .filter(|condition| !introduces(condition));
    match (assertions.next()?, assertions.next()) {
        (
            Condition::Implies {
                antecedent,
                consequent,
            },
            None,
        ) => Some((antecedent, consequent)),
        (Condition::Modal(_, inner), None) if inner.referents.is_empty() => only_rule(inner),
        _ => None,
    }
}

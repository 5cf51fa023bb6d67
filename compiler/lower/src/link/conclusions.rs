//! The rules for each kind of conclusion.

use std::sync::Arc;

use acec_engine::{Comparison, Function, Test, Value, Variable};

use super::body::{Body, OuterLiterals};
use super::expand::Expanded;
use super::goal::{Conjunction, Goal, GoalKind};
use super::{Concern, Denial, RuleLinker, Watch};
use crate::logic::{
    Arg, Atom, Bound, Count, Form, HelperKind, Internal, Part, Phrase, Predicate, Var, Word,
};
use crate::problem::Site;
use crate::rules::ProofRole;
use crate::unit::{Implication, Witness};

impl RuleLinker<'_, '_> {
    pub(super) fn body(&mut self, conjunction: &Conjunction) -> Expanded<Body> {
        self.build(conjunction, &[], Body::default(), &OuterLiterals::default())
    }

    fn mark_concluded(&mut self, args: impl IntoIterator<Item = Var>) {
        let variables: Vec<Variable> = args.into_iter().map(|it| self.variable(&it)).collect();
        self.concluded.extend(variables);
    }

    /// Adds a rule for each atom that an implication concludes. The rules share one body.
    pub(super) fn conclude_atoms(
        &mut self,
        implication: &Implication,
        atoms: &[&Atom],
    ) -> Expanded<()> {
        self.mark_concluded(
            atoms
                .iter()
                .flat_map(|it| &it.args)
                .filter_map(Arg::as_var)
                .cloned(),
        );
        self.note_concluded_values(atoms);
        let conditions = self.expand(&implication.conditions)?;
        let body = self.body(&conditions)?;
        for &atom in atoms {
            let predicate = if implication.is_default {
                atom.predicate.clone()
            } else {
                self.linker.firm(&atom.predicate)
            };
            let head = self.atom(&Atom::new(predicate, atom.args.clone()));
            self.push_rule(head, &body, Some(implication.site));
            if let Some(value) = valued_subject(atom, &implication.conditions) {
                let is_value = Conjunction::of(vec![self.test(Test::Ordered, true, value)]);
                let body = self.build(&is_value, &[], body.clone(), &OuterLiterals::default())?;
                let said = Form::Atom(atom.clone()).at(implication.site.place).into();
                self.watch(Concern::SharedValue, &body, said, Some(implication.site));
            }
        }
        Ok(())
    }

    pub(super) fn make_witnesses(
        &mut self,
        conditions: &Phrase,
        witness: &Witness,
    ) -> Expanded<()> {
        let Word::Internal(Internal::Witness { maker, .. }) = &witness.atom.predicate.word else {
            unreachable!("a witness has a witness relation")
        };
        self.mark_concluded(witness.atom.args.iter().filter_map(Arg::as_var).cloned());
        let mut goals = self.expand(conditions)?;
        if let Some(unless) = witness
            .unless
            .as_ref()
            .filter(|_| !self.linker.forced.contains(maker))
        {
            let satisfied = self.quietly(|rule| rule.expand(unless))?;
            goals.goals.push(
                Goal::from(GoalKind::None(satisfied))
                    .with_role(ProofRole::WitnessTest(maker.clone())),
            );
        }
        for (var, value) in &witness.made {
            goals
                .goals
                .push(self.comparison(&var.arg(), Comparison::Equal, value));
        }
        let (head, body) = (self.atom(&witness.atom), self.body(&goals)?);
        self.push_rule(head, &body, None);
        Ok(())
    }

    /// Watches for the cases in which the conditions hold and the checked part is false.
    pub(super) fn watch_check(&mut self, conditions: &Phrase, checked: &Part) -> Expanded<()> {
        self.mark_concluded(checked.free_vars());
        let conditions = self.expand(conditions)?;
        let fails = self.quietly(|rule| rule.refuted(&[], &checked.clone().into(), None))?;
        let body = self.body(&conditions.clone().and(fails))?;
        self.watch(
            Concern::FailedCheck,
            &body,
            checked.clone().into(),
            Some(self.site),
        );
        if let Form::Compare(left, Comparison::Equal, right) = &checked.form
            && self.survey.has_unnamed
        {
            let both = Arg::Apply(Function::List, vec![left.clone(), right.clone()]);
            let unmerged = vec![
                self.comparison(left, Comparison::NotEqual, right),
                self.test(Test::Named, false, &both),
            ];
            let body = self.body(&conditions.and(Conjunction::of(unmerged)))?;
            self.watch(
                Concern::UnmergedIdentity,
                &body,
                checked.clone().into(),
                Some(self.site),
            );
        }
        Ok(())
    }

    /// Watches for the cases in which what is denied holds all the same.
    pub(super) fn watch_denial(&mut self, denial: &Denial) -> Expanded<()> {
        self.mark_concluded(denial.phrase.free_vars());
        let conditions = self.expand(&denial.conditions)?;
        let denied = self.quietly(|rule| rule.expand(&denial.phrase))?;
        let body = self.body(&conditions.and(denied))?;
        if denial.modals.is_empty() {
            self.watch(Concern::Denied, &body, denial.phrase.clone(), denial.site);
        } else {
            // Doing what one must not do is no contradiction, but the program shows it.
            let columns =
                Vec::from_iter(denial.phrase.free_vars().iter().map(|it| self.variable(it)));
            let head = self.helper_atom(HelperKind::Forbidden, &columns);
            self.push_rule(head, &body, denial.site);
        }
        Ok(())
    }

    /// Watches for the cases in which two defaults give different values, and neither wins.
    pub(super) fn watch_tie(&mut self, meeting: &Phrase, both: &Phrase) -> Expanded<()> {
        let goals = self.quietly(|rule| rule.expand(meeting))?;
        let body = self.body(&goals)?;
        self.watch(Concern::FailedCheck, &body, both.clone(), Some(self.site));
        Ok(())
    }

    /// Watches for an owner with two values of an attribute.
    pub(super) fn watch_attribute(&mut self, attribute: &Arc<Predicate>) -> Expanded<()> {
        let site = self.site;
        let mut vars = Vec::from_iter((0..attribute.arity()).map(|_| self.fresh("owner")));
        vars[0] = self.fresh("value");
        let has = Form::Atom(Atom::new(
            attribute.clone(),
            vars.iter().map(Var::arg).collect(),
        ))
        .at(site.place);
        let bound = Bound::of(Value::from(2));
        let count = Count {
            var: vars[0].clone(),
            bound,
            body: has.clone().into(),
        };
        let several = Form::AtLeast(Box::new(count))
            .at(site.place)
            .renamed(&mut self.linker.supply);
        let goals = self.quietly(|rule| rule.expand(&Phrase::of(vec![has.clone(), several])))?;
        let body = self.body(&goals)?;
        self.watch(Concern::TwoValues, &body, has.into(), Some(site));
        Ok(())
    }

    fn watch(&mut self, concern: Concern, body: &Body, phrase: Phrase, site: Option<Site>) {
        let columns: Vec<Var> = phrase
            .free_vars()
            .into_iter()
            .chain(phrase.locals.clone())
            .collect();
        let variables = Vec::from_iter(columns.iter().map(|it| self.variable(it)));
        let kind = match concern {
            Concern::Denied | Concern::FailedCheck => HelperKind::Contradiction,
            Concern::UnmergedIdentity => HelperKind::UnmergedIdentity,
            Concern::SharedValue => HelperKind::SharedValue,
            Concern::TwoValues => HelperKind::TwoValues,
        };
        let head = self.helper_atom(kind, &variables);
        self.linker.watches.push(Watch {
            relation: head.relation.clone(),
            concern,
            site,
            phrase,
            columns,
        });
        self.push_rule(head, body, None);
    }
}

/// The subject of a concluded adjective, if the conditions let it be a number, string or quantity.
fn valued_subject<'a>(atom: &'a Atom, conditions: &Phrase) -> Option<&'a Arg> {
    let subject = atom.args.first().filter(|it| it.as_var().is_some())?;
    let gives_value = |part: &Part| match &part.form {
        Form::Atom(it) => matches!(it.predicate.word, Word::NounOf(_)) && it.args[0] == *subject,
        Form::Compare(left, comparison, right) if comparison.text_test().is_none() => {
            [left, right].contains(&subject) && *right != Arg::Value(crate::values::gap())
        }
        Form::Element(element, _) => element == subject,
        _ => false,
    };
    let is_adjective = matches!(atom.predicate.word, Word::Adjective { .. });
    (is_adjective && conditions.parts.iter().any(gives_value)).then_some(subject)
}

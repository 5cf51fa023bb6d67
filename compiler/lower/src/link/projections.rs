//! The rules by which a statement entails weaker ones. Only tested predicates get them.

use std::sync::Arc;

use acec_engine::{Literal, Test};

use super::Linker;
use super::expand::Expanded;
use super::goal::Conjunction;
use crate::logic::{Atom, Form, Phrase, Predicate, Standing, preferred_name};
use crate::problem::{Excess, Problem, Site};
use crate::rules::Compiled;

impl Linker<'_> {
    /// Adds the rules that belong to no sentence: the projections to each tested predicate, and the
    /// refutations of each tested shape.
    pub(super) fn add_shared_rules(&mut self) -> Expanded<()> {
        let mut projected = 0;
        loop {
            if let Some((key, refutation)) = self.pending_refutations.pop() {
                let mut rule = self.begin_rule(refutation.site.unwrap_or_default());
                rule.conclude_refuted(key, &refutation)?;
            } else if let Some((predicate, site)) = self.tested.get_index(projected) {
                projected += 1;
                let (predicate, site) = (predicate.clone(), site.unwrap_or(self.latest_site));
                if !self.is_linked(&predicate) && !predicate.is_internal() {
                    self.project_to(&predicate, site)?;
                }
            } else {
                return Ok(());
            }
        }
    }

    fn project_to(&mut self, tested: &Arc<Predicate>, site: Site) -> Expanded<()> {
        if tested.standing == Standing::Firm {
            let all = Arc::new(tested.with_standing(Standing::Claimed));
            let copy = Compiled::copy(self.name(&all), self.name(tested), tested.arity());
            self.rules.push(copy);
            self.tested.entry(all).or_default();
            return Ok(());
        }
        let mut is_supplied = false;
        for source in self.background.sources(tested) {
            is_supplied = true;
            let stated = self.any_instance(source);
            let arrangements = stated.weakened_to(tested);
            let too_many = || Problem::too_complex(site, Excess::RepeatedPreposition);
            let is_firm = !self.survey.defaulted.contains(source);
            for args in arrangements.ok_or_else(too_many)? {
                if source != tested || args != stated.args {
                    let head = if is_firm {
                        self.firm(tested)
                    } else {
                        tested.clone()
                    };
                    self.shared_rule(&Atom::new(head, args), vec![Form::Atom(stated.clone())])?;
                }
            }
        }
        // A noun said of a coordination holds of each member.
        if is_supplied && self.survey.has_coordinations && tested.word.noun().is_some() {
            let (of_group, member) = (self.any_instance(tested), self.supply.fresh("member"));
            let mut of_member = of_group.clone();
            let group = std::mem::replace(&mut of_member.args[0], member.arg());
            let is_group = Form::Is(Test::Group, true, group.clone());
            self.shared_rule(
                &of_member,
                vec![
                    Form::Atom(of_group),
                    is_group,
                    Form::Element(member.arg(), group),
                ],
            )?;
        }
        Ok(())
    }

    pub(super) fn any_instance(&mut self, predicate: &Arc<Predicate>) -> Atom {
        let args = (0..predicate.arity()).map(|_| self.supply.fresh("X").arg());
        Atom::new(predicate.clone(), args.collect())
    }

    /// Adds a rule that belongs to no sentence. Its atoms do not count as tested, so they get no
    /// projections of their own.
    pub(super) fn shared_rule(&mut self, head: &Atom, conditions: Vec<Form>) -> Expanded<()> {
        let mut rule = self.begin_rule(Site::default());
        let mut goals = Conjunction::default();
        for form in conditions {
            match form {
                Form::Atom(atom) => goals.goals.push(Literal::Holds(rule.atom(&atom)).into()),
                Form::Element(member, group) => {
                    goals.goals.push(rule.element(&member, false, &group))
                }
                form => goals = goals.and(rule.expand(&Phrase::from(form.at(rule.site.place)))?),
            }
        }
        let (head, body) = (rule.atom(head), rule.body(&goals)?);
        rule.push_rule(head, &body, None);
        Ok(())
    }

    /// Marks the predicates that Datalog blocks read as tested, so that a block that reads `father`
    /// sees everyone who is a father of someone.
    pub(super) fn share_with_datalog(&mut self) {
        if self.survey.foreign.is_empty() {
            return;
        }
        for source in self.survey.supplied.iter().filter(|it| !it.is_internal()) {
            let singles = source.modifiers.iter().map(|it| vec![it.clone()]);
            for modifiers in [Vec::new(), source.modifiers.clone()]
                .into_iter()
                .chain(singles)
            {
                for word in source.word.entailed() {
                    let weaker = Predicate {
                        word,
                        modifiers: modifiers.clone(),
                        ..(**source).clone()
                    };
                    if self
                        .survey
                        .foreign
                        .contains_key(preferred_name(&weaker).as_str())
                    {
                        self.tested.entry(Arc::new(weaker)).or_default();
                    }
                }
            }
        }
    }
}

//! The rules by which a statement entails weaker ones. Only tested predicates get them.

use std::sync::Arc;

use acec_engine::Test;
use acec_stdlib::messages::UNSUPPLIED;
use rustc_hash::FxHashMap;

use super::denials::Denials;
use super::expand::Expanded;
use super::names::wish;
use super::{Compiled, Linker};
use crate::logic::{Atom, Form, Modifier, Phrase, Predicate, Standing, Word};
use crate::problem::{Problem, Site};
use crate::unit::{Survey, Unit};

/// A missing table can leave every rule unsupplied, and then more warnings say nothing new.
const MAX_UNSUPPLIED_NAMED: usize = 20;

/// What all the blocks supply and deny.
#[derive(Debug, Default)]
pub struct Background {
    pub survey: Survey,
    pub(super) denials: Denials,
    /// The supplied predicates, under each word that they entail.
    by_word: FxHashMap<Word, Vec<Arc<Predicate>>>,
}

impl Background {
    pub(super) fn of(units: &[&Unit]) -> Self {
        let mut survey = Survey::default();
        units.iter().for_each(|unit| survey.merge(&unit.survey));
        let mut by_word = FxHashMap::<_, Vec<_>>::default();
        for predicate in &survey.supplied {
            for word in predicate.word.entailed() {
                by_word.entry(word).or_default().push(predicate.clone());
            }
        }
        Self {
            denials: Denials::of(units, &survey),
            survey,
            by_word,
        }
    }

    pub fn denials(&self) -> &[super::Denial] {
        &self.denials.all
    }

    /// The supplied predicates that entail this one, itself included.
    pub(crate) fn sources<'a>(
        &'a self,
        tested: &'a Predicate,
    ) -> impl Iterator<Item = &'a Arc<Predicate>> {
        let times =
            |of: &Predicate, modifier| of.modifiers.iter().filter(|it| *it == modifier).count();
        let entails = move |source: &&Arc<Predicate>| {
            (&source.modals, source.standing, source.in_clause)
                == (&tested.modals, tested.standing, tested.in_clause)
                && tested
                    .modifiers
                    .iter()
                    .all(|it| times(source, it) >= times(tested, it))
        };
        self.by_word
            .get(&tested.word)
            .into_iter()
            .flatten()
            .filter(entails)
    }

    /// Each modifier with which some sentence states or denies this word.
    pub fn modifiers(&self, word: &Word) -> Vec<Modifier> {
        let stated = self.by_word.get(word).into_iter().flatten();
        let denied = self
            .denials
            .all
            .iter()
            .flat_map(|it| it.phrase.atoms())
            .map(|it| &it.predicate);
        let predicates = stated.chain(denied.filter(|it| it.word == *word));
        let mut modifiers: Vec<Modifier> = predicates.flat_map(|it| it.modifiers.clone()).collect();
        modifiers.sort();
        modifiers.dedup();
        modifiers
    }
}

impl Linker<'_> {
    /// Adds the shared rules that the rules so far rely on.
    pub(super) fn finish(&mut self) -> Expanded<()> {
        let mut projected = 0;
        loop {
            if let Some((key, refutation)) = self.refutation_rules.pop() {
                self.refutation_rule(key, &refutation)?;
            } else if let Some((predicate, site)) = self.tested.get_index(projected) {
                projected += 1;
                let (predicate, site) = (predicate.clone(), site.unwrap_or(self.site));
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
            let too_many = || Problem::too_complex(site, "uses of one preposition");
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

    fn any_instance(&mut self, predicate: &Arc<Predicate>) -> Atom {
        let args = (0..predicate.arity()).map(|_| self.supply.fresh("X").arg());
        Atom::new(predicate.clone(), args.collect())
    }

    /// A rule whose atoms are read as they stand, with nothing added for them.
    fn shared_rule(&mut self, head: &Atom, conditions: Vec<Form>) -> Expanded<()> {
        self.begin(Site::default());
        let mut goals = super::goal::Conjunction::default();
        for form in conditions {
            match form {
                Form::Atom(atom) => goals
                    .goals
                    .push(acec_engine::Literal::Holds(self.atom(&atom)).into()),
                Form::Element(member, group) => {
                    goals.goals.push(self.element(&member, false, &group))
                }
                form => goals = goals.and(self.expand(&Phrase::from(form.at(self.site.place)))?),
            }
        }
        let (head, body) = (self.atom(head), self.body(&goals)?);
        self.push_rule(head, &body, None);
        Ok(())
    }

    /// A Datalog block that reads `father` must see those who are a father of someone.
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
                    if self.survey.foreign.contains_key(wish(&weaker).as_str()) {
                        self.tested.entry(Arc::new(weaker)).or_default();
                    }
                }
            }
        }
    }

    /// Rules that wait for their data are not at fault, so this needs some data to be there.
    pub(super) fn report_unsupplied(&mut self) {
        let mut found = Vec::new();
        for (predicate, site) in self.tested.iter().filter(|_| self.survey.has_data) {
            let is_foreign = self
                .names
                .find(predicate)
                .is_some_and(|it| self.survey.foreign.contains_key(it));
            let is_built_in = predicate.word.noun().is_some_and(|it| &**it == "element")
                && self.survey.has_collections;
            let is_authors = !predicate.is_internal() && predicate.standing == Standing::Claimed;
            if let Some(site) = site
                && is_authors
                && !is_foreign
                && !is_built_in
                && self.background.sources(predicate).next().is_none()
            {
                let words = wish(predicate).replace('_', " ");
                let message = format!(
                    "no sentence or table supplies `{words}`, so this condition matches nothing"
                );
                let help = "state it somewhere, load it with --data, or check the spelling and the prepositions";
                found.push(Problem::new(UNSUPPLIED, *site, message).help(help));
            }
        }
        let more = found.len().saturating_sub(MAX_UNSUPPLIED_NAMED);
        found.truncate(MAX_UNSUPPLIED_NAMED);
        if let Some(last) = found.last_mut().filter(|_| more > 0) {
            last.diagnostic.message += &format!(" (and {more} more like it)");
        }
        self.problems.extend(found);
    }
}

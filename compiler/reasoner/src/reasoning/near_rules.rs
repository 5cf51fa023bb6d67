//! What "why not" looks into for a policy, beyond the rules that conclude one atom.

use acec_drs::Modal;
use acec_engine::Test;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Standing, Substitution};
use acec_lower::{Conclusion, Implication};

use super::own_words::is_description;
use super::why_not::{Candidate, Tracer, unify};
use crate::answers::{Reason, Remark};
use crate::diagnostics::Error;

/// How many rules that could have denied a phrase are looked into.
const MAX_DENYING_RULES: usize = 20;

/// The nouns and adjectives that a rule gives the things of one of its conclusions.
pub(super) fn descriptions(
    implication: &Implication,
    concluded: &Atom,
    values: &Substitution,
) -> Vec<Part> {
    let atoms = implication.conclusions.iter().filter_map(|it| match it {
        Conclusion::Atom(it) if is_description(it) && !is_description(concluded) => {
            Some(Form::Atom(it.clone()))
        }
        _ => None,
    });
    let parts = atoms.map(|it| it.at(implication.site.place).substituted(values));
    let is_of_a_new_thing = |it: &Part| {
        it.free_vars()
            .iter()
            .any(|var| concluded.args.contains(&var.arg()))
    };
    parts.filter(is_of_a_new_thing).collect()
}

fn size(reasons: &[Reason]) -> usize {
    reasons.iter().map(|it| 1 + size(&it.because)).sum()
}

impl Tracer<'_, '_> {
    /// Why an atom holds of no thing with these nouns, though it holds of something else.
    pub(super) fn of_another_kind(
        &mut self,
        atom: &Atom,
        nouns: &Phrase,
        found: Phrase,
    ) -> Result<Option<Vec<Reason>>, Error> {
        let gives_them = |it: &Candidate| {
            let is_given = |noun: &Atom| {
                it.said
                    .atoms()
                    .any(|it| it.predicate.word == noun.predicate.word)
            };
            nouns.atoms().all(is_given)
        };
        let rules = self.rules_for(atom, gives_them)?;
        let is_unnamed = |it: &Arg| it.as_value().is_some_and(|it| !Test::Named.holds(it));
        if !rules.is_empty() {
            Ok(Some(rules))
        } else if found
            .atoms()
            .flat_map(|it| &it.args)
            .any(|it| is_unnamed(it) && !atom.args.contains(it))
        {
            self.glance(&found, Remark::Found).map(Some)
        } else {
            Ok(None)
        }
    }

    /// Why the wording of a test fails that comes nearest to holding.
    pub(super) fn nearest_wording(&mut self, sides: &[Phrase]) -> Result<Vec<Reason>, Error> {
        let mut nearest = Vec::new();
        for side in sides {
            let reasons = self.phrase(side)?;
            if size(&reasons) > size(&nearest) {
                nearest = reasons;
            }
        }
        Ok(nearest)
    }

    /// A step for each rule that could have denied the phrase.
    pub(super) fn denying_rules(
        &mut self,
        modals: &[Modal],
        phrase: &Phrase,
        statement: &str,
    ) -> Result<Vec<Reason>, Error> {
        let (theory, mut reasons) = (self.inquiry.theory, Vec::new());
        let is_claim = |it: &&Atom| it.predicate.standing != Standing::Mentioned;
        let claims = Vec::from_iter(phrase.atoms().filter(is_claim));
        let main = claims
            .iter()
            .rfind(|it| !is_description(it))
            .or(claims.last());
        let Some(&wanted) =
            main.filter(|it| self.open.iter().all(|open| open.predicate != it.predicate))
        else {
            return Ok(reasons);
        };
        self.open.push(wanted.clone());
        let denials = theory.linked().background.denials().iter();
        for denial in denials.filter(|it| it.site.is_some() && it.modals == modals) {
            let Some(denied) = denial
                .phrase
                .atoms()
                .find(|it| it.predicate == wanted.predicate)
            else {
                continue;
            };
            let Some(mut values) =
                unify(&denied.args, &wanted.args).filter(|_| reasons.len() < MAX_DENYING_RULES)
            else {
                continue;
            };
            // "May not sign a contract" applies only to what is a contract.
            let is_known = |it: &&Part| {
                it.free_vars()
                    .iter()
                    .all(|var| values.contains_key(&var.id))
            };
            let is_condition = |it: &&Part| {
                it.as_atom()
                    .is_some_and(|it| it != denied && it.predicate.modals.is_empty())
            };
            let mut conditions = denial.conditions.clone();
            conditions.parts.extend(
                denial
                    .phrase
                    .parts
                    .iter()
                    .filter(is_condition)
                    .filter(is_known)
                    .cloned(),
            );
            for (id, renamed) in conditions.renaming(&mut self.supply) {
                values.entry(id).or_insert(renamed);
            }
            let because = self.phrase(&conditions.substituted(&values))?;
            if !because.is_empty() {
                let cited = theory.cited(statement.to_owned(), denial.site);
                reasons.push(Reason {
                    remark: Some(Remark::CandidateRule),
                    because,
                    ..cited
                });
            }
        }
        self.open.pop();
        Ok(reasons)
    }
}

//! What must be done and is not, and what is done though it is ruled out.

use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::{Test, Value};
use acec_lower::logic::{
    Arg, Aside, Form, Part, Phrase, Predicate, Stage, Standing, Substitution, Var, VarSupply, Word,
    is_ordering,
};
use acec_lower::{Denial, Maker, Site};
use rustc_hash::FxHashMap;

use super::Theory;
use super::inquiry::{Inquiry, row_values};
use super::measured_duties::Outcome;
use super::measures::{Measure, counted_noun};
use crate::answers::{Breach, Reason};
use crate::diagnostics::Error;

const UNCHECKED: &str = "This is not checked, since no fact gives an amount to compare.";

impl Theory {
    pub fn duties(&self) -> Result<Vec<Breach>, Error> {
        let mut breaches = self.undone()?;
        for denial in self.linked().background.denials() {
            breaches.extend(self.forbidden(denial)?);
        }
        breaches.sort_by(|a, b| a.message.cmp(&b.message));
        breaches.dedup_by(|a, b| a.message == b.message);
        Ok(breaches)
    }

    fn undone(&self) -> Result<Vec<Breach>, Error> {
        let mut inquiry = Inquiry::new(self, Site::default());
        let mut breaches = Vec::new();
        for duty in self.obligations()?.components() {
            if !duty.atoms().any(|it| {
                it.predicate.modals == [Modal::Must] && it.predicate.standing == Standing::Claimed
            }) {
                continue;
            }
            let deed = without_modal(&duty, Modal::Must);
            if inquiry.first(&deed.clone().with_sizes_counted())?.is_some() {
                continue;
            }
            // "Exactly 2" and "2" have one meaning under a modal, so only the words tell them apart.
            let is_exact = |inquiry: &mut Inquiry| {
                let found = inquiry.find(&duty, &[])?;
                let proof = inquiry.proof(&found, &[])?;
                let mut rules = proof.iter().filter_map(|it| it.location.as_ref());
                Ok(rules.any(|it| it.text().contains("exactly")))
            };
            let outcome = match self.is_policy() {
                true => inquiry.outcome(&deed, is_exact)?,
                false => Outcome::Undone,
            };
            let instead = match outcome {
                Outcome::Met => continue,
                Outcome::Undone => Some(Form::Unprovable(deed).at(duty.place()).into()),
                Outcome::Missed(done) => Some(done),
                Outcome::Unchecked => None,
            };
            let found = inquiry.find(&duty, &[])?;
            let words = self.words(&found.database);
            let statement = words.sentence(&duty);
            let reason = summary(statement.clone(), inquiry.proof(&found, &[])?);
            breaches.push(breach(
                &statement,
                instead.map(|it| words.sentence(&it)),
                reason,
            ));
        }
        Ok(breaches)
    }

    /// All that the model says under "must". Each thing that is only mentioned there is a local,
    /// since any such thing will do.
    fn obligations(&self) -> Result<Phrase, Error> {
        let supplied = self.linked().background.survey.supplied.iter();
        let is_wanted = |it: &&Arc<Predicate>| it.modals == [Modal::Must] || it.in_clause;
        let named = |it: &Arc<Predicate>| Some((self.linked().names.find(it)?.clone(), it.clone()));
        let relations = Vec::from_iter(supplied.filter(is_wanted).filter_map(named));
        let database = self.require(&Vec::from_iter(relations.iter().map(|it| it.0.clone())))?;
        let (mut supply, mut locals) = (VarSupply::default(), FxHashMap::<Value, Var>::default());
        let mut all = Phrase::default();
        for (relation, predicate) in relations {
            for row in database.rows(&relation) {
                let arg = |value: Value| match Maker::of(&value).filter(|it| it.is_imagined) {
                    None => Arg::Value(value),
                    Some(_) => {
                        let fresh = || Var {
                            imagined: Aside(true),
                            ..supply.fresh("thing")
                        };
                        locals.entry(value).or_insert_with(fresh).arg()
                    }
                };
                let args = row.into_iter().map(arg).collect();
                all = all.with(Form::Atom(acec_lower::logic::Atom::new(
                    predicate.clone(),
                    args,
                )));
            }
        }
        let database = self.require(&self.wording_relations())?;
        let words = self.words(&database);
        for (value, var) in locals {
            all.parts.extend(
                words
                    .size(&value)
                    .map(|it| Form::Size(var.arg(), it).at(Default::default())),
            );
            all.locals.push(var);
        }
        Ok(all)
    }

    /// The instances of a prohibition in which the deed is done.
    fn forbidden(&self, denial: &Denial) -> Result<Vec<Breach>, Error> {
        let is_under = |modal| {
            denial
                .phrase
                .has(|form| matches!(form, Form::Atom(it) if it.predicate.modals == [modal]))
        };
        let deed = match (
            &denial.modals[..],
            [Modal::May, Modal::Can]
                .into_iter()
                .find(|it| is_under(*it)),
        ) {
            ([Modal::Must], _) => denial.phrase.clone(),
            ([], Some(modal)) => without_modal(&denial.phrase, modal),
            _ => return Ok(Vec::new()),
        };
        if !self.is_policy() {
            return self.done(denial, &deed);
        }
        let mut breaches = Vec::new();
        for counts in self.stated_counts(denial, &deed)? {
            let denial = Denial {
                conditions: denial.conditions.instantiated(&counts),
                phrase: denial.phrase.instantiated(&counts),
                ..denial.clone()
            };
            let (deed, mut supply) = (deed.instantiated(&counts), VarSupply::of(Stage::FollowUp));
            breaches.extend(match Measure::of_prohibition(&deed, &mut supply) {
                Some(measure) => self.exceeded(&denial, &measure, &mut supply)?,
                None if let Some(amount) = outside_a_bound(&deed) => {
                    let is_amount =
                        |it| deed.clone().with(Form::Is(Test::Ordered, it, amount.arg()));
                    let unchecked =
                        self.instances(&denial, &ban(&denial), &is_amount(false), &[], |_| None)?;
                    [self.done(&denial, &is_amount(true))?, unchecked].concat()
                }
                None => self.done(&denial, &deed)?,
            });
        }
        Ok(breaches)
    }

    /// The numbers of things that the conditions of a prohibition give its deed, as those of "Al must
    /// not hold 2 roles" do.
    fn stated_counts(&self, denial: &Denial, deed: &Phrase) -> Result<Vec<Substitution>, Error> {
        let is_stated = |var: &Var| {
            denial.site.is_none() || deed.atoms().all(|it| !it.args.contains(&var.arg()))
        };
        let outputs = Vec::from_iter(deed.free_vars().into_iter().filter(is_stated));
        if outputs.is_empty() {
            return Ok(vec![Substitution::default()]);
        }
        let mut inquiry = Inquiry::new(self, denial.site.unwrap_or_default());
        let mut all = Vec::new();
        for row in inquiry.find(&denial.conditions, &outputs)?.rows() {
            let mut values = row_values(&outputs, &row);
            values.retain(|_, it| counted_noun(it).is_some());
            if !all.contains(&values) {
                all.push(values);
            }
        }
        Ok(all)
    }

    fn done(&self, denial: &Denial, deed: &Phrase) -> Result<Vec<Breach>, Error> {
        let done = |values: &Substitution| Some(super::answering::instance(deed, values));
        self.instances(denial, &ban(denial), deed, &deed.locals, done)
    }

    /// The instances of a prohibition with a count or a bound that are broken, or cannot be checked.
    fn exceeded(
        &self,
        denial: &Denial,
        measure: &Measure,
        supply: &mut VarSupply,
    ) -> Result<Vec<Breach>, Error> {
        let mut inquiry = Inquiry::new(self, denial.site.unwrap_or_default());
        let ban = measure.as_forbidden().unwrap_or_else(|| ban(denial));
        let (ways, unmeasured) = (measure.ways(supply), measure.unmeasured(supply));
        let is_refused = |it: &Phrase| {
            let test = denial.conditions.clone().and(it.clone());
            inquiry.compile(&test, &[], &[]).is_err()
        };
        if ways.iter().chain([&unmeasured]).any(is_refused)
            || inquiry.may_be_miscounted(measure, supply)?
        {
            return self.instances(denial, &ban, &Phrase::default(), &[], |_| None);
        }
        let mut breaches = self.instances(denial, &ban, &unmeasured, &[], |_| None)?;
        let shown = [std::slice::from_ref(&measure.amount), &measure.rest.locals].concat();
        for way in ways {
            let (test, done) = (way.and(measure.in_limits()), |it: &_| {
                Some(measure.as_done(it))
            });
            breaches.extend(self.instances(denial, &ban, &test, &shown, done)?);
        }
        Ok(breaches)
    }

    /// The instances of a prohibition that pass a test. `done` says what each does, with the values of
    /// the `shown` locals of the test, or else that it is unchecked.
    fn instances(
        &self,
        denial: &Denial,
        ban: &Phrase,
        test: &Phrase,
        shown: &[Var],
        done: impl Fn(&Substitution) -> Option<Phrase>,
    ) -> Result<Vec<Breach>, Error> {
        let mut inquiry = Inquiry::new(self, denial.site.unwrap_or_default());
        let outputs = Vec::from_iter(denial.phrase.free_vars().into_iter().chain(shown.to_vec()));
        let found = inquiry.find(&denial.conditions.clone().and(test.clone()), &outputs)?;
        let words = self.words(&found.database);
        let instance = |row: Vec<Value>| {
            let values = row_values(&outputs, &row);
            let mut outer = values.clone();
            outer.retain(|id, _| shown.iter().all(|it| it.id != *id));
            let statement = words.sentence(&ban.instantiated(&outer));
            let done = done(&values).map(|it| words.sentence(&it));
            let because = inquiry.proof(&found, &row)?;
            let reason = match denial.site {
                Some(_) => Reason {
                    because,
                    ..self.cited(statement.clone(), denial.site)
                },
                None => summary(statement.clone(), because),
            };
            Ok(breach(&statement, done, reason))
        };
        found.rows().into_iter().map(instance).collect()
    }
}

fn ban(denial: &Denial) -> Phrase {
    Phrase::default().with(Form::Not(denial.modals.clone(), denial.phrase.clone()))
}

/// The thing that a deed tests for being outside a bound, as "may only spend up to $50" does.
fn outside_a_bound(deed: &Phrase) -> Option<&Var> {
    let is_bounded = |var: &&Var| {
        let orders = |form: &Form| matches!(form, Form::Compare(left, it, _) if *left == var.arg() && is_ordering(*it));
        deed.has(|form| matches!(form, Form::Unprovable(it) if it.has(orders)))
    };
    deed.locals.iter().find(is_bounded)
}

/// `instead` is what the facts say against the duty, if it could be checked.
fn breach(duty: &str, instead: Option<String>, reason: Reason) -> Breach {
    Breach {
        message: format!("{duty} {}", instead.as_deref().unwrap_or(UNCHECKED)),
        reason,
        is_unchecked: instead.is_none(),
    }
}

/// One step for several, which cites what the first of them does.
fn summary(statement: String, mut because: Vec<Reason>) -> Reason {
    if matches!(&because[..], [only] if only.statement == statement) {
        return because.remove(0);
    }
    Reason {
        location: because.first().and_then(|it| it.location.clone()),
        clause: because.first().and_then(|it| it.clause.clone()),
        because,
        ..Reason::new(statement)
    }
}

/// What a modal speaks of, as a plain claim.
fn without_modal(phrase: &Phrase, modal: Modal) -> Phrase {
    let mut phrase = phrase.clone();
    fn strip(part: &mut Part, modal: Modal) {
        part.contents_mut()
            .1
            .into_iter()
            .flat_map(|it| &mut it.parts)
            .for_each(|it| strip(it, modal));
        if let Form::Atom(atom) = &mut part.form
            && atom.predicate.modals == [modal]
        {
            atom.predicate = Arc::new(Predicate {
                modals: Vec::new(),
                ..atom.predicate.unmentioned()
            });
            match (&atom.predicate.word, &atom.args[..]) {
                (Word::Comparison(comparison), [left, right]) => {
                    part.form = Form::Compare(left.clone(), *comparison, right.clone())
                }
                (Word::Verb { lemma, places: 2 }, [left, right]) if &**lemma == "be" => {
                    part.form = Form::equal(left.clone(), right.clone())
                }
                _ => {}
            }
        }
    }
    phrase.parts.iter_mut().for_each(|it| strip(it, modal));
    phrase
}

//! What must be done and is not, and what is done though it is ruled out.

use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::Value;
use acec_lower::logic::{
    Arg, Aside, Form, Part, Phrase, Predicate, Standing, Var, VarSupply, Word,
};
use acec_lower::{Denial, Maker, Site};
use rustc_hash::FxHashMap;

use super::Theory;
use super::inquiry::{Inquiry, row_values};
use crate::answers::{Breach, Reason};
use crate::diagnostics::Error;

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
            let found = inquiry.find(&duty, &[])?;
            let words = self.words(&found.database);
            let undone = words.sentence(&Form::Unprovable(deed).at(duty.place()).into());
            let statement = words.sentence(&duty);
            let reason = summary(statement.clone(), inquiry.proof(&found, &[])?);
            breaches.push(Breach {
                message: format!("{statement} {undone}"),
                reason,
            });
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
        let mut inquiry = Inquiry::new(self, denial.site.unwrap_or_default());
        let outputs = Vec::from_iter(deed.free_vars().into_iter().chain(deed.locals.clone()));
        let found = inquiry.find(&denial.conditions.clone().and(deed.clone()), &outputs)?;
        let words = self.words(&found.database);
        let breach = |row: Vec<Value>| {
            let values = row_values(&outputs, &row);
            let mut outer = values.clone();
            outer.retain(|id, _| deed.locals.iter().all(|it| it.id != *id));
            let ban = Form::Not(denial.modals.clone(), denial.phrase.instantiated(&outer));
            let statement = words.sentence(&Phrase::default().with(ban));
            let done = words.sentence(&super::answering::instance(&deed, &values));
            let because = inquiry.proof(&found, &row)?;
            let reason = match denial.site {
                Some(_) => Reason {
                    because,
                    ..self.cited(statement.clone(), denial.site)
                },
                None => summary(statement.clone(), because),
            };
            Ok(Breach {
                message: format!("{statement} {done}"),
                reason,
            })
        };
        found.rows().into_iter().map(breach).collect()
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

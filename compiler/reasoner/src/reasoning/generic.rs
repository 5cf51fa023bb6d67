//! Yes/no questions with "every" or an upper bound: proved for all cases, or checked on the known.

use acec_engine::Test;
use acec_lower::Unit;
use acec_lower::logic::{Form, Part, Phrase, Stage, Substitution, VarSupply};
use acec_stdlib::messages::{CHECKED, FAILING_INSTANCES};

use super::answering::{Answering, instance};
use super::inquiry::{Inquiry, row_values};
use crate::answers::{Basis, Reason, Remark};
use crate::blocks::PartId;
use crate::diagnostics::Error;

/// For how many matches of the rest of a question its "every" parts are tried.
const MAX_CANDIDATES: usize = 16;
const MAX_FAILING_NAMED: usize = 10;

impl Answering<'_> {
    /// Whether the question holds. Words the answer if so.
    pub(super) fn generic(&mut self, is_refuted: bool) -> Result<bool, Error> {
        let phrase = &self.question.logic.phrase;
        if let Some((values, why)) = self.inquiry.prove_generic(phrase, self.why)? {
            let database = self.inquiry.theory.database();
            let words = self
                .inquiry
                .theory
                .words(&database)
                .with(Some(self.question));
            self.answer
                .sentences
                .push(words.sentence(&instance(phrase, &values)));
            self.answer.why = why;
            return Ok(true);
        }
        if is_refuted {
            return Ok(false);
        }
        let mut checked = phrase.clone();
        for part in &phrase.parts {
            match &part.form {
                Form::Every(restriction, _) => {
                    checked.append(restriction.renamed(&mut VarSupply::of(Stage::Lookup)))
                }
                Form::Below(count) => {
                    let unnamed =
                        count
                            .matches()
                            .with(Form::Is(Test::Named, false, count.var.arg()));
                    checked = checked.with(Form::Unprovable(unnamed));
                }
                _ => {}
            }
        }
        let Some(hit) = self.find_asked(&checked, &[])?.into_hit() else {
            self.note_failing(phrase)?;
            return Ok(false);
        };
        let said = instance(phrase, &hit.values);
        for part in &said.parts {
            self.note_checked(part)?;
        }
        self.answer.basis = Basis::Checked;
        self.answer
            .sentences
            .push(self.words(&hit.found).sentence(&said));
        if self.why {
            let found = self.inquiry.find(&said, &[])?;
            self.answer.why = self.inquiry.proof(&found, &[])?;
        }
        Ok(true)
    }

    fn note_checked(&mut self, part: &Part) -> Result<(), Error> {
        let cases = match &part.form {
            Form::Every(restriction, _) => restriction.clone(),
            Form::Below(count) => count.matches(),
            _ => return Ok(()),
        };
        let subject = &cases.locals[..cases.locals.len().min(1)];
        let known = self.inquiry.find(&cases, subject)?.rows().len();
        let about_it = |it: &&acec_lower::logic::Atom| {
            subject
                .iter()
                .any(|var| it.args.first() == Some(&var.arg()))
        };
        let noun = cases
            .atoms()
            .filter(about_it)
            .find_map(|it| it.predicate.word.noun())
            .map_or("case", |it| it);
        let plural =
            acec_stdlib::vocabulary::inflect(noun, acec_stdlib::vocabulary::Inflection::Plural);
        self.note(
            CHECKED,
            format!(
                "checked on the {known} known {}",
                if known == 1 { noun } else { &plural }
            ),
        );
        Ok(())
    }

    fn note_failing(&mut self, phrase: &Phrase) -> Result<(), Error> {
        for part in phrase.parts.iter().filter(|it| it.free_vars().is_empty()) {
            let Form::Every(restriction, scope) = &part.form else {
                continue;
            };
            let failing = restriction.clone().with(Form::Unprovable(scope.clone()));
            let found = self
                .inquiry
                .find(&failing, &failing.locals[..failing.locals.len().min(1)])?;
            let (words, rows) = (self.words(&found), found.rows());
            let name = |value| {
                words
                    .value(value)
                    .unwrap_or_else(|| "an unnamed thing".into())
            };
            let mut names = Vec::from_iter(rows.iter().flatten().take(MAX_FAILING_NAMED).map(name));
            names.extend(
                (rows.len() > MAX_FAILING_NAMED)
                    .then(|| format!("and {} more", rows.len() - MAX_FAILING_NAMED)),
            );
            if !names.is_empty() {
                self.note(
                    FAILING_INSTANCES,
                    format!("not provable for {}", names.join(", ")),
                );
            }
        }
        Ok(())
    }
}

type Proved = Option<(Substitution, Vec<Reason>)>;

impl Inquiry<'_> {
    /// Proves the phrase without taking the known cases for all there are.
    fn prove_generic(&mut self, phrase: &Phrase, why: bool) -> Result<Proved, Error> {
        let mut rest = phrase.clone().with_stated_bounds();
        let rules = Phrase::of(
            rest.parts
                .extract_if(.., |it| matches!(it.form, Form::Every(..)))
                .collect(),
        );
        let shared = Vec::from_iter(rules.free_vars());
        let found = self.find(&rest, &shared)?;
        'candidates: for row in found.rows().into_iter().take(MAX_CANDIDATES) {
            let values = row_values(&shared, &row);
            let mut reasons = if why {
                self.proof(&found, &row)?
            } else {
                Vec::new()
            };
            for part in rules.instantiated(&values).parts {
                match self.prove_for_fresh(&part, why)? {
                    Some(reason) => reasons.extend(why.then_some(reason)),
                    None => continue 'candidates,
                }
            }
            return Ok(Some((found.values(&row), reasons)));
        }
        Ok(None)
    }

    /// Supposes the restriction of new individuals, and proves the scope of them.
    fn prove_for_fresh(&mut self, part: &Part, why: bool) -> Result<Option<Reason>, Error> {
        let Form::Every(restriction, scope) = &part.form else {
            return Ok(None);
        };
        let unused = (0..=u32::MAX)
            .rev()
            .find(|it| self.theory.unit(PartId(*it)).is_none());
        let Ok((unit, fresh)) = Unit::supposing(restriction, unused.unwrap_or_default()) else {
            return Ok(None);
        };
        let Some(theory) = self.theory.supposing(unit)? else {
            return Ok(None);
        };
        let mut inner = Inquiry {
            theory: &theory,
            is_monotone: true,
            costs: Vec::new(),
            ..*self
        };
        let proved = inner.prove_generic(&scope.instantiated(&fresh), why)?;
        self.counters = inner.counters;
        self.costs.append(&mut inner.costs);
        self.counters += theory.counters() - self.theory.counters();
        let database = theory.database();
        let words = theory.words(&database).with(self.question);
        Ok(proved.map(|(_, because)| Reason {
            remark: Some(Remark::HoldsOfAny),
            because,
            ..Reason::new(words.sentence(&part.clone().into()))
        }))
    }
}

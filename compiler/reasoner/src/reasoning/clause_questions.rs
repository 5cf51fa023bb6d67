//! "Does section 6 apply to Sale1?" asks whether the conditions of that clause hold.

use acec_drs::ASKED_CLAUSE;
use acec_engine::Value;

use acec_lower::logic::{Arg, Form, Part, Word};

use super::inquiry::Inquiry;
use super::{Question, Theory};
use crate::answers::{Answer, Verdict};
use crate::diagnostics::Error;

/// The label and the thing, if a part says that a clause applies to something, or that it does not.
fn application(part: &Part) -> Option<(&str, &Arg)> {
    let atom = match &part.form {
        Form::Unprovable(negated) if negated.parts.len() == 1 => negated.parts[0].as_atom()?,
        _ => part.as_atom()?,
    };
    match (&atom.predicate.word, &atom.args[..]) {
        (Word::Verb { lemma, .. }, [Arg::Value(Value::Symbol(name)), thing])
            if &**lemma == "apply" =>
        {
            Some((name.strip_prefix(ASKED_CLAUSE)?, thing))
        }
        _ => None,
    }
}

impl Theory {
    /// `None` for a question that is about no clause.
    pub(super) fn answer_about_clause(
        &self,
        question: &Question,
        why: bool,
    ) -> Result<Option<Answer>, Error> {
        let mut parts = question.logic.phrase.parts.iter().enumerate();
        let found = parts.find_map(|(at, it)| Some((at, application(it)?)));
        let Some((at, (label, thing))) = found.filter(|_| self.is_policy()) else {
            return Ok(None);
        };
        let (inquiry, units) = (Inquiry::of(self, question), Vec::from_iter(self.units()));

        let mut spelt_out = question.clone();
        let part = &mut spelt_out.logic.phrase.parts[at];
        let is_negated = part.as_atom().is_none();
        let applies = (self
            .linked()
            .ranks
            .reach(&units, label, thing, inquiry.site))
        .map_err(|it| Error::failure(vec![inquiry.diagnostic(it)]))?;
        part.form = match is_negated {
            true => Form::Unprovable(applies.at(part.place()).into()),
            false => applies,
        };
        let mut answer = self.answer(&spelt_out, why)?;
        let said = |holds: bool, thing: &str| {
            let verb = if holds == is_negated {
                "does not apply"
            } else {
                "applies"
            };
            format!("{ASKED_CLAUSE}{label} {verb} to {thing}.")
        };
        let name = thing.as_value().and_then(|it| self.spelling(it));
        answer.sentences = match (answer.verdict, name) {
            (Some(Verdict::Yes), Some(name)) => vec![said(true, &name)],
            (Some(Verdict::No | Verdict::NotProvable), Some(name)) => {
                vec![said(false, &name)]
            }
            (None, None)
                if question.logic.asked.len() == 1
                    && let Some(rows) = answer.values() =>
            {
                rows.iter()
                    .flatten()
                    .flatten()
                    .map(|it| said(true, it))
                    .collect()
            }
            _ => return Ok(Some(answer)),
        };
        Ok(Some(answer))
    }
}

//! Why one thing's decision came out as it did.

use acec_engine::Value;
use acec_lower::logic::{Form, Phrase, Substitution, Var};

use super::Column;
use crate::answers::decision::Outcome;
use crate::answers::{Answer, Reason, Verdict};
use crate::counters::Counters;
use crate::diagnostics::{Error, Status};
use crate::reasoning::Theory;
use crate::reasoning::inquiry::{Found, Inquiry, row_values};
use crate::reasoning::words::Words;

pub(super) struct Explainer<'a> {
    column: &'a Column,
    theory: &'a Theory,
    words: &'a Words<'a>,
    /// What the question says of a thing's kind.
    kind: Phrase,
    /// All else that it says. The thing is free in both.
    claim: Phrase,
}

impl<'a> Explainer<'a> {
    pub fn new(column: &'a Column, theory: &'a Theory, words: &'a Words<'a>) -> Self {
        let mut claim = column.asked.question.logic.phrase.clone();
        let kind = Phrase::from(claim.parts.remove(column.noun));
        (claim.locals).retain(|it| *it != column.asked.outputs[column.thing]);
        Self {
            column,
            theory,
            words,
            kind,
            claim,
        }
    }

    pub fn explain<'v>(
        &mut self,
        thing: &Value,
        outcome: Outcome,
        values: impl Iterator<Item = &'v Value>,
    ) -> Result<Answer, Error> {
        let Column { asked, .. } = self.column;
        let mut inquiry = Inquiry::of(self.theory, &asked.question);
        let mut answer = Answer::empty();
        answer.is_of_policy = self.theory.is_policy();
        let given = row_values(self.thing(), std::slice::from_ref(thing));
        let claim = self.claim.instantiated(&given);
        let mut rows = Vec::from_iter(values.map(|it| vec![it.clone()]));
        rows.extend((rows.is_empty() && outcome != Outcome::Undetermined).then(Vec::new));
        (rows.iter_mut()).for_each(|it| it.insert(self.column.thing.min(it.len()), thing.clone()));
        match outcome {
            Outcome::Undetermined => {
                answer.verdict = Some(Verdict::Undetermined);
                let mut pattern = vec![None; asked.outputs.len()];
                pattern[self.column.thing] = Some(thing.clone());
                if let Some(doubts) = &asked.in_doubt {
                    doubts.tell_missing(self.words, &pattern, &mut answer)?;
                }
            }
            Outcome::Yes | Outcome::Given | Outcome::Contradictory => {
                answer.verdict = Some(Verdict::of(true, outcome == Outcome::Contradictory));
                for row in &rows {
                    answer
                        .why
                        .extend(self.proof(&inquiry, &asked.found, row, &given)?);
                }
                if outcome == Outcome::Contradictory {
                    answer.why.extend(self.refutation(&inquiry, thing, &given)?);
                }
            }
            Outcome::No | Outcome::None => {
                answer.why = self.refutation(&inquiry, thing, &given)?;
                answer.verdict = Some(Verdict::of(false, !answer.why.is_empty()));
                if answer.why.is_empty() {
                    answer.why = inquiry.why_not(&claim)?;
                }
            }
        }
        answer.counters = Counters::of(inquiry.counters);
        Ok(answer)
    }

    fn thing(&self) -> &[Var] {
        std::slice::from_ref(&self.column.asked.outputs[self.column.thing])
    }

    /// That the thing is of its kind goes without saying.
    fn proof(
        &self,
        inquiry: &Inquiry,
        found: &Found,
        row: &[Value],
        given: &Substitution,
    ) -> Result<Vec<Reason>, Error> {
        let mut steps = inquiry.proof(found, row)?;
        if steps.len() > 1 {
            let kind = self.words.sentence(&self.kind.instantiated(given));
            steps.retain(|it| it.statement != kind);
        }
        Ok(steps)
    }

    /// The proof that the claim is denied of a thing. It is empty if there is none.
    fn refutation(
        &self,
        inquiry: &Inquiry,
        thing: &Value,
        given: &Substitution,
    ) -> Result<Vec<Reason>, Error> {
        let refuted = self.column.refuted.get_or_init(|| {
            let mut phrase = self.kind.clone().with(Form::not(self.claim.clone()));
            phrase.locals.extend_from_slice(self.thing());
            match Inquiry::of(self.theory, &self.column.asked.question).find(&phrase, self.thing())
            {
                // No sentence can deny a phrase whose denial has no meaning.
                Err(error) if error.status == Status::Refused => Ok(None),
                found => found.map(Some),
            }
        });
        match refuted.as_ref().map_err(Error::clone)? {
            Some(found) => self.proof(inquiry, found, std::slice::from_ref(thing), given),
            None => Ok(Vec::new()),
        }
    }
}

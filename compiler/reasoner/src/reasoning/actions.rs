//! "What may Sue do?" has verbs for its answers, and says each with everything that it may be done to.

use acec_engine::{Test, Value};
use acec_lower::logic::{Form, Phrase, Substitution, Word};

use super::answering::{Answering, instance};
use crate::answers::Reason;
use crate::diagnostics::Error;

impl Answering<'_> {
    /// The sentences of an answer that is a verb, each with its proof. Any other answer has none.
    /// `given` has the values of what the question asks for.
    pub fn deeds(
        &mut self,
        phrase: &Phrase,
        given: &Substitution,
        answer: Option<Value>,
    ) -> Result<Vec<(String, Vec<Reason>)>, Error> {
        let Some(Value::Symbol(verb)) = answer.filter(|_| self.inquiry.theory.is_policy()) else {
            return Ok(Vec::new());
        };
        let has_verb = |phrase: &Phrase| {
            let mut is_found = false;
            phrase.visit(&mut |part| {
                let word = part.as_atom().map(|it| &it.predicate.word);
                is_found |= matches!(word, Some(Word::Verb { lemma, .. }) if **lemma == *verb);
            });
            is_found
        };
        if !has_verb(phrase) {
            return Ok(Vec::new());
        }
        let (mut pending, mut deeds) = (vec![phrase.clone().instantiated(given)], Vec::new());
        while let Some(mut way) = pending.pop() {
            if let Some(position) = way
                .parts
                .iter()
                .position(|it| matches!(it.form, Form::Or(_)))
            {
                let or = way.parts.remove(position);
                let sides = or.contents().1.into_iter();
                pending.extend(sides.map(|it| way.clone().and(it.clone())));
            } else if has_verb(&way) {
                deeds.extend(self.each_match(&way)?);
            }
        }
        Ok(deeds)
    }

    fn each_match(&mut self, way: &Phrase) -> Result<Vec<(String, Vec<Reason>)>, Error> {
        let mut objects = way.locals.clone();
        objects.retain(|var| way.parts.iter().any(|it| it.mentions(var)));
        let found = self.inquiry.find(way, &objects)?;
        let (mut rows, is_named) = (found.rows(), |row: &Vec<Value>| {
            row.iter().all(|it| Test::Named.holds(it))
        });
        // "A trip" adds nothing to the trips that have names.
        if rows.iter().any(is_named) {
            rows.retain(is_named);
        }
        let mut said = Vec::new();
        for row in rows {
            self.inquiry.theory.heed_interrupt()?;
            let sentence = self
                .words(&found)
                .sentence(&instance(way, &found.values(&row)));
            let why = self.why.then(|| self.inquiry.proof(&found, &row));
            said.push((sentence, why.transpose()?.unwrap_or_default()));
        }
        Ok(said)
    }
}

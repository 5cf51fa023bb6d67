//! Completes an answer with what is in doubt, and with the inputs that would decide it.

use std::collections::BTreeSet;

use acec_drs::QueryWord;
use acec_engine::{Fact, Program, Value};
use acec_lower::logic::{Arg, Form, Phrase, Var};
use acec_lower::unknowns::Unknowns;
use acec_lower::{Query, gap};

use super::doubts::{Doubts, Input};
use crate::answers::{Answer, Reason, Remark, Verdict};
use crate::diagnostics::Error;
use crate::reasoning::answering::Answering;
use crate::reasoning::inquiry::{Inquiry, relations_read, row_values};
use crate::reasoning::words::Words;

/// The rows that a phrase may have but does not certainly have, and the inputs that they depend on.
#[derive(Default)]
struct InDoubt {
    rows: Vec<Vec<Value>>,
    inputs: Vec<Input>,
}

impl Inquiry<'_> {
    fn in_doubt(&mut self, phrase: &Phrase, outputs: &[Var]) -> Result<InDoubt, Error> {
        let (query, own) = self.compile_with_unknowns(phrase, outputs, &[])?;
        let goal = &query.goal.rule.head.relation;
        let Some(twin) = own.twin(goal) else {
            return Ok(InDoubt::default());
        };
        let theory = self.theory;
        let failure = |error| theory.engine_failure(error);
        let mut added = self.additions(&query);
        added.rules.push(query.goal.rule.clone());
        // Most answers are not in doubt, and rules that are narrowed to the question show that.
        let narrowed = self.evaluate(&added, &Program::default(), &[twin.clone(), goal.clone()])?;
        if narrowed.len(twin) == narrowed.len(goal) {
            return Ok(InDoubt::default());
        }
        let mut database = theory.require(&relations_read(&added.rules))?;
        let start = database.counters();
        database
            .change(&added, &Program::default())
            .map_err(failure)?;
        let mut doubts = Doubts::new(&mut database, [&theory.guards.unknowns, &own]);
        let rows = doubts
            .trace(twin, &vec![None; outputs.len()])
            .map_err(failure)?;
        let inputs = doubts.inputs();
        self.counters += database.counters() - start;
        Ok(InDoubt { rows, inputs })
    }

    /// The names over which an owner ranges if nothing binds it, where the model lacks them.
    pub(in crate::reasoning) fn names_for(&self, query: &Query) -> Vec<Fact> {
        let (theory, unknowns) = (self.theory, &self.theory.guards.unknowns);
        let is_own = !unknowns.needs_names()
            && query
                .helpers
                .iter()
                .any(|it| Unknowns::reads_names(&it.rule));
        let mut facts = Vec::new();
        if let Some(question) = self.question.filter(|_| unknowns.needs_names()) {
            let (names, database) = (question.logic.phrase.names().into_iter(), theory.database());
            facts.extend(
                names
                    .filter(|it| !database.has_met(it))
                    .filter_map(|it| unknowns.name_fact(it)),
            );
        }
        if is_own {
            facts.extend(
                theory
                    .units()
                    .flat_map(|it| Unknowns::names(theory.linked(), it)),
            );
        }
        facts
    }

    /// Compiles a phrase, with the guards and twins that a question needs.
    pub(in crate::reasoning) fn compile_with_unknowns(
        &self,
        phrase: &Phrase,
        outputs: &[Var],
        parameters: &[Var],
    ) -> Result<(Query, Unknowns), Error> {
        let query = (self.theory.linked()).query(phrase, outputs, parameters, self.site);
        let mut query = query.map_err(|problem| Error::failure(vec![self.diagnostic(problem)]))?;
        let unknowns = match self.question {
            Some(_) => self.theory.guard_query(&mut query),
            None => Default::default(),
        };
        Ok((query, unknowns))
    }
}

impl Answering<'_> {
    pub(in crate::reasoning) fn add_doubts(&mut self) -> Result<(), Error> {
        if !self.inquiry.theory.is_policy() {
            return Ok(());
        }
        let inputs = match self.answer.verdict {
            Some(Verdict::NotProvable) => self.doubts_of_verdict()?,
            Some(_) => return Ok(()),
            None => self.doubts_of_rows()?,
        };
        if inputs.is_empty() {
            self.answer.undetermined.clear();
            return Ok(());
        }
        let database = self.inquiry.theory.database();
        let words = self
            .inquiry
            .theory
            .words(&database)
            .with(Some(self.question));
        words.tell_missing(&inputs, self.why, &mut self.answer);
        Ok(())
    }

    fn doubts_of_verdict(&mut self) -> Result<Vec<Input>, Error> {
        let phrase = &self.question.logic.phrase;
        let refuted = Form::not(phrase.clone()).at(phrase.place()).into();
        let mut inputs = self.inquiry.in_doubt(phrase, &[])?.inputs;
        inputs.extend(self.inquiry.in_doubt(&refuted, &[])?.inputs);
        Ok(inputs)
    }

    fn doubts_of_rows(&mut self) -> Result<Vec<Input>, Error> {
        let (theory, asked) = (self.inquiry.theory, &self.question.logic.asked);
        let (mut inputs, mut rows) = (Vec::new(), BTreeSet::new());
        let mut has_names = false;
        let database = theory.database();
        let words = theory.words(&database).with(Some(self.question));
        for (phrase, adverbs) in theory.readings(self.question) {
            let columns = Vec::from_iter(asked.iter().map(|it| it.answer.substituted(&adverbs)));
            let outputs = Vec::from_iter(columns.iter().filter_map(Arg::as_var).cloned());
            let in_doubt = self.inquiry.in_doubt(&phrase, &outputs)?;
            for row in &in_doubt.rows {
                has_names |= row
                    .iter()
                    .any(|it| matches!(it, Value::Symbol(_) | Value::Unnamed { .. }));
                let values = row_values(&outputs, row);
                let cell = |it: &Arg| it.substituted(&values).as_value().cloned();
                let cells = columns.iter().map(|it| cell(it).filter(|it| *it != gap()));
                rows.insert(words.row(cells).0);
            }
            if matches!(&asked[..], [only] if only.word == QueryWord::HowMany)
                && !in_doubt.inputs.is_empty()
            {
                let certain = self.inquiry.find(&phrase, &outputs)?.rows().len();
                self.answer.count_at_least(certain as u64);
            }
            inputs.extend(in_doubt.inputs);
        }
        // An amount that may be this or that is as open as one that is unknown.
        if !inputs.is_empty() && !has_names && self.answer.has_rows() == Some(false) {
            self.answer.verdict = Some(Verdict::Undetermined);
        }
        // Beside a value that may be anything, those of single rules say nothing.
        if !has_names && rows.contains(&vec![None; asked.len()]) {
            rows.retain(|it| it.iter().all(Option::is_none));
        }
        let certain = || self.answer.values().unwrap_or_default();
        rows.retain(|it| it.contains(&None) || certain().binary_search(it).is_err());
        self.answer.undetermined = rows.into_iter().collect();
        Ok(inputs)
    }
}

impl Words<'_> {
    /// Adds the missing inputs to an answer. One that says nothing certain becomes undetermined.
    pub(super) fn tell_missing(&self, inputs: &[Input], why: bool, answer: &mut Answer) {
        let lists_nothing = answer.has_rows() == Some(false);
        let is_of_value = answer
            .undetermined
            .iter()
            .all(|it| it.iter().all(Option::is_none));
        if answer.verdict.is_some() || lists_nothing {
            answer.sentences.clear();
            answer.why.clear();
        }
        if answer.verdict.is_some() || lists_nothing && is_of_value {
            answer.verdict = Some(Verdict::Undetermined);
        }
        let mut seen = BTreeSet::new();
        for input in inputs {
            let question = self.question_for(input);
            if !seen.insert(question.clone()) {
                continue;
            }
            answer.why.extend(why.then(|| Reason {
                remark: Some(Remark::Missing),
                location: self.theory.locate(input.origin.into()),
                ..Reason::new(question.clone())
            }));
            answer.missing.push(question);
        }
    }
}

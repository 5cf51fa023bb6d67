//! A yes/no question that is compiled once, and then answered by lookups alone.

use acec_drs::Cell;
use acec_engine::{Database, NoValue, Program, Rule, Value};
use acec_lower::logic::{Arg, Form, Phrase, Substitution, Var};

use super::answering::is_generic;
use super::inquiry::{Inquiry, relations_read};
use super::{Question, Theory};
use crate::answers::Verdict;
use crate::diagnostics::Error;

pub(crate) struct CompiledQuestion {
    theory: Theory,
    pub question: Question,
    cells: Vec<Cell>,
    /// The lookups for the phrase and for its refutation, where lookups can decide them.
    lookups: Option<[Lookup; 2]>,
}

struct Lookup {
    database: Database,
    /// Its first variables are the parameters.
    rule: Rule,
}

impl Theory {
    /// Computes all that the question can need, whatever its arguments.
    pub fn prepare(&self, question: Question) -> Result<CompiledQuestion, Error> {
        let phrase = &question.logic.phrase;
        let (cells, parameters): (Vec<Cell>, Vec<Var>) =
            question.parameters.iter().cloned().unzip();
        let is_plain = question.logic.asked.is_empty()
            && !is_generic(phrase)
            && !self.linked().ranges_over_asked_names();
        let mut lookups = None;
        if is_plain {
            let refuted = Form::not(phrase.clone()).at(phrase.place()).into();
            let holds = self.lookup(&question, phrase, &parameters)?;
            lookups = holds
                .zip(self.lookup(&question, &refuted, &parameters)?)
                .map(<[_; 2]>::from);
        }
        if lookups.is_none() {
            self.require(&Vec::from_iter(
                self.linked()
                    .rules
                    .iter()
                    .map(|it| it.rule.head.relation.clone()),
            ))?;
        }
        Ok(CompiledQuestion {
            theory: self.clone(),
            question,
            cells,
            lookups,
        })
    }

    /// `None` if a helper relation would need the value of a parameter, or an unknown can reach the phrase.
    fn lookup(
        &self,
        question: &Question,
        phrase: &Phrase,
        parameters: &[Var],
    ) -> Result<Option<Lookup>, Error> {
        let inquiry = Inquiry::of(self, question);
        let Ok((query, unknowns)) = inquiry.compile_with_unknowns(phrase, &[], parameters) else {
            return Ok(None);
        };
        if !unknowns.rules.is_empty() {
            return Ok(None);
        }
        let added = inquiry.additions(&query);
        let rule = query.goal.rule;
        let read = relations_read(std::slice::from_ref(&rule));
        let mut database = self.require(&[relations_read(&added.rules), read.clone()].concat())?;
        let computed = database
            .change(&added, &Program::default())
            .and_then(|()| database.require(&read));
        computed.map_err(|error| self.engine_failure(error))?;
        Ok(Some(Lookup { database, rule }))
    }
}

impl CompiledQuestion {
    pub fn parameters(&self) -> &[Cell] {
        &self.cells
    }

    pub fn verdict(&self, arguments: &[Value]) -> Result<Verdict, Error> {
        if let Some([phrase, refutation]) = &self.lookups
            && let Some((holds, is_refuted)) =
                phrase.holds(arguments).zip(refutation.holds(arguments))
        {
            return Ok(Verdict::of(holds, is_refuted));
        }
        let answer = self.theory.timed().answer(&self.bind(arguments), false)?;
        let has_answer = answer.values().is_some_and(|it| !it.is_empty())
            || answer.count.is_some_and(|it| it > 0);
        Ok(answer.verdict.unwrap_or(Verdict::of(has_answer, false)))
    }

    /// The question for these arguments.
    pub fn bind(&self, arguments: &[Value]) -> Question {
        let mut question = self.question.clone();
        let ids = question.parameters.drain(..).map(|it| it.1.id);
        let values: Substitution = ids.zip(arguments.iter().cloned().map(Arg::Value)).collect();
        question.logic.substitute(&values);
        question
    }
}

impl Lookup {
    /// `None` if a value passed a limit, which only the engine can report.
    fn holds(&self, arguments: &[Value]) -> Option<bool> {
        let mut bindings = Vec::from_iter(arguments.iter().cloned().map(Some));
        bindings.resize(self.rule.variables.len(), None);
        let matches = acec_engine::search(&self.database, &self.rule.body, &bindings, 1);
        (!matches!(matches.no_value, Some((_, NoValue::TooLarge))))
            .then_some(!matches.found.is_empty())
    }
}

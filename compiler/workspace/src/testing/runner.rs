//! Runs cases against a policy, and keeps count of the rules that they fire.

use std::collections::HashMap;
use std::fmt;

use acec_reasoner::data::Table;
use acec_reasoner::inspect::{Rule, Sentence};
use acec_reasoner::{Class, Diagnostic, Error, KnowledgeBase, Question, Reason, Status};
use serde::Serialize;

use super::expected::{self, Mismatch};
use super::suite::{Case, Setting, Suite};
use crate::project::{Inputs, TableSource};
use crate::reply::Reply;

/// How many wrong rows of one answer are explained.
const MAX_EXPLAINED: usize = 5;

/// No case supplies all that the rules test, so of the policy this warning says nothing.
const UNSUPPLIED: &str = "ace/w-unsupplied";

pub struct Runner {
    inputs: Inputs,
    /// The policy, loaded once for each setting.
    policies: HashMap<Setting, KnowledgeBase>,
    pub rule_count: usize,
    unfired: Vec<Rule>,
}

#[derive(Serialize)]
pub struct CaseResult {
    pub name: String,
    pub file: String,
    pub line: usize,
    pub passed: bool,
    pub failures: Vec<Failure>,
    pub diagnostics: Vec<Diagnostic>,
}

/// An expectation that was not met.
#[derive(Serialize)]
pub struct Failure {
    pub(super) question: String,
    pub line: usize,
    pub(super) expected: String,
    pub found: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) missing: Option<String>,
    pub(super) why: Vec<Reason>,
}

impl Runner {
    /// Loads the policy without the project's tables, and notes in `reply` what there is to say.
    pub fn new<B>(inputs: Inputs, reply: &mut Reply<B>) -> Result<Self, Error> {
        let setting = Setting::default();
        let policy = within(&inputs, &setting).load(reply)?.knowledge;
        reply.diagnostics.retain(|it| it.id() != UNSUPPLIED);
        let is_strict = inputs.denies_warnings();
        if is_strict
            && reply
                .diagnostics
                .iter()
                .any(|it| it.class() == Class::Warning)
        {
            reply.note(Status::Rejected, &[]);
        }
        let files = inputs.files.iter();
        let own = Vec::from_iter(files.map(|file| file.display().to_string()));
        let mut unfired = policy.rules();
        unfired.retain(|rule| own.contains(&rule.sentence.file));
        Ok(Self {
            inputs,
            policies: HashMap::from([(setting, policy)]),
            rule_count: unfired.len(),
            unfired,
        })
    }

    /// The rules whose conditions no case has met so far.
    pub fn unfired(&self) -> Vec<Sentence> {
        self.unfired.iter().map(|it| it.sentence.clone()).collect()
    }

    /// One result, or one for each row. An error in what a case states or asks fails that case.
    pub fn run(&mut self, suite: &Suite, case: &Case) -> Result<Vec<CaseResult>, Error> {
        let policy = self.policy(&case.setting)?;
        let mut result = CaseResult::new(case.name.clone(), &suite.file, case.lines.start + 1);
        let outcome = match &case.rows {
            Some(file) => match self.run_rows(suite, case, file) {
                Ok(results) => return Ok(results),
                Err(error) => Err(error),
            },
            None => self.run_stages(&policy, suite, case, &mut result),
        };
        Ok(vec![result.ended(outcome)])
    }

    pub(super) fn open_table(&self, source: &TableSource) -> Result<Table, Error> {
        self.inputs.open_table(source)
    }

    pub(super) fn note_fired(&mut self, knowledge: &KnowledgeBase) {
        // A rule that runs into a limit has not been shown to fire.
        self.unfired
            .retain(|rule| !knowledge.fires(rule).unwrap_or(false));
    }

    pub(super) fn policy(&mut self, setting: &Setting) -> Result<KnowledgeBase, Error> {
        if !self.policies.contains_key(setting) {
            let loaded = within(&self.inputs, setting).load(&mut <Reply>::default())?;
            self.policies.insert(setting.clone(), loaded.knowledge);
        }
        Ok(self.policies[setting].clone())
    }

    fn run_stages(
        &mut self,
        policy: &KnowledgeBase,
        suite: &Suite,
        case: &Case,
        result: &mut CaseResult,
    ) -> Result<(), Error> {
        let stages = case.stages.iter().map(|it| (it.end, &it.answers[..]));
        let mut stages = Vec::from_iter(stages);
        if suite.has_tail(case) {
            stages.push((case.lines.end, &[]));
        }
        let mut is_contradictory = false;
        for (end, answers) in stages {
            let mut knowledge = policy.clone();
            let report = match knowledge.add(suite.ace_of(case, end)) {
                // A stated contradiction is not taken, so nothing can be asked of it.
                Err(error)
                    if error.status() == Status::Contradiction
                        && case.expects_contradiction
                        && answers.is_empty() =>
                {
                    return Ok(());
                }
                report => report?,
            };
            is_contradictory |= report.status() == Status::Contradiction;
            if !case.expects_contradiction {
                result.note(report.diagnostics());
            }
            let questions = knowledge.questions(report.blocks()[0]);
            for (question, expected) in questions.iter().rev().zip(answers.iter().rev()).rev() {
                check(&knowledge, question, expected, result)?;
            }
            self.note_fired(&knowledge);
        }
        if case.expects_contradiction {
            result.expect_contradiction(is_contradictory);
        }
        Ok(())
    }
}

/// The inputs as a case with this setting sees them.
fn within(inputs: &Inputs, setting: &Setting) -> Inputs {
    let mut inputs = inputs.clone().allowing_warnings();
    if !setting.has_data {
        inputs.unread_tables = std::mem::take(&mut inputs.project.data);
    }
    if setting.today.is_some() {
        inputs.today = setting.today.clone();
    }
    inputs
}

fn check(
    knowledge: &KnowledgeBase,
    question: &Question,
    expected: &str,
    result: &mut CaseResult,
) -> Result<(), Error> {
    let answer = knowledge.answer(question)?;
    result.note(answer.diagnostics());
    let Some(mismatch) = expected::mismatch(expected, &answer, knowledge) else {
        return Ok(());
    };
    let is_partly_there = answer.values().is_some_and(|rows| !rows.is_empty());
    result.failures.push(Failure {
        question: question.text().to_owned(),
        line: question.place().map_or(result.line, |place| place.line()),
        expected: expected.to_owned(),
        missing: (is_partly_there && !mismatch.missing.is_empty())
            .then(|| expected::written(&mismatch.missing)),
        why: reasons(knowledge, question, &mismatch)?,
        found: expected::written_answer(&answer),
    });
    Ok(())
}

/// Why the wrong rows are there and the missing ones are not; or else the whole answer's reasons.
fn reasons(
    knowledge: &KnowledgeBase,
    question: &Question,
    mismatch: &Mismatch,
) -> Result<Vec<Reason>, Error> {
    let wrong = mismatch.extra.iter();
    let mut reasons = Vec::new();
    for row in wrong.chain(&mismatch.missing).take(MAX_EXPLAINED) {
        reasons.extend(knowledge.reasons_for_row(question, row)?);
    }
    if reasons.is_empty() {
        reasons = knowledge.answer_with_reasons(question)?.reasons().to_vec();
    }
    Ok(reasons)
}

impl CaseResult {
    pub(super) fn new(name: String, file: &str, line: usize) -> Self {
        Self {
            name,
            file: file.to_owned(),
            line,
            passed: false,
            failures: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub(super) fn expect_contradiction(&mut self, is_there: bool) {
        self.failures.extend((!is_there).then(|| Failure {
            question: "Is there a contradiction?".to_owned(),
            line: self.line,
            expected: "Yes.".to_owned(),
            found: "No.".to_owned(),
            missing: None,
            why: Vec::new(),
        }));
    }

    pub(super) fn ended(mut self, outcome: Result<(), Error>) -> Self {
        match outcome {
            Ok(()) => {
                let is_error = |it: &Diagnostic| it.class() == Class::Error;
                self.passed = self.failures.is_empty() && !self.diagnostics.iter().any(is_error);
            }
            Err(error) => self.note(error.diagnostics()),
        }
        self
    }

    /// Each stage reads the facts again, and would repeat their warnings.
    pub(super) fn note(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics.iter().filter(|it| it.class() != Class::Note) {
            let line = diagnostic.to_string();
            let is_idle = diagnostic.id() == UNSUPPLIED && diagnostic.file() != Some(&self.file);
            if !is_idle && !self.diagnostics.iter().any(|it| it.to_string() == line) {
                self.diagnostics.push(diagnostic.clone());
            }
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "line {}: {}", self.line, self.question)?;
        writeln!(f, "  expected: {}", self.expected)?;
        write!(f, "  found:    {}", self.found)?;
        if let Some(missing) = &self.missing {
            write!(f, "\n  missing:  {missing}")?;
        }
        self.why.iter().try_for_each(|it| write!(f, "\n\n{it}"))
    }
}

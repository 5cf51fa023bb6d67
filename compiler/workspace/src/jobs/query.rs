//! Answering the questions of a policy.

use acec_reasoner::{Answer, Cost, Counters, Diagnostic, Error, KnowledgeBase, Question, Status};
use serde::Serialize;

use crate::project::Loaded;
use crate::reply::Reply;

/// How many of the costliest sentences are listed.
pub const MAX_COSTS: usize = 10;

/// What to ask after the questions in the files, and what to give with the answers.
#[derive(Clone, Default)]
pub struct Asking {
    pub questions: Vec<String>,
    pub why: bool,
    pub summary: bool,
    pub stats: bool,
    /// Whether the rows of an answer need no sentences.
    pub values_only: bool,
}

#[derive(Default, Serialize)]
pub struct Answers {
    pub answers: Vec<Asked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<Counters>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<Vec<Cost>>,
}

/// A question, and what came of it.
#[derive(Serialize)]
pub struct Asked {
    pub question: String,
    pub status: Status,
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Answered(Box<Answer>),
    Failed { diagnostics: Vec<Diagnostic> },
}

impl Asking {
    /// A question that fails leaves the others to be answered. With no question at all, the policy
    /// is checked.
    pub fn answer_all(&self, loaded: &mut Loaded, reply: &mut Reply<Answers>) -> Result<(), Error> {
        let Loaded { knowledge, blocks } = loaded;
        let answers = &mut reply.body.answers;
        for question in blocks.iter().flat_map(|&block| knowledge.questions(block)) {
            answers.push(self.ask(knowledge, &question));
        }
        for text in &self.questions {
            match knowledge.read_questions(text) {
                Ok(read) => answers.extend(read.iter().map(|it| self.ask(knowledge, it))),
                Err(error) => answers.push(Asked::new(text, Err(error))),
            }
        }
        if answers.is_empty() {
            let report = knowledge.check()?;
            reply.note(report.status(), report.diagnostics());
        }
        if self.stats {
            let answers = || reply.body.answers.iter().filter_map(Asked::answer);
            let (mut counters, mut costs) = (knowledge.counters(), knowledge.costs(answers()));
            answers().for_each(|answer| counters += answer.counters());
            costs.truncate(MAX_COSTS);
            (reply.body.counters, reply.body.costs) = (Some(counters), Some(costs));
        }
        Ok(())
    }

    fn ask(&self, knowledge: &KnowledgeBase, question: &Question) -> Asked {
        let answer = match self.why || self.summary {
            true => knowledge.answer_with_reasons(question),
            false if self.values_only => knowledge.answer(&question.clone().without_sentences()),
            false => knowledge.answer(question),
        };
        let summary = answer
            .as_ref()
            .ok()
            .filter(|_| self.summary)
            .map(Answer::summary);
        let answer = match self.summary && !self.why {
            true => answer.map(Answer::without_reasons),
            false => answer,
        };
        Asked {
            summary,
            ..Asked::new(question.text(), answer)
        }
    }
}

impl Asked {
    fn new(question: &str, result: Result<Answer, Error>) -> Self {
        let (status, outcome) = match result {
            Ok(answer) => (Status::Accepted, Outcome::Answered(Box::new(answer))),
            Err(error) => (
                error.status(),
                Outcome::Failed {
                    diagnostics: error.diagnostics().to_vec(),
                },
            ),
        };
        Self {
            question: question.to_owned(),
            status,
            outcome,
            summary: None,
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::Answered(answer) => Some(answer),
            Outcome::Failed { .. } => None,
        }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        match &self.outcome {
            Outcome::Answered(answer) => answer.diagnostics(),
            Outcome::Failed { diagnostics } => diagnostics,
        }
    }
}

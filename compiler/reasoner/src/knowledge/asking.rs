//! Reading questions with a knowledge base's words, and answering them.

use super::KnowledgeBase;
use crate::answers::Answer;
use crate::blocks::BlockId;
use crate::diagnostics::{Error, Status, publish};
use crate::reading::{Document, ReadingLog, Text};
use crate::reasoning::{Question, Theory};

impl KnowledgeBase {
    /// Answers one question. In a policy, one that starts with "Why" gets its reasons too.
    pub fn ask(&self, question: &str) -> Result<Answer, Error> {
        self.answer(&only(self.read_questions(question)?)?)
    }

    /// Answers one question, with [reasons](Answer::reasons).
    pub fn why(&self, question: &str) -> Result<Answer, Error> {
        self.answer_with_reasons(&only(self.read_questions(question)?)?)
    }

    /// The questions that stand in a block's text, in order.
    pub fn questions(&self, block: BlockId) -> Vec<Question> {
        let parts = self.theory.parts().into_iter();
        let own = parts.filter(|part| part.block == Some(block));
        own.flat_map(|part| self.theory.questions_in(part))
            .collect()
    }

    /// Reads a text that holds questions and nothing else.
    pub fn read_questions(&self, text: &str) -> Result<Vec<Question>, Error> {
        let mut questions = self.read_questions_with(text, self.options.english)?;
        if let [question] = &mut questions[..] {
            question.wording = text.to_owned();
        }
        Ok(questions)
    }

    /// Answers a question that has been read.
    pub fn answer(&self, question: &Question) -> Result<Answer, Error> {
        self.explain_negation(question, self.reply(question, false)?)
    }

    /// Answers a question that has been read, with [reasons](Answer::reasons).
    pub fn answer_with_reasons(&self, question: &Question) -> Result<Answer, Error> {
        self.explain_negation(question, self.reply(question, true)?)
    }

    pub(super) fn read_questions_with(
        &self,
        text: &str,
        options: acec_english::Options,
    ) -> Result<Vec<Question>, Error> {
        let (text, warnings) = self.read_aside("<question>", text, options)?;
        let mut questions = self.theory.questions_of(&text).map_err(|errors| {
            let is_refusal = errors.iter().any(|error| error.construct.is_some());
            let status = if is_refusal {
                Status::Refused
            } else {
                Status::Rejected
            };
            Error::new(status, [warnings.clone(), errors].concat())
        })?;
        questions
            .first_mut()
            .ok_or_else(|| Error::usage("the question is empty"))?
            .warnings = warnings;
        Ok(questions)
    }

    /// Reads a text with the words that are known here, without adding it. Its warnings and notes
    /// come with it.
    pub(crate) fn read_aside(
        &self,
        name: &str,
        text: &str,
        options: acec_english::Options,
    ) -> Result<(Text, Vec<acec_drs::Diagnostic>), Error> {
        let (vocabulary, mut log) = (&self.vocabulary, ReadingLog::default());
        let document = Document::ace(name, text);
        let mut text = match vocabulary.glossary() {
            Some(glossary) => Text::read_in_policy(
                &document,
                &vocabulary.declared,
                glossary,
                options.template,
                &mut log,
            )?,
            None => Text::read(&document, &vocabulary.known, options, &mut log)?,
        };
        vocabulary.spellings.clone().respell(&mut text.discourse)?;
        if let Some(storage) = &self.storage {
            let note = storage.resolve_names(&mut text, &vocabulary.declared)?;
            log.diagnostics.extend(note);
        }
        Ok((text, log.diagnostics))
    }

    pub(super) fn reply(&self, question: &Question, why: bool) -> Result<Answer, Error> {
        if let Some(then) = self.at_the_time_of(question)? {
            return then.reply(question, why);
        }
        let why = why || asks_why(question);
        match &self.storage {
            Some(storage) => storage.answer(&self.timed(), question, why),
            None => self.reply_from(&self.theory.timed(), question, why),
        }
    }

    /// Answers from a theory that holds every fact that the question can depend on.
    pub(crate) fn reply_from(
        &self,
        theory: &Theory,
        question: &Question,
        why: bool,
    ) -> Result<Answer, Error> {
        let mut answer = theory.answer(question, why)?;
        let mut diagnostics = question.warnings.clone();
        diagnostics.extend(answer.diagnostics.into_iter().map(|it| it.0));
        answer.diagnostics = publish(self.options.admit(diagnostics)?);
        Ok(answer)
    }
}

/// Whether a question of a policy starts with "Why".
pub(super) fn asks_why(question: &Question) -> bool {
    let discourse = &question.context.discourse;
    let opens_with_why = |start: usize| {
        let index = discourse
            .sentences
            .partition_point(|it| it.span.end <= start);
        let first = discourse
            .sentences
            .get(index)
            .and_then(|it| it.tokens.first());
        first.is_some_and(|it| it.of(discourse.source.text()).eq_ignore_ascii_case("why"))
    };
    discourse.is_policy
        && question
            .place()
            .is_some_and(|it| opens_with_why(it.range().start))
}

pub(crate) fn only(questions: Vec<Question>) -> Result<Question, Error> {
    let count = questions.len();
    let one = <[_; 1]>::try_from(questions).map(|[question]| question);
    one.map_err(|_| Error::usage(format!("there are {count} questions where one is wanted")))
}

//! Reading questions with a knowledge base's words, and answering them.

use crate::answer::{Answer, Question, one_line};
use crate::change::{BlockId, Content};
use crate::document::Document;
use crate::error::{Error, Status};
use crate::knowledge::{KnowledgeBase, failure};
use crate::reader::parse_ace;
use crate::reasoning::{self, Text, Theory};

impl KnowledgeBase {
    /// Answers one question.
    pub fn ask(&self, question: &str) -> Result<Answer, Error> {
        self.answer(&only(self.read_questions(question)?)?)
    }

    /// Answers one question, with [reasons](Answer::reasons).
    pub fn why(&self, question: &str) -> Result<Answer, Error> {
        self.answer_with_reasons(&only(self.read_questions(question)?)?)
    }

    /// The questions that stand in a block's text, in order.
    pub fn questions(&self, block: BlockId) -> Vec<Question> {
        let mut questions = Vec::new();
        for part in self.parts.iter().filter(|part| part.block == block) {
            if let Content::Text(text) = &part.content {
                let found = self.theory.questions(part.id).into_iter();
                questions.extend(found.map(|inner| Question::new(inner, text)));
            }
        }
        questions
    }

    /// Reads a text that holds questions and nothing else.
    pub fn read_questions(&self, text: &str) -> Result<Vec<Question>, Error> {
        let mut questions = self.read_asking(text, self.reader.options.english)?;
        if let [question] = &mut questions[..] {
            question.text = text.to_owned();
        }
        Ok(questions)
    }

    /// Answers a question that has been read.
    pub fn answer(&self, question: &Question) -> Result<Answer, Error> {
        self.reply(question, false)
    }

    /// Answers a question that has been read, with [reasons](Answer::reasons).
    pub fn answer_with_reasons(&self, question: &Question) -> Result<Answer, Error> {
        self.reply(question, true)
    }

    pub(crate) fn read_asking(
        &self,
        text: &str,
        options: acec_english::Options,
    ) -> Result<Vec<Question>, Error> {
        let (text, warnings) = self.read_aside("<question>", text, options)?;
        let found = self.theory.question(&text).map_err(|errors| {
            let is_refusal = errors.iter().any(|error| error.construct.is_some());
            let status = if is_refusal {
                Status::Refused
            } else {
                Status::Rejected
            };
            Error::new(status, [warnings.clone(), errors].concat())
        })?;
        let mut questions: Vec<_> = found
            .into_iter()
            .map(|inner| Question::new(inner, &text))
            .collect();
        questions
            .first_mut()
            .ok_or_else(|| Error::usage("the question is empty"))?
            .warnings = warnings;
        Ok(questions)
    }

    /// Reads a text with the words that are known here, without adding it.
    pub(crate) fn read_aside(
        &self,
        name: &str,
        text: &str,
        options: acec_english::Options,
    ) -> Result<(Text, Vec<acec_drs::Diagnostic>), Error> {
        let mut parsed = parse_ace(&Document::ace(name, text).source, &self.words, options)?;
        self.spellings.clone().respell(&mut parsed.discourse)?;
        let read = (
            Text {
                discourse: parsed.discourse,
                entries: parsed.entries,
            },
            parsed.warnings,
        );
        #[cfg(feature = "store")]
        if let Some(shelves) = &self.stored {
            return shelves.resolve_aside(read, &self.reader.lexicon);
        }
        Ok(read)
    }

    pub(crate) fn reply(&self, question: &Question, why: bool) -> Result<Answer, Error> {
        #[cfg(feature = "store")]
        if self.stored.is_some() {
            return self.reply_from_store(question, why);
        }
        self.reply_from(&self.theory, question, why)
    }

    pub(crate) fn reply_from(
        &self,
        theory: &Theory,
        question: &Question,
        why: bool,
    ) -> Result<Answer, Error> {
        let mut reply = theory.answer(&question.inner, why).map_err(failure)?;
        let texts = || {
            self.parts
                .iter()
                .filter_map(|part| part.content.text())
                .chain([&question.context])
        };
        reply
            .diagnostics
            .retain(|diagnostic| !texts().any(|text| text.discourse.silences(diagnostic)));
        reply.diagnostics = self
            .reader
            .options
            .admit([question.warnings.clone(), reply.diagnostics].concat())?;
        Ok(Answer::of(reply))
    }
}

impl Question {
    fn new(inner: reasoning::Question, context: &Text) -> Self {
        Self {
            text: one_line(inner.location.text()),
            inner,
            context: context.clone(),
            warnings: Vec::new(),
        }
    }
}

pub(crate) fn only(questions: Vec<Question>) -> Result<Question, Error> {
    let count = questions.len();
    let one = <[_; 1]>::try_from(questions).map(|[question]| question);
    one.map_err(|_| Error::usage(format!("there are {count} questions where one is wanted")))
}

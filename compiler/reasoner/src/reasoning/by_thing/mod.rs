//! Answers a question once for all things of a kind, and sorts its rows by thing.

mod column;
mod reasons;
mod things;

use acec_engine::Value;
use acec_lower::logic::Var;

use super::answering::Answering;
use super::inquiry::{Found, Inquiry};
use super::unknowns::RowsInDoubt;
use super::words::Words;
use super::{Question, Theory};
use crate::answers::decision::Entry;
use crate::answers::{self, Answer};
use crate::diagnostics::Error;

pub(crate) use column::Column;
pub(crate) use things::Things;

/// A question, and the rows that answer it.
struct Asked {
    theory: Theory,
    question: Question,
    /// The variable of each wh-word.
    outputs: Vec<Var>,
    found: Found,
    denied: Vec<Vec<Value>>,
    in_doubt: Option<RowsInDoubt>,
}

impl Theory {
    /// The answer that comes with it has only the warnings and the work.
    fn ask_of_all(&self, question: Question) -> Result<(Asked, Answer), Error> {
        use acec_drs::QueryWord::{What, Which, Who};
        let output = |it: &acec_lower::Asked| {
            let is_plain = matches!(it.word, Who | What | Which);
            it.answer.as_var().filter(|_| is_plain).cloned()
        };
        let outputs: Option<Vec<_>> = question.logic.asked.iter().map(output).collect();
        let outputs = outputs.ok_or_else(|| {
            let text = question.text();
            Error::usage(format!("`{text}` must ask with `who`, `what` or `which`"))
        })?;
        let mut answering = Answering {
            inquiry: Inquiry::of(self, &question),
            question: &question,
            why: false,
            answer: Answer::empty(),
        };
        self.require(&self.wording_relations())?;
        let phrase = &question.logic.phrase;
        let found = answering.find_asked(phrase, &outputs)?;
        let denied = answering.find_denied(phrase, &outputs)?;
        let in_doubt = answering.inquiry.rows_in_doubt(phrase, &outputs, &found)?;
        let notes = self.finish(answering)?;
        let asked = Asked {
            theory: self.clone(),
            question,
            outputs,
            found,
            denied: denied.into_iter().collect(),
            in_doubt,
        };
        Ok((asked, notes))
    }
}

impl Asked {
    fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        (self.found.database).rows(&self.found.query.goal.rule.head.relation)
    }

    fn doubted_rows(&self) -> impl Iterator<Item = &Vec<Value>> {
        self.in_doubt.iter().flat_map(|it| &it.rows)
    }

    fn words(&self) -> Words<'_> {
        let words = self.theory.words(&self.found.database);
        words.with(Some(&self.question))
    }
}

/// A value of the wh-word at `position`, in that word's units.
fn entry(words: &Words, position: usize, value: &Value) -> Entry {
    let (text, value) = match value {
        Value::Symbol(name) => (name.to_string(), answers::Value::Name(name.to_string())),
        Value::Text(text) => (text.to_string(), answers::Value::String(text.to_string())),
        _ => {
            let row = std::iter::repeat_n(None, position).chain([Some(value.clone())]);
            let (mut texts, mut values) = words.row(row);
            let text = (texts.swap_remove(position)).unwrap_or_else(|| "something".to_owned());
            let is_time = matches!(value, Value::Quantity { unit, .. }
                if [acec_stdlib::units::CLOCK, acec_engine::INSTANT].contains(&&**unit));
            match is_time {
                true => (text.clone(), answers::Value::String(text)),
                false => (text, values.swap_remove(position)),
            }
        }
    };
    Entry { value, text }
}

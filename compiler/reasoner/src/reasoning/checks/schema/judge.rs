//! What every check of the schema needs: the theory, and the words and places of its values.

use acec_drs::{Diagnostic, Location};
use acec_engine::{Number, Value};
use acec_lower::Unit;
use acec_lower::logic::{Internal, Predicate, Word, preferred_name};
use acec_lower::schema::{Example, Sort, Source, View};
use acec_stdlib::messages::Message;

use crate::blocks::PartId;
use crate::reasoning::inferred::Inferred;
use crate::reasoning::{Question, Theory};

pub(super) struct Judge<'a> {
    pub theory: &'a Theory,
    pub inferred: &'a Inferred,
    pub view: View<'a>,
    pub question: Option<&'a Question>,
}

pub(super) struct Warning {
    pub source: Source,
    pub diagnostic: Diagnostic,
}

impl Warning {
    /// A warning is given once for each key.
    pub fn key(&self) -> (&'static str, Source) {
        (self.diagnostic.entry.id, self.source)
    }
}

impl<'a> Judge<'a> {
    pub fn new(
        theory: &'a Theory,
        inferred: &'a Inferred,
        view: View<'a>,
        question: Option<&'a Question>,
    ) -> Self {
        Self {
            theory,
            inferred,
            view,
            question,
        }
    }

    pub fn locate(&self, source: Source) -> Option<Location> {
        match (source, self.question) {
            (Source::Sentence(site), Some(question)) if site.block == 0 => {
                Some(question.context.discourse.locate(site.place))
            }
            (Source::Sentence(site), _) => self.theory.locate(site),
            (Source::Cell { block, row, .. }, _) => {
                let rows = self.theory.content(block)?.rows_at_hand()?;
                Some(rows.locate(row as usize))
            }
        }
    }

    /// A warning at `source` that also cites the `others`.
    pub fn warning(
        &self,
        entry: &'static Message,
        source: Source,
        (message, help): (String, String),
        others: impl IntoIterator<Item = (Source, String)>,
    ) -> Warning {
        let mut diagnostic = Diagnostic::new(entry, message).help(help);
        diagnostic.location = self.locate(source);
        for (other, label) in others.into_iter().filter(|it| it.0 != source) {
            if let Some(location) = self.locate(other) {
                diagnostic = diagnostic.label(location, label);
            }
        }
        Warning { source, diagnostic }
    }

    /// A value as a message cites it.
    pub fn quoted(&self, value: &Value) -> String {
        let database = self.theory.database();
        let spelling = self
            .theory
            .words(&database)
            .with(self.question)
            .value(value);
        spelling.map_or("an unnamed thing".into(), |it| format!("`{it}`"))
    }

    pub fn shown(&self, example: &Example) -> String {
        format!("`{}`", self.theory.written(example, self.question))
    }

    /// A name or text as a sentence must write it.
    pub fn as_written(&self, value: &Value) -> String {
        let is_word = |word: &str| {
            word.starts_with(char::is_uppercase)
                && word.chars().all(|c| c.is_alphanumeric() || c == '-')
                && word.chars().skip(1).any(char::is_alphabetic)
        };
        match value {
            Value::Symbol(name) if name.split(' ').all(is_word) => name.to_string(),
            Value::Symbol(name) if self.theory.is_policy() => format!("\"{name}\""),
            Value::Symbol(name) => format!("`{name}` with its backquotes"),
            Value::Text(text) => format!("\"{text}\""),
            other => other.to_string(),
        }
    }

    /// A place of a relation, as the subject of a message.
    pub fn place_name(&self, predicate: &Predicate, position: usize) -> String {
        let words = || preferred_name(predicate).replace('_', " ");
        match (&predicate.word, position) {
            (Word::Internal(Internal::Row(block)), _) => {
                let cell = |it: &'a Unit| it.cells.get(position);
                let cell = self.theory.unit(PartId(*block)).and_then(cell);
                cell.map_or("the column".into(), |it| {
                    format!("the column `{}`", it.0.pattern)
                })
            }
            (Word::Internal(_), _) => "the thing".into(),
            (Word::Noun(noun), 0) => format!("the kind `{noun}`"),
            (Word::NounOf(Some(noun)), 0) => format!("the attribute `{noun}`"),
            (_, 0) => format!("the subject of `{}`", words()),
            _ => format!("the object of `{}`", words()),
        }
    }
}

impl Theory {
    /// A value as its author wrote it, as far as its sort tells.
    pub fn written(&self, example: &Example, question: Option<&Question>) -> String {
        let database = self.database();
        let mut words = self.words(&database).with(question);
        if let Source::Sentence(site) = example.source {
            words = words.with_units_of(site);
        }
        let spelling = match (&example.value, &example.sort) {
            (Value::Number(share), Sort::Percentage) => {
                let hundredths = Value::Number(share * Number::from(100u8));
                words.value(&hundredths).map(|it| it + "%")
            }
            (value, _) => words.value(value),
        };
        spelling.unwrap_or_else(|| "something".into())
    }
}

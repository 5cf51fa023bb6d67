//! A question that has been read and lowered.

use std::fmt;

use acec_drs::{Cell, Condition, Diagnostic, Discourse, Location};
use acec_engine::Value;
use acec_lower::Unit;
use acec_lower::logic::{Arg, Substitution, Var};
use acec_stdlib::messages::NOT_A_QUESTION;

use super::Theory;
use crate::blocks::Part;
use crate::diagnostics::{Place, one_line};
use crate::reading::Text;

/// A question that has been read.
#[derive(Clone)]
pub struct Question {
    pub(crate) wording: String,
    /// The text that it stands in, which need not be part of the theory.
    pub(crate) context: Text,
    /// What reading it brought to light. Its answer passes that on.
    pub(crate) warnings: Vec<Diagnostic>,
    pub(super) location: Location,
    pub(super) logic: acec_lower::Question,
    pub(super) parameters: Vec<(Cell, Var)>,
    pub(super) units: acec_lower::Units,
    /// Whether each row of its answer is said in a sentence.
    pub(super) is_worded: bool,
}

impl Question {
    /// The question as it was asked.
    pub fn text(&self) -> &str {
        &self.wording
    }

    /// Where it was asked.
    pub fn place(&self) -> Option<Place<'_>> {
        Place::of(&self.location)
    }

    /// The same question, for a caller who reads only the [values](crate::Answer::values) of its
    /// answer. Unless reasons are asked for, the rows get no sentences, which take most of the time
    /// and memory of a long answer.
    #[must_use]
    pub fn without_sentences(mut self) -> Self {
        self.is_worded = false;
        self
    }

    /// The yes/no question whether this row answers a wh-question.
    pub(crate) fn about(&self, row: Vec<Value>) -> Option<Self> {
        let mut question = self.clone();
        let asked = std::mem::take(&mut question.logic.asked);
        let is_plain = asked.iter().all(|it| {
            use acec_drs::QueryWord::{What, Which, Who};
            matches!(it.word, Who | What | Which)
        });
        if !is_plain || asked.len() != row.len() {
            return None;
        }
        let pairs = asked.iter().zip(row);
        let pairs = pairs.map(|(it, value)| Some((it.answer.as_var()?.id, Arg::Value(value))));
        let values: Substitution = pairs.collect::<Option<_>>()?;
        question.logic.phrase = question.logic.phrase.instantiated(&values);
        Some(question)
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Question").field(&self.wording).finish()
    }
}

impl Theory {
    /// The questions that a part's text asks.
    pub fn questions_in(&self, part: &Part) -> Vec<Question> {
        let lowered = part.content.prose().zip(self.unit(part.id));
        lowered.map_or(Vec::new(), |(text, unit)| questions(text, unit))
    }

    /// The questions of a text that is no part of the theory, and so may state nothing.
    pub fn questions_of(&self, text: &Text) -> Result<Vec<Question>, Vec<Diagnostic>> {
        let unit = self.lower(text, 0)?;
        let mut conditions = text.discourse.drs.conditions.iter();
        let Some(statement) = conditions.find(|it| !matches!(it, Condition::Question(_))) else {
            return Ok(questions(text, &unit));
        };
        let place = statement.first_place().unwrap_or_default();
        let message = "this states something, and a question may not";
        let diagnostic = Diagnostic::new(NOT_A_QUESTION, message)
            .at(sentence_at(&text.discourse, place))
            .help("put it in a file of the policy");
        Err(vec![diagnostic])
    }

    /// The object of a text's only fact.
    pub fn stated_object(&self, text: &Text) -> Option<Value> {
        let unit = self.lower(text, 0).ok()?;
        let mut facts = unit.facts.iter().filter(|it| !it.predicate.is_internal());
        match (facts.next(), facts.next()) {
            (Some(fact), None) => fact.values.get(1).cloned(),
            _ => None,
        }
    }

    /// A value as an answer spells it.
    pub fn spelling(&self, value: &Value) -> Option<String> {
        self.words(&self.database()).value(value)
    }
}

fn questions(text: &Text, unit: &Unit) -> Vec<Question> {
    let question = |logic: &acec_lower::Question| {
        let location = sentence_at(&text.discourse, logic.place);
        Question {
            wording: one_line(location.text()),
            context: text.clone(),
            warnings: Vec::new(),
            location,
            logic: logic.clone(),
            parameters: unit.cells.clone(),
            is_worded: true,
            units: unit.units_of_sentence(logic.place.sentence),
        }
    };
    unit.questions.iter().map(question).collect()
}

fn sentence_at(discourse: &Discourse, place: acec_drs::Place) -> Location {
    discourse.locate(acec_drs::Place {
        token: None,
        ..place
    })
}

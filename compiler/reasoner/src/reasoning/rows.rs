//! Single values and rows of an answer.

use acec_engine::Value;
use acec_lower::logic::{Arg, Substitution};

use super::{Question, Text, Theory};

impl Theory {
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

impl Question {
    /// The yes/no question whether this row answers a wh-question.
    pub fn about(&self, row: Vec<Value>) -> Option<Self> {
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

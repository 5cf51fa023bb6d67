//! The answers of one question, by thing.

use std::ops::Range;
use std::sync::OnceLock;

use acec_drs::QueryWord;
use acec_engine::{Test, Value};

use super::reasons::Explainer;
use super::things::{RowIndex, Things, in_reading_order, noun_of};
use super::{Asked, entry};
use crate::answers::Answer;
use crate::answers::decision::{Decision, Outcome};
use crate::diagnostics::Error;
use crate::reasoning::inquiry::Found;
use crate::reasoning::{Question, Theory};

pub(crate) struct Column {
    pub(super) asked: Asked,
    /// Which wh-word stands for the thing.
    pub(super) thing: usize,
    /// Which part of the question says the thing's noun.
    pub(super) noun: usize,
    outcomes: Vec<Outcome>,
    /// Each value with its thing's row, sorted.
    values: Vec<(usize, Value)>,
    /// The things of which the question is denied. Only reasons need them.
    pub(super) refuted: OnceLock<Result<Option<Found>, Error>>,
}

impl Theory {
    /// The answer that comes with the column has only the warnings and the work.
    pub fn column(
        &self,
        question: Question,
        things: &Things,
        index: &RowIndex,
    ) -> Result<(Column, Answer), Error> {
        let (asked, parts) = (&question.logic.asked, &question.logic.phrase.parts);
        let place = |(thing, it): (usize, &acec_lower::Asked)| {
            let var = it.answer.as_var().filter(|_| it.word == QueryWord::Which)?;
            let is_noun = |part| noun_of(part, var) == Some(&things.noun);
            Some((thing, parts.iter().position(is_noun)?))
        };
        let place = asked.iter().enumerate().find_map(place);
        let (thing, noun) = place.filter(|_| asked.len() <= 2).ok_or_else(|| {
            let (text, noun) = (question.text(), &things.noun);
            Error::usage(format!(
                "`{text}` must say `which {noun}`, and may ask for one thing more"
            ))
        })?;
        let (asked, notes) = self.ask_of_all(question)?;
        let (absent, present) = match asked.outputs.len() {
            1 => (Outcome::No, Outcome::Yes),
            _ => (Outcome::None, Outcome::Given),
        };
        let (mut outcomes, mut values) = (vec![absent; things.len()], Vec::new());
        for mut row in asked.rows() {
            if let Some(&at) = index.get(&row.remove(thing)) {
                outcomes[at] = present;
                values.extend(row.pop().map(|value| (at, value)));
            }
        }
        let doubted = asked.doubted_rows().map(|it| (it, Outcome::Undetermined));
        let denied = asked.denied.iter().map(|it| (it, Outcome::Contradictory));
        for (row, outcome) in doubted.chain(denied) {
            if let Some(&at) = index.get(&row[thing]) {
                outcomes[at] = outcome;
            }
        }
        let is_unnamed = |value: &Value| !Test::Named.holds(value);
        values.sort_unstable_by(|(a, one), (b, other)| {
            let order = a
                .cmp(b)
                .then_with(|| is_unnamed(one).cmp(&is_unnamed(other)));
            order.then_with(|| in_reading_order(one, other))
        });
        // An unnamed value is never known to differ from the one before it.
        values.dedup_by(|later, earlier| later.0 == earlier.0 && is_unnamed(&later.1));
        let column = Column {
            asked,
            thing,
            noun,
            outcomes,
            values,
            refuted: OnceLock::new(),
        };
        Ok((column, notes))
    }
}

impl Column {
    pub fn is_yes_or_no(&self) -> bool {
        self.asked.outputs.len() == 1
    }

    pub fn decisions(
        &self,
        things: &Things,
        rows: Range<usize>,
        why: bool,
    ) -> Result<Vec<Decision>, Error> {
        let (theory, words) = (self.asked.theory.timed(), self.asked.words());
        theory.heed_interrupt()?;
        let mut explainer = why.then(|| Explainer::new(self, &theory, &words));
        let mut rest = &self.values[self.values.partition_point(|it| it.0 < rows.start)..];
        let decide = |row: usize| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|it| it.0 == row).count());
            let (outcome, values) = (self.outcomes[row], own.iter().map(|it| &it.1));
            let explanation = (explainer.as_mut())
                .map(|it| it.explain(&things.values[row], outcome, values.clone()));
            Ok(Decision {
                outcome,
                explanation: explanation.transpose()?.map(Box::new),
                values: values.map(|it| entry(&words, 1 - self.thing, it)).collect(),
            })
        };
        rows.map(decide).collect()
    }
}

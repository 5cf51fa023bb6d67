//! Answers the questions that ask for things.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use acec_engine::{Test, Value};
use acec_lower::Maker;
use acec_lower::logic::{Arg, Atom, Form, Phrase, Predicate, Stage, Var, VarSupply, Word};
use rustc_hash::FxHashMap;

use super::inquiry::{Found, row_values};
use super::words::Words;
use crate::answers::Reason;
use crate::diagnostics::Error;

use super::answering::{Answering, instance};

impl Answering<'_> {
    pub fn which(&mut self) -> Result<(), Error> {
        let (mut rows, mut sentences) = (BTreeSet::new(), BTreeMap::new());
        let mut denied_rows = BTreeSet::new();
        let readings = self.inquiry.theory.readings(self.question);
        for (phrase, adverbs) in &readings {
            let columns = Vec::from_iter(
                self.question
                    .logic
                    .asked
                    .iter()
                    .map(|it| it.answer.substituted(adverbs)),
            );
            let outputs = Vec::from_iter(columns.iter().filter_map(Arg::as_var).cloned());
            let found = self.find_asked(phrase, &outputs)?;
            let denied = self.find_denied(phrase, &outputs)?;
            let words = self.words(&found);
            let is_worded = self.question.is_worded || self.why;
            let is_plain =
                readings.len() == 1 && outputs.len() == columns.len() && denied.is_empty();
            if !is_worded
                && is_plain
                && let Some(listing) = words.listing(&found.query.goal.rule.head.relation)
                && listing.width() == columns.len()
            {
                self.answer.set_listing(listing);
                return Ok(());
            }
            for row in self.most_telling(&found, phrase, &outputs)? {
                self.inquiry.theory.heed_interrupt()?;
                let values = match is_worded {
                    true => found.values(&row),
                    false => row_values(&outputs, &row),
                };
                let cell = |it: &Arg| it.substituted(&values).as_value().cloned();
                let answer = words.row(columns.iter().map(cell));
                if denied.contains(&row) {
                    denied_rows.insert(answer.0.clone());
                }
                rows.insert(answer);
                if !is_worded {
                    continue;
                }
                let said = self.with_sides_that_hold(instance(phrase, &values))?;
                let sentence = match &columns[..] {
                    [only]
                        if is_chosen(only, phrase)
                            && let Some(value) = cell(only).and_then(|it| words.spoken(&it)) =>
                    {
                        format!("{value}.")
                    }
                    _ => words.sentence(&said),
                };
                if denied.contains(&row) {
                    self.answer.denied_sentences.insert(sentence.clone());
                }
                if sentence.is_empty() {
                    let spoken = columns
                        .iter()
                        .filter_map(cell)
                        .filter_map(|it| words.spoken(&it));
                    self.answer.spoken_values.extend(spoken);
                    for value in columns.iter().filter_map(cell) {
                        sentences.extend(self.description(value)?);
                    }
                    continue;
                }
                let verb = columns.first().and_then(cell);
                let deeds = self.deeds(phrase, &row_values(&outputs, &row), verb)?;
                if !deeds.is_empty() && !denied.contains(&row) {
                    sentences.extend(deeds);
                    continue;
                }
                let why = sentences.entry(sentence).or_insert_with(Vec::new);
                if self.why && why.is_empty() {
                    why.extend(self.inquiry.proof(&found, &row)?);
                    why.extend(self.inquiry.yielded_defaults(&said)?);
                }
            }
        }
        if let ([(phrase, _)], true) = (&readings[..], self.why && rows.is_empty()) {
            self.answer.why = self.inquiry.why_not(phrase)?;
        }
        self.answer.set_rows(rows);
        self.answer.denied = denied_rows.into_iter().collect();
        for (sentence, why) in sentences {
            self.answer.sentences.push(sentence);
            self.answer.why.extend(why);
        }
        Ok(())
    }

    /// The nouns that hold of a name, each as a sentence with its proof. That answers "What is Rex?",
    /// which has no statement of its own to give.
    fn description(&mut self, thing: Value) -> Result<Vec<(String, Vec<Reason>)>, Error> {
        let supplied = &self.inquiry.theory.linked().background.survey.supplied;
        let is_noun = |it: &&Arc<Predicate>| {
            it.word.noun().is_some() && ***it == Predicate::plain(it.word.clone())
        };
        let mut said = Vec::new();
        for noun in supplied.iter().filter(is_noun) {
            let owner = VarSupply::of(Stage::FollowUp).fresh("owner");
            let owners = Vec::from_iter((noun.arity() > 1).then_some(owner));
            // A number is the value of many attributes, and the question is about none of the others.
            if !owners.is_empty() && !matches!(thing, Value::Symbol(_)) {
                continue;
            }
            let args = [Arg::Value(thing.clone())]
                .into_iter()
                .chain(owners.iter().map(Var::arg));
            let phrase =
                Phrase::default().with(Form::Atom(Atom::new(noun.clone(), args.collect())));
            let found = self.inquiry.find(&phrase, &owners)?;
            for row in found.rows() {
                let sentence = self
                    .words(&found)
                    .sentence(&phrase.instantiated(&found.values(&row)));
                let why = self
                    .why
                    .then(|| self.inquiry.proof(&found, &row))
                    .transpose()?;
                said.push((sentence, why.unwrap_or_default()));
            }
        }
        Ok(said)
    }

    /// The rows, less each with an unnamed thing for which another row has a named one of its noun.
    fn most_telling(
        &mut self,
        found: &Found,
        phrase: &Phrase,
        outputs: &[Var],
    ) -> Result<Vec<Vec<Value>>, Error> {
        let words = self.words(found);
        let relation = &found.query.goal.rule.head.relation;
        let mut of_noun = FxHashMap::<String, BTreeSet<Vec<Value>>>::default();
        let mut kept = Vec::new();
        for row in found.rows() {
            if is_said_of_members(&row, found, &words) {
                continue;
            }
            // A noun in the question is all that an answer says of an unnamed thing.
            let has_noun = |var: &Var| {
                phrase
                    .atoms()
                    .any(|it| it.predicate.word.noun().is_some() && it.args[0] == var.arg())
            };
            let nouns = Vec::from_iter(row.iter().zip(outputs).map(|(value, var)| {
                let maker = Maker::of(value).filter(|_| words.size(value).is_none())?;
                Some(maker.noun.filter(|_| !has_noun(var)))
            }));
            if nouns.iter().all(Option::is_none) {
                kept.push(row);
                continue;
            }
            for noun in nouns.iter().flatten().flatten() {
                if !of_noun.contains_key(*noun) {
                    of_noun.insert((*noun).to_owned(), self.things_of(noun)?);
                }
            }
            let pattern = Vec::from_iter(
                row.iter()
                    .zip(&nouns)
                    .map(|(value, noun)| noun.is_none().then(|| value.clone())),
            );
            let says_as_much = |other: Vec<Value>| {
                other
                    .into_iter()
                    .zip(&nouns)
                    .all(|(value, noun)| match noun {
                        None => true,
                        Some(noun) => {
                            Test::Named.holds(&value)
                                && noun.is_none_or(|it| of_noun[it].contains(&vec![value]))
                        }
                    })
            };
            if !found
                .database
                .matching(relation, &pattern)
                .any(says_as_much)
            {
                kept.push(row);
            }
        }
        Ok(kept)
    }

    fn things_of(&mut self, noun: &str) -> Result<BTreeSet<Vec<Value>>, Error> {
        let thing = VarSupply::default().fresh(noun);
        let atom = Atom::new(Predicate::plain(Word::Noun(noun.into())), vec![thing.arg()]);
        let phrase = Phrase::default().with(Form::Atom(atom));
        Ok(self
            .inquiry
            .find(&phrase, &[thing])?
            .rows()
            .into_iter()
            .collect())
    }
}

/// Whether a row only repeats its group's members: "John and Mary are some managers".
fn is_said_of_members(row: &[Value], found: &Found, words: &Words) -> bool {
    let relation = &found.query.goal.rule.head.relation;
    let is_answer = |member: &Value| {
        found
            .database
            .count_matching(relation, &[Some(member.clone())])
            > 0
    };
    matches!(row, [group @ Value::Group(members)] if words.size(group).is_some() && members.iter().all(is_answer))
}

/// Whether a value is the lesser or the greater of two, which no statement of the answer would give.
fn is_chosen(value: &Arg, phrase: &Phrase) -> bool {
    let gives = |form: &Form| matches!(form, Form::Or(sides) if super::own_words::extreme(sides).is_some_and(|it| it.2 == value));
    phrase.parts.iter().any(|it| gives(&it.form))
        && !phrase.atoms().any(|it| it.args.contains(value))
}

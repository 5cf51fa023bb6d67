//! What a default gives way to, beside its own denial: a *rival*, which is another value, amount,
//! count or place that something other than a default gives.

use std::sync::Arc;

use acec_drs::Place;
use acec_engine::{Comparison, Test, Value};

use super::{Conclusion, Implication, Unit};
use crate::logic::{Arg, Atom, Form, Part, Phrase, Standing, VarSupply, Word};

/// The words whose objects add up: whoever is eligible for one thing stays eligible for another.
const CUMULATIVE: [&str; 8] = [
    "eligible",
    "entitled",
    "exempt",
    "liable",
    "qualified",
    "qualify",
    "responsible",
    "subject",
];

fn is_actual(atom: &Atom) -> bool {
    let predicate = &atom.predicate;
    predicate.modals.is_empty()
        && predicate.standing == Standing::Claimed
        && !predicate.in_clause
        && !predicate.is_internal()
}

fn make_firm(atom: &mut Atom) {
    atom.predicate = Arc::new(atom.predicate.with_standing(Standing::Firm));
}

/// For "gets 25 points", the phrase that something other than a default gives a number of points.
pub(super) fn rival_of_count(piece: &Phrase, supply: &mut VarSupply) -> Option<Phrase> {
    let [group] = &piece.locals[..] else {
        return None;
    };
    let is_count = |it: &Part| matches!(&it.form, Form::Size(thing, bound) if *thing == group.arg() && !bound.is_open.0);
    let mut other = piece.clone();
    other.parts.retain(|it| !is_count(it));
    let is_plain = |it: &Part| it.as_atom().is_some_and(is_actual);
    if other.parts.len() == piece.parts.len() || !other.parts.iter().all(is_plain) {
        return None;
    }
    for part in &mut other.parts {
        if let Form::Atom(atom) = &mut part.form {
            make_firm(atom);
        }
    }
    // A named thing may be one of those that the default counts.
    let is_unnamed = Form::Is(Test::Named, false, group.arg());
    Some(other.with(is_unnamed).renamed(supply))
}

/// The phrase that something other than a default gives another value, amount or place.
pub(super) fn rival_of_atom(
    atom: &Atom,
    place: Place,
    conditions: &Phrase,
    supply: &mut VarSupply,
) -> Option<Phrase> {
    let Some(valued) = valued_place(atom, conditions) else {
        return other_place(Form::Atom(atom.clone()).at(place), supply);
    };
    let (other, mut firm) = (supply.fresh("value"), atom.clone());
    make_firm(&mut firm);
    firm.args[valued] = other.arg();
    let mut parts = vec![Form::Atom(firm).at(place)];
    // A verb takes objects of any sort, and "gets $5" is no rival of "gets 25 days".
    if !atom.is_attribute.0 {
        parts.push(Form::Is(Test::Ordered, true, other.arg()).at(place));
        parts.push(Form::same_sort(other.arg(), atom.args[valued].clone()).at(place));
    }
    let locals = vec![other];
    Some(Phrase { locals, parts })
}

/// The place of the value that a default gives: an attribute's own, or the amount in "pays $10".
fn valued_place(atom: &Atom, conditions: &Phrase) -> Option<usize> {
    if atom.is_attribute.0 {
        return Some(0);
    }
    if atom.predicate.is_internal() {
        return None;
    }
    let is_calculated = |arg: &Arg| {
        conditions.has(|form| matches!(form, Form::Compare(left, Comparison::Equal, right) if left == arg && right.calculates()))
    };
    let is_amount = |arg: &Arg| {
        matches!(arg, Arg::Value(Value::Number(_) | Value::Quantity { .. })) || is_calculated(arg)
    };
    let subject = usize::from(matches!(atom.predicate.word, Word::NounOf(_)));
    (0..atom.args.len()).find(|&at| at != subject && is_amount(&atom.args[at]))
}

/// For "runs in Staging", the phrase that something other than a default says what it runs in.
fn other_place(part: Part, supply: &mut VarSupply) -> Option<Phrase> {
    let mut atom = part.as_atom().filter(|it| is_actual(it))?.clone();
    let (Word::Verb { lemma, .. } | Word::Adjective { lemma, .. }) = &atom.predicate.word else {
        return None;
    };
    if CUMULATIVE.contains(&&**lemma) {
        return None;
    }
    let (mut locals, places) = (Vec::new(), atom.predicate.word.places());
    for object in &mut atom.args[places..] {
        if matches!(object, Arg::Value(Value::Symbol(_))) {
            let other = supply.fresh("thing");
            *object = other.arg();
            locals.push(other);
        }
    }
    make_firm(&mut atom);
    let parts = vec![Form::Atom(atom).at(part.place())];
    (!locals.is_empty()).then_some(Phrase { locals, parts })
}

impl Part {
    /// The rival, if this is the condition that a default has none.
    pub fn rival(&self) -> Option<&Phrase> {
        let is_firm = |it: &Atom| it.predicate.standing == Standing::Firm;
        match &self.form {
            Form::Unprovable(rival) if rival.atoms().any(is_firm) => Some(rival),
            _ => None,
        }
    }

    /// Whether this is a condition by which a default yields, to a rival or to a denial.
    pub fn is_default_test(&self) -> bool {
        matches!(self.form, Form::Default(_)) || self.rival().is_some()
    }

    /// Whether this tests for a rival count, amount or place. Those may add up, so a default can do
    /// without the test. An attribute has one value, and cannot.
    pub(crate) fn tests_optional_rival(&self) -> bool {
        let is_of_attribute = |rival: &Phrase| matches!(&rival.parts[..], [only] if only.as_atom().is_some_and(|it| it.is_attribute.0));
        self.place().sentence > 0 && self.rival().is_some_and(|it| !is_of_attribute(it))
    }
}

impl Implication {
    pub(super) fn rivals(&self) -> impl Iterator<Item = &Phrase> {
        self.conditions.parts.iter().filter_map(Part::rival)
    }
}

impl Unit {
    /// Lets the defaults of one sentence hold beside any other count, amount or place.
    pub(crate) fn stop_yielding(&mut self, sentence: u32) {
        let mut concluded = Vec::new();
        let rules = self.implications.iter_mut();
        for rule in rules.filter(|it| it.site.place.sentence == sentence) {
            (rule.conditions.parts).retain(|it| !it.tests_optional_rival());
            concluded.extend(rule.conclusions.iter().filter_map(|it| match it {
                Conclusion::Atom(atom) => Some(atom.predicate.clone()),
                _ => None,
            }));
        }
        let rivals = self.implications.iter().flat_map(Implication::rivals);
        for tested in rivals.flat_map(Phrase::atoms) {
            concluded.retain(|it| it.with_standing(Standing::Firm) != *tested.predicate);
        }
        self.survey.defaulted.retain(|it| !concluded.contains(it));
    }
}

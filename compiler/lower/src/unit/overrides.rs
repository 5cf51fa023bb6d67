//! What a default count or place gives way to, beside its own denial.

use std::sync::Arc;

use acec_engine::{Test, Value};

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
pub(super) fn other_count(piece: &Phrase, supply: &mut VarSupply) -> Option<Phrase> {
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

/// For "runs in Staging", the phrase that something other than a default says what it runs in.
pub(super) fn other_place(part: Part, supply: &mut VarSupply) -> Option<Phrase> {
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

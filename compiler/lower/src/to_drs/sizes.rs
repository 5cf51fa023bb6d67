//! Bounds as the quantifiers of a DRS.

use acec_drs::Quantifier;
use acec_engine::{Number, Value};

use crate::logic::{Bound, Count, Form, Part, Repeats, Shape, Var};
use crate::values::is_unit_of_time;

pub(super) fn size(bound: &Bound, is_tested: bool) -> (Quantifier, Value) {
    let quantifier = match (bound.exceeded, is_tested || bound.is_open.0) {
        (true, _) => Quantifier::MoreThan,
        (false, true) => Quantifier::AtLeast,
        (false, false) => Quantifier::Equal,
    };
    (quantifier, bound.least.clone())
}

pub(super) fn upper_size(bound: &Bound, is_exact: bool) -> (Quantifier, Value) {
    let reached = if is_exact {
        Quantifier::Exactly
    } else {
        Quantifier::AtMost
    };
    match bound.things() {
        Some(things) => (reached, Value::Number(things - Number::ONE)),
        None if bound.exceeded => (reached, bound.least.clone()),
        None => (Quantifier::LessThan, bound.least.clone()),
    }
}

/// The bound of a count of time as its author wrote it. Ten days are "more than 1 week", and are not
/// "at least 2 weeks". `quantifiers` has one for a plain bound, and one for the number before it.
pub(super) fn span_size(
    count: &Count,
    quantifiers: [Quantifier; 2],
) -> Option<(Quantifier, Value)> {
    let mut nouns = count.body.atoms().filter(|it| it.args == [count.var.arg()]);
    nouns.find(|it| {
        it.predicate
            .word
            .noun()
            .is_some_and(|it| is_unit_of_time(it))
    })?;
    let (things, is_next) = (count.bound.things()?, count.bound.is_next.0);
    let written = things - Number::from(u8::from(is_next));
    Some((quantifiers[usize::from(is_next)], Value::Number(written)))
}

/// The counted things of each lower and upper bound that together say "exactly".
pub(super) fn exact_counts(parts: &[Part]) -> Vec<(Var, Var)> {
    let shape = |count: &Count| Shape::of(&[], &count.matches(), Repeats::Shared);
    let pair = |pair: &[Part]| match (&pair[0].form, &pair[1].form) {
        (Form::Below(upper), Form::AtLeast(lower)) => {
            let meet =
                upper_size(&upper.bound, true) == (Quantifier::Exactly, lower.bound.least.clone());
            (meet && shape(upper) == shape(lower)).then(|| (lower.var.clone(), upper.var.clone()))
        }
        _ => None,
    };
    parts.windows(2).filter_map(pair).collect()
}

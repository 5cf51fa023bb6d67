//! Bounds as the quantifiers of a DRS.

use acec_drs::Quantifier;
use acec_engine::{Number, Value};

use crate::logic::{Bound, Count, Form, Part, Repeats, Shape, Var};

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

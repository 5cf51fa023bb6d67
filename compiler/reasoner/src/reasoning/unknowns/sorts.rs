//! What the rules expect of an input that has no values yet, and so no sort in the schema.
//!
//! The schema follows values from facts to conclusions. This goes the other way: in "the income is the
//! sum of the wages, and the income is under $900", a wage is an amount.

use std::sync::Arc;

use acec_drs::TotalKind;
use acec_engine::{Function, MONTH, SECOND, Value};
use acec_lower::logic::{Arg, Atom, Form, Phrase, Predicate, Word};
use acec_lower::{Conclusion, Implication};
use rustc_hash::FxHashSet;

use crate::reasoning::Theory;

impl Theory {
    /// A value of the sort that the rules expect in the first place of an attribute or relation.
    pub fn expected_like(&self, input: &Predicate) -> Option<Value> {
        let mut pending = vec![Arc::new(input.clone())];
        let mut seen = FxHashSet::default();
        while let Some(attribute) = pending.pop() {
            if !seen.insert(attribute.clone()) {
                continue;
            }
            for rule in self.units().flat_map(|it| &it.implications) {
                let atoms = atoms_of(rule);
                for own in atoms.iter().filter(|it| it.predicate == attribute) {
                    let alike = of_one_sort(
                        &own.args[usize::from(matches!(
                            own.predicate.word,
                            Word::Verb { places: 2.., .. }
                        ))],
                        &rule.conditions,
                    );
                    if let Some(value) = alike.iter().find_map(|it| it.as_value()) {
                        return Some(value.clone());
                    }
                    for other in &atoms {
                        let is_alike = |at: usize| alike.contains(&&other.args[at]);
                        match other.predicate.word {
                            Word::NounOf(_) if is_alike(1) => {
                                return Some(Value::Symbol("".into()));
                            }
                            Word::NounOf(_) if is_alike(0) => pending.push(other.predicate.clone()),
                            _ => {}
                        }
                    }
                }
            }
        }
        None
    }
}

fn atoms_of(rule: &Implication) -> Vec<&Atom> {
    let mut atoms = Vec::new();
    rule.conditions
        .visit(&mut |part| atoms.extend(part.as_atom()));
    atoms.extend(rule.conclusions.iter().filter_map(|it| match it {
        Conclusion::Atom(atom) => Some(atom),
        _ => None,
    }));
    atoms
}

/// The terms that comparisons, sums and totals give the same sort as `value`.
fn of_one_sort<'a>(value: &'a Arg, conditions: &'a Phrase) -> Vec<&'a Arg> {
    let mut groups = Vec::new();
    conditions.visit(&mut |part| match &part.form {
        Form::Compare(left, comparison, right) if comparison.text_test().is_none() => {
            groups.push([terms(left), terms(right)].concat());
        }
        Form::Total(total) if total.kind != TotalKind::Number => {
            groups.push(vec![&total.of, &total.result])
        }
        _ => {}
    });
    // A date and a length of time meet in one sum, and 0 goes with every amount.
    let is_time = |it: &&Arg| match it.as_value() {
        Some(Value::Quantity { unit, .. }) => [SECOND, MONTH].contains(&&**unit),
        other => matches!(other, Some(Value::Date(_))),
    };
    groups.retain(|it| it.len() == 2 || !it.iter().any(is_time));
    let mut alike = vec![value];
    while let Some(at) = (groups.iter()).position(|it| {
        it.iter()
            .any(|it| it.as_var().is_some() && alike.contains(it))
    }) {
        alike.extend(groups.swap_remove(at));
    }
    alike.retain(|it| it.as_value() != Some(&Value::from(0)));
    alike
}

/// The terms of a calculation that have the sort of its result.
fn terms(arg: &Arg) -> Vec<&Arg> {
    let is_factor = |it: &Arg| matches!(it, Arg::Value(Value::Number(_)));
    match arg {
        Arg::Apply(Function::Add | Function::Subtract, parts) => {
            parts.iter().flat_map(terms).collect()
        }
        Arg::Apply(Function::Multiply | Function::Divide, parts) if is_factor(&parts[1]) => {
            terms(&parts[0])
        }
        Arg::Apply(Function::Multiply, parts) if is_factor(&parts[0]) => terms(&parts[1]),
        Arg::Apply(..) => Vec::new(),
        Arg::Var(_) | Arg::Value(_) => vec![arg],
    }
}

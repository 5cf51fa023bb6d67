//! Rules whose conditions differ only in a bare number, which means "at least" in each.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::mem::discriminant;

use acec_engine::{Number, Value};
use acec_lower::logic::{Form, Phrase};
use acec_lower::{Problem, Site};
use acec_stdlib::messages::CHOSEN_MEANING;
use rustc_hash::FxBuildHasher;

use super::Suspicion;
use crate::reasoning::Theory;

pub fn suspicions(theory: &Theory) -> Vec<Suspicion> {
    let mut alike = BTreeMap::<u64, Vec<(Number, Site)>>::new();
    for rule in theory.units().flat_map(|it| &it.implications) {
        if let Some(number) = bare_number(&rule.conditions, theory.wording_at(rule.site)) {
            let rules = alike.entry(all_but_numbers(&rule.conditions)).or_default();
            rules.push((number, rule.site));
        }
    }
    let mut found = Vec::new();
    for rules in alike.values_mut() {
        rules.sort();
        for pair in rules.windows(2).filter(|it| it[0].0 < it[1].0) {
            let [low, high] = [0, 1].map(|at| Value::Number(pair[at].0.clone()));
            let message = format!(
                "`{low}` in a condition means `at least {low}`, so this rule also applies where \
                 there are {high}"
            );
            let help = format!("write `exactly {low}`, or `at least {low}` if that is meant");
            let problem = Problem::new(CHOSEN_MEANING, pair[0].1, message).help(help);
            let label = format!("this has the same condition with `{high}`");
            found.push(Suspicion::new(problem, pair[1].1, label));
        }
    }
    found
}

/// The number of a condition's only count, if no word such as "at least" stands before it.
fn bare_number(conditions: &Phrase, sentence: &str) -> Option<Number> {
    let counts = conditions.parts.iter().map(|it| &it.form);
    let counts = counts.filter(|it| matches!(it, Form::AtLeast(_) | Form::Below(_)));
    match Vec::from_iter(counts)[..] {
        [Form::AtLeast(count)] if !count.bound.is_open.0 => match &count.bound.least {
            Value::Number(number) => Some(number.clone()),
            _ => None,
        },
        // "1 child" has the logic of "a child", so only the text tells them apart.
        [] => {
            let words = sentence.split_whitespace();
            let words = Vec::from_iter(words.map(|it| it.trim_end_matches([',', '.'])));
            let is_noun = |word: &str| {
                let mut nouns = conditions.atoms().filter_map(|it| it.predicate.word.noun());
                nouns.any(|it| &**it == word)
            };
            let counts_one = |it: &[&str]| ["1", "one"].contains(&it[0]) && is_noun(it[1]);
            words.windows(2).any(counts_one).then_some(Number::ONE)
        }
        _ => None,
    }
}

/// A hash of the words and values of the conditions, in whatever order, without their counts.
fn all_but_numbers(conditions: &Phrase) -> u64 {
    let mut sum = 0u64;
    let tested = conditions.parts.iter();
    for part in tested.filter(|it| !matches!(it.form, Form::Default(_))) {
        Phrase::from(part.clone()).visit(&mut |part| {
            if !matches!(part.form, Form::AtLeast(_)) {
                let values = Vec::from_iter(part.contents().0.into_iter().map(|it| it.as_value()));
                let predicate = part.as_atom().map(|it| &it.predicate);
                let key = (discriminant(&part.form), predicate, values);
                sum = sum.wrapping_add(FxBuildHasher.hash_one(key));
            }
        });
    }
    sum
}

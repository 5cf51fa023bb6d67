//! Tries the conditions of a phrase one after another, to find each that fails.

use acec_engine::Comparison;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Substitution, Vars, Word};

use super::inquiry::Inquiry;
use crate::diagnostics::Error;

/// How the conditions of a phrase fare.
#[derive(Default)]
pub(super) struct Trial {
    /// The conditions that hold together.
    pub holding: Phrase,
    /// A match of `holding`.
    pub values: Substitution,
    pub failing: Vec<Condition>,
}

impl Trial {
    /// The atoms that hold, with their values.
    pub fn facts(&self) -> Vec<Atom> {
        let holding = self.holding.instantiated(&self.values);
        holding.atoms().cloned().collect()
    }
}

/// One condition as an author would count them, such as "owns a red car".
#[derive(Clone)]
pub(super) struct Condition {
    pub part: Part,
    /// The nouns and adjectives of the things that `part` brings in.
    pub nouns: Vec<Part>,
    /// The variables that the conditions before it gave values.
    known: Vars,
}

impl Condition {
    pub fn phrase(&self) -> Phrase {
        Phrase::of(self.nouns.iter().chain([&self.part]).cloned().collect())
    }

    /// The values of the things that it shares with the conditions before it.
    pub fn values(&self, trial: &Trial) -> Substitution {
        let known = self.known.iter();
        known
            .filter_map(|var| Some((var.id, trial.values.get(&var.id)?.clone())))
            .collect()
    }
}

impl Inquiry<'_> {
    /// Goes on after a failure, until `most` conditions have failed. A condition about a thing that
    /// only a failed one would have brought in is passed over.
    pub fn try_conditions(&mut self, phrase: &Phrase, most: usize) -> Result<Trial, Error> {
        let (mut trial, mut absent) = (Trial::default(), Vars::default());
        let mut pending = in_working_order(phrase);
        while !pending.is_empty() && trial.failing.len() < most {
            let (part, known) = (pending.remove(0).clone(), trial.holding.free_vars());
            let mut new = part.free_vars();
            new.retain(|it| !known.contains(it));
            let is_about_new = |it: &mut &Part| {
                part.as_atom().is_some() && new.iter().any(|var| describes(it, &var.arg()))
            };
            let nouns = pending.extract_if(.., is_about_new).cloned().collect();
            if new.iter().any(|it| absent.contains(it)) {
                absent.extend(new);
                continue;
            }
            let condition = Condition { part, nouns, known };
            let holding = trial.holding.clone().and(condition.phrase());
            match self.first(&closed(holding.clone()))? {
                Some(hit) => (trial.holding, trial.values) = (holding, hit.values),
                None => {
                    absent.extend(new);
                    trial.failing.push(condition);
                }
            }
        }
        Ok(trial)
    }
}

/// The phrase for some values of its free variables.
pub(super) fn closed(mut phrase: Phrase) -> Phrase {
    phrase.locals.extend(phrase.free_vars());
    phrase
}

/// Whether a part is a plain noun or adjective of a thing.
fn describes(part: &Part, thing: &Arg) -> bool {
    part.as_atom().is_some_and(|atom| {
        matches!(atom.predicate.word, Word::Noun(_) | Word::Adjective { .. })
            && atom.args == [thing.clone()]
    })
}

/// The author's order, but with each test after the conditions that give its variables values, and
/// each noun after a condition that ties its thing to the rest.
fn in_working_order(phrase: &Phrase) -> Vec<&Part> {
    let (mut pending, mut ordered) = (Vec::from_iter(&phrase.parts), Vec::new());
    let mut known = Vars::default();
    while !pending.is_empty() {
        let is_ready = |part: &&Part| {
            let unknown = Vec::from_iter(
                part.free_vars()
                    .into_iter()
                    .filter(|it| !known.contains(it)),
            );
            let is_result = |arg: &Arg| matches!(&unknown[..], [only] if *arg == only.arg());
            match &part.form {
                Form::Atom(atom)
                    if atom
                        .clause()
                        .and_then(Arg::as_var)
                        .is_some_and(|it| unknown.contains(it)) =>
                {
                    false
                }
                _ if unknown.is_empty() => true,
                Form::Atom(atom) => atom.args.len() > unknown.len(),
                Form::Compare(left, Comparison::Equal, right) => {
                    is_result(left) || is_result(right)
                }
                Form::Total(total) => is_result(&total.result),
                _ => false,
            }
        };
        let gives_values =
            |part: &&Part| matches!(part.form, Form::Atom(_) | Form::Or(_) | Form::Element(..));
        let next = pending
            .iter()
            .position(is_ready)
            .or_else(|| pending.iter().position(gives_values))
            .or_else(|| (pending.iter()).position(|it| matches!(it.form, Form::AtLeast(_))));
        let part = pending.remove(next.unwrap_or(0));
        known.extend(part.free_vars());
        ordered.push(part);
    }
    ordered
}

//! What a statement compares or calculates: decided at once, refused, or left to the model.

use acec_drs::Modal;
use acec_engine::{Comparison, Limit, NoValue, Test, Value};
use acec_stdlib::constructs;
use acec_stdlib::messages::LIMIT;

use super::Conclusion;
use super::flatten::Flattener;
use super::unnamed::Maker;
use super::warnings::BIND_IT_FIRST;
use crate::logic::{Arg, Form, Part, Phrase, Vars, Word, is_partial};
use crate::problem::Problem;

const NO_VALUE_GIVEN: &str =
    "this calculates with, or compares, a thing that it brings in itself, and so has no value";

impl Flattener<'_> {
    /// Refuses a duty about the size of a thing that has no value: no breach could ever be found.
    pub fn check_duties(&mut self, phrase: &Phrase, unnamed: &Vars) {
        let is_unnamed = |arg: &Arg| match arg {
            Arg::Var(var) => unnamed.contains(var) && !var.imagined.0,
            _ => arg
                .as_value()
                .and_then(Maker::of)
                .is_some_and(|it| !it.is_imagined),
        };
        let orders_unnamed = |form: &Form| match form {
            Form::Compare(left, comparison, right) => {
                is_partial(*comparison) && [left, right].into_iter().any(is_unnamed)
            }
            _ => false,
        };
        for part in &phrase.parts {
            let is_empty_duty = match &part.form {
                Form::Atom(atom) if atom.predicate.modals == [Modal::Must] => {
                    matches!(atom.predicate.word, Word::Comparison(it) if is_partial(it))
                        && atom.args.iter().any(is_unnamed)
                }
                Form::Not(modals, denied) => !modals.is_empty() && denied.has(orders_unnamed),
                _ => false,
            };
            if is_empty_duty {
                let problem = Problem::refusal(
                    constructs::EXPR_AS_DATA,
                    self.unit.site(part.place()),
                    NO_VALUE_GIVEN,
                );
                self.problems.push(problem.help(BIND_IT_FIRST));
            }
        }
    }

    /// Refuses calculations and comparisons that can never have a value.
    pub fn check_values(&mut self, phrase: &Phrase, unnamed: &Vars) {
        let is_unnamed = |arg: &Arg| {
            let mut found = false;
            arg.visit(&mut |leaf| {
                found |= leaf.as_var().is_some_and(|it| unnamed.contains(it))
                    || leaf.as_value().is_some_and(|it| !Test::Named.holds(it));
            });
            found
        };
        for part in &phrase.parts {
            let (left, right, is_identity) = match &part.form {
                Form::Compare(left, comparison, right) => {
                    (left, right, *comparison == Comparison::Equal)
                }
                Form::Element(left, right) => (left, right, false),
                _ => continue,
            };
            let needs_value = |arg: &&Arg| !is_identity || arg.calculates();
            let site = self.unit.site(part.place());
            let refusal = |message| Problem::refusal(constructs::EXPR_AS_DATA, site, message);
            if [left, right]
                .into_iter()
                .filter(needs_value)
                .any(is_unnamed)
            {
                self.problems
                    .push(refusal(NO_VALUE_GIVEN).help(BIND_IT_FIRST));
            } else if let Some(cause) = [left, right].into_iter().find_map(why_no_value) {
                self.problems.push(match cause {
                    NoValue::Undefined => refusal("this calculation has no value"),
                    NoValue::TooLarge => {
                        Problem::new(LIMIT, site, format!("this sentence {}", Limit::ValueSize))
                    }
                });
            }
        }
    }

    /// The check that is left for the model, unless the part is plainly true or false.
    pub fn check(&mut self, part: Part, is_stated: bool) -> Option<Conclusion> {
        self.check_values(&part.clone().into(), &Vars::default());
        let args = part.contents().0;
        let is_named = |arg: &&Arg| arg.as_value().is_some_and(|it| Test::Named.holds(it));
        if !is_stated || !args.iter().all(is_named) {
            return Some(Conclusion::Check(part));
        }
        match (part.evaluate(), &part.form) {
            (Some(true), _) => {}
            (Some(false), Form::Compare(_, Comparison::Equal, _)) => {
                self.contradiction(
                    part.place(),
                    "this says that two different things are the same",
                );
            }
            (Some(false), _) => self.contradiction(part.place(), "this is plainly false"),
            (None, _) => {
                let (site, message) = (self.unit.site(part.place()), "these cannot be compared");
                self.problems
                    .push(Problem::refusal(constructs::EXPR_AS_DATA, site, message));
            }
        }
        None
    }
}

/// A calculation on values alone that is still not a value.
fn why_no_value(arg: &Arg) -> Option<NoValue> {
    let Arg::Apply(function, arguments) = arg else {
        return None;
    };
    let values: Option<Vec<Value>> = arguments.iter().map(|it| it.as_value().cloned()).collect();
    values.map_or_else(
        || arguments.iter().find_map(why_no_value),
        |it| function.apply(&it).err(),
    )
}

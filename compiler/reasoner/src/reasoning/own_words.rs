//! Phrases in the words of a policy's owner.

use acec_drs::TotalKind;
use acec_engine::{Comparison, Function, Number, SECOND, Value};
use acec_english::{Habits, PERCENT};
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Word};
use acec_stdlib::units::CLOCK;
use rustc_hash::FxHashSet;

use super::Theory;
use super::words::Words;

impl Theory {
    /// How all the texts are written.
    pub(super) fn habits(&self) -> Habits {
        let mut all = Habits::default();
        for (id, lowered) in &self.lowered {
            if let Some(text) = self.content(id.0).and_then(|it| it.text()) {
                all.extend(lowered.habits.get_or_init(|| Habits::of(&text.discourse)));
            }
        }
        all
    }
}

/// Whether the sides of an "or" are only the wordings in which a policy gives one test. Those come
/// from the same words, and so have the same places and constants.
pub(super) fn are_wordings(sides: &[Phrase]) -> bool {
    let origin = |side| {
        let (mut places, mut constants) = (FxHashSet::default(), FxHashSet::default());
        Phrase::visit(side, &mut |part| {
            places.insert(part.place());
            constants.extend(part.contents().0.into_iter().filter_map(Arg::as_value));
        });
        (places, constants)
    };
    let has_places = sides.iter().all(|it| it.place().token.is_some());
    has_places && sides.windows(2).all(|it| origin(&it[0]) == origin(&it[1]))
}

/// The two values of a "lesser of" or "greater of", the word, and the result.
pub(super) fn extreme(sides: &[Phrase]) -> Option<([&Arg; 2], &'static str, &Arg)> {
    let [first, second] = sides else { return None };
    let ([test, takes_left], [opposite, takes_right]) = (&first.parts[..], &second.parts[..])
    else {
        return None;
    };
    let (Form::Compare(left, comparison, right), Form::Compare(result, Comparison::Equal, _)) =
        (&test.form, &takes_left.form)
    else {
        return None;
    };
    let word = match comparison {
        Comparison::AtMost => "lesser",
        Comparison::AtLeast => "greater",
        _ => return None,
    };
    let is_choice = opposite.form
        == Form::Compare(left.clone(), comparison.negation(), right.clone())
        && takes_left.form == Form::equal(result.clone(), left.clone())
        && takes_right.form == Form::equal(result.clone(), right.clone());
    is_choice.then_some(([left, right], word, result))
}

/// Whether an atom only gives a thing a noun or an adjective.
pub(super) fn is_description(atom: &Atom) -> bool {
    matches!(atom.predicate.word, Word::Noun(_) | Word::Adjective { .. })
        && atom.args.len() == 1
        && atom.predicate.modifiers.is_empty()
}

fn keep_first_wordings(phrase: &mut Phrase) {
    for mut part in std::mem::take(&mut phrase.parts) {
        let is_one_test = matches!(&part.form, Form::Or(sides) if are_wordings(sides));
        part.contents_mut()
            .1
            .into_iter()
            .for_each(keep_first_wordings);
        match part.form {
            Form::Or(mut sides) if is_one_test => phrase.append(sides.remove(0)),
            _ => phrase.parts.push(part),
        }
    }
}

fn as_time(arg: &mut Arg) {
    if let Arg::Value(Value::Quantity { unit, .. }) = arg
        && &**unit == SECOND
    {
        *unit = CLOCK.into();
    }
}

fn is_time(arg: &Arg) -> bool {
    match arg {
        Arg::Value(Value::Quantity { unit, .. }) => &**unit == CLOCK,
        Arg::Apply(Function::Add | Function::Subtract, sides) => {
            is_time(&sides[0]) != is_time(&sides[1])
        }
        _ => false,
    }
}

impl Words<'_> {
    /// The phrase with one wording of each test, and its comparisons last and in their own units.
    pub(super) fn as_owner_would_say(&self, phrase: &Phrase) -> Phrase {
        let mut said = phrase.clone();
        keep_first_wordings(&mut said);
        let is_idle = |part: &Part| matches!(&part.form, Form::Compare(a, Comparison::AtLeast | Comparison::AtMost, b) if a == b);
        if said.atoms().next().is_some() {
            said.parts.retain(|it| !is_idle(it));
        }
        // A permission is tested together with the absence of its prohibition, which goes without saying.
        let is_unforbidden = |part: &Part| matches!(&part.form, Form::Unprovable(it) if it.parts.iter().any(|it| matches!(it.form, Form::Not(..))));
        if !said.parts.iter().all(is_unforbidden) {
            said.parts.retain(|it| !is_unforbidden(it));
        }
        said.parts
            .sort_by_key(|it| matches!(it.form, Form::Compare(..)));
        let holders = Vec::from_iter(phrase.atoms().chain(&self.context));
        for part in &mut said.parts {
            if let Form::Compare(left, _, right) = &mut part.form {
                let mut sides = [left, right];
                sides
                    .iter_mut()
                    .for_each(|it| self.show_as_held(it, &holders));
                if sides.iter().any(|it| is_time(it)) {
                    sides.into_iter().for_each(as_time);
                }
            } else if let Form::Total(total) = &mut part.form
                && total.kind != TotalKind::Number
                && let Some(mut holder) = total.giver().cloned()
            {
                holder.args[0] = total.result.clone();
                self.show_as_held(&mut total.result, &[&holder]);
            }
        }
        said
    }

    /// Makes a percentage or a time of day of each value that one of the atoms holds as such.
    fn show_as_held(&self, arg: &mut Arg, holders: &[&Atom]) {
        let own_units = self.theory.linked().background.own_units.as_ref();
        let is_percentage = |it: &&Atom| {
            it.args.first() == Some(arg)
                && it
                    .predicate
                    .word
                    .noun()
                    .is_some_and(|it| self.habits().is_in_percent(it))
        };
        let is_on_the_clock = |(amount, atom): (&Number, &Atom)| {
            let alone = Phrase::default().with(Form::Atom(atom.clone()));
            atom.args.contains(arg)
                && own_units.is_some_and(|it| it.of_phrase(&alone).shown(amount, SECOND).0 == CLOCK)
        };
        match &*arg {
            Arg::Value(Value::Number(number)) if holders.iter().any(is_percentage) => {
                let amount = number * Number::from(100u8);
                *arg = Arg::Value(Value::Quantity {
                    amount,
                    unit: PERCENT.into(),
                });
            }
            Arg::Value(Value::Quantity { amount, .. })
                if holders.iter().any(|it| is_on_the_clock((amount, it))) =>
            {
                as_time(arg)
            }
            _ => {}
        }
        if let Arg::Apply(_, arguments) = arg {
            arguments
                .iter_mut()
                .for_each(|it| self.show_as_held(it, holders));
        }
    }
}

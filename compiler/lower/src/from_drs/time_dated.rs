//! Statements that hold on some days only.
//!
//! A dated statement is a relation of its own, which does not entail the plain one. A rule gives the
//! plain one while Today lies within the dates, and a test on another day reads the dates itself.

use acec_drs::Place;
use acec_engine::Comparison::{AtMost, Equal, Less, NotEqual};
use acec_engine::Value;
use acec_stdlib::time::{BY, FROM, ON, UNTIL, VALUE_FROM, VALUE_ON};

use super::Reader;
use super::time::{compare, object, phrase, rephrased};
use super::time_rates::amount_position;
use crate::logic::{Arg, Atom, Form, Part, Phrase};
use crate::values::gap;

fn with(plain: &Atom, dates: &[(&str, &Arg)]) -> Form {
    Form::Atom(rephrased(plain, &[], dates))
}

/// Whether a subject is a value, as in "the rate is 20%".
fn is_amount(subject: &Arg) -> bool {
    matches!(
        subject,
        Arg::Value(Value::Number(_) | Value::Quantity { .. })
    )
}

/// The test that a value with a start is not that of an empty cell.
pub(super) fn has_value(atom: &Atom, from: &str) -> Option<Form> {
    let value = atom.args.get(amount_position(atom))?;
    (from == VALUE_FROM && value.as_var().is_some())
        .then(|| compare(value, NotEqual, &Arg::Value(gap())))
}

impl Reader {
    /// What follows from a dated claim.
    pub(super) fn while_it_lasts(&mut self, atom: &Atom, place: Place) -> Option<Phrase> {
        let mut starts = [FROM, VALUE_FROM].into_iter();
        let start = starts.find_map(|it| Some((it, object(atom, it)?)));
        let end = object(atom, UNTIL);
        start.map(|it| it.1).or(end)?;
        let (plain, today) = (
            rephrased(atom, &[FROM, VALUE_FROM, UNTIL], &[]),
            self.today(),
        );
        let mut implied = Phrase::default();
        let is_attribute = (self.attributes.iter()).any(|it| it.0.predicate == atom.predicate);
        let holds = match (start, end) {
            (None, _) if is_attribute || is_amount(&atom.args[0]) => {
                self.until_only(&plain, VALUE_FROM, &today, place)
            }
            (None, _) => self.until_only(&plain, FROM, &today, place),
            (Some((from, _)), Some(Arg::Value(_))) => {
                let [first, last] = ["start", "end"].map(|it| self.supply.fresh(it));
                let mut forms = vec![
                    with(&plain, &[(from, &first.arg()), (UNTIL, &last.arg())]),
                    compare(&first.arg(), AtMost, &today),
                    compare(&today, AtMost, &last.arg()),
                ];
                forms.extend(self.not_replaced(&plain, from, Some(&first.arg()), &today, place));
                forms.extend(has_value(&plain, from));
                phrase(&[&first, &last], forms, place)
            }
            (Some((from, first)), end) => {
                // A row whose end is empty still has its start.
                implied
                    .parts
                    .extend(end.map(|_| with(&plain, &[(from, first)]).at(place)));
                self.begun(&plain, from, &today, place)
            }
        };
        if start.is_some_and(|it| it.0 == VALUE_FROM) {
            implied.parts.extend(self.when_empty(atom, place));
        }
        if is_attribute {
            self.attributes.push((plain.clone(), place));
        }
        let conclusion = Form::Atom(plain).at(place).into();
        implied.parts.push(Form::Every(holds, conclusion).at(place));
        Some(implied)
    }

    /// A row whose value is empty still ends the value before it, so it is kept with its gap.
    fn when_empty(&self, atom: &Atom, place: Place) -> Vec<Part> {
        let value = &atom.args[amount_position(atom)];
        if !self.cells.iter().any(|it| it.1.arg() == *value) {
            return Vec::new();
        }
        let open_ended = object(atom, UNTIL).map(|_| rephrased(atom, &[UNTIL], &[]));
        let kept = |atom: Atom| {
            let is_empty = phrase(&[], [compare(value, Equal, &Arg::Value(gap()))], place);
            Form::Every(is_empty, Form::Atom(atom).at(place).into()).at(place)
        };
        open_ended
            .into_iter()
            .chain([atom.clone()])
            .map(kept)
            .collect()
    }

    /// The test that an atom makes on the day that it names.
    pub(super) fn on_its_day(&mut self, atom: &Atom, place: Place) -> Option<Phrase> {
        let mut named = [ON, VALUE_ON, BY].into_iter();
        let (preposition, day) = named.find_map(|it| Some((it, object(atom, it)?)))?;
        let plain = rephrased(atom, &[preposition], &[]);
        let from = if preposition == VALUE_ON {
            VALUE_FROM
        } else {
            FROM
        };
        let [first, last] = ["start", "end"].map(|it| self.supply.fresh(it));
        let (started, ends) = (
            with(&plain, &[(from, &first.arg())]),
            with(&plain, &[(UNTIL, &last.arg())]),
        );
        let unless = |reader: &mut Self, var, form: &Form| {
            Form::Unprovable(phrase(&[var], [form.clone()], place).renamed(&mut reader.supply))
        };
        let mut undated = vec![Form::Atom(plain.clone())];
        let mut sides = match preposition {
            BY => {
                let has_no_start = unless(self, &first, &started);
                vec![
                    phrase(
                        &[&first],
                        [started, compare(&first.arg(), AtMost, day)],
                        place,
                    ),
                    phrase(&[&last], [ends, has_no_start], place),
                ]
            }
            _ => {
                undated.extend([unless(self, &first, &started), unless(self, &last, &ends)]);
                vec![
                    self.begun(&plain, from, day, place),
                    self.until_only(&plain, from, day, place),
                ]
            }
        };
        sides.push(phrase(&[], undated, place));
        Some(Form::Or(sides).at(place).into())
    }

    /// It started by the day, and had not ended before it.
    fn begun(&mut self, plain: &Atom, from: &str, day: &Arg, place: Place) -> Phrase {
        let [first, last] = ["start", "end"].map(|it| self.supply.fresh(it));
        let ended = [
            with(plain, &[(from, &first.arg()), (UNTIL, &last.arg())]),
            compare(&last.arg(), Less, day),
        ];
        let mut forms = vec![
            with(plain, &[(from, &first.arg())]),
            compare(&first.arg(), AtMost, day),
            Form::Unprovable(phrase(&[&last], ended, place)),
        ];
        forms.extend(self.not_replaced(plain, from, Some(&first.arg()), day, place));
        forms.extend(has_value(plain, from));
        phrase(&[&first], forms, place)
    }

    /// It has no start, and had not ended before the day.
    fn until_only(&mut self, plain: &Atom, from: &str, day: &Arg, place: Place) -> Phrase {
        let last = self.supply.fresh("end");
        let mut forms = vec![
            with(plain, &[(UNTIL, &last.arg())]),
            compare(day, AtMost, &last.arg()),
        ];
        for from in [FROM, VALUE_FROM] {
            let first = self.supply.fresh("start");
            let started = with(plain, &[(from, &first.arg()), (UNTIL, &last.arg())]);
            forms.push(Form::Unprovable(phrase(&[&first], [started], place)));
        }
        forms.extend(self.not_replaced(plain, from, None, day, place));
        phrase(&[&last], forms, place)
    }

    /// No value with a later start holds on the day. Only an attribute's value is ever replaced.
    fn not_replaced(
        &mut self,
        plain: &Atom,
        from: &str,
        first: Option<&Arg>,
        day: &Arg,
        place: Place,
    ) -> Option<Form> {
        if from != VALUE_FROM {
            return None;
        }
        let [value, later, last] = ["value", "start", "end"].map(|it| self.supply.fresh(it));
        let mut other = rephrased(plain, &["per"], &[(from, &later.arg())]);
        other.args[amount_position(plain)] = value.arg();
        let ended = [
            with(&other, &[(UNTIL, &last.arg())]),
            compare(&last.arg(), Less, day),
        ];
        let forms = [Form::Atom(other)]
            .into_iter()
            .chain(first.map(|it| compare(it, Less, &later.arg())))
            .chain([
                compare(&later.arg(), AtMost, day),
                Form::Unprovable(phrase(&[&last], ended, place)),
            ]);
        Some(Form::Unprovable(phrase(&[&value, &later], forms, place)))
    }
}

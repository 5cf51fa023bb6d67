//! Years and months as values, and the shape of a value that is looked up for a day or a period.

use acec_engine::{Calendar, Comparison, Function, Value};
use acec_stdlib::time::{EACH_MONTH, EACH_YEAR, VALUE_FROM};

use super::{Arg, Atom, Form, Internal, Modifier, Part, Phrase, Predicate, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Period {
    Year,
    Month,
}

impl Period {
    pub(crate) fn of_variable(name: &str) -> Option<Self> {
        match name {
            EACH_YEAR => Some(Self::Year),
            EACH_MONTH => Some(Self::Month),
            _ => None,
        }
    }

    /// The relation of the periods of this length that a rule or the question names.
    pub(crate) fn range(self) -> Predicate {
        Predicate::plain(Word::Internal(Internal::Period(self)))
    }

    /// The term for the period of this length in which a day or a period lies.
    pub(crate) fn of(self, inner: Arg) -> Arg {
        let (function, part) = match self {
            Self::Year => (Calendar::Number, "year"),
            Self::Month => (Calendar::Name, "month and year"),
        };
        let arguments = vec![inner, Arg::Value(Value::Text(part.into()))];
        Arg::apply(Function::Calendar(function), arguments)
    }

    /// `None` if the value lies in no one such period.
    pub(crate) fn around(self, inner: &Value) -> Option<Value> {
        let is_longer = self == Self::Month && matches!(inner, Value::Number(_));
        let period = self.of(Arg::Value(inner.clone()));
        period.as_value().filter(|_| !is_longer).cloned()
    }
}

impl Phrase {
    /// The values after "in", some of which may be years or months. What lies in a year is found
    /// by comparing its own year with that one.
    pub(crate) fn values_after_in(&self) -> Vec<&Value> {
        let mut values = Vec::new();
        self.visit(&mut |part| {
            if let Form::Compare(
                Arg::Apply(Function::Calendar(Calendar::Number | Calendar::Name), _),
                Comparison::Equal,
                Arg::Value(period),
            ) = &part.form
            {
                values.push(period);
            }
            let timed = part
                .as_atom()
                .filter(|it| !it.predicate.modifiers.is_empty());
            for (modifier, object) in timed.map_or(Vec::new(), Atom::modifiers) {
                if matches!(modifier, Modifier::Preposition(it) if &**it == "in") {
                    values.extend(object.and_then(Arg::as_value));
                }
            }
        });
        values
    }
}

impl Part {
    /// For an "or" that tries one word with each of its dates or periods, the first such atom.
    pub fn as_timed_test(&self) -> Option<&Atom> {
        let Form::Or(sides) = &self.form else {
            return None;
        };
        let first = sides.first()?.parts.first()?;
        let atom = first
            .as_atom()
            .filter(|it| !it.predicate.modifiers.is_empty())?;
        let is_alike = |side: &Phrase| {
            let own = side.parts.first().filter(|it| it.place() == first.place());
            own.and_then(Part::as_atom)
                .is_some_and(|it| it.predicate.word == atom.predicate.word)
        };
        sides.iter().all(is_alike).then_some(atom)
    }

    /// For an "or" that looks up a value on a day, or a rate for a period, the fact that would give it.
    pub(crate) fn as_lookup(&self) -> Option<Atom> {
        let Form::Or(sides) = &self.form else {
            return None;
        };
        let converts = |form: &Form| {
            let is_factor =
                |it: &Arg| matches!(it, Arg::Apply(Function::Calendar(Calendar::Periods), _));
            matches!(form, Form::Compare(_, _, Arg::Apply(_, factors)) if factors.iter().any(is_factor))
        };
        match &sides.first()?.parts[..] {
            [only] if sides.get(1)?.has(converts) => {
                only.as_atom().cloned().or_else(|| only.as_lookup())
            }
            [_, begun, ..] => {
                let mut atom = self.as_timed_test()?.clone();
                let Form::Compare(start, Comparison::AtMost, day) = &begun.form else {
                    return None;
                };
                let changes = Modifier::Preposition(VALUE_FROM.into());
                atom.predicate.modifiers.contains(&changes).then_some(())?;
                *atom.args.iter_mut().find(|it| *it == start)? = day.clone();
                Some(atom)
            }
            _ => None,
        }
    }
}

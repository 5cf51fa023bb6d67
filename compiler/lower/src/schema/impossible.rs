//! Conditions that contradict themselves, whatever the facts are.

use acec_drs::Place;
use acec_engine::{Comparison, Value};

use crate::logic::{Arg, Form, Part, Phrase};

/// How many comparisons of one conjunction are held against each other.
const MAX_COMPARED: usize = 64;

pub enum Impossible {
    /// A value is to be greater than itself, less than itself, or other than itself.
    AgainstItself(Place),
    /// Two comparisons leave no value between them.
    Bounds(Place, Place),
    /// One statement is to hold, and not to be provable.
    BothWays(Place, Place),
}

/// A comparison, as `low < high` or `low <= high`.
struct Below<'a> {
    low: &'a Arg,
    high: &'a Arg,
    is_strict: bool,
    place: Place,
}

/// What is impossible in a phrase, and in each phrase inside it.
pub fn impossible(phrase: &Phrase) -> Vec<Impossible> {
    let mut found = Vec::from_iter(in_conjunction(&phrase.parts));
    phrase.visit(&mut |part| {
        // The phrase of a default is a copy of its conclusion.
        if !matches!(part.form, Form::Default(_)) {
            let inner = part.contents().1.into_iter();
            found.extend(inner.filter_map(|it| in_conjunction(&it.parts)));
        }
    });
    found
}

fn in_conjunction(parts: &[Part]) -> Option<Impossible> {
    let mut bounds = Vec::new();
    for part in parts {
        let place = part.place();
        match &part.form {
            Form::Compare(Arg::Value(_), _, Arg::Value(_)) => {}
            Form::Compare(left, comparison, right) => {
                let below = |low, high, is_strict| Below {
                    low,
                    high,
                    is_strict,
                    place,
                };
                match comparison {
                    Comparison::Less | Comparison::Greater | Comparison::NotEqual
                        if left == right =>
                    {
                        return Some(Impossible::AgainstItself(place));
                    }
                    Comparison::Less => bounds.push(below(left, right, true)),
                    Comparison::AtMost => bounds.push(below(left, right, false)),
                    Comparison::Greater => bounds.push(below(right, left, true)),
                    Comparison::AtLeast => bounds.push(below(right, left, false)),
                    Comparison::Equal
                    | Comparison::NotEqual
                    | Comparison::Passes(_)
                    | Comparison::Fails(_) => {}
                }
            }
            Form::Unprovable(inner) => {
                let own = |it: &Part| parts.iter().find(|own| *own == it);
                let all: Option<Vec<&Part>> = inner.parts.iter().map(own).collect();
                if let Some(held) = all.as_ref().and_then(|it| it.last()) {
                    return Some(Impossible::BothWays(inner.place(), held.place()));
                }
            }
            _ => {}
        }
    }
    bounds.truncate(MAX_COMPARED);
    let mut pairs = bounds
        .iter()
        .flat_map(|a| bounds.iter().map(move |b| (a, b)));
    let (a, b) = pairs.find(|(a, b)| a.excludes(b))?;
    let (first, second) = (a.place.min(b.place), a.place.max(b.place));
    Some(Impossible::Bounds(second, first))
}

impl Below<'_> {
    /// Whether `low < x` here, and `x < high` in the other, leave no `x`.
    fn excludes(&self, other: &Self) -> bool {
        let is_strict = self.is_strict || other.is_strict;
        let order = match (self.low, other.high) {
            (Arg::Value(low), Arg::Value(high)) => Value::order(low, high),
            (low, high) => (low == high).then_some(std::cmp::Ordering::Equal),
        };
        self.high == other.low
            && self.high.as_value().is_none()
            && order.is_some_and(|it| it.is_gt() || it.is_eq() && is_strict)
    }
}

//! "For 3 weeks" counts three things, and still is more than "for 10 days".

use acec_engine::{Comparison, Function, Number, SECOND, Value};

use super::{Linked, RuleLinker};
use crate::logic::{Arg, Atom, Count, Form, Internal, Phrase, Predicate, Var, Word};
use crate::values::quantity;

const DAY: u32 = 86_400;

/// The length of a unit of time.
enum Length {
    Seconds(Number),
    Months(Number),
}

impl Length {
    fn of_noun(predicate: &Predicate) -> Option<Self> {
        let Word::Noun(noun) = &predicate.word else {
            return None;
        };
        match quantity(&Number::ONE, noun) {
            Value::Quantity { amount, unit } if &*unit == SECOND => Some(Self::Seconds(amount)),
            Value::Quantity { amount, unit } if &*unit == "month" => Some(Self::Months(amount)),
            _ => None,
        }
    }

    /// How many of `other` this surely is. Months have no fixed length in days.
    fn surely(&self, other: &Self) -> Number {
        let seconds = |months: &Number, [of_month, of_year]: [u32; 2]| match months.is_one() {
            true => Number::from(of_month * DAY),
            false => Number::from(of_year * DAY),
        };
        match (self, other) {
            (Self::Seconds(a), Self::Seconds(b)) | (Self::Months(a), Self::Months(b)) => a / b,
            (Self::Months(a), Self::Seconds(b)) => seconds(a, [28, 365]) / b,
            (Self::Seconds(a), Self::Months(b)) => a / seconds(b, [31, 366]),
        }
    }

    fn is_multiple_of(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.surely(other).is_int()
    }
}

/// The matches of a count of time, with another unit in the place of its own.
struct Respelt {
    matches: Phrase,
    /// How many of the count's units one of the others surely is.
    worth: Number,
    is_multiple: bool,
}

impl RuleLinker<'_, '_> {
    /// The ways in which a span that is stated in another unit reaches the count's bound.
    pub(super) fn long_enough_spans(&mut self, count: &Count) -> Vec<Phrase> {
        let Some(least) = count.bound.things() else {
            return Vec::new();
        };
        let (comparison, least) = match count.bound.is_next.0 {
            true => (Comparison::Greater, least - Number::ONE),
            false => (Comparison::AtLeast, least.clone()),
        };
        let mut ways = Vec::new();
        for Respelt { matches, worth, .. } in self.in_other_units(count) {
            let [worth, least] = [worth, least.clone()].map(Value::Number);
            if comparison.holds(&worth, &least) == Some(true) {
                ways.push(matches);
            } else {
                let size = self.fresh("size");
                let all = Arg::Apply(Function::Multiply, vec![size.arg(), Arg::Value(worth)]);
                let reaches = Form::Compare(all, comparison, Arg::Value(least));
                ways.push(sized(matches, count, &size).with(reaches));
            }
        }
        ways
    }

    /// The ways in which a span that is stated in a larger unit has `size` of the count's own.
    pub(super) fn converted_spans(&mut self, count: &Count, size: &Var) -> Vec<Phrase> {
        let mut ways = Vec::new();
        for span in self
            .in_other_units(count)
            .into_iter()
            .filter(|it| it.is_multiple)
        {
            let (stated, worth) = (self.fresh("size"), Arg::Value(Value::Number(span.worth)));
            let all = Arg::Apply(Function::Multiply, vec![stated.arg(), worth.clone()]);
            ways.push(span.matches.clone().with(Form::equal(size.arg(), worth)));
            ways.push(sized(span.matches, count, &stated).with(Form::equal(size.arg(), all)));
        }
        ways
    }

    fn in_other_units(&self, count: &Count) -> Vec<Respelt> {
        let unit = count.body.parts.iter().enumerate().find_map(|(at, part)| {
            let atom = part.as_atom().filter(|it| it.args == [count.var.arg()])?;
            Some((at, atom, Length::of_noun(&atom.predicate)?))
        });
        let Some((at, atom, own)) = unit else {
            return Vec::new();
        };
        let mut seen = vec![&atom.predicate.word];
        let mut found = Vec::new();
        for stated in &self.survey.supplied {
            let Some(other) = Length::of_noun(stated).filter(|_| !seen.contains(&&stated.word))
            else {
                continue;
            };
            seen.push(&stated.word);
            let predicate = Predicate {
                word: stated.word.clone(),
                ..(*atom.predicate).clone()
            };
            let mut matches = count.matches();
            matches.parts[at].form = Form::Atom(Atom::new(predicate, atom.args.clone()));
            found.push(Respelt {
                matches,
                worth: other.surely(&own),
                is_multiple: other.is_multiple_of(&own),
            });
        }
        found
    }
}

impl Linked {
    /// Whether the predicate is a unit of time, and spans are stated in one that a count of it takes
    /// in. `is_exact` is for "how many", which takes in only multiples.
    pub fn converts_to(&self, predicate: &Predicate, is_exact: bool) -> bool {
        Length::of_noun(predicate).is_some_and(|own| {
            let supplied = self.background.survey.supplied.iter();
            let mut stated = supplied.filter_map(|it| Length::of_noun(it));
            stated.any(|it| !is_exact || it.is_multiple_of(&own))
        })
    }
}

fn sized(mut matches: Phrase, count: &Count, size: &Var) -> Phrase {
    matches.locals.push(size.clone());
    let stated = Atom::internal(Internal::Size, vec![count.var.arg(), size.arg()]);
    matches.with(Form::Atom(stated))
}

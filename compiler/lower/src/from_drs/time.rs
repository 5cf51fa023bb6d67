//! Spells out what a policy says of time, in the forms that the rest of lowering knows.

use acec_drs::{Atom as Simple, Condition, Drs, Place, with_stack};
use acec_engine::{Calendar, Comparison, Function, Value};
use acec_stdlib::time::{AS_OF, VALUE_FROM};
use jiff::civil::Date;

use super::Reader;
use super::time_dated::has_value;
use crate::logic::{Arg, Atom, Form, Modifier, Part, Phrase, Var};

/// What "Today" and "Now" stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub today: Date,
    /// In seconds since 1970-01-01T00:00:00Z.
    pub now: i64,
}

/// The start of the day, in UTC.
impl From<Date> for Moment {
    fn from(today: Date) -> Self {
        let now = today.duration_since(Date::constant(1970, 1, 1)).as_secs();
        Self { today, now }
    }
}

fn is(modifier: &Modifier, preposition: &str) -> bool {
    matches!(modifier, Modifier::Preposition(it) if **it == *preposition)
}

pub(super) fn object<'a>(atom: &'a Atom, preposition: &str) -> Option<&'a Arg> {
    if atom.predicate.modifiers.is_empty() {
        return None;
    }
    let mut modifiers = atom.modifiers().into_iter();
    modifiers.find(|it| is(it.0, preposition))?.1
}

/// The atom without some of its prepositions, and with others.
pub(super) fn rephrased(atom: &Atom, dropped: &[&str], added: &[(&str, &Arg)]) -> Atom {
    let kept = atom.modifiers().into_iter();
    let kept = kept.filter(|it| !dropped.iter().any(|dropped| is(it.0, dropped)));
    let added = (added.iter()).map(|it| (Modifier::Preposition(it.0.into()), Some(it.1.clone())));
    let kept = kept.map(|it| (it.0.clone(), it.1.cloned()));
    atom.with_modifiers(kept.chain(added).collect())
}

pub(super) fn phrase(
    locals: &[&Var],
    forms: impl IntoIterator<Item = Form>,
    place: Place,
) -> Phrase {
    Phrase {
        locals: locals.iter().map(|it| (*it).clone()).collect(),
        parts: forms.into_iter().map(|it| it.at(place)).collect(),
    }
}

pub(super) fn compare(left: &Arg, comparison: Comparison, right: &Arg) -> Form {
    Form::Compare(left.clone(), comparison, right.clone())
}

pub(super) fn calendar(function: Calendar, left: &Arg, right: &Arg) -> Arg {
    let arguments = vec![left.clone(), right.clone()];
    Arg::apply(Function::Calendar(function), arguments)
}

impl Reader {
    pub(super) fn today(&mut self) -> Arg {
        self.reads_the_clock = true;
        Arg::Value(Value::Date(self.moment.today))
    }

    /// Reads a question as of the day that it names, and gives that day.
    pub(super) fn asked_of_its_day(&mut self, drs: &Drs) -> (Phrase, Option<Date>) {
        let named = drs.conditions.iter().find_map(|it| match it {
            Condition::Atom(
                Simple::Preposition {
                    preposition,
                    object,
                    ..
                },
                _,
            ) if &**preposition == AS_OF => Some(object),
            _ => None,
        });
        let day = match named.map(|it| self.term(it)) {
            Some(Arg::Value(Value::Date(day))) => Some(day),
            _ => None,
        };
        let moment = self.moment;
        self.moment = day
            .filter(|it| *it != moment.today)
            .map_or(moment, Moment::from);
        let mut asked = self.phrase(drs, &super::Scope::test());
        if day.is_some() {
            let names_the_day = |it: &Part| it.as_atom().and_then(|it| object(it, AS_OF)).is_some();
            asked.parts.retain(|it| !names_the_day(it));
        }
        self.spell_out_time(&mut asked, true);
        self.moment = moment;
        (asked, day)
    }

    pub(super) fn spell_out_time(&mut self, whole: &mut Phrase, is_tested: bool) {
        if !self.is_policy {
            return;
        }
        if is_tested {
            self.range_over_periods(whole);
        }
        for mut part in std::mem::take(&mut whole.parts) {
            let place = part.place();
            with_stack(|| match &mut part.form {
                Form::Every(restriction, scope) => {
                    self.spell_out_time(restriction, true);
                    self.spell_out_time(scope, is_tested);
                }
                Form::Default(inner) => self.spell_out_time(inner, is_tested),
                _ => {
                    (part.contents_mut().1.into_iter()).for_each(|it| self.spell_out_time(it, true))
                }
            });
            if let Form::Compare(left, _, right) = &mut part.form {
                self.pass_over_holidays(left, place, whole);
                self.pass_over_holidays(right, place, whole);
            }
            let (tested, implied) = match part.as_atom() {
                Some(atom) if is_tested => {
                    let tested = self.in_its_period(atom, place);
                    (tested.or_else(|| self.on_its_day(atom, place)), None)
                }
                Some(atom) => (
                    None,
                    self.while_it_lasts(atom, place)
                        .or_else(|| self.age(atom, place)),
                ),
                None => (None, None),
            };
            let started = (part.as_atom())
                .filter(|it| is_tested && tested.is_none() && object(it, VALUE_FROM).is_some());
            let has_value = started.and_then(|it| has_value(it, VALUE_FROM));
            match tested {
                Some(tested) => whole.append(tested),
                None => whole.parts.push(part),
            }
            whole.parts.extend(has_value.map(|it| it.at(place)));
            whole.append(implied.unwrap_or_default());
        }
    }
}

//! Values, expressions and formulas.

use acec_drs::{CellKind, Keyword, Operator, Term, with_stack};

use super::layout::{Complement, Thing, Verb};
use super::nouns::Slot;
use super::phrase::Phrase;
use super::quantifiers::Force;
use super::speaker::Speaker;
use super::text_tests::TextTest;
use super::words::{Nominal, VerbForm, quoted};

/// How tightly a term holds together. Joined strings and roundings mix with nothing.
pub(crate) fn tightness(operator: Operator) -> Option<u8> {
    match operator {
        Operator::Add | Operator::Subtract => Some(0),
        Operator::Multiply | Operator::Divide => Some(1),
        Operator::Power => Some(2),
        Operator::Concatenate
        | Operator::Round
        | Operator::RoundUp
        | Operator::RoundDown
        | acec_drs::calendar_operator!() => None,
    }
}

impl Speaker<'_> {
    pub fn formula(&mut self, verb: &Verb) -> Option<Phrase> {
        let Complement::Comparison(comparison, right) = verb.complement else {
            return None;
        };
        let sign = match TextTest::of(verb) {
            Some(_) if self.words.options.strict => return None,
            Some(test) => {
                Phrase::from(test.verb(VerbForm::Singular).unwrap_or("is"))
                    + test.preposition.map(Phrase::from).unwrap_or_default()
            }
            None => comparison.keyword().into(),
        };
        Some(self.term(verb.subject)? + sign + self.term(right)?)
    }

    pub fn term(&mut self, term: &Term) -> Option<Phrase> {
        let has_extensions = !self.words.options.strict;
        Some(match term {
            Term::Referent(referent) if self.new_thing(term).is_some_and(Thing::is_total) => {
                self.described(*referent, Force::Indefinite, Slot::FIXED)?
            }
            Term::Referent(referent) => {
                let thing = self.layout.thing(term).filter(|it| it.object().is_some())?;
                if !self.is_said(thing.item) {
                    // A new bare variable is a "something".
                    (thing.is_something() && thing.owner.is_none())
                        .then(|| self.take(thing.item))??;
                }
                Phrase::variable(*referent)
            }
            Term::Named(name) => match self.words.name(name) {
                Nominal {
                    form,
                    has_article: true,
                    ..
                } => Phrase::from("the") + form,
                Nominal { form, .. } => form.into(),
            },
            Term::Number(number, unit) => self.words.value(number, unit.as_deref()).into(),
            Term::String(text) => quoted(text, '"').into(),
            Term::List(items) => Phrase::from("[") + self.terms(items)? + "]",
            Term::Set(items) => Phrase::from("{") + self.terms(items)? + "}",
            Term::Expression(operator, left, right) => self.expression(*operator, left, right)?,
            Term::Date(day) => has_extensions.then(|| day.to_string())?.into(),
            Term::Now => return None,
            Term::Today => has_extensions.then_some("Today")?.into(),
            Term::Cell(cell) => match &cell.kind {
                CellKind::Value | CellKind::YesOrNo => cell.pattern.to_string().into(),
                CellKind::String | CellKind::Quoted => quoted(&cell.pattern, '"').into(),
                CellKind::Measured(unit) => {
                    Phrase::from(cell.pattern.to_string()) + self.words.unit(unit, true)
                }
            },
        })
    }

    fn terms(&mut self, items: &[Term]) -> Option<Phrase> {
        let items: Option<Vec<_>> = items
            .iter()
            .map(|item| with_stack(|| self.term(item)))
            .collect();
        Some(Phrase::separated(items?, ","))
    }

    fn expression(&mut self, operator: Operator, left: &Term, right: &Term) -> Option<Phrase> {
        let left = self.operand(left, operator, true)?;
        let rounding = match operator {
            acec_drs::calendar_operator!() => return None,
            Operator::Round => "rounded",
            Operator::RoundUp => "rounded up",
            Operator::RoundDown => "rounded down",
            _ => return Some(left + operator.keyword() + self.operand(right, operator, false)?),
        };
        let places = match right {
            _ if self.words.options.strict => return None,
            Term::Number(places, None) if places.as_str() == "0" => return Some(left + rounding),
            Term::Number(places, None) if places.as_str() == "1" => "place",
            _ => "places",
        };
        Some(left + rounding + "to" + self.operand(right, operator, false)? + places)
    }

    /// All operators group to the left.
    fn operand(&mut self, term: &Term, outer: Operator, is_left: bool) -> Option<Phrase> {
        let needs_brackets = match *term {
            Term::Expression(inner, ..) => match (tightness(inner), tightness(outer)) {
                (Some(inner), Some(outer)) => inner < outer || inner == outer && !is_left,
                _ => !(is_left && inner == outer && inner == Operator::Concatenate),
            },
            _ => self.layout.thing(term).is_some_and(Thing::is_total),
        };
        let phrase = with_stack(|| self.term(term))?;
        Some(if needs_brackets {
            Phrase::from("(") + phrase + ")"
        } else {
            phrase
        })
    }
}

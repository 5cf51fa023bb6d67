//! The age that follows from a date of birth.

use acec_drs::Place;
use acec_engine::Calendar;
use acec_stdlib::time::{AGE, DATES_OF_BIRTH};

use super::Reader;
use super::time::{calendar, object, phrase};
use crate::logic::{Aside, Atom, Form, Phrase, Predicate, Word};

impl Reader {
    /// The age that a claim gives by default, if it gives a date of birth.
    pub(super) fn age(&mut self, atom: &Atom, place: Place) -> Option<Phrase> {
        let (at, person) = match &atom.predicate.word {
            _ if !atom.predicate.modals.is_empty() => return None,
            Word::NounOf(Some(noun)) if DATES_OF_BIRTH.contains(&&**noun) => (0, &atom.args[1]),
            Word::Adjective { lemma, .. } if matches!(&**lemma, "born" | "borne") => {
                let day = object(atom, "on")?;
                (atom.args.iter().position(|it| it == day)?, &atom.args[0])
            }
            _ => return None,
        };
        let [birth, years] = ["birth", AGE].map(|it| self.supply.fresh(it));
        let mut born = atom.clone();
        born.args[at] = birth.arg();
        let counted = calendar(Calendar::Years, &birth.arg(), &self.today());
        let condition = [Form::Atom(born), Form::equal(years.arg(), counted)];
        let word = Word::NounOf(Some(AGE.into()));
        let age = Atom {
            is_attribute: Aside(true),
            ..Atom::new(Predicate::plain(word), vec![years.arg(), person.clone()])
        };
        let rule = Form::Every(
            phrase(&[&birth, &years], condition, place),
            Form::Atom(age).at(place).into(),
        );
        Some(Form::Default(rule.at(place).into()).at(place).into())
    }
}

//! A rate that is tested for one period, and may have been given for another.

use acec_drs::Place;
use acec_engine::{Calendar, Function};
use acec_stdlib::time::PER;

use super::Reader;
use super::time::{calendar, object, phrase, rephrased};
use crate::logic::{Arg, Atom, Form, Phrase, Word};

/// Where an atom has its amount: an attribute first, and a verb last.
pub(super) fn amount_position(atom: &Atom) -> usize {
    match &atom.predicate.word {
        Word::Verb { places, .. } => places - 1,
        _ => 0,
    }
}

impl Reader {
    /// The rate as it is given for the atom's period, or else converted from the period that it has.
    pub(super) fn in_its_period(&mut self, atom: &Atom, place: Place) -> Option<Phrase> {
        let (wanted, at) = (object(atom, PER)?, amount_position(atom));
        let given = |amount: Arg, period: &Arg| {
            let mut given = rephrased(atom, &[PER], &[("per", period)]);
            given.args[at] = amount;
            Form::Atom(given)
        };
        let [amount, period, own] = ["amount", "period", "amount"].map(|it| self.supply.fresh(it));
        let factors = vec![
            amount.arg(),
            calendar(Calendar::Periods, &period.arg(), wanted),
        ];
        let converted = [
            given(amount.arg(), &period.arg()),
            Form::Unprovable(phrase(&[&own], [given(own.arg(), wanted)], place)),
            Form::equal(
                atom.args[at].clone(),
                Arg::Apply(Function::Multiply, factors),
            ),
        ];
        let mut sides = vec![
            phrase(&[], [given(atom.args[at].clone(), wanted)], place),
            phrase(&[&amount, &period], converted, place),
        ];
        (sides.iter_mut()).for_each(|it| self.spell_out_time(it, true));
        Some(Form::Or(sides).at(place).into())
    }
}

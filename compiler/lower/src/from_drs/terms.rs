//! Terms as variables, values and expressions.

use acec_drs::{Atom as Simple, Operator, Place, Term};
use acec_engine::{Function, Number, Symbol, Value};
use acec_stdlib::units;

use super::Reader;
use crate::logic::{Arg, Form, Phrase};
use crate::operators::{FunctionKind, function_from_drs};
use crate::values::{Units, number, quantity};

impl Reader {
    pub(super) fn term(&mut self, term: &Term) -> Arg {
        let mut apply = |function, terms: &[&Term]| {
            Arg::apply(function, terms.iter().map(|it| self.term(it)).collect())
        };
        match term {
            Term::Referent(referent) => {
                let supply = &mut self.supply;
                let arg = self
                    .terms
                    .entry(*referent)
                    .or_insert_with(|| supply.fresh("thing").arg());
                arg.resolved(&self.identified).clone()
            }
            Term::Named(name) => Arg::Value(Value::Symbol(name.clone())),
            Term::Number(amount, unit) => Arg::Value(self.amount(amount, unit.as_ref())),
            Term::String(text) => Arg::Value(Value::Text(text.clone())),
            Term::List(members) => apply(Function::List, &Vec::from_iter(members)),
            Term::Set(members) => apply(Function::Set, &Vec::from_iter(members)),
            // The two days must stay apart, since the holidays between them are still to be counted.
            Term::Expression(Operator::Divide, span, step)
                if let (
                    Term::Expression(Operator::Subtract, last, first),
                    Term::Number(_, Some(unit)),
                ) = (&**span, &**step)
                    && &**unit == acec_stdlib::time::WORKING_DAY
                    && !matches!(**last, Term::Number(..)) =>
            {
                let span = Arg::Apply(Function::Subtract, vec![self.term(last), self.term(first)]);
                Arg::Apply(Function::Divide, vec![span, self.term(step)])
            }
            Term::Expression(operator, left, right) => {
                let calculation = apply(function_from_drs(*operator), &[left, right]);
                rounded_as_written(&calculation, left).unwrap_or(calculation)
            }
            Term::Date(date) => {
                Arg::Value(Value::Date(date.parse().expect("a DRS has valid dates")))
            }
            Term::Today => self.today(),
            Term::Now => {
                self.reads_the_clock = true;
                Arg::Value(quantity(&self.moment.now.into(), acec_engine::INSTANT))
            }
            Term::Cell(cell) => {
                let known = self.cells.iter().position(|(it, _)| it == cell);
                let at = known.unwrap_or_else(|| {
                    self.cells.push((cell.clone(), self.supply.fresh("cell")));
                    self.cells.len() - 1
                });
                self.cells[at].1.arg()
            }
        }
    }

    pub(super) fn amount(&mut self, amount: &acec_drs::Number, unit: Option<&Symbol>) -> Value {
        match unit {
            None => Value::Number(number(amount)),
            Some(unit) => {
                self.units.insert(unit.clone());
                quantity(&number(amount), unit)
            }
        }
    }

    pub(super) fn note_quantities(&mut self, atom: &Simple, place: Place) {
        for term in atom.terms() {
            term.visit(&mut |term| {
                if let Term::Number(amount, Some(unit)) = term
                    && units::find(unit).is_some()
                {
                    let written = self.written.entry(place.sentence).or_default();
                    written.push((quantity(&number(amount), unit), unit.clone()));
                }
            });
        }
    }

    /// A term that an atom can take. An expression gets a variable, defined beside the atom.
    pub(super) fn argument(&mut self, term: &Term, place: Place, out: &mut Phrase) -> Arg {
        let arg = self.term(term);
        if arg.is_plain() {
            return arg;
        }
        let var = self.supply.fresh("value");
        out.parts.push(Form::equal(var.arg(), arg).at(place));
        out.locals.push(var.clone());
        var.arg()
    }
}

/// The value of a calculation that rounds a quantity which `written` spells out.
fn rounded_as_written(calculation: &Arg, written: &Term) -> Option<Arg> {
    let Arg::Apply(function, arguments) = calculation else {
        return None;
    };
    let [amount @ Arg::Value(Value::Quantity { unit, .. }), places] = &arguments[..] else {
        return None;
    };
    let mut used = Units::default();
    written.visit(&mut |term| {
        if let Term::Number(_, Some(unit)) = term {
            used.insert(unit.clone());
        }
    });
    if FunctionKind::of(function) != FunctionKind::Rounding || !used.measures(amount.as_value()?) {
        return None;
    }
    let one = Arg::Value(quantity(&Number::ONE, used.smallest(unit).0));
    let count = Arg::apply(Function::Divide, vec![amount.clone(), one.clone()]);
    let rounded = Arg::apply(function.clone(), vec![count, places.clone()]);
    Some(Arg::apply(Function::Multiply, vec![rounded, one]))
}

//! Which years a rule about "a year" ranges over, where no plain condition gives it one: those in
//! which its totals, exceptions or earlier years have something, and those that are asked about.

use acec_engine::{Comparison, Function};

use super::Reader;
use crate::logic::{Arg, Atom, Form, Internal, Part, Period, Phrase, Var};

/// Whether a part gives the variable a value.
fn gives(part: &Part, period: &Var) -> bool {
    match &part.form {
        Form::Atom(atom) => atom.args.contains(&period.arg()),
        Form::Compare(left, Comparison::Equal, right) => [left, right].contains(&&period.arg()),
        Form::Or(sides) => (sides.iter()).all(|side| side.parts.iter().any(|it| gives(it, period))),
        _ => false,
    }
}

impl Reader {
    pub(super) fn range_over_periods(&mut self, condition: &mut Phrase) {
        for period in condition.locals.clone() {
            let Some(length) = period.period.0 else {
                continue;
            };
            if condition.parts.iter().any(|it| gives(it, &period)) {
                continue;
            }
            let sources = condition.parts.iter();
            let sources = sources.filter_map(|it| source(it, &period, condition));
            let mut sides = Vec::from_iter(sources.map(|it| it.renamed(&mut self.supply)));
            // A month with nothing to add still counts towards its year.
            let range = match length {
                Period::Year => Internal::Period(length),
                Period::Month => Internal::MonthOfNamedYear,
            };
            let named = Form::Atom(Atom::internal(range, vec![period.arg()]));
            sides.push(named.at(condition.place()).into());
            condition.parts.push(Form::Or(sides).at(condition.place()));
        }
    }
}

/// The phrase that gives the periods of which a part of the condition has something to say.
fn source(part: &Part, period: &Var, condition: &Phrase) -> Option<Phrase> {
    let has_period = |phrase: &Phrase| phrase.parts.iter().any(|it| gives(it, period));
    match &part.form {
        Form::Total(total) if has_period(&total.over) => Some(total.over.clone()),
        Form::AtLeast(count) | Form::Below(count) if has_period(&count.body) => {
            Some(count.matches())
        }
        Form::Unprovable(exception) => {
            let atom = exception
                .parts
                .iter()
                .find(|it| it.as_atom().is_some() && gives(it, period))?;
            let locals = exception.locals.iter().filter(|it| atom.mentions(it));
            Some(Phrase {
                locals: locals.cloned().collect(),
                parts: vec![atom.clone()],
            })
        }
        Form::Compare(
            Arg::Var(earlier),
            Comparison::Equal,
            Arg::Apply(Function::Subtract, sides),
        ) if sides[0] == period.arg() && period.period.0 == Some(Period::Year) => {
            let mut atoms = condition.parts.iter().filter(|it| it.as_atom().is_some());
            let atom = atoms.find(|it| gives(it, earlier))?;
            let later = Arg::Apply(Function::Add, vec![earlier.arg(), sides[1].clone()]);
            let value = atom.as_atom()?.args[0]
                .as_var()
                .filter(|_| atom.describes());
            let locals = value.into_iter().chain([earlier]).cloned().collect();
            let parts = vec![atom.clone()];
            Some(Phrase { locals, parts }.with(Form::equal(period.arg(), later)))
        }
        _ => None,
    }
}

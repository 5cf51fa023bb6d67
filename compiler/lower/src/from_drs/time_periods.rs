//! A rule about "a year" that only totals speak of ranges over the years in which they have something.

use acec_engine::{Comparison, Function};

use super::Reader;
use crate::logic::{Arg, Form, Part, Phrase, Var};

/// Whether a part gives the variable the year or month of something.
fn gives_period(part: &Part, period: &Var) -> bool {
    match &part.form {
        Form::Compare(Arg::Apply(Function::Calendar(_), _), Comparison::Equal, it)
        | Form::Compare(it, Comparison::Equal, Arg::Apply(Function::Calendar(_), _)) => {
            *it == period.arg()
        }
        Form::Or(sides) => {
            let gives = |side: &Phrase| side.parts.iter().any(|it| gives_period(it, period));
            sides.iter().any(gives)
        }
        _ => false,
    }
}

impl Reader {
    pub(super) fn range_over_periods(&mut self, condition: &mut Phrase) {
        if !(condition.parts.iter()).any(|it| matches!(it.form, Form::Total(_))) {
            return;
        }
        for period in condition.locals.clone() {
            let users = condition.parts.iter().filter(|it| it.mentions(&period));
            let totals = users.map(|part| match &part.form {
                Form::Total(total)
                    if total.over.parts.iter().any(|it| gives_period(it, &period)) =>
                {
                    Some(&total.over)
                }
                _ => None,
            });
            let totals: Vec<&Phrase> = totals.collect::<Option<_>>().unwrap_or_default();
            let mut sides = Vec::from_iter(totals.iter().map(|it| it.renamed(&mut self.supply)));
            match sides.len() {
                0 => {}
                1 => condition.append(sides.remove(0)),
                _ => condition.parts.push(Form::Or(sides).at(condition.place())),
            }
        }
    }
}

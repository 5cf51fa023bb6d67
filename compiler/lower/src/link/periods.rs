//! The years and months that are named, for the rules that range over periods.

use std::collections::BTreeSet;
use std::sync::Arc;

use acec_engine::{Comparison, Fact, Function, Value};
use jiff::civil::Date;

use super::expand::Expanded;
use super::{Linked, Linker};
use crate::logic::{Arg, Atom, Form, Internal, Period, Phrase, Predicate, Word};
use crate::problem::Site;
use crate::unit::{Conclusion, Unit};

/// Each relation of periods, with their length.
const RANGES: [(Internal, Period); 3] = [
    (Internal::Period(Period::Year), Period::Year),
    (Internal::Period(Period::Month), Period::Month),
    (Internal::MonthOfNamedYear, Period::Month),
];

fn predicate(range: &Internal) -> Predicate {
    Predicate::plain(Word::Internal(range.clone()))
}

/// The rows of a range, where these values are named.
fn periods(range: &Internal, named: &[&Value], looks_back: bool) -> BTreeSet<Value> {
    let lying_in = |length: Period| named.iter().filter_map(move |it| length.around(it));
    let before = |year: Value| {
        Function::Subtract
            .apply(&[year, 1.into()])
            .ok()
            .filter(|_| looks_back)
    };
    let years = lying_in(Period::Year).chain(lying_in(Period::Year).filter_map(before));
    let month = |year: &Value, month| {
        let day = Date::new(year.to_string().parse().ok()?, month, 1).ok()?;
        Period::Month.around(&Value::Date(day))
    };
    match range {
        Internal::Period(Period::Year) => years.collect(),
        Internal::Period(Period::Month) => lying_in(Period::Month).collect(),
        _ => (years.flat_map(|year| (1..=12).filter_map(move |it| month(&year, it)))).collect(),
    }
}

/// Whether a phrase may work out an earlier period, as "in the previous year" does.
pub(super) fn looks_back(phrase: &Phrase) -> bool {
    let mut found = false;
    phrase.visit(&mut |part| found |= part.contents().0.into_iter().any(steps_back));
    found
}

fn steps_back(arg: &Arg) -> bool {
    let Arg::Apply(function, sides) = arg else {
        return false;
    };
    let is_step = |it: &Value| match it {
        Value::Quantity { unit, .. } => **unit == *acec_engine::MONTH,
        other => *other == Value::from(1),
    };
    let is_period = |it: &Arg| it.as_var().is_some_and(|it| it.period.0.is_some());
    *function == Function::Subtract
        && (is_period(&sides[0]) || sides[1].as_value().is_some_and(is_step))
        || acec_drs::with_stack(|| sides.iter().any(steps_back))
}

impl Linker<'_> {
    /// Adds rules for the periods that conditions name, or take from a date, if any rule ranges
    /// over such periods.
    pub(super) fn name_periods(&mut self, units: &[&Unit]) -> Expanded<()> {
        let conditions = || (units.iter().flat_map(|it| &it.implications)).map(|it| &it.conditions);
        for (range, length) in &RANGES {
            let ranges = |it: &Phrase| it.locals.iter().any(|it| it.period.0 == Some(*length));
            if !conditions().any(ranges) {
                continue;
            }
            self.name(&predicate(range).into());
            let named = Vec::from_iter(conditions().flat_map(Phrase::values_after_in));
            for period in periods(range, &named, self.background.looks_back) {
                self.add_to_range(range, None, Arg::Value(period))?;
            }
            let mut dates = Vec::new();
            for found in conditions().flat_map(|it| dates_of_periods(it, *length)) {
                // A date that a rule works out may itself depend on the range.
                if !dates.contains(&found) && !is_concluded(found, units) {
                    dates.push(found);
                }
            }
            for date in dates {
                let date = self.any_instance(date);
                let period = length.of(date.args[0].clone());
                self.add_to_range(range, Some(date), period)?;
            }
        }
        Ok(())
    }

    fn add_to_range(
        &mut self,
        range: &Internal,
        source: Option<Atom>,
        period: Arg,
    ) -> Expanded<()> {
        let named = self.supply.fresh("period").arg();
        let head = Atom::new(predicate(range), vec![named.clone()]);
        let conditions = source.map(Form::Atom).into_iter();
        self.shared_rule(
            &head,
            conditions.chain([Form::equal(named, period)]).collect(),
        )
    }
}

/// The attributes of "in the year of its date", or of the same with a month.
fn dates_of_periods(conditions: &Phrase, length: Period) -> Vec<&Arc<Predicate>> {
    let (mut atoms, mut equalities) = (Vec::new(), Vec::new());
    conditions.visit(&mut |part| match &part.form {
        Form::Atom(atom) => atoms.push(atom),
        Form::Compare(period @ Arg::Var(_), Comparison::Equal, value @ Arg::Apply(..)) => {
            equalities.push((period, value))
        }
        _ => {}
    });
    let is_period = |arg: &Arg| {
        atoms
            .iter()
            .any(|it| it.args[it.predicate.word.places()..].contains(arg))
    };
    equalities.retain(|it| is_period(it.0));
    let gives_it = |atom: &&&Atom| {
        matches!(atom.predicate.word, Word::NounOf(_))
            && equalities
                .iter()
                .any(|it| *it.1 == length.of(atom.args[0].clone()))
    };
    atoms
        .iter()
        .filter(gives_it)
        .map(|it| &it.predicate)
        .collect()
}

/// Whether a rule that is no template concludes the word.
fn is_concluded(predicate: &Predicate, units: &[&Unit]) -> bool {
    let texts = units.iter().filter(|it| it.cells.is_empty());
    let mut conclusions = texts
        .flat_map(|it| &it.implications)
        .flat_map(|it| &it.conclusions);
    conclusions.any(|it| matches!(it, Conclusion::Atom(it) if it.predicate.word == predicate.word))
}

impl Linked {
    pub(super) fn ranges_over_periods(&self) -> bool {
        (RANGES.iter()).any(|it| self.home(&predicate(&it.0)).is_some())
    }

    /// The facts that put the years and months of a question in the range of the rules.
    pub fn asked_periods(&self, question: &Phrase) -> Vec<Fact> {
        let mut facts = Vec::new();
        for (range, _) in &RANGES {
            let Some(relation) = self.home(&predicate(range)) else {
                continue;
            };
            let asked = periods(
                range,
                &question.values_after_in(),
                self.background.looks_back || looks_back(question),
            );
            facts.extend(asked.into_iter().map(|period| Fact {
                relation: relation.clone(),
                values: vec![period],
                origin: Site::default().origin(),
            }));
        }
        facts
    }
}

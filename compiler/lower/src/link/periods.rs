//! The years and months that are named, for the rules that range over periods.

use std::collections::BTreeSet;

use acec_engine::{Fact, Function, Value};
use jiff::civil::Date;

use super::expand::Expanded;
use super::{Linked, Linker};
use crate::logic::{Arg, Atom, Form, Internal, Period, Phrase, Predicate, Word};
use crate::problem::Site;
use crate::unit::Unit;

/// Each relation of periods, with their length.
const RANGES: [(Internal, Period); 3] = [
    (Internal::Period(Period::Year), Period::Year),
    (Internal::Period(Period::Month), Period::Month),
    (Internal::MonthOfNamedYear, Period::Month),
];

fn predicate(range: &Internal) -> Predicate {
    Predicate::plain(Word::Internal(range.clone()))
}

/// The rows of a range, where these values are named. A rule may look one year back.
fn periods(range: &Internal, named: &[&Value]) -> BTreeSet<Value> {
    let lying_in = |length: Period| named.iter().filter_map(move |it| length.around(it));
    let before = |year: Value| Function::Subtract.apply(&[year, 1.into()]).ok();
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

impl Linker<'_> {
    /// Adds a rule for each period that a condition names, if any rule ranges over such periods.
    pub(super) fn name_periods(&mut self, units: &[&Unit]) -> Expanded<()> {
        let conditions = || (units.iter().flat_map(|it| &it.implications)).map(|it| &it.conditions);
        for (range, length) in &RANGES {
            let ranges = |it: &Phrase| it.locals.iter().any(|it| it.period.0 == Some(*length));
            if !conditions().any(ranges) {
                continue;
            }
            self.name(&predicate(range).into());
            let named = Vec::from_iter(conditions().flat_map(Phrase::values_after_in));
            for period in periods(range, &named) {
                let mut rule = self.begin_rule(Site::default());
                let named = rule.fresh("period").arg();
                let is_it = Form::equal(named.clone(), Arg::Value(period));
                let goals = rule.expand(&is_it.at(rule.site.place).into())?;
                let head = rule.atom(&Atom::new(predicate(range), vec![named]));
                let body = rule.body(&goals)?;
                rule.push_rule(head, &body, None);
            }
        }
        Ok(())
    }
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
            let asked = periods(range, &question.values_after_in());
            facts.extend(asked.into_iter().map(|period| Fact {
                relation: relation.clone(),
                values: vec![period],
                origin: Site::default().origin(),
            }));
        }
        facts
    }
}

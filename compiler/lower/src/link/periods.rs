//! The years and months that are named, for the rules that range over periods.

use std::collections::BTreeSet;

use acec_engine::{Fact, Function, Value};

use super::expand::Expanded;
use super::{Linked, Linker};
use crate::logic::{Arg, Atom, Form, Period, Phrase};
use crate::problem::Site;
use crate::unit::Unit;

/// The periods of one length that some values name or lie in. Rules look one year back.
fn periods<'v>(length: Period, values: impl Iterator<Item = &'v Value>) -> BTreeSet<Value> {
    let own = Vec::from_iter(values.filter_map(|it| length.around(it)));
    let before = |it: &Value| Function::Subtract.apply(&[it.clone(), 1.into()]).ok();
    own.iter().filter_map(before).chain(own.clone()).collect()
}

impl Linker<'_> {
    /// Adds a rule for each period that a condition names, if any rule ranges over such periods.
    pub(super) fn name_periods(&mut self, units: &[&Unit]) -> Expanded<()> {
        let conditions = || (units.iter().flat_map(|it| &it.implications)).map(|it| &it.conditions);
        for length in Period::ALL {
            let ranges = |it: &Phrase| it.locals.iter().any(|it| it.period.0 == Some(length));
            if !conditions().any(ranges) {
                continue;
            }
            self.name(&length.range().into());
            for period in periods(length, conditions().flat_map(Phrase::values_after_in)) {
                let mut rule = self.begin_rule(Site::default());
                let named = rule.fresh("period").arg();
                let is_it = Form::equal(named.clone(), Arg::Value(period));
                let goals = rule.expand(&is_it.at(rule.site.place).into())?;
                let head = rule.atom(&Atom::new(length.range(), vec![named]));
                let body = rule.body(&goals)?;
                rule.push_rule(head, &body, None);
            }
        }
        Ok(())
    }
}

impl Linked {
    pub(super) fn ranges_over_periods(&self) -> bool {
        (Period::ALL.iter()).any(|it| self.home(&it.range()).is_some())
    }

    /// The facts that put the years and months of a question in the range of the rules.
    pub fn asked_periods(&self, question: &Phrase) -> Vec<Fact> {
        let mut facts = Vec::new();
        for length in Period::ALL {
            let Some(relation) = self.home(&length.range()) else {
                continue;
            };
            let asked = periods(length, question.values_after_in().into_iter());
            facts.extend(asked.into_iter().map(|period| Fact {
                relation: relation.clone(),
                values: vec![period],
                origin: Site::default().origin(),
            }));
        }
        facts
    }
}

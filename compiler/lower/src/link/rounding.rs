//! Rounds a quantity in the unit of the attribute that it comes from.

use acec_engine::Value;
use acec_stdlib::messages::SEVERAL_UNITS;

use super::RuleLinker;
use crate::logic::{Arg, Phrase};
use crate::operators::FunctionKind;
use crate::own_units::Measured;
use crate::problem::Problem;

impl RuleLinker<'_, '_> {
    pub(super) fn note_origins(&mut self, phrase: &Phrase) {
        if self.linker.background.own_units.is_some() {
            self.origins.note(phrase);
        }
    }

    /// A quantity rounds in its own unit, but the engine knows only base units.
    pub(super) fn with_roundings(&mut self, arg: &Arg) -> Arg {
        let Arg::Apply(function, arguments) = arg else {
            return arg.clone();
        };
        let mut scaled = Vec::from_iter(arguments.iter().map(|it| self.with_roundings(it)));
        if FunctionKind::of(function) == FunctionKind::Rounding {
            scaled.extend(self.scales(&arguments[0]).into_iter().map(Arg::Value));
        }
        Arg::Apply(function.clone(), scaled)
    }

    /// One of each unit that the amount may round in, unless that is its dimension's base.
    fn scales(&mut self, amount: &Arg) -> Vec<Value> {
        let (all, has_dates) = (&self.survey.units, self.survey.has_dates);
        let Some(own) = &self.linker.background.own_units else {
            return all.scales(has_dates);
        };
        let measured = own.measure(&self.origins.ingredients(amount), self.site);
        if self.reports_conditions() {
            let warning = self.several_units(&measured);
            self.linker.problems.extend(warning);
        }
        measured.units.or_usual(all).scales(has_dates)
    }

    fn several_units(&self, measured: &Measured) -> Option<Problem> {
        let (smallest, larger) = measured.units.rivals()?;
        let sites = [larger, smallest].map(|unit| Some((*measured.given.get(unit)?, unit)));
        let label = |(site, unit)| (site, format!("this gives it in `{unit}`"));
        let message = format!(
            "this rounds a quantity that is given both in `{larger}` and in `{smallest}`, and it \
             goes by `{smallest}`"
        );
        let help = format!(
            "name the unit: for a quantity Q, write `N = Q / 1 {larger} rounded`, and use \
             `N * 1 {larger}`"
        );
        let mut problem = Problem::new(SEVERAL_UNITS, self.site, message).help(help);
        problem.labels = sites
            .into_iter()
            .map(|it| it.map(label))
            .collect::<Option<_>>()?;
        Some(problem)
    }
}

//! Rounds a quantity in the unit of the attribute that it comes from.

use acec_engine::{Comparison, Function, Value};
use acec_stdlib::messages::SEVERAL_UNITS;

use super::RuleLinker;
use super::goal::{Conjunction, Goal, GoalKind};
use crate::logic::{Arg, HelperKind, Phrase};
use crate::operators::FunctionKind;
use crate::own_units::Measured;
use crate::problem::Problem;
use crate::rules::ProofRole;

impl RuleLinker<'_, '_> {
    pub(super) fn note_origins(&mut self, phrase: &Phrase) {
        if self.linker.background.own_units.is_some() {
            self.origins.note(phrase);
        }
    }

    /// A quantity rounds in its own unit, but the engine knows only base units.
    pub(super) fn with_roundings(&mut self, arg: &Arg, out: &mut Conjunction) -> Arg {
        let Arg::Apply(function, arguments) = arg else {
            return arg.clone();
        };
        let arguments: Vec<Arg> = arguments
            .iter()
            .map(|it| self.with_roundings(it, out))
            .collect();
        let scales = match FunctionKind::of(function) == FunctionKind::Rounding {
            true => self.scales(&arguments[0]),
            false => Vec::new(),
        };
        if scales.is_empty() {
            return Arg::Apply(function.clone(), arguments);
        }
        let (amount, result) = (arguments[0].clone(), self.fresh("rounded"));
        let round = |amount: Arg| Arg::Apply(function.clone(), vec![amount, arguments[1].clone()]);
        let times = |a: Arg, b: Value| Arg::apply(Function::Multiply, vec![a, Arg::Value(b)]);
        let dimension = times(amount.clone(), 0.into());
        let mut unscaled =
            vec![self.comparison(&result.arg(), Comparison::Equal, &round(amount.clone()))];
        let mut sides = Vec::new();
        for scale in scales {
            let zero = times(Arg::Value(scale.clone()), 0.into());
            let units = Arg::Apply(
                Function::Divide,
                vec![amount.clone(), Arg::Value(scale.clone())],
            );
            unscaled.push(self.comparison(&dimension, Comparison::NotEqual, &zero));
            sides.push(Conjunction::of(vec![
                self.comparison(&dimension, Comparison::Equal, &zero),
                self.comparison(
                    &result.arg(),
                    Comparison::Equal,
                    &times(round(units), scale),
                ),
            ]));
        }
        sides.push(Conjunction::of(unscaled));
        out.locals.push(self.variable(&result));
        out.goals.push(
            Goal::from(GoalKind::Any(HelperKind::Rounded, sides)).with_role(ProofRole::Silent),
        );
        result.arg()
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

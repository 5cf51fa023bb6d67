//! The goals that give an empty sum its unit, and that let `0` and `$0` match where a sum may stand.

use acec_engine::{Comparison, Function, Value};

use super::RuleLinker;
use super::expand::Expanded;
use super::goal::{Conjunction, Goal, GoalKind};
use crate::logic::{Arg, Atom, Form, HelperKind, Phrase, Total, Var};
use crate::own_units::slots;
use crate::sum_units::has_sum;

impl RuleLinker<'_, '_> {
    pub(super) fn note_feeds(&mut self, phrase: &Phrase) {
        if self.linker.background.sum_units.has_sums || has_sum(phrase) {
            self.feeds.note(phrase);
        }
    }

    /// The goals that make `result` the sum, but the zero of its unit for a plain 0. They choose from
    /// a list, since a union would take the sum once for each side.
    pub(super) fn with_unit(
        &mut self,
        total: &Total,
        sum: &Arg,
        result: &Var,
    ) -> Option<Vec<Goal>> {
        let sum_units = &self.linker.background.sum_units;
        let zero = Arg::Value(sum_units.zero_of(&total.of, &self.feeds)?);
        let plain = Arg::Value(0.into());
        let list = |members: [Arg; 2]| Arg::Apply(Function::List, members.into());
        Some(vec![
            self.element(&result.arg(), false, &list([sum.clone(), zero])),
            self.comparison(&result.arg(), Comparison::NotEqual, &plain),
            self.element(sum, false, &list([plain, result.arg()])),
        ])
    }

    /// The goal that a total has the value that its sentence asks for.
    pub(super) fn is_result(&mut self, total: &Total, value: &Arg) -> Goal {
        let sum_units = &self.linker.background.sum_units;
        let others = sum_units.zeros_for_sum(&total.result, &total.of, &self.feeds);
        match total.kind == acec_drs::TotalKind::Sum && !others.is_empty() {
            true => self.is_among(value, &total.result, others),
            false => self.comparison(&total.result, Comparison::Equal, value),
        }
    }

    /// The atom with a variable for each zero that other zeros match. `out` gives it each of them.
    pub(super) fn with_any_zero(&mut self, atom: &Atom, out: &mut Conjunction) -> Atom {
        let (sum_units, mut loose) = (&self.linker.background.sum_units, atom.clone());
        if sum_units.has_sums {
            for (at, (slot, arg)) in slots(atom).into_iter().enumerate() {
                let others = sum_units.zeros_for_slot(arg, slot);
                loose.args[at] = self.any_zero(arg, others, out);
            }
        }
        loose
    }

    /// The sides of a comparison, which with the goals added to `out` treats all zeros alike.
    pub(super) fn sides_with_any_zero(
        &mut self,
        mut sides: [Arg; 2],
        comparison: Comparison,
        out: &mut Conjunction,
    ) -> [Arg; 2] {
        let sum_units = &self.linker.background.sum_units;
        if sides[0].as_var().is_some_and(|it| self.chosen.contains(it)) {
            return sides;
        }
        for (own, other) in [(0, 1), (1, 0)] {
            let others = sum_units.zeros_for_term(&sides[own], &sides[other], &self.feeds);
            if comparison == Comparison::Equal {
                sides[own] = self.any_zero(&sides[own], others, out);
            } else if comparison == Comparison::NotEqual {
                let differs = |it| self.comparison(&sides[other], comparison, &Arg::Value(it));
                out.goals.extend(others.into_iter().map(differs));
            }
        }
        sides
    }

    /// An "or". Where it chooses one of two values, a zero is given and not tested, and a plain 0
    /// takes the sort of the other value.
    pub(super) fn either(&mut self, sides: &[Phrase]) -> Expanded<Goal> {
        let Some((result, values)) = choice(sides).filter(|_| self.survey.is_policy) else {
            return self.expand_any(HelperKind::Either, sides);
        };
        self.chosen.push(result.clone());
        let mut expanded = Vec::new();
        for (at, side) in sides.iter().enumerate() {
            let (own, other) = (values[at], values[1 - at]);
            if *own != Arg::Value(0.into()) || other.as_value().is_some() {
                expanded.push(self.expand(side)?);
                continue;
            }
            let mut goals = self.expand(&side.parts[0].clone().into())?;
            let factors = vec![self.with_roundings(other), own.clone()];
            let zero = Arg::Apply(Function::Multiply, factors);
            (goals.goals).push(self.comparison(&result.arg(), Comparison::Equal, &zero));
            expanded.push(goals);
        }
        self.chosen.pop();
        Ok(GoalKind::Any(HelperKind::Either, expanded).into())
    }

    fn any_zero(&mut self, zero: &Arg, others: Vec<Value>, out: &mut Conjunction) -> Arg {
        if others.is_empty() {
            return zero.clone();
        }
        let any = self.fresh("zero");
        out.locals.push(self.variable(&any));
        out.goals.push(self.is_among(&any.arg(), zero, others));
        any.arg()
    }

    fn is_among(&mut self, value: &Arg, zero: &Arg, others: Vec<Value>) -> Goal {
        let all = others.into_iter().map(Arg::Value).chain([zero.clone()]);
        self.element(value, false, &Arg::apply(Function::List, all.collect()))
    }
}

/// The result and the two values of "the lesser of" or "the greater of".
fn choice(sides: &[Phrase]) -> Option<(&Var, [&Arg; 2])> {
    fn chosen(side: &Phrase) -> Option<(&Var, &Arg)> {
        let [test, definition] = &side.parts[..] else {
            return None;
        };
        match (&test.form, &definition.form) {
            (
                Form::Compare(left, _, right),
                Form::Compare(Arg::Var(result), Comparison::Equal, value),
            ) if [left, right].contains(&value) && !test.mentions(result) => Some((result, value)),
            _ => None,
        }
    }
    let [first, second] = sides else {
        return None;
    };
    let (first, second) = (chosen(first)?, chosen(second)?);
    (first.0 == second.0).then_some((first.0, [first.1, second.1]))
}

//! "Within" gives an upper bound: who pays within 10 days pays within 30. A permission runs the
//! other way, since who may pay within 30 days may pay within 10. A denial covers each shorter span,
//! whether it denies a deed or a permission.

use acec_drs::Modal;
use acec_engine::{Comparison, Number, Test, Value};
use acec_stdlib::units;

use super::RuleLinker;
use super::expand::Expanded;
use super::goal::{Conjunction, Goal, GoalKind};
use crate::logic::{Arg, Atom, Bound, Count, Form, HelperKind, Part, Phrase, Var, Word};
use crate::values::quantity;

fn permits(atom: &Atom) -> bool {
    matches!(atom.predicate.modals.last(), Some(Modal::Can | Modal::May))
}

/// Whether the phrase has "within" before a unit that is a thing, as "5 working days" is.
fn is_counted_span(var: &Var, phrase: &Phrase) -> bool {
    let is_unit = |noun: &str| {
        noun.rsplit(['-', ' '])
            .next()
            .and_then(units::find)
            .is_some()
    };
    let names_unit = |it: &Atom| {
        matches!(&it.predicate.word, Word::Noun(noun) if is_unit(noun)) && it.args[0] == var.arg()
    };
    is_limit(var, phrase) && phrase.atoms().any(names_unit)
}

/// Whether the variable is the upper bound that a "within" of the phrase sets.
fn is_limit(var: &Var, phrase: &Phrase) -> bool {
    let limits = |it: &Atom| {
        it.limit_position()
            .is_some_and(|at| it.args[at] == var.arg())
    };
    phrase.atoms().any(|it| limits(it) && !permits(it))
}

fn is_plain_number(count: &Count) -> bool {
    count.bound.things().is_some() && !count.bound.is_open.0
}

/// Whether the phrase gives the variable a value, apart from any "within".
fn is_given(var: &Var, phrase: &Phrase) -> bool {
    phrase.parts.iter().any(|part| match part.as_atom() {
        Some(atom) => matches!(atom.predicate.word, Word::NounOf(_)) && atom.args[0] == var.arg(),
        None => part.definable().contains(&&var.arg()),
    })
}

/// Months have no fixed length in days. This is the most of the other measure that surely fits.
fn surely_shorter(limit: &Value) -> Option<Value> {
    let ratio = |unit: &str| match (limit, quantity(&Number::ONE, unit)) {
        (Value::Quantity { amount, unit: own }, Value::Quantity { amount: one, unit }) => {
            (*own == unit).then(|| amount / one)
        }
        _ => None,
    };
    let Some(months) = ratio("month") else {
        return Some(quantity(&(ratio("day")? / Number::from(31)), "month"));
    };
    let years = Number::from((&months / Number::from(12)).floor());
    let rest = months - &years * Number::from(12);
    let days = years * Number::from(365) + rest * Number::from(28);
    Some(quantity(&days, "day"))
}

impl RuleLinker<'_, '_> {
    /// The goal for a part of `phrase` that has "within" before a limit. `None` for other parts.
    pub(super) fn within(&mut self, part: &Part, phrase: &Phrase) -> Expanded<Option<Goal>> {
        let atom = match &part.form {
            Form::AtLeast(count) if is_limit(&count.var, &count.body) && is_plain_number(count) => {
                return self.within_count(count, part).map(Some);
            }
            Form::Atom(atom) => atom,
            _ => return Ok(None),
        };
        let Some(at) = atom.limit_position() else {
            return Ok(None);
        };
        self.word_place = part.place();
        let limit = &atom.args[at];
        let mut sides = Vec::new();
        let mut limits = vec![limit.clone()];
        match limit {
            Arg::Value(Value::Number(_) | Value::Date(_)) => {}
            Arg::Value(value @ Value::Quantity { .. }) => {
                let other = surely_shorter(value).filter(|_| !permits(atom));
                let is_used = |it: &Value| self.survey.units.measures(it);
                limits.extend(other.filter(is_used).map(Arg::Value));
            }
            Arg::Var(var) if phrase.locals.contains(var) && is_counted_span(var, phrase) => {
                let goals = vec![
                    self.holds(atom),
                    self.no_more_than(var, &Number::ONE, part)?,
                ];
                return Ok(Some(GoalKind::All(Conjunction::of(goals)).into()));
            }
            // The limit may turn out to be a place, which matches only itself.
            Arg::Var(var) if is_given(var, phrase) => {
                sides.push(Conjunction::of(vec![self.holds(atom)]));
            }
            Arg::Var(_) | Arg::Value(_) | Arg::Apply(..) => return Ok(None),
        }
        let comparison = match permits(atom) {
            true => Comparison::AtLeast,
            false => Comparison::AtMost,
        };
        for limit in limits {
            let (span, mut stated) = (self.fresh("span"), atom.clone());
            stated.args[at] = span.arg();
            let mut side = Conjunction::of(vec![
                self.holds(&stated),
                self.test(Test::Ordered, true, &span.arg()),
                self.comparison(&span.arg(), comparison, &limit),
            ]);
            side.locals.push(self.variable(&span));
            if permits(atom) {
                side.goals
                    .extend(self.outside_prohibitions(atom, &span.arg())?);
            }
            sides.push(side);
        }
        Ok(Some(GoalKind::Any(HelperKind::Within, sides).into()))
    }

    /// The goals that no prohibition takes the atom's span out of a longer, granted one. Who may
    /// cancel within 30 days, and may not within 2, may not within 1.
    fn outside_prohibitions(&mut self, atom: &Atom, granted: &Arg) -> Expanded<Vec<Goal>> {
        let phrase = Form::Atom(atom.clone()).at(self.word_place).into();
        let span = self.fresh("span");
        let ways = self.denied_for_span(&[], &phrase, &span, Comparison::AtLeast)?;
        let excluded = |mut way: Conjunction| {
            way.cites = None;
            (way.goals).push(self.comparison(&span.arg(), Comparison::Less, granted));
            Goal::from(GoalKind::None(way)).assuming()
        };
        Ok(ways.into_iter().map(excluded).collect())
    }

    /// The ways in which a denial with a longer limit refutes the phrase: who does not pay within 30
    /// days does not pay within 10.
    pub(super) fn denied_within(
        &mut self,
        modals: &[Modal],
        phrase: &Phrase,
    ) -> Expanded<Vec<Conjunction>> {
        let span = self.fresh("span");
        self.denied_for_span(modals, phrase, &span, Comparison::Greater)
    }

    /// The ways in which the phrase is denied for a `span` that compares so with its own limit.
    fn denied_for_span(
        &mut self,
        modals: &[Modal],
        phrase: &Phrase,
        span: &Var,
        comparison: Comparison,
    ) -> Expanded<Vec<Conjunction>> {
        let limited = phrase.parts.iter().enumerate().find_map(|(index, part)| {
            let atom = part.as_atom()?;
            let at = atom.limit_position()?;
            matches!(atom.args[at], Arg::Value(Value::Quantity { .. })).then_some((index, atom, at))
        });
        let Some((index, atom, at)) = limited.filter(|_| self.lookup_depth == 0) else {
            return Ok(Vec::new());
        };
        let (mut other, mut denied) = (atom.clone(), phrase.clone());
        other.args[at] = span.arg();
        denied.parts[index].form = Form::Atom(other);
        let (mut ways, variable) = (self.denied(modals, &denied)?, self.variable(span));
        // A denial that names no limit has matched the phrase as it stands.
        ways.retain(|way| {
            let others = way.free().into_iter().filter(|it| *it != variable);
            way.binds(&[variable], &others.collect())
        });
        for way in &mut ways {
            way.locals.push(variable);
            way.goals.push(self.test(Test::Ordered, true, &span.arg()));
            (way.goals).push(self.comparison(&span.arg(), comparison, &atom.args[at]));
        }
        Ok(ways)
    }

    /// "Within 3 attempts" holds of a stated group that is no larger. Named things are counted as
    /// anywhere else, so that "within 2 zones" needs two.
    fn within_count(&mut self, count: &Count, part: &Part) -> Expanded<Goal> {
        let is_named = |it| {
            count
                .body
                .clone()
                .with(Form::Is(Test::Named, it, count.var.arg()))
        };
        let mut group = self.expand(&is_named(false))?;
        group.locals.push(self.variable(&count.var));
        if let Some(most) = count.bound.things() {
            group.goals.push(self.no_more_than(&count.var, most, part)?);
        }
        let named = Count {
            body: is_named(true),
            ..count.clone()
        };
        let named = Conjunction::of(vec![self.at_least(&named, part)?]);
        Ok(GoalKind::Any(HelperKind::Within, vec![group, named]).into())
    }

    fn no_more_than(&mut self, group: &Var, most: &Number, part: &Part) -> Expanded<Goal> {
        let more = Bound::of(Value::Number(most + Number::ONE));
        let is_larger = self.size(&group.arg(), &more, part)?;
        Ok(GoalKind::None(Conjunction::of(vec![is_larger])).into())
    }
}

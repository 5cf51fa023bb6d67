//! The unit of a sum of nothing, and the zeros that stand for one another where a sum may arrive.
//!
//! The engine's empty sum is a plain 0, which does not equal `$0`. So a sum takes the unit of what it
//! adds, if that has only one, and a zero that is tested against a sum matches with or without a unit.

use std::collections::BTreeSet;

use acec_drs::TotalKind;
use acec_engine::{Comparison, Function, Number, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::Sort;
use crate::logic::{Arg, Atom, Form, Phrase};
use crate::own_units::{Slot, slots};
use crate::unit::{Conclusion, Implication, Unit};

/// What passes its unit on to a value.
#[derive(Clone, Debug, Default)]
struct Feed {
    slots: BTreeSet<Slot>,
    /// Base units.
    units: BTreeSet<Symbol>,
    has_sum: bool,
    /// Whether a fact or a cell gives a number with no unit.
    has_plain: bool,
}

impl Feed {
    fn note_sort(&mut self, sort: &Sort) {
        match sort {
            Sort::Measure(unit) => drop(self.units.insert(unit.clone())),
            sort => self.has_plain |= sort.is_plain() && *sort != Sort::Zero,
        }
    }

    fn extend(&mut self, other: &Self) {
        self.slots.extend(other.slots.iter().cloned());
        self.units.extend(other.units.iter().cloned());
        self.has_sum |= other.has_sum;
    }
}

/// What feeds each variable of some phrases.
#[derive(Default)]
pub struct VariableFeeds {
    direct: FxHashMap<u32, Feed>,
    definitions: FxHashMap<u32, Vec<Arg>>,
}

impl VariableFeeds {
    pub fn note(&mut self, phrase: &Phrase) {
        phrase.visit(&mut |part| match &part.form {
            Form::Compare(left, Comparison::Equal, right) => {
                self.define(left, right);
                self.define(right, left);
            }
            Form::Total(total) if total.kind != TotalKind::Number => {
                self.define(&total.result, &total.of);
                if let Some(feed) = self.direct_mut(&total.result) {
                    feed.has_sum |= total.kind == TotalKind::Sum;
                }
            }
            Form::Atom(atom) => {
                for (slot, arg) in slots(atom) {
                    if let Some(feed) = self.direct_mut(arg) {
                        feed.slots.insert(slot);
                    }
                }
            }
            _ => {}
        });
    }

    fn direct_mut(&mut self, arg: &Arg) -> Option<&mut Feed> {
        Some(self.direct.entry(arg.as_var()?.id).or_default())
    }

    fn define(&mut self, defined: &Arg, by: &Arg) {
        if let Arg::Var(var) = defined {
            self.definitions.entry(var.id).or_default().push(by.clone());
        }
    }

    fn of(&self, arg: &Arg) -> Feed {
        let direct = arg.as_var().and_then(|it| self.direct.get(&it.id));
        let mut feed = Feed {
            has_plain: direct.is_some_and(|it| it.has_plain),
            ..Feed::default()
        };
        let (mut seen, mut pending) = (FxHashSet::default(), vec![arg]);
        while let Some(arg) = pending.pop() {
            match arg {
                Arg::Var(var) if seen.insert(var.id) => {
                    if let Some(direct) = self.direct.get(&var.id) {
                        feed.extend(direct);
                    }
                    pending.extend(self.definitions.get(&var.id).into_iter().flatten());
                }
                Arg::Value(Value::Quantity { unit, .. }) => drop(feed.units.insert(unit.clone())),
                Arg::Apply(Function::Add | Function::Subtract | Function::Multiply, operands) => {
                    pending.extend(operands);
                }
                Arg::Apply(Function::Round | Function::RoundUp | Function::RoundDown, operands) => {
                    pending.push(&operands[0]);
                }
                // Any other divisor may cancel the unit.
                Arg::Apply(Function::Divide, operands)
                    if matches!(operands[1], Arg::Value(Value::Number(_))) =>
                {
                    pending.push(&operands[0]);
                }
                Arg::Var(_) | Arg::Value(_) | Arg::Apply(..) => {}
            }
        }
        feed
    }
}

pub fn has_sum(phrase: &Phrase) -> bool {
    phrase.has(|it| matches!(it, Form::Total(total) if total.kind == TotalKind::Sum))
}

/// What feeds each slot of a theory.
#[derive(Debug, Default)]
pub struct SumUnits {
    feeds: FxHashMap<Slot, Feed>,
    /// Whether a rule takes a sum.
    pub has_sums: bool,
}

impl SumUnits {
    pub fn of(units: &[&Unit]) -> Self {
        let mut rules = units.iter().flat_map(|it| &it.implications);
        let mut all = Self {
            has_sums: rules.any(|it| has_sum(&it.conditions)),
            ..Self::default()
        };
        if all.has_sums
            || units
                .iter()
                .any(|it| it.survey.units.iter().next().is_some())
        {
            for unit in units {
                all.note_facts(unit);
                all.note_rules(unit);
            }
        }
        all
    }

    fn note_facts(&mut self, unit: &Unit) {
        let mut seen = FxHashSet::default();
        for fact in &unit.facts {
            for (at, value) in fact.values.iter().enumerate() {
                if matches!(value, Value::Number(_) | Value::Quantity { .. })
                    && seen.insert((&fact.predicate, at, Sort::of(value)))
                {
                    let args = fact.values.iter().cloned().map(Arg::Value).collect();
                    let atom = Atom::new(fact.predicate.clone(), args);
                    if let Some((slot, _)) = slots(&atom).into_iter().nth(at) {
                        (self.feeds.entry(slot).or_default()).note_sort(&Sort::of(value));
                    }
                }
            }
        }
    }

    fn note_rules(&mut self, unit: &Unit) {
        // A witness passes its variables from one rule of a sentence to the next.
        let is_one_sentence = |a: &Implication, b: &Implication| a.site.origin() == b.site.origin();
        for rules in unit.implications.chunk_by(is_one_sentence) {
            let mut variables = VariableFeeds::default();
            for ((_, cell), column) in unit.cells.iter().zip(&unit.columns) {
                let feed = variables.direct.entry(cell.id).or_default();
                column.sorts().for_each(|it| feed.note_sort(it));
            }
            rules.iter().for_each(|it| variables.note(&it.conditions));
            for conclusion in rules.iter().flat_map(|it| &it.conclusions) {
                let Conclusion::Atom(atom) = conclusion else {
                    continue;
                };
                for (slot, arg) in slots(atom) {
                    let (feed, own) = (variables.of(arg), self.feeds.entry(slot).or_default());
                    own.extend(&feed);
                    own.has_plain |= feed.has_plain;
                }
            }
        }
    }

    /// The feed with all that reaches it through rules.
    fn closed(&self, mut feed: Feed) -> Feed {
        let direct = feed.slots.iter().filter_map(|it| self.feeds.get(it));
        let mut pending = Vec::from_iter(direct);
        feed.has_plain |= pending.iter().any(|it| it.has_plain);
        while let Some(next) = pending.pop() {
            let further = next.slots.iter().filter(|it| !feed.slots.contains(*it));
            pending.extend(further.filter_map(|it| self.feeds.get(it)));
            feed.extend(next);
        }
        feed
    }

    /// The zero of the one unit that the values of a term have.
    pub fn zero_of(&self, term: &Arg, variables: &VariableFeeds) -> Option<Value> {
        let feed = self.closed(variables.of(term));
        let is_sure = feed.units.len() == 1 && !feed.has_plain;
        feed.units.first().filter(|_| is_sure).map(zero)
    }

    /// The other zeros that match this one, where it is compared with a term.
    pub fn zeros_for_term(&self, zero: &Arg, term: &Arg, variables: &VariableFeeds) -> Vec<Value> {
        self.other_zeros(zero, || variables.of(term))
    }

    /// The other zeros that match this one, where it is compared with the sum of a term.
    pub fn zeros_for_sum(&self, zero: &Arg, term: &Arg, variables: &VariableFeeds) -> Vec<Value> {
        self.other_zeros(zero, || Feed {
            has_sum: true,
            ..variables.of(term)
        })
    }

    /// The other zeros that match this one, where a slot is tested for it.
    pub fn zeros_for_slot(&self, zero: &Arg, slot: Slot) -> Vec<Value> {
        self.other_zeros(zero, || Feed {
            slots: [slot].into(),
            ..Feed::default()
        })
    }

    fn other_zeros(&self, tested: &Arg, feed: impl FnOnce() -> Feed) -> Vec<Value> {
        let has_unit = match tested {
            Arg::Value(Value::Number(amount)) if amount.is_zero() => false,
            Arg::Value(Value::Quantity { amount, .. }) if amount.is_zero() => true,
            _ => return Vec::new(),
        };
        let feed = self.closed(feed());
        match (feed.has_sum, has_unit) {
            (false, _) => Vec::new(),
            (true, true) => vec![0.into()],
            (true, false) => feed.units.iter().map(zero).collect(),
        }
    }
}

fn zero(unit: &Symbol) -> Value {
    Value::Quantity {
        amount: Number::ZERO,
        unit: unit.clone(),
    }
}

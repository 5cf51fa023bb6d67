//! For which periods, or from which day, the facts and tables give each owner an attribute.

use std::collections::BTreeSet;
use std::sync::Arc;

use acec_engine::{Database, Symbol, Value};
use acec_stdlib::time::{UNTIL, VALUE_FROM};
use rustc_hash::FxHashMap;

use super::gaps::giver;
use super::inputs::Inputs;
use crate::logic::{Modifier, Predicate};
use crate::values::gap;

/// What one table, or the facts, give. One particular value has [`gap`] for its owner.
#[derive(Debug, Default)]
pub struct Times {
    by_owner: FxHashMap<Value, Vec<Value>>,
    all: BTreeSet<Value>,
    /// The latest of the owners' first times.
    latest_start: Option<Value>,
}

/// The times of each table, by its columns of owners, of times, and of what else must be filled.
pub type TableTimes = FxHashMap<(Symbol, [usize; 2], Vec<usize>), Arc<Times>>;

impl FromIterator<(Value, Value)> for Times {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(pairs: I) -> Self {
        let mut times = Self::default();
        for (owner, time) in pairs {
            times.all.insert(time.clone());
            times.by_owner.entry(owner).or_default().push(time);
        }
        times.by_owner.values_mut().for_each(|it| it.sort());
        times.latest_start = times.by_owner.values().map(|it| &it[0]).max().cloned();
        times
    }
}

pub struct Timeline(Vec<Arc<Times>>);

impl Timeline {
    /// The periods of a relation whose last column holds them.
    pub fn of(
        relation: &Symbol,
        inputs: &Inputs,
        tables: &Database,
        known: &mut TableTimes,
    ) -> Self {
        let feeders = inputs.rules.feeders(relation);
        let owner = 1 - inputs.rules.value_place(relation);
        // A feeder with more modifiers has its time elsewhere.
        let modifiers = |it: &str| inputs.rules.predicate(it).map(|it| &it.modifiers);
        let feeders = Vec::from_iter(
            feeders
                .iter()
                .filter(|it| modifiers(it) == modifiers(relation)),
        );
        let has_owner = inputs
            .rules
            .predicate(relation)
            .is_some_and(|it| it.word.places() > 1);
        let pair = |row: &&[Value]| {
            let owner = if has_owner { row[owner].clone() } else { gap() };
            Some((owner, row.last()?.clone()))
        };
        let facts = feeders.iter().flat_map(|it| inputs.stated(it));
        let mut all = vec![Arc::new(facts.filter_map(pair).collect())];
        for rule in feeders.iter().flat_map(|it| inputs.rules.concluding(it)) {
            let (Some(giver), Some(time)) = (giver(rule, inputs), rule.rule.head.arguments.last())
            else {
                continue;
            };
            let Some(time) = giver.row.arguments.iter().position(|it| it == time) else {
                continue;
            };
            let read = || {
                let rows = tables.rows(&giver.row.relation);
                let rows = rows.filter(|row| giver.needed.iter().all(|&at| row[at] != gap()));
                let owner = |row: &[Value]| {
                    if has_owner {
                        row[giver.owner].clone()
                    } else {
                        gap()
                    }
                };
                Arc::new(rows.map(|row| (owner(&row), row[time].clone())).collect())
            };
            let key = (
                giver.row.relation.clone(),
                [giver.owner, time],
                giver.needed.clone(),
            );
            all.push(known.entry(key).or_insert_with(read).clone());
        }
        Self(all)
    }

    /// The starts of a dated word's values, if none of those ever ends and no row leaves one empty.
    pub fn of_starts(
        word: &Predicate,
        inputs: &Inputs,
        tables: &Database,
        known: &mut TableTimes,
    ) -> Option<Self> {
        let with = |words: &[&str]| {
            let modifiers = words
                .iter()
                .map(|it| Modifier::Preposition((*it).into()))
                .collect();
            inputs.rules.names.find(&Predicate {
                modifiers,
                ..word.clone()
            })
        };
        let is_supplied =
            |it: &Symbol| !inputs.stated(it).is_empty() || !inputs.rules.positions(it).is_empty();
        let starts = with(&[VALUE_FROM])?;
        let ends = with(&[VALUE_FROM, UNTIL]).is_some_and(is_supplied);
        (!ends && !inputs.may_be_emptied(starts)).then(|| Self::of(starts, inputs, tables, known))
    }

    pub fn periods(&self) -> BTreeSet<Value> {
        self.0.iter().flat_map(|it| &it.all).cloned().collect()
    }

    /// A day by which each owner's first value has started.
    pub fn latest_start(&self) -> Option<Value> {
        self.0.iter().filter_map(|it| it.latest_start.clone()).max()
    }

    /// The owner's times in each source, sorted.
    pub fn times<'t>(&'t self, owner: &'t Value) -> impl Iterator<Item = &'t [Value]> {
        self.0
            .iter()
            .filter_map(|it| Some(&it.by_owner.get(owner)?[..]))
    }
}

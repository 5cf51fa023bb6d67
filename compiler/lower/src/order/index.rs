//! Finds the conclusions that unify with a condition, without trying all those of its relation.

use acec_engine::{Symbol, Value};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::pattern::{Pattern, Slot};
use crate::rules::MakerId;

/// What conclusions have in one slot. Those with a maker's witness are listed only under that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    All,
    Constant(usize, &'a Value),
    NoConstant(usize),
    MadeBy(usize, MakerId),
    AnyMaker(usize),
}

pub struct Conclusions<'a>(FxHashMap<(&'a Symbol, Key<'a>), Vec<(&'a Pattern, NodeIndex)>>);

impl<'a> Conclusions<'a> {
    pub fn of(conclusions: &'a FxHashMap<Pattern, NodeIndex>) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (pattern, &node) in conclusions {
            let key = |(at, slot): (usize, &'a Slot)| match slot {
                Slot::Constant(value) => Key::Constant(at, value),
                _ => Key::NoConstant(at),
            };
            let keys = match pattern.last_maker() {
                Some((at, maker)) => vec![Key::MadeBy(at, maker), Key::AnyMaker(at)],
                None => Vec::from_iter(pattern.slots.iter().enumerate().map(key).chain([Key::All])),
            };
            for key in keys {
                let listed = index.entry((&pattern.relation, key)).or_default();
                listed.push((pattern, node));
            }
        }
        Self(index)
    }

    pub fn unifying(&self, condition: &'a Pattern) -> impl Iterator<Item = NodeIndex> {
        let mut keys = match condition.first_constant() {
            Some((at, value)) => vec![Key::Constant(at, value), Key::NoConstant(at)],
            None => vec![Key::All],
        };
        for (at, slot) in condition.slots.iter().enumerate() {
            match slot {
                Slot::Constant(_) | Slot::NonWitness => {}
                Slot::Witness | Slot::Any(_) => keys.push(Key::AnyMaker(at)),
                Slot::MadeBy(maker) => keys.push(Key::MadeBy(at, *maker)),
                Slot::AnyOf(_, makers) => keys.extend(makers.iter().map(|it| Key::MadeBy(at, *it))),
            }
        }
        let listed = keys
            .into_iter()
            .filter_map(|it| self.0.get(&(&condition.relation, it)));
        (listed.flatten().filter(|it| it.0.unifies(condition))).map(|it| it.1)
    }
}

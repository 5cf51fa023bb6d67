//! What linking gives: the rules, where facts go, and what to watch for in the model.

use std::sync::Arc;

use acec_drs::Place;
use acec_engine::{Fact, Symbol, Value};
use rustc_hash::FxHashMap;

use super::{Background, Compiled, Names, Tested};
use crate::logic::{Internal, Phrase, Predicate, Var, Word};
use crate::problem::{Problem, Site};
use crate::unit::Unit;

/// The stratified program of some blocks, less their facts.
#[derive(Debug, Default)]
pub struct Linked {
    pub rules: Vec<Compiled>,
    pub watches: Vec<Watch>,
    pub warnings: Vec<Problem>,
    pub names: Arc<Names>,
    pub background: Background,
    pub homes: Homes,
    /// The rules that fill the range of "something", where `rules` does not need them.
    pub(super) spare_domain: Vec<Compiled>,
    pub(super) tested: Tested,
}

/// Where facts go. Facts must be stated again when this changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Homes {
    /// The relations whose facts stand in a relation of their own.
    pub(super) moved: FxHashMap<Symbol, Symbol>,
    /// Whether some rule ranges over all things.
    pub(crate) has_domain: bool,
}

impl Homes {
    pub fn of<'a>(&'a self, mut relation: &'a Symbol) -> &'a Symbol {
        while let Some(home) = self.moved.get(relation) {
            relation = home;
        }
        relation
    }
}

/// A relation whose rows are worth a diagnostic.
#[derive(Clone, Debug)]
pub struct Watch {
    pub relation: Symbol,
    pub concern: Concern,
    /// `None` for stated denials, whose facts have the sites.
    pub site: Option<Site>,
    /// What holds for a row, and the variables that its columns give values.
    pub phrase: Phrase,
    pub columns: Vec<Var>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    /// Something denied holds.
    Denied,
    /// A check is false.
    FailedCheck,
    UnmergedIdentity,
    SharedValue,
    TwoValues,
}

impl Linked {
    /// The facts of one of the linked units.
    pub fn facts(&self, unit: &Unit) -> Vec<Fact> {
        let stated = unit
            .facts
            .iter()
            .map(|it| self.fact(&it.predicate, it.values.clone(), unit, it.sentence));
        let foreign = unit.foreign.facts.iter().map(|fact| Fact {
            relation: self.homes.of(&fact.relation).clone(),
            ..fact.clone()
        });
        let things = self.homes.has_domain.then(|| self.things(unit));
        stated
            .chain(foreign)
            .chain(things.into_iter().flatten())
            .collect()
    }

    /// The facts that put a unit's names and individuals in the range of "something".
    pub fn things(&self, unit: &Unit) -> Vec<Fact> {
        let thing = Predicate::plain(Word::Internal(Internal::Thing));
        let fact = |(value, sentence): &(Value, u32)| {
            self.fact(&thing, vec![value.clone()], unit, *sentence)
        };
        unit.things.iter().map(fact).collect()
    }

    /// The relation in which facts of this predicate are stated.
    pub fn home(&self, predicate: &Predicate) -> Option<&Symbol> {
        Some(self.homes.of(self.names.find(predicate)?))
    }

    fn fact(&self, predicate: &Predicate, values: Vec<Value>, unit: &Unit, sentence: u32) -> Fact {
        let relation = self
            .home(predicate)
            .expect("linking names all that is supplied")
            .clone();
        let origin = unit
            .site(Place {
                sentence,
                token: None,
            })
            .origin();
        Fact {
            relation,
            values,
            origin,
        }
    }
}

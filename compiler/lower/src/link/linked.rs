//! What linking gives: the rules, where facts go, and what to watch for in the model.

use std::fmt;
use std::sync::Arc;

use acec_drs::Place;
use acec_engine::{Fact, Symbol, Value};
use rustc_hash::FxHashMap;

use super::Background;
use super::linker::Tested;
use crate::logic::{Internal, Phrase, Predicate, Var, Word};
use crate::problem::{Problem, Site};
use crate::rules::{Compiled, Names};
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
    pub ranks: Arc<crate::ranks::Ranks>,
    /// The rules that fill the range of "something", kept for questions. Empty if `rules` has them.
    pub(crate) domain_rules: Vec<Compiled>,
    pub(super) tested: Tested,
    /// The expected templates whose rules are among `rules`, though their blocks have not come.
    pub(super) expected_templates: Vec<Arc<Unit>>,
}

/// The relations in which facts are stated. If linking again changes this, every fact must be
/// stated again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Homes {
    /// Each relation whose stated facts are kept apart from its derived rows, with the relation
    /// that keeps them.
    pub(super) moved: FxHashMap<Symbol, Symbol>,
    /// The sentences whose facts may give way to another clause, and so are concluded by rules.
    pub(super) displaced: std::collections::BTreeSet<Site>,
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
    /// An unnamed thing is said to be the same as another thing, and the two are not merged.
    UnmergedIdentity,
    /// An adjective is concluded of a number, string or quantity.
    SharedValue,
    /// An attribute that is given with "the" has two values for one owner.
    TwoValues,
}

impl Linked {
    /// Whether these rules are still right once `unit` is added, so that only its facts and rows
    /// need go to the engine.
    pub fn serves(&self, unit: &Unit) -> bool {
        let is_it = |it: &Arc<Unit>| it.block == unit.block && it.implications == unit.implications;
        (!unit.has_rules() || self.expected_templates.iter().any(is_it))
            && unit.clauses.is_empty()
            && self.background.survey.covers(&unit.survey)
    }

    /// The facts of a unit that was linked, or that the rules [serve](Self::serves).
    pub fn facts(&self, unit: &Unit) -> Vec<Fact> {
        let stated = unit
            .facts
            .iter()
            .filter(|it| {
                !self.homes.displaced.contains(&unit.site(Place {
                    sentence: it.sentence,
                    token: None,
                }))
            })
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

/// Each rule as Datalog, with the block and sentence that it cites. Then each watch, and each
/// relation whose facts are stated in another.
impl fmt::Display for Linked {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for compiled in &self.rules {
            match compiled.cites {
                Some(site) => writeln!(out, "{}  // {site}", compiled.rule)?,
                None => writeln!(out, "{}", compiled.rule)?,
            }
        }
        for Watch {
            relation,
            concern,
            phrase,
            ..
        } in &self.watches
        {
            writeln!(out, "// watch {relation} ({concern:?}): {phrase}")?;
        }
        let mut moved = Vec::from_iter(&self.homes.moved);
        moved.sort();
        for (relation, home) in moved {
            writeln!(out, "// facts of {relation} go to {home}")?;
        }
        Ok(())
    }
}

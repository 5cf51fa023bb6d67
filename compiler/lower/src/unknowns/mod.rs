//! Kleene's three-valued logic, as more Datalog beside a policy's linked rules.
//!
//! A relation keeps the rows that certainly hold. One that an unknown can reach also gets a *twin*,
//! with the rows that may hold, in which [`gap`](crate::gap) stands for an unknown value. A rule that
//! tests an absence or takes a total gets a *guard*: that nothing in doubt could change the result.
//!
//! Invariant: a twin has all the rows of its relation. The guards read only twins of lower strata, so
//! the program stays stratified.

mod atoms;
mod chain;
mod denied;
mod gaps;
mod inputs;
mod limits;
mod lookups;
mod rules;
mod tallies;
mod timelines;

use std::sync::Arc;

use acec_engine::{Atom, Fact, Literal, Origin, Rule, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::link::{Linked, Query};
use crate::logic::{Internal, Predicate, Word};
use crate::rules::Compiled;
use crate::unit::Unit;

pub use gaps::Gaps;
pub use inputs::Opening;
use rules::RuleSet;

/// The relation of the things that an interview is about.
pub const SUBJECTS: &str = "interview_subject";

/// The relation of every name, for an owner of which a rule says nothing else.
const NAMES: &str = "any_name";

/// The relation of what an interview has been told not to ask again about an input. A row has
/// [`gap`](crate::gap) where the question left a place open.
pub fn settled(input: &str) -> Symbol {
    format!("settled_{input}").into()
}

/// What the rules of a theory or a question need in order to tell unknown from false.
#[derive(Clone, Debug, Default)]
pub struct Unknowns {
    pub opening: Opening,
    /// The rules that have gained guards, by their position among the linked rules.
    pub guarded: FxHashMap<usize, Compiled>,
    /// The rules of the twins and the guards.
    pub rules: Vec<Arc<Possibility>>,
    by_head: FxHashMap<Symbol, Vec<Arc<Possibility>>>,
    twins: FxHashMap<Symbol, Twin>,
    needs_names: bool,
}

/// A rule for what may hold.
#[derive(Debug)]
pub struct Possibility {
    pub rule: Rule,
    /// What can keep a match of its body from being certain.
    pub doubts: Vec<Doubt>,
}

/// The atoms are over the variables of their rule.
#[derive(Clone, Debug)]
pub enum Doubt {
    /// Nobody has said whether this atom holds, or for which values of its wildcards.
    Input(Lack, Arc<Predicate>, Atom),
    /// The doubts of this atom's rows, of which the match needs one.
    Through(Atom),
    /// The doubts of this atom's rows, each of which counts.
    Counted(Atom),
    /// The doubts of this atom's rows, which would undo the match.
    Unless(Atom),
}

/// Why an input is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    /// An owner has no value for an attribute that a rule reads.
    Value,
    /// A cell of a yes/no column is empty.
    Cell,
    /// An interview has not asked yet.
    Answer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Twin {
    name: Symbol,
    /// For each column, whether it can hold an unknown value.
    shaky: Vec<bool>,
}

impl Unknowns {
    /// Reads a theory's rules with these inputs open.
    pub fn of(linked: &Linked, opening: Opening) -> Self {
        if opening.is_empty() {
            return Self::default();
        }
        let rules = RuleSet::new(linked.rules.iter(), &linked.names);
        let mut unknowns = chain::compile(&rules, &linked.watches, &Self::default(), opening, "");
        unknowns.add_names(linked);
        unknowns
    }

    /// Guards the rules of a query, and adds the rules of its twins to its helpers.
    pub fn extend(&self, linked: &Linked, query: &mut Query, opening: Opening) -> Self {
        if opening.is_empty() {
            return Self::default();
        }
        let own = query.helpers.iter().chain([&query.goal]);
        let rules = RuleSet::new(own, &query.names);
        let mut added = chain::compile(&rules, &[], self, opening, "_asked");
        if !self.needs_names {
            added.add_names(linked);
        }
        for (at, guarded) in added.guarded.drain() {
            *query.helpers.get_mut(at).unwrap_or(&mut query.goal) = guarded;
        }
        let plain = |it: &Arc<Possibility>| Compiled::plain(it.rule.clone(), None);
        query.helpers.extend(added.rules.iter().map(plain));
        added
    }

    /// The relation of the rows that may hold, if an unknown can reach this one.
    pub fn twin(&self, relation: &str) -> Option<&Symbol> {
        Some(&self.twins.get(relation)?.name)
    }

    pub fn rules_for(&self, relation: &str) -> &[Arc<Possibility>] {
        self.by_head.get(relation).map_or(&[], |it| it)
    }

    /// The linked rules, with their guards.
    pub fn certain<'a>(&'a self, linked: &'a Linked) -> impl Iterator<Item = &'a Compiled> {
        let rules = linked.rules.iter().enumerate();
        rules.map(|(at, plain)| self.guarded.get(&at).unwrap_or(plain))
    }

    /// The rules that the guards depend on. The others only tell what is in doubt.
    pub fn guarding(&self) -> Vec<&Rule> {
        let read = |rule: &Rule| {
            let atoms = rule.body.iter().flat_map(Literal::atoms);
            Vec::from_iter(atoms.map(|it| it.relation.clone()))
        };
        let mut pending = Vec::from_iter(self.guarded.values().flat_map(|it| read(&it.rule)));
        let mut needed = FxHashSet::default();
        while let Some(relation) = pending.pop() {
            if needed.insert(relation.clone()) {
                let rules = self.rules_for(&relation).iter();
                pending.extend(rules.flat_map(|it| read(&it.rule)));
            }
        }
        let rules = self.rules.iter().map(|it| &it.rule);
        (rules.filter(|it| needed.contains(&it.head.relation))).collect()
    }

    /// The facts that these rules need of a unit, beyond those of the linked rules.
    pub fn facts(&self, linked: &Linked, unit: &Unit) -> Vec<Fact> {
        match self.needs_names {
            true => Self::names(linked, unit),
            false => Vec::new(),
        }
    }

    /// The facts that put a unit's names in the range of an owner that nothing else binds.
    pub fn names(linked: &Linked, unit: &Unit) -> Vec<Fact> {
        let renamed = |fact| Fact {
            relation: NAMES.into(),
            ..fact
        };
        linked.things(unit).into_iter().map(renamed).collect()
    }

    pub fn needs_names(&self) -> bool {
        self.needs_names
    }

    /// The fact that these rules need of a name that no unit has.
    pub fn name_fact(&self, name: &Value) -> Option<Fact> {
        self.needs_names.then(|| Fact {
            relation: NAMES.into(),
            values: vec![name.clone()],
            origin: Origin::default(),
        })
    }

    /// Whether a rule ranges over all names, and so needs [`facts`](Self::facts).
    pub fn reads_names(rule: &Rule) -> bool {
        let mut atoms = rule.body.iter().flat_map(Literal::atoms);
        atoms.any(|it| *it.relation == *NAMES)
    }

    /// Adds the rules that take names from the rows of tables.
    fn add_names(&mut self, linked: &Linked) {
        let thing = Predicate::plain(Word::Internal(Internal::Thing));
        let things = linked.names.find(&thing).filter(|_| self.needs_names);
        for compiled in linked.rules.iter().chain(&linked.domain_rules) {
            let rule = &compiled.rule;
            if Some(&rule.head.relation) == things && rules::row_of(rule, &linked.names).is_some() {
                let mut rule = rule.clone();
                rule.head.relation = NAMES.into();
                let doubts = Vec::new();
                self.add(Possibility { rule, doubts });
            }
        }
    }

    fn add(&mut self, possibility: Possibility) {
        let possibility = Arc::new(possibility);
        let head = possibility.rule.head.relation.clone();
        (self.by_head.entry(head).or_default()).push(possibility.clone());
        self.rules.push(possibility);
    }
}

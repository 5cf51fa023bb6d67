//! Which relations are inputs, and which of those are open.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use acec_drs::CellKind;
use acec_engine::{Atom, Fact, Literal, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::{RuleSet, calls, row_of};
use crate::link::{Linked, Query};
use crate::logic::{Standing, Word};
use crate::rules::Compiled;
use crate::unit::Unit;

/// The inputs whose silence means "unknown".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    /// The attributes whose values are read.
    pub(super) attributes: BTreeSet<Symbol>,
    /// The yes/no columns, each by its table's relation and its position.
    pub(super) cells: BTreeSet<(Symbol, usize)>,
    /// The inputs that are open for the subjects of an interview.
    pub(super) asked: BTreeSet<Symbol>,
}

impl Opening {
    pub fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.cells.is_empty() && self.asked.is_empty()
    }

    pub fn has_attribute(&self, relation: &str) -> bool {
        self.attributes.contains(relation)
    }

    /// Every attribute and yes/no column that some data could leave unknown.
    pub fn of_any_data(linked: &Linked, query: Option<&Query>, units: &[&Unit]) -> Self {
        Inputs::new(linked, query, units).opening(|_, _, _| true, |_| true)
    }

    /// Also every other input, as an interview takes them.
    pub fn of_interview(linked: &Linked, query: &Query, units: &[&Unit]) -> Self {
        let mut inputs = Inputs::new(linked, Some(query), units);
        inputs.first_own = 0;
        let mut opening = inputs.opening(|_, _, _| true, |_| true);
        let is_stated = |it: &Symbol| {
            inputs.rules.predicate(it).is_some_and(|it| {
                !it.is_internal()
                    && !it.is_dated()
                    && !it.in_clause
                    && it.standing == Standing::Claimed
            })
        };
        let rules = inputs.rules.all.iter();
        let tested = rules.flat_map(|it| &it.rule.body).flat_map(Literal::atoms);
        let tested = BTreeSet::from_iter(tested.map(|it| it.relation.clone()));
        // The facts of a word may be kept in a relation of their own, beside what the rules conclude.
        let is_of_text = |rule: &&&Compiled| {
            let block = rule.cites.map(|it| it.block);
            units
                .iter()
                .any(|it| Some(it.block) == block && it.cells.is_empty())
        };
        let own = inputs.rules.all.iter().filter(is_of_text);
        let own = own.filter(|it| inputs.rules.passed_on(it).is_none());
        let concluded =
            FxHashSet::from_iter(own.map(|it| inputs.rules.predicate(&it.rule.head.relation)));
        let is_asked = |it: &Symbol| {
            is_stated(it)
                && !inputs.rules.is_concluded(it)
                && !concluded.contains(&inputs.rules.predicate(it))
        };
        opening.asked = tested.into_iter().filter(is_asked).collect();
        opening
    }
}

/// The rules and facts of a theory, and perhaps a query's rules after them.
pub(super) struct Inputs<'a> {
    pub rules: RuleSet<'a>,
    /// The position of the first rule whose reads are of interest.
    pub first_own: usize,
    linked: &'a Linked,
    pub units: &'a [&'a Unit],
    /// The periods that a question names.
    pub asked: &'a [Fact],
    facts: OnceCell<FxHashMap<&'a str, Vec<&'a [Value]>>>,
}

impl<'a> Inputs<'a> {
    pub fn new(linked: &'a Linked, query: Option<&'a Query>, units: &'a [&'a Unit]) -> Self {
        let asked = query.into_iter();
        let asked = asked.flat_map(|it| it.helpers.iter().chain([&it.goal]));
        let names = query.map_or(&*linked.names, |it| &it.names);
        Self {
            rules: RuleSet::new(linked.rules.iter().chain(asked), names),
            first_own: query.map_or(0, |_| linked.rules.len()),
            linked,
            units,
            asked: &[],
            facts: OnceCell::new(),
        }
    }

    /// The inputs that `may_lack` finds fault with, and the yes/no columns of the tables with gaps.
    pub fn opening(
        &self,
        mut may_lack: impl FnMut(&'a Compiled, &'a [Literal], &'a Atom) -> bool,
        has_gaps: impl Fn(&Unit) -> bool,
    ) -> Opening {
        let mut opening = Opening::default();
        let own = self.rules.all[self.first_own..].iter();
        for (rule, beside, call) in own.flat_map(|it| calls(it)) {
            let lookup = rule.lookups.iter().find(|it| it.helper == call.relation);
            let atom = lookup.map_or(call, |it| &it.fact);
            if (lookup.is_some() || self.rules.is_read(rule, atom))
                && !opening.attributes.contains(&atom.relation)
                && self.is_input(&atom.relation)
                && may_lack(rule, beside, atom)
            {
                opening.attributes.insert(atom.relation.clone());
            }
        }
        for unit in self.units.iter().filter(|it| has_gaps(it)) {
            let relation = unit
                .row()
                .and_then(|it| self.linked.names.find(&it.predicate));
            let cells = unit.cells.iter().enumerate();
            let columns = cells.filter(|(_, it)| it.0.kind == CellKind::YesOrNo);
            (opening.cells).extend(columns.filter_map(|(at, _)| Some((relation?.clone(), at))));
        }
        opening
    }

    pub fn has_gaps(&self, table: u32) -> bool {
        (self.units.iter()).any(|it| it.block == table && it.survey.has_gaps)
    }

    /// Whether a table with empty cells gives a dated relation, so that a row may end a value.
    pub fn may_be_emptied(&self, relation: &Symbol) -> bool {
        let sources = self.rules.sources(relation);
        let mut rules = sources.iter().flat_map(|it| self.rules.concluding(it));
        rules.any(|it| row_of(&it.rule, self.rules.names).is_some_and(|it| self.has_gaps(it.1)))
    }

    /// The rows that sentences and Datalog files state in a relation.
    pub fn stated(&self, relation: &str) -> &[&'a [Value]] {
        let facts = self.facts.get_or_init(|| {
            let mut facts = FxHashMap::<_, Vec<_>>::default();
            for unit in self.units {
                let stated = (unit.facts.iter())
                    .filter_map(|it| Some((self.linked.home(&it.predicate)?, &it.values)));
                let foreign = (unit.foreign.facts.iter())
                    .map(|it| (self.linked.homes.of(&it.relation), &it.values));
                for (relation, values) in stated.chain(foreign) {
                    facts.entry(&**relation).or_default().push(&values[..]);
                }
            }
            for fact in self.asked {
                facts
                    .entry(&*fact.relation)
                    .or_default()
                    .push(&fact.values[..]);
            }
            facts
        });
        facts.get(relation).map_or(&[], |it| it)
    }

    /// Whether data gives the relation, or nothing does. If rules alone do, it is no input.
    fn is_input(&self, relation: &Symbol) -> bool {
        let is_given = |it: &Symbol| {
            let is_template = |it: &&Compiled| row_of(&it.rule, self.rules.names).is_some();
            self.rules.concluding(it).iter().any(is_template) || !self.stated(it).is_empty()
        };
        // Everybody has an age, though only the rule for dates of birth may give one.
        let is_age = self.rules.predicate(relation).is_some_and(
            |it| matches!(&it.word, Word::NounOf(Some(noun)) if &**noun == acec_stdlib::time::AGE),
        );
        is_age
            || !self.rules.is_concluded(relation)
            || self.rules.sources(relation).iter().any(is_given)
    }
}

//! Finds the attributes that the data at hand may leave unknown, without evaluating a rule.
//!
//! The owner in each read is traced back to the facts and columns that it can come from. If all of
//! those have the attribute, the rules stay as they are, and so complete data costs no more work.

use acec_engine::{Atom, Column, Comparison, Database, Literal, Symbol, Term, Value, Variable};
use acec_stdlib::time::VALUE_FROM;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::{Inputs, Opening};
use super::rules::{copied, row_of};
use crate::link::{Linked, Query};
use crate::logic::{Form, Internal, Modifier, Word};
use crate::rules::{Compiled, ProofRole};
use crate::unit::Unit;
use crate::values::gap;

/// What has been learnt of the tables. It stays true until a block is taken away.
#[derive(Clone, Debug, Default)]
pub struct Gaps {
    /// Whether all the things in a column have an attribute. Only `true` is kept.
    filled: FxHashSet<(Symbol, usize, Symbol)>,
}

impl Gaps {
    /// The inputs that are open for the rules of a theory, or for those of a query. `tables` holds
    /// the rows.
    pub fn opening(
        &mut self,
        linked: &Linked,
        query: Option<&Query>,
        units: &[&Unit],
        tables: &Database,
    ) -> Opening {
        let has_reads = |it: &Compiled| !it.reads.is_empty();
        if query.is_some_and(|it| !has_reads(&it.goal) && !it.helpers.iter().any(has_reads)) {
            return Opening::default();
        }
        let inputs = Inputs::new(linked, query, units);
        let mut searches = FxHashMap::default();
        let may_lack = |rule, beside, read: &Atom| {
            let search = searches
                .entry(read.relation.clone())
                .or_insert_with(|| Search::new(&inputs, tables, read));
            let is_filled = match Vec::from_iter(inputs.rules.keys(read))[..] {
                [] => search.has_any_value(),
                [owner] => search.is_filled(rule, beside, owner, self),
                // A rate for one period serves for the others.
                [owner, _] if is_rate(&inputs, read) => search.is_filled(rule, beside, owner, self),
                _ => false,
            };
            !is_filled
        };
        inputs.opening(may_lack, |it| it.survey.has_gaps)
    }
}

impl Opening {
    pub fn merge(&mut self, other: &Opening) {
        self.attributes.extend(other.attributes.iter().cloned());
        self.cells.extend(other.cells.iter().cloned());
        self.asked.extend(other.asked.iter().cloned());
    }
}

/// A table that gives an attribute to the things in one of its columns.
struct Giver<'a> {
    row: &'a Atom,
    owner: usize,
    /// The columns that a row must fill to give it. Empty if the table has no empty cell.
    needed: Vec<usize>,
}

/// The search for an owner that lacks one attribute.
struct Search<'a> {
    inputs: &'a Inputs<'a>,
    tables: &'a Database,
    attribute: Symbol,
    stated_owners: FxHashSet<&'a Value>,
    givers: Vec<Giver<'a>>,
    /// For one particular value with dates, the day from which it always has one. The owner in a
    /// lookup of such a value is its day.
    since: Option<&'a Value>,
    /// The kinds to which a default gives the attribute with no further condition.
    defaulted: Vec<&'a Symbol>,
    /// Whether all that a column of a relation can hold has the attribute.
    columns: FxHashMap<(Symbol, usize), bool>,
}

impl<'a> Search<'a> {
    fn new(inputs: &'a Inputs<'a>, tables: &'a Database, read: &Atom) -> Self {
        let feeders = inputs.rules.feeders(&read.relation);
        let owner = 1 - inputs.rules.value_place(&read.relation);
        let facts = feeders.iter().flat_map(|it| inputs.stated(it));
        let rules = feeders.iter().flat_map(|it| inputs.rules.concluding(it));
        let rules = Vec::from_iter(rules.filter(|it| copied(it).is_none()));
        Self {
            inputs,
            tables,
            attribute: read.relation.clone(),
            since: standing_since(inputs, read),
            stated_owners: facts
                .filter_map(|it| it.get(owner).or(it.first()))
                .collect(),
            givers: rules.iter().filter_map(|it| giver(it, inputs)).collect(),
            defaulted: rules
                .iter()
                .filter_map(|it| defaulted_kind(it, inputs))
                .collect(),
            columns: FxHashMap::default(),
        }
    }

    fn has_any_value(&self) -> bool {
        let rules = &self.inputs.rules;
        let feeders = rules.feeders(&self.attribute);
        let dating = feeders.iter().flat_map(|it| rules.concluding(it));
        let today = (dating.filter(|it| rules.passed_on(it).is_some()))
            .flat_map(|it| &it.rule.body)
            .find_map(|it| match it {
                Literal::Compare(_, Comparison::AtMost, day)
                    if day.variables().next().is_none() =>
                {
                    day.evaluate(&[]).ok()
                }
                _ => None,
            });
        !self.stated_owners.is_empty()
            || self.since.is_some() && today.is_some_and(|it| self.has(&it))
    }

    fn has(&self, owner: &Value) -> bool {
        if let Some(first) = self.since {
            return *owner == gap() || Comparison::AtMost.holds(first, owner) == Some(true);
        }
        let gives = |giver: &Giver| {
            let mut pattern = vec![None; giver.row.arguments.len()];
            pattern[giver.owner] = Some(owner.clone());
            let mut rows = self.tables.matching(&giver.row.relation, &pattern);
            rows.any(|row| giver.needed.iter().all(|&at| row[at] != gap()))
        };
        *owner == gap() || self.stated_owners.contains(owner) || self.givers.iter().any(gives)
    }

    /// Whether all that a term of a rule can stand for has the attribute. `beside` are further
    /// literals that hold there.
    fn is_filled(
        &mut self,
        rule: &Compiled,
        beside: &[Literal],
        term: &Term,
        gaps: &mut Gaps,
    ) -> bool {
        let owner = match term {
            Term::Constant(value) => return self.has(value),
            Term::Variable(owner) => *owner,
            Term::Wildcard => return false,
        };
        self.is_bound_to_filled(rule, beside, owner, gaps)
            || self.is_passed_filled(rule, term, gaps)
    }

    fn is_bound_to_filled(
        &mut self,
        rule: &Compiled,
        beside: &[Literal],
        owner: Variable,
        gaps: &mut Gaps,
    ) -> bool {
        let rules = &self.inputs.rules;
        beside.iter().chain(&rule.rule.body).any(|literal| {
            let Literal::Holds(atom) = literal else {
                return false;
            };
            // A read says nothing of its owner, since it is unknown for any other.
            let tells = |at: usize| match rules.is_read(rule, atom) {
                true => at == rules.value_place(&atom.relation),
                false => !rule.lookups.iter().any(|it| it.helper == atom.relation),
            };
            let mut places = atom.arguments.iter().enumerate().filter(|it| tells(it.0));
            places.any(|(at, it)| {
                it.variable() == Some(owner) && self.is_column_filled(&atom.relation, at, gaps)
            })
        })
    }

    /// Whether the term is a column of a helper, to which each rule that tests it passes filled things.
    fn is_passed_filled(&mut self, rule: &Compiled, term: &Term, gaps: &mut Gaps) -> bool {
        let (rules, head) = (&self.inputs.rules, &rule.rule.head);
        let column = head.arguments.iter().position(|it| it == term);
        let Some(column) = column.filter(|_| rules.helper_kind(&head.relation).is_some()) else {
            return false;
        };
        let callers = rules.callers(&head.relation);
        !callers.is_empty()
            && callers.iter().all(|&(caller, beside, call)| {
                self.is_filled(caller, beside, &call.arguments[column], gaps)
            })
    }

    fn is_column_filled(&mut self, relation: &Symbol, at: usize, gaps: &mut Gaps) -> bool {
        let key = (relation.clone(), at);
        if let Some(known) = self.columns.get(&key) {
            return *known;
        }
        // Recursion is not followed: a column that depends on itself may have a gap.
        self.columns.insert(key.clone(), false);
        let inputs = self.inputs;
        let word = inputs.rules.names.predicate(relation).map(|it| &it.word);
        let is_filled = match word {
            _ if self.defaulted.contains(&relation) => true,
            Some(Word::Internal(Internal::Row(_))) => {
                self.is_table_column_filled(relation, at, gaps)
            }
            _ => {
                inputs.stated(relation).iter().all(|it| self.has(&it[at]))
                    && inputs.rules.concluding(relation).into_iter().all(|rule| {
                        match &rule.rule.head.arguments[at] {
                            Term::Variable(it) => acec_drs::with_stack(|| {
                                self.is_bound_to_filled(rule, &[], *it, gaps)
                            }),
                            Term::Constant(value) => self.has(value),
                            Term::Wildcard => false,
                        }
                    })
            }
        };
        self.columns.insert(key, is_filled);
        is_filled
    }

    fn is_table_column_filled(&self, table: &Symbol, at: usize, gaps: &mut Gaps) -> bool {
        let key = (table.clone(), at, self.attribute.clone());
        let is_own = |it: &&Giver| it.row.relation == *table && it.owner == at;
        let own = self.givers.iter().find(is_own);
        if own.is_some_and(|it| it.needed.is_empty()) || gaps.filled.contains(&key) {
            return true;
        }
        let given = self
            .givers
            .iter()
            .filter(|it| self.since.is_none() || is_own(it));
        let given = given.map(|it| Column {
            relation: &it.row.relation,
            column: it.owner,
            unless: it.needed.iter().map(|&at| (at, gap())).collect(),
        });
        let owners = Column {
            relation: table,
            column: at,
            unless: vec![(at, gap())],
        };
        let mut others = self.tables.values_beyond(&owners, &Vec::from_iter(given));
        let is_filled = others.all(|it| match self.since {
            Some(_) => self.has(&it),
            None => self.stated_owners.contains(&it),
        });
        gaps.filled.extend(is_filled.then_some(key));
        is_filled
    }
}

/// The earliest start of a value with no end, if the read is of one particular value on some day.
fn standing_since<'a>(inputs: &'a Inputs<'a>, read: &Atom) -> Option<&'a Value> {
    let from = [Modifier::Preposition(VALUE_FROM.into())];
    let own = inputs.rules.predicate(&read.relation)?;
    if !matches!(own.word, Word::Noun(_)) || !own.modifiers.is_empty() && own.modifiers != from {
        return None;
    }
    let has_no_end = |it: &&Symbol| {
        (inputs.rules.predicate(it)).is_some_and(|it| it.word == own.word && it.modifiers == from)
    };
    let sources = inputs.rules.sources(&read.relation);
    // A row with an empty value would end it.
    let mut rules = sources.iter().flat_map(|it| inputs.rules.concluding(it));
    if rules.any(|it| row_of(&it.rule, inputs.rules.names).is_some_and(|it| inputs.has_gaps(it.1)))
    {
        return None;
    }
    let facts = sources
        .iter()
        .filter(has_no_end)
        .flat_map(|it| inputs.stated(it));
    facts.map(|it| &it[1]).min()
}

fn is_rate(inputs: &Inputs, read: &Atom) -> bool {
    let per = [Modifier::Preposition("per".into())];
    (inputs.rules.predicate(&read.relation)).is_some_and(|it| it.modifiers == per)
}

/// A template's rule that has no condition but that its cells are filled.
fn giver<'a>(rule: &'a Compiled, inputs: &Inputs) -> Option<Giver<'a>> {
    let (row, block) = row_of(&rule.rule, inputs.rules.names)?;
    let column = |term: &Term| row.arguments.iter().position(|it| it == term);
    let mut needed = Vec::new();
    for literal in &rule.rule.body {
        match literal {
            Literal::Holds(atom) if atom == row => {}
            Literal::Compare(cell, Comparison::NotEqual, other)
                if other.evaluate(&[]) == Ok(gap()) =>
            {
                needed.push(column(&Term::Variable(cell.variable()?))?);
            }
            _ => return None,
        }
    }
    let owner = column(inputs.rules.keys(&rule.rule.head).next()?)?;
    needed.retain(|_| inputs.has_gaps(block));
    Some(Giver { row, owner, needed })
}

/// The kind in "By default the status of an order is Open", if nothing can deny that value.
fn defaulted_kind<'a>(rule: &'a Compiled, inputs: &Inputs) -> Option<&'a Symbol> {
    let [
        Literal::Holds(kind),
        Literal::Absent(denied),
        Literal::Absent(_),
    ] = &rule.rule.body[..]
    else {
        return None;
    };
    let is_default =
        matches!(&rule.steps[1].role, ProofRole::Shown(it) if matches!(it.form, Form::Default(_)));
    let is_of_owner = rule.rule.head.arguments.get(1..) == Some(&kind.arguments[..]);
    let is_never_denied = inputs.rules.positions(&denied.relation).is_empty();
    (is_default && is_of_owner && is_never_denied).then_some(&kind.relation)
}

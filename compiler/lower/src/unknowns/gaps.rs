//! Finds the attributes that the data at hand may leave unknown, without evaluating a rule.
//!
//! The owner in each read is traced back to the facts and columns that it can come from. If all of
//! those have the attribute, the rules stay as they are, and so complete data costs no more work.

use std::collections::BTreeSet;
use std::rc::Rc;

use acec_engine::{
    Atom, Column, Comparison, Database, Fact, Literal, Symbol, Term, Value, Variable,
};
use acec_stdlib::time::VALUE_FROM;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::{Inputs, Opening};
use super::rules::{Call, copied, row_of};
use super::timelines::{TableTimes, Timeline};
use crate::link::{Linked, Query};
use crate::logic::{Form, HelperKind, Internal, Modifier, Word};
use crate::rules::{Compiled, ProofRole};
use crate::unit::Unit;
use crate::values::gap;

/// What has been learnt of the tables. It stays true until a block is taken away.
#[derive(Clone, Debug, Default)]
pub struct Gaps {
    /// The columns whose things all have an attribute, and for what they have it.
    filled: FxHashSet<(Symbol, usize, Symbol, Cover)>,
    times: TableTimes,
}

/// What a search needs of each value that it traces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cover {
    /// It is an owner that has the attribute.
    Owner,
    /// It is an owner that has the attribute in each of these periods.
    OwnerIn(BTreeSet<Value>),
    /// It is an owner whose first value has started by this day.
    OwnerBy(Value),
    /// It is this day or a later one.
    DayFrom(Value),
    /// It is one of these periods.
    PeriodAmong(BTreeSet<Value>),
}

impl Gaps {
    /// The inputs that are open for the rules of a theory, or for those of a query. `tables` holds
    /// the rows, and `asked` the periods that the question names.
    pub fn opening(
        &mut self,
        linked: &Linked,
        query: Option<&Query>,
        units: &[&Unit],
        tables: &Database,
        asked: &[Fact],
    ) -> Opening {
        let has_reads = |it: &Compiled| !it.reads.is_empty();
        if query.is_some_and(|it| !has_reads(&it.goal) && !it.helpers.iter().any(has_reads)) {
            return Opening::default();
        }
        let mut inputs = Inputs::new(linked, query, units);
        inputs.asked = asked;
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
            !is_filled && self.is_filled_in_time(search, (rule, beside, read)) != Some(true)
        };
        inputs.opening(may_lack, |it| it.survey.has_gaps)
    }

    /// Whether each owner of a read has a value for each of its periods or days.
    fn is_filled_in_time(&mut self, search: &Search, (rule, beside, read): Call) -> Option<bool> {
        let (inputs, tables) = (search.inputs, search.tables);
        let predicate = inputs.rules.predicate(&read.relation)?;
        let mut keys = inputs.rules.keys(read);
        let nobody = Term::Constant(gap());
        let owner = if predicate.word.places() > 1 {
            keys.next()?
        } else {
            &nobody
        };
        let time = keys.next();
        let named = match time {
            Some(Term::Constant(it)) => Some(it.clone()),
            Some(_) => None,
            None => Some(today(inputs, &read.relation)?),
        };
        let is = |word: &str| predicate.modifiers == [Modifier::Preposition(word.into())];
        let (timeline, of_owner, of_time) = if is("in") {
            let timeline = Timeline::of(&read.relation, inputs, tables, &mut self.times);
            let periods = named.map_or_else(|| timeline.periods(), |it| [it].into());
            (!periods.is_empty()).then_some(())?;
            (
                timeline,
                Cover::OwnerIn(periods.clone()),
                Cover::PeriodAmong(periods),
            )
        } else if is(VALUE_FROM) || predicate.modifiers.is_empty() {
            let timeline = Timeline::of_starts(predicate, inputs, tables, &mut self.times)?;
            let day = named.or_else(|| timeline.latest_start())?;
            (timeline, Cover::OwnerBy(day.clone()), Cover::DayFrom(day))
        } else {
            return None;
        };
        let timeline = Rc::new(timeline);
        let mut is_covered = |term: &Term, cover| {
            let mut search = Search {
                cover,
                timeline: Some(timeline.clone()),
                ..Search::bare(inputs, tables, read)
            };
            match term {
                Term::Constant(value) => search.covers(value),
                _ => search.is_filled(rule, beside, term, self),
            }
        };
        Some(time.is_none_or(|it| is_covered(it, of_time)) && is_covered(owner, of_owner))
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
pub struct Giver<'a> {
    pub row: &'a Atom,
    pub owner: usize,
    /// The columns that a row must fill to give it. Empty if the table has no empty cell.
    pub needed: Vec<usize>,
}

/// The search for an owner that lacks one attribute.
struct Search<'a> {
    inputs: &'a Inputs<'a>,
    tables: &'a Database,
    attribute: Symbol,
    stated_owners: FxHashSet<&'a Value>,
    givers: Vec<Giver<'a>>,
    /// For one particular value with dates, the owner in a lookup is its day.
    cover: Cover,
    timeline: Option<Rc<Timeline>>,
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
            cover: standing_since(inputs, read)
                .map_or(Cover::Owner, |it| Cover::DayFrom(it.clone())),
            stated_owners: facts
                .filter_map(|it| it.get(owner).or(it.first()))
                .collect(),
            givers: rules.iter().filter_map(|it| giver(it, inputs)).collect(),
            defaulted: rules
                .iter()
                .filter_map(|it| defaulted_kind(it, inputs))
                .collect(),
            ..Self::bare(inputs, tables, read)
        }
    }

    fn bare(inputs: &'a Inputs<'a>, tables: &'a Database, read: &Atom) -> Self {
        let (timeline, stated_owners, givers, defaulted, columns) = Default::default();
        Self {
            inputs,
            tables,
            attribute: read.relation.clone(),
            cover: Cover::Owner,
            timeline,
            stated_owners,
            givers,
            defaulted,
            columns,
        }
    }

    fn has_any_value(&self) -> bool {
        let today = today(self.inputs, &self.attribute);
        !self.stated_owners.is_empty()
            || self.cover != Cover::Owner && today.is_some_and(|it| self.has(&it))
    }

    /// An empty cell brings no owner or time.
    fn has(&self, value: &Value) -> bool {
        *value == gap() || self.covers(value)
    }

    fn covers(&self, value: &Value) -> bool {
        let is_by = |first, day| Comparison::AtMost.holds(first, day) == Some(true);
        let times = || self.timeline.iter().flat_map(|it| it.times(value));
        match &self.cover {
            Cover::Owner => self.is_owner(value),
            Cover::OwnerIn(periods) => periods
                .iter()
                .all(|period| times().any(|it| it.binary_search(period).is_ok())),
            Cover::OwnerBy(day) => times().any(|it| is_by(&it[0], day)),
            Cover::DayFrom(first) => is_by(first, value),
            Cover::PeriodAmong(periods) => periods.contains(value),
        }
    }

    fn is_owner(&self, owner: &Value) -> bool {
        let gives = |giver: &Giver| {
            let mut pattern = vec![None; giver.row.arguments.len()];
            pattern[giver.owner] = Some(owner.clone());
            let mut rows = self.tables.matching(&giver.row.relation, &pattern);
            rows.any(|row| giver.needed.iter().all(|&at| row[at] != gap()))
        };
        self.stated_owners.contains(owner) || self.givers.iter().any(gives)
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
        if matches!(self.cover, Cover::PeriodAmong(_)) {
            let head = &rule.rule.head;
            let is_passed = self
                .inputs
                .rules
                .helper_kind(&head.relation)
                .is_some_and(|it| it != HelperKind::Question)
                && head.arguments.contains(term);
            return self.is_period_filled(rule, beside, owner, gaps)
                && (!is_passed || self.is_passed_filled(rule, term, gaps));
        }
        self.is_bound_to_filled(rule, beside, owner, gaps)
            || self.is_passed_filled(rule, term, gaps)
    }

    /// Any condition may be the first to give a period, and so may the range of the named ones. So
    /// all of them must keep to the covered periods.
    fn is_period_filled(
        &mut self,
        rule: &Compiled,
        beside: &[Literal],
        period: Variable,
        gaps: &mut Gaps,
    ) -> bool {
        let length = rule.vars.get(period.index()).and_then(|it| it.period.0);
        let range = length.and_then(|it| self.inputs.rules.names.find(&it.range()));
        let is_it = |it: &Term| it.variable() == Some(period);
        let mut is_bound = false;
        let keeps_to_them = beside
            .iter()
            .chain(&rule.rule.body)
            .all(|literal| match literal {
                Literal::Holds(atom) => {
                    let mut places = atom.arguments.iter().enumerate().filter(|it| is_it(it.1));
                    is_bound |= atom.arguments.iter().any(is_it);
                    places.all(|it| self.is_column_filled(&atom.relation, it.0, gaps))
                }
                Literal::Compare(left, Comparison::Equal, right) => [(left, right), (right, left)]
                    .iter()
                    .filter(|it| it.0.variable() == Some(period))
                    .all(|(_, other)| {
                        is_bound = true;
                        other.variables().next().is_none()
                            && other.evaluate(&[]).is_ok_and(|it| self.has(&it))
                    }),
                Literal::Element { element, .. } => !is_it(element),
                Literal::Aggregate(aggregate) => aggregate.result != period,
                _ => true,
            });
        keeps_to_them && is_bound && range.is_none_or(|it| self.is_column_filled(it, 0, gaps))
    }

    fn is_bound_to_filled(
        &mut self,
        rule: &Compiled,
        beside: &[Literal],
        owner: Variable,
        gaps: &mut Gaps,
    ) -> bool {
        if matches!(self.cover, Cover::PeriodAmong(_)) {
            return self.is_period_filled(rule, beside, owner, gaps);
        }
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
        let key = (
            table.clone(),
            at,
            self.attribute.clone(),
            self.cover.clone(),
        );
        let is_own = |it: &&Giver| it.row.relation == *table && it.owner == at;
        let own = self.givers.iter().find(is_own);
        if own.is_some_and(|it| it.needed.is_empty()) || gaps.filled.contains(&key) {
            return true;
        }
        let given = self
            .givers
            .iter()
            .filter(|it| self.cover == Cover::Owner || is_own(it));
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
        let is_filled = others.all(|it| match self.cover {
            Cover::Owner => self.stated_owners.contains(&it),
            _ => self.has(&it),
        });
        gaps.filled.extend(is_filled.then_some(key));
        is_filled
    }
}

/// The day for which the rules give a relation its dated values.
fn today(inputs: &Inputs, relation: &Symbol) -> Option<Value> {
    let rules = &inputs.rules;
    let feeders = rules.feeders(relation);
    let dating = feeders.iter().flat_map(|it| rules.concluding(it));
    // A template's rule reads its row first.
    let is_of_dated_row = |rule: &Compiled| {
        let mut atoms = rule.rule.body.iter().flat_map(Literal::atoms);
        row_of(&rule.rule, rules.names).is_some()
            && atoms.any(|it| {
                rules
                    .predicate(&it.relation)
                    .is_some_and(|it| it.is_dated())
            })
    };
    (dating.filter(|it| rules.passed_on(it).is_some() || is_of_dated_row(it)))
        .flat_map(|it| &it.rule.body)
        .find_map(|it| match it {
            Literal::Compare(_, Comparison::AtMost, day) if day.variables().next().is_none() => {
                day.evaluate(&[]).ok()
            }
            _ => None,
        })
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
    if inputs.may_be_emptied(&read.relation) {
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
pub fn giver<'a>(rule: &'a Compiled, inputs: &Inputs) -> Option<Giver<'a>> {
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

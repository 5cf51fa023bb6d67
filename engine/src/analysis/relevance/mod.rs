//! Which stated rows a question or a change can depend on, where the rows are kept outside the
//! engine and are costly to read.
//!
//! The walk evaluates the rules top-down with tabling, as in SLG resolution, but loosely: a value
//! that it cannot compute is unknown and matches anything, and a negation or aggregate is visited
//! but never fails. So it finds a superset of the true facts, and looks up a superset of the rows
//! that matter. For each pattern that it calls, the model over those rows alone agrees with the
//! model over all rows.

mod goal;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use goal::PartialRow;
use goal::{Goal, Purpose, unify};

use crate::program::{Atom, Literal, Rule};
use crate::value::Symbol;

/// After this many steps, reading whole relations into the engine is cheaper than walking on.
const MOST_STEPS: u64 = 200_000;

/// Where a walk looks up stated rows. The rows that it is asked for are the relevant ones.
pub trait RowSource {
    type Error;

    /// At least the rows that match `pattern`, or `None` if more than `limit` rows match.
    fn matching(
        &mut self,
        relation: &Symbol,
        pattern: &PartialRow,
        limit: u64,
    ) -> Result<Option<Vec<PartialRow>>, Self::Error>;
}

/// Is told the questions and changes, and has asked its source for each relevant row by the time
/// that `finish` returns.
pub struct RelevanceWalk<'a, S> {
    source: &'a mut S,
    rules_by_head: FxHashMap<&'a Symbol, Vec<&'a Rule>>,
    /// For each relation, the places where a watched rule reads it.
    watched_readers: FxHashMap<&'a Symbol, Vec<Reader<'a>>>,
    /// For each pattern that was called, its index in `calls`.
    call_ids: FxHashMap<(&'a Symbol, PartialRow), usize>,
    calls: Vec<Call<'a>>,
    changed_rows: FxHashSet<(&'a Symbol, PartialRow)>,
    agenda: Vec<Goal<'a>>,
    /// The relations that were asked about or called.
    wanted: FxHashSet<&'a Symbol>,
    steps: u64,
}

/// An atom in the body of a rule.
#[derive(Clone, Copy)]
struct Reader<'a> {
    rule: &'a Rule,
    atom: &'a Atom,
    /// Empty unless the atom is inside an aggregate.
    aggregate_body: &'a [Literal],
}

/// The rows found so far for one pattern, and the goals that wait for more.
#[derive(Default)]
struct Call<'a> {
    answers: Vec<Rc<PartialRow>>,
    seen: FxHashSet<Rc<PartialRow>>,
    waiting: Vec<(Goal<'a>, &'a Atom)>,
}

impl<'a, S: RowSource> RelevanceWalk<'a, S> {
    /// A change is followed through the rules that `is_watched` accepts.
    pub fn new(rules: &'a [Rule], source: &'a mut S, is_watched: impl Fn(&Rule) -> bool) -> Self {
        let mut rules_by_head = FxHashMap::<_, Vec<_>>::default();
        let mut watched_readers = FxHashMap::<_, Vec<_>>::default();
        for rule in rules {
            (rules_by_head.entry(&rule.head.relation).or_default()).push(rule);
            for literal in rule.body.iter().filter(|_| is_watched(rule)) {
                let aggregate_body = if let Literal::Aggregate(aggregate) = literal {
                    &aggregate.body[..]
                } else {
                    &[]
                };
                for atom in literal.atoms() {
                    (watched_readers.entry(&atom.relation).or_default()).push(Reader {
                        rule,
                        atom,
                        aggregate_body,
                    });
                }
            }
        }
        Self {
            source,
            rules_by_head,
            watched_readers,
            call_ids: FxHashMap::default(),
            calls: Vec::new(),
            changed_rows: FxHashSet::default(),
            agenda: Vec::new(),
            wanted: FxHashSet::default(),
            steps: 0,
        }
    }

    /// Looks up all that the conclusions of `rule` depend on.
    pub fn ask(&mut self, rule: &'a Rule) {
        self.wanted.insert(&rule.head.relation);
        self.start(rule, unbound(rule), &[], Purpose::Visit);
    }

    /// Looks up all that may change when `rule` comes or goes.
    pub fn change_rule(&mut self, rule: &'a Rule) {
        self.start(rule, unbound(rule), &[], Purpose::Change);
    }

    /// Looks up all that may change when `row` comes or goes.
    pub fn change_row(&mut self, relation: &'a Symbol, row: PartialRow) -> Result<(), S::Error> {
        if self.has_given_up() || !self.changed_rows.insert((relation, row.clone())) {
            return Ok(());
        }
        self.steps += 1;
        let readers = self.watched_readers.get(relation).cloned();
        for reader in readers.unwrap_or_default() {
            if let Some(bindings) = unify(reader.atom, &row, &unbound(reader.rule)) {
                self.start(
                    reader.rule,
                    bindings,
                    reader.aggregate_body,
                    Purpose::Change,
                );
            }
        }
        self.call(relation, row).map(drop)
    }

    /// Returns the relations that must be read whole. There are none unless the walk gave up.
    pub fn finish(mut self) -> Result<FxHashSet<Symbol>, S::Error> {
        while !self.has_given_up()
            && let Some(goal) = self.agenda.pop()
        {
            self.steps += 1;
            self.advance(goal)?;
        }
        Ok(match self.has_given_up() {
            true => self.reachable_relations(),
            false => FxHashSet::default(),
        })
    }

    fn has_given_up(&self) -> bool {
        self.steps > MOST_STEPS
    }

    /// The wanted and the watched relations, and all that their rules read at any depth.
    fn reachable_relations(&self) -> FxHashSet<Symbol> {
        let readers = self.watched_readers.values().flatten();
        let watched = readers.map(|reader| &reader.rule.head.relation);
        let mut pending: Vec<_> = self.wanted.iter().copied().chain(watched).collect();
        let mut reached = FxHashSet::default();
        while let Some(relation) = pending.pop() {
            if reached.insert(relation.clone()) {
                let rules = self.rules_by_head.get(relation).into_iter().flatten();
                let atoms = rules.flat_map(|rule| &rule.body).flat_map(Literal::atoms);
                pending.extend(atoms.map(|atom| &atom.relation));
            }
        }
        reached
    }

    /// Adds the body of `rule` to the agenda, joined with the positive atoms of `aggregate_body`.
    fn start(
        &mut self,
        rule: &'a Rule,
        bindings: PartialRow,
        aggregate_body: &'a [Literal],
        purpose: Purpose,
    ) {
        let inner_atoms = (aggregate_body.iter()).filter(|it| matches!(it, Literal::Holds(_)));
        let mut unsolved: Vec<_> = rule.body.iter().chain(inner_atoms).collect();
        if let Purpose::Change = purpose {
            // The changed head will be called, and that call visits the other literals.
            unsolved.retain(|it| matches!(it, Literal::Holds(_) | Literal::Compare(..)));
        }
        self.agenda.push(Goal {
            rule,
            bindings,
            unsolved,
            purpose,
        });
    }

    /// Solves one more atom of `goal`.
    fn advance(&mut self, mut goal: Goal<'a>) -> Result<(), S::Error> {
        if !goal.passes_known_conditions() {
            return Ok(());
        }
        let Some(atom) = goal.take_narrowest_atom() else {
            return self.complete(goal);
        };
        let call = self.call(&atom.relation, atom.pattern(&goal.bindings))?;
        for answer in self.calls[call].answers.clone() {
            self.resume(&goal, atom, &answer);
        }
        self.calls[call].waiting.push((goal, atom));
        Ok(())
    }

    fn resume(&mut self, goal: &Goal<'a>, atom: &Atom, answer: &PartialRow) {
        self.steps += 1;
        if let Some(bindings) = unify(atom, answer, &goal.bindings) {
            self.agenda.push(Goal {
                bindings,
                unsolved: goal.unsolved.clone(),
                ..*goal
            });
        }
    }

    /// Finishes a goal whose positive atoms have all matched.
    fn complete(&mut self, goal: Goal<'a>) -> Result<(), S::Error> {
        for literal in &goal.unsolved {
            match literal {
                Literal::Absent(atom) => {
                    self.call(&atom.relation, atom.pattern(&goal.bindings))?;
                }
                Literal::Aggregate(aggregate) => self.agenda.push(Goal {
                    rule: goal.rule,
                    bindings: goal.bindings.clone(),
                    unsolved: aggregate.body.iter().collect(),
                    purpose: Purpose::Visit,
                }),
                Literal::Holds(_)
                | Literal::Compare(..)
                | Literal::Test { .. }
                | Literal::Element { .. } => {}
            }
        }
        let head = &goal.rule.head;
        let conclusion = || head.pattern(&goal.bindings);
        match goal.purpose {
            Purpose::Answer(call) => self.answer(call, conclusion()),
            Purpose::Change => self.change_row(&head.relation, conclusion())?,
            Purpose::Visit => {}
        }
        Ok(())
    }

    fn answer(&mut self, call: usize, row: PartialRow) {
        let row = Rc::new(row);
        if !self.calls[call].seen.insert(Rc::clone(&row)) {
            return;
        }
        self.calls[call].answers.push(Rc::clone(&row));
        let waiting = std::mem::take(&mut self.calls[call].waiting);
        for (goal, atom) in &waiting {
            self.resume(goal, atom, &row);
        }
        self.calls[call].waiting = waiting;
    }

    /// The index of the call for `pattern`. A new call looks up the stated rows, and starts each
    /// rule that may conclude more.
    fn call(&mut self, relation: &'a Symbol, pattern: PartialRow) -> Result<usize, S::Error> {
        let key = (relation, pattern);
        if let Some(&call) = self.call_ids.get(&key) {
            return Ok(call);
        }
        let (call, pattern) = (self.calls.len(), key.1.clone());
        self.call_ids.insert(key, call);
        self.calls.push(Call::default());
        self.wanted.insert(relation);
        let steps_left = MOST_STEPS.saturating_sub(self.steps);
        match self.source.matching(relation, &pattern, steps_left)? {
            None => self.steps = MOST_STEPS + 1,
            Some(rows) => {
                self.steps += rows.len() as u64;
                rows.into_iter().for_each(|row| self.answer(call, row));
            }
        }
        let rules = self.rules_by_head.get(relation).cloned();
        for rule in rules.unwrap_or_default() {
            if let Some(bindings) = unify(&rule.head, &pattern, &unbound(rule)) {
                self.start(rule, bindings, &[], Purpose::Answer(call));
            }
        }
        Ok(call)
    }
}

fn unbound(rule: &Rule) -> PartialRow {
    vec![None; rule.variables.len()]
}

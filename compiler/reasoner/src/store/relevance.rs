//! Which stored rows a question or a change can depend on.
//!
//! The walk evaluates the rules top-down with tabling, as in SLG resolution, but loosely: a value
//! that it cannot compute is unknown and matches anything, and a negation or aggregate is visited
//! but never fails. So it finds a superset of the true facts, and looks up a superset of the rows
//! that matter. For each pattern that it calls, the model over those rows alone agrees with the
//! model over all rows.

use std::rc::Rc;

use acec_engine::{Atom, Comparison, Expression, Literal, Rule, Symbol, Term, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;

/// After so many steps, reading whole relations into the engine is the cheaper way.
const BUDGET: u64 = 200_000;

/// A row or the bindings of a rule, with `None` for what is unknown.
pub(super) type Pattern = Vec<Option<Value>>;

/// The stated rows of the relations.
pub(super) trait Facts {
    /// At least the rows that match, or `None` if there are more than `limit` of them.
    fn matching(
        &mut self,
        relation: &Symbol,
        pattern: &Pattern,
        limit: u64,
    ) -> Result<Option<Vec<Pattern>>, Error>;
}

pub(super) struct Walk<'a, F> {
    facts: &'a mut F,
    by_head: FxHashMap<&'a Symbol, Vec<&'a Rule>>,
    /// Where each relation is read by a rule whose conclusions are watched.
    uses: FxHashMap<&'a Symbol, Vec<Use<'a>>>,
    calls: FxHashMap<(&'a Symbol, Pattern), usize>,
    tables: Vec<Table<'a>>,
    changed: FxHashSet<(&'a Symbol, Pattern)>,
    agenda: Vec<Goal<'a>>,
    /// The relations that were called or watched, for when the budget runs out.
    roots: FxHashSet<&'a Symbol>,
    steps: u64,
}

#[derive(Clone, Copy)]
struct Use<'a> {
    rule: &'a Rule,
    atom: &'a Atom,
    /// The body of the aggregate that the atom is in.
    within: &'a [Literal],
}

/// The answers to one call, and the goals that wait for them.
#[derive(Default)]
struct Table<'a> {
    answers: Vec<Rc<Pattern>>,
    seen: FxHashSet<Rc<Pattern>>,
    waiting: Vec<(Goal<'a>, &'a Atom)>,
}

/// A rule's body, partly solved.
#[derive(Clone)]
struct Goal<'a> {
    rule: &'a Rule,
    bindings: Pattern,
    rest: Vec<&'a Literal>,
    purpose: Purpose,
}

#[derive(Clone, Copy)]
enum Purpose {
    /// The head is an answer to this call.
    Answer(usize),
    /// The head may come or go with the change.
    Change,
    /// Only the calls matter.
    Visit,
}

impl<'a, F: Facts> Walk<'a, F> {
    /// A change is followed through the rules that `is_watched` accepts.
    pub fn new(rules: &'a [Rule], facts: &'a mut F, is_watched: impl Fn(&Rule) -> bool) -> Self {
        let (mut by_head, mut uses) = (
            FxHashMap::<_, Vec<_>>::default(),
            FxHashMap::<_, Vec<_>>::default(),
        );
        for rule in rules {
            by_head.entry(&rule.head.relation).or_default().push(rule);
            for literal in rule.body.iter().filter(|_| is_watched(rule)) {
                let within = if let Literal::Aggregate(aggregate) = literal {
                    &aggregate.body[..]
                } else {
                    &[]
                };
                for atom in literal.atoms() {
                    uses.entry(&atom.relation)
                        .or_default()
                        .push(Use { rule, atom, within });
                }
            }
        }
        Self {
            facts,
            by_head,
            uses,
            calls: FxHashMap::default(),
            tables: Vec::new(),
            changed: FxHashSet::default(),
            agenda: Vec::new(),
            roots: FxHashSet::default(),
            steps: 0,
        }
    }

    /// Looks up all that a rule's conclusions depend on.
    pub fn ask(&mut self, rule: &'a Rule) {
        self.roots.insert(&rule.head.relation);
        self.start(rule, vec![None; rule.variables.len()], &[], Purpose::Visit);
    }

    /// Looks up all that may change when a rule comes or goes.
    pub fn change_rule(&mut self, rule: &'a Rule) {
        self.start(rule, vec![None; rule.variables.len()], &[], Purpose::Change);
    }

    /// Looks up all that may change when a row comes or goes.
    pub fn change_row(&mut self, relation: &'a Symbol, row: Pattern) -> Result<(), Error> {
        if self.is_over_budget() || !self.changed.insert((relation, row.clone())) {
            return Ok(());
        }
        self.steps += 1;
        for Use { rule, atom, within } in self.uses.get(relation).cloned().unwrap_or_default() {
            if let Some(bindings) = unify(atom, &row, &vec![None; rule.variables.len()]) {
                self.start(rule, bindings, within, Purpose::Change);
            }
        }
        self.call(relation, row).map(drop)
    }

    /// Returns the relations that must be read whole, if the walk ran out of budget.
    pub fn finish(mut self) -> Result<FxHashSet<Symbol>, Error> {
        while let Some(goal) = self.agenda.pop() {
            if self.is_over_budget() {
                break;
            }
            self.steps += 1;
            self.advance(goal)?;
        }
        if !self.is_over_budget() {
            return Ok(FxHashSet::default());
        }
        let watched = self
            .uses
            .values()
            .flatten()
            .map(|used| &used.rule.head.relation);
        let mut pending: Vec<_> = self.roots.iter().copied().chain(watched).collect();
        let mut reached = FxHashSet::default();
        while let Some(relation) = pending.pop() {
            if reached.insert(relation.clone()) {
                let literals = self
                    .by_head
                    .get(relation)
                    .into_iter()
                    .flatten()
                    .flat_map(|rule| &rule.body);
                pending.extend(literals.flat_map(Literal::atoms).map(|atom| &atom.relation));
            }
        }
        Ok(reached)
    }

    fn is_over_budget(&self) -> bool {
        self.steps > BUDGET
    }

    fn start(&mut self, rule: &'a Rule, bindings: Pattern, more: &'a [Literal], purpose: Purpose) {
        let mut rest: Vec<_> = rule.body.iter().collect();
        rest.extend(
            more.iter()
                .filter(|literal| matches!(literal, Literal::Holds(_))),
        );
        if let Purpose::Change = purpose {
            // The call of the head visits the rest.
            rest.retain(|literal| matches!(literal, Literal::Holds(_) | Literal::Compare(..)));
        }
        self.agenda.push(Goal {
            rule,
            bindings,
            rest,
            purpose,
        });
    }

    fn advance(&mut self, mut goal: Goal<'a>) -> Result<(), Error> {
        if !goal.compare() {
            return Ok(());
        }
        let Some(atom) = goal.take_best_atom() else {
            return self.complete(goal);
        };
        let table = self.call(&atom.relation, instance(atom, &goal.bindings))?;
        for answer in self.tables[table].answers.clone() {
            self.resume(&goal, atom, &answer);
        }
        self.tables[table].waiting.push((goal, atom));
        Ok(())
    }

    fn resume(&mut self, goal: &Goal<'a>, atom: &Atom, answer: &Pattern) {
        self.steps += 1;
        if let Some(bindings) = unify(atom, answer, &goal.bindings) {
            self.agenda.push(Goal {
                bindings,
                rest: goal.rest.clone(),
                ..*goal
            });
        }
    }

    /// Finishes a goal whose positive atoms have all matched.
    fn complete(&mut self, goal: Goal<'a>) -> Result<(), Error> {
        for literal in &goal.rest {
            match literal {
                Literal::Absent(atom) => {
                    self.call(&atom.relation, instance(atom, &goal.bindings))?;
                }
                Literal::Aggregate(aggregate) => self.agenda.push(Goal {
                    rule: goal.rule,
                    bindings: goal.bindings.clone(),
                    rest: aggregate.body.iter().collect(),
                    purpose: Purpose::Visit,
                }),
                Literal::Holds(_)
                | Literal::Compare(..)
                | Literal::Test { .. }
                | Literal::Element { .. } => {}
            }
        }
        let head = &goal.rule.head;
        match goal.purpose {
            Purpose::Answer(table) => self.answer(table, instance(head, &goal.bindings)),
            Purpose::Change => self.change_row(&head.relation, instance(head, &goal.bindings))?,
            Purpose::Visit => {}
        }
        Ok(())
    }

    fn answer(&mut self, table: usize, row: Pattern) {
        let row = Rc::new(row);
        if !self.tables[table].seen.insert(Rc::clone(&row)) {
            return;
        }
        self.tables[table].answers.push(Rc::clone(&row));
        let waiting = std::mem::take(&mut self.tables[table].waiting);
        for (goal, atom) in &waiting {
            self.resume(goal, atom, &row);
        }
        self.tables[table].waiting = waiting;
    }

    fn call(&mut self, relation: &'a Symbol, pattern: Pattern) -> Result<usize, Error> {
        let key = (relation, pattern);
        if let Some(&table) = self.calls.get(&key) {
            return Ok(table);
        }
        let (table, pattern) = (self.tables.len(), key.1.clone());
        self.calls.insert(key, table);
        self.tables.push(Table::default());
        self.roots.insert(relation);
        match self
            .facts
            .matching(relation, &pattern, BUDGET.saturating_sub(self.steps))?
        {
            None => self.steps = BUDGET + 1,
            Some(rows) => {
                self.steps += rows.len() as u64;
                rows.into_iter().for_each(|row| self.answer(table, row));
            }
        }
        for rule in self.by_head.get(relation).cloned().unwrap_or_default() {
            if let Some(bindings) = unify(&rule.head, &pattern, &vec![None; rule.variables.len()]) {
                self.start(rule, bindings, &[], Purpose::Answer(table));
            }
        }
        Ok(table)
    }
}

impl<'a> Goal<'a> {
    /// Settles the comparisons and tests whose values are known. Returns whether all of them hold.
    fn compare(&mut self) -> bool {
        let mut index = 0;
        while let Some(literal) = self.rest.get(index) {
            match settle(literal, &mut self.bindings) {
                Some(false) => return false,
                Some(true) => {
                    self.rest.remove(index);
                    index = 0;
                }
                None => index += 1,
            }
        }
        true
    }

    /// The atom that is likely to match the fewest rows: a test, or else the one with the most
    /// variables known. A constant counts for less, as it often names a whole class.
    fn take_best_atom(&mut self) -> Option<&'a Atom> {
        let rank = |atom: &Atom| {
            let count =
                |is: &dyn Fn(&Term) -> bool| atom.arguments.iter().filter(|term| is(term)).count();
            let known = count(
                &|term| matches!(term, Term::Variable(v) if self.bindings[v.index()].is_some()),
            );
            let constants = count(&|term| matches!(term, Term::Constant(_)));
            let is_first_known = instance(atom, &self.bindings)
                .first()
                .is_some_and(Option::is_some);
            (
                known + constants == atom.arguments.len(),
                known,
                constants,
                is_first_known,
            )
        };
        let atoms = self
            .rest
            .iter()
            .enumerate()
            .filter_map(|(index, literal)| match literal {
                Literal::Holds(atom) => Some((index, atom)),
                _ => None,
            });
        let (index, atom) = atoms.rev().max_by_key(|(_, atom)| rank(atom))?;
        self.rest.remove(index);
        Some(atom)
    }
}

/// Whether a comparison or test holds, if that can be told. An equation binds a lone variable.
fn settle(literal: &Literal, bindings: &mut Pattern) -> Option<bool> {
    let value = |expression: &Expression| evaluate(expression, bindings);
    match literal {
        Literal::Test {
            test,
            negated,
            operand,
        } => Some(test.holds(&value(operand)?) != *negated),
        Literal::Compare(left, comparison, right) => match (value(left), value(right), left, right)
        {
            (Some(left), Some(right), ..) => comparison.holds(&left, &right),
            (None, Some(value), Expression::Term(Term::Variable(unknown)), _)
            | (Some(value), None, _, Expression::Term(Term::Variable(unknown)))
                if *comparison == Comparison::Equal =>
            {
                bindings[unknown.index()] = Some(value);
                Some(true)
            }
            _ => None,
        },
        Literal::Holds(_)
        | Literal::Absent(_)
        | Literal::Element { .. }
        | Literal::Aggregate(_) => None,
    }
}

fn evaluate(expression: &Expression, bindings: &Pattern) -> Option<Value> {
    match expression {
        Expression::Term(term) => value_of(term, bindings),
        Expression::Apply(function, arguments) => {
            let values: Option<Vec<_>> = arguments
                .iter()
                .map(|argument| evaluate(argument, bindings))
                .collect();
            function.apply(&values?).ok()
        }
    }
}

fn value_of(term: &Term, bindings: &Pattern) -> Option<Value> {
    match term {
        Term::Variable(variable) => bindings[variable.index()].clone(),
        Term::Constant(value) => Some(value.clone()),
        Term::Wildcard => None,
    }
}

fn instance(atom: &Atom, bindings: &Pattern) -> Pattern {
    atom.arguments
        .iter()
        .map(|term| value_of(term, bindings))
        .collect()
}

/// The bindings under which an atom may be this row.
fn unify(atom: &Atom, row: &Pattern, bindings: &Pattern) -> Option<Pattern> {
    let mut bindings = bindings.clone();
    for (term, value) in atom.arguments.iter().zip(row) {
        let Some(value) = value else { continue };
        let known = match term {
            Term::Variable(variable) => {
                bindings[variable.index()].get_or_insert_with(|| value.clone())
            }
            Term::Constant(constant) => constant,
            Term::Wildcard => value,
        };
        if known != value {
            return None;
        }
    }
    Some(bindings)
}

//! Runs cases through the three evaluators, and counts what happens.

use std::collections::{BTreeMap, BTreeSet};

use acec_engine::testing::{Model, model, relations};
use acec_engine::{Aggregate, Database, Error, Literal, Program, Rule, Settings, matches};

use super::clingo;
use super::twin::twin;

/// The most facts that a case may derive, and the most matches that a body may have.
pub const MAX_SIZE: usize = 20_000;
/// The most matches of a sum, minimum or maximum that clingo is given, at quadratic cost.
pub const MAX_FOLDED: usize = 300;
/// How many cases clingo runs at once.
const BATCH: usize = 100;

/// Why a case cannot be compared. It is decided before any comparison, and never from the wording
/// of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Rejected,
    Refused,
    Contradiction,
    TooLarge,
}

pub struct Case {
    pub name: String,
    pub program: Result<Program, Limit>,
}

#[derive(Default)]
pub struct Section {
    pub cases: usize,
    pub limited: BTreeMap<Limit, usize>,
    pub comparable: usize,
    /// The comparable cases in which a rule derives a fact that is not stated.
    pub deriving: usize,
    pub derived_facts: usize,
    pub twin_agrees: usize,
    pub clingo_agrees: usize,
    /// The comparable cases that only the twin was given.
    pub slow_in_clingo: usize,
    /// The name of the case and the evaluator, with the details.
    pub disagreements: BTreeMap<String, String>,
}

impl Section {
    pub fn of(cases: impl Iterator<Item = Case>) -> Self {
        let mut section = Self::default();
        let mut batch = Vec::new();
        for Case { name, program } in cases {
            section.cases += 1;
            // One case in three runs on one thread, and the others on two or three.
            let threads = 1 + section.cases % 3;
            match program.and_then(|program| Evaluated::new(name, program, threads)) {
                Ok(evaluated) => batch.push(evaluated),
                Err(limit) => *section.limited.entry(limit).or_default() += 1,
            }
            if batch.len() == BATCH {
                section.compare(&std::mem::take(&mut batch));
            }
        }
        section.compare(&batch);
        section
    }

    pub fn compare(&mut self, batch: &[Evaluated]) {
        for case in batch {
            let derived = case.derived();
            self.comparable += 1;
            self.deriving += usize::from(derived > 0);
            self.derived_facts += derived;
            self.twin_agrees += self.note(case, "twin", same(&case.model, &twin(&case.program)));
        }
        let quick = Vec::from_iter(batch.iter().filter(|case| !case.is_slow_in_clingo));
        self.slow_in_clingo += batch.len() - quick.len();
        let pairs = Vec::from_iter(quick.iter().map(|case| (&case.program, &case.model)));
        for (case, verdict) in quick.iter().zip(clingo::check(&pairs)) {
            self.clingo_agrees += self.note(case, "clingo", verdict);
        }
    }

    /// 1 for an agreement, else 0.
    fn note(&mut self, case: &Evaluated, evaluator: &str, verdict: Result<(), String>) -> usize {
        let Err(why) = verdict else { return 1 };
        let name = format!("{}: {evaluator}", case.name);
        (self.disagreements).insert(name, format!("{why}\n{}", case.program));
        0
    }
}

/// A case with the engine's model of it.
pub struct Evaluated {
    name: String,
    program: Program,
    pub model: Model,
    is_slow_in_clingo: bool,
}

impl Evaluated {
    pub fn new(name: String, program: Program, threads: usize) -> Result<Self, Limit> {
        let settings = Settings {
            threads,
            ..Settings::default()
        };
        let mut db = Database::new(settings.with_max_facts(MAX_SIZE as u64));
        let loaded = db.change(&program, &Program::default());
        let model = match loaded.and_then(|()| model(&mut db, &relations(&program))) {
            Ok(model) => model,
            Err(Error::Limit { .. }) => return Err(Limit::TooLarge),
            Err(error) => panic!("{name}: {error}:\n{program}"),
        };
        let mut is_slow_in_clingo = false;
        for rule in &program.rules {
            let aggregates = rule.body.iter().filter_map(|literal| match literal {
                Literal::Aggregate(aggregate) => Some(Some(aggregate)),
                _ => None,
            });
            for aggregate in aggregates.chain([None]) {
                let width = width(&db, rule, aggregate).ok_or(Limit::TooLarge)?;
                let is_fold = aggregate.is_some_and(|it| it.target.is_some());
                is_slow_in_clingo |= is_fold && width > MAX_FOLDED;
            }
        }
        Ok(Self {
            name,
            program,
            model,
            is_slow_in_clingo,
        })
    }

    pub fn derived(&self) -> usize {
        let stated = self
            .program
            .facts
            .iter()
            .map(|it| (&it.relation, &it.values));
        let all: usize = self.model.values().map(|rows| rows.len()).sum();
        all - BTreeSet::from_iter(stated).len()
    }
}

/// How many matches the positive atoms have, unless that is over `MAX_SIZE`. The other evaluators
/// go through them one by one.
fn width(db: &Database, rule: &Rule, aggregate: Option<&Aggregate>) -> Option<usize> {
    let literals = rule
        .body
        .iter()
        .chain(aggregate.into_iter().flat_map(|it| &it.body));
    let atoms = Vec::from_iter(
        literals
            .filter(|it| matches!(it, Literal::Holds(_)))
            .cloned(),
    );
    let found = matches(db, &atoms, &vec![None; rule.variables.len()], MAX_SIZE + 1);
    Some(found.len()).filter(|&count| count <= MAX_SIZE)
}

fn same(ours: &Model, theirs: &Model) -> Result<(), String> {
    let mut relations = ours.keys().chain(theirs.keys());
    let differing = relations.find(|it| ours.get(*it) != theirs.get(*it));
    differing.map_or(Ok(()), |relation| Err(format!("differs on `{relation}`")))
}

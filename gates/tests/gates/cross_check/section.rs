//! Runs cases through the three evaluators, and counts what happens.

use std::collections::BTreeMap;

use acec_engine::testing::{Model, model, relations};
use acec_engine::{Database, Error, Literal, Program, Rule, Settings, matches};

use super::clingo;
use super::twin::twin;

/// The most facts that a case may derive, and the most matches that a body may have.
pub const MAX_SIZE: usize = 20_000;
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
            match program.and_then(|program| Ok((engine(&program, threads)?, program))) {
                Ok((model, program)) => batch.push((name, program, model)),
                Err(limit) => *section.limited.entry(limit).or_default() += 1,
            }
            if batch.len() == BATCH {
                section.compare(&std::mem::take(&mut batch));
            }
        }
        section.compare(&batch);
        section
    }

    pub fn compare(&mut self, batch: &[(String, Program, Model)]) {
        let pairs = Vec::from_iter(batch.iter().map(|(_, program, model)| (program, model)));
        for ((name, program, model), clingo) in batch.iter().zip(clingo::check(&pairs)) {
            let derived = derived(program, model);
            self.comparable += 1;
            self.deriving += usize::from(derived > 0);
            self.derived_facts += derived;
            let columns = [
                ("twin", same(model, &twin(program)), &mut self.twin_agrees),
                ("clingo", clingo, &mut self.clingo_agrees),
            ];
            for (evaluator, verdict, agreements) in columns {
                *agreements += usize::from(verdict.is_ok());
                let details = verdict.err().map(|why| format!("{why}\n{program}"));
                (self.disagreements).extend(details.map(|it| (format!("{name}: {evaluator}"), it)));
            }
        }
    }
}

pub fn engine(program: &Program, threads: usize) -> Result<Model, Limit> {
    let settings = Settings {
        threads,
        ..Settings::default()
    };
    let mut db = Database::new(settings.with_max_facts(MAX_SIZE as u64));
    let computed = db.change(program, &Program::default());
    match computed.and_then(|()| model(&mut db, &relations(program))) {
        Ok(model) if !program.rules.iter().any(|rule| is_too_wide(&db, rule)) => Ok(model),
        Ok(_) | Err(Error::Limit { .. }) => Err(Limit::TooLarge),
        Err(error) => panic!("{error}:\n{program}"),
    }
}

/// The other evaluators go through each match of a body, one by one.
fn is_too_wide(db: &Database, rule: &Rule) -> bool {
    let atoms = |body: &[Literal]| -> Vec<Literal> {
        let positive = body.iter().filter(|it| matches!(it, Literal::Holds(_)));
        positive.cloned().collect()
    };
    let with_inner = rule.body.iter().filter_map(|literal| match literal {
        Literal::Aggregate(it) => Some([atoms(&rule.body), atoms(&it.body)].concat()),
        _ => None,
    });
    let unbound = vec![None; rule.variables.len()];
    let mut bodies = with_inner.chain([atoms(&rule.body)]);
    bodies.any(|body| matches(db, &body, &unbound, MAX_SIZE + 1).len() > MAX_SIZE)
}

pub fn derived(program: &Program, model: &Model) -> usize {
    let stated = program.facts.iter().map(|it| (&it.relation, &it.values));
    let stated = std::collections::BTreeSet::from_iter(stated).len();
    model.values().map(|rows| rows.len()).sum::<usize>() - stated
}

fn same(ours: &Model, theirs: &Model) -> Result<(), String> {
    let mut relations = ours.keys().chain(theirs.keys());
    let differing = relations.find(|it| ours.get(*it) != theirs.get(*it));
    differing.map_or(Ok(()), |relation| Err(format!("differs on `{relation}`")))
}

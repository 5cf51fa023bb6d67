//! One program with the engine's model of it, or the limit that keeps it from being compared.

use std::collections::BTreeSet;

use acec_engine::testing::{Model, model, relations};
use acec_engine::{Aggregate, Database, Error, Literal, Program, Rule, Settings, matches};

/// The most facts that a case may derive, and the most matches that a body may have.
pub const MAX_SIZE: usize = 20_000;
/// The most matches of a sum, minimum or maximum that clingo is given, at quadratic cost.
pub const MAX_FOLDED: usize = 300;
/// Where the engine gives up. It counts the rows of its own helper relations too, so this is far
/// above `MAX_SIZE`: the model decides what is too large, and no choice of the planner does.
const GIVE_UP_AT: u64 = 5 * MAX_SIZE as u64;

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
    pub program: Program,
    pub model: Model,
    /// The facts of the model that are not stated.
    pub derived: usize,
    pub is_slow_in_clingo: bool,
}

impl Case {
    pub fn new(name: String, program: Program, threads: usize) -> Result<Self, Limit> {
        let settings = Settings {
            threads,
            ..Settings::default()
        };
        let mut db = Database::new(settings.with_max_facts(GIVE_UP_AT));
        let loaded = db.change(&program, &Program::default());
        let model = match loaded.and_then(|()| model(&mut db, &relations(&program))) {
            Ok(model) => model,
            Err(Error::Limit { .. }) => return Err(Limit::TooLarge),
            Err(error) => panic!("{name}: {error}:\n{program}"),
        };
        let stated = program.facts.iter().map(|it| (&it.relation, &it.values));
        let all: usize = model.values().map(|rows| rows.len()).sum();
        let derived = all - BTreeSet::from_iter(stated).len();
        if derived > MAX_SIZE {
            return Err(Limit::TooLarge);
        }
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
            derived,
            is_slow_in_clingo,
        })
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

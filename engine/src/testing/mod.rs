//! Slow twins and random inputs, for the tests of this crate and of those above it.

mod choices;
mod generate;
mod naive;
mod verify;

use std::collections::{BTreeMap, BTreeSet};

pub use choices::Choices;
pub use generate::{Shape, random_program};
pub use naive::{least_heights, naive};
pub use verify::verify;

use crate::program::Program;
use crate::value::{Symbol, Value};
use crate::{Database, Error, Settings};

/// The rows of each relation that has any.
pub type Model = BTreeMap<Symbol, BTreeSet<Vec<Value>>>;

/// The relations that a program states or derives.
pub fn relations(program: &Program) -> Vec<Symbol> {
    let stated = program.facts.iter().map(|fact| &fact.relation);
    let derived = program.rules.iter().map(|rule| &rule.head.relation);
    let distinct: BTreeSet<_> = stated.chain(derived).collect();
    distinct.into_iter().cloned().collect()
}

/// A database that holds the program, with nothing computed.
pub fn load(program: &Program, threads: usize) -> Result<Database, Error> {
    let mut db = Database::new(Settings {
        threads,
        ..Settings::default()
    });
    db.change(program, &Program::default())?;
    Ok(db)
}

/// Computes these relations, and copies them out.
pub fn model(db: &mut Database, relations: &[Symbol]) -> Result<Model, Error> {
    db.require(relations)?;
    let filled = relations.iter().filter(|it| db.len(it) > 0);
    let rows = |relation: &Symbol| (relation.clone(), db.rows(relation).collect());
    Ok(filled.map(rows).collect())
}

/// Drops rules, facts and literals for as long as the program stays safe and `fails` holds.
pub fn minimise(mut program: Program, fails: impl Fn(&Program) -> bool) -> Program {
    loop {
        let edited = |edit: &dyn Fn(&mut Program)| {
            let mut copy = program.clone();
            edit(&mut copy);
            copy
        };
        let (rules, facts) = (0..program.rules.len(), 0..program.facts.len());
        let literals = (program.rules.iter().enumerate())
            .flat_map(|(rule, it)| (0..it.body.len()).map(move |at| (rule, at)));
        let smaller = (rules.map(|at| edited(&|it| drop(it.rules.remove(at)))))
            .chain(facts.map(|at| edited(&|it| drop(it.facts.remove(at)))))
            .chain(literals.map(|(rule, at)| edited(&|it| drop(it.rules[rule].body.remove(at)))))
            .filter(|it| it.rules.iter().all(|it| crate::check_safety(it).is_ok()))
            .find(|it| crate::stratify(&it.rules).is_ok() && fails(it));
        match smaller {
            Some(smaller) => program = smaller,
            None => return program,
        }
    }
}

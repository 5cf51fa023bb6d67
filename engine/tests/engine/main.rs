//! The engine's tests, in one binary.

mod asp;
mod columns;
mod database;
mod fact_files;
mod interrupts;
mod large_joins;
mod proofs;
mod properties;
mod reading;
mod relevance;
mod rules;
mod text;
mod values;
mod work;

use acec_engine::{Program, syntax};

fn program(text: &str) -> Program {
    let unit = syntax::parse(text).unwrap_or_else(|faults| panic!("{text}\n{faults:?}"));
    unit.program
}

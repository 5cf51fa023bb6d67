//! Test files: named cases, each with facts, questions and the answers that its author expects.

mod expected;
pub mod junit;
mod runner;
mod suite;

pub use runner::{CaseResult, Runner};
pub use suite::{Suite, is_test_file};

//! Test files: named cases, each with facts, questions and the answers that its author expects.

mod expected;
pub mod junit;
mod runner;
mod suite;

#[cfg(feature = "lsp")]
pub use expected::written_answer;
pub use runner::{CaseResult, Runner};
pub use suite::{Suite, is_test_file};

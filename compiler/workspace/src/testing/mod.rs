//! Test files: named cases, each with facts, questions and the answers that its author expects.

mod expected;
pub mod junit;
mod plan;
mod recording;
mod runner;
mod sheet;
mod suite;

pub(crate) use expected::written_answer;
pub use plan::{Coverage, TestPlan, TestResults};
pub use recording::case_of_interview;
pub(crate) use runner::Runner;
pub use runner::{CaseResult, Failure};
pub(crate) use suite::Suite;
pub use suite::is_test_file;

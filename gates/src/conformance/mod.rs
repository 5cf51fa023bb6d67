//! Runs the conformance corpus against any implementation of the session protocol.
//!
//! ```no_run
//! use acec_gates::conformance::{Corpus, Process};
//!
//! let mut command = std::process::Command::new("acec");
//! command.arg("session");
//! let report = Corpus::open("corpus")?.play(&mut Process::new(command));
//! assert!(report.all_passed(), "{report}");
//! # Ok::<(), acec_gates::conformance::CorpusError>(())
//! ```

mod corpus;
mod expectation;
mod play;
mod process;
mod report;

pub use corpus::{Corpus, CorpusError};
pub use play::Implementation;
pub use process::Process;
pub use report::{Outcome, Report};

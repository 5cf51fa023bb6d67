//! Answer English questions over rules written in Attempto Controlled English.

#![warn(missing_docs)]

mod datalog;
mod decode;
mod diagnostic;
mod document;
mod error;
mod explain;
mod options;
mod pending;
mod reader;
mod reasoning;

pub use datalog::DatalogRun;
pub use diagnostic::{Class, Diagnostic, Place};
pub use document::{Document, Language};
pub use error::{Error, Status};
pub use explain::{Explanation, explain, explanations};
pub use options::Options;
pub use reader::{Reader, Reading};

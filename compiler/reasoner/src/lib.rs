//! Answer English questions over rules written in Attempto Controlled English.

#![warn(missing_docs)]

mod diagnostic;
mod error;
mod explain;

pub use diagnostic::{Class, Diagnostic, Place};
pub use error::{Error, Status};
pub use explain::{Explanation, explain, explanations};

//! Errors, warnings and notes, and the catalogue that explains them.

mod diagnostic;
mod error;
mod explain;

pub use diagnostic::{Class, Diagnostic, Place};
pub(crate) use diagnostic::{one_line, publish, whole_file};
pub use error::{Error, Status};
pub use explain::{Explanation, explain, explanations};

//! What an editor shows. Every place is a byte offset into the text as it was typed.
//!
//! An [`OpenFile`] does what must keep up with typing, at the cost of a paragraph: reading the
//! edited sentences, completion and quick fixes. An [`Analyst`] does all that needs a whole text or
//! a whole project, so a front end gives it a thread of its own.

mod analyst;
mod buffer;
mod findings;
mod navigation;
mod project;
mod typing;

pub use analyst::{Analyst, Review};
pub use buffer::{Buffer, Lines};
pub use findings::{Finding, Fix};
pub use navigation::Hint;
pub use typing::{Completion, CompletionKind, OpenFile};

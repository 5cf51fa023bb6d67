//! What `acec test`, `diff`, `graph` and `lsp` need. It serves the `acec` binary alone, and is no
//! part of the stable API: any release may change it.

mod diff;
mod edits;
mod graph;
mod outline;
mod rows;
mod sentence;
mod unreadable;

pub use diff::{Difference, Effect, diff};
pub use graph::{Edge, Graph, graph};
pub use outline::{Meaning, Outline, Word, WordKind, meaning, outline};
pub use rows::{reasons_for_row, spelling};
pub use sentence::{Rule, Sentence, rules};
pub use unreadable::why_unreadable;

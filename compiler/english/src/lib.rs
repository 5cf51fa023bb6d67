//! ACE to DRS and back. An inner crate of acec: its API may change in any release.
//!
//! A text goes through `token`, `grammar` (which builds a `syntax` tree for each sentence) and
//! `translate`. `words` reads what no lexicon declares, and `reading` ties them together.

mod extension;
mod grammar;
mod lexicon;
mod marks;
mod reading;
mod rejection;
mod repairs;
mod syntax;
mod token;
mod translate;
mod verbalise;
mod warnings;
mod words;

pub use grammar::{LookAhead, MAX_NESTING, MAX_SENTENCE_TOKENS, TokenClass};
pub use lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
pub use marks::{Mark, Role, read_marked};
pub use reading::{Options, Reading, look_ahead, read, read_plainly};
pub use verbalise::{paraphrase, verbalise, verbalise_denial};

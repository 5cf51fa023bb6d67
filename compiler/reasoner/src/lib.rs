//! Answer English questions over rules written in Attempto Controlled English (ACE).
//!
//! ```
//! use acec_reasoner::{Document, KnowledgeBase, Verdict};
//!
//! let mut kb = KnowledgeBase::default();
//! kb.add(Document::ace("policy.ace", "Every clerk that is not provably absent is available."))?;
//! kb.add(Document::ace("staff.ace", "Ann is a clerk. Bob is a clerk. Bob is absent."))?;
//! assert_eq!(kb.ask("Who is available?")?.sentences(), ["Ann is available."]);
//!
//! kb.retract(Document::ace("news", "Bob is absent."))?;
//! let answer = kb.why("Is Bob available?")?;
//! assert_eq!(answer.verdict(), Some(Verdict::Yes));
//! assert_eq!(answer.reasons()[0].place().unwrap().file(), "policy.ace");
//! # Ok::<(), acec_reasoner::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Add and retract several things at once | [`Change`] |
//! | State facts from a file, a database or rows of your own | [`data`] |
//! | Decide requests in a service | [`Prepared`] |
//! | Parse or paraphrase a text without reasoning | [`Reader`] |
//! | Keep a knowledge base in a file | `Store`, with the feature `store` |
//!
//! The other features are `wikidata` (importing dumps into a store), and `sqlite` and `xlsx` (those
//! files as tables). None is on by default.

#![warn(missing_docs)]

mod answer;
mod applying;
mod asking;
mod change;
mod compiled;
mod counters;
pub mod data;
mod datalog;
mod decode;
mod diagnostic;
mod document;
mod emit;
mod error;
mod explain;
mod knowledge;
mod library;
mod options;
mod prepared;
mod reader;
mod reason;
mod reasoning;
mod saved;
mod spellings;
mod statements;
#[cfg(feature = "store")]
mod store;
#[doc(hidden)]
pub mod tools;

pub use answer::{Answer, Basis, Question, Verdict};
pub use change::{BlockId, Change};
pub use counters::{Cost, Counters};
pub use datalog::DatalogRun;
pub use diagnostic::{Class, Diagnostic, Place};
pub use document::{Document, Language};
pub use emit::Notation;
pub use error::{Error, Status};
pub use explain::{Explanation, explain, explanations};
pub use knowledge::{KnowledgeBase, Report};
pub use library::library;
pub use options::Options;
pub use prepared::Prepared;
pub use reader::{LookAhead, Reader, Reading};
pub use reason::{Breach, Reason};
#[cfg(feature = "wikidata")]
pub use store::Imported;
#[cfg(feature = "store")]
pub use store::{Sense, Store, StoredBlock};

/// Runs the examples of `docs/library.md`, through a link that puts the page into the package.
#[cfg(doctest)]
#[doc = include_str!("../library.md")]
struct Manual;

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
//! | Decide every thing of a kind | [`decisions`] |
//! | Decide requests in a service | [`Prepared`] |
//! | Parse or paraphrase a text without reasoning | [`Reader`] |
//! | Build an editor, a test runner or a review | [`inspect`] |
//! | Ask for what a question still needs | [`interview`] |
//! | Keep a knowledge base in a file | `Store`, with the feature `store` |
//!
//! The other features are `wikidata` (importing dumps into a store), and `sqlite` and `xlsx` (those
//! files as tables). None is on by default.

#![warn(missing_docs)]
// Some helpers serve only the store. The build with every feature finds what is really unused.
#![cfg_attr(not(feature = "store"), allow(dead_code, unused_imports))]

mod answers;
mod blocks;
mod counters;
pub mod data;
mod datalog;
pub mod decisions;
mod diagnostics;
pub mod inspect;
pub mod interview;
mod knowledge;
mod options;
mod reading;
mod reasoning;
#[cfg(feature = "store")]
mod store;

#[doc(hidden)]
pub use answers::Listing;
pub use answers::{Answer, Basis, Breach, Number, Reason, Report, Value, Verdict};
pub use blocks::BlockId;
pub use counters::{Cost, Counters};
pub use datalog::DatalogRun;
pub use diagnostics::{
    Class, Diagnostic, Error, Explanation, Place, Status, explain, explanations,
};
pub use knowledge::{Change, KnowledgeBase, Notation, Prepared};
pub use options::{Cancellation, Options};
pub use reading::{Document, Language, LookAhead, Reader, Reading, library};
pub use reasoning::Question;
#[cfg(feature = "store")]
pub use store::*;

/// Runs the examples of `docs/library.md`, through a link that puts the page into the package.
#[cfg(doctest)]
#[doc = include_str!("../library.md")]
struct Manual;

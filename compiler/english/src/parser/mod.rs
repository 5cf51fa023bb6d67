//! The parsing machine, on which a grammar's rules run. It knows no grammar and no lexicon.
//!
//! A rule takes a position and a continuation, `then`. It offers `then` each phrase that it finds
//! there, best first, and returns true as soon as `then` does. So the first whole parse is the
//! reading, and a sentence that needs no backtracking costs one pass.
//!
//! Invariant: all that the rest of a parse can learn about a phrase is where it ends (an [`At`])
//! and its [`Features`]. A second phrase with the same end and features is therefore dropped, which
//! keeps the work polynomial, and a rule that has been exhausted at a position is never run there
//! again.
//!
//! A grammar that must notice a second reading uses the rules of `rivals` instead. They give all
//! the phrases at a position, each with a cost, and keep the few cheapest of those with one end.

mod expected;
mod machine;
mod position;
mod rivals;
mod terminals;

use crate::limits::Limit;

pub(crate) use expected::Expected;
pub use expected::{LookAhead, TokenClass};
pub(crate) use machine::{Extensions, Features, ItemRule, Parser, Then};
pub(crate) use position::{Asking, At, Gap};
pub(crate) use rivals::{Cursor, Found};

/// Why a sentence has no parse.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// The first token that no attempt got past. It is one past the last if the tokens ran out.
    pub token: usize,
    pub expected: Expected,
    pub cause: Cause,
    /// Whether a strict parse has passed over the first words of an extension.
    pub is_near_extension: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// No rule takes the token.
    Syntax,
    Limit(Limit),
    /// The scanner, or the choice among undeclared words, has recorded a fault of the sentence.
    RecordedFault,
}

impl Failure {
    pub(crate) fn new(cause: Cause) -> Self {
        Self {
            token: 0,
            expected: Expected::default(),
            cause,
            is_near_extension: false,
        }
    }
}

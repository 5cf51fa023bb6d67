//! The limits that keep the work on a sentence, and the depth of its DRS, bounded.

/// The most levels of phrases inside phrases, or of boxes inside boxes.
pub const MAX_NESTING: usize = 200;
/// The most tokens in a sentence.
pub const MAX_SENTENCE_TOKENS: usize = 4000;

/// The limit that a sentence has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// [`MAX_NESTING`].
    Nesting,
    /// [`MAX_SENTENCE_TOKENS`].
    Length,
    /// The steps that a parse, or the search for an antecedent, may take.
    Steps,
}

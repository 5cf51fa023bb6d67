//! The options that every stage of reading may ask.

/// Which language a text is read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// ACE 6.7, with no extensions.
    pub strict: bool,
    /// No built-in content words, and no guessing.
    pub exact_lexicon: bool,
    /// `{{column}}` stands for a cell of a table.
    pub template: bool,
}

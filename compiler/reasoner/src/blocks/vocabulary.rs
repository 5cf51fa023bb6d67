//! The words that a knowledge base knows.

use acec_drs::Diagnostic;
use acec_english::{Glossary, Lexicon};

use super::part::Content;
use super::policy::Policy;
use super::spellings::Spellings;
use crate::diagnostics::Error;
use crate::reading::{Document, load_lexicon};

/// It is cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    /// The entries of the lexicons. Each text is read with these alone, so that its meaning does
    /// not hang on the texts before it.
    pub declared: Lexicon,
    /// The entries of the lexicons, and the words that the texts have used. Templates, questions
    /// and retractions are read with these.
    pub known: Lexicon,
    pub spellings: Spellings,
    /// `None` until a text has the heading `Policy:`.
    pub policy: Option<Policy>,
}

impl Vocabulary {
    pub fn glossary(&self) -> Option<&Glossary> {
        self.policy.as_ref().map(|it| &it.glossary)
    }

    /// Takes in a lexicon, and returns its warnings and notes.
    pub fn declare(&mut self, lexicon: &Document) -> Result<Vec<Diagnostic>, Error> {
        let diagnostics = load_lexicon(&mut self.declared, lexicon)?;
        self.known.load(&lexicon.source);
        Ok(diagnostics)
    }

    /// Takes in the words of something that has been read, and so has no errors.
    pub fn learn(&mut self, content: &Content) {
        if let Content::Lexicon(source) = content {
            self.declared.load(source);
            self.known.load(source);
        }
        if let Some(text) = content.text() {
            self.known.remember(&text.entries);
        }
    }

    /// Forgets every word but those of `contents`. Names keep their spellings.
    pub fn relearn<'a>(&mut self, contents: impl Iterator<Item = &'a Content>) {
        (self.declared, self.known) = Default::default();
        contents.for_each(|content| self.learn(content));
    }
}

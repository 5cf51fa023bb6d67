//! Texts that are ready to be read.

use std::path::Path;
use std::sync::Arc;

use acec_drs::{Diagnostic, Source};
use acec_stdlib::messages;

use super::decode::{ace_blocks, decode, normalise, with_line_feeds};
use crate::diagnostics::Error;
use crate::diagnostics::whole_file;

/// What a document is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Attempto Controlled English.
    Ace,
    /// Markdown, whose `ace` code blocks are the text.
    Markdown,
    /// A lexicon in APE's format.
    Lexicon,
    /// Plain Datalog.
    Datalog,
    /// A discourse representation structure in APE's notation.
    Drs,
    /// A program that acec compiled to JSON.
    Compiled,
}

impl Language {
    /// The language that a file's extension names. Any other file is ACE.
    pub fn of(path: impl AsRef<Path>) -> Self {
        match extension(path.as_ref()).as_str() {
            "md" | "markdown" => Self::Markdown,
            "ulex" | "pl" => Self::Lexicon,
            "dl" => Self::Datalog,
            "drs" => Self::Drs,
            "json" => Self::Compiled,
            _ => Self::Ace,
        }
    }
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// A text, with the name that messages and proofs give it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) language: Language,
    pub(crate) source: Arc<Source>,
    /// What there is to say about its decoding.
    pub(crate) notes: Vec<Diagnostic>,
    /// The warning that is silenced for every sentence of a library.
    pub(crate) allowed: Option<&'static str>,
    /// The files of its tables, which follow its text in a policy.
    pub(crate) attached: Arc<str>,
    /// Why some of those files could not be read.
    pub(crate) unattached: Vec<Diagnostic>,
}

impl Document {
    /// A text in any language.
    pub fn new(language: Language, name: &str, text: &str) -> Self {
        let mut text = with_line_feeds(text.to_owned());
        let mut notes = Vec::new();
        if language == Language::Markdown {
            text = ace_blocks(&text).unwrap_or_else(|| {
                let message = format!("`{name}` has no `ace` code block, so it says nothing");
                let warning = Diagnostic::new(messages::NO_BLOCKS, message).at(whole_file(name));
                notes.push(warning.help("put the sentences between the lines ```ace and ```"));
                String::new()
            });
        }
        let source = match language {
            Language::Ace | Language::Markdown | Language::Lexicon => {
                Source::new(name, normalise(&text))
            }
            Language::Datalog | Language::Drs | Language::Compiled => Source::new(name, text),
        };
        Self {
            language,
            source,
            notes,
            allowed: None,
            attached: Arc::default(),
            unattached: Vec::new(),
        }
    }

    /// A text in ACE.
    pub fn ace(name: &str, text: &str) -> Self {
        Self::new(Language::Ace, name, text)
    }

    /// A text in UTF-8, UTF-16 or an older encoding such as Windows-1252.
    pub fn decode(language: Language, name: &str, bytes: Vec<u8>) -> Result<Self, Error> {
        let decoded = decode(name, bytes)?;
        let mut document = Self::new(language, name, &decoded.text);
        document.notes.extend(decoded.note);
        Ok(document)
    }

    pub(crate) fn is_english(&self) -> bool {
        matches!(self.language, Language::Ace | Language::Markdown)
    }

    /// Whether it starts with the line `Policy: TITLE`, which makes a policy of all that is read with it.
    pub fn has_heading(&self) -> bool {
        self.is_english() && acec_english::heading(self.text()).is_some()
    }

    /// The text that a policy reads for it. A library has one of its own, and tables come with theirs.
    pub(crate) fn in_policy(&self) -> Self {
        let mut document = self.clone();
        if self.allowed.is_some() {
            document.source =
                Source::new(self.name(), acec_stdlib::libraries::in_policy(self.text()));
        } else if !self.attached.is_empty() {
            let attached = std::mem::take(&mut document.attached);
            document.source = Source::new(self.name(), [self.text(), &attached].concat());
        }
        document
    }

    /// The template of a table.
    pub(crate) fn template(table: &str, text: &str) -> Self {
        Self::ace(&format!("<template of {table}>"), text)
    }

    /// What it is written in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The name that messages give it.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// The text as acec reads it: with line feeds, composed accents and plain spaces.
    pub fn text(&self) -> &str {
        self.source.text()
    }
}

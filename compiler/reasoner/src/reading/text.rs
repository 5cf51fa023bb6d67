//! A document that has been read into a DRS.

use std::sync::Arc;

use acec_drs::{Diagnostic, Discourse, Source};
use acec_english::{Entry, Lexicon};

use super::document::{Document, Language};
use crate::diagnostics::{Error, whole_file};

/// A text that has been read. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub discourse: Arc<Discourse>,
    /// The lexicon entries that it relied on. Answers are worded with them.
    pub entries: Arc<[Entry]>,
}

/// The warnings, notes and work of the texts that were accepted.
#[derive(Default)]
pub(crate) struct ReadingLog {
    pub diagnostics: Vec<Diagnostic>,
    pub parser_steps: u64,
}

impl Text {
    /// Reads a document in ACE, Markdown or APE's notation for DRSs.
    pub fn read(
        document: &Document,
        lexicon: &Lexicon,
        options: acec_english::Options,
        log: &mut ReadingLog,
    ) -> Result<Self, Error> {
        let (mut discourse, entries, warnings) = match document.language {
            Language::Ace | Language::Markdown => {
                let reading = acec_english::read(&document.source, lexicon, options);
                if !reading.is_accepted() {
                    return Err(Error::unread(reading.diagnostics));
                }
                log.parser_steps += reading.steps;
                (reading.discourse, reading.entries, reading.diagnostics)
            }
            Language::Drs => (read_drs(&document.source)?, Vec::new(), Vec::new()),
            Language::Lexicon | Language::Datalog | Language::Compiled => {
                let name = document.name();
                return Err(Error::usage(format!("`{name}` is neither ACE nor a DRS")));
            }
        };
        for sentence in &mut discourse.sentences {
            sentence.allowed.extend(document.allowed.map(Into::into));
        }
        log.diagnostics.extend_from_slice(&document.notes);
        log.diagnostics.extend(warnings);
        Ok(Self {
            discourse: Arc::new(discourse),
            entries: entries.into(),
        })
    }

    /// A text with the same words that says something else, such as only a part of this one.
    pub fn with(&self, discourse: Discourse) -> Self {
        Self {
            discourse: Arc::new(discourse),
            entries: Arc::clone(&self.entries),
        }
    }

    /// Says a DRS in this text's words, beside those that the lexicon declares.
    pub fn paraphrase(
        &self,
        drs: &acec_drs::Drs,
        lexicon: &Lexicon,
        options: acec_english::Options,
    ) -> Option<String> {
        let mut lexicon = lexicon.clone();
        for entry in &*self.entries {
            lexicon.add(entry.clone());
        }
        acec_english::paraphrase(drs, &lexicon, options)
    }
}

fn read_drs(source: &Arc<Source>) -> Result<Discourse, Error> {
    let rejected = |diagnostic| Error::unread(vec![diagnostic]);
    let drs = acec_drs::read_drs(source).map_err(rejected)?;
    acec_drs::check_well_formed(&drs)
        .map_err(|flaw| rejected(Diagnostic::from(flaw).at(whole_file(source.name()))))?;
    Ok(Discourse::bare(Arc::clone(source), drs))
}

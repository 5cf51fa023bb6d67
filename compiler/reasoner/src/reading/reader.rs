//! Reading texts without reasoning over them.

use std::collections::BTreeSet;

use acec_drs::Discourse;
use acec_english::{Glossary, Lexicon, PolicyText, WordClass};
use acec_stdlib::messages;

use super::document::Document;
use super::text::{ReadingLog, Text};
use crate::diagnostics::{Diagnostic, Error, Status, publish};
use crate::options::Options;

/// Reads ACE into discourse representation structures (DRSs). It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) options: Options,
    pub(crate) lexicon: Lexicon,
    /// Present if it reads the texts of a policy.
    pub(crate) glossary: Option<Glossary>,
}

/// What a text says.
#[derive(Clone, Debug)]
pub struct Reading {
    reader: Reader,
    text: Text,
    status: Status,
    diagnostics: Vec<Diagnostic>,
}

/// What may come next in a sentence.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LookAhead {
    /// The function words and signs, and the fitting words that the lexicons declare or the texts
    /// have used, sorted. The built-in vocabulary is too large to list.
    pub words: Vec<String>,
    /// The kinds of content words and values, such as "a singular noun".
    pub classes: Vec<&'static str>,
}

impl Reader {
    /// A reader with no lexicon but the built-in one.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            lexicon: Lexicon::default(),
            glossary: None,
        }
    }

    /// Adds the entries of a lexicon in APE's format, or none if one of them is malformed.
    pub fn add_lexicon(&mut self, lexicon: &Document) -> Result<Vec<Diagnostic>, Error> {
        load_lexicon(&mut self.lexicon, lexicon).map(publish)
    }

    /// Reads a text in ACE, Markdown or APE's notation for DRSs.
    ///
    /// A text that is ACE has a reading even if acec gives it no meaning: see [`Reading::status`].
    pub fn read(&self, document: &Document) -> Result<Reading, Error> {
        let mut log = ReadingLog::default();
        let text = match self.glossary.as_ref().filter(|_| document.is_english()) {
            Some(glossary) => {
                Text::read_in_policy(document, &self.lexicon, glossary, false, &mut log)
            }
            None => Text::read(document, &self.lexicon, self.options.english, &mut log),
        };
        self.reading(text?, log)
    }

    /// Reads texts as a knowledge base would if it were given them with tables that have these
    /// templates. If one has the heading `Policy:`, they are read as one policy, and from then on so
    /// is all that this reader reads.
    pub fn read_together(
        &mut self,
        documents: &[Document],
        templates: &[&str],
    ) -> Vec<Result<Reading, Error>> {
        if !self.options.english.strict && documents.iter().any(Document::has_heading) {
            self.glossary.get_or_insert_default();
        }
        let mut readings = Vec::new();
        if let Some(glossary) = &mut self.glossary {
            let templates =
                Vec::from_iter(templates.iter().map(|it| Document::ace("<template>", it)));
            let documents = Vec::from_iter(documents.iter().map(Document::in_policy));
            let prose = documents
                .iter()
                .filter(|it| it.is_english())
                .map(|it| (it, false));
            let texts = prose.chain(templates.iter().map(|it| (it, true)));
            let texts = Vec::from_iter(texts.map(|(it, is_template)| PolicyText {
                source: &it.source,
                is_template,
            }));
            readings = acec_english::read_policy(&texts, &self.lexicon, glossary);
            readings
                .iter()
                .for_each(|it| self.lexicon.remember(&it.reading.entries));
        }
        let mut readings = readings.into_iter();
        let read =
            |document: &Document| match document.is_english().then(|| readings.next()).flatten() {
                Some(read) => {
                    let mut log = ReadingLog::default();
                    self.reading(Text::of(document, read.reading, &mut log)?, log)
                }
                None => self.read(document),
            };
        documents.iter().map(read).collect()
    }

    /// The glossary with which a text is read, if it is part of a policy.
    pub(super) fn glossary_for(&self, text: &str) -> Option<Glossary> {
        let has_heading = || !self.options.english.strict && acec_english::heading(text).is_some();
        self.glossary
            .clone()
            .or_else(|| has_heading().then(Glossary::default))
    }

    fn reading(&self, text: Text, log: ReadingLog) -> Result<Reading, Error> {
        let mut diagnostics = self.options.admit(log.diagnostics)?;
        let refusals = acec_drs::refusals(&text.discourse);
        let status = if refusals.is_empty() {
            Status::Accepted
        } else {
            Status::Refused
        };
        diagnostics.extend(refusals);
        Ok(Reading {
            reader: self.clone(),
            text,
            status,
            diagnostics: publish(diagnostics),
        })
    }

    /// What may follow `prefix`, which ends between two words. Nothing may follow what is not ACE.
    pub fn look_ahead(&self, prefix: &str) -> LookAhead {
        let glossary = self.glossary_for(prefix);
        let next = match &glossary {
            Some(glossary) => acec_english::look_ahead_in_policy(prefix, &self.lexicon, glossary),
            None => acec_english::look_ahead(prefix, &self.lexicon, self.options.english),
        };
        let known = self.lexicon.entries().chain(self.lexicon.remembered());
        let fitting = known
            .filter(|entry| next.kinds.contains(&entry.kind))
            .map(
                |entry| match glossary.is_some() && entry.kind.class() == WordClass::Noun {
                    true => entry.form.replace('-', " "),
                    false => entry.form.to_string(),
                },
            );
        let words: BTreeSet<_> = next
            .words
            .iter()
            .map(ToString::to_string)
            .chain(fitting)
            .collect();
        // The owner of a policy is not asked to know the classes of words.
        let kinds = next
            .kinds
            .iter()
            .filter(|_| glossary.is_none())
            .map(|kind| kind.description());
        let classes: BTreeSet<_> = kinds
            .chain(next.classes.iter().map(|class| class.description()))
            .collect();
        LookAhead {
            words: words.into_iter().collect(),
            classes: classes.into_iter().collect(),
        }
    }
}

/// Adds the entries of a document to a lexicon, and returns its warnings and notes.
pub(crate) fn load_lexicon(
    lexicon: &mut Lexicon,
    document: &Document,
) -> Result<Vec<acec_drs::Diagnostic>, Error> {
    let diagnostics = [document.notes.clone(), lexicon.load(&document.source)].concat();
    if diagnostics.iter().any(acec_drs::Diagnostic::is_error) {
        return Err(Error::unread(diagnostics));
    }
    Ok(diagnostics)
}

impl Reading {
    /// [`Status::Refused`] if the text has a construct that acec gives no meaning.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Its warnings, and the reasons for a refusal.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The DRS in APE's notation, on one line.
    pub fn drs(&self) -> String {
        self.text.discourse.drs.to_string()
    }

    /// The DRS with a condition on each line.
    pub fn pretty_drs(&self) -> String {
        acec_drs::pretty(&self.text.discourse.drs)
    }

    /// The text said again from its DRS alone, in words that read back as the same DRS.
    pub fn paraphrase(&self) -> Result<String, Error> {
        let Reader {
            options,
            lexicon,
            glossary,
        } = &self.reader;
        let Discourse { source, .. } = &*self.text.discourse;
        let said = self
            .text
            .said_again(lexicon, options.english, glossary.as_ref());
        said.ok_or_else(|| {
            let message = format!(
                "acec knows no other way to say what `{}` says",
                source.name()
            );
            let problem = match self.text.unsaid(lexicon, glossary.as_ref()) {
                Some(sentence) => {
                    let message = "acec knows no other way to say this sentence";
                    acec_drs::Diagnostic::new(messages::NO_PARAPHRASE, message).at(sentence)
                }
                None => acec_drs::Diagnostic::new(messages::NO_PARAPHRASE, message),
            };
            Error::single(
                Status::Refused,
                problem.help("`acec parse --format pretty` shows how it was read"),
            )
        })
    }
}

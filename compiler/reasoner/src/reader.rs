//! Reading texts without reasoning over them.

use std::collections::BTreeSet;
use std::sync::Arc;

use acec_drs::{Discourse, Source};
use acec_english::{Entry, Lexicon};
use acec_stdlib::messages;

use crate::diagnostic::{Diagnostic, publish};
use crate::document::{Document, Language};
use crate::error::{Error, Status};
use crate::options::Options;

/// Reads ACE into discourse representation structures (DRSs). It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) options: Options,
    pub(crate) lexicon: Lexicon,
}

/// What a text says.
#[derive(Clone, Debug)]
pub struct Reading {
    reader: Reader,
    parsed: Parsed,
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

/// A text that is ACE.
#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub discourse: Arc<Discourse>,
    pub entries: Vec<Entry>,
    pub warnings: Vec<acec_drs::Diagnostic>,
    pub steps: u64,
}

impl Reader {
    /// A reader with no lexicon but the built-in one.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            lexicon: Lexicon::default(),
        }
    }

    /// Adds the entries of a lexicon in APE's format, or none if one of them is malformed.
    pub fn add_lexicon(&mut self, lexicon: &Document) -> Result<Vec<Diagnostic>, Error> {
        self.load(lexicon).map(publish)
    }

    /// Reads a text in ACE, Markdown or APE's notation for DRSs.
    ///
    /// A text that is ACE has a reading even if acec gives it no meaning: see [`Reading::status`].
    pub fn read(&self, document: &Document) -> Result<Reading, Error> {
        let mut parsed = self.parse(document)?;
        let mut diagnostics = self.options.admit(std::mem::take(&mut parsed.warnings))?;
        let refusals = acec_drs::refusals(&parsed.discourse);
        let status = if refusals.is_empty() {
            Status::Accepted
        } else {
            Status::Refused
        };
        diagnostics.extend(refusals);
        Ok(Reading {
            reader: self.clone(),
            parsed,
            status,
            diagnostics: publish(diagnostics),
        })
    }

    /// What may follow `prefix`, which ends between two words. Nothing may follow what is not ACE.
    pub fn look_ahead(&self, prefix: &str) -> LookAhead {
        let next = acec_english::look_ahead(prefix, &self.lexicon, self.options.english);
        let known = self.lexicon.entries().chain(self.lexicon.remembered());
        let fitting = known
            .filter(|entry| next.kinds.contains(&entry.kind))
            .map(|entry| &entry.form);
        let words: BTreeSet<_> = next
            .words
            .iter()
            .chain(fitting)
            .map(ToString::to_string)
            .collect();
        let kinds = next.kinds.iter().map(|kind| kind.description());
        let classes: BTreeSet<_> = kinds
            .chain(next.classes.iter().map(|class| class.description()))
            .collect();
        LookAhead {
            words: words.into_iter().collect(),
            classes: classes.into_iter().collect(),
        }
    }

    pub(crate) fn load(&mut self, lexicon: &Document) -> Result<Vec<acec_drs::Diagnostic>, Error> {
        let diagnostics = [lexicon.notes.clone(), self.lexicon.load(&lexicon.source)].concat();
        if diagnostics.iter().any(acec_drs::Diagnostic::is_error) {
            return Err(Error::unread(diagnostics));
        }
        Ok(diagnostics)
    }

    pub(crate) fn parse(&self, document: &Document) -> Result<Parsed, Error> {
        let mut parsed = match document.language {
            Language::Ace | Language::Markdown => {
                parse_ace(&document.source, &self.lexicon, self.options.english)?
            }
            Language::Drs => parse_drs(&document.source)?,
            Language::Lexicon | Language::Datalog | Language::Compiled => {
                return Err(Error::usage(format!(
                    "`{}` is neither ACE nor a DRS",
                    document.name()
                )));
            }
        };
        if let Some(id) = document.allowed {
            let sentences = &mut Arc::make_mut(&mut parsed.discourse).sentences;
            sentences
                .iter_mut()
                .for_each(|sentence| sentence.allowed.push(id.into()));
        }
        parsed.warnings.splice(..0, document.notes.iter().cloned());
        Ok(parsed)
    }
}

pub(crate) fn parse_ace(
    source: &Arc<Source>,
    lexicon: &Lexicon,
    options: acec_english::Options,
) -> Result<Parsed, Error> {
    let reading = acec_english::read(source, lexicon, options);
    if !reading.is_accepted() {
        return Err(Error::unread(reading.diagnostics));
    }
    Ok(Parsed {
        discourse: Arc::new(reading.discourse),
        entries: reading.entries,
        warnings: reading.diagnostics,
        steps: reading.steps,
    })
}

fn parse_drs(source: &Arc<Source>) -> Result<Parsed, Error> {
    let rejected = |diagnostic| Error::unread(vec![diagnostic]);
    let drs = acec_drs::read_drs(source).map_err(rejected)?;
    acec_drs::check_well_formed(&drs).map_err(|flaw| {
        rejected(acec_drs::Diagnostic::from(flaw).at(crate::diagnostic::whole_file(source.name())))
    })?;
    let discourse = Arc::new(Discourse::bare(Arc::clone(source), drs));
    Ok(Parsed {
        discourse,
        entries: Vec::new(),
        warnings: Vec::new(),
        steps: 0,
    })
}

/// A lexicon with further entries after its own.
pub(crate) fn extended<'a>(
    lexicon: &Lexicon,
    entries: impl IntoIterator<Item = &'a Entry>,
) -> Lexicon {
    let mut lexicon = lexicon.clone();
    for entry in entries {
        lexicon.add(entry.clone());
    }
    lexicon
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
        self.parsed.discourse.drs.to_string()
    }

    /// The DRS with a condition on each line.
    pub fn pretty_drs(&self) -> String {
        acec_drs::pretty(&self.parsed.discourse.drs)
    }

    /// The text said again from its DRS alone, in words that read back as the same DRS.
    pub fn paraphrase(&self) -> Result<String, Error> {
        let lexicon = extended(&self.reader.lexicon, &self.parsed.entries);
        let Discourse { drs, source, .. } = &*self.parsed.discourse;
        acec_english::paraphrase(drs, &lexicon, self.reader.options.english).ok_or_else(|| {
            let message = format!(
                "acec knows no other way to say what `{}` says",
                source.name()
            );
            let problem = acec_drs::Diagnostic::new(messages::NO_PARAPHRASE, message);
            Error::single(
                Status::Refused,
                problem.help("`acec parse --format pretty` shows how it was read"),
            )
        })
    }
}

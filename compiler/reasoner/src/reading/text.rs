//! A document that has been read into a DRS.

use std::sync::Arc;

use acec_drs::{Atom, Condition, Diagnostic, Discourse, Location, Modal, Source};
use acec_english::{Entry, ExplicitPolicy, Glossary, Lexicon, PolicyText, Reading};

use super::document::{Document, Language};
use super::statements::{keep, sentences, split};
use crate::diagnostics::{Error, Status, whole_file};

/// A text that has been read. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub discourse: Arc<Discourse>,
    /// The lexicon entries that it relied on. Answers are worded with them.
    pub entries: Arc<[Entry]>,
    /// The number of its passage, if it is part of a knowledge base's policy.
    pub passage: Option<u32>,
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
        match document.language {
            Language::Ace | Language::Markdown if document.has_heading() && !options.strict => {
                Self::read_in_policy(
                    document,
                    lexicon,
                    &Glossary::default(),
                    options.template,
                    log,
                )
            }
            Language::Ace | Language::Markdown => {
                let mut reading = acec_english::read(&document.source, lexicon, options);
                acec_english::suggest_policy(&mut reading, lexicon, options);
                Self::of(document, reading, log)
            }
            Language::Drs => Ok(Self::new(
                document,
                read_drs(&document.source)?,
                Vec::new(),
                log,
            )),
            Language::Lexicon | Language::Datalog | Language::Compiled => {
                let name = document.name();
                Err(Error::usage(format!("`{name}` is neither ACE nor a DRS")))
            }
        }
    }

    /// Reads one more text of a policy, which learns nothing from it.
    pub fn read_in_policy(
        document: &Document,
        lexicon: &Lexicon,
        glossary: &Glossary,
        is_template: bool,
        log: &mut ReadingLog,
    ) -> Result<Self, Error> {
        let whole = (!document.attached.is_empty()).then(|| document.in_policy());
        let texts = [PolicyText {
            source: &whole.as_ref().unwrap_or(document).source,
            is_template,
        }];
        let read = acec_english::read_policy(&texts, lexicon, &mut glossary.clone()).pop();
        Self::of(
            document,
            read.expect("each text has a reading").reading,
            log,
        )
    }

    pub fn of(document: &Document, reading: Reading, log: &mut ReadingLog) -> Result<Self, Error> {
        if reading.discourse.is_policy && !document.unattached.is_empty() {
            return Err(Error::new(Status::Usage, document.unattached.clone()));
        }
        if !reading.is_accepted() {
            return Err(Error::unread(reading.diagnostics));
        }
        log.parser_steps += reading.steps;
        let text = Self::new(document, reading.discourse, reading.entries, log);
        log.diagnostics.extend(reading.diagnostics);
        Ok(text)
    }

    fn new(
        document: &Document,
        mut discourse: Discourse,
        entries: Vec<Entry>,
        log: &mut ReadingLog,
    ) -> Self {
        for sentence in &mut discourse.sentences {
            sentence.allowed.extend(document.allowed.map(Into::into));
        }
        log.diagnostics.extend_from_slice(&document.notes);
        Self {
            discourse: Arc::new(discourse),
            entries: entries.into(),
            passage: None,
        }
    }

    /// A text with the same words that says something else, such as only a part of this one.
    pub fn with(&self, discourse: Discourse) -> Self {
        Self {
            discourse: Arc::new(discourse),
            entries: Arc::clone(&self.entries),
            passage: self.passage,
        }
    }

    /// Says a DRS in this text's words, beside those that the lexicon declares.
    pub fn paraphrase(
        &self,
        drs: &acec_drs::Drs,
        lexicon: &Lexicon,
        options: acec_english::Options,
    ) -> Option<String> {
        acec_english::paraphrase(drs, &self.words(lexicon), options)
    }

    /// Says some statements of a policy's text explicitly. One text of several needs their glossary.
    pub fn explicit(
        &self,
        statements: &Discourse,
        lexicon: &Lexicon,
        glossary: Option<&Glossary>,
    ) -> Option<ExplicitPolicy> {
        acec_english::paraphrase_policy(statements, lexicon, &self.words(lexicon), glossary)
    }

    /// The whole text said again. A policy stays one, unless only ACE has all of it explicit.
    pub fn said_again(
        &self,
        lexicon: &Lexicon,
        options: acec_english::Options,
        glossary: Option<&Glossary>,
    ) -> Option<String> {
        let drs = &self.discourse.drs;
        let in_ace = || self.paraphrase(drs, lexicon, options);
        if !self.discourse.is_policy {
            return in_ace();
        }
        // In ACE a permission gives the same without its qualifiers, and in a policy it does not.
        let mut has_qualifiers = false;
        drs.visit(&mut |condition| {
            has_qualifiers |= speaks_of_time(condition);
            if let Condition::Modal(Modal::May, deed) = condition {
                let is_qualifier = |it: &Condition| {
                    matches!(
                        it,
                        Condition::Atom(Atom::Preposition { .. } | Atom::Adverb { .. }, _)
                    )
                };
                deed.visit(&mut |it| has_qualifiers |= is_qualifier(it));
            }
        });
        let has_ranks = self.discourse.has_ranks();
        // A text that is one of several may mean what it does only beside the others.
        let explicit = (self.explicit(&self.discourse, lexicon, None))
            .or_else(|| self.explicit(&self.discourse, lexicon, Some(glossary?)));
        let needs_ace =
            explicit.as_ref().is_none_or(|it| it.unchanged > 0) && !has_qualifiers && !has_ranks;
        (needs_ace.then(in_ace).flatten()).or(explicit.map(|it| it.heading + &it.sentences))
    }

    /// The first sentence of a policy that cannot be said again.
    pub fn unsaid(&self, lexicon: &Lexicon, glossary: Option<&Glossary>) -> Option<Location> {
        let (mut statements, discourse) = (split(&self.discourse.drs), &*self.discourse);
        let number = |it: &acec_drs::Drs| sentences(it).first().copied().unwrap_or_default();
        statements.sort_by_key(number);
        let mut own = statements.chunk_by(|a, b| number(a) == number(b));
        let said = |it: &[_]| self.explicit(&keep(discourse, it.to_vec()), lexicon, glossary);
        let first = own.find(|it| discourse.is_policy && said(it).is_none())?;
        Some(discourse.locate(acec_drs::Place {
            sentence: number(&first[0]),
            token: None,
        }))
    }

    fn words(&self, declared: &Lexicon) -> Lexicon {
        let mut lexicon = declared.clone();
        for entry in &*self.entries {
            lexicon.add(entry.clone());
        }
        lexicon
    }
}

/// Whether a condition gives a day, a period or a rate, which ACE would not relate to any other.
fn speaks_of_time(condition: &Condition) -> bool {
    let Condition::Atom(
        Atom::Preposition {
            preposition,
            object,
            ..
        },
        _,
    ) = condition
    else {
        return false;
    };
    let is_period = match object {
        acec_drs::Term::Named(name) => name.contains(' ') && name.ends_with(char::is_numeric),
        other => matches!(other, acec_drs::Term::Number(_, None)),
    };
    acec_stdlib::time::spoken(preposition) != &**preposition || &**preposition == "in" && is_period
}

fn read_drs(source: &Arc<Source>) -> Result<Discourse, Error> {
    let rejected = |diagnostic| Error::unread(vec![diagnostic]);
    let drs = acec_drs::read_drs(source).map_err(rejected)?;
    acec_drs::check_well_formed(&drs)
        .map_err(|flaw| rejected(Diagnostic::from(flaw).at(whole_file(source.name()))))?;
    Ok(Discourse::bare(Arc::clone(source), drs))
}

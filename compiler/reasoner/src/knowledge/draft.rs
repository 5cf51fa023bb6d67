//! Reads the files of a change.

use std::collections::VecDeque;
use std::sync::Arc;

use acec_english::{PolicyReading, PolicyText};

use super::change::Change;
use crate::blocks::{BlockId, Content, Vocabulary, compiled};
use crate::data::{Filled, Roles, Slots, Table, cells_in};
use crate::datalog;
use crate::diagnostics::{Error, Status};
use crate::reading::statements::SoughtStatements;
use crate::reading::{Document, Language, ReadingLog, Text, load_lexicon};

/// A change whose files have all been read.
#[derive(Default)]
pub(crate) struct Draft {
    /// What each new block holds: the documents, then the tables.
    pub added: Vec<Vec<Content>>,
    pub retracted: SoughtStatements,
    pub removed: Vec<BlockId>,
    pub removes_a_lexicon: bool,
    pub log: ReadingLog,
}

impl Draft {
    /// Reads every file, even after an error, so that one run reports all that is wrong with them.
    /// `vocabulary` learns their words.
    pub fn read(
        change: Change,
        vocabulary: &mut Vocabulary,
        options: acec_english::Options,
    ) -> Result<Self, Error> {
        let mut reading = ChangeReader {
            vocabulary,
            options,
            draft: Self::default(),
            status: Status::Accepted,
            policy: VecDeque::new(),
        };
        for lexicon in change.documents.iter().filter(is_lexicon) {
            reading.attempt(|reading| reading.declare(lexicon));
        }
        // Without its lexicon, a text would only raise errors that are not its own.
        reading = reading.unless_failed()?;
        let templates = Vec::from_iter(change.tables.iter().map(template_of));
        reading.read_as_policy(&change.documents, &templates);
        for document in &change.documents {
            reading.attempt(|reading| reading.add_document(document));
        }
        for (table, template) in change.tables.iter().zip(&templates) {
            reading.attempt(|reading| reading.add_table(table, template));
        }
        reading.attempt(ChangeReader::respell_names);
        reading.read_retractions(&change.retracted);
        reading.draft.removed = change.removed;
        Ok(reading.unless_failed()?.draft)
    }
}

fn is_lexicon(document: &&Document) -> bool {
    document.language == Language::Lexicon
}

fn template_of(table: &Table) -> Document {
    Document::ace(&format!("<template of {}>", table.name()), &table.template)
}

struct ChangeReader<'a> {
    vocabulary: &'a mut Vocabulary,
    options: acec_english::Options,
    draft: Draft,
    /// The status of all the errors so far.
    status: Status,
    /// The readings of a policy's texts and templates that are still to be added, in order.
    policy: VecDeque<PolicyReading>,
}

impl ChangeReader<'_> {
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if let Err(error) = step(self) {
            self.status = self.status.and(error.status);
            let diagnostics = error.diagnostics.into_iter().map(|diagnostic| diagnostic.0);
            self.draft.log.diagnostics.extend(diagnostics);
        }
    }

    fn unless_failed(self) -> Result<Self, Error> {
        match self.status {
            Status::Accepted => Ok(self),
            status => Err(Error::new(status, self.draft.log.diagnostics)),
        }
    }

    fn declare(&mut self, lexicon: &Document) -> Result<(), Error> {
        let diagnostics = self.vocabulary.declare(lexicon)?;
        self.draft.log.diagnostics.extend(diagnostics);
        Ok(())
    }

    /// Reads the texts and templates together, if they belong to a policy.
    fn read_as_policy(&mut self, documents: &[Document], templates: &[Document]) {
        if !self.options.strict && documents.iter().any(Document::has_heading) {
            self.vocabulary.glossary.get_or_insert_default();
        }
        let Some(glossary) = &mut self.vocabulary.glossary else {
            return;
        };
        let prose = documents
            .iter()
            .filter(|it| it.is_english())
            .map(|it| (it, false));
        let texts = prose.chain(templates.iter().map(|it| (it, true)));
        let texts = Vec::from_iter(texts.map(|(it, is_template)| PolicyText {
            source: &it.source,
            is_template,
        }));
        self.policy = acec_english::read_policy(&texts, &self.vocabulary.declared, glossary).into();
    }

    fn add_document(&mut self, document: &Document) -> Result<(), Error> {
        let (source, log) = (&document.source, &mut self.draft.log);
        let contents = match document.language {
            Language::Lexicon => vec![Content::Lexicon(Arc::clone(source))],
            Language::Ace | Language::Markdown if let Some(read) = self.policy.pop_front() => {
                vec![Content::Text(Text::of(document, read.reading, log)?)]
            }
            Language::Ace | Language::Markdown | Language::Drs => {
                let text = Text::read(document, &self.vocabulary.declared, self.options, log)?;
                vec![Content::Text(text)]
            }
            Language::Datalog => {
                log.diagnostics.extend_from_slice(&document.notes);
                vec![Content::Datalog(datalog::read_file(source)?.into())]
            }
            Language::Compiled => compiled::load(source)?,
        };
        // A lexicon was declared before any text was read.
        if !is_lexicon(&document) {
            contents.iter().for_each(|it| self.vocabulary.learn(it));
        }
        self.draft.added.push(contents);
        Ok(())
    }

    fn add_table(&mut self, table: &Table, template: &Document) -> Result<(), Error> {
        let (name, log) = (table.name(), &mut self.draft.log);
        let options = acec_english::Options {
            template: true,
            ..self.options
        };
        let text = match self.policy.pop_front() {
            Some(read) => Text::of(template, read.reading, log)?,
            None => Text::read(template, &self.vocabulary.known, options, log)?,
        };
        self.vocabulary.known.remember(&text.entries);
        let cells = cells_in(&text.discourse.drs, template.text());
        if cells.is_empty() {
            let message = format!(
                "the template for `{name}` names no column, as `{{{{name}}}} is a user.` does"
            );
            return Err(Error::usage(message));
        }
        let (rows, notes) = Filled::read(table, Slots::new(cells))?;
        let misleading = rows.misleading(&Roles::of(&text.discourse.drs), &notes);
        log.diagnostics.extend(notes.into_iter().chain(misleading));
        let content = Content::Table(text, Arc::new(rows));
        self.draft.added.push(vec![content]);
        Ok(())
    }

    fn respell_names(&mut self) -> Result<(), Error> {
        let mut contents = self.draft.added.iter_mut().flatten();
        contents.try_for_each(|content| self.vocabulary.spellings.respell_content(content))
    }

    /// The knowledge base learns no word and no spelling from what is retracted.
    fn read_retractions(&mut self, documents: &[Document]) {
        let mut lexicon = self.vocabulary.known.clone();
        let (lexicons, texts): (Vec<_>, Vec<_>) = documents.iter().partition(is_lexicon);
        for document in lexicons {
            self.attempt(|_| load_lexicon(&mut lexicon, document).map(drop));
        }
        for document in texts {
            self.attempt(|reading| {
                let unheard = &mut ReadingLog::default();
                let mut text = match reading
                    .vocabulary
                    .glossary
                    .as_ref()
                    .filter(|_| document.is_english())
                {
                    Some(glossary) => {
                        Text::read_in_policy(document, &lexicon, glossary, false, unheard)?
                    }
                    None => Text::read(document, &lexicon, reading.options, unheard)?,
                };
                let mut spellings = reading.vocabulary.spellings.clone();
                spellings.respell(&mut text.discourse)?;
                reading.draft.retracted.add(&text.discourse);
                Ok(())
            });
        }
    }
}

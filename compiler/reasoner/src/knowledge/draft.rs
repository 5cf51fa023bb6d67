//! Reads the files of a change.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use acec_drs::Location;
use acec_engine::Workers;

use super::change::Change;
use super::headings::{heading_of, mixed_headings, refused_by_strict};
use super::rereading::{self, Revision};
use crate::blocks::compiled::{self, Compiled};
use crate::blocks::policy::{Policy, Role};
use crate::blocks::rows::is_plain;
use crate::blocks::{BlockId, Content, Vocabulary};
use crate::data::{Filled, Roles, Slots, Table, cells_in};
use crate::datalog;
use crate::diagnostics::{Error, Status, whole_file};
use crate::reading::statements::SoughtStatements;
use crate::reading::{Document, Language, ReadingLog, Text, load_lexicon};

/// A change whose files have all been read.
#[derive(Default)]
pub(crate) struct Draft {
    /// The documents, then the tables.
    pub added: Vec<NewBlock>,
    pub retracted: SoughtStatements,
    pub removed: Vec<BlockId>,
    /// The earlier texts of a policy that now say something else.
    pub revised: Vec<Revision>,
    /// The heading by which this change makes a policy of the knowledge base.
    pub heading: Option<Location>,
    pub removes_a_lexicon: bool,
    pub log: ReadingLog,
}

#[derive(Default)]
pub(crate) struct NewBlock {
    pub contents: Vec<Content>,
    /// The passages that it brings to a policy.
    pub passages: Range<u32>,
}

impl Draft {
    /// Reads every file, even after an error, so that one run reports all that is wrong with them.
    /// `vocabulary` learns their words.
    pub fn read(
        change: Change,
        vocabulary: &mut Vocabulary,
        options: acec_english::Options,
        workers: &Workers,
    ) -> Result<Self, Error> {
        let compiled = change
            .documents
            .iter()
            .filter(|it| it.language == Language::Compiled);
        let was_policy = vocabulary.policy.is_some();
        let mut reading = ChangeReader {
            vocabulary,
            options,
            workers,
            draft: Self::default(),
            status: Status::Accepted,
            programs: compiled.map(|it| compiled::load(&it.source)).collect(),
            texts: VecDeque::new(),
            is_stale: false,
        };
        for lexicon in change.documents.iter().filter(is_lexicon) {
            reading.attempt(|reading| reading.declare(lexicon));
        }
        // Without its lexicon, a text would only raise errors that are not its own.
        reading = reading.unless_failed()?;
        let templates = change
            .tables
            .iter()
            .map(|it| Document::template(it.name(), &it.template));
        let templates = Vec::from_iter(templates);
        let blocks = change.documents.len() + templates.len();
        reading.draft.added.resize_with(blocks, NewBlock::default);
        if was_policy {
            // What is retracted must be read as what it retracts was.
            reading.read_retractions(&change.retracted);
            reading.remove_passages(&change.removed)?;
        }
        reading.find_heading(&change.documents)?;
        reading.read_as_policy(&change, &templates)?;
        for (block, document) in change.documents.iter().enumerate() {
            reading.attempt(|reading| reading.add_document(block, document));
        }
        for (block, (table, template)) in
            (change.documents.len()..).zip(change.tables.iter().zip(&templates))
        {
            reading.attempt(|reading| reading.add_table(block, table, template));
        }
        reading.attempt(ChangeReader::revise_programs);
        reading.attempt(ChangeReader::respell_names);
        if !was_policy {
            reading.read_retractions(&change.retracted);
        }
        reading.draft.removed = change.removed;
        Ok(reading.unless_failed()?.draft)
    }

    /// The stored blocks whose facts give way to those of a revision.
    #[cfg(feature = "store")]
    pub fn rewritten_blocks(&self) -> impl Iterator<Item = BlockId> {
        let rewrites = self.revised.iter().filter(|it| it.rewrites_block());
        rewrites.filter_map(|it| it.passage.block)
    }

    fn added_contents(&mut self) -> impl Iterator<Item = &mut Content> {
        self.added.iter_mut().flat_map(|it| &mut it.contents)
    }
}

fn is_lexicon(document: &&Document) -> bool {
    document.language == Language::Lexicon
}

struct ChangeReader<'a> {
    vocabulary: &'a mut Vocabulary,
    options: acec_english::Options,
    workers: &'a Workers,
    draft: Draft,
    /// The status of all the errors so far.
    status: Status,
    /// The compiled programs that are still to be added, in order.
    programs: VecDeque<Result<Compiled, Error>>,
    /// The readings of a policy's texts and templates that are still to be added, in order.
    texts: VecDeque<Result<Text, Error>>,
    /// Whether the glossary has learnt from something that is gone, or has missed something.
    is_stale: bool,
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
        self.is_stale = self.vocabulary.policy.is_some();
        Ok(())
    }

    /// With its last text, a knowledge base ceases to be a policy.
    fn remove_passages(&mut self, blocks: &[BlockId]) -> Result<(), Error> {
        let Some(policy) = self
            .vocabulary
            .policy
            .as_mut()
            .filter(|_| !blocks.is_empty())
        else {
            return Ok(());
        };
        policy.load()?;
        let before = policy.passages.len();
        policy
            .passages
            .retain(|it| it.block.is_none_or(|it| !blocks.contains(&it)));
        self.is_stale |= policy.passages.len() < before;
        if policy.passages.iter().all(|it| it.block.is_none()) {
            self.vocabulary.policy = None;
        }
        Ok(())
    }

    fn find_heading(&mut self, documents: &[Document]) -> Result<(), Error> {
        let compiled = documents
            .iter()
            .filter(|it| it.language == Language::Compiled);
        let mut programs = compiled.zip(&self.programs);
        let program = programs.find(|it| it.1.as_ref().is_ok_and(|it| it.policy.is_some()));
        let heading = documents.iter().find_map(heading_of);
        let heading = heading.or(program.map(|it| whole_file(it.0.name())));
        if self.options.strict && (heading.is_some() || self.vocabulary.policy.is_some()) {
            return Err(refused_by_strict(heading));
        }
        if self.vocabulary.policy.is_none() && heading.is_some() {
            (self.vocabulary.policy, self.draft.heading) = (Some(Policy::default()), heading);
        }
        Ok(())
    }

    /// Reads the texts and templates together, if they belong to a policy.
    fn read_as_policy(&mut self, change: &Change, templates: &[Document]) -> Result<(), Error> {
        let Some(mut policy) = self.vocabulary.policy.take() else {
            return Ok(());
        };
        let (mut programs, mut new) = (self.programs.iter_mut(), Vec::new());
        let documents = change.documents.iter().map(|it| (it, Role::Prose));
        let texts = documents.chain(templates.iter().map(|it| (it, Role::Template)));
        for ((document, role), block) in texts.zip(&mut self.draft.added) {
            let first = policy.last_passage + 1;
            if document.is_english() {
                policy.push(document, role);
                new.push(policy.last_passage);
            } else if document.language == Language::Compiled
                && let Some(Ok(program)) = programs.next()
                && let Some(other) = program.policy.clone()
            {
                let offset = policy.adopt(other);
                self.is_stale |= offset > 0;
                for content in &mut program.contents {
                    self.vocabulary.learn(content);
                    let passage = content.text_mut().and_then(|it| it.passage.as_mut());
                    passage.into_iter().for_each(|id| *id += offset);
                }
            }
            block.passages = first..policy.last_passage + 1;
        }
        for template in &change.templates {
            policy.push(template, Role::Wording);
            new.push(policy.last_passage);
        }
        let log = &mut self.draft.log;
        let read = rereading::read(&mut policy, &new, self.is_stale, self.vocabulary, log)?;
        self.vocabulary.policy = Some(policy);
        (self.texts, self.draft.revised) = (read.texts, read.revised);
        for error in read.errors {
            self.attempt(|_| Err(error));
        }
        Ok(())
    }

    fn add_document(&mut self, block: usize, document: &Document) -> Result<(), Error> {
        let (source, log) = (&document.source, &mut self.draft.log);
        let mut is_ace = self.vocabulary.policy.is_some() && document.language == Language::Drs;
        let contents = match document.language {
            Language::Lexicon => vec![Content::Lexicon(Arc::clone(source))],
            Language::Ace | Language::Markdown if let Some(text) = self.texts.pop_front() => {
                vec![Content::Text(text?)]
            }
            Language::Ace | Language::Markdown | Language::Drs => {
                let text = Text::read(document, &self.vocabulary.declared, self.options, log)?;
                vec![Content::Text(text)]
            }
            Language::Datalog => {
                log.diagnostics.extend_from_slice(&document.notes);
                vec![Content::Datalog(datalog::read_file(source)?.into())]
            }
            Language::Compiled => {
                let program = self
                    .programs
                    .pop_front()
                    .expect("each program was loaded")?;
                is_ace = self.vocabulary.policy.is_some() && program.policy.is_none();
                program.contents
            }
        };
        if is_ace && contents.iter().any(|it| it.text().is_some()) {
            return Err(mixed_headings(document.name(), self.draft.heading.clone()));
        }
        // A lexicon was declared before any text was read.
        if !is_lexicon(&document) {
            contents.iter().for_each(|it| self.vocabulary.learn(it));
        }
        self.draft.added[block].contents = contents;
        Ok(())
    }

    fn add_table(&mut self, block: usize, table: &Table, template: &Document) -> Result<(), Error> {
        let (name, log) = (table.name(), &mut self.draft.log);
        let options = acec_english::Options {
            template: true,
            ..self.options
        };
        let text = match self.texts.pop_front() {
            Some(text) => text?,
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
        let (mut rows, notes) = Filled::read(
            table,
            Slots::new(cells),
            text.discourse.is_policy,
            self.workers,
        )?;
        let misleading = rows.misleading(&Roles::of(&text.discourse.drs), &notes);
        log.diagnostics.extend(notes.into_iter().chain(misleading));
        self.draft.added[block].contents = vec![Content::Table(text, Arc::new(rows))];
        Ok(())
    }

    /// Makes the revisions to the programs that this change adds.
    fn revise_programs(&mut self) -> Result<(), Error> {
        let Draft { added, revised, .. } = &mut self.draft;
        for block in added {
            for revision in revised.extract_if(.., |it| block.passages.contains(&it.passage.id)) {
                let is_own = |it: &mut Content| it.passage() == Some(revision.passage.id);
                let old = block.contents.extract_if(.., is_own).last();
                block.contents.push(revision.applied_to(old.as_ref())?);
            }
        }
        Ok(())
    }

    fn respell_names(&mut self) -> Result<(), Error> {
        let mut contents = self.draft.added_contents();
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
                let glossary = reading
                    .vocabulary
                    .glossary()
                    .filter(|_| document.is_english());
                let mut text = match glossary {
                    Some(glossary) => {
                        Text::read_in_policy(document, &lexicon, glossary, false, unheard)?
                    }
                    None => Text::read(document, &lexicon, reading.options, unheard)?,
                };
                let mut spellings = reading.vocabulary.spellings.clone();
                spellings.respell(&mut text.discourse)?;
                reading.draft.retracted.add(&text.discourse);
                let policy = reading.vocabulary.policy.as_mut();
                if let Some(policy) = policy.filter(|_| reading.draft.heading.is_none()) {
                    reading.is_stale |= !is_plain(&text.discourse.drs);
                    policy.push(document, Role::Retraction { first: 0, text });
                }
                Ok(())
            });
        }
    }
}

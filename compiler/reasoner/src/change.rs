//! Changes to a knowledge base, and reading what they bring.

use std::fmt;
use std::sync::Arc;

use acec_drs::{Diagnostic, Source};
use acec_english::Lexicon;
use serde::Serialize;

use crate::compiled;
use crate::data::{Filled, Slots, Table, Values, cells_in};
use crate::document::{Document, Language};
use crate::error::{Error, Status};
use crate::knowledge::KnowledgeBase;
use crate::reader::{Parsed, Reader, parse_ace};
use crate::reasoning::{Block, Text};
use crate::spellings::Spellings;
use crate::statements::Wanted;

/// A document or table that was added, and can be removed as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BlockId(pub(crate) u64);

impl BlockId {
    /// Marks what a store brings in of its own accord. Real blocks start at 1.
    #[cfg(feature = "store")]
    pub(crate) const IMPLIED: Self = Self(0);
}

impl From<u64> for BlockId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for BlockId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Additions and retractions that are taken together or not at all.
///
/// Their order does not matter: lexicons come first, and nothing is retracted from what is added.
#[derive(Debug, Default)]
pub struct Change {
    documents: Vec<Document>,
    tables: Vec<Table>,
    retracted: Vec<Document>,
    removed: Vec<BlockId>,
}

impl Change {
    /// A change that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a text, a lexicon, a Datalog program or a compiled program.
    pub fn add_document(mut self, document: Document) -> Self {
        self.documents.push(document);
        self
    }

    /// Adds what a table's template says of each of its rows.
    pub fn add_table(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Retracts each fact and rule of a text, wherever it was stated in equivalent words.
    ///
    /// A lexicon that is given here only serves to read the others.
    pub fn retract(mut self, document: Document) -> Self {
        self.retracted.push(document);
        self
    }

    /// Retracts all that a block added.
    pub fn remove_block(mut self, block: BlockId) -> Self {
        self.removed.push(block);
        self
    }
}

/// What a block is made of.
#[derive(Clone)]
pub(crate) enum Content {
    Text(Text),
    Table(Text, Arc<dyn Values>),
    Datalog(Arc<Source>, Block),
    Lexicon(Arc<Source>),
}

impl Content {
    pub fn datalog(source: &Arc<Source>) -> Result<Self, Error> {
        let (program, locations) = crate::datalog::read_block(source)?;
        Ok(Self::Datalog(
            Arc::clone(source),
            Block::Datalog(program, locations.into()),
        ))
    }

    pub fn block(&self) -> Option<Block> {
        match self {
            Self::Text(text) => Some(Block::Text(text.clone())),
            Self::Table(text, rows) => Some(Block::Table(text.clone(), Arc::new(Arc::clone(rows)))),
            Self::Datalog(_, block) => Some(block.clone()),
            Self::Lexicon(_) => None,
        }
    }

    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) | Self::Table(text, _) => Some(text),
            Self::Datalog(..) | Self::Lexicon(_) => None,
        }
    }
}

/// A block that has been read, and is yet to be added.
pub(crate) struct Entry {
    #[cfg_attr(not(feature = "store"), allow(dead_code))]
    pub name: String,
    pub contents: Vec<Content>,
}

/// A change whose files have all been read.
pub(crate) struct Draft {
    /// With the change's lexicons.
    pub reader: Reader,
    /// Likewise, and with the words that the texts so far have used.
    pub words: Lexicon,
    pub spellings: Spellings,
    /// The documents, then the tables.
    pub added: Vec<Entry>,
    pub retracted: Wanted,
    pub removed: Vec<BlockId>,
    pub diagnostics: Vec<Diagnostic>,
    pub steps: u64,
    status: Status,
}

impl Draft {
    /// Reads every file of a change, so that one run reports all that is wrong with them.
    pub fn read(change: Change, knowledge: &KnowledgeBase) -> Result<Self, Error> {
        let mut draft = Self {
            reader: knowledge.reader.clone(),
            words: knowledge.words.clone(),
            spellings: knowledge.spellings.clone(),
            added: Vec::new(),
            retracted: Wanted::default(),
            removed: change.removed,
            diagnostics: Vec::new(),
            steps: 0,
            status: Status::Accepted,
        };
        let is_lexicon = |document: &&Document| document.language == Language::Lexicon;
        for lexicon in change.documents.iter().filter(is_lexicon) {
            draft.attempt(|draft| draft.read_lexicon(lexicon));
        }
        // Without its lexicon, a text would only raise errors that are not its own.
        draft = draft.unless_failed()?;
        for document in &change.documents {
            draft.attempt(|draft| {
                let contents = draft.read_document(document)?;
                draft.added.push(Entry {
                    name: document.name().to_owned(),
                    contents,
                });
                Ok(())
            });
        }
        for table in &change.tables {
            draft.attempt(|draft| draft.read_table(table));
        }
        draft.attempt(|draft| {
            let mut contents = draft.added.iter_mut().flat_map(|entry| &mut entry.contents);
            contents.try_for_each(|content| draft.spellings.respell_content(content))
        });
        let mut reader = Reader {
            lexicon: draft.words.clone(),
            ..draft.reader.clone()
        };
        let (lexicons, texts): (Vec<_>, Vec<_>) = change.retracted.iter().partition(is_lexicon);
        for lexicon in lexicons {
            draft.attempt(|_| reader.load(lexicon).map(drop));
        }
        for text in texts {
            draft.attempt(|draft| {
                let mut discourse = reader.parse(text)?.discourse;
                draft.spellings.clone().respell(&mut discourse)?;
                draft.retracted.add(&discourse);
                Ok(())
            });
        }
        draft.unless_failed()
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if let Err(error) = step(self) {
            self.status = self.status.and(error.status);
            self.diagnostics
                .extend(error.diagnostics.into_iter().map(|diagnostic| diagnostic.0));
        }
    }

    fn unless_failed(self) -> Result<Self, Error> {
        match self.status {
            Status::Accepted => Ok(self),
            status => Err(Error::new(status, self.diagnostics)),
        }
    }

    fn read_lexicon(&mut self, lexicon: &Document) -> Result<(), Error> {
        self.diagnostics.extend(self.reader.load(lexicon)?);
        self.words.load(&lexicon.source);
        Ok(())
    }

    fn read_document(&mut self, document: &Document) -> Result<Vec<Content>, Error> {
        let source = &document.source;
        Ok(match document.language {
            Language::Lexicon => vec![Content::Lexicon(Arc::clone(source))],
            Language::Ace | Language::Markdown | Language::Drs => {
                let parsed = self.reader.parse(document)?;
                vec![Content::Text(self.take(parsed))]
            }
            Language::Datalog => {
                self.diagnostics.extend_from_slice(&document.notes);
                vec![Content::datalog(source)?]
            }
            Language::Compiled => {
                let contents = compiled::load(source)?;
                contents
                    .iter()
                    .for_each(|content| learn(content, &mut self.reader, &mut self.words));
                contents
            }
        })
    }

    fn read_table(&mut self, table: &Table) -> Result<(), Error> {
        let name = table.provider.name();
        let template = Document::ace(&format!("<template of {name}>"), &table.template);
        let options = acec_english::Options {
            template: true,
            ..self.reader.options.english
        };
        let parsed = parse_ace(&template.source, &self.words, options)?;
        let text = self.take(parsed);
        let cells = cells_in(&text.discourse.drs, template.text());
        if cells.is_empty() {
            let message = format!(
                "the template for `{name}` names no column, as `{{{{name}}}} is a user.` does"
            );
            return Err(Error::usage(message));
        }
        let (rows, notes) = Filled::read(table, Slots::new(cells))?;
        self.diagnostics.extend(notes);
        let contents = vec![Content::Table(text, Arc::new(rows))];
        self.added.push(Entry {
            name: name.to_owned(),
            contents,
        });
        Ok(())
    }

    fn take(&mut self, parsed: Parsed) -> Text {
        self.diagnostics.extend(parsed.warnings);
        self.steps += parsed.steps;
        self.words.remember(&parsed.entries);
        Text {
            discourse: parsed.discourse,
            entries: parsed.entries,
        }
    }
}

/// Takes in the words of something that was read in an earlier run.
pub(crate) fn learn(content: &Content, reader: &mut Reader, words: &mut Lexicon) {
    match content {
        Content::Lexicon(source) => {
            reader.lexicon.load(source);
            words.load(source);
        }
        Content::Text(text) | Content::Table(text, _) => words.remember(&text.entries),
        Content::Datalog(..) => {}
    }
}

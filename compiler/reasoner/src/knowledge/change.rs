//! What a caller wants added and retracted.

use crate::blocks::BlockId;
use crate::data::Table;
use crate::diagnostics::Error;
use crate::reading::Document;

/// Additions and retractions that are taken together or not at all.
///
/// Their order does not matter: lexicons come first, and nothing is retracted from what is added.
#[derive(Debug, Default)]
pub struct Change {
    pub(super) documents: Vec<Document>,
    pub(super) tables: Vec<Table>,
    pub(super) templates: Vec<Document>,
    pub(super) retracted: Vec<Document>,
    pub(super) removed: Vec<BlockId>,
}

impl Change {
    /// Keeps `{{this row}}` from naming a row of an earlier table of the same name that stays.
    pub(crate) fn keep_rows_apart(
        &mut self,
        last_block: u64,
        earlier: impl Fn() -> Result<Vec<(BlockId, String)>, Error>,
    ) -> Result<(), Error> {
        for table in self.tables.iter_mut().filter(|it| it.names_its_rows()) {
            let clashes =
                |it: &(BlockId, String)| it.1 == table.name() && !self.removed.contains(&it.0);
            table.edition = earlier()?.iter().any(clashes).then_some(last_block + 1);
        }
        Ok(())
    }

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

    /// Tells a policy how the table `name` is worded, and adds none of its rows. A rule such as "A
    /// claim over $500 is large" cannot be read without that. It makes no block, and ACE ignores it.
    pub fn add_template(mut self, name: &str, template: &str) -> Self {
        self.templates.push(Document::template(name, template));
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

    /// The name of each block that it adds: the documents, then the tables.
    pub(crate) fn block_names(&self) -> Vec<String> {
        let documents = self.documents.iter().map(Document::name);
        let names = documents.chain(self.tables.iter().map(Table::name));
        names.map(str::to_owned).collect()
    }
}

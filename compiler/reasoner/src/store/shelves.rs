//! The part of a knowledge base that stays on disk.
//!
//! A shelf is a table of the theory that is given no rows. To answer a question, a copy of the
//! theory gets a second table with the same template and the rows that matter.

use std::sync::{Arc, OnceLock};

use acec_drs::{Cell, Diagnostic, Location};
use acec_engine::Value;
use rustc_hash::FxHashMap;

use super::database::Database;
use super::facts::{self, Fact};
use super::senses::Bindings;
use super::shape::cells_of;
use super::wikidata::{Names, Role};
use crate::change::{BlockId, Content};
use crate::compiled::SavedContent;
use crate::data::{SavedRow, SavedRows};
use crate::error::Error;
use crate::knowledge::{KnowledgeBase, Part, taken};
use crate::options::Options;
use crate::reasoning::{self, Block, Sink, Text};
use crate::saved::SavedText;

#[derive(Clone)]
pub(crate) struct Shelves {
    pub(super) database: Arc<Database>,
    pub(super) shelves: Vec<Shelf>,
    /// The facts that were retracted since loading.
    pub(super) hidden: Arc<FxHashMap<i64, Fact>>,
    /// The stored blocks that were removed since loading.
    pub(super) removed: Vec<BlockId>,
    /// Present if the store holds Wikidata entities.
    pub(super) bindings: Option<Bindings>,
    pub(super) may_conflict: bool,
}

#[derive(Clone)]
pub(super) struct Shelf {
    pub id: reasoning::BlockId,
    pub template: Text,
    pub holds: Holds,
    rows: Arc<NoRows>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Shape(i64),
    /// The claims of a Wikidata property: the subject, then the object.
    Claims(i64),
}

/// Gives the theory only the units of the rows, and learns the order of the columns from it.
struct NoRows {
    units: Vec<String>,
    columns: OnceLock<Vec<Cell>>,
}

impl reasoning::Rows for NoRows {
    fn load(&self, cells: &[Cell], sink: &mut Sink<'_, '_>) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.columns.get_or_init(|| cells.to_vec());
        self.units.iter().for_each(|unit| sink.unit(unit));
        Ok(Vec::new())
    }

    fn locate(&self, _: &[Cell], _: &[Option<Value>]) -> Option<Location> {
        None
    }
}

impl Shelf {
    pub fn new(id: reasoning::BlockId, template: Text, holds: Holds, units: Vec<String>) -> Self {
        Self {
            id,
            template,
            holds,
            rows: Arc::new(NoRows {
                units,
                columns: OnceLock::new(),
            }),
        }
    }

    pub fn block(&self) -> (reasoning::BlockId, Block) {
        (
            self.id,
            Block::Table(self.template.clone(), self.rows.clone()),
        )
    }

    /// For each column of the theory's relation, its position in a stored row.
    pub fn positions(&self) -> Vec<usize> {
        let cells = cells_of(&self.template);
        let columns = self
            .rows
            .columns
            .get()
            .expect("the theory has loaded the shelf");
        columns
            .iter()
            .filter_map(|column| cells.iter().position(|cell| cell == column))
            .collect()
    }
}

impl Shelves {
    /// The rows with the known values, by position, or `None` if there are `limit` or more.
    pub(super) fn fetch(
        &self,
        shelf: &Shelf,
        pattern: &[Option<Value>],
        limit: i64,
        names: &mut Names,
    ) -> Result<Option<Vec<SavedRow>>, Error> {
        match shelf.holds {
            Holds::Claims(property) => names.claims(property, pattern, limit),
            Holds::Shape(shape) => Ok(facts::matching(&self.database, shape, pattern, limit)?.map(
                |found| {
                    let shown = found
                        .into_iter()
                        .filter(|fact| !self.hidden.contains_key(&fact.id));
                    shown.map(|fact| fact.row).collect()
                },
            )),
        }
    }

    pub(super) fn table(&self, shelf: &Shelf, rows: Vec<SavedRow>) -> Result<Content, Error> {
        let rows = SavedRows::new(cells_of(&shelf.template), rows);
        let rows = rows.ok_or_else(|| self.database.damaged("a fact does not fit its shape"))?;
        Ok(Content::Table(shelf.template.clone(), Arc::new(rows)))
    }
}

impl KnowledgeBase {
    pub(super) fn load(database: Arc<Database>, options: &Options) -> Result<Self, Error> {
        let mut knowledge = Self::new(options.clone());
        let pair = |row: &rusqlite::Row| Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?));
        for (block, json) in
            database.all("SELECT block, json FROM part ORDER BY block, id", [], pair)?
        {
            let content = serde_json::from_str(&json)
                .ok()
                .and_then(SavedContent::restore);
            let content = content
                .ok_or_else(|| database.damaged(&format!("block {block} does not read back")))?;
            let id = knowledge.new_part_id();
            knowledge.parts.push(Part {
                block: BlockId(block.unsigned_abs()),
                id,
                content,
            });
        }
        knowledge.relearn_words();
        knowledge.start_theory();
        let mut shelves = Vec::new();
        for (shape, json) in database.all("SELECT id, json FROM shape ORDER BY id", [], pair)? {
            let template = serde_json::from_str(&json)
                .ok()
                .and_then(SavedText::restore);
            let template =
                template.ok_or_else(|| database.damaged("a shape does not read back"))?;
            let units = database.column(
                "SELECT unit FROM unit WHERE shape = ? AND facts > 0",
                [shape],
            )?;
            knowledge.words.remember(&template.entries);
            shelves.push(Shelf::new(
                knowledge.new_part_id(),
                template,
                Holds::Shape(shape),
                units,
            ));
        }
        let parts = knowledge
            .parts
            .iter()
            .filter_map(|part| Some((part.id, part.content.block()?)));
        taken(
            knowledge
                .theory
                .suppose(parts.chain(shelves.iter().map(Shelf::block)).collect()),
        )?;

        let last: i64 = database.one(
            "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'block'",
            [],
        )?;
        knowledge.last_block = last.unsigned_abs();
        let has_entities: bool = database.one("SELECT EXISTS (SELECT 1 FROM entity)", [])?;
        let texts: Vec<_> = knowledge
            .parts
            .iter()
            .filter_map(|part| part.content.text())
            .cloned()
            .collect();
        let texts: Vec<_> = texts
            .into_iter()
            .chain(shelves.iter().map(|shelf| shelf.template.clone()))
            .collect();
        let (store, lexicon) = (Arc::clone(&database), knowledge.reader.lexicon.clone());
        knowledge.spellings.stored = Some(Arc::new(move |spaced| {
            let mut names = Names::new(&store, &lexicon);
            if has_entities && let Some(item) = names.meaning(spaced, Role::Name)?.entity {
                return names.name(item).map(Some);
            }
            let known: Vec<String> =
                store.column("SELECT name FROM spelling WHERE spaced = ?", [spaced])?;
            Ok(known.into_iter().next().map(Into::into))
        }));
        knowledge.stored = Some(Shelves {
            may_conflict: database.one("SELECT may_conflict FROM state", [])?,
            database,
            shelves,
            hidden: Arc::default(),
            removed: Vec::new(),
            bindings: has_entities.then(Bindings::default),
        });
        knowledge.bind_words(&texts)?;
        Ok(knowledge)
    }

    pub(super) fn shelves(&self) -> &Shelves {
        self.stored
            .as_ref()
            .expect("the knowledge base was loaded from a store")
    }

    pub(super) fn shelves_mut(&mut self) -> &mut Shelves {
        self.stored
            .as_mut()
            .expect("the knowledge base was loaded from a store")
    }
}

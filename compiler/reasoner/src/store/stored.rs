//! A knowledge base that was loaded from a store.

use std::sync::{Arc, LazyLock};

use acec_drs::{Diagnostic, Symbol};
use acec_english::Lexicon;

use super::database::Database;
use super::senses::Bindings;
use super::shape::cells_of;
use super::tables::{OnDisk, StoredRows, StoredTable};
use super::wikidata::{Names, WordUse};
use super::{facts, packs, policy, sample};
use crate::answers::{Answer, Report};
use crate::blocks::compiled::SavedContent;
use crate::blocks::saved::SavedText;
use crate::blocks::{BlockId, Content, Part, RowsOnDisk};
use crate::diagnostics::Error;
use crate::knowledge::{Draft, KnowledgeBase, Storage};
use crate::options::Options;
use crate::reading::Text;
use crate::reasoning::Question;

/// The two halves of a stored knowledge base.
#[derive(Clone)]
pub(super) struct Stored {
    /// It has no storage of its own, so it answers only from the rows that it has been given.
    pub memory: KnowledgeBase,
    pub disk: OnDisk,
}

impl Stored {
    /// Loads the rules, and leaves the plain facts on disk.
    pub fn load(database: Arc<Database>, options: &Options) -> Result<Self, Error> {
        if !database.is_sealed()? && database.is_small()? {
            database.check_pages()?;
            facts::check_index(&database)?;
        }
        let has_entities: bool = database.one("SELECT EXISTS (SELECT 1 FROM entity)", [])?;
        let mut stored = Self {
            memory: KnowledgeBase::new(options.clone()),
            disk: OnDisk {
                may_conflict: database.one("SELECT may_conflict FROM state", [])?,
                database: Arc::clone(&database),
                tables: Vec::new(),
                projections: packs::load(&database)?.into(),
                hidden: Arc::default(),
                removed: Vec::new(),
                bindings: has_entities.then(Bindings::default),
            },
        };
        let mut parts = stored.read_parts()?;
        parts.extend(stored.read_shapes()?);
        let texts = Vec::from_iter(parts.iter().filter_map(|it| it.content.text()).cloned());

        let memory = &mut stored.memory;
        memory
            .vocabulary
            .relearn(parts.iter().map(|it| &it.content));
        memory.vocabulary.policy = policy::load(&database)?;
        memory.theory.restart(memory.vocabulary.declared.clone());
        memory.theory.suppose(parts)?;
        let last = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'block'";
        memory.last_block = database.one::<i64>(last, [])?.unsigned_abs();
        let lexicon = memory.vocabulary.declared.clone();
        memory.vocabulary.spellings.stored = Some(Arc::new(move |spaced| {
            let mut names = Names::new(&database, &lexicon);
            if has_entities && let Some(item) = names.meaning(spaced, WordUse::Name)?.entity {
                return names.name(item).map(Some);
            }
            let known: Vec<String> =
                database.column("SELECT name FROM spelling WHERE spaced = ?", [spaced])?;
            Ok(known.into_iter().next().map(Into::into))
        }));
        stored.bind_words(&texts)?;
        Ok(stored)
    }

    fn read_parts(&mut self) -> Result<Vec<Part>, Error> {
        let (database, mut parts) = (&self.disk.database, Vec::new());
        let sql = "SELECT block, json FROM part ORDER BY block, id";
        for (block, json) in database.all(sql, [], id_and_json)? {
            let content = serde_json::from_str(&json)
                .ok()
                .and_then(SavedContent::restore)
                .ok_or_else(|| database.damaged(&format!("block {block} does not read back")))?;
            parts.push(
                self.memory
                    .new_part(Some(BlockId(block.unsigned_abs())), content),
            );
        }
        Ok(parts)
    }

    fn read_shapes(&mut self) -> Result<Vec<Part>, Error> {
        let (database, mut parts) = (Arc::clone(&self.disk.database), Vec::new());
        let sql = "SELECT id, json FROM shape ORDER BY id";
        for (shape, json) in database.all(sql, [], id_and_json)? {
            let template = serde_json::from_str(&json)
                .ok()
                .and_then(SavedText::restore)
                .ok_or_else(|| database.damaged("a shape does not read back"))?;
            let sql = "SELECT unit FROM unit WHERE shape = ? AND facts > 0";
            let mut units: Vec<String> = database.column(sql, [shape])?;
            let packed = self.disk.projections.iter().filter(|it| it.shape == shape);
            units.extend(packed.flat_map(|it| it.layout.units.clone()));
            let units = units.into_iter().map(Symbol::from).collect();
            parts.push(self.add_table(template, StoredRows::Shape(shape), units));
        }
        Ok(parts)
    }

    /// Notes a table on disk, and returns the part that the theory must be given for it.
    pub fn add_table(&mut self, template: Text, rows: StoredRows, units: Vec<Symbol>) -> Part {
        let (database, cells) = (Arc::clone(&self.disk.database), cells_of(&template));
        let projections = Arc::clone(&self.disk.projections);
        let sample = move || match rows {
            StoredRows::Shape(shape) => sample::of_shape(database, projections, shape, cells),
            StoredRows::Claims(_) => None,
        };
        let stored = RowsOnDisk {
            units,
            sample: LazyLock::new(Box::new(sample)),
        };
        let content = Content::StoredTable(template.clone(), Arc::new(stored));
        let part = self.memory.new_part(None, content);
        self.disk.tables.push(StoredTable {
            part: part.id,
            template,
            rows,
        });
        part
    }

    /// The two halves as one knowledge base.
    pub fn joined(self) -> KnowledgeBase {
        KnowledgeBase {
            storage: Some(Arc::new(self.disk)),
            ..self.memory
        }
    }
}

fn id_and_json(row: &rusqlite::Row) -> rusqlite::Result<(i64, String)> {
    Ok((row.get(0)?, row.get(1)?))
}

impl OnDisk {
    fn beside(&self, knowledge: &KnowledgeBase) -> Stored {
        Stored {
            memory: KnowledgeBase {
                storage: None,
                ..knowledge.clone()
            },
            disk: self.clone(),
        }
    }
}

impl Storage for OnDisk {
    fn block_names(&self) -> Result<Vec<(BlockId, String)>, Error> {
        let mut names = self.database.block_names()?;
        names.retain(|it| !self.removed.contains(&it.0));
        Ok(names)
    }

    fn change(&self, knowledge: &mut KnowledgeBase, draft: Draft) -> Result<Report, Error> {
        let mut stored = self.beside(knowledge);
        let report = stored.change(draft)?;
        *knowledge = stored.joined();
        Ok(report)
    }

    fn answer(
        &self,
        knowledge: &KnowledgeBase,
        question: &Question,
        why: bool,
    ) -> Result<Answer, Error> {
        self.beside(knowledge).answer(question, why)
    }

    fn load_all(&self, knowledge: &KnowledgeBase, texts: &[&Text]) -> Result<KnowledgeBase, Error> {
        let mut stored = self.beside(knowledge);
        stored.bind_words(texts.iter().copied())?;
        stored.load_all()
    }

    fn resolve_names(
        &self,
        text: &mut Text,
        lexicon: &Lexicon,
    ) -> Result<Option<Diagnostic>, Error> {
        // A copy of the bindings takes the senses, since those of a question are not recorded.
        match self.bindings.clone() {
            Some(mut bindings) => bindings.resolve(text, &mut Names::new(&self.database, lexicon)),
            None => Ok(None),
        }
    }
}

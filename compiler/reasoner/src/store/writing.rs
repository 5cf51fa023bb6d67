//! Making a change, and writing it down.

use std::collections::BTreeSet;
use std::sync::Arc;

use acec_drs::{Diagnostic, Drs, Term};
use acec_stdlib::messages;
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};

use super::database::Database;
use super::origins::Origins;
use super::shape::{EntryIndex, Shape, excerpt, spell};
use super::stored::Stored;
use super::{facts, pack_writing, packs, policy};
use crate::answers::Report;
use crate::blocks::compiled::SavedContent;
use crate::blocks::rows::is_plain;
use crate::blocks::saved::{SavedText, lexicon_text};
use crate::blocks::{BlockId, Content, Part};
use crate::data::{Datum, NAME_EACH_ROW, SavedRow, Values, cells_in};
use crate::diagnostics::{Error, Status, one_line, whole_file};
use crate::knowledge::{Change, Draft};
use crate::options::Options;
use crate::reading::Text;
use crate::reading::statements::{is_question, sentences, split};

pub(super) fn change(
    database: Arc<Database>,
    options: &Options,
    mut change: Change,
    origins: &Origins,
) -> Result<Report, Error> {
    let before = Stored::load(Arc::clone(&database), options)?;
    change.keep_rows_apart(before.memory.last_block, || database.block_names())?;
    let (mut after, names) = (before.clone(), change.block_names());
    let workers = before.memory.theory.workers();
    let mut draft = Draft::read(
        change,
        &mut after.memory.vocabulary,
        options.english,
        &workers,
    )?;
    let (blocks, parts) = (
        std::mem::take(&mut draft.added),
        before.memory.theory.parts(),
    );
    let (names, added): (Vec<_>, _) = std::iter::zip(names, blocks)
        .filter(|(_, new)| !is_known_lexicon(&new.contents, &parts, &draft.removed))
        .unzip();
    let rewritten = BTreeSet::from_iter(draft.rewritten_blocks());
    let mut report = after.change(Draft { added, ..draft })?;

    let mut writer = Writer {
        database: &database,
        shapes: FxHashMap::default(),
        written: FxHashSet::default(),
        notes: Vec::new(),
    };
    writer.retract(&before, &after)?;
    for &block in &rewritten {
        database.execute("DELETE FROM part WHERE block = ?", [block.sql()])?;
        for text in contents_of(&after, block)
            .into_iter()
            .filter_map(Content::prose)
        {
            writer.add_text(block, text, None)?;
        }
    }
    writer.notes.clear();
    for (&block, name) in report.blocks.iter().zip(&names) {
        writer.add(block, name, &contents_of(&after, block))?;
        origins.record(block, name)?;
    }
    origins.forget_removed()?;
    after.record_senses()?;
    policy::write(&database, after.memory.vocabulary.policy.as_ref())?;
    for (spaced, name) in after
        .memory
        .vocabulary
        .spellings
        .layers
        .iter()
        .flat_map(|layer| layer.iter())
    {
        database.execute(
            "INSERT OR IGNORE INTO spelling VALUES (?, ?)",
            [spaced, &**name],
        )?;
    }
    let may_conflict = report.status == Status::Contradiction
        || (before.disk.may_conflict
            && after.standing_contradictions()?.status == Status::Contradiction);
    database.execute("UPDATE state SET may_conflict = ?", [may_conflict])?;
    database.commit()?;
    report
        .diagnostics
        .extend(crate::diagnostics::publish(writer.notes));
    Ok(report)
}

fn contents_of(stored: &Stored, block: BlockId) -> Vec<&Content> {
    let parts = stored.memory.theory.parts().into_iter();
    let own = parts.filter(|part| part.block == Some(block));
    own.map(|part| &part.content).collect()
}

/// Whether a new block is the lexicon that the store already has under that name.
fn is_known_lexicon(contents: &[Content], parts: &[&Part], removed: &[BlockId]) -> bool {
    let [Content::Lexicon(new)] = contents else {
        return false;
    };
    let latest = parts
        .iter()
        .rev()
        .filter(|part| part.block.is_some_and(|it| !removed.contains(&it)))
        .find_map(|part| match &part.content {
            Content::Lexicon(old) if old.name() == new.name() => Some(old),
            _ => None,
        });
    latest.is_some_and(|old| old.text() == new.text())
}

/// Records a new block, with the time and what it was made from.
pub(super) fn record_block(
    database: &Database,
    block: BlockId,
    name: &str,
    statements: usize,
    source: (&str, &str),
) -> Result<(), Error> {
    let now = jiff::Timestamp::now()
        .strftime("%Y-%m-%dT%H:%M:%SZ")
        .to_string();
    database.execute(
        "INSERT INTO block VALUES (?, ?, ?, ?)",
        params![block.sql(), name, now, statements as i64],
    )?;
    database
        .execute(
            "INSERT INTO source VALUES (?, ?, ?)",
            params![block.sql(), source.0, source.1],
        )
        .map(drop)
}

/// The warning for two equal rows with a number in them. It cannot wait for a total, since the
/// store keeps only one of them.
fn equal_amounts(template: &Text, rows: &(dyn Values + 'static)) -> Option<Diagnostic> {
    let cells = cells_in(&template.discourse.drs, template.discourse.source.text());
    let (first, second) = rows.first_repeat(&cells)?;
    let mut buffer = String::new();
    cells.iter().find(|cell| {
        let datum = rows.datum(first, rows.position(cell), &mut buffer);
        matches!(datum, Datum::Number(_) | Datum::Amount(..))
    })?;
    let message =
        "this row says what an earlier row says, so the store keeps it once, and so does any total";
    let warning = Diagnostic::new(messages::COUNTED_ONCE, message)
        .at(rows.locate(second))
        .label(rows.locate(first), "the earlier row");
    Some(warning.help(NAME_EACH_ROW))
}

struct Writer<'a> {
    database: &'a Database,
    shapes: FxHashMap<String, i64>,
    written: FxHashSet<(BlockId, i64, Vec<String>)>,
    notes: Vec<Diagnostic>,
}

impl Writer<'_> {
    fn retract(&self, before: &Stored, after: &Stored) -> Result<(), Error> {
        let database = self.database;
        let [old, new] = [before, after].map(|stored| {
            let parts = stored.memory.theory.parts().into_iter();
            BTreeSet::from_iter(parts.filter_map(|part| Some((part.block?, part.id))))
        });
        let changed = old.symmetric_difference(&new).map(|it| it.0);
        for block in BTreeSet::from_iter(changed.filter(|it| it.0 <= before.memory.last_block)) {
            database.execute("DELETE FROM part WHERE block = ?", [block.sql()])?;
            for content in contents_of(after, block) {
                match content {
                    // A text that was read again has its whole source, facts and all.
                    Content::Text(text) if text.passage.is_some() => {
                        let rest =
                            excerpt(text, &EntryIndex::new(text), split(&text.discourse.drs));
                        self.add_part(block, &Content::Text(rest))?;
                    }
                    _ => self.add_part(block, content)?,
                }
            }
        }
        for block in &after.disk.removed {
            database.execute("DELETE FROM block WHERE id = ?", [block.sql()])?;
            // Only a dump has an empty source, and only then are the entities worth a scan.
            let sources: Vec<bool> = database.column(
                "DELETE FROM source WHERE block = ? RETURNING text = ''",
                [block.sql()],
            )?;
            if sources == [true] {
                database.execute(
                    "DELETE FROM claim WHERE subject IN (SELECT id FROM entity WHERE block = ?)",
                    [block.sql()],
                )?;
                database.execute("DELETE FROM entity WHERE block = ?", [block.sql()])?;
            }
        }
        self.delete_facts(after)
    }

    /// Deletes the retracted facts, the packs of deleted blocks, and the shapes that lose their last fact.
    fn delete_facts(&self, after: &Stored) -> Result<(), Error> {
        let (database, mut shapes) = (self.database, BTreeSet::new());
        for fact in after.disk.hidden.values() {
            match packs::is_packed(fact.id) {
                true => packs::retract(database, fact.id)?,
                false => facts::delete(database, fact)?,
            }
            shapes.insert(fact.shape);
        }
        if !after.disk.projections.is_empty() {
            shapes.extend(packs::sweep(database)?);
            for projection in packs::load(database)? {
                shapes.remove(&projection.shape);
            }
        }
        for shape in shapes {
            if !database.one::<bool>(
                "SELECT EXISTS (SELECT 1 FROM mention WHERE shape = ?)",
                [shape],
            )? {
                database.execute("DELETE FROM shape WHERE id = ?", [shape])?;
                database.execute("DELETE FROM unit WHERE shape = ?", [shape])?;
            }
        }
        Ok(())
    }

    fn add(&mut self, block: BlockId, name: &str, contents: &[&Content]) -> Result<(), Error> {
        let (mut statements, mut sources, mut lexicon) = (0, Vec::new(), String::new());
        for content in contents {
            let (count, source) = match content {
                Content::Text(text) => (self.add_text(block, text, None)?, &text.discourse.source),
                // The rules of a template change with the glossary, so its rows must stay at hand.
                Content::Table(text, rows)
                    if text.passage.is_some() && !is_plain(&text.discourse.drs) =>
                {
                    self.add_part(block, content)?;
                    (
                        rows.len() * split(&text.discourse.drs).len(),
                        &text.discourse.source,
                    )
                }
                Content::Table(text, rows)
                    if rows.len() >= packs::MIN_ROWS && self.database.is_sealed()? =>
                {
                    (
                        self.add_packed(block, text, &**rows)?,
                        &text.discourse.source,
                    )
                }
                Content::Table(text, rows) => {
                    self.notes.extend(equal_amounts(text, &**rows));
                    let count = self.add_text(block, text, Some(&**rows))?;
                    (count, &text.discourse.source)
                }
                Content::Datalog(file) => {
                    self.add_part(block, content)?;
                    (file.clauses.len(), &file.source)
                }
                Content::Lexicon(source) => {
                    self.add_part(block, content)?;
                    (0, source)
                }
                Content::StoredTable(..) => unreachable!("a stored table is in no block"),
            };
            statements += count;
            sources.push(source.text());
            lexicon.extend(content.text().map(|text| lexicon_text(&*text.entries)));
        }
        record_block(
            self.database,
            block,
            name,
            statements,
            (&sources.join("\n"), &lexicon),
        )
    }

    fn add_part(&self, block: BlockId, content: &Content) -> Result<(), Error> {
        let json =
            serde_json::to_string(&SavedContent::of(content)).expect("a part has only string keys");
        self.database.execute(
            "INSERT INTO part (block, json) VALUES (?, ?)",
            params![block.sql(), json],
        )?;
        Ok(())
    }

    /// A text's statements, less its questions.
    fn statements_of(&mut self, text: &Text) -> Vec<Drs> {
        let (mut statements, name) = (split(&text.discourse.drs), text.discourse.source.name());
        if statements.extract_if(.., |it| is_question(it)).count() > 0 {
            let message =
                format!("the questions of `{name}` were not stored; `acec query` answers them");
            (self.notes).push(
                Diagnostic::new(messages::QUESTIONS_NOT_STORED, message).at(whole_file(name)),
            );
        }
        statements
    }

    /// Writes a long table. Returns the number of statements.
    fn add_packed(
        &mut self,
        block: BlockId,
        text: &Text,
        rows: &(dyn Values + 'static),
    ) -> Result<usize, Error> {
        let (entries, mut shapes, mut others) = (EntryIndex::new(text), Vec::new(), Vec::new());
        for statement in self.statements_of(text) {
            match Shape::of(&statement) {
                Some(shape) => shapes.push(shape),
                None => others.push(statement),
            }
        }
        let packed = pack_writing::write(self.database, block, rows, &shapes, |it| {
            self.shape_id(it, text, &entries)
        })?;
        if !packed.has_key {
            self.notes.extend(equal_amounts(text, rows));
        }
        let count = packed.statements + others.len();
        if !others.is_empty() {
            self.add_part(block, &Content::Text(excerpt(text, &entries, others)))?;
        }
        Ok(count)
    }

    /// Writes a text, or a template once for each row. Returns the number of statements.
    fn add_text(
        &mut self,
        block: BlockId,
        text: &Text,
        rows: Option<&dyn Values>,
    ) -> Result<usize, Error> {
        let source = &text.discourse.source;
        let entries = EntryIndex::new(text);
        let line_ends: Vec<_> = source
            .text()
            .match_indices('\n')
            .map(|(at, _)| at)
            .collect();
        let (statements, mut others) = (self.statements_of(text), Vec::new());
        let mut count = 0;
        for statement in statements
            .into_iter()
            .filter(|_| rows.is_none_or(|rows| rows.len() > 0))
        {
            let is_ranked =
                rows.is_none() && crate::blocks::rows::is_ranked(&statement, &text.discourse);
            let Some(shape) = Shape::of(&statement).filter(|_| !is_ranked) else {
                others.push(statement);
                continue;
            };
            let Some(rows) = rows else {
                let spans = sentences(&statement)
                    .into_iter()
                    .filter_map(|number| text.discourse.sentence(number));
                let spans: Vec<_> = spans.map(|sentence| sentence.span).collect();
                let words: Vec<_> = spans
                    .iter()
                    .map(|span| one_line(span.of(source.text())))
                    .collect();
                let start = spans.first().map_or(0, |span| span.start);
                let row = SavedRow {
                    file: Default::default(),
                    line: source.first_line() + line_ends.partition_point(|&end| end < start),
                    values: shape.fillers.iter().map(spell).collect(),
                    sentence: Some(words.join(" ")),
                };
                let shape = self.shape_id(&shape, text, &entries)?;
                count += self.add_fact(shape, block, row)?;
                continue;
            };
            count += self.add_rows(block, &shape, rows, text, &entries)?;
        }
        count += others.len();
        if !others.is_empty() {
            self.add_part(block, &Content::Text(excerpt(text, &entries, others)))?;
        }
        Ok(count)
    }

    fn add_rows(
        &mut self,
        block: BlockId,
        shape: &Shape,
        rows: &dyn Values,
        text: &Text,
        entries: &EntryIndex,
    ) -> Result<usize, Error> {
        let position = |filler: &Term| {
            if let Term::Cell(cell) = filler {
                Some(rows.position(cell))
            } else {
                None
            }
        };
        let positions: Vec<_> = shape.fillers.iter().map(position).collect();
        let (mut count, mut buffer) = (0, String::new());
        for row in 0..rows.len() {
            let mut value = |(filler, position): (&Term, &Option<usize>)| match position {
                Some(position) => rows.datum(row, *position, &mut buffer).to_string(),
                None => spell(filler),
            };
            let values: Vec<_> = shape
                .fillers
                .iter()
                .zip(&positions)
                .map(&mut value)
                .collect();
            if values.iter().any(|value| !value.is_empty()) {
                let row = SavedRow {
                    file: Default::default(),
                    line: rows.origin(row).1,
                    values,
                    sentence: None,
                };
                let shape = self.shape_id(shape, text, entries)?;
                count += self.add_fact(shape, block, row)?;
            }
        }
        Ok(count)
    }

    /// Writes a fact unless its block has stated it already. Returns 1 if it is new and whole.
    fn add_fact(&mut self, shape: i64, block: BlockId, row: SavedRow) -> Result<usize, Error> {
        if !self.written.insert((block, shape, row.values.clone())) {
            return Ok(0);
        }
        facts::insert(self.database, shape, block, &row)?;
        Ok(usize::from(
            row.values.iter().all(|value| !value.is_empty()),
        ))
    }

    fn shape_id(&mut self, shape: &Shape, text: &Text, entries: &EntryIndex) -> Result<i64, Error> {
        if let Some(&id) = self.shapes.get(&shape.key) {
            return Ok(id);
        }
        let id = match self
            .database
            .column("SELECT id FROM shape WHERE key = ?", [&shape.key])?[..]
        {
            [id] => id,
            _ => {
                let template = SavedText::of(&Text {
                    passage: None,
                    ..excerpt(text, entries, vec![Drs::clone(&shape.drs)])
                });
                let json = serde_json::to_string(&template).expect("a text has only string keys");
                self.database.execute(
                    "INSERT INTO shape (key, json) VALUES (?, ?)",
                    [&shape.key, &json],
                )?
            }
        };
        self.shapes.insert(shape.key.clone(), id);
        Ok(id)
    }
}

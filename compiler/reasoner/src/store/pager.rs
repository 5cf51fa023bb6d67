//! The stated rows that a walk looks up, from disk and from memory.

use std::collections::BTreeMap;

use acec_engine::{Database, PartialRow, Program, RowSource, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::stored::Stored;
use super::tables::OnDisk;
use super::wikidata::Names;
use crate::data::SavedRow;
use crate::diagnostics::Error;
use crate::reasoning::Theory;

/// Rows by the index of their stored table.
pub(super) type Page = BTreeMap<usize, Vec<SavedRow>>;

/// The stated rows of some theories over one store. It keeps those that it reads from disk.
pub(super) struct Pager<'a> {
    disk: &'a OnDisk,
    names: Names<'a>,
    /// The index of the stored table behind each relation, and the position of each column in
    /// its rows.
    pub on_disk: FxHashMap<Symbol, (usize, Vec<usize>)>,
    /// The model that holds the rows of each table in memory.
    pub tables: FxHashMap<Symbol, Database>,
    pub stated: FxHashMap<Symbol, StatedRows>,
    page: Page,
}

/// Rows in memory, with an index of their values.
#[derive(Default)]
pub(super) struct StatedRows {
    rows: Vec<PartialRow>,
    by_value: FxHashMap<(usize, Value), Vec<usize>>,
}

impl StatedRows {
    pub fn push(&mut self, row: PartialRow) {
        for key in known_values(&row) {
            self.by_value.entry(key).or_default().push(self.rows.len());
        }
        self.rows.push(row);
    }

    fn matching(&self, pattern: &PartialRow) -> Vec<PartialRow> {
        let lists =
            known_values(pattern).map(|key| self.by_value.get(&key).map_or(&[][..], |it| it));
        let Some(rarest) = lists.min_by_key(|it| it.len()) else {
            return self.rows.clone();
        };
        let is_match = |row: &&PartialRow| {
            row.iter()
                .zip(pattern)
                .all(|(own, it)| it.is_none() || own == it)
        };
        rarest
            .iter()
            .map(|&at| &self.rows[at])
            .filter(is_match)
            .cloned()
            .collect()
    }
}

fn known_values(row: &PartialRow) -> impl Iterator<Item = (usize, Value)> {
    row.iter()
        .enumerate()
        .filter_map(|(at, value)| Some((at, value.clone()?)))
}

impl<'a> Pager<'a> {
    pub fn new(stored: &'a Stored, theories: &[&Theory], program: &Program) -> Self {
        let disk = &stored.disk;
        let indices: FxHashMap<_, _> = disk
            .tables
            .iter()
            .enumerate()
            .map(|(index, table)| (table.part, index))
            .collect();
        let (mut on_disk, mut tables) = (FxHashMap::default(), FxHashMap::default());
        for theory in theories {
            for (id, relation, _) in theory.row_relations() {
                match indices.get(&id) {
                    Some(&index) => drop(
                        on_disk.insert(relation, (index, disk.tables[index].positions(theory))),
                    ),
                    None => drop(tables.insert(relation, theory.database())),
                }
            }
        }
        let mut stated = FxHashMap::<_, StatedRows>::default();
        for fact in &program.facts {
            stated
                .entry(fact.relation.clone())
                .or_default()
                .push(known(fact.values.clone()));
        }
        let names = Names::new(&disk.database, &stored.memory.vocabulary.declared);
        Self {
            disk,
            names,
            on_disk,
            tables,
            stated,
            page: Page::new(),
        }
    }

    /// The rows that were read, and all rows of the `whole` relations.
    pub fn finish(mut self, whole: &FxHashSet<Symbol>) -> Result<Page, Error> {
        for (index, positions) in whole
            .iter()
            .filter_map(|relation| self.on_disk.get(relation))
        {
            let (stored, pattern) = (&self.disk.tables[*index], vec![None; positions.len()]);
            self.page.insert(
                *index,
                self.disk
                    .fetch(stored, &pattern, i64::MAX, &mut self.names)?
                    .unwrap_or_default(),
            );
        }
        for rows in self.page.values_mut() {
            rows.sort_unstable_by(|a, b| {
                (&a.file, a.line, &a.values).cmp(&(&b.file, b.line, &b.values))
            });
            rows.dedup();
        }
        self.page.retain(|_, rows| !rows.is_empty());
        Ok(self.page)
    }
}

impl RowSource for Pager<'_> {
    type Error = Error;

    fn matching(
        &mut self,
        relation: &Symbol,
        pattern: &PartialRow,
        limit: u64,
    ) -> Result<Option<Vec<PartialRow>>, Error> {
        let mut found = (self.stated.get(relation)).map_or(Vec::new(), |it| it.matching(pattern));
        if let Some(table) = self.tables.get(relation) {
            found.extend(
                table
                    .matching(relation, pattern)
                    .take(limit as usize + 1)
                    .map(known),
            );
        }
        if let Some((index, positions)) = self.on_disk.get(relation) {
            let mut by_position = vec![None; positions.len()];
            positions
                .iter()
                .zip(pattern)
                .for_each(|(&position, value)| by_position[position] = value.clone());
            let stored = &self.disk.tables[*index];
            let Some(rows) = self.disk.fetch(
                stored,
                &by_position,
                limit.cast_signed() + 1,
                &mut self.names,
            )?
            else {
                return Ok(None);
            };
            found.extend(rows.iter().map(|row| in_columns(row, positions)));
            self.page.entry(*index).or_default().extend(rows);
        }
        Ok(Some(found))
    }
}

pub(super) fn in_columns(row: &SavedRow, positions: &[usize]) -> PartialRow {
    let values: Vec<_> = row
        .data()
        .map(|datum| datum.value().unwrap_or_else(acec_lower::gap))
        .collect();
    positions
        .iter()
        .map(|&position| values.get(position).cloned())
        .collect()
}

pub(super) fn known(row: Vec<Value>) -> PartialRow {
    row.into_iter().map(Some).collect()
}

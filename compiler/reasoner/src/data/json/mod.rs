//! JSON, JSON Lines and YAML: the rows that each record gives.

mod arrays;
mod finding;
mod headings;
mod tree;
mod yaml;

use std::sync::Arc;

use acec_drs::{Diagnostic, Source};
use serde_json::value::RawValue;

use super::grid::{HEADER_DEPTH, Layout, matching, no_column, position};
use super::rows::malformed;
use super::rows::{Cell, Provider, Rows};
use crate::diagnostics::Error;
use crate::diagnostics::whole_file;
use crate::reading::decode::Decoded;
use arrays::{Arrays, Lengths};
use finding::Found;
use tree::{Node, Scalar, is_object, is_scalar};
use yaml::Translation;

/// How deep a column, or the array of records, may lie.
const MAX_DEPTH: usize = 32;
/// How many rows the arrays of one record may multiply out to.
const MAX_COMBINATIONS: usize = 1_000_000;

pub(super) struct Records {
    source: Arc<Source>,
    /// The JSON that is read in place of a source in YAML.
    yaml: Option<Translation>,
    /// Whether the file's name says that each line is a record.
    is_lines: bool,
    note: Option<Diagnostic>,
    pointer: Option<String>,
    arrays: Option<Arrays>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Json,
    JsonLines,
    Yaml,
}

/// A row in the making: the cells that some part of a record gives, by column.
type Partial = Vec<(usize, Scalar)>;

impl Records {
    pub fn new(
        name: &str,
        decoded: Decoded,
        notation: Notation,
        part: Option<&str>,
    ) -> Result<Self, Error> {
        let source = Source::new(name, decoded.text);
        let (pointer, arrays) = part.map_or((None, None), Arrays::split);
        Ok(Self {
            yaml: (notation == Notation::Yaml)
                .then(|| Translation::of(&source))
                .transpose()?,
            source,
            is_lines: notation == Notation::JsonLines,
            note: decoded.note,
            pointer: pointer.map(str::to_owned),
            arrays,
        })
    }

    /// The rows of a value. `paths` holds, for some columns, what is left of their dotted names.
    /// An array gives a row per element, and the fields of one element stay together.
    fn rows_of<'a>(
        &self,
        value: &'a RawValue,
        paths: &[(usize, &str)],
        depth: usize,
        lengths: &mut Lengths<'a>,
    ) -> Result<Vec<Partial>, Error> {
        if depth > MAX_DEPTH {
            return Err(self.error(value, "this value is nested too deeply", None));
        }
        let mut rows = Vec::new();
        match self.node(value)? {
            Node::Scalar(scalar) => {
                let ended = paths.iter().filter(|(_, path)| path.is_empty());
                rows.push(ended.map(|&(column, _)| (column, scalar.clone())).collect());
            }
            Node::Array(items) if items.is_empty() => {
                rows.push(
                    paths
                        .iter()
                        .map(|&(column, _)| (column, Scalar::EMPTY))
                        .collect(),
                );
            }
            Node::Array(items) => {
                for item in items {
                    rows.extend(self.rows_of(item, paths, depth + 1, lengths)?);
                    self.check_count(value, rows.len())?;
                }
            }
            Node::Object(keys, values) => {
                if paths.iter().any(|(_, path)| path.is_empty()) {
                    let help = "name one of its fields after a dot, as in `{{address.city}}`";
                    return Err(self.error(value, "an object is no value", Some(help)));
                }
                let mut by_member = std::collections::BTreeMap::<_, Vec<_>>::new();
                for &(column, path) in paths {
                    if let Some((members, rest)) = member_for(path, &keys) {
                        if let [_, second, ..] = members[..] {
                            let message = format!("the field `{}` is given twice", keys[second]);
                            return Err(self.error(values[second], message, None));
                        }
                        by_member
                            .entry(members[0])
                            .or_default()
                            .push((column, rest));
                    }
                }
                let mut members = Vec::new();
                for (member, paths) in by_member {
                    let parts = self.rows_of(values[member], &paths, depth + 1, lengths)?;
                    members.push((values[member], parts));
                }
                self.pair(value, &mut members, lengths)?;
                rows.push(Partial::new());
                for (_, parts) in members {
                    self.check_count(value, rows.len().saturating_mul(parts.len()))?;
                    let joined = |row: &Partial| -> Vec<Partial> {
                        parts.iter().map(|part| [&row[..], part].concat()).collect()
                    };
                    rows = rows.iter().flat_map(joined).collect();
                }
            }
        }
        Ok(rows)
    }

    fn check_count(&self, value: &RawValue, rows: usize) -> Result<(), Error> {
        if rows <= MAX_COMBINATIONS {
            return Ok(());
        }
        let message = "the arrays of this record give over a million combinations";
        Err(self.error(value, message, Some("give each array its own template")))
    }

    fn provide_objects(&self, found: &Found, rows: &mut Rows) -> Result<(), Error> {
        let (records, mut lengths) = (&found.records, Lengths::new(found.is_lone));
        let columns = rows.columns().to_vec();
        let paths: Vec<_> = columns.iter().map(String::as_str).enumerate().collect();
        let mut is_seen = vec![false; columns.len()];
        // The paired arrays of a lone object are the columns of a table.
        let is_table = found.is_lone && self.arrays == Some(Arrays::Paired);
        for (line, record) in self.numbered(records) {
            if !is_object(record) {
                return Err(self.error(record, "this record is not an object", None));
            }
            let partials = self.rows_of(record, &paths, 0, &mut lengths)?;
            for (at, partial) in partials.into_iter().enumerate() {
                let mut cells = vec![Cell::Empty; columns.len()];
                for (column, scalar) in &partial {
                    (cells[*column], is_seen[*column]) = (scalar.cell(), true);
                }
                rows.push(line, cells)?;
                rows.continue_record_if(at > 0 && !is_table);
            }
        }
        if let (Some(missing), Some(first)) =
            (is_seen.iter().position(|seen| !seen), records.first())
            && let Node::Object(keys, _) = self.node(first)?
        {
            return Err(no_column(&columns[missing], &keys, self.locate(first)));
        }
        rows.diagnostics.extend(self.doubt(&lengths));
        Ok(())
    }

    /// Records that are arrays are the rows of a grid, which may have a header.
    fn provide_arrays(&self, records: &[&RawValue], rows: &mut Rows) -> Result<(), Error> {
        let cells_of = |record| -> Result<Vec<Scalar>, Error> {
            let Node::Array(items) = self.node(record)? else {
                return Err(self.error(record, "this record is not an array", None));
            };
            let cell = |item| match self.node(item)? {
                Node::Scalar(scalar) => Ok(scalar),
                _ => Err(self.error(item, "this cell holds more than one value", None)),
            };
            items.into_iter().map(cell).collect()
        };
        let mut sample = Vec::new();
        for record in records.iter().take(HEADER_DEPTH) {
            sample.push(
                cells_of(record)?
                    .iter()
                    .map(|cell| cell.cell().text().to_owned())
                    .collect(),
            );
        }
        let layout = Layout::find(rows.columns(), &sample, |row| self.locate(records[row]))?;
        rows.diagnostics.extend(layout.skipped.clone());
        for (line, record) in self.numbered(&records[layout.first_row()..]) {
            let cells = cells_of(record)?;
            if let Some(at) = layout.positions.iter().find(|&&at| at >= cells.len()) {
                return Err(self.error(record, format!("this row has no cell {}", at + 1), None));
            }
            rows.push(line, layout.positions.iter().map(|&at| cells[at].cell()))?;
        }
        Ok(())
    }
}

impl Provider for Records {
    fn name(&self) -> &str {
        self.source.name()
    }

    fn headings(&self) -> Result<Vec<String>, Error> {
        self.field_names()
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        rows.diagnostics.extend(self.note.clone());
        rows.part.clone_from(&self.pointer);
        let found = self.find(rows.columns())?;
        let records = &found.records;
        let is_positional = rows
            .columns()
            .iter()
            .all(|column| position(column).is_some());
        match records.first() {
            None => Ok(()),
            Some(first) if is_object(first) => self.provide_objects(&found, rows),
            Some(first) if !is_scalar(first) && (is_positional || records.len() > 1) => {
                self.provide_arrays(records, rows)
            }
            Some(_) => {
                let message = format!("`{}` holds no array of records", self.name());
                Err(malformed(whole_file(self.name()), message, None))
            }
        }
    }
}

/// The members that the start of a dotted path names, and the rest of the path.
fn member_for<'a>(path: &'a str, keys: &[String]) -> Option<(Vec<usize>, &'a str)> {
    let dots = path
        .rmatch_indices('.')
        .map(|(at, _)| (&path[..at], &path[at + 1..]));
    let mut found = std::iter::once((path, ""))
        .chain(dots)
        .map(|(key, rest)| (matching(key, keys), rest));
    found.find(|(members, _)| !members.is_empty())
}

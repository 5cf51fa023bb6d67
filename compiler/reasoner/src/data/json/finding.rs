//! Which values of a file are its records. Where two readings fit the template, neither is taken.

use serde_json::value::RawValue;

use super::tree::{Node, is_array, is_object, is_scalar, is_table};
use super::{MAX_DEPTH, Records, member_for};
use crate::data::grid::{HEADER_DEPTH, matching, position};
use crate::diagnostics::Error;

/// The keys under which services put what was asked for.
const CONTENT_KEYS: [&str; 9] = [
    "data", "results", "result", "records", "rows", "payload", "response", "items", "value",
];
/// How many of those are never the key of a record's own part, as an order's `items` are.
const ENVELOPE_KEYS: usize = 7;
/// The keys of lists that are about a reply, and are empty when all is well.
const REMARK_KEYS: [&str; 4] = ["errors", "warnings", "messages", "links"];
/// How many choices a message lists.
const MAX_CHOICES: usize = 8;

pub(super) struct Found<'a> {
    pub records: Vec<&'a RawValue>,
    /// Whether the only record is in no array and on no line of its own.
    pub is_lone: bool,
}

/// An object or an array inside a document.
struct Place<'a> {
    value: &'a RawValue,
    keys: Vec<String>,
    /// How many of the template's columns it has.
    columns: usize,
}

impl Place<'_> {
    fn is_under(&self, keys: &[&str]) -> bool {
        let last = self.keys.last();
        last.is_some_and(|last| keys.iter().any(|it| it.eq_ignore_ascii_case(last)))
    }

    fn is_empty_array(&self) -> bool {
        is_array(self.value) && !is_table(self.value)
    }

    fn pointer(&self) -> String {
        let step = |key: &String| key.replace('~', "~0").replace('/', "~1");
        format!("/{}", Vec::from_iter(self.keys.iter().map(step)).join("/"))
    }
}

impl Records {
    pub(super) fn find(&self, columns: &[String]) -> Result<Found<'_>, Error> {
        let documents = self.values()?;
        let is_stream = documents.len() > 1 || self.is_lines;
        let are_records =
            self.pointer.is_none() && is_stream && self.are_records(&documents, columns)?;
        let (mut records, mut is_lone) = (Vec::new(), false);
        for document in documents {
            let value = match &self.pointer {
                Some(pointer) => self.follow(document, pointer)?,
                None if are_records || !is_object(document) => document,
                None => self.choose(document, columns)?,
            };
            match is_array(value).then(|| self.node(value)).transpose()? {
                Some(Node::Array(items)) if !items.iter().any(|it| is_scalar(it)) => {
                    records.extend(items)
                }
                _ => {
                    records.push(value);
                    is_lone = !is_stream;
                }
            }
        }
        Ok(Found { records, is_lone })
    }

    /// Whether the documents of a stream are records, and no pages of them.
    fn are_records(&self, documents: &[&RawValue], columns: &[String]) -> Result<bool, Error> {
        let Some(first) = documents.first().filter(|it| is_object(it)) else {
            return Ok(false);
        };
        let is_page = self.places(first, columns)?.iter().any(|it| {
            it.columns == columns.len()
                && is_table(it.value)
                && it.is_under(&CONTENT_KEYS[..ENVELOPE_KEYS])
        });
        Ok(!is_page && self.columns_in(documents, columns)? == columns.len())
    }

    fn follow<'a>(&'a self, mut value: &'a RawValue, pointer: &str) -> Result<&'a RawValue, Error> {
        let steps = pointer.trim_start_matches('/');
        for step in steps.split('/').filter(|_| !steps.is_empty()) {
            let key = step.replace("~1", "/").replace("~0", "~");
            let next = match self.node(value)? {
                Node::Object(keys, values) => {
                    let mut named = keys.iter().zip(values).filter(|it| *it.0 == key);
                    let first = named.next();
                    if let Some((_, second)) = named.next() {
                        return Err(self.error(
                            second,
                            format!("the field `{key}` is given twice"),
                            None,
                        ));
                    }
                    first.map(|it| it.1)
                }
                Node::Array(items) => key
                    .parse()
                    .ok()
                    .and_then(|at: usize| items.get(at).copied()),
                Node::Scalar(_) => None,
            };
            value = next
                .ok_or_else(|| self.error(value, format!("there is no `{key}` in here"), None))?;
        }
        Ok(value)
    }

    /// The records inside an envelope such as `{"count": 2, "data": […]}`, or else the document.
    fn choose<'a>(
        &'a self,
        document: &'a RawValue,
        columns: &[String],
    ) -> Result<&'a RawValue, Error> {
        let places = self.places(document, columns)?;
        let fits = |it: &Place| it.columns == columns.len() && !it.is_empty_array();
        let tables = Vec::from_iter(places.iter().filter(|it| fits(it) && is_table(it.value)));
        let is_rival = |it: &Place| match is_array(it.value) {
            true if it.is_empty_array() => tables.iter().any(|table| {
                table.keys.len() == it.keys.len()
                    && !it.is_under(&REMARK_KEYS)
                    && (!table.is_under(&CONTENT_KEYS) || it.is_under(&CONTENT_KEYS))
            }),
            true => fits(it),
            // An object beside the array, such as `meta`, tells about the records.
            false => {
                let is_around = tables.iter().any(|table| table.keys.starts_with(&it.keys));
                fits(it) && !columns.is_empty() && (tables.is_empty() || is_around)
            }
        };
        let rivals = Vec::from_iter((0..places.len()).filter(|&at| is_rival(&places[at])));
        let chosen = match rivals[..] {
            [only] => only,
            // Its error will name the column that it lacks.
            [] => (0..places.len())
                .rev()
                .max_by_key(|&at| {
                    let it = &places[at];
                    (
                        it.columns,
                        is_table(it.value),
                        it.is_empty_array() && it.is_under(&CONTENT_KEYS),
                    )
                })
                .unwrap_or(0),
            _ => return Err(self.in_doubt(document, rivals.iter().map(|&at| &places[at]))),
        };
        Ok(places[chosen].value)
    }

    fn in_doubt<'a>(
        &self,
        document: &RawValue,
        rivals: impl Iterator<Item = &'a Place<'a>>,
    ) -> Error {
        let choice = |it: &Place| {
            let what = match is_object(it.value) {
                true => " (one record)",
                false if it.is_empty_array() => " (no records)",
                false => "",
            };
            format!("`{}#{}`{what}", self.source.name(), it.pointer())
        };
        let choices = Vec::from_iter(rivals.take(MAX_CHOICES).map(choice));
        let help = format!("say which are meant, with one of: {}", choices.join(", "));
        self.error(
            document,
            "the records may be in more than one place in here",
            Some(&help),
        )
    }

    /// The document, and whatever else in it could be the records. That is nothing which the template
    /// reaches into.
    fn places<'a>(
        &'a self,
        document: &'a RawValue,
        columns: &[String],
    ) -> Result<Vec<Place<'a>>, Error> {
        let mut places = Vec::new();
        let mut pending = vec![(document, Vec::<String>::new(), false)];
        while let Some((value, keys, is_in_record)) = pending.pop() {
            let mut place = Place {
                value,
                keys,
                columns: 0,
            };
            match self.node(value)? {
                Node::Array(items) if items.first().is_none_or(|it| !is_scalar(it)) => {
                    place.columns = self.columns_in(&items, columns)?;
                }
                Node::Object(keys, values) if place.keys.len() < MAX_DEPTH => {
                    let members = columns.iter().filter_map(|it| member_for(it, &keys));
                    let used = Vec::from_iter(members.map(|(members, _)| members[0]));
                    place.columns = used.len();
                    for (at, (key, value)) in keys.into_iter().zip(values).enumerate().rev() {
                        if !is_scalar(value) && !used.contains(&at) {
                            let keys = [&place.keys[..], &[key]].concat();
                            pending.push((value, keys, is_in_record || !used.is_empty()));
                        }
                    }
                    // A record's `manager` may have a `name` too, and is no rival.
                    if is_in_record && !place.is_under(&CONTENT_KEYS) {
                        continue;
                    }
                }
                _ => continue,
            }
            places.push(place);
        }
        Ok(places)
    }

    /// How many columns are in some one of these records, or in the header among these rows.
    fn columns_in(&self, records: &[&RawValue], columns: &[String]) -> Result<usize, Error> {
        let mut lacking = Vec::from_iter(columns);
        for (index, record) in records.iter().enumerate() {
            match self.node(record)? {
                _ if lacking.is_empty() => break,
                Node::Object(keys, _) => lacking.retain(|it| member_for(it, &keys).is_none()),
                Node::Array(cells) if index < HEADER_DEPTH => {
                    let texts = Vec::from_iter(cells.iter().map(|it| it.get()));
                    lacking.retain(|it| position(it).is_none() && matching(it, &texts).is_empty());
                }
                _ => break,
            }
        }
        Ok(columns.len() - lacking.len())
    }
}

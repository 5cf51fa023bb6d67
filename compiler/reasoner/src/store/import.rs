//! Streaming a Wikidata JSON dump into a store.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_stdlib::messages;
use rusqlite::params;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Store;
use super::database::{Access, Database};
use super::stored::Stored;
use super::wikidata::Entity;
use super::writing::record_block;
use crate::blocks::BlockId;
use crate::diagnostics::{Error, Status};
use crate::reading::decode::normalise;

/// Far above the largest entity. A longer line is a whole dump with no line breaks.
const MAX_LINE_BYTES: u64 = 64 << 20;
const BUFFER_BYTES: usize = 1 << 20;
/// An error quotes this much of its line.
const QUOTED_BYTES: usize = 120;
/// They are made after the first import, which is faster than keeping them up during it.
const INDEXES: &str =
    "CREATE INDEX IF NOT EXISTS entity_by_label ON entity (replace(label, '-', ' '));
                       CREATE INDEX IF NOT EXISTS claim_by_object ON claim (property, object)";

/// What an import took from a dump.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The block that holds it.
    pub block: BlockId,
    /// The items and properties.
    pub entities: u64,
    /// The claims whose value is an item.
    pub claims: u64,
    /// The claims with any other value or none, which were left out.
    pub other_claims: u64,
    /// The claims that are deprecated or have a preferred rival, which were left out too.
    pub outranked_claims: u64,
}

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    #[serde(borrow)]
    labels: Option<&'a RawValue>,
    #[serde(borrow)]
    claims: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Labels {
    en: Option<Label>,
    /// The label for all languages.
    mul: Option<Label>,
}

#[derive(Deserialize)]
struct Label {
    value: String,
}

#[derive(Deserialize)]
struct Claim<'a> {
    #[serde(borrow)]
    mainsnak: Snak<'a>,
    #[serde(default)]
    rank: Rank,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Rank {
    /// Known to be wrong.
    Deprecated,
    #[default]
    Normal,
    Preferred,
}

#[derive(Deserialize)]
struct Snak<'a> {
    #[serde(borrow)]
    datavalue: Option<DataValue<'a>>,
}

#[derive(Deserialize)]
struct DataValue<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    #[serde(borrow)]
    value: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Target<'a> {
    #[serde(borrow)]
    entity_type: Cow<'a, str>,
    numeric_id: Option<i64>,
    #[serde(borrow)]
    id: Option<Cow<'a, str>>,
}

/// The part of an entity that a store keeps.
struct Record {
    entity: Entity,
    label: Option<String>,
    claims: Vec<(Entity, Entity)>,
    other_claims: u64,
    outranked_claims: u64,
}

impl Store {
    /// Imports a Wikidata JSON dump, plain or compressed with gzip, bzip2 or zstd, as one block.
    ///
    /// It keeps each entity's English label and its item-valued claims of the best rank. An entity
    /// that the store already has is replaced. The memory that it takes does not grow with the dump.
    pub fn import_wikidata(&self, name: &str, dump: impl Read) -> Result<Imported, Error> {
        let database = self.begin(Access::Write)?;
        let known = Stored::load(database.clone(), &self.options)?;
        let replaces = known.disk.bindings.is_some();
        let mut imported = Imported {
            block: BlockId(known.memory.last_block + 1),
            entities: 0,
            claims: 0,
            other_claims: 0,
            outranked_claims: 0,
        };
        let unreadable = |cause| Error::unreadable(name, cause);
        let mut dump =
            BufReader::with_capacity(BUFFER_BYTES, decompress(dump).map_err(unreadable)?);
        let (mut bytes, mut line, mut is_open) = (Vec::new(), 0, false);
        while dump
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .map_err(unreadable)?
            > 0
        {
            line += 1;
            let text = bytes
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(&bytes)
                .trim_ascii();
            match text {
                _ if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") => {
                    let message = format!("this line is over {} MiB", MAX_LINE_BYTES >> 20);
                    return Err(malformed(name, line, text, &message));
                }
                b"" | b"[]" => {}
                b"[" | b"]" => is_open = text == b"[",
                _ => {
                    let record = record(text.strip_suffix(b",").unwrap_or(text));
                    let record = record.map_err(|cause| {
                        malformed(
                            name,
                            line,
                            text,
                            &format!("this line is no entity: {cause}"),
                        )
                    })?;
                    record
                        .map(|record| write(&database, &record, line, replaces, &mut imported))
                        .transpose()?;
                }
            }
            bytes.clear();
        }
        if is_open {
            return Err(malformed(
                name,
                line,
                b"",
                "the dump ends before its closing `]`",
            ));
        }
        database.run(INDEXES)?;
        record_block(
            &database,
            imported.block,
            name,
            imported.claims as usize,
            ("", ""),
        )?;
        if !known.memory.theory.checks().is_empty() {
            database.run("UPDATE state SET may_conflict = 1")?;
        }
        database.commit()?;
        Ok(imported)
    }
}

/// The first bytes tell the compression, whatever the file is called.
fn decompress<'a>(mut dump: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    dump.by_ref().take(4).read_to_end(&mut start)?;
    let whole = io::Cursor::new(start.clone()).chain(dump);
    Ok(match start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        [b'B', b'Z', b'h', _] => Box::new(bzip2::read::MultiBzDecoder::new(whole)),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(zstd::Decoder::new(whole)?)
        }
        _ => Box::new(whole),
    })
}

/// `None` for a lexeme or any other entity that is neither item nor property.
fn record(json: &[u8]) -> serde_json::Result<Option<Record>> {
    let line: Line = serde_json::from_slice(json)?;
    let Some(entity) = Entity::parse(&line.id) else {
        return Ok(None);
    };
    let labels: Labels = map(line.labels)?;
    let label = labels
        .en
        .or(labels.mul)
        .map(|label| normalise(&label.value).into_owned());
    let mut record = Record {
        entity,
        label,
        claims: Vec::new(),
        other_claims: 0,
        outranked_claims: 0,
    };
    for (property, claims) in map::<BTreeMap<&str, Vec<Claim>>>(line.claims)? {
        let best = claims
            .iter()
            .map(|it| it.rank)
            .fold(Rank::Normal, Rank::max);
        for claim in claims {
            if claim.rank < best {
                record.outranked_claims += 1;
                continue;
            }
            let value = claim
                .mainsnak
                .datavalue
                .filter(|value| value.kind == "wikibase-entityid");
            let target: Option<Target> = value
                .map(|value| serde_json::from_str(value.value.get()))
                .transpose()?;
            let item = target.filter(|target| target.entity_type == "item");
            let item = item.and_then(|item| {
                item.numeric_id
                    .map(Entity)
                    .or_else(|| Entity::parse(&item.id?))
            });
            match Entity::parse(property).zip(item) {
                Some(claim) => record.claims.push(claim),
                None => record.other_claims += 1,
            }
        }
    }
    Ok(Some(record))
}

/// Older dumps write an empty map as `[]`.
fn map<'a, T: Deserialize<'a> + Default>(json: Option<&'a RawValue>) -> serde_json::Result<T> {
    match json.map(RawValue::get) {
        Some(list) if list.starts_with('[') => {
            serde_json::from_str::<[IgnoredAny; 0]>(list).map(|_| T::default())
        }
        Some(map) => serde_json::from_str(map),
        None => Ok(T::default()),
    }
}

fn write(
    database: &Database,
    record: &Record,
    line: usize,
    replaces: bool,
    imported: &mut Imported,
) -> Result<(), Error> {
    let id = record.entity.0;
    if replaces {
        database.execute("DELETE FROM claim WHERE subject = ?", [id])?;
    }
    let values = params![id, imported.block.sql(), line as i64, record.label];
    database.execute("INSERT OR REPLACE INTO entity VALUES (?, ?, ?, ?)", values)?;
    for (property, item) in &record.claims {
        database.execute(
            "INSERT OR IGNORE INTO claim VALUES (?, ?, ?)",
            [id, property.0, item.0],
        )?;
    }
    imported.entities += 1;
    imported.claims += record.claims.len() as u64;
    imported.other_claims += record.other_claims;
    imported.outranked_claims += record.outranked_claims;
    Ok(())
}

fn malformed(name: &str, line: usize, text: &[u8], message: &str) -> Error {
    let quoted = String::from_utf8_lossy(&text[..text.len().min(QUOTED_BYTES)]);
    let span = Span {
        start: 0,
        end: quoted.len(),
    };
    let location = Location {
        source: Source::excerpt(name, quoted, line),
        span,
        sentence: None,
    };
    let problem = Diagnostic::new(
        messages::MALFORMED_TABLE,
        message.replace(" at line 1 column", " at column"),
    );
    Error::single(
        Status::Usage,
        problem
            .at(location)
            .help("a dump has one entity on each line; nothing was imported"),
    )
}

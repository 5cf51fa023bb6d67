//! Packs the facts that a template states of a long table.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::io::Write;

use acec_drs::Term;
use rusqlite::params;
use rustc_hash::FxHashSet;

use super::database::Database;
use super::pack_columns::{Column, index};
use super::packs::{END_OF_ROW, END_OF_VALUE, Filler, Layout, omit};
use super::shape::{Shape, spell};
use crate::blocks::BlockId;
use crate::data::Values;
use crate::diagnostics::Error;

/// A record of this size fits in one page.
const RECORD_BYTES: usize = 4000;
/// A shape gets a pack of its own if more than one row in so many repeats a fact.
const ROWS_PER_OMISSION: usize = 64;

pub(super) struct Packed {
    /// How many facts have no empty cell.
    pub statements: usize,
    /// Whether some column tells every row from every other.
    pub has_key: bool,
}

/// `shapes` are those of the template's statements. `id_of` stores one, and gives its id.
pub(super) fn write(
    database: &Database,
    block: BlockId,
    rows: &dyn Values,
    shapes: &[Shape],
    mut id_of: impl FnMut(&Shape) -> Result<i64, Error>,
) -> Result<Packed, Error> {
    let mut columns = BTreeMap::new();
    let mut filler = |term: &Term| match term {
        Term::Cell(cell) => {
            let position = rows.position(cell);
            columns
                .entry(position)
                .or_insert_with(|| Column::of(rows, position));
            Filler::Column(position)
        }
        _ => Filler::Fixed(spell(term)),
    };
    let fillers = Vec::from_iter(
        shapes
            .iter()
            .map(|it| Vec::from_iter(it.fillers.iter().map(&mut filler))),
    );
    let mut by_shape = BTreeMap::<&str, Vec<Statement>>::new();
    for (shape, fillers) in shapes.iter().zip(&fillers) {
        let source = |filler| match filler {
            &Filler::Column(position) => Source::Column(position, &columns[&position]),
            Filler::Fixed(value) => Source::Fixed(value),
        };
        let sources = fillers.iter().map(source).collect();
        (by_shape.entry(&shape.key).or_default()).push(Statement { shape, sources });
    }

    let packer = Packer {
        database,
        block,
        rows,
    };
    let (mut shared, mut statements) = (Vec::new(), 0);
    for alike in by_shape.values() {
        let mut seen = FxHashSet::default();
        for statement in alike {
            let may_repeat = alike.len() > 1 || !statement.columns().any(|it| it.1.is_key);
            let (mut stated, mut repeats) = (Vec::new(), Vec::new());
            for row in 0..rows.len() as u32 {
                let empty = statement
                    .sources
                    .iter()
                    .filter(|it| it.value(row).is_empty())
                    .count();
                if empty == statement.sources.len() {
                    continue;
                } else if may_repeat && !seen.insert(Fact(statement, row)) {
                    repeats.push(row);
                    continue;
                }
                stated.push(row);
                statements += usize::from(empty == 0);
            }
            if stated.is_empty() {
                continue;
            }
            let mut member = Member {
                statement,
                shape: id_of(statement.shape)?,
                facts: stated.len(),
                omitted: Vec::new(),
            };
            if repeats.len() * ROWS_PER_OMISSION <= rows.len() {
                member.omitted = repeats;
                shared.push(member);
            } else {
                packer.pack(&[member], Some(&stated))?;
            }
        }
    }
    if !shared.is_empty() {
        packer.pack(&shared, None)?;
    }
    let has_key = columns.values().any(|it| it.is_key);
    Ok(Packed {
        statements,
        has_key,
    })
}

struct Statement<'a> {
    shape: &'a Shape,
    sources: Vec<Source<'a>>,
}

enum Source<'a> {
    /// With its position in the table.
    Column(usize, &'a Column),
    Fixed(&'a str),
}

impl<'a> Statement<'a> {
    fn columns(&self) -> impl Iterator<Item = (usize, &'a Column)> {
        self.sources.iter().filter_map(|it| match *it {
            Source::Column(position, column) => Some((position, column)),
            Source::Fixed(_) => None,
        })
    }
}

impl Source<'_> {
    fn value(&self, row: u32) -> &str {
        match self {
            Self::Column(_, column) => column.value(row),
            Self::Fixed(value) => value,
        }
    }
}

/// What a statement says of a row. It equals any fact with the same values.
struct Fact<'a>(&'a Statement<'a>, u32);

impl Fact<'_> {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.0.sources.iter().map(|it| it.value(self.1))
    }
}

impl PartialEq for Fact<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

impl Eq for Fact<'_> {}

impl Hash for Fact<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values().for_each(|it| it.hash(hasher));
    }
}

/// A statement whose facts go into a pack.
struct Member<'a> {
    statement: &'a Statement<'a>,
    shape: i64,
    facts: usize,
    omitted: Vec<u32>,
}

struct Packer<'a> {
    database: &'a Database,
    block: BlockId,
    rows: &'a dyn Values,
}

impl Packer<'_> {
    /// Packs the columns that the members need, of the `chosen` rows or else of all.
    fn pack(&self, members: &[Member], chosen: Option<&[u32]>) -> Result<(), Error> {
        let database = self.database;
        let pack = database.execute("INSERT INTO pack (block) VALUES (?)", [self.block.sql()])?;
        let columns = BTreeMap::from_iter(members.iter().flat_map(|it| it.statement.columns()));
        let (positions, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        match chosen {
            Some(rows) => self.add_rows(pack, &columns, rows.iter().copied())?,
            None => self.add_rows(pack, &columns, 0..self.rows.len() as u32)?,
        }
        for (position, column) in (0i64..).zip(&columns) {
            let own = chosen.map(|rows| index(rows.iter().map(|&it| column.hash(it))));
            for run in own
                .as_ref()
                .unwrap_or(&column.entries)
                .chunks(RECORD_BYTES / size_of::<i64>())
            {
                let entries = Vec::from_iter(run.iter().map(|it| it.to_le_bytes()));
                let record = params![pack, position, run.last(), entries.as_flattened()];
                database.execute("INSERT INTO pack_index VALUES (?, ?, ?, ?)", record)?;
            }
        }
        let samples = Vec::from_iter(columns.iter().map(|it| it.sample()));
        for member in members {
            let place = |position: usize| positions.partition_point(|it| *it < position);
            let sample = member
                .statement
                .columns()
                .flat_map(|it| &samples[place(it.0)]);
            let sample = sample.filter_map(|row| match chosen {
                Some(rows) => rows.binary_search(row).ok(),
                None => Some(*row as usize),
            });
            self.add_projection(pack, member, place, sample.chain([0]).collect())?;
        }
        Ok(())
    }

    fn add_rows(
        &self,
        pack: i64,
        columns: &[&Column],
        rows: impl Iterator<Item = u32>,
    ) -> Result<(), Error> {
        let add = |first: u32, record: &[u8]| {
            (self.database).execute(
                "INSERT INTO pack_rows VALUES (?, ?, ?)",
                params![pack, first, record],
            )
        };
        let (mut record, mut first) = (Vec::new(), 0);
        for (number, row) in (0..).zip(rows) {
            let start = record.len();
            write!(record, "{}", self.rows.origin(row as usize).1)
                .expect("a vector takes any bytes");
            record.push(END_OF_VALUE);
            for column in columns {
                record.extend_from_slice(column.value(row).as_bytes());
                record.push(END_OF_VALUE);
            }
            record.push(END_OF_ROW);
            if record.len() > RECORD_BYTES && start > 0 {
                add(std::mem::replace(&mut first, number), &record[..start])?;
                record.drain(..start);
            }
        }
        add(first, &record).map(drop)
    }

    /// `place` turns a position in the table into one in the pack.
    fn add_projection(
        &self,
        pack: i64,
        member: &Member,
        place: impl Fn(usize) -> usize,
        sample: BTreeSet<usize>,
    ) -> Result<(), Error> {
        let (mut fillers, mut units) = (Vec::new(), BTreeSet::new());
        for (source, term) in member
            .statement
            .sources
            .iter()
            .zip(&member.statement.shape.fillers)
        {
            fillers.push(match *source {
                Source::Column(position, column) => {
                    units.extend(column.units.keys().cloned());
                    Filler::Column(place(position))
                }
                Source::Fixed(value) => Filler::Fixed(value.to_owned()),
            });
            if let Term::Number(_, Some(unit)) = term {
                units.insert(unit.to_string());
            }
        }
        let units = units.into_iter().collect();
        let layout = serde_json::to_string(&Layout { fillers, units })
            .expect("a layout has only string keys");
        let sample = serde_json::to_string(&sample).expect("numbers serialise");
        let id = self.database.execute(
            "INSERT INTO projection (pack, shape, facts, json, sample) VALUES (?, ?, ?, ?, ?)",
            params![pack, member.shape, member.facts as i64, layout, sample],
        )?;
        member
            .omitted
            .iter()
            .try_for_each(|&row| omit(self.database, id, row))
    }
}

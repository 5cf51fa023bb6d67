//! Turns one column of a table into the engine's codes, and sums up its values on the way.

use std::borrow::Cow;

use acec_drs::Symbol;
use acec_engine::{Code, Database, Number, Scale, Value};
use acec_lower::schema::{Domain, Source};

use crate::data::{Datum, Plain, Stretch, Values};

/// A cell of a template, and the rows that fill it.
pub(super) struct TableColumn<'a> {
    pub rows: &'a dyn Values,
    pub position: usize,
    /// As in `Source::Cell`.
    pub block: u32,
    pub column: u32,
}

#[derive(Default)]
pub(super) struct CodedColumn {
    /// For each row.
    pub codes: Vec<Code>,
    pub domain: Domain,
    pub units: Vec<Symbol>,
    /// At least how many different names it has, and for most columns not many times that.
    pub names: usize,
}

/// The distinct cells of a stretch. Threads make these, so some values still lack their codes.
#[derive(Default)]
struct Distinct<'a> {
    codes: Vec<Code>,
    /// Each with its place in `codes`.
    names: Vec<(usize, Cow<'a, str>)>,
    values: Vec<(usize, Value)>,
    domain: Domain,
    units: Vec<Symbol>,
}

impl<'a> TableColumn<'a> {
    pub fn code(&self, database: &mut Database) -> CodedColumn {
        let (stretches, workers) = (
            self.rows.stretches(self.position),
            database.workers().clone(),
        );
        let scale = match stretches.first().and_then(|it| it.unit) {
            Some(unit) => database.scale(&acec_lower::quantity(&Number::ONE, unit)),
            None => Some(Scale::ONE),
        };
        let mut parts = workers.map(&stretches, self.rows.len(), |it| self.read(it, scale));
        let names = Vec::from_iter(parts.iter().flat_map(|it| &it.names).map(|it| &*it.1));
        let mut column = CodedColumn {
            names: names.len(),
            ..CodedColumn::default()
        };
        let of_names = database.codes_of_names(&names);
        drop(names);
        for part in &mut parts {
            for (at, value) in std::mem::take(&mut part.values) {
                part.codes[at] = database.code(&value);
            }
            column.domain.append(std::mem::take(&mut part.domain));
            column.units.append(&mut part.units);
        }
        column.codes = vec![Code::default(); self.rows.len()];
        let (mut rows, mut of_names) = (&mut column.codes[..], &of_names[..]);
        let tasks = stretches.iter().zip(parts).map(|(stretch, part)| {
            let shares =
                (rows.split_off_mut(..stretch.len())).zip(of_names.split_off(..part.names.len()));
            (
                stretch,
                part,
                shares.expect("the stretches divide the rows and the names"),
            )
        });
        workers.map(
            tasks,
            self.rows.len(),
            |(stretch, mut part, (rows, of_names))| {
                (part.names.iter().zip(of_names))
                    .for_each(|(name, &code)| part.codes[name.0] = code);
                stretch.spread(&part.codes, rows);
            },
        );
        column
    }

    fn read(&self, stretch: &Stretch<'a>, scale: Option<Scale>) -> Distinct<'a> {
        let (mut found, mut buffer) = (Distinct::default(), String::new());
        let mut noted = Noted::default();
        stretch.for_each_distinct(|row, plain| {
            // Once the domain has enough examples, it learns only from a cell of a new sort.
            let is_telling = plain.is_none_or(|it| noted.is_new(it)) || !found.domain.is_many;
            let code = match plain.filter(|_| !is_telling) {
                Some(Plain::Identifier(name)) => Some(found.name(name.into())),
                Some(Plain::Date(date)) => Some(Code::of_date(date)),
                Some(Plain::Decimal { digits, places }) => {
                    scale.and_then(|scale| Code::of_decimal(digits, places, scale))
                }
                None => None,
            };
            let code = code.unwrap_or_else(|| self.read_with_care(row, &mut buffer, &mut found));
            found.codes.push(code);
        });
        found
    }

    fn read_with_care(&self, row: usize, buffer: &mut String, found: &mut Distinct) -> Code {
        let source = Source::Cell {
            block: self.block,
            row: row as u32,
            column: self.column,
        };
        let datum = self.rows.datum(row, self.position, buffer);
        match datum {
            Datum::Name(name) => {
                found.domain.note_name(name, source);
                return found.name(name.to_owned().into());
            }
            Datum::Amount(_, unit) if !found.units.iter().any(|it| **it == *unit) => {
                found.units.push(unit.into());
            }
            _ => {}
        }
        // What the template says with an empty cell is not stated.
        let value = datum.value().unwrap_or_else(acec_lower::gap);
        let is_percentage = || self.rows.is_percentage(row, self.position);
        found.domain.note_cell(&value, is_percentage, source);
        found.values.push((found.codes.len(), value));
        Code::default()
    }
}

impl<'a> Distinct<'a> {
    /// What stands for the next cell until its name has a code.
    #[inline]
    fn name(&mut self, name: Cow<'a, str>) -> Code {
        self.names.push((self.codes.len(), name));
        Code::default()
    }
}

/// The plain cells that a domain has been told of.
#[derive(Default)]
struct Noted<'a> {
    /// The last identifier, without the digits that end it.
    stem: &'a [u8],
    /// Whether there was a date, a zero, a number below 2, and another number.
    sorts: [bool; 4],
}

impl<'a> Noted<'a> {
    #[inline]
    fn is_new(&mut self, plain: Plain<'a>) -> bool {
        let sort = match plain {
            Plain::Identifier(name) => {
                let rest = name.as_bytes().strip_prefix(self.stem);
                let is_new = !rest.is_some_and(|it| it.iter().all(u8::is_ascii_digit));
                if is_new {
                    self.stem = name
                        .trim_end_matches(|it: char| it.is_ascii_digit())
                        .as_bytes();
                }
                return is_new;
            }
            Plain::Date(_) => 0,
            Plain::Decimal { digits: 0, .. } => 1,
            Plain::Decimal { digits, places } => {
                2 + usize::from(digits.abs() / 2 >= 10_i64.pow(places))
            }
        };
        !std::mem::replace(&mut self.sorts[sort], true)
    }
}

//! The columns that a Parquet file stores, which are the leaves of its schema.

use parquet::basic::{ConvertedType, Repetition};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, Type};

use super::spelling::{Sort, Spelt};
use crate::data::rows::Cell;

pub(super) struct Leaf {
    /// As a template has it: `address.city`.
    pub name: String,
    pub position: usize,
    /// The list that it is in, by the position of that list's first leaf.
    pub list: Option<usize>,
    column: ColumnDescPtr,
}

pub(super) enum Fault {
    Damage(String),
    /// A record of the batch, and what it holds that no cell can.
    Value(usize, &'static str),
}

pub(super) fn leaves(schema: &SchemaDescriptor) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    let fields = schema.root_schema().get_fields().iter().rev();
    // Each field comes with its name, its list, and whether it only holds the elements of a list.
    let mut pending = Vec::from_iter(fields.map(|it| (&**it, it.name().to_owned(), None, false)));
    while let Some((field, name, list, is_wrapper)) = pending.pop() {
        let (info, position) = (Type::get_basic_info(field), leaves.len());
        let is_repeated = info.has_repetition() && info.repetition() == Repetition::REPEATED;
        let list = list.or(is_repeated.then_some(position));
        if field.is_primitive() {
            let column = schema.column(position);
            leaves.push(Leaf {
                name,
                position,
                list,
                column,
            });
            continue;
        }
        let is_collection = matches!(
            info.converted_type(),
            ConvertedType::LIST | ConvertedType::MAP
        );
        for inner in field.get_fields().iter().rev() {
            let name = match is_collection || is_wrapper && field.get_fields().len() == 1 {
                true => name.clone(),
                false => format!("{name}.{}", inner.name()),
            };
            pending.push((inner, name, list, is_collection && inner.name() != "array"));
        }
    }
    leaves
}

/// The cells of some records of one leaf.
pub(super) struct Batch {
    text: String,
    /// Where the text of each cell starts, and where the last one ends.
    bounds: Vec<usize>,
    /// The first cell of each record, and then the number of cells.
    records: Vec<usize>,
    is_numeric: bool,
}

impl Batch {
    /// How many cells a record has. An empty list has one, which is empty.
    pub fn length(&self, record: usize) -> usize {
        self.records[record + 1] - self.records[record]
    }

    pub fn cell(&self, record: usize, element: usize) -> Cell<'_> {
        let at = self.records[record] + element;
        match &self.text[self.bounds[at]..self.bounds[at + 1]] {
            "" => Cell::Empty,
            text if self.is_numeric => Cell::Number(text),
            text => Cell::Text(text),
        }
    }
}

impl Leaf {
    /// Reads the next `count` records.
    pub fn read(&self, reader: &mut ColumnReader, count: usize) -> Result<Batch, Fault> {
        if self.column.max_rep_level() > 1 {
            return Err(Fault::Value(0, "lists within lists"));
        }
        let sort = Sort::of(&self.column);
        match reader {
            ColumnReader::BoolColumnReader(it) => {
                self.batch(it, count, |it, text| sort.truth(*it, text))
            }
            ColumnReader::Int32ColumnReader(it) => self.batch(it, count, |it, text| match sort {
                Sort::Unsigned => sort.integer(it.cast_unsigned().into(), text),
                _ => sort.integer((*it).into(), text),
            }),
            ColumnReader::Int64ColumnReader(it) => {
                self.batch(it, count, |it, text| sort.integer(*it, text))
            }
            ColumnReader::Int96ColumnReader(it) => {
                self.batch(it, count, |it, text| sort.integer(it.to_seconds(), text))
            }
            ColumnReader::FloatColumnReader(it) => {
                self.batch(it, count, |it, text| sort.single(*it, text))
            }
            ColumnReader::DoubleColumnReader(it) => {
                self.batch(it, count, |it, text| sort.double(*it, text))
            }
            ColumnReader::ByteArrayColumnReader(it) => {
                self.batch(it, count, |it, text| sort.bytes(it.data(), text))
            }
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                self.batch(it, count, |it, text| sort.bytes(it.data(), text))
            }
        }
    }

    fn batch<T: DataType>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
        count: usize,
        spell: impl Fn(&T::T, &mut String) -> Spelt,
    ) -> Result<Batch, Fault> {
        let (mut depths, mut repeats, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let read = reader.read_records(count, Some(&mut depths), Some(&mut repeats), &mut values);
        let (_, _, cells) = read.map_err(|it| Fault::Damage(it.to_string()))?;
        let too_few = || {
            Fault::Damage(format!(
                "column `{}` does not have a value for each row",
                self.name
            ))
        };
        let (mut text, mut bounds, mut records) = (String::new(), vec![0], Vec::new());
        let mut values = values.iter();
        for at in 0..cells {
            if at == 0 || repeats.get(at).is_none_or(|it| *it == 0) {
                records.push(at);
            }
            if depths
                .get(at)
                .is_none_or(|it| *it == self.column.max_def_level())
            {
                let value = values.next().ok_or_else(too_few)?;
                spell(value, &mut text).map_err(|it| Fault::Value(records.len() - 1, it))?;
            }
            bounds.push(text.len());
        }
        if records.len() != count {
            return Err(too_few());
        }
        records.push(cells);
        let is_numeric = Sort::of(&self.column).is_numeric();
        Ok(Batch {
            text,
            bounds,
            records,
            is_numeric,
        })
    }
}

//! A sheet as a Parquet file. One pass over the rows finds each column's type, and another writes them.

use std::io::{self, Write};
use std::sync::Arc;

use acec_reasoner::decisions::{Entry, Row};
use acec_reasoner::{Number, Value};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::sheet::{self, REASONS, STATUS, Sheet, UNIT, WriteError};

/// The version of the columns' layout, which the file's metadata has as `acec.decisions`.
const VERSION: u32 = 1;
const ROWS_IN_GROUP: usize = 1 << 16;
/// How many digits a decimal has in 8 bytes, and in 16.
const SHORT_DECIMAL: usize = 18;
const LONG_DECIMAL: usize = 38;

pub(super) fn write(
    sheet: &Sheet,
    out: &mut dyn Write,
    progress: &dyn Fn(usize),
) -> Result<(), WriteError> {
    let mut fields = fields(sheet)?;
    let types = fields.iter().map(|it| it.schema().map(Arc::new));
    let schema = Type::group_type_builder("decisions")
        .with_fields(types.collect::<Result<_, _>>()?)
        .build()?;
    let version = KeyValue::new("acec.decisions".to_owned(), VERSION.to_string());
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_key_value_metadata(Some(vec![version]));
    let mut file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into())?;
    sheet.each_row(sheet.has_reasons, progress, |row| {
        fields.iter_mut().for_each(|it| it.push(row));
        if fields[0].buffer.levels.len() == ROWS_IN_GROUP {
            write_group(&mut file, &mut fields)?;
        }
        Ok(())
    })?;
    if !fields[0].buffer.levels.is_empty() {
        write_group(&mut file, &mut fields)?;
    }
    Ok(out.write_all(&file.into_inner()?)?)
}

impl From<ParquetError> for WriteError {
    fn from(cause: ParquetError) -> Self {
        Self::Output(io::Error::other(cause))
    }
}

/// The narrowest type that holds some values.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Truth,
    /// With so many digits before the point, and after it.
    Decimal(usize, usize),
    Float,
    Date,
    Text,
}

impl Sort {
    fn of(entries: &[Entry]) -> Option<Self> {
        Some(match entries {
            [] => return None,
            [only] if let Some(number) = number(only) => match number.to_string() {
                fraction if fraction.contains('/') => Self::Float,
                decimal => {
                    let (whole, decimals) = decimal.split_once('.').unwrap_or((&decimal, ""));
                    Self::Decimal(whole.trim_start_matches('-').len(), decimals.len())
                }
            },
            [only] if matches!(only.value, Value::Date { .. }) => Self::Date,
            _ => Self::Text,
        })
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Decimal(a, b), Self::Decimal(c, d)) if a.max(c) + b.max(d) > LONG_DECIMAL => {
                Self::Text
            }
            (Self::Decimal(a, b), Self::Decimal(c, d)) => Self::Decimal(a.max(c), b.max(d)),
            (Self::Decimal(..) | Self::Float, Self::Decimal(..) | Self::Float) => Self::Float,
            _ if self == other => self,
            _ => Self::Text,
        }
    }
}

/// What a field takes from each row. The numbers are those of the sheet's columns.
#[derive(Clone, Copy)]
enum Source {
    Thing,
    Decision(usize),
    Unit(usize),
    Status(usize),
    Reasons(usize),
}

struct Field {
    name: String,
    source: Source,
    sort: Sort,
    buffer: Buffer,
}

/// A field's cells in the present row group. Only one of the lists of values is used.
#[derive(Default)]
struct Buffer {
    /// 0 for a null, and 1 for a value.
    levels: Vec<i16>,
    /// Decimals without their points, days since 1970, and truth values.
    integers: Vec<i128>,
    floats: Vec<f64>,
    texts: Vec<ByteArray>,
}

fn fields(sheet: &Sheet) -> Result<Vec<Field>, WriteError> {
    let mut found = vec![(None::<Sort>, false); sheet.headings.len() + 1];
    sheet.each_row(false, &|_| {}, |row| {
        let cells = row.decisions.iter().map(|it| &it.values[..]);
        let cells = [std::slice::from_ref(&row.thing)].into_iter().chain(cells);
        for ((sort, has_unit), entries) in found.iter_mut().zip(cells) {
            *sort = Sort::of(entries)
                .map(|it| it.or(sort.unwrap_or(it)))
                .or(*sort);
            *has_unit |= unit(entries).is_some();
        }
        Ok(())
    })?;
    let field = |name: String, source, sort| Field {
        name,
        source,
        sort,
        buffer: Buffer::default(),
    };
    let mut fields = vec![field(
        sheet.kind.clone(),
        Source::Thing,
        found[0].0.unwrap_or(Sort::Text),
    )];
    for (at, (heading, &(sort, has_unit))) in sheet.headings.iter().zip(&found[1..]).enumerate() {
        let sort = match sheet.decisions.is_yes_or_no(at) {
            true => Sort::Truth,
            false => sort.unwrap_or(Sort::Text),
        };
        let beside = |suffix, source| field(format!("{heading}{suffix}"), source, Sort::Text);
        fields.push(field(heading.clone(), Source::Decision(at), sort));
        fields.extend((has_unit && sort != Sort::Text).then(|| beside(UNIT, Source::Unit(at))));
        fields.push(beside(STATUS, Source::Status(at)));
        fields.extend(
            sheet
                .has_reasons
                .then(|| beside(REASONS, Source::Reasons(at))),
        );
    }
    Ok(fields)
}

impl Field {
    fn schema(&self) -> Result<Type, ParquetError> {
        let builder = |physical| Type::primitive_type_builder(&self.name, physical);
        let decimal = |physical, precision: usize, scale: usize| {
            let (precision, scale) = (precision as i32, scale as i32);
            builder(physical)
                .with_logical_type(Some(LogicalType::decimal(scale, precision)))
                .with_precision(precision)
                .with_scale(scale)
        };
        let builder = match self.sort {
            Sort::Truth => builder(Physical::BOOLEAN),
            Sort::Decimal(..=SHORT_DECIMAL, 0) => builder(Physical::INT64),
            Sort::Decimal(whole, scale) if whole + scale <= SHORT_DECIMAL => {
                decimal(Physical::INT64, SHORT_DECIMAL, scale)
            }
            Sort::Decimal(_, scale) => {
                decimal(Physical::FIXED_LEN_BYTE_ARRAY, LONG_DECIMAL, scale).with_length(16)
            }
            Sort::Float => builder(Physical::DOUBLE),
            Sort::Date => builder(Physical::INT32).with_logical_type(Some(LogicalType::Date)),
            Sort::Text => {
                builder(Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String))
            }
        };
        builder.with_repetition(Repetition::OPTIONAL).build()
    }

    fn push(&mut self, row: &Row) {
        let Buffer {
            levels,
            integers,
            floats,
            texts,
        } = &mut self.buffer;
        let mut text = |text: String| texts.push(text.into_bytes().into());
        let mut entry = |entry: &Entry| match (self.sort, number(entry), &entry.value) {
            (Sort::Decimal(_, scale), Some(number), _) => integers.push(scaled(number, scale)),
            (Sort::Float, Some(number), _) => floats.push(number.to_f64()),
            (Sort::Date, _, &Value::Date { year, month, day }) => {
                let date = jiff::civil::date(year, month.cast_signed(), day.cast_signed());
                let since = date.duration_since(jiff::civil::date(1970, 1, 1));
                integers.push((since.as_hours() / 24).into());
            }
            _ => text(entry.text.clone()),
        };
        let is_there = match self.source {
            Source::Thing => {
                entry(&row.thing);
                true
            }
            Source::Decision(at) => {
                let (decision, truth) = (&row.decisions[at], sheet::truth(&row.decisions[at]));
                match &decision.values[..] {
                    [] => integers.extend(truth.map(i128::from)),
                    [only] => entry(only),
                    _ => text(sheet::joined(decision)),
                }
                truth.is_some() || !decision.values.is_empty()
            }
            Source::Unit(at) => unit(&row.decisions[at].values)
                .map(str::to_owned)
                .map(text)
                .is_some(),
            Source::Status(at) => sheet::status(&row.decisions[at])
                .map(|it| text(it.to_string()))
                .is_some(),
            Source::Reasons(at) => sheet::reasons(&row.decisions[at]).map(text).is_some(),
        };
        levels.push(is_there.into());
    }
}

fn write_group(
    file: &mut SerializedFileWriter<Vec<u8>>,
    fields: &mut [Field],
) -> Result<(), ParquetError> {
    let mut group = file.next_row_group()?;
    for field in fields {
        let buffer = std::mem::take(&mut field.buffer);
        let (levels, integers) = (Some(&buffer.levels[..]), buffer.integers.iter());
        let mut column = group.next_column()?.expect("the schema has each field");
        // The survey has shown that each number fits its column.
        match column.untyped() {
            ColumnWriter::BoolColumnWriter(it) => {
                it.write_batch(&Vec::from_iter(integers.map(|it| *it != 0)), levels, None)
            }
            ColumnWriter::Int32ColumnWriter(it) => {
                it.write_batch(&Vec::from_iter(integers.map(|it| *it as i32)), levels, None)
            }
            ColumnWriter::Int64ColumnWriter(it) => {
                it.write_batch(&Vec::from_iter(integers.map(|it| *it as i64)), levels, None)
            }
            ColumnWriter::FixedLenByteArrayColumnWriter(it) => {
                let bytes = integers.map(|it| FixedLenByteArray::from(it.to_be_bytes().to_vec()));
                it.write_batch(&Vec::from_iter(bytes), levels, None)
            }
            ColumnWriter::DoubleColumnWriter(it) => it.write_batch(&buffer.floats, levels, None),
            ColumnWriter::ByteArrayColumnWriter(it) => it.write_batch(&buffer.texts, levels, None),
            ColumnWriter::Int96ColumnWriter(_) | ColumnWriter::FloatColumnWriter(_) => {
                unreachable!("no field has such a type")
            }
        }?;
        column.close()?;
    }
    group.close().map(drop)
}

fn number(entry: &Entry) -> Option<&Number> {
    match &entry.value {
        Value::Number(number) | Value::Quantity { amount: number, .. } => Some(number),
        _ => None,
    }
}

fn unit(entries: &[Entry]) -> Option<&str> {
    match entries {
        [only] if let Value::Quantity { unit, .. } = &only.value => Some(unit),
        _ => None,
    }
}

/// A decimal with its point moved `scale` places to the right.
fn scaled(number: &Number, scale: usize) -> i128 {
    let decimal = number.to_string();
    let (whole, decimals) = decimal.split_once('.').unwrap_or((&decimal, ""));
    let digits = format!("{whole}{decimals:0<scale$}");
    digits
        .parse()
        .expect("a decimal column has at most 38 digits")
}

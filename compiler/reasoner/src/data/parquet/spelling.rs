//! A value of a Parquet file as the text of a cell.

use std::fmt::{Display, Write};

use dashu::integer::IBig;
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::data::float;

/// A decimal with more is taken for damage.
const MAX_DECIMALS: usize = 1000;
const SECONDS_IN_DAY: i64 = 86_400;

/// The error says what the value is.
pub(super) type Spelt = Result<(), &'static str>;

/// What the values of a column stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Text,
    Number,
    Unsigned,
    /// With so many digits after its point.
    Decimal(usize),
    Date,
    /// Of the day, in so many parts of a second.
    Time(i64),
    Moment {
        parts: i64,
        is_utc: bool,
    },
    Uuid,
    Other,
}

impl Sort {
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        let parts = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        let utc = |parts| Self::Moment {
            parts,
            is_utc: true,
        };
        match (
            column.logical_type_ref(),
            column.converted_type(),
            column.physical_type(),
        ) {
            (Some(LogicalType::Time(it)), ..) => Self::Time(parts(&it.unit)),
            (Some(LogicalType::Timestamp(it)), ..) => Self::Moment {
                parts: parts(&it.unit),
                is_utc: it.is_adjusted_to_u_t_c,
            },
            (Some(LogicalType::Uuid), ..) => Self::Uuid,
            (Some(LogicalType::Float16), ..) | (_, Old::INTERVAL | Old::BSON, _) => Self::Other,
            (_, Old::DECIMAL, _) => match usize::try_from(column.type_scale()) {
                Ok(scale @ ..=MAX_DECIMALS) => Self::Decimal(scale),
                _ => Self::Other,
            },
            (_, Old::DATE, _) => Self::Date,
            (_, Old::TIME_MILLIS, _) => Self::Time(1_000),
            (_, Old::TIME_MICROS, _) => Self::Time(1_000_000),
            (_, Old::TIMESTAMP_MILLIS, _) => utc(1_000),
            (_, Old::TIMESTAMP_MICROS, _) => utc(1_000_000),
            (_, Old::UINT_8 | Old::UINT_16 | Old::UINT_32 | Old::UINT_64, _) => Self::Unsigned,
            (.., Type::INT96) => Self::Moment {
                parts: 1,
                is_utc: false,
            },
            (.., Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE) => Self::Number,
            (.., Type::BOOLEAN | Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY) => Self::Text,
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Unsigned | Self::Decimal(_))
    }

    pub fn truth(self, value: bool, text: &mut String) -> Spelt {
        put(value, text)
    }

    pub fn integer(self, value: i64, text: &mut String) -> Spelt {
        match self {
            Self::Number => put(value, text),
            Self::Unsigned => put(value.cast_unsigned(), text),
            Self::Decimal(scale) => decimal(value, scale, text),
            Self::Date => put(moment(value.saturating_mul(SECONDS_IN_DAY))?.date(), text),
            Self::Time(parts) => put(moment(value.div_euclid(parts))?.time(), text),
            Self::Moment { parts, is_utc } => match moment(value.div_euclid(parts))? {
                moment if is_utc => put(format_args!("{moment}Z"), text),
                // That is how many programs write a date.
                moment if moment.time() == Time::midnight() => put(moment.date(), text),
                moment => put(moment, text),
            },
            Self::Text | Self::Uuid | Self::Other => Err(UNKNOWN),
        }
    }

    /// The shortest decimal that reads back, so that 0.1 stays 0.1.
    pub fn single(self, value: f32, text: &mut String) -> Spelt {
        self.double(value.to_string().parse().unwrap_or(f64::NAN), text)
    }

    pub fn double(self, value: f64, text: &mut String) -> Spelt {
        match value {
            // Data frames mark a missing number so.
            _ if value.is_nan() => Ok(()),
            _ if value.is_infinite() => Err("an infinite number"),
            _ => put(float::decimal(value), text),
        }
    }

    pub fn bytes(self, value: &[u8], text: &mut String) -> Spelt {
        match self {
            Self::Text => put(
                str::from_utf8(value).or(Err("bytes that are no text"))?,
                text,
            ),
            Self::Decimal(scale) => decimal(IBig::from_be_bytes(value), scale, text),
            Self::Uuid => value.iter().enumerate().try_for_each(|(at, byte)| {
                let hyphen = if matches!(at, 4 | 6 | 8 | 10) {
                    "-"
                } else {
                    ""
                };
                put(format_args!("{hyphen}{byte:02x}"), text)
            }),
            _ => Err(UNKNOWN),
        }
    }
}

const UNKNOWN: &str = "values of a type that no cell has";

fn put(value: impl Display, text: &mut String) -> Spelt {
    write!(text, "{value}").expect("a string takes any text");
    Ok(())
}

fn decimal(unscaled: impl Display, scale: usize, text: &mut String) -> Spelt {
    let signed = unscaled.to_string();
    let (sign, digits) = signed.split_at(usize::from(signed.starts_with('-')));
    let digits = format!("{digits:0>width$}", width = scale + 1);
    match digits.split_at(digits.len() - scale) {
        (whole, "") => put(format_args!("{sign}{whole}"), text),
        (whole, decimals) => put(format_args!("{sign}{whole}.{decimals}"), text),
    }
}

fn moment(seconds_since_1970: i64) -> Result<DateTime, &'static str> {
    let moment =
        DateTime::from(date(1970, 1, 1)).checked_add(SignedDuration::from_secs(seconds_since_1970));
    moment
        .ok()
        .filter(|it| it.year() > 0)
        .ok_or("a date outside the years 1 to 9999")
}

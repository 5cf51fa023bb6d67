//! Tables of facts: files, databases, or rows of your own.
//!
//! A [`Provider`] gives rows, and a [`Table`] pairs them with the ACE template that each row states.
//! A cell is always a value and is never read as ACE.

mod cells;
mod columns;
mod conventions;
mod date;
mod datum;
mod declared;
mod declared_lists;
mod declared_repeats;
mod declared_sorts;
mod delimited;
mod filled;
mod finder;
#[cfg(any(feature = "parquet", feature = "sqlite", feature = "xlsx"))]
mod float;
mod grid;
mod json;
mod misleading;
mod number;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod repeats;
mod roles;
mod rows;
mod rule_table;
mod scan;
mod simple_rows;
#[cfg(feature = "sqlite")]
mod sqlite;
mod stretch;
mod table;
mod template;
mod values;
#[cfg(feature = "xlsx")]
mod workbook;

pub use conventions::{DateOrder, DecimalMark};
pub use rows::{Cell, Provider, Rows};
#[doc(hidden)]
pub use scan::{Scan, ScannedCell};
pub use table::{Table, is_database};

pub(crate) use self::conventions::Conventions;
pub(crate) use self::datum::Datum;
pub(crate) use self::declared_sorts::Sorts;
pub(crate) use self::filled::Filled;
pub(crate) use self::finder::RowFinder;
pub(crate) use self::plain::Plain;
pub(crate) use self::roles::Roles;
pub(crate) use self::stretch::Stretch;
pub(crate) use self::template::{Slot, Slots, cells_in, is_exact};
pub(crate) use self::values::{NAME_EACH_ROW, SavedRow, SavedRows, Values};
pub(crate) use cells::yes_or_no;

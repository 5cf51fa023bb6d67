//! Checks for a [`Provider`] of rows, and record and replay of one.
//!
//! ```
//! use acec_gates::provider::{built_in, check_provider};
//! use acec_reasoner::data::Table;
//!
//! let staff = built_in(Table::decode("staff.csv", b"name,age\nAnn,41\n".to_vec(), "")?);
//! assert_eq!(check_provider(&*staff, &["name", "age"], &[&["Ann", "41"]]), []);
//! assert_ne!(check_provider(&*staff, &["name", "age"], &[&["Tom", "30"]]), []);
//! # Ok::<(), acec_reasoner::Error>(())
//! ```

mod check;
mod replay;

use acec_reasoner::data::{Provider, Table};

pub use check::{ProviderFault, check_provider};
pub use replay::{Recorder, Replay};

/// The provider that reads a table's file.
pub fn built_in(table: Table) -> Box<dyn Provider> {
    table.into_provider()
}

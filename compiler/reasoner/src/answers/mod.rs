//! What a knowledge base says back: answers, their reasons, and the report on a change.

mod answer;
pub(crate) mod decision;
mod listing;
mod reason;
mod remark;
mod report;
mod rows;
mod summary;
mod value;

pub use answer::{Answer, Basis, Verdict};
pub(crate) use listing::ListedColumn;
pub use listing::Listing;
pub use reason::{Breach, Reason};
pub(crate) use remark::Remark;
pub use report::Report;
pub(crate) use rows::Row;
pub use value::{Number, Value};

//! What a knowledge base says back: answers, their reasons, and the report on a change.

mod answer;
pub(crate) mod decision;
mod reason;
mod remark;
mod report;
mod summary;
mod value;

pub(crate) use answer::Row;
pub use answer::{Answer, Basis, Verdict};
pub use reason::{Breach, Reason};
pub(crate) use remark::Remark;
pub use report::Report;
pub use value::{Number, Value};

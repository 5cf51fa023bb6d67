//! Looking into a policy, for editors, test runners and reviews.
//!
//! | To learn | Call |
//! |---|---|
//! | The sentences and words of a text that may have errors | [`Reader::outline`](crate::Reader::outline) |
//! | How one sentence was understood | [`KnowledgeBase::meaning`] |
//! | The kinds, inputs and sorts of values | [`KnowledgeBase::schema`] |
//! | Which rule feeds which | [`KnowledgeBase::graph`] |
//! | Which rules any fact sets off | [`KnowledgeBase::rules`], [`KnowledgeBase::fires`] |
//! | What follows from each row of a table alone | [`KnowledgeBase::row_by_row`] |
//! | Why one row is in an answer, or is not | [`KnowledgeBase::reasons_for_row`] |
//! | What two versions conclude, and where they differ | [`KnowledgeBase::conclusions`], [`KnowledgeBase::compare`] |

mod graph;
mod meaning;
mod row_by_row;
mod rows;
pub mod schema;
mod sentence;
mod versions;

#[cfg(doc)]
use crate::KnowledgeBase;
pub use crate::blocks::compiled::ProgramFault;
pub use crate::reading::{Outline, Word, WordKind};
pub use crate::reasoning::{Conclusion, Conclusions};
pub use graph::{Edge, Graph};
pub use meaning::Meaning;
pub use row_by_row::RowByRow;
pub use schema::Schema;
pub use sentence::{Rule, Sentence};
pub use versions::{Statement, StatementComparison};

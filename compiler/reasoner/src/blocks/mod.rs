//! What a knowledge base is made of, and the forms in which that is saved.
//!
//! A block is one document or table that a caller added. It has one part, unless it is a compiled
//! program, which has a part for each block that it was compiled from.

pub(crate) mod compiled;
mod part;
pub(crate) mod policy;
pub(crate) mod rows;
pub(crate) mod saved;
mod spellings;
mod vocabulary;

pub use part::BlockId;
pub(crate) use part::{Content, Part, PartId};
#[cfg(feature = "store")]
pub(crate) use part::{RowsOnDisk, Sample};
pub(crate) use vocabulary::Vocabulary;

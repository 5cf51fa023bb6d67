//! The parts that a knowledge base holds, each with the block that it came in.

use std::fmt;
use std::sync::Arc;

use acec_drs::{Source, Symbol};
use serde::Serialize;

use crate::data::Values;
use crate::datalog::DatalogFile;
use crate::reading::Text;

/// A document or table that was added, and can be removed as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BlockId(pub(crate) u64);

impl From<u64> for BlockId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for BlockId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number by which rules, facts and proofs cite a part. It starts at 1, and is never used
/// again: what a retraction leaves of a part is a new part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PartId(pub u32);

#[derive(Clone)]
pub(crate) struct Part {
    pub id: PartId,
    /// `None` if no caller added it, as with the rows that a store brings in for a question.
    pub block: Option<BlockId>,
    pub content: Content,
}

/// What has been read from one file. It is cheap to clone.
#[derive(Clone)]
pub(crate) enum Content {
    Text(Text),
    /// A template, stated once for each row.
    Table(Text, Arc<dyn Values>),
    /// A template whose rows stay in a store, and the units that those rows use.
    StoredTable(Text, Arc<[Symbol]>),
    Datalog(Arc<DatalogFile>),
    Lexicon(Arc<Source>),
}

impl Content {
    /// Its sentences or its template.
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) | Self::Table(text, _) | Self::StoredTable(text, _) => Some(text),
            Self::Datalog(_) | Self::Lexicon(_) => None,
        }
    }

    /// Its sentences, unless they are a template.
    pub fn prose(&self) -> Option<&Text> {
        match self {
            Self::Text(text) => Some(text),
            Self::Table(..) | Self::StoredTable(..) | Self::Datalog(_) | Self::Lexicon(_) => None,
        }
    }

    pub fn is_lexicon(&self) -> bool {
        matches!(self, Self::Lexicon(_))
    }
}

//! The parts that a knowledge base holds, each with the block that it came in.

use std::fmt;
use std::sync::{Arc, LazyLock};

use acec_drs::{Source, Symbol};
use acec_engine::Value;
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
    /// A template whose rows stay in a store.
    StoredTable(Text, Arc<RowsOnDisk>),
    Datalog(Arc<DatalogFile>),
    Lexicon(Arc<Source>),
}

/// What is known of a stored table without reading all its rows.
pub(crate) struct RowsOnDisk {
    /// The units that the rows use.
    pub units: Vec<Symbol>,
    /// `None` if the rows cannot be sampled. The disk is read on first use.
    pub sample: LazyLock<Option<Sample>, Box<dyn FnOnce() -> Option<Sample> + Send>>,
}

/// Some rows of a stored table, with every sort of value of each column and all of its few values.
pub(crate) struct Sample {
    pub rows: Arc<dyn Values>,
    /// Whether any stored row has a value.
    pub mentions: Box<dyn Fn(&Value) -> bool + Send + Sync>,
}

impl Content {
    /// Its sentences or its template.
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) | Self::Table(text, _) | Self::StoredTable(text, _) => Some(text),
            Self::Datalog(_) | Self::Lexicon(_) => None,
        }
    }

    pub fn text_mut(&mut self) -> Option<&mut Text> {
        match self {
            Self::Text(text) | Self::Table(text, _) | Self::StoredTable(text, _) => Some(text),
            Self::Datalog(_) | Self::Lexicon(_) => None,
        }
    }

    /// The passage of a policy that it was read from.
    pub fn passage(&self) -> Option<u32> {
        self.text()?.passage
    }

    /// Its sentences, unless they are a template.
    pub fn prose(&self) -> Option<&Text> {
        match self {
            Self::Text(text) => Some(text),
            Self::Table(..) | Self::StoredTable(..) | Self::Datalog(_) | Self::Lexicon(_) => None,
        }
    }

    /// The rows of a table, or the sample of a stored one.
    pub fn rows_at_hand(&self) -> Option<&Arc<dyn Values>> {
        match self {
            Self::Table(_, rows) => Some(rows),
            Self::StoredTable(_, stored) => stored.sample.as_ref().map(|it| &it.rows),
            Self::Text(_) | Self::Datalog(_) | Self::Lexicon(_) => None,
        }
    }

    pub fn is_lexicon(&self) -> bool {
        matches!(self, Self::Lexicon(_))
    }
}

//! The rows that answer a wh-question, in whichever forms have been asked for.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};

use super::listing::Listing;
use super::value::Value;

/// A row of an answer: the spelling of each value, and the values.
pub(crate) type Row = (Vec<Option<String>>, Vec<Value>);

/// Invariant: a form that is missing can be made from the listing.
#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    pub listing: Option<Arc<Listing>>,
    spellings: OnceLock<Vec<Vec<Option<String>>>>,
    typed: OnceLock<Vec<Vec<Value>>>,
}

impl From<BTreeSet<Row>> for Rows {
    fn from(rows: BTreeSet<Row>) -> Self {
        let (mut spellings, typed): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        spellings.dedup();
        Self {
            listing: None,
            spellings: spellings.into(),
            typed: typed.into(),
        }
    }
}

impl From<Listing> for Rows {
    fn from(listing: Listing) -> Self {
        Self {
            listing: Some(Arc::new(listing)),
            ..Self::default()
        }
    }
}

impl Rows {
    pub fn spellings(&self) -> &[Vec<Option<String>>] {
        (self.spellings).get_or_init(|| {
            self.listing
                .as_deref()
                .map_or(Vec::new(), Listing::spellings)
        })
    }

    pub fn typed(&self) -> &[Vec<Value>] {
        (self.typed).get_or_init(|| {
            self.listing
                .as_deref()
                .map_or(Vec::new(), Listing::typed_rows)
        })
    }

    pub fn is_empty(&self) -> bool {
        (self.listing.as_deref()).map_or_else(|| self.spellings().is_empty(), Listing::is_empty)
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.spellings().serialize(serializer)
    }
}

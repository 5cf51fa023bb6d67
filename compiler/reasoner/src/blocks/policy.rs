//! What a knowledge base keeps of a policy beside its parts: the glossary, and the texts that made it.
//!
//! What a sentence means hangs on how the whole policy uses its words. So every text is kept as it
//! was written, and is read again when that changes.

use std::ops::Range;
use std::sync::Arc;

use acec_drs::{Diagnostic, Discourse, Source};
use acec_english::Glossary;
use acec_stdlib::messages::UNSUPPLIED;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::part::BlockId;
use super::rows::is_row;
use super::saved::SavedText;
use crate::diagnostics::Error;
use crate::reading::statements::split;
use crate::reading::{Document, Text};

/// Reads the passages that a store holds.
pub(crate) type StoredPassages = Arc<dyn Fn() -> Result<Vec<Passage>, Error> + Send + Sync>;

/// It is cheap to clone.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub glossary: Glossary,
    /// Whether another glossary could change what some passage says.
    pub is_dependent: bool,
    pub last_passage: u32,
    /// Oldest first.
    #[serde(skip)]
    pub passages: Vec<Arc<Passage>>,
    /// The passages before those, while they are only on disk.
    #[serde(skip)]
    pub stored: Option<StoredPassages>,
    /// The warnings that have been given, which a text that is read again does not repeat.
    #[serde(skip)]
    told: Arc<FxHashSet<Warning>>,
}

/// An id, a file and a line.
type Warning = (&'static str, String, usize);

/// A text that was added to a policy or retracted from it.
#[derive(Clone)]
pub(crate) struct Passage {
    /// The [`Text`] that was read from it has this number too.
    pub id: u32,
    pub block: Option<BlockId>,
    pub document: Document,
    pub role: Role,
    /// The sentences whose rules were retracted. The glossary learns nothing from them.
    pub withdrawn: Vec<u32>,
    /// What it said when it was last read, with nothing retracted.
    pub said: Said,
    pub home: Home,
}

#[derive(Clone)]
pub(crate) enum Role {
    Prose,
    Template,
    /// A template with no table. It only shows how words are used.
    Wording,
    /// It applies to the passages from `first` up to itself. `text` is how it was first read.
    Retraction {
        first: u32,
        text: Text,
    },
}

/// Where the plain facts of a passage are.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Home {
    /// With the rest of it.
    Part,
    /// They are all the rows of a stored block.
    Block,
    /// They are rows that cannot be told from those of other passages.
    Rows,
}

#[derive(Clone)]
pub(crate) enum Said {
    Read(Arc<Discourse>),
    Digested(Digest),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Digest {
    /// Of the statements that a store keeps as rows.
    pub rows: u64,
    others: u64,
}

impl Digest {
    pub fn of(text: &Discourse) -> Self {
        let mut digest = Self::default();
        for statement in split(&text.drs) {
            let own = match is_row(&statement, text) {
                true => &mut digest.rows,
                false => &mut digest.others,
            };
            // FNV-1a, since a digest that is saved must be the same in every release.
            for byte in statement.to_string().bytes() {
                *own = (*own ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        digest
    }
}

impl Said {
    pub fn digest(&self) -> Digest {
        match self {
            Self::Read(discourse) => Digest::of(discourse),
            Self::Digested(digest) => *digest,
        }
    }
}

impl Policy {
    /// Brings the stored passages into memory.
    pub fn load(&mut self) -> Result<(), Error> {
        if let Some(stored) = self.stored.take() {
            self.passages
                .splice(..0, stored()?.into_iter().map(Arc::new));
        }
        Ok(())
    }

    pub fn push(&mut self, document: &Document, role: Role) {
        self.last_passage += 1;
        self.passages.push(Arc::new(Passage {
            id: self.last_passage,
            block: None,
            document: document.in_policy(),
            role,
            withdrawn: Vec::new(),
            said: Said::Digested(Digest::default()),
            home: Home::Part,
        }));
    }

    /// Takes in the passages of a compiled program. Their numbers rise by the one that it returns.
    pub fn adopt(&mut self, other: Self) -> u32 {
        let offset = self.last_passage;
        if offset == 0 {
            self.glossary = other.glossary;
        }
        self.is_dependent |= other.is_dependent;
        self.last_passage += other.last_passage;
        for mut passage in other.passages {
            let own = Arc::make_mut(&mut passage);
            own.id += offset;
            if let Role::Retraction { first, .. } = &mut own.role {
                *first += offset;
            }
            if own.home == Home::Block {
                own.home = Home::Rows;
            }
            self.passages.push(passage);
        }
        offset
    }

    /// Records the block that some new passages came in.
    pub fn assign(&mut self, ids: &Range<u32>, block: BlockId) {
        let first = self.passages.partition_point(|it| it.id < ids.start);
        let own = self.passages[first..].iter_mut();
        for passage in own.take_while(|it| it.id < ids.end) {
            Arc::make_mut(passage).block = Some(block);
        }
    }

    /// Notes a warning, and tells whether it is new.
    pub fn tell(&mut self, diagnostic: &Diagnostic) -> bool {
        let Some(at) = diagnostic.location.as_ref() else {
            return true;
        };
        let (file, line) = (at.source.name().to_owned(), at.line_and_column().0);
        diagnostic.is_error()
            || Arc::make_mut(&mut self.told).insert((diagnostic.entry.id, file, line))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPassage {
    id: u32,
    file: String,
    text: String,
    #[serde(flatten)]
    role: SavedRole,
    is_library: bool,
    withdrawn: Vec<u32>,
    /// In hexadecimal, as many readers of JSON would round them.
    digests: [String; 2],
    home: Home,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "lowercase")]
enum SavedRole {
    Prose,
    Template,
    Wording,
    Retraction { first: u32, reading: Box<SavedText> },
}

impl SavedPassage {
    pub fn of(passage: &Passage) -> Self {
        let Digest { rows, others } = passage.said.digest();
        Self {
            id: passage.id,
            file: passage.document.name().to_owned(),
            text: passage.document.text().to_owned(),
            role: match &passage.role {
                Role::Prose => SavedRole::Prose,
                Role::Template => SavedRole::Template,
                Role::Wording => SavedRole::Wording,
                Role::Retraction { first, text } => SavedRole::Retraction {
                    first: *first,
                    reading: Box::new(SavedText::of(text)),
                },
            },
            is_library: passage.document.allowed.is_some(),
            withdrawn: passage.withdrawn.clone(),
            digests: [rows, others].map(|it| format!("{it:x}")),
            home: passage.home,
        }
    }

    /// `None` if it is damaged.
    pub fn restore(self, block: Option<BlockId>) -> Option<Passage> {
        let [rows, others] = self.digests.map(|it| u64::from_str_radix(&it, 16).ok());
        Some(Passage {
            id: self.id,
            block,
            document: Document {
                source: Source::new(self.file, self.text),
                allowed: self.is_library.then_some(UNSUPPLIED.id),
                ..Document::ace("", "")
            },
            role: match self.role {
                SavedRole::Prose => Role::Prose,
                SavedRole::Template => Role::Template,
                SavedRole::Wording => Role::Wording,
                SavedRole::Retraction { first, reading } => Role::Retraction {
                    first: first.min(self.id),
                    text: reading.restore()?,
                },
            },
            withdrawn: self.withdrawn,
            said: Said::Digested(Digest {
                rows: rows?,
                others: others?,
            }),
            home: self.home,
        })
    }
}

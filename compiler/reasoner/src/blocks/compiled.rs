//! Compiled programs: a knowledge base as JSON that loads without parsing English.

use std::sync::Arc;

use acec_drs::{Diagnostic, Source};
use acec_engine::Program;
use acec_stdlib::messages;
use serde::{Deserialize, Serialize};

use super::part::Content;
use super::policy::{Policy, SavedPassage};
use super::saved::{SavedText, read_entries};
use crate::data::{SavedRow, SavedRows, cells_in};
use crate::diagnostics::{Error, Status, whole_file};

const FORMAT: &str = "acec-program";
const ACE_VERSION: u32 = 1;
/// A release that knows no policies would read the questions to one as ACE.
const POLICY_VERSION: u32 = 2;
const MAX_PASSAGES: u32 = 1 << 24;

/// What a compiled program holds.
pub(crate) struct Compiled {
    pub contents: Vec<Content>,
    pub policy: Option<Policy>,
}

#[derive(Serialize)]
struct Written<'a> {
    format: &'a str,
    version: u32,
    blocks: Vec<SavedContent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<SavedPolicy>,
    /// For other tools. Loading lowers the blocks again, as a later question may need more rules.
    program: &'a Program,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct Body {
    blocks: Vec<SavedContent>,
    policy: Option<SavedPolicy>,
}

#[derive(Serialize, Deserialize)]
struct SavedPolicy {
    #[serde(flatten)]
    policy: Policy,
    passages: Vec<SavedPassage>,
}

impl SavedPolicy {
    fn of(mut policy: Policy) -> Result<Self, Error> {
        policy.load()?;
        let passages = policy.passages.iter().map(|it| SavedPassage::of(it));
        Ok(Self {
            passages: passages.collect(),
            policy,
        })
    }

    /// `None` if it is damaged. Its passages are numbered in order, and leave room for more.
    fn restore(self, contents: &[Content]) -> Option<Policy> {
        let mut policy = self.policy;
        let passages = self
            .passages
            .into_iter()
            .map(|it| it.restore(None).map(Arc::new));
        policy.passages = passages.collect::<Option<_>>()?;
        let ids = Vec::from_iter(policy.passages.iter().map(|it| it.id));
        let is_known = |id| ids.binary_search(&id).is_ok();
        let is_sound = ids.is_sorted_by(|a, b| a < b)
            && ids.iter().all(|it| (1..=policy.last_passage).contains(it))
            && policy.last_passage < MAX_PASSAGES
            && contents.iter().filter_map(Content::passage).all(is_known);
        is_sound.then_some(policy)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum SavedContent {
    Text(SavedText),
    Table {
        template: SavedText,
        rows: Vec<SavedRow>,
    },
    Datalog {
        file: String,
        text: String,
    },
    Lexicon {
        file: String,
        text: String,
    },
}

impl SavedContent {
    /// `None` for a stored table, which has no rows of its own to save.
    pub fn of(content: &Content) -> Option<Self> {
        let parts = |source: &Source| (source.name().to_owned(), source.text().to_owned());
        Some(match content {
            Content::Text(text) => Self::Text(SavedText::of(text)),
            Content::Table(text, values) => {
                let cells = cells_in(&text.discourse.drs, text.discourse.source.text());
                let positions: Vec<_> = cells.iter().map(|cell| values.position(cell)).collect();
                let rows = (0..values.len()).map(|row| SavedRow::of(&**values, row, &positions));
                Self::Table {
                    template: SavedText::of(text),
                    rows: rows.collect(),
                }
            }
            Content::StoredTable(..) => return None,
            Content::Datalog(datalog) => {
                let (file, text) = parts(&datalog.source);
                Self::Datalog { file, text }
            }
            Content::Lexicon(source) => {
                let (file, text) = parts(source);
                Self::Lexicon { file, text }
            }
        })
    }

    /// `None` if it is damaged.
    pub fn restore(self) -> Option<Content> {
        Some(match self {
            Self::Text(text) => Content::Text(text.restore()?),
            Self::Table { template, rows } => {
                let text = template.restore()?;
                let cells = cells_in(&text.discourse.drs, text.discourse.source.text());
                Content::Table(text, Arc::new(SavedRows::new(cells, rows)?))
            }
            Self::Datalog { file, text } => Content::Datalog(
                crate::datalog::read_file(&Source::new(file, text))
                    .ok()?
                    .into(),
            ),
            Self::Lexicon { file, text } => {
                read_entries(text.clone())?;
                Content::Lexicon(Source::new(file, text))
            }
        })
    }
}

pub(crate) fn write<'a>(
    contents: impl Iterator<Item = &'a Content>,
    policy: Option<&Policy>,
    program: &Program,
) -> Result<String, Error> {
    let blocks = contents.filter_map(SavedContent::of).collect();
    let written = Written {
        format: FORMAT,
        version: policy.map_or(ACE_VERSION, |_| POLICY_VERSION),
        blocks,
        policy: policy.cloned().map(SavedPolicy::of).transpose()?,
        program,
    };
    Ok(serde_json::to_string(&written).expect("a program has only string keys") + "\n")
}

/// Why a text cannot be read as a compiled program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgramFault {
    /// acec did not write it.
    Foreign,
    /// It has this format version, which only a later release knows.
    TooNew(u64),
    /// Its JSON is damaged, in the way that the text says.
    Malformed(String),
    /// One of its blocks does not read back.
    BadBlock,
}

impl ProgramFault {
    /// What is wrong with a text, or `None` if it is a compiled program.
    pub fn of(text: &str) -> Option<Self> {
        read(text).err()
    }
}

fn read(text: &str) -> Result<Compiled, ProgramFault> {
    let malformed = |cause: serde_json::Error| ProgramFault::Malformed(cause.to_string());
    let header = match serde_json::from_str::<Header>(text) {
        Ok(header) if header.format.as_deref() == Some(FORMAT) => header,
        Err(cause) if text.contains(FORMAT) => return Err(malformed(cause)),
        _ => return Err(ProgramFault::Foreign),
    };
    match header.version {
        None | Some(0) => {
            return Err(ProgramFault::Malformed(
                "it has no format version".to_owned(),
            ));
        }
        Some(version) if version > POLICY_VERSION.into() => {
            return Err(ProgramFault::TooNew(version));
        }
        Some(_) => {}
    }
    let body: Body = serde_json::from_str(text).map_err(malformed)?;
    let contents = body.blocks.into_iter().map(SavedContent::restore);
    let contents: Vec<_> = contents
        .collect::<Option<_>>()
        .ok_or(ProgramFault::BadBlock)?;
    if body.policy.is_some() != (header.version == Some(POLICY_VERSION.into())) {
        return Err(ProgramFault::Malformed(
            "its format version does not fit what it holds".to_owned(),
        ));
    }
    let policy = body
        .policy
        .map(|it| it.restore(&contents).ok_or(ProgramFault::BadBlock));
    Ok(Compiled {
        policy: policy.transpose()?,
        contents,
    })
}

pub(crate) fn load(source: &Source) -> Result<Compiled, Error> {
    let name = source.name();
    let damaged = |cause: &str| {
        let message = format!("`{name}` is damaged: {cause}");
        bad_format(name, message, "compile it again")
    };
    read(source.text()).map_err(|fault| match fault {
        ProgramFault::Foreign => bad_format(
            name,
            format!("`{name}` is not a program that acec compiled"),
            "to load JSON records, use `--data` and `--as`",
        ),
        ProgramFault::TooNew(version) => too_new(name, version, POLICY_VERSION),
        ProgramFault::Malformed(cause) => damaged(&cause),
        ProgramFault::BadBlock => damaged("a block does not read back"),
    })
}

pub(crate) fn too_new(name: &str, found: u64, known: u32) -> Error {
    let message =
        format!("`{name}` has format version {found}, and this acec knows none after {known}");
    bad_format(name, message, "use a newer acec")
}

pub(crate) fn bad_format(name: &str, message: String, help: &str) -> Error {
    let problem = Diagnostic::new(messages::FORMAT, message)
        .at(whole_file(name))
        .help(help);
    Error::single(Status::Usage, problem)
}

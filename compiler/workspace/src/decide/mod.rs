//! The batch job: a row for each thing of a kind, with named columns.
//!
//! ```
//! use acec_workspace::decide::{Deciding, SheetFormat};
//! use acec_workspace::project::Inputs;
//! use acec_workspace::{Host, MemoryFiles, Reply};
//!
//! let text = "Every clerk that waits is late. Ann is a clerk and waits. Bob is a clerk.";
//! let host = Host::new(MemoryFiles::from_iter([("a.ace", text)]), || "2031-03-10");
//! let mut reply = <Reply>::default();
//! let knowledge = Inputs::of_file(host, "a.ace").load(&mut reply)?.knowledge;
//! let deciding = Deciding { each: "clerk".into(), columns: vec!["late".into()], reasons: false };
//! let mut csv = Vec::new();
//! deciding.sheet(&knowledge, &mut reply)?.write(SheetFormat::Csv, &mut csv, &|_| {}).unwrap();
//! assert_eq!(csv, b"clerk,late\nAnn,yes\nBob,no\n");
//! # Ok::<(), acec_reasoner::Error>(())
//! ```

mod columns;
mod lines;
#[cfg(feature = "parquet")]
mod parquet;
mod sheet;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::Write;
use std::path::Path;

use acec_reasoner::{Error, KnowledgeBase, Status};

use crate::reply::Reply;
use columns::Subject;
pub use sheet::{Sheet, WriteError};

/// What to decide.
#[derive(Clone, Default)]
pub struct Deciding {
    /// The noun of the things that get a row.
    pub each: String,
    /// Each is some words of the policy or a question, and may start with `HEADING=`. With none,
    /// there is a column for all that the rules conclude of the kind.
    pub columns: Vec<String>,
    pub reasons: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetFormat {
    Csv,
    JsonLines,
    Xlsx,
    Parquet,
}

impl SheetFormat {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "csv" => Some(Self::Csv),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "xlsx" => Some(Self::Xlsx),
            "parquet" => Some(Self::Parquet),
            _ => None,
        }
    }
}

impl Deciding {
    /// Answers each column's question, and notes in `reply` what there is to say.
    pub fn sheet<B>(
        &self,
        knowledge: &KnowledgeBase,
        reply: &mut Reply<B>,
    ) -> Result<Sheet, Error> {
        let knowledge = knowledge.loaded()?;
        let schema = knowledge.schema()?;
        let subject = Subject::find(&schema, &self.each)?;
        let columns = subject.columns(&self.columns)?;
        let questions = Vec::from_iter(columns.iter().map(|it| &it.question));
        let decisions = knowledge.decide(&subject.question, &questions)?;
        reply.note(Status::Accepted, decisions.diagnostics());
        let headings = columns.into_iter().map(|it| it.heading).collect();
        Sheet::new(subject.noun, headings, decisions, self.reasons)
    }
}

impl Sheet {
    /// Writes every row. Now and then, `progress` is told how many have been written.
    pub fn write(
        &self,
        format: SheetFormat,
        out: &mut dyn Write,
        progress: &dyn Fn(usize),
    ) -> Result<(), WriteError> {
        match format {
            SheetFormat::Csv => lines::csv(self, out, progress),
            SheetFormat::JsonLines => lines::json(self, out, progress),
            #[cfg(feature = "xlsx")]
            SheetFormat::Xlsx => workbook::write(self, out, progress),
            #[cfg(feature = "parquet")]
            SheetFormat::Parquet => parquet::write(self, out, progress),
            #[cfg(not(all(feature = "xlsx", feature = "parquet")))]
            _ => {
                let feature = format!("{format:?}").to_lowercase();
                Err(Error::usage(format!("this build lacks the cargo feature `{feature}`")).into())
            }
        }
    }
}

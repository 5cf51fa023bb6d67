//! The knowledge base: blocks of facts and rules, and what callers may do with them.

mod asking;
mod change;
mod draft;
mod editing;
mod emit;
mod headings;
mod moment;
mod prepared;
mod rereading;
mod storage;
mod table_files;
mod tidying;
mod why_questions;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::answers::{Answer, Breach, Report};
use crate::blocks::{BlockId, Content, Vocabulary};
use crate::counters::{Cost, Counters};
use crate::diagnostics::{Error, one_line};
use crate::options::Options;
use crate::reading::{Document, Reader, Text};
use crate::reasoning::Theory;

pub(crate) use asking::only;
pub use change::Change;
pub(crate) use draft::Draft;
pub use emit::Notation;
#[cfg(feature = "store")]
pub(crate) use headings::mixed_headings;
pub use prepared::Prepared;
pub(crate) use storage::Storage;

/// Facts and rules, and all that follows from them.
///
/// Questions take `&self` and change nothing, so many threads can ask at once. A clone shares its
/// facts with the original until one of them changes, so it is the way to try something out.
#[derive(Clone)]
pub struct KnowledgeBase {
    pub(crate) options: Options,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) theory: Theory,
    pub(crate) last_block: u64,
    pub(crate) last_part: u32,
    /// The work that the theory does not count.
    pub(crate) work: Counters,
    /// The store that it was loaded from, while some of its facts are only there.
    pub(crate) storage: Option<Arc<dyn Storage>>,
    pub(crate) leftovers: tidying::Leftovers,
}

impl KnowledgeBase {
    /// An empty knowledge base. "Today" stays the date on which it was made.
    pub fn new(mut options: Options) -> Self {
        if options.today.is_none() {
            options.now = Some(jiff::Timestamp::now());
        }
        let today = *options
            .today
            .get_or_insert_with(|| jiff::ZonedDateTime::now().date());
        Self {
            theory: Theory::new(&options, today),
            options,
            vocabulary: Vocabulary::default(),
            last_block: 0,
            last_part: 0,
            work: Counters::default(),
            storage: None,
            leftovers: Default::default(),
        }
    }

    /// Adds a document as one block. See [`Change::add_document`].
    pub fn add(&mut self, document: Document) -> Result<Report, Error> {
        self.change(Change::new().add_document(document))
    }

    /// Retracts the facts and rules of a text, and withdraws what rested on them.
    pub fn retract(&mut self, document: Document) -> Result<Report, Error> {
        self.change(Change::new().retract(document))
    }

    fn table_names(&self) -> Result<Vec<(BlockId, String)>, Error> {
        let stored = self.storage.as_ref().map(|it| it.block_names());
        let mut names = stored.transpose()?.unwrap_or_default();
        for part in self.theory.parts() {
            if let (Some(block), Content::Table(_, rows)) = (part.block, &part.content) {
                names.extend((rows.len() > 0).then(|| (block, rows.origin(0).0.to_owned())));
            }
        }
        Ok(names)
    }

    /// Makes a change, or fails and stays as it was.
    pub fn change(&mut self, mut change: Change) -> Result<Report, Error> {
        change.keep_rows_apart(self.last_block, || self.table_names())?;
        let mut next = self.clone();
        next.theory.start_clock();
        let retracts = !change.retracted.is_empty() || !change.removed.is_empty();
        let workers = self.theory.workers();
        let mut draft = Draft::read(change, &mut next.vocabulary, self.options.english, &workers)?;
        let report = match &self.storage {
            Some(storage) => storage.change(&mut next, draft)?,
            None => {
                let edit = next.edit(&mut draft, |it| self.leftovers.is_emptied(it))?;
                let (values, removed) =
                    (self.theory.size_of(&edit.retracted), draft.removed.clone());
                let findings = next.theory.change(edit);
                let report = next.report(draft, findings)?;
                if retracts {
                    next.after_retraction(values, &removed);
                }
                report
            }
        };
        *self = next;
        Ok(report)
    }

    /// Evaluates every rule, and reports what only the whole model can show.
    ///
    /// Otherwise a rule is evaluated when a question or a contradiction depends on it.
    pub fn check(&mut self) -> Result<Report, Error> {
        self.theory.start_clock();
        let findings = match &self.storage {
            Some(storage) => storage.load_all(self, &[])?.theory.review(),
            None => self.theory.review(),
        };
        self.report(Draft::default(), findings)
    }

    /// What must be done and is not provably done, and what is done though it must not be.
    pub fn duties(&self) -> Result<Vec<Breach>, Error> {
        self.in_memory(&[])?.theory.duties()
    }

    /// A reader that knows the lexicons and the words that the texts have used.
    pub fn reader(&self) -> Reader {
        Reader {
            options: self.options.clone(),
            lexicon: self.vocabulary.known.clone(),
            glossary: self.vocabulary.glossary().cloned(),
        }
    }

    /// The work done so far. Each [`Answer`] has its own.
    pub fn counters(&self) -> Counters {
        let mut counters = Counters::of(self.theory.counters());
        counters += self.work;
        counters
    }

    /// The work of each sentence's rules, so far and for these answers, the costliest first.
    pub fn costs<'a>(&self, answers: impl IntoIterator<Item = &'a Answer>) -> Vec<Cost> {
        let asked = answers
            .into_iter()
            .flat_map(|answer| answer.costs.iter().cloned());
        let mut by_sentence = BTreeMap::<_, Counters>::new();
        for (location, work) in self.theory.costs().into_iter().chain(asked) {
            let place = (
                location.source.name().to_owned(),
                location.line_and_column().0,
            );
            *by_sentence
                .entry((place, one_line(location.text())))
                .or_default() += Counters::of(work);
        }
        by_sentence.retain(|_, counters| *counters != Counters::default());
        let cost = |(((file, line), sentence), counters)| Cost {
            file,
            line,
            sentence,
            counters,
        };
        let mut costs: Vec<_> = by_sentence.into_iter().map(cost).collect();
        costs.sort_by_key(|cost| std::cmp::Reverse(cost.counters.probes + cost.counters.produced));
        costs
    }

    /// The same knowledge and model, for an operation whose time limit starts now.
    fn timed(&self) -> Cow<'_, Self> {
        match self.theory.timed() {
            Cow::Borrowed(_) => Cow::Borrowed(self),
            Cow::Owned(theory) => Cow::Owned(Self {
                theory,
                ..self.clone()
            }),
        }
    }

    /// The same knowledge with every stored row in memory, ready to be asked in the words of
    /// `texts`, for an operation whose time limit starts now.
    pub(crate) fn in_memory(&self, texts: &[&Text]) -> Result<Cow<'_, Self>, Error> {
        match &self.storage {
            Some(storage) => storage.load_all(&self.timed(), texts).map(Cow::Owned),
            None => Ok(self.timed()),
        }
    }
}

impl Default for KnowledgeBase {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl fmt::Debug for KnowledgeBase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KnowledgeBase")
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

//! The knowledge base: blocks of facts and rules, and what callers may do with them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use acec_english::Lexicon;

use crate::answer::{Answer, one_line};
use crate::change::{BlockId, Change, Content, Draft};
use crate::counters::{Cost, Counters};
use crate::diagnostic::{Diagnostic, publish};
use crate::document::Document;
use crate::error::{Error, Status};
use crate::options::Options;
use crate::reader::Reader;
use crate::reason::{Breach, Reason};
use crate::reasoning::{self, Ending, Outcome, Setup, Theory};
use crate::spellings::Spellings;

/// Facts and rules, and all that follows from them.
///
/// Questions take `&self` and change nothing, so many threads can ask at once. A clone shares its
/// facts with the original until one of them changes, so it is the way to try something out.
#[derive(Clone)]
pub struct KnowledgeBase {
    pub(crate) reader: Reader,
    /// The reader's lexicon, and the words that the texts have used.
    pub(crate) words: Lexicon,
    pub(crate) spellings: Spellings,
    pub(crate) theory: Theory,
    pub(crate) parts: Vec<Part>,
    pub(crate) last_block: u64,
    pub(crate) last_part: u32,
    /// The work that the theory does not count.
    pub(crate) work: Counters,
    #[cfg(feature = "store")]
    pub(crate) stored: Option<crate::store::Shelves>,
}

/// A part of a block. A retraction that changes a part gives it a new id.
#[derive(Clone)]
pub(crate) struct Part {
    pub block: BlockId,
    pub id: reasoning::BlockId,
    pub content: Content,
}

/// What there is to say about a change that was taken, or about a check.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) status: Status,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) blocks: Vec<BlockId>,
}

impl Report {
    /// [`Status::Contradiction`] if a contradiction follows. Questions are still answered.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The warnings and notes, what was withdrawn, and any contradiction that follows.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A block for each document that was added, then one for each table.
    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }
}

impl KnowledgeBase {
    /// An empty knowledge base. "Today" stays the date on which it was made.
    pub fn new(mut options: Options) -> Self {
        options
            .today
            .get_or_insert_with(|| jiff::ZonedDateTime::now().date());
        Self {
            theory: theory(&options, &Lexicon::default()),
            reader: Reader::new(options),
            words: Lexicon::default(),
            spellings: Spellings::default(),
            parts: Vec::new(),
            last_block: 0,
            last_part: 0,
            work: Counters::default(),
            #[cfg(feature = "store")]
            stored: None,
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

    /// Makes a change, or fails and stays as it was.
    pub fn change(&mut self, change: Change) -> Result<Report, Error> {
        self.apply(Draft::read(change, self)?)
    }

    /// Evaluates every rule, and reports what only the whole model can show.
    ///
    /// Otherwise a rule is evaluated when a question or a contradiction depends on it.
    pub fn check(&mut self) -> Result<Report, Error> {
        let (outcome, theory) = match self.whole()? {
            Cow::Borrowed(_) => (self.theory.review(), None),
            Cow::Owned(mut whole) => (whole.theory.review(), Some(whole)),
        };
        let parts = theory.as_ref().map_or(&self.parts, |whole| &whole.parts);
        self.report(outcome, Vec::new(), parts)
    }

    /// What must be done and is not provably done, and what is done though it must not be.
    pub fn duties(&self) -> Result<Vec<Breach>, Error> {
        let breaches = self.whole()?.theory.duties().map_err(failure)?;
        let publish = |breach: reasoning::Breach| Breach {
            message: breach.message,
            reason: Reason::of(breach.reason),
        };
        Ok(breaches.into_iter().map(publish).collect())
    }

    /// A reader that knows the lexicons and the words that the texts have used.
    pub fn reader(&self) -> Reader {
        Reader {
            lexicon: self.words.clone(),
            ..self.reader.clone()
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

    pub(crate) fn report(
        &self,
        outcome: Outcome,
        mut diagnostics: Vec<acec_drs::Diagnostic>,
        parts: &[Part],
    ) -> Result<Report, Error> {
        let texts = || parts.iter().filter_map(|part| part.content.text());
        let is_shown = |diagnostic: &_| !texts().any(|text| text.discourse.silences(diagnostic));
        diagnostics.extend(outcome.diagnostics.into_iter().filter(is_shown));
        let status = status(outcome.ending);
        if !matches!(outcome.ending, Ending::Accepted | Ending::Conflicting) {
            return Err(Error::new(status, diagnostics));
        }
        let diagnostics = publish(self.reader.options.admit(diagnostics)?);
        Ok(Report {
            status,
            diagnostics,
            blocks: Vec::new(),
        })
    }

    /// The same knowledge with every stored row in memory.
    pub(crate) fn whole(&self) -> Result<Cow<'_, Self>, Error> {
        #[cfg(feature = "store")]
        if self.stored.is_some() {
            return self.load_whole().map(Cow::Owned);
        }
        Ok(Cow::Borrowed(self))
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
            .field("options", &self.reader.options)
            .finish_non_exhaustive()
    }
}

pub(crate) fn theory(options: &Options, lexicon: &Lexicon) -> Theory {
    let today = options.today.expect("a knowledge base has fixed its date");
    Theory::new(Setup {
        engine: options.engine_settings(),
        today,
        lexicon: lexicon.clone(),
        options: options.english,
    })
}

fn status(ending: Ending) -> Status {
    match ending {
        Ending::Accepted => Status::Accepted,
        Ending::Conflicting | Ending::Contradicted => Status::Contradiction,
        Ending::Refused => Status::Refused,
        Ending::Unusable => Status::Usage,
        Ending::Limit => Status::Limit,
    }
}

pub(crate) fn failure(outcome: Outcome) -> Error {
    Error::new(status(outcome.ending), outcome.diagnostics)
}

/// The outcome of a change, unless it was not taken.
pub(crate) fn taken(outcome: Outcome) -> Result<Outcome, Error> {
    match outcome.ending {
        Ending::Accepted | Ending::Conflicting => Ok(outcome),
        Ending::Contradicted | Ending::Refused | Ending::Unusable | Ending::Limit => {
            Err(failure(outcome))
        }
    }
}

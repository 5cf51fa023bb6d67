//! How texts are read and evaluated.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use acec_drs::Diagnostic;
use acec_engine::Interrupt;
use acec_stdlib::messages::{self, Class};
use jiff::civil::Date;

use crate::diagnostics::{Error, Status};

/// How texts are read and evaluated.
///
/// ```
/// let options = acec_reasoner::Options::new().threads(1).today("2031-03-10")?;
/// # Ok::<(), acec_reasoner::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) english: acec_english::Options,
    pub(crate) deny_warnings: bool,
    pub(crate) threads: usize,
    pub(crate) max_facts: Option<u64>,
    max_memory: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    stopwatch: Option<Arc<dyn Fn() -> Duration + Send + Sync>>,
    cancellation: Option<Cancellation>,
    pub(crate) today: Option<Date>,
    pub(crate) now: Option<jiff::Timestamp>,
    pub(crate) progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

/// A switch that stops evaluation from another thread. Its clones are the same switch.
///
/// ```
/// use acec_reasoner::{Cancellation, Document, KnowledgeBase, Options, Status};
///
/// let stop = Cancellation::new();
/// let mut kb = KnowledgeBase::new(Options::new().cancellation(&stop));
/// kb.add(Document::ace("policy", "Every clerk waits. Ann is a clerk."))?;
/// stop.cancel();
/// assert_eq!(kb.ask("Who waits?").unwrap_err().status(), Status::Limit);
/// stop.reset();
/// assert_eq!(kb.ask("Who waits?")?.sentences(), ["Ann waits."]);
/// # Ok::<(), acec_reasoner::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancellation(acec_engine::Cancellation);

impl Cancellation {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every evaluation that heeds this switch, and every later one until [`reset`](Self::reset).
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Lets evaluation run again.
    pub fn reset(&self) {
        self.0.reset();
    }
}

impl Options {
    /// The extensions and the built-in vocabulary, all cores, and the system's date.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads ACE 6.7, with none of acec's extensions.
    pub fn strict(mut self, strict: bool) -> Self {
        self.english.strict = strict;
        self
    }

    /// Knows no content words but those of the lexicons, and guesses none.
    pub fn exact_lexicon(mut self, exact: bool) -> Self {
        self.english.exact_lexicon = exact;
        self
    }

    /// Rejects whatever raises a warning.
    pub fn deny_warnings(mut self, deny: bool) -> Self {
        self.deny_warnings = deny;
        self
    }

    /// Evaluates on this many threads, or on all cores if it is 0. Results do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Stops with [`Status::Limit`] beyond this many facts.
    pub fn max_facts(mut self, facts: u64) -> Self {
        self.max_facts = Some(facts);
        self
    }

    /// Stops with [`Status::Limit`] when one evaluation adds more than this many bytes of facts. The
    /// process can take about twice as much at its peak.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Gives each question, change or check a deadline, this long after it starts. One that is
    /// still evaluating then stops with [`Status::Limit`], and the knowledge base stays as it was.
    pub fn time_limit(mut self, allowed: Duration) -> Self {
        self.time_limit = Some(allowed);
        self
    }

    /// Measures the [time limit](Self::time_limit) with `elapsed`, which gives the time since any
    /// fixed moment. WebAssembly needs this, since the standard library has no clock there.
    pub fn stopwatch(mut self, elapsed: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.stopwatch = Some(Arc::new(elapsed));
        self
    }

    /// Stops with [`Status::Limit`] whenever the switch is on. The knowledge base stays as it was.
    pub fn cancellation(mut self, switch: &Cancellation) -> Self {
        self.cancellation = Some(switch.clone());
        self
    }

    /// Sets the date that "Today" stands for, spelt `YYYY-MM-DD`.
    pub fn today(mut self, date: &str) -> Result<Self, Error> {
        let parsed = date
            .parse::<Date>()
            .ok()
            .filter(|day| day.to_string() == date);
        let wrong = || Error::usage(format!("`{date}` is no date of the form 2031-03-10"));
        (self.today, self.now) = (Some(parsed.ok_or_else(wrong)?), None);
        Ok(self)
    }

    /// Sets the instant that "Now" stands for, such as `2031-03-10T09:00:00Z`, and makes "Today" the
    /// date that it is written with. After [`today`](Self::today), "Now" is that day's start in UTC.
    pub fn now(mut self, instant: &str) -> Result<Self, Error> {
        let wrong = |_| {
            Error::usage(format!(
                "`{instant}` is no instant of the form 2031-03-10T09:00:00Z"
            ))
        };
        self.now = Some(instant.parse().map_err(wrong)?);
        self.today = Some(
            instant
                .get(..10)
                .unwrap_or_default()
                .parse()
                .map_err(wrong)?,
        );
        Ok(self)
    }

    /// Takes a date as [`today`](Self::today) does, and an instant as [`now`](Self::now) does.
    pub fn moment(self, moment: &str) -> Result<Self, Error> {
        match moment.contains(':') {
            true => self.now(moment),
            false => self.today(moment),
        }
    }

    /// Calls `report` now and then during a long evaluation, with the number of facts so far.
    pub fn progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    pub(crate) fn engine_settings(&self) -> acec_engine::Settings {
        let mut settings = acec_engine::Settings {
            threads: self.threads,
            interrupt: self.interrupt(),
            ..Default::default()
        };
        if let Some(report) = self.progress.clone() {
            settings.progress = Some(Arc::new(move |progress: &acec_engine::Progress| {
                report(progress.counters.new)
            }));
        }
        if let Some(most) = self.max_facts {
            settings = settings.with_max_facts(most);
        }
        settings.max_memory = self.max_memory.unwrap_or(settings.max_memory);
        settings
    }

    /// What stops an operation that starts now.
    pub(crate) fn interrupt(&self) -> Interrupt {
        let cancelled = self.cancellation.clone().map(|it| Interrupt::on(it.0));
        let late = self.time_limit.map(|allowed| match self.stopwatch.clone() {
            Some(elapsed) => Interrupt::after(allowed, move || elapsed()),
            None => {
                let start = Instant::now();
                Interrupt::after(allowed, move || start.elapsed())
            }
        });
        cancelled.unwrap_or_default().or(late.unwrap_or_default())
    }

    /// Passes the diagnostics of a success on, unless they hold a warning that is denied.
    pub(crate) fn admit(&self, mut diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Error> {
        let warnings = diagnostics
            .iter()
            .filter(|d| d.entry.class == Class::Warning)
            .count();
        let message = match (self.deny_warnings, warnings) {
            (false, _) | (_, 0) => return Ok(diagnostics),
            (true, 1) => "there is 1 warning, and warnings are denied".to_owned(),
            (true, _) => format!("there are {warnings} warnings, and warnings are denied"),
        };
        diagnostics.push(Diagnostic::new(messages::WARNINGS_DENIED, message));
        Err(Error::new(Status::Rejected, diagnostics))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("strict", &self.english.strict)
            .field("exact_lexicon", &self.english.exact_lexicon)
            .field("deny_warnings", &self.deny_warnings)
            .field("threads", &self.threads)
            .field("max_facts", &self.max_facts)
            .field("max_memory", &self.max_memory)
            .field("time_limit", &self.time_limit)
            .field("today", &self.today)
            .finish_non_exhaustive()
    }
}

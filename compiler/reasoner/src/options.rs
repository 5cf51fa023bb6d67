//! How texts are read and evaluated.

use std::fmt;
use std::sync::Arc;

use acec_drs::Diagnostic;
use acec_stdlib::messages::{self, Class};
use jiff::civil::Date;

use crate::error::{Error, Status};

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
    pub(crate) today: Option<Date>,
    pub(crate) progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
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

    /// Sets the date that "Today" stands for, spelt `YYYY-MM-DD`.
    pub fn today(mut self, date: &str) -> Result<Self, Error> {
        let parsed = date
            .parse::<Date>()
            .ok()
            .filter(|day| day.to_string() == date);
        let wrong = || Error::usage(format!("`{date}` is no date of the form 2031-03-10"));
        self.today = Some(parsed.ok_or_else(wrong)?);
        Ok(self)
    }

    /// Calls `report` now and then during a long evaluation, with the number of facts so far.
    pub fn progress(mut self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    pub(crate) fn engine_settings(&self) -> acec_engine::Settings {
        let mut settings = acec_engine::Settings {
            threads: self.threads,
            ..Default::default()
        };
        if let Some(report) = self.progress.clone() {
            settings.progress = Some(Arc::new(move |progress: &acec_engine::Progress| {
                report(progress.counters.new)
            }));
        }
        match self.max_facts {
            Some(most) => settings.with_max_facts(most),
            None => settings,
        }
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
            .field("today", &self.today)
            .finish_non_exhaustive()
    }
}

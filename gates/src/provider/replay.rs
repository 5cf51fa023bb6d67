//! Records what a provider gives, so that a run can be repeated without it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acec_reasoner::Error;
use acec_reasoner::data::{Provider, Rows, Scan};
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// Stands in for a provider, and logs each scan. Its clones share the log.
#[derive(Clone)]
pub struct Recorder {
    provider: Arc<dyn Provider>,
    calls: Arc<Mutex<VecDeque<Call>>>,
}

/// Serves the scans of a log, each once and in order. Its clones share their place in it.
///
/// It gives the same cells on the same lines. The notes of a built-in provider, such as a guessed
/// encoding, are not repeated, and a failure comes back as `ace/io` with the recorded message.
#[derive(Clone, Debug)]
pub struct Replay {
    name: String,
    calls: Arc<Mutex<VecDeque<Call>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Log {
    version: u64,
    name: String,
    calls: VecDeque<Call>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    columns: Vec<String>,
    result: Result<Scan, String>,
}

impl Recorder {
    /// Starts with an empty log.
    pub fn new(provider: Box<dyn Provider>) -> Self {
        Self {
            provider: provider.into(),
            calls: Arc::default(),
        }
    }

    /// The scans so far, as JSON that [`Replay::new`] reads.
    pub fn log(&self) -> String {
        let log = Log {
            version: VERSION,
            name: self.name().to_owned(),
            calls: lock(&self.calls).clone(),
        };
        serde_json::to_string(&log).expect("a log has only string keys")
    }
}

impl Provider for Recorder {
    fn name(&self) -> &str {
        self.provider.name()
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let outcome = self.provider.provide(rows);
        let result = outcome.as_ref().map_err(ToString::to_string);
        lock(&self.calls).push_back(Call {
            columns: rows.columns().to_vec(),
            result: result.map(|()| Scan::of(rows)),
        });
        outcome
    }
}

impl Replay {
    /// Reads what [`Recorder::log`] wrote.
    pub fn new(log: &str) -> Result<Self, Error> {
        let unreadable = |cause: &dyn std::fmt::Display| Error::unreadable("<log>", cause);
        let log: Log = serde_json::from_str(log).map_err(|cause| unreadable(&cause))?;
        if log.version != VERSION {
            let cause = format!("its version is {}, and not {VERSION}", log.version);
            return Err(unreadable(&cause));
        }
        Ok(Self {
            name: log.name,
            calls: Arc::new(Mutex::new(log.calls)),
        })
    }
}

impl Provider for Replay {
    fn name(&self) -> &str {
        &self.name
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let next = lock(&self.calls).pop_front_if(|call| call.columns == rows.columns());
        match next.map(|call| call.result) {
            Some(Ok(scan)) => scan.replay(rows),
            Some(Err(message)) => Err(Error::unreadable(&self.name, message)),
            None => {
                let cause = format!("a scan of {:?} is not next in the log", rows.columns());
                Err(Error::unreadable(&self.name, cause))
            }
        }
    }
}

/// A panic cannot leave a log half changed.
fn lock(calls: &Mutex<VecDeque<Call>>) -> MutexGuard<'_, VecDeque<Call>> {
    calls.lock().unwrap_or_else(PoisonError::into_inner)
}

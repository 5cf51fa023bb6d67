//! The model of a theory, which questions on many threads extend as they need.
//!
//! Invariant: the lock is held only to copy or replace the database, and never while rules are
//! evaluated. So a slow question holds up no other.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acec_engine::{Database, Error, Interrupt, Settings, Symbol};

/// A clone starts from the same rows, and goes its own way.
pub(super) struct SharedModel {
    latest: Arc<Mutex<Version>>,
    /// What stops the operation that is using this model.
    pub interrupt: Interrupt,
}

#[derive(Clone)]
struct Version {
    database: Database,
    /// How often a question has replaced the database.
    number: u64,
}

impl SharedModel {
    pub fn new(settings: Settings) -> Self {
        let interrupt = settings.interrupt.clone();
        let database = Database::new(settings);
        Self {
            latest: Arc::new(Mutex::new(Version {
                database,
                number: 0,
            })),
            interrupt,
        }
    }

    /// The same model for another operation. What either computes, the other finds.
    pub fn shared_under(&self, interrupt: Interrupt) -> Self {
        let latest = Arc::clone(&self.latest);
        Self { latest, interrupt }
    }

    fn lock(&self) -> MutexGuard<'_, Version> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn version(&self) -> Version {
        let mut version = self.lock().clone();
        version.database.set_interrupt(self.interrupt.clone());
        version
    }

    pub fn copy(&self) -> Database {
        self.version().database
    }

    /// The database itself, for a change that no other operation is to see.
    pub fn own(&mut self) -> &mut Database {
        if Arc::get_mut(&mut self.latest).is_none() {
            *self = self.clone();
        }
        let latest = Arc::get_mut(&mut self.latest).expect("a clone shares nothing");
        let version = latest.get_mut().unwrap_or_else(PoisonError::into_inner);
        version.database.set_interrupt(self.interrupt.clone());
        &mut version.database
    }

    /// Computes relations on a copy, which then replaces the database. If another question has
    /// replaced it meanwhile, that question's work stays, and the copy serves only its caller.
    pub fn require(&self, relations: &[Symbol]) -> Result<Database, Error> {
        let Version {
            mut database,
            number,
        } = self.version();
        if relations.iter().all(|it| database.is_computed(it)) {
            return Ok(database);
        }
        // What was finished before an error is sound, and worth keeping too.
        let computed = database.require(relations);
        let mut latest = self.lock();
        if latest.number == number {
            *latest = Version {
                database: database.clone(),
                number: number + 1,
            };
        }
        computed.map(|()| database)
    }
}

impl Clone for SharedModel {
    fn clone(&self) -> Self {
        Self {
            latest: Arc::new(Mutex::new(self.lock().clone())),
            interrupt: self.interrupt.clone(),
        }
    }
}

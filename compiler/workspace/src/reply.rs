//! The JSON object that every job replies with.

use acec_reasoner::{Diagnostic, Error, Status};
use serde::Serialize;

/// The version of the object's layout. Fields may be added without a new one.
const VERSION: u32 = 1;

/// How a job ended, with the fields of `body` beside that.
#[derive(Serialize)]
pub struct Reply<B = ()> {
    /// The `id` of the request, in the line protocol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<serde_json::Value>,
    version: u32,
    pub status: Status,
    pub diagnostics: Vec<Diagnostic>,
    #[serde(flatten)]
    pub body: B,
}

impl<B: Default> Default for Reply<B> {
    fn default() -> Self {
        Self {
            id: None,
            version: VERSION,
            status: Status::Accepted,
            diagnostics: Vec::new(),
            body: B::default(),
        }
    }
}

impl<B: Default> Reply<B> {
    /// The reply that `work` fills in. If it fails, the reply keeps what it had and says why.
    pub fn of(work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Self {
        let mut reply = Self::default();
        if let Err(error) = work(&mut reply) {
            reply.note(error.status(), error.diagnostics());
        }
        reply
    }
}

impl<B> Reply<B> {
    pub fn note(&mut self, status: Status, diagnostics: &[Diagnostic]) {
        self.status = self.status.and(status);
        self.diagnostics.extend_from_slice(diagnostics);
    }
}

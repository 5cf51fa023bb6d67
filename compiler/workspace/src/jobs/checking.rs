//! Checking a policy, and compiling it.

use acec_reasoner::{Breach, Error, Notation};
use serde::Serialize;

use crate::project::Inputs;
use crate::reply::Reply;

/// What to give beside the errors, warnings and contradictions.
#[derive(Clone, Copy, Default)]
pub struct Checking {
    pub duties: bool,
    pub lexicon: bool,
}

#[derive(Default, Serialize)]
pub struct Checked {
    /// The duties that are not met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duties: Option<Vec<Breach>>,
    /// The entries that the texts rely on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lexicon: Option<String>,
}

impl Checking {
    pub fn check(self, inputs: &Inputs, reply: &mut Reply<Checked>) -> Result<(), Error> {
        let mut knowledge = inputs.load(reply)?.knowledge;
        let lexicon = self.lexicon.then(|| knowledge.emit(Notation::Lexicon));
        reply.body.lexicon = lexicon.transpose()?;
        let report = knowledge.check()?;
        reply.note(report.status(), report.diagnostics());
        reply.body.duties = self.duties.then(|| knowledge.duties()).transpose()?;
        Ok(())
    }
}

#[derive(Default, Serialize)]
pub struct Compiled {
    /// `None` if it was written to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
}

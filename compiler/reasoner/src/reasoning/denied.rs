//! The answers to a wh-question that the policy also denies.

use std::collections::BTreeSet;

use acec_engine::Value;
use acec_lower::logic::{Form, Phrase, Stage, Var, VarSupply};
use acec_stdlib::messages::ALSO_DENIED;

use super::Theory;
use super::answering::Answering;
use crate::diagnostics::{Error, Status};

impl Theory {
    pub(super) fn has_contradiction(&self) -> bool {
        let database = self.database();
        self.checks().iter().any(|it| database.len(it) > 0)
    }
}

/// The phrase, for those values of `outputs` for which it is refuted as well.
pub(super) fn also_refuted(phrase: &Phrase, outputs: &[Var]) -> Phrase {
    let mut denied = phrase.clone();
    denied.locals.retain(|it| !outputs.contains(it));
    let denied = denied.renamed(&mut VarSupply::of(Stage::FollowUp));
    phrase.clone().with(Form::not(denied))
}

impl Answering<'_> {
    /// The values of `outputs` for which a phrase both holds and is refuted. Any gets a warning.
    pub fn find_denied(
        &mut self,
        phrase: &Phrase,
        outputs: &[Var],
    ) -> Result<BTreeSet<Vec<Value>>, Error> {
        if !self.inquiry.theory.has_contradiction() {
            return Ok(BTreeSet::new());
        }
        let rows = match self.inquiry.find(&also_refuted(phrase, outputs), outputs) {
            Ok(found) => found.rows(),
            // No sentence can deny a phrase whose denial has no meaning.
            Err(error) if error.status == Status::Refused => Vec::new(),
            Err(error) => return Err(error),
        };
        match rows.len() {
            0 => {}
            1 => self.note(ALSO_DENIED, "1 of the answers is also denied".to_owned()),
            count => self.note(
                ALSO_DENIED,
                format!("{count} of the answers are also denied"),
            ),
        }
        Ok(rows.into_iter().collect())
    }
}

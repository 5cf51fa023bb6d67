//! The contradictions that a change brings, each with the sentences behind it.

use acec_drs::Diagnostic;
use acec_engine::{Database, Value};
use acec_lower::logic::{Internal, Word};
use acec_lower::{Concern, Unit, Watch};
use acec_stdlib::messages::{CONTRADICTION, CONTRADICTION_DERIVED};

use super::Theory;
use super::findings::bindings;
use crate::answers::Reason;
use crate::diagnostics::Error;

const MAX_CONTRADICTIONS_PER_RULE: usize = 5;

impl Theory {
    pub(super) fn contradictions(&mut self, before: &Self) -> Result<Vec<Diagnostic>, Error> {
        let (database, earlier) = (self.compute(&self.checks())?, before.database());
        let (mut derived, mut exact) = (Vec::new(), Vec::new());
        let watches = self.linked().watches.iter();
        for watch in
            watches.filter(|it| matches!(it.concern, Concern::Denied | Concern::FailedCheck))
        {
            let is_new = |row: &Vec<Value>| {
                earlier.count_matching(
                    &watch.relation,
                    &Vec::from_iter(row.iter().cloned().map(Some)),
                ) == 0
            };
            let mut rows: Vec<Vec<Value>> = database.rows(&watch.relation).filter(is_new).collect();
            rows.sort();
            if watch.site.is_none() {
                let stated = rows
                    .iter()
                    .filter(|it| self.is_stated_exactly(watch, it, &database));
                for row in stated.take(MAX_CONTRADICTIONS_PER_RULE) {
                    exact.push(self.contradiction(watch, row, &database, true)?);
                }
            }
            for row in rows.iter().take(MAX_CONTRADICTIONS_PER_RULE) {
                derived.push(self.contradiction(watch, row, &database, false)?);
            }
            if let Some(last) = derived
                .last_mut()
                .filter(|_| rows.len() > MAX_CONTRADICTIONS_PER_RULE)
            {
                last.message += &format!(
                    " (and {} more like it)",
                    rows.len() - MAX_CONTRADICTIONS_PER_RULE
                );
            }
        }
        if exact.is_empty() {
            Ok(derived)
        } else {
            Err(Error::failure(exact))
        }
    }

    /// Whether the denied phrase is stated as it stands, by a text or by a row.
    fn is_stated_exactly(&self, watch: &Watch, row: &[Value], database: &Database) -> bool {
        let mut outer = bindings(watch, row);
        outer.retain(|id, _| watch.phrase.locals.iter().all(|it| it.id != *id));
        let Ok(unit) = Unit::stating(watch.phrase.instantiated(&outer), 0) else {
            return false;
        };
        let is_stated = |fact: &acec_lower::Stated| {
            let Some(relation) = self.linked().home(&fact.predicate) else {
                return false;
            };
            let is_from_row = || {
                // If this is interrupted, so is the change.
                let proof = acec_engine::sketch_proof(database, relation, &fact.values, 0);
                proof
                    .ok()
                    .flatten()
                    .is_some_and(|it| it.steps.len() == 2 && self.is_row(&it.steps[1].relation))
            };
            database.is_stated(relation, &fact.values).is_some() || is_from_row()
        };
        unit.implications.is_empty() && !unit.facts.is_empty() && unit.facts.iter().all(is_stated)
    }

    fn is_row(&self, relation: &str) -> bool {
        let predicate = self.linked().names.predicate(relation);
        predicate.is_some_and(|it| matches!(it.word, Word::Internal(Internal::Row(_))))
    }

    fn contradiction(
        &self,
        watch: &Watch,
        row: &[Value],
        database: &Database,
        is_exact: bool,
    ) -> Result<Diagnostic, Error> {
        if let Some(tie) = self.tied_defaults(watch, row, database) {
            return Ok(tie);
        }
        let words = self.words(database);
        let said = words.quoted(&watch.phrase.instantiated(&bindings(watch, row)));
        let mut reasons = words.first_reasons(&watch.relation, row)?;
        let (entry, message) = match (watch.concern, is_exact) {
            (Concern::FailedCheck, _) => (
                CONTRADICTION_DERIVED,
                format!("this sentence concludes {said}, which is false"),
            ),
            (_, true) => (CONTRADICTION, format!("{said} is both stated and denied")),
            (_, false) => (
                CONTRADICTION_DERIVED,
                format!("{said} holds, but this sentence denies it"),
            ),
        };
        let mut diagnostic = Diagnostic::new(entry, message);
        diagnostic.location = match watch.site {
            Some(site) => self.locate_sentence(site),
            // The stated denial is the first condition.
            None => reasons
                .drain(..reasons.len().min(1))
                .next()
                .and_then(|it| it.location),
        };
        Ok(reasons.iter().fold(diagnostic, with_source))
    }
}

/// Points at the sentence behind a step of a proof.
fn with_source(diagnostic: Diagnostic, reason: &Reason) -> Diagnostic {
    match &reason.location {
        Some(location) => diagnostic.label(
            location.clone(),
            format!("this gives: {}", reason.statement),
        ),
        None => reason
            .because
            .iter()
            .take(MAX_CONTRADICTIONS_PER_RULE)
            .fold(diagnostic, with_source),
    }
}

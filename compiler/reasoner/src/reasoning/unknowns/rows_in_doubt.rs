//! The rows of a question that are in doubt, kept so that each can be asked what it is missing.

use acec_engine::{Database, Program, Symbol, Value};
use acec_lower::logic::{Phrase, Var};
use acec_lower::unknowns::Unknowns;
use rustc_hash::FxHashSet;

use super::doubts::Doubts;
use crate::answers::Answer;
use crate::diagnostics::Error;
use crate::reasoning::inquiry::{Found, Inquiry, relations_read};
use crate::reasoning::words::Words;

pub(in crate::reasoning) struct RowsInDoubt {
    pub rows: Vec<Vec<Value>>,
    twin: Symbol,
    unknowns: Unknowns,
    /// It has every relation that tracing the rows has needed.
    database: Database,
}

impl Inquiry<'_> {
    /// `certain` has the phrase's certain rows. Only the others are traced.
    pub(in crate::reasoning) fn rows_in_doubt(
        &mut self,
        phrase: &Phrase,
        outputs: &[Var],
        certain: &Found,
    ) -> Result<Option<RowsInDoubt>, Error> {
        let (query, unknowns) = self.compile_with_unknowns(phrase, outputs, &[])?;
        let (theory, goal) = (self.theory, &certain.query.goal.rule.head.relation);
        let twin = unknowns.twin(&query.goal.rule.head.relation);
        let Some(twin) = twin.filter(|_| theory.is_policy()).cloned() else {
            return Ok(None);
        };
        let failure = |error| theory.engine_failure(error);
        let mut added = self.additions(&query);
        added.rules.push(query.goal.rule);
        let mut database = theory.require(&relations_read(&added.rules))?;
        let start = database.counters();
        (database.change(&added, &Program::default())).map_err(failure)?;
        (database.require(std::slice::from_ref(&twin))).map_err(failure)?;
        let mut rows = Vec::new();
        if database.len(&twin) > certain.database.len(goal) {
            let certain = FxHashSet::from_iter(certain.database.rows(goal));
            let possible = Vec::from_iter(database.rows(&twin).filter(|it| !certain.contains(it)));
            let mut doubts = Doubts::new(&mut database, [&theory.guards.unknowns, &unknowns]);
            for row in possible {
                theory.heed_interrupt()?;
                let pattern = Vec::from_iter(row.into_iter().map(Some));
                rows.extend(doubts.trace(&twin, &pattern).map_err(failure)?);
            }
        }
        self.counters += database.counters() - start;
        Ok(Some(RowsInDoubt {
            rows,
            twin,
            unknowns,
            database,
        }))
    }
}

impl RowsInDoubt {
    /// Adds to an answer the inputs on which the rows that fit a pattern depend.
    pub fn tell_missing(
        &self,
        words: &Words,
        pattern: &[Option<Value>],
        answer: &mut Answer,
    ) -> Result<(), Error> {
        let (theory, mut database) = (words.theory, self.database.clone());
        let mut doubts = Doubts::new(&mut database, [&theory.guards.unknowns, &self.unknowns]);
        (doubts.trace(&self.twin, pattern)).map_err(|error| theory.engine_failure(error))?;
        words.tell_missing(&doubts.inputs(), true, answer);
        Ok(())
    }
}

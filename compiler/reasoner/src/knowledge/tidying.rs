//! Clears away what retractions leave behind, so that a long run of changes takes flat time and memory.
//!
//! That is each text with nothing left in it, each name that nothing mentions any more, and the
//! values of retracted facts in the model. Common words stay known.

use std::ops::Range;

use acec_english::{Entry, WordClass};
use rustc_hash::FxHashSet;

use super::{KnowledgeBase, rereading};
use crate::blocks::{BlockId, Part};
use crate::counters::Counters;
use crate::diagnostics::Error;
use crate::reasoning::Edit;

/// Tidying costs about as much as a few retractions do.
const RETRACTIONS_BETWEEN: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Leftovers {
    /// The changes that have retracted something since the last tidying.
    retractions: usize,
    /// About how many values have been retracted since the model was built.
    values: usize,
    /// The blocks that were tidied away. A caller may still remove them.
    emptied: Vec<Range<u64>>,
}

impl Leftovers {
    pub fn is_emptied(&self, block: BlockId) -> bool {
        self.emptied.iter().any(|it| it.contains(&block.0))
    }

    fn note_emptied(&mut self, BlockId(number): BlockId) {
        match self.emptied.last_mut() {
            Some(last) if last.end == number => last.end += 1,
            _ => self.emptied.push(number..number + 1),
        }
    }

    fn note_removed(&mut self, BlockId(number): BlockId) {
        while let Some(at) = self.emptied.iter().position(|it| it.contains(&number)) {
            let Range { start, end } = self.emptied[at];
            let rest = [start..number, number + 1..end].into_iter();
            self.emptied
                .splice(at..=at, rest.filter(|it| !it.is_empty()));
        }
    }
}

impl KnowledgeBase {
    /// Follows a change that has retracted so many `values`, and `removed` some blocks.
    pub(super) fn after_retraction(&mut self, values: usize, removed: &[BlockId]) {
        let leftovers = &mut self.leftovers;
        removed.iter().for_each(|it| leftovers.note_removed(*it));
        leftovers.values += values;
        leftovers.retractions = (leftovers.retractions + 1) % RETRACTIONS_BETWEEN;
        // The change has been made, so a limit that stops the tidying only puts it off.
        if leftovers.retractions == 0
            && let Ok(tidied) = self.clone().tidied()
        {
            *self = tidied;
        }
    }

    fn tidied(mut self) -> Result<Self, Error> {
        let parts = self.theory.parts().into_iter();
        let mut empty = Vec::from_iter(parts.filter(|it| says_nothing(it)).cloned());
        if let Some(policy) = &self.vocabulary.policy {
            let passages = Vec::from_iter(empty.iter().filter_map(|it| it.content.passage()));
            let lean = rereading::without_needless(policy, &passages, &self.vocabulary)?;
            let is_kept = |id| lean.passages.binary_search_by_key(&id, |it| it.id).is_ok();
            empty.retain(|it| !it.content.passage().is_some_and(is_kept));
            self.vocabulary.policy = Some(lean);
        }
        (empty.iter().filter_map(|it| it.block)).for_each(|it| self.leftovers.note_emptied(it));
        let retracted = empty.iter().map(|it| it.id).collect();
        self.theory.change_quietly(Edit {
            added: Vec::new(),
            retracted,
        })?;

        let contents = Vec::from_iter(self.theory.parts().into_iter().map(|it| it.content.clone()));
        let entries = contents
            .iter()
            .filter_map(|it| it.text())
            .flat_map(|it| &*it.entries);
        let declared = self.vocabulary.declared.entries();
        let mentioned = FxHashSet::from_iter(entries.chain(declared).map(|it| &it.lemma));
        let is_gone =
            |it: &Entry| it.kind.class() == WordClass::Name && !mentioned.contains(&it.lemma);
        self.vocabulary.known.forget(is_gone);
        self.theory.forget(is_gone);

        // The rest takes a pass over all rows, so it waits until as many have gone.
        if self.leftovers.values >= self.theory.size() {
            self.leftovers.values = 0;
            self.vocabulary.spellings.relearn(contents)?;
            self.work += Counters::of(self.theory.counters());
            self.theory.rebuild()?;
        }
        Ok(self)
    }
}

/// A sentence with a label or a rank bears on other sentences, even if it states nothing.
fn says_nothing(part: &Part) -> bool {
    part.content.prose().is_some_and(|text| {
        let is_cited =
            |it: &acec_drs::Sentence| it.clause.is_some() || !it.ranking.ranks.is_empty();
        text.discourse.drs.conditions.is_empty() && !text.discourse.sentences.iter().any(is_cited)
    })
}

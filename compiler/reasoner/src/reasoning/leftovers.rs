//! Drops what a theory keeps of parts that it no longer has.

use std::sync::Arc;

use acec_english::Entry;
use acec_lower::schema::Source;

use super::Theory;
use crate::blocks::PartId;
use crate::diagnostics::Error;

impl Theory {
    /// About how many values and rules it has.
    pub fn size(&self) -> usize {
        self.size_of(&Vec::from_iter(self.lowered.keys().copied()))
    }

    pub fn size_of(&self, parts: &[PartId]) -> usize {
        let lowered = parts.iter().filter_map(|it| self.lowered.get(it));
        lowered.map(|it| it.size + it.unit.implications.len()).sum()
    }

    /// Forgets some words, and the warnings that it gave about parts that are gone.
    pub fn forget(&mut self, is_gone: impl Fn(&Entry) -> bool) {
        self.lexicon.forget(is_gone);
        let stands = |part: u32| part == 0 || self.parts.contains_key(&PartId(part));
        Arc::make_mut(&mut self.reported).retain(|it| stands(it.1.block));
        Arc::make_mut(&mut self.schema.reported).retain(|it| match it.1 {
            Source::Sentence(site) => stands(site.block),
            Source::Cell { block, .. } => stands(block),
        });
    }

    /// Starts a new model, since a model never lets go of a value that it has met.
    pub fn rebuild(&mut self) -> Result<(), Error> {
        let parts = self.parts.values().filter(|it| !it.content.is_lexicon());
        let parts = parts.cloned().collect();
        let reported = (
            Arc::clone(&self.reported),
            Arc::clone(&self.schema.reported),
        );
        self.restart(self.lexicon.clone());
        (self.reported, self.schema.reported) = reported;
        self.suppose(parts)
    }
}

//! The innermost loop, done a set at a time.

use super::machine::{Halt, Machine};
use crate::plan::{LastSet, Sink};
use crate::program::Comparison;
use crate::storage::{Id, Trie, View, is_inline, retain};

impl<'a> Machine<'a> {
    #[inline]
    pub(super) fn last_set(&mut self, step: &'a LastSet) -> Result<(), Halt> {
        if step.is_plain() {
            return self.sink_set(step, self.cursors[step.within[0]]);
        }
        let (smallest, base) = self.smallest(&step.within);
        let others = step.within.iter().filter(|&&it| it != smallest);
        let kept = others.map(|&it| self.cursors[it]);
        let dropped = step.without.iter().map(|&it| self.cursors[it]);
        self.counters.probes += base.len() as u64;
        if step.comparisons.is_empty()
            && let Some(set) = Trie::filter_dense(base, kept.clone(), dropped.clone())
        {
            return self.sink_set(step, set.view());
        }

        let mut ids = std::mem::take(&mut self.output.buffers.candidates);
        ids.clear();
        let is_decided = match base {
            View::Flat(set) => {
                let (range, is_decided) = self.narrow(set.first(), step);
                ids.extend_from_slice(range);
                is_decided
            }
            View::Bitmap(_) | View::Radix(_) => {
                base.append_keys(&mut ids);
                false
            }
        };
        kept.for_each(|set| retain(&mut ids, set, true));
        dropped.for_each(|set| retain(&mut ids, set, false));
        if !is_decided {
            for &(comparison, register) in &step.comparisons {
                let bound = self.registers[register];
                ids.retain(|&id| self.compare_ids(id, comparison, bound));
            }
        }
        let outcome = self.sink_set(step, View::sorted(&ids));
        self.output.buffers.candidates = ids;
        outcome
    }

    /// Cuts `ids` to the range that the comparisons allow, and tells whether that settles them.
    fn narrow<'s>(&self, mut ids: &'s [Id], step: &LastSet) -> (&'s [Id], bool) {
        let mut is_decided = true;
        for &(comparison, register) in &step.comparisons {
            let bound = self.registers[register];
            let below = || ids.partition_point(|&id| id < bound);
            let up_to = || ids.partition_point(|&id| id <= bound);
            let are_integers = is_inline(bound) && ids.last().is_none_or(|&id| is_inline(id));
            match comparison {
                Comparison::Less if are_integers => ids = &ids[..below()],
                Comparison::AtMost if are_integers => ids = &ids[..up_to()],
                Comparison::Greater if are_integers => ids = &ids[up_to()..],
                Comparison::AtLeast if are_integers => ids = &ids[below()..],
                _ => is_decided = false,
            }
        }
        (ids, is_decided)
    }

    #[inline]
    fn sink_set(&mut self, step: &LastSet, set: View) -> Result<(), Halt> {
        match &step.sink {
            _ if set.is_empty() => {}
            Sink::Head => {
                self.counters.produced += set.len() as u64;
                let key = self.head[..self.head.len() - 1].iter();
                let dropped = step.without_by_key.iter().map(|&it| self.cursors[it]);
                (self.output).add_set(key.map(|&it| self.registers[it]), set, dropped);
            }
            Sink::Tally { repeats, .. } => self.tally(None, repeats, set.len()),
            Sink::Found => return Err(Halt::Found),
        }
        self.keep_to_budget()
    }
}

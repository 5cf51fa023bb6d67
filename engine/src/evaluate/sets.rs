//! The innermost loop, done a set at a time.

use super::machine::{Halt, Machine};
use crate::plan::{Cursor, LastSet, Loop, Sink};
use crate::storage::{Groups, Id, Trie, Union, View, is_inline, retain};
use crate::value::Comparison;

impl<'a> Machine<'a> {
    #[inline]
    pub(super) fn last_set(&mut self, step: &'a LastSet) -> Result<(), Halt> {
        let first = self.cursors[step.within[0]];
        if step.is_plain() || (step.is_union && first.len() <= self.narrowest_filter(step)) {
            return self.sink_set(step, first);
        }
        self.filter_set(step)
    }

    /// A set that is larger than this is better filtered at once than after the union.
    fn narrowest_filter(&self, step: &LastSet) -> usize {
        let sizes = step.within[1..].iter().map(|&it| self.cursors[it].len());
        sizes.min().unwrap_or(usize::MAX)
    }

    /// The keys that all cursors of a loop have, leaving out the test of `unchecked`.
    #[inline]
    fn keys_of<'b>(
        &mut self,
        each: &Loop,
        (driver, unchecked): (Cursor, Cursor),
        buffer: &'b mut Vec<Id>,
    ) -> &'b [Id]
    where
        'a: 'b,
    {
        let keys = self.cursors[driver];
        self.counters.probes += keys.keys() as u64;
        let mut guards = (each.cursors.iter())
            .filter(|&&it| it != driver && it != unchecked)
            .peekable();
        if guards.peek().is_none() {
            return keys.listed(buffer);
        }
        buffer.clear();
        keys.append_keys(buffer);
        guards.for_each(|&it| retain(buffer, self.cursors[it], true));
        buffer
    }

    /// Does a `SetLoop::Gather`, and the step after it.
    pub(super) fn gather(
        &mut self,
        each: &Loop,
        (driver, source): (Cursor, Cursor),
        step: &'a LastSet,
    ) -> Result<(), Halt> {
        /// Together these bound what is gathered between two looks at the size of the union.
        const BLOCK: usize = 64;
        const LARGE_SET: usize = 4096;
        let mut buffer = std::mem::take(&mut self.output.buffers.keys);
        let keys = self.keys_of(each, (driver, source), &mut buffer);
        let (sets, most) = (self.cursors[source], self.narrowest_filter(step));
        for block in keys.chunks(BLOCK) {
            sets.prefetch(block);
            let mut keys = block.iter();
            while keys.len() > 0 {
                let (union, mut produced) = (self.union_for(step), 0);
                let mut large = None;
                for &key in keys.by_ref() {
                    let set = sets.get(key);
                    if set.len() > most.min(LARGE_SET) {
                        large = Some(set);
                        break;
                    }
                    produced += set.len() as u64;
                    union.add(set);
                }
                self.counters.produced += produced;
                if let Some(set) = large {
                    self.cursors[source + 1] = set;
                    self.last_set(step)?;
                }
            }
        }
        self.output.buffers.keys = buffer;
        Ok(())
    }

    /// Keys that come in order are better filtered as they come, and large sets better shared.
    #[inline]
    pub(super) fn can_scatter(&self, step: &LastSet) -> bool {
        self.output.is_scattered() && Groups::is_small(self.cursors[step.within[0]])
    }

    /// Does a `SetLoop::Scatter`, and the step after it.
    pub(super) fn scatter(
        &mut self,
        each: &Loop,
        driver: Cursor,
        step: &LastSet,
    ) -> Result<(), Halt> {
        let set = self.cursors[step.within[0]];
        let mut buffer = std::mem::take(&mut self.output.buffers.keys);
        for &id in self.keys_of(each, (driver, driver), &mut buffer) {
            self.counters.produced += set.len() as u64;
            self.registers[each.variable] = id;
            let key = self.head[..self.head.len() - 1].iter();
            (self.output).add_small_set(key.map(|&it| self.registers[it]), set);
            self.keep_to_budget()?;
        }
        self.output.buffers.keys = buffer;
        Ok(())
    }

    #[inline]
    fn union_for(&mut self, step: &LastSet) -> &mut Union {
        let key = self.head[..self.head.len() - 1].iter();
        let filters = step
            .by_key
            .iter()
            .map(|&(it, kept)| (self.cursors[it], kept));
        (self.output).union_for(key.map(|&it| self.registers[it]), filters)
    }

    fn filter_set(&mut self, step: &'a LastSet) -> Result<(), Halt> {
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
            View::Bitmap(_) | View::Packed(_) | View::Radix(_) => {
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
                self.union_for(step).add(set);
            }
            Sink::Tally { repeats, .. } => self.tally(None, repeats, set.len()),
            Sink::Found => return Err(Halt::Found),
        }
        self.keep_to_budget()
    }
}

//! A loop over the values of one variable, and its division among threads.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::blocks::Blocks;
use super::compute::{Values, compare};
use super::machine::{Halt, Machine, Outcome};
use super::output::{Buffers, Output};
use crate::plan::{Cursor, FEW_KEYS, Loop, SetLoop, Step};
use crate::storage::{Id, View, is_inline};

/// A loop with fewer rows than this is not worth taking in blocks.
const FEW_ROWS: usize = 8;

impl<'a> Machine<'a> {
    /// Takes a loop over a single row, such as the value of an attribute, without a call. Tells
    /// whether its turn goes on. `None` for any other loop.
    #[inline(always)]
    pub(super) fn only_turn(&mut self, each: &Loop) -> Option<bool> {
        let (&[cursor], None, false) = (&each.cursors[..], each.over_sets, self.may_share) else {
            return None;
        };
        let (key, rest) = self.cursors[cursor].only()?;
        self.counters.probes += 1;
        (self.registers[each.variable], self.cursors[cursor + 1]) = (key, rest);
        Some(self.may_allow(each, key))
    }

    pub(super) fn each(&mut self, each: &'a Loop, rest: &'a [Step]) -> Result<(), Halt> {
        let (driver, keys) = self.smallest(&each.cursors);
        if let Some(band) = &each.band
            && keys.keys() > FEW_KEYS
        {
            self.may_share = false;
            return self.each_in_band((each, band), driver, rest);
        }
        // A loop of one turn leaves the sharing to the next, unless a memo spans that one.
        if self.may_share && (keys.keys() > 1 || self.plan.memos > 0) {
            self.may_share = false;
            match self.share(each, driver, rest) {
                Err(Halt::NewValue) => {}
                outcome => return outcome,
            }
        }
        match (each.over_sets, rest) {
            (Some(SetLoop::Gather(source)), [Step::LastSet(step)]) => {
                self.gather(each, (driver, source), step)?
            }
            (Some(SetLoop::Scatter), [Step::LastSet(step)]) if self.can_scatter(step) => {
                self.scatter(each, driver, step)?
            }
            _ if self.suits_blocks(each, keys, rest) => self.each_in_blocks(each, driver, rest)?,
            _ => {
                for &other in each.cursors.iter().filter(|&&it| it != driver) {
                    self.cursors[other].prefetch_keys(keys);
                }
                keys.try_for_each(&mut |key, rows| self.turn(each, driver, key, rows, rest))?
            }
        }
        self.keep_to_budget()
    }

    /// Whether to take a loop over `keys` in blocks. Blocks may count their probes differently, so
    /// the answer must be the same whether or not threads share the loop.
    #[inline(always)]
    fn suits_blocks(&self, each: &Loop, keys: View, rest: &[Step]) -> bool {
        keys.len() >= FEW_ROWS
            && self.plan.is_shallow()
            && (each.cursors.len() > 1 || matches!(rest, [Step::Each(_), ..]))
    }

    #[inline(never)]
    fn each_in_blocks(
        &mut self,
        each: &'a Loop,
        driver: Cursor,
        rest: &'a [Step],
    ) -> Result<(), Halt> {
        let mut blocks = Blocks::new(self, each, driver, rest);
        blocks.add_sieve(self);
        self.cursors[driver].try_for_each(&mut |key, rows| blocks.push(self, key, rows))?;
        blocks.flush(self)
    }

    /// One turn of a loop. The driving cursor has `rows` under `key`.
    #[inline(always)]
    pub(super) fn turn(
        &mut self,
        each: &Loop,
        driver: Cursor,
        key: Id,
        rows: View<'a>,
        rest: &'a [Step],
    ) -> Result<(), Halt> {
        self.counters.probes += 1;
        self.cursors[driver + 1] = rows;
        match self.may_allow(each, key) && self.enter(each, key, |it| it == driver) {
            true => self.run(rest),
            false => Ok(()),
        }
    }

    /// False if a comparison of small integers rules out `key`.
    #[inline(always)]
    pub(super) fn may_allow(&self, each: &Loop, key: Id) -> bool {
        each.comparisons.iter().all(|&(comparison, register)| {
            let bound = self.registers[register];
            !is_inline(key.max(bound)) || compare(key, comparison, bound)
        })
    }

    /// Binds the loop's variable, and moves each cursor that has not moved yet. False if such a
    /// cursor lacks `key`.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        each: &Loop,
        key: Id,
        has_moved: impl Fn(Cursor) -> bool,
    ) -> bool {
        for &cursor in each.cursors.iter().filter(|&&it| !has_moved(it)) {
            let rows = self.cursors[cursor].get(key);
            if rows.is_empty() {
                return false;
            }
            self.cursors[cursor + 1] = rows;
        }
        self.registers[each.variable] = key;
        true
    }

    /// Divides a loop among threads. If that fails, nothing has changed.
    #[inline(never)]
    fn share(&mut self, each: &'a Loop, cursor: Cursor, rest: &'a [Step]) -> Result<(), Halt> {
        const PARTS_PER_THREAD: usize = 16;
        let (driver, threads) = (self.cursors[cursor], rayon::current_num_threads());
        let mut keys = Vec::new();
        driver.append_keys(&mut keys);
        let size = keys.len().div_ceil(PARTS_PER_THREAD * threads).max(1);
        let parts = Mutex::new(keys.chunks(size));
        let parts = || parts.lock().unwrap_or_else(PoisonError::into_inner);
        let next_part = || parts().next();
        let blocks =
            (self.suits_blocks(each, driver, rest)).then(|| Blocks::new(self, each, cursor, rest));
        // A thread keeps one output for all its parts, since merging outputs costs.
        let work = || {
            let (mut registers, mut cursors) = (self.registers.to_vec(), self.cursors.to_vec());
            let mut buffers = Buffers::default();
            let mut machine = Machine::new(
                self.plan,
                self.head,
                (&mut registers, &mut cursors),
                Values::Shared(self.values.get()),
                Output::new(self.head.len(), self.output.known, &mut buffers),
                self.budget,
            );
            machine.held.clone_from(&self.held);
            let mut blocks = blocks.clone();
            for &key in std::iter::from_fn(next_part).flatten() {
                match &mut blocks {
                    Some(blocks) => blocks.push(&mut machine, key, driver.get(key))?,
                    None => machine.turn(each, cursor, key, driver.get(key), rest)?,
                }
            }
            if let Some(blocks) = &mut blocks {
                blocks.flush(&mut machine)?;
            }
            Ok(machine.outcome())
        };
        let stop_the_others = |_: &Halt| *parts() = [].chunks(size);
        let before = self.budget.mark();
        let outcome = ((0..threads).into_par_iter())
            .map(|_| work().inspect_err(stop_the_others))
            .try_reduce(Outcome::default, |mut a, b| {
                a.rows.absorb(b.rows);
                a.counters += b.counters;
                a.met_no_value |= b.met_no_value;
                Ok(a)
            });
        self.budget.reset(before);
        let outcome = outcome?;
        self.output.absorb(outcome.rows);
        self.counters += outcome.counters;
        self.met_no_value |= outcome.met_no_value;
        Ok(())
    }
}

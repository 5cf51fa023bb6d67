//! Takes the turns of a loop a block at a time. The lookups of a block come first, so that they
//! wait for memory together.
//!
//! Invariant: what a turn counts does not depend on where its block begins.

use super::machine::{Halt, Machine};
use super::pairs::Pairs;
use crate::plan::{Cursor, Loop, Step};
use crate::storage::{Id, Trie, View};

const BLOCK: usize = 32;
/// The most keys of a table for which a sieve is made.
const SIEVED_KEYS: usize = 4096;

/// A loop in progress.
#[derive(Clone)]
pub(super) struct Blocks<'a> {
    turns: Turns<'a>,
    pairs: Option<Pairs<'a>>,
    /// The keys of a small table, which turn most others away without a search.
    sieve: Option<Trie>,
}

/// The turns of the block that is being filled.
#[derive(Clone)]
pub(super) struct Turns<'a> {
    pub each: &'a Loop,
    pub driver: Cursor,
    pub rest: &'a [Step],
    pub keys: [Id; BLOCK],
    /// What the driver has under each key.
    pub rows: [View<'a>; BLOCK],
    pub len: usize,
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub fn new(machine: &Machine<'a>, each: &'a Loop, driver: Cursor, rest: &'a [Step]) -> Self {
        let turns = Turns {
            each,
            driver,
            rest,
            keys: [0; BLOCK],
            rows: [View::EMPTY; BLOCK],
            len: 0,
        };
        let pairs = Pairs::new(machine, &turns);
        Self {
            turns,
            pairs,
            sieve: None,
        }
    }

    /// Has a loop that runs again and again test its keys first against those of a small table.
    pub fn add_sieve(&mut self, machine: &mut Machine<'a>) {
        let (Turns { each, driver, .. }, plan) = (&self.turns, machine.plan);
        let is_root = |cursor: Cursor| plan.inputs.iter().any(|it| it.cursor == cursor);
        if is_root(*driver) || plan.cost < (64 * SIEVED_KEYS) as f64 {
            return;
        }
        // With any other cursor, pairs would have counted the inner keys of a turn that fails.
        let is_tested_first = |it: Cursor| self.pairs.as_ref().is_none_or(|pairs| pairs.near == it);
        let others = each
            .cursors
            .iter()
            .copied()
            .filter(|&it| is_tested_first(it) && is_root(it));
        let sizes = others.map(|it| (machine.cursors[it].keys(), it));
        if let Some((..=SIEVED_KEYS, cursor)) = sizes.min() {
            let keys = machine.cursors[cursor];
            let sieve = machine.sieves.entry(cursor);
            self.sieve
                .clone_from(sieve.or_insert_with(|| keys.keys_as_bitmap()));
        }
    }

    #[inline(always)]
    pub fn push(&mut self, machine: &mut Machine<'a>, key: Id, rows: View<'a>) -> Result<(), Halt> {
        if let Some(Trie::Bitmap(sieve)) = &self.sieve
            && !sieve.contains(key)
        {
            machine.counters.probes += 1;
            return Ok(());
        }
        let turns = &mut self.turns;
        if let Some(pairs) = &mut self.pairs
            && !pairs.add(machine, turns, key, rows)
        {
            return self.take_alone(machine, key, rows);
        }
        (turns.keys[turns.len], turns.rows[turns.len]) = (key, rows);
        turns.len += 1;
        match turns.len {
            BLOCK => self.flush(machine),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn take_alone(
        &mut self,
        machine: &mut Machine<'a>,
        key: Id,
        rows: View<'a>,
    ) -> Result<(), Halt> {
        self.flush(machine)?;
        let turns = &self.turns;
        machine.turn(turns.each, turns.driver, key, rows, turns.rest)
    }

    #[inline(never)]
    pub fn flush(&mut self, machine: &mut Machine<'a>) -> Result<(), Halt> {
        let len = std::mem::take(&mut self.turns.len);
        let Turns {
            each, driver, rest, ..
        } = self.turns;
        if let Some(pairs) = &mut self.pairs {
            machine.counters.probes += len as u64;
            return pairs.flush(machine, &self.turns);
        }
        let mut turns = self.turns.keys[..len].iter().zip(&self.turns.rows);
        let others = each.cursors.iter().copied().filter(|&it| it != driver);
        let Some(largest) = others.max_by_key(|&it| machine.cursors[it].len()) else {
            return turns.try_for_each(|(&key, &rows)| machine.turn(each, driver, key, rows, rest));
        };
        let mut found = [View::EMPTY; BLOCK];
        machine.cursors[largest].get_each(&self.turns.keys[..len], &mut found);
        // `Machine::turn` with a second cursor moved. One function for both takes more instructions.
        for ((&key, &rows), &found) in turns.zip(&found) {
            machine.counters.probes += 1;
            if !found.is_empty() && machine.may_allow(each, key) {
                (machine.cursors[driver + 1], machine.cursors[largest + 1]) = (rows, found);
                if machine.enter(each, key, |it| it == driver || it == largest) {
                    machine.run(rest)?;
                }
            }
        }
        Ok(())
    }
}

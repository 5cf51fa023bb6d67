//! Takes the turns of a loop a block at a time. The lookups of a block come first, so that they
//! wait for memory together.
//!
//! Invariant: what a turn counts does not depend on where its block begins.

use super::machine::{Halt, Machine};
use super::pairs::Pairs;
use crate::plan::{Cursor, Loop, Step};
use crate::storage::{Id, View};

const BLOCK: usize = 32;

/// A loop in progress.
#[derive(Clone)]
pub(super) struct Blocks<'a> {
    turns: Turns<'a>,
    pairs: Option<Pairs<'a>>,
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
        Self { turns, pairs }
    }

    #[inline(always)]
    pub fn push(&mut self, machine: &mut Machine<'a>, key: Id, rows: View<'a>) -> Result<(), Halt> {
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

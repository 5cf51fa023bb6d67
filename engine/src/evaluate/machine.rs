//! Runs the steps of a plan. It only reads tables, so threads can share its outermost loop.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::budget::{Budget, CHECK_INTERVAL, Spending};
use super::compute::{Values, compare};
use super::fold::Tally;
use super::output::{Buffers, Output};
use crate::plan::{Cursor, Loop, Plan, Register, Sink, Step};
use crate::program::AggregateKind;
use crate::settings::{Counters, Limit};
use crate::storage::{Id, Trie, View, is_inline};
use crate::workers::worth_sharing;

/// Why the steps stopped early.
pub(super) enum Halt {
    /// The `Step::Exists` in progress has its match.
    Found,
    /// A thread that shares the interner has a value to add.
    NewValue,
    Limit(Limit),
}

pub(super) type Key = SmallVec<[Id; 4]>;

pub(super) struct Machine<'a> {
    pub registers: &'a mut [Id],
    pub cursors: &'a mut [View<'a>],
    pub head: &'a [Register],
    pub values: Values<'a>,
    pub output: Output<'a>,
    pub counters: Counters,
    pub met_no_value: bool,
    pub tally: Tally,
    pub memos: Vec<FxHashMap<Key, Option<Id>>>,
    plan: &'a Plan,
    /// Whether the next loop is the outermost, and large enough for threads.
    may_share: bool,
    budget: &'a Budget<'a>,
    reported: Spending,
    interned_before: usize,
}

/// What a run found.
#[derive(Default)]
pub(super) struct Outcome {
    pub rows: Trie,
    pub counters: Counters,
    pub met_no_value: bool,
}

impl<'a> Machine<'a> {
    pub fn new(
        plan: &'a Plan,
        head: &'a [Register],
        (registers, cursors): (&'a mut [Id], &'a mut [View<'a>]),
        values: Values<'a>,
        output: Output<'a>,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self {
            registers,
            cursors,
            head,
            interned_before: values.get().bytes(),
            values,
            output,
            counters: Counters::default(),
            met_no_value: false,
            tally: Tally::new(AggregateKind::Count),
            memos: (0..plan.memos).map(|_| FxHashMap::default()).collect(),
            plan,
            may_share: false,
            budget,
            reported: Spending::default(),
        }
    }

    pub fn run_plan(&mut self) -> Result<Outcome, Limit> {
        self.may_share = !self.plan.is_sequential && worth_sharing(self.plan.cost as usize);
        match self.run(&self.plan.steps) {
            Ok(()) => Ok(self.outcome()),
            Err(Halt::Limit(limit)) => Err(limit),
            Err(Halt::Found | Halt::NewValue) => unreachable!("the step that asked handles these"),
        }
    }

    fn outcome(&mut self) -> Outcome {
        Outcome {
            rows: self.output.finish(),
            counters: self.counters,
            met_no_value: self.met_no_value,
        }
    }

    pub(super) fn run(&mut self, mut steps: &'a [Step]) -> Result<(), Halt> {
        while let [step, rest @ ..] = steps {
            let succeeds = match step {
                &Step::Descend {
                    cursor,
                    key,
                    needed,
                } => {
                    self.counters.probes += 1;
                    let rows = self.cursors[cursor].get(self.registers[key]);
                    self.cursors[cursor + 1] = rows;
                    !(needed && rows.is_empty())
                }
                &Step::Is { cursor, empty } => self.cursors[cursor].is_empty() == empty,
                Step::Each(each) => return self.each(each, rest),
                Step::Check(condition) => self.check(condition)?,
                Step::Meet(cursors) => self.meet(cursors),
                Step::LastSet(set) => return self.last_set(set),
                Step::Sink(sink) => return self.sink(sink),
                _ => self.run_rare(step, rest)?,
            };
            if !succeeds {
                break;
            }
            steps = rest;
        }
        Ok(())
    }

    /// Kept out of `run`, whose frame must stay small. Tells whether `rest` is still to run.
    #[inline(never)]
    fn run_rare(&mut self, step: &'a Step, rest: &'a [Step]) -> Result<bool, Halt> {
        Ok(match step {
            Step::Assign(variable, operand) => {
                let id = self.evaluate(operand)?;
                id.map(|id| self.registers[*variable] = id).is_some()
            }
            Step::Members(variable, collection) => {
                self.may_share = false;
                for id in self.members(collection)? {
                    self.counters.probes += 1;
                    self.registers[*variable] = id;
                    self.run(rest)?;
                }
                false
            }
            Step::Fold(grouping) => match self.alone(|machine| machine.fold(grouping))? {
                Some(id) if grouping.is_test => self.registers[grouping.result] == id,
                result => result
                    .map(|id| self.registers[grouping.result] = id)
                    .is_some(),
            },
            Step::Exists(steps) => match self.alone(|machine| machine.run(steps)) {
                Err(Halt::Found) => true,
                other => other.map(|()| false)?,
            },
            &Step::Forget(memo) => {
                // Clearing takes time for the capacity, which one large turn must not leave behind.
                let seen = self.memos[memo].len();
                self.memos[memo].clear();
                self.memos[memo].shrink_to(4 * seen + 16);
                true
            }
            Step::Distinct(memo, registers) => {
                let key = registers.iter().map(|&it| self.registers[it]).collect();
                self.remember(*memo, key, None)
            }
            Step::Descend { .. }
            | Step::Is { .. }
            | Step::Each(_)
            | Step::Check(_)
            | Step::Meet(_)
            | Step::LastSet(_)
            | Step::Sink(_) => unreachable!("`run` takes these itself"),
        })
    }

    fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let may_share = std::mem::take(&mut self.may_share);
        let result = work(self);
        self.may_share = may_share;
        result
    }

    /// Tells whether `key` is new. A memo only saves work, so one that grows too large starts over.
    pub(super) fn remember(&mut self, memo: usize, key: Key, result: Option<Id>) -> bool {
        const MOST_KEYS: usize = 3 << 20;
        if self.memos[memo].len() == MOST_KEYS {
            self.memos[memo].clear();
        }
        self.memos[memo].insert(key, result).is_none()
    }

    fn sink(&mut self, sink: &Sink) -> Result<(), Halt> {
        match sink {
            Sink::Head => {
                self.counters.produced += 1;
                (self.output).add_row(self.head.iter().map(|&it| self.registers[it]));
            }
            Sink::Found => return Err(Halt::Found),
            Sink::Tally { target, repeats } => self.tally(target.as_ref(), repeats, 1),
        }
        self.keep_to_budget()
    }

    /// The cursor with the fewest keys.
    #[inline]
    pub(super) fn smallest(&self, cursors: &[Cursor]) -> (Cursor, View<'a>) {
        let cursor = match *cursors {
            [only] => only,
            [a, b] if self.cursors[a].keys() <= self.cursors[b].keys() => a,
            [_, b] => b,
            _ => (cursors
                .iter()
                .copied()
                .min_by_key(|&it| self.cursors[it].keys()))
            .expect("a loop has an atom"),
        };
        (cursor, self.cursors[cursor])
    }

    fn meet(&mut self, cursors: &[Cursor]) -> bool {
        let (driver, keys) = self.smallest(cursors);
        let mut find = |key: Id, _| {
            self.counters.probes += 1;
            let has_key = |&it: &Cursor| it == driver || !self.cursors[it].get(key).is_empty();
            if cursors.iter().all(has_key) {
                Err(())
            } else {
                Ok(())
            }
        };
        keys.try_for_each(&mut find).is_err()
    }

    fn each(&mut self, each: &Loop, rest: &'a [Step]) -> Result<(), Halt> {
        let (driver, keys) = self.smallest(&each.cursors);
        // A loop of one turn leaves the sharing to the next, unless a memo spans that one.
        if self.may_share && (keys.keys() > 1 || self.plan.memos > 0) {
            self.may_share = false;
            match self.share(each, driver, rest) {
                Err(Halt::NewValue) => {}
                outcome => return outcome,
            }
        }
        match (each.gathers, rest) {
            (Some(source), [Step::LastSet(step)]) => {
                return self.gather(each, (driver, source), step);
            }
            _ if each.cursors.len() > 1 && keys.len() >= 8 => {
                self.each_in_blocks(each, driver, rest)?
            }
            _ => keys.try_for_each(&mut |key, rows| self.turn(each, driver, key, rows, rest))?,
        }
        self.keep_to_budget()
    }

    /// Looks up a block of keys before it takes their turns, so that the lookups wait for memory
    /// together, and the turns find what they need in the cache.
    #[inline(never)]
    fn each_in_blocks(
        &mut self,
        each: &Loop,
        driver: Cursor,
        rest: &'a [Step],
    ) -> Result<(), Halt> {
        const BLOCK: usize = 16;
        let (mut keys, mut rows, mut len) = ([0; BLOCK], [View::EMPTY; BLOCK], 0);
        let take_turns = |machine: &mut Self, keys: &[Id], rows: &[View<'a>]| {
            for &cursor in each.cursors.iter().filter(|&&it| it != driver) {
                machine.cursors[cursor].prefetch(keys);
            }
            (keys.iter().zip(rows))
                .try_for_each(|(&key, &rows)| machine.turn(each, driver, key, rows, rest))
        };
        self.cursors[driver].try_for_each(&mut |key, under| {
            (keys[len], rows[len]) = (key, under);
            len = (len + 1) % BLOCK;
            if len == 0 {
                take_turns(self, &keys, &rows)
            } else {
                Ok(())
            }
        })?;
        take_turns(self, &keys[..len], &rows[..len])
    }

    /// One turn of a loop. The driving cursor has `rows` under `key`.
    #[inline(always)]
    fn turn(
        &mut self,
        each: &Loop,
        driver: Cursor,
        key: Id,
        rows: View<'a>,
        rest: &'a [Step],
    ) -> Result<(), Halt> {
        self.counters.probes += 1;
        for &(comparison, register) in &each.comparisons {
            let bound = self.registers[register];
            if is_inline(key.max(bound)) && !compare(key, comparison, bound) {
                return Ok(());
            }
        }
        self.cursors[driver + 1] = rows;
        for &cursor in each.cursors.iter().filter(|&&it| it != driver) {
            let rows = self.cursors[cursor].get(key);
            if rows.is_empty() {
                return Ok(());
            }
            self.cursors[cursor + 1] = rows;
        }
        self.registers[each.variable] = key;
        self.run(rest)
    }

    /// Divides a loop among threads. If that fails, nothing has changed.
    #[inline(never)]
    fn share(&mut self, each: &Loop, cursor: Cursor, rest: &'a [Step]) -> Result<(), Halt> {
        const PARTS_PER_THREAD: usize = 4;
        let driver = self.cursors[cursor];
        let mut keys = Vec::new();
        driver.append_keys(&mut keys);
        let part = keys
            .len()
            .div_ceil(PARTS_PER_THREAD * rayon::current_num_threads());
        let run_part = |keys: &[Id]| {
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
            for &key in keys {
                machine.turn(each, cursor, key, driver.get(key), rest)?;
            }
            Ok(machine.outcome())
        };
        let before = self.budget.mark();
        let outcome =
            keys.par_chunks(part)
                .map(run_part)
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

    #[inline]
    pub(super) fn keep_to_budget(&mut self) -> Result<(), Halt> {
        match self.counters.work() - self.reported.work < CHECK_INTERVAL {
            true => Ok(()),
            false => self.report(),
        }
    }

    #[cold]
    fn report(&mut self) -> Result<(), Halt> {
        let interned = self.values.get().bytes() - self.interned_before;
        let now = Spending {
            facts: self.output.rows().len() as u64,
            bytes: (self.output.rows().bytes() + interned) as u64,
            work: self.counters.work(),
        };
        let reported = std::mem::replace(&mut self.reported, now);
        self.budget.report(reported, now).map_err(Halt::Limit)
    }
}

//! Runs the steps of a plan. It only reads tables, so threads can share its outermost loop.

use rustc_hash::FxHashMap;

use super::bands::SortedKeys;
use super::budget::{Budget, Spending};
use super::compute::Values;
use super::fold::Tally;
use super::memo::Memo;
use super::output::Output;
use crate::interrupt::POLL_INTERVAL;
use crate::plan::{Cursor, Plan, Register, Sink, Step};
use crate::settings::{Counters, Limit};
use crate::storage::{Id, Trie, View};
use crate::value::{AggregateKind, Small};
use crate::workers::worth_sharing;

/// Why the steps stopped early.
pub(super) enum Halt {
    /// The `Step::Exists` in progress has its match.
    Found,
    /// A thread that shares the interner has a value to add.
    NewValue,
    Limit(Limit),
}

pub(super) struct Machine<'a> {
    pub registers: &'a mut [Id],
    /// The value of each register that holds `NO_ID`.
    pub held: Vec<Small>,
    pub cursors: &'a mut [View<'a>],
    pub head: &'a [Register],
    pub values: Values<'a>,
    pub output: Output<'a>,
    pub counters: Counters,
    pub met_no_value: bool,
    pub tally: Tally,
    pub memos: Vec<Memo>,
    pub sorted_keys: SortedKeys,
    /// The keys under some root cursors, as bitmaps.
    pub sieves: FxHashMap<Cursor, Option<Trie>>,
    pub plan: &'a Plan,
    /// Whether the next loop is the outermost, and large enough for threads.
    pub may_share: bool,
    pub budget: &'a Budget<'a>,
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
            held: Vec::new(),
            sieves: FxHashMap::default(),
            sorted_keys: SortedKeys::default(),
            cursors,
            head,
            interned_before: values.get().bytes(),
            values,
            output,
            counters: Counters::default(),
            met_no_value: false,
            tally: Tally::new(AggregateKind::Count),
            memos: (0..plan.memos).map(|_| Memo::default()).collect(),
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

    pub fn outcome(&mut self) -> Outcome {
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
                Step::Each(each) => match self.only_turn(each) {
                    Some(succeeds) => succeeds,
                    None => return self.each(each, rest),
                },
                Step::Check(condition) => self.check(condition)?,
                Step::Meet(cursors) => {
                    self.keep_to_budget()?;
                    self.meet(cursors)
                }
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
        // A loop whose turns all fail after a costly step reaches no other look at the budget.
        self.keep_to_budget()?;
        Ok(match step {
            Step::Assign(variable, operand) => self.assign(*variable, operand)?,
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
                self.memos[memo].forget();
                true
            }
            Step::Distinct(memo, registers) => {
                let key = registers.iter().map(|&it| self.registers[it]).collect();
                self.memos[*memo].may_be_new(key)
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
    #[inline(always)]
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
        if let (&[a, b], View::Flat(columns)) = (cursors, keys)
            && let View::Bitmap(other) = self.cursors[a + b - driver]
            && keys.width() == 1
        {
            let at = columns.first().iter().position(|&key| other.contains(key));
            self.counters.probes += at.map_or(columns.len(), |at| at + 1) as u64;
            return at.is_some();
        }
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

    #[inline]
    pub(super) fn keep_to_budget(&mut self) -> Result<(), Halt> {
        match self.counters.work() - self.reported.work < POLL_INTERVAL {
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

//! A plan: nested loops, written as a list. Each step runs the rest of the list once for each way
//! in which it succeeds.

use smallvec::SmallVec;

use super::band::Band;
use super::query::{Condition, Operand, Register, Source};
use crate::storage::Order;
use crate::value::{AggregateKind, Comparison};

/// A place in an atom's trie. An atom has a cursor for each depth, and they are consecutive.
pub(crate) type Cursor = usize;
pub(crate) type Comparisons = SmallVec<[(Comparison, Register); 2]>;
pub(crate) type Cursors = SmallVec<[Cursor; 4]>;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub inputs: Vec<Input>,
    pub steps: Vec<Step>,
    pub cursors: usize,
    /// How many memos the steps use, for `Distinct` and `Fold`.
    pub memos: usize,
    /// Whether a memo outlives a turn of the outermost loop, so that threads cannot share the loop.
    pub is_sequential: bool,
    /// For each register, whether a step needs the id of its value. Any other that is assigned
    /// need not be interned.
    pub needs_id: Vec<bool>,
    /// In probes, roughly.
    pub cost: f64,
}

/// A table, and the cursor that starts at its root.
#[derive(Debug)]
pub(crate) struct Input {
    pub source: Source,
    pub order: Order,
    pub cursor: Cursor,
    /// The size that the plan assumes.
    pub rows: usize,
}

#[derive(Debug)]
pub(crate) enum Step {
    /// Sets the next cursor to the rows under `key`. Fails if there are none and some are `needed`.
    Descend {
        cursor: Cursor,
        key: Register,
        needed: bool,
    },
    /// Succeeds if the cursor has no rows, or if not `empty`, has some.
    Is {
        cursor: Cursor,
        empty: bool,
    },
    /// Binds `variable` to each key that all the cursors have, and descends in each.
    Each(Loop),
    Check(Condition),
    Assign(Register, Operand),
    /// Binds the register to each distinct member of a collection.
    Members(Register, Operand),
    Fold(Box<Grouping>),
    /// Succeeds once if these steps reach their `Sink::Found`.
    Exists(Vec<Step>),
    /// Succeeds if the cursors have a key in common.
    Meet(Cursors),
    /// Empties a memo.
    Forget(usize),
    /// Succeeds if the memo has not yet seen these registers as they are.
    Distinct(usize, SmallVec<[Register; 4]>),
    /// Takes the last variable's values as one set, in place of an `Each` and the steps after it.
    LastSet(Box<LastSet>),
    Sink(Sink),
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub variable: Register,
    pub cursors: Cursors,
    /// Later steps check these, with the variable on the left. Among small integers they are
    /// tried here first, since that is cheaper than a lookup.
    pub comparisons: Comparisons,
    pub band: Option<Box<Band>>,
    pub over_sets: Option<SetLoop>,
}

/// A loop that does nothing but hand whole sets to the head.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SetLoop {
    /// Adds the sets under this cursor to the union for one key.
    Gather(Cursor),
    /// Gives one set to each of many keys.
    Scatter,
}

#[derive(Debug)]
pub(crate) enum Sink {
    /// Concludes the head.
    Head,
    Found,
    /// Adds to the fold in progress, once for each combination of the rows left under `repeats`.
    Tally {
        target: Option<Operand>,
        repeats: Cursors,
    },
}

#[derive(Debug)]
pub(crate) struct LastSet {
    pub within: Cursors,
    pub without: Cursors,
    /// Sets to keep, or with `false` to drop, that depend only on the key of the head. They are
    /// applied once, to the union for that key. Those to keep are also at the end of `within`.
    pub by_key: SmallVec<[(Cursor, bool); 2]>,
    /// Whether the first of `within` is all that changes from one set of a key to the next.
    pub is_union: bool,
    /// Each value must stand on the left of these.
    pub comparisons: Comparisons,
    pub sink: Sink,
}

#[derive(Debug)]
pub(crate) struct Grouping {
    pub kind: AggregateKind,
    pub keys: Vec<Register>,
    pub result: Register,
    /// Whether `result` has a value already, which is then tested.
    pub is_test: bool,
    /// Keeps the result for each group, if a group can come up twice.
    pub memo: Option<usize>,
    pub steps: Vec<Step>,
}

impl Step {
    /// The variable that this step loops over.
    pub(super) fn loop_variable(&self) -> Option<Register> {
        match self {
            Self::Each(Loop { variable, .. }) | Self::Members(variable, _) => Some(*variable),
            _ => None,
        }
    }

    /// Visits the registers that this reads as ids.
    pub(super) fn for_each_id(&self, visit: &mut impl FnMut(Register)) {
        match self {
            Self::Descend { key, .. } => visit(*key),
            Self::Distinct(_, registers) => registers.iter().copied().for_each(visit),
            Self::LastSet(set) => set.comparisons.iter().for_each(|it| visit(it.1)),
            Self::Exists(steps) => steps.iter().for_each(|it| it.for_each_id(visit)),
            Self::Fold(fold) => {
                fold.keys
                    .iter()
                    .chain([&fold.result])
                    .for_each(|&it| visit(it));
                fold.steps.iter().for_each(|it| it.for_each_id(visit));
            }
            Self::Is { .. }
            | Self::Each(_)
            | Self::Check(_)
            | Self::Assign(..)
            | Self::Members(..)
            | Self::Meet(_)
            | Self::Forget(_)
            | Self::Sink(_) => {}
        }
    }
}

impl Plan {
    /// Whether the stack has room for a block of turns in each loop.
    pub fn is_shallow(&self) -> bool {
        self.cursors <= 128
    }

    pub(super) fn add_memo(&mut self) -> usize {
        self.memos += 1;
        self.memos - 1
    }
}

impl LastSet {
    /// Whether the set is simply one cursor's.
    pub fn is_plain(&self) -> bool {
        self.within.len() == 1 && self.without.is_empty() && self.comparisons.is_empty()
    }
}

//! Finds the innermost loops that can be done as operations on whole sets.

use smallvec::SmallVec;

use super::estimate::Goal;
use super::query::{Condition, Operand, Register};
use super::sequence::{Sequencer, Walk};
use super::steps::{Cursor, Cursors, LastSet, Loop, SetLoop, Sink, Step};
use crate::value::Comparison;

impl Condition {
    /// This as a comparison of `variable`, on the left, with another register.
    pub(super) fn as_bound_on(&self, variable: Register) -> Option<(Comparison, Register)> {
        let &Self::Compare(Operand::Register(left), comparison, Operand::Register(right)) = self
        else {
            return None;
        };
        let converse = comparison.converse()?;
        match (left == variable, right == variable) {
            (true, false) => Some((comparison, right)),
            (false, true) => Some((converse, left)),
            _ => None,
        }
    }
}

impl Sequencer<'_> {
    /// The atom whose last column `cursor` is at.
    fn ending(&self, cursor: Cursor) -> Option<&Walk> {
        (self.walks.iter()).find(|it| it.cursor() == cursor + 1 && !it.has_wildcard)
    }

    /// The innermost loop and all after it as operations on sets, and where that loop is.
    pub(super) fn last_set(&self) -> Option<(usize, LastSet)> {
        let at = (self.steps.iter()).rposition(|it| it.step.loop_variable().is_some())?;
        let Step::Each(Loop {
            variable,
            cursors,
            band: None,
            ..
        }) = &self.steps[at].step
        else {
            return None;
        };
        let key = match self.problem.goal {
            Goal::Head([key @ .., last]) if last == variable && !key.contains(last) => Some(key),
            Goal::Count => None,
            Goal::Head(_) | Goal::Target(_) => return None,
        };
        let is_by_key = |cursor: Cursor| {
            let (_, prefix) = self.ending(cursor)?.keys.split_last()?;
            Some(key.is_some_and(|key| {
                prefix
                    .iter()
                    .all(|it| self.ranks[*it] == 0 || key.contains(it))
            }))
        };
        let mut set = LastSet {
            within: Cursors::new(),
            without: Cursors::new(),
            by_key: SmallVec::new(),
            is_union: false,
            comparisons: SmallVec::new(),
            sink: Sink::Head,
        };
        for &cursor in cursors {
            match is_by_key(cursor)? {
                true => set.by_key.push((cursor, true)),
                false => set.within.push(cursor),
            }
        }
        let varying = set.within.len();
        set.within
            .extend(set.by_key.iter().map(|&(cursor, _)| cursor));
        if varying != 1 {
            set.by_key.clear();
        }
        for placed in &self.steps[at + 1..] {
            match &placed.step {
                &Step::Descend {
                    cursor,
                    key,
                    needed: false,
                } if key == *variable => match is_by_key(cursor)? {
                    true => set.by_key.push((cursor, false)),
                    false => set.without.push(cursor),
                },
                Step::Is { .. } => {}
                Step::Check(condition) => set.comparisons.push(condition.as_bound_on(*variable)?),
                _ => return None,
            }
        }
        set.is_union =
            key.is_some() && varying == 1 && set.without.is_empty() && set.comparisons.is_empty();
        Some((at, set))
    }

    /// If the last step so far is a loop that only chooses the sets or the keys for `set`, tells
    /// it so.
    pub(super) fn mark_set_loop(&mut self, set: &LastSet, head: &[Register]) {
        let Some(Step::Each(each)) = self.steps.last_mut().map(|it| &mut it.step) else {
            return;
        };
        let source = (each.cursors.iter().copied()).find(|&it| it + 1 == set.within[0]);
        if each.band.is_some() {
            return;
        }
        each.over_sets = match (source, head.contains(&each.variable)) {
            (Some(source), false) if set.is_union => Some(SetLoop::Gather(source)),
            (None, true) if set.is_plain() && set.by_key.is_empty() => Some(SetLoop::Scatter),
            _ => None,
        };
    }
}

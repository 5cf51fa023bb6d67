//! Early projection. A variable that no later step reads must not make those steps run again.

use std::ops::Range;

use smallvec::SmallVec;

use super::query::Register;
use super::steps::{Plan, Sink, Step};

/// A step, with the registers that it depends on, directly or through a cursor.
pub(super) struct Placed {
    pub step: Step,
    pub reads: SmallVec<[Register; 4]>,
    pub binds: Option<Register>,
}

/// `steps` must end in a sink that ignores repeats.
pub(super) fn project(steps: Vec<Placed>, registers: usize, plan: &mut Plan) -> Vec<Step> {
    let mut last_read = vec![0; registers];
    for (at, placed) in steps.iter().enumerate() {
        for &register in placed.reads.iter().chain(&placed.binds) {
            last_read[register] = at;
        }
    }
    let count = steps.len();
    let mut projector = Projector {
        last_read,
        binds: steps.iter().map(|placed| placed.binds).collect(),
        steps: steps.into_iter(),
        plan,
    };
    projector.block(0..count, true)
}

struct Projector<'a> {
    last_read: Vec<usize>,
    binds: Vec<Option<Register>>,
    steps: std::vec::IntoIter<Placed>,
    plan: &'a mut Plan,
}

impl Projector<'_> {
    /// The end of the fewest steps from `start` on whose variables no later step reads.
    fn closed_from(&self, start: usize) -> usize {
        let (mut next, mut end) = (start, start + 1);
        while next < end {
            end = end.max(self.binds[next].map_or(0, |it| self.last_read[it] + 1));
            next += 1;
        }
        end
    }

    fn block(&mut self, range: Range<usize>, is_outermost: bool) -> Vec<Step> {
        let mut block: Vec<Step> = Vec::with_capacity(range.len());
        // Each variable bound in this block, and its step's place in `block`.
        let mut bound: Vec<(Register, usize)> = Vec::new();
        let mut forgets = Vec::new();
        let (mut at, mut dead_before) = (range.start, 0);
        while at < range.end {
            let is_loop = self.steps.as_slice()[0].step.loop_variable().is_some();
            if is_loop && (is_outermost || at > range.start) {
                let end = self.closed_from(at);
                if end < range.end {
                    let mut inner = self.block(at..end, false);
                    if let [Step::Each(each)] = &inner[..] {
                        block.push(Step::Meet(each.cursors.clone()));
                    } else {
                        inner.push(Step::Sink(Sink::Found));
                        block.push(Step::Exists(inner));
                    }
                    at = end;
                    continue;
                }
            }
            let is_dead = |&&(it, place): &&(Register, usize)| {
                self.last_read[it] < at && block[place].loop_variable().is_some()
            };
            let dead = bound.iter().filter(is_dead).count();
            if is_loop && dead > std::mem::replace(&mut dead_before, dead) {
                let first = bound.iter().position(|it| is_dead(&it)).unwrap_or(0);
                let inner = bound[first..].iter().map(|&(variable, _)| variable);
                let live: SmallVec<_> = inner.filter(|&it| self.last_read[it] >= at).collect();
                if !live.spilled() {
                    let (memo, place) = (self.plan.add_memo(), bound[first].1);
                    let is_first_loop =
                        block[..place].iter().all(|it| it.loop_variable().is_none());
                    self.plan.is_sequential |= is_outermost && is_first_loop;
                    forgets.push((place, memo));
                    block.push(Step::Distinct(memo, live));
                }
            }
            let placed = self.steps.next().expect("the range lies within the steps");
            bound.extend(placed.binds.map(|variable| (variable, block.len())));
            block.push(placed.step);
            at += 1;
        }
        forgets.sort_unstable();
        for (place, memo) in forgets.into_iter().rev() {
            block.insert(place, Step::Forget(memo));
        }
        block
    }
}

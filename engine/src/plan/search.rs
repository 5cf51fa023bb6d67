//! Finds a cheap order of the variables by branch and bound, most promising branch first. The
//! search never takes much longer than running the best plan found so far would.

use smallvec::smallvec;

use super::estimate::{Estimate, Goal, Problem};
use super::query::Register;
use crate::interrupt::Poller;
use crate::settings::Limit;

/// About what one step of the search costs, in probes.
const STEP_COST: f64 = 40.0;
const MOST_STEPS: f64 = 2000.0;

/// The cheapest estimate found, and its total cost.
pub(super) fn cheapest(problem: &Problem, poller: &Poller) -> Result<(Estimate, f64), Limit> {
    let none_deferred = || smallvec![false; problem.body.patterns().count()];
    let best = branch_and_bound(problem, Estimate::start(problem, none_deferred()), poller)?;
    Ok(match problem.goal {
        Goal::Head(head) if best.1 > MOST_STEPS * STEP_COST => {
            let other = head_first(
                problem,
                head,
                Estimate::start(problem, none_deferred()),
                poller,
            )?;
            if other.1 < best.1 { other } else { best }
        }
        Goal::Head(_) | Goal::Count | Goal::Target(_) => best,
    })
}

fn promise(partial: &Estimate) -> f64 {
    partial.cost + 2.0 * partial.rows
}

/// With the head bound first, the other loops end at their first match. That saving shows only
/// with the last variable, so the bound may have cut this order off.
fn head_first(
    problem: &Problem,
    head: &[Register],
    mut partial: Estimate,
    poller: &Poller,
) -> Result<(Estimate, f64), Limit> {
    loop {
        poller.spend(STEP_COST as u64 * partial.open(problem).count() as u64)?;
        let lacks_head = partial.open(problem).any(|it| head.contains(&it));
        let next = (partial.open(problem)).filter(|it| !lacks_head || head.contains(it));
        let children = next.map(|variable| partial.with(problem, variable));
        match children.min_by(|a, b| promise(a).total_cmp(&promise(b))) {
            Some(child) => partial = child,
            None => return Ok(with_cheapest_indexes(problem, partial)),
        }
    }
}

fn branch_and_bound(
    problem: &Problem,
    start: Estimate,
    poller: &Poller,
) -> Result<(Estimate, f64), Limit> {
    let mut stack = vec![start];
    let mut best: Option<(Estimate, f64)> = None;
    let mut steps = 0.0;
    while let Some(partial) = stack.pop() {
        if let Some((_, least)) = best {
            if steps > MOST_STEPS.min(least / STEP_COST) {
                break;
            } else if partial.open(problem).next().is_some() && partial.cost >= least {
                continue;
            }
        }
        let first_child = stack.len();
        for variable in partial.open(problem) {
            stack.push(partial.with(problem, variable));
            steps += 1.0;
            poller.spend(STEP_COST as u64)?;
        }
        if stack.len() == first_child {
            let (complete, cost) = with_cheapest_indexes(problem, partial);
            if best.as_ref().is_none_or(|(_, least)| cost < *least) {
                best = Some((complete, cost));
            }
            continue;
        }
        stack[first_child..].sort_by(|a, b| promise(a).total_cmp(&promise(b)));
        // A very long rule keeps few alternatives, so that memory stays linear in its depth.
        stack.truncate(first_child + 6);
        stack[first_child..].reverse();
    }
    Ok(best.expect("the first descent reaches a complete order"))
}

/// Leaves out each index that would cost more to build than it saves.
fn with_cheapest_indexes(problem: &Problem, mut best: Estimate) -> (Estimate, f64) {
    let mut least = best.total(problem);
    for pattern in best.deferrable(problem).into_iter().take(8) {
        let mut deferred = best.deferred.clone();
        deferred[pattern] = true;
        let mut other = Estimate::start(problem, deferred);
        (best.loops.iter()).for_each(|&variable| other.each(problem, variable));
        let cost = other.total(problem);
        if cost < least {
            (best, least) = (other, cost);
        }
    }
    (best, least)
}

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
    let best = branch_and_bound(problem, &[], MOST_STEPS, poller)?;
    Ok(match problem.goal {
        // With the head bound first, the other loops end at their first match. That saving shows
        // only with the last variable, so the bound or the limit on steps may have hidden it.
        Goal::Head(head) if best.1 > MOST_STEPS * STEP_COST => {
            let other = branch_and_bound(problem, head, 0.0, poller)?;
            if other.1 < best.1 { other } else { best }
        }
        Goal::Head(_) | Goal::Count | Goal::Target(_) => best,
    })
}

fn promise(partial: &Estimate) -> f64 {
    partial.cost + 2.0 * partial.rows
}

/// Searches the orders that bind the variables of `leading` before any other. The first descent,
/// which is greedy, is finished however many steps it takes.
fn branch_and_bound(
    problem: &Problem,
    leading: &[Register],
    most_steps: f64,
    poller: &Poller,
) -> Result<(Estimate, f64), Limit> {
    let none_deferred = smallvec![false; problem.body.patterns().count()];
    let mut stack = vec![Estimate::start(problem, none_deferred)];
    let mut best: Option<(Estimate, f64)> = None;
    let mut steps = 0.0;
    while let Some(partial) = stack.pop() {
        if let Some((_, least)) = best {
            if steps > most_steps.min(least / STEP_COST) {
                break;
            } else if partial.open(problem).next().is_some() && partial.cost >= least {
                continue;
            }
        }
        let first_child = stack.len();
        let must_lead =
            !leading.is_empty() && partial.open(problem).any(|it| leading.contains(&it));
        for variable in (partial.open(problem)).filter(|it| !must_lead || leading.contains(it)) {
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

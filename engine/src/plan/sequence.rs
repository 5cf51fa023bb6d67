//! Writes out the steps for an order of the variables. Each test comes as early as it can.

use smallvec::SmallVec;

use super::Scope;
use super::band::Band;
use super::estimate::{Flags, Goal, Problem, Ready};
use super::projection::{Placed, project};
use super::query::{Body, Condition, Fold, Operand, Pattern, Query, Register};
use super::search::cheapest;
use super::steps::{Cursor, Cursors, Grouping, Input, Loop, Plan, Sink, Step};
use crate::interrupt::{Interrupt, Poller};
use crate::settings::Limit;
use crate::value::AggregateKind;

/// `runs` runs are expected to share the cost of a new index.
pub(crate) fn plan(
    query: &Query,
    scope: Scope,
    runs: f64,
    interrupt: &Interrupt,
) -> Result<Plan, Limit> {
    let mut plan = Plan::default();
    let given = (0..query.registers()).map(|it| it >= query.variables);
    let problem = Problem::new(
        &query.body,
        Goal::Head(&query.head),
        given.collect(),
        query.variables,
        scope,
        runs,
    );
    (plan.steps, plan.cost) = sequence(&problem, &mut plan, &Poller::new(interrupt))?;
    let mut needs_id = vec![false; query.registers()];
    let mut note = |register: Register| needs_id[register] = true;
    query.head.iter().copied().for_each(&mut note);
    plan.steps.iter().for_each(|it| it.for_each_id(&mut note));
    Ok(Plan { needs_id, ..plan })
}

/// What happens next, apart from moving cursors.
enum Event<'a> {
    Loop(Register),
    Condition(&'a Condition, Ready<'a>),
    Fold(&'a Fold),
}

/// The events in order, and for each register the number of events that it takes to bind it.
fn schedule<'a>(body: &'a Body, given: &Flags, loops: &[Register]) -> (Vec<Event<'a>>, Vec<usize>) {
    const UNBOUND: usize = usize::MAX - 1;
    let mut ranks: Vec<_> = given
        .iter()
        .map(|&it| if it { 0 } else { UNBOUND })
        .collect();
    let mut conditions: Vec<_> = body.conditions.iter().collect();
    let mut folds: Vec<_> = body.folds.iter().collect();
    let (mut events, mut loops) = (Vec::new(), loops.iter());
    loop {
        let is_bound = |register: Register| ranks[register] != UNBOUND;
        let ready = conditions
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it.ready(&is_bound)?)));
        let check_first = |(_, ready): &(usize, Ready)| !matches!(ready, Ready::Check);
        let has_keys = |fold: &&Fold| fold.keys.iter().copied().all(is_bound);
        let (event, output) = if let Some((at, ready)) = ready.min_by_key(check_first) {
            let output = match ready {
                Ready::Check => None,
                Ready::Assign(variable, _) | Ready::Members(variable, _) => Some(variable),
            };
            (Event::Condition(conditions.remove(at), ready), output)
        } else if let Some(at) = folds.iter().position(has_keys) {
            let fold = folds.remove(at);
            (Event::Fold(fold), Some(fold.result))
        } else if let Some(&variable) = loops.next() {
            (Event::Loop(variable), Some(variable))
        } else {
            assert!(
                conditions.is_empty() && folds.is_empty(),
                "the rule is safe"
            );
            return (events, ranks);
        };
        events.push(event);
        if let Some(variable) = output {
            ranks[variable] = ranks[variable].min(events.len());
        }
    }
}

/// The progress of one atom through its trie.
pub(super) struct Walk {
    /// The registers of the columns, in the trie's order, up to the first wildcard.
    pub keys: SmallVec<[Register; 4]>,
    pub has_wildcard: bool,
    negated: bool,
    root: Cursor,
    depth: usize,
}

impl Walk {
    pub fn cursor(&self) -> Cursor {
        self.root + self.depth
    }

    fn passed(&self) -> impl Iterator<Item = Register> {
        self.keys[..self.depth].iter().copied()
    }
}

pub(super) struct Sequencer<'a> {
    pub problem: &'a Problem<'a>,
    plan: &'a mut Plan,
    /// See `schedule`.
    pub ranks: Vec<usize>,
    pub walks: Vec<Walk>,
    pub steps: Vec<Placed>,
    /// The variables of the loops that are open.
    loops: Vec<Register>,
}

/// Returns the steps and their cost. `plan` gains their inputs, cursors and memos.
fn sequence(
    problem: &Problem,
    plan: &mut Plan,
    poller: &Poller,
) -> Result<(Vec<Step>, f64), Limit> {
    let (estimate, cost) = cheapest(problem, poller)?;
    let (events, ranks) = schedule(problem.body, &problem.given, &estimate.loops);
    let mut sequencer = Sequencer {
        problem,
        plan,
        ranks,
        walks: Vec::new(),
        steps: Vec::new(),
        loops: Vec::new(),
    };
    for (index, pattern) in problem.body.patterns().enumerate() {
        let negated = index >= problem.body.atoms.len();
        sequencer.open(pattern, negated, estimate.deferred[index]);
    }
    sequencer.advance(0);
    for (index, event) in events.into_iter().enumerate() {
        match event {
            Event::Loop(variable) => sequencer.each(variable, estimate.banded.contains(&variable)),
            Event::Condition(condition, ready) => sequencer.condition(condition, ready),
            Event::Fold(fold) => sequencer.fold(fold, index, poller)?,
        }
        sequencer.advance(index + 1);
    }
    Ok((sequencer.finish(), cost))
}

impl Sequencer<'_> {
    fn push(
        &mut self,
        step: Step,
        reads: impl IntoIterator<Item = Register>,
        binds: Option<Register>,
    ) {
        self.loops.extend(step.loop_variable());
        let reads = reads.into_iter().collect();
        self.steps.push(Placed { step, reads, binds });
    }

    fn open(&mut self, pattern: &Pattern, negated: bool, deferred: bool) {
        let rank = |register: Register| if deferred { 0 } else { self.ranks[register] };
        let (order, _) = self.problem.order(pattern, rank);
        let keys = order.iter().map_while(|&it| pattern.columns[it as usize]);
        let walk = Walk {
            keys: keys.collect(),
            has_wildcard: pattern.columns.contains(&None),
            negated,
            root: self.plan.cursors,
            depth: 0,
        };
        let cursor = walk.root;
        if walk.keys.is_empty() {
            let empty = negated;
            self.push(Step::Is { cursor, empty }, [], None);
        }
        self.plan.cursors += walk.keys.len() + 1;
        self.plan.inputs.push(Input {
            source: pattern.source,
            order,
            cursor,
            rows: self.problem.scope.table(pattern.source).len(),
        });
        self.walks.push(walk);
    }

    /// Descends by every key that the first `events` events have bound.
    fn advance(&mut self, events: usize) {
        let mut walks = std::mem::take(&mut self.walks);
        for walk in &mut walks {
            while let Some(&key) = walk
                .keys
                .get(walk.depth)
                .filter(|&&it| self.ranks[it] <= events)
            {
                let (cursor, needed) = (walk.cursor(), !walk.negated);
                walk.depth += 1;
                self.push(
                    Step::Descend {
                        cursor,
                        key,
                        needed,
                    },
                    walk.passed(),
                    None,
                );
                if walk.negated && walk.depth == walk.keys.len() {
                    let (cursor, empty) = (walk.cursor(), true);
                    self.push(Step::Is { cursor, empty }, walk.passed(), None);
                }
            }
        }
        self.walks = walks;
    }

    fn each(&mut self, variable: Register, is_banded: bool) {
        let (mut cursors, mut reads, mut paths) = (Cursors::new(), Vec::new(), Vec::new());
        for walk in &mut self.walks {
            if !walk.negated && walk.keys.get(walk.depth) == Some(&variable) {
                cursors.push(walk.cursor());
                reads.extend(walk.passed());
                paths.extend(is_banded.then(|| walk.passed().collect()));
                walk.depth += 1;
            }
        }
        let conditions = self.problem.body.conditions.iter();
        let comparisons = conditions.filter_map(|it| it.as_bound_on(variable));
        let is_known = |it: Register| self.ranks[it] < self.ranks[variable];
        let bounds = is_banded.then(|| self.problem.band(variable, is_known));
        let each = Loop {
            band: bounds
                .flatten()
                .map(|bounds| Box::new(Band { bounds, paths })),
            variable,
            cursors,
            comparisons: comparisons
                .filter(|&(_, it)| self.ranks[it] < self.ranks[variable])
                .collect(),
            over_sets: None,
        };
        self.push(Step::Each(each), reads, Some(variable));
    }

    fn condition(&mut self, condition: &Condition, ready: Ready) {
        let mut reads = Vec::new();
        condition.for_each(&mut |register| reads.push(register));
        let (step, binds) = match ready {
            Ready::Check => (Step::Check(condition.clone()), None),
            Ready::Assign(it, value) => (Step::Assign(it, value.clone()), Some(it)),
            Ready::Members(it, collection) => (Step::Members(it, collection.clone()), Some(it)),
        };
        self.push(step, reads, binds);
    }

    fn fold(&mut self, fold: &Fold, events: usize, poller: &Poller) -> Result<(), Limit> {
        let mut given = self.problem.given.clone();
        fold.keys.iter().for_each(|&key| given[key] = true);
        let goal = fold.target.as_ref().map_or(Goal::Count, Goal::Target);
        // With keys, the fold runs once for each group, and all those runs share an index.
        let runs = self.problem.runs * if fold.keys.is_empty() { 1.0 } else { 64.0 };
        let problem = Problem::new(
            &fold.body,
            goal,
            given,
            self.problem.variables,
            self.problem.scope,
            runs,
        );
        let (steps, _) = sequence(&problem, self.plan, poller)?;
        let is_free = fold.kind == AggregateKind::Count
            && steps.iter().all(|step| step.loop_variable().is_none())
            && !matches!(steps.last(), Some(Step::LastSet(it)) if !it.is_plain());
        let recurs = self.loops.iter().any(|it| !fold.keys.contains(it));
        let memo = (recurs && !is_free).then(|| {
            self.plan.is_sequential |= !fold.keys.contains(&self.loops[0]);
            self.plan.add_memo()
        });
        let is_test = self.ranks[fold.result] <= events;
        let grouping = Grouping {
            kind: fold.kind,
            keys: fold.keys.clone(),
            result: fold.result,
            is_test,
            memo,
            steps,
        };
        let reads = fold.keys.iter().copied().chain([fold.result]);
        let binds = (!is_test).then_some(fold.result);
        self.push(Step::Fold(Box::new(grouping)), reads, binds);
        Ok(())
    }

    fn finish(mut self) -> Vec<Step> {
        let open = self
            .walks
            .iter()
            .filter(|it| it.has_wildcard && !it.negated);
        let tally = |target: Option<&Operand>| Sink::Tally {
            target: target.cloned(),
            repeats: open.map(Walk::cursor).collect(),
        };
        let (sink, head) = match self.problem.goal {
            Goal::Head(head) => (Sink::Head, head),
            Goal::Count => (tally(None), &[][..]),
            Goal::Target(target) => (tally(Some(target)), &[][..]),
        };
        match self.last_set() {
            Some((at, mut set)) => {
                set.sink = sink;
                let reads: Vec<_> = self.steps.drain(at..).flat_map(|it| it.reads).collect();
                let reads = reads.into_iter().chain(head.iter().copied());
                self.mark_set_loop(&set, head);
                self.push(Step::LastSet(Box::new(set)), reads, None);
            }
            None => self.push(Step::Sink(sink), head.iter().copied(), None),
        }
        match self.problem.goal {
            Goal::Head(_) => project(self.steps, self.ranks.len(), self.plan),
            Goal::Count | Goal::Target(_) => self.steps.into_iter().map(|it| it.step).collect(),
        }
    }
}

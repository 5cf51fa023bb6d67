//! A query with its plan, which is made again when the sizes that it assumed no longer hold.

use std::borrow::Cow;

use super::budget::Budget;
use super::compute::Values;
use super::machine::{Machine, Outcome};
use super::output::{Buffers, Output};
use crate::plan::{Input, Plan, Query, Scope, Source, Step, plan};
use crate::settings::{Counters, Limit};
use crate::storage::{Interner, Order, Selection, Table, Trie, View};
use crate::workers::Workers;

/// How far a size or the number of runs may move before the plan is made again.
const DRIFT: usize = 4;
/// Sizes below this are all the same to a plan.
const SMALL: usize = 8;

/// What a run works with.
pub(super) struct Means<'a> {
    /// Rows that need not be concluded again.
    pub known: &'a Trie,
    pub values: &'a mut Interner,
    pub buffers: &'a mut Buffers,
    pub workers: &'a Workers,
    pub budget: &'a Budget<'a>,
}

pub(super) struct Join<'a> {
    query: Cow<'a, Query>,
    /// See `Query::as_projection`.
    projection: Option<(Source, Selection)>,
    plan: Option<Plan>,
    /// The runs so far and those expected, which share the cost of an index.
    runs: usize,
    runs_when_planned: usize,
}

impl<'a> Join<'a> {
    pub fn new(query: Cow<'a, Query>, expected_runs: usize) -> Self {
        Self {
            projection: query.as_projection(),
            query,
            plan: None,
            runs: expected_runs,
            runs_when_planned: 0,
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = (Source, &Order)> {
        let inputs = self.plan.iter().flat_map(|plan| &plan.inputs);
        inputs.map(|input| (input.source, &input.order))
    }

    pub fn can_match(&self, scope: Scope) -> bool {
        (self.query.body.atoms.iter()).all(|atom| !scope.table(atom.source).is_empty())
    }

    /// Asks for the memory that a run would read first, if the seed is one row. In a long
    /// recursion, that is most of what a round waits for.
    pub fn prefetch(&self, scope: Scope) {
        let Some(Plan { inputs, steps, .. }) = &self.plan else {
            return;
        };
        let Some(Step::Each(first)) = steps.first() else {
            return;
        };
        let mut inputs = (inputs.iter()).filter(|it| first.cursors.contains(&it.cursor));
        let is_seed = |it: &&Input| it.source == Source::Seed && it.order.is_sorted();
        if inputs.clone().any(|it| is_seed(&it))
            && let Some(other) = inputs.find(|it| it.source != Source::Seed)
            && let Some(rows) = scope.table(other.source).ready(&other.order)
        {
            rows.prefetch_one(scope.seed.rows().view().bounds().0);
        }
    }

    pub fn run(&mut self, scope: Scope, means: Means) -> Result<Outcome, Limit> {
        if let Some((source, selection)) = &self.projection {
            let table = scope.table(*source);
            let width = self.query.body.atoms[0].columns.len();
            return Ok((means.workers).run(table.len(), || {
                project(table, width, selection, means.known)
            }));
        }
        if !self.is_planned_for(scope) {
            let interrupt = &means.budget.settings.interrupt;
            self.plan = Some(plan(&self.query, scope, self.runs as f64, interrupt)?);
            self.runs_when_planned = self.runs;
        }
        self.runs += 1;
        let plan = self.plan.as_ref().expect("it has just been made");
        (means.workers).run(plan.cost as usize, || {
            execute(&self.query, plan, scope, means)
        })
    }

    fn is_planned_for(&self, scope: Scope) -> bool {
        let is_near = |a: usize, b: usize| a.max(b) < DRIFT * a.min(b);
        self.plan.as_ref().is_some_and(|plan| {
            is_near(self.runs, self.runs_when_planned)
                && (plan.inputs.iter())
                    .all(|it| is_near(it.rows + SMALL, scope.table(it.source).len() + SMALL))
        })
    }
}

/// A copy shares the rows of its table, and so takes no time.
fn project(table: &Table, width: usize, selection: &Selection, known: &Trie) -> Outcome {
    let columns = &selection.columns;
    let is_permutation =
        columns.len() == width && (0..width as u32).all(|it| columns.contains(&it));
    let (mut rows, probes) = match is_permutation.then(|| table.ready(columns)).flatten() {
        _ if !selection.unless.is_empty() => {
            (Trie::selection(table.rows().view(), selection), table.len())
        }
        Some(rows) => (rows.to_trie(), 1),
        None => (Trie::projection(table.rows().view(), columns), table.len()),
    };
    let counters = Counters {
        probes: probes as u64,
        produced: rows.len() as u64,
        ..Counters::default()
    };
    rows.remove_all(known.view());
    Outcome {
        rows,
        counters,
        met_no_value: false,
    }
}

/// `len` items: on the stack if they fit, since a long recursion has very many small runs.
fn room<'a, T: Copy>(stack: &'a mut [T], heap: &'a mut Vec<T>, len: usize) -> &'a mut [T] {
    if len <= stack.len() {
        return &mut stack[..len];
    }
    heap.resize(len, stack[0]);
    heap
}

fn execute(query: &Query, plan: &Plan, scope: Scope, means: Means) -> Result<Outcome, Limit> {
    let (mut stack, mut heap) = ([0; 16], Vec::new());
    let registers = room(&mut stack, &mut heap, query.registers());
    registers[query.variables..].copy_from_slice(&query.constants);
    let (mut stack, mut heap) = ([View::EMPTY; 12], Vec::new());
    let cursors = room(&mut stack, &mut heap, plan.cursors);
    let mut indexed = 0;
    for input in &plan.inputs {
        let table = scope.table(input.source);
        cursors[input.cursor] = table.ready(&input.order).unwrap_or_else(|| {
            indexed += table.len() as u64;
            table.ordered(&input.order)
        });
    }
    let output = Output::new(query.head.len(), means.known.view(), means.buffers);
    let values = Values::Own(means.values);
    let memory = (registers, cursors);
    let mut outcome =
        Machine::new(plan, &query.head, memory, values, output, means.budget).run_plan()?;
    outcome.counters.indexed += indexed;
    Ok(outcome)
}

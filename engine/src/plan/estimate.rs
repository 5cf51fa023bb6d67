//! The cost model: what binding the variables in some order would take, in probes, if the columns
//! of each table were uniform and independent.

use smallvec::{SmallVec, smallvec};

use super::Scope;
use super::band::{Bound, FEW_KEYS};
use super::query::{Body, Condition, Operand, Pattern, Register, Source};
use crate::storage::Order;
use crate::value::Comparison;

/// The cost of one id in an operation on whole sets.
const SET_MEMBER: f64 = 0.15;
/// The cost of sorting one row into a trie.
const SORTED_ROW: f64 = 3.0;
/// About how many rows can be sorted within the cache.
const CACHED_ROWS: u64 = 1 << 20;
/// The cost of a set whose key differs from that of the set before.
const SCATTERED_SET: f64 = 6.0;
const FOLD: f64 = 10.0;
/// The share of matches that a condition is taken to let through.
const SELECTIVITY: f64 = 0.5;
/// Loops that seem never to run must still be put in a good order.
const LEAST_ROWS: f64 = 0.1;
/// Keeps the costs of a very long rule finite, so that they can be compared.
const MOST_ROWS: f64 = 1e100;

pub(super) type Flags = SmallVec<[bool; 16]>;
type Figures = SmallVec<[f64; 8]>;

/// What the matches of a body are for.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Head(&'a [Register]),
    Count,
    /// A sum, minimum or maximum.
    Target(&'a Operand),
}

/// A condition whose turn has come.
pub(super) enum Ready<'a> {
    Check,
    Assign(Register, &'a Operand),
    Members(Register, &'a Operand),
}

impl Condition {
    pub(super) fn ready(&self, is_bound: &impl Fn(Register) -> bool) -> Option<Ready<'_>> {
        let is_known = |operand: &Operand| operand.all(&mut |register| is_bound(register));
        match self {
            Self::Compare(left, Comparison::Equal, right) => {
                match (is_known(left), is_known(right)) {
                    (true, true) => Some(Ready::Check),
                    (false, true) => Some(Ready::Assign(left.register()?, right)),
                    (true, false) => Some(Ready::Assign(right.register()?, left)),
                    (false, false) => None,
                }
            }
            Self::Element {
                element,
                negated,
                collection,
            } if !is_bound(*element) => {
                (!negated && is_known(collection)).then_some(Ready::Members(*element, collection))
            }
            _ => self.operands().all(is_known).then_some(Ready::Check),
        }
    }
}

pub(super) struct Problem<'a> {
    pub body: &'a Body,
    pub goal: Goal<'a>,
    /// The registers that have values from the start.
    pub given: Flags,
    /// The registers from this one on hold constants.
    pub variables: usize,
    pub scope: Scope<'a>,
    /// How many runs are expected to share the cost of a new index.
    pub runs: f64,
    /// For each register, the atoms that have it, and how many values each has for it.
    uses: Vec<SmallVec<[(usize, f64); 3]>>,
    /// For each register, the most values that an atom has for it.
    domain: Figures,
    rows: Figures,
}

impl<'a> Problem<'a> {
    pub fn new(
        body: &'a Body,
        goal: Goal<'a>,
        given: Flags,
        variables: usize,
        scope: Scope<'a>,
        runs: f64,
    ) -> Self {
        let mut uses = vec![SmallVec::<[(usize, f64); 3]>::new(); given.len()];
        let mut domain: Figures = smallvec![1.0; given.len()];
        let mut rows = Figures::new();
        for (index, atom) in body.atoms.iter().enumerate() {
            let table = scope.table(atom.source);
            rows.push(table.len().max(1) as f64);
            for (column, register) in atom.columns.iter().enumerate() {
                if let &Some(register) = register
                    && uses[register].last().is_none_or(|&(last, _)| last != index)
                {
                    let distinct = table.distinct(column);
                    uses[register].push((index, distinct));
                    domain[register] = domain[register].max(distinct);
                }
            }
        }
        Self {
            body,
            goal,
            given,
            variables,
            scope,
            runs,
            uses,
            domain,
            rows,
        }
    }

    pub fn band(
        &self,
        variable: Register,
        is_known: impl Fn(Register) -> bool,
    ) -> Option<Vec<Bound>> {
        self.body
            .band(variable, is_known, |it| it >= self.variables)
    }

    /// An order of the columns that follows the binding of their registers, and whether the table
    /// has it ready. `rank` is the same for registers that are bound at once.
    pub fn order(&self, pattern: &Pattern, rank: impl Fn(Register) -> usize) -> (Order, bool) {
        let rank = |&column: &u32| pattern.columns[column as usize].map_or(usize::MAX, &rank);
        let mut order: Order = (0..pattern.columns.len() as u32).collect();
        if order.is_sorted_by_key(rank) {
            return (order, true);
        }
        let table = self.scope.table(pattern.source);
        if let Some(ready) = table.orders().find(|it| it.is_sorted_by_key(rank)) {
            return (ready.clone(), true);
        }
        order.sort_by_key(rank);
        (order, false)
    }
}

/// The state of a join after some variables are bound.
#[derive(Clone)]
pub(super) struct Estimate {
    pub cost: f64,
    /// How many times the next step runs.
    pub rows: f64,
    /// The variables that were looped over, outermost first.
    pub loops: SmallVec<[Register; 8]>,
    /// Those of `loops` that search a band.
    pub banded: SmallVec<[Register; 2]>,
    /// For each pattern, whether it keeps its natural order and is only tested, not looped over.
    pub deferred: Flags,
    /// For each bound register, how many loops were open when it was bound.
    depth: SmallVec<[Option<usize>; 8]>,
    /// For each atom, how many nodes its trie has at the present depth.
    nodes: Figures,
    /// The conditions, negated atoms and folds that have had their turn.
    done: Flags,
    /// `rows` and `cost` before each loop.
    history: SmallVec<[(f64, f64); 8]>,
}

impl Estimate {
    pub fn start(problem: &Problem, deferred: Flags) -> Self {
        let body = problem.body;
        let mut estimate = Self {
            cost: 0.0,
            rows: 1.0,
            loops: SmallVec::new(),
            banded: SmallVec::new(),
            deferred,
            depth: problem.given.iter().map(|&it| it.then_some(0)).collect(),
            nodes: smallvec![1.0; body.atoms.len()],
            done: smallvec![false; body.conditions.len() + body.absent.len() + body.folds.len()],
            history: SmallVec::new(),
        };
        for register in (0..problem.given.len()).filter(|&it| problem.given[it]) {
            for &(atom, distinct) in &problem.uses[register] {
                estimate.descend(problem, atom, distinct);
            }
        }
        estimate.take_ready_conditions(problem);
        estimate
    }

    fn is_bound(&self, register: Register) -> bool {
        self.depth[register].is_some()
    }

    /// The variables that an atom could bind next.
    pub fn open(&self, problem: &Problem) -> impl Iterator<Item = Register> {
        (0..self.depth.len()).filter(|&it| !self.is_bound(it) && !problem.uses[it].is_empty())
    }

    /// Returns the fan-out.
    fn descend(&mut self, problem: &Problem, atom: usize, distinct: f64) -> f64 {
        let nodes = (self.nodes[atom] * distinct).min(problem.rows[atom]);
        nodes / std::mem::replace(&mut self.nodes[atom], nodes)
    }

    /// Binds `variable`. Returns the least fan-out of an atom that offers values for it, and the
    /// share of its domain that all atoms allow.
    fn bind(&mut self, problem: &Problem, variable: Register) -> (f64, f64) {
        self.depth[variable] = Some(self.loops.len());
        let (mut offered, mut share) = (f64::INFINITY, 1.0);
        for &(atom, distinct) in &problem.uses[variable] {
            let fan_out = self.descend(problem, atom, distinct);
            let mut registers = problem.body.atoms[atom].registers();
            if !self.deferred[atom] {
                offered = offered.min(fan_out);
                share *= fan_out / problem.domain[variable];
            } else if registers.all(|it| self.is_bound(it)) {
                let domains = problem.body.atoms[atom]
                    .registers()
                    .map(|it| problem.domain[it]);
                share *= (self.nodes[atom] / domains.product::<f64>()).max(SELECTIVITY);
            }
        }
        (offered, share)
    }

    /// The estimate after one more loop, over `variable`.
    pub fn with(&self, problem: &Problem, variable: Register) -> Self {
        let mut next = self.clone();
        next.each(problem, variable);
        next
    }

    /// Opens a loop over `variable`.
    pub fn each(&mut self, problem: &Problem, variable: Register) {
        self.history.push((self.rows, self.cost));
        self.loops.push(variable);
        let (mut offered, mut share) = self.bind(problem, variable);
        if offered > FEW_KEYS as f64 && problem.band(variable, |it| self.is_bound(it)).is_some() {
            // Nothing tells how wide a band is. The keys are sorted once, and then searched.
            let nodes = problem.uses[variable].iter().map(|it| self.nodes[it.0]);
            self.cost += nodes.fold(self.rows * offered, f64::min);
            (offered, share) = (offered.sqrt(), share / offered.sqrt());
            self.banded.push(variable);
        }
        self.cost += self.rows * (1.0 + offered * problem.uses[variable].len() as f64);
        self.rows = (self.rows * problem.domain[variable] * share).clamp(LEAST_ROWS, MOST_ROWS);
        self.take_ready_conditions(problem);
        if let Goal::Head(head) = problem.goal {
            self.project(problem, head);
        }
    }

    /// Adds the cost of each condition, negated atom and fold whose variables are bound.
    fn take_ready_conditions(&mut self, problem: &Problem) {
        let body = problem.body;
        let (absent, folds) = (
            body.conditions.len(),
            body.conditions.len() + body.absent.len(),
        );
        let mut next = 0;
        while let Some(index) = (next..self.done.len()).find(|&index| !self.done[index]) {
            next = index + 1;
            let is_bound = |register| self.is_bound(register);
            let (cost, output) = if index < absent {
                match body.conditions[index].ready(&is_bound) {
                    None => continue,
                    Some(Ready::Check) => (0.5, None),
                    Some(Ready::Assign(it, _) | Ready::Members(it, _)) => (1.0, Some(it)),
                }
            } else if index < folds {
                match body.absent[index - absent].registers().all(is_bound) {
                    true => (1.0, None),
                    false => continue,
                }
            } else {
                let fold = &body.folds[index - folds];
                match fold.keys.iter().copied().all(is_bound) {
                    true => (FOLD, Some(fold.result).filter(|&it| !is_bound(it))),
                    false => continue,
                }
            };
            self.done[index] = true;
            self.cost += self.rows * cost;
            let share = output.map_or(SELECTIVITY, |variable| {
                next = 0;
                self.bind(problem, variable).1
            });
            self.rows = (self.rows * share).max(LEAST_ROWS);
        }
    }

    /// Once the innermost loops bind nothing that is still needed, their first match is enough.
    fn project(&mut self, problem: &Problem, head: &[Register]) {
        let body = problem.body;
        let mut is_live: Flags = smallvec![false; self.depth.len()];
        let mut keep = |register: Register| is_live[register] = true;
        head.iter().copied().for_each(&mut keep);
        for pattern in body.patterns() {
            if !pattern.registers().all(|it| self.is_bound(it)) {
                pattern.registers().for_each(&mut keep);
            }
        }
        let waiting = body
            .conditions
            .iter()
            .zip(&self.done)
            .filter(|(_, done)| !**done);
        waiting.for_each(|(condition, _)| condition.for_each(&mut keep));
        (body.folds.iter().flat_map(|fold| &fold.keys)).for_each(|&key| keep(key));
        let depths = self.depth.iter().zip(is_live).filter(|(_, live)| *live);
        let needed = depths.filter_map(|(depth, _)| *depth).max().unwrap_or(0);
        if let Some(&(rows, cost)) = self.history.get(needed)
            && self.rows > rows
        {
            self.cost = cost + (self.cost - cost) * rows / self.rows;
            self.rows = rows;
        }
    }

    /// The depth at which each register is bound, as a rank for `Problem::order`.
    fn rank(&self) -> impl Fn(Register) -> usize {
        |register| self.depth[register].unwrap_or(usize::MAX)
    }

    /// The patterns that lack the index that they need, and could do with their natural order.
    pub fn deferrable(&self, problem: &Problem) -> SmallVec<[usize; 4]> {
        let can_defer = |(_, pattern): &(usize, &Pattern)| {
            pattern.columns.is_sorted_by_key(Option::is_none)
                && self.index_cost(problem, pattern) > 0.0
        };
        let patterns = problem.body.patterns().enumerate();
        patterns.filter(can_defer).map(|(index, _)| index).collect()
    }

    fn index_cost(&self, problem: &Problem, pattern: &Pattern) -> f64 {
        let Problem { scope, runs, .. } = *problem;
        let (order, is_ready) = problem.order(pattern, self.rank());
        let build = if is_ready {
            0.0
        } else {
            scope.table(pattern.source).len() as f64
        };
        let rows = match pattern.source {
            Source::Seed => build,
            Source::Relation(it)
                if !order.is_sorted() && scope.growing.binary_search(&it).is_ok() =>
            {
                build / runs + scope.seed.len() as f64
            }
            Source::Relation(_) => build / runs,
        };
        // Each doubling beyond the cache makes a row dearer. A negated atom is spared that: without
        // its index it is tested row by row, which grows as much dearer.
        let doublings = (build.max(1.0) as u64)
            .ilog2()
            .saturating_sub(CACHED_ROWS.ilog2());
        let is_negated = problem
            .body
            .absent
            .iter()
            .any(|it| std::ptr::eq(it, pattern));
        rows * SORTED_ROW * f64::from(if is_negated { 1 } else { 1 + doublings })
    }

    /// The whole cost, once every variable is bound.
    pub fn total(&self, problem: &Problem) -> f64 {
        let patterns = problem.body.patterns().zip(&self.deferred);
        let indexed = patterns.filter(|(_, deferred)| !**deferred);
        let indexes: f64 = indexed.map(|(it, _)| self.index_cost(problem, it)).sum();
        let work = match (self.history.last(), problem.goal) {
            (Some(&(sets, before)), goal) if self.ends_in_set(problem) => {
                let is_grouped = match goal {
                    Goal::Head(head) => self.is_grouped(&head[..head.len() - 1]),
                    Goal::Count | Goal::Target(_) => true,
                };
                let each = if is_grouped { 1.0 } else { SCATTERED_SET };
                before + sets * each + (self.cost - before + self.rows) * SET_MEMBER
            }
            (_, Goal::Head(_)) => self.cost + self.rows * SORTED_ROW,
            (_, Goal::Count | Goal::Target(_)) => self.cost + self.rows,
        };
        work + indexes
    }

    /// Whether the outermost loops are over `key`, so that equal keys come one after another.
    fn is_grouped(&self, key: &[Register]) -> bool {
        let depth = key.iter().filter_map(|&it| self.depth[it]).max();
        self.loops[..depth.unwrap_or(0)]
            .iter()
            .all(|it| key.contains(it))
    }

    /// Whether the innermost loop can be a `Step::LastSet`.
    fn ends_in_set(&self, problem: &Problem) -> bool {
        let last = self.loops[self.loops.len() - 1];
        let is_set = |(pattern, &deferred): (&Pattern, &bool)| {
            !pattern.columns.contains(&Some(last)) || !(deferred || pattern.columns.contains(&None))
        };
        let is_wanted = match problem.goal {
            Goal::Head(head) => head.last() == Some(&last),
            Goal::Count => true,
            Goal::Target(_) => false,
        };
        is_wanted
            && !self.banded.contains(&last)
            && problem.body.patterns().zip(&self.deferred).all(is_set)
    }
}

//! Semi-naive evaluation of one component. A round visits only the rules that read a delta.
//!
//! Invariant: a pending row is not yet in the place where its pass puts rows.

use rustc_hash::FxHashSet;

use super::firing::{Firing, Runner};
use super::prepare::SharedJoins;
use crate::plan::{Scope, Source, Split};
use crate::program::Origin;
use crate::settings::{Error, Settings};
use crate::state::{Catalog, Model, Subrule};
use crate::storage::{RelationId, Table, Tables, Trie};
use crate::workers::Workers;

/// What a round adds to `Spending::work`.
const ROUND_WORK: u64 = 50;

pub(crate) struct Evaluation<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) tables: &'a mut Tables,
    pub(super) runner: Runner<'a>,
    pub(super) shared: SharedJoins,
}

impl Drop for Evaluation<'_> {
    fn drop(&mut self) {
        self.tables.drop_scratch();
    }
}

/// What a pass over a component does with the rows that it concludes.
#[derive(Clone, Copy)]
pub(super) enum Mode<'a> {
    /// Adds the rows to the tables.
    Compute,
    /// Adds the rows to the tables and logs them.
    Extend,
    /// Reads the tables as they were before a change, and only logs the rows.
    Doubt(&'a Tables),
}

/// One pass over a component, to its fixpoint.
pub(super) struct Pass<'a> {
    mode: Mode<'a>,
    /// The relations of the component, sorted. `members` has an entry for each.
    relations: &'a [RelationId],
    members: Vec<Member>,
    /// The members that have pending rows.
    active: Vec<usize>,
}

#[derive(Default)]
struct Member {
    pending: Trie,
    /// The last rule that added to `pending`.
    blame: Origin,
    log: Trie,
}

impl<'a> Pass<'a> {
    pub fn new(mode: Mode<'a>, relations: &'a [RelationId]) -> Self {
        Self {
            mode,
            relations,
            members: relations.iter().map(|_| Member::default()).collect(),
            active: Vec::new(),
        }
    }

    fn member(&self, relation: RelationId) -> usize {
        (self.relations.binary_search(&relation)).expect("a pass concludes only its own relations")
    }

    /// Makes `rows` pending. Returns the member.
    fn offer(&mut self, member: usize, rows: Trie) -> &mut Member {
        if self.members[member].pending.is_empty() && !rows.is_empty() {
            self.active.push(member);
        }
        self.members[member].pending.absorb(rows);
        &mut self.members[member]
    }

    pub fn state(&mut self, relation: RelationId, rows: Trie) {
        self.offer(self.member(relation), rows);
    }

    /// The rows that were logged for each relation.
    pub fn into_logs(self) -> Vec<Trie> {
        self.members.into_iter().map(|member| member.log).collect()
    }

    /// Whether so much of a table is in doubt that computing it afresh costs less.
    fn is_futile(&self, member: usize) -> bool {
        let Mode::Doubt(old) = self.mode else {
            return false;
        };
        let doubted = self.members[member].log.len();
        doubted > 4096 && 4 * doubted > old[self.relations[member]].len()
    }
}

impl<'a> Evaluation<'a> {
    pub fn new(
        catalog: &'a Catalog,
        model: &'a mut Model,
        settings: &'a Settings,
        workers: &'a Workers,
    ) -> Self {
        let mut evaluation = Self {
            catalog,
            tables: &mut model.tables,
            shared: SharedJoins::default(),
            runner: Runner::new(settings, workers, &mut model.values, &mut model.ledger),
        };
        evaluation.count_facts();
        evaluation
    }

    pub(super) fn count_facts(&mut self) {
        let derived = (self.tables.rows()).saturating_sub(self.catalog.stated_rows());
        self.runner.spent.facts = derived as u64;
    }

    /// Computes components in order, and tells how many were finished.
    pub fn compute_all(&mut self, components: &[Vec<RelationId>]) -> (usize, Result<(), Error>) {
        let rules = (components.iter().flatten()).flat_map(|&it| self.catalog.rules_for(it));
        rules.for_each(|rule| self.shared.note(&rule.subrule.query));
        for (finished, component) in components.iter().enumerate() {
            if let Err(error) = self.compute(component) {
                self.reset(component);
                return (finished, Err(error));
            }
        }
        (components.len(), Ok(()))
    }

    /// Computes a component whose tables hold their stated rows.
    pub(super) fn compute(&mut self, component: &[RelationId]) -> Result<(), Error> {
        let mut relations = component.to_vec();
        let subrules = self.prepare(&mut relations)?;
        self.derive(
            &relations,
            &subrules.iter().map(|it| &**it).collect::<Vec<_>>(),
        )?;
        for &scratch in &relations[component.len()..] {
            let bytes = self
                .tables
                .edit(scratch, |table| std::mem::take(table).bytes());
            self.runner.spent.resize(bytes, 0);
        }
        self.examine_suspects()
    }

    /// Takes the sorted `relations` to the fixpoint of `subrules`.
    pub(super) fn derive(
        &mut self,
        relations: &[RelationId],
        subrules: &[&Subrule],
    ) -> Result<(), Error> {
        let mut pass = Pass::new(Mode::Compute, relations);
        for subrule in subrules {
            self.fire_whole(&mut pass, subrule)?;
        }
        self.saturate(&mut pass, subrules, 1).map(drop)
    }

    /// A plan may compute on values that a later atom would have refused. So whether a rule really
    /// lacks a value is settled by running it again with its atoms first. If a band is all that
    /// keeps those from a large cross product, the rule stays under suspicion.
    pub(super) fn examine_suspects(&mut self) -> Result<(), Error> {
        let mut suspects = std::mem::take(&mut self.runner.suspects);
        suspects.sort_unstable();
        suspects.dedup();
        for subrule in suspects
            .iter()
            .filter_map(|&it| self.catalog.rule(it))
            .map(|it| &it.subrule)
        {
            let mut lacks_value = true;
            let spent = self.runner.ledger.account(subrule.rule).counters.work();
            if let Some(Split { part, rest }) = subrule.query.atoms_first()
                && (!subrule.query.has_band()
                    || self.estimate(&part, subrule.origin)? <= (16 * spent).max(1 << 16) as f64)
            {
                let (mut seed, facts) = (
                    Table::default(),
                    std::mem::take(&mut self.runner.spent.facts),
                );
                for subrule in [part, rest].map(|it| subrule.with(subrule.head, it)) {
                    let mut firing = Firing::new(&subrule, None, 1);
                    let scope = Scope {
                        tables: self.tables,
                        seed: &seed,
                        growing: &[],
                    };
                    seed = self
                        .runner
                        .fire(&mut firing, scope, &Trie::EMPTY, None)?
                        .into();
                    lacks_value = std::mem::take(&mut firing.met_no_value);
                    self.runner.enter_in_ledger(&firing);
                }
                self.runner.spent.facts = facts;
            }
            self.runner.ledger.account(subrule.rule).lacks_value = lacks_value;
        }
        Ok(())
    }

    pub(super) fn fire_whole(&mut self, pass: &mut Pass, subrule: &Subrule) -> Result<(), Error> {
        self.fire_once(pass, Firing::new(subrule, None, 1), &Table::default(), None)
    }

    pub(super) fn reset(&mut self, relations: &[RelationId]) {
        for &relation in relations {
            let stated = self.catalog.relation(relation).stated.rows().clone();
            self.tables.edit(relation, |table| *table = stated.into());
        }
        self.count_facts();
    }

    pub(super) fn fire_once(
        &mut self,
        pass: &mut Pass,
        mut firing: Firing,
        seed: &Table,
        old: Option<&Tables>,
    ) -> Result<(), Error> {
        let outcome = self.fire(pass, &mut firing, seed, old);
        self.runner.enter_in_ledger(&firing);
        outcome
    }

    /// With `old`, the seed is a change between those tables and the present ones.
    fn fire(
        &mut self,
        pass: &mut Pass,
        firing: &mut Firing,
        seed: &Table,
        old: Option<&Tables>,
    ) -> Result<(), Error> {
        let (head, origin) = (firing.subrule.head, firing.subrule.origin);
        let member = pass.member(head);
        let current = &*self.tables;
        let (tables, known, growing, other_state) = match pass.mode {
            Mode::Compute => (current, current[head].rows(), pass.relations, None),
            Mode::Extend => (current, current[head].rows(), &[][..], old),
            Mode::Doubt(old_tables) => (
                old_tables,
                &pass.members[member].log,
                &[][..],
                old.and(Some(current)),
            ),
        };
        let scope = Scope {
            tables,
            seed,
            growing,
        };
        let rows = self.runner.fire(firing, scope, known, other_state)?;
        if rows.is_empty() {
            return Ok(());
        }
        let pending = &pass.members[member].pending;
        let (rows_before, bytes_before) = (pending.len(), pending.bytes());
        let member =
            (self.runner.workers).run(rows.len().min(rows_before), || pass.offer(member, rows));
        member.blame = origin;
        let new = (member.pending.len() - rows_before) as u64;
        firing.counters.new += new;
        self.runner.ledger.total.new += new;
        self.runner
            .spent
            .resize(bytes_before, member.pending.bytes());
        self.runner.keep_to_limits(origin)
    }

    /// Commits the pending rows, and runs `subrules` on each delta until none is left. Returns false
    /// if it gave up, because most of a table was in doubt.
    pub(super) fn saturate(
        &mut self,
        pass: &mut Pass,
        subrules: &[&Subrule],
        expected_runs: usize,
    ) -> Result<bool, Error> {
        let mut readers: Vec<Vec<Firing>> = pass.members.iter().map(|_| Vec::new()).collect();
        for &subrule in subrules {
            for (relation, trigger) in subrule.query.triggers() {
                if let Ok(member) = pass.relations.binary_search(&relation) {
                    readers[member].push(Firing::new(subrule, Some(trigger), expected_runs));
                }
            }
        }
        let makes_values = |firing: &Firing| firing.subrule.query.makes_values();
        self.runner.is_open = readers.iter().flatten().any(makes_values);
        self.runner.spent.work = 0;
        let outcome = self.rounds(pass, &mut readers);
        self.runner.is_open = false;
        (readers.iter().flatten()).for_each(|firing| self.runner.enter_in_ledger(firing));
        outcome
    }

    fn rounds(&mut self, pass: &mut Pass, readers: &mut [Vec<Firing>]) -> Result<bool, Error> {
        let mut deltas: Vec<(usize, Table)> = Vec::new();
        let mut round = 0_u64;
        while !pass.active.is_empty() {
            round += 1;
            self.runner.ledger.total.rounds += 1;
            self.runner.spent.work += ROUND_WORK;
            if round > 1 && round.is_power_of_two() && matches!(pass.mode, Mode::Compute) {
                self.drop_idle_indexes(pass.relations, readers);
            }
            deltas.clear();
            while let Some(member) = pass.active.pop() {
                let delta = Table::from(std::mem::take(&mut pass.members[member].pending));
                if let (1, [reader]) = (delta.len(), &readers[member][..]) {
                    reader.join.prefetch(Scope {
                        tables: self.tables,
                        seed: &delta,
                        growing: &[],
                    });
                }
                self.commit(pass, member, &delta)?;
                if !readers[member].is_empty() && pass.is_futile(member) {
                    return Ok(false);
                }
                deltas.push((member, delta));
            }
            for (member, delta) in &deltas {
                for firing in &mut readers[*member] {
                    self.fire(pass, firing, delta, None)?;
                }
            }
        }
        Ok(true)
    }

    fn commit(&mut self, pass: &mut Pass, member: usize, delta: &Table) -> Result<(), Error> {
        let (relation, workers) = (pass.relations[member], self.runner.workers);
        let member = &mut pass.members[member];
        self.runner.spent.resize(delta.rows().bytes(), 0);
        if !matches!(pass.mode, Mode::Compute) {
            workers.run(delta.len(), || member.log.insert_all(delta.rows().view()));
        }
        if !matches!(pass.mode, Mode::Doubt(_)) {
            self.tables.edit(relation, |table| {
                let bytes = table.bytes();
                workers.run(delta.len().min(table.len()), || table.insert_all(delta));
                self.runner.spent.resize(bytes, table.bytes());
            });
            self.count_facts();
        }
        self.runner.keep_to_limits(member.blame)
    }

    /// An index that was cheap while its table was small must not be kept up for nothing.
    fn drop_idle_indexes(&mut self, relations: &[RelationId], readers: &[Vec<Firing>]) {
        let joins = readers.iter().flatten().flat_map(Firing::joins);
        let used: FxHashSet<_> = joins.flat_map(|join| join.uses()).collect();
        for &relation in relations {
            let is_used = |order: &_| used.contains(&(Source::Relation(relation), order));
            if !self.tables[relation].orders().all(is_used) {
                (self.tables).edit(relation, |table| table.retain_orders(is_used));
            }
        }
    }
}

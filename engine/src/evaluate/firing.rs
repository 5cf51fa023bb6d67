//! Running one rule, on everything or on a delta, and accounting for it.

use std::borrow::Cow;

use super::budget::{Budget, REPORT_INTERVAL, Spending};
use super::join::{Join, Means};
use super::output::Buffers;
use crate::interrupt::Poller;
use crate::plan::{Scope, Trigger};
use crate::program::Origin;
use crate::settings::{Counters, Error, Progress, Settings};
use crate::state::{Ledger, RuleId, Subrule};
use crate::storage::{Interner, Table, Tables, Trie};
use crate::workers::Workers;

/// About what it costs to start a run, in probes.
const RUN_WORK: u64 = 16;

/// A rule, as it runs for one trigger.
pub(super) struct Firing<'a> {
    pub subrule: &'a Subrule,
    pub join: Join<'a>,
    /// For a trigger inside an aggregate: finds the groups that the delta touches.
    groups: Option<Box<Join<'a>>>,
    pub counters: Counters,
    pub met_no_value: bool,
}

impl<'a> Firing<'a> {
    /// With no trigger, the rule runs on everything.
    pub fn new(subrule: &'a Subrule, trigger: Option<Trigger>, expected_runs: usize) -> Self {
        let join = |query| Join::new(query, expected_runs);
        let groups = match trigger {
            Some(Trigger::Inner { fold, atom }) => Some(subrule.query.touched_groups(fold, atom)),
            Some(Trigger::Atom(_) | Trigger::Absent(_) | Trigger::Head) | None => None,
        };
        let seeded = |trigger| Cow::Owned(subrule.query.seeded(trigger));
        Self {
            subrule,
            join: join(trigger.map_or(Cow::Borrowed(&subrule.query), seeded)),
            groups: groups.map(|query| Box::new(join(Cow::Owned(query)))),
            counters: Counters::default(),
            met_no_value: false,
        }
    }

    pub fn joins(&self) -> impl Iterator<Item = &Join<'a>> {
        std::iter::once(&self.join).chain(self.groups.as_deref())
    }
}

/// All that running a rule needs, apart from the tables.
pub(super) struct Runner<'a> {
    pub settings: &'a Settings,
    poller: Poller<'a>,
    pub workers: &'a Workers,
    values: &'a mut Interner,
    pub ledger: &'a mut Ledger,
    buffers: Buffers,
    pub spent: Spending,
    /// Whether the recursion in progress makes new values.
    pub is_open: bool,
    /// The rules that met an expression with no value.
    pub suspects: Vec<RuleId>,
    next_report: u64,
}

impl<'a> Runner<'a> {
    pub fn new(
        settings: &'a Settings,
        workers: &'a Workers,
        values: &'a mut Interner,
        ledger: &'a mut Ledger,
    ) -> Self {
        Self {
            next_report: ledger.total.work() + REPORT_INTERVAL,
            settings,
            poller: Poller::new(&settings.interrupt),
            workers,
            values,
            ledger,
            buffers: Buffers::default(),
            spent: Spending::default(),
            is_open: false,
            suspects: Vec::new(),
        }
    }

    /// What the rule concludes beyond `known`. If a group of an aggregate may have been
    /// touched in `other_state` of the tables as well, it is looked for in both.
    pub fn fire(
        &mut self,
        firing: &mut Firing,
        scope: Scope,
        known: &Trie,
        other_state: Option<&Tables>,
    ) -> Result<Trie, Error> {
        let Firing {
            subrule,
            join,
            groups,
            counters,
            met_no_value,
        } = firing;
        let mut run = |join: &mut Join, scope: Scope, known: &Trie| {
            self.run(join, scope, known, subrule.origin, (counters, met_no_value))
        };
        let Some(groups) = groups else {
            return run(join, scope, known);
        };
        let mut touched = Trie::EMPTY;
        for tables in std::iter::once(scope.tables).chain(other_state) {
            touched.absorb(run(groups, Scope { tables, ..scope }, &touched)?);
        }
        let seed = &Table::from(touched);
        run(join, Scope { seed, ..scope }, known)
    }

    fn run(
        &mut self,
        join: &mut Join,
        scope: Scope,
        known: &Trie,
        origin: Origin,
        (counters, met_no_value): (&mut Counters, &mut bool),
    ) -> Result<Trie, Error> {
        let blame = |limit| Error::Limit { origin, limit };
        if !join.can_match(scope) {
            self.poller.spend(RUN_WORK).map_err(blame)?;
            return Ok(Trie::EMPTY);
        }
        let budget = Budget {
            settings: self.settings,
            origin,
            is_open: self.is_open,
            before: self.spent,
            counters: &self.ledger.total,
            bytes: 0.into(),
            work: 0.into(),
        };
        let interned = self.values.bytes();
        let means = Means {
            known,
            values: self.values,
            buffers: &mut self.buffers,
            workers: self.workers,
            budget: &budget,
        };
        let mut outcome = join.run(scope, means).map_err(blame)?;
        outcome.counters.firings += 1;
        *counters += outcome.counters;
        *met_no_value |= outcome.met_no_value;
        self.ledger.total += outcome.counters;
        self.spent.work += outcome.counters.work();
        self.spent.bytes += (self.values.bytes() - interned) as u64;
        if self.ledger.total.work() >= self.next_report {
            self.report(origin);
        }
        (self.poller.spend(RUN_WORK + outcome.counters.work())).map_err(blame)?;
        Ok(outcome.rows)
    }

    #[cold]
    fn report(&mut self, origin: Origin) {
        let counters = self.ledger.total;
        self.next_report = counters.work() + REPORT_INTERVAL;
        if let Some(progress) = &self.settings.progress {
            progress(&Progress { origin, counters });
        }
    }

    pub fn keep_to_limits(&self, origin: Origin) -> Result<(), Error> {
        let checked = self.spent.check(self.settings, self.is_open);
        checked.map_err(|limit| Error::Limit { origin, limit })
    }

    /// Enters what `firing` took in its rule's account.
    pub fn enter_in_ledger(&mut self, firing: &Firing) {
        if firing.counters.firings > 0 {
            self.ledger.account(firing.subrule.rule).counters += firing.counters;
        }
        if firing.met_no_value {
            self.suspects.push(firing.subrule.rule);
        }
    }
}

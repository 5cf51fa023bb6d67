//! Adds and retracts parts. The model is maintained, not rebuilt.

use std::sync::Arc;

use acec_drs::Diagnostic;
use acec_engine::{Limit, Program, Rule};
use acec_lower::{Expected, Names, Unit};
use acec_stdlib::messages::{LIMIT, MISFIT};
use rustc_hash::FxHashMap;

use super::findings::{Findings, Thoroughness};
use super::{Lowered, Rules, Theory};
use crate::blocks::{Content, Part, PartId};
use crate::diagnostics::{Error, Status};

/// A change in a theory's terms.
#[derive(Clone, Default)]
pub(crate) struct Edit {
    pub added: Vec<Part>,
    pub retracted: Vec<PartId>,
}

impl Theory {
    /// Takes the whole edit, or leaves the theory as it was.
    pub fn change(&mut self, edit: Edit) -> Result<Findings, Error> {
        self.change_with(edit, Thoroughness::Usual)
    }

    /// Takes an edit, and looks for no warnings. It still fails on a stated contradiction.
    pub fn change_quietly(&mut self, edit: Edit) -> Result<(), Error> {
        self.change_with(edit, Thoroughness::ContradictionsOnly)
            .map(drop)
    }

    /// Quietly adds parts, such as the facts of one request.
    pub fn suppose(&mut self, added: Vec<Part>) -> Result<(), Error> {
        let retracted = Vec::new();
        self.change_quietly(Edit { added, retracted })
    }

    /// Evaluates every rule, and gives the warnings that need the whole model.
    pub fn review(&mut self) -> Result<Findings, Error> {
        self.change_with(Edit::default(), Thoroughness::Everything)
    }

    fn change_with(&mut self, edit: Edit, thoroughness: Thoroughness) -> Result<Findings, Error> {
        let mut next = self.clone();
        let lowered = next.lower_parts(&edit.added)?;
        next.unload_tables(&edit.retracted)?;
        next.parts.retain(|id, _| !edit.retracted.contains(id));
        next.lowered.retain(|id, _| !edit.retracted.contains(id));
        let names = next.take_in(lowered)?;
        next.relink(self, names)?;
        let findings = next.findings(self, thoroughness)?;
        next.heed_interrupt()?;
        *self = next;
        Ok(findings)
    }

    /// The theory with one more unit, unless that brings a new contradiction.
    pub(super) fn supposing(&self, unit: Unit) -> Result<Option<Self>, Error> {
        let mut next = self.clone();
        let id = PartId(unit.block);
        next.lowered.insert(id, Arc::new(Lowered::new(unit, 0)));
        next.relink(self, None)?;
        match next.findings(self, Thoroughness::ContradictionsOnly) {
            Ok(findings) => Ok((findings.status == Status::Accepted).then_some(next)),
            Err(error) if error.status == Status::Contradiction => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Each part with its unit, which a lexicon lacks. The error has the refusals of all of them.
    fn lower_parts<'a>(
        &mut self,
        parts: &'a [Part],
    ) -> Result<Vec<(&'a Part, Option<Unit>)>, Error> {
        let (mut lowered, mut errors) = (Vec::new(), Vec::new());
        for part in parts {
            let unit = match &part.content {
                Content::Text(text) | Content::Table(text, _) | Content::StoredTable(text, _) => {
                    (text.entries.iter()).for_each(|it| self.lexicon.add(it.clone()));
                    self.lower(text, part.id.0).map(Some)
                }
                Content::Datalog(file) => {
                    Ok(Some(Unit::of_datalog(file.program.clone(), part.id.0)))
                }
                Content::Lexicon(_) => Ok(None),
            };
            match unit {
                Ok(unit) => lowered.push((part, unit)),
                Err(diagnostics) => errors.extend(diagnostics),
            }
        }
        match errors.is_empty() {
            true => Ok(lowered),
            false => Err(Error::failure(errors)),
        }
    }

    /// Records the parts, and loads their rows. If some are tables, it returns the names of the
    /// relations with theirs added.
    fn take_in(&mut self, mut lowered: Vec<(&Part, Option<Unit>)>) -> Result<Option<Names>, Error> {
        // Things are numbered as they are first seen. Lists of one noun go first, so that sets of
        // that noun are dense.
        lowered.sort_by_key(|(_, unit)| unit.as_ref().map(|it| it.cells.len()));
        let mut names = None;
        for (part, unit) in lowered {
            self.parts.insert(part.id, part.clone());
            let Some(mut unit) = unit else { continue };
            let mut size = unit.facts.len() + unit.foreign.facts.len();
            if matches!(part.content, Content::Table(..) | Content::StoredTable(..)) {
                let names = names.get_or_insert_with(|| Names::clone(&self.linked().names));
                let contents = self.load_table(&unit, &part.content, names)?;
                size += contents.cells;
                unit = unit.with_table(&contents);
            }
            self.lowered
                .insert(part.id, Arc::new(Lowered::new(unit, size)));
        }
        Ok(names)
    }

    /// Brings the rules and the database in line with the parts.
    pub(super) fn relink(&mut self, before: &Self, names: Option<Names>) -> Result<(), Error> {
        let (old, retracted) = (before.linked(), before.units_not_in(self));
        let (mut more, mut less) = (Program::default(), Program::default());
        let is_served = self.units_not_in(before).iter().all(|it| old.serves(it));
        if !retracted.is_empty() || !is_served {
            let units: Vec<&Unit> = self.units().collect();
            let linked = acec_lower::link(
                &units,
                &Expected::default(),
                names.as_ref().unwrap_or(&old.names),
            );
            let failure = |problems: Vec<_>| {
                Error::failure(problems.into_iter().map(|it| self.diagnostic(it)).collect())
            };
            self.rules = Arc::new(Rules {
                linked: linked.map_err(failure)?,
                ..Rules::default()
            });
        }
        let is_reguarded = self.guard(before, !retracted.is_empty());
        if is_reguarded || !Arc::ptr_eq(&self.rules, &before.rules) {
            let (own, other) = (self.loaded_rules(), before.loaded_rules());
            (more.rules, less.rules) = (rules_not_in(&own, &other), rules_not_in(&other, &own));
        }
        let (new, guards) = (self.linked(), [self, before].map(|it| &it.guards.unknowns));
        let is_restated =
            new.homes != old.homes || guards[0].needs_names() != guards[1].needs_names();
        let (added, retracted) = match is_restated {
            false => (self.units_not_in(before), retracted),
            true => (self.units().collect(), before.units().collect()),
        };
        for unit in added {
            more.facts.extend(new.facts(unit));
            more.facts.extend(guards[0].facts(new, unit));
        }
        for unit in retracted {
            less.facts.extend(old.facts(unit));
            less.facts.extend(guards[1].facts(old, unit));
        }
        self.lay_out(&more.rules);
        let changed = self.model.own().change(&more, &less);
        changed.map_err(|error| self.engine_failure(error))
    }

    pub(super) fn units_not_in<'a>(&'a self, other: &Self) -> Vec<&'a Unit> {
        let is_there = |id, own| other.lowered.get(id).is_some_and(|it| Arc::ptr_eq(it, own));
        let missing = self.lowered.iter().filter(|(id, own)| !is_there(*id, own));
        missing.map(|(_, lowered)| &lowered.unit).collect()
    }

    pub(super) fn engine_failure(&self, error: acec_engine::Error) -> Error {
        use acec_engine::Error as Stopped;
        let (mut diagnostic, origin) = match &error {
            Stopped::Limit { origin, limit } => {
                let help = match limit {
                    Limit::Facts(_) | Limit::Memory(_) | Limit::OpenRecursion => {
                        "if the rule feeds on its own results, add a condition that ends it; otherwise raise --max-facts"
                    }
                    Limit::ValueSize => {
                        "if the rule feeds on its own results, add a condition that ends it"
                    }
                    Limit::RuleSize | Limit::Columns => "split it into several sentences",
                    Limit::Cancelled | Limit::Time(_) => {
                        "nothing was changed, so it can be tried again"
                    }
                };
                (
                    Diagnostic::new(LIMIT, format!("this rule {limit}")).help(help),
                    Some(*origin),
                )
            }
            Stopped::Unsafe { origin, .. } | Stopped::Arity { origin, .. } => {
                (Diagnostic::new(MISFIT, error.to_string()), Some(*origin))
            }
            Stopped::NegativeCycle { cause, .. } => (
                Diagnostic::new(MISFIT, error.to_string()),
                cause.steps.first().map(|it| it.origin),
            ),
        };
        diagnostic.location = origin.and_then(|it| self.locate(it.into()));
        Error::failure(vec![diagnostic])
    }
}

/// The difference of two multisets of rules.
fn rules_not_in(own: &[&Rule], other: &[&Rule]) -> Vec<Rule> {
    let mut theirs = FxHashMap::<&Rule, usize>::default();
    for rule in other {
        *theirs.entry(rule).or_default() += 1;
    }
    let mut missing = Vec::new();
    for &rule in own {
        match theirs.get_mut(rule).filter(|left| **left > 0) {
            Some(left) => *left -= 1,
            None => missing.push(rule.clone()),
        }
    }
    missing
}

//! Adds and retracts blocks. The model is maintained, not rebuilt.

use std::sync::Arc;

use acec_drs::{Cell, Diagnostic};
use acec_engine::{Error, Limit, Origin, Program, Rule};
use acec_lower::{Expected, Linked, Names, Site, Survey, TableContents, Unit};
use acec_stdlib::messages::{LIMIT, MISFIT};
use rustc_hash::FxHashMap;

use super::findings::Thoroughness;
use super::{Block, BlockId, Ending, Held, Outcome, Rows, Rules, Sink, Theory};

impl Theory {
    /// Takes the whole change, or leaves the theory as it was.
    pub fn change(&mut self, added: Vec<(BlockId, Block)>, retracted: &[BlockId]) -> Outcome {
        self.change_with(added, retracted, Thoroughness::Usual)
    }

    /// Adds blocks for one request. Contradictions are still found, but nothing else is looked for.
    pub fn suppose(&mut self, added: Vec<(BlockId, Block)>) -> Outcome {
        self.change_with(added, &[], Thoroughness::ContradictionsOnly)
    }

    /// Evaluates every rule, and gives the warnings that need the whole model.
    pub fn review(&mut self) -> Outcome {
        self.change_with(Vec::new(), &[], Thoroughness::Everything)
    }

    fn change_with(
        &mut self,
        added: Vec<(BlockId, Block)>,
        retracted: &[BlockId],
        thoroughness: Thoroughness,
    ) -> Outcome {
        let mut next = self.clone();
        let outcome = next
            .take_in(added, retracted, self)
            .and_then(|mut diagnostics| {
                let mut outcome = next.findings(self, thoroughness)?;
                diagnostics.append(&mut outcome.diagnostics);
                Ok(Outcome {
                    diagnostics,
                    ..outcome
                })
            });
        if outcome.is_ok() {
            *self = next;
        }
        outcome.unwrap_or_else(|failure| failure)
    }

    /// The theory with one more unit, unless that brings a new contradiction.
    pub(super) fn supposing(&self, unit: Unit) -> Result<Option<Self>, Outcome> {
        let mut next = self.clone();
        next.blocks.insert(
            unit.block,
            Arc::new(Held {
                block: None,
                unit,
                size: 0,
            }),
        );
        next.relink(self, None)?;
        match next.findings(self, Thoroughness::ContradictionsOnly) {
            Ok(outcome) => Ok((outcome.ending == Ending::Accepted).then_some(next)),
            Err(outcome) if outcome.ending == Ending::Contradicted => Ok(None),
            Err(outcome) => Err(outcome),
        }
    }

    /// Returns the notes of the tables.
    fn take_in(
        &mut self,
        added: Vec<(BlockId, Block)>,
        retracted: &[BlockId],
        before: &Self,
    ) -> Result<Vec<Diagnostic>, Outcome> {
        let (mut lowered, mut errors) = (Vec::new(), Vec::new());
        for (id, block) in added {
            match self.lower_block(id, &block) {
                Ok(unit) => lowered.push((block, unit)),
                Err(diagnostics) => errors.extend(diagnostics),
            }
        }
        if !errors.is_empty() {
            return Err(Outcome::failure(errors));
        }
        let is_retracted = |table: &(BlockId, _, _)| retracted.contains(&table.0);
        let tables = if retracted.is_empty() {
            Vec::new()
        } else {
            before.row_relations()
        };
        for (id, relation, _) in tables.into_iter().filter(is_retracted) {
            let unloaded = self.shared().unload(&relation, table_origin(id.0));
            unloaded.map_err(|error| self.engine_failure(error))?;
        }
        self.blocks
            .retain(|id, _| !retracted.contains(&BlockId(*id)));

        // Names are numbered as they are first seen. Lists of one noun go first, so that sets of
        // that noun are dense.
        lowered.sort_by_key(|(_, unit)| unit.cells.len());
        let (mut names, mut notes) = (None, Vec::new());
        for (block, mut unit) in lowered {
            let mut size = unit.facts.len() + unit.foreign.facts.len();
            if let Block::Table(_, rows) = &block {
                let names = names.get_or_insert_with(|| Names::clone(&before.linked().names));
                let contents = self.load(&unit, &**rows, names, &mut notes)?;
                size += contents.cells;
                unit = unit.with_table(&contents);
            }
            self.blocks.insert(
                unit.block,
                Arc::new(Held {
                    block: Some(block),
                    unit,
                    size,
                }),
            );
        }
        self.relink(before, names)?;
        Ok(notes)
    }

    fn lower_block(&mut self, id: BlockId, block: &Block) -> Result<Unit, Vec<Diagnostic>> {
        match block {
            Block::Text(text) | Block::Table(text, _) => {
                text.entries
                    .iter()
                    .for_each(|it| self.lexicon.add(it.clone()));
                self.lower(text, id.0)
            }
            Block::Datalog(program, _) => Ok(Unit::of_datalog(program.clone(), id.0)),
        }
    }

    fn load(
        &self,
        unit: &Unit,
        rows: &dyn Rows,
        names: &mut Names,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<TableContents, Outcome> {
        let Some(row) = unit.row() else {
            return Ok(TableContents::default());
        };
        let cells: Vec<Cell> = unit.cells.iter().map(|it| it.0.clone()).collect();
        let relation = names.name(&row.predicate, &Survey::default());
        let mut database = self.shared();
        let mut loader = database.loader(&relation, cells.len(), table_origin(unit.block));
        let mut sink = Sink {
            loader: &mut loader,
            table: TableContents::default(),
        };
        notes.extend(rows.load(&cells, &mut sink)?);
        let contents = sink.table;
        loader
            .finish()
            .map_err(|error| self.engine_failure(error))?;
        Ok(contents)
    }

    /// Brings the rules and the database in line with the blocks.
    fn relink(&mut self, before: &Self, names: Option<Names>) -> Result<(), Outcome> {
        let (added, retracted) = (self.units_not_in(before), before.units_not_in(self));
        let old = before.linked();
        let mut rules = self.rules.clone();
        let (mut more, mut less) = (Program::default(), Program::default());
        if !retracted.is_empty() || !added.iter().all(|it| old.serves(it)) {
            let units: Vec<&Unit> = self.units().collect();
            let linked = acec_lower::link(
                &units,
                &Expected::default(),
                names.as_ref().unwrap_or(&old.names),
            );
            let failure = |problems: Vec<_>| {
                Outcome::failure(problems.into_iter().map(|it| self.diagnostic(it)).collect())
            };
            rules = Arc::new(Rules {
                linked: linked.map_err(failure)?,
                ..Rules::default()
            });
            (more.rules, less.rules) = (
                rules_not_in(&rules.linked, old),
                rules_not_in(old, &rules.linked),
            );
        }
        let new = &rules.linked;
        let (added, retracted) = match new.homes == old.homes {
            true => (added, retracted),
            false => (self.units().collect(), before.units().collect()),
        };
        more.facts
            .extend(added.into_iter().flat_map(|it| new.facts(it)));
        less.facts
            .extend(retracted.into_iter().flat_map(|it| old.facts(it)));
        let changed = self.shared().change(&more, &less);
        changed.map_err(|error| self.engine_failure(error))?;
        self.rules = rules;
        Ok(())
    }

    pub(super) fn units_not_in<'a>(&'a self, other: &Self) -> Vec<&'a Unit> {
        let is_there = |id, held| other.blocks.get(id).is_some_and(|it| Arc::ptr_eq(it, held));
        self.blocks
            .iter()
            .filter(|(id, held)| !is_there(*id, held))
            .map(|it| &it.1.unit)
            .collect()
    }

    pub(super) fn engine_failure(&self, error: Error) -> Outcome {
        let (mut diagnostic, origin) = match &error {
            Error::Limit { origin, limit } => {
                let help = match limit {
                    Limit::Facts(_) | Limit::Memory(_) | Limit::OpenRecursion => {
                        "if the rule feeds on its own results, add a condition that ends it; otherwise raise --max-facts"
                    }
                    Limit::ValueSize => {
                        "if the rule feeds on its own results, add a condition that ends it"
                    }
                    Limit::RuleSize | Limit::Columns => "split it into several sentences",
                };
                (
                    Diagnostic::new(LIMIT, format!("this rule {limit}")).help(help),
                    Some(*origin),
                )
            }
            Error::Unsafe { origin, .. } | Error::Arity { origin, .. } => {
                (Diagnostic::new(MISFIT, error.to_string()), Some(*origin))
            }
            Error::NegativeCycle { cause, .. } => (
                Diagnostic::new(MISFIT, error.to_string()),
                cause.steps.first().map(|it| it.origin),
            ),
        };
        diagnostic.location = origin.and_then(|it| self.locate(it.into()));
        diagnostic.into()
    }
}

fn table_origin(block: u32) -> Origin {
    Site {
        block,
        ..Site::default()
    }
    .origin()
}

/// The difference of two multisets of rules.
fn rules_not_in(own: &Linked, other: &Linked) -> Vec<Rule> {
    let mut theirs = FxHashMap::<&Rule, usize>::default();
    other
        .rules
        .iter()
        .for_each(|it| *theirs.entry(&it.rule).or_default() += 1);
    let mut missing = Vec::new();
    for rule in own.rules.iter().map(|it| &it.rule) {
        match theirs.get_mut(rule).filter(|left| **left > 0) {
            Some(left) => *left -= 1,
            None => missing.push(rule.clone()),
        }
    }
    missing
}

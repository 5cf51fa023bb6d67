//! Questions and changes over a store, reading only the rows that they can depend on.

use std::collections::BTreeMap;
use std::sync::Arc;

use acec_engine::{Literal, PartialRow, Program, RelevanceWalk, Rule, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{self, Fact};
use super::pager::{Page, Pager, in_columns, known};
use super::reach::{Reach, read_under};
use super::shape::Shape;
use super::stored::Stored;
use super::tables::{OnDisk, StoredRows};
use crate::answers::{Answer, Report, Verdict};
use crate::blocks::{BlockId, PartId};
use crate::data::Datum;
use crate::diagnostics::{Error, Status};
use crate::knowledge::{Draft, KnowledgeBase, mixed_headings};
use crate::reasoning::{Edit, MAX_SIZE_FOR_WARNINGS, Question, Theory};

/// Following one lost row through the rules costs about as much as reading this many.
const ROWS_PER_WALK: usize = 20;

impl Stored {
    pub fn answer(mut self, question: &Question, why: bool) -> Result<Answer, Error> {
        let start = self.memory.counters();
        self.bind_words([&question.context])?;
        let theory = &self.memory.theory;
        // A phrase whose denial has no meaning is still answered.
        let goals = (theory.goals(question, self.disk.may_conflict))
            .or_else(|_| theory.goals(question, false))?;
        let mut program = program(&self.memory.theory);
        let own = program.rules.len();
        program.rules.extend(goals.rules);
        program.facts.extend(goals.facts);
        let asking = &program.rules[own..];
        let used: FxHashSet<_> = asking
            .iter()
            .flat_map(|rule| read_by(rule).filter(|&read| *read != rule.head.relation))
            .collect();

        let mut pager = Pager::new(&self, &[&self.memory.theory], &program);
        let mut walk = RelevanceWalk::new(&program.rules, &mut pager, |_| false);
        asking
            .iter()
            .filter(|rule| !used.contains(&rule.head.relation))
            .for_each(|rule| walk.ask(rule));
        let whole = walk.finish()?;
        let page = pager.finish(&whole)?;
        let mut paged = self.clone();
        paged.page_in(page)?;
        let mut answer = paged
            .memory
            .reply_from(&paged.memory.theory, question, why)?;
        let is_negative =
            answer.verdict() == Some(Verdict::NotProvable) || answer.has_rows() == Some(false);
        if why && is_negative || !answer.missing().is_empty() {
            // The reasons for a failure or a doubt tell of conditions that the walk had no cause to look at.
            let whole = self.load_all()?;
            answer = whole.reply_from(&whole.theory, question, why)?;
            answer.counters += whole.counters().since(start);
        }
        answer.costs.extend(paged.memory.theory.costs());
        answer.counters += paged.memory.counters().since(start);
        Ok(answer)
    }

    /// Takes a change in memory. After an error, `self` is not to be used.
    pub fn change(&mut self, mut draft: Draft) -> Result<Report, Error> {
        self.check_heading(&draft)?;
        self.resolve_words(&mut draft)?;
        let retracted_facts = self.retracted_facts(&mut draft)?;
        let mut before = self.clone();
        let on_disk: Vec<i64> = self.disk.database.column("SELECT id FROM block", [])?;
        let is_stored = |block: BlockId| {
            on_disk.contains(&block.sql()) && !before.disk.removed.contains(&block)
        };
        let edit = self.memory.edit(&mut draft, is_stored)?;
        self.disk.removed.extend(&draft.removed);
        let hidden = retracted_facts.iter().map(|fact| (fact.id, fact.clone()));
        Arc::make_mut(&mut self.disk.hidden).extend(hidden);

        let mut findings = self.memory.theory.change(edit.clone());
        if findings.is_ok()
            && let Some((page, lost_rows)) = self.rows_touched(&before, retracted_facts, &edit)?
        {
            // The change is made again on a copy with the rows that it touches, only to see what
            // it contradicts and withdraws.
            self.memory.work.stored_rows += size(&page) + size(&lost_rows);
            before.memory.last_part = self.memory.last_part;
            before.page_in(page)?;
            let retracted = [edit.retracted, before.page_in(lost_rows)?].concat();
            findings = before.memory.theory.change(Edit { retracted, ..edit });
            // Among the rows that were not looked up, an old contradiction may only seem to hold.
            if let Ok(findings) = &mut findings
                && !findings
                    .diagnostics
                    .iter()
                    .any(acec_drs::Diagnostic::is_error)
            {
                findings.status = Status::Accepted;
            }
        }
        let report = self.memory.report(draft, findings)?;
        self.disk.may_conflict |= report.status == Status::Contradiction;
        Ok(report)
    }

    /// The standing rows on which it depends what a change contradicts and what it withdraws, and
    /// the lost rows that bear on that. `None` if there are none.
    fn rows_touched(
        &self,
        before: &Self,
        mut lost: Vec<Fact>,
        edit: &Edit,
    ) -> Result<Option<(Page, Page)>, Error> {
        if self.disk.tables.is_empty() {
            return Ok(None);
        }
        let (disk, theories) = (&self.disk, [&before.memory.theory, &self.memory.theory]);
        let mut packed = Vec::from_iter(
            before
                .disk
                .standing_projections()
                .filter(|it| disk.removed.contains(&it.block)),
        );
        let lost_values = packed
            .iter()
            .map(|it| it.facts as usize * it.layout.fillers.len());
        let lost_values: usize = lost_values
            .chain(lost.iter().map(|it| it.row.values.len()))
            .sum();
        let pager = || Pager::new(self, &theories, &Program::default());
        // No conclusions are named of so much, so only what the checks read is of use.
        let checked = (lost_values > MAX_SIZE_FOR_WARNINGS).then(|| {
            let rules = theories.map(|it| program(it).rules).concat();
            read_under(&rules, &theories.map(Theory::checks).concat())
        });
        if let Some(checked) = &checked {
            let tables = pager()
                .on_disk
                .into_iter()
                .filter(|it| checked.contains(&it.0));
            let read = Vec::from_iter(tables.map(|(_, (index, _))| disk.tables[index].rows));
            packed.retain(|it| read.contains(&StoredRows::Shape(it.shape)));
            lost.retain(|it| read.contains(&StoredRows::Shape(it.shape)));
        }
        let mut known = FxHashSet::from_iter(lost.iter().map(|it| it.id));
        known.extend(before.disk.hidden.keys());
        for projection in packed {
            lost.extend(
                projection
                    .all(&disk.database)?
                    .into_iter()
                    .filter(|it| !known.contains(&it.id)),
            );
        }
        let is_most = lost.len() >= super::packs::MIN_ROWS
            && disk.holds_at_most(lost.len() * ROWS_PER_WALK)?;
        let lost_rows = self.by_table(lost);
        let page = match checked {
            Some(checked) if is_most || lost_rows.is_empty() && checked.is_empty() => {
                pager().finish(&checked)?
            }
            None if is_most => pager().finish(&pager().on_disk.into_keys().collect())?,
            _ => self.page_for_change(
                theories[0],
                &lost_rows,
                !edit.retracted.is_empty(),
                checked.as_ref(),
            )?,
        };
        Ok(Some((page, lost_rows)).filter(|it| size(&it.0) + size(&it.1) > 0))
    }

    /// Fails if the change makes a policy of a store whose facts were read as ACE.
    fn check_heading(&self, draft: &Draft) -> Result<(), Error> {
        if draft.heading.is_none() {
            return Ok(());
        }
        let sql =
            "SELECT id FROM block WHERE EXISTS (SELECT 1 FROM fact WHERE fact.block = block.id)";
        let mut with_facts: Vec<i64> = self.disk.database.column(sql, [])?;
        with_facts.extend(self.disk.projections.iter().map(|it| it.block.sql()));
        let mut blocks = self.disk.database.block_names()?;
        blocks.retain(|it| with_facts.contains(&it.0.sql()));
        let stays = |block| !draft.removed.contains(block) && !self.disk.removed.contains(block);
        match blocks.iter().find(|it| stays(&it.0)) {
            Some((_, name)) => Err(mixed_headings(name, draft.heading.clone())),
            None => Ok(()),
        }
    }

    /// The same knowledge with every row in memory.
    pub fn load_all(mut self) -> Result<KnowledgeBase, Error> {
        let pager = Pager::new(&self, &[&self.memory.theory], &Program::default());
        let relations = pager.on_disk.keys().cloned().collect();
        self.page_in(pager.finish(&relations)?)?;
        Ok(self.memory)
    }

    /// The contradictions that follow from the store. Looking costs nothing unless a change has
    /// brought one in.
    pub fn standing_contradictions(&self) -> Result<Report, Error> {
        if !self.disk.may_conflict {
            return Ok(Report::default());
        }
        let theory = &self.memory.theory;
        let (program, checks) = (program(theory), theory.checks());
        let mut pager = Pager::new(self, &[theory], &program);
        let mut walk = RelevanceWalk::new(&program.rules, &mut pager, |_| false);
        program
            .rules
            .iter()
            .filter(|rule| checks.contains(&rule.head.relation))
            .for_each(|rule| walk.ask(rule));
        let whole = walk.finish()?;
        let mut paged = self.clone();
        paged.page_in(pager.finish(&whole)?)?;
        // A theory reports each contradiction once, so a new one must find them.
        let mut memory = paged.memory;
        let added = memory.theory.parts().into_iter().cloned().collect();
        memory.theory.restart(memory.vocabulary.declared.clone());
        let retracted = Vec::new();
        let mut findings = memory.theory.change(Edit { added, retracted })?;
        findings.diagnostics.retain(acec_drs::Diagnostic::is_error);
        memory.report(Draft::default(), Ok(findings))
    }

    /// The stored facts that a change retracts, less the packed ones of the blocks that it removes.
    fn retracted_facts(&self, draft: &mut Draft) -> Result<Vec<Fact>, Error> {
        let OnDisk {
            database, hidden, ..
        } = &self.disk;
        let mut retracted = BTreeMap::new();
        for block in draft
            .removed
            .iter()
            .copied()
            .chain(draft.rewritten_blocks())
        {
            retracted.extend(
                facts::of_block(database, block)?
                    .into_iter()
                    .map(|fact| (fact.id, fact)),
            );
        }
        for (statement, is_found) in draft.retracted.each() {
            let Some(shape) = Shape::of(statement) else {
                continue;
            };
            let pattern: Vec<_> = shape
                .fillers
                .iter()
                .map(|term| Datum::of_term(term)?.value())
                .collect();
            for id in database.column("SELECT id FROM shape WHERE key = ?", [&shape.key])? {
                for fact in self.disk.facts(id, &pattern, i64::MAX)?.unwrap_or_default() {
                    *is_found = true;
                    retracted.insert(fact.id, fact);
                }
            }
        }
        Ok(retracted
            .into_values()
            .filter(|fact| !hidden.contains_key(&fact.id))
            .collect())
    }

    fn by_table(&self, facts: Vec<Fact>) -> Page {
        let mut by_shape = FxHashMap::<_, Vec<_>>::default();
        facts
            .into_iter()
            .for_each(|fact| by_shape.entry(fact.shape).or_default().push(fact.row));
        let tables = self.disk.tables.iter().enumerate();
        let pages = tables.filter_map(|(index, table)| match table.rows {
            StoredRows::Shape(shape) => Some((index, by_shape.remove(&shape)?)),
            StoredRows::Claims(_) => None,
        });
        pages.collect()
    }

    /// Follows a change through the rules, or through those that conclude the `only` relations.
    fn page_for_change(
        &self,
        before: &Theory,
        lost_rows: &Page,
        retracts_parts: bool,
        only: Option<&FxHashSet<Symbol>>,
    ) -> Result<Page, Error> {
        let (old, new) = (program(before), program(&self.memory.theory));
        let changed_rules = differing(&old.rules, &new.rules, |rule| (&rule.head, &rule.body));
        let changed_facts = differing(&old.facts, &new.facts, |fact| {
            (&fact.relation, &fact.values)
        });
        let kept: FxHashSet<_> = new
            .rules
            .iter()
            .map(|rule| (&rule.head, &rule.body))
            .collect();
        let gone = old
            .rules
            .iter()
            .filter(|rule| !kept.contains(&(&rule.head, &rule.body)));
        let both = Program {
            rules: new.rules.iter().chain(gone).cloned().collect(),
            facts: [&old.facts[..], &new.facts].concat(),
        };
        let mut pager = Pager::new(self, &[before, &self.memory.theory], &both);

        let retracts = retracts_parts || !lost_rows.is_empty();
        let reach = Reach::new(&both.rules, &self.memory.theory.checks());
        let is_wanted = |relation: &Symbol| only.is_none_or(|it| it.contains(relation));
        let matters = |it: &Symbol| is_wanted(it) && (retracts || reach.harmful.contains(it));
        let mut rows: Vec<(Symbol, PartialRow)> = Vec::new();
        for (relation, (index, positions)) in &pager.on_disk {
            let patterns = lost_rows
                .get(index)
                .into_iter()
                .flatten()
                .map(|row| in_columns(row, positions));
            let patterns: Vec<_> = patterns.collect();
            rows.extend(patterns.iter().map(|row| (relation.clone(), row.clone())));
            let stated = pager.stated.entry(relation.clone()).or_default();
            patterns.into_iter().for_each(|it| stated.push(it));
        }
        let (old_tables, new_tables) = (before.row_relations(), self.memory.theory.row_relations());
        for (_, relation, _) in differing(&old_tables, &new_tables, |table| table.0) {
            let found = pager
                .tables
                .get(relation)
                .filter(|_| matters(relation))
                .map(|table| table.rows(relation));
            rows.extend(
                found
                    .into_iter()
                    .flatten()
                    .map(|row| (relation.clone(), known(row))),
            );
        }
        let facts = changed_facts
            .into_iter()
            .filter(|fact| matters(&fact.relation));
        rows.extend(facts.map(|fact| (fact.relation.clone(), known(fact.values.clone()))));

        let mut walk = RelevanceWalk::new(&both.rules, &mut pager, |rule| {
            is_wanted(&rule.head.relation)
                && (retracts || reach.followed.contains(&rule.head.relation))
        });
        changed_rules
            .into_iter()
            .filter(|rule| matters(&rule.head.relation))
            .for_each(|rule| walk.change_rule(rule));
        for (relation, row) in &rows {
            walk.change_row(relation, row.clone())?;
        }
        let whole = walk.finish()?;
        pager.finish(&whole)
    }

    /// Adds rows to the theory, and returns the parts that hold them.
    fn page_in(&mut self, page: Page) -> Result<Vec<PartId>, Error> {
        self.memory.work.stored_rows += size(&page);
        let mut parts = Vec::new();
        for (index, rows) in page {
            let content = self.disk.content(&self.disk.tables[index], rows)?;
            parts.push(self.memory.new_part(None, content));
        }
        let ids = parts.iter().map(|part| part.id).collect();
        self.memory.theory.suppose(parts)?;
        Ok(ids)
    }
}

fn program(theory: &Theory) -> Program {
    let mut program = Program::default();
    for section in theory.sections(true) {
        program.facts.extend(section.program.facts);
        program.rules.extend(section.program.rules);
    }
    program
}

fn read_by(rule: &Rule) -> impl Iterator<Item = &Symbol> {
    rule.body
        .iter()
        .flat_map(Literal::atoms)
        .map(|atom| &atom.relation)
}

/// The items that only one of two lists has.
fn differing<'a, T, K: std::hash::Hash + Eq>(
    old: &'a [T],
    new: &'a [T],
    key: impl Fn(&'a T) -> K,
) -> Vec<&'a T> {
    let keys = |items: &'a [T]| items.iter().map(&key).collect::<FxHashSet<_>>();
    let (old_keys, new_keys) = (keys(old), keys(new));
    let gone = old.iter().filter(|item| !new_keys.contains(&key(item)));
    gone.chain(new.iter().filter(|item| !old_keys.contains(&key(item))))
        .collect()
}

fn size(page: &Page) -> u64 {
    page.values().map(|rows| rows.len() as u64).sum()
}

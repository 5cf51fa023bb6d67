//! Questions and changes over a store, reading only the rows that they can depend on.

use std::collections::BTreeMap;
use std::sync::Arc;

use acec_engine::{Literal, Program, Rule, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{self, Fact};
use super::pager::{Page, Pager, in_columns, known};
use super::relevance::{Pattern, Walk};
use super::shape::Shape;
use super::shelves::{Holds, Shelf, Shelves};
use super::watch::Watch;
use crate::answer::{Answer, Question, Verdict};
use crate::change::{BlockId, Draft};
use crate::data::Datum;
use crate::error::Error;
use crate::knowledge::{KnowledgeBase, Part, Report, failure, taken};
use crate::reasoning::{self, Ending, Theory};

impl KnowledgeBase {
    pub(crate) fn reply_from_store(&self, question: &Question, why: bool) -> Result<Answer, Error> {
        let mut knowledge = self.clone();
        knowledge.bind_words([&question.context])?;
        let goals = knowledge.theory.goals(&question.inner).map_err(failure)?;
        let mut program = program(&knowledge.theory);
        let own = program.rules.len();
        program.rules.extend(goals.rules);
        program.facts.extend(goals.facts);
        let asking = &program.rules[own..];
        let used: FxHashSet<_> = asking
            .iter()
            .flat_map(|rule| read_by(rule).filter(|&read| *read != rule.head.relation))
            .collect();

        let mut pager = Pager::new(&knowledge, &[&knowledge.theory], &program);
        let mut walk = Walk::new(&program.rules, &mut pager, |_| false);
        asking
            .iter()
            .filter(|rule| !used.contains(&rule.head.relation))
            .for_each(|rule| walk.ask(rule));
        let whole = walk.finish()?;
        let page = pager.finish(&whole)?;
        knowledge.page_in(page)?;
        let mut answer = knowledge.reply_from(&knowledge.theory, question, why)?;
        let is_negative = answer.verdict() == Some(Verdict::NotProvable)
            || answer.values().is_some_and(<[_]>::is_empty);
        if why && is_negative {
            // The reasons for a failure tell of conditions that the walk had no cause to look at.
            let mut knowledge = self.clone();
            knowledge.bind_words([&question.context])?;
            let whole = knowledge.load_whole()?;
            answer = whole.reply(question, why)?;
            answer.counters += whole.counters().since(self.counters());
        }
        answer.costs.extend(knowledge.theory.costs());
        answer.counters += knowledge.counters().since(self.counters());
        Ok(answer)
    }

    pub(crate) fn apply_to_stored(&mut self, mut draft: Draft) -> Result<Report, Error> {
        let mut after = self.clone();
        after.resolve_words(&mut draft)?;
        let doomed = after.find_doomed(&mut draft)?;
        let mut before = after.clone();
        let on_disk: Vec<i64> = self.shelves().database.column("SELECT id FROM block", [])?;
        let is_stored = |block: BlockId| {
            on_disk.contains(&block.sql()) && !self.shelves().removed.contains(&block)
        };
        let edit = after.edit(&mut draft, is_stored)?;
        after.shelves_mut().removed.extend(&draft.removed);
        Arc::make_mut(&mut after.shelves_mut().hidden)
            .extend(doomed.iter().map(|fact| (fact.id, fact.clone())));

        let mut outcome = after.theory.change(edit.added.clone(), &edit.retracted);
        if matches!(outcome.ending, Ending::Accepted | Ending::Conflicting)
            && !after.shelves().shelves.is_empty()
        {
            let doomed = after.by_shelf(doomed);
            let page =
                after.page_for_change(&before.theory, &doomed, !edit.retracted.is_empty())?;
            after.work.stored_rows += size(&page) + size(&doomed);
            before.last_part = after.last_part;
            before.page_in(page)?;
            let retracted = [edit.retracted.clone(), before.page_in(doomed)?].concat();
            outcome = before.theory.change(edit.added.clone(), &retracted);
            // Among the rows that were not looked up, an old contradiction may only seem to hold.
            if outcome.ending == Ending::Conflicting
                && !outcome
                    .diagnostics
                    .iter()
                    .any(acec_drs::Diagnostic::is_error)
            {
                outcome.ending = Ending::Accepted;
            }
        }
        after.shelves_mut().may_conflict |= outcome.ending == Ending::Conflicting;
        let report = after.conclude(draft, edit, outcome)?;
        *self = after;
        Ok(report)
    }

    pub(crate) fn load_whole(&self) -> Result<Self, Error> {
        let mut whole = self.clone();
        let pager = Pager::new(self, &[&self.theory], &Program::default());
        let relations = pager.on_disk.keys().cloned().collect();
        whole.page_in(pager.finish(&relations)?)?;
        whole.stored = None;
        Ok(whole)
    }

    /// The contradictions that follow from the store. Looking costs nothing unless a change has
    /// brought one in.
    pub(super) fn standing_contradictions(&self) -> Result<Report, Error> {
        if !self.shelves().may_conflict {
            return Ok(Report::default());
        }
        let (program, checks) = (program(&self.theory), self.theory.checks());
        let mut pager = Pager::new(self, &[&self.theory], &program);
        let mut walk = Walk::new(&program.rules, &mut pager, |_| false);
        program
            .rules
            .iter()
            .filter(|rule| checks.contains(&rule.head.relation))
            .for_each(|rule| walk.ask(rule));
        let whole = walk.finish()?;
        let mut knowledge = self.clone();
        knowledge.page_in(pager.finish(&whole)?)?;
        // A theory reports each contradiction once, so a new one must find them.
        knowledge.start_theory();
        let parts = knowledge
            .parts
            .iter()
            .filter_map(|part| Some((part.id, part.content.block()?)));
        let mut outcome = knowledge.theory.change(
            parts
                .chain(self.shelves().shelves.iter().map(Shelf::block))
                .collect(),
            &[],
        );
        outcome.diagnostics.retain(acec_drs::Diagnostic::is_error);
        knowledge.report(outcome, Vec::new(), &[])
    }

    /// The stored facts that a change retracts.
    fn find_doomed(&self, draft: &mut Draft) -> Result<Vec<Fact>, Error> {
        let Shelves {
            database, hidden, ..
        } = self.shelves();
        let mut doomed = BTreeMap::new();
        for &block in &draft.removed {
            doomed.extend(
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
                for fact in facts::matching(database, id, &pattern, i64::MAX)?.unwrap_or_default() {
                    *is_found |= !hidden.contains_key(&fact.id);
                    doomed.insert(fact.id, fact);
                }
            }
        }
        Ok(doomed
            .into_values()
            .filter(|fact| !hidden.contains_key(&fact.id))
            .collect())
    }

    fn by_shelf(&self, facts: Vec<Fact>) -> Page {
        let mut by_shape = FxHashMap::<_, Vec<_>>::default();
        facts
            .into_iter()
            .for_each(|fact| by_shape.entry(fact.shape).or_default().push(fact.row));
        let shelves = self.shelves().shelves.iter().enumerate();
        let pages = shelves.filter_map(|(index, shelf)| match shelf.holds {
            Holds::Shape(shape) => Some((index, by_shape.remove(&shape)?)),
            Holds::Claims(_) => None,
        });
        pages.collect()
    }

    /// The rows on which it depends what a change contradicts and what it withdraws.
    fn page_for_change(
        &self,
        before: &Theory,
        doomed: &Page,
        retracts_parts: bool,
    ) -> Result<Page, Error> {
        let (old, new) = (program(before), program(&self.theory));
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
        let mut pager = Pager::new(self, &[before, &self.theory], &both);

        let retracts = retracts_parts || !doomed.is_empty();
        let watch = Watch::new(&both.rules, &self.theory.checks());
        let matters = |relation: &Symbol| retracts || watch.harmful.contains(relation);
        let mut rows: Vec<(Symbol, Pattern)> = Vec::new();
        for (relation, (index, positions)) in &pager.on_disk {
            let patterns = doomed
                .get(index)
                .into_iter()
                .flatten()
                .map(|row| in_columns(row, positions));
            let patterns: Vec<_> = patterns.collect();
            rows.extend(patterns.iter().map(|row| (relation.clone(), row.clone())));
            pager
                .stated
                .entry(relation.clone())
                .or_default()
                .extend(patterns);
        }
        let (old_tables, new_tables) = (before.row_relations(), self.theory.row_relations());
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

        let mut walk = Walk::new(&both.rules, &mut pager, |rule| {
            retracts || watch.followed.contains(&rule.head.relation)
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

    /// Adds rows to the theory, and returns the ids of the tables that hold them.
    fn page_in(&mut self, page: Page) -> Result<Vec<reasoning::BlockId>, Error> {
        self.work.stored_rows += size(&page);
        let mut blocks = Vec::new();
        for (index, rows) in page {
            let content = self.shelves().table(&self.shelves().shelves[index], rows)?;
            let id = self.new_part_id();
            blocks.extend(content.block().map(|block| (id, block)));
            self.parts.push(Part {
                block: BlockId::IMPLIED,
                id,
                content,
            });
        }
        let ids = blocks.iter().map(|(id, _)| *id).collect();
        taken(self.theory.suppose(blocks))?;
        Ok(ids)
    }
}

fn program(theory: &Theory) -> Program {
    let mut program = Program::default();
    for section in theory.compiled() {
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

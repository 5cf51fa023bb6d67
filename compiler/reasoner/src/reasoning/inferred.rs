//! A theory's schema with what it was inferred from, so that a change redoes only its own share.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock, Weak};

use acec_engine::Value;
use acec_lower::Unit;
use acec_lower::schema::{
    Domain, Exception, Manner, Meeting, Node, Percentages, Schema, Source, Supply, exceptions,
};
use rustc_hash::FxHashSet;

use super::name_list::{At, NameList, Occurrence};
use super::{Lowered, Rules, Theory};
use crate::blocks::{Content, PartId};
use crate::data::Values;

/// What a theory keeps from one change to the next.
#[derive(Clone, Default)]
pub(super) struct Kept {
    /// It lacks the parts that were added quietly since it was inferred.
    pub inferred: Arc<OnceLock<Inferred>>,
    pub reported: Arc<FxHashSet<(&'static str, Source)>>,
}

impl Kept {
    /// Notes a change that infers nothing. A schema that is inferred later is this theory's alone.
    pub fn fall_behind(&mut self) {
        if self.inferred.get().is_none() {
            self.inferred = Arc::default();
        }
    }
}

#[derive(Clone)]
pub(super) struct Inferred {
    pub schema: Schema,
    pub parts: BTreeMap<PartId, Arc<Summary>>,
    /// The names and texts that the rules write.
    pub written: Arc<NameList>,
    exceptions: Arc<OnceLock<Vec<Exception>>>,
    /// The meetings that some value fails by its sort, as indices. Most theories have none.
    suspects: Arc<OnceLock<Vec<usize>>>,
    /// The linked rules that it was inferred for.
    rules: Weak<Rules>,
    /// Whether its warnings have been looked for.
    is_judged: bool,
}

/// What one part gives the schema.
pub(super) struct Summary {
    pub lowered: Arc<Lowered>,
    pub supply: Supply,
    pub names: Vec<NameList>,
}

/// What a change has brought.
pub(super) struct News {
    /// The parts that have not been judged.
    pub parts: Vec<Arc<Summary>>,
    /// The circles in which new facts stand. `None` if the rules or some sorts are new.
    pub circles: Option<FxHashSet<u32>>,
}

impl News {
    pub fn touches(&self, schema: &Schema, node: Node) -> bool {
        let circle = schema.circle(node);
        (self.circles.as_ref()).is_none_or(|all| circle.is_some_and(|it| all.contains(&it)))
    }
}

impl Inferred {
    /// Infers the whole schema. The summaries of `earlier` serve for the parts that it shares.
    pub fn of(theory: &Theory, earlier: Option<&Self>) -> Self {
        let parts = summaries(theory, earlier);
        let schema = Schema::infer(&blocks(&parts));
        let view = schema.view();
        let constants = schema.meetings().iter().enumerate();
        let written = constants.filter_map(|(index, meeting)| {
            let constant = view.constant(meeting.left)?;
            Occurrence::of(&constant.value, constant.source, At::Meeting(index))
        });
        Self {
            written: Arc::new(NameList::listed(written.collect())),
            schema,
            parts,
            exceptions: Arc::default(),
            suspects: Arc::default(),
            rules: Arc::downgrade(&theory.rules),
            is_judged: false,
        }
    }

    pub fn after_change(theory: &Theory, earlier: Option<&Self>) -> (Self, News) {
        let judged = earlier.filter(|it| it.is_judged);
        let fresh = |parts: &BTreeMap<PartId, Arc<Summary>>| {
            let is_new = |id| judged.is_none_or(|it| !it.parts.contains_key(id));
            Vec::from_iter(
                parts
                    .iter()
                    .filter(|it| is_new(it.0))
                    .map(|it| it.1.clone()),
            )
        };
        let has_same_rules = |it: &&Self| {
            it.rules.as_ptr() == Arc::as_ptr(&theory.rules)
                && !it.unseen(theory).any(Unit::has_rules)
        };
        let Some(earlier) = judged.filter(has_same_rules) else {
            let mut inferred = Self::of(theory, earlier);
            inferred.is_judged = true;
            let (parts, circles) = (fresh(&inferred.parts), None);
            return (inferred, News { parts, circles });
        };
        let mut inferred = earlier.clone();
        inferred.parts = summaries(theory, Some(earlier));
        let parts = fresh(&inferred.parts);
        let schema = &mut inferred.schema;
        let touched = schema.add_facts(&Vec::from_iter(parts.iter().map(|it| &it.supply)));
        if touched.is_none() {
            inferred.suspects = Arc::default();
        }
        let circles = touched.map(|it| it.into_iter().filter_map(|it| schema.circle(it)).collect());
        (inferred, News { parts, circles })
    }

    /// Whether the theory still has every part that this was inferred from.
    pub fn is_within(&self, theory: &Theory) -> bool {
        self.parts.iter().all(|(id, own)| {
            (theory.lowered.get(id)).is_some_and(|it| Arc::ptr_eq(it, &own.lowered))
        })
    }

    /// The theory's units that this was not inferred from.
    pub fn unseen<'a>(&self, theory: &'a Theory) -> impl Iterator<Item = &'a Unit> {
        let lowered = theory.lowered.iter();
        let unseen = lowered.filter(|it| !self.parts.contains_key(it.0));
        unseen.map(|it| &it.1.unit)
    }

    pub fn blocks(&self) -> Vec<(&Unit, &Supply)> {
        blocks(&self.parts)
    }

    pub fn lists(&self) -> impl Iterator<Item = &NameList> {
        self.parts.values().flat_map(|it| &it.names)
    }

    pub fn suspects(&self) -> &[usize] {
        self.suspects.get_or_init(|| {
            let (view, meetings) = (self.schema.view(), self.schema.meetings());
            let may_fail = |it: &Meeting| match it.manner {
                Manner::Same => view.clash(it).is_some(),
                Manner::Ordered | Manner::Spelt | Manner::Calculated(_) => view.may_clash(it),
                Manner::Concluded | Manner::Denied => false,
            };
            (0..meetings.len())
                .filter(|&it| may_fail(&meetings[it]))
                .collect()
        })
    }

    pub fn exceptions(&self) -> &[Exception] {
        let units = || Vec::from_iter(self.parts.values().map(|it| &it.lowered.unit));
        self.exceptions.get_or_init(|| exceptions(&units()))
    }
}

fn blocks(parts: &BTreeMap<PartId, Arc<Summary>>) -> Vec<(&Unit, &Supply)> {
    let summaries = parts.values();
    summaries.map(|it| (&it.lowered.unit, &it.supply)).collect()
}

fn summaries(theory: &Theory, earlier: Option<&Inferred>) -> BTreeMap<PartId, Arc<Summary>> {
    let summary = |(&id, lowered): (&PartId, &Arc<Lowered>)| {
        let known = earlier.and_then(|it| it.parts.get(&id));
        let known = known
            .filter(|it| Arc::ptr_eq(&it.lowered, lowered))
            .cloned();
        let new = || Arc::new(Summary::of(lowered, theory.content(id.0)));
        (id, known.unwrap_or_else(new))
    };
    theory.lowered.iter().map(summary).collect()
}

impl Summary {
    fn of(lowered: &Arc<Lowered>, content: Option<&Content>) -> Self {
        let (unit, rows) = (&lowered.unit, content.and_then(Content::rows_at_hand));
        let columns = match content {
            Some(Content::StoredTable(..)) => sampled_columns(unit, rows.map(|it| &**it)),
            _ => unit.columns.clone(),
        };
        let (mut listed, mut names) = (stated_names(unit), Vec::new());
        for (column, domain) in columns.iter().enumerate() {
            let (Some(row), Some(rows)) = (unit.row(), rows) else {
                break;
            };
            let at = At::Place(row.predicate, column);
            if domain.is_many {
                names.push(NameList::of_column(unit, column, rows, at, &domain.cases));
            } else {
                let few = domain.few.iter();
                listed
                    .extend(few.filter_map(|it| Occurrence::of(&it.value, it.source, at.clone())));
            }
        }
        names.push(NameList::listed(listed));
        let text = content.and_then(Content::text);
        let percentages = text.map(|it| Percentages::of(&it.discourse));
        Self {
            supply: Supply::of(unit, percentages.unwrap_or_default(), &columns),
            lowered: Arc::clone(lowered),
            names,
        }
    }
}

fn stated_names(unit: &Unit) -> Vec<Occurrence> {
    let mut names = Vec::new();
    for fact in &unit.facts {
        for (position, value) in fact.values.iter().enumerate() {
            let at = || At::Place(fact.predicate.clone(), position);
            let values = [value]
                .into_iter()
                .chain(value.elements().unwrap_or_default());
            names.extend(values.filter_map(|it| Occurrence::of(it, fact.source(unit.block), at())));
        }
    }
    if !unit.foreign.facts.is_empty() {
        let occurrence = |(value, sentence): &(Value, u32)| {
            Occurrence::of(
                value,
                Source::sentence(unit.block, *sentence),
                At::Elsewhere,
            )
        };
        names.extend(unit.things.iter().filter_map(occurrence));
    }
    names
}

fn sampled_columns(unit: &Unit, rows: Option<&dyn Values>) -> Vec<Arc<Domain>> {
    let column = |(column, (cell, _)): (u32, &(acec_drs::Cell, _))| {
        let (mut domain, mut buffer) = (Domain::default(), String::new());
        domain.is_open = rows.is_none();
        for (rows, row) in rows
            .iter()
            .flat_map(|it| (0..it.len()).map(move |row| (it, row)))
        {
            let value = rows.datum(row, rows.position(cell), &mut buffer).value();
            let (block, row) = (unit.block, row as u32);
            let source = Source::Cell { block, row, column };
            domain.note_cell(&value.unwrap_or_else(acec_lower::gap), || false, source);
        }
        Arc::new(domain)
    };
    (0..).zip(&unit.cells).map(column).collect()
}

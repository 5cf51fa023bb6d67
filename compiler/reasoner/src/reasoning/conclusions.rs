//! The statements of a model, to compare one theory with another.

use std::sync::Arc;

use acec_drs::Diagnostic;
use acec_engine::{Database, Symbol, Value};
use acec_lower::Site;
use acec_lower::logic::{
    Arg, Atom, Form, Internal, Phrase, Predicate, Repeats, Shape, Standing, Word,
};
use acec_stdlib::messages::{NAF_WITHDRAWN, WITHDRAWN};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Theory;
use super::inquiry::{Inquiry, row_values};
use crate::answers::Reason;
use crate::diagnostics::Error;

const MAX_WITHDRAWN_NAMED: usize = 10;

/// Something that follows from a knowledge base, or that it denies. Equal conclusions mean the same
/// in any knowledge base.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conclusion {
    predicate: Arc<Predicate>,
    values: Vec<Value>,
}

/// All conclusions of a knowledge base. It shares the model's rows, and copies none.
pub struct Conclusions {
    database: Database,
    relations: Vec<(Symbol, Arc<Predicate>)>,
    by_predicate: FxHashMap<Arc<Predicate>, Symbol>,
    denials: Vec<Conclusion>,
    denied: FxHashSet<Conclusion>,
}

impl Conclusions {
    /// Whether it has a conclusion, which may be another knowledge base's.
    pub fn contains(&self, conclusion: &Conclusion) -> bool {
        let Some(relation) = self.by_predicate.get(&conclusion.predicate) else {
            return self.denied.contains(conclusion);
        };
        let row = Vec::from_iter(conclusion.values.iter().cloned().map(Some));
        self.database.count_matching(relation, &row) > 0
    }

    /// In an order that is the same on every run.
    pub fn iter(&self) -> impl Iterator<Item = Conclusion> {
        let said = self.relations.iter().flat_map(|(relation, predicate)| {
            let mut rows = Vec::from_iter(self.database.rows(relation));
            rows.sort();
            rows.into_iter().map(|values| Conclusion {
                predicate: predicate.clone(),
                values,
            })
        });
        said.chain(self.denials.iter().cloned())
    }
}

impl std::fmt::Debug for Conclusions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conclusions").finish_non_exhaustive()
    }
}

impl Conclusion {
    fn phrase(&self) -> Phrase {
        let args = Vec::from_iter(self.values.iter().cloned().map(Arg::Value));
        let form = match &self.predicate.word {
            Word::Internal(Internal::Denied(shape)) => Form::Not(
                shape.modals.clone(),
                shape.instance(&args, &mut Default::default()),
            ),
            _ => Form::Atom(Atom::new(self.predicate.clone(), args)),
        };
        form.at(Default::default()).into()
    }

    pub(crate) fn sentence(&self, theory: &Theory) -> String {
        theory.words(&theory.database()).sentence(&self.phrase())
    }

    /// Its proof if it holds in this theory, and otherwise why it does not.
    pub(crate) fn why(&self, theory: &Theory) -> Result<Vec<Reason>, Error> {
        let (mut inquiry, phrase) = (Inquiry::new(theory, Site::default()), self.phrase());
        match inquiry.first(&phrase)? {
            Some(hit) => inquiry.proof(&hit.found, &[]),
            None => inquiry.why_not(&phrase),
        }
    }
}

impl Theory {
    /// All that some sentence states, concludes or denies.
    pub fn conclusions(&self) -> Result<Conclusions, Error> {
        let (relations, mut denials) = (self.said_relations(), Vec::new());
        let database = self.require(&Vec::from_iter(relations.iter().map(|it| it.0.clone())))?;
        for denial in self.linked().background.denials() {
            let outer = Vec::from_iter(denial.phrase.free_vars());
            let found = Inquiry::new(self, denial.site.unwrap_or_default())
                .find(&denial.conditions, &outer)?;
            for row in found.rows() {
                let values = row_values(&outer, &row);
                let (shape, args) = Shape::of(
                    &denial.modals,
                    &denial.phrase.instantiated(&values),
                    Repeats::Apart,
                );
                let predicate = Arc::new(Predicate::plain(Word::Internal(Internal::Denied(shape))));
                denials.push(Conclusion {
                    predicate,
                    values: args.iter().filter_map(Arg::as_value).cloned().collect(),
                });
            }
        }
        let mut denied = FxHashSet::default();
        denials.retain(|it| denied.insert(it.clone()));
        Ok(Conclusions {
            database,
            by_predicate: relations.iter().cloned().map(|it| (it.1, it.0)).collect(),
            relations,
            denials,
            denied,
        })
    }

    /// The relations whose rows are sentences of their own.
    fn said_relations(&self) -> Vec<(Symbol, Arc<Predicate>)> {
        let is_said = |it: &&Arc<Predicate>| {
            !it.is_internal() && !it.in_clause && it.standing == Standing::Claimed
        };
        let supplied = self
            .linked()
            .background
            .survey
            .supplied
            .iter()
            .filter(is_said);
        supplied
            .filter_map(|it| Some((self.linked().names.find(it)?.clone(), it.clone())))
            .collect()
    }

    /// Names the conclusions that held before a change and hold no longer.
    pub(super) fn withdrawn(&self, before: &Self) -> Result<Option<Diagnostic>, Error> {
        let is_retraction = !before.units_not_in(self).is_empty();
        let added = self.units_not_in(before);
        if !is_retraction && added.is_empty() || !before.is_small() {
            return Ok(None);
        }
        let fragile = before.concluded_relations(is_retraction);
        let mut said = before.said_relations();
        said.retain(|it| fragile.contains(&it.0));
        let relations = Vec::from_iter(said.iter().map(|it| it.0.clone()));
        let (old, new) = (before.require(&relations)?, self.require(&relations)?);
        let mut lost = Vec::new();
        for (relation, predicate) in said {
            let home = before.linked().homes.of(&relation);
            let is_lost = |row: &Vec<Value>| {
                new.count_matching(&relation, &Vec::from_iter(row.iter().cloned().map(Some))) == 0
                    && old.is_stated(home, row).is_none()
            };
            // An empty sum is a plain 0 until some value shows its unit.
            let has_gained_unit = |row: &Vec<Value>| {
                let zero = Value::from(0);
                let pattern =
                    Vec::from_iter(row.iter().map(|it| (*it != zero).then(|| it.clone())));
                let is_same = |(old, new): (&Value, &Value)| {
                    old == new || matches!(new, Value::Quantity { amount, .. } if amount.is_zero())
                };
                row.contains(&zero)
                    && (new.matching(&relation, &pattern))
                        .any(|it| row.iter().zip(&it).all(is_same))
            };
            // A witness that gives way to a named thing takes nothing away.
            let is_news = |row: &Vec<Value>| {
                is_retraction || row.iter().all(|it| acec_lower::Maker::of(it).is_none())
            };
            let mut rows: Vec<Vec<Value>> = old
                .rows(&relation)
                .filter(is_lost)
                .filter(is_news)
                .filter(|it| !has_gained_unit(it))
                .collect();
            rows.sort();
            lost.extend(rows.into_iter().map(|values| Conclusion {
                predicate: predicate.clone(),
                values,
            }));
        }
        if lost.is_empty() {
            return Ok(None);
        }
        let words = before.words(&old);
        let mut named = Vec::from_iter(
            lost.iter()
                .take(MAX_WITHDRAWN_NAMED)
                .map(|it| words.quoted(&it.phrase())),
        );
        named.extend(
            (lost.len() > MAX_WITHDRAWN_NAMED)
                .then(|| format!("and {} more", lost.len() - MAX_WITHDRAWN_NAMED)),
        );
        let entry = if is_retraction {
            WITHDRAWN
        } else {
            NAF_WITHDRAWN
        };
        let mut diagnostic =
            Diagnostic::new(entry, format!("no longer concluded: {}", named.join(", ")));
        let first_sentence = acec_drs::Place {
            sentence: 1,
            token: None,
        };
        diagnostic.location = added
            .first()
            .and_then(|it| self.locate(it.site(first_sentence)));
        Ok(Some(diagnostic))
    }

    /// What rules conclude. Without `all`, only what rests on something being absent.
    fn concluded_relations(&self, all: bool) -> FxHashSet<&Symbol> {
        let rules = &self.linked().rules;
        let mut readers = FxHashMap::<&Symbol, Vec<&Symbol>>::default();
        let mut pending = Vec::new();
        for rule in rules.iter().map(|it| &it.rule) {
            for (atom, is_strict) in rule.dependencies() {
                readers
                    .entry(&atom.relation)
                    .or_default()
                    .push(&rule.head.relation);
                pending.extend(is_strict.then_some(&rule.head.relation));
            }
            pending.extend(all.then_some(&rule.head.relation));
        }
        let mut reached = FxHashSet::default();
        while let Some(relation) = pending.pop() {
            if reached.insert(relation) {
                pending.extend(readers.get(relation).into_iter().flatten());
            }
        }
        reached
    }
}

//! Finds the uses of a word in all the blocks of a theory.

use std::sync::Arc;

use acec_engine::{Symbol, Value};
use acec_lower::Site;
use acec_lower::logic::{Predicate, Word};
use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::speech::capitalised;
use crate::blocks::PartId;
use crate::reasoning::Theory;
use crate::reasoning::usage::claims::{Claim, Claims, Expression, Sense};
use crate::reasoning::usage::{Status, Usage};

/// Of how many blocks the claims with one predicate are compared with the rest.
const MAX_BLOCKS: usize = 16;

pub struct Index<'a> {
    pub usages: Vec<&'a Usage>,
    pub today: Date,
    pub is_policy: bool,
    /// `None` if there are so few lookups that each may go through the blocks.
    merged: Option<Merged<'a>>,
}

#[derive(Default)]
struct Merged<'a> {
    claims: FxHashMap<&'a str, Vec<&'a Claims>>,
    statuses: FxHashMap<&'a str, Vec<&'a Status>>,
}

impl Theory {
    pub(super) fn usage(&self, block: u32) -> Option<&Usage> {
        let (lowered, content) = (self.lowered.get(&PartId(block))?, self.content(block)?);
        Some((lowered.usage).get_or_init(|| Usage::of(&lowered.unit, content)))
    }
}

impl<'a> Index<'a> {
    pub fn unmerged(theory: &'a Theory) -> Self {
        Self {
            usages: Vec::from_iter(theory.units().filter_map(|it| theory.usage(it.block))),
            today: theory.today,
            is_policy: theory.is_policy(),
            merged: None,
        }
    }

    pub fn merged(theory: &'a Theory) -> Self {
        let mut index = Self::unmerged(theory);
        let (mut merged, mut blocks) = (Merged::default(), FxHashMap::<_, usize>::default());
        for usage in &index.usages {
            for (lemma, groups) in &usage.claims {
                for claims in groups {
                    let key = (&claims.predicate, claims.sense, claims.has_unnamed);
                    let count = blocks.entry(key).or_default();
                    *count += 1;
                    if *count <= MAX_BLOCKS {
                        merged.claims.entry(lemma).or_default().push(claims);
                    }
                }
            }
            for (word, statuses) in &usage.statuses {
                let known = merged.statuses.entry(word).or_default();
                known.extend(statuses.iter().take(MAX_BLOCKS.saturating_sub(known.len())));
            }
        }
        index.merged = Some(merged);
        index
    }

    pub fn claims(&self, lemma: &str) -> Vec<&'a Claims> {
        match &self.merged {
            Some(merged) => merged.claims.get(lemma).cloned().unwrap_or_default(),
            None => (self.usages.iter())
                .filter_map(|it| it.claims.get(lemma))
                .flatten()
                .collect(),
        }
    }

    /// The claims that pass a test, in the order of the text.
    pub fn all_claims(&self, test: impl Fn(&Claims) -> bool) -> Vec<&'a Claims> {
        let groups = self.merged.iter().flat_map(|it| it.claims.values());
        let mut all = Vec::from_iter(groups.flatten().copied().filter(|it| test(it)));
        all.sort_by_key(|it| it.examples[0].site);
        all
    }

    pub fn statuses(&self, word: &str) -> Vec<&'a Status> {
        match &self.merged {
            Some(merged) => merged.statuses.get(word).cloned().unwrap_or_default(),
            None => (self.usages.iter())
                .filter_map(|it| it.statuses.get(word))
                .flatten()
                .collect(),
        }
    }

    /// The statuses that a store may have for a word, in its two usual spellings.
    pub fn stored_statuses(&self, word: &str) -> Vec<Status> {
        let attributes = self.usages.iter().flat_map(|it| &it.stored_classifiers);
        let spelt = |(attribute, site): &(Arc<Predicate>, Site)| {
            [capitalised(word), word.to_owned()].map(|name| Status {
                attribute: attribute.clone(),
                value: Value::Symbol(name.into()),
                site: *site,
            })
        };
        attributes.take(MAX_BLOCKS).flat_map(spelt).collect()
    }

    /// The noun that an early fact gives a name.
    pub fn noun_of(&self, name: &Value) -> Option<&'a Symbol> {
        let is_about = |it: &Claim| it.fillers[0].constant.as_ref() == Some(name);
        let groups = self
            .usages
            .iter()
            .flat_map(|it| it.claims.values().flatten());
        let kinds =
            groups.filter(|it| it.sense == Sense::Affirmed && it.examples.iter().any(is_about));
        kinds.filter_map(|it| it.predicate.word.noun()).min()
    }

    /// Whether a fact, a rule or a table may give a name this noun.
    pub fn may_be_a(&self, name: &Value, noun: &str) -> bool {
        let mut kinds = self.claims(noun);
        kinds.retain(|it| it.sense == Sense::Affirmed && it.predicate.word.noun().is_some());
        let mut claims = kinds.iter().flat_map(|it| &it.examples);
        kinds.is_empty() || claims.any(|it| it.fillers[0].admits(Some(name)))
    }

    /// The first condition that tests a predicate.
    pub fn test_of(&self, predicate: &Predicate) -> Option<Site> {
        (self.usages.iter()).find_map(|it| it.tested.get(predicate).copied())
    }

    /// Whether a rule that tests `from` concludes or denies `to`, so that its author knows of both.
    pub fn is_bridged(&self, from: &Expression, to: &Expression) -> bool {
        let bridge = (to.clone(), from.clone());
        self.usages.iter().any(|it| it.bridges.contains(&bridge))
    }

    /// Whether the author tells a word's denial from its absence.
    pub fn weighs_denial(&self, word: &Word) -> bool {
        (self.usages.iter()).any(|it| it.weighed_denials.contains(word))
    }
}

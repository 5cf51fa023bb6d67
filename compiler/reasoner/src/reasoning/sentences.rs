//! A theory sentence by sentence: which rules fire, and which feed which.

use std::collections::{BTreeMap, BTreeSet};

use acec_lower::logic::Phrase;
use acec_lower::{Compiled, Implication, MayDerive, Site};
use rustc_hash::FxHashSet;

use super::Theory;
use super::inquiry::Inquiry;
use crate::blocks::PartId;
use crate::diagnostics::Error;

/// The may-derive graph, with the rules of each sentence drawn together.
#[derive(Default)]
pub(crate) struct Dependencies {
    pub strata: BTreeMap<Site, usize>,
    /// By supplier, reader and strictness, the relations through which it passes.
    pub edges: BTreeMap<(Site, Site, bool), BTreeSet<String>>,
}

fn sentence_of(site: Site) -> Site {
    site.origin().into()
}

fn is_conditional(implication: &&Implication) -> bool {
    implication.conditions != Phrase::default()
}

impl Theory {
    /// The sentences of the texts that conclude something under a condition.
    pub fn conditional_sentences(&self) -> BTreeSet<Site> {
        let texts = self.units().filter(|unit| unit.cells.is_empty());
        let implications = texts
            .flat_map(|unit| &unit.implications)
            .filter(is_conditional);
        implications
            .map(|implication| sentence_of(implication.site))
            .collect()
    }

    /// Whether anything meets the conditions of a sentence.
    pub fn fires(&self, sentence: Site) -> Result<bool, Error> {
        let unit = self.unit(PartId(sentence.block));
        let implications = unit.into_iter().flat_map(|unit| &unit.implications);
        let own = implications.filter(|implication| sentence_of(implication.site) == sentence);
        for implication in own.filter(is_conditional) {
            let found = Inquiry::new(self, implication.site).find(&implication.conditions, &[])?;
            if !found.rows().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn dependencies(&self) -> Dependencies {
        let linked = self.linked();
        let (rules, graph) = (&linked.rules, MayDerive::of(&linked.rules));
        let strata = strata(&graph, rules.len());
        let watched = FxHashSet::from_iter(linked.watches.iter().map(|watch| &watch.relation));
        let mut dependencies = Dependencies::default();
        let sentences = self.conditional_sentences().into_iter();
        dependencies.strata.extend(sentences.map(|site| (site, 0)));
        for (index, rule) in rules.iter().enumerate() {
            // A rule that only looks for contradictions concludes nothing.
            let Some(reader) = cited(rule).filter(|_| !watched.contains(&rule.rule.head.relation))
            else {
                continue;
            };
            let stratum = dependencies.strata.entry(reader).or_default();
            *stratum = strata[index].max(*stratum);
            for (supplier, site, is_strict) in cited_suppliers(&graph, rules, index) {
                let relation = &rules[supplier].rule.head.relation;
                let is_internal = linked.names.predicate(relation);
                let is_internal = is_internal.is_some_and(|it| it.is_internal());
                if !(is_internal && site == reader) {
                    let words = dependencies.edges.entry((site, reader, is_strict));
                    words
                        .or_default()
                        .extend((!is_internal).then(|| relation.to_string()));
                }
            }
        }
        dependencies
    }
}

fn cited(rule: &Compiled) -> Option<Site> {
    rule.cites.map(sentence_of)
}

/// The sentences' rules that may feed this one, seen through helper rules, and whether the way
/// has a strict step.
fn cited_suppliers(graph: &MayDerive, rules: &[Compiled], rule: usize) -> Vec<(usize, Site, bool)> {
    let (mut pending, mut seen, mut found) =
        (vec![(rule, false)], FxHashSet::default(), Vec::new());
    while let Some((reader, was_strict)) = pending.pop() {
        for used in graph.uses_of(reader) {
            let is_strict = was_strict || used.is_strict;
            let new = graph.suppliers(used);
            for supplier in new.filter(|&it| seen.insert((it, is_strict))) {
                match cited(&rules[supplier]) {
                    Some(site) => found.push((supplier, site, is_strict)),
                    None => pending.push((supplier, is_strict)),
                }
            }
        }
    }
    found
}

/// For each rule, the most strict edges on any path to it.
fn strata(graph: &MayDerive, rules: usize) -> Vec<usize> {
    let mut components = BTreeMap::<_, Vec<usize>>::new();
    for rule in 0..rules {
        let members = components.entry(graph.component(rule));
        members.or_default().push(rule);
    }
    let mut strata = vec![0; rules];
    // A component has a lower number than those that feed it.
    for members in components.values().rev() {
        let uses = members.iter().flat_map(|&rule| graph.uses_of(rule));
        let least = uses.filter_map(|used| {
            let highest = graph.suppliers(used).map(|it| strata[it]).max()?;
            Some(highest + usize::from(used.is_strict))
        });
        let stratum = least.max().unwrap_or(0);
        members.iter().for_each(|&rule| strata[rule] = stratum);
    }
    strata
}

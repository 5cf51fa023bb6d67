//! What one run of linking gathers across all the rules that it compiles.

use std::sync::Arc;

use acec_engine::Symbol;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::denials::Refutation;
use super::refute::Refuters;
use super::{Background, Linked, Watch};
use crate::logic::{HelperKind, Internal, Predicate, Refuted, Stage, Standing, VarSupply, Word};
use crate::problem::{Problem, Site};
use crate::rules::{Compiled, Names};
use crate::unit::Survey;

/// Each predicate that a rule reads, with the first place where an author tests it.
pub type Tested = IndexMap<Arc<Predicate>, Option<Site>, FxBuildHasher>;

pub struct Linker<'a> {
    pub background: &'a Background,
    pub survey: &'a Survey,
    /// The theory that a question is linked against. `None` while a theory itself is linked.
    pub theory: Option<&'a Linked>,
    /// The makers of the witnesses that are always made.
    pub forced: FxHashSet<Symbol>,
    pub names: Names,
    pub supply: VarSupply,
    pub tested: Tested,
    pub refuters: FxHashMap<Refuted, Arc<Refuters>>,
    /// The rules for refuted shapes that are still to be compiled.
    pub pending_refutations: Vec<(Refuted, Refutation)>,
    helpers_per_sentence: FxHashMap<(u32, u32), u32>,
    /// The site of the rule begun last. It takes the blame for a predicate that no author tests.
    pub latest_site: Site,
    pub rules: Vec<Compiled>,
    pub watches: Vec<Watch>,
    pub problems: Vec<Problem>,
}

impl<'a> Linker<'a> {
    pub fn new(background: &'a Background, names: Names, theory: Option<&'a Linked>) -> Self {
        Self {
            background,
            survey: &background.survey,
            theory,
            forced: FxHashSet::default(),
            names,
            supply: VarSupply::of(Stage::Linking),
            tested: Tested::default(),
            refuters: FxHashMap::default(),
            pending_refutations: Vec::new(),
            helpers_per_sentence: FxHashMap::default(),
            latest_site: Site::default(),
            rules: Vec::new(),
            watches: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// Whether the theory already has all the rules for a tested predicate.
    pub fn is_linked(&self, predicate: &Predicate) -> bool {
        self.theory
            .is_some_and(|it| it.tested.contains_key(predicate))
    }

    /// Whether some rule reads the range of "something".
    pub fn tests_domain(&self) -> bool {
        let is_tested = |it| {
            self.tested
                .contains_key(&Predicate::plain(Word::Internal(it)))
        };
        is_tested(Internal::Thing) || is_tested(Internal::Anything)
    }

    pub fn name(&mut self, predicate: &Arc<Predicate>) -> Symbol {
        self.names.name(predicate, self.survey)
    }

    /// The predicate in which facts, and rules other than defaults, conclude this one.
    pub fn firm(&self, predicate: &Arc<Predicate>) -> Arc<Predicate> {
        match self.survey.defaulted.contains(predicate) {
            true => Arc::new(predicate.with_standing(Standing::Firm)),
            false => predicate.clone(),
        }
    }

    /// The relation of each attribute that has a default, with the relation for its stated values.
    pub fn firm_homes(&mut self) -> FxHashMap<Symbol, Symbol> {
        let homes = self.survey.defaulted.iter();
        homes
            .map(|it| (self.name(it), self.name(&self.firm(it))))
            .collect()
    }

    /// The name of a new helper relation for the sentence at `site`.
    pub fn new_helper(&mut self, kind: HelperKind, site: Site) -> Symbol {
        let (block, sentence) = (site.block, site.place.sentence);
        // A question may compile a part of a sentence that the theory has compiled too.
        let first = if self.theory.is_some() {
            u32::MAX / 2
        } else {
            0
        };
        let number = self
            .helpers_per_sentence
            .entry((block, sentence))
            .or_insert(first);
        *number += 1;
        let key = (block, sentence, *number);
        self.name(&Arc::new(Predicate::plain(Word::Internal(
            Internal::Helper { kind, key },
        ))))
    }
}

//! Compiles clauses to Datalog. What a condition needs depends on what all the blocks supply.

mod body;
mod conclusions;
mod counts;
mod denials;
mod expand;
mod goal;
mod linked;
mod matching;
mod names;
mod projections;
mod query;
mod refute;
mod rule;

use std::sync::Arc;

use acec_drs::Place;
use acec_engine::{Symbol, Variable};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::logic::{self, Internal, Predicate, Refuted, Standing, Var, VarSupply, Word};
use crate::order::{self, Disorder};
use crate::problem::{Problem, Site};
use crate::unit::{Survey, Unit};

pub use denials::Denial;
pub use goal::{Role, Step};
pub use linked::{Concern, Homes, Linked, Watch};
pub use names::Names;
pub use projections::Background;
pub use query::Query;
pub use rule::Compiled;

/// Each predicate that a rule reads, with the first place where an author tests it.
type Tested = IndexMap<Arc<Predicate>, Option<Site>, FxBuildHasher>;

/// Links blocks. Predicates keep the names that `names` has for them.
pub fn link(units: &[&Unit], names: &Names) -> Result<Linked, Vec<Problem>> {
    let background = Background::of(units);
    let (mut forced, mut warnings) = (FxHashSet::default(), Vec::new());
    loop {
        let mut linker = Linker::new(&background, names.clone(), None);
        linker.forced = forced.clone();
        let mut spare_domain = linker.theory(units)?;
        let has_domain = linker.tests_domain();
        if has_domain {
            linker.rules.append(&mut spare_domain);
        }
        let mut moved = linker.firm_homes();
        let Linker {
            mut rules,
            mut names,
            watches,
            problems,
            tested,
            ..
        } = linker;
        match order::stratify(&mut rules, &mut names, &background.survey) {
            Ok(split) => {
                moved.extend(split);
                warnings.extend(problems);
                let (names, homes) = (Arc::new(names), Homes { moved, has_domain });
                return Ok(Linked {
                    rules,
                    watches,
                    warnings,
                    names,
                    background,
                    homes,
                    spare_domain,
                    tested,
                });
            }
            Err(Disorder::Refused(problems)) => return Err(problems),
            Err(Disorder::CyclicWitnessTests(tests)) => {
                let why = "whether one fits depends on this sentence itself";
                warnings.extend(
                    tests
                        .iter()
                        .map(|(_, site)| Problem::forced_witness(*site, why)),
                );
                forced.extend(tests.into_iter().map(|(maker, _)| maker));
            }
        }
    }
}

struct Linker<'a> {
    background: &'a Background,
    survey: &'a Survey,
    denials: &'a denials::Denials,
    /// The theory that a question is linked against.
    theory: Option<&'a Linked>,
    /// The makers of the witnesses that are always made.
    forced: FxHashSet<Symbol>,
    names: Names,
    supply: VarSupply,
    tested: Tested,
    refuters: FxHashMap<Refuted, Arc<refute::Refuters>>,
    refutation_rules: Vec<(Refuted, denials::Refutation)>,
    helpers_per_sentence: FxHashMap<(u32, u32), u32>,
    rules: Vec<Compiled>,
    watches: Vec<Watch>,
    problems: Vec<Problem>,

    // What follows is about the clause in hand.
    site: Site,
    word_place: Place,
    vars: FxHashMap<Variable, Var>,
    concluded: FxHashSet<Variable>,
    witnesses: FxHashSet<Variable>,
    non_witnesses: FxHashSet<Variable>,
    parameters: Vec<Variable>,
    lookup_depth: usize,
    is_quiet: bool,
}

impl<'a> Linker<'a> {
    fn new(background: &'a Background, names: Names, theory: Option<&'a Linked>) -> Self {
        Self {
            background,
            survey: &background.survey,
            denials: &background.denials,
            theory,
            forced: FxHashSet::default(),
            names,
            supply: VarSupply::stage(1),
            tested: Tested::default(),
            refuters: FxHashMap::default(),
            refutation_rules: Vec::new(),
            helpers_per_sentence: FxHashMap::default(),
            rules: Vec::new(),
            watches: Vec::new(),
            problems: Vec::new(),
            site: Site::default(),
            word_place: Place::default(),
            vars: FxHashMap::default(),
            concluded: FxHashSet::default(),
            witnesses: FxHashSet::default(),
            non_witnesses: FxHashSet::default(),
            parameters: Vec::new(),
            lookup_depth: 0,
            is_quiet: false,
        }
    }

    fn begin(&mut self, site: Site) {
        (self.site, self.word_place, self.lookup_depth) = (site, site.place, 0);
        self.vars.clear();
        self.concluded.clear();
        self.witnesses.clear();
        self.non_witnesses.clear();
        self.parameters.clear();
    }

    /// Compiles conditions that no author wrote, so that they raise no warning.
    fn quietly<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_quiet, true);
        let result = compile(self);
        self.is_quiet = outer;
        result
    }

    fn reports_conditions(&self) -> bool {
        !self.is_quiet && self.lookup_depth == 0
    }

    /// Whether the theory already has all the rules for a tested predicate.
    fn is_linked(&self, predicate: &Predicate) -> bool {
        self.theory
            .is_some_and(|it| it.tested.contains_key(predicate))
    }

    fn tests_domain(&self) -> bool {
        let is_tested = |it| {
            self.tested
                .contains_key(&Predicate::plain(Word::Internal(it)))
        };
        is_tested(Internal::Thing) || is_tested(Internal::Anything)
    }

    fn name(&mut self, predicate: &Arc<Predicate>) -> Symbol {
        self.names.name(predicate, self.survey)
    }

    fn variable(&mut self, var: &Var) -> Variable {
        self.vars
            .entry(Variable(var.id))
            .or_insert_with(|| var.clone());
        Variable(var.id)
    }

    fn fresh_variable(&mut self, name: &str) -> Variable {
        let var = self.supply.fresh(name);
        self.variable(&var)
    }

    fn atom(&mut self, atom: &logic::Atom) -> acec_engine::Atom {
        acec_engine::Atom {
            relation: self.name(&atom.predicate),
            arguments: atom.args.iter().map(|it| self.term(it)).collect(),
        }
    }

    fn tested_atom(&mut self, atom: &logic::Atom) -> acec_engine::Atom {
        let site = self.reports_conditions().then_some(Site {
            place: self.word_place,
            ..self.site
        });
        let first = self.tested.entry(atom.predicate.clone()).or_default();
        *first = first.or(site);
        self.atom(atom)
    }

    /// Where anything but a default concludes this predicate.
    fn firm(&self, predicate: &Arc<Predicate>) -> Arc<Predicate> {
        match self.survey.defaulted.contains(predicate) {
            true => Arc::new(predicate.with_standing(Standing::Firm)),
            false => predicate.clone(),
        }
    }

    fn firm_homes(&mut self) -> FxHashMap<Symbol, Symbol> {
        let homes = self.survey.defaulted.iter();
        homes
            .map(|it| (self.name(it), self.name(&self.firm(it))))
            .collect()
    }

    fn helper_atom(&mut self, role: &'static str, arguments: &[Variable]) -> acec_engine::Atom {
        let (block, sentence) = (self.site.block, self.site.place.sentence);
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
        let helper = Internal::Helper {
            role,
            key: (block, sentence, *number),
        };
        acec_engine::Atom {
            relation: self.name(&Arc::new(Predicate::plain(Word::Internal(helper)))),
            arguments: arguments
                .iter()
                .map(|it| acec_engine::Term::Variable(*it))
                .collect(),
        }
    }
}

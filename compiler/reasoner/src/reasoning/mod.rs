//! A theory: some parts, their one model, and the answers that it gives.

mod actions;
mod answering;
pub(crate) mod by_thing;
mod change;
pub(crate) mod checks;
mod clause_questions;
mod compiled_question;
mod conclusions;
mod conditions;
mod contradictions;
mod denied;
mod duties;
mod findings;
mod generic;
mod guards;
mod how_many;
mod inferred;
mod inquiry;
mod leftovers;
mod listing;
mod measured_duties;
mod measures;
mod model;
mod modifiers;
mod moment;
mod name_list;
mod near_rules;
mod no_value;
mod own_words;
mod question;
mod ranks;
mod sentences;
mod table_columns;
mod tables;
mod time_words;
mod totals;
pub(crate) mod unknowns;
mod usage;
mod which;
mod why;
mod why_not;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use acec_drs::{Diagnostic, Location};
use acec_engine::{Counters, Database, Limit, Program, Rule, Symbol, Workers};
use acec_english::Lexicon;
use acec_lower::{Compiled, Concern, Linked, Problem, Site, Unit};
use acec_stdlib::messages::LIMIT;
use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::blocks::{Content, Part, PartId};
use crate::diagnostics::Error;
use crate::options::Options;
use crate::reading::Text;
use model::SharedModel;

pub(crate) use change::Edit;
pub(crate) use compiled_question::CompiledQuestion;
pub use conclusions::{Conclusion, Conclusions};
pub(crate) use findings::Findings;
#[cfg(feature = "store")]
pub(crate) use findings::MAX_SIZE_FOR_WARNINGS;
pub use question::Question;

/// A clone shares the model, so a trial change costs only what it changes.
#[derive(Clone)]
pub(crate) struct Theory {
    today: Date,
    options: Options,
    /// The lexicon that it started with, and every entry that a text relied on.
    lexicon: Lexicon,
    parts: BTreeMap<PartId, Part>,
    /// What each part lowers to. A lexicon has no entry, and what a question supposes has no part.
    lowered: BTreeMap<PartId, Arc<Lowered>>,
    rules: Arc<Rules>,
    guards: guards::Guards,
    model: SharedModel,
    /// The warnings that have been given, by id and sentence.
    reported: Arc<FxHashSet<(&'static str, Site)>>,
    schema: inferred::Kept,
}

struct Lowered {
    unit: Unit,
    /// About how many values it states.
    size: usize,
    usage: OnceLock<usage::Usage>,
    /// The first two rows of a table that say the same.
    equal_rows: OnceLock<Option<(usize, usize)>>,
    habits: OnceLock<acec_english::Habits>,
    row_finder: crate::data::RowFinder,
}

impl Lowered {
    fn new(unit: Unit, size: usize) -> Self {
        let usage = OnceLock::new();
        let equal_rows = OnceLock::new();
        Self {
            unit,
            size,
            usage,
            equal_rows,
            habits: OnceLock::new(),
            row_finder: Default::default(),
        }
    }
}

#[derive(Default)]
struct Rules {
    linked: Linked,
    index: OnceLock<FxHashMap<Rule, usize>>,
}

impl Rules {
    fn compiled(&self, rule: &Rule) -> Option<&Compiled> {
        let rules = &self.linked.rules;
        let index = self
            .index
            .get_or_init(|| rules.iter().map(|it| it.rule.clone()).zip(0..).collect());
        Some(&rules[*index.get(rule)?])
    }
}

/// The rules and facts of one sentence, or those that sentences share.
pub(crate) struct Section {
    pub location: Option<Location>,
    pub program: Program,
}

impl Theory {
    pub fn new(options: &Options, today: Date) -> Self {
        Self {
            today,
            options: options.clone(),
            lexicon: Lexicon::default(),
            parts: BTreeMap::new(),
            lowered: BTreeMap::new(),
            rules: Arc::default(),
            guards: Default::default(),
            model: SharedModel::new(options.engine_settings()),
            reported: Arc::default(),
            schema: Default::default(),
        }
    }

    /// Drops every part but the lexicons, and from then on words its answers with `lexicon`.
    pub fn restart(&mut self, lexicon: Lexicon) {
        let mut parts = std::mem::take(&mut self.parts);
        parts.retain(|_, part| part.content.is_lexicon());
        let mut empty = Self::new(&self.options, self.today);
        empty.guards.asked = std::mem::take(&mut self.guards.asked);
        empty.model.interrupt = self.model.interrupt.clone();
        *self = Self {
            lexicon,
            parts,
            ..empty
        };
    }

    /// Starts the time limit of an operation. Each public call that evaluates must do so, here or
    /// through [`timed`](Self::timed), since the deadline of the call before has run out.
    pub fn start_clock(&mut self) {
        self.model.interrupt = self.options.interrupt();
    }

    /// The same theory and model, for an operation whose time limit starts now.
    pub fn timed(&self) -> Cow<'_, Self> {
        match self.options.time_limit {
            None => Cow::Borrowed(self),
            Some(_) => Cow::Owned(Self {
                model: self.model.shared_under(self.options.interrupt()),
                ..self.clone()
            }),
        }
    }

    /// Fails if the operation has been cancelled, or is past its deadline.
    fn heed_interrupt(&self) -> Result<(), Error> {
        self.model.interrupt.poll().map_err(interrupted)
    }

    /// The parts in the order of their blocks, and then those that are in no block.
    pub fn parts(&self) -> Vec<&Part> {
        let mut parts = Vec::from_iter(self.parts.values());
        parts.sort_by_key(|part| (part.block.is_none(), part.block));
        parts
    }

    /// The content of the part whose number a site or a row relation has.
    fn content(&self, part: u32) -> Option<&Content> {
        Some(&self.parts.get(&PartId(part))?.content)
    }

    pub fn unit(&self, part: PartId) -> Option<&Unit> {
        Some(&self.lowered.get(&part)?.unit)
    }

    fn units(&self) -> impl Iterator<Item = &Unit> {
        self.lowered.values().map(|it| &it.unit)
    }

    fn linked(&self) -> &Linked {
        &self.rules.linked
    }

    pub fn is_policy(&self) -> bool {
        self.linked().background.survey.is_policy
    }

    /// A copy of the model, as far as it has been computed.
    pub fn database(&self) -> Database {
        self.model.copy()
    }

    pub fn workers(&self) -> Workers {
        self.database().workers().clone()
    }

    /// A copy of the model in which these relations are computed. Later questions find them too.
    fn require(&self, relations: &[Symbol]) -> Result<Database, Error> {
        let database = self.model.require(relations);
        database.map_err(|error| self.engine_failure(error))
    }

    /// Whether a comment in one of the texts asks not to be told this.
    fn silences(&self, diagnostic: &Diagnostic) -> bool {
        let mut texts = self.parts.values().filter_map(|part| part.content.text());
        texts.any(|text| text.discourse.silences(diagnostic))
    }

    fn lower(&self, text: &Text, part: u32) -> Result<Unit, Vec<Diagnostic>> {
        let refusals = acec_drs::refusals(&text.discourse);
        if !refusals.is_empty() {
            return Err(refusals);
        }
        let place = |problem| placed(problem, |site| Some(text.discourse.locate(site.place)));
        Unit::of(&text.discourse, part, self.moment())
            .map_err(|it| it.into_iter().map(place).collect())
    }

    /// The word at a site, or else its sentence or Datalog clause.
    fn locate(&self, site: Site) -> Option<Location> {
        match self.content(site.block)? {
            Content::Datalog(file) => {
                let index = site.place.sentence.checked_sub(1)?;
                file.clauses.get(index as usize).cloned()
            }
            content => Some(content.text()?.discourse.locate(site.place)),
        }
    }

    pub fn locate_sentence(&self, site: Site) -> Option<Location> {
        self.locate(site.origin().into()).map(Location::in_own_file)
    }

    fn diagnostic(&self, problem: Problem) -> Diagnostic {
        placed(problem, |site| self.locate(site))
    }

    /// The program, sentence by sentence. A table's rows are not in it.
    pub fn compiled(&self) -> Vec<Section> {
        self.sections(false)
    }

    /// `with_twins` adds the rules that tell what is in doubt.
    pub fn sections(&self, with_twins: bool) -> Vec<Section> {
        let guarded = self.guarded_for_any_data(with_twins);
        let mut programs = BTreeMap::<(bool, Site), Program>::new();
        let key = |origin| (Site::from(origin) == Site::default(), Site::from(origin));
        for rule in guarded.rules {
            programs
                .entry(key(rule.origin))
                .or_default()
                .rules
                .push(rule);
        }
        let facts = self.units().flat_map(|it| self.linked().facts(it));
        for fact in facts.chain(guarded.facts) {
            programs
                .entry(key(fact.origin))
                .or_default()
                .facts
                .push(fact);
        }
        let section = |((_, site), program)| Section {
            location: self.locate(site),
            program,
        };
        programs.into_iter().map(section).collect()
    }

    /// Each table's relation, with its arity.
    pub fn row_relations(&self) -> Vec<(PartId, Symbol, usize)> {
        let relation = |unit: &Unit| {
            let name = self.linked().names.find(&unit.row()?.predicate)?;
            Some((PartId(unit.block), name.clone(), unit.cells.len()))
        };
        self.units().filter_map(relation).collect()
    }

    /// The relations whose rows are contradictions.
    pub fn checks(&self) -> Vec<Symbol> {
        let watches = self.linked().watches.iter();
        let checks =
            watches.filter(|it| matches!(it.concern, Concern::Denied | Concern::FailedCheck));
        checks.map(|it| it.relation.clone()).collect()
    }

    pub fn counters(&self) -> Counters {
        self.database().counters()
    }

    /// The work of each sentence's rules, costliest first.
    pub fn costs(&self) -> Vec<(Location, Counters)> {
        let costs = self.database().costs().into_iter();
        costs
            .filter_map(|(origin, work)| Some((self.locate(origin.into())?, work)))
            .collect()
    }
}

/// The error of an operation that was stopped outside any one rule.
fn interrupted(limit: Limit) -> Error {
    Error::failure(vec![Diagnostic::new(LIMIT, format!("the work {limit}"))])
}

fn placed(problem: Problem, locate: impl Fn(Site) -> Option<Location>) -> Diagnostic {
    let mut diagnostic = *problem.diagnostic;
    diagnostic.location = locate(problem.site);
    let labels = problem
        .labels
        .into_iter()
        .filter_map(|(site, text)| Some((locate(site)?, text)));
    labels.fold(diagnostic, |diagnostic, (location, text)| {
        diagnostic.label(location, text)
    })
}

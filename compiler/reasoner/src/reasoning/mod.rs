//! A theory: some blocks, their one model, and the answers that it gives.

mod answer;
mod block;
mod change;
mod conclusions;
mod contradictions;
mod duties;
mod findings;
mod generic;
mod how_many;
mod inquiry;
mod modifiers;
mod no_value;
mod prepared;
mod remark;
mod reply;
mod rows;
mod sentences;
mod which;
mod why;
mod why_not;
mod words;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use acec_drs::{Cell, Diagnostic, Discourse, Location, Place};
use acec_engine::{Counters, Database, Program, Rule, Settings, Symbol};
use acec_english::Lexicon;
use acec_lower::{Compiled, Concern, Linked, Problem, Site, Unit};
use acec_stdlib::messages::NOT_A_QUESTION;
use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use block::{Block, BlockId, Rows, Sink, Text};
pub(crate) use conclusions::Conclusion;
pub(crate) use prepared::Prepared;
pub(crate) use reply::{Breach, Ending, Outcome, Reason, Reply, Verdict};

pub(crate) struct Setup {
    pub engine: Settings,
    pub today: Date,
    pub lexicon: Lexicon,
    pub options: acec_english::Options,
}

/// A clone shares the model, so a trial change costs only what it changes.
pub(crate) struct Theory {
    today: Date,
    options: acec_english::Options,
    /// The user's lexicon, and every entry that a block relied on.
    lexicon: Lexicon,
    blocks: BTreeMap<u32, Arc<Held>>,
    rules: Arc<Rules>,
    /// Locked only to clone it, or to compute relations that later questions then share.
    database: Mutex<Database>,
    /// The warnings that have been given, by id and sentence.
    reported: Arc<FxHashSet<(&'static str, Site)>>,
}

struct Held {
    /// `None` for what a question only supposes.
    block: Option<Block>,
    unit: Unit,
    /// About how many facts it states.
    size: usize,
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

#[derive(Clone)]
pub(crate) struct Question {
    pub location: Location,
    logic: acec_lower::Question,
    /// The text that it stands in, which need not be a block.
    text: Text,
    parameters: Vec<(Cell, acec_lower::logic::Var)>,
    units: acec_lower::Units,
}

/// The rules and facts of one sentence, or those that sentences share.
pub(crate) struct Section {
    pub location: Option<Location>,
    pub program: Program,
}

impl Clone for Theory {
    fn clone(&self) -> Self {
        Self {
            lexicon: self.lexicon.clone(),
            blocks: self.blocks.clone(),
            rules: self.rules.clone(),
            database: Mutex::new(self.database()),
            reported: self.reported.clone(),
            ..*self
        }
    }
}

impl Theory {
    pub fn new(setup: Setup) -> Self {
        Self {
            today: setup.today,
            options: setup.options,
            lexicon: setup.lexicon,
            blocks: BTreeMap::new(),
            rules: Arc::default(),
            database: Mutex::new(Database::new(setup.engine)),
            reported: Arc::default(),
        }
    }

    fn linked(&self) -> &Linked {
        &self.rules.linked
    }

    fn units(&self) -> impl Iterator<Item = &Unit> {
        self.blocks.values().map(|it| &it.unit)
    }

    fn shared(&self) -> MutexGuard<'_, Database> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn database(&self) -> Database {
        self.shared().clone()
    }

    /// The questions that a block's text asks.
    pub fn questions(&self, block: BlockId) -> Vec<Question> {
        match self.blocks.get(&block.0).map(|it| (&it.block, &it.unit)) {
            Some((Some(Block::Text(text)), unit)) => questions(text, unit),
            _ => Vec::new(),
        }
    }

    /// The questions of a text that is no block, and so may state nothing.
    pub fn question(&self, text: &Text) -> Result<Vec<Question>, Vec<Diagnostic>> {
        let unit = self.lower(text, 0)?;
        let conditions = text.discourse.drs.conditions.iter();
        let mut statements =
            conditions.filter(|it| !matches!(it, acec_drs::Condition::Question(_)));
        match statements.next() {
            None => Ok(questions(text, &unit)),
            Some(statement) => {
                let place = statement.first_place().unwrap_or_default();
                let diagnostic = Diagnostic::new(
                    NOT_A_QUESTION,
                    "this states something, and a question may not",
                );
                Err(vec![
                    diagnostic
                        .at(sentence_at(&text.discourse, place))
                        .help("put it in a file of the policy"),
                ])
            }
        }
    }

    fn lower(&self, text: &Text, block: u32) -> Result<Unit, Vec<Diagnostic>> {
        let refusals = acec_drs::refusals(&text.discourse);
        if !refusals.is_empty() {
            return Err(refusals);
        }
        let place = |problem| placed(problem, |site| Some(text.discourse.locate(site.place)));
        Unit::of(&text.discourse, block, self.today)
            .map_err(|it| it.into_iter().map(place).collect())
    }

    /// The word at a site, or else its sentence or Datalog clause.
    fn locate(&self, site: Site) -> Option<Location> {
        match self.blocks.get(&site.block)?.block.as_ref()? {
            Block::Text(text) | Block::Table(text, _) => Some(text.discourse.locate(site.place)),
            Block::Datalog(_, clauses) => clauses
                .get(site.place.sentence.checked_sub(1)? as usize)
                .cloned(),
        }
    }

    fn locate_sentence(&self, site: Site) -> Option<Location> {
        self.locate(site.origin().into())
    }

    fn diagnostic(&self, problem: Problem) -> Diagnostic {
        placed(problem, |site| self.locate(site))
    }

    /// The program, sentence by sentence. A table's rows are not in it.
    pub fn compiled(&self) -> Vec<Section> {
        let mut programs = BTreeMap::<(bool, Site), Program>::new();
        let key = |origin| (Site::from(origin) == Site::default(), Site::from(origin));
        for rule in self.linked().rules.iter().map(|it| &it.rule) {
            programs
                .entry(key(rule.origin))
                .or_default()
                .rules
                .push(rule.clone());
        }
        for fact in self.units().flat_map(|it| self.linked().facts(it)) {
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
    pub fn row_relations(&self) -> Vec<(BlockId, Symbol, usize)> {
        let relation = |unit: &Unit| {
            let name = self.linked().names.find(&unit.row()?.predicate)?;
            Some((BlockId(unit.block), name.clone(), unit.cells.len()))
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
        self.shared().counters()
    }

    /// The work of each sentence's rules, costliest first.
    pub fn costs(&self) -> Vec<(Location, Counters)> {
        let costs = self.shared().costs().into_iter();
        costs
            .filter_map(|(origin, work)| Some((self.locate(origin.into())?, work)))
            .collect()
    }
}

fn questions(text: &Text, unit: &Unit) -> Vec<Question> {
    let question = |logic: &acec_lower::Question| Question {
        location: sentence_at(&text.discourse, logic.place),
        logic: logic.clone(),
        text: text.clone(),
        parameters: unit.cells.clone(),
        units: unit.survey.units.clone(),
    };
    unit.questions.iter().map(question).collect()
}

fn sentence_at(discourse: &Discourse, place: Place) -> Location {
    discourse.locate(Place {
        token: None,
        ..place
    })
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

//! Finds the matches of phrases in a theory's model, evaluating only what they need.

use acec_engine::{Counters, Database, Literal, Origin, Program, Rule, Symbol, Test, Value};
use acec_lower::logic::{Arg, Phrase, Substitution, Var};
use acec_lower::{Problem, Query, Site};
use acec_stdlib::messages::LIMIT;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Question, Theory};
use crate::diagnostics::Error;

/// Of how many matches the best is taken as an example.
const EXAMPLES_COMPARED: usize = 32;

/// How many answers a question may have, unless the limit on facts is set higher. The model packs
/// rows into a few bits each, but a worded answer takes hundreds of bytes.
const MAX_ANSWERS: u64 = 10_000_000;

pub(super) struct Inquiry<'a> {
    pub theory: &'a Theory,
    pub question: Option<&'a Question>,
    pub site: Site,
    /// Leaves out every rule that takes what is known for all there is.
    pub is_monotone: bool,
    /// The work done on copies of the model.
    pub counters: Counters,
    /// That work, by rule. A rule may recur.
    pub costs: Vec<(Origin, Counters)>,
}

/// A phrase's rules, and a model in which they are evaluated.
pub(super) struct Found {
    pub query: Query,
    pub database: Database,
}

/// One match of a phrase.
pub(super) struct Hit {
    pub found: Found,
    pub values: Substitution,
}

impl Found {
    pub fn rows(&self) -> Vec<Vec<Value>> {
        self.some_rows(usize::MAX)
    }

    /// At most `most` rows, sorted. They are the same on every run.
    pub fn some_rows(&self, most: usize) -> Vec<Vec<Value>> {
        let rows = self.database.rows(&self.query.goal.rule.head.relation);
        let mut rows = Vec::from_iter(rows.take(most));
        rows.sort();
        rows
    }

    /// Values for all the variables that give this row, with as many names as can be had.
    pub fn values(&self, row: &[Value]) -> Substitution {
        let goal = &self.query.goal;
        let mut given = vec![None; goal.vars.len()];
        for (term, value) in goal.rule.head.arguments.iter().zip(row) {
            term.variable()
                .into_iter()
                .for_each(|it| given[it.index()] = Some(value.clone()));
        }
        let unnamed = |values: &[Option<Value>]| {
            values
                .iter()
                .flatten()
                .filter(|it| !Test::Named.holds(it))
                .count()
        };
        let matches =
            acec_engine::matches(&self.database, &goal.rule.body, &given, EXAMPLES_COMPARED);
        let best = matches
            .into_iter()
            .min_by(|a, b| (unnamed(a), a).cmp(&(unnamed(b), b)));
        substitution(&goal.vars, &best.unwrap_or(given))
    }
}

/// What a row gives the variables of its columns.
pub(super) fn row_values(columns: &[Var], row: &[Value]) -> Substitution {
    let values = row.iter().cloned().map(Arg::Value);
    columns.iter().map(|it| it.id).zip(values).collect()
}

pub(super) fn substitution(vars: &[Var], values: &[Option<Value>]) -> Substitution {
    let pairs = vars.iter().zip(values);
    pairs
        .filter_map(|(var, value)| Some((var.id, Arg::Value(value.clone()?))))
        .collect()
}

impl<'a> Inquiry<'a> {
    pub fn new(theory: &'a Theory, site: Site) -> Self {
        Self {
            theory,
            question: None,
            site,
            is_monotone: false,
            counters: Counters::default(),
            costs: Vec::new(),
        }
    }

    pub fn of(theory: &'a Theory, question: &'a Question) -> Self {
        let site = Site {
            block: 0,
            place: question.logic.place,
        };
        Self {
            question: Some(question),
            ..Self::new(theory, site)
        }
    }

    pub fn diagnostic(&self, problem: Problem) -> acec_drs::Diagnostic {
        super::placed(problem, |site| match self.question {
            Some(question) if site.block == 0 => {
                Some(question.context.discourse.locate(site.place))
            }
            _ => self.theory.locate(site),
        })
    }

    pub fn compile(
        &self,
        phrase: &Phrase,
        outputs: &[Var],
        parameters: &[Var],
    ) -> Result<Query, Error> {
        Ok(self.compile_with_unknowns(phrase, outputs, parameters)?.0)
    }

    /// What a query adds to the theory, its goal aside.
    pub fn additions(&self, query: &Query) -> Program {
        let linked = self.theory.linked();
        let helpers = query
            .helpers
            .iter()
            .filter(|it| !(self.is_monotone && it.assumes));
        let mut facts = linked.asked_names(
            self.question
                .map_or(Vec::new(), |it| it.logic.phrase.names()),
        );
        let asked = self.question.into_iter();
        facts.extend(asked.flat_map(|it| linked.asked_periods(&it.logic.phrase)));
        if query.needs_things {
            facts.extend(self.theory.units().flat_map(|it| linked.things(it)));
        }
        facts.extend(self.names_for(query));
        Program {
            facts,
            rules: helpers.map(|it| it.rule.clone()).collect(),
        }
    }

    pub fn find(&mut self, phrase: &Phrase, outputs: &[Var]) -> Result<Found, Error> {
        let query = self.compile(phrase, outputs, &[])?;
        let (mut added, mut retracted) = (self.additions(&query), Program::default());
        if self.is_monotone {
            let certain = self.theory.guards.unknowns.certain(self.theory.linked());
            let assuming = certain.filter(|it| it.assumes);
            retracted.rules.extend(assuming.map(|it| it.rule.clone()));
        }
        if !(self.is_monotone && query.goal.assumes) {
            added.rules.push(query.goal.rule.clone());
        }
        let goals = [query.goal.rule.head.relation.clone()];
        let database = self.evaluate(&added, &retracted, &goals)?;
        self.limit_answers(database.len(&goals[0]) as u64)?;
        Ok(Found { query, database })
    }

    /// A changed copy of the model, in which the goals are computed.
    pub fn evaluate(
        &mut self,
        added: &Program,
        retracted: &Program,
        goals: &[Symbol],
    ) -> Result<Database, Error> {
        let failure = |error| self.theory.engine_failure(error);
        let mut database = self.theory.database();
        let mut start = database.counters();
        database.change(added, retracted).map_err(failure)?;
        let demand = acec_engine::demand(&open_rules(&database, goals), goals);
        if !demand.added.rules.is_empty() {
            database
                .change(&demand.added, &demand.retracted)
                .map_err(failure)?;
        } else if !self.is_monotone && !self.theory.linked().ranges_over_asked_names() {
            // Whole relations are needed, so they are computed where later questions find them.
            database = self.theory.require(&relations_read(&added.rules))?;
            start = database.counters();
            database.change(added, retracted).map_err(failure)?;
        }
        // Listing the costs takes a pass over all rules, and only an answer shows them.
        let costs = |database: &Database| self.question.map_or(Vec::new(), |_| database.costs());
        let earlier = FxHashMap::from_iter(costs(&database));
        database.require(goals).map_err(failure)?;
        let since = |(origin, work)| {
            (
                origin,
                work - earlier.get(&origin).copied().unwrap_or_default(),
            )
        };
        let later = costs(&database);
        self.costs.extend(later.into_iter().map(since));
        self.counters += database.counters() - start;
        Ok(database)
    }

    fn limit_answers(&self, count: u64) -> Result<(), Error> {
        let most = self.theory.options.max_facts.unwrap_or(0).max(MAX_ANSWERS);
        if count <= most {
            return Ok(());
        }
        let message = format!("this has {count} answers, and the limit is {most}");
        let problem = Problem::new(LIMIT, self.site, message)
            .help("ask about fewer things, or ask how many there are; otherwise raise --max-facts");
        Err(Error::failure(vec![self.diagnostic(problem)]))
    }

    pub fn first(&mut self, phrase: &Phrase) -> Result<Option<Hit>, Error> {
        Ok(self.find(phrase, &[])?.into_hit())
    }
}

impl Found {
    /// The match of a query that has no outputs.
    pub fn into_hit(self) -> Option<Hit> {
        let values = self.rows().first().map(|it| self.values(it))?;
        Some(Hit {
            found: self,
            values,
        })
    }
}

pub(super) fn relations_read(rules: &[Rule]) -> Vec<Symbol> {
    let atoms = rules
        .iter()
        .flat_map(|it| &it.body)
        .flat_map(Literal::atoms);
    atoms.map(|it| it.relation.clone()).collect()
}

/// The rules that the goals need, less those whose results are already there.
fn open_rules(database: &Database, goals: &[Symbol]) -> Vec<Rule> {
    let (mut pending, mut seen, mut rules) = (goals.to_vec(), FxHashSet::default(), Vec::new());
    while let Some(relation) = pending.pop() {
        if !database.is_computed(&relation) && seen.insert(relation.clone()) {
            let first = rules.len();
            rules.extend(database.rules_for(&relation).cloned());
            pending.extend(relations_read(&rules[first..]));
        }
    }
    rules
}

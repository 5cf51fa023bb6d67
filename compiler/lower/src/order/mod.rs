//! The order of evaluation. The engine orders relations; the may-derive graph orders rules, and
//! so accepts more. Where they differ, relations are split until the engine agrees.

mod cases;
mod flow;
mod generation;
mod graph;
mod index;
mod pattern;
mod restated;
mod split;
mod unfold;

use std::collections::BTreeSet;

use acec_engine::Symbol;
use acec_stdlib::constructs::{Construct, NAF_UNSTRATIFIED};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::logic::Form;
use crate::problem::{Problem, Site};
use crate::rules::{Compiled, Names, ProofRole};
use crate::unit::Survey;

pub use graph::{MayDerive, Use};

/// How many rules there may be once they are divided into cases.
const CASES_PER_RULE: usize = 8;
const FREE_CASES: usize = 4096;

pub enum Unstratifiable {
    Refused(Vec<Problem>),
    /// The defaults whose test for a rival count, amount or place lies on a cycle.
    CyclicRivalTests(Vec<Site>),
    /// The makers and sentences of the witnesses whose test lies on a cycle.
    CyclicWitnessTests(Vec<(Symbol, Site)>),
}

/// Makes the rules stratified. Returns the relation to which each split one's facts must go.
pub fn stratify(
    rules: &mut Vec<Compiled>,
    names: &mut Names,
    survey: &Survey,
) -> Result<FxHashMap<Symbol, Symbol>, Unstratifiable> {
    let graph = finest_needed(rules, names);
    let cyclic = graph.cyclic_strict_uses();
    let rival_test = |it: &Use| match &rules[it.rule].steps[it.literal].role {
        ProofRole::Shown(part) if part.tests_optional_rival() => {
            Some(Site::from(rules[it.rule].rule.origin))
        }
        _ => None,
    };
    let defaults = BTreeSet::from_iter(cyclic.iter().filter_map(rival_test));
    if !defaults.is_empty() {
        return Err(Unstratifiable::CyclicRivalTests(Vec::from_iter(defaults)));
    }
    let endless = generation::endless(&graph, rules);
    if !endless.is_empty() {
        return Err(Unstratifiable::Refused(distinct(endless)));
    }
    let witness_test = |it: &Use| match &rules[it.rule].steps[it.literal].role {
        ProofRole::WitnessTest(maker) => {
            Some((maker.clone(), Site::from(rules[it.rule].rule.origin)))
        }
        _ => None,
    };
    let mut tests: Vec<_> = cyclic.iter().filter_map(witness_test).collect();
    let mut seen = FxHashSet::default();
    tests.retain(|it| seen.insert(it.clone()));
    if !tests.is_empty() {
        return Err(Unstratifiable::CyclicWitnessTests(tests));
    }
    let cycles = graph.shortest_cycles(&cyclic, rules);
    if !cycles.is_empty() {
        let message = "what this sentence concludes depends on its own absence";
        let refuse = |cycle: &Vec<usize>| {
            let problem = refusal(NAF_UNSTRATIFIED, message, cycle, rules);
            let defaults = cycle.iter().filter(|&&at| is_default(&rules[at]));
            match defaults.count() {
                0 | 1 => problem,
                _ => problem.help(RIVAL_DEFAULTS),
            }
        };
        let refusals = cycles.iter().map(refuse).collect();
        return Err(Unstratifiable::Refused(distinct(refusals)));
    }
    let homes = split::split(&graph, rules, names, survey);
    cases::merge(rules);
    Ok(homes)
}

/// The graph, refined for as long as it has a strict cycle. A finer graph splits relations into
/// more pieces, so rules that need none get none.
fn finest_needed(rules: &mut Vec<Compiled>, names: &Names) -> MayDerive {
    let graph = unfolded(rules);
    if graph.cyclic_strict_uses().is_empty() {
        return graph;
    }
    restated::drop_restated(&graph, rules);
    flow::note_makers(rules, names);
    let most = FREE_CASES + CASES_PER_RULE * rules.len();
    loop {
        let graph = unfolded(rules);
        if !cases::divide(&graph, rules, most) {
            return graph;
        }
    }
}

fn unfolded(rules: &mut Vec<Compiled>) -> MayDerive {
    let mut graph = MayDerive::of_strict_recursion(rules);
    while !graph.cyclic_strict_uses().is_empty() && unfold::unfold(&graph, rules) {
        graph = MayDerive::of_strict_recursion(rules);
    }
    graph
}

/// The cases of one rule may lie on several cycles through the same sentences.
fn distinct(mut refusals: Vec<Problem>) -> Vec<Problem> {
    let mut seen = FxHashSet::default();
    refusals.retain(|it| seen.insert((it.site, it.labels.clone())));
    refusals
}

const RIVAL_DEFAULTS: &str = "each of two defaults yields to the other. Keep `By default` on the \
    general rule alone, and give the exception its own exceptions with `unless`, as in `Every \
    student is not taxable unless the student owns a house.`";

fn is_default(rule: &Compiled) -> bool {
    let yields = |role: &ProofRole| matches!(role, ProofRole::Shown(part) if matches!(part.form, Form::Default(_)));
    rule.steps.iter().any(|it| yields(&it.role))
}

/// Refuses a cycle of rules, and points at each sentence on it.
fn refusal(
    construct: &'static Construct,
    message: &str,
    cycle: &[usize],
    rules: &[Compiled],
) -> Problem {
    let sites = cycle.iter().map(|&at| Site::from(rules[at].rule.origin));
    let sites: IndexSet<Site, FxBuildHasher> = sites.filter(|it| *it != Site::default()).collect();
    let numbers = Vec::from_iter(sites.iter().map(|it| it.place.sentence.to_string()));
    let message = match numbers.len() {
        0 | 1 => message.to_owned(),
        _ => format!("{message}, through sentences {}", numbers.join(", ")),
    };
    let mut problem = Problem::refusal(
        construct,
        sites.first().copied().unwrap_or_default(),
        message,
    );
    let label = |site: &Site| (*site, "this sentence passes it on".to_owned());
    problem.labels = sites.iter().skip(1).map(label).collect();
    problem
}

//! Runs cases through the twin and clingo, and counts what happens.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use super::case::{Case, Limit};
use super::clingo::{self, Verdict};
use super::twin::twin;

/// clingo is given cases together until they have this many facts and rules.
const BATCH_SIZE: usize = 5_000;

#[derive(Default)]
pub struct Section {
    pub limited: BTreeMap<Limit, usize>,
    pub comparable: usize,
    /// The comparable cases in which a rule derives a fact that is not stated.
    pub deriving: usize,
    pub derived_facts: usize,
    pub twin_agrees: usize,
    pub clingo_agrees: usize,
    /// The comparable cases that only the twin was given.
    pub slow_in_clingo: usize,
    /// The name of the case and the evaluator, with the details.
    pub disagreements: BTreeMap<String, String>,
}

impl Section {
    /// Makes and compares a case for each source, on all cores. No count depends on their order.
    pub fn of<S>(
        sources: impl Iterator<Item = S> + Send,
        case: impl Fn(S) -> Result<Case, Limit> + Sync,
    ) -> Self {
        let (sources, section) = (Mutex::new(sources), Mutex::new(Self::default()));
        let next = || sources.lock().unwrap().next();
        let work = || {
            let (mut batch, mut size) = (Vec::new(), 0);
            for case in std::iter::from_fn(next).map(&case) {
                match case {
                    Err(limit) => *section.lock().unwrap().limited.entry(limit).or_default() += 1,
                    Ok(case) => {
                        size += case.program.facts.len() + case.program.rules.len();
                        batch.push(case);
                    }
                }
                if size >= BATCH_SIZE {
                    compare(&std::mem::take(&mut batch), &section);
                    size = 0;
                }
            }
            compare(&batch, &section);
        };
        thread::scope(|scope| {
            for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(work);
            }
        });
        section.into_inner().unwrap()
    }

    pub fn cases(&self) -> usize {
        self.comparable + self.limited.values().sum::<usize>()
    }

    /// 1 for an agreement, else 0.
    fn note(&mut self, case: &Case, evaluator: &str, verdict: Verdict) -> usize {
        let Err(why) = verdict else { return 1 };
        let name = format!("{}: {evaluator}", case.name);
        (self.disagreements).insert(name, format!("{why}\n{}", case.program));
        0
    }
}

fn compare(batch: &[Case], section: &Mutex<Section>) {
    let by_twin = Vec::from_iter(batch.iter().map(ask_twin));
    let quick = Vec::from_iter(batch.iter().filter(|case| !case.is_slow_in_clingo));
    let by_clingo = clingo::check(&quick);

    let mut section = section.lock().unwrap();
    section.comparable += batch.len();
    section.slow_in_clingo += batch.len() - quick.len();
    for (case, verdict) in batch.iter().zip(by_twin) {
        section.deriving += usize::from(case.derived > 0);
        section.derived_facts += case.derived;
        section.twin_agrees += section.note(case, "twin", verdict);
    }
    for (case, verdict) in quick.into_iter().zip(by_clingo) {
        section.clingo_agrees += section.note(case, "clingo", verdict);
    }
}

fn ask_twin(case: &Case) -> Verdict {
    let (ours, theirs) = (&case.model, twin(&case.program));
    let mut relations = ours.keys().chain(theirs.keys());
    let differing = relations.find(|it| ours.get(*it) != theirs.get(*it));
    differing.map_or(Ok(()), |relation| Err(format!("differs on `{relation}`")))
}

//! Finds the sentence that causes each conclusion to come or go.
//!
//! A proof cannot name the sentence behind a conclusion that rests on an absence, as that sentence
//! is in no proof. So the edits are made one after another, and bisection finds the edit at which
//! each conclusion comes or goes.

use std::ops::Range;

use acec_reasoner::inspect::{Conclusion, Sentence};
use acec_reasoner::{Error, KnowledgeBase, Reason};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::edits::{Changed, Edit, Edits};

/// Some changed sentences, and the conclusions that come and go with them.
///
/// There is one sentence on each side at most, unless the edits make sense only together. There is
/// none if the cause is no sentence, but a table or Datalog.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Difference {
    /// The sentences that only the old version has.
    pub old: Vec<Sentence>,
    /// The sentences that only the new version has.
    pub new: Vec<Sentence>,
    /// What follows only from the new version.
    pub gained: Vec<Effect>,
    /// What follows only from the old version.
    pub lost: Vec<Effect>,
}

/// A conclusion that one version has and the other lacks.
#[derive(Clone, Debug, Serialize)]
pub struct Effect {
    /// The conclusion in ACE.
    pub statement: String,
    /// Its proof in the new version, or why it has none there.
    pub why: Vec<Reason>,
}

/// A conclusion of one version only.
struct Flip {
    conclusion: Conclusion,
    statement: String,
    is_gained: bool,
}

/// The conclusions gained and lost, by the sentence that causes it. `why` asks for reasons.
pub fn differences(
    old: &KnowledgeBase,
    new: &KnowledgeBase,
    why: bool,
) -> Result<Vec<Difference>, Error> {
    let (old, new) = (old.loaded()?, new.loaded()?);
    let flips = flips(&old, &new)?;
    if flips.is_empty() {
        return Ok(Vec::new());
    }
    let edits = Edits::between(&old, &new);
    let mut differences = Vec::new();
    let bisection = Bisection {
        base: new.restated([])?,
        edits: &edits,
    };
    for (range, flips) in bisection.causes(flips) {
        let sentences = |side: fn(&Edit) -> &Option<Changed>| {
            let changed = edits.edits[range.clone()].iter().flat_map(side);
            changed.map(|it| it.sentence.clone()).collect()
        };
        let mut difference = Difference {
            old: sentences(|edit| &edit.old),
            new: sentences(|edit| &edit.new),
            ..Difference::default()
        };
        for flip in flips {
            let reasons = why.then(|| new.reasons_for(&flip.conclusion));
            let effect = Effect {
                statement: flip.statement,
                why: reasons.transpose()?.unwrap_or_default(),
            };
            match flip.is_gained {
                true => difference.gained.push(effect),
                false => difference.lost.push(effect),
            }
        }
        differences.push(difference);
    }
    differences.sort_by_cached_key(|it| {
        let first = it.new.iter().chain(&it.old).next();
        (
            it.new.is_empty(),
            first.map(|it| (it.file.clone(), it.line)),
        )
    });
    Ok(differences)
}

/// The conclusions that only one version has, sorted by their words.
fn flips(old: &KnowledgeBase, new: &KnowledgeBase) -> Result<Vec<Flip>, Error> {
    let (before, after) = (conclusions(old)?, conclusions(new)?);
    let mut flips = Vec::new();
    let mut balance = FxHashMap::<String, isize>::default();
    for (own, other, version, is_gained) in
        [(&before, &after, old, false), (&after, &before, new, true)]
    {
        for conclusion in own.difference(other) {
            let statement = version.say(conclusion);
            *balance.entry(statement.clone()).or_default() += if is_gained { 1 } else { -1 };
            flips.push(Flip {
                conclusion: conclusion.clone(),
                statement,
                is_gained,
            });
        }
    }
    // Rewording a rule gives its unnamed things new identities. What is said of them is the same.
    flips.retain(|flip| balance[&flip.statement].signum() == if flip.is_gained { 1 } else { -1 });
    flips.sort_by(|a, b| a.statement.cmp(&b.statement));
    flips.dedup_by(|a, b| a.statement == b.statement);
    Ok(flips)
}

fn conclusions(version: &KnowledgeBase) -> Result<FxHashSet<Conclusion>, Error> {
    Ok(version.conclusions()?.into_iter().collect())
}

struct Bisection<'a> {
    /// The new version without its texts.
    base: KnowledgeBase,
    edits: &'a Edits,
}

impl Bisection<'_> {
    /// What follows after the first `count` edits. `None` if that mixture of the versions has no
    /// meaning.
    fn conclusions_after(&self, count: usize) -> Option<FxHashSet<Conclusion>> {
        let mixture = self
            .base
            .restated(self.edits.statements_after(count))
            .ok()?;
        conclusions(&mixture).ok()
    }

    /// The flips, by the shortest run of edits across which each happens.
    fn causes(&self, flips: Vec<Flip>) -> Vec<(Range<usize>, Vec<Flip>)> {
        let split = |flips: Vec<Flip>, state: &FxHashSet<Conclusion>| -> (Vec<_>, Vec<_>) {
            let has_happened = |flip: &Flip| state.contains(&flip.conclusion) == flip.is_gained;
            flips.into_iter().partition(has_happened)
        };
        let (of_no_sentence, flips) = match self.conclusions_after(0) {
            Some(start) => split(flips, &start),
            None => (Vec::new(), flips),
        };
        let mut pending = vec![(0..0, of_no_sentence), (0..self.edits.edits.len(), flips)];
        let mut causes = Vec::new();
        while let Some((range, flips)) = pending.pop() {
            if flips.is_empty() {
                continue;
            }
            let mut inner = Vec::from_iter(range.clone().skip(1));
            inner.sort_by_key(|at| at.abs_diff(range.start.midpoint(range.end)));
            let mut states = inner.into_iter();
            match states.find_map(|at| Some((at, self.conclusions_after(at)?))) {
                Some((at, state)) => {
                    let (earlier, later) = split(flips, &state);
                    pending.extend([(range.start..at, earlier), (at..range.end, later)]);
                }
                None => causes.push((range, flips)),
            }
        }
        causes
    }
}

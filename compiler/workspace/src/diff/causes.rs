//! Finds the sentence that causes each conclusion to come or go.
//!
//! A proof cannot name the sentence behind a conclusion that rests on an absence, as that sentence
//! is in no proof. So the edits are made one after another, and bisection finds the edit at which
//! each conclusion comes or goes. That takes an evaluation for each edit that has an effect, so among
//! many edits the conclusions that hang on just one are found first, in a few.

use std::hash::BuildHasher;
use std::ops::Range;

use acec_reasoner::inspect::{Conclusion, Conclusions, Sentence};
use acec_reasoner::{Error, KnowledgeBase, Reason};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::edits::{Changed, Edit, Edits};

/// How many further splits must agree before one edit is taken for the sole cause of a conclusion.
const CHECKING_SPLITS: u32 = 8;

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

impl Flip {
    fn has_happened(&self, state: &Conclusions) -> bool {
        state.contains(&self.conclusion) == self.is_gained
    }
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
    let (before, after) = (old.conclusion_set()?, new.conclusion_set()?);
    let mut flips = Vec::new();
    let mut balance = FxHashMap::<String, isize>::default();
    for (own, other, version, is_gained) in
        [(&before, &after, old, false), (&after, &before, new, true)]
    {
        for conclusion in own.iter().filter(|it| !other.contains(it)) {
            let statement = version.say(&conclusion);
            *balance.entry(statement.clone()).or_default() += if is_gained { 1 } else { -1 };
            flips.push(Flip {
                conclusion,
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

struct Bisection<'a> {
    /// The new version without its texts.
    base: KnowledgeBase,
    edits: &'a Edits,
}

impl Bisection<'_> {
    /// What follows once some edits are made. `None` if that mixture of the versions has no meaning.
    fn conclusions_with(&self, is_made: impl Fn(usize) -> bool) -> Option<Conclusions> {
        let mixture = self
            .base
            .restated(self.edits.statements_with(is_made))
            .ok()?;
        mixture.conclusion_set().ok()
    }

    fn conclusions_after(&self, count: usize) -> Option<Conclusions> {
        self.conclusions_with(|edit| edit < count)
    }

    /// For each flip, the edit that causes it whatever else is edited, if there is one.
    ///
    /// Each edit has a code, and each bit of the codes splits the edits in two. A flip with one
    /// cause happens with just one half of each split, and those halves spell that edit's code.
    /// `None` if bisection is no slower, or some half has no meaning.
    fn sole_causes(&self, flips: &[Flip]) -> Option<Vec<Option<usize>>> {
        let count = self.edits.edits.len();
        let bits = count.next_power_of_two().ilog2() + CHECKING_SPLITS;
        if count.min(flips.len()) <= 2 * bits as usize {
            return None;
        }
        let code = |edit: usize| {
            (edit as u64) << CHECKING_SPLITS
                | FxBuildHasher.hash_one(edit) >> (64 - CHECKING_SPLITS)
        };
        let mut codes = vec![Some(0u64); flips.len()];
        for bit in 0..bits {
            let half = |side| self.conclusions_with(|edit| code(edit) >> bit & 1 == side);
            let (zeros, ones) = (half(0)?, half(1)?);
            for (flip, code) in flips.iter().zip(&mut codes) {
                let is_decided = flip.has_happened(&zeros) != flip.has_happened(&ones);
                *code = code
                    .filter(|_| is_decided)
                    .map(|it| it | u64::from(flip.has_happened(&ones)) << bit);
            }
        }
        let edit = |spelt: u64| {
            Some((spelt >> CHECKING_SPLITS) as usize).filter(|it| *it < count && code(*it) == spelt)
        };
        Some(codes.into_iter().map(|it| edit(it?)).collect())
    }

    /// The flips, by the shortest run of edits across which each happens.
    fn causes(&self, flips: Vec<Flip>) -> Vec<(Range<usize>, Vec<Flip>)> {
        let split = |flips: Vec<Flip>, state: &Conclusions| -> (Vec<_>, Vec<_>) {
            flips.into_iter().partition(|it| it.has_happened(state))
        };
        let (of_no_sentence, flips) = match self.conclusions_after(0) {
            Some(start) => split(flips, &start),
            None => (Vec::new(), flips),
        };
        let mut by_edit = FxHashMap::<_, Vec<_>>::default();
        let sole = self
            .sole_causes(&flips)
            .unwrap_or_else(|| vec![None; flips.len()]);
        (sole.into_iter().zip(flips))
            .for_each(|(edit, flip)| by_edit.entry(edit).or_default().push(flip));
        let flips = by_edit.remove(&None).unwrap_or_default();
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
                None if range.len() == 1 => {
                    by_edit.entry(Some(range.start)).or_default().extend(flips)
                }
                None => causes.push((range, flips)),
            }
        }
        for edit in 0..self.edits.edits.len() {
            if let Some(mut flips) = by_edit.remove(&Some(edit)) {
                flips.sort_by(|a, b| a.statement.cmp(&b.statement));
                causes.push((edit..edit + 1, flips));
            }
        }
        causes.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
        causes
    }
}

//! The sentences in which two versions of a policy differ, and the versions in between.

use acec_reasoner::KnowledgeBase;
use acec_reasoner::inspect::{Sentence, Statement};
use rustc_hash::FxHashSet;

/// The share of their words that two sentences must have in common to be versions of each other.
const MIN_LIKENESS: f64 = 0.5;

/// A sentence that was removed, added, or replaced by one like it.
pub(super) struct Edit {
    pub old: Option<Changed>,
    pub new: Option<Changed>,
}

/// What one sentence states that the other version does not.
pub(super) struct Changed {
    pub sentence: Sentence,
    statements: Vec<Statement>,
}

pub(super) struct Edits {
    /// What both versions state, and so every version in between.
    shared: Vec<Statement>,
    /// Additions come first and removals last, so that a sentence is rarely missed on the way.
    pub edits: Vec<Edit>,
}

impl Edits {
    pub fn between(old: &KnowledgeBase, new: &KnowledgeBase) -> Self {
        let (of_old, of_new) = (old.compare(new), new.compare(old));
        let changed = |own: Vec<_>| {
            let changed = |(sentence, statements)| Changed {
                sentence,
                statements,
            };
            own.into_iter().map(changed).collect()
        };
        let mut edits = paired(changed(of_old.own), changed(of_new.own));
        edits.sort_by_key(|edit| (edit.old.is_some(), edit.new.is_none()));
        Self {
            shared: of_new.shared,
            edits,
        }
    }

    /// The old version's statements, with the edits at some positions made.
    pub fn statements_with(
        &self,
        is_made: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = &Statement> {
        let (made, pending): (Vec<_>, Vec<_>) =
            self.edits.iter().enumerate().partition(|it| is_made(it.0));
        let standing = made.into_iter().flat_map(|it| &it.1.new);
        let standing = standing.chain(pending.into_iter().flat_map(|it| &it.1.old));
        self.shared
            .iter()
            .chain(standing.flat_map(|it| &it.statements))
    }
}

/// Pairs the most alike sentences first.
fn paired(removed: Vec<Changed>, added: Vec<Changed>) -> Vec<Edit> {
    let mut candidates = Vec::new();
    let added_words = Vec::from_iter(added.iter().map(words));
    for (old, old_words) in removed.iter().map(words).enumerate() {
        for (new, new_words) in added_words.iter().enumerate() {
            let shared = old_words.intersection(new_words).count();
            let likeness = 2.0 * shared as f64 / (old_words.len() + new_words.len()) as f64;
            candidates.extend((likeness >= MIN_LIKENESS).then_some((likeness, old, new)));
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut removed = Vec::from_iter(removed.into_iter().map(Some));
    let addition = |new| Edit {
        old: None,
        new: Some(new),
    };
    let mut edits = Vec::from_iter(added.into_iter().map(addition));
    for (_, old, new) in candidates {
        if edits[new].old.is_none() {
            edits[new].old = removed[old].take();
        }
    }
    let unpaired = removed.into_iter().filter(Option::is_some);
    edits.extend(unpaired.map(|old| Edit { old, new: None }));
    edits
}

fn words(changed: &Changed) -> FxHashSet<&str> {
    let text = changed.sentence.text.trim_end_matches(['.', '!']);
    text.split_whitespace().collect()
}

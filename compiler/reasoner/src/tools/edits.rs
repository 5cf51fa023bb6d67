//! The sentences in which two versions of a policy differ, and the versions in between.

use std::collections::BTreeMap;
use std::sync::Arc;

use acec_drs::{Drs, Place};
use rustc_hash::FxHashSet;

use super::Sentence;
use crate::change::Content;
use crate::knowledge::KnowledgeBase;
use crate::reasoning::Text;
use crate::statements::{self, Wanted};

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
    /// An index into [`Edits::texts`].
    text: usize,
    statements: Vec<Drs>,
}

pub(super) struct Edits {
    /// The texts of both versions, each with the statements that every version in between has.
    texts: Vec<(Text, Vec<Drs>)>,
    /// Additions come first and removals last, so that a sentence is rarely missed on the way.
    pub edits: Vec<Edit>,
}

impl Edits {
    pub fn between(old: &KnowledgeBase, new: &KnowledgeBase) -> Self {
        let mut texts = Vec::new();
        let removed = changed(old, new, &mut texts);
        texts.iter_mut().for_each(|(_, common)| common.clear());
        let added = changed(new, old, &mut texts);
        let mut edits = paired(removed, added);
        edits.sort_by_key(|edit| (edit.old.is_some(), edit.new.is_none()));
        Self { texts, edits }
    }

    /// The old version's texts, with the first `count` edits made.
    pub fn texts_after(&self, count: usize) -> impl Iterator<Item = Text> {
        let (made, pending) = self.edits.split_at(count);
        let standing = made.iter().flat_map(|edit| &edit.new);
        let mut texts = self.texts.clone();
        for changed in standing.chain(pending.iter().flat_map(|edit| &edit.old)) {
            texts[changed.text].1.extend_from_slice(&changed.statements);
        }
        texts.into_iter().map(|(text, statements)| Text {
            discourse: Arc::new(statements::keep(&text.discourse, statements)),
            ..text
        })
    }
}

fn texts_of(knowledge: &KnowledgeBase) -> impl Iterator<Item = &Text> {
    let contents = knowledge.parts.iter().map(|part| &part.content);
    contents.filter_map(|content| match content {
        Content::Text(text) => Some(text),
        Content::Table(..) | Content::Datalog(..) | Content::Lexicon(_) => None,
    })
}

/// The sentences of `own` that `other` has in no equivalent words. The rest goes to `texts`.
fn changed(
    own: &KnowledgeBase,
    other: &KnowledgeBase,
    texts: &mut Vec<(Text, Vec<Drs>)>,
) -> Vec<Changed> {
    let mut theirs = Wanted::default();
    texts_of(other).for_each(|text| theirs.add(&text.discourse));
    let mut changed = Vec::new();
    for text in texts_of(own) {
        let (mut common, mut by_sentence) = (Vec::new(), BTreeMap::<u32, Vec<Drs>>::new());
        let all = statements::split(&text.discourse.drs).into_iter();
        for statement in all.filter(|it| !statements::is_question(it)) {
            if theirs.take(&statement) {
                common.push(statement);
            } else {
                let sentence = statements::sentences(&statement).first().copied();
                let same_sentence = by_sentence.entry(sentence.unwrap_or_default());
                same_sentence.or_default().push(statement);
            }
        }
        changed.extend(by_sentence.into_iter().map(|(sentence, statements)| {
            let token = None;
            Changed {
                sentence: Sentence::at(&text.discourse.locate(Place { sentence, token })),
                text: texts.len(),
                statements,
            }
        }));
        texts.push((text.clone(), common));
    }
    changed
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

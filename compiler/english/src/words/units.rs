//! Whether "3 days" is a quantity or three things.
//!
//! It is a quantity beside a sign or after "is". A text that has one such use has quantities
//! throughout.

use std::rc::Rc;

use super::TextWords;
use super::candidate::{Candidate, Layer, PartOfSpeech};
use super::lattice::Choices;
use crate::token::{Keyword as K, Token, TokenKind};

#[rustfmt::skip]
const OPERATORS: [K; 10] = [
    K::Plus, K::Minus, K::Times, K::Slash,
    K::Equals, K::Differs, K::Below, K::Above, K::AtMost, K::AtLeast,
];

/// The words that may stand between "is" and a quantity.
#[rustfmt::skip]
const BOUNDS: [K; 10] = [
    K::Not, K::Provably,
    K::At, K::Least, K::Most, K::More, K::Less, K::Greater, K::Than, K::Between,
];

impl TextWords<'_> {
    /// Whether a sentence has a word like "days" where it can only be a unit, or an earlier text
    /// had.
    pub(crate) fn measures_noun(&mut self, tokens: &[Token]) -> bool {
        let mut counted = (1..tokens.len()).filter(|&at| follows_number(tokens, at));
        counted.any(|at| {
            let choices = self.dictionary.choices(&tokens[at].text);
            let unit = choices
                .candidates
                .iter()
                .find(|it| is(it, PartOfSpeech::Unit));
            unit.is_some_and(|unit| {
                let mut earlier = self.lexicon().by_lemma(&unit.entry.lemma).iter();
                let was_unit = earlier.any(|it| PartOfSpeech::of(it.kind) == PartOfSpeech::Unit);
                choices.candidates.iter().any(is_core_noun) && (was_unit || is_measured(tokens, at))
            })
        })
    }
}

/// After a number, makes either the built-in unit or the noun of one spelling rare, so that the two
/// are no ambiguity.
pub(super) fn in_context(
    choices: Rc<Choices>,
    tokens: &[Token],
    at: usize,
    measures_nouns: bool,
) -> Rc<Choices> {
    let is_built_in_unit = |it: &Candidate| it.layer == Layer::Core && is(it, PartOfSpeech::Unit);
    let is_usual_unit = |it: &Candidate| is_built_in_unit(it) && !it.is_rare;
    if !follows_number(tokens, at) || !choices.candidates.iter().any(is_usual_unit) {
        return choices;
    }
    let is_unit = measures_nouns || !choices.candidates.iter().any(is_core_noun);
    let candidates = choices.candidates.iter().map(|it| Candidate {
        is_rare: it.is_rare || is_built_in_unit(it) != is_unit,
        ..it.clone()
    });
    Choices::new(candidates.collect())
}

fn is(candidate: &Candidate, part: PartOfSpeech) -> bool {
    PartOfSpeech::of(candidate.entry.kind) == part
}

fn is_core_noun(candidate: &Candidate) -> bool {
    candidate.layer == Layer::Core && is(candidate, PartOfSpeech::Noun)
}

pub(crate) fn follows_number(tokens: &[Token], at: usize) -> bool {
    use TokenKind::{Cell, Number, NumberOrClause, Word};
    let before = at.checked_sub(1).map(|before| tokens[before].kind);
    tokens[at].kind == Word && matches!(before, Some(Number | NumberOrClause | Cell))
}

fn is_measured(tokens: &[Token], unit: usize) -> bool {
    let is_any = |token: &Token, words: &[K]| token.keyword.is_some_and(|it| words.contains(&it));
    let mut before = tokens[..unit - 1]
        .iter()
        .rev()
        .skip_while(|it| is_any(it, &BOUNDS));
    let follows_value = before.next().is_some_and(|word| {
        let is_copula = is_any(word, &[K::Is, K::Be]);
        is_any(word, &OPERATORS)
            || (is_copula && !before.next().is_some_and(|it| is_any(it, &[K::There])))
    });
    let precedes = |words| tokens.get(unit + 1).is_some_and(|next| is_any(next, words));
    let ends_question = is_any(&tokens[0], &[K::Is]) && precedes(&[K::QuestionMark]);
    follows_value || ends_question || precedes(&OPERATORS)
}

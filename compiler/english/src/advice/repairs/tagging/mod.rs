//! Finds the parts of speech, noun phrases and subjects of a sentence that has no parse.
//!
//! It is one pass from left to right, and it may be wrong: it only tells the habits where to look.

mod phrases;
mod verbs;

use std::ops::Range;

use super::words::{DraftWord, SentencePart, TaggedClause, WordShape};

pub(super) const MODALS: &str = "can|must|may|should|shall|will|would|could|might|ought";
pub(super) const COPULAS: &str = "is|are|be|was|were|been|being";
pub(super) const OPENERS: &str =
    "if|then|unless|when|whenever|where|iff|because|while|whereas|although|otherwise|else|once|;";
pub(super) const PRONOUNS: &str = "he|she|it|they|he/she|him|them|him/her|you|we|us|me";
pub(super) const POSSESSIVES: &str = "his|her|its|their|his/her|your|our|my";
const DETERMINERS: &str = "a|an|the|some|no|every|each|all|any|this|these|those|another|other|\
    such|same|several|many|both|whose|which";
const NUMERALS: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";
const OTHER_TERMS: &str = "somebody|someone|something|everybody|everyone|everything|nobody|noone|\
    nothing|anybody|anyone|anything|himself|herself|itself|themselves|there|what";
const COMPARISONS: &str = "=|<|>|=<|>=|<=|\\=|≤|≥|≠";
const ADVERBS: &str = "not|provably|never|also|only|already|still|just|very|either|neither|yet";

/// A noun phrase up to its noun and variable.
#[derive(Clone, Debug)]
pub(super) struct DraftPhrase {
    pub words: Range<usize>,
    /// The first word after the determiners.
    pub content: usize,
    pub head: usize,
    pub is_plural: bool,
}

impl DraftPhrase {
    fn as_subject(&self) -> TaggedClause {
        TaggedClause {
            subject: self.words.start,
            is_plural: self.is_plural,
            relative: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Subject,
    Infinitive,
    Complement,
    Anything,
}

/// Sets each word's part and clause, and returns the noun phrases in order.
pub(super) fn tag(words: &mut [DraftWord]) -> Vec<DraftPhrase> {
    let mut tagger = Tagger {
        words,
        phrases: Vec::new(),
        expect: Expect::Subject,
        waiting: Vec::new(),
        candidate: None,
        last: None,
        last_relative: None,
    };
    let mut at = 0;
    while at < tagger.words.len() {
        at = tagger.step(at);
    }
    tagger.phrases
}

struct Tagger<'w> {
    words: &'w mut [DraftWord],
    phrases: Vec<DraftPhrase>,
    expect: Expect,
    /// The subjects that have no verb yet, the innermost last.
    waiting: Vec<TaggedClause>,
    /// A phrase that is a subject if a verb follows it.
    candidate: Option<TaggedClause>,
    /// The clause of the last finite verb, and that verb.
    last: Option<(TaggedClause, usize)>,
    last_relative: Option<TaggedClause>,
}

impl Tagger<'_> {
    fn is(&self, at: usize, choices: &str) -> bool {
        self.test(at, |word| word.is(choices))
    }

    fn test(&self, at: usize, test: impl FnOnce(&DraftWord) -> bool) -> bool {
        self.words.get(at).is_some_and(test)
    }

    /// The nearest word on the left that is no adverb.
    fn previous(&self, at: usize) -> Option<&DraftWord> {
        self.words[..at]
            .iter()
            .rfind(|word| word.part != SentencePart::Adverb)
    }

    fn follows(&self, at: usize, parts: &[SentencePart]) -> bool {
        self.previous(at)
            .is_some_and(|word| parts.contains(&word.part))
    }

    fn follows_connective(&self, at: usize) -> bool {
        self.previous(at)
            .is_some_and(|word| word.is("and|or|nor|but|,"))
    }

    fn is_no_longer(&self, at: usize) -> bool {
        self.is(at, "no") && self.is(at + 1, "longer")
    }

    fn is_auxiliary(&self, at: usize) -> bool {
        self.is(at, MODALS) || self.is(at, COPULAS) || self.is(at, "do|does|did|has|have|had")
    }

    /// Whether a noun phrase starts here whatever the context.
    fn opens_phrase(&self, at: usize) -> bool {
        let lists = [DETERMINERS, NUMERALS, PRONOUNS, POSSESSIVES, OTHER_TERMS];
        self.test(at, |word| {
            !matches!(word.shape, WordShape::Word | WordShape::Sign)
                || (lists.iter().any(|list| word.is(list)) && !word.is("which|whose"))
        }) || self.bound(at) > at
    }

    /// The end of "at least" or the like before a count.
    fn bound(&self, at: usize) -> usize {
        let is_pair = (self.is(at, "at") && self.is(at + 1, "least|most"))
            || (self.is(at, "more|less|fewer") && self.is(at + 1, "than"));
        let end = at
            + if is_pair {
                2
            } else {
                usize::from(self.is(at, "exactly"))
            };
        if self.is_count(end) { end } else { at }
    }

    /// Whether a number counts the noun after it, as in "3 late orders" but not "3 days".
    fn is_count(&self, at: usize) -> bool {
        let is_number = self.test(at, |word| {
            word.shape == WordShape::Number || word.is(NUMERALS)
        });
        if !is_number || self.test(at + 1, |unit| unit.senses.is_unit) {
            return false;
        }
        let mut content = self.words[at + 1..]
            .iter()
            .take_while(|word| word.is_content());
        let is_verb = self.test(at + 1, |it| {
            it.senses.is_present() && !it.senses.is_noun() && !it.senses.describes()
        });
        let has_object = !self.waiting.is_empty()
            && self.test(at + 1, |it| it.senses.is_present())
            && self.is(at + 2, DETERMINERS);
        !is_verb && !has_object && content.any(|noun| noun.senses.is_noun())
    }

    fn step(&mut self, at: usize) -> usize {
        let word = &self.words[at];
        let is_default = word.is("default") && at == 1 && self.is(0, "by");
        let part = if word.is(OPENERS) || is_default {
            self.waiting.clear();
            (self.candidate, self.expect) = (None, Expect::Subject);
            SentencePart::Other
        } else if word.is(ADVERBS) || self.is_no_longer(at) || (at > 0 && self.is_no_longer(at - 1))
        {
            SentencePart::Adverb
        } else if word.is("who|whom|which|that|whose") && self.has_antecedent(at) {
            return self.relative(at);
        } else if word.is("that") && !self.is_demonstrative(at) {
            self.expect = Expect::Subject;
            SentencePart::Other
        } else if word.is(COMPARISONS) {
            self.finite(at);
            SentencePart::Other
        } else if let Some(part) = self.auxiliary(at) {
            part
        } else if self.opens_phrase(at) || self.is(at, "that|which|whose|who|'s|'") {
            return self.phrase(at);
        } else if self.words[at].is_content() {
            match self.content_word(at) {
                Some(part) => part,
                None => return self.phrase(at),
            }
        } else {
            self.linking_word(at)
        };
        self.words[at].part = part;
        at + 1
    }

    fn linking_word(&mut self, at: usize) -> SentencePart {
        let is_infinitive = self.is(at, "to")
            && self.test(at + 1, |next| {
                let is_marked =
                    self.follows(at, &[SentencePart::Predicative, SentencePart::Auxiliary]);
                let has_object = self.opens_phrase(at + 2);
                next.is("be")
                    || (next.senses.is_infinitive
                        && (!next.senses.is_noun()
                            || is_marked
                            || has_object
                            || at + 2 == self.words.len()))
            });
        if is_infinitive {
            self.expect = Expect::Infinitive;
            SentencePart::Other
        } else if self.words[at].senses.is_preposition || self.is(at, "of") {
            self.expect = Expect::Anything;
            SentencePart::Preposition
        } else {
            if self.is(at, "and|or|nor|but|,") {
                (self.candidate, self.expect) = (None, Expect::Anything);
            }
            SentencePart::Other
        }
    }

    fn has_antecedent(&self, at: usize) -> bool {
        let skipped = |word: &&DraftWord| word.is(",") || word.part == SentencePart::Preposition;
        let is_after_noun = (self.words[..at].iter().rfind(|word| !skipped(word)))
            .is_some_and(|word| matches!(word.part, SentencePart::Noun | SentencePart::Term));
        let is_repeated = self.follows_connective(at) && self.last_relative.is_some();
        (is_after_noun || is_repeated) && !self.is_demonstrative(at)
    }

    fn is_demonstrative(&self, at: usize) -> bool {
        let is_after_noun = at > 0
            && matches!(
                self.words[at - 1].part,
                SentencePart::Noun | SentencePart::Term
            );
        self.is(at, "that")
            && self.test(at + 1, |next| next.is_content() && next.senses.is_singular)
            && !(is_after_noun && self.words[at + 1].senses.is_finite())
    }

    fn relative(&mut self, at: usize) -> usize {
        let repeated = self.last_relative.filter(|_| self.is(at - 1, "and|or"));
        let head = self.phrases.last().map(DraftPhrase::as_subject);
        let clause = repeated.or(head).map(|clause| TaggedClause {
            relative: Some(at),
            ..clause
        });
        self.last_relative = clause;
        self.waiting.extend(self.candidate.take());
        let has_own_subject = self.is(at, "whose") || self.opens_phrase(at + 1);
        let end = if has_own_subject {
            self.expect = Expect::Subject;
            let end = self.phrase(at + usize::from(!self.is(at, "whose")));
            if let Some(subject) = self.waiting.last_mut() {
                subject.relative = Some(at);
            }
            end
        } else {
            self.waiting.extend(clause);
            self.expect = Expect::Anything;
            at + 1
        };
        self.words[at].part = SentencePart::Relative;
        end
    }
}

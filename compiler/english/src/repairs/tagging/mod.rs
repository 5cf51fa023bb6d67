//! Finds the parts of speech, noun phrases and subjects of a sentence that has no parse.
//!
//! It is one pass from left to right, and it may be wrong: it only tells the habits where to look.

mod phrases;
mod verbs;

use std::ops::Range;

use super::words::{Shape, Word};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Determiner,
    /// Before a noun.
    Adjective,
    Noun,
    /// A name, variable, value or pronoun.
    Term,
    Relative,
    /// A modal, "do", or the "have" of a perfect.
    Auxiliary,
    Copula,
    Verb,
    /// An adjective or participle that stands before no noun.
    Predicative,
    Adverb,
    Preposition,
    Other,
}

/// A noun phrase up to its noun and variable.
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub words: Range<usize>,
    /// The first word after the determiners.
    pub content: usize,
    pub head: usize,
    pub is_plural: bool,
}

impl Phrase {
    fn as_subject(&self) -> Clause {
        Clause {
            subject: self.words.start,
            is_plural: self.is_plural,
            relative: None,
        }
    }
}

/// What a finite verb belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clause {
    /// The first word of its subject.
    pub subject: usize,
    pub is_plural: bool,
    /// The pronoun, in a relative clause.
    pub relative: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Subject,
    Infinitive,
    Complement,
    Anything,
}

/// Sets each word's part and clause, and returns the noun phrases in order.
pub(super) fn tag(words: &mut [Word]) -> Vec<Phrase> {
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
    words: &'w mut [Word],
    phrases: Vec<Phrase>,
    expect: Expect,
    /// The subjects that have no verb yet, the innermost last.
    waiting: Vec<Clause>,
    /// A phrase that is a subject if a verb follows it.
    candidate: Option<Clause>,
    /// The clause of the last finite verb, and that verb.
    last: Option<(Clause, usize)>,
    last_relative: Option<Clause>,
}

impl Tagger<'_> {
    fn is(&self, at: usize, choices: &str) -> bool {
        self.test(at, |word| word.is(choices))
    }

    fn test(&self, at: usize, test: impl FnOnce(&Word) -> bool) -> bool {
        self.words.get(at).is_some_and(test)
    }

    /// The nearest word on the left that is no adverb.
    fn previous(&self, at: usize) -> Option<&Word> {
        self.words[..at]
            .iter()
            .rfind(|word| word.part != Part::Adverb)
    }

    fn follows(&self, at: usize, parts: &[Part]) -> bool {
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
            !matches!(word.shape, Shape::Word | Shape::Sign)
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
        let is_number = self.test(at, |word| word.shape == Shape::Number || word.is(NUMERALS));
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
            Part::Other
        } else if word.is(ADVERBS) || self.is_no_longer(at) || (at > 0 && self.is_no_longer(at - 1))
        {
            Part::Adverb
        } else if word.is("who|whom|which|that|whose") && self.has_antecedent(at) {
            return self.relative(at);
        } else if word.is("that") && !self.is_demonstrative(at) {
            self.expect = Expect::Subject;
            Part::Other
        } else if word.is(COMPARISONS) {
            self.finite(at);
            Part::Other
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

    fn linking_word(&mut self, at: usize) -> Part {
        let is_infinitive = self.is(at, "to")
            && self.test(at + 1, |next| {
                let is_marked = self.follows(at, &[Part::Predicative, Part::Auxiliary]);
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
            Part::Other
        } else if self.words[at].senses.is_preposition || self.is(at, "of") {
            self.expect = Expect::Anything;
            Part::Preposition
        } else {
            if self.is(at, "and|or|nor|but|,") {
                (self.candidate, self.expect) = (None, Expect::Anything);
            }
            Part::Other
        }
    }

    fn has_antecedent(&self, at: usize) -> bool {
        let skipped = |word: &&Word| word.is(",") || word.part == Part::Preposition;
        let is_after_noun = (self.words[..at].iter().rfind(|word| !skipped(word)))
            .is_some_and(|word| matches!(word.part, Part::Noun | Part::Term));
        let is_repeated = self.follows_connective(at) && self.last_relative.is_some();
        (is_after_noun || is_repeated) && !self.is_demonstrative(at)
    }

    fn is_demonstrative(&self, at: usize) -> bool {
        let is_after_noun = at > 0 && matches!(self.words[at - 1].part, Part::Noun | Part::Term);
        self.is(at, "that")
            && self.test(at + 1, |next| next.is_content() && next.senses.is_singular)
            && !(is_after_noun && self.words[at + 1].senses.is_finite())
    }

    fn relative(&mut self, at: usize) -> usize {
        let repeated = self.last_relative.filter(|_| self.is(at - 1, "and|or"));
        let head = self.phrases.last().map(Phrase::as_subject);
        let clause = repeated.or(head).map(|clause| Clause {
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
        self.words[at].part = Part::Relative;
        end
    }
}

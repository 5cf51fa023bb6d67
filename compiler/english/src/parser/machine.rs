//! Backtracking, memoisation and limits.

use std::any::Any;
use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;

use acec_drs::with_stack;
use rustc_hash::FxHashMap;

use super::expected::Expected;
use super::position::{Asking, At, Gap};
use super::{Cause, Failure};
use crate::limits::{Limit, MAX_NESTING, MAX_SENTENCE_TOKENS};
use crate::token::{Keyword, KeywordSet, Token};

/// A sentence may take this many steps for each of its tokens, so a text's work is linear.
const STEPS_PER_TOKEN: u64 = 1000;

/// The rest of a parse. It is given a phrase and the phrase's end, and returns true to end the
/// search.
pub(crate) type Then<'k, R, T> = &'k mut dyn FnMut(&mut Parser<R>, T, At) -> bool;
/// The rule that reads one item of a repetition.
pub(crate) type ItemRule<'r, R, T> = &'r dyn Fn(&mut Parser<R>, At, Then<R, T>) -> bool;
/// Whether a repetition, with these items read, should try to stop before it reads another.
type Yields<'r, R, T> = &'r dyn Fn(&Parser<R>, &[T], At) -> bool;

/// Whether the rules read the forms that acec adds to ACE 6.7.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extensions {
    Off,
    On,
    /// On, and the first extension that the parse uses is noted in its `At`.
    Traced,
}

/// What the rules around a phrase can tell of it, besides its end, as bits.
pub(crate) trait Features: Any {
    fn features(&self) -> u8 {
        0
    }
}

pub(super) struct MemoisedPhrase {
    pub phrase: Rc<dyn Any>,
    pub features: u8,
    pub end: At,
}

/// The state of one sentence's parse. `R` names a grammar's memoised rules, and the grammar's rules
/// are methods of `Parser<R>` for its own `R`.
pub(crate) struct Parser<'t, R, Words = ()> {
    pub(super) tokens: &'t [Token],
    /// What the grammar knows of the words, beyond what their tokens hold.
    pub words: Words,
    pub(super) extensions: Extensions,
    /// The keywords of the sentence, or none if it is unfinished and any may still come.
    keywords_present: Option<KeywordSet>,
    /// For each rule that has run out at a position, where in `found` its phrases are.
    pub(super) exhausted: FxHashMap<(R, At), Range<usize>>,
    pub(super) found: Vec<MemoisedPhrase>,
    pub(super) depth: usize,
    pub(super) steps: u64,
    pub(super) budget: u64,
    /// Whether a sentence has the words of an extension where the grammar would take one.
    pub(super) is_near_extension: bool,
    /// The limit at which the search was given up. All rules then return true, to get out.
    pub(super) stopped: Option<Limit>,
    /// The furthest token that a rule has looked at.
    pub(super) furthest: usize,
    /// What the rules wanted at the furthest token.
    pub(super) expected: Expected,
}

impl<'t, R, Words> Parser<'t, R, Words> {
    pub(super) fn new(
        tokens: &'t [Token],
        words: Words,
        extensions: Extensions,
    ) -> Result<Self, Failure> {
        if tokens.len() > MAX_SENTENCE_TOKENS {
            return Err(Failure {
                token: MAX_SENTENCE_TOKENS,
                ..Failure::new(Cause::Limit(Limit::Length))
            });
        }
        let last = tokens.last().and_then(|token| token.keyword);
        let is_finished = last.is_some_and(Keyword::is_end_mark);
        let keywords = tokens.iter().filter_map(|token| token.keyword);
        Ok(Self {
            tokens,
            words,
            extensions,
            keywords_present: is_finished.then(|| keywords.collect()),
            exhausted: FxHashMap::with_capacity_and_hasher(14, Default::default()),
            found: Vec::new(),
            depth: 0,
            steps: 0,
            budget: STEPS_PER_TOKEN * (tokens.len() as u64 + 1),
            is_near_extension: false,
            stopped: None,
            furthest: 0,
            expected: Expected::default(),
        })
    }

    pub(super) fn into_failure(self) -> Failure {
        Failure {
            token: self.furthest,
            expected: self.expected,
            is_near_extension: self.is_near_extension,
            cause: self.stopped.map_or(Cause::Syntax, Cause::Limit),
        }
    }
}

impl<'t, R: Copy + Eq + Hash> Parser<'t, R> {
    /// The first phrase that a grammar's start rule finds in a sentence, and where it ends.
    pub fn run<T>(
        tokens: &'t [Token],
        extensions: Extensions,
        steps: &mut u64,
        start_rule: impl FnOnce(&mut Self, Then<R, T>) -> bool,
    ) -> Result<(T, At), Failure> {
        let mut parser = Self::new(tokens, (), extensions)?;
        let mut first = None;
        start_rule(&mut parser, &mut |_, phrase, end| {
            first = Some((phrase, end));
            true
        });
        *steps += parser.steps;
        first.ok_or_else(|| parser.into_failure())
    }

    /// False if the sentence is finished and lacks the keyword, so that a rule which needs it
    /// after a long phrase can spare reading the phrase.
    pub fn may_have(&self, keyword: Keyword) -> bool {
        (self.keywords_present.as_ref()).is_none_or(|present| present.contains(keyword))
    }

    /// Counts a step and takes it, unless the budget is spent.
    fn step(&mut self, step: impl FnOnce(&mut Self) -> bool) -> bool {
        self.steps += 1;
        if self.steps > self.budget {
            self.stopped = Some(Limit::Steps);
            return true;
        }
        with_stack(|| step(self))
    }

    /// Runs `body`, the rule named `rule`, unless it has run out at this position before. Then the
    /// phrases that it found are offered again.
    pub fn memoised<T: Features>(
        &mut self,
        rule: R,
        at: At,
        then: Then<R, Rc<T>>,
        body: impl FnOnce(&mut Parser<R>, Then<R, Rc<T>>) -> bool,
    ) -> bool {
        self.step(|p| {
            if let Some(mut known) = p.exhausted.get(&(rule, at)).cloned() {
                return known.any(|index| {
                    let MemoisedPhrase { phrase, end, .. } = &p.found[index];
                    let (phrase, end) = (
                        Rc::clone(phrase).downcast().expect("a rule has one type"),
                        *end,
                    );
                    p.step(|p| then(p, phrase, end))
                });
            }
            let mut known: Vec<MemoisedPhrase> = Vec::new();
            let mut shortest = u16::MAX;
            let done = body(p, &mut |p, phrase, end| {
                let features = phrase.features();
                let is_same =
                    |found: &MemoisedPhrase| found.end == end && found.features == features;
                // Phrases mostly come longest first, and then need no search.
                if end.position >= shortest && known.iter().any(is_same) {
                    return false;
                }
                shortest = shortest.min(end.position);
                if p.step(|p| then(p, Rc::clone(&phrase), end)) {
                    return true;
                }
                known.push(MemoisedPhrase {
                    phrase,
                    features,
                    end,
                });
                false
            });
            if !done {
                let first = p.found.len();
                p.found.append(&mut known);
                p.exhausted.insert((rule, at), first..p.found.len());
            }
            done
        })
    }

    /// Reads a phrase that is both [`Self::nested`] and an [`Self::island`].
    pub fn embedded<T>(
        &mut self,
        at: At,
        then: Then<R, T>,
        body: impl FnOnce(&mut Parser<R>, At, Then<R, T>) -> bool,
    ) -> bool {
        self.nested(then, |p, then| p.island(at, then, body))
    }

    /// Reads an embedded sentence or infinitive, which may hold neither a gap nor a wh-word.
    pub fn subordinate<T>(
        &mut self,
        at: At,
        then: Then<R, T>,
        body: impl FnOnce(&mut Parser<R>, At, Then<R, T>) -> bool,
    ) -> bool {
        let inner = at.with_asking(Asking::Forbidden);
        self.embedded(
            inner,
            &mut |p, phrase, end| then(p, phrase, end.with_asking(at.asking)),
            body,
        )
    }

    /// Reads a phrase that no gap reaches into.
    pub fn island<T>(
        &mut self,
        at: At,
        then: Then<R, T>,
        body: impl FnOnce(&mut Parser<R>, At, Then<R, T>) -> bool,
    ) -> bool {
        body(self, at.with_gap(Gap::None), &mut |p, phrase, end| {
            then(p, phrase, end.with_gap(at.gap))
        })
    }

    /// Reads a phrase that counts as one more level of nesting.
    pub fn nested<T>(
        &mut self,
        then: Then<R, T>,
        body: impl FnOnce(&mut Parser<R>, Then<R, T>) -> bool,
    ) -> bool {
        // One level too many is still entered, since most attempts find no phrase there.
        if self.depth > MAX_NESTING {
            self.stopped = Some(Limit::Nesting);
            return true;
        }
        self.depth += 1;
        let done = body(self, &mut |p, phrase, end| {
            if p.depth > MAX_NESTING {
                p.stopped = Some(Limit::Nesting);
                return true;
            }
            p.depth -= 1;
            let done = then(p, phrase, end);
            p.depth += 1;
            done
        });
        self.depth -= 1;
        done
    }

    /// Adds as many items as it can to `items`, and then fewer.
    pub fn repeat<T: Clone>(
        &mut self,
        at: At,
        items: Vec<T>,
        item: ItemRule<R, T>,
        then: Then<R, Vec<T>>,
    ) -> bool {
        self.repeat_or_yield(at, items, item, &|_, _, _| false, then)
    }

    /// As `repeat`, but it first tries to stop wherever `yields` says so.
    pub fn repeat_or_yield<T: Clone>(
        &mut self,
        at: At,
        items: Vec<T>,
        item: ItemRule<R, T>,
        yields: Yields<R, T>,
        then: Then<R, Vec<T>>,
    ) -> bool {
        Repetition {
            items,
            visited: Vec::new(),
            item,
            yields,
        }
        .go_on(self, at, then)
    }
}

struct Repetition<'r, R, T> {
    items: Vec<T>,
    /// Where an item has ended before. What can follow there has been tried.
    visited: Vec<At>,
    item: ItemRule<'r, R, T>,
    yields: Yields<'r, R, T>,
}

impl<R: Copy + Eq + Hash, T: Clone> Repetition<'_, R, T> {
    fn go_on(&mut self, p: &mut Parser<R>, at: At, then: Then<R, Vec<T>>) -> bool {
        let stops_first = (self.yields)(p, &self.items, at);
        if stops_first && then(p, self.items.clone(), at) {
            return true;
        }
        let item = self.item;
        item(p, at, &mut |p, item, end| {
            if self.visited.contains(&end) {
                return false;
            }
            self.items.push(item);
            if p.step(|p| self.go_on(p, end, then)) {
                return true;
            }
            self.items.pop();
            self.visited.push(end);
            false
        }) || (!stops_first && then(p, self.items.clone(), at))
    }
}

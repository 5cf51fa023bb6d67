//! The machinery under the grammar's rules: backtracking, memoisation and limits.
//!
//! A rule takes a position and a continuation, `then`. It offers `then` each phrase that it finds
//! there, best first, and returns true as soon as `then` does. So the first whole parse is ACE's
//! reading, and a sentence that needs no second thought costs one pass.
//!
//! Invariant: all that the rest of a parse can learn about a phrase is where it ends (an `At`) and
//! its `Features`. A second phrase with the same is therefore dropped, which keeps the work
//! polynomial, and a rule that has been exhausted at a position is never run there again.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use acec_drs::with_stack;
use rustc_hash::FxHashMap;

use super::expected::Expected;
use super::position::{Asking, At, Gap};
use super::slot::Slot;
use super::{Cause, MAX_NESTING};
use crate::syntax::{Connective, Number, Series};
use crate::token::{Keyword, Token};

pub(super) type Then<'k, T> = &'k mut dyn FnMut(&mut Parser, T, At) -> bool;
pub(super) type Item<'r, T> = &'r dyn Fn(&mut Parser, At, Then<T>) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extensions {
    Off,
    On,
    /// On, to find out which one a sentence uses.
    Traced,
}

/// The memoised rules, with their parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    Sentence,
    NounPhrase(Slot),
    Conjunct(Slot),
    Relative(Number),
    VerbPhrase(Number),
    Infinitive { copula: bool },
    Value { rounded: bool },
    Range,
}

/// What a phrase shows to the rules around it.
pub(super) trait Features: Any {
    fn features(&self) -> u8 {
        0
    }
}

struct Found {
    phrase: Rc<dyn Any>,
    features: u8,
    end: At,
}

pub(super) struct Parser<'t> {
    pub tokens: &'t [Token],
    pub extensions: Extensions,
    /// False for a finished sentence without "rounded". That saves reading each phrase twice.
    pub may_round: bool,
    /// For each rule that has run out at a position, where in `found` its phrases are.
    exhausted: FxHashMap<(Rule, At), Range<usize>>,
    found: Vec<Found>,
    depth: usize,
    pub steps: u64,
    budget: u64,
    /// Whether a sentence has the words of an extension where the grammar would take one.
    pub is_near_extension: bool,
    /// Why the search was given up. All rules then return true, to get out.
    pub stopped: Option<Cause>,
    /// The furthest token that a rule has looked at, and what the rules wanted there.
    pub furthest: usize,
    pub expected: Expected,
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token], extensions: Extensions, budget: u64) -> Self {
        let is_finished = tokens
            .last()
            .and_then(|token| token.keyword)
            .is_some_and(Keyword::is_end_mark);
        Self {
            tokens,
            extensions,
            may_round: !is_finished
                || tokens
                    .iter()
                    .any(|token| token.keyword == Some(Keyword::Rounded)),
            exhausted: FxHashMap::with_capacity_and_hasher(14, Default::default()),
            found: Vec::new(),
            depth: 0,
            steps: 0,
            budget,
            is_near_extension: false,
            stopped: None,
            furthest: 0,
            expected: Expected::default(),
        }
    }

    /// Counts a step and takes it, unless the budget is spent.
    fn step(&mut self, step: impl FnOnce(&mut Self) -> bool) -> bool {
        self.steps += 1;
        if self.steps > self.budget {
            self.stopped = Some(Cause::OverBudget);
            return true;
        }
        with_stack(|| step(self))
    }

    pub fn memoised<T: Features>(
        &mut self,
        rule: Rule,
        at: At,
        then: Then<Rc<T>>,
        body: impl FnOnce(&mut Parser, Then<Rc<T>>) -> bool,
    ) -> bool {
        self.step(|p| {
            if let Some(mut known) = p.exhausted.get(&(rule, at)).cloned() {
                return known.any(|index| {
                    let Found { phrase, end, .. } = &p.found[index];
                    let (phrase, end) = (
                        Rc::clone(phrase).downcast().expect("a rule has one type"),
                        *end,
                    );
                    p.step(|p| then(p, phrase, end))
                });
            }
            let mut known: Vec<Found> = Vec::new();
            let mut shortest = u16::MAX;
            let done = body(p, &mut |p, phrase, end| {
                let features = phrase.features();
                let is_same = |found: &Found| found.end == end && found.features == features;
                // Phrases mostly come longest first, and then need no search.
                if end.position >= shortest && known.iter().any(is_same) {
                    return false;
                }
                shortest = shortest.min(end.position);
                if p.step(|p| then(p, Rc::clone(&phrase), end)) {
                    return true;
                }
                known.push(Found {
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

    /// Reads a phrase one level further in. No gap reaches into it.
    pub fn embedded<T>(
        &mut self,
        at: At,
        then: Then<T>,
        body: impl FnOnce(&mut Parser, At, Then<T>) -> bool,
    ) -> bool {
        self.nested(then, |p, then| p.island(at, then, body))
    }

    /// Reads an embedded sentence or infinitive, which may hold no wh-word either.
    pub fn subordinate<T>(
        &mut self,
        at: At,
        then: Then<T>,
        body: impl FnOnce(&mut Parser, At, Then<T>) -> bool,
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
        then: Then<T>,
        body: impl FnOnce(&mut Parser, At, Then<T>) -> bool,
    ) -> bool {
        body(self, at.with_gap(Gap::None), &mut |p, phrase, end| {
            then(p, phrase, end.with_gap(at.gap))
        })
    }

    pub fn nested<T>(
        &mut self,
        then: Then<T>,
        body: impl FnOnce(&mut Parser, Then<T>) -> bool,
    ) -> bool {
        // One level too many is still entered, since most attempts find no phrase there.
        if self.depth > MAX_NESTING {
            self.stopped = Some(Cause::TooDeep);
            return true;
        }
        self.depth += 1;
        let done = body(self, &mut |p, phrase, end| {
            if p.depth > MAX_NESTING {
                p.stopped = Some(Cause::TooDeep);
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
        item: Item<T>,
        then: Then<Vec<T>>,
    ) -> bool {
        self.repeat_or_yield(at, items, item, &|_, _, _| false, then)
    }

    /// As `repeat`, but it first tries to stop wherever `yields` says so.
    pub fn repeat_or_yield<T: Clone>(
        &mut self,
        at: At,
        items: Vec<T>,
        item: Item<T>,
        yields: &dyn Fn(&Parser, &[T], At) -> bool,
        then: Then<Vec<T>>,
    ) -> bool {
        Repetition {
            items,
            visited: Vec::new(),
            item,
            yields,
        }
        .go_on(self, at, then)
    }

    /// One or more items, joined by "and" and "or".
    pub fn series<T>(&mut self, at: At, item: Item<Rc<T>>, then: Then<Series<T>>) -> bool {
        item(self, at, &mut |p, first, at| {
            p.repeat(
                at,
                vec![(Connective::And, first)],
                &|p, at, then| p.joined(at, item, then),
                then,
            )
        })
    }

    /// A connective and an item.
    pub fn joined<T>(&mut self, at: At, item: Item<T>, then: Then<(Connective, T)>) -> bool {
        use Keyword::{And, Comma, Or};
        let connectives: [(&[Keyword], _); 4] = [
            (&[And], Connective::And),
            (&[Or], Connective::Or),
            (&[Comma, And], Connective::CommaAnd),
            (&[Comma, Or], Connective::CommaOr),
        ];
        self.one_phrase_of(at, &connectives)
            .is_some_and(|(connective, at)| {
                item(self, at, &mut |p, item, at| then(p, (connective, item), at))
            })
    }
}

struct Repetition<'r, T> {
    items: Vec<T>,
    /// Where an item has ended before. What can follow there has been tried.
    visited: Vec<At>,
    item: Item<'r, T>,
    yields: &'r dyn Fn(&Parser, &[T], At) -> bool,
}

impl<T: Clone> Repetition<'_, T> {
    fn go_on(&mut self, p: &mut Parser, at: At, then: Then<Vec<T>>) -> bool {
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

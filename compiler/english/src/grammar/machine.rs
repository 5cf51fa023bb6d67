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
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::expected::{Expected, TokenClass};
use super::slot::Slot;
use super::{Cause, MAX_NESTING};
use crate::extension::Extension;
use crate::lexicon::{Entry, Kind};
use crate::stack::with_room;
use crate::syntax::{Connective, Number, Series, Word};
use crate::token::{ANY_PREPOSITION, Keyword, Token};

pub(super) type Then<'k, T> = &'k mut dyn FnMut(&mut Parser, T, At) -> bool;
pub(super) type Item<'r, T> = &'r dyn Fn(&mut Parser, At, Then<T>) -> bool;

/// A position, with the state that is threaded through a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct At {
    position: u16,
    pub gap: Gap,
    pub asking: Asking,
    pub after_adverb: bool,
    pub after_clause: bool,
    /// The pronouns of the relative clauses around this place, a bit for each.
    pub open_relatives: u8,
    /// The first extension used and its token, under `Extensions::Traced`.
    pub extension: Option<(Extension, u16)>,
}

/// What a clause still owes to the phrase at its front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Gap {
    #[default]
    None,
    NounPhrase,
    Prepositional,
    Adverb,
    /// The front phrase itself still lacks its relative pronoun, which has this number.
    Pronoun(Number),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Asking {
    #[default]
    Forbidden,
    Allowed,
    /// A wh-word has been read. More may follow.
    Done,
}

impl At {
    pub fn index(self) -> usize {
        self.position.into()
    }

    pub fn next(self) -> Self {
        Self {
            position: self.position + 1,
            after_adverb: false,
            after_clause: false,
            ..self
        }
    }

    pub fn with_gap(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    pub fn with_asking(self, asking: Asking) -> Self {
        Self { asking, ..self }
    }

    /// The same place with a wh-word counted, if one may stand here.
    pub fn asked(self) -> Option<Self> {
        (self.asking != Asking::Forbidden).then(|| self.with_asking(Asking::Done))
    }
}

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
    tokens: &'t [Token],
    extensions: Extensions,
    exhausted: FxHashMap<(Rule, At), Rc<[Found]>>,
    depth: usize,
    pub steps: u64,
    budget: u64,
    /// Why the search was given up. All rules then return true, to get out.
    pub stopped: Option<Cause>,
    /// The furthest token that a rule has looked at, and what the rules wanted there.
    pub furthest: usize,
    pub expected: Expected,
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token], extensions: Extensions, budget: u64) -> Self {
        Self {
            tokens,
            extensions,
            exhausted: FxHashMap::default(),
            depth: 0,
            steps: 0,
            budget,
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
        with_room(|| step(self))
    }

    pub fn memoised<T: Features>(
        &mut self,
        rule: Rule,
        at: At,
        then: Then<Rc<T>>,
        body: impl FnOnce(&mut Parser, Then<Rc<T>>) -> bool,
    ) -> bool {
        self.step(|p| {
            if let Some(known) = p.exhausted.get(&(rule, at)).cloned() {
                return known.iter().any(|found| {
                    let phrase = Rc::clone(&found.phrase)
                        .downcast()
                        .expect("a rule has one type");
                    p.step(|p| then(p, phrase, found.end))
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
                p.exhausted.insert((rule, at), known.into());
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

    /// The token at a position. Only what `want` has announced counts as expected there.
    pub fn token(&self, index: usize) -> Option<&'t Token> {
        self.tokens.get(index)
    }

    fn want(&mut self, at: At, note: impl FnOnce(&mut Expected)) -> Option<&'t Token> {
        if at.index() > self.furthest {
            self.furthest = at.index();
            self.expected = Expected::default();
        }
        if at.index() == self.furthest {
            note(&mut self.expected);
        }
        self.token(at.index())
    }

    pub fn keyword(&mut self, at: At, keyword: Keyword) -> Option<At> {
        let token = self.want(at, |expected| expected.add_keyword(keyword))?;
        (token.keyword == Some(keyword)).then(|| at.next())
    }

    pub fn keywords(&mut self, at: At, keywords: &[Keyword]) -> Option<At> {
        keywords
            .iter()
            .try_fold(at, |at, &keyword| self.keyword(at, keyword))
    }

    /// Whether a keyword stands here, and the position after it if so.
    pub fn optional(&mut self, at: At, keyword: Keyword) -> (bool, At) {
        self.keyword(at, keyword)
            .map_or((false, at), |next| (true, next))
    }

    pub fn one_of<T: Copy>(&mut self, at: At, table: &[(Keyword, T)]) -> Option<(T, At)> {
        table
            .iter()
            .find_map(|&(keyword, meaning)| Some((meaning, self.keyword(at, keyword)?)))
    }

    pub fn one_phrase_of<T: Copy>(&mut self, at: At, table: &[(&[Keyword], T)]) -> Option<(T, At)> {
        table
            .iter()
            .find_map(|&(words, meaning)| Some((meaning, self.keywords(at, words)?)))
    }

    pub fn class(&mut self, at: At, class: TokenClass) -> Option<(&'t Token, At)> {
        let token = self.want(at, |expected| expected.add_class(class))?;
        class.includes(token.kind).then(|| (token, at.next()))
    }

    pub fn word(&mut self, at: At, kind: Kind) -> Option<(Word, At)> {
        self.words(at, kind).next().map(|word| (word, at.next()))
    }

    /// The word at a position, once for each of its entries of a kind.
    pub fn words(&mut self, at: At, kind: Kind) -> impl Iterator<Item = Word> + use<'t> {
        let token = self.want(at, |expected| expected.add_kind(kind));
        let entries: &'t [Entry] = token.map_or(&[], |token| &token.entries);
        let of_kind = entries.iter().filter(move |entry| entry.kind == kind);
        of_kind.map(move |entry| Word {
            token: at.index(),
            entry: entry.clone(),
        })
    }

    /// The preposition that a verb or adjective asks for.
    pub fn dependent_preposition(&mut self, at: At, word: &Word) -> Option<At> {
        let wanted = word.entry.preposition.as_ref()?;
        if &**wanted == ANY_PREPOSITION {
            let preposition = self.word(at, Kind::Preposition).map(|(_, at)| at);
            let is_adjective = word.entry.kind.class() == crate::WordClass::TransitiveAdjective;
            return preposition.or_else(|| is_adjective.then(|| self.keyword(at, Keyword::Of))?);
        }
        let token = self.want(at, |expected| expected.add_preposition(wanted))?;
        (token.is_plain_word() && token.text == *wanted).then(|| at.next())
    }

    /// The same position, if extensions are on.
    pub fn extension(&self, at: At, extension: Extension) -> Option<At> {
        match self.extensions {
            Extensions::Off => None,
            Extensions::On => Some(at),
            Extensions::Traced => Some(At {
                extension: at.extension.or(Some((extension, at.position))),
                ..at
            }),
        }
    }

    pub fn extended_class(
        &mut self,
        at: At,
        extension: Extension,
        class: TokenClass,
    ) -> Option<(&'t Token, At)> {
        self.class(self.extension(at, extension)?, class)
    }

    /// The keywords that start an extension.
    pub fn extended(&mut self, at: At, extension: Extension, keywords: &[Keyword]) -> Option<At> {
        self.keywords(self.extension(at, extension)?, keywords)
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

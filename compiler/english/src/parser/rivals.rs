//! Rules that find every phrase at a position, so that rival readings can be compared.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use acec_drs::with_stack;
use rustc_hash::FxBuildHasher;

use super::expected::TokenClass;
use super::machine::{Extensions, Features, MemoisedPhrase, Parser};
use super::{At, Failure};
use crate::lexicon::Kind;
use crate::limits::{Limit, MAX_NESTING};
use crate::token::{Token, TokenKind};

/// How many readings of the same words are kept.
const MAX_RIVALS: usize = 4;
/// A reading is dropped if it costs this much more than the cheapest of the same words.
const HOPELESS_MARGIN: u16 = 4;
/// A level of nesting passes through about this many memoised rules.
const RULES_PER_LEVEL: usize = 4;
/// About this many memoised rules are tried at each token.
const RULES_PER_TOKEN: usize = 8;

/// A position, with an account of the way that led there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    position: u16,
    /// How unusual the reading is.
    pub cost: u16,
    /// A digest of the choices made. Readings with one digest are no rivals: the cheaper one stands.
    choices: u64,
}

/// Phrases, each with the cursor at its end.
pub(crate) type Found<T> = Vec<(Rc<T>, Cursor)>;

impl Cursor {
    pub fn index(self) -> usize {
        self.position.into()
    }

    pub fn next(self) -> Self {
        Self {
            position: self.position + 1,
            ..self
        }
    }

    pub fn costing(self, cost: u16) -> Self {
        Self {
            cost: self.cost.saturating_add(cost),
            ..self
        }
    }

    /// Records a choice that is made at this position, and that a rival reading may make otherwise.
    pub fn choosing(self, choice: impl Hash) -> Self {
        let digest = FxBuildHasher.hash_one((self.position, choice));
        Self {
            choices: self.choices.wrapping_add(digest ^ digest >> 29),
            ..self
        }
    }

    fn at(self) -> At {
        At {
            position: self.position,
            ..At::default()
        }
    }

    fn after(self, earlier: Self) -> Self {
        Self {
            position: self.position,
            cost: self.cost.saturating_add(earlier.cost),
            choices: self.choices.wrapping_add(earlier.choices),
        }
    }
}

impl<'t, R: Copy + Eq + Hash, Words> Parser<'t, R, Words> {
    /// The readings that a start rule finds for a sentence, the cheapest first.
    pub fn run_for_rivals<T: Features>(
        tokens: &'t [Token],
        words: Words,
        steps: &mut u64,
        start_rule: impl Fn(&mut Self, Cursor) -> Found<T>,
    ) -> Result<Found<T>, Failure>
    where
        Words: Copy,
    {
        let run = |furthest| {
            let mut parser = Self::new(tokens, words, Extensions::On)?;
            parser.furthest = furthest;
            parser.exhausted.reserve(RULES_PER_TOKEN * tokens.len());
            let mut found = start_rule(&mut parser, Cursor::default());
            parser.prune(&mut found);
            Ok((found, parser))
        };
        // Only a failure needs to know what could have come next, so the first run notes none of that.
        let (found, parser) = run(usize::MAX)?;
        *steps += parser.steps;
        match found.is_empty() || parser.stopped.is_some() {
            true => Err(run(0)?.1.into_failure()),
            false => Ok(found),
        }
    }

    /// The phrases of `body`, the rule named `rule`, which runs only once at a position.
    pub fn every<T: Features>(
        &mut self,
        rule: R,
        from: Cursor,
        body: impl FnOnce(&mut Self, Cursor) -> Found<T>,
    ) -> Found<T> {
        self.steps += 1;
        let key = (rule, from.at());
        let index = match self.exhausted.get(&key) {
            Some(known) => known.start,
            None if self.stopped.is_some() => return Vec::new(),
            None if self.depth > MAX_NESTING * RULES_PER_LEVEL => {
                self.stopped = Some(Limit::Nesting);
                return Vec::new();
            }
            None => {
                let start = Cursor {
                    position: from.position,
                    ..Cursor::default()
                };
                self.depth += 1;
                let mut found = with_stack(|| body(self, start));
                self.depth -= 1;
                self.prune(&mut found);
                let index = match found.is_empty() {
                    true => usize::MAX,
                    false => self.found.len(),
                };
                if !found.is_empty() {
                    self.found.push(MemoisedPhrase {
                        phrase: Rc::new(found),
                        features: 0,
                        end: from.at(),
                    });
                }
                self.exhausted.insert(key, index..index);
                index
            }
        };
        let Some(known) = self.found.get(index).filter(|_| self.stopped.is_none()) else {
            return Vec::new();
        };
        let known: &Found<T> = known.phrase.downcast_ref().expect("a rule has one type");
        let resumed = |(phrase, end): &(Rc<T>, Cursor)| (Rc::clone(phrase), end.after(from));
        let found: Found<T> = known.iter().map(resumed).collect();
        self.spend(found.len());
        found
    }

    fn spend(&mut self, steps: usize) {
        self.steps += steps as u64;
        if self.steps > self.budget {
            self.stopped = Some(Limit::Steps);
        }
    }

    /// Keeps the few cheapest of the phrases that have one end and the same features.
    pub fn prune<T: Features>(&mut self, found: &mut Found<T>) {
        if found.len() < 2 {
            return;
        }
        self.spend(found.len());
        let group = |(phrase, end): &(Rc<T>, Cursor)| (end.position, phrase.features());
        found.sort_by_key(|it| (group(it), it.1.cost));
        let (mut current, mut kept) = (None, Vec::<Cursor>::new());
        found.retain(|it| {
            if current.replace(group(it)) != Some(group(it)) {
                kept.clear();
            }
            let is_hopeless =
                (kept.first()).is_some_and(|best| it.1.cost - best.cost >= HOPELESS_MARGIN);
            let is_new = kept.iter().all(|other| other.choices != it.1.choices);
            let is_kept = is_new && !is_hopeless && kept.len() < MAX_RIVALS;
            kept.extend(is_kept.then_some(it.1));
            is_kept
        });
    }

    /// Reads words or signs, which `words` gives with spaces between them.
    #[inline]
    pub fn spelt(&mut self, mut at: Cursor, mut words: &'static str) -> Option<Cursor> {
        loop {
            let token = self.want(at.at(), |expected| expected.add_spelling(words))?;
            // Most wordings fail at their first letter, which is cheaper to compare.
            if words.as_bytes().first() != token.text.as_bytes().first() {
                return None;
            }
            let rest = words.strip_prefix(&*token.text)?;
            if !matches!(token.kind, TokenKind::Word | TokenKind::Symbol) {
                return None;
            }
            at = at.next();
            if rest.is_empty() {
                return Some(at);
            }
            words = rest.strip_prefix(' ')?;
        }
    }

    /// Reads the first of several wordings that stands here.
    pub fn spelt_any(&mut self, at: Cursor, wordings: &[&'static str]) -> Option<Cursor> {
        let may_stand = self.first_letter_test(at);
        let mut possible = wordings.iter().filter(|it| may_stand(it));
        possible.find_map(|words| self.spelt(at, words))
    }

    /// Tells which wordings are worth trying. At the furthest token all are, for the look-ahead.
    fn first_letter_test(&self, at: Cursor) -> impl Fn(&str) -> bool + use<R, Words> {
        let token = self
            .token(at.index())
            .filter(|_| at.index() < self.furthest);
        let letter = token.and_then(|it| it.text.bytes().next());
        move |words| letter.is_none() || letter == words.bytes().next()
    }

    /// The meaning of the first wording in a table that stands here.
    pub fn meaning<T: Copy>(
        &mut self,
        at: Cursor,
        table: &[(&'static str, T)],
    ) -> Option<(T, Cursor)> {
        let may_stand = self.first_letter_test(at);
        let read = |&(words, meaning)| Some((meaning, self.spelt(at, words)?));
        table.iter().filter(|it| may_stand(it.0)).find_map(read)
    }

    /// The position after some optional words.
    pub fn past(&mut self, at: Cursor, words: &'static str) -> Cursor {
        self.spelt(at, words).unwrap_or(at)
    }

    /// The token at a position, where a content word of a kind could stand.
    pub fn want_word(&mut self, at: Cursor, kind: Kind) -> Option<&'t Token> {
        self.want(at.at(), |expected| expected.add_kind(kind))
    }

    /// The token at a position, where a value of a class could stand.
    pub fn want_value(&mut self, at: Cursor, class: TokenClass) -> Option<&'t Token> {
        self.want(at.at(), |expected| expected.add_class(class))
    }
}

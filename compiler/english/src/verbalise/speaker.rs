//! What has been said so far, and how to take it back.
//!
//! Invariant: an item is said only while the scope that holds it is the current one, and a scope is
//! left only when all in it has been said. So each condition reads back into its own box.

use acec_drs::{Referent, Term, with_stack};

use super::layout::{Content, ItemId, Layout, ScopeId, Spine, TOP, Thing};
use super::words::Words;
use crate::limits::MAX_NESTING;

/// How many attempts may lie inside one another: a few for each level that the parser would read.
const MAX_DEPTH: usize = 4 * MAX_NESTING;

/// The attempts that one sentence may take, and how many more for each item of the DRS.
const BUDGET: usize = 2_000;
const BUDGET_PER_ITEM: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Quantifiers, relative clauses, pronouns and definite phrases.
    Natural,
    /// The same, but a stated negation is "it is false that".
    Denying,
    /// If-then, sentence phrases and variables, wherever they can say it.
    Plain,
}

pub struct Speaker<'a> {
    pub layout: &'a Layout<'a>,
    pub words: Words<'a>,
    pub style: Style,
    pub position: Position<'a>,
    is_said: Vec<bool>,
    /// The items said, in order.
    trail: Vec<ItemId>,
    attempts_left: usize,
}

/// Where in a sentence the next words stand.
#[derive(Clone, Default)]
pub struct Position<'a> {
    pub scope: ScopeId,
    /// The innermost scope that is being said sentence by sentence.
    pub loose_scope: ScopeId,
    /// The subject of the nearest clause, once it has been said.
    pub subject: Option<&'a Term>,
    pub addressee: Option<Referent>,
    pub in_infinitive: bool,
    /// Inside a question or command, where a relative clause is the only way to say more.
    pub in_one_sentence: bool,
    /// Items that a verb phrase will say, so that no relative clause may.
    pub reserved: Vec<ItemId>,
    depth: usize,
}

impl<'a> Speaker<'a> {
    pub fn new(layout: &'a Layout<'a>, words: Words<'a>, style: Style) -> Self {
        Self {
            layout,
            words,
            style,
            position: Position {
                scope: TOP,
                loose_scope: TOP,
                ..Position::default()
            },
            is_said: vec![false; layout.items.len()],
            trail: Vec::new(),
            attempts_left: 0,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.style == Style::Plain
    }

    pub fn renew_budget(&mut self) {
        self.attempts_left = BUDGET + BUDGET_PER_ITEM * self.layout.items.len().min(BUDGET);
    }

    /// Runs one way to say something. The position is put back afterwards; and if the way fails,
    /// so is all that it said.
    pub fn attempt<T>(&mut self, way: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempts_left = self.attempts_left.checked_sub(1)?;
        if self.position.depth == MAX_DEPTH {
            return None;
        }
        let (position, mark) = (self.position.clone(), self.trail.len());
        self.position.depth += 1;
        let result = with_stack(|| way(self));
        self.position = position;
        if result.is_none() {
            for item in self.trail.drain(mark..) {
                self.is_said[item] = false;
            }
        }
        result
    }

    /// An attempt to say all of a scope.
    pub fn inside<T>(
        &mut self,
        scope: ScopeId,
        way: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.attempt(|this| {
            this.position.scope = scope;
            way(this).filter(|_| this.is_finished(scope))
        })
    }

    /// An attempt in which no relative clause may say these items.
    pub fn reserving<T>(
        &mut self,
        items: &[ItemId],
        way: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.attempt(|this| {
            this.position.reserved.extend(items);
            way(this)
        })
    }

    pub fn is_said(&self, item: ItemId) -> bool {
        self.is_said[item]
    }

    pub fn is_finished(&self, scope: ScopeId) -> bool {
        (self.layout.scopes[scope].items.iter()).all(|&item| self.is_said(item))
    }

    /// Marks an item as said. It must be unsaid, and in the current scope.
    pub fn take(&mut self, item: ItemId) -> Option<()> {
        (!self.is_said(item) && self.layout.items[item].scope == self.position.scope).then(|| {
            self.is_said[item] = true;
            self.trail.push(item);
        })
    }

    pub fn things_said(&self) -> impl DoubleEndedIterator<Item = &'a Thing<'a>> {
        self.trail
            .iter()
            .filter_map(|&item| match self.layout.items[item].content {
                Content::Thing(referent) => self.layout.things.get(&referent),
                _ => None,
            })
    }

    /// The thing that a term stands for, if no noun phrase has brought it in yet.
    pub fn new_thing(&self, term: &Term) -> Option<&'a Thing<'a>> {
        (self.layout.thing(term)).filter(|thing| !self.is_said(thing.item))
    }
}

/// The operators between an item and its verb, which the words of one phrase pass in order.
pub struct Route<'r> {
    pub ahead: &'r [ItemId],
    /// Where the route ends.
    core: ItemId,
    entered: Vec<ScopeId>,
}

impl<'r> Route<'r> {
    pub fn new(ahead: &'r [ItemId], core: ItemId) -> Self {
        Self {
            ahead,
            core,
            entered: Vec::new(),
        }
    }

    pub fn along(spine: &'r Spine) -> Self {
        Self::new(&spine.operators, spine.core)
    }

    /// For a phrase that must stay in the current scope.
    pub fn none() -> Self {
        Self::new(&[], 0)
    }

    /// The next operator, or else the core.
    pub fn next(&self) -> ItemId {
        self.ahead.first().copied().unwrap_or(self.core)
    }

    /// Says an operator, and goes on in one of its scopes.
    pub fn enter(&mut self, speaker: &mut Speaker, operator: ItemId, scope: ScopeId) -> Option<()> {
        speaker.take(operator)?;
        self.ahead = self.ahead.strip_prefix(&[operator]).unwrap_or(self.ahead);
        self.go_on(speaker, scope);
        Some(())
    }

    pub fn go_on(&mut self, speaker: &mut Speaker, scope: ScopeId) {
        speaker.position.scope = scope;
        self.entered.push(scope);
    }

    pub fn has_moved(&self) -> bool {
        !self.entered.is_empty()
    }

    /// Succeeds if nothing is left unsaid in the scopes that were entered.
    pub fn end(self, speaker: &Speaker) -> Option<()> {
        (self.entered.iter().all(|&scope| speaker.is_finished(scope))).then_some(())
    }
}

//! The stack of open boxes.

use acec_drs::{Atom, Condition, Drs, Referent, Total, TotalKind, with_stack};

use super::things::ThingId;
use super::{ClauseContext, Translator};
use crate::limits::{Limit, MAX_NESTING};
use crate::syntax::{NounPhrase, Wrapper};

/// Where a box starts, on the stacks of conditions, referents and accessible things.
#[derive(Clone, Copy)]
pub(super) struct BoxStart {
    pub conditions: usize,
    pub referents: usize,
    pub things: usize,
    pub next_referent: Referent,
}

pub(super) struct Scope<'t> {
    kind: ScopeKind<'t>,
    start: BoxStart,
    /// Where the second box starts. The first stays on the stacks, since the second sees into it.
    second: Option<BoxStart>,
}

pub(super) enum ScopeKind<'t> {
    Wrapped(Wrapper),
    Implies,
    Or,
    Question,
    Command,
    Default,
    Clause(Referent),
    /// A condition list. Its referents stay in the box around it.
    List,
    Total {
        result: Referent,
        kind: TotalKind,
        of: Referent,
    },
    /// "Nothing but": an if-box, whose then-box says that the thing is the exception.
    Only {
        thing: ThingId,
        exception: &'t NounPhrase,
        clause: ClauseContext<'t>,
    },
}

impl<'t> Translator<'t> {
    pub(super) fn mark(&self) -> BoxStart {
        BoxStart {
            conditions: self.facts.len(),
            referents: self.referents.len(),
            things: self.things.open_count(),
            next_referent: self.things.next_referent(),
        }
    }

    pub(super) fn open(&mut self, kind: ScopeKind<'t>) {
        self.open_at(self.mark(), kind);
    }

    /// Opens a scope around what has been added since a mark.
    pub(super) fn open_at(&mut self, start: BoxStart, kind: ScopeKind<'t>) {
        self.scopes.push(Scope {
            kind,
            start,
            second: None,
        });
        if self.scopes.len() > MAX_NESTING {
            self.exceed(Limit::Nesting);
        }
    }

    /// The start of the innermost box, if it is not one of the first `depth` scopes.
    pub(super) fn innermost_box(&self, depth: usize) -> Option<BoxStart> {
        let mut boxes = self.scopes[depth..]
            .iter()
            .filter(|scope| !matches!(scope.kind, ScopeKind::List | ScopeKind::Total { .. }));
        boxes.next_back().map(|scope| scope.start)
    }

    pub(super) fn start_of_box(&self) -> BoxStart {
        let top = BoxStart {
            conditions: 0,
            referents: 0,
            things: 0,
            next_referent: Referent(0),
        };
        self.scopes
            .last()
            .map_or(top, |scope| scope.second.unwrap_or(scope.start))
    }

    /// Whether the words being read are part of a rule, an exception, a question or a command.
    pub(super) fn is_general(&self) -> bool {
        self.scopes.iter().any(|scope| {
            matches!(
                scope.kind,
                ScopeKind::Implies
                    | ScopeKind::Question
                    | ScopeKind::Command
                    | ScopeKind::Wrapped(Wrapper::NotProvable)
            )
        })
    }

    /// Whether the words being read are tested, and not stated or concluded.
    pub(super) fn is_tested(&self) -> bool {
        self.scopes.iter().any(|scope| {
            matches!(
                (&scope.kind, scope.second),
                (ScopeKind::Implies, None)
                    | (
                        ScopeKind::Question | ScopeKind::Wrapped(Wrapper::NotProvable),
                        _
                    )
            )
        })
    }

    pub(super) fn wrap(&mut self, wrappers: &[Wrapper]) {
        for &wrapper in wrappers {
            self.open(ScopeKind::Wrapped(wrapper));
        }
    }

    /// Goes from the first box of the innermost scope to its second.
    pub(super) fn turn(&mut self) {
        let mark = self.mark();
        self.scopes.last_mut().expect("a scope is open").second = Some(mark);
    }

    /// Does some work, and then closes the scopes that it has opened.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.scopes.len();
        let result = with_stack(|| work(self));
        while self.scopes.len() > depth {
            self.close();
        }
        result
    }

    /// Takes all that was added since a mark off the stacks.
    pub(super) fn take(&mut self, mark: BoxStart) -> Drs {
        self.things.close(mark.things);
        Drs {
            referents: self.referents.split_off(mark.referents),
            conditions: self.facts.split_off(mark.conditions, &self.things),
        }
    }

    fn close(&mut self) {
        if let Some(&Scope {
            kind:
                ScopeKind::Only {
                    thing,
                    exception,
                    clause,
                },
            ..
        }) = self.scopes.last()
        {
            self.turn();
            self.in_clause(clause, |this| {
                this.scoped(|this| this.equate(thing, exception))
            });
        }
        let Scope {
            kind,
            start,
            second,
        } = self.scopes.pop().expect("a scope is open");
        let second = second.map(|mark| self.take(mark)).unwrap_or_default();
        let first = match kind {
            ScopeKind::List => Drs {
                referents: Vec::new(),
                conditions: self.facts.split_off(start.conditions, &self.things),
            },
            _ => self.take(start),
        };
        // A box that is too deep is dropped, so that nothing has to recurse through it.
        if self.scopes.len() >= MAX_NESTING {
            return;
        }
        self.facts.push(match kind {
            ScopeKind::Wrapped(Wrapper::Not) => Condition::Not(first),
            ScopeKind::Wrapped(Wrapper::NotProvable) => Condition::NotProvable(first),
            ScopeKind::Wrapped(Wrapper::Modal(modal)) => Condition::Modal(modal, first),
            ScopeKind::Implies | ScopeKind::Only { .. } => Condition::Implies {
                antecedent: first,
                consequent: second,
            },
            ScopeKind::Or => Condition::Or(first, second),
            ScopeKind::Question => Condition::Question(first),
            ScopeKind::Command => Condition::Command(first),
            ScopeKind::Default => Condition::Default(first),
            ScopeKind::Clause(label) => Condition::Clause(label, first),
            ScopeKind::List => Condition::List(first.conditions),
            ScopeKind::Total { result, kind, of } => Condition::Total(Total {
                result,
                kind,
                of,
                over: first,
            }),
        });
    }

    fn equate(&mut self, thing: ThingId, exception: &'t NounPhrase) {
        let exception = self.noun_phrase(exception);
        let arguments = vec![self.things.term(thing), self.things.term(exception)];
        let event = self.new_referent();
        self.add(
            Atom::Predicate {
                event,
                verb: "be".into(),
                arguments,
            },
            None,
        );
    }
}

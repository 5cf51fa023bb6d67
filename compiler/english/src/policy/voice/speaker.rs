//! Sentences, their conjunctions, and what has been said so far.

use acec_drs::{Comparison, Modal, Referent, Term, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Voice;
use super::clauses::Auxiliary;
use super::outline::{Definition, Head, Outline, ScopeId, Statement, StatementId, TOP};

/// How many wordings may be taken back. After that, only those that cannot fail are used.
const MAX_RETRACTIONS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    /// For answers: an absence reads "not".
    Natural,
    /// Explicit, and a thing that has an owner is "the fee of the order" each time.
    WithOwners,
    /// Explicit, and it is "the fee" after its first mention.
    WithNouns,
    /// Explicit, and each thing that recurs has a variable.
    WithVariables,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Said {
    Thing(Referent),
    Statement(StatementId),
    /// A later mention.
    Again(Referent),
}

pub(super) struct Speaker<'a> {
    pub voice: Voice<'a>,
    pub outline: &'a Outline<'a>,
    pub manner: Manner,
    /// The things that are mentioned more than once.
    pub recurring: FxHashSet<Referent>,
    pub variables: FxHashMap<Referent, String>,
    /// The scopes that one clause is saying, so that their other statements need relative clauses.
    pub tight: Vec<ScopeId>,
    /// The scopes whose things are each thing of their kind, and the word for that.
    pub universal: Vec<(ScopeId, &'static str)>,
    /// The thing that a relative clause is about, until its place has been left empty.
    pub gap: Option<Referent>,
    said: FxHashSet<Said>,
    trail: Vec<Said>,
    retractions: usize,
}

/// Words, and how many levels of "and" and "or" they have.
struct Joined(String, usize);

/// The parts with a conjunction between them. A comma shows which one joins last.
fn joined(mut parts: Vec<Joined>, conjunction: &str) -> Joined {
    if parts.len() <= 1 {
        return parts
            .pop()
            .unwrap_or(Joined("nothing more is needed".into(), 0));
    }
    let depth = parts.iter().map(|it| it.1).max().unwrap_or(0);
    let bracketed = |Joined(text, depth)| if depth > 1 { format!("({text})") } else { text };
    let joint = format!("{} {conjunction} ", if depth > 0 { "," } else { "" });
    Joined(
        Vec::from_iter(parts.into_iter().map(bracketed)).join(&joint),
        depth + 1,
    )
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let end = if text.ends_with('?') { "" } else { "." };
    first.chain(letters).chain(end.chars()).collect()
}

impl<'a> Speaker<'a> {
    pub fn new(voice: Voice<'a>, outline: &'a Outline<'a>, manner: Manner) -> Self {
        Self {
            voice,
            outline,
            manner,
            recurring: FxHashSet::default(),
            variables: FxHashMap::default(),
            tight: Vec::new(),
            universal: Vec::new(),
            gap: None,
            said: FxHashSet::default(),
            trail: Vec::new(),
            retractions: 0,
        }
    }

    pub fn text(&mut self) -> Vec<String> {
        let mut sentences = self.conjuncts(TOP, false);
        // In a policy, "the" and a variable reach back only within their sentence.
        let recurs = |it: &Referent| self.is_said(Said::Again(*it));
        if !self.is_natural() && self.outline.scopes[TOP].things.iter().any(recurs) {
            sentences = vec![joined(sentences, "and")];
        }
        self.recurring
            .extend(self.trail.iter().filter_map(|it| match it {
                Said::Again(it) => Some(*it),
                Said::Thing(_) | Said::Statement(_) => None,
            }));
        sentences.iter().map(|it| sentence(&it.0)).collect()
    }

    pub fn is_natural(&self) -> bool {
        self.manner == Manner::Natural
    }

    pub fn is_said(&self, said: Said) -> bool {
        self.said.contains(&said)
    }

    pub fn mark(&mut self, said: Said) {
        if self.said.insert(said) {
            self.trail.push(said);
        }
    }

    pub fn is_finished(&self, scope: ScopeId) -> bool {
        let scope = &self.outline.scopes[scope];
        (scope.things.iter()).all(|it| self.is_said(Said::Thing(*it)))
            && (scope.statements.iter()).all(|it| self.is_said(Said::Statement(*it)))
    }

    /// Tries a wording, and takes back all that it said if it fails.
    pub fn attempt(&mut self, way: impl FnOnce(&mut Self) -> Option<String>) -> Option<String> {
        if self.retractions >= MAX_RETRACTIONS {
            return None;
        }
        let (mark, gap) = (self.trail.len(), self.gap);
        let (tight, universal) = (self.tight.len(), self.universal.len());
        let said = with_stack(|| way(self));
        self.tight.truncate(tight);
        self.universal.truncate(universal);
        if said.is_none() {
            (self.retractions, self.gap) = (self.retractions + 1, gap);
            for it in self.trail.drain(mark..) {
                self.said.remove(&it);
            }
        }
        said
    }

    /// What is left of a scope, as clauses with "and" between them.
    pub fn conjunction(&mut self, scope: ScopeId) -> String {
        joined(self.conjuncts(scope, false), "and").0
    }

    /// A condition may leave out what its conclusion looks up: "the price of the item".
    fn conjuncts(&mut self, scope: ScopeId, is_condition: bool) -> Vec<Joined> {
        let (own, mut parts) = (&self.outline.scopes[scope], Vec::new());
        let mut statements = own.statements.clone();
        // A conclusion that opened with "a supplement" would speak of every supplement.
        if !self.is_natural() && self.is_conclusion(scope) {
            statements.sort_by_key(|it| self.is_about_a_thing_of(*it, scope));
        }
        // "X is not a clerk Y" would deny the noun.
        if !self.is_natural() {
            statements.sort_by_key(|it| self.tells_two_things_apart(*it));
        }
        for statement in statements {
            if !self.is_said(Said::Statement(statement)) {
                with_stack(|| self.say(statement, scope, &mut parts));
            }
        }
        let outline = self.outline;
        let mut left = Vec::from_iter(own.things.iter().copied());
        if is_condition && self.manner != Manner::WithVariables {
            left.retain(|it| !self.is_looked_up(*it));
        }
        // An owner is brought in with what it owns.
        let owns = |it: &Referent| {
            let is_its =
                |other: &Referent| outline.things[other].owner == Some(&Term::Referent(*it));
            own.things.iter().any(is_its)
        };
        left.sort_by_cached_key(owns);
        for thing in left {
            self.introduce(thing, &mut parts);
        }
        parts
    }

    fn tells_two_things_apart(&self, statement: StatementId) -> bool {
        let Statement::Event(event) = &self.outline.statements[statement] else {
            return false;
        };
        matches!(
            (event.subject, &event.head),
            (
                Term::Referent(_),
                Head::Compare(Comparison::NotEqual, Term::Referent(_))
            )
        )
    }

    fn is_conclusion(&self, scope: ScopeId) -> bool {
        let mut statements = self.outline.statements.iter();
        statements.any(|it| matches!(it, Statement::Rule(_, conclusion) if *conclusion == scope))
    }

    /// Whether the subject of a statement, or its last owner, is one of the scope's own things.
    fn is_about_a_thing_of(&self, statement: StatementId, scope: ScopeId) -> bool {
        let outline = self.outline;
        let owners =
            std::iter::successors(self.subject_of(statement), |it| outline.thing(it)?.owner);
        let last = owners.take(outline.things.len() + 1).last();
        last.and_then(|it| outline.thing(it))
            .is_some_and(|it| it.scope == scope)
    }

    /// Whether a thing is a value that a later phrase can describe in full.
    fn is_looked_up(&self, referent: Referent) -> bool {
        let thing = &self.outline.things[&referent];
        let is_attribute = thing.owner.is_some() && self.is_attribute(thing);
        self.outline.is_used_in_a_statement(referent)
            && (is_attribute || thing.definition.is_some() && !self.recurring.contains(&referent))
    }

    fn introduce(&mut self, thing: Referent, parts: &mut Vec<Joined>) {
        if !self.is_said(Said::Thing(thing)) {
            parts.push(Joined(self.introduction(thing, Auxiliary::default()), 0));
        }
    }

    /// Says a statement, after the things of its scope that it cannot bring in itself.
    fn say(&mut self, statement: StatementId, scope: ScopeId, parts: &mut Vec<Joined>) {
        let outline = self.outline;
        let mut mentions = outline.mentions(statement);
        let is_or = matches!(outline.statements[statement], Statement::Or(_));
        let is_modal = matches!(outline.statements[statement], Statement::Modal(..));
        let is_at_top = scope == TOP && !self.is_natural();
        if is_at_top && let Some(fact) = self.passive_fact(statement, scope) {
            return parts.push(Joined(fact, 0));
        }
        // A thing may first stand under "or", and a passing "something" under anything.
        let can_wait = |it: &Referent| match self.manner {
            // "Tom may tutor 6 pupils" answers "how many" in one sentence.
            Manner::Natural if is_modal && !self.is_one(&outline.things[it]) => true,
            Manner::Natural => outline.things[it].noun().is_none() && outline.is_used_once(*it),
            Manner::WithOwners => {
                is_or
                    && outline.things[it].owner.is_none()
                    && outline.things[it].definition.is_none()
            }
            Manner::WithNouns | Manner::WithVariables => false,
        };
        mentions.retain(|it| outline.things[it].scope == scope && !can_wait(it));
        let is_event = matches!(outline.statements[statement], Statement::Event(_));
        let subject = self.spoken_subject(statement).and_then(Term::as_referent);
        let owner = |it: &Referent| outline.things.get(it)?.owner?.as_referent();
        let in_subject =
            Vec::from_iter(std::iter::successors(subject, owner).take(mentions.len() + 1));
        for &referent in &mentions {
            let thing = &outline.things[&referent];
            let is_needed = match thing.definition {
                Some(Definition::Bounded(_) | Definition::Admitting(_)) => false,
                Some(_) => self.variables.contains_key(&referent),
                None if thing.owner.is_some() && self.variables.contains_key(&referent) => true,
                // "A clerk signs Form1" would be a rule.
                None if is_at_top
                    && self.manner != Manner::WithOwners
                    && Some(referent) == subject =>
                {
                    !self.is_attribute(thing)
                }
                None => {
                    !is_event && !in_subject.contains(&referent)
                        || self.is_only_in_total(referent, &mentions)
                }
            };
            if is_needed {
                self.introduce(referent, parts);
            }
        }
        let clause = match outline.statements[statement] {
            Statement::Event(_) => self.clause(statement, Auxiliary::default()),
            Statement::Rule(condition, _)
                if !self.reads_well_with_every(condition) && self.is_outermost(scope) =>
            {
                None
            }
            Statement::Default(_) if is_at_top => None,
            _ => self.attempt(|this| this.clause(statement, Auxiliary::default())),
        };
        let said = clause
            .map(|it| Joined(it, usize::from(is_or)))
            .unwrap_or_else(|| {
                mentions
                    .into_iter()
                    .for_each(|it| self.introduce(it, parts));
                self.spelt_out(statement)
            });
        parts.push(said);
    }

    /// Whether a thing is held fixed in one of these totals, where "a" would not show that.
    fn is_only_in_total(&self, thing: Referent, mentions: &[Referent]) -> bool {
        let is_total = |it: &Referent| {
            matches!(
                self.outline.things[it].definition,
                Some(Definition::Total(..))
            )
        };
        self.outline.things[&thing].owner.is_none() && mentions.iter().any(is_total)
    }

    fn is_outermost(&self, scope: ScopeId) -> bool {
        let is_default = |it: &StatementId| matches!(self.outline.statements[*it], Statement::Default(it) if it == scope);
        scope == TOP || self.outline.scopes[TOP].statements.iter().any(is_default)
    }

    fn reads_well_with_every(&self, condition: ScopeId) -> bool {
        let scope = &self.outline.scopes[condition];
        self.is_natural()
            || scope.statements.is_empty()
                && scope.things.len() == 1
                && self.manner != Manner::WithVariables
    }

    /// A statement with a sentence inside it. This wording cannot fail.
    fn spelt_out(&mut self, statement: StatementId) -> Joined {
        self.mark(Said::Statement(statement));
        let (frame, inner) = match self.outline.statements[statement] {
            Statement::Event(ref event) => {
                return Joined(self.event(event, Auxiliary::default()), 0);
            }
            Statement::Or(ref sides) => {
                let sides = sides
                    .iter()
                    .map(|it| joined(self.conjuncts(*it, false), "and"));
                return joined(sides.collect(), "or");
            }
            Statement::Rule(condition, conclusion) => {
                let condition = joined(self.conjuncts(condition, true), "and").0;
                return Joined(
                    format!("if {condition} then {}", self.conjunction(conclusion)),
                    1,
                );
            }
            Statement::Question(inner) => {
                let things = &self.outline.scopes[inner].things;
                let asks = things
                    .iter()
                    .any(|it| self.outline.things[it].asked.is_some());
                let frame = if asks { "" } else { "is it true that " };
                return Joined(format!("{frame}{}?", self.conjunction(inner)), 0);
            }
            Statement::Default(it) => ("by default", it),
            Statement::Not(it) => ("it is false that", it),
            Statement::Absent(it) if self.is_natural() => ("nothing says that", it),
            Statement::Absent(it) => ("it is not provable that", it),
            Statement::Modal(Modal::Can, it) => ("it is possible that", it),
            Statement::Modal(Modal::May, it) => ("it is allowed that", it),
            Statement::Modal(Modal::Must, it) => ("it is required that", it),
            Statement::Modal(Modal::Should, it) => ("it is recommended that", it),
        };
        Joined(format!("{frame} {}", self.conjunction(inner)), 1)
    }
}

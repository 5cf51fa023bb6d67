//! Finds the latest thing whose conditions include all those of a definite phrase.

use std::mem;
use std::ops::Range;

use acec_drs::{Atom, Condition, Drs, Object, Referent, with_stack};
use rustc_hash::FxHashMap;

use super::facts::{Facts, Outline, blanked, flattened, parts};
use super::things::Things;

/// The most candidates that one phrase may look at.
const BUDGET: u64 = 2_000_000;

/// From the phrase's own referents to those of its antecedent's conditions.
pub(super) type Bindings = FxHashMap<Referent, Referent>;

pub(super) struct Matcher<'a> {
    facts: &'a Facts,
    things: &'a Things,
    /// The phrase's referents are this one and all later ones.
    head: Referent,
    /// No antecedent is one of these.
    pub hidden: Range<Referent>,
    /// An older referent that matches any other with its noun, as the phrase's own do.
    pub wildcard: Option<Referent>,
    pattern: Vec<(&'a Condition, Outline)>,
    bindings: Bindings,
    /// The bound referents, in the order of their binding.
    trail: Vec<Referent>,
    pub steps: u64,
}

/// A condition of the phrase that still needs a counterpart.
#[derive(Clone, Copy)]
enum Goal<'a> {
    /// Among all accessible conditions. It is an index into `pattern`.
    Indexed(usize),
    /// Among the conditions of one box.
    Within(&'a Condition, &'a [Condition]),
    /// A box, among the boxes of a condition.
    Box(&'a Drs, Choice<'a>),
}

#[derive(Clone, Copy)]
enum Choice<'a> {
    Only(&'a Drs),
    /// The disjuncts of an "or" may come in any order.
    AnyDisjunct(&'a Condition),
}

impl<'a> Matcher<'a> {
    /// The phrase's conditions are those from `start` on, and the index covers the others.
    pub fn new(facts: &'a Facts, things: &'a Things, start: usize, head: Referent) -> Self {
        let conditions = flattened(&facts.conditions()[start..]).into_iter();
        let pattern = conditions
            .map(|condition| (condition, Outline::of(condition)))
            .collect();
        Self {
            facts,
            things,
            head,
            hidden: head..head,
            wildcard: None,
            pattern,
            bindings: Bindings::default(),
            trail: Vec::new(),
            steps: 0,
        }
    }

    pub fn is_over_budget(&self) -> bool {
        self.steps > BUDGET
    }

    /// The match that has this thing as the antecedent.
    pub fn with_antecedent(&mut self, antecedent: Referent) -> Option<Bindings> {
        self.bind(self.head, antecedent);
        let mut found = None;
        self.solve(&self.all_goals(), &mut |bindings| {
            found = Some(bindings.clone());
            true
        });
        self.undo(0);
        found
    }

    /// The match with the latest antecedent.
    ///
    /// It goes back through the things with the right noun, but through no more of them than the
    /// phrase's rarest condition has candidates. After that it is cheaper to list every match.
    pub fn latest(&mut self) -> Option<Bindings> {
        let rarest = (0..self.pattern.len())
            .map(|goal| self.candidates(goal).len())
            .min()?;
        let is_head = |(condition, _): &(&Condition, _)| {
            as_object(condition).is_some_and(|o| o.referent == self.head)
        };
        let noun = self.pattern.iter().position(is_head)?;
        let noun_lemma = &as_object(self.pattern[noun].0)?.noun;
        let namesakes = self.candidates(noun);
        for &position in namesakes.iter().rev().take(rarest) {
            let objects = self.at(position).into_iter().rev().filter_map(as_object);
            for object in objects.filter(|object| object.noun == *noun_lemma) {
                if let Some(bindings) = self.with_antecedent(object.referent) {
                    return Some(bindings);
                }
            }
        }
        if namesakes.len() <= rarest {
            return None;
        }
        let (head, things) = (self.head, self.things);
        let recency = |bindings: &Bindings| {
            things
                .of_referent(bindings[&head])
                .map(|id| things[id].place)
        };
        let mut latest: Option<Bindings> = None;
        self.solve(&self.all_goals(), &mut |bindings| {
            if latest
                .as_ref()
                .is_none_or(|latest| recency(latest) < recency(bindings))
            {
                latest = Some(bindings.clone());
            }
            false
        });
        latest
    }

    fn all_goals(&self) -> Vec<Goal<'a>> {
        (0..self.pattern.len()).map(Goal::Indexed).collect()
    }

    fn at(&self, position: u32) -> Vec<&'a Condition> {
        flattened(std::slice::from_ref(
            &self.facts.conditions()[position as usize],
        ))
    }

    /// The shortest list of the index that holds all counterparts of a condition.
    fn candidates(&self, goal: usize) -> &'a [u32] {
        let outline = &self.pattern[goal].1;
        let lists = outline.referents.iter().map(|&(position, referent)| {
            self.facts.with_key(match self.value_of(referent) {
                Some(known) => outline.key(position, known),
                None => outline.noun_key(position, self.things.noun_of(referent)),
            })
        });
        lists.min_by_key(|list| list.len()).unwrap_or(&[])
    }

    fn value_of(&self, referent: Referent) -> Option<Referent> {
        if referent < self.head && Some(referent) != self.wildcard {
            Some(referent)
        } else {
            self.bindings.get(&referent).copied()
        }
    }

    fn bind(&mut self, own: Referent, other: Referent) -> bool {
        if let Some(known) = self.value_of(own) {
            return known == other;
        }
        self.bindings.insert(own, other);
        self.trail.push(own);
        true
    }

    fn undo(&mut self, length: usize) {
        for referent in self.trail.drain(length..) {
            self.bindings.remove(&referent);
        }
    }

    /// Offers `found` each way to meet all goals, until it returns true.
    fn solve(&mut self, goals: &[Goal<'a>], found: &mut dyn FnMut(&Bindings) -> bool) -> bool {
        let choices = |goal: &Goal| match *goal {
            Goal::Indexed(goal) => self.candidates(goal).len(),
            Goal::Within(_, conditions) => conditions.len(),
            Goal::Box(..) => 1,
        };
        let Some(next) = (0..goals.len()).min_by_key(|&index| choices(&goals[index])) else {
            return found(&self.bindings);
        };
        let mut rest = goals.to_vec();
        with_stack(|| match rest.remove(next) {
            Goal::Indexed(goal) => self.candidates(goal).iter().rev().any(|&position| {
                let own = self.pattern[goal].0;
                self.at(position)
                    .into_iter()
                    .any(|other| self.pair(own, other, &rest, found))
            }),
            Goal::Box(own, Choice::Only(other)) => self.pair_boxes(own, other, &rest, found),
            Goal::Box(own, Choice::AnyDisjunct(or)) => parts(or)
                .into_iter()
                .any(|other| self.pair_boxes(own, other, &rest, found)),
            Goal::Within(own, others) => flattened(others)
                .into_iter()
                .any(|other| self.pair(own, other, &rest, found)),
        })
    }

    /// Takes `other` as the counterpart of `own`, and goes on with the rest.
    fn pair(
        &mut self,
        own: &'a Condition,
        other: &'a Condition,
        rest: &[Goal<'a>],
        found: &mut dyn FnMut(&Bindings) -> bool,
    ) -> bool {
        self.steps += 1 + rest.len() as u64;
        if self.is_over_budget() {
            return true;
        }
        let length = self.trail.len();
        let mut referents = own.own_referents().into_iter().zip(other.own_referents());
        let done = self.are_alike(own, other)
            && referents.all(|(own, other)| self.bind(own, other))
            && self.solve(&with_boxes(rest, own, other), found);
        self.undo(length);
        done
    }

    /// A box must equal its counterpart.
    fn pair_boxes(
        &mut self,
        own: &'a Drs,
        other: &'a Drs,
        rest: &[Goal<'a>],
        found: &mut dyn FnMut(&Bindings) -> bool,
    ) -> bool {
        let conditions = flattened(&own.conditions);
        let goals = conditions
            .iter()
            .map(|own| Goal::Within(own, &other.conditions));
        let goals: Vec<_> = goals.chain(rest.iter().copied()).collect();
        conditions.len() == flattened(&other.conditions).len() && self.solve(&goals, found)
    }

    /// Whether two conditions differ in their referents and inner boxes at most.
    fn are_alike(&self, own: &Condition, other: &Condition) -> bool {
        match (own, other) {
            (Condition::Atom(Atom::Object(own), _), Condition::Atom(Atom::Object(other), _))
                if own.referent == self.head =>
            {
                own.noun == other.noun && self.can_be_antecedent(other)
            }
            (Condition::Atom(own, _), Condition::Atom(other, _)) => blanked(own) == blanked(other),
            (Condition::Modal(own, _), Condition::Modal(other, _)) => own == other,
            (Condition::Total(own), Condition::Total(other)) => own.kind == other.kind,
            _ => {
                mem::discriminant(own) == mem::discriminant(other)
                    && parts(own).len() == parts(other).len()
            }
        }
    }

    /// The head's noun needs the same number, with any count but 0.
    fn can_be_antecedent(&self, object: &Object) -> bool {
        let thing = |referent| self.things.of_referent(referent).map(|id| &self.things[id]);
        thing(object.referent)
            .zip(thing(self.head))
            .is_some_and(|(other, own)| {
                other.number == own.number
                    && !other.is_addressed
                    && !own.is_addressed
                    && other.place < own.place
            })
            && !self.hidden.contains(&object.referent)
            && (object.unit.is_some()
                || object
                    .quantity
                    .as_ref()
                    .is_none_or(|(_, count)| count.as_str() != "0"))
    }
}

fn as_object(condition: &Condition) -> Option<&Object> {
    match condition {
        Condition::Atom(Atom::Object(object), _) => Some(object),
        _ => None,
    }
}

/// The goals, and one for each box of `own`.
fn with_boxes<'a>(goals: &[Goal<'a>], own: &'a Condition, other: &'a Condition) -> Vec<Goal<'a>> {
    let boxes = parts(own)
        .into_iter()
        .zip(parts(other))
        .map(|(part, counterpart)| match other {
            Condition::Or(..) => Goal::Box(part, Choice::AnyDisjunct(other)),
            _ => Goal::Box(part, Choice::Only(counterpart)),
        });
    boxes.chain(goals.iter().copied()).collect()
}

//! Lists with commas, "and" and "or", at any level.

use std::rc::Rc;

use super::{Choice, Parser};
use crate::parser::{Cursor, Features, Found};
use crate::policy::syntax::{Clause, Determiner, Head, Joiner, Phrase, Predicate, Simple};
use crate::policy::words::classes::{MILESTONES, SELF_CONTAINED};

/// The level at which noun phrases and values are joined.
pub(super) const PHRASES: u8 = 6;

/// What a conjunction can join.
pub(super) trait Conjunct: Features + Sized {
    fn joined(joiner: Joiner, items: Vec<Rc<Self>>) -> Self;

    /// "A and B or C", with the two ways to group it. `None` if it has no reading.
    fn mixed(token: usize, groupings: [Rc<Self>; 2]) -> Option<Self>;

    fn denied(item: Rc<Self>) -> Self;

    /// Whether it is a number of things, which "but" may join to another.
    fn counts(&self) -> bool {
        false
    }

    /// What it costs to join two items that differ in form.
    fn contrast(&self, _next: &Self) -> u16 {
        0
    }
}

/// What stands between two items.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// `None` for a comma alone.
    pub joiner: Option<Joiner>,
    pub has_comma: bool,
    pub token: usize,
}

/// The items that have been read, and the link before each but the first.
struct Chain<T> {
    items: Vec<Rc<T>>,
    links: Vec<Link>,
}

impl<T: 'static> Features for Chain<T> {
    fn features(&self) -> u8 {
        self.links
            .last()
            .map_or(0, |it| 1 + u8::from(it.joiner.is_some()))
    }
}

pub(super) type ItemRule<'r, 't, T> = &'r dyn Fn(&mut Parser<'t>, Cursor) -> Found<T>;

impl<'t> Parser<'t> {
    /// One item, or several with conjunctions. `level` tells this list from others at the same place.
    pub(super) fn coordinated<T: Conjunct>(
        &mut self,
        at: Cursor,
        level: u8,
        item: ItemRule<'_, 't, T>,
    ) -> Found<T> {
        let mut found = item(self, at);
        let mut chains = Found::new();
        for (first, end) in &found {
            if self.link(*end).is_some() {
                let (items, links) = (vec![Rc::clone(first)], Vec::new());
                chains.push((Rc::new(Chain { items, links }), *end));
            }
        }
        while !chains.is_empty() {
            chains = self.lengthened(chains, Choice::Joins(level, at.index()), item);
            for (chain, end) in &chains {
                found.extend(grouped(&chain.items, &chain.links).map(|it| (it, *end)));
            }
        }
        found.extend(self.correlated(at, level, item));
        found
    }

    fn lengthened<T: Conjunct>(
        &mut self,
        chains: Found<Chain<T>>,
        choice: Choice,
        item: ItemRule<'_, 't, T>,
    ) -> Found<Chain<T>> {
        let mut longer = Found::new();
        for (chain, end) in chains {
            let Some((link, start)) = self.link(end.choosing(choice)) else {
                continue;
            };
            // "Nobody but a captain" excepts, and "a car but not a van" does too.
            if matches!(choice, Choice::Joins(PHRASES, _))
                && self.words[link.token].spelling.as_ref() == "but"
                && (self.bound(start).is_empty()
                    || !chain.items.last().is_some_and(|it| it.counts()))
            {
                continue;
            }
            for (next, end) in item(self, start) {
                let contrast = chain.items.last().map_or(0, |last| last.contrast(&next));
                let items = chain.items.iter().cloned().chain([next]).collect();
                let links = chain.links.iter().copied().chain([link]).collect();
                longer.push((Rc::new(Chain { items, links }), end.costing(contrast)));
            }
        }
        self.prune(&mut longer);
        longer
    }

    /// "Both A and B", "either A or B" and "neither A nor B".
    fn correlated<T: Conjunct>(
        &mut self,
        at: Cursor,
        level: u8,
        item: ItemRule<'_, 't, T>,
    ) -> Found<T> {
        let pairs = [("both", "and"), ("either", "or"), ("neither", "nor")];
        let Some((conjunction, start)) = self.meaning(at, &pairs) else {
            return Found::new();
        };
        let joiner = if conjunction == "and" {
            Joiner::And
        } else {
            Joiner::Or
        };
        let (mut found, mut pending) = (Found::new(), vec![(Vec::new(), start, false)]);
        while let Some((before, start, is_closable)) = pending.pop() {
            for (next, end) in item(self, start) {
                let items = Vec::from_iter(before.iter().cloned().chain([next]));
                if is_closable {
                    let all = T::joined(joiner, items.clone());
                    let all = if conjunction == "nor" {
                        T::denied(Rc::new(all))
                    } else {
                        all
                    };
                    found.push((Rc::new(all), end));
                }
                let link = end.choosing(Choice::Joins(level, at.index()));
                let comma = self.spelt(link, ",");
                match self.spelt(comma.unwrap_or(link), conjunction) {
                    Some(next) => pending.push((items, next, true)),
                    None => pending.extend(comma.map(|next| (items, next, false))),
                }
            }
        }
        found
    }

    fn link(&mut self, at: Cursor) -> Option<(Link, Cursor)> {
        let comma = self
            .spelt(at, ",")
            .or_else(|| self.spelt(at.costing(2), ";"));
        let at = comma.unwrap_or(at);
        let joiners = [
            ("and", Joiner::And),
            ("or", Joiner::Or),
            ("but", Joiner::And),
            ("as well as", Joiner::And),
        ];
        let joiner = self.meaning(at, &joiners);
        let end = joiner.map(|it| it.1).or(comma)?;
        let (joiner, has_comma) = (joiner.map(|it| it.0), comma.is_some());
        Some((
            Link {
                joiner,
                has_comma,
                token: at.index(),
            },
            end,
        ))
    }
}

/// The items as one. A comma alone stands for the conjunction that ends its list, and a conjunction
/// after a comma joins more loosely than one without.
pub(super) fn grouped<T: Conjunct>(items: &[Rc<T>], links: &[Link]) -> Option<Rc<T>> {
    let Some(last) = links.last() else {
        return items.first().cloned();
    };
    let (mut links, mut joiner) = (links.to_vec(), last.joiner?);
    for link in links.iter_mut().rev() {
        joiner = *link.joiner.get_or_insert(joiner);
    }
    let split = |loose: Joiner| {
        let (mut groups, mut start) = (Vec::new(), 0);
        for end in
            (0..=links.len()).filter(|&it| links.get(it).is_none_or(|it| it.joiner == Some(loose)))
        {
            groups.push(grouped(&items[start..=end], &links[start..end])?);
            start = end + 1;
        }
        Some(Rc::new(T::joined(loose, groups)))
    };
    let Some(other) = links.iter().find(|it| it.joiner != Some(joiner)) else {
        return split(joiner);
    };
    let is_loose = |loose: Joiner| {
        links
            .iter()
            .all(|it| it.has_comma == (it.joiner == Some(loose)))
    };
    match [Joiner::And, Joiner::Or]
        .into_iter()
        .find(|it| is_loose(*it))
    {
        Some(loose) => split(loose),
        None => T::mixed(other.token, [split(Joiner::Or)?, split(Joiner::And)?]).map(Rc::new),
    }
}

impl Conjunct for Clause {
    fn joined(joiner: Joiner, items: Vec<Rc<Self>>) -> Self {
        Self::Joined(joiner, items)
    }

    fn mixed(token: usize, groupings: [Rc<Self>; 2]) -> Option<Self> {
        Some(Self::Mixed(token, groupings))
    }

    fn denied(item: Rc<Self>) -> Self {
        Self::Unprovable(item)
    }
}

impl Conjunct for Predicate {
    fn joined(joiner: Joiner, items: Vec<Rc<Self>>) -> Self {
        Self::Joined(joiner, items)
    }

    fn mixed(token: usize, groupings: [Rc<Self>; 2]) -> Option<Self> {
        Some(Self::Mixed(token, groupings))
    }

    fn denied(item: Rc<Self>) -> Self {
        Self::Not(item)
    }

    /// A modal takes all the verbs that it can, and so does an object.
    fn contrast(&self, next: &Self) -> u16 {
        let Self::Simple(
            next @ Simple {
                head: Head::Verb(_),
                ..
            },
        ) = next
        else {
            return 0;
        };
        u16::from(match self {
            Self::Modal(..) => return 2,
            Self::Former(..) => true,
            Self::Simple(Simple {
                head: Head::Verb(verb),
                objects,
                tails,
                ..
            }) => {
                objects.is_empty()
                    && tails.is_empty()
                    && (!next.objects.is_empty() || MILESTONES.has(verb) && !next.tails.is_empty())
                    && !SELF_CONTAINED.has(verb)
                    && !verb.contains('-')
            }
            _ => false,
        })
    }
}

impl Conjunct for Phrase {
    fn joined(joiner: Joiner, items: Vec<Rc<Self>>) -> Self {
        Self::Joined(joiner, super::shared_words::with_shared_determiner(items))
    }

    fn mixed(_: usize, _: [Rc<Self>; 2]) -> Option<Self> {
        None
    }

    fn denied(item: Rc<Self>) -> Self {
        Self::NoneOf(item)
    }

    fn counts(&self) -> bool {
        self.noun()
            .is_some_and(|it| matches!(it.determiner, Determiner::Count(_)))
    }

    fn contrast(&self, next: &Self) -> u16 {
        super::shared_words::contrast(self, next)
    }
}

//! A DRS regrouped into the items that phrases say.
//!
//! Every condition ends up in exactly one item, so a text that says each item says the whole DRS.

use std::ops::Range;

use acec_drs::{
    Comparison, Degree, Modal, NounClass, Object, Property, Quantifier, QueryWord, Referent, Term,
    TotalKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

pub type ScopeId = usize;
pub type ItemId = usize;

pub const TOP: ScopeId = 0;

/// How many spines of one item are worth trying.
const MAX_SPINES: usize = 6;

/// One verb with all its noun phrases passes no more operators than this.
const MAX_OPERATORS: usize = 12;

#[derive(Default)]
pub struct Layout<'a> {
    pub scopes: Vec<Scope>,
    pub items: Vec<Item<'a>>,
    pub things: FxHashMap<Referent, Thing<'a>>,
    /// The things of a box that share a noun.
    pub namesakes: FxHashMap<(ScopeId, &'a str), Vec<Referent>>,
    pub names: FxHashSet<&'a str>,
}

/// A box or a condition list.
pub struct Scope {
    pub items: Vec<ItemId>,
    pub span: Range<ItemId>,
    pub holder: Option<ItemId>,
    /// The scope itself, or the box around it if it is a list.
    pub in_box: ScopeId,
    /// The next box that anaphors see from this one.
    pub sees: Option<ScopeId>,
    /// For a box, its things and those of its lists.
    pub things: Vec<Referent>,
}

pub struct Item<'a> {
    pub content: Content<'a>,
    pub scope: ScopeId,
    pub sentence: u32,
    /// The things of the item's own scope that it mentions, at any depth.
    pub mentions: Vec<Referent>,
    /// Whether it belongs to the noun phrase of an owned thing or a group.
    pub is_attached: bool,
}

pub enum Content<'a> {
    Thing(Referent),
    Verb(Verb<'a>),
    /// `relation(Head,of,Other)` or `has_part(Head,Other)`.
    Link {
        head: &'a Term,
        other: &'a Term,
        is_owner: bool,
    },
    Not(ScopeId),
    NotProvable(ScopeId),
    Modal(Modal, ScopeId),
    Implies(ScopeId, ScopeId),
    Or(ScopeId, ScopeId),
    List(ScopeId),
    Question(ScopeId),
    Command(ScopeId),
    Default(ScopeId),
    /// A condition that no ACE text gives, such as a modifier with no verb.
    Stray,
}

pub struct Verb<'a> {
    pub lemma: &'a str,
    pub subject: &'a Term,
    pub complement: Complement<'a>,
    pub modifiers: Modifiers<'a>,
}

impl<'a> Verb<'a> {
    pub fn is_formula(&self) -> bool {
        matches!(self.complement, Complement::Comparison(..))
    }

    /// The object that a passive would make the subject.
    pub fn only_object(&self) -> Option<&'a Term> {
        match self.complement {
            Complement::Objects([object]) if !matches!(self.lemma, "be" | "have") => Some(object),
            _ => None,
        }
    }

    /// Whether a term is the subject, an object, or the object of a preposition or an adjective.
    pub fn mentions(&self, term: &Term) -> bool {
        let in_complement = match &self.complement {
            Complement::Objects(objects) => objects.contains(term),
            Complement::Adjectives(all) => {
                all.iter().any(|it| it.complement.as_ref() == Some(term))
            }
            Complement::Clause(_) | Complement::Comparison(..) => false,
        };
        self.subject == term
            || in_complement
            || self.modifiers.phrases.iter().any(|it| it.1 == term)
    }
}

pub enum Complement<'a> {
    Objects(&'a [Term]),
    Adjectives(Vec<&'a Property>),
    Clause(ScopeId),
    /// The rest of a formula.
    Comparison(Comparison, &'a Term),
}

#[derive(Default)]
pub struct Modifiers<'a> {
    pub adverbs: Vec<(&'a str, Degree)>,
    pub queries: Vec<QueryWord>,
    pub phrases: Vec<(&'a str, &'a Term)>,
}

impl Modifiers<'_> {
    pub fn is_empty(&self) -> bool {
        self.adverbs.is_empty() && self.queries.is_empty() && self.phrases.is_empty()
    }
}

/// What a noun phrase brings in.
pub struct Thing<'a> {
    pub term: Term,
    pub item: ItemId,
    pub scope: ScopeId,
    pub head: Head<'a>,
    pub adjectives: Vec<&'a Property>,
    pub owner: Option<Spine>,
    /// A further owner, as in "Ann's share of the order". Only a genitive can say it.
    pub possessor: Option<Spine>,
    pub members: Vec<Spine>,
    /// The items of its scope that mention it, in order.
    pub users: Vec<ItemId>,
}

#[derive(Clone, Copy)]
pub enum Head<'a> {
    Noun(&'a Object, Option<QueryWord>),
    /// "Who" or "what".
    Wh(QueryWord),
    Coordination,
    /// The member in "each of".
    MemberOf(&'a Term),
    Total {
        kind: TotalKind,
        of: Referent,
        over: ScopeId,
    },
}

impl<'a> Thing<'a> {
    pub fn object(&self) -> Option<&'a Object> {
        match self.head {
            Head::Noun(object, _) => Some(object),
            _ => None,
        }
    }

    pub fn is_something(&self) -> bool {
        self.object().is_some_and(|it| it.class == NounClass::Dom)
    }

    pub fn is_total(&self) -> bool {
        matches!(self.head, Head::Total { .. })
    }

    pub fn is_wh(&self) -> bool {
        matches!(self.head, Head::Wh(_) | Head::Noun(_, Some(_)))
    }

    /// Whether its count has an upper bound, so that its phrase opens a condition list.
    pub fn is_bounded(&self) -> bool {
        let quantity = self.object().and_then(|it| it.quantity.as_ref());
        matches!(
            quantity,
            Some((
                Quantifier::AtMost | Quantifier::LessThan | Quantifier::Exactly,
                _
            ))
        )
    }

    /// Whether it is one thing or one portion, as after "a", "some" and "every".
    pub fn is_simple(&self) -> bool {
        matches!(self.head, Head::Noun(object, None) if object.unit.is_none()
        && object.quantity.as_ref().is_none_or(|(quantifier, count)| {
            *quantifier == Quantifier::Equal && count.as_str() == "1"
        }))
    }
}

/// "Nothing but": `any` thing of which the if-box holds is the `allowed` one.
pub struct Exception<'a> {
    pub antecedent: ScopeId,
    pub consequent: ScopeId,
    pub copula: ItemId,
    pub any: &'a Term,
    pub allowed: &'a Term,
}

/// The operators from an item down to one verb or link inside it, and that core.
#[derive(Clone)]
pub struct Spine {
    pub operators: Vec<ItemId>,
    pub core: ItemId,
}

impl Spine {
    pub fn top(&self) -> ItemId {
        self.operators.first().copied().unwrap_or(self.core)
    }
}

impl<'a> Layout<'a> {
    pub fn thing(&self, term: &Term) -> Option<&Thing<'a>> {
        self.things.get(&term.as_referent()?)
    }

    /// The owner or member at the end of a link's spine.
    pub fn linked(&self, spine: &Spine) -> &'a Term {
        match self.items[spine.core].content {
            Content::Link { other, .. } => other,
            _ => unreachable!("owners and members end in links"),
        }
    }

    pub fn verb(&self, spine: &Spine) -> &Verb<'a> {
        match &self.items[spine.core].content {
            Content::Verb(verb) => verb,
            _ => unreachable!("`spines` ends each in a verb"),
        }
    }

    /// Whether an item is said by a sentence or verb phrase, rather than by a noun phrase.
    pub fn is_statement(&self, item: ItemId) -> bool {
        let item = &self.items[item];
        !item.is_attached && !matches!(item.content, Content::Thing(_))
    }

    pub fn statements(&self, scope: ScopeId) -> impl DoubleEndedIterator<Item = ItemId> {
        (self.scopes[scope].items.iter().copied()).filter(|&item| self.is_statement(item))
    }

    /// The items of a scope at any depth. They are numbered in the order of a walk from the top.
    pub fn items_within(&self, scope: ScopeId) -> &[Item<'a>] {
        &self.items[self.scopes[scope].span.clone()]
    }

    /// The item of a scope that holds no other.
    pub fn only_item(&self, scope: ScopeId) -> Option<(ItemId, &Content<'a>)> {
        match *self.scopes[scope].items {
            [item] => Some((item, &self.items[item].content)),
            _ => None,
        }
    }

    /// The ways from an item down to a verb that could be its main one.
    pub fn spines(&self, item: ItemId) -> Vec<Spine> {
        let mut spines = Vec::new();
        let mut pending = vec![Spine {
            operators: Vec::new(),
            core: item,
        }];
        while let Some(mut spine) = pending.pop().filter(|_| spines.len() < MAX_SPINES) {
            match self.items[spine.core].content {
                Content::Verb(_) => spines.push(spine),
                _ if spine.operators.len() == MAX_OPERATORS => {}
                Content::Not(inner)
                | Content::NotProvable(inner)
                | Content::Modal(_, inner)
                | Content::Implies(_, inner)
                | Content::Or(inner, _)
                | Content::List(inner) => {
                    let scope = self.exception(spine.core).map(|it| it.antecedent);
                    spine.operators.push(spine.core);
                    for scope in scope.into_iter().chain([inner]) {
                        let inside = self.statements(scope).take(MAX_SPINES);
                        pending.extend(inside.map(|core| Spine {
                            core,
                            ..spine.clone()
                        }));
                    }
                }
                _ => {}
            }
        }
        spines
    }

    /// A rule seen as "nothing but", if its then-box only says what a thing of its if-box is.
    pub fn exception(&self, item: ItemId) -> Option<Exception<'a>> {
        let Content::Implies(antecedent, consequent) = self.items[item].content else {
            return None;
        };
        self.statements(consequent).find_map(|copula| {
            let Content::Verb(verb) = &self.items[copula].content else {
                return None;
            };
            let Complement::Objects([allowed]) = verb.complement else {
                return None;
            };
            let is_local = self
                .thing(verb.subject)
                .is_some_and(|it| it.scope == antecedent);
            (verb.lemma == "be" && verb.modifiers.is_empty() && is_local).then_some(Exception {
                antecedent,
                consequent,
                copula,
                any: verb.subject,
                allowed,
            })
        })
    }

    pub fn has_subject(&self, item: ItemId, subject: &Term) -> bool {
        (self.spines(item).iter()).any(|spine| self.verb(spine).subject == subject)
    }

    /// The boxes that an anaphor in a scope sees, the nearest first.
    pub fn visible_boxes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scopes[scope].in_box), |&it| self.scopes[it].sees)
    }
}

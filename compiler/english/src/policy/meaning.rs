//! What a sentence says, between its syntax and its DRS.
//!
//! A meaning does not yet tell a claim from a test, so a thing can move to a wider scope when a
//! later word refers to it. A [`Referent`] here is an index into the sentence's own things.

use acec_drs::{Comparison, Modal, QueryWord, Referent, Symbol, Term, TotalKind};
use acec_stdlib::vocabulary::{Inflection, inflect};

#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    pub things: Vec<Thing>,
    /// The first is the whole sentence.
    scopes: Vec<Scope>,
    pub is_question: bool,
    /// Its nouns that may be for people.
    pub people: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScopeId(usize);

pub(crate) const WHOLE: ScopeId = ScopeId(0);

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    /// The scope of its noun and of all that restricts it.
    pub description: ScopeId,
    /// The nouns that the sentence gives it.
    pub kinds: Vec<Symbol>,
    /// The name that it turned out to have.
    pub alias: Option<Term>,
    pub variable: Option<Symbol>,
    pub asked: Option<QueryWord>,
    /// The sort of the values that it is compared with.
    pub sort: Option<Sort>,
    pub is_definite: bool,
    pub is_mass: bool,
    pub is_referred_to: bool,
    pub token: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// The scope whose things this one sees. That of a conclusion is its condition.
    pub parent: Option<ScopeId>,
    pub items: Vec<Item>,
    pub purpose: Purpose,
    /// A description is no box of its own in the DRS.
    pub is_description: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Claim,
    Test,
    /// The things that a modal only speaks of.
    Mention,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Thing(Referent),
    Said(Said),
    Compare(Compare),
    /// "Not" in a test, which is mostly absence.
    Not(ScopeId),
    /// A denial wherever it stands.
    Denied(ScopeId),
    Unprovable(ScopeId),
    Or(Vec<ScopeId>),
    Rule {
        condition: ScopeId,
        conclusion: ScopeId,
        otherwise: Option<ScopeId>,
    },
    Default(ScopeId),
    /// "May borrow a book", said of each book and of books in general. `things` are the books.
    Generic {
        each: ScopeId,
        some: Option<ScopeId>,
        things: Vec<Referent>,
    },
    Count {
        thing: Referent,
        limits: Limits,
        over: ScopeId,
    },
    Total {
        result: Referent,
        kind: TotalKind,
        of: Referent,
        over: ScopeId,
    },
}

pub(crate) type Limits = Vec<(Comparison, Term)>;

#[derive(Clone, Debug)]
pub(crate) struct Compare {
    pub left: Term,
    pub comparison: Comparison,
    pub right: Term,
    pub modal: Option<Modal>,
    pub token: usize,
}

#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub(crate) enum Word {
    Noun(Symbol),
    /// Its arguments are the owned thing or value, and the owner.
    Owned(Symbol),
    Adjective(Symbol),
    Verb(Symbol),
    /// "Is" with this preposition, which is its first modifier.
    Placed(Symbol),
}

/// One word with its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Said {
    pub word: Word,
    pub arguments: Vec<Term>,
    pub modifiers: Vec<Modifier>,
    pub modal: Option<Modal>,
    pub mentions: Option<ScopeId>,
    pub bounded: Option<Bounded>,
    /// The verb of which an adjective is the participle.
    pub verb: Option<Symbol>,
    /// The sort of an attribute's value, where the sentence gives one.
    pub sort: Option<Sort>,
    pub style: Style,
    pub token: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// "The fee of the order is $5"
    Attribute,
    /// The "$5" of "pays a fee of $5" is a fee.
    Amount,
    /// It follows from another word, as "order" does from "purchase order", and is only ever claimed.
    Entailed,
}

/// A preposition with its object, or an adverb.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    Preposition(Symbol, Term),
    Adverb(Symbol),
    Asked(QueryWord),
}

/// An argument or object of which only its limits are said, as in "owes more than $10".
#[derive(Clone, Debug)]
pub(crate) struct Bounded {
    /// What stands in its place. No scope has this thing.
    pub value: Referent,
    pub limits: Limits,
    pub is_moment: bool,
}

/// What kind of value something is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Sort {
    Thing,
    Number,
    Percentage,
    Money,
    Date,
    Time,
    Duration,
    /// A quantity of any other dimension, by its base unit.
    Quantity(Symbol),
}

impl Word {
    pub fn lemma(&self) -> &Symbol {
        match self {
            Self::Noun(it)
            | Self::Owned(it)
            | Self::Adjective(it)
            | Self::Verb(it)
            | Self::Placed(it) => it,
        }
    }
}

impl Modifier {
    pub fn word(&self) -> Option<&Symbol> {
        match self {
            Self::Preposition(word, _) | Self::Adverb(word) => Some(word),
            Self::Asked(_) => None,
        }
    }

    pub fn object(&self) -> Option<&Term> {
        match self {
            Self::Preposition(_, object) => Some(object),
            Self::Adverb(_) | Self::Asked(_) => None,
        }
    }
}

impl Said {
    pub fn new(word: Word, arguments: Vec<Term>, token: usize) -> Self {
        let (modifiers, style) = (Vec::new(), Style::Plain);
        Self {
            word,
            arguments,
            modifiers,
            modal: None,
            mentions: None,
            bounded: None,
            verb: None,
            sort: None,
            style,
            token,
        }
    }

    /// Its arguments, with the one that it is said of first.
    pub fn bearers(&self) -> impl Iterator<Item = &Term> {
        let skipped = usize::from(matches!(self.word, Word::Owned(_)));
        self.arguments[skipped..]
            .iter()
            .chain(&self.arguments[..skipped])
            .chain(
                self.modifiers
                    .iter()
                    .filter_map(Modifier::object)
                    .filter(|_| {
                        matches!(&self.word, Word::Placed(_)) || &**self.word.lemma() == "belong"
                    }),
            )
            .take(2)
    }

    /// The same statement with its bound as modifiers of its own: "may spend up to $500" states no
    /// amount. Each limit has the object that `object` makes for it.
    pub fn with_stated_bound(&self, mut object: impl FnMut(Comparison, &Term) -> Term) -> Self {
        let mut said = Self {
            bounded: None,
            ..self.clone()
        };
        let Some(bounded) = &self.bounded else {
            return said;
        };
        let value = Term::Referent(bounded.value);
        let place = said
            .modifiers
            .iter()
            .position(|it| it.object() == Some(&value));
        let mut preposition = place.and_then(|it| said.modifiers.remove(it).word().cloned());
        // A bound on who does it keeps the passive: "signed by at least 2 supervisors".
        if let (Word::Verb(verb), [agent, _]) = (&self.word, &self.arguments[..])
            && *agent == value
        {
            said.word = Word::Adjective(inflect(verb, Inflection::Participle).into());
            preposition = Some("by".into());
        }
        said.arguments.retain(|it| *it != value);
        if let Word::Owned(noun) = &self.word {
            said.word = Word::Placed("in".into());
            said.modifiers.insert(
                0,
                Modifier::Preposition("in".into(), Term::Named(noun.clone())),
            );
        }
        for (comparison, limit) in &bounded.limits {
            let name = bound_name(preposition.as_deref(), *comparison, bounded.is_moment);
            said.modifiers
                .push(Modifier::Preposition(name, object(*comparison, limit)));
        }
        said
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        let limits = self
            .bounded
            .iter()
            .flat_map(|it| &it.limits)
            .map(|it| &it.1);
        let objects = self.modifiers.iter().filter_map(Modifier::object);
        self.arguments.iter().chain(objects).chain(limits)
    }
}

/// The preposition that states a bound: "up to", "for at least", "before".
pub(crate) fn bound_name(
    preposition: Option<&str>,
    comparison: Comparison,
    is_moment: bool,
) -> Symbol {
    let [moment, measure] = match comparison {
        Comparison::Less => ["before", "under"],
        Comparison::AtMost => ["no-later-than", "up-to"],
        Comparison::Greater => ["after", "over"],
        Comparison::AtLeast => ["no-earlier-than", "at-least"],
        Comparison::Equal => ["on", "exactly"],
        _ => ["other-than"; 2],
    };
    match preposition {
        _ if is_moment => moment.into(),
        Some(preposition) => format!("{preposition}-{measure}").into(),
        None => measure.into(),
    }
}

impl Item {
    /// The scopes directly inside it, but for a thing's description.
    pub fn scopes(&self) -> Vec<ScopeId> {
        match self {
            Self::Thing(_) | Self::Compare(_) => Vec::new(),
            Self::Said(said) => Vec::from_iter(said.mentions),
            Self::Not(it) | Self::Denied(it) | Self::Unprovable(it) | Self::Default(it) => {
                vec![*it]
            }
            Self::Count { over, .. } | Self::Total { over, .. } => vec![*over],
            Self::Or(sides) => sides.clone(),
            Self::Rule {
                condition,
                conclusion,
                otherwise,
            } => [*condition, *conclusion]
                .into_iter()
                .chain(*otherwise)
                .collect(),
            Self::Generic { each, some, .. } => [*each].into_iter().chain(*some).collect(),
        }
    }
}

impl std::ops::Index<ScopeId> for Meaning {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0]
    }
}

impl std::ops::IndexMut<ScopeId> for Meaning {
    fn index_mut(&mut self, scope: ScopeId) -> &mut Scope {
        &mut self.scopes[scope.0]
    }
}

impl std::ops::Index<Referent> for Meaning {
    type Output = Thing;

    fn index(&self, thing: Referent) -> &Thing {
        &self.things[thing.0 as usize]
    }
}

impl std::ops::IndexMut<Referent> for Meaning {
    fn index_mut(&mut self, thing: Referent) -> &mut Thing {
        &mut self.things[thing.0 as usize]
    }
}

impl Meaning {
    pub fn new(is_question: bool) -> Self {
        let purpose = if is_question {
            Purpose::Test
        } else {
            Purpose::Claim
        };
        let whole = Scope {
            parent: None,
            items: Vec::new(),
            purpose,
            is_description: false,
        };
        Self {
            things: Vec::new(),
            scopes: vec![whole],
            is_question,
            people: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.scopes.len()
    }

    /// A scope that the caller puts into an item.
    pub fn open(&mut self, parent: ScopeId, purpose: Purpose) -> ScopeId {
        self.scopes.push(Scope {
            parent: Some(parent),
            items: Vec::new(),
            purpose,
            is_description: false,
        });
        ScopeId(self.scopes.len() - 1)
    }

    /// Adds an item with one scope, and gives that scope.
    pub fn enter(
        &mut self,
        parent: ScopeId,
        purpose: Purpose,
        item: fn(ScopeId) -> Item,
    ) -> ScopeId {
        let inner = self.open(parent, purpose);
        self[parent].items.push(item(inner));
        inner
    }

    /// Adds a rule, and gives its condition and its conclusion.
    pub fn rule(&mut self, parent: ScopeId) -> (ScopeId, ScopeId) {
        let condition = self.open(parent, Purpose::Test);
        let conclusion = self.open(condition, self[parent].purpose);
        self[parent].items.push(Item::Rule {
            condition,
            conclusion,
            otherwise: None,
        });
        (condition, conclusion)
    }

    /// A thing that sees `scope`, but is no item of it.
    pub fn placeholder(&mut self, scope: ScopeId, token: usize) -> Referent {
        let description = self.open(scope, self[scope].purpose);
        self[description].is_description = true;
        let (kinds, alias, variable, asked, sort) = Default::default();
        let (is_definite, is_mass, is_referred_to) = Default::default();
        self.things.push(Thing {
            description,
            kinds,
            alias,
            variable,
            asked,
            sort,
            is_definite,
            is_mass,
            is_referred_to,
            token,
        });
        Referent(self.things.len() as u32 - 1)
    }

    pub fn introduce(&mut self, scope: ScopeId, token: usize) -> Referent {
        let thing = self.placeholder(scope, token);
        self[scope].items.push(Item::Thing(thing));
        thing
    }

    pub fn say(&mut self, scope: ScopeId, said: Said) {
        self[scope].items.push(Item::Said(said));
    }

    pub fn compare(
        &mut self,
        scope: ScopeId,
        left: Term,
        comparison: Comparison,
        right: Term,
        token: usize,
    ) {
        self[scope].items.push(Item::Compare(Compare {
            left,
            comparison,
            right,
            modal: None,
            token,
        }));
    }

    /// The scope, and each that it sees.
    pub fn around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |it| self[*it].parent)
    }

    /// The box in which a thing is declared.
    fn home(&self, thing: Referent) -> ScopeId {
        let mut around = self.around(self[thing].description);
        around
            .find(|it| !self[*it].is_description)
            .expect("the whole is no description")
    }

    pub fn sees(&self, scope: ScopeId, thing: Referent) -> bool {
        let home = self.home(thing);
        self.around(scope).any(|it| it == home)
    }

    /// Moves a thing out until `scope` sees it. One that was tested is never moved into a claim,
    /// where it would be invented, but to the condition of the rule around.
    pub fn bring_into_view(&mut self, thing: Referent, scope: ScopeId) {
        let (home, description) = (self.home(thing), self[thing].description);
        let holder = self[description]
            .parent
            .expect("a description has a parent");
        let position = self[holder]
            .items
            .iter()
            .position(|it| matches!(it, Item::Thing(it) if *it == thing));
        let Some(position) = position.filter(|_| !self.sees(scope, thing)) else {
            return;
        };
        let is_tested = self[home].purpose == Purpose::Test;
        let is_common = |it: &ScopeId| {
            !self[*it].is_description && self.around(scope).any(|other| other == *it)
        };
        let is_fit = |it: &ScopeId| !is_tested || self[*it].purpose == Purpose::Test;
        let target = self
            .around(home)
            .filter(is_common)
            .find(is_fit)
            .unwrap_or(WHOLE);
        let item = self[holder].items.remove(position);
        let is_earlier = |it: &&Item| matches!(it, Item::Thing(other) if self[*other].token <= self[thing].token);
        let position = self[target].items.iter().take_while(is_earlier).count();
        self[target].items.insert(position, item);
        (self[description].parent, self[description].purpose) =
            (Some(target), self[target].purpose);
        for other in self.referents_in(description) {
            if !self
                .around(self[other].description)
                .any(|it| it == description)
            {
                self.bring_into_view(other, description);
            }
        }
    }

    /// Brings each thing into the view of all that speaks of it. `Err` has the token of one that
    /// cannot be, since no scope declares it.
    pub fn close(&mut self) -> Result<(), usize> {
        let (mut pending, mut uses) = (vec![WHOLE], Vec::new());
        while let Some(scope) = pending.pop() {
            for item in &self[scope].items {
                pending.extend(item.scopes());
                let (terms, view, own): (Vec<_>, _, _) = match item {
                    Item::Thing(thing) => {
                        pending.push(self[*thing].description);
                        (Vec::from_iter(&self[*thing].alias), scope, None)
                    }
                    Item::Said(said) => (
                        said.terms().collect(),
                        said.mentions.unwrap_or(scope),
                        said.bounded.as_ref().map(|it| it.value),
                    ),
                    Item::Compare(compare) => (vec![&compare.left, &compare.right], scope, None),
                    Item::Count { limits, .. } => {
                        (limits.iter().map(|it| &it.1).collect(), scope, None)
                    }
                    _ => continue,
                };
                for term in terms {
                    term.visit(&mut |it| {
                        uses.extend(
                            it.as_referent()
                                .filter(|it| Some(*it) != own)
                                .map(|it| (it, view)),
                        )
                    });
                }
            }
        }
        for &(thing, scope) in &uses {
            self.bring_into_view(thing, scope);
        }
        let mut declared = Vec::new();
        self.visit(WHOLE, &mut |item| match item {
            Item::Thing(thing) => declared.push(*thing),
            Item::Count { thing, over, .. }
            | Item::Total {
                of: thing, over, ..
            } => uses.extend([(*thing, *over)]),
            _ => {}
        });
        let is_lost = |&&(thing, scope): &&(Referent, ScopeId)| {
            !declared.contains(&thing) || !self.sees(scope, thing) && self[thing].alias.is_none()
        };
        let mut has_escaped = None;
        self.visit(WHOLE, &mut |item| {
            if let Item::Count { thing, over, .. }
            | Item::Total {
                of: thing, over, ..
            } = item
                && self.home(*thing) != *over
            {
                has_escaped = Some(*thing);
            }
        });
        uses.iter()
            .find(is_lost)
            .map(|it| it.0)
            .or(has_escaped)
            .map_or(Ok(()), |it| Err(self[it].token))
    }

    /// Visits each item of a scope, at any depth.
    pub fn visit<'m>(&'m self, scope: ScopeId, visitor: &mut impl FnMut(&'m Item)) {
        for item in &self[scope].items {
            visitor(item);
            match item {
                Item::Thing(thing) => {
                    acec_drs::with_stack(|| self.visit(self[*thing].description, visitor))
                }
                _ => item
                    .scopes()
                    .into_iter()
                    .for_each(|it| acec_drs::with_stack(|| self.visit(it, visitor))),
            }
        }
    }

    /// The things that a scope speaks of.
    pub fn referents_in(&self, scope: ScopeId) -> Vec<Referent> {
        let mut terms = Vec::new();
        self.visit(scope, &mut |item| match item {
            Item::Said(said) => terms.extend(said.terms()),
            Item::Compare(compare) => terms.extend([&compare.left, &compare.right]),
            Item::Count { limits, .. } => terms.extend(limits.iter().map(|it| &it.1)),
            _ => {}
        });
        let mut referents = Vec::new();
        terms
            .into_iter()
            .for_each(|it| it.visit(&mut |term| referents.extend(term.as_referent())));
        referents
    }

    /// The term, or the name that its thing turned out to have.
    pub fn resolved<'m>(&'m self, term: &'m Term) -> &'m Term {
        term.as_referent()
            .and_then(|it| self.things.get(it.0 as usize)?.alias.as_ref())
            .unwrap_or(term)
    }

    /// Whether its DRS hangs on how the rest of the policy words things.
    pub fn tests_anything(&self) -> bool {
        let mut is_worded = false;
        self.visit(WHOLE, &mut |item| {
            is_worded |= matches!(item, Item::Said(said) if said.modal.is_some() || matches!(&said.word, Word::Adjective(it) if super::words::classes::denied_by(it).is_some()));
        });
        is_worded
            || self
                .scopes
                .iter()
                .any(|it| it.purpose == Purpose::Test && !it.items.is_empty())
    }

    /// The attributes whose totals a value is worked out from.
    pub fn totalled_attributes(&self, value: &Term) -> Vec<&Symbol> {
        let mut found = Vec::new();
        value.visit(&mut |term| {
            let thing = term
                .as_referent()
                .and_then(|it| self.things.get(it.0 as usize));
            for item in thing.into_iter().flat_map(|it| &self[it.description].items) {
                if let Item::Total { of, .. } = item {
                    found.extend(self[*of].kinds.first());
                }
            }
        });
        found
    }

    /// Whether a scope has anything to test.
    pub fn is_idle(&self, scope: ScopeId) -> bool {
        self[scope]
            .items
            .iter()
            .all(|it| matches!(it, Item::Thing(thing) if self[*thing].alias.is_some()))
    }
}

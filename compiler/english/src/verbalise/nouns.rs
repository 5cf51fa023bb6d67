//! Noun phrases that bring a thing in.

use acec_drs::{Keyword, NounClass, Object, Quantifier, QueryWord, Referent, Term, TotalKind};

use super::layout::{Content, Head, ScopeId, Spine, Thing};
use super::phrase::Phrase;
use super::speaker::{Route, Speaker};
use super::words::NounForm;

/// What its place in a sentence allows a noun phrase.
#[derive(Clone, Copy)]
pub struct Slot {
    pub role: Role,
    /// Nothing follows that a relative clause at its end could take.
    pub is_last: bool,
    /// A relative pronoun or wh-phrase may move away from here.
    pub may_move: bool,
    /// The sentence gives the value of this attribute, so it reads best with "the".
    pub is_attribute: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Subject,
    Object,
    Complement,
    /// After "there is".
    Existence,
    /// A plural that a total ranges over.
    Range,
}

impl Slot {
    pub const FIXED: Self = Self {
        role: Role::Object,
        is_last: false,
        may_move: false,
        is_attribute: false,
    };
    pub const OBJECT: Self = Self {
        may_move: true,
        ..Self::FIXED
    };
    pub const EXISTENCE: Self = Self {
        role: Role::Existence,
        is_last: true,
        ..Self::FIXED
    };

    pub fn subject(is_attribute: bool) -> Self {
        Self {
            role: Role::Subject,
            is_last: true,
            is_attribute,
            ..Self::FIXED
        }
    }

    pub fn complement(is_attribute: bool) -> Self {
        Self {
            role: Role::Complement,
            is_attribute,
            ..Self::FIXED
        }
    }
}

/// The words that put a thing into its scope.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    Indefinite,
    Every,
    NotEvery,
    No,
}

impl<'a> Speaker<'a> {
    pub fn noun_phrase(&mut self, term: &Term, slot: Slot, route: &mut Route) -> Option<Phrase> {
        match term {
            Term::Referent(referent) if self.new_thing(term).is_some() => {
                self.first_mention(*referent, slot, route)
            }
            Term::Referent(referent) => self.anaphor(*referent, slot.role),
            _ => self.term(term),
        }
    }

    /// Brings a thing in, and passes the operators of the route that its determiner stands for.
    pub fn first_mention(
        &mut self,
        referent: Referent,
        slot: Slot,
        route: &mut Route,
    ) -> Option<Phrase> {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        if thing.scope == self.position.scope {
            return self.attempt(|this| this.described(referent, Force::Indefinite, slot));
        }
        let group = match thing.head {
            Head::MemberOf(group) => {
                let slot = Slot {
                    role: Role::Object,
                    is_attribute: false,
                    ..slot
                };
                Some(self.noun_phrase(group, slot, route)?)
            }
            _ => None,
        };
        let mut force = Force::Every;
        let &operator = route.ahead.first()?;
        match layout.items[operator].content {
            Content::List(inner) if inner == thing.scope => {
                route.enter(self, operator, inner)?;
                return self.attempt(|this| this.described(referent, Force::Indefinite, slot));
            }
            Content::Not(inner) if slot.role == Role::Existence => {
                route.enter(self, operator, inner)?;
                return self.attempt(|this| this.described(referent, Force::No, slot));
            }
            Content::Not(inner) => {
                route.enter(self, operator, inner)?;
                force = Force::NotEvery;
            }
            _ => {}
        }
        let &operator = route.ahead.first()?;
        let Content::Implies(antecedent, consequent) = layout.items[operator].content else {
            return None;
        };
        let negation = match layout.only_item(consequent) {
            Some((item, &Content::Not(inner)))
                if force == Force::Every && self.keeps_its_class(thing) =>
            {
                Some((item, inner))
            }
            _ => None,
        };
        if negation.is_some() {
            force = Force::No;
        }
        route.enter(self, operator, antecedent)?;
        let phrase = match group {
            Some(group) => {
                self.take(thing.item)?;
                Phrase::from(if force == Force::NotEvery {
                    "not each of"
                } else {
                    "each of"
                }) + group
            }
            None => self.attempt(|this| this.described(referent, force, slot))?,
        };
        route.go_on(self, consequent);
        if let Some((item, inner)) = negation {
            route.enter(self, item, inner)?;
        }
        Some(phrase)
    }

    /// After "no", "the" or a genitive, a noun that may be countable is.
    pub fn keeps_its_class(&self, thing: &Thing) -> bool {
        (thing.object())
            .is_some_and(|it| it.class != NounClass::Mass || self.words.is_only_mass(&it.noun))
    }

    fn described(&mut self, referent: Referent, force: Force, slot: Slot) -> Option<Phrase> {
        let thing = &self.layout.things[&referent];
        self.take(thing.item)?;
        if force != Force::Indefinite && !thing.is_simple() {
            return None;
        }
        let phrase = match thing.head {
            Head::Noun(object, _) if object.is_indefinite_pronoun() => {
                let is_bare =
                    thing.is_something() && force == Force::Indefinite && thing.owner.is_none();
                if is_bare && slot.role != Role::Existence {
                    let relatives = self.relatives(referent, slot);
                    let word = if relatives.open.relative {
                        "something".into()
                    } else {
                        Phrase::something(referent)
                    };
                    return Some(word + Phrase::label(referent) + relatives);
                }
                indefinite_pronoun(force, thing.is_something()) + Phrase::label(referent)
            }
            Head::Noun(object, query) => {
                if let Some(owner) = self.genitive(referent, force, slot) {
                    let noun = owner + self.noun(referent, noun_form(object));
                    return Some(noun + self.relatives(referent, slot));
                }
                let form = if slot.role == Role::Range {
                    NounForm::Plural
                } else {
                    noun_form(object)
                };
                let determiner = match (force, form) {
                    (Force::Every, NounForm::Mass) => "all".into(),
                    (Force::NotEvery, NounForm::Mass) => "not all".into(),
                    (Force::Every, _) => "every".into(),
                    (Force::NotEvery, _) => "not every".into(),
                    (Force::No, _) => self.keeps_its_class(thing).then_some("no")?.into(),
                    _ if slot.role == Role::Range => "the".into(),
                    _ if slot.is_attribute && self.can_be_definite(referent) => "the".into(),
                    (Force::Indefinite, _) => self.determiner(thing, object, query, slot)?,
                };
                determiner + self.noun(referent, form)
            }
            Head::Wh(word) => return Some(word.keyword().into()),
            Head::Coordination => return self.coordination(thing, slot),
            Head::Total { kind, of, over } => return self.total(kind, of, over, slot),
            Head::MemberOf(_) => return None,
        };
        Some(match &thing.owner {
            Some(owner) => {
                let is_range = slot.role == Role::Range && self.is_in_range(owner);
                let role = if is_range { Role::Range } else { Role::Object };
                phrase
                    + "of"
                    + self.linked(
                        owner,
                        Slot {
                            role,
                            is_last: slot.is_last,
                            ..Slot::FIXED
                        },
                    )?
            }
            None => phrase + self.relatives(referent, slot),
        })
    }

    /// The adjectives, the noun, and its variable.
    pub fn noun(&self, referent: Referent, form: NounForm) -> Phrase {
        let thing = &self.layout.things[&referent];
        let adjectives = (thing.adjectives.iter())
            .map(|it| self.words.adjective(&it.adjective, it.degree, false).into());
        let noun = thing
            .object()
            .map(|object| self.words.noun(&object.noun, form).form);
        Phrase::separated(adjectives, "and") + noun.unwrap_or_default() + Phrase::label(referent)
    }

    fn determiner(
        &self,
        thing: &Thing,
        object: &Object,
        query: Option<QueryWord>,
        slot: Slot,
    ) -> Option<Phrase> {
        let form = noun_form(object);
        let (quantifier, count) = match (query, &object.quantity) {
            (Some(QueryWord::HowMany), None) => return Some("how much".into()),
            (Some(QueryWord::HowMany), Some(_)) => return Some("how many".into()),
            (Some(_), _) => return Some("which".into()),
            (None, None) => return Some("some".into()),
            (None, Some(quantity)) => quantity,
        };
        let amount = self.words.amount(count, object.unit.as_deref());
        let bound = match quantifier {
            _ if thing.is_simple() => {
                let first = match thing.adjectives.first() {
                    Some(it) => self.words.adjective(&it.adjective, it.degree, false),
                    None => self.words.noun(&object.noun, form).form,
                };
                return Some(super::words::article(&first).into());
            }
            Quantifier::AtLeast if slot.role == Role::Complement && amount == "2" => {
                return Some("some".into());
            }
            Quantifier::Equal => Phrase::default(),
            Quantifier::AtLeast => "at least".into(),
            Quantifier::MoreThan => "more than".into(),
            Quantifier::AtMost => "at most".into(),
            Quantifier::LessThan => "less than".into(),
            Quantifier::Exactly => "exactly".into(),
        };
        Some(if object.unit.is_some() {
            bound + amount + "of"
        } else {
            bound + amount
        })
    }

    /// The owner before the noun: "whose", "his own", or "Ann's" where a relative clause must follow.
    fn genitive(&mut self, referent: Referent, force: Force, slot: Slot) -> Option<Phrase> {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        let spine = thing.owner.as_ref()?;
        let object = thing.object()?;
        let is_unmarked = thing.is_simple() && self.keeps_its_class(thing)
            || is_some_plural(object) && !thing.is_wh();
        if force != Force::Indefinite
            || !is_unmarked
            || !spine.operators.is_empty()
            || slot.role == Role::Range
        {
            return None;
        }
        let owner = layout.linked(spine);
        self.attempt(|this| {
            this.take(spine.core)?;
            if let Some(
                asked @ Thing {
                    head: Head::Wh(QueryWord::What),
                    ..
                },
            ) = this.new_thing(owner)
            {
                return this.take(asked.item).map(|()| "whose".into());
            }
            if let Some(possessive) = this.own(owner).filter(|_| thing.is_simple()) {
                return Some(possessive.into());
            }
            let needs_relative =
                thing.scope != this.position.loose_scope && this.has_relatives(referent, slot);
            let can_own = match layout.thing(owner) {
                Some(owner) => owner.object().is_some() && !owner.is_wh() && owner.owner.is_none(),
                None => matches!(owner, Term::Named(_)),
            };
            if !(needs_relative && can_own) {
                return None;
            }
            let owner = match this.new_thing(owner) {
                None if layout.thing(owner).is_some() => this.definite(owner.as_referent()?)?,
                _ => this.noun_phrase(owner, Slot::FIXED, &mut Route::new(&[]))?,
            };
            Some(owner + "'s")
        })
    }

    /// An owner or a member. Its scope is the link alone.
    fn linked(&mut self, spine: &Spine, slot: Slot) -> Option<Phrase> {
        self.attempt(|this| {
            let mut route = Route::new(&spine.operators);
            let phrase = this.noun_phrase(this.layout.linked(spine), slot, &mut route)?;
            this.take(spine.core)?;
            route.end(this).map(|()| phrase)
        })
    }

    fn coordination(&mut self, group: &Thing, slot: Slot) -> Option<Phrase> {
        // An of-phrase would take the next member as a second owner, so such a member goes last.
        let mut members = Vec::from_iter(&group.members);
        members.sort_by_key(|it| {
            self.new_thing(self.layout.linked(it))
                .is_some_and(|it| it.owner.is_some())
        });
        let role = if slot.role == Role::Subject {
            Role::Subject
        } else {
            Role::Object
        };
        let mut phrases = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let is_last = slot.is_last && index + 1 == members.len();
            phrases.push(self.linked(
                member,
                Slot {
                    role,
                    is_last,
                    ..Slot::FIXED
                },
            )?);
        }
        (phrases.len() > 1).then(|| Phrase::separated(phrases, "and"))
    }

    fn total(
        &mut self,
        kind: TotalKind,
        of: Referent,
        over: ScopeId,
        slot: Slot,
    ) -> Option<Phrase> {
        let slot = Slot {
            role: Role::Range,
            is_last: slot.is_last,
            ..Slot::FIXED
        };
        let range = self.inside(over, |this| {
            this.first_mention(of, slot, &mut Route::new(&[]))
        })?;
        Some(Phrase::from("the") + kind.keyword() + "of" + range)
    }

    fn is_in_range(&self, owner: &Spine) -> bool {
        (self.new_thing(self.layout.linked(owner)))
            .is_some_and(|it| it.is_simple() && !it.is_something())
    }

    pub fn is_plural(&self, term: &Term) -> bool {
        match (term, self.layout.thing(term).map(|thing| thing.head)) {
            (Term::Named(name), _) => self.words.name(name).is_plural,
            (_, Some(Head::Noun(object, _))) => noun_form(object) == NounForm::Plural,
            (_, Some(Head::Coordination)) => true,
            _ => false,
        }
    }
}

pub fn noun_form(object: &Object) -> NounForm {
    match (object.class, &object.quantity) {
        (NounClass::Mass, _) => NounForm::Mass,
        (_, Some((_, count))) if object.unit.is_some() || count.as_str() != "1" => NounForm::Plural,
        _ => NounForm::Singular,
    }
}

/// Whether the noun has the count of "some clerks".
fn is_some_plural(object: &Object) -> bool {
    object.unit.is_none()
        && matches!(&object.quantity, Some((Quantifier::AtLeast, count)) if count.as_str() == "2")
}

fn indefinite_pronoun(force: Force, is_thing: bool) -> Phrase {
    let [thing, person] = match force {
        Force::Indefinite => ["something", "somebody"],
        Force::Every => ["everything", "everybody"],
        Force::NotEvery => ["not everything", "not everybody"],
        Force::No => ["nothing", "nobody"],
    };
    if is_thing { thing } else { person }.into()
}

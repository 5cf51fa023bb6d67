//! Noun phrases that bring a thing in.

use acec_drs::{Keyword, NounClass, Object, Quantifier, QueryWord, Referent, Term, TotalKind};

use super::layout::{Content, Head, ScopeId, Spine, Thing};
use super::phrase::Phrase;
use super::quantifiers::{Force, indefinite_pronoun};
use super::speaker::{Route, Speaker};
use super::words::NounForm;

/// What its place in a sentence allows a noun phrase.
#[derive(Clone, Copy)]
pub struct Slot {
    pub role: SlotRole,
    /// Nothing follows that a relative clause at its end could take.
    pub is_last: bool,
    /// A relative pronoun or wh-phrase may move away from here.
    pub may_move: bool,
    /// The sentence gives the value of this attribute, so it reads best with "the".
    pub is_attribute: bool,
}

/// What the noun phrase in a slot is to its sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotRole {
    Subject,
    Object,
    Complement,
    /// After "there is".
    Existence,
    /// A plural that a total ranges over.
    Range,
    /// The bare plural or mass noun after "nothing but".
    Allowed,
    /// The subject of a command.
    Addressee,
    /// A member of a coordination that another follows.
    Conjunct,
}

impl Slot {
    pub const FIXED: Self = Self {
        role: SlotRole::Object,
        is_last: false,
        may_move: false,
        is_attribute: false,
    };
    pub const OBJECT: Self = Self {
        may_move: true,
        ..Self::FIXED
    };
    pub const EXISTENCE: Self = Self {
        role: SlotRole::Existence,
        is_last: true,
        ..Self::FIXED
    };

    pub fn subject(is_attribute: bool) -> Self {
        Self {
            role: SlotRole::Subject,
            is_last: true,
            is_attribute,
            ..Self::FIXED
        }
    }

    pub fn complement(is_attribute: bool) -> Self {
        Self {
            role: SlotRole::Complement,
            is_attribute,
            ..Self::FIXED
        }
    }
}

impl<'a> Speaker<'a> {
    pub fn noun_phrase(&mut self, term: &'a Term, slot: Slot, route: &mut Route) -> Option<Phrase> {
        match term {
            Term::Referent(referent) if self.new_thing(term).is_some() => {
                self.first_mention(*referent, slot, route)
            }
            Term::Referent(referent) => self.anaphor(*referent, slot.role),
            Term::Named(_) => Some(self.term(term)? + self.relatives(term, slot)),
            // Its unit may also be a noun, as in "7 days".
            Term::Number(_, Some(_)) if self.is_plain() => {
                Some(Phrase::from("(") + self.term(term)? + ")")
            }
            _ => self.term(term),
        }
    }

    /// After "no", "the" or a genitive, a noun that may be countable is.
    pub fn keeps_its_class(&self, thing: &Thing) -> bool {
        (thing.object())
            .is_some_and(|it| it.class != NounClass::Mass || self.words.is_only_mass(&it.noun))
    }

    pub fn described(&mut self, referent: Referent, force: Force, slot: Slot) -> Option<Phrase> {
        self.attempt(|this| this.describe(referent, force, slot))
    }

    fn describe(&mut self, referent: Referent, force: Force, slot: Slot) -> Option<Phrase> {
        let thing = &self.layout.things[&referent];
        self.take(thing.item)?;
        if force != Force::Indefinite && !thing.is_simple() {
            return None;
        }
        let phrase = match thing.head {
            Head::Noun(object, _) if object.is_indefinite_pronoun() => {
                let is_bare =
                    thing.is_something() && force == Force::Indefinite && thing.owner.is_none();
                if is_bare && slot.role != SlotRole::Existence {
                    let relatives = self.relatives(&thing.term, slot);
                    let word = if relatives.open.relative {
                        "something".into()
                    } else {
                        Phrase::unless_variable(referent, "something")
                    };
                    return Some(word + Phrase::label(referent) + relatives);
                }
                indefinite_pronoun(force, thing.is_something()) + Phrase::label(referent)
            }
            Head::Noun(object, query) => {
                if let Some(possessor) = &thing.possessor {
                    let owners = [
                        (possessor, thing.owner.as_ref()?),
                        (thing.owner.as_ref()?, possessor),
                    ];
                    return owners.into_iter().find_map(|(before, after)| {
                        self.attempt(|this| {
                            let noun = this.genitive(thing, before, force, slot)?
                                + this.noun(referent, noun_form(object));
                            Some(noun + this.of_phrase(after, slot)?)
                        })
                    });
                }
                if let Some(owner) =
                    (thing.owner.as_ref()).and_then(|it| self.genitive(thing, it, force, slot))
                {
                    let noun = owner + self.noun(referent, noun_form(object));
                    return Some(noun + self.relatives(&thing.term, slot));
                }
                let form = match (slot.role, noun_form(object)) {
                    (SlotRole::Range | SlotRole::Allowed, NounForm::Singular) => NounForm::Plural,
                    (_, form) => form,
                };
                let determiner = match (force, form) {
                    (Force::Every, NounForm::Mass) => "all".into(),
                    (Force::NotEvery, NounForm::Mass) => "not all".into(),
                    (Force::Every, _) => "every".into(),
                    (Force::NotEvery, _) => "not every".into(),
                    (Force::No, _) => self.keeps_its_class(thing).then_some("no")?.into(),
                    _ if slot.role == SlotRole::Range => "the".into(),
                    _ if slot.role == SlotRole::Allowed => Phrase::default(),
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
            // In a total, a plural relative clause passes over the owner that is held fixed.
            Some(owner) if slot.role == SlotRole::Range && !self.is_in_range(owner) => {
                phrase
                    + self.of_phrase(
                        owner,
                        Slot {
                            is_last: false,
                            ..slot
                        },
                    )?
                    + self.relatives(&thing.term, slot)
            }
            Some(owner) => phrase + self.of_phrase(owner, slot)?,
            None => phrase + self.relatives(&thing.term, slot),
        })
    }

    fn of_phrase(&mut self, owner: &Spine, slot: Slot) -> Option<Phrase> {
        let role = match slot.role {
            // It would take the next member as a second owner.
            SlotRole::Conjunct => return None,
            SlotRole::Range if self.is_in_range(owner) => SlotRole::Range,
            _ => SlotRole::Object,
        };
        Some(
            Phrase::from("of")
                + self.linked(
                    owner,
                    Slot {
                        role,
                        is_last: slot.is_last,
                        ..Slot::FIXED
                    },
                )?,
        )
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
            Quantifier::AtLeast if slot.role == SlotRole::Complement && amount == "2" => {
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

    /// An owned noun has no determiner, so it is as if after "a" or "some".
    pub fn fits_after_genitive(&self, thing: &Thing) -> bool {
        let is_plain = |object: &Object| !object.is_indefinite_pronoun() && !thing.is_wh();
        thing
            .object()
            .filter(|it| is_plain(it))
            .is_some_and(|object| {
                thing.is_simple() && self.keeps_its_class(thing) || is_some_plural(object)
            })
    }

    /// The owner before the noun: "whose", "his own", or "Ann's" where a relative clause must
    /// follow.
    fn genitive(
        &mut self,
        thing: &Thing,
        spine: &Spine,
        force: Force,
        slot: Slot,
    ) -> Option<Phrase> {
        let layout = self.layout;
        if force != Force::Indefinite
            || !self.fits_after_genitive(thing)
            || !spine.operators.is_empty()
            || matches!(slot.role, SlotRole::Range | SlotRole::Allowed)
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
                thing.scope != this.position.loose_scope && this.has_relatives(&thing.term, slot);
            let can_own = match layout.thing(owner) {
                Some(owner) => owner.object().is_some() && !owner.is_wh() && owner.owner.is_none(),
                None => matches!(owner, Term::Named(_)),
            };
            let is_needed =
                needs_relative || thing.possessor.is_some() || slot.role == SlotRole::Conjunct;
            if !(can_own && is_needed) {
                return None;
            }
            let owner = match this.new_thing(owner) {
                None if layout.thing(owner).is_some() => this.definite(owner.as_referent()?)?,
                _ => this.noun_phrase(owner, Slot::FIXED, &mut Route::none())?,
            };
            Some(owner + "'s")
        })
    }

    /// An owner or a member. Its scope is the link alone.
    fn linked(&mut self, spine: &Spine, slot: Slot) -> Option<Phrase> {
        self.attempt(|this| {
            let (layout, mut route) = (this.layout, Route::along(spine));
            let other = layout.linked(spine);
            let scope = this.position.scope;
            // The last owner in a total is held fixed, so it stands outside the total's box.
            let around_total = layout.scopes[scope]
                .holder
                .map(|it| &layout.items[it])
                .filter(|it| matches!(it.content, Content::Thing(_)));
            let phrase = match around_total.zip(this.new_thing(other)) {
                Some((total, thing)) if total.scope == thing.scope => this.attempt(|this| {
                    this.position.scope = total.scope;
                    this.noun_phrase(other, slot, &mut Route::none())
                })?,
                _ => this.noun_phrase(other, slot, &mut route)?,
            };
            this.take(spine.core)?;
            route.end(this).map(|()| phrase)
        })
    }

    fn coordination(&mut self, group: &Thing, slot: Slot) -> Option<Phrase> {
        // A member with an of-phrase goes last.
        let mut members = Vec::from_iter(&group.members);
        members.sort_by_key(|it| {
            self.new_thing(self.layout.linked(it))
                .is_some_and(|it| it.owner.is_some())
        });
        let mut phrases = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let is_last = index + 1 == members.len();
            let role = if is_last {
                SlotRole::Object
            } else {
                SlotRole::Conjunct
            };
            phrases.push(self.linked(
                member,
                Slot {
                    role,
                    is_last: is_last && slot.is_last,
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
            role: SlotRole::Range,
            is_last: slot.is_last,
            ..Slot::FIXED
        };
        let range = self.inside(over, |this| {
            this.first_mention(of, slot, &mut Route::none())
        })?;
        Some(Phrase::from("the") + kind.keyword() + "of" + range)
    }

    fn is_in_range(&self, owner: &Spine) -> bool {
        (self.new_thing(self.layout.linked(owner))).is_some_and(|it| {
            it.is_simple() && !it.is_something() && it.scope == self.position.scope
        })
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

//! Noun phrases: the first mention of a thing, and later ones.

use acec_drs::{NounClass, Quantifier, QueryWord, Referent, Term, TotalKind, with_stack};
use acec_stdlib::units;
use rustc_hash::FxHashSet;

use super::clauses::{Auxiliary, spaced};
use super::outline::{Definition, ScopeId, Thing};
use super::speaker::{Manner, Said, Speaker};
use super::spelling::{AUTHOR, is_uncountable};
use crate::policy::words::classes::head;
use crate::verbalise::article;

const VARIABLES: [&str; 8] = ["X", "Y", "Z", "W", "V", "U", "T", "S"];

/// What a noun phrase is to its clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Subject,
    /// The subject of a verb that has an object, and so most likely a person.
    Agent,
    Object,
    /// It is compared or calculated with.
    Value,
    /// After "is": "a clerk".
    Kind,
    /// After "has", whose subject is its owner.
    Had,
    /// What a total ranges over.
    Range,
    /// With "no", which takes the clause's negation.
    None,
    Nobody,
}

fn is_author(term: &Term) -> bool {
    matches!(term, Term::Named(name) if &**name == AUTHOR)
}

impl<'a> Speaker<'a> {
    /// Gives a variable to each of these things that its noun would not tell from the rest.
    pub fn name_variables(&mut self, recurring: FxHashSet<Referent>) {
        let outline = self.outline;
        let things = Vec::from_iter(outline.scopes.iter().flat_map(|it| &it.things));
        let repeats_owners = matches!(self.manner, Manner::Natural | Manner::WithOwners);
        let needs_one = |referent: &&&Referent| {
            let own = &outline.things[**referent];
            let is_like = |other: &&Referent| {
                let thing = &outline.things[*other];
                let is_told_apart =
                    repeats_owners && own.owner.is_some() && own.owner != thing.owner;
                let nouns = own.noun().zip(thing.noun());
                let is_alike = nouns.is_some_and(|(own, other)| own == other || own == head(other));
                other != *referent && !thing.is_complement && is_alike && !is_told_apart
            };
            recurring.contains(**referent)
                && (own.noun().is_none()
                    || self.manner == Manner::WithVariables
                    || things.iter().any(is_like))
        };
        for (index, thing) in things.iter().filter(needs_one).enumerate() {
            let letter = VARIABLES[index % VARIABLES.len()];
            let name = match index / VARIABLES.len() {
                0 => letter.to_owned(),
                round => format!("{letter}{round}"),
            };
            self.variables.insert(**thing, name);
        }
        self.recurring = recurring;
    }

    /// The thing that a term stands for, if it has not been mentioned.
    pub fn new_thing(&self, term: &Term) -> Option<&'a Thing<'a>> {
        let referent = term
            .as_referent()
            .filter(|it| !self.is_said(Said::Thing(*it)))?;
        self.outline.things.get(&referent)
    }

    pub fn is_attribute(&self, thing: &Thing) -> bool {
        thing
            .noun()
            .is_some_and(|it| self.voice.habits.is_attribute(it))
    }

    /// Whether a thing has no number but one.
    pub fn is_one(&self, thing: &Thing) -> bool {
        let quantity = thing.object.and_then(|it| it.quantity.as_ref());
        quantity.is_none_or(|it| *it == (Quantifier::Equal, 1.into()))
    }

    pub fn is_plural(&self, term: &Term) -> bool {
        // Under a modal, "2 supervisors" is a number with the noun as its unit.
        if let Term::Number(number, Some(unit)) = term {
            let is_noun = unit.starts_with(char::is_lowercase) && units::find(unit).is_none();
            return is_noun && number.as_str() != "1";
        }
        is_author(term)
            || self.outline.thing(term).is_some_and(|thing| {
                let count = thing.object.and_then(|it| it.quantity.as_ref());
                count.is_some_and(|it| it.1.as_str() != "1") || self.is_ranged_over(term)
            })
    }

    /// Whether a total ranges over the thing, or over what it owns.
    fn is_ranged_over(&self, term: &Term) -> bool {
        let outline = self.outline;
        outline.things.values().any(|it| match it.definition {
            Some(Definition::Total(_, of, over)) if self.tight.contains(&over) => {
                let own = |it: &Referent| outline.things.get(it).filter(|it| it.scope == over);
                let owners = std::iter::successors(Some(of), |it| own(it)?.owner?.as_referent());
                let mut owners = owners.take(outline.scopes[over].things.len());
                owners.any(|it| Term::Referent(it) == *term && own(&it).is_some())
            }
            _ => false,
        })
    }

    pub fn mention(&mut self, term: &Term, role: Role) -> String {
        let Some((referent, thing)) = term.as_referent().zip(self.outline.thing(term)) else {
            return match role {
                _ if !is_author(term) => self.term(term),
                Role::Subject | Role::Agent => "we".into(),
                _ => "us".into(),
            };
        };
        if self.gap.take_if(|it| *it == referent).is_some() {
            return String::new();
        } else if !self.is_said(Said::Thing(referent)) {
            return with_stack(|| self.first_mention(referent, role));
        }
        self.mark(Said::Again(referent));
        if let Some(variable) = self.variables.get(&referent) {
            return variable.clone();
        }
        let noun = self
            .voice
            .noun(thing.noun().unwrap_or("value"), self.is_plural(term));
        let repeats_owner =
            matches!(self.manner, Manner::Natural | Manner::WithOwners) && self.is_attribute(thing);
        // An owner that came later could lead back to this thing.
        match thing.owner.filter(|it| {
            repeats_owner
                && it.as_referent().is_none_or(|it| {
                    it < referent
                        || self
                            .outline
                            .thing(&Term::Referent(it))
                            .is_some_and(|it| it.owner.is_none())
                })
        }) {
            Some(owner) => format!(
                "the {noun} of {}",
                with_stack(|| self.mention(owner, Role::Object))
            ),
            None => format!("the {noun}"),
        }
    }

    pub fn first_mention(&mut self, referent: Referent, role: Role) -> String {
        let thing = &self.outline.things[&referent];
        self.mark(Said::Thing(referent));
        if let Some(definition) = &thing.definition {
            return self.defined(definition);
        }
        let is_plural = self.is_plural(&Term::Referent(referent));
        let variable = self.variables.get(&referent).cloned().unwrap_or_default();
        let adjectives = spaced(thing.adjectives.iter().map(|it| self.voice.term(it)));
        let owner = thing.owner.filter(|_| role != Role::Had);
        let is_counted = !self.is_one(thing) || role == Role::Range;
        let is_subject =
            matches!(role, Role::Subject | Role::Agent) && self.universal_word(thing).is_none();
        let stands_alone =
            adjectives.is_empty() && (role == Role::Value || is_subject && !self.is_natural());
        let head = match thing.noun().or(is_counted.then_some("thing")) {
            None if stands_alone && !variable.is_empty() && owner.is_none() => variable,
            None => spaced([self.pronoun(thing, role), &adjectives, &variable]),
            Some(noun) => {
                let noun = spaced([adjectives, self.voice.noun(noun, is_plural)]);
                if self
                    .gap
                    .take_if(|it| owner == Some(&Term::Referent(*it)))
                    .is_some()
                {
                    return spaced(["whose", &noun, &variable]);
                }
                spaced([self.determiner(thing, role, &noun), noun, variable])
            }
        };
        let owner = owner.map(|it| {
            let role = if self.is_ranged_over(it) {
                Role::Range
            } else {
                Role::Object
            };
            format!("of {}", self.mention(it, role))
        });
        // "The highest of the salaries" needs no word for whoever has them.
        let owner = owner.filter(|it| !self.is_natural() || it != "of all things");
        spaced([head, owner.unwrap_or_default(), self.relatives(referent)])
    }

    fn has_outer_namesake(&self, thing: &Thing) -> bool {
        let mut others = self.outline.things.values();
        others.any(|it| it.scope < thing.scope && it.noun() == thing.noun())
    }

    fn universal_word(&self, thing: &Thing) -> Option<&'static str> {
        let found = self.universal.iter().find(|it| it.0 == thing.scope);
        found.map(|it| it.1)
    }

    fn pronoun(&self, thing: &Thing, role: Role) -> &'static str {
        let [person, object] = match (thing.asked, self.universal_word(thing), role) {
            (Some(QueryWord::Who), ..) => ["who"; 2],
            (Some(_), ..) => ["what"; 2],
            (_, _, Role::None | Role::Nobody) => ["nobody", "nothing"],
            (_, Some("every"), _) => ["everybody", "everything"],
            (_, Some(_), _) => ["anybody", "anything"],
            _ => ["somebody", "something"],
        };
        if matches!(role, Role::Agent | Role::Nobody) {
            person
        } else {
            object
        }
    }

    fn determiner(&self, thing: &Thing, role: Role, noun: &str) -> String {
        let is_mass = thing.object.is_some_and(|it| it.class == NounClass::Mass)
            || self.is_natural() && thing.noun().is_some_and(is_uncountable);
        let is_definite = thing.owner.is_some()
            && thing.adjectives.is_empty()
            && match role {
                Role::Kind | Role::Had => false,
                _ => {
                    role == Role::Value
                        || self.is_attribute(thing) && self.universal_word(thing).is_none()
                }
            };
        let is_particular = thing.owner.is_none()
            && (thing.noun()).is_some_and(|it| self.voice.habits.is_particular(it));
        let counted = thing
            .object
            .and_then(|it| Some((it.quantity.as_ref()?, &it.unit)));
        let word = match (thing.asked, self.universal_word(thing), role) {
            (Some(QueryWord::HowMany), ..) => "how many",
            (Some(_), ..) => "which",
            (_, _, Role::None | Role::Nobody) => "no",
            // "The claims" would be taken for the claim that the sentence is about.
            (_, _, Role::Range) if thing.owner.is_none() && self.has_outer_namesake(thing) => "all",
            (_, _, Role::Range) => "the",
            _ if let Some(((quantifier, count), unit)) =
                counted.filter(|it| !self.is_one(thing) || it.1.is_some()) =>
            {
                let bound = match quantifier {
                    Quantifier::Equal => "",
                    Quantifier::AtLeast => "at least",
                    Quantifier::MoreThan => "more than",
                    Quantifier::AtMost => "at most",
                    Quantifier::LessThan => "fewer than",
                    Quantifier::Exactly => "exactly",
                };
                let of = if unit.is_some() { "of" } else { "" };
                return spaced([bound, &self.voice.amount(count, unit.as_deref()), of]);
            }
            _ if is_definite || is_particular => "the",
            (_, Some("every"), _) if is_mass => "all",
            (_, Some(word), _) => word,
            _ if is_mass && self.manner == Manner::WithNouns => "some",
            _ if is_mass => "",
            _ => article(noun),
        };
        word.into()
    }

    /// The statements of a tight scope that can be said of a thing: "that a clerk signs".
    fn relatives(&mut self, referent: Referent) -> String {
        let (outline, mut clauses) = (self.outline, Vec::new());
        let thing = &outline.things[&referent];
        if !self.tight.contains(&thing.scope) {
            return String::new();
        }
        let outer_gap = self.gap.take();
        for &statement in &outline.scopes[thing.scope].statements {
            if self.is_said(Said::Statement(statement))
                || !outline.mentions(statement).contains(&referent)
            {
                continue;
            }
            let is_subject = self.subject_of(statement) == Some(&Term::Referent(referent));
            let is_person = thing.noun().is_some_and(|it| self.voice.is_person(it));
            clauses.extend(self.attempt(|this| {
                this.gap = Some(referent);
                let clause = this.clause(statement, Auxiliary::default())?;
                let pronoun = match clause.starts_with("whose ") {
                    true => "",
                    false if clause.contains(" whose ") && !is_subject => return None,
                    false if is_subject && is_person => "who",
                    false => "that",
                };
                this.gap.is_none().then(|| spaced([pronoun, &clause]))
            }));
        }
        self.gap = outer_gap;
        clauses.join(" and ")
    }

    fn defined(&mut self, definition: &Definition<'a>) -> String {
        match *definition {
            Definition::Total(kind, of, over) => self.total(kind, of, over),
            Definition::Extreme(word, a, b) => {
                let [a, b] = [a, b].map(|it| self.bracketed_if_long(it));
                format!("the {word} of {a} and {b}")
            }
            Definition::Bounded(ref limits) => {
                let mut said = Vec::new();
                for &(comparison, limit) in limits {
                    let words = match self.comparison(comparison, [limit; 2]).1 {
                        "at most" if limits.len() == 1 => "up to",
                        words => words,
                    };
                    said.push(spaced([words, &self.mention(limit, Role::Value)]));
                }
                said.join(" but ")
            }
            Definition::Admitting(value) => self.mention(value, Role::Value),
            Definition::Group(ref members) => {
                Vec::from_iter(members.iter().map(|it| self.mention(it, Role::Object)))
                    .join(" and ")
            }
            Definition::Clause(inner) => format!("that {}", self.conjunction(inner)),
        }
    }

    fn total(&mut self, kind: TotalKind, of: Referent, over: ScopeId) -> String {
        let word = match kind {
            TotalKind::Sum => "sum",
            TotalKind::Maximum if self.is_natural() => "highest",
            TotalKind::Minimum if self.is_natural() => "lowest",
            TotalKind::Maximum => "maximum",
            TotalKind::Minimum => "minimum",
            TotalKind::Average => "average",
            TotalKind::Number => "number",
        };
        self.tight.push(over);
        let range = self.mention(&Term::Referent(of), Role::Range);
        self.tight.pop();
        match self.is_finished(over) {
            true => format!("the {word} of {range}"),
            false => format!("the {word} of {range} (where {})", self.conjunction(over)),
        }
    }
}

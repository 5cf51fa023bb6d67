//! What "the N" refers to or looks up.

use super::arguments::Role;
use super::open_definites::Pending;
use super::{Done, Interpreter, Site, fault, spoken};
use crate::policy::meaning::{Item, Said, ScopeId, WHOLE, Word};
use crate::policy::syntax::{Case, Determiner, Head, Name, Nominal, Noun, Number, Phrase, Tail};
use crate::policy::words::classes::MILESTONES;
use acec_drs::{Comparison, Operator, Referent, Symbol, Term, TotalKind};
use std::rc::Rc;

impl Interpreter<'_> {
    /// The thing that "the Employee" means, where the sentence has an employee.
    pub(super) fn defined_term(&self, name: &Name) -> Option<Referent> {
        let term = name
            .has_article
            .then(|| name.name.to_lowercase().replace(' ', "-"))?;
        let candidate = self
            .candidates
            .iter()
            .rev()
            .find(|it| !it.nominal.words.is_empty() && *it.nominal.whole() == *term)?;
        candidate.term.as_referent()
    }

    /// "The excess", after the one condition that a value exceeds another.
    fn excess_spoken_of(&self, noun: &Noun) -> Option<Term> {
        let term = Some(noun.nominal.whole()).filter(|it| &**it == "excess")?;
        let mut excesses = Vec::new();
        self.meaning.visit(WHOLE, &mut |item| {
            if let Item::Compare(it) = item
                && it.comparison == Comparison::Greater
            {
                excesses.push([&it.left, &it.right].map(|it| Box::new(it.clone())));
            }
        });
        let [[value, limit]] = <[_; 1]>::try_from(excesses).ok()?;
        let is_defined =
            self.glossary().owned(&term).is_given() || self.glossary().noun(&term).is_given();
        (!is_defined).then_some(Term::Expression(Operator::Subtract, value, limit))
    }

    pub(super) fn definite(&mut self, noun: &Noun, site: &mut Site, role: Role) -> Done<Term> {
        let (token, scope) = (noun.nominal.token, site.lookups());
        if matches!(noun.determiner, Determiner::Superlative(..)) {
            return self.superlative(noun, site, role);
        }
        if let Some(Phrase::Variable(name, token)) =
            noun.label.as_deref().filter(|_| noun.owner.is_none())
        {
            let thing = self.variable(name, *token, scope);
            self.classify(
                &Term::Referent(thing),
                &Noun {
                    label: None,
                    ..noun.clone()
                },
                &mut Site::new(self.meaning[thing].description),
            )?;
            return Ok(Term::Referent(thing));
        }
        if let Some(owned) = self.with_owner_from_tail(noun) {
            self.used_tails.push(self.attached[&token][0].token());
            let tails = self
                .attached
                .insert(token, self.attached[&token][1..].to_vec());
            let term = self.definite(&owned, site, role);
            self.attached.extend(tails.map(|it| (token, it)));
            return term;
        }
        let is_described =
            noun.owner.is_some() || self.attached.get(&token).is_some_and(|it| !it.is_empty());
        if is_described {
            return self.described_definite(noun, site, role);
        }
        if let Some((kind, attribute)) =
            super::nouns::extreme(&noun.nominal).or_else(|| totalled(&noun.nominal))
            && self.glossary().owned(&attribute).is_given()
            && self.implied_attribute(&noun.nominal).is_none()
            && !self.glossary().noun(&noun.nominal.whole()).is_given()
            && self.meaning.is_question
        {
            let plural = |nominal| Nominal {
                number: Number::Plural,
                ..nominal
            };
            let owner = Rc::new(Phrase::Noun(Noun::new(
                Determiner::Bare,
                plural(Nominal::empty(None, token - 1)),
            )));
            let values = Noun {
                owner: Some(owner),
                ..Noun::new(Determiner::The, plural(Nominal::of(attribute, token)))
            };
            return self.value(
                &Rc::new(Phrase::Total(kind, Rc::new(Phrase::Noun(values)), token)),
                site,
            );
        }
        let mut antecedents = self.antecedents(noun);
        if let Some(excess) = self
            .excess_spoken_of(noun)
            .filter(|_| antecedents.is_empty())
        {
            return Ok(excess);
        }
        // "The claims" are not the one claim before.
        let is_one = |term: &Term| {
            self.candidates
                .iter()
                .filter(|it| it.term == *term)
                .all(|it| it.nominal.number == Number::Singular)
        };
        if noun.nominal.number == Number::Plural
            && matches!(&antecedents[..], [only] if is_one(only))
        {
            antecedents.clear();
        }
        let is_confined = |term: &Term| self.reachable(scope).all(|it| it.term != *term);
        if !antecedents.is_empty() && antecedents.iter().all(is_confined) {
            let message = format!(
                "`the {}` is no one thing here, since those before it are counted, denied or taken one by one",
                spoken(&noun.nominal.whole())
            );
            return fault(
                token,
                message,
                "say which is meant, as in `every loan of the member`",
            );
        }
        antecedents.retain(|it| !is_confined(it));
        // A value that has been looked up twice is the same value, and is looked up again in its place.
        if let Some(again) = antecedents
            .last()
            .and_then(|it| self.look_up_again(it, &antecedents, scope, token))
        {
            return Ok(again);
        }
        if antecedents.is_empty() && matches!(noun.determiner, Determiner::Same) {
            let words = spoken(&noun.nominal.whole());
            return fault(
                token,
                format!("no {words} comes before this one, for it to be the same"),
                format!("write `the same {words} as …`"),
            );
        }
        if antecedents.is_empty() {
            let thing = self.meaning.introduce(
                site.around_total
                    .filter(|_| noun.nominal.number != Number::Plural)
                    .unwrap_or(scope),
                token,
            );
            self.meaning[thing].is_definite = true;
            self.name_kinds(thing, noun, None);
            let (is_subject, is_value) = (
                matches!(role, Role::Subject(_)),
                matches!(role, Role::Value),
            );
            self.offer(Term::Referent(thing), &noun.nominal, is_subject);
            self.pending.push(Pending::Definite {
                thing,
                noun: noun.clone(),
                is_subject,
                is_value,
            });
            return Ok(Term::Referent(thing));
        }
        let term = self.one_of(&antecedents, token);
        Ok(term
            .as_referent()
            .map_or(term.clone(), |it| self.refer_to(it, scope)))
    }

    fn owner_of_lookup(&self, term: &Term) -> Option<(&Symbol, &Term)> {
        let thing = &self.meaning[term.as_referent()?];
        self.meaning[thing.description]
            .items
            .iter()
            .find_map(|item| match item {
                Item::Said(Said {
                    word: Word::Owned(attribute),
                    arguments,
                    modifiers,
                    ..
                }) if thing.is_definite && modifiers.is_empty() => Some((attribute, &arguments[1])),
                _ => None,
            })
    }

    fn look_up_again(
        &mut self,
        last: &Term,
        all: &[Term],
        scope: ScopeId,
        token: usize,
    ) -> Option<Term> {
        let (attribute, owner) = self
            .owner_of_lookup(last)
            .filter(|_| self.is_surely_value(last))?;
        let (attribute, owner) = (attribute.clone(), owner.clone());
        let is_same = all
            .iter()
            .all(|it| self.owner_of_lookup(it) == Some((&attribute, &owner)));
        is_same.then(|| Term::Referent(self.look_up(attribute, &owner, scope, token)))
    }

    /// "The fee for a claim" as "the fee of a claim".
    fn with_owner_from_tail(&self, noun: &Noun) -> Option<Noun> {
        let Tail::Prepositional {
            preposition,
            object,
            ..
        } = self.attached.get(&noun.nominal.token)?.first()?
        else {
            return None;
        };
        let is_owner = noun.owner.is_none()
            && !object.is_moment()
            && matches!(&**preposition, "for" | "on" | "in" | "by")
            && self.glossary().owned(&noun.nominal.whole()).is_given();
        is_owner.then(|| Noun {
            owner: Some(Rc::clone(object)),
            ..noun.clone()
        })
    }

    /// "The manager of the employee", "its reviewers", "the claims that Ann submits"
    fn described_definite(&mut self, noun: &Noun, site: &mut Site, role: Role) -> Done<Term> {
        let is_plural = noun.nominal.number == Number::Plural;
        let is_single = self.glossary().owned(&noun.nominal.whole()).is_given()
            && !self.glossary().owned(&noun.nominal.whole()).is_relation;
        let is_each = is_plural
            && self.totals == 0
            && !is_single
            && !site.claims()
            && site.around_total.is_none()
            && !self
                .names_a_value(&noun.nominal.whole(), noun.nominal.gender)
                .unwrap_or(false);
        let is_asked = matches!(role, Role::Subject(Some(crate::policy::syntax::Predicate::Simple(it))) if it.objects.iter().any(|it| matches!(it.noun(), Some(it) if matches!(it.determiner, Determiner::Asked(_)))));
        let glossary = self.glossary();
        let terms = [noun.nominal.kind(), noun.nominal.whole()];
        // "The rent of Flat1 is overdue" and "forfeits their deposit" need no amount, where the policy gives none.
        let lacks_a_value = terms
            .iter()
            .all(|it| glossary.owned(it).sort().is_none() && !glossary.owned(it).is_from_cells);
        let is_spoken_of = !self.is_in_rule(site.scope)
            && matches!(role, Role::Subject(Some(it)) if !super::nouns::words_said(it).is_empty())
            || matches!(
                site.verb.as_deref(),
                Some("bear" | "cover" | "forfeit" | "lose" | "keep" | "surrender")
            );
        let is_thing = !matches!(role, Role::Value)
            && (self.names_a_value(&terms[1], noun.nominal.gender) != Some(true)
                || lacks_a_value && is_spoken_of && !self.is_surveying());
        // "Must return their badge" needs no badge to be known, where the policy has none.
        if site.mood.modal.is_some()
            && !site.mood.is_denied
            && noun.owner.is_some()
            && self.is_plain(noun)
            && !matches!(role, Role::Value)
            && terms
                .iter()
                .all(|it| !glossary.gives_owned(it) && !glossary.has_instances(it))
        {
            let is_general = noun
                .owner
                .as_ref()
                .is_some_and(|it| it.noun().is_some_and(|it| !it.is_definite()));
            let owner = if is_general {
                None
            } else {
                self.owner(noun, None, site)?
            };
            let mentions = self.mentions(site);
            return self
                .introduce(
                    &Noun {
                        determiner: Determiner::A,
                        ..noun.clone()
                    },
                    owner,
                    mentions,
                    site,
                    role,
                )
                .map(Term::Referent);
        }
        // The owner comes first, so that "every" or "no" in it takes in the whole phrase.
        let owner = self.owner(noun, None, site)?;
        // "Needs the approval of a director" cannot look up what the policy never names.
        let is_event = matches!(role, Role::Subject(Some(crate::policy::syntax::Predicate::Simple(it))) if matches!(&it.head, Head::Verb(it) if MILESTONES.has(it)));
        let is_unheard_of = (is_event || matches!(role, Role::Object(_) | Role::Oblique(_)))
            && owner.is_some()
            && !self.is_surveying()
            && glossary.has_any_instances()
            && terms.iter().all(|it| {
                !glossary.has_instances(it)
                    && glossary.owned(it).sorts.is_empty()
                    && !glossary.gives_by_verb(it)
            });
        // A fact about "the card of Ann" brings in the card, where nothing says which it is.
        let is_known = |it: &Symbol| match &owner {
            Some(Term::Named(name)) => {
                glossary.is_said_to_have(name, it)
                    || glossary.owned(it).is_from_cells
                    || glossary.owned(it).is_concluded()
            }
            Some(Term::Cell(_)) => glossary.owned(it).is_from_cells,
            _ => true,
        };
        if site.claims()
            && is_thing
            && !site.mood.is_denied
            && site.mood.modal.is_none()
            && (!self.is_in_rule(site.scope) && !terms.iter().any(is_known) || is_unheard_of)
        {
            // A serial number is no number that is serial.
            let mut nominal = (*noun.nominal).clone();
            let is_term = self.names_a_value(&terms[1], nominal.gender) == Some(true);
            nominal
                .words
                .iter_mut()
                .for_each(|it| it.is_adjective &= !is_term);
            let invented = Noun {
                determiner: Determiner::A,
                nominal: Rc::new(nominal),
                ..noun.clone()
            };
            return self
                .introduce(&invented, owner, site.scope, site, role)
                .map(Term::Referent);
        }
        let is_own = matches!(noun.owner.as_deref(), Some(Phrase::Pronoun(it, _)) if it.case == Case::Reflexive);
        let is_whose = owner
            .as_ref()
            .and_then(Term::as_referent)
            .is_some_and(|it| self.meaning[it].asked.is_some());
        // A trader answers for the damage that any one of their assistants causes.
        let is_anothers = matches!(role, Role::Agent)
            && !self.gaps.is_empty()
            && owner != site.subject
            && matches!(noun.owner.as_deref(), Some(Phrase::Pronoun(..)));
        let is_each = is_each
            && !is_own
            && !is_whose
            && !is_anothers
            && (!matches!(role, Role::Agent | Role::Oblique(_))
                || noun.owner.is_none()
                || self.meaning.is_question
                || self.choose(
                    noun.nominal.token,
                    format!(
                        "`{}` may mean every one of them, or any one",
                        self.spelling(noun.nominal.token)
                    ),
                ) == 0);
        if is_each && !is_asked && !matches!(role, Role::Value) {
            let every = Noun {
                determiner: Determiner::Every,
                ..noun.clone()
            };
            let scope = self.scope_of(&every, site, role);
            return self
                .introduce(&every, owner, scope, site, role)
                .map(Term::Referent);
        }
        let has_owner = |it: &&Term| {
            let items = it.as_referent().map_or(&[][..], |it| {
                &self.meaning[self.meaning[it].description].items
            });
            items.iter().any(|it| matches!(it, Item::Said(it) if matches!(it.word, Word::Owned(_)) && Some(&it.arguments[1]) == owner.as_ref()))
        };
        let is_plain = self.is_plain(noun) && !is_plural;
        let antecedents = self.antecedents(noun);
        let known = antecedents.iter().filter(has_owner).rfind(|it| {
            is_plain
                && !self.is_value(it)
                && self
                    .reachable(site.lookups())
                    .any(|other| other.term == **it)
        });
        if let Some(thing) = known.and_then(Term::as_referent) {
            return Ok(self.refer_to(thing, site.lookups()));
        }
        let is_fixed = !is_plural
            && site.around_total.is_some_and(|outer| {
                owner
                    .as_ref()
                    .and_then(Term::as_referent)
                    .is_none_or(|it| self.meaning.sees(outer, it))
            });
        let scope = site
            .around_total
            .filter(|_| is_fixed)
            .unwrap_or(site.lookups());
        self.introduce(noun, owner, scope, site, role)
            .map(Term::Referent)
    }
}

/// The attribute in "the total payout", and how its values are taken together.
fn totalled(nominal: &Nominal) -> Option<(TotalKind, Symbol)> {
    let kind = match &*nominal
        .words
        .first()
        .filter(|_| nominal.words.len() > 1)?
        .lemma
    {
        "total" | "combined" => TotalKind::Sum,
        "average" | "mean" => TotalKind::Average,
        _ => return None,
    };
    Some((kind, nominal.term_from(1)))
}

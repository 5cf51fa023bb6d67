//! What pronouns, variables and definite nouns refer to.

use std::rc::Rc;

use acec_drs::{Referent, Symbol, Term};

use super::arguments::Role;
use super::nouns::words_said;
use super::{Done, Interpreter, Site, fault, spoken};
use crate::lexicon::Gender;
use crate::policy::meaning::{Item, Purpose, Said, ScopeId, Word};
use crate::policy::syntax::{
    Case, Determiner, Name, Nominal, Noun, Number, Person, Phrase, Pronoun, Tail,
};

/// Something that a later word may refer to.
#[derive(Clone)]
pub(super) struct Candidate {
    term: Term,
    nominal: Rc<Nominal>,
    /// A pronoun means a subject or a thing that is ranged over before it means anything else.
    is_prominent: bool,
    /// It stands after "every", "no" or a number in a test, and is no one thing outside of that.
    pub is_confined: bool,
}

/// A thing that is known only when the whole sentence is.
pub(super) enum Pending {
    /// "The claimant", with no claimant before it.
    Definite {
        thing: Referent,
        noun: Noun,
        is_subject: bool,
        is_value: bool,
    },
    /// The owner that "the fee is $5" leaves out.
    Owner { thing: Referent, attribute: Symbol },
}

/// Whether "the order" can mean "a large purchase order".
fn matches(wanted: &Nominal, known: &Nominal) -> bool {
    let mut known_words = known.words.iter();
    !wanted.words.is_empty()
        && wanted.head() == known.head()
        && (wanted.complement.is_none() || wanted.complement == known.complement)
        && wanted
            .words
            .iter()
            .all(|it| known_words.any(|other| other.lemma == it.lemma))
}

fn agrees(pronoun: Pronoun, nominal: &Nominal) -> bool {
    let is_person = matches!(
        nominal.gender,
        Some(Gender::Human | Gender::Masculine | Gender::Feminine)
    );
    let is_thing = nominal.gender == Some(Gender::Neuter);
    match pronoun.person {
        Person::Unsaid => true,
        Person::It => !is_person && nominal.number != Number::Plural,
        Person::HeOrShe => !is_thing && nominal.number != Number::Plural,
        Person::They => !is_thing || nominal.number != Number::Singular,
    }
}

impl Interpreter<'_> {
    pub(super) fn offer(&mut self, term: Term, nominal: &Rc<Nominal>, is_prominent: bool) {
        self.candidates.push(Candidate {
            term,
            nominal: Rc::clone(nominal),
            is_prominent,
            is_confined: false,
        });
    }

    pub(super) fn offer_name(&mut self, name: &Term, token: usize, is_prominent: bool) {
        self.offer(
            name.clone(),
            &Rc::new(Nominal::empty(None, token)),
            is_prominent,
        );
    }

    pub(super) fn refer_to(&mut self, thing: Referent, scope: ScopeId) -> Term {
        self.meaning[thing].is_referred_to |= !self.meaning.sees(scope, thing);
        self.meaning.bring_into_view(thing, scope);
        Term::Referent(thing)
    }

    pub(super) fn variable(&mut self, name: &Symbol, token: usize, scope: ScopeId) -> Referent {
        let known = self
            .variables
            .iter()
            .find(|it| self.meaning[**it].variable.as_ref() == Some(name))
            .copied();
        let thing = known.unwrap_or_else(|| {
            let thing = self.meaning.introduce(scope, token);
            self.meaning[thing].variable = Some(name.clone());
            self.variables.push(thing);
            thing
        });
        self.refer_to(thing, scope);
        thing
    }

    fn reachable(&self, scope: ScopeId) -> impl Iterator<Item = &Candidate> {
        let is_seen = move |it: &Candidate| {
            it.term
                .as_referent()
                .is_none_or(|it| self.meaning.sees(scope, it))
        };
        self.candidates
            .iter()
            .filter(move |it| !it.is_confined || is_seen(it))
    }

    fn described(&self, candidate: &Term) -> String {
        let nominal = self
            .candidates
            .iter()
            .find(|it| it.term == *candidate && !it.nominal.words.is_empty());
        match (candidate, nominal) {
            (Term::Named(name), _) => name.to_string(),
            (_, Some(it)) => format!("the {}", spoken(&it.nominal.whole())),
            _ => "something else".into(),
        }
    }

    /// Makes one thing of those that a list has made of one phrase: "may read or edit a document".
    fn merge_twins(&mut self, terms: &[Term]) -> bool {
        let Some(things) = terms
            .iter()
            .map(Term::as_referent)
            .collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let is_twin = |it: &Referent| {
            self.meaning[*it].token == self.meaning[things[0]].token
                && !self.meaning[*it].is_definite
        };
        let are_twins = things.iter().all(is_twin);
        for &twin in things[1..].iter().filter(|_| are_twins) {
            (self.meaning[twin].alias, self.meaning[twin].is_referred_to) =
                (Some(terms[0].clone()), true);
            self.candidates.retain(|it| it.term != Term::Referent(twin));
        }
        are_twins
    }

    /// Takes one of several things, with a doubt between the first two.
    fn one_of(&mut self, terms: &[Term], token: usize) -> Term {
        let [first, second, ..] = terms else {
            return terms[0].clone();
        };
        if self.merge_twins(terms) {
            return first.clone();
        }
        let message = format!(
            "`{}` may mean {} or {}",
            self.spelling(token),
            self.described(first),
            self.described(second)
        );
        terms[self.choose(token, message)].clone()
    }

    pub(super) fn pronoun(
        &mut self,
        pronoun: Pronoun,
        token: usize,
        scope: ScopeId,
        role: Role,
    ) -> Done<Term> {
        let subject = self.subjects.last().cloned();
        if let Some(subject) = subject.clone().filter(|_| pronoun.case == Case::Reflexive) {
            return Ok(subject);
        }
        let is_object = matches!(role, Role::Object(_) | Role::Oblique(_) | Role::Agent);
        let is_open = |it: &&Candidate| {
            !(is_object && Some(&it.term) == subject.as_ref() || self.is_surely_value(&it.term))
        };
        let mut pool = Vec::from_iter(
            self.reachable(scope)
                .filter(is_open)
                .filter(|it| agrees(pronoun, &it.nominal)),
        );
        if pool.is_empty() {
            pool.extend(self.reachable(scope).filter(is_open));
        }
        let terms = |is_prominent: bool| {
            let mut terms = Vec::new();
            for candidate in pool.iter().filter(|it| it.is_prominent || !is_prominent) {
                terms.extend(Some(candidate.term.clone()).filter(|it| !terms.contains(it)));
            }
            terms
        };
        let (prominent, all) = (terms(true), terms(false));
        let term = match &all[..] {
            [] => return self.in_earlier_sentence(token, scope),
            [only] => only.clone(),
            _ if self.is_surveying() => {
                self.is_dependent.set(true);
                return Ok(Term::Referent(self.meaning.introduce(scope, token)));
            }
            _ => {
                let likely = self.likely(pronoun, &prominent, &all, scope, role);
                self.one_of(&likely, token)
            }
        };
        self.pronouns.push((pronoun.person, term.clone()));
        Ok(term
            .as_referent()
            .map_or(term.clone(), |it| self.refer_to(it, scope)))
    }

    /// The candidates of which the policy says what is said of the pronoun.
    fn likely(
        &self,
        pronoun: Pronoun,
        prominent: &[Term],
        all: &[Term],
        scope: ScopeId,
        role: Role,
    ) -> Vec<Term> {
        let words = match role {
            Role::Subject(Some(predicate)) => words_said(predicate),
            Role::Object(word) => vec![(word.clone(), 1)],
            Role::Owner(noun) => {
                let terms = std::iter::successors(Some(noun.clone()), |it| {
                    Some(it.split_once('-')?.1.into())
                });
                let whole = terms
                    .into_iter()
                    .find(|it| self.glossary().owned(it).is_given());
                vec![(Word::Owned(whole.unwrap_or(noun.clone())), 0)]
            }
            _ => Vec::new(),
        };
        let fits = |term: &&Term| {
            words
                .iter()
                .any(|(word, place)| self.glossary().is_said_of(word, *place, &self.kinds(term)))
        };
        let mut likely = Vec::from_iter(prominent.iter().filter(fits).cloned());
        if likely.is_empty() {
            likely.extend(all.iter().filter(fits).cloned());
        }
        let is_supported = !likely.is_empty();
        if !is_supported {
            likely = if prominent.is_empty() {
                all.to_vec()
            } else {
                prominent.to_vec()
            };
        }
        let earlier = self
            .pronouns
            .iter()
            .rev()
            .find(|it| it.0 == pronoun.person)
            .map(|it| &it.1);
        let own_subject = self
            .subjects
            .last()
            .filter(|_| pronoun.case == Case::Possessive);
        match earlier.or(own_subject).filter(|it| likely.contains(it)) {
            Some(same) => vec![same.clone()],
            // A test that nothing meets fails for each of them alike.
            None if !is_supported
                && self.meaning[scope].purpose == Purpose::Test
                && !self.is_claimed_at(scope) =>
            {
                likely[..1].to_vec()
            }
            None => likely,
        }
    }

    /// Whether a scope is the condition that holds what a claim looks up.
    fn is_claimed_at(&self, scope: ScopeId) -> bool {
        self.meaning[scope].items.is_empty()
            && self.meaning[scope]
                .parent
                .is_some_and(|it| self.is_claim(it))
            && self.last_claim.is_none()
    }

    fn in_earlier_sentence(&self, token: usize, scope: ScopeId) -> Done<Term> {
        self.is_dependent.set(true);
        match self
            .context
            .earlier_subject
            .filter(|_| !self.is_in_rule(scope))
        {
            Some(subject) => Ok(subject.clone()),
            None => fault(
                token,
                format!(
                    "`{}` refers to nothing in this sentence",
                    self.spelling(token)
                ),
                "repeat the noun, since each rule stands by itself",
            ),
        }
    }

    /// The things before that "the N" can mean. One with exactly that term hides the others.
    pub(super) fn antecedents(&self, noun: &Noun) -> Vec<Term> {
        let mut fitting = Vec::from_iter(
            self.candidates
                .iter()
                .filter(|it| matches(&noun.nominal, &it.nominal)),
        );
        // The start date is no date of the claim, so "the date" does not refer to it.
        fitting.retain(|it| {
            it.nominal.words.len() == noun.nominal.words.len()
                || !self.is_surely_value(&it.term)
                || !self.glossary().owned(&noun.nominal.whole()).is_given()
        });
        if fitting
            .iter()
            .any(|it| it.nominal.words.len() == noun.nominal.words.len())
        {
            fitting.retain(|it| it.nominal.words.len() == noun.nominal.words.len());
        }
        let mut terms = Vec::new();
        for candidate in fitting {
            terms.extend(Some(candidate.term.clone()).filter(|it| !terms.contains(it)));
        }
        terms
    }

    pub(super) fn has_antecedent(&self, noun: &Noun) -> bool {
        !self.antecedents(noun).is_empty()
    }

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
        let mut antecedents = self.antecedents(noun);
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
        let is_thing = !matches!(role, Role::Value)
            && self.names_a_value(&terms[1], noun.nominal.gender) != Some(true);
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
        let is_unheard_of = matches!(role, Role::Object(_) | Role::Oblique(_))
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
            return self
                .introduce(
                    &Noun {
                        determiner: Determiner::A,
                        ..noun.clone()
                    },
                    owner,
                    site.scope,
                    site,
                    role,
                )
                .map(Term::Referent);
        }
        let is_each = is_each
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

    /// What "another member" differs from.
    pub(super) fn other_than(&mut self, noun: &Noun, scope: ScopeId) -> Done<Term> {
        let is_person = |it: &Nominal| it.gender != Some(Gender::Neuter);
        let same = self
            .reachable(scope)
            .filter(|it| it.nominal.head() == noun.nominal.head() && !it.nominal.words.is_empty())
            .last();
        let person = || {
            self.reachable(scope).find(|it| {
                is_person(&noun.nominal)
                    && is_person(&it.nominal)
                    && !self.is_surely_value(&it.term)
            })
        };
        match same.or_else(person).map(|it| it.term.clone()) {
            Some(term) => Ok(term
                .as_referent()
                .map_or(term.clone(), |it| self.refer_to(it, scope))),
            None => {
                let noun_words = spoken(noun.nominal.head());
                fault(
                    noun.nominal.token,
                    format!("no {noun_words} comes before this one, for it to differ from"),
                    format!(
                        "write `a {noun_words}`, or bring in the first one earlier in the sentence"
                    ),
                )
            }
        }
    }

    /// The thing that "the claim" left open, when "a claim" follows it in a condition.
    pub(super) fn take_pending(&mut self, noun: &Noun, site: &Site) -> Option<Referent> {
        let is_plain = noun.amount.is_none()
            && matches!(noun.determiner, Determiner::A)
            && !site.claims()
            && site.verb.as_deref() != Some("have")
            && noun.owner.is_none();
        let is_awaited = |it: &Pending| matches!(it, Pending::Definite { noun: wanted, .. } if matches(&wanted.nominal, &noun.nominal));
        let position = self
            .pending
            .iter()
            .position(is_awaited)
            .filter(|_| is_plain && self.has_provisos)?;
        let Pending::Definite { thing, .. } = self.pending.remove(position) else {
            unreachable!("a definite is awaited")
        };
        self.refer_to(thing, site.scope);
        self.meaning[thing].is_definite = false;
        let (tails, description) = (
            self.attached.remove(&noun.nominal.token),
            self.meaning[thing].description,
        );
        self.describe(
            &Term::Referent(thing),
            noun,
            None,
            &mut Site::new(description),
        )
        .ok()?;
        self.attached
            .extend(tails.map(|it| (noun.nominal.token, it)));
        Some(thing)
    }

    /// Says what each definite noun with no antecedent is: an attribute of a thing in the sentence,
    /// any thing of its kind, or one particular thing.
    pub(super) fn settle_definites(&mut self) -> Done {
        let mut all = std::mem::take(&mut self.pending);
        // An attribute may belong to a thing that is itself still open.
        all.sort_by_key(|it| match it {
            Pending::Definite { noun, .. } => usize::from(
                self.implied_attribute(&noun.nominal)
                    .is_some_and(|it| !self.glossary().has_instances(&it.0)),
            ),
            Pending::Owner { .. } => 2,
        });
        for pending in all {
            match pending {
                Pending::Definite {
                    thing,
                    noun,
                    is_subject,
                    is_value,
                } => self.settle(thing, &noun, is_subject, is_value)?,
                Pending::Owner { thing, attribute } => self.settle_owner(thing, &attribute)?,
            }
        }
        Ok(())
    }

    /// The things of the sentence that the policy gives an attribute, the likeliest first.
    fn owners(&self, thing: Referent, attribute: &Symbol) -> Vec<Term> {
        let (word, mut owners) = (Word::Owned(attribute.clone()), Vec::new());
        let is_given = self.glossary().owned(attribute).is_given();
        let others = self
            .reachable(self.meaning[thing].description)
            .filter(|it| it.term != Term::Referent(thing));
        for candidate in others.filter(|it| {
            is_given
                && self
                    .glossary()
                    .may_be_said_of(&word, 0, &self.kinds(&it.term))
        }) {
            let is_open = candidate
                .term
                .as_referent()
                .is_none_or(|it| !self.meaning[self.meaning[it].description].items.is_empty());
            owners.extend(
                Some(candidate).filter(|_| is_open && !self.is_surely_value(&candidate.term)),
            );
        }
        if owners.iter().any(|it| it.is_prominent) {
            owners.retain(|it| it.is_prominent);
        }
        if owners
            .iter()
            .any(|it| self.glossary().is_said_of(&word, 0, &self.kinds(&it.term)))
        {
            owners.retain(|it| self.glossary().is_said_of(&word, 0, &self.kinds(&it.term)));
        }
        let mut terms = Vec::from_iter(owners.into_iter().map(|it| it.term.clone()));
        terms.dedup();
        terms
    }

    fn settle(&mut self, thing: Referent, noun: &Noun, is_subject: bool, is_value: bool) -> Done {
        let (glossary, token, description) = (
            self.glossary(),
            noun.nominal.token,
            self.meaning[thing].description,
        );
        let (whole, kind) = (noun.nominal.whole(), noun.nominal.kind());
        let implied = self.implied_attribute(&noun.nominal);
        let attribute = implied.as_ref().map_or(&kind, |it| &it.0);
        let shortened = implied
            .as_ref()
            .filter(|it| it.0 != whole)
            .map(|it| Noun::new(Determiner::The, Nominal::of(it.0.clone(), token)));
        let noun = shortened.as_ref().unwrap_or(noun);
        let owners = self.owners(thing, attribute);
        let is_value = is_value || self.meaning[thing].sort.is_some();
        let is_kind = glossary.noun(&kind).has_instances
            || glossary.noun(&whole).is_given()
                && (is_value
                    || self.meaning[description]
                        .parent
                        .is_some_and(|it| !self.is_condition_of_claim(it)));
        let mut owner = None;
        if !owners.is_empty() {
            let message = || {
                format!(
                    "`the {}` may be that of {} or of {}",
                    spoken(&whole),
                    self.described(&owners[0]),
                    self.described(&owners[1])
                )
            };
            let choice = if owners.len() > 1 {
                self.choose(token, message())
            } else {
                0
            };
            owner = Some(
                owners[choice]
                    .as_referent()
                    .map_or(owners[choice].clone(), |it| self.refer_to(it, description)),
            );
        } else if let Some((_, kind)) = implied.as_ref().filter(|_| {
            is_value
                && !is_kind
                && !self.meaning.is_question
                && self.candidates.iter().all(|it| {
                    !it.is_prominent
                        || self.is_surely_value(&it.term)
                        || it.term == Term::Referent(thing)
                })
        }) {
            let implied = *self
                .implied_owner
                .get_or_insert_with(|| self.meaning.introduce(description, token));
            if let Some(kind) = kind
                .clone()
                .filter(|_| self.meaning[implied].kinds.is_empty())
            {
                self.meaning[implied].kinds.push(kind.clone());
                self.meaning.say(
                    self.meaning[implied].description,
                    Said::new(Word::Noun(kind), vec![Term::Referent(implied)], token),
                );
            }
            owner = Some(self.refer_to(implied, description));
        } else if glossary.owned(attribute).is_given()
            && !is_kind
            && (is_value
                || glossary.owned(attribute).has_instances
                    && !is_subject
                    && self.meaning.things.len() > 1)
        {
            let words = spoken(&whole);
            return fault(
                token,
                format!("it is not clear whose {words} this is"),
                format!("write `the {words} of …`"),
            );
        } else if !(is_value
            || is_kind
            || glossary.has_instances(&kind) && is_subject
            || noun.nominal.number == Number::Plural && glossary.has_instances(&kind))
        {
            if super::nouns::extreme(&noun.nominal).is_some() {
                return fault(
                    token,
                    format!(
                        "it is not clear among which things this is `the {}`",
                        spoken(&whole)
                    ),
                    "compare an attribute, as in `the candidate with the highest number of votes`",
                );
            }
            self.meaning[thing].kinds = vec![whole.clone()];
            self.meaning[thing].alias = Some(Term::Named(whole));
            return Ok(());
        }
        let is_ranged_over = self.meaning[description]
            .parent
            .is_some_and(|it| self.is_condition_of_claim(it));
        let is_bound = self.meaning[thing].is_referred_to
            || is_subject
            || is_value
            || noun.nominal.number == Number::Plural;
        if owner.is_none()
            && is_ranged_over
            && !is_bound
            && glossary.noun(&kind).instances.len() > 1
            && self.is_in_rule(description)
            && !self.has_provisos
        {
            let words = spoken(&whole);
            return fault(
                token,
                format!("the policy has more than one {words}, and it is not clear which this is"),
                format!("write `every {words}`, `a {words}`, or `the {words} of …`"),
            );
        }
        if owner.is_none()
            && !is_value
            && glossary.noun(&kind).instances.len() > 1
            && let Some(topic) = self.untied_topic(thing)
        {
            self.tie(thing, &kind, topic)?;
        }
        self.meaning[thing].kinds.clear();
        self.name_kinds(thing, noun, owner.as_ref());
        self.describe(
            &Term::Referent(thing),
            noun,
            owner,
            &mut Site::new(description),
        )
    }

    /// The first thing of a kind that the sentence ranges over.
    pub(super) fn topic(&self) -> Option<Referent> {
        let things = self
            .candidates
            .iter()
            .filter(|it| it.is_prominent && !it.is_confined)
            .filter_map(|it| it.term.as_referent());
        things.into_iter().find(|it| {
            !self.meaning[*it].is_definite
                && self.meaning[*it]
                    .kinds
                    .first()
                    .is_some_and(|it| self.glossary().has_instances(it))
        })
    }

    fn is_condition_of_claim(&self, scope: ScopeId) -> bool {
        self.meaning[scope]
            .parent
            .is_some_and(|it| self.is_claim(it))
    }

    fn settle_owner(&mut self, thing: Referent, attribute: &Symbol) -> Done {
        let (token, description) = (self.meaning[thing].token, self.meaning[thing].description);
        let mut owners = self.owners(thing, attribute);
        if owners.is_empty() {
            let prominent = self
                .reachable(description)
                .filter(|it| it.is_prominent && !self.is_surely_value(&it.term));
            owners.extend(prominent.map(|it| it.term.clone()).take(1));
        }
        owners.extend(
            self.implied_owner
                .filter(|_| owners.is_empty())
                .map(Term::Referent),
        );
        let words = spoken(attribute);
        if owners.is_empty() {
            return fault(
                token,
                format!("it is not clear whose {words} this is"),
                format!("write `the {words} of …`"),
            );
        }
        let owner = self.one_of(&owners, token);
        let owner = owner
            .as_referent()
            .map_or(owner.clone(), |it| self.refer_to(it, description));
        self.meaning[thing].alias = Some(owner);
        Ok(())
    }
}

//! What pronouns, variables and definite nouns refer to.

use std::rc::Rc;

use acec_drs::{Referent, Symbol, Term};

use super::arguments::Role;
use super::nouns::words_said;
use super::{Done, Interpreter, fault, spoken};
use crate::lexicon::Gender;
use crate::policy::meaning::{Purpose, ScopeId, Word};
use crate::policy::syntax::{Case, Determiner, Nominal, Noun, Number, Person, Pronoun};

/// Something that a later word may refer to.
#[derive(Clone)]
pub(super) struct Candidate {
    pub term: Term,
    pub nominal: Rc<Nominal>,
    /// A pronoun means a subject or a thing that is ranged over before it means anything else.
    pub is_prominent: bool,
    /// It stands after "every", "no" or a number in a test, and is no one thing outside of that.
    pub is_confined: bool,
}

/// Whether "the order" can mean "a large purchase order".
pub(super) fn matches(wanted: &Nominal, known: &Nominal) -> bool {
    let mut known_words = known.words.iter();
    !wanted.words.is_empty()
        && wanted.head() == known.head()
        && (wanted.complement.is_none() || wanted.complement == known.complement)
        && wanted
            .words
            .iter()
            .filter(|it| !it.is_adjective || !matches!(&*it.lemma, "whole" | "entire"))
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

    pub(super) fn reachable(&self, scope: ScopeId) -> impl Iterator<Item = &Candidate> {
        let is_seen = move |it: &Candidate| {
            it.term
                .as_referent()
                .is_none_or(|it| self.meaning.sees(scope, it))
        };
        self.candidates
            .iter()
            .filter(move |it| !it.is_confined || is_seen(it))
    }

    pub(super) fn described(&self, candidate: &Term) -> String {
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
    pub(super) fn one_of(&mut self, terms: &[Term], token: usize) -> Term {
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
        if let Some(subject) = self
            .reflexive(role)
            .filter(|_| pronoun.case == Case::Reflexive)
        {
            return Ok(subject);
        }
        let is_object = matches!(role, Role::Object(_) | Role::Oblique(_) | Role::Agent);
        let is_open = |it: &&Candidate| {
            !(Some(&it.term) == self.excepted.as_ref()
                || is_object && Some(&it.term) == subject.as_ref()
                || self.is_surely_value(&it.term))
        };
        let mut pool = Vec::from_iter(
            self.reachable(scope)
                .filter(is_open)
                .filter(|it| agrees(pronoun, &it.nominal)),
        );
        if pool.is_empty() {
            pool.extend(self.reachable(scope).filter(is_open));
        }
        // A grantee may be a firm, whatever the word's usual gender.
        let is_firm = |it: &&Candidate| {
            it.is_prominent
                && it.nominal.number == Number::Singular
                && !agrees(pronoun, &it.nominal)
        };
        if let (Person::It, Role::Owner(noun), false) = (
            pronoun.person,
            role,
            pool.iter()
                .any(|it| it.is_prominent && self.is_positive(it, scope)),
        ) {
            let has = |it: &&Candidate| {
                self.is_surveying()
                    || self.glossary().is_said_of(
                        &Word::Owned(noun.clone()),
                        0,
                        &self.kinds(&it.term),
                    )
            };
            pool.extend(
                self.reachable(scope)
                    .filter(is_open)
                    .filter(is_firm)
                    .filter(has),
            );
            pool.dedup_by_key(|it| it.term.clone());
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

    /// Whether a thing is there, and does not only stand under "not" or "or".
    fn is_positive(&self, candidate: &Candidate, scope: ScopeId) -> bool {
        candidate
            .term
            .as_referent()
            .is_none_or(|it| self.meaning.sees(scope, it))
    }

    /// The nearest subject that can have the thing: the manager, in "may approve claims made by their own staff".
    fn reflexive(&self, role: Role) -> Option<Term> {
        let subjects = Vec::from_iter(
            self.subjects
                .iter()
                .rev()
                .filter(|it| Some(*it) != self.excepted.as_ref()),
        );
        let can_have = |it: &&&Term| matches!(role, Role::Owner(noun) if self.glossary().is_said_of(&Word::Owned(noun.clone()), 0, &self.kinds(it)));
        let is_person = |term: &&&Term| {
            matches!(role, Role::Owner(_))
                && self.candidates.iter().any(|it| {
                    it.term == ***term && it.nominal.gender.is_some_and(|it| it != Gender::Neuter)
                })
        };
        subjects
            .iter()
            .find(can_have)
            .or(subjects.iter().find(is_person))
            .or(subjects.first())
            .map(|it| (*it).clone())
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
            .iter()
            .rfind(|it| Some(*it) != self.excepted.as_ref())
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
            .earlier
            .subject
            .as_ref()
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
        // "The first player" and "the other player", after two players.
        if let ([], [which, _]) = (&fitting[..], &noun.nominal.words[..])
            && matches!(
                &*which.lemma,
                "first" | "second" | "other" | "former" | "latter"
            )
        {
            let plain = Noun::new(
                Determiner::The,
                Nominal {
                    words: noun.nominal.words[1..].to_vec(),
                    ..(*noun.nominal).clone()
                },
            );
            if let [first, second] = &self.antecedents(&plain)[..] {
                return vec![
                    if matches!(&*which.lemma, "first" | "former") {
                        first
                    } else {
                        second
                    }
                    .clone(),
                ];
            }
        }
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
        if fitting
            .iter()
            .any(|it| it.nominal.number == Number::Singular)
            && noun.nominal.number == Number::Singular
        {
            fitting.retain(|it| it.nominal.number != Number::Plural);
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
}

//! What a noun phrase says of its thing.

use std::rc::Rc;

use acec_drs::{Comparison, Referent, Symbol, Term, TotalKind};

use super::arguments::Role;
use super::verbs::{have, word_of};
use super::{Done, Gap, Interpreter, Mood, Site, fault, spoken};
use crate::lexicon::Gender;
use crate::policy::glossary::broader_term;
use crate::policy::meaning::{Item, Purpose, Said, ScopeId, Sort, Style, Word};
use crate::policy::syntax::{
    Determiner, Head, Joiner, Nominal, Noun, Phrase, Predicate, Simple, Tail, TermWord,
};
use crate::policy::words::classes::RANKING;

fn adjective(word: &TermWord, subject: &Term, token: usize) -> Said {
    Said {
        verb: word.verb.clone(),
        ..Said::new(
            Word::Adjective(word.lemma.clone()),
            vec![subject.clone()],
            token,
        )
    }
}

/// The age in "17-year-old".
fn age_in(word: &str) -> Option<Term> {
    let (count, unit) = word
        .strip_suffix('s')
        .unwrap_or(word)
        .strip_suffix("-old")?
        .rsplit_once('-')?;
    let count = count
        .parse()
        .ok()
        .or_else(|| crate::policy::words::classes::number_in_words(count))?;
    matches!(unit, "year" | "month" | "week" | "day")
        .then(|| Term::Number(usize::into(count), Some(unit.into())))
}

/// The attribute in "the highest amount", and which end of it is meant.
pub(super) fn extreme(nominal: &Nominal) -> Option<(TotalKind, Symbol)> {
    let kind = match &*nominal
        .words
        .first()
        .filter(|_| nominal.words.len() > 1)?
        .lemma
    {
        "highest" | "largest" | "greatest" | "latest" | "longest" | "biggest" | "most" => {
            TotalKind::Maximum
        }
        "lowest" | "smallest" | "earliest" | "shortest" | "fewest" | "least" => TotalKind::Minimum,
        _ => return None,
    };
    Some((kind, nominal.term_from(1)))
}

impl Interpreter<'_> {
    /// Says that a term is what a noun phrase describes.
    pub(super) fn classify(&mut self, subject: &Term, noun: &Noun, site: &mut Site) -> Done {
        // A child of a veteran is no child of every veteran.
        let is_some = |it: &&Rc<Phrase>| {
            site.claims()
                && it
                    .noun()
                    .is_some_and(|it| matches!(it.determiner, Determiner::A | Determiner::Bare))
        };
        let owner = match noun.owner.as_ref().filter(is_some) {
            Some(owner) => Some(self.argument(owner, site, Role::Oblique("of"))?),
            None => self.owner(noun, None, site)?,
        };
        if let Some(thing) = subject
            .as_referent()
            .filter(|it| self.meaning[*it].kinds.is_empty())
        {
            self.name_kinds(thing, noun, owner.as_ref());
            self.offer(subject.clone(), &noun.nominal, true);
        } else if self.meaning[site.scope].purpose == Purpose::Test {
            self.offer(subject.clone(), &noun.nominal, false);
        }
        if let Some(Phrase::Variable(name, token)) = noun.label.as_deref() {
            let variable = self.variable(name, *token, site.lookups());
            self.identify(subject, Term::Referent(variable), site, *token);
        }
        self.describe(subject, noun, owner, site)
    }

    /// "A doctor's note" as one term, where it is no note of some doctor.
    pub(super) fn classifying(&self, noun: &Noun, is_had: bool) -> Option<Noun> {
        let owner = noun.owner.as_deref().and_then(Phrase::noun)?;
        let is_genitive = matches!(owner.determiner, Determiner::A)
            && owner.nominal.token < noun.nominal.token
            && !owner.nominal.words.is_empty()
            && owner.owner.is_none();
        let is_of_one = || {
            self.glossary().has_instances(&owner.nominal.kind())
                && self.glossary().is_said_of(
                    &Word::Owned(noun.nominal.whole()),
                    0,
                    &[owner.nominal.kind()],
                )
        };
        let words = owner
            .nominal
            .words
            .iter()
            .chain(&noun.nominal.words)
            .cloned()
            .collect();
        let later = &self.context.words[noun.nominal.token..];
        let is_referred_to = later
            .windows(2)
            .any(|it| &*it[0].spelling == "the" && *it[1].spelling == *owner.nominal.head());
        (is_genitive
            && !is_referred_to
            && (is_had || self.glossary().has_any_instances() && !is_of_one()))
        .then(|| {
            Noun::new(
                Determiner::A,
                Nominal {
                    words,
                    ..(*noun.nominal).clone()
                },
            )
        })
    }

    /// The owner that a noun has after "of", or else the one that is given.
    pub(super) fn owner(
        &mut self,
        noun: &Noun,
        given: Option<Term>,
        site: &mut Site,
    ) -> Done<Option<Term>> {
        match &noun.owner {
            Some(owner) if given.is_none() => self
                .argument(owner, site, Role::Owner(&noun.nominal.whole()))
                .map(Some),
            _ => Ok(given),
        }
    }

    /// How many words at the front of a term are adjectives of their own. An attribute has none:
    /// the gross income is no income that is gross.
    fn separable(&self, noun: &Noun, is_owned: bool) -> usize {
        let (nominal, adjectives) = (&noun.nominal, noun.nominal.adjectives());
        if adjectives == 0 || !is_owned && !noun.is_definite() {
            return adjectives;
        }
        // The primary owner of one file need not be that of another.
        if let Some(role) = nominal.words[..adjectives]
            .iter()
            .position(|it| is_owned && RANKING.has(&it.lemma))
        {
            return role;
        }
        let glossary = self.glossary();
        let is_given = |term: &Symbol| {
            glossary.owned(term).is_given() || !is_owned && glossary.noun(term).is_given()
        };
        let is_thing = glossary.has_instances(&nominal.kind())
            || !noun.is_definite()
            || nominal.words.iter().any(|it| !it.alternatives.is_empty());
        (0..adjectives)
            .find(|it| is_given(&nominal.term_from(*it)))
            .unwrap_or(if is_thing { adjectives } else { 0 })
    }

    pub(super) fn name_kinds(&mut self, thing: Referent, noun: &Noun, owner: Option<&Term>) {
        if !noun.nominal.words.is_empty() {
            let kind = noun
                .nominal
                .term_from(self.separable(noun, owner.is_some()));
            self.meaning[thing].kinds.push(kind);
        }
    }

    /// Adds the noun, the adjectives and the tails.
    pub(super) fn describe(
        &mut self,
        subject: &Term,
        noun: &Noun,
        owner: Option<Term>,
        site: &mut Site,
    ) -> Done {
        let (nominal, token) = (&noun.nominal, noun.nominal.token);
        let mut tails = self.attached.get(&token).cloned().unwrap_or_default();
        let glossary = self.context.glossary;
        let is_unused = |it: &Self| {
            owner.is_none()
                && !it.glossary().noun(&nominal.kind()).is_given()
                && !it.glossary().owned(&nominal.kind()).is_given()
        };
        // "The date on which it was issued" is no thing of a kind.
        let is_placeholder = noun.is_definite()
            && !tails.is_empty()
            && nominal.words.len() == 1
            && matches!(nominal.head(), "date" | "day" | "time" | "amount")
            && owner.is_none();
        // Nor is "a person who …", where the policy calls nobody a person.
        let is_placeholder = is_placeholder
            || nominal.words.len() == 1
                && matches!(nominal.head(), "person" | "people" | "individual")
                && !self.is_claim(site.scope)
                && is_unused(self);
        let as_adjective = Word::Adjective(if nominal.words.len() > 1 {
            nominal.whole()
        } else {
            "".into()
        });
        if let Some(age) = age_in(&nominal.whole()) {
            self.say_age(subject, age, token, site);
        } else if nominal.words.len() > 1
            && !self.is_claim(site.scope)
            && is_unused(self)
            && glossary.uses(&as_adjective).is_given()
        {
            // A fact has said "is electrical work", with no article.
            self.say(Said::new(as_adjective, vec![subject.clone()], token), site);
        } else if !nominal.words.is_empty() && !is_placeholder {
            let adjectives = self.separable(noun, owner.is_some());
            let said = |term: Symbol| match &owner {
                Some(owner) => Said::new(
                    Word::Owned(term),
                    vec![subject.clone(), owner.clone()],
                    token,
                ),
                None => Said::new(Word::Noun(term), vec![subject.clone()], token),
            };
            let mut main = said(nominal.term_from(adjectives));
            self.meaning.people.extend(
                (nominal.gender != Some(Gender::Neuter)).then(|| main.word.lemma().clone()),
            );
            // "The wages of Ann in 2017" are those that are given for 2017.
            let is_given_with = |it: &mut Tail| {
                self.times(&main.word, it)
                    || owner.is_some()
                        && matches!(it, Tail::Prepositional { preposition, .. } if self.glossary().uses(&main.word).is_given_with(preposition))
            };
            for tail in Vec::from_iter(tails.extract_if(.., is_given_with)) {
                self.modify(&mut main, &tail, site)?;
            }
            let broader =
                std::iter::successors(broader_term(main.word.lemma()), |it| broader_term(it));
            let entailed = Vec::from_iter(broader.map(|it| Said {
                style: Style::Entailed,
                ..said(it)
            }));
            self.say(main, site);
            entailed.into_iter().for_each(|it| self.say(it, site));
            for word in &nominal.words[..adjectives] {
                let sides = Vec::from_iter([word].into_iter().chain(&word.alternatives));
                let is_contrast = |it: &TermWord| {
                    it.lemma.rsplit('-').next() == word.lemma.rsplit('-').next()
                        || it.lemma.ends_with(&*word.lemma)
                        || it.verb.is_none() && word.verb.is_none()
                };
                if word.is_listed && !word.alternatives.iter().all(is_contrast) {
                    self.warn(token, "this is read as speaking of all that are either of these, and not only of those that are both".into(), "write `or`, or `that are … and …`".into());
                }
                let joiner = if sides.len() > 1 {
                    Joiner::Or
                } else {
                    Joiner::And
                };
                self.each(joiner, &sides, site.scope, |it, word, scope| {
                    let mut site = Site {
                        scope,
                        ..site.clone()
                    };
                    match age_in(&word.lemma) {
                        Some(age) => it.say_age(subject, age, token, &mut site),
                        None => it.say(adjective(word, subject, token), &mut site),
                    }
                    Ok(())
                })?;
            }
        }
        if nominal.words[self
            .separable(noun, owner.is_some())
            .min(nominal.words.len())..]
            .iter()
            .any(|it| !it.alternatives.is_empty())
        {
            return fault(
                token,
                "`or` stands inside a term here",
                "repeat the noun after each of the words that `or` joins",
            );
        }
        let mood = Mood {
            modal: site.mood.modal,
            is_denied: false,
        };
        if let Some(amount) = &noun.amount {
            let is_counted = amount
                .noun()
                .is_some_and(|it| matches!(it.determiner, Determiner::Count(_)));
            let predicate = if is_counted {
                have(amount)
            } else {
                Simple::is(Rc::clone(amount)).into()
            };
            self.about(subject.clone(), &predicate, site.scope, mood)?;
        }
        tails
            .iter()
            .try_for_each(|tail| self.restrict(subject, tail, site.scope, mood))
    }

    fn say_age(&mut self, subject: &Term, age: Term, token: usize, site: &mut Site) {
        let said = Said::new(Word::Owned("age".into()), vec![age, subject.clone()], token);
        self.say_attribute(
            Said {
                sort: Some(Sort::Duration),
                style: Style::Attribute,
                ..said
            },
            site,
        );
    }

    /// Adds the tails at a token to the description of a thing that is already there.
    pub(super) fn describe_further(&mut self, thing: Referent, token: usize) -> Done {
        let (tails, description) = (
            self.attached.get(&token).cloned().unwrap_or_default(),
            self.meaning[thing].description,
        );
        tails.iter().try_for_each(|tail| {
            self.restrict(&Term::Referent(thing), tail, description, Mood::default())
        })
    }

    pub(super) fn restrict(
        &mut self,
        subject: &Term,
        tail: &Tail,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        self.used_tails.push(tail.token());
        let Tail::Relative(relative, _) = tail else {
            return self.about(subject.clone(), &predicate_of(tail), scope, mood);
        };
        self.gaps.push(Gap::Thing(subject.clone()));
        let outer = self.excepted.clone();
        self.excepted = relative.is_exception.then(|| subject.clone());
        let done = self.clause(&relative.clause, scope, Mood::default());
        self.excepted = outer;
        self.gaps.pop();
        done
    }

    /// Brings in the value of an attribute.
    pub(super) fn look_up(
        &mut self,
        attribute: Symbol,
        owner: &Term,
        scope: ScopeId,
        token: usize,
    ) -> Referent {
        let value = self.meaning.introduce(scope, token);
        (self.meaning[value].kinds, self.meaning[value].is_definite) =
            (vec![attribute.clone()], true);
        let description = self.meaning[value].description;
        if let Some(owner) = owner.as_referent() {
            self.meaning.bring_into_view(owner, description);
        }
        self.meaning.say(
            description,
            Said::new(
                Word::Owned(attribute),
                vec![Term::Referent(value), owner.clone()],
                token,
            ),
        );
        value
    }

    /// "Has the highest amount", among the things that are described as its subject is. Tells
    /// whether the noun is of that form.
    pub(super) fn is_extreme_in(&mut self, subject: &Term, noun: &Noun, site: &Site) -> Done<bool> {
        let Some((kind, attribute)) =
            extreme(&noun.nominal).filter(|_| noun.is_definite() && !site.claims())
        else {
            return Ok(false);
        };
        self.be_extreme(subject, kind, attribute, site.scope, noun.nominal.token)
            .map(|()| true)
    }

    pub(super) fn be_extreme(
        &mut self,
        subject: &Term,
        kind: TotalKind,
        attribute: Symbol,
        scope: ScopeId,
        token: usize,
    ) -> Done {
        let described = subject
            .as_referent()
            .map(|it| self.meaning[self.meaning[it].description].items.clone());
        let described = described.unwrap_or_else(|| {
            Vec::from_iter(self.kinds(subject).first().map(|it| {
                Item::Said(Said::new(
                    Word::Noun(it.clone()),
                    vec![subject.clone()],
                    token,
                ))
            }))
        });
        let over = self.meaning.open(scope, Purpose::Test);
        let rival = self.meaning.introduce(over, token);
        self.meaning[rival].kinds = self.kinds(subject);
        for item in described {
            match item {
                Item::Said(mut said) if said.mentions.is_none() => {
                    said.arguments
                        .iter_mut()
                        .filter(|it| **it == *subject)
                        .for_each(|it| *it = Term::Referent(rival));
                    self.meaning.say(self.meaning[rival].description, said);
                }
                Item::Thing(_) => {}
                // The scope that is being filled says nothing yet.
                Item::Rule { .. } | Item::Generic { .. } => {}
                _ => {
                    return fault(
                        token,
                        format!(
                            "it is not clear among which things the {} is compared",
                            spoken(&attribute)
                        ),
                        "give those things a term of their own in another sentence",
                    );
                }
            }
        }
        let of = self.measure(&attribute, &Term::Referent(rival), over, token);
        let (own, result) = (
            self.measure(&attribute, subject, scope, token),
            self.meaning.introduce(scope, token),
        );
        self.meaning[scope].items.push(Item::Total {
            result,
            kind,
            of,
            over,
        });
        self.meaning.compare(
            scope,
            Term::Referent(own),
            Comparison::Equal,
            Term::Referent(result),
            token,
        );
        Ok(())
    }

    /// The value of an attribute, or for "the most orders" the number of them.
    fn measure(
        &mut self,
        attribute: &Symbol,
        owner: &Term,
        scope: ScopeId,
        token: usize,
    ) -> Referent {
        let counted = self.counting_attribute(owner, &Nominal::of(attribute.clone(), usize::MAX));
        if counted.is_some()
            || !self.glossary().has_instances(attribute)
            || self.names_a_value(attribute, None) == Some(true)
        {
            return self.look_up(counted.unwrap_or(attribute.clone()), owner, scope, token);
        }
        let result = self.meaning.introduce(scope, token);
        let description = self.meaning[result].description;
        let over = self.meaning.open(description, Purpose::Test);
        let of = self.look_up(attribute.clone(), owner, over, token);
        self.meaning[of].is_definite = false;
        self.meaning[description].items.push(Item::Total {
            result,
            kind: TotalKind::Number,
            of,
            over,
        });
        result
    }

    /// "The eldest child of Ann"
    pub(super) fn superlative(&mut self, noun: &Noun, site: &mut Site, role: Role) -> Done<Term> {
        let Determiner::Superlative(kind, scale) = noun.determiner else {
            unreachable!("the noun has a superlative")
        };
        let plain = Noun {
            determiner: Determiner::A,
            ..noun.clone()
        };
        let thing = self.introduce(&plain, None, site.lookups(), site, role)?;
        let (term, token) = (Term::Referent(thing), noun.nominal.token);
        let attribute = self.measuring_attribute(&term, scale, None, token)?;
        self.be_extreme(
            &term,
            kind,
            attribute,
            self.meaning[thing].description,
            token,
        )?;
        Ok(term)
    }
}

/// What a tail that is no relative clause says of its noun.
pub(super) fn predicate_of(tail: &Tail) -> Rc<Predicate> {
    match tail {
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if &**preposition == "with" => have(object),
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if &**preposition == "without" => Rc::new(Predicate::Not(have(object))),
        Tail::Measure(measure, _) => Simple::is(Rc::clone(measure)).into(),
        Tail::Adverb(word, token) => Simple::new(Head::Adjective(word.clone()), *token).into(),
        _ => Simple {
            tails: vec![tail.clone()],
            ..Simple::new(Head::Placed, tail.token())
        }
        .into(),
    }
}

/// The words that a predicate says of its subject, each with the subject's place in it.
pub(super) fn words_said(predicate: &Predicate) -> Vec<(Word, usize)> {
    match predicate {
        Predicate::Simple(simple) => {
            let noun = simple
                .objects
                .first()
                .and_then(|it| it.noun())
                .filter(|it| !it.nominal.words.is_empty());
            let mut words = Vec::from_iter(word_of(simple).map(|it| (it, 0)));
            match (&simple.head, noun) {
                (Head::Verb(verb), Some(noun)) if &**verb == "have" => {
                    let terms = [
                        noun.nominal.whole(),
                        noun.nominal.kind(),
                        super::attributes::number_of(&noun.nominal),
                    ];
                    words = terms.map(|it| (Word::Owned(it), 0)).into();
                }
                (Head::Is, Some(noun)) => {
                    let adjectives = noun.nominal.words[..noun.nominal.adjectives()].iter();
                    words.extend(adjectives.map(|it| (Word::Adjective(it.lemma.clone()), 0)));
                    words.push((Word::Noun(noun.nominal.kind()), 0));
                }
                (Head::Passive(verb), _) => words.push((Word::Verb(verb.clone()), 1)),
                _ => {}
            }
            words
        }
        Predicate::Joined(_, predicates) => {
            predicates.iter().flat_map(|it| words_said(it)).collect()
        }
        Predicate::Mixed(_, [inner, _])
        | Predicate::Not(inner)
        | Predicate::Unprovable(inner)
        | Predicate::Modal(_, inner)
        | Predicate::Former(_, inner) => words_said(inner),
        Predicate::Defined(_) => Vec::new(),
    }
}

//! Clauses with their subjects.

use super::arguments::Role;
use super::statements::all_but;
use super::{Done, Gap, Interpreter, Mood, Site, fault};
use crate::policy::meaning::{Item, Purpose, ScopeId, Word};
use crate::policy::syntax::{
    Auxiliary, Clause, Determiner, Head, Joiner, Noun, Number, Phrase, Predicate, Simple, Tail,
};
use crate::policy::words::classes::MUTUAL;
use acec_drs::{Comparison, Symbol, Term, with_stack};
use std::rc::Rc;

impl Interpreter<'_> {
    pub(super) fn clause(&mut self, clause: &Clause, scope: ScopeId, mood: Mood) -> Done {
        with_stack(|| match clause {
            Clause::Simple(subject, predicate) => {
                self.simple_clause(subject, predicate, scope, mood)
            }
            Clause::Exists(thing) => self.exists(thing, scope),
            Clause::Joined(joiner, clauses) => {
                self.each(*joiner, clauses, scope, |it, clause, scope| {
                    it.clause(clause, scope, mood)
                })
            }
            Clause::Apart(clauses) => clauses.iter().try_for_each(|clause| {
                let known = self.candidates.len();
                self.last_claim = None;
                self.clause(clause, scope, mood)?;
                if !self.has_provisos {
                    self.settle_definites()?;
                }
                self.candidates.truncate(known);
                Ok(())
            }),
            Clause::Mixed(token, groupings) => {
                let choice = self.mixed(*token);
                self.clause(&groupings[choice], scope, mood)
            }
            Clause::Fronted(phrase, inner) => {
                self.gaps.push(Gap::Fronted(Rc::clone(phrase)));
                let done = self.clause(inner, scope, mood);
                self.gaps.pop();
                done
            }
            Clause::False(inner)
                if self.is_claim(scope)
                    || matches!(&**inner, Clause::Simple(_, it) if matches!(**it, Predicate::Modal(..))) =>
            {
                self.clause(
                    inner,
                    scope,
                    Mood {
                        is_denied: !mood.is_denied,
                        ..mood
                    },
                )
            }
            Clause::False(inner) => {
                let scope = self.meaning.enter(scope, Purpose::Test, Item::Denied);
                self.clause(inner, scope, mood)
            }
            Clause::Unprovable(inner) => {
                let scope = self.meaning.enter(scope, Purpose::Test, Item::Unprovable);
                self.clause(inner, scope, mood)
            }
        })
    }

    pub(super) fn mixed(&mut self, token: usize) -> usize {
        self.choose(
            token,
            "`and` and `or` stand side by side here, and either could join first".into(),
        )
    }

    /// Interprets each item in the scope, or in a side of its own after "or".
    pub(super) fn each<T>(
        &mut self,
        joiner: Joiner,
        items: &[T],
        scope: ScopeId,
        mut one: impl FnMut(&mut Self, &T, ScopeId) -> Done,
    ) -> Done {
        if joiner == Joiner::And {
            return items.iter().try_for_each(|item| one(self, item, scope));
        }
        let purpose = self.meaning[scope].purpose;
        let sides = Vec::from_iter(items.iter().map(|_| self.meaning.open(scope, purpose)));
        self.meaning[scope].items.push(Item::Or(sides.clone()));
        items
            .iter()
            .zip(sides)
            .try_for_each(|(item, side)| one(self, item, side))
    }

    fn exists(&mut self, thing: &Rc<Phrase>, scope: ScopeId) -> Done {
        if let Phrase::Joined(joiner, things) = &**thing {
            return self.each(*joiner, things, scope, |it, thing, scope| {
                it.exists(thing, scope)
            });
        }
        self.argument(thing, &mut Site::new(scope), Role::Subject(None))
            .map(drop)
    }

    pub(super) fn simple_clause(
        &mut self,
        subject: &Rc<Phrase>,
        predicate: &Rc<Predicate>,
        scope: ScopeId,
        mut mood: Mood,
    ) -> Done {
        self.check_size(subject.token())?;
        let claims = self.is_claim(scope);
        // "The Treasurer is Gus" says that Gus is the Treasurer.
        if let (Phrase::Name(office), Predicate::Simple(simple @ Simple { head: Head::Is, .. })) =
            (&**subject, &**predicate)
            && claims
            && self.is_office(office)
            && simple.tails.is_empty()
            && matches!(&*simple.objects[0], Phrase::Name(it) if !it.has_article)
        {
            return self.simple_clause(
                &simple.objects[0],
                &Simple::is(Rc::clone(subject)).into(),
                scope,
                mood,
            );
        }
        let subject = &self.attach_to(subject)?;
        let is_of_the_rest = claims && speaks_of_the_rest(subject, predicate);
        let scope = if is_of_the_rest {
            self.meaning.enter(scope, Purpose::Claim, Item::Default)
        } else {
            scope
        };
        match &**subject {
            Phrase::Joined(_, subjects)
                if claims
                    && subjects.iter().all(|it| is_generic(it))
                    && subjects.iter().any(|it| it.noun().is_some()) =>
            {
                return self.claim_of_any(subjects, predicate, scope, mood);
            }
            Phrase::Joined(Joiner::And, pair)
                if let Some(each_other) = self.of_each_other(pair, predicate, claims) =>
            {
                return self.clause(&each_other, scope, mood);
            }
            Phrase::Joined(joiner, subjects) => {
                let joiner = if claims { Joiner::And } else { *joiner };
                return self.each(joiner, subjects, scope, |it, subject, scope| {
                    it.simple_clause(subject, predicate, scope, mood)
                });
            }
            Phrase::NoneOf(inner) if claims => {
                return self.simple_clause(
                    inner,
                    &Rc::new(Predicate::Not(Rc::clone(predicate))),
                    scope,
                    mood,
                );
            }
            Phrase::NoneOf(inner) => {
                let scope = self.meaning.enter(scope, Purpose::Test, Item::Not);
                return self.simple_clause(inner, predicate, scope, mood);
            }
            Phrase::Only(inner, token) => {
                let others = all_but(inner, *token);
                return match claims {
                    true => self.simple_clause(
                        &others,
                        &Rc::new(Predicate::Not(Rc::clone(predicate))),
                        scope,
                        mood,
                    ),
                    false => {
                        self.simple_clause(&Rc::new(Phrase::NoneOf(others)), predicate, scope, mood)
                    }
                };
            }
            _ => {}
        }
        if !claims && self.share(subject, predicate, scope)? {
            return Ok(());
        }
        if !claims && self.compare_both(subject, predicate, scope)? {
            return Ok(());
        }
        if claims && self.set_attribute(subject, predicate, scope, mood)? {
            return Ok(());
        }
        let is_spelt_out = subject.noun().is_some_and(|noun| {
            self.attached
                .get(&noun.nominal.token)
                .is_some_and(|it| it.iter().any(|it| it.token() < noun.nominal.token))
        });
        let word = super::nouns::words_said(predicate)
            .into_iter()
            .next()
            .map(|it| it.0);
        // A sentence further back may speak of more of them.
        let is_alike = |earlier: &Word| {
            word.as_ref().is_some_and(|it| {
                it == earlier || !matches!(it, Word::Verb(_)) && !matches!(earlier, Word::Verb(_))
            })
        };
        let is_spelt_out =
            is_spelt_out && !self.context.earlier.word.as_ref().is_some_and(is_alike);
        if claims && self.gaps.is_empty() && subject.noun().is_some() {
            self.claimed_word.clone_from(&word);
        }
        if claims && self.gaps.is_empty() && !is_of_the_rest {
            self.warn_of_second_amount(subject, predicate, word.as_ref());
        }
        let is_denied_of_some = || {
            super::nouns::words_said(predicate)
                .iter()
                .any(|it| !self.glossary().uses(&it.0).denied.is_empty())
        };
        if is_of_the_rest
            && !is_spelt_out
            && !gives_a_value(predicate)
            && !self.is_surveying()
            && !is_denied_of_some()
        {
            return fault(
                subject.token(),
                "it is not clear which the others are",
                "say it with `unless`, or with `if … otherwise` in one sentence",
            );
        }
        if let Some((subject, predicate)) = with_asked_last(subject, predicate) {
            return self.simple_clause(&subject, &predicate, scope, mood);
        }
        let mut site = Site::new(scope);
        if claims && !self.is_invented_subject(subject, predicate) {
            let (condition, conclusion) = self.meaning.rule(scope);
            (site.givens, site.scope) = (Some(condition), conclusion);
        }
        let is_none =
            claims && matches!(subject.noun(), Some(it) if matches!(it.determiner, Determiner::No));
        let negated = is_none.then(|| Rc::new(Predicate::Not(Rc::clone(predicate))));
        mood.modal = None;
        let term = self.argument(subject, &mut site, Role::Subject(Some(predicate)))?;
        self.amount_subject = site.amount.take();
        if claims {
            self.warn_of_adjustment(&term, predicate);
        }
        if claims && self.gaps.is_empty() {
            self.last_claim = Some((Some(term.clone()), None));
        }
        self.about(
            term,
            negated.as_ref().unwrap_or(predicate),
            site.scope,
            mood,
        )
    }

    /// After "A visit costs $48", "a second visit costs $30" gives it two costs.
    fn warn_of_second_amount(
        &mut self,
        subject: &Phrase,
        predicate: &Predicate,
        word: Option<&Word>,
    ) {
        let is_priced = matches!(predicate, Predicate::Simple(Simple { head: Head::Verb(verb), objects, tails, .. })
        if matches!(&**verb, "cost" | "pay" | "last" | "weigh") && tails.is_empty() && matches!(&objects[..], [it] if matches!(**it, Phrase::Literal(_))));
        let Some(noun) = subject
            .noun()
            .filter(|it| is_priced && !it.is_definite() && !it.nominal.words.is_empty())
        else {
            return;
        };
        let earlier = self.context.earlier;
        let is_restricted = self.has_provisos || self.attached.contains_key(&noun.nominal.token);
        let is_usual = ["default", "normally", "usually", "unless"]
            .iter()
            .any(|it| self.has_word(it));
        self.priced = (!is_restricted && !is_usual).then(|| noun.nominal.whole());
        let is_narrower = |kind: &&Symbol| {
            self.glossary().is_kind_of(&noun.nominal.kind(), kind)
                && (is_restricted || noun.nominal.whole() != **kind)
        };
        if let Some(kind) = earlier
            .priced
            .as_ref()
            .filter(|_| earlier.word.as_ref() == word)
            .filter(is_narrower)
        {
            let message = format!(
                "the amount for every {} in the sentence before holds here too, so there are two",
                super::spoken(kind)
            );
            self.warn(
                noun.nominal.token,
                message,
                "start this sentence with `However`".into(),
            );
        }
    }

    /// Says a predicate of a subject, to which its reflexive pronouns then refer.
    pub(super) fn about(
        &mut self,
        subject: Term,
        predicate: &Predicate,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        self.subjects.push(subject.clone());
        let done = self.predicate(&subject, predicate, scope, mood);
        self.subjects.pop();
        done
    }

    /// "Amy and Ed are partners", where a partner is always somebody's.
    fn of_each_other(
        &self,
        pair: &[Rc<Phrase>],
        predicate: &Predicate,
        claims: bool,
    ) -> Option<Clause> {
        let ([first, second], Predicate::Simple(simple @ Simple { head: Head::Is, .. })) =
            (pair, predicate)
        else {
            return None;
        };
        let noun = simple.objects[0].noun().filter(|it| {
            it.owner.is_none()
                && it.nominal.number == Number::Plural
                && MUTUAL.has(it.nominal.head())
                && simple.tails.is_empty()
        })?;
        let kind = noun.nominal.kind();
        let is_mutual = if claims {
            &*kind != "partner"
        } else {
            self.glossary().owned(&kind).is_given() && !self.glossary().noun(&kind).is_given()
        };
        let of = |one: &Rc<Phrase>, other: &Rc<Phrase>| {
            let owned = Noun {
                owner: Some(Rc::clone(other)),
                ..noun.clone()
            };
            Rc::new(Clause::Simple(
                Rc::clone(one),
                Simple::is(Rc::new(Phrase::Noun(owned))).into(),
            ))
        };
        let are_named = pair.iter().all(|it| {
            matches!(
                **it,
                Phrase::Name(_) | Phrase::Variable(..) | Phrase::Literal(_)
            )
        });
        (is_mutual && are_named).then(|| {
            Clause::Joined(
                if claims { Joiner::And } else { Joiner::Or },
                vec![of(first, second), of(second, first)],
            )
        })
    }

    /// "Students and teachers may …" speaks of whoever is a student or a teacher.
    fn claim_of_any(
        &mut self,
        subjects: &[Rc<Phrase>],
        predicate: &Rc<Predicate>,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        let (condition, conclusion) = self.meaning.rule(scope);
        let token = subjects[0].token();
        let thing = self.meaning.introduce(condition, token);
        let term = Term::Referent(thing);
        let nouns = Vec::from_iter(subjects.iter().filter_map(|it| it.noun()));
        self.meaning[thing].kinds = nouns
            .iter()
            .filter(|it| !it.nominal.words.is_empty())
            .map(|it| it.nominal.kind())
            .collect();
        for noun in &nouns {
            self.offer(term.clone(), &noun.nominal, true);
        }
        let description = self.meaning[thing].description;
        self.each(Joiner::Or, subjects, description, |it, subject, side| {
            let subject = it.attach_to(subject)?;
            match &*subject {
                Phrase::Noun(noun) => it.classify(&term, noun, &mut Site::new(side)),
                Phrase::Name(name) => {
                    let noun = Noun::new(
                        Determiner::Bare,
                        name.as_noun.clone().expect("it is generic"),
                    );
                    it.classify(&term, &noun, &mut Site::new(side))
                }
                other => fault(
                    other.token(),
                    "this does not belong in a list of kinds",
                    "give it a sentence of its own",
                ),
            }
        })?;
        let is_none = nouns
            .first()
            .is_some_and(|it| matches!(it.determiner, Determiner::No));
        let negated = is_none.then(|| Predicate::Not(Rc::clone(predicate)));
        self.last_claim = Some((Some(term.clone()), None));
        self.about(
            term,
            negated.as_ref().unwrap_or(predicate),
            conclusion,
            mood,
        )
    }

    /// Whether a rule speaks of "a surcharge" where there are no surcharges but those that it brings.
    fn is_invented_subject(&self, subject: &Phrase, predicate: &Predicate) -> bool {
        let is_indefinite = |it: &&Noun| {
            matches!(it.determiner, Determiner::A | Determiner::Bare)
                && it.owner.is_none()
                && !it.nominal.words.is_empty()
        };
        let is_some = |it: &Noun| {
            let first = (it.nominal.token + 1).saturating_sub(it.nominal.words.len() + 1);
            let is_alone = it.nominal.words.is_empty()
                && !self.attached.contains_key(&it.nominal.token)
                && (!self.has_provisos || self.has_fronted_condition());
            matches!(it.determiner, Determiner::A)
                && (is_alone || self.spelling(first).eq_ignore_ascii_case("some"))
        };
        if subject.noun().is_some_and(is_some) {
            return true;
        }
        let Some(noun) = subject.noun().filter(is_indefinite) else {
            return false;
        };
        // "A flood warning is in force" reports one.
        let is_current = |it: &Tail| {
            crate::policy::time_tails::phrase_after(it, &["in"])
                .and_then(Phrase::noun)
                .is_some_and(|it| {
                    matches!(
                        &*it.nominal.whole(),
                        "force" | "effect" | "progress" | "operation"
                    )
                })
        };
        if matches!(predicate, Predicate::Simple(it) if matches!(it.head, Head::Placed) && it.tails.first().is_some_and(is_current))
            && matches!(noun.determiner, Determiner::A)
            && !self.has_provisos
            && !self.attached.contains_key(&noun.nominal.token)
            && !matches!(predicate, Predicate::Simple(it) if it.tails.len() > 1 && it.tails[1..].iter().any(|it| !matches!(it, Tail::Prepositional { object, .. } if matches!(**object, Phrase::Name(_)))))
        {
            return true;
        }
        let is_for_others = |it: &Tail| matches!(it, Tail::Prepositional { preposition, .. } if matches!(&**preposition, "for" | "to" | "on"));
        let is_offered = matches!(predicate, Predicate::Simple(it) if matches!(it.head, Head::Adjective(_)) && it.tails.iter().any(is_for_others) && noun.nominal.number == crate::policy::syntax::Number::Plural);
        let is_bare = !self.attached.contains_key(&noun.nominal.token);
        if noun.amount.is_some() && !self.glossary().has_instances(&noun.nominal.kind()) {
            return super::verbs::brings_its_subject(predicate)
                && !matches!(noun.amount.as_deref(), Some(Phrase::Bound(_)));
        }
        let is_consequence = self.has_fronted_condition()
            && matches!(noun.determiner, Determiner::A)
            && matches!(
                predicate,
                Predicate::Simple(_) | Predicate::Modal(Auxiliary::Must | Auxiliary::Needs, _)
            );
        (is_offered || is_consequence || super::verbs::brings_its_subject(predicate))
            && is_bare
            && !self.glossary().has_instances(&noun.nominal.kind())
            && !self.is_surveying()
            && self.glossary().has_any_instances()
    }

    fn has_fronted_condition(&self) -> bool {
        matches!(
            &*self.spelling(0).to_lowercase(),
            "if" | "when" | "whenever"
        )
    }

    /// Adds that two terms are the same.
    pub(super) fn identify(&mut self, left: &Term, right: Term, site: &Site, token: usize) {
        self.compare(left, Comparison::Equal, right, site, token);
    }
}

fn is_generic(phrase: &Phrase) -> bool {
    match phrase.core() {
        Phrase::Noun(noun) => !matches!(
            noun.determiner,
            Determiner::The | Determiner::Count(_) | Determiner::Superlative(..)
        ),
        Phrase::Name(name) => name.as_noun.is_some() && !name.has_article,
        _ => false,
    }
}

/// Whether a claim is about "all other" things, and so gives way to what is said of some.
fn speaks_of_the_rest(subject: &Phrase, predicate: &Predicate) -> bool {
    fn is_rest(phrase: &Phrase) -> bool {
        phrase.noun().is_some_and(|it| {
            matches!(it.determiner, Determiner::Remaining)
                || it.owner.as_deref().is_some_and(is_rest)
        })
    }
    let is_for_the_rest =
        |it: &Tail| matches!(it, Tail::Prepositional { object, .. } if is_rest(object));
    is_rest(subject)
        || matches!(predicate, Predicate::Simple(it) if matches!(it.head, Head::Is) && it.tails.iter().any(is_for_the_rest))
}

/// Whether the predicate is like "has a priority of 3".
fn gives_a_value(predicate: &Predicate) -> bool {
    let Predicate::Simple(Simple {
        head: Head::Verb(verb),
        objects,
        ..
    }) = predicate
    else {
        return false;
    };
    let is_valued = |it: &Rc<Phrase>| {
        matches!(&**it, Phrase::Name(it) if it.name.starts_with(char::is_lowercase))
            || it
                .noun()
                .is_some_and(|it| it.amount.is_some() || it.label.is_some())
    };
    objects.first().is_some_and(|it| {
        &**verb == "have" && is_valued(it)
            || it.is_calculable()
            || it.noun().is_some_and(|it| it.amount.is_some())
    })
}

/// "What is the fee of Order1?" as "The fee of Order1 is what?"
fn with_asked_last(
    subject: &Rc<Phrase>,
    predicate: &Predicate,
) -> Option<(Rc<Phrase>, Rc<Predicate>)> {
    let is_asked = matches!(&**subject, Phrase::Noun(it) if matches!(it.determiner, Determiner::Asked(_)) && it.nominal.words.is_empty());
    let simple = match predicate {
        Predicate::Former(_, inner) => return with_asked_last(subject, inner),
        Predicate::Simple(simple @ Simple { head: Head::Is, .. }) if is_asked => simple,
        _ => return None,
    };
    let object = &simple.objects[0];
    let is_definite = object
        .noun()
        .is_some_and(|it| matches!(it.determiner, Determiner::The | Determiner::Superlative(..)));
    let is_looked_up = is_definite
        || matches!(
            **object,
            Phrase::Total(..) | Phrase::Calculation(_) | Phrase::Extreme(..)
        );
    let looked_up = Rc::new(Phrase::Tailed(Rc::clone(object), simple.tails.clone()));
    is_looked_up.then(|| (looked_up, Simple::is(Rc::clone(subject)).into()))
}

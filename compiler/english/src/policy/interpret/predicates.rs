//! Takes negation, modals and coordination down to simple predicates.

use std::rc::Rc;

use super::arguments::Role;
use super::statements::all_but;
use super::{Done, Gap, Interpreter, Mood, Site, fault};
use crate::policy::meaning::{Item, Purpose, ScopeId};
use crate::policy::syntax::{
    Auxiliary, Bound, Case, Clause, Determiner, Head, Joiner, Noun, Person, Phrase, Predicate,
    Pronoun, Relative, RelativeKind, Simple, Tail,
};
use crate::policy::words::classes::{Scale, TRANSFERRING};
use acec_drs::{Comparison, Modal, Operator, Term, with_stack};

/// The objects of a predicate and of its prepositions.
fn phrases(simple: &mut Simple) -> impl Iterator<Item = (Option<&str>, &mut Rc<Phrase>)> {
    let after_tails = simple.tails.iter_mut().filter_map(|tail| match tail {
        Tail::Prepositional {
            preposition,
            object,
            ..
        } => Some((Some(&**preposition), object)),
        Tail::Measure(object, _) => Some((None, object)),
        Tail::Adverb(..) | Tail::Relative(..) => None,
    });
    simple
        .objects
        .iter_mut()
        .map(|it| (None, it))
        .chain(after_tails)
}

/// The predicate with another phrase in the place of one of its own.
fn replaced(simple: &Simple, position: usize, phrase: &Rc<Phrase>) -> Simple {
    let mut simple = simple.clone();
    *phrases(&mut simple)
        .nth(position)
        .expect("the phrase is there")
        .1 = Rc::clone(phrase);
    simple
}

fn forbids(predicate: &Predicate) -> bool {
    matches!(
        predicate,
        Predicate::Modal(Auxiliary::May | Auxiliary::Must, _)
    )
}

/// Whether the past of the predicate says that it holds now: an event, or a state that goes on.
fn lasts(predicate: &Predicate) -> bool {
    match predicate {
        Predicate::Simple(simple) => {
            let goes_on = |it: &Tail| matches!(it, Tail::Prepositional { preposition, .. } if matches!(&**preposition, "for" | "since" | "by" | "times"));
            matches!(simple.head, Head::Passive(_) | Head::Verb(_))
                || simple.tails.iter().any(goes_on)
                || simple.tails.iter().any(crate::policy::time_tails::is_end)
                || matches!(simple.head, Head::Placed)
                    && matches!(&simple.tails[..], [day] if crate::policy::time_tails::is_day(day))
                || simple.objects.iter().any(|it| it.is_calculable())
        }
        Predicate::Joined(_, predicates) => predicates.iter().all(|it| lasts(it)),
        Predicate::Not(inner) | Predicate::Modal(_, inner) => lasts(inner),
        _ => false,
    }
}

impl Interpreter<'_> {
    pub(super) fn predicate(
        &mut self,
        subject: &Term,
        predicate: &Predicate,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        let is_pushed_down = self.is_claim(scope) || mood.modal.is_some() || mood.is_denied;
        if !is_pushed_down && !self.meaning.is_question && self.lapsed(subject, predicate, scope)? {
            return Ok(());
        }
        with_stack(|| match predicate {
            Predicate::Simple(simple) => self.attached_simple(subject, simple, scope, mood),
            Predicate::Joined(Joiner::And, both)
                if mood.is_denied
                    && mood.modal.is_some()
                    && self.is_claim(scope)
                    && self.forbid_both(subject, both, scope, mood)? =>
            {
                Ok(())
            }
            Predicate::Joined(joiner, predicates) => {
                let joiner = self.joiner_under(*joiner, scope, mood, Some(predicate))?;
                self.each(joiner, predicates, scope, |it, predicate, scope| {
                    it.predicate(subject, predicate, scope, mood)
                })
            }
            Predicate::Mixed(token, groupings) => {
                let choice = self.mixed(*token);
                self.predicate(subject, &groupings[choice], scope, mood)
            }
            Predicate::Not(inner) if is_pushed_down || forbids(inner) => {
                self.predicate(subject, inner, scope, mood.negated())
            }
            Predicate::Not(inner) => match self.opposite(inner) {
                Some(opposite) => self.attached_simple(subject, &opposite, scope, mood),
                None => {
                    let scope = self.meaning.enter(scope, Purpose::Test, Item::Not);
                    self.predicate(subject, inner, scope, mood)
                }
            },
            Predicate::Unprovable(inner) => {
                let scope = self.meaning.enter(scope, Purpose::Test, Item::Unprovable);
                self.predicate(subject, inner, scope, mood)
            }
            Predicate::Modal(_, inner) if mood.modal.is_some() => match &**inner {
                Predicate::Simple(simple) => fault(
                    simple.token,
                    "this verb stands under two modals",
                    "keep one of `may`, `must` and `is allowed to`",
                ),
                _ => fault(
                    0,
                    "a verb here stands under two modals",
                    "keep one of `may`, `must` and `is allowed to`",
                ),
            },
            Predicate::Modal(Auxiliary::Must, inner)
                if self.is_claim(scope) && !mood.is_denied && self.makes_it_so(inner) =>
            {
                self.predicate(subject, inner, scope, mood)
            }
            Predicate::Modal(auxiliary, inner) => {
                let modal = match auxiliary {
                    Auxiliary::Must if mood.is_denied => Modal::May,
                    Auxiliary::Must | Auxiliary::Needs => Modal::Must,
                    Auxiliary::May => Modal::May,
                    Auxiliary::Should => Modal::Should,
                };
                self.predicate(
                    subject,
                    inner,
                    scope,
                    Mood {
                        modal: Some(modal),
                        ..mood
                    },
                )
            }
            Predicate::Former(token, inner) if self.is_claim(scope) && !lasts(inner) => {
                let message = format!(
                    "`{}` says that this held once, and not when",
                    self.spelling(*token)
                );
                fault(
                    *token,
                    message,
                    "write `is` if it holds now, give its days with `from` and `until`, or use a term of its own such as `is a former manager`",
                )
            }
            Predicate::Former(_, inner) if !self.is_claim(scope) => {
                self.predicate(subject, &self.at_some_time(inner), scope, mood)
            }
            Predicate::Former(_, inner) => self.predicate(subject, inner, scope, mood),
            Predicate::Defined(meant) => fault(
                meant.token(),
                "`means` defines a term, in a sentence of its own",
                "write `A senior member means a member who …`",
            ),
        })
    }

    /// "Shall be disqualified" is a duty or a result, where a condition reads the word and nothing gives it.
    fn makes_it_so(&mut self, predicate: &Predicate) -> bool {
        let Predicate::Simple(
            simple @ Simple {
                head: Head::Passive(_) | Head::Adjective(_),
                token,
                ..
            },
        ) = predicate
        else {
            return false;
        };
        let is_shall = token
            .checked_sub(2)
            .is_some_and(|it| self.spelling(it) == "shall");
        let is_awaited = |it: &Self| {
            let words = super::nouns::words_said(predicate);
            let uses = || words.iter().map(|word| it.glossary().uses(&word.0));
            uses().any(|it| it.is_tested)
                && uses().all(|it| it.given.iter().all(|it| it.modal.is_some()))
        };
        let message = format!(
            "`shall be {}` may state a duty, or make it so",
            self.spelling(simple.token)
        );
        is_shall && is_awaited(self) && self.choose(token - 2, message) == 1
    }

    /// "May not both submit and approve a request" forbids each to whoever has done the other. Tells
    /// whether the predicates are of that form.
    fn forbid_both(
        &mut self,
        subject: &Term,
        both: &[Rc<Predicate>],
        scope: ScopeId,
        mood: Mood,
    ) -> Done<bool> {
        let verbs = Vec::from_iter(both.iter().filter_map(|it| {
            if let Predicate::Simple(it) = &**it {
                Some(it)
            } else {
                None
            }
        }));
        let [first, second] = verbs[..] else {
            return Ok(false);
        };
        let ([object], [other]) = (&first.objects[..], &second.objects[..]) else {
            return Ok(false);
        };
        if self.spelling(first.token - 1) != "both"
            || object.token() != other.token()
            || object.noun().is_none()
            || !first.tails.is_empty()
        {
            return Ok(false);
        }
        for (done, forbidden) in [(first, second), (second, first)] {
            let doer = Rc::new(Phrase::Pronoun(
                Pronoun {
                    person: Person::They,
                    case: Case::Reflexive,
                },
                done.token,
            ));
            let clause = Rc::new(Clause::Simple(
                doer,
                Simple {
                    objects: vec![Rc::new(Phrase::Gap)],
                    ..done.clone()
                }
                .into(),
            ));
            let relative = Relative {
                clause,
                ..Relative::saying(done.clone().into(), RelativeKind::Describing)
            };
            self.attached
                .insert(object.token(), vec![Tail::Relative(relative, done.token)]);
            self.distributed(subject, forbidden.clone(), scope, mood)?;
        }
        Ok(true)
    }

    /// How items that a conjunction joins hold under a modal or a denial: "may read or edit" grants both.
    fn joiner_under(
        &mut self,
        joiner: Joiner,
        scope: ScopeId,
        mood: Mood,
        verbs: Option<&Predicate>,
    ) -> Done<Joiner> {
        let is_granted = mood.modal == Some(Modal::May) && self.is_claim(scope);
        match (joiner, verbs) {
            (Joiner::And, Some(Predicate::Joined(_, predicates)))
                if mood.is_denied && mood.modal.is_some() && !self.has_provisos =>
            {
                let token = predicates.iter().find_map(|it| {
                    if let Predicate::Simple(it) = &**it {
                        Some(it.token)
                    } else {
                        None
                    }
                });
                let message =
                    "`and` under a denial may rule out each of these, or only all of them together";
                fault(
                    token.unwrap_or(0),
                    message,
                    "write `or` to rule out each, or make one of them a condition with `if`",
                )
            }
            _ if mood.is_denied || is_granted => Ok(Joiner::And),
            _ => Ok(joiner),
        }
    }

    pub(super) fn attached_simple(
        &mut self,
        subject: &Term,
        simple: &Simple,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        let is_have = matches!(&simple.head, Head::Verb(verb) if &**verb == "have");
        let mut simple = simple.clone();
        if let Some(Gap::Fronted(fronted)) = self.gaps.last().cloned() {
            for (_, phrase) in phrases(&mut simple).filter(|it| matches!(**it.1, Phrase::Gap)) {
                *phrase = Rc::clone(&fronted);
            }
        }
        for (_, phrase) in phrases(&mut simple) {
            *phrase = self.attach_to(phrase)?;
            if let Some(noun) = phrase.noun().and_then(|it| self.classifying(it, is_have)) {
                *phrase = Rc::new(Phrase::Noun(noun));
            }
        }
        self.attach_within(&mut simple, scope, mood)?;
        if let (Head::Verb(verb), [recipient, _]) = (&simple.head, &simple.objects[..])
            && TRANSFERRING.has(verb)
        {
            let token = recipient.token();
            let object = simple.objects.remove(0);
            simple.tails.insert(
                0,
                Tail::Prepositional {
                    preposition: "to".into(),
                    object,
                    token,
                },
            );
        }
        self.distributed(subject, simple, scope, mood)
    }

    /// Multiplies out the lists among the objects, and takes "no" and "only" out of them.
    fn distributed(
        &mut self,
        subject: &Term,
        mut simple: Simple,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        self.check_size(simple.token)?;
        if matches!(&simple.head, Head::Verb(verb) if &**verb == "have") {
            for object in &mut simple.objects {
                *object = object
                    .noun()
                    .and_then(|it| self.with_named_value(it))
                    .unwrap_or(Rc::clone(object));
            }
        }
        let is_pushed_down = self.is_claim(scope) || mood.modal.is_some();
        let is_special = |phrase: &Phrase| match phrase {
            Phrase::Noun(noun) => is_pushed_down && matches!(noun.determiner, Determiner::No),
            other => matches!(
                other,
                Phrase::Joined(..) | Phrase::NoneOf(_) | Phrase::SameAs(..) | Phrase::Only(..)
            ),
        };
        let special = phrases(&mut simple)
            .enumerate()
            .find(|(_, it)| is_special(it.1));
        let Some((position, is_with, phrase)) =
            special.map(|(at, it)| (at, it.0 == Some("with"), Rc::clone(it.1)))
        else {
            return self.ranging(subject, &simple, scope, mood);
        };
        let denied = |it: &mut Self, simple: Simple| match is_pushed_down {
            true => it.distributed(subject, simple, scope, mood.negated()),
            false => {
                let scope = it.meaning.enter(scope, Purpose::Test, Item::Not);
                it.distributed(subject, simple, scope, mood)
            }
        };
        match &*phrase {
// Who gets $5 for each child and $2 for each pet gets one sum.
Phrase::Joined(Joiner::And, rates) if self.are_parts_of_a_sum(rates) => {
    let sum = rates.iter().cloned().reduce(|sum, it| Phrase::calculation(Operator::Add, [sum, it], phrase.token()));
    self.distributed(subject, replaced(&simple, position, &sum.expect("a list has items")), scope, mood)
}
Phrase::Joined(joiner, items) => {
                let joiner = self.joiner_under(*joiner, scope, mood, None)?;
                self.each(joiner, items, scope, |it, item, scope| {
                    let item = it.attach_to(item)?;
                    with_stack(|| {
                        it.distributed(subject, replaced(&simple, position, &item), scope, mood)
                    })
                })
            }
            Phrase::SameAs(noun, other) if !self.is_claim(scope) => {
                let shared = self.meaning.introduce(scope, noun.nominal.token);
                self.meaning[shared].kinds = vec![noun.nominal.whole()];
                let other = self.argument(other, &mut Site::new(scope), Role::Agent)?;
                if subject.as_referent().is_some_and(|it| self.meaning[it].asked.is_some()) { self.meaning.compare(scope, subject.clone(), Comparison::NotEqual, other.clone(), noun.nominal.token); }
self.gaps.push(Gap::Thing(Term::Referent(shared)));
                let simple = replaced(&simple, position, &Rc::new(Phrase::Gap));
                let done = [subject, &other]
                    .into_iter()
                    .try_for_each(|it| self.distributed(it, simple.clone(), scope, mood));
                self.gaps.pop();
                if self.glossary().noun(&noun.nominal.whole()).is_given() {
                    self.classify(
                        &Term::Referent(shared),
                        noun,
                        &mut Site::new(self.meaning[shared].description),
                    )?;
                }
                done
            }
            Phrase::SameAs(noun, _) => fault(
                noun.nominal.token,
                "`the same … as` can only be tested",
                "give the value, as in `The grade of a deputy is the grade of their manager`",
            ),
            Phrase::NoneOf(inner) => denied(self, replaced(&simple, position, inner)),
            Phrase::Noun(noun) => {
                let any = Rc::new(Phrase::Noun(Noun {
                    determiner: Determiner::A,
                    ..noun.clone()
                }));
                denied(self, replaced(&simple, position, &any))
            }
            Phrase::Only(inner, _) if matches!(**inner, Phrase::Bound(_)) || inner.noun().is_some_and(|it| matches!(&it.determiner, Determiner::Count(it) if matches!(**it, Phrase::Bound(_)))) => {
 self.distributed(subject, replaced(&simple, position, inner), scope, mood)
}
Phrase::Only(inner, token)
                if let Some(
                    noun @ Noun {
                        determiner: Determiner::Count(count),
                        ..
                    },
                ) = inner.noun() =>
            {
                let limits = vec![(
                    if mood.modal.is_some() {
                        Comparison::AtMost
                    } else {
                        Comparison::Equal
                    },
                    Rc::clone(count),
                )];
                let bound = Phrase::Bound(Bound {
                    limits,
                    scale: Scale::Any,
                    wording: None,
                    token: *token,
                });
                let counted = Phrase::Noun(Noun {
                    determiner: Determiner::Count(Rc::new(bound)),
                    ..noun.clone()
                });
                self.distributed(
                    subject,
                    replaced(&simple, position, &Rc::new(counted)),
                    scope,
                    mood,
                )
            }
            Phrase::Only(inner, token) => {
                let plain = replaced(&simple, position, inner);
                self.distributed(subject, plain.clone(), scope, mood)?;
                let others = match is_with {
                    true => without(plain, position),
                    false => replaced(&simple, position, &self.attach_to(&all_but(inner, *token))?),
                };
                denied(self, others)
            }
            _ => unreachable!("no other phrase is special"),
        }
    }

    fn are_parts_of_a_sum(&self, phrases: &[Rc<Phrase>]) -> bool {
        phrases.iter().all(|it| {
            matches!(&**it, Phrase::Rate(rate) if rate.is_multiplied)
                && self.sort_of(it) == self.sort_of(&phrases[0])
        })
    }

    /// Says a simple predicate. Where "a book" ranges over books, it is said of books in general too.
    fn ranging(&mut self, subject: &Term, simple: &Simple, scope: ScopeId, mood: Mood) -> Done {
        if !self.is_claim(scope) {
            return self.simple(subject, simple, scope, mood, false).map(drop);
        }
        let each = self.meaning.open(scope, Purpose::Claim);
        self.meaning[scope].items.push(Item::Generic {
            each,
            some: None,
            things: Vec::new(),
        });
        let ranged = self.simple(subject, simple, each, mood, false)?.ranged;
        if ranged.is_empty() {
            return Ok(());
        }
        let (general, known) = (
            self.meaning.open(scope, Purpose::Claim),
            self.candidates.len(),
        );
        self.simple(subject, simple, general, mood, true)?;
        self.candidates.truncate(known);
        for item in &mut self.meaning[scope].items {
            if matches!(item, Item::Generic { each: own, .. } if *own == each) {
                *item = Item::Generic {
                    each,
                    some: Some(general),
                    things: ranged.clone(),
                };
            }
        }
        Ok(())
    }

    /// The site of a simple predicate, inside its denial.
    pub(super) fn site(&mut self, subject: &Term, scope: ScopeId, mood: Mood) -> Site {
        let mut site = Site {
            mood,
            subject: Some(subject.clone()),
            ..Site::new(scope)
        };
        if self.is_claim(scope) {
            let (condition, conclusion) = self.meaning.rule(scope);
            (site.givens, site.scope) = (Some(condition), conclusion);
        }
        if mood.is_denied {
            site.scope = self.meaning.enter(site.scope, Purpose::Test, Item::Denied);
        }
        site
    }

    fn simple(
        &mut self,
        subject: &Term,
        simple: &Simple,
        scope: ScopeId,
        mood: Mood,
        is_generic: bool,
    ) -> Done<Site> {
        if let Some(within_bounds) = self
            .as_duty(simple, mood)
            .filter(|_| self.is_value(subject))
        {
            return self.simple(
                subject,
                &within_bounds,
                scope,
                Mood {
                    modal: Some(Modal::Must),
                    is_denied: false,
                },
                false,
            );
        }
        let mut site = Site {
            is_generic,
            ..self.site(subject, scope, mood)
        };
        match &simple.head {
            Head::Is => self.complement(subject, simple, &mut site)?,
            Head::Asked => self.asked_action(subject, simple, scope, mood)?,
            _ => self.verbal(subject, simple, scope, &mut site)?,
        }
        Ok(site)
    }

    /// "Must not exceed $500" as the duty to be at most $500.
    fn as_duty(&self, simple: &Simple, mood: Mood) -> Option<Simple> {
        let is_forbidden = mood.is_denied && mood.modal == Some(Modal::May);
        is_forbidden.then(|| self.opposite(&Predicate::Simple(simple.clone())))?
    }
}

impl Mood {
    /// The mood after "not". Not doing what one must is what one may not do.
    pub fn negated(self) -> Self {
        let modal = self.modal.map(|it| {
            if it == Modal::Must && !self.is_denied {
                Modal::May
            } else {
                it
            }
        });
        Self {
            modal,
            is_denied: !self.is_denied,
        }
    }
}

/// The predicate with "without" for the "with" before one of its phrases.
fn without(mut simple: Simple, position: usize) -> Simple {
    let skipped = position - simple.objects.len();
    let mut tails = simple
        .tails
        .iter_mut()
        .filter(|it| matches!(it, Tail::Prepositional { .. } | Tail::Measure(..)));
    if let Some(Tail::Prepositional { preposition, .. }) = tails.nth(skipped) {
        *preposition = "without".into();
    }
    simple
}

//! Verbs, participles, adjectives and places, with their objects and modifiers.

use std::rc::Rc;

use acec_drs::{Comparison, Modal, QueryWord, Symbol, Term};
use acec_stdlib::vocabulary::{Inflection, inflect};

use super::Gap;
use super::arguments::Role;
use super::{Done, Interpreter, Mood, Site, fault, spoken};
use crate::policy::meaning::{
    Bounded, Item, Modifier, Purpose, Said, ScopeId, Sort, Style, WHOLE, Word,
};
use crate::policy::syntax::Literal;
use crate::policy::syntax::SAME_ACTION;
use crate::policy::syntax::{
    Bound, Determiner, Head, Joiner, Nominal, Noun, Phrase, Predicate, RelativeKind, Simple, Tail,
};
use crate::policy::words::classes::{AMASSING, LABELS, MOMENTS, Scale};

pub(super) fn participle(verb: &str) -> Symbol {
    inflect(verb, Inflection::Participle).into()
}

/// The word of a head. That of a participle is its adjective.
pub(super) fn word_of(simple: &Simple) -> Option<Word> {
    match (&simple.head, simple.tails.first()) {
        (Head::Verb(verb), _) => Some(Word::Verb(verb.clone())),
        (Head::Passive(verb), _) => Some(Word::Adjective(participle(verb))),
        (Head::Adjective(adjective), _) => Some(Word::Adjective(adjective.clone())),
        (Head::Placed, Some(Tail::Prepositional { preposition, .. })) => {
            Some(Word::Placed(preposition.clone()))
        }
        _ => None,
    }
}

/// Whether the predicate says that its subject comes about: "a surcharge applies to …".
pub(super) fn brings_its_subject(predicate: &Predicate) -> bool {
    let Predicate::Simple(simple) = predicate else {
        return matches!(predicate, Predicate::Modal(_, inner) if brings_its_subject(inner));
    };
    match &simple.head {
        Head::Verb(verb) => &**verb == "apply",
        Head::Passive(verb) => matches!(
            &**verb,
            "require"
                | "need"
                | "charge"
                | "add"
                | "apply"
                | "issue"
                | "grant"
                | "attach"
                | "offer"
                | "give"
                | "send"
                | "pay"
                | "provide"
        ),
        Head::Adjective(adjective) => {
            matches!(&**adjective, "due" | "payable" | "available" | "necessary")
        }
        _ => false,
    }
}

pub(super) fn have(object: &Rc<Phrase>) -> Rc<Predicate> {
    Simple {
        objects: vec![Rc::clone(object)],
        ..Simple::new(Head::Verb("have".into()), object.token())
    }
    .into()
}

fn at_least(value: &Rc<Phrase>) -> Rc<Phrase> {
    let limits = vec![(Comparison::AtLeast, Rc::clone(value))];
    Rc::new(Phrase::Bound(Bound {
        limits,
        scale: Scale::Any,
        wording: None,
        token: value.token(),
    }))
}

fn is_preposition(tail: &Tail, word: &str) -> bool {
    matches!(tail, Tail::Prepositional { preposition, .. } if **preposition == *word)
}

fn unclear_multiple(token: usize) -> Done {
    fault(
        token,
        "it is not clear which value this multiplies",
        "name it, as in `twice the standard fee`",
    )
}

fn is_agent(tail: &Tail) -> bool {
    matches!(tail, Tail::Prepositional { preposition, object, .. } if &**preposition == "by" && !object.is_calculable())
}

impl Interpreter<'_> {
    /// `outer` is the scope around the site.
    pub(super) fn verbal(
        &mut self,
        subject: &Term,
        simple: &Simple,
        outer: ScopeId,
        site: &mut Site,
    ) -> Done {
        if matches!(&simple.head, Head::Verb(it) if &**it == SAME_ACTION) {
            return fault(
                simple.token,
                "it is not clear what `do so` stands for",
                "repeat the verb and its object",
            );
        }
        let mut simple = simple.clone();
        if let (
            Head::Placed,
            [
                Tail::Prepositional {
                    preposition,
                    object,
                    ..
                },
            ],
        ) = (&simple.head, &simple.tails[..])
            && &**preposition == "with"
            && object.noun().is_some_and(|it| it.amount.is_some())
        {
            simple = Simple {
                objects: vec![Rc::clone(object)],
                ..Simple::new(Head::Verb("have".into()), simple.token)
            };
        }
        if let (Head::Placed, [tail]) = (&simple.head, &simple.tails[..])
            && let Some(bound) = self.as_bound(tail, self.is_value(subject))
        {
            return self.bounded(subject, &bound, site);
        }
        if self.tests_text(subject, &simple, site)?
            || self.labelled(subject, &simple, site)
            || self.had(subject, &simple, site)?
        {
            return Ok(());
        }
        let has_passed = matches!(&simple.head, Head::Verb(verb) | Head::Passive(verb) if &**verb == "pass")
            && simple.objects.is_empty()
            && simple.tails.is_empty();
        if has_passed
            && !site.claims()
            && self
                .kinds(subject)
                .first()
                .is_some_and(|it| MOMENTS.has_head(it))
        {
            self.compare(subject, Comparison::Less, Term::Today, site, simple.token);
            return Ok(());
        }
        self.warn_of_unknown_comparison(subject, &simple, site);
        if self.ask_moment(subject, &simple) {
            return Ok(());
        }
        self.take_condition(subject, &mut simple, outer, site)?;
        self.take_what_it_has(subject, &mut simple, site)?;
        self.date_by_event(subject, &mut simple);
        self.take_lifetime(&mut simple, site)?;
        let agent = simple
            .tails
            .iter()
            .position(is_agent)
            .filter(|_| matches!(simple.head, Head::Passive(_)) && simple.objects.is_empty());
        let mut said = Said::new(
            word_of(&simple).expect("it has a word"),
            vec![subject.clone()],
            simple.token,
        );
        if let Head::Verb(verb) | Head::Passive(verb) = &simple.head {
            site.verb = Some(verb.clone());
            said.verb = matches!(simple.head, Head::Passive(_)).then(|| verb.clone());
        }
        if let Some(Tail::Prepositional { object, .. }) = agent.map(|it| simple.tails.remove(it)) {
            let agent = self.argument(&object, site, Role::Agent)?;
            // What is approved by Mia is said to be approved.
            if site.claims() && site.mood.modal.is_none() && !site.mood.is_denied {
                self.meaning.say(
                    site.scope,
                    Said {
                        style: Style::Entailed,
                        ..said.clone()
                    },
                );
            }
            said.word = Word::Verb(said.verb.take().expect("it is a participle"));
            said.arguments.insert(0, agent);
        }
        if let Some(multiple) = simple.objects.iter().filter_map(|it| it.noun()).find(|it| {
            matches!(it.determiner, Determiner::Bare)
                && self.multiplies_earlier(&it.nominal.whole())
        }) {
            return unclear_multiple(multiple.nominal.token);
        }
        for object in &simple.objects {
            said.sort = object
                .is_calculable()
                .then(|| self.sort_of(object))
                .flatten();
            let is_amassed = matches!(&simple.head, Head::Verb(verb) if AMASSING.has(verb) || simple.token > 0 && matches!(self.spelling(simple.token - 1), "has" | "have") && matches!(self.sort_of(object), Some(Sort::Duration | Sort::Quantity(_) | Sort::Money)))
                && self.is_condition(site)
                && matches!(&**object, Phrase::Literal(it) if matches!(&it.term, Term::Number(it, _) if it.as_str() != "0"));
            let object = &if is_amassed {
                at_least(object)
            } else {
                Rc::clone(object)
            };
            let term = match self.rival_measure(object, &said, site)? {
                Some(term) => term,
                None => self.operand(object, site, Role::Object(&said.word))?,
            };
            said.arguments.push(term);
        }
        for tail in &simple.tails {
            self.modify(&mut said, tail, site)?;
        }
        // A fee that is charged on a car is the fee of that car.
        let amount = site
            .amount
            .take()
            .or_else(|| self.amount_subject.take())
            .filter(|_| self.is_claim(site.scope));
        let is_charged = |it: &&Modifier| {
            it.word()
                .is_some_and(|it| matches!(&**it, "for" | "on" | "to"))
        };
        let charged = said
            .modifiers
            .iter()
            .find(is_charged)
            .and_then(Modifier::object)
            .filter(|it| !self.is_surely_value(it));
        if let Some((amount, thing)) = amount.zip(charged).filter(|_| site.mentions.is_none()) {
            let (word, arguments) = (
                Word::Owned(amount.word.lemma().clone()),
                vec![amount.arguments[0].clone(), thing.clone()],
            );
            self.meaning.say(
                site.scope,
                Said {
                    word,
                    arguments,
                    ..amount
                },
            );
        }
        let asks_who = self.meaning.things.iter().any(|it| it.asked.is_some())
            && site.mood.is_denied
            && site.mood.modal == Some(Modal::May);
        if asks_who
            && matches!(said.word, Word::Verb(_))
            && !self.glossary().uses(&said.word).is_denied(site.mood.modal)
        {
            let verb = spoken(said.word.lemma());
            self.warn(
                simple.token,
                format!("this asks for a prohibition, and no sentence forbids anybody to {verb}"),
                format!("ask who may {verb}, or write the exception as `… may not {verb}`"),
            );
        }
        let is_agentless = said.verb.is_some() && simple.objects.is_empty();
        self.unless_forbidden_any(subject, &simple, outer, site)?;
        self.await_its_day(&mut said, site);
        self.say(said, site);
        // Who gets no bonus has none, where a rule gives a bonus.
        let is_given = |it: &Noun| {
            it.owner.is_none()
                && it.amount.is_none()
                && !it.nominal.words.is_empty()
                && self.glossary().owned(&it.nominal.whole()).is_concluded()
        };
        let is_got = matches!(&simple.head, Head::Verb(verb) if matches!(&**verb, "get" | "receive" | "earn" | "pay" | "owe"));
        if let ([object], []) = (&simple.objects[..], &simple.tails[..])
            && is_got
            && site.claims()
            && site.mood.is_denied
            && site.mood.modal.is_none()
            && object.noun().is_some_and(is_given)
        {
            let known = self.candidates.len();
            self.predicate(subject, &have(object), outer, site.mood)?;
            self.candidates.truncate(known);
        }
        // What may not be done, nobody may do.
        if is_agentless && site.claims() && site.mood.is_denied && site.mood.modal.is_some() {
            let anybody = Rc::new(Phrase::Noun(Noun::new(
                Determiner::A,
                Nominal::empty(None, simple.token),
            )));
            simple.tails.push(Tail::Prepositional {
                preposition: "by".into(),
                object: anybody,
                token: simple.token,
            });
            let (known, mut site) = (self.candidates.len(), self.site(subject, outer, site.mood));
            self.verbal(subject, &simple, outer, &mut site)?;
            self.candidates.truncate(known);
        }
        Ok(())
    }

    /// Adds a statement with the modal, the bound and the periods of its site.
    pub(super) fn say(&mut self, mut said: Said, site: &mut Site) {
        said.modifiers.append(&mut site.periods);
        if self.meaning[site.scope].purpose == Purpose::Test
            && !site.claims()
            && site.mood.modal.is_none()
            && matches!(said.word, Word::Adjective(_) | Word::Verb(_))
        {
            self.warn_of_dropped_limit(&said);
        }
        let (modal, mentions, bounded) =
            (site.mood.modal, site.mentions.take(), site.bounded.take());
        if let Some(mentions) = mentions {
            self.meaning[mentions].parent = Some(site.scope);
        }
        self.meaning.say(
            site.scope,
            Said {
                modal,
                mentions,
                bounded,
                ..said
            },
        );
    }

    /// Whether "double" follows a sentence that gives a value, which a reader would work out twice of.
    fn multiplies_earlier(&self, word: &str) -> bool {
        matches!(word, "double" | "triple" | "half")
            && !self.is_surveying()
            && self.context.earlier.attribute.is_some()
    }

    /// A value does nothing, so a verb between it and a number is a comparison that the grammar lacks.
    fn warn_of_unknown_comparison(&mut self, subject: &Term, simple: &Simple, site: &Site) {
        let is_measured = simple.objects.iter().any(|it| {
            it.is_calculable()
                || it
                    .noun()
                    .is_some_and(|it| matches!(it.determiner, Determiner::Count(_)))
        });
        if let Head::Verb(verb) = &simple.head
            && is_measured
            && self.is_condition(site)
            && self.is_surely_value(subject)
            && !self.glossary().uses(&Word::Verb(verb.clone())).is_given()
        {
            let message = format!(
                "`{}` is not known to compare two values, so this never holds",
                self.spelling(simple.token)
            );
            self.warn(
                simple.token,
                message,
                "write `is more than`, `is less than` or `is`".into(),
            );
        }
    }

    /// "When is F2 due?" asks for its due date, where nothing is said to be due on a day.
    fn ask_moment(&mut self, subject: &Term, simple: &Simple) -> bool {
        let is_when = |it: &Phrase| {
            it.noun()
                .is_some_and(|it| matches!(it.determiner, Determiner::Asked(QueryWord::When)))
        };
        let (
            Head::Verb(stem) | Head::Passive(stem) | Head::Adjective(stem),
            [Tail::Measure(when, token)],
            [],
        ) = (&simple.head, &simple.tails[..], &simple.objects[..])
        else {
            return false;
        };
        if !is_when(when)
            || word_of(simple).is_some_and(|it| self.glossary().uses(&it).is_given_with("on"))
        {
            return false;
        }
        let [attribute] = self.glossary().moments_of(stem, &self.kinds(subject))[..] else {
            return false;
        };
        let day = self.look_up(attribute.clone(), subject, WHOLE, *token);
        self.meaning[day].asked = Some(QueryWord::What);
        true
    }

    /// What is closed on Mondays meets a test for "closed" on any day.
    fn warn_of_dropped_limit(&mut self, said: &Said) {
        let limits = &self.glossary().uses(&said.word).limited_by;
        if let Some(preposition) = limits.first().filter(|_| said.modifiers.is_empty()) {
            let word = spoken(said.word.lemma());
            let message = format!(
                "the policy says `{word} {} …`, which counts here whatever follows `{0}`",
                spoken(preposition)
            );
            self.warn(
                said.token,
                message,
                format!("say when here too, or give `{word}` a condition with `if`"),
            );
        }
    }

    /// "The status of the order is open", where the adjective is the value.
    fn labelled(&mut self, subject: &Term, simple: &Simple, site: &Site) -> bool {
        let attribute = subject
            .as_referent()
            .filter(|it| self.meaning[*it].is_definite)
            .and_then(|it| self.meaning[it].kinds.first());
        let Some(attribute) =
            attribute.filter(|_| simple.tails.is_empty() && simple.objects.is_empty())
        else {
            return false;
        };
        let Some(word @ Word::Adjective(_)) = word_of(simple) else {
            return false;
        };
        let glossary = self.glossary();
        let spelling = label(simple, self.spelling(simple.token));
        let is_spelt = glossary.has_name(&spelling) && !glossary.uses(&word).is_given();
        let is_cell = glossary.owned(attribute).is_from_cells && !glossary.uses(&word).is_given();
        let is_quality = glossary.uses(&word).is_given()
            && !glossary.has_name(&spelling)
            && glossary.owned(attribute).has_instances;
        let is_label = LABELS.has_head(attribute) && !is_quality
            || is_spelt
            || is_cell
            || glossary.owned(attribute).has_words;
        if is_label {
            self.identify(subject, Term::Named(spelling), site, simple.token);
        }
        is_label
    }

    /// Takes "without …" off a verb, where it says that the subject lacks something.
    fn take_condition(
        &mut self,
        subject: &Term,
        simple: &mut Simple,
        outer: ScopeId,
        site: &mut Site,
    ) -> Done {
        let position = simple
            .tails
            .iter()
            .position(|it| is_preposition(it, "without"));
        let Some((position, word)) = position
            .zip(word_of(simple))
            .filter(|_| !matches!(simple.head, Head::Placed))
        else {
            return Ok(());
        };
        let is_literal = self
            .glossary()
            .uses(&word)
            .given
            .iter()
            .any(|it| it.has("without") && it.modal == site.mood.modal);
        let Tail::Prepositional { object, .. } = simple.tails[position].clone() else {
            unreachable!("it is a preposition")
        };
        let scope = match site.givens {
            Some(givens) if site.mood.is_denied => givens,
            // Who may enter without a ticket may enter.
            Some(_) if site.mood.modal == Some(Modal::May) => {
                simple.tails.remove(position);
                return Ok(());
            }
            None if site.mood.modal.is_none() && !is_literal => site.scope,
            None if site.mood.modal.is_some() && !is_literal => {
                simple.tails.remove(position);
                outer
            }
            _ => return Ok(()),
        };
        simple.tails.retain(|it| !is_preposition(it, "without"));
        self.predicate(
            subject,
            &Predicate::Not(have(&object)),
            scope,
            Mood::default(),
        )
    }

    /// Takes "with fewer than 4 crew" off a prohibition, where the subject is what has a crew.
    fn take_what_it_has(&mut self, subject: &Term, simple: &mut Simple, site: &Site) -> Done {
        let Some(givens) = site.givens.filter(|_| site.mood.is_denied) else {
            return Ok(());
        };
        let is_had = |tail: &Tail| match tail {
            Tail::Prepositional { object, .. } if is_preposition(tail, "with") => {
                let is_measured = object.noun().is_some_and(|it| {
                    it.amount.is_some() || matches!(it.determiner, Determiner::Count(_))
                });
                let words = super::nouns::words_said(&have(object));
                is_measured
                    && words
                        .iter()
                        .any(|it| self.glossary().is_said_of(&it.0, 0, &self.kinds(subject)))
            }
            _ => false,
        };
        let Some(position) = simple.tails.iter().position(is_had) else {
            return Ok(());
        };
        let tail = simple.tails.remove(position);
        self.restrict(subject, &tail, givens, Mood::default())
    }

    /// "Earns more than their manager" compares with what the manager earns.
    fn rival_measure(
        &mut self,
        object: &Phrase,
        said: &Said,
        site: &mut Site,
    ) -> Done<Option<Term>> {
        let Phrase::Bound(Bound { limits, token, .. }) = object else {
            return Ok(None);
        };
        let [(comparison, standard)] = &limits[..] else {
            return Ok(None);
        };
        let is_thing = match &**standard {
            Phrase::Name(_) | Phrase::Pronoun(..) => true,
            other => other.noun().is_some_and(|it| {
                !it.nominal.words.is_empty()
                    && self.names_a_value(&it.nominal.whole(), it.nominal.gender) == Some(false)
            }),
        };
        if !is_thing || site.claims() || site.bounded.is_some() {
            return Ok(None);
        }
        let rival = self.argument(standard, site, Role::Agent)?;
        let (theirs, value) = (
            self.meaning.introduce(site.scope, *token),
            self.meaning.placeholder(site.scope, *token),
        );
        self.meaning.say(
            site.scope,
            Said {
                arguments: vec![rival, Term::Referent(theirs)],
                ..said.clone()
            },
        );
        site.bounded = Some(Bounded {
            value,
            limits: vec![(*comparison, Term::Referent(theirs))],
            is_moment: false,
        });
        Ok(Some(Term::Referent(value)))
    }

    fn is_condition(&self, site: &Site) -> bool {
        !site.claims() && !self.meaning.is_question && site.mood.modal.is_none()
    }

    /// An object, which may be a bound.
    fn operand(&mut self, phrase: &Rc<Phrase>, site: &mut Site, role: Role) -> Done<Term> {
        match &**phrase {
            Phrase::Bound(bound) => self.placeholder(bound, site),
            _ => self.argument(phrase, site, role),
        }
    }

    /// What stands in a statement for a value of which only limits are said.
    pub(super) fn placeholder(&mut self, bound: &Bound, site: &mut Site) -> Done<Term> {
        let limits = self.limits(bound, site)?;
        if let [(Comparison::Equal, exact)] = &limits[..] {
            return Ok(exact.clone());
        }
        if site.bounded.is_some() {
            return fault(
                bound.token,
                "this is the second comparison after one verb",
                "repeat the verb for each, joined with `and`",
            );
        }
        let value = self.meaning.placeholder(site.scope, bound.token);
        site.bounded = Some(Bounded {
            value,
            limits,
            is_moment: bound.scale == Scale::Time,
        });
        Ok(Term::Referent(value))
    }

    pub(super) fn modify(&mut self, said: &mut Said, tail: &Tail, site: &mut Site) -> Done {
        self.used_tails.push(tail.token());
        if let Some(period) = self.in_ranging_period(tail, site) {
            said.modifiers.push(period);
            return Ok(());
        }
        if let Some(mut bound) = self
            .as_bound(tail, false)
            .filter(|_| matches!(tail, Tail::Prepositional { .. }))
        {
            // Who dies before 1961 dies before its first day.
            if let [(comparison, year)] = &mut bound.limits[..]
                && let Phrase::Literal(Literal {
                    term: Term::Number(number, _),
                    ..
                }) = &**year
                && year.is_year()
                && bound.scale == Scale::Time
                && self.glossary().uses(&said.word).is_given_with("on")
            {
                let day = if *comparison == Comparison::Less {
                    "01-01"
                } else {
                    "12-31"
                };
                *year = Phrase::literal(
                    Term::Date(format!("{}-{day}", number.as_str()).into()),
                    year.token(),
                );
            }
            return self.modify(
                said,
                &Tail::Measure(Rc::new(Phrase::Bound(bound)), tail.token()),
                site,
            );
        }
        let modifier = match tail {
            Tail::Adverb(adverb, token)
                if &**adverb == "elsewhere" && site.claims() && self.is_in_rule(site.scope) =>
            {
                return fault(
                    *token,
                    "it is not clear which places `elsewhere` leaves out",
                    "name them, as in `outside London`, or use `unless`",
                );
            }
            Tail::Adverb(adverb, token) if self.multiplies_earlier(adverb) => {
                return unclear_multiple(*token);
            }
            Tail::Adverb(adverb, _) => Modifier::Adverb(adverb.clone()),
            Tail::Relative(relative, token) => {
                let is_granted =
                    site.claims() && site.mood.modal == Some(Modal::May) && !site.mood.is_denied;
                return match (relative.kind, site.subject.clone()) {
                    // Who may enter without signing may enter.
                    (RelativeKind::Lacking, _) if is_granted => Ok(()),
                    (RelativeKind::Lacking, _) if site.claims() && !site.mood.is_denied => {
                        let subject = site.subject.clone().expect("a verb has a subject");
                        self.restrict(&subject, tail, site.scope, Mood::default())
                    }
                    // "The orders that the customer placed, excluding cancelled orders"
                    (RelativeKind::Excepting, Some(subject))
                        if let Some(Gap::Thing(described)) = self.gaps.last().cloned()
                            && described != subject
                            && !self.excepts_kind_of(relative, &subject) =>
                    {
                        self.restrict(&described, tail, site.scope, Mood::default())
                    }
                    (RelativeKind::Excepting | RelativeKind::Lacking, Some(subject)) => {
                        let outside = self.meaning[site.scope]
                            .parent
                            .filter(|_| site.mood.is_denied);
                        self.restrict(
                            &subject,
                            tail,
                            site.givens.or(outside).unwrap_or(site.scope),
                            Mood::default(),
                        )
                    }
                    _ => fault(
                        *token,
                        "there is no noun here for this to describe",
                        "put it straight after its noun",
                    ),
                };
            }
            Tail::Measure(phrase, _) => match phrase.noun().map(|it| &it.determiner) {
                Some(Determiner::Asked(
                    word @ (QueryWord::When | QueryWord::Where | QueryWord::How),
                )) => Modifier::Asked(*word),
                _ => {
                    let is_moment = phrase.is_moment()
                        || matches!(&**phrase, Phrase::Bound(it) if it.scale == Scale::Time);
                    let preposition = match self.sort_of(phrase) {
                        Some(Sort::Time) => "at",
                        _ if is_moment => "on",
                        _ if said.arguments.len() == 1 && !matches!(said.word, Word::Placed(_)) => {
                            let object = self.operand(phrase, site, Role::Oblique(""))?;
                            said.arguments.push(object);
                            return Ok(());
                        }
                        _ => "for",
                    };
                    Modifier::Preposition(
                        preposition.into(),
                        self.operand(phrase, site, Role::Oblique(preposition))?,
                    )
                }
            },
            Tail::Prepositional {
                preposition,
                object,
                ..
            } => {
                // Who has worked for 5 years has worked for 3.
                let is_reached = self.is_condition(site) && matches!(&**object, Phrase::Literal(_));
                // What is 95% full is 90% full.
                let is_degree = &**preposition == "by"
                    && object.is_calculable()
                    && !object.is_moment()
                    && said.verb.is_none()
                    && matches!(said.word, Word::Adjective(_));
                let is_reached = is_reached
                    && (is_degree
                        || &**preposition == "times"
                        || matches!(&**preposition, "for" | "after")
                            && self.sort_of(object) == Some(Sort::Duration));
                let reached = is_reached.then(|| at_least(object));
                Modifier::Preposition(
                    preposition.clone(),
                    self.operand(
                        reached.as_ref().unwrap_or(object),
                        site,
                        Role::Oblique(preposition),
                    )?,
                )
            }
        };
        said.modifiers.push(modifier);
        Ok(())
    }

    /// "What may Ann do with Ledger?" has a side for each verb that the policy has under that modal.
    pub(super) fn asked_action(
        &mut self,
        subject: &Term,
        simple: &Simple,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        self.meaning[scope]
            .items
            .retain(|it| !matches!(it, Item::Denied(_)));
        let action = self.argument(&simple.objects[0], &mut Site::new(scope), Role::Agent)?;
        let object = simple
            .objects
            .get(1)
            .map(|it| self.argument(it, &mut Site::new(scope), Role::Agent))
            .transpose()?;
        let mut forms = Vec::new();
        for (word, uses) in self
            .glossary()
            .words_under(mood.modal.unwrap_or(Modal::May))
        {
            let Word::Verb(verb) = word else { continue };
            let given = uses
                .given
                .iter()
                .filter(|it| it.modal == mood.modal && it.modifiers.len() <= 1);
            forms.extend(given.map(|it| (verb, it.arity, it.modifiers.first())));
            forms.extend(
                uses.is_denied(mood.modal)
                    .then_some((verb, 2, None))
                    .filter(|_| mood.is_denied),
            );
        }
        forms.retain(|(_, arity, preposition)| {
            object.is_none() || arity + usize::from(preposition.is_some()) == 2
        });
        forms.sort();
        forms.dedup();
        if forms.is_empty() {
            return fault(
                simple.token,
                "the policy says of no action that anybody may or must do it",
                "ask about one verb, as in `May Ann read Ledger?`",
            );
        }
        self.each(
            Joiner::Or,
            &forms,
            scope,
            |it, &(verb, arity, preposition), side| {
                let other = |it: &mut Self| {
                    object
                        .clone()
                        .unwrap_or_else(|| Term::Referent(it.meaning.introduce(side, simple.token)))
                };
                let mut said = Said::new(
                    Word::Verb(verb.clone()),
                    vec![subject.clone()],
                    simple.token,
                );
                said.arguments.extend((1..arity).map(|_| other(it)));
                said.modifiers
                    .extend(preposition.map(|word| Modifier::Preposition(word.clone(), other(it))));
                let inner = if mood.is_denied {
                    it.meaning.enter(side, Purpose::Test, Item::Denied)
                } else {
                    side
                };
                it.meaning.say(
                    inner,
                    Said {
                        modal: mood.modal,
                        ..said
                    },
                );
                it.meaning.compare(
                    side,
                    action.clone(),
                    Comparison::Equal,
                    Term::Named(verb.clone()),
                    simple.token,
                );
                Ok(())
            },
        )
    }
}

/// An adjective as the value of an attribute, spelt as it is written.
pub(super) fn label(simple: &Simple, spelling: &str) -> Symbol {
    match &simple.head {
        Head::Adjective(words) if words.len() > spelling.len() => words.replace('-', " ").into(),
        _ => spelling.into(),
    }
}

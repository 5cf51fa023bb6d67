//! Verbs, participles, adjectives and places, with their objects and modifiers.

use std::rc::Rc;

use acec_drs::{Comparison, Modal, QueryWord, Symbol, Term};
use acec_stdlib::vocabulary::{Inflection, inflect};

use super::arguments::Role;
use super::{Done, Interpreter, Site, fault, spoken};
use crate::policy::meaning::{Bounded, Modifier, Purpose, Said, ScopeId, Sort, Style, WHOLE, Word};
use crate::policy::syntax::{
    Bound, Determiner, Head, Nominal, Noun, Phrase, Predicate, SAME_ACTION, Simple, Tail,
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

pub(super) fn at_least(value: &Rc<Phrase>) -> Rc<Phrase> {
    let limits = vec![(Comparison::AtLeast, Rc::clone(value))];
    Rc::new(Phrase::Bound(Bound {
        limits,
        scale: Scale::Any,
        wording: None,
        token: value.token(),
    }))
}

pub(super) fn is_preposition(tail: &Tail, word: &str) -> bool {
    matches!(tail, Tail::Prepositional { preposition, .. } if **preposition == *word)
}

pub(super) fn unclear_multiple(token: usize) -> Done {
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
    pub(super) fn multiplies_earlier(&self, word: &str) -> bool {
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

    pub(super) fn is_condition(&self, site: &Site) -> bool {
        !site.claims() && !self.meaning.is_question && site.mood.modal.is_none()
    }

    /// An object, which may be a bound.
    pub(super) fn operand(
        &mut self,
        phrase: &Rc<Phrase>,
        site: &mut Site,
        role: Role,
    ) -> Done<Term> {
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
}

/// An adjective as the value of an attribute, spelt as it is written.
pub(super) fn label(simple: &Simple, spelling: &str) -> Symbol {
    match &simple.head {
        Head::Adjective(words) if words.len() > spelling.len() => words.replace('-', " ").into(),
        _ => spelling.into(),
    }
}

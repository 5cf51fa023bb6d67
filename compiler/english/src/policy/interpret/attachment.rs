//! Which noun or verb each tail belongs to.

use std::rc::Rc;

use super::nouns::{predicate_of, words_said};
use super::verbs::word_of;
use super::{Done, Interpreter, Mood, fault, spoken};
use crate::lexicon::Gender;
use crate::policy::meaning::{ScopeId, Sort, Word};
use crate::policy::syntax::{
    Clause, Determiner, Head, Name, Nominal, Noun, Number, Phrase, Relative, RelativeKind, Simple,
    Tail,
};
use crate::policy::words::classes::{PLACES, PLACING, Scale};
use acec_drs::{Modal, Symbol, Term};

/// A noun that a tail could describe.
#[derive(Clone)]
struct Host {
    noun: Noun,
    /// The nouns before it in its list, which may share the tail.
    siblings: Vec<Noun>,
    /// Whether it is the object of a preposition among the tails.
    is_oblique: bool,
    /// Whether it follows "has" or "with".
    is_owned: bool,
}

/// The word that takes the tails which no noun does.
struct Verb<'v> {
    word: Option<Word>,
    head: &'v Head,
    /// Whether its indefinite objects are invented, so that nothing can restrict them.
    invents: bool,

    claims: bool,
}

/// The nouns at the end of a phrase, the outermost first.
fn hosts(phrase: &Phrase, found: &mut Vec<Host>) {
    let host = |noun: Noun| Host {
        noun,
        siblings: Vec::new(),
        is_oblique: false,
        is_owned: false,
    };
    match phrase {
        Phrase::Noun(noun) => {
            found.push(host(noun.clone()));
            let last = [&noun.owner, &noun.amount]
                .into_iter()
                .flatten()
                .find(|it| it.token() > noun.nominal.token);
            last.into_iter().for_each(|it| hosts(it, found));
        }
        Phrase::Name(name) => found.extend(
            name.as_noun
                .iter()
                .map(|it| host(Noun::new(Determiner::Bare, Rc::clone(it)))),
        ),
        Phrase::Variable(_, token) => {
            found.push(host(Noun::new(Determiner::A, Nominal::empty(None, *token))))
        }
        Phrase::Joined(_, phrases) => {
            let (first, (last, others)) =
                (found.len(), phrases.split_last().expect("a list has items"));
            hosts(last, found);
            let plain = others.iter().filter_map(|it| {
                if let Phrase::Noun(noun) = &**it {
                    Some(noun.clone())
                } else {
                    None
                }
            });
            found
                .get_mut(first)
                .into_iter()
                .for_each(|it| it.siblings = plain.clone().collect());
        }
        Phrase::Only(inner, _)
        | Phrase::NoneOf(inner)
        | Phrase::Total(_, inner, _)
        | Phrase::SameAs(_, inner) => hosts(inner, found),
        Phrase::Calculation(calculation) => calculation
            .operands
            .iter()
            .max_by_key(|it| it.token())
            .into_iter()
            .for_each(|it| hosts(it, found)),
        Phrase::Extreme(_, phrases, _) => {
            phrases.last().into_iter().for_each(|it| hosts(it, found))
        }
        Phrase::Excess([_, last], _) => hosts(last, found),
        Phrase::Bound(bound) => bound
            .limits
            .last()
            .into_iter()
            .for_each(|it| hosts(&it.1, found)),
        Phrase::Rate(rate) if rate.is_multiplied || rate.measured.is_some() => {
            hosts(rate.measured.as_ref().unwrap_or(&rate.each), found)
        }
        _ => {}
    }
}

/// The words that a relative clause says of its noun.
fn words_of_relative(clause: &Clause) -> Vec<(Word, usize)> {
    match clause {
        Clause::Simple(subject, predicate) => match &**subject {
            Phrase::Gap => words_said(predicate),
            Phrase::Noun(noun) if matches!(noun.owner.as_deref(), Some(Phrase::Gap)) => {
                [noun.nominal.whole(), noun.nominal.kind()]
                    .map(|it| (Word::Owned(it), 0))
                    .into()
            }
            _ => words_said(predicate)
                .into_iter()
                .map(|it| (it.0, 1))
                .collect(),
        },
        Clause::Joined(_, clauses) => clauses
            .iter()
            .flat_map(|it| words_of_relative(it))
            .collect(),
        _ => Vec::new(),
    }
}

fn kinds(noun: &Noun) -> Vec<Symbol> {
    Vec::from_iter((!noun.nominal.words.is_empty()).then(|| noun.nominal.kind()))
}

impl Interpreter<'_> {
    /// The phrase without its tails, each of which now belongs to one of its nouns.
    pub(super) fn attach_to(&mut self, phrase: &Rc<Phrase>) -> Done<Rc<Phrase>> {
        if let Phrase::Joined(_, phrases) = &**phrase {
            self.warn_of_shared_adjective(phrases);
            return Ok(self.with_shared_owner(phrase));
        }
        if let Phrase::Name(name) = &**phrase
            && let Some(noun) = self.as_defined_noun(name)
        {
            return Ok(Rc::new(Phrase::Noun(noun)));
        }
        if let Phrase::Noun(noun) = &**phrase
            && let Some(term) = self.classifying(noun, false)
            && self.glossary().noun(&term.nominal.whole()).is_given()
        {
            return Ok(Rc::new(Phrase::Noun(term)));
        }
        if let Phrase::Noun(noun) = &**phrase
            && let Some(term) = self.as_genitive_term(noun)
        {
            return Ok(Rc::new(Phrase::Noun(term)));
        }
        if let Phrase::Noun(noun) = &**phrase
            && self.is_of_several(noun)
        {
            return Ok(Rc::new(Phrase::Noun(Noun {
                owner: noun.amount.clone(),
                amount: None,
                ..noun.clone()
            })));
        }
        let Phrase::Tailed(core, tails) = &**phrase else {
            return Ok(Rc::clone(phrase));
        };
        let (core, mut open) = (self.attach_to(core)?, Vec::new());
        hosts(&core, &mut open);
        match self.attach(open, tails, None)?.first() {
            Some(tail) => self.idle_tail(tail),
            None => Ok(core),
        }
    }

    /// "A parent or guardian of a child", where the policy has no parents but those of somebody.
    fn with_shared_owner(&self, list: &Rc<Phrase>) -> Rc<Phrase> {
        let Phrase::Joined(joiner, phrases) = &**list else {
            return Rc::clone(list);
        };
        let last = phrases.last().and_then(|it| it.noun());
        let Some(owner) = last.and_then(|noun| {
            noun.owner
                .as_ref()
                .filter(|it| it.token() > noun.nominal.token)
        }) else {
            return Rc::clone(list);
        };
        let shares = |noun: &&Noun| {
            let kind = noun.nominal.kind();
            let is_owner = owner
                .noun()
                .is_some_and(|it| it.nominal.head() == noun.nominal.head());
            noun.owner.is_none()
                && !noun.nominal.words.is_empty()
                && !is_owner
                && !self.has_antecedent(noun)
                && self.glossary().gives_owned(&kind)
                && !self.glossary().noun(&kind).is_given()
        };
        let shared = |phrase: &Rc<Phrase>| match &**phrase {
            Phrase::Noun(noun) if shares(&noun) => Rc::new(Phrase::Noun(Noun {
                owner: Some(Rc::clone(owner)),
                ..noun.clone()
            })),
            _ => Rc::clone(phrase),
        };
        Rc::new(Phrase::Joined(
            *joiner,
            phrases.iter().map(shared).collect(),
        ))
    }

    /// "The buyer's premium", where that is an attribute and the sentence has no buyer.
    fn as_genitive_term(&self, noun: &Noun) -> Option<Noun> {
        let is_plain = |it: &&Noun| {
            it.is_definite()
                && it.owner.is_none()
                && it.nominal.token < noun.nominal.token
                && !self.has_antecedent(it)
        };
        let first = noun
            .owner
            .as_deref()
            .and_then(Phrase::noun)
            .filter(is_plain)?;
        let words = [&first.nominal.words[..], &noun.nominal.words].concat();
        let term = Nominal {
            words,
            ..(*noun.nominal).clone()
        };
        self.glossary()
            .owned(&term.whole())
            .is_given()
            .then(|| Noun::new(Determiner::The, term))
    }

    /// "A member of 2 teams" has owners, where "a team of 5 members" has a size.
    fn is_of_several(&self, noun: &Noun) -> bool {
        let counted = noun
            .amount
            .as_deref()
            .and_then(Phrase::noun)
            .filter(|it| matches!(it.determiner, Determiner::Count(_)));
        counted.is_some_and(|it| {
            self.glossary()
                .is_said_of(&Word::Owned(noun.nominal.kind()), 0, &kinds(it))
        })
    }

    /// Whether a name is a word for a person, as "the Treasurer" is.
    pub(super) fn is_office(&self, name: &Name) -> bool {
        let last = name
            .as_term()
            .and_then(|it| self.context.words.get(it.nominal.token));
        last.is_some_and(|it| {
            it.senses.singular.is_some()
                && (it.senses.gender.is_some_and(|it| it != Gender::Neuter)
                    || matches!(&*it.spelling, "Chair" | "Head" | "Secretary"))
        })
    }

    /// "The Repair Budget" as the term of which the policy gives the value or the holder.
    fn as_defined_noun(&self, name: &Name) -> Option<Noun> {
        let noun = name.as_term()?;
        let uses = self.glossary().noun(&noun.nominal.whole());
        let is_defined = uses.is_given()
            && (name.name.contains(' ')
                || self.is_office(name) && uses.has_instances
                || uses.sorts.iter().any(|it| *it != Sort::Thing));
        (is_defined && self.glossary().kinds_of(&name.name).is_empty()).then_some(noun)
    }

    /// Leaves the predicate only the tails that are its own.
    pub(super) fn attach_within(
        &mut self,
        simple: &mut Simple,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        let mut open = Vec::new();
        simple
            .objects
            .last()
            .into_iter()
            .for_each(|it| hosts(it, &mut open));
        if simple.tails.is_empty() || open.is_empty() && simple.tails.len() == 1 {
            return Ok(());
        }
        let is_have = matches!(&simple.head, Head::Verb(verb) if &**verb == "have");
        open.first_mut()
            .into_iter()
            .for_each(|it| it.is_owned = is_have);
        let invents = self.is_claim(scope)
            && !mood.is_denied
            && mood.modal != Some(Modal::May)
            && !self.is_in_rule(scope)
            && !open
                .iter()
                .any(|it| matches!(it.noun.determiner, Determiner::Every | Determiner::Any));
        let verb = Verb {
            claims: self.is_claim(scope),
            word: word_of(simple),
            head: &simple.head,
            invents,
        };
        simple.tails = self.attach(open, &simple.tails, Some(&verb))?;
        Ok(())
    }

    /// Returns the tails that belong to no noun.
    fn attach(
        &mut self,
        mut open: Vec<Host>,
        tails: &[Tail],
        verb: Option<&Verb>,
    ) -> Done<Vec<Tail>> {
        let (mut left, mut taken) = (Vec::new(), Vec::<(usize, Tail)>::new());
        for tail in tails {
            let host = match tail {
                Tail::Adverb(..) => None,
                Tail::Relative(relative, _)
                    if verb.is_some() && !self.is_about_object(&open, relative) =>
                {
                    None
                }
                Tail::Relative(..) if self.is_surveying() && open.len() > 1 => {
                    self.is_dependent.set(true);
                    continue;
                }
                Tail::Relative(relative, token) => {
                    Some(self.host_of_relative(&open, relative, *token)?)
                }
                _ => self.host_of_phrase(&open, tail, verb),
            };
            open.truncate(host.map_or(0, |it| it + 1));
            match open.last() {
                Some(host) => {
                    let shared = self.sharing(host, tail);
                    taken.extend(
                        shared
                            .iter()
                            .chain([&host.noun])
                            .map(|it| (it.nominal.token, tail.clone())),
                    );
                }
                None => left.push(tail.clone()),
            }
            if let Tail::Prepositional { object, .. } | Tail::Measure(object, _) = tail {
                let first = open.len();
                hosts(object, &mut open);
                open[first..].iter_mut().for_each(|it| it.is_oblique = true);
                let is_with = matches!(tail, Tail::Prepositional { preposition, .. } if &**preposition == "with");
                open.get_mut(first)
                    .into_iter()
                    .for_each(|it| it.is_owned = is_with);
            }
        }
        for (token, tail) in taken {
            let own = self.attached.entry(token).or_default();
            if own.iter().all(|it| it.token() != tail.token()) {
                own.push(tail);
            }
        }
        Ok(left)
    }

    /// The earlier nouns of a list that share a tail with its last: "students and teachers who …".
    fn sharing(&mut self, host: &Host, tail: &Tail) -> Vec<Noun> {
        let words = self.context.words;
        let start = host
            .noun
            .nominal
            .token
            .saturating_sub(host.noun.nominal.words.len());
        let has_own_article = !matches!(&*words[start].spelling, "and" | "or" | "," | "nor");
        if host.siblings.is_empty() || has_own_article {
            return Vec::new();
        }
        if host.noun.nominal.number == Number::Plural
            && !matches!(tail, Tail::Relative(it, _) if it.is_exception)
        {
            let first = spoken(&host.siblings[0].nominal.whole());
            let message = format!(
                "this is read as describing each kind in the list, and so every {first} too"
            );
            self.warn(
                tail.token(),
                message,
                "repeat it after each noun that it describes, or put the described noun first"
                    .into(),
            );
        }
        host.siblings.clone()
    }

    /// "Senior managers and directors" may or may not speak of senior directors.
    fn warn_of_shared_adjective(&mut self, phrases: &[Rc<Phrase>]) {
        let [first, second] = [0, 1].map(|it| phrases[it].noun().map(|it| &it.nominal));
        let Some((first, second)) = first
            .zip(second)
            .filter(|(first, second)| first.adjectives() > 0 && second.words.len() == 1)
        else {
            return;
        };
        let is_bare = matches!(
            &*self.context.words[second.token - 1].spelling,
            "and" | "or" | ","
        );
        let adjective = &first.words[0].lemma;
        if is_bare
            && self
                .glossary()
                .is_said_of(&Word::Adjective(adjective.clone()), 0, &[second.kind()])
        {
            let message = format!("`{adjective}` is read as describing only the noun after it");
            self.warn(
                first.token + 1 - first.words.len(),
                message,
                "repeat it before each noun that it describes, or put the plain noun first".into(),
            );
        }
    }

    /// Whether a noun after a preposition speaks of the things of its kind that there are.
    fn is_ranged_over(&self, noun: &Noun) -> bool {
        matches!(noun.determiner, Determiner::Every | Determiner::Any)
            || !self.has_antecedent(noun)
                && !noun.nominal.words.is_empty()
                && self.glossary().has_instances(&noun.nominal.kind())
    }

    fn is_value_host(&self, host: &Host) -> bool {
        let noun = &host.noun;
        noun.amount.is_some()
            || (noun.is_definite() || host.is_owned)
                && !noun.nominal.words.is_empty()
                && self.names_a_value(&noun.nominal.whole(), noun.nominal.gender) == Some(true)
    }

    /// Whether a host is a thing that was brought in before, which nothing more can restrict.
    fn is_settled(&self, host: &Host) -> bool {
        host.noun.is_definite() && host.noun.owner.is_none() && self.has_antecedent(&host.noun)
    }

    /// Whether a clause after a verb's object describes that, and not the subject.
    fn is_about_object(&self, open: &[Host], relative: &Relative) -> bool {
        match relative.kind {
            RelativeKind::Describing => true,
            RelativeKind::Lacking => false,
            RelativeKind::Excepting => open.iter().any(|host| {
                let is_each = matches!(host.noun.determiner, Determiner::Every | Determiner::Any) || host.noun.nominal.number == Number::Plural;
                let words = words_of_relative(&relative.clause);
                let is_its_kind = |kinds: &[Symbol]| words.iter().any(|it| matches!(&it.0, Word::Noun(noun) if self.glossary().is_said_of(&it.0, 0, kinds) || kinds.iter().any(|kind| noun.ends_with(&**kind))));
                let is_of_subject = self.subjects.last().is_some_and(|it| is_its_kind(&self.kinds(it)));
                let has_instances = kinds(&host.noun).iter().all(|it| self.glossary().has_instances(it));
                is_each && (is_its_kind(&kinds(&host.noun)) || !is_of_subject && has_instances)
            }),
        }
    }

    /// Whether an exception names things of the kind of a term.
    pub(super) fn excepts_kind_of(&self, exception: &Relative, term: &Term) -> bool {
        let kinds = self.kinds(term);
        let is_its_kind = |word: &Word| matches!(word, Word::Noun(noun) if kinds.iter().any(|kind| self.glossary().is_kind_of(noun, kind)) || self.glossary().is_said_of(word, 0, &kinds));
        words_of_relative(&exception.clause)
            .iter()
            .any(|it| is_its_kind(&it.0))
    }

    fn host_of_relative(
        &mut self,
        open: &[Host],
        relative: &Relative,
        token: usize,
    ) -> Done<usize> {
        let mut fitting = Vec::from_iter(0..open.len());
        let is_person = |it: usize| open[it].noun.nominal.gender.map(|it| it != Gender::Neuter);
        let tests: [&dyn Fn(usize) -> bool; 4] = [
            &|it| {
                relative.number.agrees_with(open[it].noun.nominal.number)
                    || !open[it].siblings.is_empty()
            },
            &|it| !self.is_settled(&open[it]),
            &|it| !self.is_value_host(&open[it]),
            &|it| {
                relative
                    .is_personal
                    .zip(is_person(it))
                    .is_none_or(|(a, b)| a == b)
            },
        ];
        for test in tests {
            if fitting.len() > 1 && fitting.iter().any(|it| test(*it)) {
                fitting.retain(|it| test(*it));
            }
        }
        if fitting.len() > 1 {
            let words = words_of_relative(&relative.clause);
            let supported = Vec::from_iter(
                fitting
                    .iter()
                    .copied()
                    .filter(|it| self.is_described_so(&open[*it].noun, &words)),
            );
            if let Some(host) = self.supported(open, &supported, token) {
                return Ok(host);
            }
        }
        match fitting.pop() {
            Some(host) => Ok(host),
            None => fault(
                token,
                "there is no noun here for this to describe",
                "put it straight after its noun",
            ),
        }
    }

    fn is_described_so(&self, noun: &Noun, words: &[(Word, usize)]) -> bool {
        words
            .iter()
            .any(|(word, place)| self.glossary().is_said_of(word, *place, &kinds(noun)))
    }

    /// The one host that the policy supports, with a doubt if it supports several.
    fn supported(&mut self, open: &[Host], supported: &[usize], token: usize) -> Option<usize> {
        let [.., outer, inner] = *supported else {
            return supported.first().copied();
        };
        let [first, second] = [inner, outer].map(|it| spoken(&open[it].noun.nominal.whole()));
        let message = format!(
            "`{}` and what follows it may describe the {first} or the {second}",
            self.spelling(token)
        );
        Some([inner, outer][self.choose(token, message)])
    }

    fn supports_phrase(&self, host: &Host, tail: &Tail) -> bool {
        let (glossary, kinds) = (self.glossary(), kinds(&host.noun));
        if let Tail::Measure(phrase, token) = tail
            && let Phrase::Joined(_, bounds) = &**phrase
        {
            return self.supports_phrase(host, &Tail::Measure(Rc::clone(&bounds[0]), *token));
        }
        let bound = self
            .as_bound(tail, false)
            .filter(|_| !matches!(tail, Tail::Measure(it, _) if !matches!(**it, Phrase::Bound(_))));
        if let Some(bound) = bound {
            let sort = bound.limits.first().and_then(|it| self.sort_of(&it.1));
            let is_aged = host.noun.nominal.gender != Some(Gender::Neuter)
                && (bound.scale == Scale::Age || sort == Some(Sort::Number));
            return host.is_owned && self.is_value_host(host)
                || is_aged
                || !self
                    .measuring_attributes(&kinds, bound.scale, sort.as_ref())
                    .is_empty();
        }
        let Tail::Prepositional { preposition, .. } = tail else {
            return false;
        };
        let nominal = &host.noun.nominal;
        if !nominal.words.is_empty() && (host.noun.is_definite() || host.is_owned) {
            let uses = glossary.owned(&nominal.whole());
            let takes_owner = host.noun.is_definite()
                && host.noun.owner.is_none()
                && (matches!(&**preposition, "for" | "on" | "by")
                    || &**preposition == "in"
                        && self.meaning.is_question
                        && !crate::policy::time_tails::says_when(tail))
                && !self.has_antecedent(&host.noun);
            if uses.is_given_with(preposition) || takes_owner && uses.is_given() {
                return true;
            }
        }
        let places = |word: Word| {
            glossary.uses(&word).is_given_with(preposition) && glossary.is_said_of(&word, 0, &kinds)
        };
        let is_placed = PLACING
            .words()
            .any(|it| places(Word::Verb(it.into())) || places(Word::Adjective(it.into())));
        let is_located = matches!(&**preposition, "in" | "at")
            && glossary
                .attributes(&kinds)
                .iter()
                .any(|it| PLACES.has_head(it));
        !self.is_settled(host)
            && (is_placed
                || is_located
                || self.is_described_so(&host.noun, &words_said(&predicate_of(tail))))
    }

    /// The host of a prepositional phrase or a measure. `None` is the verb.
    fn host_of_phrase(&mut self, open: &[Host], tail: &Tail, verb: Option<&Verb>) -> Option<usize> {
        let nouns = Vec::from_iter(open.iter().map(|it| &it.noun));
        if let Some(host) = self.host_in_time(&nouns, tail, verb.map(|it| it.word.as_ref())) {
            return host;
        }
        let (preposition, object) = match tail {
            Tail::Prepositional {
                preposition,
                object,
                ..
            } => (&**preposition, object),
            Tail::Measure(object, _) => ("", object),
            _ => return None,
        };
        let is_light = verb.is_none_or(|it| {
            matches!(it.head, Head::Is) || matches!(it.head, Head::Verb(it) if &**it == "have")
        });
        let is_period = matches!(preposition, "since" | "until" | "per" | "times" | "of")
            || preposition == "from" && object.is_moment()
            || preposition == "for"
                && object.is_calculable()
                && self.sort_of(object) == Some(Sort::Duration);
        let is_agent =
            preposition == "by" && verb.is_some_and(|it| matches!(it.head, Head::Passive(_)));
        let is_asked = preposition.is_empty() && object.noun().is_some();
        // "Had a tattoo within the past month"
        let is_dated = |it: &Host| {
            it.is_owned
                && !it.noun.nominal.words.is_empty()
                && self
                    .glossary()
                    .owned(&it.noun.nominal.kind())
                    .is_given_with("on")
        };
        let is_when = matches!(&**object, Phrase::Bound(it) if it.scale == Scale::Time)
            && open.first().is_some_and(is_dated);
        if open.is_empty()
            || verb.is_some() && (is_period || is_agent || is_asked || is_when)
            || verb.is_some_and(|it| it.invents)
                && !is_light
                && !open
                    .iter()
                    .any(|it| it.is_oblique && self.is_ranged_over(&it.noun))
        {
            return None;
        }
        let is_measure = preposition.is_empty() || self.as_bound(tail, false).is_some();
        let is_excess = verb.is_some_and(|it| it.claims && matches!(it.head, Head::Is));
        if open.last().is_some_and(|it| {
            is_measure
                && (it.is_owned || is_excess && it.noun.is_definite())
                && self.is_value_host(it)
        }) {
            return Some(open.len() - 1);
        }
        let supported =
            Vec::from_iter((0..open.len()).filter(|it| self.supports_phrase(&open[*it], tail)));
        if let Some(word) = verb.and_then(|it| it.word.as_ref()).filter(|_| !is_light) {
            let uses = self.glossary().uses(word);
            let is_moment = matches!(&**object, Phrase::Bound(it) if it.scale == Scale::Time);
            let is_verbs = uses.given.iter().any(|it| {
                it.modal.is_none()
                    && (it.has(preposition) || is_moment && (it.has("on") || it.has("at")))
            });
            let host = self.supported(open, &supported, tail.token())?;
            let message = format!(
                "`{}` and what follows it may describe the {}, or go with `{}`",
                self.spelling(tail.token()),
                spoken(&open[host].noun.nominal.whole()),
                spoken(word.lemma())
            );
            // An object that a verb places is placed by that very phrase.
            let is_doubtful = is_verbs && !self.is_surveying() && verb.is_some_and(|it| !it.claims);
            return Some(host).filter(|_| !is_doubtful || self.choose(tail.token(), message) == 1);
        }
        let is_thing = |it: &usize| !self.is_value_host(&open[*it]) && !self.is_settled(&open[*it]);

        let owned = (0..open.len()).rfind(|it| open[*it].is_owned && is_measure);
        let plain = (0..open.len())
            .filter(is_thing)
            .rfind(|it| !open[*it].is_oblique)
            .or((0..open.len()).rfind(is_thing));
        let fallback = owned.or(plain).or((verb.is_none()
            && (is_measure
                || matches!(preposition, "for" | "on" | "by")
                || self.is_settled(&open[0])
                || !self.meaning.is_question))
            .then_some(0));
        self.supported(open, &supported, tail.token()).or(fallback)
    }
}

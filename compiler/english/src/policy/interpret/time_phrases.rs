//! Which word a phrase of time belongs to: "in a year", "on the date of the sale", "until 2030-12-31".

use std::rc::Rc;

use acec_drs::Term;
use acec_stdlib::time::BY;

use super::nouns::words_said;
use super::{Interpreter, Site};
use crate::policy::calendar::{Grain, without_previous};
use crate::policy::meaning::{Modifier, Said, Sort, Word};
use crate::policy::syntax::{Determiner, Head, Noun, Number, Phrase, Predicate, Tail};
use crate::policy::time_tails::{is_day, is_edge, is_period, phrase_after, ranging_period};
use crate::policy::words::classes::{MOMENTS, head};

impl Interpreter<'_> {
    /// Whether a tail says for which day or period a word is looked up.
    pub(super) fn times(&self, word: &Word, tail: &Tail) -> bool {
        if !is_day(tail) && !is_period(tail) {
            return false;
        }
        let (glossary, uses) = (self.glossary(), self.glossary().uses(word));
        let is_age = matches!(word, Word::Owned(it) if head(it) == "age")
            && glossary.date_of_birth().is_some();
        let is_value = uses.sorts.iter().any(|it| *it != Sort::Thing);
        uses.is_dated()
            || is_day(tail) && (is_age || uses.timing.follows_dates && is_value)
            || is_period(tail)
                && (!uses.timing.grains.is_empty()
                    || uses.is_given_with("on")
                    || is_value
                    || self.is_awaited(word))
    }

    /// Whether nothing gives an attribute yet. It keeps the period that a rule says of it, so that an
    /// interview asks for the right value.
    fn is_awaited(&self, word: &Word) -> bool {
        let glossary = self.glossary();
        matches!(word, Word::Owned(it) if !glossary.owned(it).is_given() && !glossary.noun(it).is_given())
            && !self.is_surveying()
    }

    /// Whether "per" and a period are part of a test of this word.
    pub(super) fn keeps_rate(&self, word: &Word) -> bool {
        self.glossary().uses(word).is_given_with("per") || self.is_awaited(word)
    }

    /// The noun that a phrase of time belongs to, or else the verb. `None` for any other tail.
    pub(super) fn host_in_time(
        &self,
        nouns: &[&Noun],
        tail: &Tail,
        verb: Option<Option<&Word>>,
    ) -> Option<Option<usize>> {
        if verb.is_none()
            && phrase_after(tail, &["per"]).is_some()
            && let Some(at) = nouns.iter().rposition(|it| it.amount.is_some())
        {
            return Some(Some(at));
        }
        if verb.is_some()
            && (phrase_after(tail, &[BY]).is_some()
                || is_edge(tail) && !matches!(tail, Tail::Measure(..)))
        {
            return Some(None);
        }
        if !is_day(tail) && !is_period(tail) {
            return None;
        }
        let glossary = self.glossary();
        if let Some(Some(word)) = verb
            && self.times(word, tail)
        {
            return Some(None);
        }
        let words = |noun: &Noun| {
            let terms = (!noun.nominal.words.is_empty())
                .then(|| [noun.nominal.whole(), noun.nominal.kind()]);
            terms
                .into_iter()
                .flatten()
                .flat_map(|it| [Word::Owned(it.clone()), Word::Noun(it)])
        };
        let is_given_so = |noun: &&Noun| {
            let is_timed = |word: &Word| {
                let uses = glossary.uses(word);
                is_day(tail)
                    || uses.is_dated()
                    || !uses.timing.grains.is_empty()
                    || uses.is_given_with("on")
            };
            words(noun).any(|it| self.times(&it, tail) && is_timed(&it))
        };
        let is_open = |noun: &&Noun| {
            noun.owner.is_some() || !noun.is_definite() || !self.has_antecedent(noun)
        };
        if let Some(at) = nouns.iter().rposition(|it| is_open(it) && is_given_so(it)) {
            // "Is a manager on that day" is said with the verb.
            let is_complement = at == 0 && verb.is_some() && !nouns[0].is_definite();
            return Some((!is_complement).then_some(at));
        }
        if is_day(tail) {
            return None;
        }
        let is_awaited = |noun: &&Noun| {
            noun.owner.is_some() && words(noun).next().is_some_and(|it| self.is_awaited(&it))
        };
        if let Some(at) = nouns
            .iter()
            .rposition(is_awaited)
            .filter(|_| verb.flatten().is_none())
        {
            return Some(Some(at));
        }
        let has_dates = |noun: &&Noun| {
            let is_several =
                noun.nominal.number == Number::Plural && !noun.nominal.words.is_empty();
            is_several
                && glossary
                    .attributes(&[noun.nominal.kind()])
                    .iter()
                    .any(|it| MOMENTS.has_head(it))
        };
        match (nouns.iter().rposition(has_dates), verb) {
            (Some(at), None | Some(None)) => Some(Some(at)),
            (_, None) => nouns.first().filter(|it| it.is_definite()).map(|_| Some(0)),
            _ => ranging_period(tail).map(|_| None),
        }
    }

    /// "In a year" and "in the year", which are one year through the whole sentence.
    pub(super) fn in_ranging_period(&mut self, tail: &Tail, site: &Site) -> Option<Modifier> {
        let noun = ranging_period(tail)?;
        let whole = noun.nominal.whole();
        let (kind, is_previous) = without_previous(&whole);
        let kind = acec_drs::Symbol::from(kind);
        if self.glossary().noun(&kind).is_given() {
            return None;
        }
        let known = self.meaning.things.iter().position(|it| {
            it.sort == Some(Sort::Number)
                && it.kinds.first().is_some_and(|it| head(it) == head(&kind))
        });
        let period = match known {
            Some(at) => acec_drs::Referent(at as u32),
            None => {
                let scope = site.around_total.unwrap_or(site.lookups());
                let period = self.meaning.introduce(scope, noun.nominal.token);
                (self.meaning[period].kinds, self.meaning[period].sort) =
                    (vec![kind], Some(Sort::Number));
                if let Determiner::Asked(word) = noun.determiner {
                    self.meaning[period].asked = Some(word);
                }
                self.offer(Term::Referent(period), &noun.nominal, false);
                period
            }
        };
        let period = match is_previous {
            true => Grain::of_noun(&self.meaning[period].kinds[0])?.before(Term::Referent(period)),
            false => Term::Referent(period),
        };
        Some(Modifier::Preposition("in".into(), period))
    }

    /// Gives the age in "is at least 18 on the closing date" its day. Tells whether the predicate is such.
    pub(super) fn dates_an_age(
        &mut self,
        subject: &Term,
        simple: &crate::policy::syntax::Simple,
        site: &mut Site,
    ) -> super::Done<bool> {
        let [day] = &simple.tails[..] else {
            return Ok(false);
        };
        let is_age = matches!(*simple.objects[0], Phrase::Bound(_))
            && !site.claims()
            && is_day(day)
            && !self.is_value(subject)
            && self.glossary().date_of_birth().is_some();
        if is_age {
            let mut holder =
                Said::new(Word::Placed("".into()), vec![subject.clone()], simple.token);
            self.modify(&mut holder, day, site)?;
            site.periods.extend(holder.modifiers);
        }
        Ok(is_age)
    }

    /// "Was a manager" as "is a manager on some day up to today", where the policy dates managers.
    pub(super) fn at_some_time(&self, predicate: &Rc<Predicate>) -> Rc<Predicate> {
        Rc::new(match &**predicate {
            Predicate::Not(inner) => Predicate::Not(self.at_some_time(inner)),
            Predicate::Joined(joiner, all) => Predicate::Joined(
                *joiner,
                all.iter().map(|it| self.at_some_time(it)).collect(),
            ),
            Predicate::Simple(simple) => {
                let is_dated = |word: &Word| {
                    let kin = [Word::Noun, Word::Owned, Word::Adjective]
                        .map(|it| it(word.lemma().clone()));
                    kin.iter()
                        .chain([word])
                        .map(|it| self.glossary().uses(it))
                        .any(|it| {
                            it.is_dated()
                                || it.timing.follows_dates
                                    && !matches!(simple.head, Head::Passive(_))
                        })
                };
                let has_a_time = |it: &Tail| {
                    is_day(it)
                        || is_period(it)
                        || is_edge(it)
                        || phrase_after(it, &["since"]).is_some()
                };
                if simple.tails.iter().any(has_a_time)
                    || !words_said(predicate).iter().any(|it| is_dated(&it.0))
                {
                    return Rc::clone(predicate);
                }
                let mut simple = simple.clone();
                simple.tails.push(Tail::Prepositional {
                    preposition: BY.into(),
                    object: Phrase::literal(Term::Today, simple.token),
                    token: simple.token,
                });
                Predicate::Simple(simple)
            }
            _ => return Rc::clone(predicate),
        })
    }
}

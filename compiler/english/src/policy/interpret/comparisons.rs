//! Comparisons of values, and of things by the attribute that measures them.

use std::rc::Rc;

use acec_drs::{Comparison, Symbol, Term};

use super::arguments::Role;
use super::measures::usual_attribute;
use super::{Done, Interpreter, Site, fault, spoken};
use crate::policy::meaning::{Compare, Item, Limits, Said, ScopeId, Sort, Style, Word};
use crate::policy::syntax::{
    Bound, Determiner, Head, Nominal, Noun, Person, Phrase, Predicate, Pronoun, Simple, Tail,
};
use crate::policy::words::classes::{Scale, head};

fn negated(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtMost => Comparison::Greater,
        _ => unreachable!("a bound tests no text"),
    }
}

impl Interpreter<'_> {
    /// "Is not over 5" as "is at most 5", so that a missing value meets neither.
    pub(super) fn opposite(&self, predicate: &Predicate) -> Option<Simple> {
        let Predicate::Simple(simple @ Simple { head: Head::Is, .. }) = predicate else {
            return None;
        };
        let Phrase::Bound(bound) = &*simple.objects[0] else {
            return None;
        };
        let [(comparison, standard)] = &bound.limits[..] else {
            return None;
        };
        let is_relation = bound
            .wording
            .as_ref()
            .and_then(|it| super::verbs::word_of(&Simple::new(it.clone(), 0)))
            .is_some_and(|it| self.glossary().uses(&it).is_given());
        let limits = vec![(negated(*comparison), Rc::clone(standard))];
        let objects = vec![Rc::new(Phrase::Bound(Bound {
            limits,
            wording: None,
            ..bound.clone()
        }))];
        (!is_relation).then(|| Simple {
            objects,
            ..simple.clone()
        })
    }

    /// The comparison that a tail makes: "over the limit" does, and "over the phone" does not.
    pub(super) fn as_bound(&self, tail: &Tail, is_after_value: bool) -> Option<Bound> {
        let (preposition, object, token) = match tail {
            Tail::Measure(phrase, _) => {
                return if let Phrase::Bound(bound) = &**phrase {
                    Some(bound.clone())
                } else {
                    None
                };
            }
            Tail::Prepositional {
                preposition,
                object,
                token,
            } => (preposition, object, *token),
            _ => return None,
        };
        let (comparison, scale) = match &**preposition {
            "over" | "above" | "beyond" => (Comparison::Greater, Scale::Any),
            "under" | "below" => (Comparison::Less, Scale::Any),
            "within" if is_after_value => (Comparison::AtMost, Scale::Any),
            "on" | "at" if is_after_value && object.is_calculable() => {
                (Comparison::Equal, Scale::Any)
            }
            "before" => (Comparison::Less, Scale::Time),
            "after" => (Comparison::Greater, Scale::Time),
            _ => return None,
        };
        let is_value = match object.noun() {
            Some(noun) => {
                let term = noun.nominal.whole();
                let is_known = || {
                    noun.owner.is_some()
                        || self.is_surveying()
                        || self.implied_attribute(&noun.nominal).is_some()
                        || self.glossary().noun(&term).is_given()
                        || self.has_antecedent(noun)
                };
                noun.is_definite()
                    && (is_after_value
                        || self.names_a_value(&term, noun.nominal.gender) == Some(true)
                            && is_known())
            }
            None => {
                object.may_be_value() && (scale == Scale::Any || is_after_value || object.is_year())
            }
        };
        is_value.then(|| Bound {
            limits: vec![(comparison, Rc::clone(object))],
            scale,
            wording: None,
            token,
        })
    }

    pub(super) fn limits(&mut self, bound: &Bound, site: &mut Site) -> Done<Limits> {
        let limit = |(comparison, standard): &(Comparison, Rc<Phrase>)| {
            Ok((*comparison, self.value(standard, site)?))
        };
        bound.limits.iter().map(limit).collect()
    }

    pub(super) fn compare(
        &mut self,
        left: &Term,
        comparison: Comparison,
        right: Term,
        site: &Site,
        token: usize,
    ) {
        let is_age = left.as_referent().is_some_and(|it| {
            self.meaning[it]
                .kinds
                .first()
                .is_some_and(|it| head(it) == "age")
        });
        let right = match (
            left.as_referent()
                .and_then(|it| self.meaning[it].kinds.first()),
            right,
        ) {
            (_, right) if is_age => self.as_age(right),
            (Some(attribute), right) => self.in_unit_of(attribute, right),
            (None, right) => right,
        };
        let compare = Compare {
            left: left.clone(),
            comparison,
            right,
            modal: site.mood.modal,
            token,
        };
        self.meaning[site.scope].items.push(Item::Compare(compare));
    }

    /// "5 years" as 5, for an attribute that names the unit and has plain numbers: "years of service".
    pub(super) fn in_unit_of(&self, attribute: &Symbol, term: Term) -> Term {
        match term {
            Term::Number(number, Some(unit))
                if attribute
                    .split('-')
                    .any(|it| it.strip_suffix('s').unwrap_or(it) == &*unit)
                    && self
                        .glossary()
                        .owned(attribute)
                        .sorts
                        .iter()
                        .eq([&Sort::Number]) =>
            {
                Term::Number(number, None)
            }
            other => other,
        }
    }

    /// Says that a value is within a bound, or that the attribute which measures a thing is.
    pub(super) fn bounded(&mut self, subject: &Term, bound: &Bound, site: &mut Site) -> Done {
        let (comparison, standard) = &bound.limits[0];
        if let Some(theirs) = standard
            .noun()
            .filter(|it| it.is_definite() && it.nominal.words.is_empty() && it.owner.is_some())
        {
            let token = theirs.nominal.token;
            let Some(attribute) = self
                .kinds(subject)
                .first()
                .filter(|_| self.is_value(subject))
                .cloned()
            else {
                return fault(
                    token,
                    "it is not clear which of their values is meant",
                    "put its noun after `'s`",
                );
            };
            let theirs = Noun {
                nominal: Rc::new(Nominal::of(attribute, token)),
                ..theirs.clone()
            };
            let limits = vec![(*comparison, Rc::new(Phrase::Noun(theirs)))];
            return self.bounded(
                subject,
                &Bound {
                    limits,
                    ..bound.clone()
                },
                site,
            );
        }
        let sort = self.sort_of(standard);
        let is_thing = |it: &Self| match &**standard {
            Phrase::Name(_) | Phrase::Pronoun(..) => true,
            Phrase::Variable(name, _) => {
                it.variables.iter().all(|v| {
                    it.meaning[*v].variable.as_ref() != Some(name)
                        || it.value_or_thing(&Term::Referent(*v)) != Some(true)
                }) && (!matches!(bound.scale, Scale::Any | Scale::Time)
                    || matches!(comparison, Comparison::Equal | Comparison::NotEqual))
            }
            other => other.noun().is_some_and(|noun| {
                it.names_a_value(&noun.nominal.whole(), noun.nominal.gender)
                    .map_or(
                        noun.nominal.words.is_empty() && *comparison != Comparison::Equal,
                        |is_value| !is_value,
                    )
                    && !matches!(noun.determiner, crate::policy::syntax::Determiner::Count(_))
            }),
        };
        // What is past its due date has a due date that is before today.
        if matches!(&bound.wording, Some(Head::Adjective(it)) if &**it == "past")
            && !self.is_surely_value(subject)
        {
            let day = self.value(standard, site)?;
            self.compare(&day, Comparison::Less, Term::Today, site, bound.token);
            return Ok(());
        }
        let is_plain = matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            && bound.scale == Scale::Any;
        let is_measured = match self.value_or_thing(subject) {
            Some(is_value) => !is_value,
            None => {
                !self.kinds(subject).is_empty()
                    && !self
                        .measuring_attributes(&self.kinds(subject), bound.scale, sort.as_ref())
                        .is_empty()
                    && self.glossary().has_instances(&self.kinds(subject)[0])
                    || bound.scale == Scale::Age
                    || is_thing(self) && !is_plain
            }
        };
        if is_measured && is_thing(self) && !is_plain {
            return self.compare_things(subject, bound, site);
        }
        if is_measured && !(is_plain && is_thing(self)) {
            let relation = bound
                .wording
                .clone()
                .filter(|it| matches!(it, Head::Verb(_)));
            let attribute = match (
                self.measuring_attribute(subject, bound.scale, sort.as_ref(), bound.token),
                relation,
            ) {
                (Err(_), Some(verb)) => return self.relate(subject, verb, bound, site),
                (Err(fault), None) => sort
                    .as_ref()
                    .and_then(usual_attribute)
                    .filter(|_| site.claims())
                    .ok_or(fault)?
                    .into(),
                (Ok(attribute), _)
                    if standard.noun().is_some_and(|it| {
                        it.nominal.whole() == attribute
                            && matches!(it.owner.as_deref(), None | Some(Phrase::Pronoun(..)))
                    }) =>
                {
                    return fault(
                        bound.token,
                        format!(
                            "it is not clear what is compared with the {}",
                            spoken(&attribute)
                        ),
                        "name it, as in `whose amount is over …`",
                    );
                }
                (Ok(_), _)
                    if site.claims()
                        && site.mood.modal.is_none()
                        && bound.scale == Scale::Any
                        && self.is_in_rule(site.scope) =>
                {
                    return fault(
                        bound.token,
                        "it is not clear which attribute this gives a value",
                        "name it, as in `The fee of a member is $5`",
                    );
                }
                (Ok(attribute), _) => attribute,
            };
            let value = self.placeholder(bound, site)?;
            let said = Said {
                sort,
                style: Style::Attribute,
                ..Said::new(
                    Word::Owned(attribute),
                    vec![value, subject.clone()],
                    bound.token,
                )
            };
            self.say_attribute(said, site);
            return Ok(());
        }
        if let Some(thing) = subject
            .as_referent()
            .filter(|_| !is_plain || sort.as_ref().is_some_and(|it| *it != Sort::Thing))
        {
            self.meaning[thing].sort = sort
                .filter(|it| *it != Sort::Thing)
                .or(self.meaning[thing].sort.clone());
        }
        if site.claims() && site.mood.modal.is_none() && !site.mood.is_denied {
            let help = "give the value itself, as in `The age of Ann is 40`, or make the bound a duty with `must`";
            return fault(
                bound.token,
                "a comparison can be tested, but it gives nothing a value",
                help,
            );
        }
        for (comparison, limit) in self.limits(bound, site)? {
            self.compare(subject, comparison, limit, site, bound.token);
        }
        let periods = std::mem::take(&mut site.periods);
        if !periods.is_empty() && !self.add_to_lookup(subject, periods) {
            return fault(
                bound.token,
                "this compares a rate with something that has no period",
                "leave out the period, or compare an attribute",
            );
        }
        Ok(())
    }

    /// "Starts with "ab"", "is in 10.0.0.0/8". Tells whether the predicate is such a test.
    pub(super) fn tests_text(
        &mut self,
        subject: &Term,
        simple: &Simple,
        site: &mut Site,
    ) -> Done<bool> {
        let verb = if let Head::Verb(verb) = &simple.head {
            &**verb
        } else {
            ""
        };
        let (comparison, pattern) = match (verb, &simple.objects[..], &simple.tails[..]) {
            ("contain", [pattern], []) => (Comparison::Contains, pattern),
            ("match", [pattern], []) => (Comparison::Matches, pattern),
            (
                _,
                [],
                [
                    Tail::Prepositional {
                        preposition,
                        object,
                        ..
                    },
                ],
            ) => match (verb, &**preposition) {
                ("start" | "begin", "with") => (Comparison::StartsWith, object),
                ("end", "with" | "in") => (Comparison::EndsWith, object),
                ("", "in" | "within") if matches!(simple.head, Head::Placed) => {
                    (Comparison::InNetwork, object)
                }
                _ => return Ok(false),
            },
            _ => return Ok(false),
        };
        let is_text = subject
            .as_referent()
            .is_some_and(|it| self.meaning[it].is_definite || self.meaning[it].kinds.is_empty());
        let spelling = self.spelling(pattern.token());
        let is_network = spelling.contains('/')
            && spelling.contains(['.', ':'])
            && spelling.starts_with(|c: char| c.is_ascii_hexdigit() || c == ':');
        let term = match (&**pattern, comparison) {
            _ if !is_text => return Ok(false),
            (Phrase::Literal(_), Comparison::InNetwork) if is_network => {
                Term::String(spelling.into())
            }
            (_, Comparison::InNetwork) => return Ok(false),
            (Phrase::Literal(it), _)
                if matches!(it.term, Term::Named(_) | Term::Number(_, None)) =>
            {
                Term::String(spelling.into())
            }
            (Phrase::Name(name), Comparison::StartsWith | Comparison::EndsWith) => {
                Term::String(name.name.clone())
            }
            // "Its code matches the code of the order" compares two values.
            (Phrase::Noun(noun), _)
                if noun.is_definite()
                    && noun.owner.is_some()
                    && (comparison != Comparison::Contains || self.is_surely_value(subject)) =>
            {
                let other = self.value(pattern, site)?;
                self.compare(
                    subject,
                    if comparison == Comparison::Matches {
                        Comparison::Equal
                    } else {
                        comparison
                    },
                    other,
                    site,
                    simple.token,
                );
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.compare(subject, comparison, term, site, pattern.token());
        Ok(true)
    }

    /// "The dates of the shifts are the same", of the two shifts before. Tells whether the clause is such.
    pub(super) fn compare_both(
        &mut self,
        subject: &Phrase,
        predicate: &Predicate,
        scope: ScopeId,
    ) -> Done<bool> {
        let Predicate::Simple(Simple {
            head: Head::Adjective(word),
            token,
            tails,
            ..
        }) = predicate
        else {
            return Ok(false);
        };
        let comparison = match &**word {
            "same" | "equal" | "identical" => Comparison::Equal,
            "different" => Comparison::NotEqual,
            _ => return Ok(false),
        };
        let noun = subject
            .noun()
            .filter(|it| it.is_definite() && tails.is_empty());
        let owners = noun
            .and_then(|it| it.owner.as_deref()?.noun())
            .map_or(Vec::new(), |it| self.antecedents(it));
        let (Some(noun), [first, second]) = (noun, &owners[..]) else {
            return match &**word {
                "same" => fault(
                    *token,
                    "it is not clear what this is the same as",
                    "write `is the same as …`",
                ),
                _ => Ok(false),
            };
        };
        let [first, second] = [first, second].map(|it| {
            Term::Referent(self.look_up(noun.nominal.whole(), it, scope, noun.nominal.token))
        });
        self.meaning
            .compare(scope, first, comparison, second, *token);
        Ok(true)
    }

    /// "They have the same owner", of the two things that the rule is about. Tells whether the clause is such.
    pub(super) fn share(
        &mut self,
        subject: &Phrase,
        predicate: &Predicate,
        scope: ScopeId,
    ) -> Done<bool> {
        let (
            Phrase::Pronoun(
                Pronoun {
                    person: Person::They,
                    ..
                },
                _,
            ),
            Predicate::Simple(simple),
        ) = (subject, predicate)
        else {
            return Ok(false);
        };
        let is_had = matches!(&simple.head, Head::Verb(it) if matches!(&**it, "have" | "share"))
            && simple.tails.is_empty();
        let noun = simple
            .objects
            .first()
            .filter(|it| is_had && matches!(***it, Phrase::Noun(_)))
            .and_then(|it| it.noun());
        let Some(noun) =
            noun.filter(|it| matches!(it.determiner, Determiner::Same) && !self.has_antecedent(it))
        else {
            return Ok(false);
        };
        let mut things = Vec::from_iter(
            self.reachable(scope)
                .filter(|it| !self.is_surely_value(&it.term))
                .map(|it| it.term.clone()),
        );
        things.dedup();
        let [first, second] = &things[..] else {
            return Ok(false);
        };
        let [first, second] = [first, second].map(|it| {
            Term::Referent(self.look_up(noun.nominal.whole(), it, scope, noun.nominal.token))
        });
        self.meaning
            .compare(scope, first, Comparison::Equal, second, simple.token);
        Ok(true)
    }

    /// "Is older than Bob", by their ages unless the policy says so in those words.
    fn compare_things(&mut self, subject: &Term, bound: &Bound, site: &mut Site) -> Done {
        let is_worded = |it: &Head| {
            site.claims()
                || super::verbs::word_of(&Simple::new(it.clone(), 0))
                    .is_some_and(|it| self.glossary().uses(&it).is_given())
        };
        if let Some(wording) = bound.wording.clone().filter(is_worded) {
            return self.relate(subject, wording, bound, site);
        }
        let (comparison, standard) = &bound.limits[0];
        let attribute = self.measuring_attribute(subject, bound.scale, None, bound.token)?;
        let other = self.argument(standard, site, Role::Agent)?;
        let [left, right] = [subject, &other].map(|it| {
            Term::Referent(self.look_up(attribute.clone(), it, site.lookups(), bound.token))
        });
        self.compare(&left, *comparison, right, site, bound.token);
        Ok(())
    }

    /// Takes the word that compares as an ordinary verb or adjective.
    fn relate(&mut self, subject: &Term, head: Head, bound: &Bound, site: &mut Site) -> Done {
        let simple = Simple {
            objects: vec![Rc::clone(&bound.limits[0].1)],
            ..Simple::new(head, bound.token)
        };
        self.verbal(subject, &simple, site.scope, site)
    }
}

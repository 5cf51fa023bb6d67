//! What "is" and "has" say with a noun or a value after them.

use std::rc::Rc;

use super::arguments::Role;
use super::{Done, Interpreter, Mood, Site, fault};
use crate::policy::meaning::{Item, Modifier, Purpose, Said, Style, Word};
use crate::policy::syntax::{Bound, Determiner, Head, Name, Nominal, Noun, Phrase, Simple, Tail};
use crate::policy::time_tails;
use crate::policy::words::classes::Scale;
use acec_drs::{Comparison, Operator, Symbol, Term};

impl Interpreter<'_> {
    pub(super) fn complement(&mut self, subject: &Term, simple: &Simple, site: &mut Site) -> Done {
        let object = &simple.objects[0];
        let is_class = |noun: &Noun| match noun.determiner {
            Determiner::The => {
                noun.owner.is_some() && !self.is_value(subject)
                    || site.claims() && !self.has_antecedent(noun)
            }
            Determiner::Count(_)
            | Determiner::Asked(_)
            | Determiner::Same
            | Determiner::Superlative(..) => false,
            _ => noun.amount.is_none() || !self.is_value(subject),
        };
        if let Some(
            noun @ Noun {
                determiner: Determiner::Superlative(kind, scale),
                ..
            },
        ) = object.noun()
            && noun.nominal.words.is_empty()
            && !site.claims()
        {
            let attribute = self.measuring_attribute(subject, *scale, None, noun.nominal.token)?;
            return self.be_extreme(subject, *kind, attribute, site.scope, noun.nominal.token);
        }
        if let Some(noun) = object.noun().filter(|it| is_class(it)) {
            if matches!(noun.determiner, Determiner::Any) && site.claims() && !site.mood.is_denied {
                return fault(
                    noun.nominal.token,
                    "a definition of this form is not read",
                    "put the condition first, as in `Whoever holds a plot is the tenant of the plot`",
                );
            }
            if matches!(noun.determiner, Determiner::No) {
                site.scope = self.meaning.enter(site.scope, Purpose::Test, Item::Not);
            }
            let mut holder =
                Said::new(Word::Placed("".into()), vec![subject.clone()], simple.token);
            simple
                .tails
                .iter()
                .try_for_each(|tail| self.modify(&mut holder, tail, site))?;
            site.periods.extend(holder.modifiers);
            return self.classify(subject, noun, site);
        }
        if !self.dates_an_age(subject, simple, site)? {
            self.qualify_lookup(subject, &simple.tails, site)?;
        }
        let is_measure = object.is_calculable()
            || matches!(object.noun(), Some(it) if matches!(it.determiner, Determiner::Count(_)) || it.amount.is_some());
        match &**object {
            // "Is N days" gives N its value.
            Phrase::Calculation(it)
                if let (Operator::Multiply, [variable, unit]) = (it.operator, &it.operands)
                    && matches!(**variable, Phrase::Variable(..))
                    && unit.token() == variable.token()
                    && !site.claims() =>
            {
                let (count, unit) = (self.value(variable, site)?, self.value(unit, site)?);
                self.identify(
                    &count,
                    Term::Expression(Operator::Divide, subject.clone().into(), unit.into()),
                    site,
                    simple.token,
                );
                Ok(())
            }
            Phrase::Bound(bound) => self.bounded(subject, bound, site),
            // "Is 50 votes or fewer"
            Phrase::Noun(
                noun @ Noun {
                    determiner: Determiner::Count(count),
                    ..
                },
            ) if let Phrase::Bound(bound) = &**count => {
                let counted = |(comparison, limit): &(Comparison, Rc<Phrase>)| {
                    (
                        *comparison,
                        Rc::new(Phrase::Noun(Noun {
                            determiner: Determiner::Count(Rc::clone(limit)),
                            ..noun.clone()
                        })),
                    )
                };
                self.bounded(
                    subject,
                    &Bound {
                        limits: bound.limits.iter().map(counted).collect(),
                        ..bound.clone()
                    },
                    site,
                )
            }
            Phrase::Name(name)
                if site.claims()
                    && matches!(subject, Term::Named(_) | Term::Cell(_))
                    && let Some(office) = name.as_term() =>
            {
                self.classify(subject, &office, site)
            }
            Phrase::Name(name) if let Some(quality) = self.as_quality(subject, name, site) => {
                let said = Said::new(Word::Adjective(quality), vec![subject.clone()], name.token);
                self.say(said, site);
                Ok(())
            }
            _ if is_measure => {
                let limits = vec![(Comparison::Equal, Rc::clone(object))];
                self.bounded(
                    subject,
                    &Bound {
                        limits,
                        scale: Scale::Any,
                        wording: None,
                        token: simple.token,
                    },
                    site,
                )
            }
            _ => {
                let other = self.argument(object, site, Role::Complement)?;
                self.identify(subject, other, site, simple.token);
                Ok(())
            }
        }
    }

    /// "Egyptian" in "Mask1 is Egyptian", which is an adjective with a capital and no second name.
    fn as_quality(&self, subject: &Term, name: &Name, site: &Site) -> Option<Symbol> {
        let word = Symbol::from(name.name.to_lowercase().replace(' ', "-"));
        let is_lookup = subject
            .as_referent()
            .is_some_and(|it| self.meaning[it].is_definite);
        let is_thing = !is_lookup
            && !self.is_value(subject)
            && !name.has_article
            && self.spelling(name.token.checked_sub(1)?) != "than";
        let is_used = || {
            self.glossary()
                .uses(&Word::Adjective(word.clone()))
                .is_given()
                || self.glossary().noun(&word).has_instances
        };
        let is_quality = is_thing
            && name
                .name
                .chars()
                .all(|it| it.is_alphabetic() || it == ' ' || it == '-')
            && self.glossary().kinds_of(&name.name).is_empty()
            && (site.claims() && site.mood.modal.is_none() && !site.mood.is_denied || is_used());
        is_quality.then_some(word)
    }

    /// Gives the attribute that the subject looks up the phrases after its value: "is 50 in Maths".
    fn qualify_lookup(&mut self, subject: &Term, tails: &[Tail], site: &mut Site) -> Done {
        let Some(first) = tails.first() else {
            return Ok(());
        };
        // A gift that is worth $20 from a guest is from the guest.
        let is_timed = tails
            .iter()
            .any(|it| time_tails::says_when(it) || time_tails::is_day(it));
        if !site.claims() && !is_timed && !self.is_value(subject) {
            return tails
                .iter()
                .try_for_each(|it| self.restrict(subject, it, site.scope, Mood::default()));
        }
        let mut holder = Said::new(
            Word::Placed("".into()),
            vec![subject.clone()],
            first.token(),
        );
        let lookup = subject
            .as_referent()
            .filter(|it| self.meaning[*it].is_definite);
        let description = lookup.map(|it| self.meaning[it].description);
        let mut own = Site::new(description.unwrap_or(site.scope));
        tails
            .iter()
            .try_for_each(|tail| self.modify(&mut holder, tail, &mut own))?;
        match own.bounded.is_none() && self.add_to_lookup(subject, holder.modifiers) {
            true => Ok(()),
            false => self.idle_tail(first),
        }
    }

    pub(super) fn idle_tail<T>(&self, tail: &Tail) -> Done<T> {
        let message = format!(
            "`{}` and what follows it are no part of the value before them",
            self.spelling(tail.token())
        );
        fault(
            tail.token(),
            message,
            "make them a condition with `if`, or a part of the calculation, as in `capped at $500`",
        )
    }

    /// Adds modifiers to the attribute that a term looks up. A period is left out where the policy
    /// gives the attribute for no period at all, since the rule then only says what the values mean.
    pub(super) fn add_to_lookup(&mut self, term: &Term, mut modifiers: Vec<Modifier>) -> bool {
        let Some(description) = term.as_referent().map(|it| self.meaning[it].description) else {
            return false;
        };
        let mut items = self.meaning[description].items.iter().enumerate();
        let lookup = items.find_map(|(at, it)| match it {
            Item::Said(said) if matches!(said.word, Word::Owned(_) | Word::Noun(_)) => {
                Some((at, self.keeps_rate(&said.word)))
            }
            _ => None,
        });
        let Some((at, has_periods)) = lookup else {
            return false;
        };
        modifiers.retain(|it| has_periods || it.word().is_none_or(|it| &**it != "per"));
        if let Item::Said(said) = &mut self.meaning[description].items[at] {
            said.modifiers.extend(modifiers);
        }
        true
    }

    /// "A status of Open" after "has", where the name is the value and no owner.
    pub(super) fn with_named_value(&self, noun: &Noun) -> Option<Rc<Phrase>> {
        let owner = noun
            .owner
            .as_ref()
            .filter(|_| matches!(noun.determiner, Determiner::A))?;
        let attribute = noun.nominal.whole();
        let valued = |value: &Rc<Phrase>| {
            let is_value = match &**value {
                Phrase::Literal(_) => true,
                Phrase::Name(name) => {
                    self.names_a_value(&attribute, None) == Some(true)
                        || self
                            .glossary()
                            .kinds_of(&name.name)
                            .iter()
                            .all(|it| attribute.ends_with(&**it))
                }
                _ => false,
            };
            is_value.then(|| {
                Rc::new(Phrase::Noun(Noun {
                    owner: None,
                    label: Some(Rc::clone(value)),
                    ..noun.clone()
                }))
            })
        };
        match &**owner {
            Phrase::Joined(joiner, values) => Some(Rc::new(Phrase::Joined(
                *joiner,
                values.iter().map(valued).collect::<Option<_>>()?,
            ))),
            _ => valued(owner),
        }
    }

    /// "Priority 1" after "has", as the attribute with its value.
    fn numbered_attribute(&self, phrase: &Phrase) -> Option<Noun> {
        let Phrase::Name(name) = phrase else {
            return None;
        };
        let (attribute, value) = name
            .name
            .split_once(' ')
            .filter(|it| it.0.starts_with(char::is_lowercase))?;
        let label = Some(Phrase::literal(Term::quoted(value), name.token + 1));
        Some(Noun {
            label,
            ..Noun::new(Determiner::A, Nominal::of(attribute.into(), name.token))
        })
    }

    /// Says "has a child" as "there is a child of". Tells whether the predicate is of that form.
    pub(super) fn had(&mut self, owner: &Term, simple: &Simple, site: &mut Site) -> Done<bool> {
        let numbered = simple
            .objects
            .first()
            .and_then(|it| self.numbered_attribute(it));
        let noun = match (&simple.head, &simple.objects[..]) {
            (Head::Verb(verb), [object]) if &**verb == "have" => {
                object.noun().or(numbered.as_ref())
            }
            _ => None,
        };
        let is_owned = |it: &&Noun| {
            !it.nominal.words.is_empty()
                && it.owner.is_none()
                && !matches!(it.determiner, Determiner::Every)
        };
        let Some(noun) = noun.filter(is_owned) else {
            return Ok(false);
        };
        if self.is_extreme_in(owner, noun, site)? {
            return Ok(true);
        }
        if let Determiner::Superlative(kind, _) = noun.determiner {
            let (attribute, token) = (noun.nominal.whole(), noun.nominal.token);
            if site.claims() || self.glossary().has_instances(&attribute) {
                return Ok(false);
            }
            return self
                .be_extreme(owner, kind, attribute, site.scope, token)
                .map(|()| true);
        }
        if matches!(noun.determiner, Determiner::The | Determiner::Same)
            && noun.amount.is_none()
            && noun.label.is_none()
            && (self.has_antecedent(noun)
                || matches!(noun.determiner, Determiner::Same)
                || !self.glossary().owned(&noun.nominal.kind()).is_given())
        {
            return Ok(false);
        }
        site.verb = Some("have".into());
        let mut holder = Said::new(Word::Placed("".into()), vec![owner.clone()], simple.token);
        simple
            .tails
            .iter()
            .try_for_each(|tail| self.modify(&mut holder, tail, site))?;
        site.periods.extend(holder.modifiers);
        let counted = match &noun.determiner {
            Determiner::Count(count) => self
                .counting_attribute(owner, &noun.nominal)
                .map(|it| (it, count)),
            _ => None,
        };
        let valued = noun.amount.as_ref().or(noun
            .label
            .as_ref()
            .filter(|it| !matches!(***it, Phrase::Variable(..))));
        let Some((attribute, value)) = counted.or(valued.map(|it| (noun.nominal.whole(), it)))
        else {
            return self.owned_thing(owner, noun, site).map(|_| true);
        };
        for tail in self
            .attached
            .get(&noun.nominal.token)
            .cloned()
            .unwrap_or_default()
        {
            if !crate::policy::time_tails::says_when(&tail) {
                return self.idle_tail(&tail);
            }
            let mut holder = Said::new(Word::Placed("".into()), vec![owner.clone()], simple.token);
            self.modify(&mut holder, &tail, site)?;
            site.periods.extend(holder.modifiers);
        }
        let sort = self.sort_of(value);
        let value = match &**value {
            Phrase::Bound(bound) => self.placeholder(bound, site)?,
            _ => self.value(value, site)?,
        };
        let said = Said {
            sort,
            style: Style::Attribute,
            ..Said::new(
                Word::Owned(attribute),
                vec![value, owner.clone()],
                noun.nominal.token,
            )
        };
        self.say_attribute(said, site);
        Ok(true)
    }
}

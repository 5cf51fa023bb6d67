//! Claims that give an attribute its value: "The fee of a claim is $5."

use std::rc::Rc;

use acec_drs::{Number, Operator, Symbol, Term, TotalKind};
use acec_stdlib::vocabulary::{Inflection, inflect};

use super::arguments::Role;
use super::open_definites::Pending;
use super::verbs::label;
use super::{Done, Interpreter, Mood, Site};
use crate::policy::meaning::{Item, Purpose, Said, ScopeId, Sort, Style, Word};
use crate::policy::syntax::{
    Auxiliary, Determiner, Head, Joiner, Nominal, Noun, Person, Phrase, Predicate, Simple, Tail,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::{ADJUSTING, CHARGES, LABELS, MEASURES, MONEY, WHOLE, head};
use acec_stdlib::vocabulary;

/// The attribute that gives the number of some things outright: "number-of-bedrooms".
pub(super) fn number_of(nominal: &Nominal) -> Symbol {
    let whole = nominal.whole();
    let (front, last) = whole.split_at(whole.rfind('-').map_or(0, |it| it + 1));
    let is_plural_already =
        front.ends_with("s-") && !vocabulary::lemmas(last, Inflection::Participle).is_empty();
    match nominal.complement {
        _ if is_plural_already => format!("number-of-{whole}").into(),
        Some(_) => format!("number-of-{whole}").into(),
        None => format!("number-of-{front}{}", inflect(last, Inflection::Plural)).into(),
    }
}

/// The attribute that a subject names, with the noun that holds its owner and tails.
fn attribute_of(subject: &Phrase) -> Option<(Symbol, &Noun)> {
    match subject {
        Phrase::Noun(noun)
            if noun.is_definite() && noun.label.is_none() && noun.amount.is_none() =>
        {
            Some((noun.nominal.whole(), noun))
        }
        Phrase::Total(TotalKind::Number, counted, _) => {
            counted.noun().map(|it| (number_of(&it.nominal), it))
        }
        _ => None,
    }
}

fn is_value_of(simple: &Simple, takes_words: impl Fn() -> bool) -> bool {
    fn is_value(phrase: &Phrase) -> bool {
        match phrase.core() {
            Phrase::Noun(noun) => {
                noun.amount.is_some()
                    || matches!(
                        noun.determiner,
                        Determiner::The | Determiner::Count(_) | Determiner::Superlative(..)
                    )
            }
            Phrase::Joined(Joiner::And, phrases) => phrases.iter().all(|it| is_value(it)),
            Phrase::Bound(bound) => matches!(bound.limits[..], [(acec_drs::Comparison::Equal, _)]),
            Phrase::Joined(..) | Phrase::NoneOf(_) | Phrase::Only(..) => false,
            _ => true,
        }
    }
    match simple.head {
        Head::Is => is_value(&simple.objects[0]),

        Head::Verb(ref verb) => {
            &**verb == "match" && simple.objects.len() == 1 && simple.objects[0].may_be_value()
        }
        Head::Adjective(_) | Head::Passive(_) => {
            simple.tails.is_empty() && simple.objects.is_empty() && takes_words()
        }
        _ => false,
    }
}

impl Interpreter<'_> {
    /// Tells whether the clause is such a claim.
    pub(super) fn set_attribute(
        &mut self,
        subject: &Phrase,
        predicate: &Predicate,
        scope: ScopeId,
        mut mood: Mood,
    ) -> Done<bool> {
        let simple = match predicate {
            Predicate::Simple(simple) => simple,
            Predicate::Former(_, inner) => return self.set_attribute(subject, inner, scope, mood),
            Predicate::Modal(Auxiliary::Must, inner)
                if self.has_word("shall")
                    && !mood.is_denied
                    && matches!(&**inner, Predicate::Simple(it) if matches!(it.head, Head::Is)) =>
            {
                return self.set_attribute(subject, inner, scope, mood);
            }
            Predicate::Not(inner) if matches!(**inner, Predicate::Simple(_)) => {
                mood.is_denied ^= true;
                return self.set_attribute(subject, inner, scope, mood);
            }
            _ => return Ok(false),
        };
        let with_article = self.with_article(subject, simple);
        let subject = with_article.as_ref().unwrap_or(subject);
        let is_elided = matches!(subject, Phrase::Elided(_))
            || matches!(subject, Phrase::Pronoun(it, _) if it.person == Person::It);
        let earlier = self
            .last_claim
            .clone()
            .and_then(|(owner, attribute)| Some((attribute?, owner)));
        let (attribute, noun) = match (attribute_of(subject), &earlier) {
            (Some((attribute, noun)), _) => (attribute, Some(noun)),
            (None, Some((attribute, _))) if is_elided => (attribute.clone(), None),
            (None, None)
                if is_elided
                    && self.has_provisos
                    && self.last_claim.is_none()
                    && simple.objects.first().is_some_and(|it| it.is_calculable())
                    && let Some(attribute) = &self.context.earlier.attribute =>
            {
                self.is_dependent.set(true);
                (attribute.clone(), None)
            }
            _ => return Ok(false),
        };
        let dated = self.day_as_value(simple, &attribute);
        let simple = dated.as_ref().unwrap_or(simple);
        let is_repeated = noun.is_none_or(|it| it.owner.is_none())
            && earlier
                .as_ref()
                .is_some_and(|it| it.0 == attribute || head(&it.0) == &*attribute);
        let is_thing =
            !is_repeated && noun.is_some_and(|it| it.owner.is_none() && self.is_thing_here(it));
        let takes_words =
            || LABELS.has_head(&attribute) || self.glossary().owned(&attribute).has_words;
        if !is_value_of(simple, takes_words) || is_thing {
            return Ok(false);
        }
        let for_each = noun
            .filter(|it| {
                it.owner.is_none()
                    && !self.attached.contains_key(&it.nominal.token)
                    && !self.is_in_rule(scope)
            })
            .and_then(|_| self.rate_as_owner(simple));
        let simple = for_each.as_ref().unwrap_or(simple);
        let (condition, conclusion) = self.meaning.rule(scope);
        let mut site = Site {
            givens: Some(condition),
            is_calculating: CHARGES.has_head(&attribute),
            ..Site::new(conclusion)
        };
        let mut simple = simple.clone();
        let own_tails = noun
            .and_then(|it| self.attached.get(&it.nominal.token).cloned())
            .unwrap_or_default();
        self.used_tails.extend(own_tails.iter().map(Tail::token));
        let mut owner = noun.and_then(|it| it.owner.clone());
        let mut tails = Vec::new();
        for tail in own_tails {
            take_owner(tail, &mut owner, &mut tails);
        }
        let token = subject.token();
        let owner_phrase = owner.clone();
        let (attribute, mut owner) = match (owner, earlier) {
            (Some(owner), _) => (
                attribute.clone(),
                Some(self.owner_of(&owner, &attribute, &mut site)?),
            ),
            (None, Some((attribute, owner))) if is_repeated => (attribute, owner),
            (None, _) => (self.in_full(attribute), None),
        };
        if let Some(thing) = owner.as_ref().and_then(Term::as_referent) {
            self.refer_to(thing, conclusion);
        }
        for object in &mut simple.objects {
            *object = self.attach_to(object)?;
        }
        let mut later_owner = owner_phrase.clone();
        // In "… is 25% of the price for a saver booking", both are the booking's.
        let is_general = |it: &Tail| matches!(it, Tail::Prepositional { preposition, object, .. } if matches!(&**preposition, "for" | "on") && object.noun().is_some_and(|it| !it.is_definite()));
        if let [tail] = &simple.tails[..]
            && is_general(tail)
            && later_owner.is_none()
        {
            take_owner(simple.tails.remove(0), &mut later_owner, &mut tails);
        }
        self.attach_within(&mut simple, conclusion, mood)?;
        for tail in std::mem::take(&mut simple.tails) {
            take_owner(tail, &mut later_owner, &mut tails);
        }
        if let Some(phrase) = later_owner.filter(|_| owner_phrase.is_none()) {
            owner = Some(self.owner_of(&phrase, &attribute, &mut site)?);
        }
        if owner.is_none()
            && (self.is_in_rule(scope) || simple.objects.iter().any(|it| self.lacks_an_owner(it)))
        {
            let thing = self.meaning.introduce(condition, token);
            self.pending.push(Pending::Owner {
                thing,
                attribute: attribute.clone(),
            });
            owner = Some(Term::Referent(thing));
        }
        let attribute = self.apart_from_its_parts(attribute, owner.as_ref(), &simple);
        site.subject.clone_from(&owner);
        self.last_claim = Some((owner.clone(), Some(attribute.clone())));
        if owner.is_none()
            && !mood.is_denied
            && tails.is_empty()
            && let [value] = &simple.objects[..]
        {
            self.give_to_all_others(&attribute, value, scope)?;
        }
        let word = if owner.is_some() {
            Word::Owned(attribute)
        } else {
            Word::Noun(attribute)
        };
        let values = match simple.objects.first().map(|it| &**it) {
            Some(Phrase::Joined(_, values))
                if values.iter().all(|it| matches!(**it, Phrase::Rate(_))) =>
            {
                Vec::from_iter(
                    values
                        .iter()
                        .cloned()
                        .reduce(|sum, it| Phrase::calculation(Operator::Add, [sum, it], token)),
                )
            }
            Some(Phrase::Joined(_, values))
                if values
                    .iter()
                    .any(|it| !matches!(**it, Phrase::Name(_) | Phrase::Literal(_))) =>
            {
                return super::fault(
                    values[1].token(),
                    "this gives the attribute a second value",
                    "write `plus` to add the two",
                );
            }
            Some(Phrase::Joined(_, values)) => values.clone(),
            Some(Phrase::Bound(bound)) => vec![Rc::clone(&bound.limits[0].1)],
            Some(_) => simple.objects.clone(),
            None => vec![Phrase::literal(
                Term::Named(label(&simple, self.spelling(simple.token))),
                simple.token,
            )],
        };
        if mood.is_denied {
            site.scope = self.meaning.enter(conclusion, Purpose::Test, Item::Denied);
        }
        for value in values {
            let mut said = Said {
                sort: self.sort_of(&value),
                style: Style::Attribute,
                ..Said::new(word.clone(), Vec::new(), token)
            };
            said.arguments = [self.value(&value, &mut site)?]
                .into_iter()
                .chain(owner.clone())
                .collect();
            for tail in &tails {
                // A fact may hold in a year or for a subject. After a calculation, words must calculate.
                if !matches!((tail, &*value), (Tail::Prepositional { object, .. }, Phrase::Literal(_) | Phrase::Name(_)) if object.noun().is_none() && !matches!(**object, Phrase::Bound(_)))
                    && !crate::policy::time_tails::says_when(tail)
                {
                    return self.idle_tail(tail);
                }
                self.modify(&mut said, tail, &mut site)?;
            }
            self.say_attribute(said, &mut site);
        }
        Ok(true)
    }

    /// "Order weight" in "The weight of an order is the sum of the weights of its items", so that
    /// the total does not take in itself. A test of an order's weight finds it again.
    fn apart_from_its_parts(
        &self,
        attribute: Symbol,
        owner: Option<&Term>,
        simple: &Simple,
    ) -> Symbol {
        fn parts<'p>(value: &'p Phrase, attribute: &Symbol) -> Option<&'p Noun> {
            match value.core() {
                Phrase::Total(_, of, _) => of
                    .noun()
                    .filter(|it| it.nominal.whole() == *attribute)?
                    .owner
                    .as_ref()?
                    .noun(),
                Phrase::Calculation(it) => it.operands.iter().find_map(|it| parts(it, attribute)),
                _ => None,
            }
        }
        let parts = simple.objects.first().and_then(|it| parts(it, &attribute));
        let whole = owner
            .and_then(Term::as_referent)
            .and_then(|it| self.meaning[it].kinds.first());
        match whole
            .zip(parts)
            .filter(|(whole, parts)| !self.glossary().is_kind_of(&parts.nominal.kind(), whole))
        {
            Some((whole, _)) => format!("{whole}-{attribute}").into(),
            None => attribute,
        }
    }

    /// "The fee is $45" is everybody's fee, where other rules give some people another.
    fn give_to_all_others(
        &mut self,
        attribute: &Symbol,
        value: &Rc<Phrase>,
        scope: ScopeId,
    ) -> Done {
        if !matches!(**value, Phrase::Literal(_))
            || !value.is_calculable()
            || !self.glossary().owned(attribute).is_concluded()
        {
            return Ok(());
        }
        let default = self.meaning.enter(scope, Purpose::Claim, Item::Default);
        let (condition, conclusion) = self.meaning.rule(default);
        let owner = Term::Referent(self.meaning.introduce(condition, value.token()));
        let arguments = vec![self.value(value, &mut Site::new(conclusion))?, owner];
        let said = Said::new(Word::Owned(attribute.clone()), arguments, value.token());
        self.meaning.say(
            conclusion,
            Said {
                sort: self.sort_of(value),
                style: Style::Attribute,
                ..said
            },
        );
        Ok(())
    }

    /// "The last visit of Ann was on 2030-06-15", where no visit is a thing with a name.
    fn day_as_value(&self, simple: &Simple, attribute: &Symbol) -> Option<Simple> {
        let (Head::Placed, [tail]) = (&simple.head, &simple.tails[..]) else {
            return None;
        };
        let Tail::Prepositional { object, .. } = tail else {
            return None;
        };
        let is_day = crate::policy::time_tails::is_day(tail)
            && matches!(**object, Phrase::Literal(_))
            && object.is_calculable();
        (is_day && !self.glossary().has_instances(attribute)).then(|| Simple::is(Rc::clone(object)))
    }

    /// "The refund never exceeds $500" leaves the refund that another rule works out as it is.
    pub(super) fn warn_of_adjustment(&mut self, subject: &Term, predicate: &Predicate) {
        let simple = match predicate {
            Predicate::Simple(simple) => simple,
            Predicate::Not(inner) | Predicate::Modal(_, inner) => {
                return self.warn_of_adjustment(subject, inner);
            }
            _ => return,
        };
        let adjusts = match &simple.head {
            Head::Is => matches!(*simple.objects[0], Phrase::Bound(_)),
            Head::Verb(verb) | Head::Passive(verb) => {
                ADJUSTING.has(verb.split('-').next().unwrap_or(verb))
            }
            _ => false,
        };
        let kind = subject
            .as_referent()
            .and_then(|it| self.meaning[it].kinds.first().cloned());
        let is_worked_out = |it: &Symbol| {
            let uses = self.glossary().owned(it);
            uses.is_concluded() && uses.sorts.iter().all(|it| *it != Sort::Thing)
        };
        if let Some(attribute) = kind.filter(|it| adjusts && is_worked_out(it)) {
            let words = super::spoken(&attribute);
            let help = format!(
                "put it into the sentence that gives the {words}, with `capped at`, `but at least` or `if … otherwise`"
            );
            self.warn(
                simple.token,
                format!("this does not change the {words} that another sentence gives"),
                help,
            );
        }
    }

    /// "Net pay is …" and "Compensation for a bag is …" name an attribute, though they lack "the".
    fn with_article(&self, subject: &Phrase, simple: &Simple) -> Option<Phrase> {
        if let (Phrase::Name(name), Head::Is, [value]) =
            (subject, &simple.head, &simple.objects[..])
            && value.is_calculable()
            && name.has_article
            && !matches!(**value, Phrase::Bound(_))
        {
            return name.as_term().map(Phrase::Noun);
        }
        let noun = match subject {
            Phrase::Name(name) => Noun::new(
                Determiner::Bare,
                name.as_noun
                    .clone()
                    .filter(|_| self.context.words[name.token].capital == Capital::Opening)?,
            ),
            Phrase::Noun(noun)
                if matches!(noun.determiner, Determiner::Bare)
                    && !noun.nominal.words.is_empty() =>
            {
                noun.clone()
            }
            _ => return None,
        };
        let value = simple
            .objects
            .first()
            .filter(|it| matches!(simple.head, Head::Is) && it.may_be_value())?;
        let is_worked_out =
            value.is_calculable() && !matches!(**value, Phrase::Literal(_) | Phrase::Bound(_));
        let is_owned = noun.owner.is_some()
            || self.attached.contains_key(&noun.nominal.token)
            || !simple.tails.is_empty()
            || self.has_provisos;
        let is_measure = MONEY.has(noun.nominal.head()) || MEASURES.has(noun.nominal.head());
        let is_priced = self.sort_of(value) == Some(Sort::Money)
            || self.attached.contains_key(&noun.nominal.token);
        let is_plain = !matches!(**value, Phrase::Bound(_))
            && (is_priced
                || !matches!(subject, Phrase::Name(_)) && (value.is_calculable() || is_measure));
        let is_attribute = (is_worked_out || is_plain && (is_owned || is_measure))
            && !self.glossary().noun(&noun.nominal.kind()).has_instances;
        is_attribute.then_some(Phrase::Noun(Noun {
            determiner: Determiner::The,
            ..noun
        }))
    }

    /// "… is £80 for each player" as "… is £80 for a player", where nothing has players to count.
    fn rate_as_owner(&self, simple: &Simple) -> Option<Simple> {
        let [value] = &simple.objects[..] else {
            return None;
        };
        let Phrase::Rate(rate) = &**value else {
            return None;
        };
        let each = rate.each.noun().filter(|it| {
            rate.is_multiplied && !self.glossary().owned(&it.nominal.kind()).is_given()
        })?;
        let object = Rc::new(Phrase::Noun(Noun {
            determiner: Determiner::A,
            ..each.clone()
        }));
        let tails = [Tail::Prepositional {
            preposition: "for".into(),
            object,
            token: rate.token,
        }]
        .into_iter()
        .chain(simple.tails.iter().cloned())
        .collect();
        Some(Simple {
            objects: vec![Rc::clone(&rate.rate)],
            tails,
            ..simple.clone()
        })
    }

    /// "The interval" as the inspection interval that the sentence before gives.
    fn in_full(&self, attribute: Symbol) -> Symbol {
        let is_meant = |earlier: &&Symbol| {
            let front = earlier
                .strip_suffix(&*attribute)
                .and_then(|it| it.strip_suffix('-'));
            front.is_some_and(|front| {
                let own = self.glossary().owned(&attribute);
                !front.split('-').any(|it| self.has_word(it))
                    && !own.is_tested
                    && own.given.iter().all(|it| it.is_by_rule)
            })
        };
        self.context
            .earlier
            .attribute
            .as_ref()
            .filter(is_meant)
            .cloned()
            .unwrap_or(attribute)
    }

    /// Whether a value looks up an attribute and names no owner for it.
    fn lacks_an_owner(&self, value: &Phrase) -> bool {
        match value.core() {
            Phrase::Noun(noun) => {
                noun.is_definite()
                    && noun.owner.is_none()
                    && self.implied_attribute(&noun.nominal).is_some()
            }
            Phrase::Calculation(it) => it.operands.iter().any(|it| self.lacks_an_owner(it)),
            Phrase::Extreme(_, operands, _) => operands.iter().any(|it| self.lacks_an_owner(it)),
            Phrase::Excess(operands, _) => operands.iter().any(|it| self.lacks_an_owner(it)),
            Phrase::Rate(rate) => rate.measured.iter().any(|it| self.lacks_an_owner(it)),
            _ => false,
        }
    }

    /// The attribute that a term with no owner names, with the owner's noun if the term starts with
    /// that, as "the loan amount" does.
    pub(super) fn implied_attribute(&self, nominal: &Nominal) -> Option<(Symbol, Option<Symbol>)> {
        let glossary = self.glossary();
        if nominal.words.is_empty() || glossary.owned(&nominal.whole()).is_given() {
            return (!nominal.words.is_empty()).then(|| (nominal.whole(), None));
        }
        // "The commission" may be the sales commission that the sentence before gives.
        let is_its_head = |it: &&Symbol| {
            nominal.words.len() == 1
                && head(it) == nominal.head()
                && !glossary.noun(&nominal.whole()).is_given()
        };
        if let Some(earlier) = self
            .context
            .earlier
            .attribute
            .as_ref()
            .filter(is_its_head)
            .filter(|it| glossary.owned(it).is_given())
        {
            return Some((earlier.clone(), None));
        }
        if nominal.words.len() > 1
            && WHOLE.has(&nominal.words[0].lemma)
            && glossary.owned(&nominal.term_from(1)).is_given()
        {
            return Some((nominal.term_from(1), None));
        }
        (1..nominal.words.len()).find_map(|split| {
            let kind = Vec::from_iter(nominal.words[..split].iter().map(|it| &*it.lemma))
                .join("-")
                .into();
            let attribute = nominal.term_from(split);
            glossary
                .is_said_of(
                    &Word::Owned(attribute.clone()),
                    0,
                    std::slice::from_ref(&kind),
                )
                .then_some((attribute, Some(kind)))
        })
    }

    /// Whether "the N" means a thing of this sentence, and not its attribute.
    fn is_thing_here(&self, noun: &Noun) -> bool {
        let is_described = self.attached.get(&noun.nominal.token).is_some_and(|tails| tails.iter().any(|it| matches!(it, Tail::Relative(..)) || matches!(it, Tail::Prepositional { preposition, .. } if &**preposition == "with")));
        is_described && self.glossary().has_instances(&noun.nominal.kind())
            || self.antecedents(noun).iter().any(|it| {
                it.as_referent()
                    .is_some_and(|it| !self.meaning[it].is_definite)
            })
    }

    fn owner_of(&mut self, owner: &Rc<Phrase>, attribute: &Symbol, site: &mut Site) -> Done<Term> {
        self.argument(owner, site, Role::Owner(attribute))
    }

    pub(super) fn say_attribute(&mut self, mut said: Said, site: &mut Site) {
        if head(said.word.lemma()) == "age" {
            said.arguments[0] = self.as_age(said.arguments[0].clone());
            for (_, limit) in site.bounded.iter_mut().flat_map(|it| &mut it.limits) {
                *limit = self.as_age(limit.clone());
            }
        }
        if !site.claims() && !self.keeps_rate(&said.word) {
            site.periods
                .retain(|it| it.word().is_none_or(|it| &**it != "per"));
        }
        self.say(said, site);
    }

    /// An age as the policy gives ages: a plain number of years, unless each has a unit.
    pub(super) fn as_age(&self, term: Term) -> Term {
        let Term::Number(number, unit) = &term else {
            return term;
        };
        let ages = self.glossary().owned(&"age".into());
        let has_units = !ages.is_from_cells && !ages.sorts.contains(&Sort::Number)
            || ages.sorts.iter().eq([&Sort::Duration]);
        match unit.as_deref() {
            _ if self.is_surveying() || !ages.is_given() => term,
            None if has_units => Term::Number(number.clone(), Some("year".into())),
            Some("year") if !has_units => Term::Number(number.clone(), None),
            Some("month") if !has_units => {
                let [months, year] =
                    [number.clone(), Number::from(12)].map(|it| Box::new(Term::Number(it, None)));
                Term::Expression(Operator::Divide, months, year)
            }
            _ => term,
        }
    }

    /// The attribute that says how many such things an owner has, if the policy gives one.
    pub(super) fn counting_attribute(&self, owner: &Term, counted: &Nominal) -> Option<Symbol> {
        let (glossary, whole, plural) = (self.glossary(), counted.whole(), number_of(counted));
        let is_count = |attribute: &Symbol| {
            let uses = glossary.owned(attribute);
            let is_number =
                uses.sorts.contains(&Sort::Number) || *attribute != whole && uses.is_given();
            is_number
                && glossary.may_be_said_of(&Word::Owned(attribute.clone()), 0, &self.kinds(owner))
        };
        let is_plain = self.attached.get(&counted.token).is_none_or(Vec::is_empty);
        [plural, format!("{whole}-count").into(), whole.clone()]
            .into_iter()
            .find(is_count)
            .filter(|_| is_plain)
    }
}

/// Takes "for a late return" as the owner of an attribute that has none yet.
fn take_owner(tail: Tail, owner: &mut Option<Rc<Phrase>>, others: &mut Vec<Tail>) {
    match tail {
        period if crate::policy::time_tails::is_period(&period) => others.push(period),
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if owner.is_none()
            && matches!(&*preposition, "for" | "on" | "by")
            && !object.is_calculable() =>
        {
            *owner = Some(object)
        }
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if owner.is_none()
            && others.is_empty()
            && matches!(&*preposition, "in" | "at")
            && object.noun().is_some_and(|it| {
                matches!(
                    it.determiner,
                    Determiner::A | Determiner::Every | Determiner::Any
                )
            }) =>
        {
            *owner = Some(object)
        }
        other => others.push(other),
    }
}

//! A number of things, or an amount of one, as the argument of a word.

use super::arguments::Role;
use super::{Done, Interpreter, Mood, Site, fault, spoken};
use crate::policy::glossary::Form;
use crate::policy::meaning::{Item, Purpose, Said, ScopeId, Sort, Style, WHOLE, Word};
use crate::policy::syntax::{Auxiliary, Bound, Determiner, Noun, Phrase, Predicate, Simple, Tail};
use crate::policy::words::classes::Scale;
use acec_drs::{Comparison, Modal, Operator, QueryWord, Referent, Symbol, Term};
use std::rc::Rc;

impl Interpreter<'_> {
    /// "At least 3 claims". Under a modal, and as a value, it is a quantity with the noun as its unit.
    pub(super) fn counted(
        &mut self,
        noun: &Noun,
        count: &Rc<Phrase>,
        owner: Option<Term>,
        site: &mut Site,
    ) -> Done<Term> {
        let token = noun.nominal.token;
        let bound = match &**count {
            Phrase::Bound(bound) => bound.clone(),
            _ => Bound {
                limits: vec![(Comparison::Equal, Rc::clone(count))],
                scale: Scale::Any,
                wording: None,
                token,
            },
        };
        let is_granted =
            site.claims() && site.mood.modal == Some(Modal::May) && !site.mood.is_denied;
        // Who may keep hens may keep 3, where no sentence says how many.
        let verb = site.verb.clone().filter(|_| {
            self.meaning.is_question && site.mood.modal == Some(Modal::May) && owner.is_none()
        });
        let is_some = bound.limits.iter().all(
            |it| matches!(&*it.1, Phrase::Literal(it) if it.term != Term::Number(0.into(), None)),
        );
        if let Some(verb) = verb.filter(|it| is_some && &**it != "have") {
            let uses = self.glossary().uses(&Word::Verb(verb.clone()));
            let is_plain = |it: &Form| {
                it.modal == Some(Modal::May) && it.arity == 2 && it.modifiers.is_empty()
            };
            let is_general = !uses.is_rationed && uses.given.iter().any(is_plain);
            if is_general && uses.is_capped && !site.mood.is_denied {
                let message = format!(
                    "only a prohibition says how many one may {}, so this is answered with a no or not at all",
                    spoken(&verb)
                );
                self.warn(
                    token,
                    message,
                    format!(
                        "write the limit into the permission, as in `may {} up to 5 …`",
                        spoken(&verb)
                    ),
                );
            } else if is_general && !uses.is_capped {
                let any = Noun {
                    determiner: Determiner::A,
                    ..noun.clone()
                };
                return self.argument(&Rc::new(Phrase::Noun(any)), site, Role::Agent);
            }
        }
        // Points that a rule works out are an amount, and no things.
        let is_amount = owner.is_none()
            && !noun.nominal.words.is_empty()
            && self.glossary().counts_in(&noun.nominal.whole())
            && self.is_plain(noun);
        if (site.mood.modal.is_some() || is_amount)
            && !(is_granted && !site.is_generic && site.verb.as_deref() != Some("have"))
        {
            let term = self.placeholder(&bound, site)?;
            let limits = site.bounded.iter_mut().flat_map(|it| &mut it.limits);
            limits.for_each(|(_, limit)| {
                *limit = super::values::in_things(limit.clone(), &noun.nominal)
            });
            if let Some(tail) = self.attached.get(&token).and_then(|it| it.first()) {
                return fault(
                    tail.token(),
                    "a number of things under `may` or `must` can have only adjectives",
                    "give these things a term of their own in another sentence, and count that",
                );
            }
            return Ok(if site.bounded.is_some() {
                term
            } else {
                super::values::in_things(term, &noun.nominal)
            });
        }
        if let Some(givens) = site.givens.filter(|_| is_granted) {
            let each = Noun {
                determiner: Determiner::A,
                ..noun.clone()
            };
            let thing = self.introduce(&each, owner, givens, site, Role::Agent)?;
            site.ranged.push(thing);
            return Ok(Term::Referent(thing));
        }
        let mut limits = self.limits(&bound, site)?;
        let purpose = self.meaning[site.scope].purpose;
        match &mut limits[..] {
            [(Comparison::Equal | Comparison::AtLeast | Comparison::Greater, Term::Number(..))]
                if purpose == Purpose::Claim => {}
            _ if purpose == Purpose::Claim => {
                let help = format!(
                    "state the number as a value, as in `The number of {} of … is 3`, or make the bound a duty with `must`",
                    spoken(&noun.nominal.whole())
                );
                return fault(
                    token,
                    "a conclusion or a fact cannot say this of the number of things",
                    help,
                );
            }
            [(comparison, Term::Number(number, _))]
                if !matches!(**count, Phrase::Bound(_))
                    && !self.meaning.is_question
                    && number.as_str() != "0" =>
            {
                *comparison = Comparison::AtLeast;
                if owner.is_some() {
                    let count = number.as_str();
                    self.warn(
                        bound.limits[0].1.token(),
                        format!("`{count}` is read as `at least {count}`"),
                        format!("write `at least {count}` or `exactly {count}`"),
                    );
                }
            }
            _ => {}
        }
        let over = self.meaning.open(site.scope, purpose);
        let thing = self.introduce(noun, owner, over, site, Role::Agent)?;
        self.meaning[site.scope].items.push(Item::Count {
            thing,
            limits,
            over,
        });
        site.scope = over;
        Ok(Term::Referent(thing))
    }

    /// "How many books may Ann borrow?" asks for the number that a permission or a duty gives.
    pub(super) fn asked_ration(&mut self, noun: &Noun, site: &Site, role: Role) -> Option<Term> {
        let Role::Object(word) = role else {
            return None;
        };
        if site.mood.modal.is_none()
            || site.mood.is_denied
            || !self.glossary().uses(word).is_rationed
            || self.attached.contains_key(&noun.nominal.token)
        {
            return None;
        }
        let (token, unit) = (noun.nominal.token, noun.nominal.whole());
        let number = self.meaning.introduce(WHOLE, token);
        (self.meaning[number].asked, self.meaning[number].sort) =
            (Some(QueryWord::What), Some(Sort::Quantity(unit.clone())));
        // The same verb may ration things of another kind.
        let none = Term::Expression(
            Operator::Multiply,
            Term::Referent(number).into(),
            Term::Number(0.into(), None).into(),
        );
        self.meaning.compare(
            WHOLE,
            none,
            Comparison::Equal,
            Term::Number(0.into(), Some(unit)),
            token,
        );
        Some(Term::Referent(number))
    }

    /// Who must not hire a bike may not hire 2, whatever limit a permission gives.
    pub(super) fn unless_forbidden_any(
        &mut self,
        subject: &Term,
        simple: &Simple,
        scope: ScopeId,
        site: &Site,
    ) -> Done {
        let is_number = |it: &&Noun| {
            matches!(
                it.determiner,
                Determiner::Count(_) | Determiner::Asked(QueryWord::HowMany)
            )
        };
        let counted = simple
            .objects
            .first()
            .and_then(|it| it.noun())
            .filter(is_number);
        let (Some(noun), Some(word)) = (counted, super::verbs::word_of(simple)) else {
            return Ok(());
        };
        let uses = self.glossary().uses(&word);
        if site.claims()
            || site.mood.is_denied
            || site.mood.modal != Some(Modal::May)
            || !uses.is_rationed
            || !uses.is_denied(site.mood.modal)
        {
            return Ok(());
        }
        let any = Rc::new(Phrase::Noun(Noun {
            determiner: Determiner::A,
            ..noun.clone()
        }));
        let permitted = Predicate::Modal(
            Auxiliary::May,
            Simple {
                objects: vec![any],
                ..simple.clone()
            }
            .into(),
        );
        let forbidden = Rc::new(Predicate::Not(Rc::new(permitted)));
        self.predicate(
            subject,
            &Predicate::Unprovable(forbidden),
            scope,
            Mood::default(),
        )
    }

    /// Who has a balance of $0 has no balance.
    pub(super) fn rule_out_zero(&mut self, thing: Referent, noun: &Noun) {
        let is_mass = matches!(
            noun.determiner,
            Determiner::No | Determiner::Any | Determiner::Bare
        );
        let is_amount = |it: &Symbol| {
            matches!(
                self.glossary().owned(it).sorts.last(),
                Some(Sort::Money | Sort::Duration | Sort::Quantity(_))
            )
        };
        if is_mass && self.meaning[thing].kinds.first().is_some_and(is_amount) {
            let (value, zero) = (Term::Referent(thing), Term::Number(0.into(), None));
            let none = Term::Expression(Operator::Multiply, value.clone().into(), zero.into());
            self.meaning.compare(
                self.meaning[thing].description,
                value,
                Comparison::NotEqual,
                none,
                noun.nominal.token,
            );
        }
    }

    /// "A fee of $25" is that amount, and the amount is a fee of the subject.
    pub(super) fn amount(
        &mut self,
        noun: &Noun,
        amount: &Rc<Phrase>,
        site: &mut Site,
        role: Role,
    ) -> Done<Term> {
        let token = noun.nominal.token;
        if let Some(tail) = self
            .attached
            .get(&token)
            .and_then(|it| it.first())
            .filter(|it| !matches!(it, Tail::Adverb(..)))
        {
            return self.idle_tail(tail);
        }
        let sort = self.sort_of(amount);
        let outer = std::mem::replace(&mut site.is_calculating, true);
        let value = match &**amount {
            Phrase::Bound(bound) => self.placeholder(bound, site),
            _ => self.value(amount, site),
        };
        site.is_calculating = outer;
        let mut value = value?;
        let is_bounded = site
            .bounded
            .as_ref()
            .is_some_and(|it| Some(it.value) == value.as_referent());
        let whole = noun.nominal.whole();
        if is_bounded && site.claims()
            || site.mood.modal.is_some()
                && (is_bounded || !site.claims() && !self.glossary().owned(&whole).is_amount)
        {
            site.periods
                .push(crate::policy::meaning::Modifier::Preposition(
                    "of".into(),
                    Term::Named(whole),
                ));
            return Ok(value);
        }
        if is_bounded && !site.claims() {
            let (limits, thing) = (
                site.bounded.take().expect("it is bounded").limits,
                self.meaning.introduce(site.scope, token),
            );
            value = Term::Referent(thing);
            limits.into_iter().for_each(|(comparison, limit)| {
                self.meaning
                    .compare(site.scope, value.clone(), comparison, limit, token)
            });
        }
        let owner = site
            .subject
            .clone()
            .filter(|_| !matches!(role, Role::Subject(_)));
        let word = if owner.is_some() {
            Word::Owned(whole)
        } else {
            Word::Noun(whole)
        };
        let arguments = [value.clone()].into_iter().chain(owner).collect();
        let said = Said {
            sort,
            style: Style::Amount,
            ..Said::new(word, arguments, token)
        };
        site.amount = Some(said.clone());
        self.meaning.say(site.scope, said);
        Ok(value)
    }
}

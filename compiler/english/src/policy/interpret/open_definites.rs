//! Definite nouns with no antecedent, which are settled once the whole sentence is known.

use super::reference::matches;
use super::{Done, Interpreter, Site, fault, spoken};
use crate::policy::meaning::{Said, ScopeId, Word};
use crate::policy::syntax::{Determiner, Nominal, Noun, Number};
use acec_drs::{Referent, Symbol, Term};

/// A thing that is known only when the whole sentence is.
pub(super) enum Pending {
    /// "The claimant", with no claimant before it.
    Definite {
        thing: Referent,
        noun: Noun,
        is_subject: bool,
        is_value: bool,
    },
    /// The owner that "the fee is $5" leaves out.
    Owner { thing: Referent, attribute: Symbol },
}

impl Interpreter<'_> {
    /// The thing that "the claim" left open, when "a claim" follows it in a condition.
    pub(super) fn take_pending(&mut self, noun: &Noun, site: &Site) -> Option<Referent> {
        let is_plain = noun.amount.is_none()
            && matches!(noun.determiner, Determiner::A)
            && !site.claims()
            && site.verb.as_deref() != Some("have")
            && noun.owner.is_none();
        let is_awaited = |it: &Pending| matches!(it, Pending::Definite { noun: wanted, .. } if matches(&wanted.nominal, &noun.nominal));
        let position = self
            .pending
            .iter()
            .position(is_awaited)
            .filter(|_| is_plain && self.has_provisos)?;
        let Pending::Definite { thing, .. } = self.pending.remove(position) else {
            unreachable!("a definite is awaited")
        };
        self.refer_to(thing, site.scope);
        self.meaning[thing].is_definite = false;
        let (tails, description) = (
            self.attached.remove(&noun.nominal.token),
            self.meaning[thing].description,
        );
        self.describe(
            &Term::Referent(thing),
            noun,
            None,
            &mut Site::new(description),
        )
        .ok()?;
        self.attached
            .extend(tails.map(|it| (noun.nominal.token, it)));
        Some(thing)
    }

    /// Says what each definite noun with no antecedent is: an attribute of a thing in the sentence,
    /// any thing of its kind, or one particular thing.
    pub(super) fn settle_definites(&mut self) -> Done {
        let mut all = std::mem::take(&mut self.pending);
        // An attribute may belong to a thing that is itself still open.
        all.sort_by_key(|it| match it {
            Pending::Definite { noun, .. } => usize::from(
                self.implied_attribute(&noun.nominal)
                    .is_some_and(|it| !self.glossary().has_instances(&it.0)),
            ),
            Pending::Owner { .. } => 2,
        });
        for pending in all {
            match pending {
                Pending::Definite {
                    thing,
                    noun,
                    is_subject,
                    is_value,
                } => self.settle(thing, &noun, is_subject, is_value)?,
                Pending::Owner { thing, attribute } => self.settle_owner(thing, &attribute)?,
            }
        }
        Ok(())
    }

    /// The things of the sentence that the policy gives an attribute, the likeliest first.
    fn owners(&self, thing: Referent, attribute: &Symbol) -> Vec<Term> {
        let (word, mut owners) = (Word::Owned(attribute.clone()), Vec::new());
        let is_given = self.glossary().owned(attribute).is_given();
        let others = self
            .reachable(self.meaning[thing].description)
            .filter(|it| it.term != Term::Referent(thing));
        for candidate in others.filter(|it| {
            is_given
                && self
                    .glossary()
                    .may_be_said_of(&word, 0, &self.kinds(&it.term))
        }) {
            let is_open = candidate
                .term
                .as_referent()
                .is_none_or(|it| !self.meaning[self.meaning[it].description].items.is_empty());
            owners.extend(
                Some(candidate).filter(|_| is_open && !self.is_surely_value(&candidate.term)),
            );
        }
        if owners.iter().any(|it| it.is_prominent) {
            owners.retain(|it| it.is_prominent);
        }
        if owners
            .iter()
            .any(|it| self.glossary().is_said_of(&word, 0, &self.kinds(&it.term)))
        {
            owners.retain(|it| self.glossary().is_said_of(&word, 0, &self.kinds(&it.term)));
        }
        let mut terms = Vec::from_iter(owners.into_iter().map(|it| it.term.clone()));
        terms.dedup();
        terms
    }

    fn settle(&mut self, thing: Referent, noun: &Noun, is_subject: bool, is_value: bool) -> Done {
        let (glossary, token, description) = (
            self.glossary(),
            noun.nominal.token,
            self.meaning[thing].description,
        );
        let (whole, kind) = (noun.nominal.whole(), noun.nominal.kind());
        let implied = self.implied_attribute(&noun.nominal);
        let attribute = implied.as_ref().map_or(&kind, |it| &it.0);
        let shortened = implied
            .as_ref()
            .filter(|it| it.0 != whole)
            .map(|it| Noun::new(Determiner::The, Nominal::of(it.0.clone(), token)));
        let noun = shortened.as_ref().unwrap_or(noun);
        let owners = self.owners(thing, attribute);
        let is_value = is_value || self.meaning[thing].sort.is_some();
        let is_kind = glossary.noun(&kind).has_instances
            || glossary.noun(&whole).is_given()
                && (is_value
                    || self.meaning[description]
                        .parent
                        .is_some_and(|it| !self.is_condition_of_claim(it)));
        let mut owner = None;
        if !owners.is_empty() {
            let message = || {
                format!(
                    "`the {}` may be that of {} or of {}",
                    spoken(&whole),
                    self.described(&owners[0]),
                    self.described(&owners[1])
                )
            };
            let choice = if owners.len() > 1 {
                self.choose(token, message())
            } else {
                0
            };
            owner = Some(
                owners[choice]
                    .as_referent()
                    .map_or(owners[choice].clone(), |it| self.refer_to(it, description)),
            );
        } else if let Some((_, kind)) = implied.as_ref().filter(|_| {
            is_value
                && !is_kind
                && !self.meaning.is_question
                && self.candidates.iter().all(|it| {
                    !it.is_prominent
                        || self.is_surely_value(&it.term)
                        || it.term == Term::Referent(thing)
                })
        }) {
            let implied = *self
                .implied_owner
                .get_or_insert_with(|| self.meaning.introduce(description, token));
            if let Some(kind) = kind
                .clone()
                .filter(|_| self.meaning[implied].kinds.is_empty())
            {
                self.meaning[implied].kinds.push(kind.clone());
                self.meaning.say(
                    self.meaning[implied].description,
                    Said::new(Word::Noun(kind), vec![Term::Referent(implied)], token),
                );
            }
            owner = Some(self.refer_to(implied, description));
        } else if glossary.owned(attribute).is_given()
            && !is_kind
            && (is_value
                || glossary.owned(attribute).has_instances
                    && noun.nominal.number != Number::Plural
                    && !is_subject
                    && self.meaning.things.len() > 1)
        {
            let words = spoken(&whole);
            return fault(
                token,
                format!("it is not clear whose {words} this is"),
                format!("write `the {words} of …`"),
            );
        } else if !(is_value
            || is_kind
            || glossary.noun(&whole).is_ranged_over && self.is_in_rule(description)
            || glossary.has_instances(&kind) && is_subject
            || noun.nominal.number == Number::Plural && glossary.has_instances(&kind))
        {
            if super::nouns::extreme(&noun.nominal).is_some() || matches!(&*whole, "most" | "least")
            {
                return fault(
                    token,
                    format!(
                        "it is not clear among which things this is `the {}`",
                        spoken(&whole)
                    ),
                    "compare an attribute, as in `the candidate with the highest number of votes`",
                );
            }
            if matches!(
                &*whole,
                "first" | "second" | "last" | "next" | "former" | "latter" | "other"
            ) {
                return fault(
                    token,
                    format!("it is not clear what `the {whole}` stands for"),
                    "put its noun after it",
                );
            }
            if self.meaning.is_question
                && !glossary.is_particular(&whole)
                && !glossary.has_name(&whole)
            {
                let words = spoken(&whole);
                self.warn(
                    token,
                    format!("the policy speaks of nothing as `the {words}`"),
                    format!("write `the {words} of …`, or use the policy's own words"),
                );
            }
            self.meaning[thing].kinds = vec![whole.clone()];
            self.meaning[thing].alias = Some(Term::Named(whole));
            return Ok(());
        }
        let is_ranged_over = self.meaning[description]
            .parent
            .is_some_and(|it| self.is_condition_of_claim(it));
        let is_bound = self.meaning[thing].is_referred_to
            || is_subject
            || is_value
            || noun.nominal.number == Number::Plural;
        if owner.is_none()
            && is_ranged_over
            && !is_bound
            && glossary.noun(&kind).instances.len() > 1
            && self.is_in_rule(description)
            && !self.has_provisos
        {
            let words = spoken(&whole);
            return fault(
                token,
                format!("the policy has more than one {words}, and it is not clear which this is"),
                format!("write `every {words}`, `a {words}`, or `the {words} of …`"),
            );
        }
        if owner.is_none()
            && !is_value
            && noun.nominal.number != Number::Plural
            && glossary.noun(&kind).instances.len() > 1
            && let Some(topic) = self.untied_topic(thing)
        {
            self.tie(thing, &kind, topic)?;
        }
        self.meaning[thing].kinds.clear();
        self.name_kinds(thing, noun, owner.as_ref());
        self.describe(
            &Term::Referent(thing),
            noun,
            owner,
            &mut Site::new(description),
        )
    }

    fn is_condition_of_claim(&self, scope: ScopeId) -> bool {
        self.meaning[scope]
            .parent
            .is_some_and(|it| self.is_claim(it))
    }

    fn settle_owner(&mut self, thing: Referent, attribute: &Symbol) -> Done {
        let (token, description) = (self.meaning[thing].token, self.meaning[thing].description);
        let mut owners = self.owners(thing, attribute);
        if owners.is_empty() {
            let prominent = self
                .reachable(description)
                .filter(|it| it.is_prominent && !self.is_surely_value(&it.term));
            owners.extend(prominent.map(|it| it.term.clone()).take(1));
        }
        owners.extend(
            self.implied_owner
                .filter(|_| owners.is_empty())
                .map(Term::Referent),
        );
        // "For guests in private rooms it is $25" speaks of the guests.
        if self.spelling(0) == "For" {
            owners.truncate(1);
        }
        let words = spoken(attribute);
        if owners.is_empty() {
            return fault(
                token,
                format!("it is not clear whose {words} this is"),
                format!("write `the {words} of …`"),
            );
        }
        let owner = self.one_of(&owners, token);
        let owner = owner
            .as_referent()
            .map_or(owner.clone(), |it| self.refer_to(it, description));
        self.meaning[thing].alias = Some(owner);
        Ok(())
    }
}

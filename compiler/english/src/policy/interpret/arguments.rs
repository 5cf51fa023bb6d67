//! What a phrase stands for as the argument of a word, and the scope in which it is brought in.

use std::rc::Rc;

use acec_drs::{Comparison, Modal, QueryWord, Referent, Symbol, Term, with_stack};

use super::{Done, Gap, Interpreter, Mood, Site, fault};
use crate::policy::meaning::{Item, Purpose, Said, ScopeId, WHOLE, Word};
use crate::policy::syntax::{
    Determiner, Joiner, Name, Noun, Number, Phrase, Predicate, Simple, Tail,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::{COVERING, GETTING, SORTALS};

/// What a phrase is to the word that takes it.
#[derive(Clone, Copy)]
pub(super) enum Role<'r> {
    /// Of this predicate, or of "there is".
    Subject(Option<&'r Predicate>),
    Object(&'r Word),
    /// The object of this preposition.
    Oblique(&'r str),
    Agent,
    /// The owner of this noun.
    Owner(&'r Symbol),
    /// What follows "is".
    Complement,
    Value,
}

impl Interpreter<'_> {
    pub(super) fn argument(
        &mut self,
        phrase: &Rc<Phrase>,
        site: &mut Site,
        role: Role,
    ) -> Done<Term> {
        let phrase = self.attach_to(phrase)?;
        with_stack(|| match &*phrase {
            Phrase::Name(name) => self.name(name, site, role),
            Phrase::Literal(literal) => self.literal(literal),
            Phrase::Variable(_, token) if self.meaning.is_question => fault(
                *token,
                "a question cannot tell who `you` is",
                "ask about a name, or ask with `who`",
            ),
            Phrase::Variable(name, token) => {
                let thing = self.variable(name, *token, site.lookups());
                self.describe_further(thing, *token)
                    .map(|()| Term::Referent(thing))
            }
            Phrase::Pronoun(pronoun, token) => self.pronoun(*pronoun, *token, site.lookups(), role),
            Phrase::Gap => match self.gaps.last().cloned().expect("a gap has its filler") {
                Gap::Thing(term) => Ok(term),
                Gap::Fronted(phrase) => self.argument(&phrase, site, role),
            },
            Phrase::Elided(token) => match self.last_claim.clone().and_then(|it| it.0) {
                Some(term) => Ok(term
                    .as_referent()
                    .map_or(term.clone(), |it| self.refer_to(it, site.lookups()))),
                None => fault(
                    *token,
                    "it is not clear what this value is said of",
                    "repeat the subject after `otherwise`",
                ),
            },
            Phrase::Noun(noun) => self.noun(noun, site, role),
            Phrase::Joined(joiner, phrases) if *joiner == Joiner::Or || site.claims() => {
                let thing = self.meaning.introduce(site.lookups(), phrase.token());
                let nouns = Vec::from_iter(
                    phrases
                        .iter()
                        .filter_map(|it| it.noun())
                        .filter(|it| !it.nominal.words.is_empty()),
                );
                self.meaning[thing].kinds = nouns.iter().map(|it| it.nominal.kind()).collect();
                nouns
                    .iter()
                    .for_each(|it| self.offer(Term::Referent(thing), &it.nominal, true));
                let is_any = Predicate::Simple(Simple::is(Rc::new(Phrase::Joined(
                    Joiner::Or,
                    phrases.clone(),
                ))));
                self.predicate(
                    &Term::Referent(thing),
                    &is_any,
                    self.meaning[thing].description,
                    Mood::default(),
                )?;
                Ok(Term::Referent(thing))
            }
            Phrase::Joined(..)
            | Phrase::NoneOf(_)
            | Phrase::SameAs(..)
            | Phrase::Only(..)
            | Phrase::Bound(_) => fault(
                phrase.token(),
                "one thing or value is needed here",
                "say it of each in turn, joined with `and` or `or`",
            ),
            _ => self.value(&phrase, site),
        })
    }

    fn name(&mut self, name: &Name, site: &mut Site, role: Role) -> Done<Term> {
        let term = Term::Named(name.name.clone());
        if let Some(thing) = self.defined_term(name) {
            return Ok(self.refer_to(thing, site.lookups()));
        }
        if let Some(nominal) = &name.as_noun {
            let is_described = self.attached.contains_key(&name.token);
            let is_doubtful =
                self.context.words[name.token].capital == Capital::Opening && site.claims();
            let is_kind = |it: &Self| {
                it.glossary().noun(&nominal.kind()).is_given()
                    || it
                        .glossary()
                        .uses(&Word::Adjective(nominal.kind()))
                        .is_given()
            };
            if is_described {
                return self.noun(&Noun::new(Determiner::Bare, Rc::clone(nominal)), site, role);
            } else if is_doubtful && is_kind(self) {
                // "Alcohol is not reimbursable" speaks of whatever is alcohol, and of alcohol itself.
                let plain = Rc::new(Phrase::Name(Name {
                    as_noun: None,
                    ..name.clone()
                }));
                let kind = Rc::new(Phrase::Noun(Noun::new(Determiner::A, Rc::clone(nominal))));
                return self.argument(
                    &Rc::new(Phrase::Joined(Joiner::Or, vec![kind, plain])),
                    site,
                    role,
                );
            }
        }
        self.offer_name(
            &term,
            name.token,
            matches!(role, Role::Subject(_)) && !self.has_provisos,
        );
        Ok(term)
    }

    fn noun(&mut self, noun: &Noun, site: &mut Site, role: Role) -> Done<Term> {
        if let Some(name) = self.as_name(noun) {
            return Ok(name);
        }
        // "Loans of $5,000 or more" are things, and "a fee of $5" is an amount.
        let is_thing = |it: &Self| {
            it.glossary().has_instances(&noun.nominal.kind())
                && !it.glossary().owned(&noun.nominal.whole()).is_amount
                || matches!(role, Role::Subject(_)) && site.claims()
        };
        if let Some(amount) = noun.amount.as_ref().filter(|_| {
            !is_thing(self)
                || noun.amount.as_ref().is_some_and(|it| {
                    it.token() < noun.nominal.token && noun.nominal.number != Number::Singular
                })
        }) {
            return self.amount(noun, amount, site, role);
        }
        let token = noun.nominal.token;
        if noun.is_definite() && noun.nominal.words.is_empty() && noun.owner.is_some() {
            return fault(
                token,
                "it is not clear which of their values is meant",
                "put its noun after `'s`",
            );
        }
        match &noun.determiner {
            Determiner::Remaining
                if !matches!(role, Role::Subject(None))
                    && (!matches!(role, Role::Subject(_) | Role::Owner(_)) || !site.claims()) =>
            {
                return fault(
                    token,
                    "it is not clear what these are other than",
                    "write `other than …` after the noun",
                );
            }
            Determiner::The | Determiner::Same | Determiner::Superlative(..) => {
                return self.definite(noun, site, role);
            }
            Determiner::Count(count) => return self.counted(noun, count, None, site),
            Determiner::Asked(QueryWord::HowMany)
                if let Some(ration) = self.asked_ration(noun, site, role) =>
            {
                return Ok(ration);
            }
            _ => {}
        }
        // Who submits and approves a request does both to one request.
        let is_shared = |it: &&(Referent, Option<Symbol>)| {
            self.meaning[it.0].token == token
                && it.1 != site.verb
                && self.meaning.sees(site.scope, it.0)
        };
        if let Some((thing, _)) = self
            .objects
            .iter()
            .find(is_shared)
            .filter(|_| !site.claims())
        {
            return Ok(Term::Referent(*thing));
        }
        if let Some(thing) = self.take_pending(noun, site) {
            return self
                .describe_further(thing, token)
                .map(|()| Term::Referent(thing));
        }
        let is_amount = !noun.nominal.words.is_empty()
            && matches!(role, Role::Object(_) | Role::Oblique(_))
            && noun.owner.is_none()
            && !self.is_surveying();
        let owner = site
            .subject
            .clone()
            .filter(|_| is_amount && self.glossary().owned(&noun.nominal.whole()).is_amount);
        let scope = match owner {
            Some(_) => site.scope,
            None => self.scope_of(noun, site, role),
        };
        self.warn_of_some(noun, scope, site, role);
        let thing = self.introduce(noun, owner, scope, site, role)?;
        if matches!(
            (role, &noun.determiner),
            (Role::Object(_), Determiner::A | Determiner::Any)
        ) && self.meaning[scope].purpose == Purpose::Test
        {
            self.objects.push((thing, site.verb.clone()));
        }
        if site.givens == Some(scope)
            && self.is_plain(noun)
            && !matches!(role, Role::Subject(_) | Role::Owner(_))
            && !matches!(noun.determiner, Determiner::Every)
        {
            site.ranged.push(thing);
        }
        Ok(Term::Referent(thing))
    }

    /// A plural with no article may mean each thing of its kind, and here it has been read as some.
    fn warn_of_some(&mut self, noun: &Noun, scope: ScopeId, site: &Site, role: Role) {
        let is_invented = site.claims() && self.is_claim(scope) && site.mood.modal.is_none();
        let is_got = matches!(role, Role::Object(_))
            && site.verb.as_deref().is_some_and(|it| GETTING.has(it));
        let is_plural = matches!(noun.determiner, Determiner::Bare)
            && noun.nominal.number == Number::Plural
            && !noun.nominal.words.is_empty();
        let is_described =
            noun.nominal.adjectives() > 0 || self.attached.contains_key(&noun.nominal.token);
        if is_invented
            && is_plural
            && is_described
            && !is_got
            && matches!(role, Role::Object(_) | Role::Oblique(_))
            && self.has_members(noun)
        {
            let words = self.spelling(noun.nominal.token);
            self.warn(
                noun.nominal.token,
                format!("this is read as some {words}, and not as each of them"),
                "write `all` or `some` before it".into(),
            );
        }
    }

    /// The name that a noun phrase comes to: "the Finance department", "the role Admin".
    fn as_name(&self, noun: &Noun) -> Option<Term> {
        let nominal = &noun.nominal;
        match noun.label.as_deref() {
            Some(Phrase::Name(name)) => return Some(Term::Named(name.name.clone())),
            Some(Phrase::Literal(literal)) => return Some(literal.term.clone()),
            _ => {}
        }
        let before = self.context.words.get(
            nominal
                .token
                .checked_sub(nominal.words.len().checked_sub(1)?)?..nominal.token,
        )?;
        if matches!(noun.determiner, Determiner::Bare)
            && before.is_empty()
            && self.meaning.is_question
            && nominal.number == Number::Singular
        {
            // A word that only ever opens a sentence has been taken for a name.
            let mut letters = nominal.head().chars();
            let name: String = letters.next()?.to_uppercase().chain(letters).collect();
            let is_name = self.glossary().has_name(&name)
                && !self.glossary().noun(&nominal.kind()).is_given();
            return is_name.then(|| Term::Named(name.into()));
        }
        let is_named = !before.is_empty()
            && before.iter().all(|it| it.capital == Capital::Name)
            && noun.is_definite()
            && noun.owner.is_none();
        let name = Vec::from_iter(before.iter().map(|it| &*it.spelling)).join(" ");
        let is_sortal = || {
            SORTALS.has(nominal.head())
                || self
                    .glossary()
                    .kinds_of(&name)
                    .iter()
                    .any(|it| **it == *nominal.head())
        };
        (is_named && is_sortal() && !self.has_antecedent(noun)).then(|| Term::Named(name.into()))
    }

    /// The scope of an indefinite, or of a noun after "every" or "no", which moves the site.
    pub(super) fn scope_of(&mut self, noun: &Noun, site: &mut Site, role: Role) -> ScopeId {
        let is_every = matches!(noun.determiner, Determiner::Every | Determiner::Remaining)
            && !matches!(role, Role::Subject(None))
            && site.around_total.is_none();
        let Some(givens) = site.givens else {
            if let Some(outer) = site.around_total.filter(|_| {
                noun.nominal.number == Number::Singular && matches!(role, Role::Owner(_))
            }) {
                return outer;
            } else if is_every {
                let (condition, conclusion) = self.meaning.rule(site.scope);
                site.scope = conclusion;
                return condition;
            } else if matches!(noun.determiner, Determiner::No) {
                site.scope = self.meaning.enter(site.scope, Purpose::Test, Item::Not);
            }
            let is_mentioned = site.mood.modal.is_some()
                && !site.mood.is_denied
                && self.is_plain(noun)
                && !matches!(role, Role::Owner(_));
            return if is_mentioned {
                self.mentions(site)
            } else {
                site.scope
            };
        };
        match role {
            Role::Subject(_) | Role::Owner(_) | Role::Value => givens,
            _ if is_every => givens,
            _ if site.mood.is_denied => site.scope,
            _ if self.ranges(noun, site, role) && !(site.is_generic && self.is_plain(noun)) => {
                givens
            }
            _ if site.mood.modal.is_some() => self.mentions(site),
            _ => site.scope,
        }
    }

    /// Whether a noun has nothing but adjectives, so that a modal can merely mention its thing.
    pub(super) fn is_plain(&self, noun: &Noun) -> bool {
        let tails = self
            .attached
            .get(&noun.nominal.token)
            .map_or(&[][..], |it| it);
        !matches!(noun.determiner, Determiner::Asked(_)) && tails.is_empty() && noun.label.is_none()
    }

    pub(super) fn mentions(&mut self, site: &mut Site) -> ScopeId {
        *site
            .mentions
            .get_or_insert_with(|| self.meaning.open(site.scope, Purpose::Mention))
    }

    /// Whether an indefinite object in a claim stands for each thing of its kind.
    fn ranges(&self, noun: &Noun, site: &Site, role: Role) -> bool {
        let verb = site.verb.as_deref().unwrap_or_default();
        if matches!(noun.determiner, Determiner::Any)
            || matches!(noun.determiner, Determiner::Another)
                && self.has_provisos
                && matches!(role, Role::Oblique("with"))
            || site.mood.modal == Some(Modal::May) && verb != "have"
        {
            return true;
        }
        let is_got = GETTING.has(verb) && matches!(role, Role::Object(_));
        let is_covered = COVERING.has(verb)
            || matches!(role, Role::Oblique("for" | "on"))
                && (self.is_in_rule(site.scope)
                    || matches!(site.subject, Some(Term::Referent(_) | Term::Number(..))));
        let is_restricted = self.attached.contains_key(&noun.nominal.token)
            || noun.nominal.number != Number::Singular;
        let tails = self
            .attached
            .get(&noun.nominal.token)
            .map_or(&[][..], |it| it);
        // Nobody invents "someone who is bankrupt".
        let is_chosen = (matches!(role, Role::Oblique(_)) || noun.nominal.number == Number::Plural)
            && tails.iter().any(|it| matches!(it, Tail::Relative(..)));
        if is_chosen && noun.nominal.words.is_empty() {
            return true;
        }
        let is_ranging = is_covered
            || is_chosen
            || self.is_practice(noun, site)
            || is_restricted && (site.mood.modal.is_some() || self.is_in_rule(site.scope));
        !is_got
            && !matches!(role, Role::Agent)
            && is_ranging
            && !noun.nominal.words.is_empty()
            && self.has_members(noun)
    }

    /// Whether named things are of a noun's kind. A fact with no article says so as an adjective does.
    fn has_members(&self, noun: &Noun) -> bool {
        let is_mass =
            matches!(noun.determiner, Determiner::Bare) && noun.nominal.number == Number::Singular;
        let as_adjective = || {
            self.glossary()
                .uses(&Word::Adjective(noun.nominal.whole()))
                .given
                .iter()
                .any(|it| !it.is_by_rule)
        };
        self.glossary().has_instances(&noun.nominal.kind()) || is_mass && as_adjective()
    }

    /// "The Council replaces stolen bins" says what a body does with each of them.
    fn is_practice(&self, noun: &Noun, site: &Site) -> bool {
        let is_of_a_body = matches!(self.spelling(0), "The" | "We")
            && matches!(site.subject, Some(Term::Named(_)));
        let is_possession = matches!(
            site.verb.as_deref(),
            None | Some("own" | "employ" | "hold" | "keep" | "contain" | "include")
        );
        is_of_a_body
            && !is_possession
            && matches!(noun.determiner, Determiner::Bare)
            && noun.nominal.number != Number::Singular
    }

    /// Brings in the thing of a noun phrase, with its description.
    pub(super) fn introduce(
        &mut self,
        noun: &Noun,
        owner: Option<Term>,
        scope: ScopeId,
        site: &mut Site,
        role: Role,
    ) -> Done<Referent> {
        let nominal = &noun.nominal;
        let thing = self.meaning.introduce(scope, nominal.token);
        let (term, description) = (Term::Referent(thing), self.meaning[thing].description);
        self.meaning[thing].is_mass = matches!(noun.determiner, Determiner::Bare)
            && (nominal.number == Number::Singular || nominal.head() == "arrears");
        self.meaning[thing].is_definite = noun.is_definite();
        if let Some(Phrase::Variable(name, _)) = noun.label.as_deref() {
            self.meaning[thing].variable = Some(name.clone());
            self.variables.push(thing);
        }
        let other = matches!(noun.determiner, Determiner::Another)
            .then(|| self.other_than(noun, description))
            .transpose()?;
        let is_invented = self.meaning[scope].purpose != Purpose::Test;
        let is_prominent = match role {
            Role::Subject(_) => true,
            Role::Owner(_) => !noun.is_definite(),
            _ => !is_invented && owner.is_none() && !noun.is_definite(),
        };
        let mut own = Site {
            around_total: site.around_total,
            ..Site::new(description)
        };
        // "The manager of every clerk" ranges over the clerks wherever the manager is looked up.
        own.givens = site.givens.filter(|it| {
            *it != scope
                && noun
                    .owner
                    .as_ref()
                    .is_some_and(|it| it.noun().is_some_and(Noun::is_definite))
        });
        let owner = self.owner(noun, owner, &mut own)?;
        self.name_kinds(thing, noun, owner.as_ref());
        self.offer(term.clone(), nominal, is_prominent);
        let is_confined = !site.claims()
            && matches!(
                noun.determiner,
                Determiner::Every | Determiner::No | Determiner::Count(_)
            )
            || site.around_total.is_some() && site.around_total != Some(scope);
        self.candidates
            .last_mut()
            .expect("it was just offered")
            .is_confined = is_confined;
        let mut own = Site::new(description);
        if owner.is_some() && site.verb.as_deref() == Some("have") {
            (own.periods, own.bounded) = (std::mem::take(&mut site.periods), site.bounded.take());
        }
        self.describe(&term, noun, owner, &mut own)?;
        if let Some(other) = other {
            self.meaning.compare(
                description,
                term,
                Comparison::NotEqual,
                other,
                nominal.token,
            );
        }
        if let Determiner::Asked(word) = noun.determiner {
            self.meaning[thing].asked = Some(word);
            self.meaning.bring_into_view(thing, WHOLE);
        }
        Ok(thing)
    }

    /// The thing after "has".
    pub(super) fn owned_thing(&mut self, owner: &Term, noun: &Noun, site: &mut Site) -> Done<Term> {
        let word = Word::Owned(noun.nominal.kind());
        match &noun.determiner {
            Determiner::Count(count) if site.mood.modal.is_none() => {
                return self.counted(noun, count, Some(owner.clone()), site);
            }
            Determiner::Count(count) => {
                let quantity = self.counted(noun, count, None, site)?;
                self.say(
                    Said::new(
                        Word::Verb("have".into()),
                        vec![owner.clone(), quantity.clone()],
                        noun.nominal.token,
                    ),
                    site,
                );
                return Ok(quantity);
            }
            Determiner::Asked(QueryWord::HowMany) => {
                if let Some(attribute) = self.counting_attribute(owner, &noun.nominal) {
                    let count = self.look_up(attribute, owner, WHOLE, noun.nominal.token);
                    self.meaning[count].asked = Some(QueryWord::What);
                    return Ok(Term::Referent(count));
                }
            }
            _ => {}
        }
        let scope = self.scope_of(noun, site, Role::Object(&word));
        if site.mood.modal.is_none() {
            let thing =
                self.introduce(noun, Some(owner.clone()), scope, site, Role::Object(&word))?;
            if !site.claims() {
                self.rule_out_zero(thing, noun);
            }
            return Ok(Term::Referent(thing));
        }
        let thing = Term::Referent(self.introduce(noun, None, scope, site, Role::Object(&word))?);
        self.say(
            Said::new(word, vec![thing.clone(), owner.clone()], noun.nominal.token),
            site,
        );
        Ok(thing)
    }
}

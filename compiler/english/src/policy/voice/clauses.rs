//! One subject with its verb, under any negation and modal.

use acec_drs::{Cell, CellKind, Comparison, Keyword, Modal, NounClass, Referent, Term};
use acec_stdlib::vocabulary::Inflection;

use super::outline::{Definition, Event, Head, ScopeId, Statement, StatementId, split_bound};
use super::speaker::{Manner, Said, Speaker};
use super::spelling::is_participle;
use super::things::Role;

/// What the statements around a verb have put before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Auxiliary {
    negation: Option<Negation>,
    modal: Option<Modal>,
    /// The outermost scope that the negation or the modal governs.
    scope: Option<ScopeId>,
    /// The verb follows "or", and shares the subject before it.
    lacks_subject: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Negation {
    Denial,
    Absence,
    /// Inside its modal: "must not".
    OfTheDeed,
}

/// The words that are not empty, with spaces between them.
pub(super) fn spaced<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let words = Vec::from_iter(words);
    Vec::from_iter(words.iter().map(AsRef::as_ref).filter(|it| !it.is_empty())).join(" ")
}

impl<'a> Speaker<'a> {
    /// The statement of a scope that the others can hang from as relative clauses.
    fn main_statement(&self, scope: ScopeId) -> Option<StatementId> {
        let statements = &self.outline.scopes[scope].statements;
        let is_about_the_outside = |it: &&StatementId| match &self.outline.statements[**it] {
            Statement::Event(it) => self
                .outline
                .thing(it.subject)
                .is_none_or(|it| it.scope < scope),
            _ => true,
        };
        statements
            .iter()
            .rfind(is_about_the_outside)
            .or(statements.last())
            .copied()
    }

    /// The thing of a scope that owns none of the others.
    fn main_thing(&self, scope: ScopeId) -> Option<Referent> {
        let things = &self.outline.scopes[scope].things;
        let owns =
            |it: Referent, other| self.outline.things[other].owner == Some(&Term::Referent(it));
        things
            .iter()
            .copied()
            .rfind(|it| !things.iter().any(|other| owns(*it, other)))
    }

    /// The subject that a statement has if it is said as one clause.
    pub fn subject_of(&self, mut statement: StatementId) -> Option<&'a Term> {
        loop {
            let scope = match &self.outline.statements[statement] {
                Statement::Event(event) => return Some(event.subject),
                Statement::Not(it)
                | Statement::Absent(it)
                | Statement::Modal(_, it)
                | Statement::Default(it)
                | Statement::Rule(_, it) => *it,
                Statement::Or(sides) => sides[0],
                Statement::Question(_) => return None,
            };
            match self.main_statement(scope) {
                Some(inner) => statement = inner,
                None => return self.outline.things[&self.main_thing(scope)?].owner,
            }
        }
    }

    /// As `subject_of`, but the verb's object where an absence is said in the passive.
    pub fn spoken_subject(&self, statement: StatementId) -> Option<&'a Term> {
        if let Statement::Absent(scope) = self.outline.statements[statement]
            && let Some(main) = self.main_statement(scope)
            && let Statement::Event(event) = &self.outline.statements[main]
        {
            let auxiliary = Auxiliary {
                negation: Some(Negation::Absence),
                scope: Some(scope),
                ..Auxiliary::default()
            };
            if let Some((_, object)) = self.passive_subject(event, auxiliary) {
                return Some(object);
            }
        }
        self.subject_of(statement)
    }

    fn subject_in(&self, scope: ScopeId) -> Option<&'a Term> {
        match self.main_statement(scope) {
            Some(statement) => self.subject_of(statement),
            None => self.outline.things[&self.main_thing(scope)?].owner,
        }
    }

    /// A statement as one clause. Only an event always has that form.
    pub fn clause(&mut self, statement: StatementId, mut auxiliary: Auxiliary) -> Option<String> {
        self.mark(Said::Statement(statement));
        let negation = auxiliary.negation;
        let inner = match (
            &self.outline.statements[statement],
            negation,
            auxiliary.modal,
        ) {
            (Statement::Event(event), Some(Negation::Absence), _)
                if self.manner == Manner::WithOwners
                    && self.brings_in_subject(event, auxiliary)
                    && self.passive_subject(event, auxiliary).is_none() =>
            {
                return None;
            }
            (Statement::Event(event), ..) => return Some(self.event(event, auxiliary)),
            (&Statement::Not(inner), None, None) => {
                auxiliary.negation = Some(Negation::Denial);
                inner
            }
            (&Statement::Not(inner), None, Some(Modal::Must | Modal::Should)) => {
                auxiliary.negation = Some(Negation::OfTheDeed);
                inner
            }
            (&Statement::Absent(inner), None, None) => {
                auxiliary.negation = Some(Negation::Absence);
                inner
            }
            (&Statement::Modal(modal, inner), None | Some(Negation::Denial), None) => {
                auxiliary.modal = Some(modal);
                inner
            }
            (&Statement::Default(inner), None, None) => inner,
            (Statement::Or(sides), None, None) => return self.alternatives(sides, auxiliary),
            (&Statement::Rule(condition, conclusion), None, None) => {
                return self.universal(condition, conclusion, auxiliary);
            }
            _ => return None,
        };
        if auxiliary.negation.is_some() || auxiliary.modal.is_some() {
            auxiliary.scope.get_or_insert(inner);
        }
        self.under(inner, auxiliary)
    }

    /// Whether the subject is a new thing under the negation or the modal.
    fn brings_in_subject(&self, event: &Event, auxiliary: Auxiliary) -> bool {
        let subject = self.new_thing(event.subject).zip(auxiliary.scope);
        subject.is_some_and(|(thing, scope)| thing.scope >= scope)
    }

    /// The verb and its object, if the passive keeps a new subject under the auxiliary: "the claim
    /// must be signed by a manager". A plain negation has "no manager" for that.
    fn passive_subject(
        &self,
        event: &Event<'a>,
        auxiliary: Auxiliary,
    ) -> Option<(&'a str, &'a Term)> {
        let Head::Verb(verb, [object]) = event.head else {
            return None;
        };
        let is_wanted = match auxiliary.negation {
            None => true,
            Some(negation) => negation == Negation::Absence && !self.is_natural(),
        };
        let is_known = self
            .new_thing(object)
            .is_none_or(|it| Some(it.scope) < auxiliary.scope);
        (is_wanted
            && is_known
            && verb != "have"
            && !auxiliary.lacks_subject
            && self.brings_in_subject(event, auxiliary))
        .then_some((verb, object))
    }

    /// All of a scope as one clause.
    fn under(&mut self, scope: ScopeId, auxiliary: Auxiliary) -> Option<String> {
        self.attempt(|this| {
            this.tight.push(scope);
            let said = match this.main_statement(scope) {
                Some(statement) => this.clause(statement, auxiliary)?,
                None => {
                    let thing = this.main_thing(scope)?;
                    this.introduction(thing, auxiliary)
                }
            };
            this.is_finished(scope).then_some(said)
        })
    }

    /// "The lamp is damaged or is faulty".
    fn alternatives(&mut self, sides: &[ScopeId], auxiliary: Auxiliary) -> Option<String> {
        let subject = self.subject_in(sides[0])?;
        let mut said = Vec::new();
        for (index, &side) in sides.iter().enumerate() {
            let lacks_subject = auxiliary.lacks_subject || index > 0;
            self.subject_in(side).filter(|it| *it == subject)?;
            said.push(self.under(
                side,
                Auxiliary {
                    lacks_subject,
                    ..auxiliary
                },
            )?);
        }
        Some(said.join(" or "))
    }

    /// A rule with "every", or with "no" if it denies something of its subject.
    fn universal(
        &mut self,
        condition: ScopeId,
        conclusion: ScopeId,
        auxiliary: Auxiliary,
    ) -> Option<String> {
        let outline = self.outline;
        let subject = self.subject_in(conclusion).and_then(|it| outline.thing(it));
        let is_subject = subject.is_some_and(|it| it.scope == condition);
        let only = match outline.scopes[conclusion].statements[..] {
            [only] => Some(&outline.statements[only]),
            _ => None,
        };
        let word = match only {
            Some(Statement::Not(_))
                if is_subject && outline.scopes[condition].things.len() == 1 =>
            {
                "no"
            }
            Some(Statement::Not(_) | Statement::Absent(_)) if is_subject => return None,
            Some(Statement::Not(_) | Statement::Absent(_)) => "any",
            _ => "every",
        };
        self.tight.push(condition);
        self.universal.push((condition, word));
        let said = self.under(conclusion, auxiliary)?;
        self.is_finished(condition).then_some(said)
    }

    /// "Ann has a child", "there is a permit" or "X is the sum of …".
    pub fn introduction(&mut self, referent: Referent, auxiliary: Auxiliary) -> String {
        let thing = &self.outline.things[&referent];
        // "Has written consent" could be the perfect of "write".
        let is_like_a_perfect = !self.is_natural()
            && thing.object.is_some_and(|it| it.class == NounClass::Mass)
            && thing.adjectives.first().is_some_and(|it| is_participle(it));
        if is_like_a_perfect && auxiliary.negation == Some(Negation::Absence) {
            let had = self.first_mention(referent, Role::Object);
            return format!("it is not provable that there is {had}");
        } else if let Some(owner) = thing
            .owner
            .filter(|_| thing.noun().is_some() && !is_like_a_perfect)
        {
            return self.event(&Event::new(owner, Head::Has(referent)), auxiliary);
        } else if let Some(variable) = self
            .variables
            .get(&referent)
            .filter(|_| thing.definition.is_some())
        {
            let variable = variable.clone();
            return format!(
                "{variable} is {}",
                self.first_mention(referent, Role::Value)
            );
        }
        let is_plural = self.is_plural(&Term::Referent(referent));
        let (verb, role) = match auxiliary.modal {
            None if auxiliary.negation.is_some() => {
                (if is_plural { "are" } else { "is" }.into(), Role::None)
            }
            _ => (self.verb_words(None, auxiliary, is_plural), Role::Object),
        };
        format!("there {verb} {}", self.first_mention(referent, role))
    }

    /// The event in the form that reads best: "the fee of Ann is $5", "5 times $2 is $10".
    fn turned(&self, event: &Event<'a>) -> Event<'a> {
        let (mut event, subject) = (event.clone(), event.subject);
        if let Head::Compare(Comparison::Equal, other) = event.head
            && self.is_natural()
        {
            let is_attribute = |it| {
                self.new_thing(it).is_some_and(|it| {
                    it.owner.is_some() && it.noun().is_some_and(|it| self.voice.habits.is_given(it))
                })
            };
            let is_sum = |it: &Term| matches!(it, Term::Expression(..));
            if subject.as_referent().is_none()
                && (is_attribute(other) || is_sum(other) && !is_sum(subject))
            {
                (event.subject, event.head) = (other, Head::Compare(Comparison::Equal, subject));
            }
        }
        event
    }

    pub fn event(&mut self, event: &Event<'a>, mut auxiliary: Auxiliary) -> String {
        if let (Term::Cell(cell), Head::Compare(_, Term::Named(answer))) =
            (event.subject, &event.head)
            && cell.kind == CellKind::YesOrNo
        {
            let frame = match auxiliary.negation {
                None => "",
                Some(Negation::Absence) => "it is not provable that",
                Some(_) => "it is false that",
            };
            return spaced([
                frame,
                if **answer == *Cell::NO { "not" } else { "" },
                &cell.pattern,
            ]);
        }
        let event = &if auxiliary.lacks_subject {
            event.clone()
        } else {
            self.turned(event)
        };
        let is_plain = auxiliary.modal.is_none() && auxiliary.negation.is_none();
        if is_plain
            && !auxiliary.lacks_subject
            && let Some(said) = self.sole_value(event)
        {
            return said;
        }
        let thing = self.new_thing(event.subject);
        let is_value = matches!(event.head, Head::Compare(_, it) if !self.outline.thing(it).is_some_and(|it| it.is_complement));
        let mut role = match event.head {
            _ if is_value => Role::Value,
            Head::Verb(_, [_, ..]) => Role::Agent,
            _ => Role::Subject,
        };
        if let Some((verb, object)) = self.passive_subject(event, auxiliary) {
            return self.passive(verb, object, event, auxiliary);
        } else if let Some(thing) =
            thing.filter(|it| it.definition.is_none() && auxiliary.negation.is_some())
        {
            let is_the_attribute = is_value && thing.owner.is_some();
            if self.universal.contains(&(thing.scope, "no"))
                || self.brings_in_subject(event, auxiliary)
                    && self.is_one(thing)
                    && !is_the_attribute
            {
                role = if role == Role::Agent {
                    Role::Nobody
                } else {
                    Role::None
                };
                auxiliary.negation = None;
            }
        }
        let in_percent = self.is_in_percent(event);
        let subject = match auxiliary.lacks_subject {
            true => String::new(),
            false => self.side(event.subject, role, in_percent),
        };
        let (verb, mut complement, phrases) = self.complement(event, in_percent);
        // Nobody says "not no later than".
        for (negative, plain) in [
            ("no later than", "on or before"),
            ("no earlier than", "on or after"),
        ] {
            if auxiliary.negation.is_some()
                && self.is_natural()
                && let Some(day) = complement.strip_prefix(negative)
            {
                complement = format!("{plain}{day}");
            }
        }
        let is_plural = self.is_plural(event.subject);
        let verb = (self.perfect(event, auxiliary, is_plural))
            .unwrap_or_else(|| self.verb_words(verb, auxiliary, is_plural));
        spaced([
            subject,
            verb,
            complement,
            self.modifiers(&event.adverbs, &phrases),
        ])
    }

    /// "Claim1 is caused by fire", where one statement says that it is caused and another by what.
    /// The active would open with a bare noun or "a", and so be a rule.
    pub fn passive_fact(&mut self, statement: StatementId, scope: ScopeId) -> Option<String> {
        let outline = self.outline;
        let Statement::Event(state) = &outline.statements[statement] else {
            return None;
        };
        let Head::Adjective(participle, None) = state.head else {
            return None;
        };
        let mut siblings = outline.scopes[scope].statements.iter();
        let (deed, verb, event) = siblings.find_map(|it| match &outline.statements[*it] {
            Statement::Event(
                event @ Event {
                    head: Head::Verb(verb, [object]),
                    ..
                },
            ) if object == state.subject
                && !state.has_modifiers()
                && self.new_thing(event.subject).is_some()
                && self.voice.verb(verb, Some(Inflection::Participle))
                    == self.voice.term(participle) =>
            {
                Some((*it, *verb, event))
            }
            _ => None,
        })?;
        self.mark(Said::Statement(statement));
        self.mark(Said::Statement(deed));
        Some(self.passive(verb, state.subject, event, Auxiliary::default()))
    }

    /// "Has expired", if the verb stands alone and the policy or the question has it so.
    fn perfect(&self, event: &Event, auxiliary: Auxiliary, is_plural: bool) -> Option<String> {
        let (Head::Verb(verb, []), None) = (&event.head, auxiliary.modal) else {
            return None;
        };
        let participle = self.voice.verb(verb, Some(Inflection::Participle));
        let has = if is_plural { "have" } else { "has" };
        let not = auxiliary.negation.map_or("", |_| "not");
        (self.is_natural() && !event.has_modifiers() && self.voice.habits.is_perfect(&participle))
            .then(|| spaced([has, not, &participle]))
    }

    /// "The request is not provably rejected by a manager".
    fn passive(
        &mut self,
        verb: &str,
        object: &Term,
        event: &Event<'a>,
        auxiliary: Auxiliary,
    ) -> String {
        spaced([
            self.mention(object, Role::Subject),
            self.verb_words(None, auxiliary, self.is_plural(object)),
            self.voice.verb(verb, Some(Inflection::Participle)),
            "by".into(),
            match event.subject {
                Term::Referent(_) => self.mention(event.subject, Role::Agent),
                name => self.mention(name, Role::Object),
            },
            self.modifiers(&event.adverbs, &event.phrases),
        ])
    }

    /// The verb, which is `None` for the copula; what follows it; and the phrases that are left.
    fn complement(
        &mut self,
        event: &Event<'a>,
        in_percent: bool,
    ) -> (Option<&'a str>, String, Vec<(&'a str, &'a Term)>) {
        let mut phrases = event.phrases.clone();
        let (verb, complement) = match event.head {
            // The noun of a bounded amount is stored as a phrase.
            Head::Verb(verb, []) if let Some(noun) = self.bounded_noun("of", &mut phrases) => {
                (Some(verb), noun)
            }
            Head::Verb(verb, objects) => {
                let objects = Vec::from_iter(
                    objects
                        .iter()
                        .rev()
                        .map(|it| self.mention(it, Role::Object)),
                );
                (Some(verb), spaced(objects))
            }
            Head::Adjective(adjective, object) => {
                let object = object.map(|it| self.mention(it, Role::Object));
                (
                    None,
                    spaced([self.voice.term(adjective), object.unwrap_or_default()]),
                )
            }
            Head::Has(thing) => (Some("have"), self.first_mention(thing, Role::Had)),
            Head::Compare(comparison, right) => {
                let (verb, words) = self.comparison(comparison, [event.subject, right]);
                let is_kind = self.outline.thing(right).is_some_and(|it| it.is_complement);
                let role = if is_kind
                    && self
                        .outline
                        .thing(event.subject)
                        .is_none_or(|it| it.owner.is_none())
                {
                    Role::Kind
                } else {
                    Role::Value
                };
                (verb, spaced([words, &self.side(right, role, in_percent)]))
            }
            // A bound on an attribute is stored as a place.
            Head::Placed => match self.bounded_noun("in", &mut phrases) {
                Some(noun) => (Some("have"), noun),
                None => (None, String::new()),
            },
        };
        (verb, complement, phrases)
    }

    /// "A fee of", for the noun after a preposition that says what a bound is on. Its phrase is removed.
    fn bounded_noun(&self, preposition: &str, phrases: &mut Vec<(&str, &Term)>) -> Option<String> {
        let at = phrases.iter().position(|it| it.0 == preposition)?;
        let Term::Named(noun) = phrases[at].1 else {
            return None;
        };
        if !noun.starts_with(char::is_lowercase)
            || phrases.iter().all(|it| split_bound(it.0).is_none())
        {
            return None;
        }
        let noun = self.voice.term(noun);
        phrases.remove(at);
        Some(format!("{} {noun} of", crate::verbalise::article(&noun)))
    }

    /// The verb with its auxiliaries.
    fn verb_words(&self, verb: Option<&str>, auxiliary: Auxiliary, is_plural: bool) -> String {
        let base = verb.map_or("be".into(), |it| self.voice.verb(it, None));
        let (is, does) = if is_plural {
            ("are", "do")
        } else {
            ("is", "does")
        };
        let negation = auxiliary.negation;
        let not = match negation {
            None => "",
            Some(Negation::Absence) if !self.is_natural() => "not provably",
            Some(_) => "not",
        };
        match (auxiliary.modal, negation, verb) {
            (Some(Modal::Must), Some(Negation::Denial), _) => format!("{does} not have to {base}"),
            (Some(Modal::Can), Some(_), _) => format!("cannot {base}"),
            (Some(modal), ..) => spaced([modal.keyword(), not, &base]),
            (None, _, None) => spaced([is, not]),
            (None, Some(_), Some(_)) => spaced([does, not, &base]),
            (None, None, Some(_)) if is_plural => base,
            (None, None, Some(verb)) => self.voice.verb(verb, Some(Inflection::ThirdSingular)),
        }
    }

    pub fn modifiers(&mut self, adverbs: &[&str], phrases: &[(&'a str, &'a Term)]) -> String {
        let mut words = Vec::from_iter(adverbs.iter().map(|it| self.voice.term(it)));
        // "By 90 days" and "after the start" are "90 days after the start".
        let is_offset = |(preposition, object): (&str, &Term)| {
            preposition == "by"
                && self.is_amount(object)
                && phrases.iter().any(|it| matches!(it.0, "after" | "before"))
        };
        let mut phrases = Vec::from_iter(
            phrases
                .iter()
                .map(|it| if is_offset(*it) { ("", it.1) } else { *it }),
        );
        let stands_as_object =
            |it: &str| it.is_empty() || split_bound(it).is_some_and(|it| it.0.is_empty());
        phrases.sort_by_key(|it| (!stands_as_object(it.0), it.0 == "of"));
        words.extend(
            phrases
                .into_iter()
                .map(|(preposition, object)| self.phrase(preposition, object)),
        );
        spaced(words)
    }

    fn phrase(&mut self, preposition: &str, object: &'a Term) -> String {
        let definition = self.new_thing(object).and_then(|it| it.definition.as_ref());
        let (preposition, object) =
            match (definition, split_bound(preposition), object.as_referent()) {
                // The phrase has the words for the bound already.
                (Some(Definition::Bounded(limits)), Some(_), Some(thing)) if limits.len() == 1 => {
                    self.mark(Said::Thing(thing));
                    (preposition, limits[0].1)
                }
                (Some(Definition::Admitting(_)), Some((plain, _)), _) => (plain, object),
                (Some(Definition::Bounded(limits)), ..)
                    if matches!(preposition, "on" | "at") && self.is_moment(limits[0].1) =>
                {
                    ("", object)
                }
                _ => (preposition, object),
            };
        if let Some(said) = self.phrase_of_time(preposition, object) {
            return said;
        }
        let is_measure = preposition == "times" || split_bound(preposition).is_some();
        let object = match self.mention(object, Role::Object) {
            said if said == "something" && preposition == "times" => "some number of".into(),
            said if said == "something" && is_measure => "some amount".into(),
            said => said,
        };
        let preposition = acec_stdlib::time::spoken(preposition).replace('-', " ");
        match preposition.strip_prefix("times") {
            Some(bound) => spaced([bound.trim(), &object, "times"]),
            None => spaced([preposition, object]),
        }
    }
}

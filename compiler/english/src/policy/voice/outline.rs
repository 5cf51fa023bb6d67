//! A DRS regrouped into things, and statements about them.

use acec_drs::{
    Atom, Comparison, Condition, Drs, Modal, Object, QueryWord, Referent, Term, TotalKind,
    with_stack,
};
use rustc_hash::FxHashMap;

/// Scopes are numbered from the outside in.
pub(super) type ScopeId = usize;
pub(super) type StatementId = usize;

pub(super) const TOP: ScopeId = 0;

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub scopes: Vec<Scope>,
    pub statements: Vec<Statement<'a>>,
    pub things: FxHashMap<Referent, Thing<'a>>,
    /// How many conditions mention each referent, beside those that describe it.
    uses: FxHashMap<Referent, usize>,
}

#[derive(Default)]
pub(super) struct Scope {
    pub things: Vec<Referent>,
    pub statements: Vec<StatementId>,
}

#[derive(Default)]
pub(super) struct Thing<'a> {
    pub scope: ScopeId,
    pub object: Option<&'a Object>,
    pub adjectives: Vec<&'a str>,
    pub owner: Option<&'a Term>,
    pub asked: Option<QueryWord>,
    pub definition: Option<Definition<'a>>,
    /// It only carries the noun of "is a clerk".
    pub is_complement: bool,
}

/// What a thing is, where no noun says so.
pub(super) enum Definition<'a> {
    Total(TotalKind, Referent, ScopeId),
    /// "The lesser" or "the greater" of two values.
    Extreme(&'static str, &'a Term, &'a Term),
    /// Any value within limits: "at least 12 months".
    Bounded(Vec<(Comparison, &'a Term)>),
    /// Any limit that admits this value.
    Admitting(&'a Term),
    Group(Vec<&'a Term>),
    Clause(ScopeId),
}

pub(super) enum Statement<'a> {
    Event(Event<'a>),
    Not(ScopeId),
    Absent(ScopeId),
    Modal(Modal, ScopeId),
    Or(Vec<ScopeId>),
    Rule(ScopeId, ScopeId),
    Default(ScopeId),
    Question(ScopeId),
}

#[derive(Clone)]
pub(super) struct Event<'a> {
    pub subject: &'a Term,
    pub head: Head<'a>,
    pub adverbs: Vec<&'a str>,
    pub phrases: Vec<(&'a str, &'a Term)>,
}

#[derive(Clone)]
pub(super) enum Head<'a> {
    Verb(&'a str, &'a [Term]),
    Adjective(&'a str, Option<&'a Term>),
    /// The copula with only its phrases: "is in Oslo".
    Placed,
    Compare(Comparison, &'a Term),
    /// The subject owns this thing.
    Has(Referent),
}

impl<'a> Event<'a> {
    pub fn new(subject: &'a Term, head: Head<'a>) -> Self {
        Self {
            subject,
            head,
            adverbs: Vec::new(),
            phrases: Vec::new(),
        }
    }

    pub fn has_modifiers(&self) -> bool {
        !self.adverbs.is_empty() || !self.phrases.is_empty()
    }

    fn terms(&self) -> Vec<&'a Term> {
        let mut terms = vec![self.subject];
        match self.head {
            Head::Verb(_, objects) => terms.extend(objects),
            Head::Adjective(_, object) => terms.extend(object),
            Head::Compare(_, right) => terms.push(right),
            Head::Placed | Head::Has(_) => {}
        }
        terms.extend(self.phrases.iter().map(|it| it.1));
        terms
    }
}

impl<'a> Thing<'a> {
    pub fn noun(&self) -> Option<&'a str> {
        let noun = &*self.object?.noun;
        (!matches!(noun, "something" | "somebody" | "na")).then_some(noun)
    }

    /// Whether it is a "something" of which its noun phrase says nothing.
    fn is_bare(&self) -> bool {
        self.noun().is_none()
            && self.object.is_some_and(|it| it.quantity.is_none())
            && self.owner.is_none()
            && self.asked.is_none()
    }
}

/// Whether a preposition states a bound, as "up-to" and "for-at-least" do.
pub(super) fn split_bound(preposition: &str) -> Option<(&str, &str)> {
    let bounds = [
        "up-to",
        "at-least",
        "over",
        "under",
        "no-later-than",
        "no-earlier-than",
    ];
    bounds.into_iter().find_map(|bound| {
        let plain = preposition.strip_suffix(bound)?;
        (plain.is_empty() || plain.ends_with('-')).then(|| (plain.trim_end_matches('-'), bound))
    })
}

/// The conditions of a box, with those of its lists.
fn flattened<'a>(conditions: &'a [Condition], out: &mut Vec<&'a Condition>) {
    for condition in conditions {
        match condition {
            Condition::List(inner) => with_stack(|| flattened(inner, out)),
            _ => out.push(condition),
        }
    }
}

/// The comparison of one side of a "lesser of", its result and the value that the result takes.
fn choice(side: &Drs) -> Option<(&Atom, &Term, &Term)> {
    let [
        Condition::Atom(test @ Atom::Formula { .. }, _),
        Condition::Atom(gives, _),
    ] = &side.conditions[..]
    else {
        return None;
    };
    match gives {
        Atom::Predicate {
            verb, arguments, ..
        } if &**verb == "be" && arguments.len() == 2 => Some((test, &arguments[0], &arguments[1])),
        _ => None,
    }
}

fn extreme<'a>(first: &'a Drs, second: &'a Drs) -> Option<(Referent, Definition<'a>)> {
    let ((test, result, a), (other_test, other_result, b)) = (choice(first)?, choice(second)?);
    let is_of_both = |test: &Atom| test.terms() == [a, b];
    let (
        Atom::Formula { comparison, .. },
        Atom::Formula {
            comparison: opposite,
            ..
        },
    ) = (test, other_test)
    else {
        return None;
    };
    let word = match (comparison, opposite) {
        _ if result != other_result || !is_of_both(test) || !is_of_both(other_test) => return None,
        (Comparison::AtMost, Comparison::Greater) => "lesser",
        (Comparison::AtLeast, Comparison::Less) => "greater",
        _ => return None,
    };
    Some((result.as_referent()?, Definition::Extreme(word, a, b)))
}

impl<'a> Outline<'a> {
    pub fn of(drs: &'a Drs) -> Self {
        let mut outline = Self::default();
        drs.visit(&mut |condition| {
            let referents = match condition {
                Condition::Atom(Atom::Object(_), _) => Vec::new(),
                Condition::Total(total) => vec![total.of],
                _ => condition.own_referents(),
            };
            for referent in referents {
                *outline.uses.entry(referent).or_default() += 1;
            }
        });
        outline.scope(drs);
        outline
    }

    pub fn thing(&self, term: &Term) -> Option<&Thing<'a>> {
        self.things.get(&term.as_referent()?)
    }

    /// Whether a thing has no adjective, and something beside its of-phrase mentions it.
    pub fn is_used_in_a_statement(&self, referent: Referent) -> bool {
        let own = &self.things[&referent];
        let descriptions = usize::from(own.owner.is_some());
        own.adjectives.is_empty()
            && self
                .uses
                .get(&referent)
                .is_some_and(|it| *it > descriptions)
    }

    pub fn is_used_once(&self, referent: Referent) -> bool {
        self.uses.get(&referent) == Some(&1)
    }

    fn declare(&mut self, referent: Referent, scope: ScopeId) -> &mut Thing<'a> {
        self.things.entry(referent).or_insert_with(|| {
            self.scopes[scope].things.push(referent);
            Thing {
                scope,
                ..Thing::default()
            }
        })
    }

    fn own_thing(&mut self, term: &Term, scope: ScopeId) -> Option<&mut Thing<'a>> {
        (self.things.get_mut(&term.as_referent()?)).filter(|it| it.scope == scope)
    }

    fn scope(&mut self, drs: &'a Drs) -> ScopeId {
        let (scope, mut conditions) = (self.scopes.len(), Vec::new());
        self.scopes.push(Scope::default());
        flattened(&drs.conditions, &mut conditions);
        let mut about = FxHashMap::<Referent, Vec<&'a Atom>>::default();
        for condition in &conditions {
            match condition {
                Condition::Atom(Atom::Object(it), _) => {
                    self.declare(it.referent, scope).object = Some(it)
                }
                Condition::Atom(
                    atom @ (Atom::Adverb { event: it, .. }
                    | Atom::Preposition { event: it, .. }
                    | Atom::Query { referent: it, .. }),
                    _,
                ) => about.entry(*it).or_default().push(atom),
                Condition::Atom(atom @ Atom::Property(it), _) => {
                    (it.subject.as_referent().into_iter())
                        .for_each(|it| about.entry(it).or_default().push(atom))
                }
                Condition::Total(it) => drop(self.declare(it.result, scope)),
                _ => {}
            }
        }
        let mut statements = Vec::new();
        for condition in conditions {
            statements.extend(with_stack(|| self.statement(condition, scope, &about)));
        }
        self.absorb_limits(&mut statements, scope);
        self.absorb_adjectives(&mut statements, scope);
        for statement in statements {
            self.scopes[scope].statements.push(self.statements.len());
            self.statements.push(statement);
        }
        scope
    }

    fn statement(
        &mut self,
        condition: &'a Condition,
        scope: ScopeId,
        about: &FxHashMap<Referent, Vec<&'a Atom>>,
    ) -> Option<Statement<'a>> {
        let (referent, definition) = match condition {
            Condition::Atom(atom, _) => return self.atom(atom, scope, about).map(Statement::Event),
            Condition::Not(it) => return Some(Statement::Not(self.scope(it))),
            Condition::NotProvable(it) => return Some(Statement::Absent(self.scope(it))),
            Condition::Modal(modal, it) => return Some(Statement::Modal(*modal, self.scope(it))),
            Condition::Command(it) => return Some(Statement::Modal(Modal::Must, self.scope(it))),
            Condition::Default(it) => return Some(Statement::Default(self.scope(it))),
            Condition::Question(it) => return Some(Statement::Question(self.scope(it))),
            Condition::Implies {
                antecedent,
                consequent,
            } => {
                return Some(Statement::Rule(
                    self.scope(antecedent),
                    self.scope(consequent),
                ));
            }
            Condition::Or(first, rest) => {
                let is_open = |it: &Thing| it.is_bare() && it.definition.is_none();
                match extreme(first, rest).filter(|it| self.things.get(&it.0).is_some_and(is_open))
                {
                    Some(defined) => defined,
                    None => return Some(Statement::Or(self.sides(first, rest))),
                }
            }
            Condition::Total(it) => (
                it.result,
                Definition::Total(it.kind, it.of, self.scope(&it.over)),
            ),
            Condition::Clause(it, inner) => (*it, Definition::Clause(self.scope(inner))),
            Condition::List(_) => return None,
        };
        self.declare(referent, scope).definition = Some(definition);
        None
    }

    fn sides(&mut self, first: &'a Drs, mut rest: &'a Drs) -> Vec<ScopeId> {
        let mut sides = vec![self.scope(first)];
        while let [Condition::Or(next, others)] = &rest.conditions[..] {
            sides.push(self.scope(next));
            rest = others;
        }
        sides.push(self.scope(rest));
        sides
    }

    /// The event that an atom is the core of. Any other atom goes to its thing or its event.
    fn atom(
        &mut self,
        atom: &'a Atom,
        scope: ScopeId,
        about: &FxHashMap<Referent, Vec<&'a Atom>>,
    ) -> Option<Event<'a>> {
        match atom {
            Atom::Predicate {
                event,
                verb,
                arguments,
            } => {
                return self.event(*event, verb, arguments, about);
            }
            Atom::Formula {
                left,
                comparison,
                right,
            } => {
                return Some(Event::new(left, Head::Compare(*comparison, right)));
            }
            // Its copula says it.
            Atom::Property(it)
                if it.subject.as_referent().is_some() && self.thing(&it.subject).is_none() => {}
            Atom::Property(it) => match self.own_thing(&it.subject, scope) {
                Some(thing) if it.complement.is_none() => thing.adjectives.push(&it.adjective),
                _ => {
                    let head = Head::Adjective(&it.adjective, it.complement.as_ref());
                    return Some(Event::new(&it.subject, head));
                }
            },
            Atom::Of { owned, owner } => match self.own_thing(owned, scope) {
                Some(thing) if thing.owner.is_none() && owned != owner => thing.owner = Some(owner),
                _ => {
                    let head = Head::Verb("have", std::slice::from_ref(owned));
                    return Some(Event::new(owner, head));
                }
            },
            Atom::HasPart { group, member } => {
                let definition = &mut self.own_thing(group, scope)?.definition;
                if let Definition::Group(members) =
                    definition.get_or_insert(Definition::Group(Vec::new()))
                {
                    members.push(member);
                }
            }
            Atom::Query {
                word: QueryWord::Where | QueryWord::When | QueryWord::How,
                ..
            } => {}
            Atom::Query { referent, word } => self.declare(*referent, scope).asked = Some(*word),
            Atom::Object(_) | Atom::Adverb { .. } | Atom::Preposition { .. } => {}
        }
        None
    }

    fn event(
        &mut self,
        event: Referent,
        verb: &'a str,
        arguments: &'a [Term],
        about: &FxHashMap<Referent, Vec<&'a Atom>>,
    ) -> Option<Event<'a>> {
        let (subject, objects) = arguments.split_first()?;
        let atoms = |it: Option<Referent>| it.and_then(|it| about.get(&it)).into_iter().flatten();
        let head = match (verb, objects) {
            ("be", []) => Head::Placed,
            ("be", [object]) => match (self.thing(object), atoms(object.as_referent()).next()) {
                (None, Some(Atom::Property(it))) => {
                    Head::Adjective(&it.adjective, it.complement.as_ref())
                }
                _ => Head::Compare(Comparison::Equal, object),
            },
            _ => Head::Verb(verb, objects),
        };
        if let Head::Compare(_, Term::Referent(it)) = head
            && let Some(thing) = self.things.get_mut(it).filter(|it| it.noun().is_some())
        {
            thing.is_complement = true;
        }
        let mut said = Event::new(subject, head);
        for atom in atoms(Some(event)) {
            match atom {
                Atom::Adverb { adverb, .. } => said.adverbs.push(adverb),
                Atom::Query { word, .. } => said.adverbs.push(acec_drs::Keyword::keyword(*word)),
                Atom::Preposition {
                    preposition,
                    object,
                    ..
                } => said.phrases.push((preposition, object)),
                _ => {}
            }
        }
        Some(said)
    }

    /// "Works for X and X is at least 12 months" becomes "works for at least 12 months".
    fn absorb_limits(&mut self, statements: &mut Vec<Statement<'a>>, scope: ScopeId) {
        let limit = |statement: &Statement<'a>| match statement {
            Statement::Event(Event {
                subject,
                head: Head::Compare(comparison, right),
                ..
            }) if !comparison.tests_text()
                && !matches!(comparison, Comparison::Equal | Comparison::NotEqual) =>
            {
                Some((*subject, *comparison, *right))
            }
            _ => None,
        };
        for referent in self.scopes[scope].things.clone() {
            let (thing, term) = (&self.things[&referent], Term::Referent(referent));
            if !thing.is_bare() || thing.definition.is_some() {
                continue;
            }
            let limits = statements.iter().filter_map(limit);
            let limits = Vec::from_iter(limits.filter(|it| *it.0 == term || *it.2 == term));
            let events = statements.iter().flat_map(|it| match it {
                Statement::Modal(_, inner) => self.scopes[*inner]
                    .statements
                    .iter()
                    .map(|it| &self.statements[*it])
                    .collect(),
                other => vec![other],
            });
            let preposition = events
                .filter(|it| limit(it).is_none())
                .find_map(|it| match it {
                    Statement::Event(Event {
                        head: Head::Verb(_, objects),
                        ..
                    }) if objects.contains(&term) => Some(""),
                    Statement::Event(it) => {
                        it.phrases.iter().find(|it| *it.1 == term).map(|it| it.0)
                    }
                    _ => None,
                });
            let is_only_use = self.uses.get(&referent) == Some(&(limits.len() + 1));
            let definition = match (preposition.filter(|_| is_only_use), &limits[..]) {
                (None, _) | (_, []) => continue,
                _ if limits.iter().all(|it| *it.0 == term && *it.2 != term) => {
                    Definition::Bounded(limits.iter().map(|it| (it.1, it.2)).collect())
                }
                (Some(it), [(value, ..)]) if split_bound(it).is_some() => {
                    Definition::Admitting(value)
                }
                _ => continue,
            };
            self.declare(referent, scope).definition = Some(definition);
            statements.retain(|it| limit(it).is_none_or(|it| *it.0 != term && *it.2 != term));
        }
    }

    /// "Is a member and is junior" becomes "is a junior member".
    fn absorb_adjectives(&mut self, statements: &mut Vec<Statement<'a>>, scope: ScopeId) {
        statements.dedup_by(|next, first| {
            let (Statement::Event(first), Statement::Event(next)) = (first, next) else {
                return false;
            };
            let (Head::Compare(Comparison::Equal, noun), Head::Adjective(adjective, None)) =
                (&first.head, &next.head)
            else {
                return false;
            };
            let is_plain =
                first.subject == next.subject && !first.has_modifiers() && !next.has_modifiers();
            let thing = self
                .own_thing(noun, scope)
                .filter(|it| is_plain && it.is_complement && it.owner.is_none());
            thing.map(|it| it.adjectives.push(adjective)).is_some()
        });
    }

    /// The things that a statement mentions, at any depth, each after those that describe it.
    pub fn mentions(&self, statement: StatementId) -> Vec<Referent> {
        let mut found = Vec::new();
        self.gather_statement(statement, &mut found);
        found
    }

    fn gather_statement(&self, statement: StatementId, found: &mut Vec<Referent>) {
        let scopes = match &self.statements[statement] {
            Statement::Event(event) => {
                return (event.terms().into_iter()).for_each(|it| self.gather_term(it, found));
            }
            Statement::Not(it)
            | Statement::Absent(it)
            | Statement::Modal(_, it)
            | Statement::Default(it)
            | Statement::Question(it) => vec![*it],
            Statement::Or(sides) => sides.clone(),
            Statement::Rule(condition, conclusion) => vec![*condition, *conclusion],
        };
        scopes
            .into_iter()
            .for_each(|it| with_stack(|| self.gather_scope(it, found)));
    }

    fn gather_scope(&self, scope: ScopeId, found: &mut Vec<Referent>) {
        let Scope { things, statements } = &self.scopes[scope];
        statements
            .iter()
            .for_each(|it| self.gather_statement(*it, found));
        things
            .iter()
            .for_each(|it| self.gather_term(&Term::Referent(*it), found));
    }

    fn gather_term(&self, term: &Term, found: &mut Vec<Referent>) {
        term.visit(&mut |term| {
            let Some((referent, thing)) = term.as_referent().zip(self.thing(term)) else {
                return;
            };
            if found.contains(&referent) {
                return;
            }
            // It is listed at once, so that a description that leads back to it ends.
            let at = found.len();
            found.push(referent);
            let mut parts = Vec::from_iter(thing.owner);
            match &thing.definition {
                Some(Definition::Total(.., it) | Definition::Clause(it)) => {
                    with_stack(|| self.gather_scope(*it, found))
                }
                Some(Definition::Extreme(_, a, b)) => parts.extend([a, b]),
                Some(Definition::Bounded(limits)) => parts.extend(limits.iter().map(|it| it.1)),
                Some(Definition::Admitting(value)) => parts.push(value),
                Some(Definition::Group(members)) => parts.extend(members),
                None => {}
            }
            parts
                .into_iter()
                .for_each(|it| with_stack(|| self.gather_term(it, found)));
            found[at..].rotate_left(1);
        });
    }
}

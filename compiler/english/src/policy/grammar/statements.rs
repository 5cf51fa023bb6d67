//! A claim with its conditions and exceptions.

use std::rc::Rc;

use super::{Choice, Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::ProvisoKind::{If, IfAndOnlyIf, OnlyIf, Unless};
use crate::policy::syntax::{
    Auxiliary, Case, Clause, Determiner, Head, Joiner, Nominal, Noun, Person, Phrase, Predicate,
    Pronoun, Proviso, ProvisoKind, Relative, RelativeKind, Simple, Statement, Tail,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::USUAL;

const CONJUNCTIONS: &[(&str, ProvisoKind)] = &[
    ("if and only if", IfAndOnlyIf),
    ("if , and only if ,", IfAndOnlyIf),
    ("only if", OnlyIf),
    ("only when", OnlyIf),
    ("only where", OnlyIf),
    ("only while", OnlyIf),
    ("only once", OnlyIf),
    ("if", If),
    ("when", If),
    ("whenever", If),
    ("where", If),
    ("while", If),
    ("once", If),
    ("provided that", If),
    ("provided", If),
    ("providing that", If),
    ("as long as", If),
    ("so long as", If),
    ("as soon as", If),
    ("on condition that", If),
    ("unless", Unless),
    ("until", Unless),
    ("except if", Unless),
    ("except when", Unless),
    ("except where", Unless),
    ("but not if", Unless),
    ("but not when", Unless),
];

const OTHERWISE: &[&str] = &[
    "otherwise",
    "or else",
    "else",
    "in all other cases",
    "in any other case",
];

impl Parser<'_> {
    pub(super) fn statement(&mut self, at: Cursor) -> Found<Statement> {
        let at = self
            .spelt_any(
                at,
                &["however", "also", "in addition", "additionally", "but"],
            )
            .map_or(at, |it| self.past(it, ","));
        let default = self.spelt_any(
            at,
            &[
                "by default",
                "unless stated otherwise",
                "unless otherwise stated",
                "unless otherwise specified",
                "normally",
                "usually",
                "ordinarily",
                "generally",
                "in general",
                "as a rule",
            ],
        );
        let at = default.map_or(at, |at| self.past(at, ","));
        let mut found = Found::new();
        for (provisos, at) in self.fronted_provisos(at) {
            for (claim, end) in self.claim(at) {
                let usual = without_usually(&claim);
                let (is_default, provisos) =
                    (default.is_some() || usual.is_some(), provisos.clone());
                let claim = usual.unwrap_or(claim);
                let statement = Statement {
                    is_default,
                    provisos,
                    ..Statement::of(claim)
                };
                self.trailers(statement, end, &mut found);
            }
        }
        found.extend(self.requirement(at));
        self.prune(&mut found);
        found
    }

    /// "To hire a van, a customer must be 23" and "A customer must be 23 to hire a van" deny the
    /// others that permission.
    fn requirement(&mut self, at: Cursor) -> Found<Statement> {
        let purpose = |p: &mut Self, at| {
            p.spelt_any(at, &["in order to", "to"])
                .map_or(Found::new(), |it| p.predicates(it, Form::Base, Gapped::No))
        };
        let mut starts = vec![(None, at)];
        starts.extend(
            purpose(self, at)
                .into_iter()
                .map(|(it, end)| (Some(it), end)),
        );
        let mut found = Found::new();
        for (fronted, start) in starts {
            let start = if fronted.is_some() {
                self.past(start, ",")
            } else {
                start
            };
            for (clause, end) in self.clause(start) {
                let Clause::Simple(subject, predicate) = &*clause else {
                    continue;
                };
                let required = match &**predicate {
                    Predicate::Modal(Auxiliary::Must | Auxiliary::Needs, it) => Rc::clone(it),
                    Predicate::Not(it) if let Predicate::Modal(Auxiliary::Must, it) = &**it => {
                        Rc::new(Predicate::Not(Rc::clone(it)))
                    }
                    Predicate::Simple(
                        it @ Simple {
                            head: Head::Verb(verb),
                            ..
                        },
                    ) if matches!(&**verb, "need" | "require") => Simple {
                        head: Head::Verb("have".into()),
                        ..it.clone()
                    }
                    .into(),
                    _ => continue,
                };
                let purposes = fronted
                    .clone()
                    .map_or_else(|| purpose(self, end.costing(1)), |it| vec![(it, end)]);
                for (purpose, end) in purposes {
                    // "To be eligible" is a state that is denied, and no action that is forbidden.
                    let is_action = matches!(&*purpose, Predicate::Simple(Simple { head: Head::Verb(verb), .. }) if !matches!(&**verb, "qualify" | "pass" | "get" | "receive" | "have"));
                    let permission = Rc::new(Predicate::Modal(Auxiliary::May, Rc::clone(&purpose)));
                    let purpose = match &*purpose {
                        _ if is_action => permission,
                        Predicate::Simple(Simple {
                            head: Head::Passive(_),
                            ..
                        }) => Rc::new(Predicate::Joined(Joiner::And, vec![purpose, permission])),
                        _ => purpose,
                    };
                    let condition = Rc::new(Clause::Simple(
                        Rc::new(Phrase::Elided(subject.token())),
                        Rc::clone(&required),
                    ));
                    let provisos = vec![Proviso {
                        kind: OnlyIf,
                        condition,
                        is_fronted: false,
                    }];
                    let claim = Rc::new(Clause::Simple(Rc::clone(subject), purpose));
                    found.push((
                        Rc::new(Statement {
                            provisos,
                            ..Statement::of(claim)
                        }),
                        end,
                    ));
                }
            }
        }
        found
    }

    fn claim(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = self.clauses(at);
        found.extend(self.listed_predicates(at));
        // "Never refreeze a product" forbids it to everybody.
        if let Some(start) = self.spelt_any(at, &["never", "do not"]) {
            let everybody = Rc::new(Phrase::Noun(Noun::new(
                Determiner::Every,
                Nominal::empty(None, at.index()),
            )));
            let forbidden = |it| {
                Rc::new(Predicate::Not(Rc::new(Predicate::Modal(
                    Auxiliary::May,
                    it,
                ))))
            };
            found.extend(mapped(
                self.predicates(start, Form::Base, Gapped::No),
                |it| Clause::Simple(Rc::clone(&everybody), forbidden(it)),
            ));
        }
        let plain = std::mem::take(&mut found);
        for (clause, end) in plain.clone() {
            found.extend(self.value_for_each(&clause, end));
            found.extend(self.value_of_each(&clause, end));
            found.extend(self.contrasted(&clause, end));
            found.extend(self.ruled_activity(&clause, at).map(|it| (it, end)));
        }
        found.extend(plain);
        found
    }

    /// "Smoking is prohibited in the Yard" also says that nobody may smoke there.
    fn ruled_activity(&mut self, clause: &Rc<Clause>, at: Cursor) -> Option<Rc<Clause>> {
        let verb = self
            .written(at)?
            .senses
            .gerund
            .as_ref()
            .filter(|_| self.text(at.next()) == "is")?;
        let Clause::Simple(_, predicate) = &**clause else {
            return None;
        };
        let (is_negated, predicate) = match &**predicate {
            Predicate::Not(inner) => (true, inner),
            _ => (false, predicate),
        };
        let Predicate::Simple(
            ruling @ Simple {
                head: Head::Passive(ruled),
                ..
            },
        ) = &**predicate
        else {
            return None;
        };
        let forbids = match &**ruled {
            "prohibit" | "forbid" | "ban" if !is_negated => true,
            "allow" | "permit" => is_negated,
            _ => return None,
        };
        let action = Simple {
            head: Head::Verb(verb.lemma.clone()),
            token: at.index(),
            ..ruling.clone()
        };
        let permitted = Rc::new(Predicate::Modal(Auxiliary::May, action.into()));
        let everybody = Rc::new(Phrase::Noun(Noun::new(
            Determiner::Every,
            Nominal::empty(None, at.index() + 1),
        )));
        let rule = Clause::Simple(
            everybody,
            if forbids {
                Rc::new(Predicate::Not(permitted))
            } else {
                permitted
            },
        );
        Some(Rc::new(Clause::Apart(vec![
            Rc::clone(clause),
            Rc::new(rule),
        ])))
    }

    /// "Dogs cannot enter, but guide dogs can"
    fn contrasted(&mut self, first: &Clause, at: Cursor) -> Found<Clause> {
        let start = self.spelt_any(at, &[", but", "but", ", although", ", though"]);
        let (Clause::Simple(subject, predicate), Some(start)) = (first, start) else {
            return Found::new();
        };
        let (opposite, not) = match &**predicate {
            Predicate::Not(inner) => (Rc::clone(inner), false),
            _ => (Rc::new(Predicate::Not(Rc::clone(predicate))), true),
        };
        let auxiliaries: &[_] = match if not { &**predicate } else { &*opposite } {
            Predicate::Modal(Auxiliary::May, _) => &["may", "can"],
            Predicate::Modal(..) => &[],
            _ => &["is", "are", "does", "do"],
        };
        let is_universal = subject
            .noun()
            .is_none_or(|it| !matches!(it.determiner, Determiner::No));
        let mut found = Found::new();
        for (other, end) in self.subject(start).into_iter().filter(|_| is_universal) {
            let end = self
                .spelt_any(end, auxiliaries)
                .and_then(|it| if not { self.spelt(it, "not") } else { Some(it) });
            let excepted = Tail::Relative(
                Relative::excepting(&other, RelativeKind::Describing),
                start.index(),
            );
            let rest = if super::tails::has_noun(subject) {
                Rc::new(Phrase::Tailed(Rc::clone(subject), vec![excepted]))
            } else {
                Rc::clone(subject)
            };
            let clauses = [(rest, predicate), (other, &opposite)]
                .map(|(it, said)| Rc::new(Clause::Simple(it, Rc::clone(said))));
            found.extend(end.map(|end| (Rc::new(Clause::Apart(clauses.into())), end)));
        }
        found
    }

    /// "Adults pay $10, children $5 and seniors $3"
    fn value_of_each(&mut self, first: &Rc<Clause>, at: Cursor) -> Found<Clause> {
        let (mut found, mut pending) = (Found::new(), vec![(vec![Rc::clone(first)], at)]);
        let Clause::Simple(_, predicate) = &**first else {
            return found;
        };
        while let Some((before, at)) = pending.pop() {
            let Some(start) = self.spelt_any(at, &[", and", "and", ","]) else {
                continue;
            };
            for (subject, end) in self.subject(start) {
                let values = self
                    .literal(end)
                    .into_iter()
                    .filter(|it| it.0.is_calculable());
                let mut others =
                    Vec::from_iter(values.map(|(it, end)| (with_last_object(predicate, it), end)));
                others.extend(
                    self.tail(end)
                        .into_iter()
                        .map(|(it, end)| (with_last_tail(predicate, &it), end)),
                );
                for (predicate, end) in others {
                    let Some(predicate) = predicate else {
                        continue;
                    };
                    let clauses = Vec::from_iter(
                        before
                            .iter()
                            .cloned()
                            .chain([Rc::new(Clause::Simple(Rc::clone(&subject), predicate))]),
                    );
                    found.push((Rc::new(Clause::Apart(clauses.clone())), end));
                    pending.push((clauses, end));
                }
            }
        }
        found
    }

    /// "… is $10 for adults and $5 for children"
    fn value_for_each(&mut self, first: &Rc<Clause>, at: Cursor) -> Found<Clause> {
        let (mut found, mut pending) = (Found::new(), vec![(vec![Rc::clone(first)], at)]);
        let Clause::Simple(subject, predicate) = &**first else {
            return found;
        };
        let Predicate::Simple(simple) = &**predicate else {
            return found;
        };
        let is_for = |tails: &[Tail]| matches!(tails.first(), Some(Tail::Prepositional { preposition, .. }) if &**preposition == "for");
        if !is_for(&simple.tails)
            || !matches!(&simple.objects[..], [value] if value.is_calculable())
        {
            return found;
        }
        while let Some((before, at)) = pending.pop() {
            let Some(start) = self.spelt_any(at, &[", and", ", or", "and", "or", ","]) else {
                continue;
            };
            for (value, end) in self.values(start, Self::operand) {
                for (tails, end) in self
                    .tails(end, Gapped::No)
                    .into_iter()
                    .filter(|it| is_for(&it.0))
                {
                    let next = Simple {
                        objects: vec![Rc::clone(&value)],
                        tails: tails.to_vec(),
                        ..simple.clone()
                    };
                    let clauses = Vec::from_iter(
                        before
                            .iter()
                            .cloned()
                            .chain([Rc::new(Clause::Simple(Rc::clone(subject), next.into()))]),
                    );
                    found.push((Rc::new(Clause::Apart(clauses.clone())), end));
                    pending.push((clauses, end));
                }
            }
        }
        found
    }

    /// The ways to read what stands before the claim, which may be nothing.
    fn fronted_provisos(&mut self, at: Cursor) -> Vec<(Vec<Proviso>, Cursor)> {
        let mut found = vec![(Vec::new(), at)];
        let (kind, conditions) = if let Some((kind, start)) = self.meaning(at, CONJUNCTIONS) {
            (kind, self.condition(start))
        } else if let Some(start) = self.spelt_any(at, &["for", "in the case of"]) {
            (If, mapped(self.subject(start), Clause::Exists))
        } else if let Some(start) = self.spelt(at, "should") {
            let mut clauses = Found::new();
            for (subject, end) in self.subject(start) {
                clauses.extend(mapped(self.predicates(end, Form::Base, Gapped::No), |it| {
                    Clause::Simple(Rc::clone(&subject), it)
                }));
            }
            (If, clauses)
        } else {
            return found;
        };
        for (condition, end) in conditions {
            let comma = self.spelt_any(end, &[",", ";"]);
            let start = self.spelt(comma.unwrap_or(end), "then").or(comma);
            for (mut provisos, start) in self.fronted_provisos(start.unwrap_or(end.costing(2))) {
                let condition = Rc::clone(&condition);
                provisos.insert(
                    0,
                    Proviso {
                        kind,
                        condition,
                        is_fronted: true,
                    },
                );
                found.push((provisos, start));
            }
        }
        found
    }

    /// Adds the statement as it stands, and with each thing that may follow it.
    fn trailers(&mut self, statement: Statement, end: Cursor, found: &mut Found<Statement>) {
        if let Some(end) = self.spelt(end, "by default") {
            self.trailers(
                Statement {
                    is_default: true,
                    ..statement.clone()
                },
                end,
                found,
            );
        }
        let comma = self.past(end, ",");
        let but = self
            .spelt_any(comma, &["but", "and"])
            .filter(|_| !statement.provisos.is_empty());
        let but = but.or_else(|| {
            self.spelt(comma, "but")
                .filter(|it| self.text(*it) == "only")
        });
        let conjunction = self
            .meaning(comma, CONJUNCTIONS)
            .or_else(|| self.meaning(but?, CONJUNCTIONS));
        if let Some((kind, start)) = conjunction.filter(|_| self.spelt(end, ", while").is_none()) {
            let start = start.costing(u16::from(self.text(comma) == "where"));
            // "May …, but only if" grants as well.
            let kind = if kind == OnlyIf && but.is_some() {
                IfAndOnlyIf
            } else {
                kind
            };
            let mut conditions = self.condition(start);
            conditions.extend(self.short_condition(&statement.claim, start));
            for (condition, end) in conditions {
                let mut longer = statement.clone();
                longer.provisos.push(Proviso {
                    kind,
                    condition,
                    is_fronted: false,
                });
                self.trailers(longer, end, found);
            }
        }
        // A rule holds even if anything. A grant would still give way to a prohibition, so none is read.
        let grants = matches!(&*statement.claim, Clause::Simple(_, it) if matches!(**it, Predicate::Modal(Auxiliary::May, _)));
        if let Some(start) = self
            .spelt_any(
                comma,
                &["even if", "even when", "even though", "whether or not"],
            )
            .filter(|_| !grants)
        {
            for (_, end) in self.condition(start) {
                found.push((Rc::new(statement.clone()), end));
            }
        }
        if statement.provisos.is_empty() {
            self.exceptional_value(&statement, end, found);
        } else {
            found.extend(self.further_case(&statement, end));
            for (otherwise, end) in self.otherwise(&statement, end) {
                let otherwise = Some(otherwise);
                found.push((
                    Rc::new(Statement {
                        otherwise,
                        ..statement.clone()
                    }),
                    end,
                ));
            }
        }
        if let Some((is_default, start)) = self.next_statement(&statement, end) {
            for (next, end) in self.statement(start) {
                let next = Some(Rc::new(Statement {
                    is_default: is_default || next.is_default,
                    ..without_those_of(&statement, &next)
                }));
                found.push((
                    Rc::new(Statement {
                        next,
                        ..statement.clone()
                    }),
                    end,
                ));
            }
        }
        found.push((Rc::new(statement), end));
    }

    /// "Unless approved", where the claim speaks of one thing only.
    fn short_condition(&mut self, claim: &Clause, at: Cursor) -> Found<Clause> {
        fn is_of_one(predicate: &Predicate) -> bool {
            match predicate {
                Predicate::Simple(simple) => {
                    simple.tails.is_empty()
                        && (matches!(simple.head, Head::Is)
                            || simple.objects.iter().all(|it| it.noun().is_none()))
                }
                Predicate::Not(inner) | Predicate::Modal(_, inner) => is_of_one(inner),
                _ => false,
            }
        }
        let Clause::Simple(subject, predicate) = claim else {
            return Found::new();
        };
        // With an object too, the policy's other sentences tell which thing is meant.
        let subject = Rc::new(match is_of_one(predicate) {
            true => Phrase::Elided(subject.token()),
            false => Phrase::Pronoun(
                Pronoun {
                    person: Person::Unsaid,
                    case: Case::Subject,
                },
                at.index(),
            ),
        });
        let is_state = self.written(at).is_some_and(|it| {
            it.capital == Capital::None
                && (it.senses.participle.is_some()
                    || it.senses.adjective.is_some()
                    || it.senses.is_preposition)
        });
        let states = if is_state {
            self.complements(at.costing(2), Gapped::No)
        } else {
            Found::new()
        };
        mapped(states, |it| Clause::Simple(Rc::clone(&subject), it))
    }

    /// "… is low if C, medium if D, and high if E", as statements of their own.
    fn further_case(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let start = self
            .spelt_any(at, &[", and", ",", "and", "; and", ";"])
            .filter(|_| before.provisos.iter().all(|it| !it.is_fronted));
        let (Clause::Simple(subject, predicate), Some(start)) = (&*before.claim, start) else {
            return Found::new();
        };
        let mut predicates =
            self.predicate(start.costing(2), Form::Finite(subject.number()), Gapped::No);
        if matches!(&**predicate, Predicate::Simple(it) if matches!(it.head, Head::Adjective(_) | Head::Passive(_)))
        {
            predicates.extend(self.complement(start.costing(2), Gapped::No));
        }
        let mut cases = Found::new();
        for (predicate, end) in predicates {
            if matches!(self.text(end), "if" | "when") {
                self.trailers(
                    Statement::of(Rc::new(Clause::Simple(Rc::clone(subject), predicate))),
                    end,
                    &mut cases,
                );
            }
        }
        cases.retain(|it| it.0.otherwise.is_none());
        mapped(cases, |next| Statement {
            next: Some(next),
            ..before.clone()
        })
    }

    /// Where a statement of its own may start after this one, and whether it is only a default.
    fn next_statement(&mut self, before: &Statement, at: Cursor) -> Option<(bool, Cursor)> {
        if let Some(start) = self
            .spelt(at, "; otherwise")
            .filter(|_| before.provisos.is_empty())
        {
            return Some((true, self.past(start, ",")));
        }
        let is_closed = before.provisos.last().is_some_and(|it| !it.is_fronted);
        let start = self
            .spelt_any(at, &["; and", "; but", ";", ", while", ", whereas"])
            .or_else(|| {
                self.spelt_any(at.costing(2), &[", and", ", but"])
                    .filter(|_| is_closed)
            })?;
        Some((false, start.choosing(Choice::FarTail)))
    }

    /// "…, or $3 if it is small", where the value before is the usual one.
    fn exceptional_value(&mut self, usual: &Statement, at: Cursor, found: &mut Found<Statement>) {
        let Some(start) = self.spelt_any(at, &[", or", ", but", "; or"]) else {
            return;
        };
        for (exception, end) in self.other_value(usual, start) {
            if let (Clause::Simple(subject, usually), Clause::Simple(_, predicate)) =
                (&*usual.claim, &*exception.claim)
                && exception.otherwise.is_none()
                && !exception.provisos.is_empty()
            {
                let elided = Rc::new(Phrase::Elided(subject.token()));
                let usually = Rc::new(Clause::Simple(elided, Rc::clone(usually)));
                let statement = Statement {
                    is_default: usual.is_default,
                    claim: Rc::new(Clause::Simple(Rc::clone(subject), Rc::clone(predicate))),
                    provisos: exception.provisos.clone(),
                    otherwise: Some(Rc::new(Statement {
                        claim: usually,
                        ..usual.clone()
                    })),
                    next: None,
                };
                found.push((Rc::new(statement), end));
            }
        }
    }

    /// What holds where the provisos of `before` do not.
    fn otherwise(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let comma = self.spelt_any(at, &[",", ";"]);
        let at = comma.unwrap_or(at);
        let linked = self.spelt_any(at, &["and", "but", "or"]);
        let is_excepted = matches!(&before.provisos[..], [only] if only.kind == Unless);
        let excepted = self.spelt(at, "in which case").filter(|_| is_excepted);
        if let Some(start) = excepted
            .or_else(|| self.spelt_any(at, OTHERWISE))
            .or_else(|| self.spelt_any(linked?, OTHERWISE))
        {
            let start = self.past(start, ",");
            let mut found = self.statement(start);
            found.extend(self.other_value(before, start));
            found.extend(self.other_predicate(before, start));
            return found;
        }
        let Some(start) = linked.or(comma) else {
            return Found::new();
        };
        let mut found = Found::new();
        let values = self.other_value(before, start);
        found.extend(
            values
                .iter()
                .filter(|it| !it.0.provisos.is_empty())
                .cloned(),
        );
        for (statement, end) in values
            .into_iter()
            .chain(self.other_predicate(before, start))
        {
            let closed = self
                .spelt_any(end, OTHERWISE)
                .or_else(|| self.spelt(end, "if not"));
            found.extend(
                closed
                    .filter(|_| statement.provisos.is_empty())
                    .map(|end| (statement, end)),
            );
        }
        found
    }

    /// A value that takes the place of the one in the claim before, with its own provisos.
    fn other_value(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        let Clause::Simple(subject, predicate) = &*before.claim else {
            return found;
        };
        for (value, end) in self.operand(at) {
            if let Some(predicate) = with_last_object(predicate, value) {
                self.elliptical(subject, predicate, end, &mut found);
            }
        }
        found
    }

    /// "… and standard otherwise", "… otherwise pays $5"
    fn other_predicate(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        let Clause::Simple(subject, predicate) = &*before.claim else {
            return found;
        };
        let mut predicates = self.predicate(at, Form::Finite(subject.number()), Gapped::No);
        if matches!(&**predicate, Predicate::Simple(it) if !matches!(it.head, Head::Verb(_))) {
            predicates.extend(self.complement(at.costing(1), Gapped::No));
        }
        for (predicate, end) in predicates {
            self.elliptical(subject, predicate, end.costing(1), &mut found);
        }
        found
    }

    fn elliptical(
        &mut self,
        subject: &Phrase,
        predicate: Rc<Predicate>,
        end: Cursor,
        found: &mut Found<Statement>,
    ) {
        let claim = Rc::new(Clause::Simple(
            Rc::new(Phrase::Elided(subject.token())),
            predicate,
        ));
        let statement = Statement::of(claim);
        self.trailers(statement, end, found);
    }

    fn condition(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = self.clauses(at);
        for (first, end) in found.clone() {
            let links = [
                ("or if", Joiner::Or),
                ("or when", Joiner::Or),
                ("or where", Joiner::Or),
                ("and if", Joiner::And),
            ];
            let link = self.past(end, ",");
            if let Some((joiner, start)) = self
                .meaning(link, &links)
                .filter(|it| it.0 == Joiner::Or || link.index() == end.index())
            {
                found.extend(mapped(self.condition(start), |it| {
                    Clause::Joined(joiner, vec![Rc::clone(&first), it])
                }));
            }
        }
        found.extend(self.listed_clauses(at));
        found.extend(self.listed_predicates(at));
        found
    }
}

/// The predicate with another value or name for its last object.
fn with_last_object(predicate: &Predicate, value: Rc<Phrase>) -> Option<Rc<Predicate>> {
    match predicate {
        Predicate::Modal(auxiliary, inner) => Some(Rc::new(Predicate::Modal(
            *auxiliary,
            with_last_object(inner, value)?,
        ))),
        Predicate::Simple(simple) if simple.tails.is_empty() => {
            let (last, others) = simple.objects.split_last()?;
            let value = match last
                .noun()
                .filter(|it| it.amount.is_some() && value.is_calculable())
            {
                Some(noun) => Rc::new(Phrase::Noun(Noun {
                    amount: Some(value),
                    ..noun.clone()
                })),
                None => value,
            };
            let is_alike =
                matches!(simple.head, Head::Is) || last.is_calculable() == value.is_calculable();
            let objects = others.iter().cloned().chain([value]).collect();
            is_alike.then(|| {
                Simple {
                    objects,
                    ..simple.clone()
                }
                .into()
            })
        }
        _ => None,
    }
}

/// The claim without the "normally" that makes it a default.
fn without_usually(claim: &Clause) -> Option<Rc<Clause>> {
    fn plain(predicate: &Predicate) -> Option<Rc<Predicate>> {
        Some(Rc::new(match predicate {
            Predicate::Not(inner) => Predicate::Not(plain(inner)?),
            Predicate::Modal(auxiliary, inner) => Predicate::Modal(*auxiliary, plain(inner)?),
            Predicate::Simple(simple) => {
                let position = simple
                    .tails
                    .iter()
                    .position(|it| matches!(it, Tail::Adverb(it, _) if USUAL.has(it)))?;
                let mut simple = simple.clone();
                simple.tails.remove(position);
                Predicate::Simple(simple)
            }
            _ => return None,
        }))
    }
    let Clause::Simple(subject, predicate) = claim else {
        return None;
    };
    Some(Rc::new(Clause::Simple(
        Rc::clone(subject),
        plain(predicate)?,
    )))
}

/// The predicate with another value after its last preposition: "for six months" for "for seven years".
fn with_last_tail(predicate: &Predicate, tail: &Tail) -> Option<Rc<Predicate>> {
    let valued = |tail: &Tail| match tail {
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if object.is_calculable() => Some(preposition.clone()),
        _ => None,
    };
    match predicate {
        Predicate::Modal(auxiliary, inner) => Some(Rc::new(Predicate::Modal(
            *auxiliary,
            with_last_tail(inner, tail)?,
        ))),
        Predicate::Simple(simple) => {
            let mut simple = simple.clone();
            let last = std::mem::replace(simple.tails.last_mut()?, tail.clone());
            (valued(&last)? == valued(tail)?).then(|| simple.into())
        }
        _ => None,
    }
}

/// Statements in which "all other …" leaves out what an earlier one speaks of.
fn without_those_of(earlier: &Statement, later: &Statement) -> Statement {
    let next = later
        .next
        .as_ref()
        .map(|it| Rc::new(without_those_of(earlier, it)));
    let mut later = Statement {
        next,
        ..later.clone()
    };
    if let (Clause::Simple(those, _), Clause::Simple(rest, predicate)) =
        (&*earlier.claim, &*later.claim)
        && earlier.provisos.is_empty()
        && rest
            .noun()
            .is_some_and(|it| matches!(it.determiner, Determiner::Remaining))
        && those.noun().is_none_or(|it| {
            matches!(
                it.determiner,
                Determiner::A | Determiner::Bare | Determiner::Every | Determiner::Any
            )
        })
    {
        let others = Tail::Relative(
            Relative::excepting(those, RelativeKind::Describing),
            those.token(),
        );
        let rest = Rc::new(Phrase::Tailed(Rc::clone(rest), vec![others]));
        later.claim = Rc::new(Clause::Simple(rest, Rc::clone(predicate)));
    }
    later
}

//! A claim with its conditions and exceptions.

use std::rc::Rc;

use super::ellipsis::without_those_of;
use super::{Choice, Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::ProvisoKind::{If, IfAndOnlyIf, OnlyIf, Unless};
use crate::policy::syntax::{
    Auxiliary, Clause, Determiner, Head, Joiner, Nominal, Noun, Phrase, Predicate, Proviso,
    ProvisoKind, Simple, Statement, Tail,
};
use crate::policy::words::classes::USUAL;

const CONJUNCTIONS: &[(&str, ProvisoKind)] = &[
    ("if and only if", IfAndOnlyIf),
    ("if , and only if ,", IfAndOnlyIf),
    ("only if", OnlyIf),
    ("only when", OnlyIf),
    ("only where", OnlyIf),
    ("only while", OnlyIf),
    ("only once", OnlyIf),
    ("only after", OnlyIf),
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
    ("on the condition that", If),
    ("in the event that", If),
    ("in cases where", If),
    ("every time", If),
    ("each time", If),
    ("save where", Unless),
    ("save when", Unless),
    ("other than when", Unless),
    ("unless", Unless),
    ("until", Unless),
    ("except if", Unless),
    ("except when", Unless),
    ("except where", Unless),
    ("but not if", Unless),
    ("but not when", Unless),
];

impl Parser<'_> {
    pub(super) fn statement(&mut self, at: Cursor) -> Found<Statement> {
        let at = self
            .spelt_any(
                at,
                &["however", "also", "in addition", "additionally", "but"],
            )
            .map_or(at, |it| self.past(it, ","));
        let at = self.past_scope(at);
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
        let default = default.or_else(|| self.unless_decided_otherwise(at));
        let at = default.map_or(at, |at| self.past(at, ","));
        let mut found = Found::new();
        for (provisos, at) in self.fronted_provisos(at) {
            let mut claims = self.claim(at);
            if let Some((Clause::Simple(_, predicate), start)) = provisos
                .last()
                .map(|it| &*it.condition)
                .zip(self.spelt(at, "so"))
            {
                claims.extend(self.inverted_echo(predicate, start));
            }
            for (claim, end) in claims {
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
        found.extend(self.after_activity(at));
        found.extend(self.after_exception(at));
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
        found.extend(self.directive(at));
        let plain = std::mem::take(&mut found);
        for (clause, end) in plain.clone() {
            found.extend(self.value_for_each(&clause, end));
            found.extend(self.value_of_each(&clause, end));
            found.extend(self.echoed(&clause, end));
            // A condition could not tell which of the two claims it speaks of.
            let has_things = self.words[at.index()..end.index()]
                .iter()
                .any(|it| matches!(&*it.spelling, "a" | "an" | "any" | "every"));
            if !has_things || matches!(self.text(end), "." | ";") {
                found.extend(self.ruled_activity(&clause, at).map(|it| (it, end)));
            }
        }
        // Words that also read as an echo or an exception say no two plain claims.
        let is_taken = |end: &Cursor| {
            found
                .iter()
                .any(|it| it.1.index() == end.index() && matches!(*it.0, Clause::Apart(_)))
        };
        let has_but = self.words.iter().any(|it| &*it.spelling == "but");
        let plain = Vec::from_iter(
            plain
                .into_iter()
                .filter(|it| !(has_but && matches!(*it.0, Clause::Joined(..)) && is_taken(&it.1))),
        );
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
        // In "Unless it is signed, a contract …", the pronoun means the claim's subject.
        let looks_ahead = at.index() == 0
            && matches!(
                self.text(at.next()),
                "it" | "they" | "its" | "their" | "he" | "she"
            );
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
                        is_fronted: !looks_ahead,
                    },
                );
                found.push((provisos, start));
            }
        }
        found
    }

    /// Adds the statement as it stands, and with each thing that may follow it.
    pub(super) fn trailers(
        &mut self,
        statement: Statement,
        end: Cursor,
        found: &mut Found<Statement>,
    ) {
        found.extend(self.with_activity(&statement, end));
        if let Some(end) = self.unless_decided_otherwise(end) {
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
        // What must not be shipped before it is paid must not be shipped unless it is paid.
        let forbids = matches!(&*statement.claim, Clause::Simple(_, it) if matches!(&**it, Predicate::Not(it) if matches!(**it, Predicate::Modal(Auxiliary::May | Auxiliary::Must, _))));
        let conjunction = conjunction.or(match self.text(comma) {
            crate::policy::words::ONLY_IF => Some((OnlyIf, comma.next())),
            "before" if forbids => Some((Unless, comma.next())),
            _ => None,
        });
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
        let whatever = ["regardless of", "irrespective of", "whatever", "no matter"];
        if let Some(start) = self.spelt_any(comma, &whatever).filter(|_| !grants) {
            for (_, end) in self
                .subject(start)
                .into_iter()
                .filter(|it| super::tails::has_noun(&it.0))
            {
                found.push((Rc::new(statement.clone()), end));
            }
        }
        if let Some(start) = self.spelt_any(comma, &["instead of", "rather than"]) {
            let values = self.literal(start).into_iter();
            for (_, end) in values.filter(|it| it.0.is_calculable()) {
                self.trailers(statement.clone(), end, found);
            }
        } else if self.text(end) == "instead" {
            self.trailers(statement.clone(), end.next(), found);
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
        let otherwise = self.base_value(&statement);
        found.push((
            Rc::new(Statement {
                otherwise,
                ..statement
            }),
            end,
        ));
    }

    /// Passes over "For the purposes of this policy,", which is true of every rule.
    fn past_scope(&mut self, at: Cursor) -> Cursor {
        let start = self.spelt_any(
            at,
            &["for the purposes of", "for the purpose of", "in", "under"],
        );
        let noun = start.and_then(|it| self.spelt_any(it, &["this", "these"]));
        let is_text = |it: &Cursor| {
            matches!(
                &*self.text(*it).to_lowercase(),
                "policy"
                    | "rules"
                    | "by-laws"
                    | "bylaws"
                    | "regulations"
                    | "terms"
                    | "conditions"
                    | "handbook"
                    | "act"
                    | "agreement"
                    | "scheme"
                    | "code"
            )
        };
        let comma = noun.filter(is_text).map(Cursor::next);
        comma.and_then(|it| self.spelt(it, ",")).unwrap_or(at)
    }

    /// "By default", "unless otherwise agreed", "unless the director decides otherwise"
    fn unless_decided_otherwise(&mut self, at: Cursor) -> Option<Cursor> {
        if let Some(end) = self.spelt(at, "by default") {
            return Some(end);
        }
        let comma = self.past(at, ",");
        let start = self.spelt(comma, "unless")?;
        let ruled = [
            "agreed",
            "stated",
            "specified",
            "decided",
            "directed",
            "provided",
            "arranged",
        ];
        if let Some(next) = self.spelt(start, "otherwise") {
            return self.spelt_any(next, &ruled);
        }
        let rules = [
            "agrees",
            "agree",
            "states",
            "specifies",
            "decides",
            "decide",
            "directs",
            "provides",
            "says",
        ];
        let subjects = self.phrase(start).into_iter();
        let mut verbs = Vec::from_iter(subjects.filter_map(|it| self.spelt_any(it.1, &rules)));
        verbs.extend(self.spelt_any(start, &ruled));
        verbs.into_iter().find_map(|it| self.spelt(it, "otherwise"))
    }

    /// "Except for guide dogs, animals must not enter"
    fn after_exception(&mut self, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        for (exception, end) in self.exception(at) {
            for (statement, end) in self
                .spelt(end, ",")
                .map_or(Found::new(), |it| self.statement(it))
            {
                if let Clause::Simple(subject, predicate) = &*statement.claim
                    && subject.noun().is_some_and(|it| !it.is_definite())
                {
                    let subject = Rc::new(Phrase::Tailed(
                        Rc::clone(subject),
                        vec![(*exception).clone()],
                    ));
                    let claim = Rc::new(Clause::Simple(subject, Rc::clone(predicate)));
                    found.push((
                        Rc::new(Statement {
                            claim,
                            ..(*statement).clone()
                        }),
                        end,
                    ));
                }
            }
        }
        found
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

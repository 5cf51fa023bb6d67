//! Turns a DRS into a phrase.

mod atoms;
mod copula;
mod counts;
mod joined_owners;
mod periods;
mod questions;
mod sides;
mod terms;
mod time;
mod time_ages;
mod time_dated;
mod time_periods;
mod time_rates;
mod time_working_days;
mod within;

use acec_drs::{Cell, Condition, Discourse, Drs, Modal, Object, Place, Referent, with_stack};
use acec_engine::Symbol;
use acec_stdlib::constructs;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::logic::{
    Arg, Aside, Atom, Form, Part, Period, Phrase, Predicate, Repeats, Shape, Substitution, Total,
    Var, VarSupply, Word,
};
use crate::own_units::Written;
use crate::problem::{Problem, Site};
use crate::values::Units;

pub use questions::{Asked, Question};
pub use time::Moment;

/// "Each of" a coordination repeats its scope per member. Nesting must not make that explode.
const MAX_REPEATED_SCOPES: usize = 20_000;

/// All that a DRS says and asks.
pub struct Read {
    pub statement: Phrase,
    pub questions: Vec<Question>,
    pub cells: Vec<(Cell, Var)>,
    pub units: Units,
    pub written: Written,
    /// The attributes that are given a value with "the".
    pub attributes: Vec<(Atom, Place)>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub supply: VarSupply,
    pub reads_the_clock: bool,
}

pub fn read(discourse: &Discourse, block: u32, moment: Moment) -> Read {
    let mut reader = Reader {
        block,
        moment,
        is_policy: discourse.is_policy,
        names: discourse.variables.iter().cloned().collect(),
        definites: discourse.definites.iter().copied().collect(),
        uses: uses(&discourse.drs.conditions),
        ..Reader::default()
    };
    discourse.drs.visit(&mut |condition| match condition {
        Condition::Atom(acec_drs::Atom::Object(object), _) => {
            reader.objects.insert(object.referent, object.clone());
        }
        Condition::Atom(acec_drs::Atom::Query { referent, .. }, _) => {
            reader.queried.insert(*referent);
        }
        _ => {}
    });
    let mut statement = reader.phrase(&discourse.drs, &Scope::default());
    reader.spell_out_time(&mut statement, false);
    Read {
        statement,
        reads_the_clock: reader.reads_the_clock,
        questions: reader.questions,
        cells: reader.cells,
        units: reader.units,
        written: reader.written,
        attributes: reader.attributes,
        problems: reader.problems,
        warnings: reader.warnings,
        supply: reader.supply,
    }
}

/// How often each referent occurs.
fn uses(conditions: &[Condition]) -> FxHashMap<Referent, usize> {
    let mut uses = FxHashMap::default();
    for condition in conditions {
        condition.visit(&mut |inner| {
            for referent in inner.own_referents() {
                *uses.entry(referent).or_default() += 1;
            }
        });
    }
    uses
}

#[derive(Clone, Default)]
struct Scope {
    tested: bool,
    modals: Vec<Modal>,
    clause: Option<Arg>,
}

impl Scope {
    fn test() -> Self {
        Self {
            tested: true,
            ..Self::default()
        }
    }

    fn is_actual(&self) -> bool {
        self.modals.is_empty() && self.clause.is_none()
    }
}

/// A counted thing, and a phrase that ranges over its matches.
type Matches = (Var, Phrase);

#[derive(Default)]
struct Reader {
    block: u32,
    moment: Moment,
    reads_the_clock: bool,
    is_policy: bool,
    names: FxHashMap<Referent, Symbol>,
    uses: FxHashMap<Referent, usize>,
    objects: FxHashMap<Referent, Object>,
    queried: FxHashSet<Referent>,
    supply: VarSupply,
    terms: FxHashMap<Referent, Arg>,
    /// What the copula made of a variable.
    identified: Substitution,
    /// The members of each coordination, by its variable.
    members: FxHashMap<u32, Vec<acec_drs::Term>>,
    /// The variables that a statement or conclusion declares.
    stated: FxHashSet<u32>,
    copulas: copula::Copulas,
    repeated_scopes: usize,
    asked: Vec<Asked>,
    questions: Vec<Question>,
    cells: Vec<(Cell, Var)>,
    units: Units,
    written: Written,
    definites: FxHashSet<Referent>,
    attributes: Vec<(Atom, Place)>,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Reader {
    fn refuse(&mut self, construct: &'static constructs::Construct, place: Place, message: &str) {
        let site = self.site(place);
        self.problems
            .push(Problem::refusal(construct, site, message));
    }

    fn site(&self, place: Place) -> Site {
        Site {
            block: self.block,
            place,
        }
    }

    fn phrase(&mut self, drs: &Drs, scope: &Scope) -> Phrase {
        with_stack(|| self.boxed(&drs.referents, &drs.conditions, scope).0)
    }

    /// Reads a box. Also gives the matches of its counts, for the conditions that follow it.
    fn boxed(
        &mut self,
        referents: &[Referent],
        conditions: &[Condition],
        scope: &Scope,
    ) -> (Phrase, Vec<Matches>) {
        let mut out = Phrase::default();
        let (mut conditions, spans) = self.with_spans(conditions, scope);
        let copies = self.split_by_period(&mut conditions);
        let conditions = &*conditions;
        let inner = self.used_only_in_lists(conditions);
        let own: Vec<Referent> = referents
            .iter()
            .copied()
            .filter(|it| !inner.contains(it) && !spans.contains_key(it))
            .chain(copies)
            .collect();
        let declared = self.declare(&own, conditions, scope);
        let modifiers = self.identify(&own, conditions, scope);
        let mut matches = Vec::new();
        for condition in conditions {
            let place = condition.first_place().unwrap_or_default();
            match condition {
                Condition::Atom(atom, _) => self.atom(atom, place, &modifiers, scope, &mut out),
                Condition::Modal(modal, inner) => {
                    let mut scope = scope.clone();
                    scope.modals.push(*modal);
                    out.append(self.phrase(inner, &scope));
                }
                Condition::Clause(referent, inner) => {
                    let clause = self.term(&acec_drs::Term::Referent(*referent));
                    let scope = Scope {
                        tested: scope.tested,
                        modals: Vec::new(),
                        clause: Some(clause),
                    };
                    out.append(self.phrase(inner, &scope));
                }
                Condition::Question(inner) => self.question(inner, place),
                _ => self.complex(condition, place, scope, &mut out, &mut matches),
            }
        }
        let kept = |var: &Var| !self.identified.contains_key(&var.id);
        out.locals.splice(0..0, declared.into_iter().filter(kept));
        self.join_owners(&mut out);
        self.count(conditions, scope, &mut out, &mut matches);
        (out, matches)
    }

    fn declare(
        &mut self,
        referents: &[Referent],
        conditions: &[Condition],
        scope: &Scope,
    ) -> Vec<Var> {
        let mut events = FxHashSet::default();
        let mut clauses = FxHashSet::default();
        for condition in conditions {
            match condition {
                Condition::Atom(acec_drs::Atom::Predicate { event, .. }, _) => {
                    events.insert(*event)
                }
                Condition::Clause(referent, _) => clauses.insert(*referent),
                _ => false,
            };
        }
        let mut declared = Vec::new();
        for referent in referents.iter().filter(|it| !events.contains(*it)) {
            let noun = self.objects.get(referent).and_then(atoms::noun);
            let name = self.names.get(referent).or(noun).cloned();
            let usual = if clauses.contains(referent) {
                "clause"
            } else {
                "thing"
            };
            let period = name.as_deref().and_then(Period::of_variable);
            let mut var = match (name, period) {
                (Some(name), Some(_)) => self.supply.fresh(acec_stdlib::time::spoken(&name)),
                (name, _) => self.supply.fresh(name.unwrap_or_else(|| usual.into())),
            };
            var.period = Aside(period);
            var.imagined = Aside(!scope.is_actual() || clauses.contains(referent));
            self.terms.insert(*referent, var.arg());
            self.stated.extend((!scope.tested).then_some(var.id));
            declared.push(var);
        }
        declared
    }

    /// Reads a condition that holds boxes of its own.
    fn complex(
        &mut self,
        condition: &Condition,
        place: Place,
        scope: &Scope,
        out: &mut Phrase,
        matches: &mut Vec<Matches>,
    ) {
        if let Condition::Implies {
            antecedent,
            consequent,
        } = condition
            && self.each_of(antecedent, consequent, place, scope, out)
        {
            return;
        }
        if let Some(clause) = &scope.clause
            && !(scope.tested && matches!(condition, Condition::Or(..)))
        {
            let spoken_of = Scope {
                modals: scope.modals.clone(),
                ..Scope::test()
            };
            let mut phrase = Phrase::default();
            self.complex(condition, place, &spoken_of, &mut phrase, &mut Vec::new());
            out.parts.push(opaque(&phrase, clause).at(place));
            return;
        }
        let plain = Scope::test();
        let form = match condition {
            Condition::Not(inner) => Form::Not(scope.modals.clone(), self.phrase(inner, &plain)),
            Condition::NotProvable(inner) => {
                let scope = Scope {
                    tested: true,
                    ..scope.clone()
                };
                Form::Unprovable(self.phrase(inner, &scope))
            }
            Condition::Implies {
                antecedent,
                consequent,
            } => self.conditional(antecedent, consequent, scope),
            Condition::Or(first, rest) => Form::Or(self.sides(first, rest, scope)),
            Condition::Default(inner) => Form::Default(self.phrase(inner, scope)),
            Condition::List(inner) => return self.bounded(inner, place, scope, out, matches),
            Condition::Total(total) => {
                let over = self.with_plurals_ranging(&total.over);
                let over = self.phrase(&over, &plain);
                Form::Total(Box::new(Total {
                    result: self.term(&acec_drs::Term::Referent(total.result)),
                    kind: total.kind,
                    of: self.term(&acec_drs::Term::Referent(total.of)),
                    over,
                }))
            }
            Condition::Command(_) => {
                return self.refuse(
                    constructs::COMMAND_IMPERATIVE,
                    place,
                    "a command states nothing",
                );
            }
            Condition::Atom(..)
            | Condition::Modal(..)
            | Condition::Clause(..)
            | Condition::Question(_) => {
                unreachable!("`boxed` reads the conditions that add no box")
            }
        };
        out.parts.push(form.at(place));
    }

    fn conditional(&mut self, antecedent: &Drs, consequent: &Drs, scope: &Scope) -> Form {
        let (restriction, matches) = with_stack(|| {
            self.boxed(
                &antecedent.referents,
                &antecedent.conditions,
                &Scope::test(),
            )
        });
        let mut conclusion = self.phrase(consequent, scope);
        for (var, phrase) in matches {
            conclusion = counts::of_each_match(conclusion, &var, phrase);
        }
        // A tested conditional that concludes only a negation is a refutation test.
        if scope.tested
            && conclusion.locals.is_empty()
            && let [
                Part {
                    form: Form::Not(modals, denied),
                    ..
                },
            ] = &mut conclusion.parts[..]
        {
            return Form::Not(
                std::mem::take(modals),
                restriction.and(std::mem::take(denied)),
            );
        }
        Form::Every(restriction, conclusion)
    }
}

fn opaque(phrase: &Phrase, clause: &Arg) -> Form {
    let (shape, mut args) = Shape::of(&[], phrase, Repeats::Apart);
    args.push(clause.clone());
    let predicate = Predicate {
        in_clause: true,
        ..Predicate::plain(Word::Opaque(shape))
    };
    Form::Atom(Atom::new(predicate, args))
}

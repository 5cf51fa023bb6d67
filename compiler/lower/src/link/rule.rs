//! The state of one rule while it is compiled, and its last step: numbering its variables.

use acec_drs::Place;
use acec_engine::{Atom, Expression, Literal, Rule, Term, Test, Variable};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Linker;
use super::body::Body;
use crate::logic::{self, HelperKind, Var, unused_name};
use crate::own_units::Origins;
use crate::problem::Site;
use crate::rules::Compiled;
use crate::sum_units::VariableFeeds;
use crate::unit::Survey;

/// Compiles one rule and its helper rules. What outlasts the rule goes to the [`Linker`].
pub struct RuleLinker<'l, 'a> {
    pub linker: &'l mut Linker<'a>,
    pub survey: &'a Survey,
    /// The sentence that the rule comes from.
    pub site: Site,
    /// The place of the word whose atom is being compiled.
    pub word_place: Place,
    /// What each Datalog variable stands for.
    pub vars: FxHashMap<Variable, Var>,
    /// The variables of the conclusion. One that no condition binds also ranges over the names of
    /// the question.
    pub concluded: FxHashSet<Variable>,
    /// The variables whose value is always a witness.
    pub witnesses: FxHashSet<Variable>,
    /// The variables whose value is never a witness.
    pub non_witnesses: FxHashSet<Variable>,
    /// The variables to which the caller of a query gives values.
    pub parameters: Vec<Variable>,
    /// How many denials are being looked up, each in the conditions of the one before.
    pub lookup_depth: usize,
    /// Where the variables get their values. It is kept only if the theory mixes units.
    pub origins: Origins,
    /// What gives the variables their units. It is kept only if there is a sum.
    pub feeds: VariableFeeds,
    pub values: super::reads::ValueUses,
    /// The results of the "lesser of" and "greater of" that are being compiled.
    pub chosen: Vec<Var>,
    is_quiet: bool,
}

impl<'a> Linker<'a> {
    pub fn begin_rule(&mut self, site: Site) -> RuleLinker<'_, 'a> {
        self.latest_site = site;
        RuleLinker {
            survey: self.survey,
            linker: self,
            site,
            word_place: site.place,
            vars: FxHashMap::default(),
            concluded: FxHashSet::default(),
            witnesses: FxHashSet::default(),
            non_witnesses: FxHashSet::default(),
            parameters: Vec::new(),
            lookup_depth: 0,
            origins: Origins::default(),
            feeds: VariableFeeds::default(),
            values: Default::default(),
            chosen: Vec::new(),
            is_quiet: false,
        }
    }
}

impl RuleLinker<'_, '_> {
    /// Compiles conditions that no author wrote, so that they raise no warning.
    pub(super) fn quietly<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_quiet, true);
        let result = compile(self);
        self.is_quiet = outer;
        result
    }

    /// Whether the condition being compiled is one that the author of this rule wrote.
    pub(super) fn reports_conditions(&self) -> bool {
        !self.is_quiet && self.lookup_depth == 0
    }

    pub(super) fn fresh(&mut self, name: &str) -> Var {
        self.linker.supply.fresh(name)
    }

    pub(super) fn variable(&mut self, var: &Var) -> Variable {
        self.vars
            .entry(Variable(var.id))
            .or_insert_with(|| var.clone());
        Variable(var.id)
    }

    pub(super) fn atom(&mut self, atom: &logic::Atom) -> Atom {
        Atom {
            relation: self.linker.name(&atom.predicate),
            arguments: atom.args.iter().map(|it| self.term(it)).collect(),
        }
    }

    /// An atom of a body. Its predicate is noted, so that it gets its projections.
    pub(super) fn tested_atom(&mut self, atom: &logic::Atom) -> Atom {
        let site = self.reports_conditions().then_some(Site {
            place: self.word_place,
            ..self.site
        });
        let first = self
            .linker
            .tested
            .entry(atom.predicate.clone())
            .or_default();
        *first = first.or(site);
        self.atom(atom)
    }

    /// An atom of a new helper relation.
    pub(super) fn helper_atom(&mut self, kind: HelperKind, arguments: &[Variable]) -> Atom {
        Atom {
            relation: self.linker.new_helper(kind, self.site),
            arguments: arguments.iter().copied().map(Term::Variable).collect(),
        }
    }

    pub(super) fn push_rule(&mut self, head: Atom, body: &Body, cites: Option<Site>) {
        let compiled = self.compiled(head, body, cites);
        self.linker.rules.push(compiled);
    }

    /// Numbers the variables from 0, and names them.
    pub(super) fn compiled(&self, mut head: Atom, body: &Body, cites: Option<Site>) -> Compiled {
        let mut literals: Vec<Literal> = body.items.iter().map(|it| it.literal.clone()).collect();
        let mut non_witnesses = Vec::new();
        for literal in &literals {
            if let Literal::Test {
                test,
                negated: false,
                operand,
            } = literal
                && matches!(
                    test,
                    Test::Named | Test::Group | Test::Ordered | Test::Symbol
                )
            {
                non_witnesses.extend(operand.variable());
            }
        }
        let mut seen =
            IndexSet::<Variable, FxBuildHasher>::from_iter(self.parameters.iter().copied());
        let mut renumber = |it: &mut Variable| *it = Variable(seen.insert_full(*it).0 as u32);
        visit_terms(&mut head.arguments, &mut renumber);
        literals
            .iter_mut()
            .for_each(|it| visit_literal(it, &mut renumber));

        let marked = |is_marked: &dyn Fn(&Variable) -> bool| {
            let numbered = seen.iter().zip(0..).filter(|it| is_marked(it.0));
            numbered.map(|it| Variable(it.1)).collect()
        };
        let vars: Vec<Var> = seen.iter().map(|it| self.vars[it].clone()).collect();
        let reads = |relation: &_| {
            literals
                .iter()
                .flat_map(Literal::atoms)
                .any(|it| it.relation == *relation)
        };
        let lookups = self.values.lookups(&seen, reads);
        let mut taken = FxHashSet::default();
        let origin = cites.unwrap_or(self.site).origin();
        Compiled {
            rule: Rule {
                head,
                body: literals,
                variables: vars
                    .iter()
                    .map(|it| unused_name(it, &mut taken).into())
                    .collect(),
                origin,
            },
            steps: body.items.iter().map(|it| it.step.clone()).collect(),
            vars,
            reads: self.values.numbered(&seen),
            lookups,
            cites,
            is_copy: false,
            reads_only_facts: false,
            makers: None,
            assumes: body.items.iter().any(|it| it.assumes),
            witnesses: marked(&|it| self.witnesses.contains(it)),
            non_witnesses: marked(&|it| {
                self.non_witnesses.contains(it) || non_witnesses.contains(it)
            }),
        }
    }
}

fn visit_terms(terms: &mut [Term], visit: &mut impl FnMut(&mut Variable)) {
    for term in terms {
        if let Term::Variable(variable) = term {
            visit(variable);
        }
    }
}

fn visit_expression(expression: &mut Expression, visit: &mut impl FnMut(&mut Variable)) {
    match expression {
        Expression::Term(term) => visit_terms(std::slice::from_mut(term), visit),
        Expression::Apply(_, arguments) => arguments
            .iter_mut()
            .for_each(|it| visit_expression(it, visit)),
    }
}

pub fn visit_literal(literal: &mut Literal, visit: &mut impl FnMut(&mut Variable)) {
    match literal {
        Literal::Holds(atom) | Literal::Absent(atom) => visit_terms(&mut atom.arguments, visit),
        Literal::Compare(left, _, right) => {
            visit_expression(left, visit);
            visit_expression(right, visit);
        }
        Literal::Test { operand, .. } => visit_expression(operand, visit),
        Literal::Element {
            element,
            collection,
            ..
        } => {
            visit_terms(std::slice::from_mut(element), visit);
            visit_expression(collection, visit);
        }
        Literal::Aggregate(aggregate) => {
            visit(&mut aggregate.result);
            aggregate
                .body
                .iter_mut()
                .for_each(|it| visit_literal(it, visit));
            aggregate
                .target
                .iter_mut()
                .for_each(|it| visit_expression(it, visit));
        }
    }
}

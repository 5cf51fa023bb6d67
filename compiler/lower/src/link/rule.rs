//! A finished rule, with what proofs and the may-derive graph need to know of it.

use acec_engine::{Atom, Expression, Literal, Rule, Symbol, Term, Test, Variable};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Linker;
use super::body::Body;
use super::goal::{Role, Step};
use super::names::identifier;
use crate::logic::Var;
use crate::problem::Site;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub rule: Rule,
    /// One per literal of the body.
    pub steps: Vec<Step>,
    /// What each variable of the rule stands for. Empty for a rule of a Datalog block.
    pub vars: Vec<Var>,
    /// The sentence that a proof names for this step.
    pub cites: Option<Site>,
    /// Whether it only moves rows between two relations that mean the same.
    pub is_copy: bool,
    /// Whether it tests "not provably", "every", an upper bound or a total.
    pub assumes: bool,
    /// Whether other rules take over all that its one atom does not have as a stated fact.
    pub(crate) reads_only_facts: bool,
    pub(crate) witnesses: Vec<Variable>,
    pub(crate) non_witnesses: Vec<Variable>,
}

impl Compiled {
    /// A rule that comes from no English.
    pub(crate) fn plain(rule: Rule, cites: Option<Site>) -> Self {
        fn step(literal: &Literal) -> Step {
            match literal {
                Literal::Aggregate(it) => Step {
                    role: Role::Through,
                    inner: it.body.iter().map(step).collect(),
                },
                _ => Step {
                    role: Role::Through,
                    inner: Vec::new(),
                },
            }
        }
        Self {
            steps: rule.body.iter().map(step).collect(),
            assumes: rule.dependencies().iter().any(|(_, is_strict)| *is_strict),
            rule,
            vars: Vec::new(),
            cites,
            is_copy: false,
            reads_only_facts: false,
            witnesses: Vec::new(),
            non_witnesses: Vec::new(),
        }
    }

    pub(crate) fn copy(to: Symbol, from: Symbol, arity: usize) -> Self {
        let arguments = Vec::from_iter((0..arity as u32).map(|it| Term::Variable(Variable(it))));
        let rule = Rule {
            head: Atom {
                relation: to,
                arguments: arguments.clone(),
            },
            body: vec![Literal::Holds(Atom {
                relation: from,
                arguments,
            })],
            variables: (1..=arity).map(|it| format!("X{it}").into()).collect(),
            origin: Site::default().origin(),
        };
        Self {
            is_copy: true,
            ..Self::plain(rule, None)
        }
    }
}

impl Linker<'_> {
    pub(super) fn push_rule(&mut self, head: Atom, body: &Body, cites: Option<Site>) {
        let compiled = self.compiled(head, body, cites);
        self.rules.push(compiled);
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
        let origin = cites.unwrap_or(self.site).origin();
        Compiled {
            rule: Rule {
                head,
                body: literals,
                variables: variable_names(&vars),
                origin,
            },
            steps: body.items.iter().map(|it| it.step.clone()).collect(),
            vars,
            cites,
            is_copy: false,
            reads_only_facts: false,
            assumes: body.items.iter().any(|it| it.assumes),
            witnesses: marked(&|it| self.witnesses.contains(it)),
            non_witnesses: marked(&|it| {
                self.non_witnesses.contains(it) || non_witnesses.contains(it)
            }),
        }
    }
}

fn variable_names(vars: &[Var]) -> Vec<Symbol> {
    let mut taken = FxHashSet::default();
    let name = |var: &Var| {
        let word = identifier(&var.name.0);
        let mut letters = word.chars();
        let initial = letters.next().unwrap_or('X').to_uppercase();
        let wish: String = initial.chain(letters).collect();
        let numbered = (2..).map(|number| format!("{wish}{number}"));
        let mut candidates = [wish.clone()].into_iter().chain(numbered);
        candidates
            .find(|it| taken.insert(it.clone()))
            .expect("numbers never run out")
            .into()
    };
    vars.iter().map(name).collect()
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

fn visit_literal(literal: &mut Literal, visit: &mut impl FnMut(&mut Variable)) {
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

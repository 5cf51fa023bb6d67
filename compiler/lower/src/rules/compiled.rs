//! A finished rule, with what proofs and the may-derive graph need to know of it.

use std::sync::Arc;

use acec_engine::{Atom, Literal, Rule, Symbol, Term, Variable};

use super::Makers;
use crate::logic::{Part, Var, Word};
use crate::problem::Site;

#[derive(Clone, Debug)]
pub struct Compiled {
    pub rule: Rule,
    /// One per literal of the body.
    pub steps: Vec<StepPlan>,
    /// What each variable of the rule stands for. Empty for a rule of a Datalog block.
    pub vars: Vec<Var>,
    /// The word and arguments of each atom that reads the value of an attribute.
    pub(crate) reads: Vec<(Word, Vec<Term>)>,
    pub(crate) lookups: Vec<Lookup>,
    /// The sentence that a proof names for this step.
    pub cites: Option<Site>,
    /// Whether it only moves rows between two relations that mean the same.
    pub is_copy: bool,
    /// Whether it tests "not provably", "every", an upper bound or a total.
    pub assumes: bool,
    /// Whether the rule matters only for stated facts, because `order::unfold` has added a copy of
    /// it for everything that other rules can derive for its one atom.
    pub(crate) reads_only_facts: bool,
    /// The variables whose value is always a witness.
    pub(crate) witnesses: Vec<Variable>,
    /// The variables whose value is never a witness.
    pub(crate) non_witnesses: Vec<Variable>,
    /// `None` except while `order` tells witnesses apart.
    pub(crate) makers: Option<Makers>,
}

/// A read of a value on a day, or of a rate that may be given for another period.
#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    /// The relation whose rules try each way in which the value may be given.
    pub helper: Symbol,
    /// The fact that would give it.
    pub fact: Atom,
}

impl Compiled {
    /// A rule that comes from no English.
    pub(crate) fn plain(rule: Rule, cites: Option<Site>) -> Self {
        fn step(literal: &Literal) -> StepPlan {
            match literal {
                Literal::Aggregate(it) => StepPlan {
                    role: ProofRole::Through,
                    inner: it.body.iter().map(step).collect(),
                    is_repeat: false,
                },
                Literal::Holds(_)
                | Literal::Absent(_)
                | Literal::Compare(..)
                | Literal::Test { .. }
                | Literal::Element { .. } => StepPlan {
                    role: ProofRole::Through,
                    ..StepPlan::default()
                },
            }
        }
        Self {
            steps: rule.body.iter().map(step).collect(),
            assumes: rule.dependencies().iter().any(|(_, is_strict)| *is_strict),
            rule,
            vars: Vec::new(),
            reads: Vec::new(),
            lookups: Vec::new(),
            cites,
            is_copy: false,
            reads_only_facts: false,
            witnesses: Vec::new(),
            non_witnesses: Vec::new(),
            makers: None,
        }
    }

    /// The rule that gives `to` every row of `from`.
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

/// What a literal contributes to a proof.
#[derive(Clone, Debug, Default)]
pub enum ProofRole {
    /// Nothing: it is a guard, or repeats an outer condition.
    #[default]
    Silent,
    /// The proof of its atom.
    Through,
    /// The side of this "or" that held.
    Side(Arc<Part>),
    /// A step of its own that words this part, with the literal's matches as its reasons.
    Shown(Arc<Part>),
    /// Nothing. It tests whether the witnesses of this maker are needed.
    WitnessTest(Symbol),
}

/// How a proof words one literal of a rule.
#[derive(Clone, Debug, Default)]
pub struct StepPlan {
    pub role: ProofRole,
    /// For an aggregate, a step per literal of its body.
    pub inner: Vec<StepPlan>,
    /// Whether a helper's rule has it from the rule around, only to give a variable its range.
    pub(crate) is_repeat: bool,
}

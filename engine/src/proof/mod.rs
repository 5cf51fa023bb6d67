//! Looking into a computed model: the matches of a body, and the proofs of a fact.
//!
//! Both follow indexes a row at a time and change nothing, so their cost is that of the question.

mod heights;
mod matcher;
mod plan;
mod prover;

use std::sync::Arc;

pub use matcher::{Matches, matches, search, try_search};
pub use prover::{prove, sketch_proof, try_prove};

use crate::program::{Origin, Rule};
use crate::value::{Symbol, Value};

/// A value for some variables, indexed by `Variable`.
pub type Bindings = Vec<Option<Value>>;

/// A proof of least height. It is flat, and each fact has one step however often it is used, so
/// neither depth nor sharing makes it costly.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The first step is the conclusion.
    pub steps: Vec<Step>,
}

/// An index into `Proof::steps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StepId(pub usize);

#[derive(Clone, Debug)]
pub struct Step {
    pub relation: Symbol,
    pub row: Vec<Value>,
    /// 0 if stated, else one more than the highest step that it rests on.
    pub height: usize,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub enum Reason {
    Stated(Origin),
    Derived {
        rule: Arc<Rule>,
        instance: Instance,
    },
    /// Derived in some way. Only `sketch_proof` gives this.
    Unexplored,
}

/// One way in which a body holds.
#[derive(Clone, Debug)]
pub struct Instance {
    pub bindings: Bindings,
    /// One per literal of the body, in its order.
    pub premises: Vec<Premise>,
}

#[derive(Clone, Debug)]
pub enum Premise {
    Fact(StepId),
    /// No row matches this pattern, in which `None` is any value.
    Absent(Vec<Option<Value>>),
    /// A comparison, test or membership, which the bindings show.
    Computed,
    /// The matches of the aggregate's body. A count that is only tested against lower bounds has
    /// just as many as reach them, and its result is bound to that number.
    Aggregate(Vec<Instance>),
}

impl Proof {
    pub fn conclusion(&self) -> &Step {
        &self.steps[0]
    }

    pub fn step(&self, id: StepId) -> &Step {
        &self.steps[id.0]
    }
}

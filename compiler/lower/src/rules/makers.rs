//! Whose witnesses the variables of a rule can hold.

use std::sync::Arc;

use acec_engine::Variable;
use rustc_hash::FxHashMap;

/// The witnesses that one indefinite of one conclusion brings in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MakerId(pub u32);

/// A variable, with the index of the aggregate in which it stands, if any.
pub type Scoped = (Option<usize>, Variable);

#[derive(Clone, Debug, Default)]
pub struct Makers {
    /// Each list is sorted. A variable with no entry holds no witness that matters.
    pub possible: Arc<FxHashMap<Scoped, Arc<[MakerId]>>>,
    /// The variables for which the rule need only derive one case: the witnesses of one maker, or
    /// all that is no witness. It may meet other values too, so what it negates or adds up must be
    /// read for those as well.
    pub cases: Vec<(Variable, Option<MakerId>)>,
}

impl Makers {
    pub fn of(&self, variable: Scoped) -> Arc<[MakerId]> {
        self.possible.get(&variable).cloned().unwrap_or_default()
    }

    pub fn case(&self, variable: Variable) -> Option<Option<MakerId>> {
        self.cases.iter().find(|it| it.0 == variable).map(|it| it.1)
    }
}

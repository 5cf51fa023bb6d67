//! What a change of policy does to its conclusions.

mod causes;
mod edits;
mod versions;

use std::path::Path;

use acec_reasoner::{Class, Error};
use serde::Serialize;

use crate::project::Inputs;
use crate::reply::Reply;
pub use causes::{Difference, Effect, differences};

#[derive(Default, Serialize)]
pub struct Differences {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Vec<Difference>>,
}

/// Compares two versions, each a file or a project's folder, over the inputs that they share.
/// `why` asks for reasons.
pub fn compare(
    [old, new]: [&Path; 2],
    shared: Inputs,
    why: bool,
    reply: &mut Reply<Differences>,
) -> Result<(), Error> {
    let (old, new) = versions::inputs_of(old, new, shared)?;
    // What is amiss in the old version is past mending, unless it stops the comparison.
    let old = old.allowing_warnings().load(&mut <Reply>::default())?;
    let new = new.load(reply)?;
    reply.diagnostics.retain(|it| it.class() != Class::Note);
    reply.body.differences = Some(differences(&old.knowledge, &new.knowledge, why)?);
    Ok(())
}

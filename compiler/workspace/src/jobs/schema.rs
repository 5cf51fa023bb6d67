//! Describing a policy and its data.

use acec_reasoner::Error;
use acec_reasoner::inspect::Schema;
use serde::Serialize;

use crate::project::Inputs;
use crate::reply::Reply;

#[derive(Default, Serialize)]
pub struct Described {
    /// `None` if the inputs were not taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schema: Option<Schema>,
}

pub fn describe(inputs: &Inputs, reply: &mut Reply<Described>) -> Result<(), Error> {
    let knowledge = inputs.load(reply)?.knowledge;
    reply.body.schema = Some(knowledge.schema()?);
    Ok(())
}

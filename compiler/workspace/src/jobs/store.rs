//! Adding to a store, and retracting from it.

use acec_reasoner::{BlockId, Change, Error, Imported, Options, Sense, Store, StoredBlock};
use serde::Serialize;

use crate::project::{Inputs, adding};
use crate::reply::Reply;

/// What a store holds, or was given.
#[derive(Default, Serialize)]
pub struct StoreContents {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Vec<StoredBlock>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported: Option<Imported>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub senses: Option<Vec<Sense>>,
}

/// Adds the inputs, all or none. `replace` first removes the blocks of the same files.
///
/// `open` is called only when the inputs have been opened, so a missing file makes no store.
pub fn add_to_store(
    inputs: &Inputs,
    replace: bool,
    open: impl FnOnce(Options) -> Result<Store, Error>,
    reply: &mut Reply<StoreContents>,
) -> Result<(), Error> {
    if !inputs.stores().is_empty() {
        let message = "a store cannot be added to a store; compile it to JSON and add that";
        return Err(Error::usage(message));
    }
    let (documents, tables) = (inputs.open_documents()?, inputs.open_tables()?);
    let store = open(inputs.options()?)?;
    let report = match replace {
        true => store.replace(adding(documents, tables))?,
        false => store.change(adding(documents, tables))?,
    };
    reply.note(report.status(), report.diagnostics());
    let mut added = store.blocks()?;
    added.retain(|block| report.blocks().contains(&block.id));
    reply.body.blocks = Some(added);
    Ok(())
}

/// Retracts what the texts among the inputs state, and removes whole blocks.
pub fn retract_from_store(
    inputs: &Inputs,
    blocks: Vec<BlockId>,
    open: impl FnOnce(Options) -> Result<Store, Error>,
    reply: &mut Reply<StoreContents>,
) -> Result<(), Error> {
    let texts = inputs.open_texts()?;
    let names_other_inputs = !inputs.tables.is_empty() || !inputs.libraries.is_empty();
    if names_other_inputs || (texts.is_empty() && blocks.is_empty()) {
        return Err(Error::usage(
            "name the files to retract, or a block with `--block`; `acec kb list` numbers them",
        ));
    }
    let documents = inputs.open_lexicons()?.into_iter().chain(texts);
    let change = documents.fold(Change::new(), Change::retract);
    let change = blocks.into_iter().fold(change, Change::remove_block);
    let report = open(inputs.options()?)?.change(change)?;
    reply.note(report.status(), report.diagnostics());
    Ok(())
}

//! `acec kb`

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use acec_reasoner::data::Table;
use acec_reasoner::{
    BlockId, Change, Document, Error, Imported, Options, Sense, Store, StoredBlock,
};
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::inputs::{STANDARD_INPUT, is_standard_input};
use crate::knowledge::{Inputs, adding};
use crate::progress::Progress;
use crate::reply::{Format, Reply};

/// The text output lists this many carriers of a label, and counts the rest.
const MAX_SENSES: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, global = true)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add files and tables, all or none. The store is made if there is none
    Add {
        store: PathBuf,
        /// First remove the blocks that have the same names
        #[arg(long)]
        replace: bool,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Retract the facts and rules that the files state, or whole blocks
    Retract {
        store: PathBuf,
        /// Remove the block with this number
        #[arg(long = "block", value_name = "N")]
        blocks: Vec<u64>,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// List the blocks
    List {
        store: PathBuf,
        /// Print the text that this block was made from instead
        #[arg(long, value_name = "N")]
        block: Option<u64>,
    },
    /// Import a Wikidata JSON dump: plain, gzip, bzip2 or zstd
    ImportWikidata {
        store: PathBuf,
        /// `-` is standard input
        dump: PathBuf,
    },
    /// List the Wikidata entities that carry a label
    Senses { store: PathBuf, label: String },
}

#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Vec<StoredBlock>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imported: Option<Imported>,
    #[serde(skip_serializing_if = "Option::is_none")]
    senses: Option<Vec<Sense>>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply = Reply::of(|reply| act(arguments.action, &console.progress(), reply));
    reply.print(arguments.format, console, write_text)
}

fn act(action: Action, progress: &Progress, reply: &mut Reply<Body>) -> Result<(), Error> {
    let open = |path| Store::open(path, Options::new());
    match action {
        Action::Add {
            store,
            replace,
            inputs,
        } => {
            let inputs = inputs.or_project()?;
            if !inputs.texts.stores().is_empty() {
                return Err(Error::usage(
                    "a store cannot be added to a store; compile it to JSON and add that",
                ));
            }
            let (documents, tables) = inputs.open()?;
            let store = Store::open_or_create(store, inputs.options(progress)?)?;
            let names = documents
                .iter()
                .map(Document::name)
                .chain(tables.iter().map(Table::name));
            let names: Vec<_> = names.filter(|_| replace).collect();
            let replaced = store
                .blocks()?
                .into_iter()
                .filter(|block| names.contains(&block.name.as_str()));
            let replaced: Vec<_> = replaced.map(|block| block.id).collect();
            let report = store.change(
                replaced
                    .into_iter()
                    .fold(adding((documents, tables)), Change::remove_block),
            )?;
            reply.note(report.status(), report.diagnostics());
            let blocks = store.blocks()?.into_iter();
            reply.body.blocks = Some(
                blocks
                    .filter(|block| report.blocks().contains(&block.id))
                    .collect(),
            );
        }
        Action::Retract {
            store,
            blocks,
            inputs,
        } => {
            let documents = inputs.texts.documents()?;
            if !inputs.data.is_empty()
                || !inputs.libraries.is_empty()
                || (documents.is_empty() && blocks.is_empty())
            {
                return Err(Error::usage(
                    "name the files to retract, or a block with `--block`; `acec kb list` numbers them",
                ));
            }
            let change = inputs
                .texts
                .lexicons()?
                .into_iter()
                .chain(documents)
                .fold(Change::new(), Change::retract);
            let change = blocks
                .into_iter()
                .map(BlockId::from)
                .fold(change, Change::remove_block);
            let report = Store::open(store, inputs.options(progress)?)?.change(change)?;
            reply.note(report.status(), report.diagnostics());
        }
        Action::List { store, block: None } => reply.body.blocks = Some(open(store)?.blocks()?),
        Action::List {
            store,
            block: Some(block),
        } => reply.body.source = Some(open(store)?.source(block.into())?),
        Action::ImportWikidata { store, dump } => {
            let (name, dump) = open_dump(&dump, progress)?;
            reply.body.imported =
                Some(Store::open_or_create(store, Options::new())?.import_wikidata(&name, dump)?);
        }
        Action::Senses { store, label } => reply.body.senses = Some(open(store)?.senses(&label)?),
    }
    Ok(())
}

fn open_dump(path: &Path, progress: &Progress) -> Result<(String, Box<dyn Read>), Error> {
    if is_standard_input(path) {
        return Ok((
            STANDARD_INPUT.to_owned(),
            Box::new(progress.reading(std::io::stdin(), None)),
        ));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| Error::unreadable(&name, cause))?;
    let size = file
        .metadata()
        .ok()
        .filter(|data| data.is_file())
        .map(|data| data.len());
    Ok((name, Box::new(progress.reading(file, size))))
}

fn write_text(body: &Body, console: &mut Console) -> std::io::Result<()> {
    for StoredBlock {
        id,
        name,
        added,
        statements,
        ..
    } in body.blocks.iter().flatten()
    {
        let noun = if *statements == 1 {
            "statement"
        } else {
            "statements"
        };
        writeln!(console, "block {id}\t{added}\t{statements} {noun}\t{name}")?;
    }
    if let Some(source) = &body.source {
        writeln!(console, "{}", source.trim_end())?;
    }
    if let Some(Imported {
        block,
        entities,
        claims,
        other_claims,
        ..
    }) = body.imported
    {
        writeln!(
            console,
            "block {block}: {entities} entities and {claims} claims; {other_claims} claims with no item as their value were left out"
        )?;
    }
    let senses = body.senses.as_deref().unwrap_or_default();
    for Sense {
        id, label, class, ..
    } in senses.iter().take(MAX_SENSES)
    {
        writeln!(
            console,
            "{id}\t{label}\t{}",
            class.as_deref().unwrap_or_default()
        )?;
    }
    if senses.len() > MAX_SENSES {
        writeln!(console, "and {} more", senses.len() - MAX_SENSES)?;
    }
    Ok(())
}

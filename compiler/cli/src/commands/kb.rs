//! `acec kb`

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use acec_reasoner::{BlockId, Error, Imported, Options, Sense, Store, StoredBlock};
use acec_workspace::Reply;
use acec_workspace::jobs::{StoreContents, add_to_store, retract_from_store};

use crate::console::{Console, Ending};
use crate::disk::{STANDARD_INPUT, is_standard_input};
use crate::flags::{Format, InputFlags};
use crate::progress::Progress;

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
        /// First remove the blocks that came from the same files
        #[arg(long)]
        replace: bool,
        #[command(flatten)]
        inputs: InputFlags,
    },
    /// Retract the facts and rules that the files state, or whole blocks
    Retract {
        store: PathBuf,
        /// Remove the block with this number
        #[arg(long = "block", value_name = "N")]
        blocks: Vec<u64>,
        #[command(flatten)]
        inputs: InputFlags,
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

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply = Reply::of(|reply| act(arguments.action, console, reply));
    console.print(&reply, arguments.format, write_text)
}

fn act(
    action: Action,
    console: &mut Console,
    reply: &mut Reply<StoreContents>,
) -> Result<(), Error> {
    let open = |path| Store::open(path, Options::new());
    match action {
        Action::Add {
            store,
            replace,
            inputs,
        } => {
            let inputs = inputs.inputs(console)?.or_project()?;
            let mut before = Vec::new();
            let open_or_create = |options| {
                let store = Store::open_or_create(&store, options)?;
                if replace {
                    before = store.blocks()?;
                }
                Ok(store)
            };
            add_to_store(&inputs, replace, open_or_create, reply)?;
            if !before.is_empty() {
                report_removed(&before, &open(store)?.blocks()?, console);
            }
        }
        Action::Retract {
            store,
            blocks,
            inputs,
        } => {
            let (inputs, blocks) = (
                inputs.inputs(console)?,
                blocks.into_iter().map(BlockId::from),
            );
            retract_from_store(
                &inputs,
                blocks.collect(),
                |options| Store::open(store, options),
                reply,
            )?;
        }
        Action::List { store, block: None } => reply.body.blocks = Some(open(store)?.blocks()?),
        Action::List {
            store,
            block: Some(block),
        } => reply.body.source = Some(open(store)?.source(block.into())?),
        Action::ImportWikidata { store, dump } => {
            let (name, dump) = open_dump(&dump, &console.progress())?;
            reply.body.imported =
                Some(Store::open_or_create(store, Options::new())?.import_wikidata(&name, dump)?);
        }
        Action::Senses { store, label } => reply.body.senses = Some(open(store)?.senses(&label)?),
    }
    Ok(())
}

fn report_removed(before: &[StoredBlock], after: &[StoredBlock], console: &mut Console) {
    for block in before
        .iter()
        .filter(|old| after.iter().all(|it| it.id != old.id))
    {
        let (id, name, size) = (block.id, &block.name, statements(block.statements));
        console.remark(&format!("Removed block {id}, which had {size} of {name}."));
    }
}

fn statements(count: u64) -> String {
    format!("{count} statement{}", if count == 1 { "" } else { "s" })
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

fn write_text(body: &StoreContents, console: &mut Console) -> std::io::Result<()> {
    for StoredBlock {
        id,
        name,
        added,
        statements: count,
        ..
    } in body.blocks.iter().flatten()
    {
        let size = statements(*count);
        writeln!(console, "block {id}\t{added}\t{size}\t{name}")?;
    }
    if let Some(source) = &body.source {
        writeln!(console.verbatim(), "{}", source.trim_end())?;
    }
    if let Some(Imported {
        block,
        entities,
        claims,
        other_claims,
        outranked_claims,
        ..
    }) = body.imported
    {
        writeln!(
            console,
            "block {block}: {entities} entities and {claims} claims; {other_claims} claims with no item as their value and {outranked_claims} of a lower rank were left out"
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

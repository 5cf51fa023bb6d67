//! `acec completions` and `acec man`

use std::io::Write;
use std::path::PathBuf;

use acec_reasoner::{Error, Status};
use clap::CommandFactory;

use crate::console::{Console, Ending};

#[derive(clap::Args)]
pub struct CompletionsArguments {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct ManArguments {
    /// Write a page for each command into this folder, rather than print the main page
    folder: Option<PathBuf>,
}

pub fn completions(arguments: CompletionsArguments, console: &mut Console) -> Ending {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut super::CommandLine::command(),
        "acec",
        &mut script,
    );
    console.write_all(&script)?;
    Ok(Status::Accepted)
}

pub fn man(arguments: ManArguments, console: &mut Console) -> Ending {
    let command = super::CommandLine::command();
    match arguments.folder {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .map_err(|cause| Error::unwritable(&folder.display().to_string(), cause))?,
        None => clap_mangen::Man::new(command).render(console)?,
    }
    Ok(Status::Accepted)
}

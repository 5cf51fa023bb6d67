//! The `acec` command.

#[cfg(feature = "mimalloc")]
mod allocator;
mod batch;
mod commands;
mod console;
mod drawing;
mod inputs;
mod knowledge;
#[cfg(feature = "lsp")]
mod lsp;
mod progress;
mod project;
mod prompt;
mod render;
mod reply;
mod spreadsheet;
mod stats;
mod tables;
mod testing;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::console::Console;

/// Answer English questions over rules written in Attempto Controlled English.
#[derive(Parser)]
#[command(name = "acec", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut console = Console::new();
    let ending = command.run(&mut console);
    console.finish(ending)
}

//! The `acec` command.

#[cfg(feature = "mimalloc")]
mod allocator;
mod commands;
mod console;
mod disk;
mod flags;
#[cfg(feature = "lsp")]
mod lsp;
mod progress;
mod prompt;
mod render;
mod stats;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::CommandLine;
use crate::console::Console;

fn main() -> ExitCode {
    let command = CommandLine::parse().command;
    let mut console = Console::new();
    let ending = command.run(&mut console);
    console.finish(ending)
}

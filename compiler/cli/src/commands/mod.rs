//! The subcommands. Each module has its `Arguments` and a `run`.

mod explain;
mod parse;
mod run;

use crate::console::{Console, Ending};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the DRS of a text
    Parse(parse::Arguments),
    /// Say a text back, unambiguously
    Paraphrase(parse::ParaphraseArguments),
    /// Run plain Datalog, as Soufflé does
    Run(run::Arguments),
    /// Say what a diagnostic id or construct id means
    Explain(explain::Arguments),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Ending {
        match self {
            Self::Parse(arguments) => parse::run(arguments, console),
            Self::Paraphrase(arguments) => parse::paraphrase(arguments, console),
            Self::Run(arguments) => run::run(arguments, console),
            Self::Explain(arguments) => explain::run(arguments, console),
        }
    }
}

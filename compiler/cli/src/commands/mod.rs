//! The subcommands. Each module has its `Arguments` and a `run`.

mod check;
mod compile;
mod explain;
#[cfg(feature = "store")]
mod kb;
mod parse;
mod query;
mod repl;
mod run;

use crate::console::{Console, Ending};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Answer the questions in the files, then each -q
    Query(query::Arguments),
    /// Report errors, warnings and contradictions
    Check(check::Arguments),
    /// Print the program, each rule under its sentence
    Compile(compile::Arguments),
    /// Enter sentences and questions one by one
    Repl(repl::Arguments),
    /// Keep a knowledge base in a file
    #[cfg(feature = "store")]
    Kb(kb::Arguments),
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
            Self::Query(arguments) => query::run(arguments, console),
            Self::Check(arguments) => check::run(arguments, console),
            Self::Compile(arguments) => compile::run(arguments, console),
            Self::Repl(arguments) => repl::run(arguments, console),
            #[cfg(feature = "store")]
            Self::Kb(arguments) => kb::run(arguments, console),
            Self::Parse(arguments) => parse::run(arguments, console),
            Self::Paraphrase(arguments) => parse::paraphrase(arguments, console),
            Self::Run(arguments) => run::run(arguments, console),
            Self::Explain(arguments) => explain::run(arguments, console),
        }
    }
}

//! The subcommands. Each module has its `Arguments` and a `run`.

mod check;
mod compile;
mod decide;
mod diff;
mod explain;
mod graph;
mod init;
mod interview;
#[cfg(feature = "store")]
mod kb;
mod licenses;
mod parse;
mod query;
mod repl;
mod run;
mod schema;
mod shell;
mod test;

use acec_workspace::protocol::Handler;

use crate::console::{Console, Ending};

/// Answer English questions over rules written in Attempto Controlled English.
#[derive(clap::Parser)]
#[command(name = "acec", version)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Answer the questions in the files, then each -q
    Query(query::Arguments),
    /// Write a row of decisions for each thing of a kind
    Decide(decide::Arguments),
    /// Ask for what a question still needs, and decide it
    Interview(interview::Arguments),
    /// Report errors, warnings and contradictions
    Check(check::Arguments),
    /// Check the answers that NAME.test.ace files expect
    Test(test::Arguments),
    /// List the conclusions that a change of policy gains and loses
    Diff(diff::Arguments),
    /// Draw which rule feeds which, or a proof
    Graph(graph::Arguments),
    /// Print the kinds, the inputs and the sorts of their values
    Schema(schema::Arguments),
    /// Start a project with a policy, data and tests
    Init(init::Arguments),
    /// Print the program, each rule under its sentence
    Compile(compile::Arguments),
    /// Enter sentences and questions one by one
    Repl(repl::Arguments),
    /// Change and question one knowledge base in JSON Lines
    Session,
    /// Keep a knowledge base in a file
    #[cfg(feature = "store")]
    Kb(kb::Arguments),
    /// Serve an editor through the Language Server Protocol
    #[cfg(feature = "lsp")]
    Lsp(crate::lsp::Arguments),
    /// Print the DRS of a text
    Parse(parse::Arguments),
    /// Say a text back, unambiguously
    Paraphrase(parse::ParaphraseArguments),
    /// Run plain Datalog, as Soufflé does
    Run(run::Arguments),
    /// Say what a diagnostic id or construct id means
    Explain(explain::Arguments),
    /// Print a shell's completion script
    Completions(shell::CompletionsArguments),
    /// Print the man page
    Man(shell::ManArguments),
    /// Print the licences of acec and of the word data in it
    Licenses,
}

impl Command {
    pub fn run(self, console: &mut Console) -> Ending {
        match self {
            Self::Query(arguments) => query::run(arguments, console),
            Self::Decide(arguments) => decide::run(arguments, console),
            Self::Interview(arguments) => interview::run(arguments, console),
            Self::Check(arguments) => check::run(arguments, console),
            Self::Test(arguments) => test::run(arguments, console),
            Self::Diff(arguments) => diff::run(arguments, console),
            Self::Graph(arguments) => graph::run(arguments, console),
            Self::Schema(arguments) => schema::run(arguments, console),
            Self::Init(arguments) => init::run(arguments, console),
            Self::Compile(arguments) => compile::run(arguments, console),
            Self::Repl(arguments) => repl::run(arguments, console),
            Self::Session => console.serve(Handler::session(crate::disk::host())?),
            #[cfg(feature = "store")]
            Self::Kb(arguments) => kb::run(arguments, console),
            #[cfg(feature = "lsp")]
            Self::Lsp(arguments) => crate::lsp::run(arguments),
            Self::Parse(arguments) => parse::run(arguments, console),
            Self::Paraphrase(arguments) => parse::paraphrase(arguments, console),
            Self::Run(arguments) => run::run(arguments, console),
            Self::Explain(arguments) => explain::run(arguments, console),
            Self::Completions(arguments) => shell::completions(arguments, console),
            Self::Man(arguments) => shell::man(arguments, console),
            Self::Licenses => licenses::run(console),
        }
    }
}

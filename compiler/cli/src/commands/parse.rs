//! `acec parse` and `acec paraphrase`

use acec_workspace::Reply;
use acec_workspace::jobs::Showing;
use acec_workspace::protocol::Handler;

use crate::console::{Console, Ending};
use crate::flags::{Format, TextFlags};

#[derive(clap::Args)]
pub struct Arguments {
    /// How to print the DRS
    #[arg(long, value_enum, default_value_t)]
    format: Notation,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub struct ParaphraseArguments {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
struct Input {
    /// Reply to each line of JSON on standard input with a line of JSON
    #[arg(long, conflicts_with = "files")]
    batch: bool,
    #[command(flatten)]
    texts: TextFlags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Notation {
    /// APE's notation
    #[default]
    #[value(alias = "text")]
    Drs,
    /// A condition on each line
    Pretty,
    /// APE's notation and the diagnostics, in one object
    Json,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let (format, showing) = match (arguments.format, arguments.input.batch) {
        (Notation::Json, _) | (_, true) => (Format::Json, Showing::Drs),
        (Notation::Drs, false) => (Format::Text, Showing::Drs),
        (Notation::Pretty, false) => (Format::Text, Showing::PrettyDrs),
    };
    show(arguments.input, format, showing, console)
}

pub fn paraphrase(arguments: ParaphraseArguments, console: &mut Console) -> Ending {
    show(
        arguments.input,
        arguments.format,
        Showing::Paraphrase,
        console,
    )
}

fn show(input: Input, format: Format, showing: Showing, console: &mut Console) -> Ending {
    let inputs = input.texts.inputs(console);
    if input.batch {
        return console.serve(Handler::read(&inputs, showing)?);
    }
    let reply = Reply::of(|reply| showing.read_all(&inputs.or_project()?, reply));
    console.print(&reply, format, |body, console| {
        let mut parts = body.drs.iter().chain(&body.paraphrase);
        parts.try_for_each(|part| writeln!(console.verbatim(), "{part}"))
    })
}

//! `acec schema`

use std::io::Write;

use acec_workspace::Reply;
use acec_workspace::jobs::describe;

use crate::console::{Console, Ending};
use crate::flags::{Format, InputFlags};

#[derive(clap::Args)]
pub struct Arguments {
    /// How to print the schema
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: InputFlags,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply =
        Reply::of(|reply| describe(&arguments.inputs.inputs(console)?.or_project()?, reply));
    console.print(&reply, arguments.format, |body, console| {
        (body.schema.iter()).try_for_each(|schema| write!(console, "{schema}"))
    })
}

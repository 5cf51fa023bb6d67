//! `acec compile`

use std::path::PathBuf;

use acec_reasoner::Notation;
use acec_workspace::Reply;
use acec_workspace::jobs::Compiled;

use crate::console::{Console, Ending};
use crate::disk::{is_standard_input, protect, write_file};
use crate::flags::{Format, InputFlags};

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the program to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The notation [default: what OUT's extension names, or else datalog]
    #[arg(long, value_enum)]
    emit: Option<Emit>,
    /// With json, the program and the diagnostics are in one object
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    /// For `acec run`
    Datalog,
    /// For clingo
    Asp,
    /// A compiled program, which `acec query` loads without parsing English
    Json,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let output = arguments.output.filter(|path| !is_standard_input(path));
    let extension = output.as_ref().and_then(|path| path.extension()?.to_str());
    let notation = match (arguments.emit, extension) {
        (Some(Emit::Json), _) | (None, Some("json")) => Notation::Json,
        (Some(Emit::Asp), _) | (None, Some("lp" | "asp")) => Notation::Asp,
        (Some(Emit::Datalog) | None, _) => Notation::Datalog,
    };
    let reply = Reply::<Compiled>::of(|reply| {
        let inputs = arguments.inputs.inputs(console)?.or_project()?;
        output
            .iter()
            .try_for_each(|path| protect(path, &inputs, &[]))?;
        let program = inputs.load(reply)?.knowledge.emit(notation)?;
        match &output {
            Some(path) => write_file(path, &program)?,
            None => reply.body.program = Some(program),
        }
        Ok(())
    });
    console.print(&reply, arguments.format, |body, console| {
        write!(
            console.verbatim(),
            "{}",
            body.program.as_deref().unwrap_or_default()
        )
    })
}

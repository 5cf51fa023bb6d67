//! `acec compile`

use std::io::Write;
use std::path::PathBuf;

use acec_reasoner::Notation;
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::inputs::{is_standard_input, write_file};
use crate::knowledge::Inputs;
use crate::reply::{Format, Reply};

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
    inputs: Inputs,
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

#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<String>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let output = arguments.output.filter(|path| !is_standard_input(path));
    let extension = output.as_ref().and_then(|path| path.extension()?.to_str());
    let notation = match (arguments.emit, extension) {
        (Some(Emit::Json), _) | (None, Some("json")) => Notation::Json,
        (Some(Emit::Asp), _) | (None, Some("lp" | "asp")) => Notation::Asp,
        (Some(Emit::Datalog) | None, _) => Notation::Datalog,
    };
    let reply = Reply::<Body>::of(|reply| {
        let inputs = arguments.inputs.or_project()?;
        output
            .iter()
            .try_for_each(|path| inputs.texts.protect(path))?;
        let program = inputs
            .load(&console.progress(), reply)?
            .knowledge
            .emit(notation)?;
        match &output {
            Some(path) => write_file(path, &program)?,
            None => reply.body.program = Some(program),
        }
        Ok(())
    });
    reply.print(arguments.format, console, |body, console| {
        write!(console, "{}", body.program.as_deref().unwrap_or_default())
    })
}

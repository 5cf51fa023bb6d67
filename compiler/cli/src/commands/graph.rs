//! `acec graph`

use std::io::Write;

use acec_workspace::Reply;
use acec_workspace::formats::Drawing;

use crate::console::{Console, Ending};
use crate::flags::InputFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// Draw the proof of this question's answer, or why there is none
    #[arg(short, long)]
    question: Option<String>,
    /// The notation to draw in
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: InputFlags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "graphviz")]
    Dot,
    Mermaid,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let mut reply = <Reply>::default();
    let inputs = arguments.inputs.inputs(console)?.or_project()?;
    let knowledge = inputs.load(&mut reply)?.knowledge;
    console.report(&reply.diagnostics);
    let drawing = match arguments.question {
        Some(question) => {
            let answer = knowledge.why(&question)?;
            console.report(answer.diagnostics());
            Drawing::of_reasons(answer.reasons())
        }
        None => Drawing::of_graph(knowledge.graph()?),
    };
    match arguments.format {
        Format::Dot => writeln!(console, "{}", drawing.graphviz())?,
        Format::Mermaid => writeln!(console, "{}", drawing.mermaid())?,
    }
    Ok(reply.status)
}

//! `acec query`

use std::io::{self, Write};

use acec_reasoner::{Answer, Error};
use acec_workspace::Reply;
use acec_workspace::formats::spreadsheet;
use acec_workspace::jobs::{Answers, Asking};
use acec_workspace::protocol::Handler;

use crate::console::{Console, Ending};
use crate::flags::{self, InputFlags};
use crate::stats;

#[derive(clap::Args)]
pub struct Arguments {
    /// A question to answer after those in the files
    #[arg(short, long = "question", value_name = "QUESTION")]
    questions: Vec<String>,
    /// Give the proof of each answer, or say why there is none
    #[arg(long)]
    why: bool,
    /// Give each answer as a paragraph, with the clauses and values that decided it
    #[arg(long)]
    summary: bool,
    /// Give the work counters and the costliest sentences
    #[arg(long)]
    stats: bool,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Reply to each line of JSON on standard input with a line of JSON
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    inputs: InputFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let inputs = arguments.inputs.inputs(console);
    let asking = Asking {
        questions: arguments.questions,
        why: arguments.why,
        summary: arguments.summary,
        stats: arguments.stats,
        values_only: arguments.format == Format::Csv && !arguments.batch,
    };
    if arguments.batch {
        // Each request starts from the command's own files and lexicons.
        let mut start = <Reply>::default();
        let mut inputs = inputs?;
        // A project is loaded if it is named, but none is looked for.
        if !inputs.files.is_empty() {
            inputs = inputs.with_any_project()?;
        }
        let base = inputs.load(&mut start)?.knowledge;
        console.report(&start.diagnostics);
        return console.serve(Handler::query(base, start.status, asking));
    }
    if arguments.why && arguments.format == Format::Csv {
        return Err(Error::usage("CSV has no place for the proofs of `--why`").into());
    }
    if arguments.summary && arguments.format == Format::Csv {
        return Err(Error::usage("CSV has no place for the paragraphs of `--summary`").into());
    }
    let reply = Reply::of(|reply| {
        let mut loaded = inputs?.or_project()?.load(reply)?;
        let answered = asking.answer_all(&mut loaded, reply);
        // Freeing a large model takes time, and the process is about to end.
        std::mem::forget(loaded);
        answered
    });
    let status = match arguments.format {
        Format::Text => console.print(&reply, flags::Format::Text, write_text)?,
        Format::Csv => console.print(&reply, flags::Format::Text, write_csv)?,
        Format::Json => console.print(&reply, flags::Format::Json, write_text)?,
    };
    let answers = reply.body.answers.iter();
    Ok(answers.fold(status, |status, asked| status.and(asked.status)))
}

fn write_text(body: &Answers, console: &mut Console) -> io::Result<()> {
    let mut separator = "";
    for asked in &body.answers {
        if let Some(answer) = asked.answer() {
            write!(console, "{}", std::mem::replace(&mut separator, "\n"))?;
            // One answer needs no heading.
            if body.answers.len() > 1 {
                writeln!(console, "> {}", asked.question)?;
            }
            match &asked.summary {
                Some(summary) => writeln!(console, "{summary}")?,
                None => writeln!(console, "{answer}")?,
            }
            write_reasons(answer, console)?;
        }
        console.report(asked.diagnostics());
    }
    write_stats(body, console);
    Ok(())
}

pub fn write_answer(answer: &Answer, console: &mut Console) -> io::Result<()> {
    writeln!(console, "{answer}")?;
    write_reasons(answer, console)
}

fn write_reasons(answer: &Answer, console: &mut Console) -> io::Result<()> {
    answer
        .reasons()
        .iter()
        .try_for_each(|reason| writeln!(console, "\n{reason}"))
}

fn write_csv(body: &Answers, console: &mut Console) -> io::Result<()> {
    body.answers
        .iter()
        .for_each(|asked| console.report(asked.diagnostics()));
    let answers = body
        .answers
        .iter()
        .filter_map(|asked| Some((asked.question.as_str(), asked.answer()?)));
    spreadsheet::write_csv(&answers.collect::<Vec<_>>(), console.verbatim())?;
    write_stats(body, console);
    Ok(())
}

fn write_stats(body: &Answers, console: &mut Console) {
    if let (Some(counters), Some(costs)) = (&body.counters, &body.costs) {
        stats::print(counters, costs, console);
    }
}

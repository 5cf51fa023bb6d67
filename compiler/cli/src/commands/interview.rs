//! `acec interview`

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use acec_reasoner::Error;
use acec_reasoner::interview::{Interview, Reception};
use acec_workspace::Reply;
use acec_workspace::testing::{case_of_interview, is_test_file};

use super::query::write_answer;
use crate::console::{Console, Ending, Failure};
use crate::disk::{self, STANDARD_INPUT};
use crate::flags::InputFlags;

const HELP: &str = "Reply to each question. `:skip` leaves it unknown, `:back` takes back the last \
    reply, and `:quit` stops.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The question to decide
    #[arg(short, long, value_name = "QUESTION")]
    question: String,
    /// Write the replies to this file: as a test case if it is NAME.test.ace, and otherwise as facts
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,
    #[command(flatten)]
    inputs: InputFlags,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let inputs = arguments.inputs.inputs(console)?.or_project()?;
    if inputs.files.iter().any(|it| disk::is_standard_input(it)) {
        return Err(Error::usage(
            "an interview reads its replies from standard input, so the rules must be in files",
        )
        .into());
    }
    for path in &arguments.save {
        disk::protect(path, &inputs, &[])?;
    }
    let mut start = <Reply>::default();
    let loaded = inputs.load(&mut start);
    console.report(&start.diagnostics);
    let knowledge = loaded?.knowledge;
    let mut interview = knowledge.interview(&arguments.question)?;
    converse(&mut interview, console)?;

    let decision = interview.decision()?;
    write_answer(&decision, console)?;
    console.report(decision.diagnostics());
    for path in &arguments.save {
        let text = match is_test_file(path) {
            true => case_of_interview(&interview, &knowledge, !inputs.tables.is_empty())?,
            false => interview.facts(),
        };
        disk::write_file(path, &text)?;
    }
    Ok(start.status)
}

/// Asks until nothing is left to ask, or the replies end.
fn converse(interview: &mut Interview, console: &mut Console) -> Result<(), Failure> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal && interview.next_input().is_some() {
        console.remark(HELP);
    }
    let mut lines = io::stdin().lock().lines();
    while let Some(input) = interview.next_input() {
        write!(console, "{} ({}) ", input.question(), input.expected())?;
        console.flush()?;
        let line = lines.next().transpose();
        let line = line.map_err(|cause| Error::unreadable(STANDARD_INPUT, cause))?;
        // A terminal has shown the reply already.
        if !is_terminal || line.is_none() {
            writeln!(console, "{}", line.as_deref().unwrap_or(":quit").trim())?;
        }
        let objection = match line.as_deref().map(str::trim) {
            None | Some(":quit") => break,
            Some(":skip") => interview.skip().map(|()| None)?,
            Some(":back") => (!interview.back()).then(|| "This is the first question.".to_owned()),
            Some(other) if other.is_empty() || other.starts_with(':') => Some(HELP.to_owned()),
            Some(reply) => match interview.reply(reply)? {
                Reception::Refused(reason) => Some(format!("Try again: {reason}.")),
                _ => None,
            },
        };
        (objection.iter()).try_for_each(|it| writeln!(console, "{it}"))?;
    }
    Ok(writeln!(console)?)
}

//! `acec check`

use std::io::Write;

use acec_reasoner::{Breach, Notation, Status};
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::knowledge::Inputs;
use crate::reply::{Format, Reply};

#[derive(clap::Args)]
pub struct Arguments {
    /// List what must be done and is not, and what is done though it must not be
    #[arg(long)]
    duties: bool,
    /// Print the lexicon entries that the texts rely on, to pin them in a .ulex file
    #[arg(long)]
    emit_lexicon: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    duties: Option<Vec<Breach>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lexicon: Option<String>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply = Reply::<Body>::of(|reply| {
        let mut knowledge = arguments
            .inputs
            .or_project()?
            .load(&console.progress(), reply)?
            .knowledge;
        reply.body.lexicon = arguments
            .emit_lexicon
            .then(|| knowledge.emit(Notation::Lexicon))
            .transpose()?;
        let report = knowledge.check()?;
        reply.note(report.status(), report.diagnostics());
        reply.body.duties = arguments.duties.then(|| knowledge.duties()).transpose()?;
        Ok(())
    });
    let status = reply.print(arguments.format, console, |body, console| {
        write!(console, "{}", body.lexicon.as_deref().unwrap_or_default())?;
        body.duties
            .iter()
            .flatten()
            .try_for_each(|breach| writeln!(console, "{}\n{}\n", breach.message(), breach.reason()))
    })?;
    let is_breached = reply
        .body
        .duties
        .is_some_and(|breaches| !breaches.is_empty());
    Ok(if is_breached {
        status.and(Status::Rejected)
    } else {
        status
    })
}

//! `acec check`

use std::io::Write;

use acec_reasoner::Status;
use acec_workspace::Reply;
use acec_workspace::jobs::Checking;

use crate::console::{Console, Ending};
use crate::flags::{Format, InputFlags};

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
    inputs: InputFlags,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let checking = Checking {
        duties: arguments.duties,
        lexicon: arguments.emit_lexicon,
    };
    let reply =
        Reply::of(|reply| checking.check(&arguments.inputs.inputs(console)?.or_project()?, reply));
    let status = console.print(&reply, arguments.format, |body, console| {
        write!(
            console.verbatim(),
            "{}",
            body.lexicon.as_deref().unwrap_or_default()
        )?;
        body.duties
            .iter()
            .flatten()
            .try_for_each(|breach| writeln!(console, "{}\n{}\n", breach.message(), breach.reason()))
    })?;
    let is_breached = reply
        .body
        .duties
        .is_some_and(|breaches| breaches.iter().any(|it| !it.is_unchecked()));
    Ok(if is_breached {
        status.and(Status::Rejected)
    } else {
        status
    })
}

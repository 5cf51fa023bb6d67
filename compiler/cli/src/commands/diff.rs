//! `acec diff`

use std::io::{self, Write};
use std::path::PathBuf;

use acec_reasoner::Status;
use acec_workspace::Reply;
use acec_workspace::diff::{self, Difference, Differences};
use acec_workspace::formats::indented;

use crate::console::{Console, Ending};
use crate::flags::{Format, InputFlags};

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("Files that both versions share")))]
pub struct Arguments {
    /// The policy as it was: a file, `-`, or a project's folder
    old: PathBuf,
    /// The policy as it will be
    new: PathBuf,
    /// Prove each gained conclusion, and say why each lost one no longer follows
    #[arg(long)]
    why: bool,
    /// Exit with 1 if any conclusion differs
    #[arg(long)]
    exit_code: bool,
    /// How to print the differences
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: InputFlags,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply = Reply::of(|reply| {
        let shared = arguments.inputs.inputs(console)?;
        diff::compare(
            [&arguments.old, &arguments.new],
            shared,
            arguments.why,
            reply,
        )?;
        if arguments.exit_code && reply.body.differences.iter().any(|it| !it.is_empty()) {
            reply.note(Status::Rejected, &[]);
        }
        Ok(())
    });
    console.print(&reply, arguments.format, write_text)
}

fn write_text(body: &Differences, console: &mut Console) -> io::Result<()> {
    let Some(differences) = &body.differences else {
        return Ok(());
    };
    for Difference {
        old,
        new,
        gained,
        lost,
    } in differences
    {
        let titles = match (old.is_empty(), new.is_empty()) {
            (false, false) => ["Was", "Now"],
            _ => ["Removed", "Added"],
        };
        for (title, sentences) in titles.into_iter().zip([old, new]) {
            (sentences.iter()).try_for_each(|it| writeln!(console, "{title} {it}"))?;
        }
        if old.is_empty() && new.is_empty() {
            writeln!(console, "Changed outside the sentences")?;
        }
        for (sign, effects) in [('-', lost), ('+', gained)] {
            for effect in effects {
                writeln!(console, "  {sign} {}", effect.statement)?;
                (effect.why.iter()).try_for_each(|it| writeln!(console, "{}", indented(it, 6)))?;
            }
        }
        writeln!(console)?;
    }
    let gained: usize = differences.iter().map(|it| it.gained.len()).sum();
    let lost: usize = differences.iter().map(|it| it.lost.len()).sum();
    match differences.is_empty() {
        true => writeln!(console, "The conclusions are the same."),
        false => writeln!(console, "{gained} gained, {lost} lost."),
    }
}

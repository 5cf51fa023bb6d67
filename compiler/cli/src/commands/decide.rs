//! `acec decide`

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use acec_reasoner::Error;
use acec_workspace::Reply;
use acec_workspace::decide::{Deciding, SheetFormat, WriteError};
use indicatif::HumanCount;

use crate::console::{Console, Ending, Failure};
use crate::disk::{is_standard_input, protect, write_whole};
use crate::flags::InputFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of thing that gets a row, such as `claim`
    #[arg(long, value_name = "KIND")]
    each: String,
    /// Words such as `approved` or `payout`, or a question with "which KIND". `HEADING=` may stand
    /// before either [default: all that the rules conclude of the kind]
    #[arg(short, long = "column", value_name = "COLUMN")]
    columns: Vec<String>,
    /// Add the reasons for each cell, as a paragraph
    #[arg(long)]
    reasons: bool,
    /// Write the rows to this file. If the run fails, the file stays as it was
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// [default: what OUT's extension names, or else csv]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    inputs: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Jsonl,
    Xlsx,
    Parquet,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let output = arguments.output.filter(|path| !is_standard_input(path));
    let format = format(arguments.format, output.as_deref())?;
    let inputs = arguments.inputs.inputs(console)?.or_project()?;
    output
        .iter()
        .try_for_each(|path| protect(path, &inputs, &[]))?;
    let deciding = Deciding {
        each: arguments.each,
        columns: arguments.columns,
        reasons: arguments.reasons,
    };
    let mut sheet = None;
    let reply = <Reply>::of(|reply| {
        sheet = Some(deciding.sheet(&inputs.load(reply)?.knowledge, reply)?);
        Ok(())
    });
    console.report(&reply.diagnostics);
    // Freeing a large model takes time, and the process is about to end.
    let Some(sheet) = &*std::mem::ManuallyDrop::new(sheet) else {
        return Ok(reply.status);
    };
    let (progress, all) = (console.progress(), HumanCount(sheet.decisions.len() as u64));
    let progress = |done: usize| {
        progress.show(|| format!("{} of {all} rows written", HumanCount(done as u64)))
    };
    let written = match &output {
        Some(path) => write_whole(path, |file| sheet.write(format, file, &progress)),
        None => sheet.write(format, console.verbatim(), &progress),
    };
    match (written, output) {
        (Ok(()), _) => Ok(reply.status),
        (Err(WriteError::Deciding(error)), _) => Err(error.into()),
        (Err(WriteError::Output(cause)), None) => Err(Failure::Output(cause)),
        (Err(WriteError::Output(cause)), Some(path)) => {
            Err(Error::unwritable(&path.display().to_string(), cause).into())
        }
    }
}

fn format(named: Option<Format>, output: Option<&Path>) -> Result<SheetFormat, Error> {
    let format = match (named, output.filter(|it| it.extension().is_some())) {
        (Some(Format::Csv), _) | (None, None) => SheetFormat::Csv,
        (Some(Format::Jsonl), _) => SheetFormat::JsonLines,
        (Some(Format::Xlsx), _) => SheetFormat::Xlsx,
        (Some(Format::Parquet), _) => SheetFormat::Parquet,
        (None, Some(path)) => SheetFormat::of(path).ok_or_else(|| {
            Error::usage(format!(
                "`{}` does not end in .csv, .jsonl, .xlsx or .parquet; give `--format`",
                path.display()
            ))
        })?,
    };
    let is_binary = matches!(format, SheetFormat::Xlsx | SheetFormat::Parquet);
    match is_binary && output.is_none() && stdout().is_terminal() {
        true => Err(Error::usage(
            "this format is not for a terminal; give `-o FILE`",
        )),
        false => Ok(format),
    }
}

//! Plays the conformance corpus against an executable.

use std::io::{self, Write};
use std::process::{Command, ExitCode};

use acec_gates::conformance::{Corpus, Process};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [folder, program, rest @ ..] = &arguments[..] else {
        return unusable("usage: acec-conformance CORPUS COMMAND [ARGUMENT]...");
    };
    let corpus = match Corpus::open(folder) {
        Ok(corpus) => corpus,
        Err(fault) => return unusable(fault),
    };
    let mut command = Command::new(program);
    command.args(rest);
    let report = corpus.play(&mut Process::new(command));
    // The exit code tells the outcome even to one who reads only the first lines.
    let _ = writeln!(io::stdout(), "{report}");
    ExitCode::from(match (report.any_failed(), report.all_passed()) {
        (true, _) => 1,
        (false, false) => 3,
        (false, true) => 0,
    })
}

fn unusable(why: impl std::fmt::Display) -> ExitCode {
    eprintln!("{why}");
    ExitCode::from(2)
}

//! The process's output: results on standard output, diagnostics on standard error.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use acec_reasoner::{Diagnostic, Error, Status};
use acec_workspace::formats::visible;
use acec_workspace::protocol::Handler;
use acec_workspace::{Host, Reply};
use serde::Serialize;

use crate::disk::{self, STANDARD_INPUT};
use crate::flags::Format;
use crate::progress::Progress;
use crate::render;

/// A file in another language has a fault in every word, and each would quote its whole line.
const MAX_SHOWN_PER_ID: usize = 100;

/// How a command ended.
pub type Ending = Result<Status, Failure>;

/// Why a command stopped early.
pub enum Failure {
    Input(Error),
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writing to it writes to standard output, with any control character spelt out: a cell or a
/// sentence must not be able to steer the terminal.
pub struct Console {
    results: BufWriter<Stdout>,
    progress: Progress,
}

impl Console {
    pub fn new() -> Self {
        let results = BufWriter::new(io::stdout());
        Self {
            results,
            progress: Progress::new(),
        }
    }

    /// The machine, with the progress of long evaluations shown here.
    pub fn host(&self) -> Host {
        let mut host = disk::host();
        host.options = self.progress.watch(host.options);
        host
    }

    /// Prints a reply as JSON, or else its diagnostics and then what `text` makes of its body.
    pub fn print<B: Serialize>(
        &mut self,
        reply: &Reply<B>,
        format: Format,
        text: impl FnOnce(&B, &mut Self) -> io::Result<()>,
    ) -> Ending {
        let written = match format {
            Format::Json => serde_json::to_writer(&mut *self, reply)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(self)),
            Format::Text => {
                self.report(&reply.diagnostics);
                text(&reply.body, self)
            }
        };
        match written {
            // The exit code still tells a failure to a script that reads only the first lines.
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
            _ => Ok(reply.status),
        }
    }

    /// Replies to each line of standard input as soon as it has come.
    pub fn serve(&mut self, mut handler: Handler) -> Ending {
        for line in io::stdin().lock().split(b'\n') {
            let line = line.map_err(|cause| Error::unreadable(STANDARD_INPUT, cause))?;
            writeln!(self, "{}", handler.reply(&line))?;
            self.flush()?;
        }
        Ok(Status::Accepted)
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    pub fn report(&mut self, diagnostics: &[Diagnostic]) {
        let mut counts = BTreeMap::<_, usize>::new();
        for diagnostic in diagnostics {
            let count = counts.entry(diagnostic.id()).or_default();
            *count += 1;
            if *count <= MAX_SHOWN_PER_ID {
                self.write_error(&format!("{}\n", render::diagnostic(diagnostic)));
            }
        }
        for (id, count) in counts {
            if let hidden @ 1.. = count.saturating_sub(MAX_SHOWN_PER_ID) {
                self.remark(&format!("… and {hidden} more of `{id}`\n"));
            }
        }
    }

    /// Standard output for what another program is to read, such as CSV. Only at a terminal are its
    /// control characters spelt out.
    pub fn verbatim(&mut self) -> &mut dyn Write {
        self.progress.clear();
        match self.results.get_ref().is_terminal() {
            true => self,
            false => &mut self.results,
        }
    }

    /// Writes a line to standard error.
    pub fn remark(&mut self, line: &str) {
        self.write_error(&visible(line));
    }

    /// Its colours show if standard error is a terminal and `NO_COLOR` is unset.
    fn write_error(&mut self, line: &str) {
        // A failure of standard output shows again in `finish`. One of standard error has no
        // place to be reported.
        let _ = self.flush();
        let _ = writeln!(anstream::stderr(), "{line}");
    }

    pub fn finish(mut self, ending: Ending) -> ExitCode {
        let (status, written) = match ending {
            Ok(status) => (status, self.flush()),
            Err(Failure::Output(cause)) => (Status::Accepted, Err(cause)),
            Err(Failure::Input(error)) => (self.fail(&error), self.flush()),
        };
        let status = match written {
            // A reader such as `head` has seen all that it wants.
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
                self.fail(&Error::unwritable("standard output", cause))
            }
            _ => status,
        };
        ExitCode::from(status.exit_code())
    }

    pub fn fail(&mut self, error: &Error) -> Status {
        self.report(error.diagnostics());
        error.status()
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.clear();
        for chunk in bytes.utf8_chunks() {
            self.results.write_all(visible(chunk.valid()).as_bytes())?;
            self.results.write_all(chunk.invalid())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.progress.clear();
        self.results.flush()
    }
}

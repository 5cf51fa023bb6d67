//! The object that `--format json` and `--batch` print.

use std::io::{self, Write};

use acec_reasoner::{Diagnostic, Error, Status};
use serde::Serialize;

use crate::console::{Console, Ending};

/// The version of the object's layout. Fields may be added without a new one.
const VERSION: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// How a command ended, with `body`'s fields beside that.
#[derive(Serialize)]
pub struct Reply<B> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<serde_json::Value>,
    version: u32,
    pub status: Status,
    pub diagnostics: Vec<Diagnostic>,
    #[serde(flatten)]
    pub body: B,
}

impl<B: Default + Serialize> Reply<B> {
    /// The reply that `work` fills in. If it fails, the reply keeps what it had and says why.
    pub fn of(work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Self {
        let mut reply = Self {
            id: None,
            version: VERSION,
            status: Status::Accepted,
            diagnostics: Vec::new(),
            body: B::default(),
        };
        if let Err(error) = work(&mut reply) {
            reply.note(error.status(), error.diagnostics());
        }
        reply
    }

    pub fn note(&mut self, status: Status, diagnostics: &[Diagnostic]) {
        self.status = self.status.and(status);
        self.diagnostics.extend_from_slice(diagnostics);
    }

    pub fn write_json(&self, console: &mut Console) -> io::Result<()> {
        serde_json::to_writer(&mut *console, self)?;
        writeln!(console)
    }

    /// Prints it as JSON, or else its diagnostics and then what `text` makes of its body.
    pub fn print(
        &self,
        format: Format,
        console: &mut Console,
        text: impl FnOnce(&B, &mut Console) -> io::Result<()>,
    ) -> Ending {
        let written = match format {
            Format::Json => self.write_json(console),
            Format::Text => {
                console.report(&self.diagnostics);
                text(&self.body, console)
            }
        };
        match written {
            // The exit code still tells a failure to a script that reads only the first lines.
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
            _ => Ok(self.status),
        }
    }
}

//! The subcommands. Each module has its `Arguments` and a `run`.

mod explain;

use crate::console::{Console, Ending};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what a diagnostic id or construct id means
    Explain(explain::Arguments),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Ending {
        match self {
            Self::Explain(arguments) => explain::run(arguments, console),
        }
    }
}

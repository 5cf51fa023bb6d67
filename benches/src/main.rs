//! Records the counter baselines, writes workloads to files, and times acec beside its peers.

mod compare;
mod page;
mod process;
mod scaling;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;

use acec_benches::baseline;
use acec_benches::cases::{self, SMALL};
use acec_benches::workloads::{Workload, handbook};
use clap::Parser;

use crate::process::Runs;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
enum Command {
    /// Record the counters of every case in baseline.json
    Record,
    /// Write a workload's program.dl and .facts files
    Generate {
        workload: String,
        folder: PathBuf,
        #[arg(long, default_value_t = 1.0)]
        scale: f64,
    },
    /// Print a policy of this many sentences
    Policy { sentences: usize },
    /// Time acec beside datafrog and crepe, and write the table in docs/performance.md
    Compare {
        #[arg(long, default_value_t = 1.0)]
        scale: f64,
        #[command(flatten)]
        runs: Runs,
    },
    /// Time acec on more data, threads and rules, and write the table in docs/performance.md
    Scaling(Runs),
}

fn main() -> Outcome {
    match Command::parse() {
        Command::Record => {
            let record = |case: cases::Case| (case.name, (case.set_up)(SMALL)());
            Ok(baseline::write(
                &cases::all().into_iter().map(record).collect(),
            )?)
        }
        Command::Generate {
            workload,
            folder,
            scale,
        } => Ok(Workload::named(&workload, scale)
            .ok_or("no such workload")?
            .write(&folder)?),
        Command::Policy { sentences } => {
            Ok(io::stdout().write_all(handbook(sentences).as_bytes())?)
        }
        Command::Compare { scale, runs } => compare::run(scale, &runs),
        Command::Scaling(runs) => scaling::run(&runs),
    }
}

//! `acec run`

use std::io::Write;
use std::path::{Path, PathBuf};

use acec_reasoner::{DatalogRun, Language, Status};
use acec_workspace::jobs::MAX_COSTS;

use crate::console::{Console, Ending};
use crate::stats;

#[derive(clap::Args)]
pub struct Arguments {
    /// A program in Soufflé's syntax; `-` is standard input
    #[arg(value_name = "PROGRAM.dl")]
    program: PathBuf,
    /// Read NAME.facts from here for each `.input`
    #[arg(short = 'F', long, value_name = "DIR", default_value = ".")]
    fact_dir: PathBuf,
    /// Write NAME.csv here for each `.output`; `-` is standard output
    #[arg(short = 'D', long, value_name = "DIR", default_value = ".")]
    output_dir: PathBuf,
    /// Evaluate on this many threads [default: one per core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<usize>,
    /// Stop beyond this many derived facts
    #[arg(long, value_name = "N")]
    max_facts: Option<u64>,
    /// Print the work counters to standard error
    #[arg(long)]
    stats: bool,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let host = console.host();
    let mut options = host.options.clone().threads(arguments.threads.unwrap_or(0));
    if let Some(most) = arguments.max_facts {
        options = options.max_facts(most);
    }
    let program = host.open(Language::Datalog, &arguments.program)?;
    // Freeing a large model takes time, and the process is about to end.
    let run =
        std::mem::ManuallyDrop::new(DatalogRun::new(&program, &arguments.fact_dir, &options)?);
    console.report(run.diagnostics());
    match arguments.output_dir == Path::new("-") {
        true => run.write_tables(console.verbatim())?,
        false => run.write_files(&arguments.output_dir)?,
    }
    for (relation, size) in run.sizes() {
        writeln!(console, "{relation}\t{size}")?;
    }
    if arguments.stats {
        let mut costs = run.costs();
        costs.truncate(MAX_COSTS);
        stats::print(&run.counters(), &costs, console);
    }
    Ok(Status::Accepted)
}

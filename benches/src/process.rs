//! Builds the binaries, and measures whole processes, loading included.

use std::env;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::{Outcome, ROOT};

#[derive(clap::Args)]
pub struct Runs {
    /// How often to run each command. The median counts
    #[arg(long = "runs", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    pub count: u8,
    /// Use the `acec` and `acec-peers` in this folder, and build nothing
    #[arg(long, value_name = "FOLDER")]
    binaries: Option<PathBuf>,
}

pub struct Cost {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub mebibytes: u64,
    /// The lines that it printed, sorted.
    pub lines: Vec<String>,
}

impl Runs {
    /// The folder of `acec` and `acec-peers`.
    pub fn binaries(&self) -> Outcome<PathBuf> {
        if let Some(folder) = &self.binaries {
            return Ok(folder.clone());
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args("build --release -p acec -p acec-peers --target-dir".split(' '));
        measure(cargo.arg(target()).current_dir(ROOT))?;
        Ok(target().join("release"))
    }

    /// The median run of each command. They take turns, so that noise falls on all alike.
    pub fn medians<const N: usize>(&self, mut commands: [Command; N]) -> Outcome<[Cost; N]> {
        let mut costs = [const { Vec::new() }; N];
        for _ in 0..self.count {
            for (command, costs) in commands.iter_mut().zip(&mut costs) {
                costs.push(measure(command)?);
            }
        }
        Ok(costs.map(|mut costs| {
            costs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
            costs.swap_remove(costs.len() / 2)
        }))
    }
}

pub fn target() -> PathBuf {
    Path::new(ROOT).join("target")
}

/// Writes a workload's files, and returns their folder.
pub fn generate(workload: &str, scale: f64) -> Outcome<PathBuf> {
    let folder = target().join(format!("workloads/{workload}-{scale}"));
    // A child's peak memory starts at its parent's, so this process must stay small.
    let mut command = Command::new(env::current_exe()?);
    command.args(["generate", "--scale", &scale.to_string(), workload]);
    measure(command.arg(&folder))?;
    Ok(folder)
}

/// The command that runs the workload in `folder`.
pub fn acec_run(binaries: &Path, folder: &Path, threads: usize) -> Command {
    let mut command = Command::new(binaries.join("acec"));
    command.args(["run", "--threads", &threads.to_string(), "-F"]);
    command.arg(folder).arg(folder.join("program.dl"));
    command
}

pub fn measure(command: &mut Command) -> Outcome<Cost> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let mut output = String::new();
    (child.stdout.take().expect("it is piped")).read_to_string(&mut output)?;
    let used = child.wait4()?;
    let wall_seconds = start.elapsed().as_secs_f64();
    if !used.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    let mut lines: Vec<_> = output.lines().map(String::from).collect();
    lines.sort();
    Ok(Cost {
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        wall_seconds,
        mebibytes: used.rusage.maxrss >> 20,
        lines,
    })
}

//! Times acec on ten times the data, on two threads, and on a long policy.

use std::fmt::Write;
use std::fs;
use std::process::{Command, Stdio};

use acec_benches::cases;
use acec_benches::workloads::WORKLOADS;

use crate::process::{Runs, acec_run, generate, target};
use crate::{Outcome, page};

pub fn run(runs: &Runs) -> Outcome {
    let binaries = runs.binaries()?;
    let mut table = String::from(
        "| Workload | Scale 10, s | Time over scale 1 | Memory over scale 1 | Gain from two threads, scale 1 | Scale 10 |\n\
         |---|--:|--:|--:|--:|--:|\n",
    );
    for (name, _) in WORKLOADS {
        let (small, large) = (generate(name, 1.0)?, generate(name, 10.0)?);
        let cases = [(&small, 1), (&small, 2), (&large, 1), (&large, 2)];
        let [small, small_shared, large, large_shared] =
            runs.medians(cases.map(|(folder, threads)| acec_run(&binaries, folder, threads)))?;
        if small.lines != small_shared.lines || large.lines != large_shared.lines {
            return Err(format!("threads change the result of {name}").into());
        }
        writeln!(
            table,
            "| `{name}` | {:.2} | {:.1} | {:.1} | {:.2} | {:.2} |",
            large.cpu_seconds,
            large.cpu_seconds / small.cpu_seconds,
            large.mebibytes as f64 / small.mebibytes as f64,
            small.wall_seconds / small_shared.wall_seconds,
            large.wall_seconds / large_shared.wall_seconds,
        )?;
    }

    let policy = target().join("workloads/rules.ace");
    fs::write(&policy, cases::rules(1.0))?;
    let mut compile = Command::new(binaries.join("acec"));
    compile.arg("compile").arg(policy).stderr(Stdio::null());
    let [compile] = runs.medians([compile])?;
    writeln!(
        table,
        "\n`acec compile` takes {:.2} s for 10,000 rules: a tree of kinds, with joins and exceptions.",
        compile.wall_seconds
    )?;
    writeln!(
        table,
        "Median of {} runs, on {}.",
        runs.count,
        page::hardware()
    )?;
    page::rewrite("scaling", &table)
}

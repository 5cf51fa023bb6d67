//! Times acec beside its peers, and checks that they print the same sizes.

use std::fmt::Write;
use std::process::Command;

use acec_benches::workloads::WORKLOADS;

use crate::process::{Runs, acec_run, generate, measure};
use crate::{Outcome, page};

/// Its thousand relations cannot be written as one crepe program of a sensible size.
const NOT_ON_CREPE: &str = "taxonomy";

pub fn run(scale: f64, runs: &Runs) -> Outcome {
    let binaries = runs.binaries()?;
    let mut table = String::from(
        "| Workload | acec, s | datafrog, s | crepe, s | acec / datafrog | acec, MiB | datafrog, MiB | crepe, MiB |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let mut product = 1.0;
    for (name, _) in WORKLOADS {
        let folder = generate(name, scale)?;
        let peer = |engine: &str| {
            let mut command = Command::new(binaries.join("acec-peers"));
            command.args([engine, name]).arg(&folder);
            command
        };
        let [ours, datafrog] = runs.medians([acec_run(&binaries, &folder, 1), peer("datafrog")])?;
        let crepe = (name != NOT_ON_CREPE)
            .then(|| measure(&mut peer("crepe")))
            .transpose()?;
        if (crepe.iter().chain([&datafrog])).any(|it| it.lines != ours.lines) {
            return Err(format!("the engines disagree on {name}").into());
        }
        let ratio = ours.cpu_seconds / datafrog.cpu_seconds;
        product *= ratio;
        let [crepe_seconds, crepe_memory] = crepe.map_or_else(Default::default, |it| {
            [format!("{:.2}", it.cpu_seconds), it.mebibytes.to_string()]
        });
        writeln!(
            table,
            "| `{name}` | {:.2} | {:.2} | {crepe_seconds} | {ratio:.2} | {} | {} | {crepe_memory} |",
            ours.cpu_seconds, datafrog.cpu_seconds, ours.mebibytes, datafrog.mebibytes,
        )?;
    }
    let mean = product.powf(1.0 / WORKLOADS.len() as f64);
    writeln!(table, "| Geometric mean | | | | **{mean:.2}** | | | |\n")?;
    let (runs, hardware) = (runs.count, page::hardware());
    writeln!(
        table,
        "Scale {scale}, median of {runs} runs (crepe: one run), on {hardware}."
    )?;
    page::rewrite("compare", &table)
}

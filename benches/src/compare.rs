//! Times whole processes, loading included, and checks that they print the same sizes.

use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use acec_benches::workloads::WORKLOADS;
use wait4::Wait4;

use crate::Outcome;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const START: &str = "<!-- The command above writes from here. -->\n";
const END: &str = "<!-- To here. -->";
/// Its thousand relations cannot be written as one crepe program of a sensible size.
const NOT_ON_CREPE: &str = "taxonomy";

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// How often to run acec and datafrog. The median counts. crepe runs once
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Use the `acec` and `acec-peers` in this folder, and build nothing
    #[arg(long, value_name = "FOLDER")]
    binaries: Option<PathBuf>,
}

struct Cost {
    seconds: f64,
    mebibytes: u64,
    /// The lines that it printed, sorted.
    sizes: Vec<String>,
}

pub fn run(options: &Options) -> Outcome {
    let target = Path::new(ROOT).join("target");
    let binaries = options
        .binaries
        .clone()
        .map_or_else(|| build(&target), Ok)?;
    let mut table = String::from(
        "| Workload | acec, s | datafrog, s | crepe, s | acec / datafrog | acec, MiB | datafrog, MiB | crepe, MiB |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let mut ratios = Vec::new();
    for (name, _) in WORKLOADS {
        let (ours, datafrog, crepe) = time(
            name,
            &binaries,
            &target.join("workloads").join(name),
            options,
        )?;
        let ratio = ours.seconds / datafrog.seconds;
        ratios.push(ratio);
        let [crepe_seconds, crepe_memory] = crepe.map_or_else(Default::default, |it| {
            [format!("{:.2}", it.seconds), it.mebibytes.to_string()]
        });
        writeln!(
            table,
            "| `{name}` | {:.2} | {:.2} | {crepe_seconds} | {ratio:.2} | {} | {} | {crepe_memory} |",
            ours.seconds, datafrog.seconds, ours.mebibytes, datafrog.mebibytes,
        )?;
    }
    let mean = ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64);
    writeln!(table, "| Geometric mean | | | | **{mean:.2}** | | | |\n")?;
    let Options { scale, runs, .. } = options;
    writeln!(
        table,
        "Scale {scale}, median of {runs} runs (crepe: one run), on {}.",
        hardware()
    )?;
    print!("{table}");

    let page = Path::new(ROOT).join("docs/performance.md");
    let text = fs::read_to_string(&page)?;
    let ((before, _), (_, after)) = (text.split_once(START).zip(text.split_once(END)))
        .ok_or("docs/performance.md has lost the comments around its table")?;
    Ok(fs::write(
        page,
        [before, START, &table, END, after].concat(),
    )?)
}

fn build(target: &Path) -> Outcome<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--release",
        "-p",
        "acec",
        "-p",
        "acec-peers",
        "--target-dir",
    ]);
    measure(cargo.arg(target).current_dir(ROOT))?;
    Ok(target.join("release"))
}

/// The costs of acec, datafrog and crepe.
fn time(
    name: &str,
    binaries: &Path,
    folder: &Path,
    options: &Options,
) -> Outcome<(Cost, Cost, Option<Cost>)> {
    // A child's peak memory starts at its parent's, so this process must stay small.
    let mut generate = Command::new(env::current_exe()?);
    measure(
        generate
            .args(["generate", "--scale", &options.scale.to_string(), name])
            .arg(folder),
    )?;
    let mut acec = Command::new(binaries.join("acec"));
    acec.args(["run", "--threads", "1", "-F"])
        .arg(folder)
        .arg(folder.join("program.dl"));
    let peer = |engine: &str| {
        measure(
            Command::new(binaries.join("acec-peers"))
                .args([engine, name])
                .arg(folder),
        )
    };

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..options.runs {
        // Taking turns lets noise fall on both alike.
        ours.push(measure(&mut acec)?);
        theirs.push(peer("datafrog")?);
    }
    let crepe = (name != NOT_ON_CREPE).then(|| peer("crepe")).transpose()?;
    if !(ours.iter().chain(&crepe)).all(|it| it.sizes == theirs[0].sizes) {
        return Err(format!("the engines disagree on {name}").into());
    }
    Ok((median(ours), median(theirs), crepe))
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs.swap_remove(costs.len() / 2)
}

fn measure(command: &mut Command) -> Outcome<Cost> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let mut output = String::new();
    (child.stdout.take().expect("it is piped")).read_to_string(&mut output)?;
    let used = child.wait4()?;
    if !used.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    let mut sizes: Vec<_> = output.lines().map(String::from).collect();
    sizes.sort();
    Ok(Cost {
        seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        mebibytes: used.rusage.maxrss >> 20,
        sizes,
    })
}

fn hardware() -> String {
    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let model = model.map_or(env::consts::ARCH, |(_, model)| model);
    format!("{model} with {cores} cores, {}", env::consts::OS)
}

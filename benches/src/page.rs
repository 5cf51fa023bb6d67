//! The generated tables of docs/performance.md.

use std::path::Path;
use std::{env, fs};

use crate::{Outcome, ROOT};

const END: &str = "<!-- To here. -->";

/// Prints `table`, and puts it where `command` wrote before.
pub fn rewrite(command: &str, table: &str) -> Outcome {
    print!("{table}");
    let start = format!("<!-- `{command}` writes from here. -->\n");
    let page = Path::new(ROOT).join("docs/performance.md");
    let text = fs::read_to_string(&page)?;
    let lost = "docs/performance.md has lost the comments around a table";
    let (before, rest) = text.split_once(&start).ok_or(lost)?;
    let (_, after) = rest.split_once(END).ok_or(lost)?;
    Ok(fs::write(
        page,
        [before, &start, table, END, after].concat(),
    )?)
}

pub fn hardware() -> String {
    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let model = model.map_or(env::consts::ARCH, |(_, model)| model);
    format!("{model} with {cores} cores, {}", env::consts::OS)
}

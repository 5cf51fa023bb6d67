//! `acec-peers ENGINE NAME DIR` reads `DIR/*.facts`, and prints the name and size of each relation
//! that the workload prints. The rules are compiled in, so `DIR/program.dl` is not read.

mod facts;
mod on_crepe;
mod on_datafrog;

use std::error::Error;
use std::io;
use std::path::Path;

/// A row of a binary relation. Joins match on the first column.
type Pair = (u32, u32);

/// The name and size of each printed relation.
type Sizes = Vec<(String, usize)>;

/// Evaluates one workload on the facts in a directory.
type Workload = fn(&Path) -> io::Result<Sizes>;

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: acec-peers datafrog|crepe WORKLOAD DIR";
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (workloads, name, dir) = match &arguments[..] {
        [engine, name, dir] if engine == "datafrog" => (on_datafrog::WORKLOADS, name, dir),
        [engine, name, dir] if engine == "crepe" => (on_crepe::WORKLOADS, name, dir),
        _ => return Err(USAGE.into()),
    };
    let (_, run) = workloads
        .iter()
        .find(|(known, _)| known == name)
        .ok_or(USAGE)?;
    for (relation, size) in run(Path::new(dir))? {
        println!("{relation}\t{size}");
    }
    Ok(())
}

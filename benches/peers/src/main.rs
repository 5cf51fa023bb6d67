//! `acec-peers ENGINE NAME DIR` reads `DIR/*.facts`, and prints the name and size of each relation
//! that the workload prints. The rules are compiled in, so `DIR/program.dl` is not read.

mod facts;
mod on_crepe;
mod on_datafrog;
mod workload;

use std::error::Error;
use std::path::Path;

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

//! The recorded counters of each case, and how far a run may stray from them.

use std::collections::BTreeMap;
use std::{fs, io};

/// Each counter by name. Those that are 0 are left out.
pub type Counts = BTreeMap<String, u64>;
pub type Baseline = BTreeMap<String, Counts>;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/baseline.json");
pub const RECORD: &str = "cargo run -p acec-benches -- record";

pub fn read() -> io::Result<Baseline> {
    Ok(serde_json::from_str(&fs::read_to_string(PATH)?)?)
}

pub fn write(baseline: &Baseline) -> io::Result<()> {
    fs::write(PATH, serde_json::to_string_pretty(baseline)? + "\n")
}

/// A line for each counter that is more than 10% above its record, or below half of it. The floor
/// keeps a case that has stopped doing its work from passing. `results` must not change at all.
pub fn deviations(recorded: &Counts, found: &Counts) -> Vec<String> {
    let unrecorded = found.keys().filter(|it| !recorded.contains_key(*it));
    let describe = |counter: &String| {
        let [was, is] = [recorded, found].map(|it| it.get(counter).copied().unwrap_or(0));
        let is_allowed = match counter.as_str() {
            "results" => is == was,
            _ => 10 * is <= 11 * was && 2 * is >= was,
        };
        (!is_allowed).then(|| format!("{counter} was {was} and is {is}"))
    };
    recorded
        .keys()
        .chain(unrecorded)
        .filter_map(describe)
        .collect()
}

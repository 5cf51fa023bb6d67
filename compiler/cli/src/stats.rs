//! `--stats`

use acec_reasoner::{Cost, Counters};

use crate::console::Console;

pub fn print(counters: &Counters, costs: &[Cost], console: &mut Console) {
    for (name, count) in [
        ("parser steps", counters.parser_steps),
        ("stored rows read", counters.stored_rows),
        ("rounds", counters.rounds),
        ("rule firings", counters.firings),
        ("probes", counters.probes),
        ("facts produced", counters.produced),
        ("facts new", counters.new),
        ("facts indexed", counters.indexed),
    ] {
        console.remark(&format!("{count:>12}  {name}"));
    }
    if !costs.is_empty() {
        console.remark(&format!(
            "\n{:>12}{:>12}  costliest sentences",
            "probes", "produced"
        ));
    }
    for Cost {
        file,
        line,
        sentence,
        counters,
        ..
    } in costs
    {
        console.remark(&format!(
            "{:>12}{:>12}  {file}:{line}: {sentence}",
            counters.probes, counters.produced
        ));
    }
}

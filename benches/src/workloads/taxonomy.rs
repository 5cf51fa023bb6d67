//! 1,000 classes in ten deep chains: about 2,000 small rules, and many strata.

use acec_engine::ColumnType::Number;

use super::{Random, Workload, scaled};

const CHAINS: usize = 10;
const DEPTH: usize = 100;

pub fn taxonomy(random: &mut Random, scale: f64) -> Workload {
    let individuals = scaled(300_000, scale, 1);
    let (mut instance, mut related) = (Vec::new(), Vec::new());
    for individual in 0..individuals {
        instance.push([individual, random.below(CHAINS * DEPTH)]);
        if random.one_in(3) {
            instance.push([individual, random.below(CHAINS * DEPTH)]);
        }
        related.push([individual, random.below(individuals)]);
    }
    let mut workload = Workload::default();
    workload.input("instance", Number, instance);
    workload.input("related", Number, related);
    for level in 0..DEPTH {
        (0..CHAINS).for_each(|chain| add_class(&mut workload, chain, level));
    }
    workload
}

/// A class has its own instances and those of the class below it. Every tenth also looks at the
/// next chain, one level down.
fn add_class(workload: &mut Workload, chain: usize, level: usize) {
    let class = format!("c{chain}_{level}");
    match level + 1 == DEPTH {
        true => workload.output(&class, Number, 1),
        false => workload.declare(&class, Number, 1),
    }
    workload.line(&format!(
        "{class}(x) :- instance(x, {}).",
        chain * DEPTH + level
    ));
    let Some(lower) = level.checked_sub(1) else {
        return;
    };
    let [below, other] = [chain, (chain + 1) % CHAINS].map(|chain| format!("c{chain}_{lower}"));
    match level % 10 {
        5 => workload.line(&format!("{class}(x) :- {below}(x), !{other}(x).")),
        _ => workload.line(&format!("{class}(x) :- {below}(x).")),
    }
    if level % 20 == 10 {
        workload.line(&format!(
            "{class}(x) :- {other}(y), related(x, y), {other}(x)."
        ));
    }
}

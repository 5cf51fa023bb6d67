//! Times each case of the counter benches, at a larger scale.

use criterion::{Criterion, criterion_group, criterion_main};

const SCALE: f64 = 0.25;

fn stages(criterion: &mut Criterion) {
    for case in acec_benches::cases::all() {
        // Set up only if this case is among those asked for.
        let work = std::cell::LazyCell::new(|| (case.set_up)(SCALE));
        criterion.bench_function(&case.name, |bencher| bencher.iter(&**work));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = stages
}
criterion_main!(benches);

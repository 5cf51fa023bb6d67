//! Times the reading of APE's whole corpus, with the lexicon loaded once.

use std::hint::black_box;

use acec_drs::Source;
use acec_english::{Options, read};
use acec_gates::ape::Ape;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn corpus(criterion: &mut Criterion) {
    let Some(ape) = Ape::load() else { return };
    let options = Options {
        strict: true,
        exact_lexicon: true,
        template: false,
    };
    let mut group = criterion.benchmark_group("reading");
    group
        .sample_size(20)
        .throughput(Throughput::Elements(ape.cases.len() as u64));
    group.bench_function("corpus", |bencher| {
        bencher.iter(|| {
            for case in &ape.cases {
                black_box(read(
                    &Source::new("text", &*case.text),
                    &ape.lexicon,
                    options,
                ));
            }
        });
    });
}

criterion_group!(benches, corpus);
criterion_main!(benches);

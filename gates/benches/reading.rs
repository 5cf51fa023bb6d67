//! Times the reading of APE's whole corpus, with the lexicon loaded once.

use std::hint::black_box;
use std::sync::Arc;

use acec_drs::Source;
use acec_english::{Lexicon, Options, Reading, read, read_plainly};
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
    type Read = fn(&Arc<Source>, &Lexicon, Options) -> Reading;
    let ways: [(&str, Read); 2] = [("corpus", read_plainly), ("corpus with repairs", read)];
    for (name, read) in ways {
        group.bench_function(name, |bencher| {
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
}

criterion_group!(benches, corpus);
criterion_main!(benches);

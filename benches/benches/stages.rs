//! Times each case of the counter benches, at a larger scale, a prepared question and an interview.

use acec_benches::cases::rbac_change;
use acec_benches::workloads::Workload;
use acec_reasoner::{KnowledgeBase, Options};
use criterion::{Criterion, criterion_group, criterion_main};

const SCALE: f64 = 0.25;

fn stages(criterion: &mut Criterion) {
    for case in acec_benches::cases::all() {
        // Set up only if this case is among those asked for.
        let work = std::cell::LazyCell::new(|| (case.set_up)(SCALE));
        criterion.bench_function(&case.name, |bencher| bencher.iter(&**work));
    }
}

/// A yes/no question on the whole `rbac` model, with users and folders in a scattered order.
fn prepared(criterion: &mut Criterion) {
    let reads = std::cell::LazyCell::new(|| {
        let mut base = KnowledgeBase::new(Options::new().threads(1));
        let workload = Workload::named("rbac", 1.0).expect("it is listed");
        base.change(rbac_change(&workload))
            .expect("the policy is accepted");
        base.prepare("Does {{user}} read {{folder}}?")
            .expect("the question is accepted")
    });
    let request = |n: usize| {
        [
            format!("User-{}-{}", n % 30, n * 7919 % 1000),
            format!("Folder-{}-{}", n % 30, n * 104_729 % 997),
        ]
    };
    let requests: Vec<_> = (0..30_000).map(request).collect();
    criterion.bench_function("prepared/rbac", |bencher| {
        let (reads, mut requests) = (&*reads, requests.iter().cycle());
        bencher.iter(|| {
            let [user, folder] = requests.next().expect("they cycle");
            reads
                .verdict(&[user, folder])
                .expect("it is within the limits")
        });
    });
}

/// From a reply to the next question, on a policy of 500 sentences.
fn interview(criterion: &mut Criterion) {
    let begun = std::cell::LazyCell::new(|| acec_benches::interview::begun(500));
    criterion.bench_function("interview/next-question", |bencher| {
        let size = criterion::BatchSize::LargeInput;
        bencher.iter_batched_ref(|| (*begun).clone(), acec_benches::interview::reply, size);
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = stages, prepared, interview
}
criterion_main!(benches);

//! The report's workloads under criterion, for following a change over time.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use harness::Cell;
use std::collections::HashSet;
use std::time::Duration;

fn every_workload(criterion: &mut Criterion) {
    let plain = |markdown: &str| markdown.replace('`', "");
    for comparison in workloads::tables() {
        let mut group = criterion.benchmark_group(plain(comparison.table.title));
        let mut timed = HashSet::new();
        for Cell {
            row,
            column,
            content,
        } in comparison.table.cells
        {
            let peer = match comparison.peer_varies_by_row {
                true => format!("{row}: its peer"),
                false => comparison.peer.to_owned(),
            };
            for (name, mut work) in [(row, content.work), (peer, content.peer)] {
                let id = BenchmarkId::new(plain(&name), plain(&column));
                // A peer that several cells share is timed once.
                if timed.insert((name, column.clone())) {
                    group.throughput(Throughput::Bytes(work.bytes as u64));
                    group.bench_function(id, |bencher| bencher.iter(&mut work.run));
                }
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(20)
        .nresamples(5000);
    targets = every_workload
}
criterion_main!(benches);

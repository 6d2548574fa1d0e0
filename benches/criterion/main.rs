//! The report's workloads under criterion, for following a change over time.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use std::time::Duration;

fn every_workload(criterion: &mut Criterion) {
    let plain = |markdown: &str| markdown.replace('`', "");
    for comparison in workloads::tables() {
        let table = comparison.into_workloads();
        let mut group = criterion.benchmark_group(plain(table.title));
        for mut cell in table.cells {
            let id = BenchmarkId::new(plain(&cell.row), plain(&cell.column));
            group.throughput(Throughput::Bytes(cell.content.bytes as u64));
            group.bench_function(id, |bencher| bencher.iter(&mut cell.content.run));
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

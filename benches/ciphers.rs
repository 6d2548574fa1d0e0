//! The report's workloads under criterion, for following a change over time.

// The report alone draws and sweeps.
#[allow(dead_code)]
mod workloads;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use std::time::Duration;

fn every_workload(criterion: &mut Criterion) {
    for table in workloads::tables() {
        let mut group = criterion.benchmark_group(table.title);
        let mut columns = Vec::new();
        for cell in table.cells {
            let mut works = vec![(cell.row.replace('`', ""), cell.work)];
            if !columns.contains(&cell.column) {
                works.push((table.peer.replace('`', ""), cell.peer));
                columns.push(cell.column.clone());
            }
            for (name, mut work) in works {
                let id = BenchmarkId::new(name, cell.column.replace('`', ""));
                group.throughput(Throughput::Bytes(work.bytes as u64));
                group.bench_function(id, |bencher| bencher.iter(&mut work.run));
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

//! Timing workloads side by side.

use crate::workloads::Work;
use std::time::{Duration, Instant};

/// Long enough to hide the clock, short enough that most samples meet no interrupt.
const SAMPLE: Duration = Duration::from_micros(20);

fn time(work: &mut Work, runs: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..runs {
        (work.run)();
    }
    start.elapsed()
}

/// The speed of each workload in GB/s: the best of many short samples, taken in turn for `budget`.
pub fn speeds<const N: usize>(mut works: [&mut Work; N], budget: Duration) -> [f64; N] {
    let runs = works.each_mut().map(|work| {
        let fills_a_sample = |runs: &u32| time(work, *runs).min(time(work, *runs)) >= SAMPLE;
        (0..24)
            .map(|power| 1 << power)
            .find(fills_a_sample)
            .unwrap()
    });
    let mut best = [0.0f64; N];
    let (start, mut turns) = (Instant::now(), 0);
    while turns < 3 || start.elapsed() < budget {
        for (i, work) in works.iter_mut().enumerate() {
            // The first sample after another workload pays for the caches and the vector units.
            let fastest = (0..3).map(|_| time(work, runs[i])).min().unwrap();
            best[i] =
                best[i].max(work.bytes as f64 * f64::from(runs[i]) / fastest.as_nanos() as f64);
        }
        turns += 1;
    }
    best
}

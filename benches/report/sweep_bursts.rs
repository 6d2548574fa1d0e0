//! Bursts of many counts and lengths on every back end, looking for one that costs too much.

use falcon_cipher::Backend;
use harness::timing::speeds;
use harness::{Filter, Table, Work, sizes};
use std::time::Duration;
use workloads::bursts::{Burst, Operation};
use workloads::calls::KEY;
use workloads::falcon::falcon_on;

/// A number of messages, and the length of each.
type Shape = (usize, usize);

/// What a burst is measured against.
#[derive(Clone, Copy)]
enum Peer {
    ACallEach,
    Burst(Shape),
}

struct Search {
    operation: Operation,
    backend: Backend,
    candidates: Vec<(Shape, Peer)>,
}

impl Search {
    fn ratio(&self, (shape, peer): (Shape, Peer), budget: Duration) -> f64 {
        let make = |work: fn(_, &Burst) -> Work, (count, bytes)| {
            work(falcon_on(self.backend, &KEY), &Burst::new(count, bytes))
        };
        let peer = &mut match peer {
            Peer::ACallEach => make(self.operation.one_by_one, shape),
            Peer::Burst(other) => make(self.operation.together, other),
        };
        let [speed, peer] = speeds([&mut make(self.operation.together, shape), peer], budget);
        speed / peer
    }

    /// The worst of so many is likely to be merely unlucky, so ever fewer suspects get more time.
    fn worst(&self) -> String {
        let mut suspects: Vec<_> = self.candidates.iter().map(|&c| (0.0, c)).collect();
        for (milliseconds, kept) in [(0, 8), (10, 2), (50, 1)] {
            for (ratio, candidate) in &mut suspects {
                *ratio = self.ratio(*candidate, Duration::from_millis(milliseconds));
            }
            suspects.sort_by(|a, b| a.0.total_cmp(&b.0));
            suspects.truncate(kept);
        }
        let (ratio, ((count, bytes), _)) = suspects[0];
        format!("**{ratio:.2}** ({count} × {bytes} B)")
    }
}

/// The name of each search, and what it tries.
fn columns(unit: usize) -> [(&'static str, Vec<(Shape, Peer)>); 4] {
    let lengths = sizes(4..=13, unit);
    let by_length = |count| lengths.iter().map(move |&bytes| (count, bytes));
    // The counts pass 32, which is as far as `many` works ahead.
    let by_count = (2..=40).flat_map(|count| [32, 256, 1408].map(|bytes| (count, bytes)));

    let against_calls = |shape| (shape, Peer::ACallEach);
    let several = [2, 3, 17]
        .into_iter()
        .flat_map(by_length)
        .chain(by_count.clone());
    let one_fewer =
        by_count.map(|(count, bytes)| ((count, bytes), Peer::Burst((count - 1, bytes))));
    let shorter = lengths
        .array_windows()
        .map(|&[before, bytes]| ((17, bytes), Peer::Burst((17, before))));
    [
        (
            "One message, against its call",
            by_length(1).map(against_calls).collect(),
        ),
        (
            "Several, against a call each",
            several.map(against_calls).collect(),
        ),
        ("Against one message fewer", one_fewer.collect()),
        ("Against the length before", shorter.collect()),
    ]
}

pub fn print(filter: &mut Filter) {
    let mut table = Table::new("The worst bursts");
    for backend in Backend::available() {
        for operation in Operation::all() {
            let row = format!("{} on `{backend:?}`", operation.name);
            if filter.accepts(&row) {
                for (column, candidates) in columns(operation.unit) {
                    table.add(
                        &row,
                        column,
                        Search {
                            operation,
                            backend,
                            candidates,
                        },
                    );
                }
            }
        }
    }
    let caption = "The lowest ratio of speeds, with its count and length in brackets.";
    table.print(caption, |cell| cell.content.worst());
}

//! The module `many`, against bulk and against a call for each message.

#[cfg(feature = "aead")]
pub mod aead;
mod burst;
mod modes;
#[cfg(feature = "aead")]
mod packets;

use crate::falcon::falcon;
pub use burst::Burst;
use falcon_cipher::Falcon256;
use harness::{Comparison, KIB, Work, size};

/// A function of `many`, and the ordinary calls that give the same bytes.
#[derive(Clone, Copy)]
pub struct Operation {
    pub name: &'static str,
    /// The length of every message must be a multiple of this.
    pub unit: usize,
    pub together: fn(Falcon256, &Burst) -> Work,
    pub one_by_one: fn(Falcon256, &Burst) -> Work,
}

impl Operation {
    pub fn all() -> Vec<Self> {
        [
            #[cfg(feature = "aead")]
            &aead::OPERATIONS[..],
            &modes::OPERATIONS[..],
        ]
        .concat()
    }

    fn add_to(self, table: &mut Comparison, row: &str, column: impl ToString, burst: &Burst) {
        let [work, peer] = [self.together, self.one_by_one].map(|work| work(falcon(), burst));
        table.add(row, column, work, peer);
    }
}

fn against_calls(title: &'static str) -> Comparison {
    Comparison::new(title, "a call each").with_a_peer_for_each_row()
}

fn by_shape() -> Comparison {
    let mut table = against_calls("Bursts by shape");
    for (column, burst) in [
        ("64 B", Burst::of(64)),
        ("32 to 1504 B, mixed", Burst::mixed()),
        ("16 KiB among 32 B", Burst::lopsided()),
        ("Half are empty", Burst::half_empty()),
    ] {
        for operation in Operation::all() {
            operation.add_to(&mut table, operation.name, column, &burst);
        }
    }
    table
}

fn by_count() -> Comparison {
    let mut table = against_calls("Bursts by their number of messages");
    for operation in Operation::all() {
        for bytes in [64, 1408, 16 * KIB] {
            let row = format!("{}, {}", operation.name, size(bytes));
            for count in [1, 2, 3, 17] {
                operation.add_to(&mut table, &row, count, &Burst::new(count, bytes));
            }
        }
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    [
        #[cfg(feature = "aead")]
        aead::tables(),
        vec![modes::against_bulk(), by_shape(), by_count()],
    ]
    .into_iter()
    .flatten()
    .collect()
}

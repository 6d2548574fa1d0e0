//! Tables in which each workload is measured against a peer.

use crate::table::ratio;
use crate::timing::speeds;
use crate::{Table, Work};
use std::time::Duration;

/// A workload, and the peer that it is measured against.
pub struct Pair {
    pub work: Work,
    pub peer: Work,
}

impl Pair {
    pub(crate) fn speeds(&mut self) -> [f64; 2] {
        speeds([&mut self.work, &mut self.peer], Duration::from_millis(120))
    }
}

/// A table of workloads and their peers.
pub struct Comparison {
    pub table: Table<Pair>,
    /// What the peers are, in words.
    pub peer: &'static str,
    /// Unless this is set, the cells of a column all have the same peer.
    pub peer_varies_by_row: bool,
}

impl Comparison {
    pub fn new(title: &'static str, peer: &'static str) -> Self {
        Self {
            table: Table::new(title),
            peer,
            peer_varies_by_row: false,
        }
    }

    pub fn with_a_peer_for_each_row(self) -> Self {
        Self {
            peer_varies_by_row: true,
            ..self
        }
    }

    pub fn add(&mut self, row: impl ToString, column: impl ToString, work: Work, peer: Work) {
        self.table.add(row, column, Pair { work, peer });
    }

    pub fn print(self) {
        let caption = format!(
            "Speed as a multiple of {}, with GB/s in brackets.",
            self.peer
        );
        self.table
            .print(&caption, |mut cell| ratio(cell.content.speeds()));
    }
}

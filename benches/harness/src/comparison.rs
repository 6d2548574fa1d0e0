//! Tables in which each workload is measured against a peer.

use crate::table::{ratio, rounded};
use crate::timing::speeds;
use crate::{Cell, Table, Work};
use std::iter::zip;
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

    /// The time of one call as a multiple of the peer's, and then in nanoseconds.
    fn times(&mut self) -> String {
        let [speed, peer_speed] = self.speeds();
        let time = self.work.bytes_per_call as f64 / speed;
        let peer_time = self.peer.bytes_per_call as f64 / peer_speed;
        format!("**{}** ({time:.0})", rounded(time / peer_time))
    }
}

/// What a table's rows stand for, and what its cells show.
#[derive(Clone, Copy)]
enum Layout {
    /// Each row is a workload, and the cells of a column all have the same peer.
    SharedPeer,
    /// The same, with times in place of speeds.
    Times,
    /// Each row is a workload with a peer of its own.
    PeerForEachRow,
    /// Each row is a peer, and the cells of a column all have the same workload.
    SharedWork,
}

/// A table of workloads and their peers.
pub struct Comparison {
    pub table: Table<Pair>,
    /// In words, the side of each pair that the rows do not name.
    unnamed: &'static str,
    layout: Layout,
}

impl Comparison {
    /// A table in which each row names a workload.
    pub fn new(title: &'static str, peer: &'static str) -> Self {
        Self {
            table: Table::new(title),
            unnamed: peer,
            layout: Layout::SharedPeer,
        }
    }

    /// A table in which each row names a peer.
    pub fn against_each_row(title: &'static str, work: &'static str) -> Self {
        let layout = Layout::SharedWork;
        Self {
            layout,
            ..Self::new(title, work)
        }
    }

    /// Prints the times of calls in place of speeds.
    pub fn in_times(self) -> Self {
        let layout = Layout::Times;
        Self { layout, ..self }
    }

    pub fn with_a_peer_for_each_row(self) -> Self {
        let layout = Layout::PeerForEachRow;
        Self { layout, ..self }
    }

    pub fn add(&mut self, row: impl ToString, column: impl ToString, work: Work, peer: Work) {
        self.table.add(row, column, Pair { work, peer });
    }

    /// Both sides of every pair, each in a row that bears its own name. One that several cells share
    /// is kept once.
    pub fn into_workloads(self) -> Table<Work> {
        let mut workloads = Table::new(self.table.title);
        for Cell {
            row,
            column,
            content,
        } in self.table.cells
        {
            let unnamed = self.unnamed.to_owned();
            let names = match self.layout {
                Layout::SharedPeer | Layout::Times => [row, unnamed],
                Layout::PeerForEachRow => [row.clone(), format!("{row}: its peer")],
                Layout::SharedWork => [unnamed, row],
            };
            for (name, work) in zip(names, [content.work, content.peer]) {
                workloads.remove(&name, &column);
                workloads.add(name, &column, work);
            }
        }
        workloads
    }

    pub fn print(self) {
        let Self {
            table,
            unnamed,
            layout,
        } = self;
        match layout {
            Layout::SharedPeer | Layout::PeerForEachRow => table.print(
                &format!("Speed as a multiple of {unnamed}, with GB/s in brackets."),
                |mut cell| ratio(cell.content.speeds()),
            ),
            Layout::Times => table.print(
                &format!("Time as a multiple of {unnamed}, with nanoseconds in brackets."),
                |mut cell| cell.content.times(),
            ),
            Layout::SharedWork => table.print(
                &format!("Speed of {unnamed} as a multiple of the row's."),
                |mut cell| {
                    let [speed, peer] = cell.content.speeds();
                    rounded(speed / peer)
                },
            ),
        }
    }
}

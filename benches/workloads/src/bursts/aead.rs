//! Bursts of OCB. The peers have no such interface, so they take a call for each message.

use super::packets::{forged, one_by_one, together};
use super::{Burst, Operation};
use crate::aead::calls::Direction;
use crate::aead::ocb::ocb;
use crate::aead::peers;
use crate::falcon::blocks::bulk;
use falcon_cipher::Falcon256Ocb;
use harness::{Comparison, KIB, Work, size};

const SIZES: [usize; 5] = [16, 64, 250, 1400, 16 * KIB];

pub(super) const OPERATIONS: [Operation; 2] = [
    Operation {
        name: "`many::seal`",
        unit: 1,
        together: |cipher, burst| together(Direction::Seal, cipher.into(), burst),
        one_by_one: |cipher, burst| one_by_one(Direction::Seal, Falcon256Ocb::from(cipher), burst),
    },
    Operation {
        name: "`many::open`",
        unit: 1,
        together: |cipher, burst| together(Direction::Open, cipher.into(), burst),
        one_by_one: |cipher, burst| one_by_one(Direction::Open, Falcon256Ocb::from(cipher), burst),
    },
];

/// An AEAD that takes a call for each message of a burst.
#[derive(Clone, Copy)]
pub enum Rival {
    Ocb,
    AesGcm,
    Ocb3,
    Ring,
}

impl Rival {
    fn work(self, direction: Direction, burst: &Burst) -> Work {
        match self {
            Self::Ocb => one_by_one(direction, ocb(), burst),
            Self::AesGcm => one_by_one(direction, peers::aes_gcm(), burst),
            Self::Ocb3 => one_by_one(direction, peers::ocb3(), burst),
            Self::Ring => one_by_one(direction, peers::ring(), burst),
        }
    }

    /// The messages of [`seal_together`], a call each.
    pub fn seal(self, bytes: usize) -> Work {
        self.work(Direction::Seal, &Burst::of(bytes))
    }
}

/// `many::seal` on the usual number of messages.
pub fn seal_together(bytes: usize) -> Work {
    together(Direction::Seal, ocb(), &Burst::of(bytes))
}

fn against_peers(title: &'static str, name: &'static str, direction: Direction) -> Comparison {
    let mut table = Comparison::against_each_row(title, name);
    for bytes in SIZES {
        let burst = &Burst::of(bytes);
        let mut add =
            |row, peer| table.add(row, size(bytes), together(direction, ocb(), burst), peer);
        add("Bulk", bulk());
        add("`Falcon256Ocb`", Rival::Ocb.work(direction, burst));
        add("`aes-gcm`", Rival::AesGcm.work(direction, burst));
        add("`ocb3`", Rival::Ocb3.work(direction, burst));
        add("`ring`", Rival::Ring.work(direction, burst));
    }
    table
}

fn forgeries() -> Comparison {
    let mut table = Comparison::new("Bursts of forgeries", "an honest burst");
    for bytes in SIZES {
        let burst = &Burst::of(bytes);
        let honest = together(Direction::Open, ocb(), burst);
        table.add("`many::open`", size(bytes), forged(ocb(), burst), honest);
    }
    table
}

pub(super) fn tables() -> Vec<Comparison> {
    vec![
        against_peers("Bursts sealing", "`many::seal`", Direction::Seal),
        against_peers("Bursts opening", "`many::open`", Direction::Open),
        forgeries(),
    ]
}

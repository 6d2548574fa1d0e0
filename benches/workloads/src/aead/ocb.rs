//! OCB on one message, against the raw cipher and against other AEADs.

use super::calls::{Direction, authenticate, in_block_times, open, seal};
use super::{PACKET_SIZES, peers};
use crate::calls::{KEY, encrypt_blocks};
use crate::falcon::{falcon, falcon_on};
use falcon_cipher::{Backend, Falcon256Ocb};
use harness::{Comparison, KIB, MIB, Work, size};

pub fn ocb() -> Falcon256Ocb {
    falcon().into()
}

/// Makes the work on a number of bytes.
type Operation = fn(Falcon256Ocb, usize) -> Work;

const OPERATIONS: [(&str, Operation); 3] = [
    ("Seal", seal),
    ("Open", open),
    ("Associated data alone", authenticate),
];

fn by_size() -> Comparison {
    let title = "OCB by size, with a 13-byte header";
    let mut table = Comparison::new(title, "`encrypt_blocks` on as many bytes");
    for (row, operation) in OPERATIONS {
        for bytes in [256, 1440, 16 * KIB, MIB] {
            table.add(
                row,
                size(bytes),
                operation(ocb(), bytes),
                encrypt_blocks(falcon(), bytes),
            );
        }
    }
    table
}

fn by_backend() -> Comparison {
    let peer = "`encrypt_blocks` on the same back end";
    let mut table = Comparison::new("OCB by back end, at 16 KiB", peer).with_a_peer_for_each_row();
    for backend in Backend::available() {
        let cipher = || falcon_on(backend, &KEY);
        for (column, operation) in OPERATIONS {
            let work = operation(cipher().into(), 16 * KIB);
            table.add(
                format!("`{backend:?}`"),
                column,
                work,
                encrypt_blocks(cipher(), 16 * KIB),
            );
        }
    }
    table
}

fn against_peers(title: &'static str, direction: Direction) -> Comparison {
    let mut table = Comparison::against_each_row(title, "`Falcon256Ocb`");
    for bytes in PACKET_SIZES {
        for (name, peer) in [
            ("`aes-gcm`", direction.work(peers::aes_gcm(), bytes)),
            ("`ocb3`", direction.work(peers::ocb3(), bytes)),
            ("`ring`", direction.work(peers::ring(), bytes)),
        ] {
            table.add(name, size(bytes), direction.work(ocb(), bytes), peer);
        }
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![
        by_size(),
        in_block_times("OCB in block times", ocb),
        by_backend(),
        against_peers("OCB sealing", Direction::Seal),
        against_peers("OCB opening", Direction::Open),
    ]
}

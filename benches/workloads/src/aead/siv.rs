//! SIV, against the raw cipher and against the other AEADs that survive a repeated nonce.

use super::calls::{Direction, in_block_times};
use crate::falcon::blocks::bulk;
use aes_gcm_siv::Aes256GcmSiv;
use aes_siv::{Aes256PmacSivAead, Aes256SivAead};
use falcon_cipher::Falcon256Siv;
use falcon_cipher::cipher::{Array, KeyInit};
use harness::{Comparison, KIB, MIB, size};

/// SIV takes two keys, so the usual one is too short.
fn long_keyed<A: KeyInit>() -> A {
    A::new(&Array::from_fn(|i| i as u8))
}

pub fn siv() -> Falcon256Siv {
    long_keyed()
}

fn against_peers(title: &'static str, direction: Direction) -> Comparison {
    let mut table = Comparison::against_each_row(title, "`Falcon256Siv`");
    for bytes in [16, 100, 1400, 16 * KIB, MIB] {
        let mut add = |row, peer| table.add(row, size(bytes), direction.work(siv(), bytes), peer);
        add("Bulk", bulk());
        add(
            "`aes-gcm-siv`",
            direction.work(long_keyed::<Aes256GcmSiv>(), bytes),
        );
        add(
            "`aes-siv`, CMAC",
            direction.work(long_keyed::<Aes256SivAead>(), bytes),
        );
        add(
            "`aes-siv`, PMAC",
            direction.work(long_keyed::<Aes256PmacSivAead>(), bytes),
        );
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![
        against_peers("SIV sealing", Direction::Seal),
        against_peers("SIV opening", Direction::Open),
        in_block_times("SIV in block times", siv),
    ]
}

//! Mystrium on sectors that are larger than its default cache.

use crate::calls::KEY;
use crate::mystrium::{TWEAK, sector};
use falcon_cipher::mystrium::MystriumWithCache;
use harness::{Comparison, KIB, Work, size};
use std::hint::black_box;

/// Encrypts a sector with a cache that holds all its masks.
pub fn cached_sector(bytes: usize) -> Work {
    let cipher = MystriumWithCache::new(&KEY, vec![0; bytes + 64]).unwrap();
    Work::on_buffer(bytes, move |data| {
        cipher.encrypt(black_box(&TWEAK), data).unwrap()
    })
}

pub fn tables() -> Vec<Comparison> {
    let mut table = Comparison::new("Mystrium with a cache", "`Mystrium` on 4 KiB sectors");
    for bytes in [4 * KIB, 16 * KIB, 64 * KIB] {
        let mut add = |row, work| table.add(row, size(bytes), work, sector(4 * KIB));
        add("`MystriumWithCache`", cached_sector(bytes));
        add("`Mystrium`", sector(bytes));
    }
    vec![table]
}

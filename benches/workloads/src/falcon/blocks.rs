//! Blocks with no mode: a few at a time, and through `hazmat`.

use super::falcon;
use crate::Ratios;
use crate::calls::*;
use falcon_cipher::cipher::Array;
use falcon_cipher::hazmat;
use harness::{Comparison, KIB, Work};
use std::hint::black_box;

/// The speed that no mode can pass.
pub fn bulk() -> Work {
    encrypt_blocks(falcon(), 16 * KIB)
}

/// The keys of as many rounds as `Falcon256` has.
fn round_keys() -> Vec<[u64; 4]> {
    hazmat::round_keys(&KEY, 256).unwrap()[..=16].to_vec()
}

pub fn hazmat_encrypt(bytes: usize) -> Work {
    let keys = round_keys();
    Work::on_buffer(bytes, move |data| {
        hazmat::encrypt_blocks(black_box(&keys), Array::slice_as_chunks_mut(data).0)
    })
}

pub fn hazmat_decrypt(bytes: usize) -> Work {
    let keys = round_keys();
    Work::on_buffer(bytes, move |data| {
        hazmat::decrypt_blocks(black_box(&keys), Array::slice_as_chunks_mut(data).0)
    })
}

fn few_blocks() -> Comparison {
    let mut table = Ratios::new("FALCON on a few blocks");
    for blocks in [1, 3, 7, 13, 45] {
        table.add(
            "`encrypt_blocks`",
            blocks,
            encrypt_blocks(falcon(), 32 * blocks),
        );
        table.add(
            "`decrypt_blocks`",
            blocks,
            decrypt_blocks(falcon(), 32 * blocks),
        );
    }
    table.0
}

fn through_hazmat() -> Comparison {
    let mut table = Comparison::new("`hazmat` at 16 KiB", "`Falcon256` on the same work");
    let bytes = 16 * KIB;
    let mut add = |column, work, peer| table.add("`hazmat`", column, work, peer);
    add(
        "Encrypt",
        hazmat_encrypt(bytes),
        encrypt_blocks(falcon(), bytes),
    );
    add(
        "Decrypt",
        hazmat_decrypt(bytes),
        decrypt_blocks(falcon(), bytes),
    );
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![few_blocks(), through_hazmat()]
}

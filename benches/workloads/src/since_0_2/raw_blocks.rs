//! Blocks with no mode: through `hazmat`, and on x86 without AES instructions.

use crate::calls::*;
use crate::falcon::{falcon, falcon_on};
use falcon_cipher::cipher::Array;
use falcon_cipher::{Backend, hazmat};
use harness::{Comparison, KIB, Work};
use std::hint::black_box;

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

/// Nothing on a CPU that lacks the back end.
fn on_ssse3() -> Option<Comparison> {
    let named = |name| Backend::available().find(|backend| backend.name() == name);
    let backends = [named("ssse3")?, named("portable")?];
    let ciphers = || backends.map(|backend| falcon_on(backend, &KEY));

    let mut table = Comparison::new("FALCON on `ssse3`", "`portable` on the same work");
    for (amount, bytes) in [("16 KiB", 16 * KIB), ("one block", 32)] {
        let mut add = |verb, [work, peer]: [Work; 2]| {
            table.add("`ssse3`", format!("{verb} {amount}"), work, peer)
        };
        add(
            "Encrypt",
            ciphers().map(|cipher| encrypt_blocks(cipher, bytes)),
        );
        add(
            "Decrypt",
            ciphers().map(|cipher| decrypt_blocks(cipher, bytes)),
        );
    }
    Some(table)
}

pub fn tables() -> Vec<Comparison> {
    [through_hazmat()].into_iter().chain(on_ssse3()).collect()
}

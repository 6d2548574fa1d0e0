//! Bursts, against one ordinary call for each message, on every back end of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod iterators;
mod packets;
mod records;
mod shapes;

use falcon_cipher::cipher::KeyInit;
use falcon_cipher::{Backend, Falcon256};

/// Few, for speed, but enough to spread a changed bit over a whole tag.
const ROUNDS: usize = 4;
type Cipher = Falcon256<ROUNDS>;

const KEY: [u8; 32] = [7; 32];

fn cipher() -> Cipher {
    Cipher::new((&KEY).into())
}

fn on_every_backend() -> impl Iterator<Item = Cipher> {
    Backend::available().map(|backend| Cipher::new_on(backend, &KEY, 256).unwrap())
}

/// Bytes that differ from those of every other `place` in a burst.
fn bytes_of(place: usize, len: usize) -> Vec<u8> {
    let byte = |i: usize| ((place << 12) as u64 + i as u64 + 1).pow(2);
    let byte = |i| (byte(i).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
    (0..len).map(byte).collect()
}

//! Random blocks and keys, from a seeded generator so that a result can be repeated.

use super::words::{Words, to_block};
use falcon_cipher::hazmat::{self, RoundKeys};
use fastrand::Rng;
use std::array::from_fn;

pub fn words(rng: &mut Rng) -> Words {
    from_fn(|_| rng.u64(..))
}

/// The schedule of a random 256-bit key.
pub fn round_keys(rng: &mut Rng) -> RoundKeys {
    hazmat::round_keys(&to_block(words(rng)), 256).expect("a block has 256 bits")
}

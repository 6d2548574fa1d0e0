//! RC6, and RC6a: the same rounds under a faster key schedule that can run on the fly.
//!
//! This module needs the feature `rc6`.
//!
//! <div class="warning">
//!
//! RC6a's authors call its analysis preliminary, and no vectors for it are published: ours rest on
//! our reading of their paper. These types run in constant time only where the CPU's multiplier
//! and shifter do.
//!
//! </div>
//!
//! | Type | Key | Holds |
//! |---|---|---|
//! | [`Rc6`] | 1 to 255 bytes | A table of round keys |
//! | [`Rc6a`] | 1 to 124 bytes | A table of round keys |
//! | [`Rc6aCompact`] | 1 to 124 bytes, fixed in the type | Twice the key, and at least 24 bytes |
//!
//! All have 16-byte blocks. `docs/rc6.md` has the reading of the paper and the weaknesses.

mod batch;
mod cipher;
mod compact;
mod rc6_schedule;
mod rc6a_schedule;
mod round;
mod table;
#[cfg(test)]
mod tests;

pub use self::cipher::{Rc6, Rc6a};
pub use compact::{CompactKeySize, Rc6aCompact};

const BLOCK_BYTES: usize = 16;

/// The odd words nearest to 2³² (e - 2) and 2³² (φ - 1).
const P32: u32 = 0xb7e1_5163;
const Q32: u32 = 0x9e37_79b9;

const fn check_rounds(rounds: usize) {
    assert!(
        rounds <= 255,
        "RC6 takes up to 255 rounds: ROUNDS must be in 0..=255"
    );
}

/// Packs `key` into the first of `words`, little-endian and padded with zeros.
#[inline(always)]
fn pack_key(key: &[u8], words: &mut [u32]) {
    use crate::simd::{Portable, Register, Word32};
    for (word, bytes) in words.iter_mut().zip(key.chunks(4)) {
        *word = Word32::load(Portable, bytes).0;
    }
}

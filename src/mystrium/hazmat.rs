//! The parts of Mystrium, for cryptanalysis and for checking a port.
//!
//! <div class="warning">
//!
//! Multimix is no MAC: five digests of chosen messages reveal its key. Keep its digests secret,
//! and never share its key with Xymmer or Mystrium.
//!
//! G512 is no hash and no cipher. It has many fixed points, such as
//! (a, -a, b, -b, 0, 0, 0, 0, c, -c, d, -d, 0, 0, 0, 0) at every even round count.
//!
//! </div>

use super::key::{Key, keyed_type};
use super::{SECTOR_CACHE, g512};
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::simd::{WordHalves, unroll};
use crate::wipe::guard;

/// The permutation G512, `rounds` times.
///
/// ```
/// use falcon_cipher::mystrium::hazmat::{g512, g512_inverse};
///
/// assert_eq!(g512_inverse(g512([7; 16], 6), 6), [7; 16]);
/// ```
#[inline]
pub fn g512(words: [u32; 16], rounds: usize) -> [u32; 16] {
    repeat::<Encrypt>(&words, rounds)
}

/// Undoes [`g512()`].
#[inline]
pub fn g512_inverse(words: [u32; 16], rounds: usize) -> [u32; 16] {
    repeat::<Decrypt>(&words, rounds)
}

#[inline(always)]
fn repeat<D: Direction>(words: &[u32; 16], rounds: usize) -> [u32; 16] {
    guard!(|_| {
        let (mut words, mut lanes) = (*words, g512::to_lanes(&[0; 8]));
        unroll!(for i in 0..8 => lanes[i] = WordHalves { high: words[2 * i], low: words[2 * i + 1] });
        for _ in 0..rounds {
            lanes = match D::ENCRYPT {
                true => g512::round(lanes),
                false => g512::inverse_round(lanes),
            };
        }
        unroll!(for i in 0..8 => (words[2 * i], words[2 * i + 1]) = (lanes[i].high, lanes[i].low));
        words
    })
}

/// The universal hash inside Xymmer and Mystrium. **Its digests reveal its key.**
///
/// ```
/// use falcon_cipher::mystrium::hazmat::Multimix;
///
/// let multimix = Multimix::new((&[7; 32]).into());
/// assert_ne!(multimix.digest(b"ab", &[]), multimix.digest(b"a", &[b"b"]));
/// ```
pub struct Multimix<const CACHE: usize = SECTOR_CACHE>(Key<CACHE>);

keyed_type!(Multimix);

impl<const CACHE: usize> Multimix<CACHE> {
    /// Hashes a sequence of one or more strings.
    pub fn digest(&self, first: &[u8], rest: &[&[u8]]) -> [u8; 64] {
        guard!(|stack| {
            let mut hash = self.0.hash();
            for string in [first].iter().chain(rest) {
                hash.absorb(stack, string);
            }
            g512::to_bytes(&hash.digest)
        })
    }
}

//! From the nonce to Offset_0.

use super::steps::TAG_BYTES;
use crate::falcon::modes::offsets::field::{from_number, shift_left, to_number};
use crate::simd::{Row, unroll};

pub type Nonce = [u8; 24];

/// Writes the block whose encryption is Ktop: the tag's length in bits, zeros, a one, and the nonce
/// without its last byte.
#[inline(always)]
pub fn write_block(nonce: &Nonce, block: &mut Row) {
    block[..8].copy_from_slice(&[8 * TAG_BYTES as u8, 0, 0, 0, 0, 0, 0, 1]);
    block[8..].copy_from_slice(nonce);
    block[31] = 0;
}

/// Ktop ‖ (Ktop XOR Ktop << 1), as one number with its top word first.
pub struct Stretch([u64; 8]);

impl Stretch {
    pub const UNSET: Self = Self([0; _]);

    #[inline(always)]
    pub fn new(top: &Row) -> Self {
        let (top, mut stretch) = (to_number(top), [0; 8]);
        let shifted = shift_left(top);
        unroll!(for i in 0..4 => (stretch[i], stretch[4 + i]) = (top[i], top[i] ^ shifted[i]));
        Self(stretch)
    }

    /// Offset_0: 256 bits, after as many as the nonce's last byte says. The nonce is public, so
    /// that may be an index.
    #[inline(always)]
    pub fn first_offset(&self, &[.., skip]: &Nonce) -> Row {
        let (words, bits) = (usize::from(skip / 64), u32::from(skip % 64));
        let mut offset = [0; 4];
        unroll!(for i in 0..4 => {
            offset[i] = self.0[words + i] << bits | self.0[words + i + 1] >> 1 >> (63 - bits);
        });
        from_number(offset)
    }
}

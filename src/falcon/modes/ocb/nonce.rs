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

/// Stretch: Ktop ‖ (Ktop XOR Ktop << 1). It is held as a number of eight words, the top one first.
#[inline(always)]
pub fn stretch(top: &Row) -> [Row; 2] {
    let top = to_number(top);
    let mut low = shift_left(top);
    unroll!(for i in 0..4 => low[i] ^= top[i]);
    bytemuck::must_cast([top, low])
}

/// Offset_0: 256 bits of `stretch`, after as many as the nonce's last byte says. The nonce is public,
/// so that may be an index.
#[inline(always)]
pub fn first_offset(stretch: &[Row; 2], &[.., skip]: &Nonce) -> Row {
    let words: &[[u8; 8]; 8] = bytemuck::must_cast_ref(stretch);
    let (first, bits) = (usize::from(skip / 64), u32::from(skip % 64));
    let mut offset = [0; 4];
    unroll!(for i in 0..4 => {
        let (word, next) = (u64::from_ne_bytes(words[first + i]), u64::from_ne_bytes(words[first + i + 1]));
        offset[i] = word << bits | next >> 1 >> (63 - bits);
    });
    from_number(offset)
}

//! ValueLengthEncode: Algorithm 6 of the paper.

use super::BLOCK_BYTES;
use crate::simd::{Register, Words};

/// Writes `tail`, the length of the string that it ends, and zeros up to a whole block, and
/// returns them. `out` starts as zeros.
///
/// The length is in base 128, top digit first. Only that digit has its high bit clear, so a
/// sequence of strings can be taken apart from the back.
#[inline(always)]
pub fn pad<'a>(tail: &[u8], string_len: u64, out: &'a mut [u8; 2 * BLOCK_BYTES]) -> &'a [u8] {
    debug_assert!(tail.len() < out.len());
    let start = tail.len().min(out.len() - 1);
    if start > 0 {
        out[..start].copy_from_slice(&tail[..start]);
    }

    // The digits are gathered in a register, the first lowest, and stored at once.
    let (mut digits, mut count, mut rest) = (u128::from(string_len & 0x7f), 1, string_len >> 7);
    while rest > 0 {
        digits = (digits | 0x80) << 8 | u128::from(rest & 0x7f);
        (count, rest) = (count + 1, rest >> 7);
    }
    Words([digits as u64, (digits >> 64) as u64]).store(&mut out[start..]);

    match start + count {
        0..=BLOCK_BYTES => &out[..BLOCK_BYTES],
        _ => out,
    }
}

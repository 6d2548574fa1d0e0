//! ValueLengthEncode: Algorithm 6 of the paper.

use super::BLOCK_BYTES;

/// Writes `tail`, the length of the string that it ends, and zeros up to a whole block, and
/// returns them. `out` starts as zeros.
///
/// The length is in base 128, top digit first. Only that digit has its high bit clear, so a
/// sequence of strings can be taken apart from the back.
#[inline(always)]
pub fn pad<'a>(tail: &[u8], string_len: u64, out: &'a mut [u8; 2 * BLOCK_BYTES]) -> &'a [u8] {
    let start = tail.len().min(out.len());
    out[..start].copy_from_slice(&tail[..start]);

    let digits = (string_len | 1).ilog2() / 7 + 1;
    for (byte, place) in out[start..].iter_mut().zip((0..digits).rev()) {
        let more = if place + 1 < digits { 0x80 } else { 0 };
        *byte = (string_len >> (7 * place)) as u8 & 0x7f | more;
    }
    match start + digits as usize {
        0..=BLOCK_BYTES => &out[..BLOCK_BYTES],
        _ => out,
    }
}

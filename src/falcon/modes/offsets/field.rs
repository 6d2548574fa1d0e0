//! Blocks as numbers in GF(2²⁵⁶), and their padding.

use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::Plan;
use crate::simd::{Register, Row, first_lanes, unroll, xor_bytes, xor_rows};

/// x²⁵⁶ in this field: x¹⁰ + x⁵ + x² + 1.
const REDUCTION: u64 = 0x425;

/// Multiplies by x, with no branch on the bit that falls out.
#[inline(always)]
pub fn double(block: &Row) -> Row {
    let number = to_number(block);
    let mut doubled = shift_left(number);
    doubled[3] ^= (number[0] >> 63).wrapping_neg() & REDUCTION;
    from_number(doubled)
}

/// Undoes [`double`]. The lowest bit is set only if that reduced, and so is the bit that fell out.
#[inline(always)]
pub fn halve(block: &Row) -> Row {
    let [a, b, c, d] = to_number(block);
    let (fallen, d) = (d << 63, d ^ (d & 1).wrapping_neg() & REDUCTION);
    from_number([
        fallen | a >> 1,
        a << 63 | b >> 1,
        b << 63 | c >> 1,
        c << 63 | d >> 1,
    ])
}

#[inline(always)]
pub fn shift_left([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    [a << 1 | b >> 63, b << 1 | c >> 63, c << 1 | d >> 63, d << 1]
}

/// A block is read as one big-endian number, unlike in FALCON itself. The top word is first.
#[inline(always)]
pub fn to_number(block: &Row) -> [u64; 4] {
    let mut words: [u64; 4] = bytemuck::must_cast(*block);
    unroll!(for i in 0..4 => words[i] = u64::from_be(words[i]));
    words
}

#[inline(always)]
pub fn from_number(mut words: [u64; 4]) -> Row {
    unroll!(for i in 0..4 => words[i] = words[i].to_be());
    bytemuck::must_cast(words)
}

/// XORs `part` of a block into `block`, padded with a one and zeros.
#[inline(always)]
pub fn add_padded<I: Plan>(isa: I, block: &mut Row, part: &[u8]) {
    debug_assert!(part.len() < BLOCK_BYTES);
    let len = part.len() % BLOCK_BYTES;
    if const { I::Lanes::MASKED } {
        // A load would stall behind stores to parts of the block, so all this stays in registers.
        let padding = &PADDINGS[BLOCK_BYTES - len..][..BLOCK_BYTES];
        let part: [u64; 4] = first_lanes(I::Lanes::load(isa.into(), &part[..len]));
        let padded = xor_rows(&bytemuck::must_cast(part), bytemuck::from_bytes(padding));
        *block = xor_rows(block, &padded);
    } else {
        xor_bytes::<I::Lanes>(isa.into(), (&mut block[..len]).into(), part);
        block[len] ^= 0x80;
    }
}

/// The padding after n bytes is the block that begins n bytes before the middle.
static PADDINGS: [u8; 2 * BLOCK_BYTES] = {
    let mut bytes = [0; _];
    bytes[BLOCK_BYTES] = 0x80;
    bytes
};

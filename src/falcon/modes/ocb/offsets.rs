//! The offsets, which OCB XORs into each block on both sides of the cipher.
//!
//! Blocks count from 1, and Offset(i) is Offset(i - 1) XOR L(n), where n is the number of zeros
//! that i ends in. So Offset(i) is Offset(0) XOR an L(n) for each bit n of i's Gray code. Call that
//! sum Step(i). After a multiple m of 2ⁿ blocks the pattern starts again: for j under 2ⁿ,
//! Offset(m + j) is Offset(m) XOR Step(j). That gives a whole group's offsets at once.

use crate::falcon::BLOCK_BYTES;
use crate::simd::{Register, Row, Rows, unroll};
use crate::wipe::{Secret, Stack};

/// x²⁵⁶ in OCB's field: x¹⁰ + x⁵ + x² + 1.
const REDUCTION: u64 = 0x425;

/// The blocks of the largest group.
pub const GROUP_BLOCKS: usize = 8;

/// How many of the L(n) a key holds.
const LEVELS: usize = 12;

/// In this many bytes, just one block needs an L(n) that the key does not hold.
pub const SPAN_BYTES: usize = BLOCK_BYTES << LEVELS;

/// What OCB derives from the key: the encryption of zeros, and its doublings.
///
/// It is aligned, so that loading the steps touches one cache line at a time.
#[repr(align(64))]
pub struct Masks {
    /// L_*, for a last block that is incomplete.
    pub star: Secret<Row>,
    /// L_$, for the tag.
    pub dollar: Secret<Row>,
    levels: Secret<[Row; LEVELS]>,
    /// Step(1) to Step(8).
    pub first_steps: Secret<[Row; GROUP_BLOCKS]>,
}

impl Clone for Masks {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            star: self.star.clone(),
            dollar: self.dollar.clone(),
            levels: self.levels.clone(),
            first_steps: self.first_steps.clone(),
        }
    }
}

impl Masks {
    #[inline(never)]
    pub fn new(stack: &Stack, encrypted_zeros: &Row) -> Self {
        stack.mark();
        let mut masks = Self {
            star: Secret(*encrypted_zeros),
            dollar: Secret(double(encrypted_zeros)),
            levels: Secret::zeroed(),
            first_steps: Secret::zeroed(),
        };
        let mut latest = *masks.dollar;
        for level in &mut *masks.levels {
            latest = double(&latest);
            *level = latest;
        }
        for i in 0..GROUP_BLOCKS {
            masks.first_steps[i] = masks.step(stack, i + 1);
        }
        masks
    }

    /// L(`n`).
    #[inline(always)]
    fn level(&self, stack: &Stack, n: u32) -> Row {
        match self.levels.get(n as usize) {
            Some(level) => *level,
            None => self.distant_level(stack, n),
        }
    }

    #[cold]
    #[inline(never)]
    fn distant_level(&self, stack: &Stack, n: u32) -> Row {
        stack.mark();
        let mut level = self.levels[LEVELS - 1];
        for _ in LEVELS..=n as usize {
            level = double(&level);
        }
        level
    }

    /// Step(`blocks`).
    #[inline(always)]
    pub fn step(&self, stack: &Stack, blocks: usize) -> Row {
        let (mut sum, mut gray_code) = ([0; BLOCK_BYTES], blocks ^ blocks >> 1);
        while gray_code != 0 {
            sum = xor(&sum, &self.level(stack, gray_code.trailing_zeros()));
            gray_code &= gray_code - 1;
        }
        sum
    }
}

/// A position in the offsets of one string.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Offsets<'a> {
    /// Offset(`blocks`) is the second of these.
    latest: [Row; 2],
    /// The next L(n) to be needed that the key does not hold.
    distant_level: Row,
    masks: &'a Masks,
    blocks: usize,
}

impl<'a> Offsets<'a> {
    #[inline(always)]
    pub fn new(masks: &'a Masks, first: &Row) -> Self {
        Self {
            latest: [*first; 2],
            distant_level: [0; _],
            masks,
            blocks: 0,
        }
    }

    #[inline(always)]
    pub fn latest(&self) -> &Row {
        &self.latest[1]
    }

    /// Gets ready for the next `bytes`, which are no more than [`SPAN_BYTES`]. That keeps the rare
    /// doubling out of the kernels.
    #[inline(always)]
    pub fn prepare(&mut self, stack: &Stack, bytes: usize) {
        let end = self.blocks + bytes / BLOCK_BYTES;
        if end >> LEVELS > self.blocks >> LEVELS {
            let zeros = (end >> LEVELS << LEVELS).trailing_zeros();
            self.distant_level = self.masks.level(stack, zeros);
        }
    }

    /// The offsets of the next group. It must start at a multiple of its own size.
    #[inline(always)]
    pub fn next<B: Rows>(&mut self, isa: <B::Register as Register>::Isa) -> B {
        const ZERO: &Row = &[0; BLOCK_BYTES];
        let (masks, latest) = (self.masks, &self.latest[1]);
        let steps = B::load::<BLOCK_BYTES>(isa, bytemuck::must_cast_slice(&*masks.first_steps));
        let pattern = B::repeat_then(isa, latest, latest).xor(steps);

        // The pattern holds but for the last block, whose number may end in more zeros.
        self.blocks += B::BYTES / BLOCK_BYTES;
        let in_pattern = &masks.levels[const { (B::BYTES / BLOCK_BYTES).ilog2() as usize }];
        let wanted = match self.blocks.trailing_zeros() as usize {
            zeros @ 0..LEVELS => &masks.levels[zeros],
            _ => &self.distant_level,
        };
        let change = B::repeat_then(isa, ZERO, in_pattern).xor(B::repeat_then(isa, ZERO, wanted));
        let offsets = pattern.xor(change);
        offsets.store_last(&mut self.latest);
        offsets
    }
}

/// Offset(0) of a message: 256 bits of `top` ‖ (`top` XOR `top` << 1), from bit `skip` on.
#[inline(always)]
pub fn first_offset(top: &Row, skip: u8) -> Row {
    let top = to_number(top);
    let (mut stretch, shifted) = ([0; 8], shift_left(top));
    unroll!(for i in 0..4 => (stretch[i], stretch[4 + i]) = (top[i], top[i] ^ shifted[i]));

    // `skip` comes from the nonce, which is public, so it may be an index.
    let (words, bits) = (usize::from(skip / 64), u32::from(skip % 64));
    let mut offset = [0; 4];
    unroll!(for i in 0..4 => {
        offset[i] = stretch[words + i] << bits | stretch[words + i + 1] >> 1 >> (63 - bits);
    });
    from_number(offset)
}

#[inline(always)]
pub fn xor(a: &Row, b: &Row) -> Row {
    let (mut a, b): ([u64; 4], [u64; 4]) = (bytemuck::must_cast(*a), bytemuck::must_cast(*b));
    unroll!(for i in 0..4 => a[i] ^= b[i]);
    bytemuck::must_cast(a)
}

/// Multiplies by x, with no branch on the bit that falls out.
#[inline(always)]
fn double(block: &Row) -> Row {
    let number = to_number(block);
    let mut doubled = shift_left(number);
    doubled[3] ^= (number[0] >> 63).wrapping_neg() & REDUCTION;
    from_number(doubled)
}

#[inline(always)]
fn shift_left([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    [a << 1 | b >> 63, b << 1 | c >> 63, c << 1 | d >> 63, d << 1]
}

/// OCB reads a block as one big-endian number, unlike FALCON itself. The top word is first.
#[inline(always)]
fn to_number(block: &Row) -> [u64; 4] {
    let mut words: [u64; 4] = bytemuck::must_cast(*block);
    unroll!(for i in 0..4 => words[i] = u64::from_be(words[i]));
    words
}

#[inline(always)]
fn from_number(mut words: [u64; 4]) -> Row {
    unroll!(for i in 0..4 => words[i] = words[i].to_be());
    bytemuck::must_cast(words)
}

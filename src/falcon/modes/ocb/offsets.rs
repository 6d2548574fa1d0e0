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

/// How many of the L(n) a key holds. A message needs one of the others once in 128 KiB.
const LEVELS: usize = 12;

/// What OCB derives from the key: the encryption of zeros, and its doublings.
#[derive(Clone)]
pub struct Masks {
    /// L_*, for a last block that is incomplete.
    pub star: Secret<Row>,
    /// L_$, for the tag.
    pub dollar: Secret<Row>,
    levels: Secret<[Row; LEVELS]>,
    /// Step(1) to Step(8).
    pub first_steps: Secret<[Row; GROUP_BLOCKS]>,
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
pub struct Offsets<'a> {
    stack: &'a Stack,
    masks: &'a Masks,
    blocks: usize,
    /// Offset(`blocks`).
    pub latest: Row,
}

impl<'a> Offsets<'a> {
    #[inline(always)]
    pub fn new(stack: &'a Stack, masks: &'a Masks, first: &Row) -> Self {
        Self {
            stack,
            masks,
            blocks: 0,
            latest: *first,
        }
    }

    /// The offsets of the next group. It must be no larger than any group before it.
    #[inline(always)]
    pub fn next<B: Rows>(&mut self, isa: <B::Register as Register>::Isa) -> B {
        let (masks, count) = (self.masks, B::BYTES / BLOCK_BYTES);
        self.blocks = self.blocks.wrapping_add(count);
        // The pattern holds but for the last block, whose number may end in more zeros.
        let wanted = masks.level(self.stack, self.blocks.trailing_zeros());
        let in_pattern = &masks.levels[const { (B::BYTES / BLOCK_BYTES).ilog2() as usize }];
        let for_last = xor(&self.latest, &xor(&wanted, in_pattern));

        let steps = B::load::<BLOCK_BYTES>(isa, masks.first_steps.as_flattened());
        let offsets = B::repeat_then(isa, &self.latest, &for_last).xor(steps);
        self.latest = xor(&for_last, &masks.first_steps[count - 1]);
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

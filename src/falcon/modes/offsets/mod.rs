//! The offsets, which OCB and PMAC XOR into each block so that no two positions are alike.
//!
//! Blocks count from 1, and Offset(i) is Offset(i - 1) XOR L(n), where n is the number of zeros
//! that i ends in. So Offset(i) is Offset(0) XOR an L(n) for each bit n of i's Gray code. Call that
//! sum Delta(i). After a multiple m of 2ⁿ blocks the pattern starts again: for j under 2ⁿ,
//! Offset(m + j) is Offset(m) XOR Delta(j). That gives a whole group's offsets at once.

pub mod field;
pub mod hash;

use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::MOST_GROUPS;
use crate::simd::{Register, Row, Rows, xor_rows};
use crate::wipe::{Secret, Stack};
use field::double;

pub const ZEROS: Row = [0; BLOCK_BYTES];

/// The blocks of the largest group.
const GROUP_BLOCKS: usize = 8;

/// How many of the L(n) a key holds.
const LEVELS: usize = 12;

/// In this many bytes, just one block needs an L(n) that the key does not hold.
pub const SPAN_BYTES: usize = BLOCK_BYTES << LEVELS;

/// The L(n) of a key. Each is twice the one before.
///
/// It is aligned, so that loading the deltas touches one cache line at a time.
#[repr(C, align(64))]
pub struct Levels {
    /// Delta(1) to Delta(8). The last is not needed, but in its place there would be padding.
    first_deltas: Secret<[Row; GROUP_BLOCKS]>,
    nearest: Secret<[Row; LEVELS]>,
}

impl Clone for Levels {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            first_deltas: self.first_deltas.clone(),
            nearest: self.nearest.clone(),
        }
    }
}

impl Levels {
    /// The levels whose L(0) is `first`.
    #[inline(never)]
    pub fn new(stack: &Stack, first: &Row) -> Self {
        stack.mark();
        let mut levels = Self {
            first_deltas: Secret::zeroed(),
            nearest: Secret::zeroed(),
        };
        let mut next = *first;
        for level in &mut *levels.nearest {
            (*level, next) = (next, double(&next));
        }
        for i in 0..GROUP_BLOCKS {
            levels.first_deltas[i] = levels.offset(stack, &ZEROS, i + 1);
        }
        levels
    }

    /// `sum` XOR L(`n`).
    #[inline(always)]
    fn plus_level(&self, stack: &Stack, sum: &Row, n: u32) -> Row {
        match self.nearest.get(n as usize) {
            Some(level) => xor_rows(sum, level),
            None => xor_rows(sum, &self.distant_level(stack, n)),
        }
    }

    #[cold]
    #[inline(never)]
    fn distant_level(&self, stack: &Stack, n: u32) -> Row {
        stack.mark();
        let mut level = self.nearest[LEVELS - 1];
        for _ in LEVELS..=n as usize {
            level = double(&level);
        }
        level
    }

    /// Offset(`blocks`) of a string whose Offset(0) is `first`.
    #[inline(always)]
    pub fn offset(&self, stack: &Stack, first: &Row, blocks: usize) -> Row {
        let (mut sum, mut gray_code) = (*first, blocks ^ blocks >> 1);
        while gray_code != 0 {
            sum = self.plus_level(stack, &sum, gray_code.trailing_zeros());
            gray_code &= gray_code - 1;
        }
        sum
    }

    /// The position after so many `blocks`, of which the last has this `offset`.
    #[inline(always)]
    pub fn walk<'a>(&'a self, stack: &'a Stack, offset: &Row, blocks: usize) -> Walk<'a> {
        Walk {
            offset: *offset,
            blocks,
            levels: self,
            stack,
        }
    }
}

/// The offsets of one string, a block at a time. For a few blocks that is the quickest way.
pub struct Walk<'a> {
    /// Offset(`blocks`).
    pub offset: Row,
    blocks: usize,
    levels: &'a Levels,
    stack: &'a Stack,
}

impl Walk<'_> {
    /// Moves on from an even position over the string's last `blocks`, and writes each XOR its offset
    /// to `masked`. `each` sees the block and that sum.
    #[inline(always)]
    pub fn mask(&mut self, blocks: &[Row], masked: &mut [Row], mut each: impl FnMut(&Row, &Row)) {
        debug_assert!(self.blocks.is_multiple_of(2) && blocks.len() == masked.len());
        let mut mask = |block: &Row, masked: &mut Row, offset: &Row| {
            let (block, sum) = (*block, xor_rows(block, offset));
            *masked = sum;
            each(&block, &sum);
        };
        // Every other block has an odd number, and so needs no search for its level.
        let odd_level = self.levels.nearest[0];
        let ((pairs, last), (masked_pairs, masked_last)) =
            (blocks.as_chunks(), masked.as_chunks_mut());
        for ([odd, even], [masked_odd, masked_even]) in pairs.iter().zip(masked_pairs) {
            self.blocks += 2;
            let offset = xor_rows(&self.offset, &odd_level);
            self.offset = self
                .levels
                .plus_level(self.stack, &offset, self.blocks.trailing_zeros());
            mask(odd, masked_odd, &offset);
            mask(even, masked_even, &self.offset);
        }
        if let ([odd], [masked_odd]) = (last, masked_last) {
            self.offset = xor_rows(&self.offset, &odd_level);
            mask(odd, masked_odd, &self.offset);
        }
    }
}

/// The offsets of one string, a group at a time, for the kernels.
#[repr(C, align(64))]
pub struct Offsets<'a> {
    /// The offset before each of the latest groups, in a ring that is longer than any batch. It
    /// is the second of two rows, since a register can hold two.
    starts: [[Row; 2]; RING],
    /// The next L(n) to be needed that the key does not hold.
    distant_level: Row,
    levels: &'a Levels,
    blocks: usize,
    /// The groups that [`Self::next`] has given, and those that [`Self::again`] has.
    given: usize,
    given_again: usize,
}

const RING: usize = (MOST_GROUPS + 1).next_power_of_two();

impl<'a> Offsets<'a> {
    /// The start of a string whose Offset(0) is `first`.
    #[inline(always)]
    pub fn new(levels: &'a Levels, first: &Row) -> Self {
        Self {
            starts: [[*first; 2]; RING],
            distant_level: ZEROS,
            levels,
            blocks: 0,
            given: 0,
            given_again: 0,
        }
    }

    /// Gets ready for the next `bytes`, which are no more than [`SPAN_BYTES`]. That keeps the rare
    /// doubling out of the kernels.
    #[inline(always)]
    pub fn prepare(&mut self, stack: &Stack, bytes: usize) {
        let end = self.blocks + bytes / BLOCK_BYTES;
        if end >> LEVELS > self.blocks >> LEVELS {
            let zeros = (end >> LEVELS << LEVELS).trailing_zeros();
            self.distant_level = self.levels.distant_level(stack, zeros);
        }
    }

    /// The offsets of the next group. It must start at a multiple of its own size.
    #[inline(always)]
    pub fn next<B: Rows>(&mut self, isa: <B::Register as Register>::Isa) -> B {
        let (group, blocks) = (self.given, B::BYTES / BLOCK_BYTES);
        (self.given, self.blocks) = (group + 1, self.blocks + blocks);
        let level = match self.blocks.trailing_zeros() as usize {
            zeros @ 0..LEVELS => &self.levels.nearest[zeros],
            _ => &self.distant_level,
        };
        let delta = self.levels.first_deltas[..blocks - 1]
            .last()
            .unwrap_or(&ZEROS);
        let start = &self.starts[group % RING][1];
        let end = B::repeat_then(isa, delta, delta).xor(B::repeat_then(isa, level, level));
        let end = end.xor(B::repeat_then(isa, start, start));
        end.store_last(&mut self.starts[self.given % RING]);
        self.of_group(isa, group)
    }

    /// What [`Self::next`] gave, in the same order, for the outputs of a batch.
    #[inline(always)]
    pub fn again<B: Rows>(&mut self, isa: <B::Register as Register>::Isa) -> B {
        self.given_again += 1;
        self.of_group(isa, self.given_again - 1)
    }

    /// The pattern holds but for the last block, whose offset is the start of the next group.
    #[inline(always)]
    fn of_group<B: Rows>(&self, isa: <B::Register as Register>::Isa, group: usize) -> B {
        let ([_, start], [_, end]) = (&self.starts[group % RING], &self.starts[(group + 1) % RING]);
        let deltas = &self.levels.first_deltas[..B::BYTES / BLOCK_BYTES - 1];
        B::repeat_then(isa, start, end).xor(B::load::<BLOCK_BYTES>(isa, deltas.as_flattened()))
    }
}

/// The XOR of many blocks. It is kept in two halves, since a register can hold two blocks.
#[repr(align(64))]
pub struct Sum([Row; 2]);

impl Sum {
    pub const ZERO: Self = Self([[0; _]; _]);

    #[inline(always)]
    pub fn add(&mut self, blocks: impl Rows) {
        blocks.fold_into(&mut self.0);
    }

    #[inline(always)]
    pub fn total(&self) -> Row {
        xor_rows(&self.0[0], &self.0[1])
    }
}

//! The offsets, which OCB and PMAC XOR into each block so that no two positions are alike.
//!
//! Blocks count from 1, and Offset(i) is Offset(i - 1) XOR L(n), where n is the number of zeros
//! that i ends in. So Offset(i) is Offset(0) XOR an L(n) for each bit n of i's Gray code. Call that
//! sum Delta(i). [`pass`] uses that to give a whole group's offsets at once.

pub mod field;
pub mod hash;
pub mod pass;

use crate::falcon::BLOCK_BYTES;
use crate::simd::{Row, xor_rows};
use crate::wipe::{Secret, Stack};
use field::double;

pub const ZEROS: Row = [0; BLOCK_BYTES];

/// The blocks of the largest group.
const GROUP_BLOCKS: usize = 8;

/// How many of the L(n) a key holds.
const LEVELS: usize = 12;

/// The L(n) of a key. Each is twice the one before.
///
/// It is aligned, so that loading the deltas touches one cache line at a time.
#[repr(C, align(64))]
pub struct Levels {
    /// Delta(6) down to Delta(0), and then round to Delta(7).
    countdown: Secret<[Row; GROUP_BLOCKS]>,
    nearest: Secret<[Row; LEVELS]>,
}

impl Clone for Levels {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            countdown: self.countdown.clone(),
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
            countdown: Secret::zeroed(),
            nearest: Secret::zeroed(),
        };
        let mut next = *first;
        for level in &mut *levels.nearest {
            (*level, next) = (next, double(&next));
        }
        for i in 0..GROUP_BLOCKS {
            levels.countdown[i] =
                levels.offset(stack, &ZEROS, (2 * GROUP_BLOCKS - 2 - i) % GROUP_BLOCKS);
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

//! Offsets and sums for the kernels, a group of blocks at a time.
//!
//! Take a group of b blocks that follows a multiple m of b. Call the offset of its last block but
//! one the *anchor*: Offset(m + b - 1). Gray codes are symmetric, so going back from there is like
//! going forwards from zero. For eight blocks, and with n the zeros that m + 8 ends in:
//!
//! ```text
//! block              m + 1      m + 2      ...   m + 7      m + 8
//! anchor XOR         Delta(6)   Delta(5)   ...   Delta(0)   L(n)
//! ```
//!
//! The second line is the group's *pattern*. The next anchor is this one XOR L(n) XOR
//! Delta(b - 1), so a group waits for the one before by just one instruction.

use super::{GROUP_BLOCKS, LEVELS, Levels, ZEROS};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{MOST_GROUPS, Plan};
use crate::simd::{Register, Row, Rows, xor_rows};
use crate::wipe::Stack;
use core::marker::PhantomData;

/// A row twice over, since a register can hold two.
type Twice = [Row; 2];

type IsaOf<B> = <<B as Rows>::Register as Register>::Isa;

/// The offsets of one string, in the groups of the plan `I`.
#[repr(C, align(64))]
pub struct Offsets<'a, I> {
    /// The anchor of the next group.
    anchor: Twice,
    /// Delta(b - 1).
    stride: Twice,
    /// For each group of the batch, its anchor and the end of its pattern.
    batch: [[Twice; 2]; MOST_GROUPS],
    /// A copy of the key's. The compiler can see that no store changes this one, and so loads it
    /// once for a whole batch.
    countdown: [Row; GROUP_BLOCKS],
    /// The next L(n) to be needed that the key does not hold.
    distant_level: Row,
    levels: &'a Levels,
    /// How many have had their offsets.
    blocks: usize,
    plan: PhantomData<I>,
}

impl<'a, I: Plan> Offsets<'a, I> {
    const BLOCKS: usize = I::GROUP_BYTES / BLOCK_BYTES;

    /// Whole batches, in which at most one block needs an L(n) that the key does not hold.
    pub const SPAN_BYTES: usize = (BLOCK_BYTES << LEVELS) / I::BULK_BYTES * I::BULK_BYTES;

    /// The start of a string whose Offset(0) is `first`.
    #[inline(always)]
    pub fn new(stack: &Stack, levels: &'a Levels, first: &Row) -> Self {
        let stride = levels.offset(stack, &ZEROS, Self::BLOCKS - 1);
        Self {
            anchor: [xor_rows(first, &stride); 2],
            stride: [stride; 2],
            batch: [[[ZEROS; 2]; 2]; _],
            countdown: *levels.countdown,
            distant_level: ZEROS,
            levels,
            blocks: 0,
            plan: PhantomData,
        }
    }

    /// Gets ready for the next `bytes`, which are no more than [`Self::SPAN_BYTES`]. That keeps
    /// the rare doubling out of the kernels.
    #[inline(always)]
    pub fn prepare(&mut self, stack: &Stack, bytes: usize) {
        let end = self.blocks + bytes / BLOCK_BYTES;
        if end >> LEVELS > self.blocks >> LEVELS {
            let zeros = (end >> LEVELS << LEVELS).trailing_zeros();
            self.distant_level = self.levels.distant_level(stack, zeros);
        }
    }

    /// The offsets of the next group, which is number `g` of its batch.
    #[inline(always)]
    pub fn next<B: Rows>(&mut self, g: usize, isa: IsaOf<B>) -> B {
        self.blocks += Self::BLOCKS;
        let level = match self.blocks.trailing_zeros() as usize {
            zeros @ 0..LEVELS => &self.levels.nearest[zeros],
            _ => &self.distant_level,
        };
        let anchor = B::repeat_pair(isa, &self.anchor);
        let pattern: B = self.pattern(isa, [&ZEROS, level]);
        let step = B::repeat_pair(isa, &self.stride).xor(B::repeat(isa, level));
        anchor.xor(step).store_last(&mut self.anchor);

        let [kept_anchor, kept_end] = &mut self.batch[g % MOST_GROUPS];
        anchor.store_last(kept_anchor);
        pattern.store_last(kept_end);
        anchor.xor(pattern)
    }

    /// What [`Self::next`] gave for group `g` of this batch.
    #[inline(always)]
    pub fn again<B: Rows>(&self, g: usize, isa: IsaOf<B>) -> B {
        let [anchor, [before_last, last]] = &self.batch[g % MOST_GROUPS];
        B::repeat_pair(isa, anchor).xor(self.pattern(isa, [before_last, last]))
    }

    /// The pattern whose `end` is Delta(0) and an L(n).
    #[inline(always)]
    fn pattern<B: Rows>(&self, isa: IsaOf<B>, end: [&Row; 2]) -> B {
        debug_assert!(B::BYTES == I::GROUP_BYTES);
        B::load_before(isa, &self.countdown[GROUP_BLOCKS - Self::BLOCKS..], end)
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

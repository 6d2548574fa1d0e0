//! A pass of the kernels over a long string: its offsets, a group of blocks at a time, and a sum.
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
use crate::falcon::batch::{MOST_GROUPS, Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::simd::{IsaOf, Message, Row, Rows, xor_rows};
use crate::wipe::Stack;
use core::marker::PhantomData;

/// A row twice over, since a register can hold two.
type Twice = [Row; 2];

/// One string on its way through the groups of the plan `I`. Each `Kind` of pass is a [`Mode`].
#[repr(C, align(64))]
pub struct Pass<'a, I, Kind> {
    /// The XOR of the blocks [added](Self::add) so far, in two halves.
    sum: [Row; 2],
    /// The anchor of the next group.
    anchor: Twice,
    /// For each group of the batch, its anchor and the end of its pattern.
    batch: [[Twice; 2]; MOST_GROUPS],
    /// A copy of the key's. The compiler can see that no store changes this one, and so loads it
    /// once for a whole batch. Small CPUs, whose batch is one group, do without.
    countdown: [[Row; GROUP_BLOCKS]; (MOST_GROUPS > 1) as usize],
    /// The next L(n) to be needed that the key does not hold.
    distant_level: Row,
    levels: &'a Levels,
    /// How many blocks have had their offsets.
    blocks: usize,
    choices: PhantomData<(I, Kind)>,
}

#[allow(clippy::modulo_one, reason = "a small CPU's batch has one group")]
impl<'a, I: Plan, Kind> Pass<'a, I, Kind> {
    const BLOCKS: usize = I::GROUP_BYTES / BLOCK_BYTES;

    /// Where the countdown has Delta(b - 1).
    const STRIDE: usize = (2 * GROUP_BLOCKS - 1 - Self::BLOCKS) % GROUP_BLOCKS;

    /// Whole batches, in which at most one block needs an L(n) that the key does not hold.
    const SPAN_BYTES: usize = (BLOCK_BYTES << LEVELS) / I::BULK_BYTES * I::BULK_BYTES;

    /// Runs over a `string` of whole batches, whose Offset(0) is `first`, and returns the sum.
    #[inline(always)]
    pub fn over<M: Message>(
        cipher: Cipher<'_, I>,
        levels: &'a Levels,
        first: &Row,
        string: &mut M,
    ) -> Row
    where
        Self: Mode<M>,
    {
        let stack = cipher.cpu.stack;
        cipher.cpu.enter(
            #[inline(always)]
            move || {
                let stride = &levels.countdown[Self::STRIDE];
                let pass = &mut Self {
                    sum: const { [ZEROS; 2] },
                    anchor: [xor_rows(first, stride); 2],
                    batch: const { [[[ZEROS; 2]; 2]; _] },
                    countdown: [*levels.countdown; _],
                    distant_level: ZEROS,
                    levels,
                    blocks: 0,
                    choices: PhantomData,
                };
                while string.len() > 0 {
                    let span = &mut string.split_front(Self::SPAN_BYTES);
                    pass.prepare(stack, span.len());
                    cipher.apply(pass, span);
                }
                xor_rows(&pass.sum[0], &pass.sum[1])
            },
        )
    }

    #[inline(always)]
    pub fn add(&mut self, blocks: impl Rows) {
        blocks.fold_into(&mut self.sum);
    }

    /// Gets ready for the next `bytes`, which are no more than [`Self::SPAN_BYTES`]. That keeps
    /// the rare doubling out of the kernels.
    #[inline(always)]
    fn prepare(&mut self, stack: &Stack, bytes: usize) {
        let end = self.blocks + bytes / BLOCK_BYTES;
        if end >> LEVELS > self.blocks >> LEVELS {
            let zeros = (end >> LEVELS << LEVELS).trailing_zeros();
            self.distant_level = self.levels.distant_level(stack, zeros);
        }
    }

    /// The offsets of the next group, which is number `g` of its batch.
    #[inline(always)]
    pub fn next_offsets<B: Rows>(&mut self, g: usize, isa: IsaOf<B>) -> B {
        self.blocks += Self::BLOCKS;
        let level = match self.blocks.trailing_zeros() as usize {
            zeros @ 0..LEVELS => &self.levels.nearest[zeros],
            _ => &self.distant_level,
        };
        let anchor = B::repeat_pair(isa, &self.anchor);
        let pattern: B = self.pattern(isa, [&ZEROS, level]);
        let step = B::repeat(isa, &self.countdown()[Self::STRIDE]).xor(B::repeat(isa, level));
        anchor.xor(step).store_last(&mut self.anchor);

        let [kept_anchor, kept_end] = &mut self.batch[g % MOST_GROUPS];
        anchor.store_last(kept_anchor);
        pattern.store_last(kept_end);
        anchor.xor(pattern)
    }

    /// What [`Self::next_offsets`] gave for group `g` of this batch.
    #[inline(always)]
    pub fn offsets_again<B: Rows>(&self, g: usize, isa: IsaOf<B>) -> B {
        let [anchor, [before_last, last]] = &self.batch[g % MOST_GROUPS];
        B::repeat_pair(isa, anchor).xor(self.pattern(isa, [before_last, last]))
    }

    /// The pattern whose `end` is Delta(0) and an L(n).
    #[inline(always)]
    fn pattern<B: Rows>(&self, isa: IsaOf<B>, end: [&Row; 2]) -> B {
        debug_assert!(B::BYTES == I::GROUP_BYTES);
        B::load_before(isa, &self.countdown()[GROUP_BLOCKS - Self::BLOCKS..], end)
    }

    #[inline(always)]
    fn countdown(&self) -> &[Row; GROUP_BLOCKS] {
        self.countdown.first().unwrap_or(&self.levels.countdown)
    }
}

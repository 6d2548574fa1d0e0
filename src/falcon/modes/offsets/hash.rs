//! The sum of a string's whole blocks, each encrypted under its offset from an Offset(0) of zero.
//! OCB hashes its associated data so, and PMAC its message.

use super::{FewRows, Levels, Offsets, SPAN_BYTES, Sum};
use crate::direction::Encrypt;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::simd::{Message, Register, Row, Rows, xor_rows};
use crate::wipe::Stack;

/// Fills `run` with the cipher's inputs for the last of `blocks`, and returns the sum of the rest.
#[inline(always)]
pub fn gather<I: Plan>(
    cipher: Cipher<'_, I>,
    levels: &Levels,
    blocks: &[Row],
    run: &mut [Row],
) -> Row {
    let (head, tail) = blocks.split_at(blocks.len().saturating_sub(run.len()));
    if !tail.is_empty() {
        let (stack, mut tail) = (cipher.cpu.stack, tail.as_flattened());
        let mut pass = HashPass::after(stack, levels, head.len());
        pass.offsets.prepare(stack, tail.len());
        for place in run.as_flattened_mut().chunks_mut(I::FEW_BYTES) {
            let inputs: FewRows<I> =
                pass.mask(cipher.cpu.isa.into(), tail.split_front(place.len()));
            inputs.store::<BLOCK_BYTES>(place);
        }
    }
    match head {
        [] => [0; BLOCK_BYTES],
        _ => sum_of_batches(cipher, levels, head.as_flattened()),
    }
}

/// Adds the cipher's outputs for what [`gather`] gave it.
#[inline(always)]
pub fn scatter(sum: &mut Row, run: &[Row]) {
    for output in run {
        *sum = xor_rows(sum, output);
    }
}

#[inline(never)]
fn sum_of_batches<I: Plan>(cipher: Cipher<'_, I>, levels: &Levels, mut batches: &[u8]) -> Row {
    let stack = cipher.cpu.stack;
    let pass = &mut HashPass::after(stack, levels, 0);
    while !batches.is_empty() {
        let span = &mut batches.split_front(SPAN_BYTES);
        pass.offsets.prepare(stack, span.len());
        cipher.apply(pass, span);
    }
    pass.sum.total()
}

/// As a [`Mode`], this takes only whole groups.
struct HashPass<'a> {
    offsets: Offsets<'a>,
    sum: Sum,
}

impl<'a> HashPass<'a> {
    #[inline(always)]
    fn after(stack: &Stack, levels: &'a Levels, blocks: usize) -> Self {
        Self {
            offsets: Offsets::after(stack, levels, &[0; BLOCK_BYTES], blocks),
            sum: Sum::ZERO,
        }
    }

    /// The cipher's input for the group at the start of `source`.
    #[inline(always)]
    fn mask<B: Rows>(&mut self, isa: <B::Register as Register>::Isa, source: &[u8]) -> B {
        B::load::<BLOCK_BYTES>(isa, source).xor(self.offsets.next(isa))
    }
}

impl<'m> Mode<&'m [u8]> for HashPass<'_> {
    type Direction = Encrypt;

    #[inline(always)]
    fn input<P: Pair>(&mut self, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        P::from_blocks(self.mask(isa, source))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, blocks: P::Blocks, _: &'m [u8]) {
        self.sum.add(blocks);
    }
}

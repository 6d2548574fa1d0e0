//! The sum of a string's whole blocks, each encrypted under its offset from an Offset(0) of zero.
//! OCB hashes its associated data so, and PMAC its message.

use super::groups::{Offsets, Sum};
use super::{Levels, ZEROS};
use crate::direction::Encrypt;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::simd::{Message, Row, Rows, fence, xor_rows};

/// Fills `run` with the cipher's inputs for the last of `blocks`, and returns the sum of the rest.
#[inline(always)]
pub fn gather<I: Plan>(
    cipher: Cipher<'_, I>,
    levels: &Levels,
    blocks: &[Row],
    run: &mut [Row],
) -> Row {
    let (head, tail) = blocks.split_at(blocks.len().saturating_sub(run.len()));
    let before_tail = levels.offset(cipher.cpu.stack, &ZEROS, head.len());
    let mut offsets = levels.walk(cipher.cpu.stack, &before_tail, head.len());
    offsets.mask(tail, run, |_, _| ());
    match head {
        [] => ZEROS,
        _ => sum_of_batches(cipher, levels, head.as_flattened()),
    }
}

/// Adds the cipher's outputs for what [`gather`] gave it.
#[inline(always)]
pub fn scatter(sum: &mut Row, run: &[Row]) {
    for output in run {
        *sum = xor_rows(sum, output);
        fence();
    }
}

#[inline(always)]
fn sum_of_batches<I: Plan>(cipher: Cipher<'_, I>, levels: &Levels, mut batches: &[u8]) -> Row {
    cipher.cpu.enter(
        #[inline(always)]
        move || {
            let pass = &mut HashPass::<I> {
                offsets: Offsets::new(cipher.cpu.stack, levels, &ZEROS),
                sum: Sum::ZERO,
            };
            while !batches.is_empty() {
                let span = &mut batches.split_front(Offsets::<I>::SPAN_BYTES);
                pass.offsets.prepare(cipher.cpu.stack, span.len());
                cipher.apply(pass, span);
            }
            pass.sum.total()
        },
    )
}

struct HashPass<'a, I> {
    offsets: Offsets<'a, I>,
    sum: Sum,
}

impl<'m, I: Plan> Mode<&'m [u8]> for HashPass<'_, I> {
    type Direction = Encrypt;
    const WHOLE_BATCHES: bool = true;

    #[inline(always)]
    fn input<P: Pair>(&mut self, g: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        let blocks = P::Blocks::load::<BLOCK_BYTES>(isa, source);
        P::from_blocks(blocks.xor(self.offsets.next(g, isa)))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, _: usize, blocks: P::Blocks, _: &'m [u8]) {
        self.sum.add(blocks);
    }
}

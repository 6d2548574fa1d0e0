//! The sum of a string's whole blocks, each encrypted under its offset from an Offset(0) of zero.
//! OCB hashes its associated data so, and PMAC its message.

use super::pass::Pass;
use super::{Levels, ZEROS};
use crate::direction::Encrypt;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::simd::{Row, Rows, fence, xor_rows};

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
        _ => Pass::<I, Hash>::over(cipher, levels, &ZEROS, &mut head.as_flattened()),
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

struct Hash;

impl<'m, I: Plan> Mode<&'m [u8]> for Pass<'_, I, Hash> {
    type Direction = Encrypt;
    const WHOLE_BATCHES: bool = true;

    #[inline(always)]
    fn input<P: Pair>(&mut self, g: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        let blocks = P::Blocks::load::<BLOCK_BYTES>(isa, source);
        P::from_blocks(blocks.xor(self.next_offsets(g, isa)))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, _: usize, blocks: P::Blocks, _: &'m [u8]) {
        self.add(blocks);
    }
}

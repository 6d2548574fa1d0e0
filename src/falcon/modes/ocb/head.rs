//! The *head* of a long message: as many blocks as fill whole batches. They take their offsets and
//! add to the checksum inside the kernels, where they need no copying.

use crate::direction::Direction;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::modes::offsets::Levels;
use crate::falcon::modes::offsets::pass::Pass;
use crate::simd::{Data, Row, Rows};
use core::marker::PhantomData;

/// Encrypts or decrypts `head`, and returns the checksum of its plaintext.
#[inline(always)]
pub fn process<I: Plan, D: Direction>(
    cipher: Cipher<'_, I>,
    levels: &Levels,
    first_offset: &Row,
    head: &mut Data<'_, '_>,
) -> Row {
    Pass::<I, Head<D>>::over(cipher, levels, first_offset, head)
}

struct Head<D>(PhantomData<D>);

impl<'i, 'o, I: Plan, D: Direction> Mode<Data<'i, 'o>> for Pass<'_, I, Head<D>> {
    type Direction = D;
    const WHOLE_BATCHES: bool = true;

    #[inline(always)]
    fn input<P: Pair>(&mut self, g: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        let blocks = P::Blocks::load::<BLOCK_BYTES>(isa, source);
        if const { D::ENCRYPT } {
            self.add(blocks);
        }
        P::from_blocks(blocks.xor(self.next_offsets(g, isa)))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, g: usize, blocks: P::Blocks, part: Data<'i, 'o>) {
        let blocks = blocks.xor(self.offsets_again(g, blocks.isa()));
        blocks.store::<BLOCK_BYTES>(part.into_out());
        if const { !D::ENCRYPT } {
            self.add(blocks);
        }
    }
}

//! The *head* of a long message: as many blocks as fill whole batches. They take their offsets and
//! add to the checksum inside the kernels, where they need no copying.

use crate::direction::Direction;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::modes::offsets::Levels;
use crate::falcon::modes::offsets::groups::{Offsets, Sum};
use crate::simd::{Data, Message, Row, Rows};
use core::marker::PhantomData;

/// Encrypts or decrypts `head`, and returns the checksum of its plaintext.
#[inline(always)]
pub fn process<I: Plan, D: Direction>(
    cipher: Cipher<'_, I>,
    levels: &Levels,
    first_offset: &Row,
    head: &mut Data<'_, '_>,
) -> Row {
    cipher.cpu.enter(
        #[inline(always)]
        move || {
            let pass = &mut Pass::<I, D> {
                offsets: Offsets::new(cipher.cpu.stack, levels, first_offset),
                checksum: Sum::ZERO,
                direction: PhantomData,
            };
            while !head.is_empty() {
                let span = &mut head.split_front(Offsets::<I>::SPAN_BYTES);
                pass.offsets.prepare(cipher.cpu.stack, span.len());
                cipher.apply(pass, span);
            }
            pass.checksum.total()
        },
    )
}

struct Pass<'a, I, D> {
    offsets: Offsets<'a, I>,
    checksum: Sum,
    direction: PhantomData<D>,
}

impl<'i, 'o, I: Plan, D: Direction> Mode<Data<'i, 'o>> for Pass<'_, I, D> {
    type Direction = D;
    const WHOLE_BATCHES: bool = true;

    #[inline(always)]
    fn input<P: Pair>(&mut self, g: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        let blocks = P::Blocks::load::<BLOCK_BYTES>(isa, source);
        if const { D::ENCRYPT } {
            self.checksum.add(blocks);
        }
        P::from_blocks(blocks.xor(self.offsets.next(g, isa)))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, g: usize, blocks: P::Blocks, part: Data<'i, 'o>) {
        let blocks = blocks.xor(self.offsets.again(g, blocks.isa()));
        blocks.store::<BLOCK_BYTES>(part.into_out());
        if const { !D::ENCRYPT } {
            self.checksum.add(blocks);
        }
    }
}

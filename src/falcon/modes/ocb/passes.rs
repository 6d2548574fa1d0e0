//! OCB's passes over whole blocks.

use super::offsets::{Offsets, xor};
use crate::direction::{Direction, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::Mode;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::simd::{Data, Register, Row, Rows};
use crate::wipe::Stack;
use core::marker::PhantomData;

/// The XOR of many blocks. It is kept in two halves, since a register can hold two blocks.
#[derive(Default)]
#[repr(align(64))]
pub struct Sum([Row; 2]);

impl Sum {
    #[inline(always)]
    pub fn total(&self) -> Row {
        xor(&self.0[0], &self.0[1])
    }
}

/// Encrypts or decrypts a message, with an offset on each side, and adds up its plaintext.
pub struct MessagePass<'a, D> {
    /// A batch takes all its inputs before its first output, so each side has its own position.
    input_offsets: Offsets<'a>,
    output_offsets: Offsets<'a>,
    pub checksum: Sum,
    direction: PhantomData<D>,
}

impl<'a, D: Direction> MessagePass<'a, D> {
    #[inline(always)]
    pub fn new(offsets: Offsets<'a>) -> Self {
        Self {
            input_offsets: offsets,
            output_offsets: offsets,
            checksum: Sum::default(),
            direction: PhantomData,
        }
    }

    /// Gets ready for the next `bytes`, which are no more than [`SPAN_BYTES`](super::offsets::SPAN_BYTES).
    #[inline(always)]
    pub fn prepare(&mut self, stack: &Stack, bytes: usize) {
        self.input_offsets.prepare(stack, bytes);
        self.output_offsets.prepare(stack, bytes);
    }

    /// The cipher's input for the group at the start of `source`.
    #[inline(always)]
    pub fn mask<B: Rows>(&mut self, isa: <B::Register as Register>::Isa, source: &[u8]) -> B {
        let blocks = B::load::<BLOCK_BYTES>(isa, source);
        if const { D::ENCRYPT } {
            blocks.fold_into(&mut self.checksum.0);
        }
        blocks.xor(self.input_offsets.next(isa))
    }

    /// Writes the result of a group, given the cipher's output.
    #[inline(always)]
    pub fn unmask<B: Rows>(&mut self, blocks: B, output: &mut [u8]) {
        let isa = blocks.isa();
        let mut blocks = blocks.xor(self.output_offsets.next(isa));
        blocks.store::<BLOCK_BYTES>(output);
        if const { !D::ENCRYPT } {
            if output.len() < B::BYTES {
                // Beyond the end of the message there is noise, which loading replaces by zeros.
                blocks = B::load::<BLOCK_BYTES>(isa, output);
            }
            blocks.fold_into(&mut self.checksum.0);
        }
    }
}

impl<'i, 'o, D: Direction> Mode<Data<'i, 'o>> for MessagePass<'_, D> {
    type Direction = D;

    #[inline(always)]
    fn input<P: Pair>(&mut self, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        P::from_blocks(self.mask(isa, source))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, blocks: P::Blocks, part: Data<'i, 'o>) {
        self.unmask(blocks, part.into_out());
    }
}

/// Hashes whole groups of the associated data: the sum of each block encrypted under its offset.
pub struct HeaderPass<'a> {
    pub offsets: Offsets<'a>,
    pub sum: Sum,
}

impl<'m> Mode<&'m [u8]> for HeaderPass<'_> {
    type Direction = Encrypt;

    #[inline(always)]
    fn input<P: Pair>(&mut self, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        let blocks = P::Blocks::load::<BLOCK_BYTES>(isa, source);
        P::from_blocks(blocks.xor(self.offsets.next(isa)))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, blocks: P::Blocks, _: &'m [u8]) {
        blocks.fold_into(&mut self.sum.0);
    }
}

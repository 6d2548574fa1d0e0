//! The whole blocks of an OCB message. Block i comes out as Offset(i) XOR the cipher's output for
//! the block XOR Offset(i), and the checksum is the XOR of the plaintext's blocks.
//!
//! The *head* of a long message fills batches by itself. Only its *tail* is gathered.

use crate::direction::Direction;
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{Mode, Plan};
use crate::falcon::gather::Cipher;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::modes::offsets::{FewRows, Levels, Offsets, SPAN_BYTES, Sum};
use crate::simd::{Data, Message, Register, Row, Rows, xor_rows};
use crate::wipe::Stack;
use core::marker::PhantomData;

/// A message's whole blocks, and what their offsets come from.
pub struct WholeBlocks<'a, I> {
    pub cipher: Cipher<'a, I>,
    pub levels: &'a Levels,
    pub first_offset: &'a Row,
    pub blocks: Data<'a, 'a>,
}

impl<'a, I: Plan> WholeBlocks<'a, I> {
    /// Finishes the head, and fills `run` with the cipher's inputs for the tail. Returns the
    /// checksum of the plaintext so far.
    #[inline(always)]
    pub fn gather<D: Direction>(mut self, run: &mut [Row]) -> Row {
        let (mut head, mut pass) = self.split_head::<D>(run);
        let (isa, mut tail) = (self.cipher.cpu.isa.into(), self.blocks.source());
        for place in run.as_flattened_mut().chunks_mut(I::FEW_BYTES) {
            let inputs: FewRows<I> = pass.mask(isa, tail.split_front(place.len()));
            inputs.store::<BLOCK_BYTES>(place);
        }
        let checksum = pass.checksum.total();
        if head.is_empty() {
            return checksum;
        }
        let of_head = whole_batches::<I, D>(self.cipher, self.levels, self.first_offset, &mut head);
        xor_rows(&checksum, &of_head)
    }

    /// Finishes the tail. Returns the checksum of the plaintext that [`Self::gather`] did not see.
    #[inline(always)]
    pub fn scatter<D: Direction>(mut self, run: &[Row]) -> Row {
        let (_, mut pass) = self.split_head::<D>(run);
        for outputs in run.as_flattened().chunks(I::FEW_BYTES) {
            let place = self.blocks.split_front(outputs.len()).into_out();
            let outputs = FewRows::<I>::load::<BLOCK_BYTES>(self.cipher.cpu.isa.into(), outputs);
            pass.unmask(outputs, place);
        }
        pass.checksum.total()
    }

    /// Takes the head away, and returns it with a pass for the tail, which is as long as `run`.
    #[inline(always)]
    fn split_head<D: Direction>(&mut self, run: &[Row]) -> (Data<'a, 'a>, MessagePass<'a, D>) {
        let (stack, tail_bytes) = (self.cipher.cpu.stack, size_of_val(run));
        let head = self
            .blocks
            .split_front(self.blocks.len().saturating_sub(tail_bytes));
        let offsets = Offsets::after(
            stack,
            self.levels,
            self.first_offset,
            head.len() / BLOCK_BYTES,
        );
        let mut pass = MessagePass::new(offsets);
        pass.prepare(stack, tail_bytes);
        (head, pass)
    }
}

/// Encrypts or decrypts a head, and returns its checksum.
#[inline(never)]
fn whole_batches<I: Plan, D: Direction>(
    cipher: Cipher<'_, I>,
    levels: &Levels,
    first_offset: &Row,
    head: &mut Data<'_, '_>,
) -> Row {
    let stack = cipher.cpu.stack;
    let pass = &mut MessagePass::<D>::new(Offsets::after(stack, levels, first_offset, 0));
    while !head.is_empty() {
        let span = &mut head.split_front(SPAN_BYTES);
        pass.prepare(stack, span.len());
        cipher.apply(pass, span);
    }
    pass.checksum.total()
}

/// Encrypts or decrypts a message, with an offset on each side, and adds up its plaintext.
struct MessagePass<'a, D> {
    /// A batch takes all its inputs before its first output, so each side has its own position.
    input_offsets: Offsets<'a>,
    output_offsets: Offsets<'a>,
    checksum: Sum,
    direction: PhantomData<D>,
}

impl<'a, D: Direction> MessagePass<'a, D> {
    #[inline(always)]
    fn new(offsets: Offsets<'a>) -> Self {
        Self {
            input_offsets: offsets,
            output_offsets: offsets,
            checksum: Sum::ZERO,
            direction: PhantomData,
        }
    }

    /// Gets ready for the next `bytes`, which are no more than [`SPAN_BYTES`].
    #[inline(always)]
    fn prepare(&mut self, stack: &Stack, bytes: usize) {
        self.input_offsets.prepare(stack, bytes);
        self.output_offsets.prepare(stack, bytes);
    }

    /// The cipher's input for the group at the start of `source`.
    #[inline(always)]
    fn mask<B: Rows>(&mut self, isa: <B::Register as Register>::Isa, source: &[u8]) -> B {
        let blocks = B::load::<BLOCK_BYTES>(isa, source);
        if const { D::ENCRYPT } {
            self.checksum.add(blocks);
        }
        blocks.xor(self.input_offsets.next(isa))
    }

    /// Writes the result of a group, given the cipher's output.
    #[inline(always)]
    fn unmask<B: Rows>(&mut self, blocks: B, output: &mut [u8]) {
        let isa = blocks.isa();
        let mut blocks = blocks.xor(self.output_offsets.next(isa));
        blocks.store::<BLOCK_BYTES>(output);
        if const { !D::ENCRYPT } {
            if output.len() < B::BYTES {
                // Beyond the end of the message there is noise, which loading replaces by zeros.
                blocks = B::load::<BLOCK_BYTES>(isa, output);
            }
            self.checksum.add(blocks);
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

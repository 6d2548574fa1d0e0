//! The block cipher itself: each block goes in and comes out as it is.

use crate::backend::{Backend, dispatch};
use crate::direction::{Direction, for_each_direction};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{self, Mode, Plan};
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Data, Rows};
use crate::traits::mode_crates::Kernels;
use crate::wipe::Stack;
use core::marker::PhantomData;

pub struct Blocks<D>(PhantomData<D>);

impl<D> Blocks<D> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<'i, 'o, D: Direction> Mode<Data<'i, 'o>> for Blocks<D> {
    type Direction = D;

    #[inline(always)]
    fn input<P: Pair>(&mut self, _: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        P::from_blocks(Rows::load::<BLOCK_BYTES>(isa, source))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, _: usize, blocks: P::Blocks, part: Data<'i, 'o>) {
        blocks.store::<BLOCK_BYTES>(part.into_out());
    }
}

/// Encrypts or decrypts whole blocks with the plan `I`.
#[inline(always)]
pub fn process_with<D: Direction, I: Plan>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    blocks: &mut Data<'_, '_>,
) {
    batch::apply(cpu, keys, &mut Blocks::<D>::new(), blocks);
}

for_each_direction! {
    /// Encrypts or decrypts whole blocks on `backend`.
    #[inline(never)]
    pub fn process<D>(stack: &Stack, backend: Backend, keys: &[RoundKey], blocks: &mut Data<'_, '_>) {
        dispatch!(backend, |isa| process_with::<D, _>(Cpu { isa, stack }, keys, blocks));
    }
}

/// Kernels in integer registers stay out of line. Inlined, LLVM takes their words apart into bytes
/// for the mode crate's XOR.
impl<I: Plan> Kernels<I> for &[RoundKey] {
    type Batch = I::ModeBatch;

    #[inline(always)]
    fn single<D: Direction>(self, cpu: Cpu<'_, I>, mut block: Data<'_, '_>) {
        let mode = &mut Blocks::<D>::new();
        if const { I::IN_INTEGERS } {
            let block = &mut block;
            cpu.enter(
                #[inline(always)]
                move || batch::single_block(cpu, self, mode, block.reborrow()),
            );
        } else {
            cpu.reenter(
                #[inline(always)]
                move || batch::single_block(cpu, self, mode, block),
            );
        }
    }

    #[inline(always)]
    fn batch<D: Direction>(self, cpu: Cpu<'_, I>, mut blocks: Data<'_, '_>) {
        let mode = &mut Blocks::<D>::new();
        if const { I::IN_INTEGERS } {
            let blocks = &mut blocks;
            cpu.enter(
                #[inline(always)]
                move || batch::mode_crate_batch(cpu, self, mode, blocks.reborrow()),
            );
        } else {
            batch::mode_crate_batch(cpu, self, mode, blocks);
        }
    }
}

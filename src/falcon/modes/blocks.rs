//! The block cipher itself: each block goes in and comes out as it is.

use crate::backend::{Backend, dispatch};
use crate::direction::{Decrypt, Direction, Encrypt};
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
    fn input<P: Pair>(&mut self, isa: IsaOf<P>, source: &[u8]) -> Group<P> {
        P::from_blocks(Rows::load::<BLOCK_BYTES>(isa, source))
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, blocks: P::Blocks, part: Data<'i, 'o>) {
        blocks.store::<BLOCK_BYTES>(part.into_out());
    }
}

/// Encrypts or decrypts whole blocks with the plan `I`.
#[inline(always)]
pub fn run<D: Direction, I: Plan>(cpu: Cpu<'_, I>, keys: &[RoundKey], blocks: &mut Data<'_, '_>) {
    batch::run(cpu, keys, &mut Blocks::<D>::new(), blocks);
}

/// Encrypts or decrypts whole blocks on `backend`.
#[inline(always)]
pub fn process<D: Direction>(
    stack: &Stack,
    backend: Backend,
    keys: &[RoundKey],
    blocks: &mut Data<'_, '_>,
) {
    // These two are not generic, so every back end's kernels are compiled once, in this crate.
    #[inline(never)]
    fn encrypt(stack: &Stack, backend: Backend, keys: &[RoundKey], blocks: &mut Data<'_, '_>) {
        dispatch!(backend, |isa| run::<Encrypt, _>(
            Cpu { isa, stack },
            keys,
            blocks
        ));
    }
    #[inline(never)]
    fn decrypt(stack: &Stack, backend: Backend, keys: &[RoundKey], blocks: &mut Data<'_, '_>) {
        dispatch!(backend, |isa| run::<Decrypt, _>(
            Cpu { isa, stack },
            keys,
            blocks
        ));
    }

    if D::ENCRYPT {
        encrypt(stack, backend, keys, blocks);
    } else {
        decrypt(stack, backend, keys, blocks);
    }
}

impl<I: Plan> Kernels<I> for &[RoundKey] {
    type Batch = I::ModeBatch;

    #[inline(always)]
    fn single<D: Direction>(self, cpu: Cpu<'_, I>, block: Data<'_, '_>) {
        cpu.reenter(
            #[inline(always)]
            move || batch::single_block(cpu, self, &mut Blocks::<D>::new(), block),
        );
    }

    #[inline(always)]
    fn batch<D: Direction>(self, cpu: Cpu<'_, I>, blocks: Data<'_, '_>) {
        batch::mode_crate_batch(cpu, self, &mut Blocks::<D>::new(), blocks);
    }
}

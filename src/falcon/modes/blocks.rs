//! The block cipher itself: each block goes in and comes out as it is.

use super::Data;
use crate::backend::{Backend, dispatch};
use crate::direction::{Decrypt, Direction, Encrypt};
use crate::falcon::BLOCK_BYTES;
use crate::falcon::batch::{self, Mode, Plan};
use crate::falcon::f::Circuit;
use crate::falcon::layout::{Group, IsaOf, Pair};
use crate::falcon::round::RoundKey;
use crate::simd::{Cpu, Isa, Rows, after};
use crate::traits::mode_crates::Kernels;
use crate::wipe::Stack;
use core::marker::PhantomData;

struct Blocks<D>(PhantomData<D>);

impl<'i, 'o, D: Direction> Mode<Data<'i, 'o>> for Blocks<D> {
    type Direction = D;

    #[inline(always)]
    fn input<C: Circuit<I, P::Lanes>, P: Pair, I: Isa>(
        &mut self,
        _: Cpu<'_, I>,
        isa: IsaOf<P>,
        source: &[u8],
        groups: &mut [Group<P>],
    ) {
        load(isa, source, groups);
    }

    #[inline(always)]
    fn output<P: Pair>(&mut self, blocks: P::Blocks, part: Data<'i, 'o>) {
        blocks.store::<BLOCK_BYTES>(part.into_out());
    }
}

/// Fills `groups` with the blocks of `source`, and zeros beyond its end.
#[inline(always)]
pub fn load<P: Pair>(isa: IsaOf<P>, mut source: &[u8], groups: &mut [Group<P>]) {
    for group in groups {
        *group = P::from_blocks(Rows::load::<BLOCK_BYTES>(isa, source));
        source = after(source, Group::<P>::BYTES);
    }
}

/// Encrypts or decrypts whole blocks with the plan `I`.
#[inline(always)]
pub fn run<D: Direction, I: Plan>(cpu: Cpu<'_, I>, keys: &[RoundKey], blocks: Data<'_, '_>) {
    batch::run(cpu, keys, &mut Blocks::<D>(PhantomData), blocks);
}

/// Encrypts or decrypts whole blocks on `backend`.
#[inline(always)]
pub fn process<D: Direction>(
    stack: &Stack,
    backend: Backend,
    keys: &[RoundKey],
    blocks: Data<'_, '_>,
) {
    // These two are not generic, so every back end's kernels are compiled once, in this crate.
    #[inline(never)]
    fn encrypt(stack: &Stack, backend: Backend, keys: &[RoundKey], blocks: Data<'_, '_>) {
        dispatch!(backend, |isa| run::<Encrypt, _>(
            Cpu { isa, stack },
            keys,
            blocks
        ));
    }
    #[inline(never)]
    fn decrypt(stack: &Stack, backend: Backend, keys: &[RoundKey], blocks: Data<'_, '_>) {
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
            move || batch::single_block(cpu, self, &mut Blocks::<D>(PhantomData), block),
        );
    }

    #[inline(always)]
    fn batch<D: Direction>(self, cpu: Cpu<'_, I>, blocks: Data<'_, '_>) {
        cpu.reenter(
            #[inline(always)]
            move || batch::mode_crate_batch(cpu, self, &mut Blocks::<D>(PhantomData), blocks),
        );
    }
}

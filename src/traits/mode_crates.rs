//! Running under a mode crate, such as `ctr` or `cbc`.
//!
//! A mode crate hands the cipher its loop, and the cipher calls that loop with a *backend* on which
//! to encrypt. Here the loop is compiled for the instruction set, and vector kernels are inlined
//! into it. So the crate's own XORs use wide registers, and blocks need not pass through memory.

use super::block::Engine;
use crate::direction::Direction;
use crate::simd::{Cpu, Data, Isa};
use crate::wipe::{DEBUG_BUILD, Stack, guard};
use cipher::Block;
use cipher::array::{Array, ArraySize};
use cipher::consts::{U1, U2, U4, U8, U16};
use cipher::typenum::Unsigned;
use core::marker::PhantomData;

/// A cipher's round keys, with the two kernels that a mode crate calls on the instruction set `I`.
pub trait Kernels<I>: Copy {
    /// The mode crates send whatever does not fill a batch one block at a time. This is therefore
    /// the smallest batch that is near full speed, not the fastest one.
    type Batch: BatchSize;

    /// This must enter the set again, in case the loop is not inlined itself.
    fn single<D: Direction>(self, cpu: Cpu<'_, I>, block: Data<'_, '_>);
    /// This is called inside the set.
    fn batch<D: Direction>(self, cpu: Cpu<'_, I>, blocks: Data<'_, '_>);
}

/// A number of blocks, for every version of `cipher`.
pub trait BatchSize: ArraySize {
    #[cfg(feature = "cipher04")]
    type Of04<T>: cipher04::ArrayLength<T>;
}

macro_rules! batch_sizes {
    ($($size:ident)*) => {$(
        impl BatchSize for $size {
            #[cfg(feature = "cipher04")]
            type Of04<T> = Self;
        }
    )*};
}
batch_sizes!(U1 U2 U4 U8 U16);

/// A cipher that a mode crate can run on.
pub trait Drive: Engine {
    /// Calls [`drive`] with this value's back end and round keys.
    fn drive(&self, stack: &Stack, mode: impl ModeLoop<Self>);
}

/// The loop of a mode crate, waiting for a cipher to call.
pub trait ModeLoop<E: Engine>: Sized {
    fn call_with<I: Isa>(self, cipher: Driven<'_, E, I, impl Kernels<I>, Self>);
}

/// Runs `mode` inside the instruction set.
#[inline(always)]
pub fn drive<E: Engine, I: Isa, K: Kernels<I>>(
    cpu: Cpu<'_, I>,
    engine: &E,
    keys: K,
    mode: impl ModeLoop<E>,
) {
    let owner = PhantomData;
    cpu.enter(
        #[inline(always)]
        move || {
            mode.call_with(Driven {
                cpu,
                engine,
                keys,
                owner,
            })
        },
    );
}

/// A cipher as the loop `M` of a mode crate sees it.
pub struct Driven<'a, E, I, K, M> {
    cpu: Cpu<'a, I>,
    engine: &'a E,
    keys: K,
    /// This gives each loop its own copy of the batch kernel. LLVM inlines a large function only
    /// if it has one caller.
    owner: PhantomData<M>,
}

/// Inlined kernels get the caller's optimisation level. So a user's debug build calls the code of
/// this crate instead, which a profile override can make fast. The unit tests inline them anyway.
const INLINE_KERNELS: bool = !DEBUG_BUILD || cfg!(test);

impl<E: Engine, I: Isa, K: Kernels<I>, M> Driven<'_, E, I, K, M> {
    /// The mode crate's own helpers make no marks, and each may hold a copy of so many blocks.
    #[inline(always)]
    fn mark_helpers(&self, blocks: usize) {
        self.cpu.stack.mark_below(3 * blocks * E::BlockSize::USIZE);
    }

    #[inline(always)]
    pub(super) fn single<D: Direction>(&self, block: Data<'_, '_>) {
        if !INLINE_KERNELS {
            self.any_number::<D>(block);
        } else if self.cpu.stack.is_current() {
            self.mark_helpers(1);
            self.keys.single::<D>(self.cpu, block);
        } else {
            self.through_a_copy::<D, U1>(block);
        }
    }

    #[inline(always)]
    pub(super) fn batch<D: Direction>(&self, blocks: Data<'_, '_>) {
        if !INLINE_KERNELS {
            self.any_number::<D>(blocks);
        } else if self.cpu.stack.is_current() {
            self.mark_helpers(K::Batch::USIZE);
            let (cpu, keys) = (self.cpu, self.keys);
            cpu.reenter(
                #[inline(always)]
                move || keys.batch::<D>(cpu, blocks),
            );
        } else {
            self.through_a_copy::<D, K::Batch>(blocks);
        }
    }

    #[inline(always)]
    pub(super) fn any_number<D: Direction>(&self, mut blocks: Data<'_, '_>) {
        if self.cpu.stack.is_current() {
            self.mark_helpers(K::Batch::USIZE);
            self.engine.process::<D>(self.cpu.stack, &mut blocks);
        } else {
            on_another_stack::<D>(self.engine, &mut blocks);
        }
    }

    /// [`on_another_stack`] for `N` blocks. If that got their own address, the usual case could not
    /// keep them in registers.
    #[inline(always)]
    fn through_a_copy<D: Direction, N: ArraySize>(&self, blocks: Data<'_, '_>) {
        let mut copy = Array::<Block<E>, N>::default();
        let copy = Array::slice_as_flattened_mut(&mut copy);
        copy.copy_from_slice(blocks.get_in());
        on_another_stack::<D>(self.engine, &mut (&mut *copy).into());
        blocks.into_out().copy_from_slice(copy);
        zeroize::zeroize_bytes(copy);
    }
}

#[cold]
#[inline(never)]
fn on_another_stack<D: Direction>(engine: &impl Engine, blocks: &mut Data<'_, '_>) {
    guard!(|stack| engine.process::<D>(stack, blocks));
}

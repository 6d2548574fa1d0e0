//! From a message to batches of blocks in registers, and back.
//!
//! A batch has three steps: a [`Mode`] supplies the blocks, they go through the rounds, and the
//! mode takes the results. The loops over the rounds are the large part, so all modes share one
//! copy of each.

mod plan;
mod rounds;

pub use plan::Plan;

use super::BLOCK_BYTES;
use super::f::Circuit;
use super::keys::{self, MasterKey};
use super::layout::{Group, IsaOf, Pair, Split};
use super::round::RoundKey;
use crate::direction::Direction;
use crate::simd::{Cpu, Isa};
use cipher::InOutBuf;
use cipher::typenum::Unsigned;
use plan::MOST_GROUPS;
use rounds::rounds;

/// What goes into the cipher, and what becomes of the results.
///
/// A mode sees the message from start to end, and keeps its state throughout. For each batch it
/// gets one call of [`Self::input`], then one of [`Self::output`] for each group. Only the last
/// group of a message can be incomplete.
pub trait Mode<M: Message> {
    type Direction: Direction;

    /// Fills `groups` for the part of the message that `source` holds. A mode that wants to start
    /// on the rounds itself can compute F with `C`.
    fn input<C: Circuit<I, P::Lanes>, P: Pair, I: Isa>(
        &mut self,
        cpu: Cpu<'_, I>,
        isa: IsaOf<P>,
        source: &[u8],
        groups: &mut [Group<P>],
    );

    /// Takes the results of one group, and its part of the message.
    fn output<P: Pair>(&mut self, blocks: P::Blocks, part: M);
}

/// The bytes that a mode works on. A plain slice serves a mode that has no output.
pub trait Message: Sized {
    fn source(&self) -> &[u8];
    /// Splits off the first `len` bytes, or all if there are fewer.
    fn take(self, len: usize) -> (Self, Self);
}

impl Message for InOutBuf<'_, '_, u8> {
    #[inline(always)]
    fn source(&self) -> &[u8] {
        self.get_in()
    }

    #[inline(always)]
    fn take(self, len: usize) -> (Self, Self) {
        let len = if len < self.len() { len } else { self.len() };
        self.split_at(len)
    }
}

impl Message for &[u8] {
    #[inline(always)]
    fn source(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn take(self, len: usize) -> (Self, Self) {
        self.split_at(if len < self.len() { len } else { self.len() })
    }
}

/// Runs `mode` over all of `message`.
///
/// Each size of work has an entry of its own, so that a short message does not pay for setting up
/// and wiping a large frame.
#[inline(always)]
pub fn run<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    mut message: M,
) {
    if const { I::BULK_GROUPS > 1 } && message.source().len() > I::GROUP_BYTES {
        let mode = &mut *mode;
        message = cpu.enter(
            #[inline(always)]
            move || wide_batches(cpu, keys, mode, message),
        );
    }
    while message.source().len() > BLOCK_BYTES {
        let (group, rest) = message.take(I::GROUP_BYTES);
        let mode = &mut *mode;
        cpu.enter(
            #[inline(always)]
            move || fixed_batch::<I, M, 1>(cpu, keys, mode, group),
        );
        message = rest;
    }
    if !message.source().is_empty() {
        cpu.enter(
            #[inline(always)]
            move || single_block(cpu, keys, mode, message),
        );
    }
}

/// Runs batches of several groups, and returns what is left: at most one group.
#[inline(always)]
fn wide_batches<I: Plan, M: Message, O: Mode<M>>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut O,
    mut message: M,
) -> M {
    const { assert!(I::BULK_GROUPS <= I::LAST_GROUPS && I::LAST_GROUPS <= MOST_GROUPS) };
    let isa = cpu.isa.into();
    let mut room = [Group::<Split<I::Lanes>>::splat(isa, [0; 4]); MOST_GROUPS];
    while message.source().len() > I::GROUP_BYTES {
        let count = match message.source().len().div_ceil(I::GROUP_BYTES) {
            left if left <= I::LAST_GROUPS => left,
            _ => I::BULK_GROUPS,
        };
        let (batch, rest) = message.take(count * I::GROUP_BYTES);
        let groups = &mut room[..count];
        mode.input::<I::WideCircuit, _, I>(cpu, isa, batch.source(), groups);
        match count {
            2 => shared_rounds::<O::Direction, I, 2>(cpu, keys, groups),
            3 => shared_rounds::<O::Direction, I, 3>(cpu, keys, groups),
            4 => shared_rounds::<O::Direction, I, 4>(cpu, keys, groups),
            5 => shared_rounds::<O::Direction, I, 5>(cpu, keys, groups),
            _ => shared_rounds::<O::Direction, I, 6>(cpu, keys, groups),
        }
        output(cpu, mode, groups, batch);
        message = rest;
    }
    message
}

/// The rounds of `N` groups, in a function that does not depend on the mode.
#[inline(always)]
fn shared_rounds<D: Direction, I: Plan, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    groups: &mut [Group<Split<I::Lanes>>],
) {
    if const { N <= I::LAST_GROUPS } {
        let Some(groups) = groups.first_chunk_mut::<N>() else {
            return;
        };
        cpu.enter(
            #[inline(always)]
            move || {
                if const { N < I::WIDE_GROUPS } {
                    rounds::<D, I::NarrowCircuit, _, I, N>(cpu, keys, groups);
                } else {
                    rounds::<D, I::WideCircuit, _, I, N>(cpu, keys, groups);
                }
            },
        );
    }
}

/// The batch that the mode crates see.
#[inline(always)]
pub fn mode_crate_batch<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    blocks: M,
) {
    if const { I::ModeBatch::USIZE * BLOCK_BYTES == I::GROUP_BYTES } {
        fixed_batch::<I, M, 1>(cpu, keys, mode, blocks);
    } else {
        fixed_batch::<I, M, 2>(cpu, keys, mode, blocks);
    }
    const {
        assert!(matches!(
            I::ModeBatch::USIZE * BLOCK_BYTES / I::GROUP_BYTES,
            1 | 2
        ))
    };
}

/// A narrow batch of `N` groups.
#[inline(always)]
fn fixed_batch<I: Plan, M: Message, const N: usize>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    batch: M,
) {
    in_registers::<I::NarrowCircuit, Split<I::Lanes>, I, M, _, N>(
        cpu,
        cpu.isa.into(),
        keys,
        mode,
        batch,
    );
}

/// One block, or part of one.
#[inline(always)]
pub fn single_block<I: Plan, M: Message>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut impl Mode<M>,
    block: M,
) {
    in_registers::<I::SingleCircuit, I::Single, I, M, _, 1>(cpu, cpu.isa.into(), keys, mode, block);
}

/// A batch with its own copy of the rounds, so that its blocks never leave the registers.
#[inline(always)]
fn in_registers<C, P, I, M, O, const N: usize>(
    cpu: Cpu<'_, I>,
    isa: IsaOf<P>,
    keys: &[RoundKey],
    mode: &mut O,
    batch: M,
) where
    C: Circuit<I, P::Lanes>,
    P: Pair,
    I: Isa,
    M: Message,
    O: Mode<M>,
{
    let mut groups = [Group::splat(isa, [0; 4]); N];
    mode.input::<C, P, I>(cpu, isa, batch.source(), &mut groups);
    rounds::<O::Direction, C, P, I, N>(cpu, keys, &mut groups);
    output(cpu, mode, &groups, batch);
}

#[inline(always)]
fn output<P: Pair, I: Isa, M: Message>(
    cpu: Cpu<'_, I>,
    mode: &mut impl Mode<M>,
    groups: &[Group<P>],
    mut batch: M,
) {
    cpu.part(
        #[inline(always)]
        move || {
            for group in groups {
                let part;
                (part, batch) = batch.take(Group::<P>::BYTES);
                mode.output::<P>(P::to_blocks(*group), part);
            }
        },
    );
}

/// Runs the key schedule, which is a chain of single blocks.
#[inline(always)]
pub fn schedule<I: Plan>(cpu: Cpu<'_, I>, key: MasterKey<'_>, round_keys: &mut [RoundKey]) {
    cpu.enter(
        #[inline(always)]
        move || {
            keys::schedule::<I::SingleCircuit, I::Single, I>(cpu, cpu.isa.into(), key, round_keys);
        },
    );
}

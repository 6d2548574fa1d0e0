//! From a message to batches of blocks in registers, and back.
//!
//! A batch has three steps: a [`Mode`] supplies the blocks, they go through the rounds, and the
//! mode takes the results. This file chooses the batches, and `kernels` runs them.

#[cfg(feature = "aead")]
mod both_ways;
mod interleave;
mod kernels;
mod plan;
mod rounds;

#[cfg(feature = "aead")]
pub use both_ways::{both_ways, can_go_both_ways, fits_both_ways};
pub use kernels::{mode_crate_batch, schedule, single_block};
#[cfg(feature = "aead")]
pub use plan::MOST_GROUPS;
pub use plan::Plan;

use super::BLOCK_BYTES;
use super::layout::{Group, IsaOf, Pair};
use super::round::RoundKey;
use crate::direction::Direction;
use crate::simd::{Cpu, Message};
use kernels::{few_blocks, in_registers, through_memory};

/// What goes into the cipher, and what becomes of the results.
///
/// A mode sees the message one group at a time, from start to end, and keeps its state throughout.
/// A batch takes all its inputs before it gives any output, and `g` counts its groups from 0. A
/// group starts at a multiple of its own size, and only the last can be incomplete.
pub trait Mode<M: Message> {
    type Direction: Direction;

    /// Whether all the inputs have the same W0 and the same W2. That saves most of a round.
    const SAME_EVEN_WORDS: bool = false;

    /// Whether every message is a multiple of [`Plan::BULK_BYTES`], which needs fewer kernels.
    const WHOLE_BATCHES: bool = false;

    /// The cipher's input for the group at the start of `source`.
    fn input<P: Pair>(&mut self, g: usize, isa: IsaOf<P>, source: &[u8]) -> Group<P>;

    /// Takes the cipher's output for one group, and that group's part of the message.
    fn output<P: Pair>(&mut self, g: usize, blocks: P::Blocks, part: M);
}

/// Runs `mode` over all of `message`, which it leaves empty.
///
/// Each size of batch is a function of its own, so that a short message does not pay for setting up
/// and wiping a large frame.
#[inline(always)]
pub fn apply<I: Plan, M: Message, O: Mode<M>>(
    cpu: Cpu<'_, I>,
    keys: &[RoundKey],
    mode: &mut O,
    message: &mut M,
) {
    while message.len() > I::FEW_BYTES {
        if const { I::ROUNDS_IN_EACH_MODE } {
            match I::next_groups::<O::Direction>(message.len()) {
                1 => in_registers::<I, M, O, 1>(cpu, keys, mode, message),
                2 => in_registers::<I, M, O, 2>(cpu, keys, mode, message),
                3 => in_registers::<I, M, O, 3>(cpu, keys, mode, message),
                4 => in_registers::<I, M, O, 4>(cpu, keys, mode, message),
                5 => in_registers::<I, M, O, 5>(cpu, keys, mode, message),
                _ => in_registers::<I, M, O, 6>(cpu, keys, mode, message),
            }
        } else if const { I::LAST_GROUPS == 1 } || message.len() <= I::GROUP_BYTES {
            through_memory::<I, M, _, 1>(cpu, keys, mode, message);
        } else {
            through_memory::<I, M, _, 4>(cpu, keys, mode, message);
        }
    }
    if const { O::WHOLE_BATCHES } {
        debug_assert!(message.len() == 0);
    } else if const { I::FEW_BYTES > BLOCK_BYTES } && message.len() > BLOCK_BYTES {
        cpu.enter(
            #[inline(always)]
            move || few_blocks(cpu, keys, mode, message.split_front(I::FEW_BYTES)),
        );
    } else if message.len() > 0 {
        cpu.enter(
            #[inline(always)]
            move || single_block(cpu, keys, mode, message.split_front(BLOCK_BYTES)),
        );
    }
}

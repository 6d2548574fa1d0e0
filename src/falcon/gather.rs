//! Filling batches with blocks from several places.
//!
//! A batch of a few blocks takes as long as one of many. But a short message has only a few, and
//! so has the nonce or the tag of a long one. So a mode is cut into [`Step`]s, within which no block
//! waits for another. Each step gathers the blocks of every message, runs them through the cipher
//! together, and scatters the results:
//!
//! ```text
//! message 1:  run run odd
//! message 2:              odd odd
//! message 3:                      run run run odd
//! the room:   ═══════════════════════════════════  one call to the kernels
//! ```

use super::BLOCK_BYTES;
use super::batch::{self, Mode, Plan};
use super::blocks::Blocks;
use super::round::RoundKey;
use crate::direction::{Direction, Encrypt};
use crate::simd::{Cpu, Data, Message, Row, fence, in_debug_frame};
use crate::traits::mode_crates::Kernels;
use crate::wipe::Stack;

/// The blocks of one message in one step: a `run` of any length, then up to two `odd` ones.
#[derive(Clone, Copy)]
pub struct Share {
    pub run: usize,
    pub odd: usize,
}

/// There is always room for both odd blocks. One that the [`Share`] does not count is the next
/// message's: gathering may scribble on it, since that message writes it later, and scattering must
/// ignore it.
pub type OddBlocks = [Row; 2];

/// Which blocks a mode wants of a message `M`, and what becomes of them.
pub trait Step<M> {
    type Direction: Direction;

    /// Gathering must not change this.
    fn share(&self, message: &M) -> Share;

    /// Writes the cipher's input to every block of the share.
    fn gather(&self, message: &mut M, run: &mut [Row], odd: &mut OddBlocks);

    /// Takes the cipher's outputs.
    fn scatter(&self, message: &mut M, run: &[Row], odd: &OddBlocks);
}

/// FALCON under one key, on one back end.
#[derive(Clone, Copy)]
pub struct Cipher<'a, I> {
    pub cpu: Cpu<'a, I>,
    pub round_keys: &'a [RoundKey],
}

impl<I: Plan> Cipher<'_, I> {
    const BULK_BLOCKS: usize = I::BULK_BYTES / BLOCK_BYTES;
    const LAST_BLOCKS: usize = I::LAST_GROUPS * I::GROUP_BYTES / BLOCK_BYTES;

    /// The room that any [`Self::tail`] fits in, with its odd blocks.
    pub const TAIL_ROOM: usize = match Self::LAST_BLOCKS > Self::BULK_BLOCKS {
        true => Self::LAST_BLOCKS,
        false => Self::BULK_BLOCKS + 1,
    };

    /// How many of a run of `blocks` to gather. Those before them fill whole batches by themselves,
    /// and are quicker through [`Self::apply`], which copies nothing.
    #[cfg(feature = "aead")]
    #[inline(always)]
    pub fn tail(blocks: usize) -> usize {
        if blocks < Self::BULK_BLOCKS {
            return blocks;
        }
        core::hint::cold_path();
        let rest = blocks % Self::BULK_BLOCKS;
        // One wide batch beats a full one followed by a narrow one.
        match rest + Self::BULK_BLOCKS + 2 <= Self::LAST_BLOCKS {
            true => rest + Self::BULK_BLOCKS,
            false => rest,
        }
    }

    /// Runs `mode` over all of `message`.
    #[inline(always)]
    pub fn apply<M: Message>(self, mode: &mut impl Mode<M>, message: &mut M) {
        /// Called from inside their instruction set, the kernels would be copied into every caller.
        #[inline(never)]
        fn out_of_line<I: Plan, M: Message>(
            cpu: Cpu<'_, I>,
            keys: &[RoundKey],
            mode: &mut impl Mode<M>,
            message: &mut M,
        ) {
            batch::apply(cpu, keys, mode, message);
        }
        out_of_line(self.cpu, self.round_keys, mode, message);
    }

    /// Encrypts or decrypts `rows` in place.
    #[inline(always)]
    pub fn process<D: Direction>(self, rows: &mut [Row]) {
        if !rows.is_empty() {
            let rows = &mut Data::from(rows.as_flattened_mut());
            self.apply(&mut Blocks::<D>::new(), rows);
        }
    }

    /// Encrypts a block that the next one waits for, so it stays in registers.
    #[inline(always)]
    pub fn encrypt(self, mut block: Row) -> Row {
        let data = block.as_mut_slice().into();
        self.round_keys.single::<Encrypt>(self.cpu, data);
        block
    }

    /// Runs `work` in the instruction set, with room for about `wanted` blocks. That must be at
    /// least the longest run of any [`Share`], and two more.
    #[inline(always)]
    pub fn with_room(self, wanted: usize, mut work: impl FnMut(&mut [Row])) {
        const { assert!(Self::TAIL_ROOM <= MOST_ROOM) };
        let work = &mut |room: &mut [Row]| {
            self.cpu.enter(
                #[inline(always)]
                || work(room),
            )
        };
        // Less room is quicker to clear and to wipe. The largest is a multiple of every batch.
        match wanted {
            0..=8 => on_stack::<8>(self.cpu.stack, work),
            9..=16 => on_stack::<16>(self.cpu.stack, work),
            17..=48 => on_stack::<48>(self.cpu.stack, work),
            49..=64 => on_stack::<64>(self.cpu.stack, work),
            65..=96 => on_stack::<96>(self.cpu.stack, work),
            97..=160 => on_stack::<160>(self.cpu.stack, work),
            _ => on_stack::<MOST_ROOM>(self.cpu.stack, work),
        }
    }

    /// Takes all of `messages` through one step, as many at a time as fit in the `room`. Each
    /// must fit alone, as [`Self::with_room`] asks, or this would never end.
    #[inline(always)]
    pub fn step<M, S: Step<M>>(self, step: &S, mut messages: &mut [M], room: &mut [Row]) {
        while !messages.is_empty() {
            let mut free = &mut *room;
            for message in &mut *messages {
                let share = step.share(message);
                let Some((run, odd)) = place(free, share) else {
                    break;
                };
                in_debug_frame!(self.cpu, step.gather(message, run, odd));
                _ = free.split_off_mut(..share.run + share.odd);
            }

            let unused = free.len();
            let filled = room.len().saturating_sub(unused);
            self.process::<S::Direction>(&mut room[..filled]);

            // The same shares find the same places, so this stops where the gathering did.
            let (mut outputs, waiting) = (&mut *room, messages.len());
            while let Some(message) = messages.first()
                && let share = step.share(message)
                && let Some((run, odd)) = place(outputs, share)
                && let Some(message) = messages.split_off_first_mut()
            {
                in_debug_frame!(self.cpu, step.scatter(message, run, odd));
                _ = outputs.split_off_mut(..share.run + share.odd);
                // Vectorised across messages, this would be made of slow scattering instructions.
                fence();
            }
            debug_assert!(messages.len() < waiting, "a message does not fit the room");
        }
    }
}

/// The blocks of the largest room.
pub const MOST_ROOM: usize = 288;

/// The rows of a `share` at the start of `rows`, if it fits.
#[inline(always)]
fn place(rows: &mut [Row], share: Share) -> Option<(&mut [Row], &mut OddBlocks)> {
    let (run, rest) = rows
        .get_mut(..share.run + 2)?
        .split_at_mut_checked(share.run)?;
    Some((run, rest.first_chunk_mut()?))
}

#[inline(never)]
fn on_stack<const BLOCKS: usize>(stack: &Stack, work: &mut dyn FnMut(&mut [Row])) {
    #[repr(align(64))]
    struct Aligned<T>(T);

    stack.mark();
    let mut room = const { Aligned([[0; BLOCK_BYTES]; BLOCKS]) };
    work(&mut room.0);
}

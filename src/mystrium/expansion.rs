//! The expansion phase of Xymmer: Algorithm 11 of the paper. It cuts the output into groups of
//! [blocks](super::blocks), and steps from stage to stage.
//!
//! A *stage* is a state of G512, from which 33 blocks derive. The first 32 are output, and the last
//! is the next stage. The digest is a stage too, but gives no output:
//!
//! ```text
//! digest ──► stage ──► stage ──► …
//!              │         │
//!          2048 bytes  2048 bytes
//! ```

use super::STATE_BYTES;
use super::blocks::{STAGE_BLOCKS, groups};
use super::g512::{self, State};
use crate::backend::{Backend, dispatch};
use crate::simd::{
    BackendIsa, Cpu, Data, Halves, Message, Portable, Register, Rows, Transpose64, WordHalves,
    Words, opaque_word, unroll,
};
use crate::wipe::Stack;

/// The output of one stage.
pub const STAGE_BYTES: usize = STAGE_BLOCKS * STATE_BYTES;

/// XORs the output of the digest `state` into `data`.
#[inline(always)]
pub fn xor_output(stack: &Stack, backend: Backend, mut state: State, data: &mut [u8]) {
    let (isa, data) = (Portable, &mut Data::from(data));
    skip_stages(stack, &mut state, 1);
    if data.len() == STATE_BYTES {
        // The narrow branch is one block, and the next round waits for it.
        to_block(stack, &mut state, 0);
        let mut block = [Words([0]); 8];
        unroll!(for i in 0..8 => block[i] = Words([opaque_word(state[i])]));
        xor_into(Cpu { isa, stack }, [block], data);
    } else {
        xor_stages(stack, backend, &mut state, 0, data);
    }
}

/// Moves `stage` on by `steps`.
#[inline(always)]
pub fn skip_stages(stack: &Stack, stage: &mut State, steps: u64) {
    for _ in 0..steps {
        to_block(stack, stage, STAGE_BLOCKS);
    }
}

/// Replaces `stage` by one of its blocks. A lone state has less latency in integers than in vectors.
#[inline(never)]
fn to_block(stack: &Stack, stage: &mut State, index: usize) {
    stack.mark();
    let isa = Portable;
    let [block] = groups::<WordHalves, 1>(Cpu { isa, stack }, stage, [index]);
    *stage = g512::first_of(block);
}

/// XORs output into `data`, from `first` blocks after the start of `stage`. That may be in the next
/// stage. Leaves `stage` at the one where the data ends.
#[inline(never)]
pub fn xor_stages(
    stack: &Stack,
    backend: Backend,
    stage: &mut State,
    mut first: usize,
    data: &mut Data<'_, '_>,
) {
    /// Does at least one group, and returns the block that comes next.
    #[inline(always)]
    fn xor_some<I: BackendIsa>(
        cpu: Cpu<'_, I>,
        stage: &mut State,
        first: usize,
        data: &mut Data<'_, '_>,
    ) -> usize {
        // A second group hides the latency of vectors. Integers have no room for it.
        if const { I::Widest::BYTES > 8 } && within_stage(first, data) > 8 * I::Widest::BYTES {
            xor_pairs::<I::Halves, I::Widest>(cpu.widest(), stage, first, data)
        } else {
            xor_singles::<I::Halves, I::Widest>(cpu.widest(), stage, first, data)
        }
    }

    while !data.is_empty() {
        if first >= STAGE_BLOCKS {
            skip_stages(stack, stage, 1);
            first -= STAGE_BLOCKS;
        }
        first = dispatch!(backend, |isa| xor_some(
            Cpu { isa, stack },
            stage,
            first,
            data
        ));
    }
}

/// The bytes of `data` that lie between block `first` and the end of the stage.
#[inline(always)]
fn within_stage(first: usize, data: &Data<'_, '_>) -> usize {
    data.len()
        .min(STAGE_BLOCKS.saturating_sub(first) * STATE_BYTES)
}

/// Does the rest of the stage one group at a time, and returns the block that comes next. With
/// vectors, there must be just one group.
#[inline(always)]
pub(super) fn xor_singles<H: Halves<Whole = L>, L: Transpose64>(
    cpu: Cpu<'_, L::Isa>,
    stage: &State,
    mut first: usize,
    data: &mut Data<'_, '_>,
) -> usize {
    cpu.enter(
        #[inline(always)]
        move || {
            let (stage, now) = (*stage, &mut data.split_front(within_stage(first, data)));
            debug_assert!(L::BYTES == 8 || now.len() <= 8 * L::BYTES);
            let end = first + now.len() / STATE_BYTES;
            loop {
                xor_into(cpu, groups::<H, 1>(cpu, &stage, [first]), now);
                if const { L::BYTES > 8 } || now.is_empty() {
                    return end;
                }
                first += 1;
            }
        },
    )
}

/// Does two groups at a time for as long as both have data, and returns the block that comes next.
#[inline(always)]
pub(super) fn xor_pairs<H: Halves<Whole = L>, L: Transpose64>(
    cpu: Cpu<'_, L::Isa>,
    stage: &mut State,
    mut first: usize,
    data: &mut Data<'_, '_>,
) -> usize {
    cpu.enter(
        #[inline(always)]
        move || {
            let (lanes, mut next) = (L::BYTES / 8, None);
            loop {
                // On its own, the next stage is a chain that all later work waits for. As a third
                // group it is nearly free, and ready long before it is needed. That does not pay
                // in 128-bit registers, which have far more pairs to a stage.
                if const { L::BYTES > 16 } && first == 0 && data.len() > STAGE_BYTES {
                    prefetch_next_stage::<L>(cpu.isa, data);
                    let [a, b, after] = groups::<H, 3>(cpu, stage, [0, lanes, STAGE_BLOCKS]);
                    (first, next) = (2 * lanes, Some(g512::first_of(after)));
                    xor_into(cpu, [a, b], data);
                }

                let len = within_stage(first, data).min(2 * lanes * STATE_BYTES);
                if len <= lanes * STATE_BYTES {
                    return first;
                }
                prefetch_next_stage::<L>(cpu.isa, data);
                let pair = groups::<H, 2>(cpu, stage, [first, first + lanes]);
                xor_into(cpu, pair, &mut data.split_front(len));
                first += len / STATE_BYTES;

                if first == STAGE_BLOCKS
                    && let Some(next) = next.take()
                {
                    (*stage, first) = (g512::copy(&next), 0);
                }
            }
        },
    )
}

/// Fetches the data of the pair that is a stage ahead. The CPU would do that itself, but its
/// prefetcher loses the pattern when two kernels take turns.
#[inline(always)]
fn prefetch_next_stage<L: Transpose64>(isa: L::Isa, data: &Data<'_, '_>) {
    if let Some(ahead) = data.get_in().get(STAGE_BYTES..STAGE_BYTES + 16 * L::BYTES) {
        for line in ahead.as_chunks().0 {
            L::prefetch(isa, line);
        }
    }
}

/// XORs groups of output into the start of `data`.
#[inline(always)]
fn xor_into<L: Transpose64, const N: usize>(
    cpu: Cpu<'_, L::Isa>,
    mut groups: [[L; 8]; N],
    data: &mut Data<'_, '_>,
) {
    unroll!(for g in 0..N => {
        let rows = cpu.in_debug_frame(#[inline(always)] || {
            unroll!(for i in 0..8 => groups[g][i] = groups[g][i].swap_bytes64());
            L::to_long_rows(groups[g])
        });
        cpu.in_debug_frame(#[inline(always)] || rows.xor_into(data.split_front(8 * L::BYTES)));
    });
}

//! The blocks of one stage of Xymmer's output: Algorithm 10 of the paper.
//!
//! Block i is FF\[6\](stage + Enc(i)), where FF\[6\] is six rounds of G512 XORed with their input.
//! It has 64 bytes, twice as many as a block that is hashed.
//! A *group* is as many consecutive blocks as a register has lanes, one in each.

use super::CacheAligned;
use super::g512::{self, State};
use crate::simd::{Cpu, Halves, HalvesIsa, Lanes64, Register, opaque_word, unroll};
use core::hint::black_box;

/// The blocks of a stage that are output. The one after them is the next stage.
pub const STAGE_BLOCKS: usize = 32;

/// The lanes of the widest register.
const MOST_LANES: usize = 8;

/// Enc(`index`) is the first of these in lanes 0 and 1, the second in lanes 2 and 3, then zeros.
#[inline(always)]
pub const fn enc(index: usize) -> [u64; 2] {
    let multiple = 251 * (index as u64 + 1);
    let power = (1u64 << index) as u32 as u64;
    [multiple << 32 | multiple, power << 32 | power]
}

/// Each part of [`enc`] for every index in turn, so that a group's are one load.
const ENCODINGS: CacheAligned<[[[u8; 8]; STAGE_BLOCKS + MOST_LANES]; 2]> = {
    let (mut table, mut index) = ([[[0; 8]; _]; 2], 0);
    while index < STAGE_BLOCKS + MOST_LANES {
        table[0][index] = enc(index)[0].to_le_bytes();
        table[1][index] = enc(index)[1].to_le_bytes();
        index += 1;
    }
    CacheAligned(table)
};

/// One `part` of [`enc`], for the group that starts at block `first`.
#[inline(always)]
fn encodings<L: Lanes64>(isa: L::Isa, first: usize, part: usize) -> L {
    debug_assert!(first <= STAGE_BLOCKS);
    // The same limit again lets a release build drop the checks on the indices.
    let first = if first < STAGE_BLOCKS {
        first
    } else {
        STAGE_BLOCKS
    };
    if const { L::BYTES == 8 } {
        L::splat64(isa, enc(first)[part])
    } else {
        L::load(
            isa,
            ENCODINGS.0[part][first..first + MOST_LANES].as_flattened(),
        )
    }
}

/// `stage` + Enc(i), for the group that starts at block `first`.
#[inline(always)]
fn inputs<H: Halves>(cpu: Cpu<'_, HalvesIsa<H>>, stage: &State, first: usize) -> [H; 8] {
    cpu.in_debug_frame(
        #[inline(always)]
        move || {
            let mut q = g512::splat::<H>(cpu.isa, stage);
            unroll!(for part in 0..2 => {
                let enc = H::split(encodings(cpu.isa, first, part));
                unroll!(for i in 0..2 => q[2 * part + i] = q[2 * part + i].add_halves(enc));
            });
            q
        },
    )
}

/// The groups that start at the blocks `firsts`. Each round is one long chain, so several groups
/// take little longer than one.
#[inline(always)]
pub fn groups<H: Halves, const N: usize>(
    cpu: Cpu<'_, HalvesIsa<H>>,
    mut stage: &State,
    firsts: [usize; N],
) -> [[H::Whole; 8]; N] {
    let zero = H::Whole::splat64(cpu.isa, 0);
    let (mut w, mut z) = ([[H::split(zero); 8]; N], [[zero; 8]; N]);
    unroll!(for g in 0..N => w[g] = inputs(cpu, stage, firsts[g]));
    if const { N == 1 } {
        unroll!(for _round in 0..6 => round(cpu, &mut w[0]));
    } else {
        // On x86-64 the count is hidden, so that this stays a loop. Unrolled, LLVM would finish one
        // group before it began the next.
        for _ in 0..opaque_word(3) {
            two_rounds(cpu, &mut w);
        }
        // Hiding the address makes the compiler compute the inputs anew below. It would otherwise
        // keep them on the stack, which then needs wiping.
        stage = black_box(stage);
    }
    unroll!(for g in 0..N => {
        let q = inputs::<H>(cpu, stage, firsts[g]);
        cpu.in_debug_frame(#[inline(always)] || unroll!(for i in 0..8 => z[g][i] = w[g][i].join().xor(q[i].join())));
    });
    z
}

/// Two rounds of every group. A round exchanges the first four lanes with the last four, so with
/// two in the loop, no register needs moving.
#[inline(always)]
fn two_rounds<H: Halves, const N: usize>(cpu: Cpu<'_, HalvesIsa<H>>, w: &mut [[H; 8]; N]) {
    if const { cfg!(target_feature = "sse2") && H::Whole::BYTES == 16 } {
        // Two-operand instructions leave registers for only one group, so each takes a long turn.
        unroll!(for g in 0..N => unroll!(for _round in 0..2 => round(cpu, &mut w[g])));
    } else {
        unroll!(for _round in 0..2 => unroll!(for g in 0..N => round(cpu, &mut w[g])));
    }
}

#[inline(always)]
fn round<H: Halves>(cpu: Cpu<'_, HalvesIsa<H>>, w: &mut [H; 8]) {
    cpu.in_debug_frame(
        #[inline(always)]
        move || *w = g512::round(*w),
    );
}

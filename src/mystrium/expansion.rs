//! The expansion phase of Xymmer: Algorithms 10 and 11 of the paper.

use super::STATE_BYTES;
use super::g512::{self, State};
use crate::backend::{Backend, dispatch};
use crate::simd::{
    BackendIsa, Cpu, Data, Halves, HalvesIsa, Lanes64, Message, Portable, Register, Rows,
    Transpose64, WordHalves, unroll,
};
use crate::wipe::Stack;

/// The output blocks of one stage. The next index leads to the next stage.
pub const STAGE_BLOCKS: usize = 32;

/// 1 in both halves of a lane.
const BOTH_HALVES: u64 = 1 << 32 | 1;

/// Enc(`index`) is the first of these in lanes 0 and 1, the second in lanes 2 and 3, then zeros.
pub const fn enc(index: usize) -> [u64; 2] {
    let power = 1u32.unbounded_shl(index as u32);
    [
        251 * (index as u64 + 1) * BOTH_HALVES,
        power as u64 * BOTH_HALVES,
    ]
}

/// Enc(0) to Enc(7), as rows of four lanes. Loading them as rows puts each in the lane that
/// becomes that block of a group.
const FIRST_ENCODINGS: [[[u8; 8]; 4]; 8] = {
    let (mut rows, mut index) = ([[[0; 8]; 4]; 8], 0);
    while index < 8 {
        rows[index][0] = enc(index)[0].to_le_bytes();
        rows[index][1] = enc(index)[1].to_le_bytes();
        index += 1;
    }
    rows
};

#[inline(always)]
fn add_enc<H: Halves>(mut q: [H; 8], enc: [H::Whole; 2]) -> [H; 8] {
    unroll!(for i in 0..4 => q[i] = q[i].add_halves(H::split(enc[i / 2])));
    q
}

/// FF\[6\] of each group.
#[inline(always)]
fn feed_forward<H: Halves, const GROUPS: usize>(
    cpu: Cpu<'_, HalvesIsa<H>>,
    q: &[[H; 8]; GROUPS],
) -> [[H::Whole; 8]; GROUPS] {
    let mut w = *q;
    if const { cfg!(target_feature = "sse2") && H::Whole::BYTES == 16 } {
        // Two-operand instructions leave registers for only one group, so the groups take long turns.
        unroll!(for _turn in 0..2 => unroll!(for g in 0..GROUPS => {
            unroll!(for _round in 0..3 => round(cpu, &mut w[g]));
        }));
    } else {
        unroll!(for _round in 0..6 => unroll!(for g in 0..GROUPS => round(cpu, &mut w[g])));
    }
    let mut z = [[H::Whole::splat64(cpu.isa, 0); 8]; GROUPS];
    unroll!(for g in 0..GROUPS => {
        unroll!(for i in 0..8 => z[g][i] = w[g][i].join().xor(q[g][i].join()));
    });
    z
}

#[inline(always)]
fn round<H: Halves>(cpu: Cpu<'_, HalvesIsa<H>>, w: &mut [H; 8]) {
    cpu.part(
        #[inline(always)]
        move || *w = g512::round(*w),
    );
}

/// The state of the next stage: FF\[6\](`state` + Enc(32)).
#[inline(always)]
fn next_stage<H: Halves>(cpu: Cpu<'_, HalvesIsa<H>>, state: &[H; 8]) -> [H; 8] {
    cpu.large_part(
        #[inline(always)]
        move || {
            let [multiple, power] = const { enc(STAGE_BLOCKS) };
            let enc = [
                H::Whole::splat64(cpu.isa, multiple),
                H::Whole::splat64(cpu.isa, power),
            ];
            let [z] = feed_forward(cpu, &[add_enc(*state, enc)]);
            let mut next = *state;
            unroll!(for i in 0..8 => next[i] = H::split(z[i]));
            next
        },
    )
}

/// XORs `GROUPS` groups of the stage's blocks, from `first` on, into the start of `data`.
#[inline(always)]
fn xor_groups<H: Halves<Whole = L>, L: Transpose64, const GROUPS: usize>(
    cpu: Cpu<'_, L::Isa>,
    stage: &[H; 8],
    first: usize,
    data: &mut Data<'_, '_>,
) {
    let (isa, group_blocks) = (cpu.isa, L::BYTES / 8);
    cpu.large_part(
        #[inline(always)]
        move || {
            let rows = Rows::load::<32>(isa, bytemuck::must_cast_slice(&FIRST_ENCODINGS));
            let [multiples, powers, ..] = L::to_columns(rows);

            let mut q = [g512::splat::<H>(isa, &[0; 8]); GROUPS];
            unroll!(for g in 0..GROUPS => {
                // Lanes that would pass the end of the stage get nonsense, and are not stored.
                let index = (first + g * group_blocks) % STAGE_BLOCKS;
                let step = L::splat64(isa, 251 * index as u64 * BOTH_HALVES);
                q[g] = add_enc(*stage, [multiples.add64(step), powers.shl64(index as u32)]);
            });

            let z = feed_forward(cpu, &q);
            unroll!(for g in 0..GROUPS => xor_group(cpu, z[g], data));
        },
    )
}

/// XORs one group of output into the start of `data`.
#[inline(always)]
fn xor_group<L: Transpose64>(cpu: Cpu<'_, L::Isa>, mut z: [L; 8], data: &mut Data<'_, '_>) {
    cpu.part(
        #[inline(always)]
        move || {
            unroll!(for i in 0..8 => z[i] = z[i].swap_bytes64());
            L::to_long_rows(z).xor_into(data.split_front(8 * L::BYTES));
        },
    );
}

/// XORs output into `data`, from `first` blocks after the start of the stage `state`. That may be in
/// the next stage. Leaves `state` at the stage where the data ends.
#[inline(never)]
pub fn xor_stages(
    stack: &Stack,
    backend: Backend,
    state: &mut State,
    first: usize,
    data: &mut Data<'_, '_>,
) {
    #[inline(always)]
    fn widest<I: BackendIsa>(
        cpu: Cpu<'_, I>,
        state: &mut State,
        first: usize,
        data: &mut Data<'_, '_>,
    ) {
        xor_stages_in::<I::Halves, I::Widest>(cpu.widest(), state, first, data);
    }
    dispatch!(backend, |isa| widest(
        Cpu { isa, stack },
        state,
        first,
        data
    ));
}

#[inline(always)]
fn xor_stages_in<H: Halves<Whole = L>, L: Transpose64>(
    cpu: Cpu<'_, L::Isa>,
    state: &mut State,
    mut first: usize,
    data: &mut Data<'_, '_>,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut stage = g512::splat::<H>(cpu.isa, state);
            while !data.is_empty() {
                if first >= STAGE_BLOCKS {
                    (first, stage) = (first % STAGE_BLOCKS, next_stage(cpu, &stage));
                }
                let now = &mut data.split_front((STAGE_BLOCKS - first) * STATE_BYTES);
                while !now.is_empty() {
                    let left = now.len();
                    // A second group hides the latency of vectors. Integers have no room for it.
                    if const { L::BYTES > 8 } && left > 8 * L::BYTES {
                        xor_groups::<H, L, 2>(cpu, &stage, first, now)
                    } else {
                        xor_groups::<H, L, 1>(cpu, &stage, first, now)
                    };
                    first += (left - now.len()) / STATE_BYTES;
                }
            }
            *state = g512::from_lanes(stage);
        },
    );
}

/// The stage that is `steps` after `state`. A lone state has less latency in integers than in vectors.
#[inline(never)]
pub fn skip_stages(stack: &Stack, state: &State, steps: u64) -> State {
    stack.mark();
    let (isa, mut stage) = (Portable, g512::to_lanes(state));
    for _ in 0..steps {
        stage = next_stage(Cpu { isa, stack }, &stage);
    }
    g512::from_lanes(stage)
}

/// XORs the output of `digest` into `data`.
#[inline(always)]
pub fn xor_output(stack: &Stack, backend: Backend, digest: State, data: &mut [u8]) {
    let isa = Portable;
    let cpu = Cpu { isa, stack };
    let stage = next_stage(cpu, &g512::to_lanes(&digest));
    if data.len() == STATE_BYTES {
        xor_groups::<WordHalves, _, 1>(cpu, &stage, 0, &mut data.into());
    } else {
        xor_stages(
            stack,
            backend,
            &mut g512::from_lanes(stage),
            0,
            &mut data.into(),
        );
    }
}

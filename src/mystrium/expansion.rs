//! The expansion phase of Xymmer: Algorithms 10 and 11 of the paper.

use super::STATE_BYTES;
use super::g512::{self, State};
use crate::backend::{Backend, dispatch};
use crate::secret::Secret;
use crate::simd::{
    BackendIsa, Halves, HalvesIsa, Isa, Lanes64, Portable, Register, Transpose64, WordHalves,
    load_blocks, unroll, xor_registers,
};
use crate::stream_glue::Generator;
use cipher::InOutBuf;

/// The output blocks of one stage. The next index leads to the next stage.
const STAGE_BLOCKS: usize = 32;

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
fn feed_forward<H: Halves, const GROUPS: usize>(q: &[[H; 8]; GROUPS]) -> [[H::Whole; 8]; GROUPS] {
    let mut w = *q;
    unroll!(for _round in 0..6 => unroll!(for g in 0..GROUPS => w[g] = g512::round(w[g])));
    let mut z = [[q[0][0].join().zero(); 8]; GROUPS];
    unroll!(for g in 0..GROUPS => {
        unroll!(for i in 0..8 => z[g][i] = w[g][i].join().xor(q[g][i].join()));
    });
    z
}

/// The state of the next stage: FF\[6\](`state` + Enc(32)).
#[inline(always)]
fn next_stage<H: Halves>(isa: HalvesIsa<H>, state: &[H; 8]) -> [H; 8] {
    let [multiple, power] = const { enc(STAGE_BLOCKS) };
    let enc = [
        H::Whole::splat64(isa, multiple),
        H::Whole::splat64(isa, power),
    ];
    let [z] = feed_forward(&[add_enc(*state, enc)]);
    let mut next = *state;
    unroll!(for i in 0..8 => next[i] = H::split(z[i]));
    next
}

/// XORs `GROUPS` groups of the stage's blocks, from `first` on, into `data`, and returns the rest.
#[inline(always)]
fn xor_groups<'i, 'o, H: Halves<Whole = L>, L: Transpose64, const GROUPS: usize>(
    isa: L::Isa,
    stage: &[H; 8],
    first: usize,
    data: InOutBuf<'i, 'o, u8>,
) -> InOutBuf<'i, 'o, u8> {
    let (group_blocks, group_bytes) = (L::BYTES / 8, 8 * L::BYTES);
    let len = data.len().min(GROUPS * group_bytes);
    let (mut data, rest) = data.split_at(len);
    let rows = FIRST_ENCODINGS.as_flattened().as_flattened();
    let [multiples, powers, ..] = L::to_columns(load_blocks::<L, 4, 32>(isa, rows, 0));

    let mut q = [g512::splat::<H>(isa, &[0; 8]); GROUPS];
    unroll!(for g in 0..GROUPS => {
        // Lanes that would pass the end of the stage get nonsense, and are not stored.
        let index = (first + g * group_blocks) % STAGE_BLOCKS;
        let step = L::splat64(isa, 251 * index as u64 * BOTH_HALVES);
        q[g] = add_enc(*stage, [multiples.add64(step), powers.shl64(index as u32)]);
    });

    let mut z = feed_forward(&q);
    unroll!(for g in 0..GROUPS => {
        unroll!(for i in 0..8 => z[g][i] = z[g][i].swap_bytes64());
        xor_registers(isa, L::to_long_rows(z[g]), &mut data, g * group_bytes);
    });
    rest
}

/// XORs output into `data`, from block `first` of the stage that is `steps` after `state`. Leaves
/// `state` at the stage where the data ends.
#[inline(never)]
fn xor_stages(
    backend: Backend,
    state: &mut State,
    steps: u128,
    first: usize,
    data: &mut InOutBuf<'_, '_, u8>,
) {
    #[inline(always)]
    fn widest<I: BackendIsa>(
        isa: I,
        state: &mut State,
        steps: u128,
        first: usize,
        data: &mut InOutBuf<'_, '_, u8>,
    ) {
        xor_stages_in::<I::Halves, I::Widest>(isa.widest(), state, steps, first, data);
    }
    dispatch!(backend, |isa| widest(isa, state, steps, first, data));
}

#[inline(always)]
fn xor_stages_in<H: Halves<Whole = L>, L: Transpose64>(
    isa: L::Isa,
    state: &mut State,
    steps: u128,
    first: usize,
    data: &mut InOutBuf<'_, '_, u8>,
) {
    isa.enter_with(
        state,
        (steps, first),
        data,
        #[inline(always)]
        move |state, (mut steps, mut first), data| {
            let mut data = data.reborrow();
            let mut stage = g512::splat::<H>(isa, state);
            loop {
                for _ in 0..steps {
                    stage = next_stage(isa, &stage);
                }
                let len = data.len().min((STAGE_BLOCKS - first) * STATE_BYTES);
                let (mut now, later) = data.split_at(len);
                while !now.is_empty() {
                    let left = now.len();
                    // A second group hides the latency of vectors. Integers have no room for it.
                    now = if const { L::BYTES > 8 } && left > 8 * L::BYTES {
                        xor_groups::<H, L, 2>(isa, &stage, first, now)
                    } else {
                        xor_groups::<H, L, 1>(isa, &stage, first, now)
                    };
                    first += (left - now.len()) / STATE_BYTES;
                }
                if later.is_empty() {
                    break;
                }
                (data, steps, first) = (later, 1, 0);
            }
            *state = g512::from_lanes(stage);
        },
    );
}

/// XORs the output of `digest` into `data`.
#[inline(always)]
pub fn xor_output(backend: Backend, digest: State, data: &mut [u8]) {
    // A lone state has less latency in integers than in vectors.
    let stage = next_stage(Portable, &g512::to_lanes(&digest));
    if data.len() == STATE_BYTES {
        xor_groups::<WordHalves, _, 1>(Portable, &stage, 0, data.into());
    } else {
        xor_stages(
            backend,
            &mut Secret(g512::from_lanes(stage)),
            0,
            0,
            &mut data.into(),
        );
    }
}

/// The output of a digest, from any position.
pub struct Expansion<'a> {
    pub digest: &'a State,
    /// The digest after `steps` of [`next_stage`]. Stage 0 is one step on.
    pub state: &'a mut State,
    pub steps: &'a mut u128,
    pub backend: Backend,
}

impl Generator for Expansion<'_> {
    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    fn batch_bytes(&self) -> usize {
        16 * STATE_BYTES
    }

    fn apply(&mut self, first: u128, mut data: InOutBuf<'_, '_, u8>) {
        let steps_to = |block| block / STAGE_BLOCKS as u128 + 1;
        // Each stage comes from the one before, so going back means starting again.
        if *self.steps > steps_to(first) {
            (*self.state, *self.steps) = (*self.digest, 0);
        }
        let (steps, index) = (steps_to(first) - *self.steps, first as usize % STAGE_BLOCKS);
        *self.steps = steps_to(first + (data.len().saturating_sub(1) / STATE_BYTES) as u128);
        xor_stages(self.backend, self.state, steps, index, &mut data);
    }
}

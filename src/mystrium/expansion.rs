//! The expansion phase of Xymmer: Algorithms 10 and 11 of the paper.

use super::STATE_BYTES;
use super::g512::{self, State};
use crate::backend::{Backend, dispatch};
use crate::secret::Secret;
use crate::simd::{BackendIsa, Halves, Isa, Portable, Words, load_blocks, unroll, xor_registers};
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
fn add_enc<L: Halves>(mut q: [L; 8], enc: [L; 2]) -> [L; 8] {
    unroll!(for i in 0..4 => q[i] = q[i].add_halves(enc[i / 2]));
    q
}

/// FF\[6\] of each group.
#[inline(always)]
fn feed_forward<L: Halves, const GROUPS: usize>(q: &[[L; 8]; GROUPS]) -> [[L; 8]; GROUPS] {
    let mut w = *q;
    unroll!(for _round in 0..6 => unroll!(for g in 0..GROUPS => w[g] = g512::round(w[g])));
    unroll!(for g in 0..GROUPS => unroll!(for i in 0..8 => w[g][i] = w[g][i].xor(q[g][i])));
    w
}

/// FF\[6\](`state` + Enc(`index`)) for one index, where integers have the least latency.
#[inline(never)]
fn derive(state: &State, index: usize, out: &mut State) {
    let [multiple, power] = enc(index);
    let q = add_enc(g512::to_lanes(state), [Words([multiple]), Words([power])]);
    let [z] = feed_forward(&[q]);
    *out = g512::from_lanes(z);
}

/// XORs `GROUPS` groups of the stage's blocks, from `first` on, into `data` at `offset`.
#[inline(always)]
fn xor_groups<L: Halves, const GROUPS: usize>(
    isa: L::Isa,
    stage: &State,
    first: usize,
    data: &mut InOutBuf<'_, '_, u8>,
    offset: usize,
) {
    let group_blocks = L::BYTES / 8;
    let rows = FIRST_ENCODINGS.as_flattened().as_flattened();
    let [multiples, powers, ..] = L::to_columns(load_blocks::<L, 4, 32>(isa, rows, 0));

    let mut q = [g512::splat::<L>(isa, stage); GROUPS];
    unroll!(for g in 0..GROUPS => {
        // Lanes that would pass the end of the stage get nonsense, and are not stored.
        let index = (first + g * group_blocks) % STAGE_BLOCKS;
        let step = L::splat64(isa, 251 * index as u64 * BOTH_HALVES);
        q[g] = add_enc(q[g], [multiples.add64(step), powers.shl64(index as u32)]);
    });

    let mut z = feed_forward(&q);
    unroll!(for g in 0..GROUPS => {
        unroll!(for i in 0..8 => z[g][i] = z[g][i].swap_bytes64());
        xor_registers(isa, L::to_long_rows(z[g]), data, offset + g * 8 * L::BYTES);
    });
}

/// XORs the blocks of `stage` from `first` on into `data`, which ends within the stage.
#[inline(always)]
fn xor_stage<L: Halves>(isa: L::Isa, stage: &State, first: usize, data: &mut InOutBuf<'_, '_, u8>) {
    isa.enter(
        #[inline(always)]
        || {
            let (mut data, group_bytes) = (data.reborrow(), 8 * L::BYTES);
            let mut done = 0;
            while done < data.len() {
                let first = first + done / STATE_BYTES;
                // A second group hides the latency of vectors. Integers have no registers for it.
                if const { L::BYTES > 8 } && data.len() - done > group_bytes {
                    xor_groups::<L, 2>(isa, stage, first, &mut data, done);
                    done += 2 * group_bytes;
                } else {
                    xor_groups::<L, 1>(isa, stage, first, &mut data, done);
                    done += group_bytes;
                }
            }
        },
    );
}

/// The output that a digest expands to.
#[derive(Clone)]
pub struct Expansion {
    digest: Secret<State>,
    /// The state of stage `stages - 1`, or nothing yet.
    stage: Secret<State>,
    stages: u128,
    backend: Backend,
}

impl Expansion {
    #[inline(always)]
    pub fn new(digest: &Secret<State>, backend: Backend) -> Self {
        Self {
            digest: digest.clone(),
            stage: Secret::zeroed(),
            stages: 0,
            backend,
        }
    }

    /// Each stage comes from the one before, so going back means starting again.
    #[inline(always)]
    fn reach(&mut self, stage: u128) {
        if self.stages == 0 || self.stages > stage + 1 {
            derive(&self.digest, STAGE_BLOCKS, &mut self.stage);
            self.stages = 1;
        }
        while self.stages <= stage {
            derive(&self.stage.clone(), STAGE_BLOCKS, &mut self.stage);
            self.stages += 1;
        }
    }
}

impl Generator for Expansion {
    const BLOCK_BYTES: usize = STATE_BYTES;

    #[inline(always)]
    fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    fn batch_bytes(&self) -> usize {
        16 * STATE_BYTES
    }

    fn apply(&mut self, first: u128, mut data: InOutBuf<'_, '_, u8>) {
        #[inline(always)]
        fn widest<I>(isa: I, stage: &State, first: usize, data: &mut InOutBuf<'_, '_, u8>)
        where
            I: BackendIsa<Widest: Halves>,
        {
            xor_stage::<I::Widest>(isa.widest(), stage, first, data);
        }

        let mut index = (first % STAGE_BLOCKS as u128) as usize;
        self.reach(first / STAGE_BLOCKS as u128);
        while !data.is_empty() {
            let len = data.len().min((STAGE_BLOCKS - index) * STATE_BYTES);
            let (mut now, later) = data.split_at(len);
            let stage = self.stage.clone();
            // Started first, the next stage's state is made while the vectors work on this one.
            if !later.is_empty() {
                self.reach(self.stages);
            }
            if len <= STATE_BYTES {
                xor_stage::<Words<1>>(Portable, &stage, index, &mut now);
            } else {
                dispatch!(self.backend, |isa| widest(isa, &stage, index, &mut now));
            }
            (data, index) = (later, 0);
        }
    }
}

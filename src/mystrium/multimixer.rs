//! The hash Multimixer-128, and its function F-128: Algorithm 13 of the paper.

use super::BLOCK_BYTES;
use super::g512::{self, State};
use crate::backend::{Backend, dispatch};
use crate::simd::{BackendIsa, Halves, Isa, Portable, Words, load_blocks, unroll};

/// The sum of both halves, in each half.
#[inline(always)]
fn both<L: Halves>(lane: L) -> L {
    lane.add_halves(lane.swap_halves())
}

/// Four words, each in the low half of a lane.
#[inline(always)]
fn spread<L: Halves>(w01: L, w23: L) -> [L; 4] {
    [w01.swap_halves(), w01, w23.swap_halves(), w23]
}

/// Eight words, paired in lanes as for G512, to eight 64-bit products.
#[inline(always)]
pub fn f128<L: Halves>([x01, x23, y01, y23]: [L; 4]) -> [L; 8] {
    let (x, y) = (spread(x01, x23), spread(y01, y23));
    // u[i] is the sum of x without x[i + 3], and v[i] is the sum of y without y[i].
    let u = [
        both(x01).add_halves(x[2]),
        both(x23).add_halves(x[1]),
        both(x23).add_halves(x[0]),
        both(x01).add_halves(x[3]),
    ];
    let v = [
        both(y23).add_halves(y[1]),
        both(y23).add_halves(y[0]),
        both(y01).add_halves(y[3]),
        both(y01).add_halves(y[2]),
    ];
    let mut z = [x01; 8];
    unroll!(for i in 0..4 => {
        z[i] = x[i].multiply_low_halves(y[i]);
        z[i + 4] = u[i].multiply_low_halves(v[i]);
    });
    z
}

/// Adds F-128 of as many masked blocks as `L` has lanes. A missing block and its missing mask
/// load as zeros, which F-128 keeps zero.
#[inline(always)]
fn add_group<L: Halves>(isa: L::Isa, sums: &mut [L; 8], masks: &[u8], blocks: &[u8]) {
    let masks = load_blocks::<L, 4, BLOCK_BYTES>(isa, masks, 0);
    let mut rows = load_blocks::<L, 4, BLOCK_BYTES>(isa, blocks, 0);
    unroll!(for i in 0..4 => rows[i] = rows[i].swap_bytes64().add_halves(masks[i]));
    let products = f128(L::to_columns(rows));
    unroll!(for i in 0..8 => sums[i] = sums[i].add64(products[i]));
}

#[inline(always)]
fn sum_of_lanes(lanes: impl Halves) -> u64 {
    let mut words = [0u64; 8];
    lanes.store(bytemuck::bytes_of_mut(&mut words));
    let mut sum = 0u64;
    unroll!(for i in 0..8 => sum = sum.wrapping_add(u64::from_le(words[i])));
    sum
}

#[inline(always)]
fn add_blocks<L: Halves>(isa: L::Isa, digest: &mut State, masks: &[u8], blocks: &[u8]) {
    isa.enter(
        #[inline(always)]
        || {
            let group_bytes = 4 * L::BYTES;
            let len = blocks.len().min(masks.len()) / BLOCK_BYTES * BLOCK_BYTES;
            let mut masks = masks[..len].chunks_exact(group_bytes);
            let mut blocks = blocks[..len].chunks_exact(group_bytes);

            let mut sums = g512::splat::<L>(isa, &[0; 8]);
            for (masks, blocks) in masks.by_ref().zip(blocks.by_ref()) {
                add_group(isa, &mut sums, masks, blocks);
            }
            if !len.is_multiple_of(group_bytes) {
                add_group(isa, &mut sums, masks.remainder(), blocks.remainder());
            }
            unroll!(for i in 0..8 => digest[i] = digest[i].wrapping_add(sum_of_lanes(sums[i])));
        },
    );
}

/// Adds the hash of whole `blocks`, under as many `masks`, to `digest`.
#[inline(always)]
pub fn multimixer128(backend: Backend, digest: &mut State, masks: &[u8], blocks: &[u8]) {
    #[inline(always)]
    fn widest<I: BackendIsa<Widest: Halves>>(
        isa: I,
        digest: &mut State,
        masks: &[u8],
        blocks: &[u8],
    ) {
        add_blocks::<I::Widest>(isa.widest(), digest, masks, blocks);
    }

    // Adding up the lanes of a vector costs more than a few blocks do in integers.
    if blocks.len() <= 4 * BLOCK_BYTES {
        add_blocks::<Words<1>>(Portable, digest, masks, blocks);
    } else {
        dispatch!(backend, |isa| widest(isa, digest, masks, blocks));
    }
}

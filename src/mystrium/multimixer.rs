//! The hash Multimixer-128, and its function F-128: Algorithm 13 of the paper.

use super::BLOCK_BYTES;
use super::g512::{State, sum_halves};
use crate::backend::{Backend, dispatch};
use crate::secret::Secret;
use crate::simd::{
    BackendIsa, Halves, HalvesIsa, Isa, Lanes64, Portable, Register, Transpose64, WordHalves,
    Words, load_blocks, opaque_word, unroll,
};

/// Four words, each in the low half of a lane.
#[inline(always)]
fn spread<H: Halves>(w01: H, w23: H) -> [H; 4] {
    [w01.swap_halves(), w01, w23.swap_halves(), w23]
}

/// Eight words, paired in lanes as for G512, to eight 64-bit products.
#[inline(always)]
pub fn f128<H: Halves>([x01, x23, y01, y23]: [H; 4]) -> [H::Whole; 8] {
    let (x, y) = (spread(x01, x23), spread(y01, y23));
    // u[i] is the sum of x without x[i + 3], and v[i] is the sum of y without y[i].
    let u = [
        sum_halves(x01).add_halves(x[2]),
        sum_halves(x23).add_halves(x[1]),
        sum_halves(x23).add_halves(x[0]),
        sum_halves(x01).add_halves(x[3]),
    ];
    let v = [
        sum_halves(y23).add_halves(y[1]),
        sum_halves(y23).add_halves(y[0]),
        sum_halves(y01).add_halves(y[3]),
        sum_halves(y01).add_halves(y[2]),
    ];
    let mut z = [x01.join().zero(); 8];
    unroll!(for i in 0..4 => {
        z[i] = x[i].multiply_low_halves(y[i]);
        z[i + 4] = u[i].multiply_low_halves(v[i]);
    });
    z
}

/// Adds F-128 of as many masked blocks as there are lanes. A missing block and its missing mask
/// load as zeros, which F-128 keeps zero.
#[inline(always)]
fn add_group<H: Halves>(isa: HalvesIsa<H>, sums: &mut [H::Whole; 8], masks: &[u8], blocks: &[u8]) {
    let masks = load_blocks::<H::Whole, 4, BLOCK_BYTES>(isa, masks, 0);
    let mut rows = load_blocks::<H::Whole, 4, BLOCK_BYTES>(isa, blocks, 0);
    unroll!(for i in 0..4 => {
        rows[i] = H::split(rows[i].swap_bytes64()).add_halves(H::split(masks[i])).join();
    });
    let [a, b, c, d] = H::Whole::to_columns(rows);
    let products = f128([H::split(a), H::split(b), H::split(c), H::split(d)]);
    unroll!(for i in 0..8 => sums[i] = sums[i].add64(products[i]));
}

#[inline(always)]
fn hash_in_vectors<I: BackendIsa>(isa: I, masks: &[u8], blocks: &[u8], out: &mut State) {
    hash_in::<I::Halves>(isa.widest(), masks, blocks, out);
}

#[inline(always)]
fn hash_in<H: Halves>(isa: HalvesIsa<H>, masks: &[u8], blocks: &[u8], out: &mut State) {
    isa.enter_with(
        masks,
        blocks,
        out,
        #[inline(always)]
        move |masks, blocks, out| {
            let group_bytes = 4 * H::Whole::BYTES;
            let len = blocks.len().min(masks.len());
            let mut masks = masks[..len].chunks_exact(group_bytes);
            let mut blocks = blocks[..len].chunks_exact(group_bytes);

            let mut sums = [H::Whole::splat64(isa, 0); 8];
            for (masks, blocks) in masks.by_ref().zip(blocks.by_ref()) {
                add_group::<H>(isa, &mut sums, masks, blocks);
            }
            if !len.is_multiple_of(group_bytes) {
                add_group::<H>(isa, &mut sums, masks.remainder(), blocks.remainder());
            }
            *out = Transpose64::column_sums(sums);
        },
    );
}

#[inline(never)]
fn hash_many_blocks(backend: Backend, masks: &[u8], blocks: &[u8], out: &mut State) {
    dispatch!(backend, |isa| hash_in_vectors(isa, masks, blocks, out));
}

/// A load can take its value straight from a store only if that stays within one line.
#[repr(align(64))]
struct CacheLine(Secret<State>);

#[inline(always)]
fn add_in_integers(sums: &mut [Words<1>; 8], masks: &[u8], blocks: &[u8]) {
    let (masks, blocks) = (
        masks.as_chunks::<BLOCK_BYTES>().0,
        blocks.as_chunks::<BLOCK_BYTES>().0,
    );
    for (mask, block) in masks.iter().zip(blocks) {
        add_group::<WordHalves>(Portable, sums, mask, block);
    }
}

/// `digest` plus the hash of `blocks` and then `end`, which is short. Both are whole blocks, and
/// `masks` is as long as the two.
#[inline(always)]
pub fn multimixer128(
    backend: Backend,
    mut digest: State,
    masks: &[u8],
    blocks: &[u8],
    end: &[u8],
) -> State {
    let (masks, end_masks) = masks.split_at(blocks.len().min(masks.len()));
    let mut sums = [Words([0]); 8];
    unroll!(for i in 0..8 => sums[i] = Words([digest[i]]));
    // Adding up the lanes of a vector costs more than two blocks do in integers.
    if blocks.len() > 2 * BLOCK_BYTES {
        let CacheLine(hash) = &mut CacheLine(Secret::zeroed());
        hash_many_blocks(backend, masks, blocks, hash);
        // The integer units do this while the vectors are still at work.
        add_in_integers(&mut sums, end_masks, end);
        unroll!(for i in 0..8 => sums[i] = sums[i].add64(Words([opaque_word(hash[i])])));
    } else {
        add_in_integers(&mut sums, end_masks, end);
        add_in_integers(&mut sums, masks, blocks);
    }
    unroll!(for i in 0..8 => digest[i] = opaque_word(sums[i].0[0]));
    digest
}

//! The hash Multimixer-128, and its function F-128: Algorithm 13 of the paper.

use super::g512::{State, sum_halves};
use super::{BLOCK_BYTES, CacheAligned};
use crate::backend::{Backend, dispatch};
use crate::simd::{
    BackendIsa, Cpu, Halves, HalvesIsa, Lanes64, Message, Portable, Register, Rows, Transpose64,
    WordHalves, Words, opaque_word, unroll,
};
use crate::wipe::Stack;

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
    let mut z = [H::Whole::splat64(x01.join().isa(), 0); 8];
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
    let masks: [H::Whole; 4] = Rows::load::<BLOCK_BYTES>(isa, masks);
    let mut rows: [H::Whole; 4] = Rows::load::<BLOCK_BYTES>(isa, blocks);
    unroll!(for i in 0..4 => {
        rows[i] = H::split(rows[i].swap_bytes64()).add_halves(H::split(masks[i])).join();
    });
    let [a, b, c, d] = H::Whole::to_columns(rows);
    let products = f128([H::split(a), H::split(b), H::split(c), H::split(d)]);
    unroll!(for i in 0..8 => sums[i] = sums[i].add64(products[i]));
}

/// Adds as many whole groups as both `masks` and `blocks` have.
#[inline(always)]
fn add_groups<H: Halves>(
    cpu: Cpu<'_, HalvesIsa<H>>,
    sums: &mut [H::Whole; 8],
    mut masks: &[u8],
    mut blocks: &[u8],
) {
    let group_bytes = 4 * H::Whole::BYTES;
    while let Some((group_masks, later_masks)) = masks.split_at_checked(group_bytes)
        && let Some((group, later)) = blocks.split_at_checked(group_bytes)
    {
        cpu.in_debug_frame(
            #[inline(always)]
            || add_group::<H>(cpu.isa, sums, group_masks, group),
        );
        (masks, blocks) = (later_masks, later);
    }
}

/// Hashes `blocks` into `out`, in the widest registers of `backend`.
#[inline(never)]
fn hash_many_blocks(stack: &Stack, backend: Backend, masks: &[u8], blocks: &[u8], out: &mut State) {
    #[inline(always)]
    fn widest<I: BackendIsa>(cpu: Cpu<'_, I>, masks: &[u8], blocks: &[u8], out: &mut State) {
        hash_in::<I::Halves>(cpu.widest(), masks, blocks, out);
    }
    dispatch!(backend, |isa| widest(
        Cpu { isa, stack },
        masks,
        blocks,
        out
    ));
}

/// Each lane keeps sums of its own, which are added up at the end.
#[inline(always)]
pub(super) fn hash_in<H: Halves>(
    cpu: Cpu<'_, HalvesIsa<H>>,
    mut masks: &[u8],
    mut blocks: &[u8],
    out: &mut State,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut sums = [H::Whole::splat64(cpu.isa, 0); 8];
            // Any blocks that are left over from whole groups are taken from the front, and added
            // last. When this begins, Mystrium is still computing the front of its message.
            let odd_bytes = blocks.len() % (4 * H::Whole::BYTES);
            let (odd_masks, odd_blocks) =
                (masks.split_front(odd_bytes), blocks.split_front(odd_bytes));
            add_groups::<H>(cpu, &mut sums, masks, blocks);
            if odd_bytes > 0 {
                cpu.in_debug_frame(
                    #[inline(always)]
                    || add_group::<H>(cpu.isa, &mut sums, odd_masks, odd_blocks),
                );
            }
            *out = cpu.in_debug_frame(
                #[inline(always)]
                || Transpose64::column_sums(sums),
            );
        },
    );
}

/// `digest` plus the hash of `blocks` and then `end`, which is short. Both are whole blocks, and
/// `masks` is as long as the two.
#[inline(always)]
pub fn multimixer128(
    stack: &Stack,
    backend: Backend,
    mut digest: State,
    masks: &[u8],
    blocks: &[u8],
    end: &[u8],
) -> State {
    debug_assert!(masks.len() == blocks.len() + end.len());
    let (masks, end_masks) = masks.split_at(blocks.len().min(masks.len()));
    let isa = Portable;
    let (cpu, mut sums) = (Cpu { isa, stack }, [Words([0]); 8]);
    unroll!(for i in 0..8 => sums[i] = Words([digest[i]]));
    // Adding up the lanes of a vector costs more than two blocks do in integers.
    if blocks.len() > 2 * BLOCK_BYTES {
        // A load can take its value straight from a store only if that stays within one line.
        let CacheAligned(hash) = &mut CacheAligned([0; 8]);
        hash_many_blocks(stack, backend, masks, blocks, hash);
        // The integer units do this while the vectors are still at work.
        add_groups::<WordHalves>(cpu, &mut sums, end_masks, end);
        unroll!(for i in 0..8 => sums[i] = sums[i].add64(Words([opaque_word(hash[i])])));
    } else {
        add_groups::<WordHalves>(cpu, &mut sums, end_masks, end);
        add_groups::<WordHalves>(cpu, &mut sums, masks, blocks);
    }
    unroll!(for i in 0..8 => digest[i] = opaque_word(sums[i].0[0]));
    digest
}

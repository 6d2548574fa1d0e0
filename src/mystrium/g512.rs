//! The permutation G512: Algorithm 5 of the paper.
//!
//! The sixteen words lie in eight lanes, word 2i above word 2i + 1. A 64-bit product then falls
//! on the two words that it is added to, and a lane is eight big-endian bytes.

use crate::simd::{
    Halves, HalvesIsa, Lanes64, Portable, Register, WordHalves, first_lanes, opaque_word, unroll,
};

/// One state, as it is stored.
pub type State = [u64; 8];

/// Word i times word i + 4.
#[inline(always)]
fn products<H: Halves>([q01, q23, q45, q67]: [H; 4]) -> [H; 4] {
    [
        H::split(q01.swap_halves().multiply_low_halves(q45.swap_halves())),
        H::split(q01.multiply_low_halves(q45)),
        H::split(q23.swap_halves().multiply_low_halves(q67.swap_halves())),
        H::split(q23.multiply_low_halves(q67)),
    ]
}

/// The sum of both halves, in each half.
#[inline(always)]
pub fn sum_halves<H: Halves>(lane: H) -> H {
    lane.add_halves(lane.swap_halves())
}

#[inline(always)]
pub fn round<H: Halves>([a, b, c, d, e, f, g, h]: [H; 8]) -> [H; 8] {
    let (products, mut x) = (products([a, b, c, d]), [e, f, g, h]);
    unroll!(for i in 0..4 => x[i] = x[i].add_halves(products[i]));
    // L: each word gains the two words of the lane opposite.
    let mut z = [a, b, c, d, a, b, c, d];
    let shared = [x[0].add_halves(x[2]), x[1].add_halves(x[3])];
    unroll!(for i in 0..4 => z[i] = shared[i % 2].add_halves(x[i ^ 2].swap_halves()));
    z
}

#[inline(always)]
pub fn inverse_round([z0, z1, z2, z3, a, b, c, d]: [WordHalves; 8]) -> [WordHalves; 8] {
    const ONE_THIRD: u32 = 0xaaaa_aaab;
    let (z, products) = ([z0, z1, z2, z3], products([a, b, c, d]));
    let mut q = [a, b, c, d, a, b, c, d];
    unroll!(for i in 0..4 => {
        // Two opposite lanes of z sum to three times the same lanes of x, and each word of z is
        // that sum of x without the word's neighbour.
        let sum = sum_halves(z[i].add_halves(z[i ^ 2])).low.wrapping_mul(ONE_THIRD);
        q[4 + i] = WordHalves {
            high: sum.wrapping_sub(z[i].low).wrapping_sub(products[i].high),
            low: sum.wrapping_sub(z[i].high).wrapping_sub(products[i].low),
        };
    });
    q
}

/// G512\[`ROUNDS`\].
#[inline(always)]
pub fn permute<const ROUNDS: usize>(mut lanes: [WordHalves; 8]) -> [WordHalves; 8] {
    unroll!(for _round in 0..ROUNDS => lanes = round(lanes));
    lanes
}

/// The same state in every lane.
#[inline(always)]
pub fn splat<H: Halves>(isa: HalvesIsa<H>, state: &State) -> [H; 8] {
    let mut lanes = [H::split(H::Whole::splat64(isa, 0)); 8];
    unroll!(for i in 0..8 => lanes[i] = H::split(H::Whole::splat64(isa, state[i])));
    lanes
}

#[inline(always)]
pub fn to_lanes(state: &State) -> [WordHalves; 8] {
    splat(Portable, state)
}

/// The first of the states in a group, as a [`copy`] word by word.
#[inline(always)]
pub fn first_of(group: [impl Register; 8]) -> State {
    let mut state = [0; 8];
    unroll!(for i in 0..8 => [state[i]] = first_lanes(group[i]));
    copy(&state)
}

/// Copies a state word by word. A wider load would stall on words that were just stored.
#[inline(always)]
pub fn copy(state: &State) -> State {
    let mut copy = [0; 8];
    unroll!(for i in 0..8 => copy[i] = opaque_word(state[i]));
    copy
}

/// Reads a state from big-endian bytes.
#[inline(always)]
pub fn from_bytes(bytes: &[u8; 64]) -> State {
    let mut state: State = bytemuck::must_cast(*bytes);
    unroll!(for i in 0..8 => state[i] = u64::from_be(state[i]));
    state
}

#[inline(always)]
pub fn to_bytes(state: &State) -> [u8; 64] {
    let mut words = *state;
    unroll!(for i in 0..8 => words[i] = words[i].to_be());
    bytemuck::must_cast(words)
}

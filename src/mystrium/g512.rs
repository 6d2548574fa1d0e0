//! The permutation G512: Algorithm 5 of the paper.
//!
//! The sixteen words lie in eight lanes, word 2i above word 2i + 1. A 64-bit product then falls
//! on the two words that it is added to, and a lane is eight big-endian bytes.

use crate::simd::{Halves, Portable, Words, unroll};

/// One state, in integers.
pub type State = [u64; 8];

/// Word i times word i + 4.
#[inline(always)]
fn products<L: Halves>([q01, q23, q45, q67]: [L; 4]) -> [L; 4] {
    [
        q01.swap_halves().multiply_low_halves(q45.swap_halves()),
        q01.multiply_low_halves(q45),
        q23.swap_halves().multiply_low_halves(q67.swap_halves()),
        q23.multiply_low_halves(q67),
    ]
}

/// L: each word gains the two words of the lane opposite.
#[inline(always)]
fn linear<L: Halves>(x: [L; 4]) -> [L; 4] {
    let mut z = x;
    unroll!(for i in 0..4 => z[i] = x[i].add_halves(x[i ^ 2].add_halves(x[i ^ 2].swap_halves())));
    z
}

#[inline(always)]
pub fn round<L: Halves>([a, b, c, d, e, f, g, h]: [L; 8]) -> [L; 8] {
    let (left, mut x) = ([a, b, c, d], [e, f, g, h]);
    let products = products(left);
    unroll!(for i in 0..4 => x[i] = x[i].add_halves(products[i]));
    let [w, x, y, z] = linear(x);
    [w, x, y, z, a, b, c, d]
}

#[inline(always)]
pub fn to_lanes(state: &State) -> [Words<1>; 8] {
    splat(Portable, state)
}

#[inline(always)]
pub fn splat<L: Halves>(isa: L::Isa, state: &State) -> [L; 8] {
    let mut lanes = [L::splat64(isa, 0); 8];
    unroll!(for i in 0..8 => lanes[i] = L::splat64(isa, state[i]));
    lanes
}

#[inline(always)]
pub fn from_lanes(lanes: [Words<1>; 8]) -> State {
    let mut state = [0; 8];
    unroll!(for i in 0..8 => state[i] = lanes[i].0[0]);
    state
}

/// G512\[`ROUNDS`\].
#[inline(always)]
pub fn permute<const ROUNDS: usize>(state: &State) -> State {
    let mut lanes = to_lanes(state);
    unroll!(for _round in 0..ROUNDS => lanes = round(lanes));
    from_lanes(lanes)
}

pub fn inverse_round(state: &State) -> State {
    const ONE_THIRD: u32 = 0xaaaa_aaab;
    let [_, _, _, _, a, b, c, d] = to_lanes(state);
    let products = products([a, b, c, d]);
    let z = |lane: usize| [(state[lane] >> 32) as u32, state[lane] as u32];

    let mut before = *state;
    before.rotate_left(4);
    for (i, Words([product])) in products.into_iter().enumerate() {
        // Two opposite lanes of z sum to three times the same lanes of x, and each word of z is
        // that sum of x without the word's neighbour.
        let words = [z(i), z(i ^ 2)].into_iter().flatten();
        let sum = words.fold(0, u32::wrapping_add).wrapping_mul(ONE_THIRD);
        let high = sum
            .wrapping_sub(z(i)[1])
            .wrapping_sub((product >> 32) as u32);
        let low = sum.wrapping_sub(z(i)[0]).wrapping_sub(product as u32);
        before[4 + i] = u64::from(high) << 32 | u64::from(low);
    }
    before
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

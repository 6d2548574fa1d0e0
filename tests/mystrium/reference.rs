//! Mystrium and Xymmer as the paper writes them: slow, and sharing nothing with the crate.

use crate::common::xor;
use std::array::from_fn;
use std::iter::{successors, zip};

type State = [u32; 16];

fn to_words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    from_fn(|i| u32::from_be_bytes(bytes.as_chunks().0[i]))
}

fn add<const N: usize>(a: [u32; N], b: &[u32]) -> [u32; N] {
    from_fn(|i| a[i].wrapping_add(b[i]))
}

fn product(a: u32, b: u32) -> u64 {
    u64::from(a) * u64::from(b)
}

pub fn g512(state: State, rounds: usize) -> State {
    let round = |state: State, _| {
        let (left, right) = state.split_at(8);
        let products = [0, 1, 2, 3].map(|i| product(left[i], left[i + 4]).to_be_bytes());
        let x: [u32; 8] = add(to_words(products.as_flattened()), right);
        from_fn(|i| match i {
            0..8 => x[i].wrapping_add(x[i ^ 4]).wrapping_add(x[i ^ 5]),
            _ => left[i - 8],
        })
    };
    (0..rounds).fold(state, round)
}

fn f128(block: [u32; 8]) -> [u64; 8] {
    let (x, y) = block.split_at(4);
    let three_from = |w: &[u32], i: usize| (i..i + 3).fold(0, |sum, j| w[j % 4].wrapping_add(sum));
    from_fn(|i| match i {
        0..4 => product(x[i], y[i]),
        _ => product(three_from(x, i), three_from(y, i + 1)),
    })
}

/// The string, its length in base 128 from the top digit down, and zeros up to a whole block.
fn encode(string: &[u8]) -> Vec<u8> {
    let (mut top, mut lower_digits) = (string.len(), Vec::new());
    while top >= 128 {
        lower_digits.insert(0, 0x80 | top as u8);
        top >>= 7;
    }
    let mut encoded = [string, &[top as u8], &lower_digits].concat();
    encoded.resize(encoded.len().next_multiple_of(32), 0);
    encoded
}

pub fn multimix(key: &[u8], strings: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let first = g512(to_words(&encode(key)), 6);
    let masks = successors(Some(first), |&state| Some(g512(state, 4)));
    let encoded: Vec<_> = strings.iter().flat_map(|s| encode(s.as_ref())).collect();
    let mut digest = [0u64; 8];
    for (two_blocks, two_masks) in zip(encoded.chunks(64), masks) {
        for (block, mask) in zip(two_blocks.chunks(32), two_masks.chunks(8)) {
            let products = f128(add(to_words(block), mask));
            digest = from_fn(|i| digest[i].wrapping_add(products[i]));
        }
    }
    digest.map(u64::to_be_bytes).concat()
}

/// Output block `index` of a stage, or the next stage if `index` is 32.
fn derive(stage: State, index: u32) -> State {
    let constant = [251 * (index + 1), 1u32.unbounded_shl(index), 0, 0];
    let input = add(stage, constant.map(|word| [word; 4]).as_flattened());
    let output = g512(input, 6);
    from_fn(|i| input[i] ^ output[i])
}

pub fn xymmer(key: &[u8], strings: &[impl AsRef<[u8]>], from: usize, len: usize) -> Vec<u8> {
    let first = derive(to_words(&multimix(key, strings)), 32);
    let stages = successors(Some(first), |&stage| Some(derive(stage, 32))).skip(from / 2048);
    let words = stages.flat_map(|stage| (0..32).flat_map(move |index| derive(stage, index)));
    let bytes = words.flat_map(u32::to_be_bytes);
    bytes.skip(from % 2048).take(len).collect()
}

fn add_64_bit_words(a: &[u8], b: &[u8]) -> Vec<u8> {
    let pairs = zip(a.as_chunks().0, b.as_chunks().0);
    let sums = pairs.map(|(a, b)| u64::from_be_bytes(*a).wrapping_add(u64::from_be_bytes(*b)));
    sums.flat_map(u64::to_be_bytes).collect()
}

pub fn encrypt(key: &[u8], tweak: &[u8], plain: &[u8]) -> Vec<u8> {
    let (t, u, v) = (&plain[..64], &plain[64..128], &plain[128..]);
    let lv = [&add_64_bit_words(t, &multimix(key, &[u])), v].concat();
    let r = xor(u, &xymmer(key, &[tweak, &lv], 0, 64));
    let xz = xor(&lv, &xymmer(key, &[tweak, &r], 0, lv.len()));
    let y = add_64_bit_words(&r, &multimix(key, &[&xz]));
    [&xz[..64], &y, &xz[64..]].concat()
}

//! What the tests of every cipher share.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod blocks;
pub mod streams;
pub mod vectors;

use falcon_cipher::cipher::zeroize::ZeroizeOnDrop;
use proptest::test_runner::{Config, RngSeed};
use std::fmt::Debug;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0xfa1c0),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Bytes with no short period, in an allocation of exactly that size.
pub fn pattern(len: usize) -> Vec<u8> {
    let byte = |i: u64| (i + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
    (0..len as u64).map(|i| byte(i) as u8).collect()
}

/// Runs `test` on a copy of `data` that starts `offset` bytes into its allocation and ends with
/// it, where AddressSanitizer sees an overrun. Returns the copy.
pub fn at_offset(offset: usize, data: &[u8], test: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut buffer = [&vec![0xa5; offset], data].concat().into_boxed_slice();
    test(&mut buffer[offset..]);
    assert!(buffer[..offset].iter().all(|&byte| byte == 0xa5));
    buffer[offset..].to_vec()
}

/// `bytes` with one bit changed. The count of bits wraps around.
pub fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut flipped = bytes.to_vec();
    flipped[bit / 8 % bytes.len()] ^= 1 << (bit % 8);
    flipped
}

pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    std::iter::zip(a, b).map(|(a, b)| a ^ b).collect()
}

/// The size of a type, which must have the traits of everything that holds a secret.
pub fn size_of_secret<T: Clone + Debug + Send + Sync + ZeroizeOnDrop>() -> usize {
    size_of::<T>()
}

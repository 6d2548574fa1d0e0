//! What holds for all keys and data.

use crate::common::blocks::{check_every_call, check_slices, encrypted};
use crate::common::{pattern, seeded};
use falcon_cipher::Backend;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::consts::*;
use falcon_cipher::rc6::{CompactKeySize, Rc6, Rc6a, Rc6aCompact};
use proptest::collection::vec;
use proptest::prelude::*;

fn check_against<const ROUNDS: usize>(key: &[u8], plain: &[u8], expected: &[u8]) {
    for backend in Backend::available() {
        let cipher = Rc6::<ROUNDS>::new_from_slice(key).unwrap();
        check_every_call(&cipher.with_backend(backend), plain, expected);
    }
}

macro_rules! check_against_the_rc6_crate {
    ($key:expr, $plain:expr, $key_size:ty, $rounds:ty) => {{
        use falcon_cipher::cipher::typenum::Unsigned;
        let key = &$key[..<$key_size>::USIZE];
        let peer = rc6::RC6::<u32, $rounds, $key_size>::new_from_slice(key).unwrap();
        check_against::<{ <$rounds>::USIZE }>(key, $plain, &encrypted(&peer, $plain));
    }};
}

fn check_compact<K: CompactKeySize, const ROUNDS: usize>(key: &[u8], plain: &[u8]) {
    let key = &key[..K::USIZE];
    let expected = encrypted(&Rc6a::<ROUNDS>::new_from_slice(key).unwrap(), plain);
    let compact = Rc6aCompact::<K, ROUNDS>::new_from_slice(key).unwrap();
    check_every_call(&compact, plain, &expected);
}

/// Past two of the largest batches, so every kernel runs first, last and part-filled.
#[test]
fn every_batch_length_equals_the_rc6_crate() {
    for blocks in 0..=164 {
        check_against_the_rc6_crate!([blocks as u8; 16], &pattern(16 * blocks), U16, U3);
    }
}

#[test]
fn every_alignment_of_every_length() {
    let (cipher, plain) = (Rc6::<0>::new(&[7; 16].into()), pattern(16 * 82));
    let expected = encrypted(&rc6::RC6::<u32, U0, U16>::new(&[7; 16].into()), &plain);
    for backend in Backend::available() {
        let cipher = cipher.clone().with_backend(backend);
        for len in (0..=plain.len()).step_by(16) {
            for offset in 0..64 {
                check_slices(&cipher, &plain[..len], &expected[..len], offset);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rc6_equals_the_rc6_crate(key in vec(any::<u8>(), 255), blocks in vec(any::<[u8; 16]>(), 0..20)) {
        let plain = blocks.as_flattened();
        check_against_the_rc6_crate!(key, plain, U1, U20);
        check_against_the_rc6_crate!(key, plain, U16, U20);
        check_against_the_rc6_crate!(key, plain, U23, U12);
        check_against_the_rc6_crate!(key, plain, U32, U20);
        check_against_the_rc6_crate!(key, plain, U100, U1);
        check_against_the_rc6_crate!(key, plain, U255, U20);
    }

    #[test]
    fn compact_equals_the_table(key in vec(any::<u8>(), 124), blocks in vec(any::<[u8; 16]>(), 0..5)) {
        let plain = blocks.as_flattened();
        check_compact::<U1, 20>(&key, plain);
        check_compact::<U11, 7>(&key, plain);
        check_compact::<U16, 20>(&key, plain);
        check_compact::<U24, 255>(&key, plain);
        check_compact::<U32, 20>(&key, plain);
        check_compact::<U124, 0>(&key, plain);
    }
}

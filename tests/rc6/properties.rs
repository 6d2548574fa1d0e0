//! What holds for all keys and data.

use crate::common::blocks::{check_every_call, check_slices, encrypted};
use crate::common::{pattern, seeded};
use crate::reference::{self, rc6_keys, rc6a_keys};
use falcon_cipher::Backend;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::consts::*;
use falcon_cipher::rc6::{CompactKeySize, Rc6, Rc6a, Rc6aCompact};
use proptest::collection::vec;
use proptest::prelude::*;

fn blocks(fewer_than: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(any::<[u8; 16]>(), 0..fewer_than).prop_map(Vec::into_flattened)
}

fn check_rc6<const ROUNDS: usize>(key: &[u8], plain: &[u8]) {
    let expected = reference::encrypt(&rc6_keys(key, ROUNDS), plain);
    for backend in Backend::available() {
        let cipher = Rc6::<ROUNDS>::new_from_slice(key).unwrap();
        check_every_call(&cipher.with_backend(backend), plain, &expected);
    }
}

fn check_rc6a<const ROUNDS: usize>(key: &[u8], plain: &[u8]) {
    let expected = reference::encrypt(&rc6a_keys(key, ROUNDS), plain);
    for backend in Backend::available() {
        let cipher = Rc6a::<ROUNDS>::new_from_slice(key).unwrap();
        check_every_call(&cipher.with_backend(backend), plain, &expected);
    }
}

fn check_compact<K: CompactKeySize, const ROUNDS: usize>(key: &[u8], plain: &[u8]) {
    let key = &key[..K::USIZE];
    let expected = reference::encrypt(&rc6a_keys(key, ROUNDS), plain);
    let compact = Rc6aCompact::<K, ROUNDS>::new_from_slice(key).unwrap();
    check_every_call(&compact, plain, &expected);
}

/// Past two of the largest batches, so every kernel runs first, last and part-filled.
#[test]
fn every_batch_length_equals_the_reference() {
    for blocks in 0..=164 {
        check_rc6::<3>(&[blocks as u8; 16], &pattern(16 * blocks));
    }
}

#[test]
fn every_key_length_equals_the_reference() {
    for len in 1..=255 {
        check_rc6::<20>(&pattern(len), &pattern(16));
    }
    for len in 1..=124 {
        check_rc6a::<20>(&pattern(len), &pattern(16));
    }
}

#[test]
fn every_alignment_of_every_length() {
    let (cipher, plain) = (Rc6::<0>::new(&[7; 16].into()), pattern(16 * 82));
    let expected = reference::encrypt(&rc6_keys(&[7; 16], 0), &plain);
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
    fn rc6_equals_the_reference(key in vec(any::<u8>(), 1..=255), plain in blocks(20)) {
        check_rc6::<1>(&key, &plain);
        check_rc6::<12>(&key, &plain);
        check_rc6::<20>(&key, &plain);
    }

    #[test]
    fn rc6a_equals_the_reference(key in vec(any::<u8>(), 1..=124), plain in blocks(20)) {
        check_rc6a::<1>(&key, &plain);
        check_rc6a::<20>(&key, &plain);
    }

    #[test]
    fn the_reference_equals_the_rc6_crate(key: [u8; 23], block: [u8; 16]) {
        let peer = rc6::RC6::<u32, U12, U23>::new(&key.into());
        prop_assert_eq!(reference::encrypt(&rc6_keys(&key, 12), &block), encrypted(&peer, &block));
    }

    #[test]
    fn compact_equals_the_reference(key in vec(any::<u8>(), 124), plain in blocks(5)) {
        check_compact::<U1, 20>(&key, &plain);
        check_compact::<U11, 7>(&key, &plain);
        check_compact::<U16, 20>(&key, &plain);
        check_compact::<U24, 255>(&key, &plain);
        check_compact::<U32, 20>(&key, &plain);
        check_compact::<U124, 0>(&key, &plain);
    }
}

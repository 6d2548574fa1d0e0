//! What holds for all keys and data.

use crate::common::blocks::check_slices;
use crate::common::{pattern, seeded};
use crate::reference;
use crate::round_counts::check_blocks;
use falcon_cipher::cipher::BlockCipherEncrypt;
use falcon_cipher::{Backend, Falcon256, hazmat};
use proptest::prelude::*;

/// Checks both directions of every back end, and of the tables, against the reference.
fn check_against_reference(rounds: usize, key: &[u8; 32], bits: usize, plain: &[u8]) {
    let key = &key[..bits.div_ceil(8)];
    let encrypted = reference::encrypt(&reference::round_keys(key, bits, rounds), plain);
    check_blocks(rounds, key, bits, plain, &encrypted);
}

fn encrypt_zeros(key: &[u8], bits: usize) -> [u8; 32] {
    let mut block = [0; 32].into();
    let cipher = Falcon256::new_with_bit_len(&key[..bits.div_ceil(8)], bits).unwrap();
    cipher.encrypt_block(&mut block);
    block.0
}

/// Past two of the largest batches, so every kernel runs first, last and part-filled.
#[test]
fn every_batch_length_equals_the_reference() {
    for blocks in 0..=98 {
        check_against_reference(16, &[blocks as u8; 32], 256, &pattern(32 * blocks));
    }
}

#[test]
fn every_alignment_of_every_length() {
    let keys = reference::round_keys(&[7; 32], 256, 1);
    let plain = pattern(32 * 49);
    let encrypted = reference::encrypt(&keys, &plain);
    for backend in Backend::available() {
        let cipher = Falcon256::<1>::new_on(backend, &[7; 32], 256).unwrap();
        for len in (0..=plain.len()).step_by(32) {
            for offset in 0..64 {
                check_slices(&cipher, &plain[..len], &encrypted[..len], offset);
            }
        }
    }
}

#[test]
fn f_of_every_byte_in_every_place() {
    for x in (0..8).flat_map(|place| (0..256).map(move |byte| byte << (8 * place))) {
        assert_eq!(hazmat::f(x), reference::f(x));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn mix_words_and_its_inverse_undo_each_other(w: [u64; 4]) {
        prop_assert_eq!(hazmat::mix_words(w), reference::mix_words(w));
        prop_assert_eq!(hazmat::inverse_mix_words(hazmat::mix_words(w)), w);
        prop_assert_eq!(hazmat::mix_words(hazmat::inverse_mix_words(w)), w);
    }

    #[test]
    fn any_key_length_and_round_count_round_trips_like_the_reference(
        key: [u8; 32],
        bits in 0..=256usize,
        rounds in 1..=20usize,
        blocks in prop::collection::vec(any::<[u8; 32]>(), 0..50),
    ) {
        check_against_reference(rounds, &key, bits, blocks.as_flattened());
    }

    #[test]
    fn spare_key_bits_are_ignored(key: [u8; 32], byte in 0..32usize, used in 1..8usize) {
        let bits = 8 * byte + used;
        let mut other = key;
        other[byte] ^= 0xff >> used;
        prop_assert_eq!(encrypt_zeros(&key, bits), encrypt_zeros(&other, bits));
        other[byte] ^= 0x100_u16.wrapping_shr(used as u32) as u8;
        prop_assert_ne!(encrypt_zeros(&key, bits), encrypt_zeros(&other, bits));
    }

    #[test]
    fn keys_that_differ_only_in_length_differ(
        key in prop_oneof![Just([0; 32]), Just([0xff; 32]), any::<[u8; 32]>()],
        bits in 0..=256usize,
        step in 1..=256usize,
    ) {
        prop_assert_ne!(encrypt_zeros(&key, bits), encrypt_zeros(&key, (bits + step) % 257));
    }
}

//! `hazmat`'s round keys, and the rounds that any slice of keys makes.

use crate::common::{at_offset, pattern, seeded};
use crate::reference::{self, Words};
use falcon_cipher::cipher::Array;
use falcon_cipher::cipher::zeroize::ZeroizeOnDrop;
use falcon_cipher::hazmat;
use proptest::collection::vec;
use proptest::prelude::*;

/// Checks that `keys` take `plain` to `encrypted` and back.
fn check(keys: &[Words], plain: &[u8], encrypted: &[u8]) {
    let offset = plain.len() / 32;
    let found = at_offset(offset, plain, |data| {
        hazmat::encrypt_blocks(keys, Array::slice_as_chunks_mut(data).0);
    });
    assert_eq!(found, encrypted, "{} keys", keys.len());
    let found = at_offset(offset, encrypted, |data| {
        hazmat::decrypt_blocks(keys, Array::slice_as_chunks_mut(data).0);
    });
    assert_eq!(found, plain, "{} keys", keys.len());
}

#[test]
fn round_keys_of_every_key_length() {
    for bits in 0..=256usize {
        let key = pattern(bits.div_ceil(8));
        let keys: [Words; 21] = *hazmat::round_keys(&key, bits).unwrap();
        assert_eq!(keys[..], reference::round_keys(&key, bits, 20));
    }
}

#[test]
fn a_bit_length_must_match_its_bytes() {
    for (len, bits) in [
        (32, 32),
        (32, 248),
        (31, 249),
        (33, 257),
        (1, 0),
        (0, usize::MAX),
    ] {
        assert!(hazmat::round_keys(&pattern(len), bits).is_err());
    }
}

/// Round keys give away the key.
const _: () = {
    const fn wiped_on_drop<T: ZeroizeOnDrop + Send + Sync>() {}
    wiped_on_drop::<hazmat::RoundKeys>();
};

#[test]
fn no_keys_do_nothing() {
    for len in [0, 32, 32 * 50] {
        check(&[], &pattern(len), &pattern(len));
    }
}

/// Past two of the largest batches. One key is only applied, and a loop may treat its first and
/// last rounds apart, so the short slices matter most.
#[test]
fn every_batch_length_equals_the_reference() {
    let keys = hazmat::round_keys(&[7; 32], 256).unwrap();
    let plain = pattern(32 * 98);
    for rounds in [0, 1, 2, 3, 16] {
        let encrypted = reference::encrypt(&keys[..=rounds], &plain);
        for len in (0..=plain.len()).step_by(32) {
            check(&keys[..=rounds], &plain[..len], &encrypted[..len]);
        }
    }
}

#[test]
fn every_slice_of_a_schedule() {
    let (keys, plain) = (hazmat::round_keys(&[7; 32], 256).unwrap(), pattern(32 * 3));
    for first in 0..=20 {
        for last in first..=20 {
            let keys = &keys[first..=last];
            check(keys, &plain, &reference::encrypt(keys, &plain));
        }
    }
}

/// An implementation that works through the keys in parts must join the parts rightly.
#[test]
fn more_keys_than_a_schedule_has() {
    let keys = reference::round_keys(&[7; 32], 256, 18).repeat(14);
    let plain = pattern(32 * 3);
    for count in (22..=66).chain([129, 257]) {
        let keys = &keys[..count];
        check(keys, &plain, &reference::encrypt(keys, &plain));
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_keys_equal_the_reference(keys in vec(any::<Words>(), 1..50), blocks in 0..100usize) {
        let plain = pattern(32 * blocks);
        check(&keys, &plain, &reference::encrypt(&keys, &plain));
    }
}

//! `Falcon256Ctr::apply_once` against the `ctr` crate.

use crate::common::{at_offset, pattern, seeded, xor};
use crate::counter_mode::{about_to_carry, iv, keystream};
use falcon_cipher::{Backend, Falcon256, FalconCtr};
use proptest::prelude::*;
use std::ops::RangeInclusive;

/// Checks `apply_once` on a message of each of the `lengths`.
fn check_once<const ROUNDS: usize>(key: &[u8], iv: &[u8; 32], lengths: RangeInclusive<usize>) {
    let plain = pattern(*lengths.end());
    let expected = xor(&plain, &keystream::<ROUNDS>(key, iv, 0, plain.len()));
    for backend in Backend::available() {
        let cipher = Falcon256::<ROUNDS>::new_on(backend, key, 8 * key.len()).unwrap();
        for len in lengths.clone() {
            let output = at_offset((len + len / 64) % 64, &plain[..len], |data| {
                FalconCtr::apply_once(&cipher, iv.into(), data);
            });
            assert_eq!(output, expected[..len], "{len} bytes on {backend:?}");
        }
    }
}

#[test]
fn a_packet_of_every_length() {
    check_once::<2>(&[7; 32], &[9; 32], 0..=1600);
}

/// At every place in the largest batch, the counter carries out of its low 64 bits, or wraps at
/// 128 and leaves the first half of the IV alone.
#[test]
fn a_packet_across_every_carry() {
    for ones in [8, 16] {
        for blocks_left in 0..50 {
            let iv = about_to_carry([9; 32], ones, blocks_left);
            let carry = 32 * (usize::from(blocks_left) + 1);
            check_once::<2>(&[7; 32], &iv, carry..=carry + 1);
            check_once::<2>(&[7; 32], &iv, 1700..=1700);
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_packet(key: [u8; 32], iv in iv(), len in 0..5000usize) {
        check_once::<16>(&key, &iv, len..=len);
    }
}

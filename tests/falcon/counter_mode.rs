//! `Falcon256Ctr` against the `ctr` crate.

use crate::common::streams::{FARTHEST, Step, check_position_errors, check_steps, steps};
use crate::common::vectors::{bytes, cases};
use crate::common::{at_offset, pattern, seeded};
use crate::{VECTORS, with_rounds};
use falcon_cipher::cipher::{InnerIvInit, KeyInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use falcon_cipher::{Backend, Falcon256, Falcon256Ctr, Falcon256Vartime, FalconCtr};
use proptest::prelude::*;

fn keystream<const ROUNDS: usize>(key: &[u8], iv: &[u8; 32], from: u128, len: usize) -> Vec<u8> {
    let cipher = Falcon256Vartime::<ROUNDS>::new_from_slice(key).unwrap();
    let mut stream = ctr::Ctr128BE::from_core(ctr::CtrCore::inner_iv_init(cipher, iv.into()));
    let mut keystream = vec![0; len];
    stream.seek(from);
    stream.write_keystream(&mut keystream);
    keystream
}

fn streams<const ROUNDS: usize>(key: &[u8], iv: &[u8]) -> Vec<FalconCtr<ROUNDS>> {
    let cipher = |backend| Falcon256::new_on(backend, key, 8 * key.len()).unwrap();
    let stream = |backend| FalconCtr::inner_iv_slice_init(cipher(backend), iv).unwrap();
    Backend::available().map(stream).collect()
}

fn check<const ROUNDS: usize>(key: &[u8], iv: &[u8; 32], len: usize, steps: &[Step]) {
    let keystream = keystream::<ROUNDS>(key, iv, 0, len);
    for stream in streams::<ROUNDS>(key, iv) {
        check_steps(stream, &keystream, steps);
    }
}

/// IVs whose counter is anywhere, or about to carry out of its low 64 bits, or about to wrap.
fn iv() -> impl Strategy<Value = [u8; 32]> {
    let ones = prop_oneof![Just(0), Just(8), Just(16)];
    (any::<[u8; 32]>(), ones, 0..100u8).prop_map(|(mut iv, ones, blocks_left)| {
        iv[32 - ones..].fill(0xff);
        iv[31] = 0xff - blocks_left;
        iv
    })
}

#[test]
fn known_answers() {
    for case in cases(VECTORS, "ctr128be") {
        for mut stream in streams::<16>(&bytes(&case["key"]), &bytes(&case["iv"])) {
            let mut data = bytes(&case["plaintext"]);
            stream.apply_keystream(&mut data);
            assert_eq!(data, bytes(&case["ciphertext"]));
        }
    }
}

#[test]
fn a_message_of_every_length() {
    let keystream = keystream::<2>(&[7; 32], &[9; 32], 0, 1600);
    for stream in streams::<2>(&[7; 32], &[9; 32]) {
        for len in 0..keystream.len() {
            // The offset moves on once more after every 64 lengths, to meet each remainder.
            let output = at_offset((len + len / 64) % 64, &vec![0; len], |data| {
                stream.clone().apply_keystream(data);
            });
            assert_eq!(output, keystream[..len]);
        }
    }
}

/// The first rounds are written out apart from the loop.
#[test]
fn every_round_count() {
    for rounds in 1..=20usize {
        with_rounds!(
            rounds,
            check(&[7; 32], &[9; 32], 1600, &[Step::Apply(1600)])
        );
    }
}

#[test]
fn impossible_positions_are_errors() {
    check_position_errors(Falcon256Ctr::new(&[7; 32].into(), &[9; 32].into()));
}

#[test]
fn the_stream_goes_on_past_the_last_position() {
    let mut stream = Falcon256Ctr::new(&[7; 32].into(), &[9; 32].into());
    let mut data = [0; 100];
    stream.seek(u128::MAX - 9);
    stream.write_keystream(&mut data);
    assert_eq!(
        data[..],
        keystream::<16>(&[7; 32], &[9; 32], u128::MAX - 9, 100)
    );
    assert!(stream.try_current_pos::<u128>().is_err());
}

#[test]
fn a_clone_carries_on_from_the_same_place() {
    let mut stream = Falcon256Ctr::new(&[7; 32].into(), &[9; 32].into());
    for len in [5, 50] {
        stream.apply_keystream(&mut pattern(len));
    }
    let mut data = [0; 100];
    stream.clone().write_keystream(&mut data);
    assert_eq!(data[..], keystream::<16>(&[7; 32], &[9; 32], 55, 100));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_splits_and_seeks(
        key in prop::collection::vec(any::<u8>(), 14..=32),
        iv in iv(),
        steps in steps(),
    ) {
        check::<16>(&key, &iv, FARTHEST, &steps);
    }

    #[test]
    fn far_seeks(key: [u8; 32], iv in iv(), position: u128, shift in 0..128u32) {
        let position = position >> shift;
        for mut stream in streams::<16>(&key, &iv) {
            let mut data = [0; 300];
            stream.seek(position);
            stream.write_keystream(&mut data);
            prop_assert_eq!(&data[..], keystream::<16>(&key, &iv, position, 300));
        }
    }
}

//! `Falcon256Ctr` against the `ctr` crate.

use crate::VECTORS;
use crate::common::streams::{FARTHEST, Step, check_position_errors, check_steps, steps};
use crate::common::vectors::{bytes, cases};
use crate::common::{at_offset, pattern, seeded};
use falcon_cipher::cipher::{InnerIvInit, KeyInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use falcon_cipher::{Backend, Falcon256, Falcon256Ctr, Falcon256Vartime, FalconCtr};
use proptest::prelude::*;

pub fn keystream<const ROUNDS: usize>(
    key: &[u8],
    iv: &[u8; 32],
    from: u128,
    len: usize,
) -> Vec<u8> {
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

/// `iv` with a counter that is `blocks_left` short of ending in `ones` bytes of ones.
pub fn about_to_carry(mut iv: [u8; 32], ones: usize, blocks_left: u8) -> [u8; 32] {
    iv[32 - ones..].fill(0xff);
    iv[31] = 0xff - blocks_left;
    iv
}

/// IVs whose counter is anywhere, or about to carry out of its low 64 bits, or about to wrap.
pub fn iv() -> impl Strategy<Value = [u8; 32]> {
    let ones = prop_oneof![Just(0), Just(8), Just(16)];
    (any::<[u8; 32]>(), ones, 0..100u8).prop_map(|(iv, ones, left)| about_to_carry(iv, ones, left))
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

#[test]
fn the_constructors_agree() {
    let (key, iv) = ([7; 32], [9; 32]);
    let cipher = || Falcon256::new(&key.into());
    for (stream, key) in [
        (Falcon256Ctr::new(&key.into(), &iv.into()), &key[..]),
        (Falcon256Ctr::new_from_slices(&key, &iv).unwrap(), &key),
        (
            Falcon256Ctr::new_from_slices(&key[..14], &iv).unwrap(),
            &key[..14],
        ),
        (Falcon256Ctr::inner_iv_init(cipher(), &iv.into()), &key),
        (
            Falcon256Ctr::inner_iv_slice_init(cipher(), &iv).unwrap(),
            &key,
        ),
    ] {
        check_steps(
            stream,
            &keystream::<16>(key, &iv, 0, 100),
            &[Step::Apply(100)],
        );
    }
}

/// The buffer grows with use, so each size of call meets it in each of its sizes.
#[test]
fn many_small_calls() {
    for len in [1, 31, 32, 40, 64, 100, 257] {
        let calls = 3000 / len;
        check::<2>(
            &[7; 32],
            &[9; 32],
            calls * len,
            &vec![Step::Apply(len); calls],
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
    stream.seek(u128::MAX);
    assert_eq!(stream.current_pos::<u128>(), u128::MAX);
    assert!(stream.try_current_pos::<u64>().is_err());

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

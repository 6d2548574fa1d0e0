//! What holds for all keys, nonces and lengths.

use crate::common::{flipped, pattern, seeded, xor};
use crate::{Buffers, KEY, NONCE, assembly, check, on_every_backend, tag_last};
use falcon_cipher::Falcon256Siv;
use falcon_cipher::aead::KeyInit;
use proptest::prelude::*;
use std::collections::HashSet;

/// Checks every back end against the assembly, on headers and messages of these lengths.
fn check_lengths<const ROUNDS: usize>(
    key: &[u8],
    nonce: &[u8],
    lengths: impl IntoIterator<Item = (usize, usize)>,
) {
    let aeads = on_every_backend::<ROUNDS>(key);
    for (header_len, len) in lengths {
        let data = pattern(header_len + len);
        let (header, plain) = data.split_at(header_len);
        let sealed = assembly::seal::<ROUNDS>(key, nonce, header, plain);
        check(&aeads, nonce, header, plain, &tag_last(&sealed));
    }
}

/// Every length up to 5 blocks. Then every count of blocks, with no tail and with one, past the
/// largest batch and a bulk one together.
fn lengths() -> impl Iterator<Item = usize> {
    let long = (5..=84).flat_map(|blocks| [32 * blocks, 32 * blocks + 1 + blocks % 31]);
    (0..5 * 32).chain(long)
}

// The long sweeps use four rounds, for speed. No length treats the rounds differently.

#[test]
fn every_batch_length_of_a_message() {
    check_lengths::<4>(&KEY, &NONCE, lengths().map(|len| (0, len)));
}

#[test]
fn every_batch_length_of_a_header() {
    check_lengths::<4>(&KEY, &NONCE, lengths().map(|len| (len, 0)));
}

/// A header and a message share a batch where they fit.
#[test]
fn headers_with_messages() {
    let lengths = [0, 13, 32, 33, 64, 77, 200, 350, 384, 450, 1000, 1500];
    let pairs = lengths.map(|header| lengths.map(|message| (header, message)));
    check_lengths::<4>(&KEY, &NONCE, pairs.into_iter().flatten());
}

/// The point of the mode. With OCB or CTR, all of these would share a keystream.
#[test]
fn under_one_nonce_no_two_messages_share_a_block_of_keystream() {
    let aead = Falcon256Siv::new((&KEY).into());
    let (header, mut seen) = (pattern(5), HashSet::new());
    let mut seal = |header: &[u8], plain: &[u8]| {
        let keystream = xor(&Buffers::InPlace.seal(&aead, &NONCE, header, plain), plain);
        let mut starts = keystream.chunks(32).map(|block| block[..8].to_vec());
        starts.all(|start| seen.insert(start))
    };
    for plain in [8, 32, 75].map(pattern) {
        assert!(seal(&header, &plain));
        assert!((0..8 * plain.len()).all(|bit| seal(&header, &flipped(&plain, bit))));
        assert!((0..8 * header.len()).all(|bit| seal(&flipped(&header, bit), &plain)));
        // Only the very same message does.
        assert!(!seal(&header, &plain));
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn anything_equals_the_assembly(
        key: [u8; 64],
        nonce: [u8; 24],
        header_len in prop_oneof![0..70usize, 0..5000usize],
        len in prop_oneof![0..300usize, 0..9000usize],
    ) {
        check_lengths::<16>(&key, &nonce, [(header_len, len)]);
    }
}

//! What holds for all keys, nonces and lengths.

use crate::common::{pattern, seeded};
use crate::reference::Ocb;
use crate::{KEY, NONCE, check, on_every_backend};
use proptest::collection::vec;
use proptest::prelude::*;

/// Checks every back end against the reference, on headers and messages of these lengths.
fn check_lengths<const ROUNDS: usize>(
    key: &[u8],
    nonce: &[u8],
    lengths: impl IntoIterator<Item = (usize, usize)>,
) {
    let reference = Ocb::new(key, 8 * key.len(), ROUNDS);
    let aeads = on_every_backend::<ROUNDS>(key);
    for (header_len, len) in lengths {
        let data = pattern(header_len + len);
        let (header, plain) = data.split_at(header_len);
        check(
            &aeads,
            nonce,
            header,
            plain,
            &reference.seal(nonce, header, plain),
        );
    }
}

/// Every length up to 8 blocks. Then every count of blocks, with no tail and with one, past two of
/// the largest batches (48 blocks) and two of the longest runs of offsets (64).
fn lengths() -> impl Iterator<Item = usize> {
    let long = (8..=130).flat_map(|blocks| [32 * blocks, 32 * blocks + 1 + blocks % 31]);
    (0..8 * 32).chain(long)
}

// The long sweeps use two rounds, for speed. No length treats the rounds differently.

#[test]
fn every_batch_length_of_a_message() {
    check_lengths::<2>(&KEY, &NONCE, lengths().map(|len| (0, len)));
}

#[test]
fn every_batch_length_of_a_header() {
    check_lengths::<2>(&KEY, &NONCE, lengths().map(|len| (len, 0)));
}

#[test]
fn every_tail_at_the_end_of_a_batch() {
    let around = |blocks: usize| 32 * (blocks - 1)..32 * (blocks + 1);
    let lengths = [16, 32, 48, 64].into_iter().flat_map(around);
    check_lengths::<2>(&KEY, &NONCE, lengths.map(|len| (len, len)));
}

/// A short header and a short message may share a batch.
#[test]
fn short_headers_with_short_messages() {
    let lengths = || (0..=9).flat_map(|blocks| [32 * blocks, 32 * blocks + 13]);
    let pairs = lengths().flat_map(|header| lengths().map(move |message| (header, message)));
    check_lengths::<2>(&KEY, &NONCE, pairs);
}

/// That byte says how far to shift for the first offset.
#[test]
fn every_last_byte_of_the_nonce() {
    for last in 0..=255 {
        let nonce = [&NONCE[..23], &[last]].concat();
        check_lengths::<16>(&KEY, &nonce, [(0, 33)]);
    }
}

#[test]
fn the_fewest_and_the_most_rounds() {
    let lengths = [(0, 0), (13, 64), (1700, 1700)];
    check_lengths::<1>(&KEY, &NONCE, lengths);
    check_lengths::<20>(&KEY, &NONCE, lengths);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn anything_equals_the_reference(
        key in vec(any::<u8>(), 14..=32),
        nonce: [u8; 24],
        header_len in prop_oneof![0..70usize, 0..9000usize],
        len in prop_oneof![0..300usize, 0..9000usize],
    ) {
        check_lengths::<16>(&key, &nonce, [(header_len, len)]);
    }
}

//! Seeking in a Xymmer keystream, where every stage before the new position must be computed.

use crate::common::seeded;
use crate::common::streams::{FARTHEST, Step, check_position_errors, check_steps, steps};
use crate::{key, reference};
use falcon_cipher::Backend;
use falcon_cipher::cipher::{StreamCipher, StreamCipherSeek};
use falcon_cipher::mystrium::{Keystream, Xymmer};
use proptest::prelude::*;

/// The most bytes that a seek may skip.
const LIMIT: u128 = 1 << 40;

const KEY: [u8; 32] = [7; 32];

fn stream() -> Keystream {
    Xymmer::new(&KEY.into()).start(b"nonce").keystream()
}

/// Checks that `stream` is at `position`, and gives the next `len` bytes from there.
fn check_read(stream: &mut Keystream, position: usize, len: usize) {
    assert_eq!(stream.current_pos::<usize>(), position);
    let mut found = vec![0; len];
    stream.write_keystream(&mut found);
    assert_eq!(found, reference::xymmer(&KEY, &[b"nonce"], position, len));
}

fn check_on_every_backend(key: &[u8], len: usize, steps: &[Step]) {
    let keystream = reference::xymmer(key, &[b"nonce"], 0, len);
    for backend in Backend::available() {
        let xymmer = Xymmer::new_from_slice(key).unwrap().with_backend(backend);
        check_steps(xymmer.start(b"nonce").keystream(), &keystream, steps);
    }
}

#[test]
fn impossible_positions_are_errors() {
    check_position_errors(stream());
}

#[test]
fn a_new_stream_can_seek_to_the_limit_and_no_further() {
    let mut stream = stream();
    assert!(stream.try_seek(LIMIT + 1).is_err());
    assert!(stream.try_seek(LIMIT).is_ok());
    assert_eq!(stream.current_pos::<u128>(), LIMIT);

    stream.seek(5u32);
    check_read(&mut stream, 5, 100);
}

#[test]
fn a_refused_seek_changes_nothing() {
    let (mut stream, mut position) = (stream(), 0);
    // These leave the stream inside a block, with and without buffered bytes, and at a new stage.
    for len in [0, 5, 70, 1973, 5000, 1] {
        check_read(&mut stream, position, len);
        position += len;
        for too_far in [LIMIT + (1 << 20), u64::MAX.into(), 1 << 64, u128::MAX] {
            assert!(stream.try_seek(too_far).is_err());
        }
    }
    check_read(&mut stream, position, 3000);
}

/// A seek computes nothing by itself, so the next read would have to skip the sum of them all.
#[test]
fn seeks_without_reads_cannot_add_up_past_the_limit() {
    let mut stream = stream();
    stream.seek(LIMIT);
    assert!(stream.try_seek(LIMIT + LIMIT / 2).is_err());
    assert_eq!(stream.current_pos::<u128>(), LIMIT);
}

#[test]
fn what_has_been_read_needs_no_skipping() {
    let mut stream = stream();
    stream.seek(1u32 << 20);
    check_read(&mut stream, 1 << 20, 10);
    assert!(stream.try_seek(LIMIT + (1 << 19)).is_ok());
}

#[test]
fn every_sector_can_be_read_twice() {
    for size in [512, 1000, 4096, 5000] {
        let (read, back_to) = (Step::Apply(size), |sector| Step::Seek(sector * size));
        let twice = |sector| [read.clone(), back_to(sector), read.clone()];
        let forwards = (0..6).flat_map(twice);
        let backwards = (0..6)
            .rev()
            .flat_map(|sector| [back_to(sector), read.clone()]);
        let steps: Vec<_> = forwards.chain(backwards).collect();
        check_on_every_backend(&KEY, 6 * size, &steps);
    }
}

/// The kernels differ in where a read starts, how far it goes into a pair of groups, and whether
/// it goes on into the next stage.
#[test]
fn reads_from_every_block_of_a_stage() {
    let reads = (0..=32).flat_map(|block| {
        [64, 513, 2048, 2049, 2600]
            .map(|len| [Step::Seek(64 * block), Step::Apply(len), Step::Apply(70)])
    });
    check_on_every_backend(&KEY, 4800, &reads.flatten().collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_splits_and_seeks_equal_the_reference(key in key(), steps in steps()) {
        check_on_every_backend(&key, FARTHEST, &steps);
    }
}

//! `MystriumWithCache`, whose masks are in the caller's storage.

use crate::common::{at_offset, pattern, seeded, size_of_secret};
use crate::{key, reference, tweak};
use falcon_cipher::Backend;
use falcon_cipher::mystrium::MystriumWithCache;
use proptest::prelude::*;

/// Checks both directions of every back end, on dirty storage that starts at `offset`.
fn check(key: &[u8], tweak: &[u8], plain: &[u8], expected: &[u8], size: usize, offset: usize) {
    for backend in Backend::available() {
        at_offset(offset, &vec![0xee; size], |storage| {
            let mut cipher = MystriumWithCache::new(key, storage).unwrap();
            cipher.set_backend(backend);
            let mut message = plain.to_vec();
            cipher.encrypt(tweak, &mut message).unwrap();
            assert_eq!(message, expected, "{size} bytes at {offset} on {backend:?}");
            cipher.decrypt(tweak, &mut message).unwrap();
            assert_eq!(message, plain, "{size} bytes at {offset} on {backend:?}");
        });
    }
}

/// From the smallest storage to more than the message can use.
#[test]
fn storage_of_every_size_and_alignment() {
    let plain = pattern(400);
    let expected = reference::encrypt(&[7; 32], &[9], &plain);
    for size in 64..600 {
        check(&[7; 32], &[9], &plain, &expected, size, size + size / 64);
    }
    for offset in 0..64 {
        check(&[7; 32], &[9], &plain, &expected, 64, offset);
    }
}

#[test]
fn a_sector_of_64_kib() {
    let plain = pattern(65536);
    let expected = reference::encrypt(&[7; 32], &[9; 63], &plain);
    check(&[7; 32], &[9; 63], &plain, &expected, 65536 + 64, 0);
}

#[test]
fn owned_storage_can_be_cloned() {
    let expected = reference::encrypt(&[7; 32], &[9], &[0; 512]);
    let in_vec = MystriumWithCache::new(&[7; 32], vec![0; 512 + 64]).unwrap();
    let in_box = MystriumWithCache::new(&[7; 32], Box::<[u8]>::from([0; 100])).unwrap();
    let clones = (in_vec.clone(), in_box.clone());
    drop((in_vec, in_box));

    let mut sectors = [[0; 512]; 2];
    clones.0.encrypt(&[9], &mut sectors[0]).unwrap();
    clones.1.encrypt(&[9], &mut sectors[1]).unwrap();
    assert_eq!(sectors, [&expected[..]; 2]);
}

#[test]
fn the_masks_are_wiped_on_drop() {
    for size in [64, 100, 1000] {
        let after = at_offset(3, &vec![0; size], |storage| {
            drop(MystriumWithCache::new(&[7; 32], storage).unwrap());
        });
        assert_eq!(after, vec![0; size]);
    }
}

#[test]
fn storage_under_64_bytes_is_refused() {
    for size in 0..64 {
        let error = MystriumWithCache::new(&[7; 32], vec![0; size]).unwrap_err();
        assert_eq!((error.given(), error.allowed()), (size, 64..=usize::MAX));
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let cipher = MystriumWithCache::new(&[7; 32], vec![0; 64]).unwrap();
    for (tweak_len, len) in [(0, 512), (64, 512), (8, 128), (8, 0)] {
        let mut message = pattern(len);
        assert!(cipher.encrypt(&pattern(tweak_len), &mut message).is_err());
        assert!(cipher.decrypt(&pattern(tweak_len), &mut message).is_err());
        assert_eq!(message, pattern(len));
    }
}

#[test]
fn a_small_type_that_shows_no_secret() {
    let cipher = MystriumWithCache::new(&[7; 32], vec![0; 64]).unwrap();
    assert_eq!(format!("{cipher:?}"), "MystriumWithCache { .. }");
    assert!(size_of_secret::<MystriumWithCache<Vec<u8>>>() <= 256);
}

#[test]
fn the_back_end_is_the_one_asked_for() {
    let mut cipher = MystriumWithCache::new(&[7; 32], vec![0; 64]).unwrap();
    assert_eq!(cipher.backend(), Backend::default());
    for backend in Backend::available() {
        cipher.set_backend(backend);
        assert_eq!(cipher.clone().backend(), backend);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_storage_equals_the_reference(
        key in key(),
        tweak in tweak(),
        len in 129..7000usize,
        size in 64..8000usize,
        offset in 0..64usize,
    ) {
        let plain = pattern(len);
        check(&key, &tweak, &plain, &reference::encrypt(&key, &tweak, &plain), size, offset);
    }
}

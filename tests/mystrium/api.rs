//! Constructors, errors, and the promises that are in the types.

use crate::common::{pattern, size_of_secret};
use crate::{output, reference};
use falcon_cipher::Backend;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::mystrium::hazmat::Multimix;
use falcon_cipher::mystrium::{
    Deck, Keystream, Mystrium, MystriumWithCache, OpenString, SECTOR_CACHE, Xymmer,
};

fn check_keys<const CACHE: usize>(key: &[u8], mystrium: Mystrium<CACHE>, xymmer: Xymmer<CACHE>) {
    let mut message = [0; 300];
    mystrium.encrypt(&[9], &mut message).unwrap();
    assert_eq!(message[..], reference::encrypt(key, &[9], &[0; 300]));
    let keystream = output(&xymmer.start(b"nonce"), 64);
    assert_eq!(keystream, reference::xymmer(key, &[b"nonce"], 0, 64));
}

#[test]
fn the_constructors_agree() {
    let key = pattern(32)[..].try_into().unwrap();
    check_keys(&pattern(32), Mystrium::new(&key), Xymmer::new(&key));
    check_keys::<SECTOR_CACHE>(&key, KeyInit::new(&key), KeyInit::new(&key));
    check_keys(&key, Mystrium::<64>::new(&key), Xymmer::<64>::new(&key));
}

#[test]
fn a_key_must_have_32_to_63_bytes() {
    for len in 0..100 {
        let (key, allowed) = (pattern(len), (32..=63).contains(&len));
        assert_eq!(Mystrium::new_from_slice(&key).is_ok(), allowed);
        assert_eq!(Xymmer::new_from_slice(&key).is_ok(), allowed);
        assert_eq!(Multimix::new_from_slice(&key).is_ok(), allowed);
        assert_eq!(MystriumWithCache::new(&key, vec![0; 64]).is_ok(), allowed);

        // Other cache sizes have only the method of `KeyInit`.
        assert_eq!(Mystrium::<64>::new_from_slice(&key).is_ok(), allowed);
        assert_eq!(Xymmer::<64>::new_from_slice(&key).is_ok(), allowed);
    }
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let cipher = Mystrium::new_from_slice(&[7; 32]).unwrap();
    for (tweak_len, len, expected) in [
        (0, 512, "the tweak has 0 bytes, but must have 1 to 63"),
        (64, 512, "the tweak has 64 bytes, but must have 1 to 63"),
        (
            8,
            128,
            "the message has 128 bytes, but must have at least 129",
        ),
        (8, 0, "the message has 0 bytes, but must have at least 129"),
    ] {
        for call in [Mystrium::encrypt, Mystrium::decrypt] {
            let mut message = pattern(len);
            let error = call(&cipher, &pattern(tweak_len), &mut message).unwrap_err();
            assert_eq!((&error as &dyn core::error::Error).to_string(), expected);
            assert_eq!(message, pattern(len));
            assert!(
                [tweak_len, len].contains(&error.given())
                    && !error.allowed().contains(&error.given())
            );
        }
    }
}

#[test]
fn debug_shows_no_secret() {
    let xymmer = Xymmer::new_from_slice(&[7; 32]).unwrap();
    let deck = xymmer.start(b"");
    assert_eq!(
        format!(
            "{xymmer:?} {deck:?} {:?} {:?}",
            xymmer.start_in_pieces(),
            deck.keystream()
        ),
        "Xymmer { .. } Deck { .. } OpenString { .. } Xymmer { .. }"
    );
}

#[test]
fn sizes() {
    // The longest tweak, then a sector without U, then the block that holds its length.
    assert_eq!(
        SECTOR_CACHE,
        (64 + (4096 - 64) + 32usize).next_multiple_of(64)
    );
    assert!(size_of_secret::<Mystrium>() <= 5 * 1024);
    assert!(size_of_secret::<Xymmer>() <= 5 * 1024);
    assert!(size_of_secret::<Mystrium<64>>() <= 128);
    assert!(size_of_secret::<Deck>() <= 192);
    assert!(size_of_secret::<OpenString>() <= 256);
    assert!(size_of_secret::<Keystream>() <= 1408);
}

#[test]
fn the_back_end_is_the_one_asked_for() {
    let cipher = Mystrium::new_from_slice(&[7; 32]).unwrap();
    assert_eq!(cipher.backend(), Backend::default());
    for backend in Backend::available() {
        assert_eq!(cipher.clone().with_backend(backend).backend(), backend);
    }
}

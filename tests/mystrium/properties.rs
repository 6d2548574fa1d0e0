//! What holds for all keys and data.

use crate::common::streams::{FARTHEST, check_steps, steps};
use crate::common::{at_offset, pattern, seeded, xor};
use crate::{deck, output};
use falcon_cipher::Backend;
use falcon_cipher::mystrium::{Mystrium, SECTOR_CACHE, Xymmer, hazmat};
use proptest::collection::vec;
use proptest::prelude::*;

fn key() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 32..=63)
}

fn tweak() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 1..=63)
}

fn encrypt(key: &[u8], tweak: &[u8], plain: &[u8]) -> Vec<u8> {
    let cipher = Mystrium::new_from_slice(key).unwrap();
    at_offset(0, plain, |message| cipher.encrypt(tweak, message).unwrap())
}

fn check<const CACHE: usize>(key: &[u8], tweak: &[u8], plain: &[u8], offset: usize) {
    let expected = encrypt(key, tweak, plain);
    for backend in Backend::available() {
        let cipher = Mystrium::<CACHE>::new_with_cache(key)
            .unwrap()
            .with_backend(backend);
        let encrypted = at_offset(offset, plain, |data| cipher.encrypt(tweak, data).unwrap());
        assert_eq!(encrypted, expected);
        let decrypted = at_offset(offset, &encrypted, |data| {
            cipher.decrypt(tweak, data).unwrap()
        });
        assert_eq!(decrypted, plain);
    }
}

/// Within six standard deviations of one half.
fn about_half_differ(a: &[u8], b: &[u8]) -> bool {
    let bits = 8.0 * a.len() as f64;
    let flipped: u32 = xor(a, b).iter().map(|byte| byte.count_ones()).sum();
    (f64::from(flipped) - bits / 2.0).abs() < 6.0 * bits.sqrt() / 2.0
}

/// Past two of the widest groups. The offset moves on once more after every 64 lengths, to meet
/// each remainder.
#[test]
fn a_message_of_every_length() {
    for len in 129..1250 {
        check::<1024>(&[7; 32], &[9], &pattern(len), (len + len / 64) % 64);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn g512_and_its_inverse_undo_each_other(words: [u32; 16], rounds in 0..9usize) {
        prop_assert_eq!(hazmat::g512_inverse(hazmat::g512(words, rounds), rounds), words);
        prop_assert_eq!(hazmat::g512(hazmat::g512_inverse(words, rounds), rounds), words);
    }

    #[test]
    fn back_ends_and_cache_sizes_agree_and_round_trip(
        key in key(),
        tweak in tweak(),
        len in 129..7000usize,
    ) {
        check::<64>(&key, &tweak, &pattern(len), 1);
        check::<576>(&key, &tweak, &pattern(len), 2);
        check::<SECTOR_CACHE>(&key, &tweak, &pattern(len), 3);
    }

    #[test]
    fn one_flipped_bit_changes_about_half(
        key in key(),
        tweak in tweak(),
        len in 129..5000usize,
        bit: usize,
    ) {
        let flipped = |bytes: &[u8]| {
            let mut bytes = bytes.to_vec();
            let bit = bit % (8 * bytes.len());
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        };
        let (plain, encrypted) = (pattern(len), encrypt(&key, &tweak, &pattern(len)));
        prop_assert!(about_half_differ(&encrypted, &encrypt(&key, &tweak, &flipped(&plain))));
        prop_assert!(about_half_differ(&encrypted, &encrypt(&key, &flipped(&tweak), &plain)));

        let mut forged = flipped(&encrypted);
        Mystrium::new_from_slice(&key)?.decrypt(&tweak, &mut forged)?;
        prop_assert!(about_half_differ(&plain, &forged));
    }

    #[test]
    fn any_splits_and_seeks_agree_with_one_call(key in key(), steps in steps()) {
        let xymmer = Xymmer::new_from_slice(&key)?;
        let keystream = output(&xymmer.start(b"nonce"), FARTHEST);
        for backend in Backend::available() {
            let xymmer = xymmer.clone().with_backend(backend);
            check_steps(xymmer.start(b"nonce").keystream(), &keystream, &steps);
        }
    }

    #[test]
    fn strings_in_any_pieces_agree_with_whole_ones(
        key in key(),
        strings in vec(vec(prop_oneof![0..40usize, 0..900usize].prop_map(pattern), 0..6), 1..4),
    ) {
        let whole: Vec<_> = strings.iter().map(|pieces| pieces.concat()).collect();
        let expected = output(&deck(&Xymmer::new_from_slice(&key)?, &whole), 64);

        for backend in Backend::available() {
            let xymmer = Xymmer::<192>::new_with_cache(&key)?.with_backend(backend);
            let mut open = xymmer.start_in_pieces();
            for (i, pieces) in strings.iter().enumerate() {
                if i > 0 {
                    open = open.finish().absorb_in_pieces();
                }
                pieces.iter().for_each(|piece| open.update(piece));
            }
            prop_assert_eq!(&output(&open.finish(), 64), &expected);
        }
    }
}

//! What holds for all keys and data.

use crate::common::{at_offset, flipped, pattern, seeded, xor};
use crate::{deck, key, output, reference, tweak};
use falcon_cipher::Backend;
use falcon_cipher::mystrium::{Mystrium, SECTOR_CACHE, Xymmer, hazmat};
use proptest::collection::vec;
use proptest::prelude::*;

fn encrypt(key: &[u8], tweak: &[u8], plain: &[u8]) -> Vec<u8> {
    let cipher = Mystrium::new_from_slice(key).unwrap();
    at_offset(0, plain, |message| cipher.encrypt(tweak, message).unwrap())
}

fn check<const CACHE: usize>(key: &[u8], tweak: &[u8], plain: &[u8], offset: usize) {
    let expected = reference::encrypt(key, tweak, plain);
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
        prop_assert_eq!(hazmat::g512(words, rounds), reference::g512(words, rounds));
        prop_assert_eq!(hazmat::g512_inverse(hazmat::g512(words, rounds), rounds), words);
        prop_assert_eq!(hazmat::g512(hazmat::g512_inverse(words, rounds), rounds), words);
    }

    #[test]
    fn any_cache_size_equals_the_reference_and_round_trips(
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
        let flipped = |bytes: &[u8]| flipped(bytes, bit);
        let (plain, encrypted) = (pattern(len), encrypt(&key, &tweak, &pattern(len)));
        prop_assert!(about_half_differ(&encrypted, &encrypt(&key, &tweak, &flipped(&plain))));
        prop_assert!(about_half_differ(&encrypted, &encrypt(&key, &flipped(&tweak), &plain)));

        let mut forged = flipped(&encrypted);
        Mystrium::new_from_slice(&key)?.decrypt(&tweak, &mut forged)?;
        prop_assert!(about_half_differ(&plain, &forged));
    }

    #[test]
    fn strings_whole_or_in_any_pieces_equal_the_reference(
        key in key(),
        strings in vec(vec(prop_oneof![0..40usize, 0..900usize].prop_map(pattern), 0..6), 1..4),
    ) {
        let whole: Vec<_> = strings.iter().map(|pieces| pieces.concat()).collect();
        let expected = reference::xymmer(&key, &whole, 0, 64);

        for backend in Backend::available() {
            let xymmer = Xymmer::<192>::new_with_cache(&key)?.with_backend(backend);
            prop_assert_eq!(&output(&deck(&xymmer, &whole), 64), &expected);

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

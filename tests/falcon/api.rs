//! Constructors, errors, and the promises that are in the types.

use crate::common::size_of_secret;
use falcon_cipher::cipher::*;
use falcon_cipher::{
    Backend, Falcon256, Falcon256CbcDec, Falcon256Ctr, Falcon256Vartime, KeyInitBits, wipe_after,
};

fn fingerprint(cipher: impl BlockCipherEncrypt<BlockSize = consts::U32>) -> [u8; 32] {
    let mut block = [0; 32].into();
    cipher.encrypt_block(&mut block);
    block.0
}

#[test]
fn the_constructors_agree() -> Result<(), InvalidLength> {
    let key = [7; 32];
    let expected = fingerprint(Falcon256::<16>::new_on(Backend::default(), &key, 256)?);
    assert_eq!(fingerprint(Falcon256::new(&key.into())), expected);
    assert_eq!(fingerprint(Falcon256::new_from_slice(&key)?), expected);
    assert_eq!(
        fingerprint(Falcon256::new_with_bit_len(&key, 256)?),
        expected
    );
    assert_eq!(fingerprint(Falcon256Vartime::new(&key.into())), expected);
    assert_eq!(
        fingerprint(Falcon256Vartime::new(&key.into()).clone()),
        expected
    );
    assert_ne!(fingerprint(Falcon256::<20>::new(&key.into())), expected);
    assert_eq!(
        fingerprint(Falcon256::<20>::new_from_slice(&key[..14])?),
        fingerprint(Falcon256Vartime::<20>::new_with_bit_len(&key[..14], 112)?),
    );
    Ok(())
}

#[test]
fn a_slice_must_have_14_to_32_bytes() {
    for len in 0..70 {
        let (key, allowed) = (vec![7; len], (14..=32).contains(&len));
        assert_eq!(Falcon256::new_from_slice(&key).is_ok(), allowed);
        assert_eq!(Falcon256Vartime::new_from_slice(&key).is_ok(), allowed);
        assert_eq!(
            Falcon256Ctr::new_from_slices(&key, &[0; 32]).is_ok(),
            allowed
        );
        assert_eq!(
            Falcon256Ctr::new_from_slices(&[0; 32], &key).is_ok(),
            len == 32
        );
        assert_eq!(
            Falcon256CbcDec::new_from_slices(&key, &[0; 32]).is_ok(),
            allowed
        );
        assert_eq!(
            Falcon256CbcDec::new_from_slices(&[0; 32], &key).is_ok(),
            len == 32
        );
    }
}

#[test]
fn an_iv_must_have_32_bytes() {
    let cipher = || Falcon256::new(&[7; 32].into());
    for len in [0, 16, 31, 32, 33] {
        let iv = vec![9; len];
        assert_eq!(
            Falcon256Ctr::inner_iv_slice_init(cipher(), &iv).is_ok(),
            len == 32
        );
        assert_eq!(
            Falcon256CbcDec::inner_iv_slice_init(cipher(), &iv).is_ok(),
            len == 32
        );
    }
}

#[test]
fn a_bit_length_must_match_its_bytes() {
    for len in 0..=34usize {
        for bits in (0..=272).chain([usize::MAX]) {
            let allowed = bits <= 256 && (8 * len).wrapping_sub(bits) < 8;
            assert_eq!(
                Falcon256::<1>::new_with_bit_len(&vec![7; len], bits).is_ok(),
                allowed
            );
        }
    }
    assert!(Falcon256::<16>::new_on(Backend::default(), &[7; 32], 32).is_err());
}

#[test]
fn unequal_buffers_are_refused_untouched() {
    let cipher = Falcon256::new(&[7; 32].into());
    let (input, mut output) = ([[1; 32].into(); 3], [[2; 32].into(); 2]);
    assert!(cipher.encrypt_blocks_b2b(&input, &mut output).is_err());
    assert!(cipher.decrypt_blocks_b2b(&input, &mut output).is_err());
    assert_eq!(output, [[2; 32]; 2]);
}

#[test]
fn debug_shows_no_secret() {
    let key = [7; 32].into();
    assert_eq!(
        format!("{:?}", Falcon256::new(&key)),
        "Falcon256<16> { .. }"
    );
    assert_eq!(
        format!("{:?}", Falcon256Vartime::<3>::new(&key)),
        "Falcon256Vartime<3> { .. }"
    );
    assert_eq!(
        format!("{:?}", Falcon256Ctr::new(&key, &key)),
        "FalconCtr<16> { .. }"
    );
    assert_eq!(
        format!("{:?}", Falcon256CbcDec::new(&key, &key)),
        "FalconCbcDec<16> { .. }"
    );
}

#[test]
fn one_copy_of_the_round_keys_in_a_well_behaved_type() {
    assert!(size_of_secret::<Falcon256>() <= 608);
    assert!(size_of_secret::<Falcon256Vartime>() <= 608);
    assert!(size_of_secret::<Falcon256Ctr>() <= 1700);
    assert!(size_of_secret::<Falcon256CbcDec>() <= 608 + 64);
}

#[test]
fn wipe_after_runs_its_work_once_and_spares_the_result() {
    let (key, mut runs) = (vec![7; 32], 0);
    let expected = fingerprint(Falcon256::new_from_slice(&key).unwrap());
    let on_the_stack = wipe_after(|| Falcon256::new_from_slice(&key));
    let on_the_heap = wipe_after(|| {
        runs += 1;
        let key: [u8; 32] = key.try_into().unwrap();
        wipe_after(|| Box::new(Falcon256::new(&key.into())))
    });
    assert_eq!(fingerprint(on_the_stack.unwrap()), expected);
    assert_eq!(fingerprint(*on_the_heap), expected);
    assert_eq!(runs, 1);
}

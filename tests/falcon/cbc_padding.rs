//! The padded methods of `Falcon256CbcDec` against those of the `cbc` crate.

use crate::cbc_decryption::{IV, KEY, peer};
use crate::common::pattern;
use falcon_cipher::cipher::block_padding::*;
use falcon_cipher::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};
use falcon_cipher::{Falcon256CbcDec, Falcon256Vartime};

/// Checks that all the padded forms make of `input` what the `cbc` crate does, and returns that.
fn unpadded<P: Padding>(input: &[u8]) -> Option<Vec<u8>> {
    let expected = peer::<16>(&KEY, &IV).decrypt_padded_vec::<P>(input).ok();
    let mode = || Falcon256CbcDec::new(&KEY.into(), &IV.into());
    assert_eq!(mode().decrypt_padded_vec::<P>(input).ok(), expected);

    let mut buffer = input.to_vec();
    let in_place = mode().decrypt_padded::<P>(&mut buffer);
    assert_eq!(in_place.ok(), expected.as_deref());
    let apart = mode().decrypt_padded_b2b::<P>(input, &mut buffer);
    assert_eq!(apart.ok(), expected.as_deref());
    expected
}

fn padded<P: Padding>(message: &[u8]) -> Vec<u8> {
    let encryptor = cbc::Encryptor::<Falcon256Vartime>::new(&KEY.into(), &IV.into());
    encryptor.encrypt_padded_vec::<P>(message)
}

fn check_padding<P: Padding>(lengths: impl IntoIterator<Item = usize>) {
    for len in lengths {
        // Zero padding cannot keep a message that ends in a zero.
        let message: Vec<_> = pattern(len).iter().map(|byte| byte | 1).collect();
        assert_eq!(unpadded::<P>(&padded::<P>(&message)), Some(message));
    }
}

#[test]
fn every_padding() {
    let lengths = || (1..=65).chain([1000]);
    check_padding::<Pkcs7>(lengths().chain([0]));
    check_padding::<AnsiX923>(lengths().chain([0]));
    check_padding::<Iso7816>(lengths().chain([0]));
    check_padding::<Iso10126>(lengths().chain([0]));
    check_padding::<ZeroPadding>(lengths());
    check_padding::<NoPadding>([0, 32, 1024]);
}

#[test]
fn bad_padding_is_refused() {
    for ending in [[5, 0], [5, 33], [5, 0xff]] {
        let input = padded::<NoPadding>(&[&[1; 62][..], &ending].concat());
        assert_eq!(unpadded::<Pkcs7>(&input), None);
        assert_eq!(unpadded::<AnsiX923>(&input), None);
        assert_eq!(unpadded::<Iso7816>(&input), None);
        assert_eq!(unpadded::<Iso10126>(&input), None);
    }
    let right_count_wrong_filling = padded::<NoPadding>(&[[5, 2]; 32].concat());
    assert_eq!(unpadded::<Pkcs7>(&right_count_wrong_filling), None);
    assert_eq!(unpadded::<AnsiX923>(&right_count_wrong_filling), None);
    for len in [0, 1, 31, 33] {
        assert_eq!(unpadded::<Pkcs7>(&pattern(len)), None);
    }
}

//! SIV put together from the `pmac` and `ctr` crates. It shares only the block cipher with ours.

use crate::common::xor;
use falcon_cipher::Falcon256Vartime;
use falcon_cipher::cipher::array::Array;
use falcon_cipher::cipher::{KeyIvInit, StreamCipher};
use pmac::{KeyInit, Mac, Pmac};

/// Multiplies by x, modulo x²⁵⁶ + x¹⁰ + x⁵ + x² + 1.
fn double(block: &[u8]) -> Vec<u8> {
    let carry = |i: usize| block.get(i + 1).map_or(0, |next| next >> 7);
    let mut doubled: Vec<u8> = (0..32).map(|i| block[i] << 1 | carry(i)).collect();
    if block[0] >= 0x80 {
        doubled[30] ^= 0x04;
        doubled[31] ^= 0x25;
    }
    doubled
}

/// The tag, then the ciphertext.
pub fn seal<const ROUNDS: usize>(key: &[u8], nonce: &[u8], header: &[u8], plain: &[u8]) -> Vec<u8> {
    let (for_tags, for_ctr) = key.split_at(32);
    let keyed = Pmac::<Falcon256Vartime<ROUNDS>>::new_from_slice(for_tags).unwrap();
    let mac = |string: &[u8]| keyed.clone().chain_update(string).finalize().into_bytes();

    let mut d = mac(&[0; 32]).to_vec();
    for string in [header, nonce] {
        d = xor(&double(&d), &mac(string));
    }
    let tag: Array<u8, _> = match plain.split_last_chunk::<32>() {
        Some((start, end)) => mac(&[start, &xor(end, &d)].concat()),
        None => mac(&xor(&double(&d), &[plain, &[0x80], &[0; 31]].concat())),
    };

    let mut encrypted = plain.to_vec();
    let ctr = ctr::Ctr128BE::<Falcon256Vartime<ROUNDS>>::new_from_slices(for_ctr, &tag);
    ctr.unwrap().apply_keystream(&mut encrypted);
    [&tag[..], &encrypted].concat()
}

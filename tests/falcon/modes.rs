//! The crates `ctr` and `cbc`.

use crate::common::vectors::{bytes, cases};
use crate::common::{pattern, xor};
use crate::{VECTORS, reference};
use cbc::cipher::block_padding::Pkcs7;
use falcon_cipher::cipher::*;
use falcon_cipher::{Backend, Falcon256, Falcon256Vartime};

const KEY: [u8; 32] = [7; 32];
const IV: [u8; 32] = [9; 32];

fn ciphers(key: &[u8]) -> impl Iterator<Item = Falcon256> {
    Backend::available().map(|backend| Falcon256::new_on(backend, key, 256).unwrap())
}

#[test]
fn ctr_known_answers() {
    for case in cases(VECTORS, "ctr128be") {
        for cipher in ciphers(&bytes(&case["key"])) {
            let core = ctr::CtrCore::inner_iv_slice_init(cipher, &bytes(&case["iv"])).unwrap();
            let mut data = bytes(&case["plaintext"]);
            ctr::Ctr128BE::from_core(core).apply_keystream(&mut data);
            assert_eq!(data, bytes(&case["ciphertext"]));
        }
    }
}

#[test]
fn cbc_known_answers_with_padding() {
    for case in cases(VECTORS, "cbc") {
        let [key, iv, plain, known] =
            ["key", "iv", "plaintext", "ciphertext"].map(|field| bytes(&case[field]));
        // A message of whole blocks gains a block of 32s, chained to its last one.
        let last = xor(&known[known.len() - 32..], &[32; 32]);
        let padding = reference::encrypt(&reference::round_keys(&key, 256, 16), &last);
        let expected = [known, padding].concat();

        for cipher in ciphers(&key) {
            let encryptor = cbc::Encryptor::inner_iv_slice_init(&cipher, &iv).unwrap();
            assert_eq!(encryptor.encrypt_padded_vec::<Pkcs7>(&plain), expected);
            let decryptor = cbc::Decryptor::inner_iv_slice_init(cipher, &iv).unwrap();
            assert_eq!(
                decryptor.decrypt_padded_vec::<Pkcs7>(&expected).unwrap(),
                plain
            );
        }
    }
}

#[test]
fn cbc_pads_any_length() {
    for len in (0..=65).chain([1000]) {
        let encryptor = cbc::Encryptor::<Falcon256<12>>::new(&KEY.into(), &IV.into());
        let encrypted = encryptor.encrypt_padded_vec::<Pkcs7>(&pattern(len));
        assert_eq!(encrypted.len(), len / 32 * 32 + 32);
        let decryptor = cbc::Decryptor::<Falcon256Vartime<12>>::new(&KEY.into(), &IV.into());
        assert_eq!(
            decryptor.decrypt_padded_vec::<Pkcs7>(&encrypted).unwrap(),
            pattern(len)
        );
    }
}

//! The mode crates of cipher 0.4 give the same known answers.

use crate::VECTORS;
use crate::common::blocks::encrypted;
use crate::common::pattern;
use crate::common::vectors::{bytes, cases};
use cbc01::cipher::block_padding::NoPadding;
use cbc01::cipher::*;
use falcon_cipher::{Backend, Falcon256, Falcon256Vartime};

fn check_modes<C>(new: impl Fn(&[u8]) -> C)
where
    C: BlockCipher<BlockSize = consts::U32> + BlockEncrypt + BlockDecrypt,
{
    for case in cases(VECTORS, "ctr128be") {
        let (cipher, iv) = (new(&bytes(&case["key"])), bytes(&case["iv"]));
        let core = ctr09::CtrCore::inner_iv_slice_init(cipher, &iv).unwrap();
        let mut data = bytes(&case["plaintext"]);
        ctr09::Ctr128BE::from_core(core).apply_keystream(&mut data);
        assert_eq!(data, bytes(&case["ciphertext"]));
    }
    for case in cases(VECTORS, "cbc") {
        let [key, iv, plain] = ["key", "iv", "plaintext"].map(|field| bytes(&case[field]));
        let mut data = vec![0; plain.len()];
        let encryptor = cbc01::Encryptor::inner_iv_slice_init(new(&key), &iv).unwrap();
        encryptor
            .encrypt_padded_b2b_mut::<NoPadding>(&plain, &mut data)
            .unwrap();
        assert_eq!(data, bytes(&case["ciphertext"]));
        let decryptor = cbc01::Decryptor::inner_iv_slice_init(new(&key), &iv).unwrap();
        assert_eq!(
            decryptor
                .decrypt_padded_mut::<NoPadding>(&mut data)
                .unwrap(),
            plain
        );
    }
}

#[test]
fn ctr_and_cbc() {
    for backend in Backend::available() {
        check_modes(|key| Falcon256::<16>::new_on(backend, key, 256).unwrap());
    }
    check_modes(|key| <Falcon256 as KeyInit>::new(key.into()));
    check_modes(|key| <Falcon256Vartime as KeyInit>::new_from_slice(key).unwrap());
}

#[test]
fn batches_and_their_tail() {
    let plain = pattern(32 * 23);
    for backend in Backend::available() {
        let cipher = Falcon256::<16>::new_on(backend, &[7; 32], 256).unwrap();
        let mut data = plain.clone();
        cipher
            .encrypt_padded::<NoPadding>(&mut data, plain.len())
            .unwrap();
        assert_eq!(data, encrypted(&cipher, &plain));
        assert_eq!(
            cipher.decrypt_padded::<NoPadding>(&mut data).unwrap(),
            plain
        );
    }
}

#[test]
fn key_lengths() {
    for len in 0..40 {
        let cipher = <Falcon256 as KeyInit>::new_from_slice(&vec![7; len]);
        assert_eq!(cipher.is_ok(), (14..=32).contains(&len));
    }
}

#[test]
fn debug_of_a_mode_names_the_cipher() {
    let mode = cbc01::Encryptor::<Falcon256>::new(&[7; 32].into(), &[9; 32].into());
    assert_eq!(format!("{mode:?}"), "cbc::Encryptor<Falcon256<16>> { ... }");
}

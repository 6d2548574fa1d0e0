//! The modes and MACs that accept a 32-byte block.

use crate::common::{pattern, xor};
use crate::reference;
use cbc::cipher::block_padding::NoPadding;
use cmac::Mac;
use falcon_cipher::cipher::common::InnerInit;
use falcon_cipher::cipher::*;
use falcon_cipher::{Backend, Falcon256, Falcon256Vartime};

const KEY: [u8; 32] = [7; 32];
const IV: [u8; 32] = [9; 32];

fn encrypt(blocks: &[u8]) -> Vec<u8> {
    reference::encrypt(&reference::round_keys(&KEY, 256, 16), blocks)
}

/// Checks that a mode starts with `first`, gives the bytes that it gives on the tables, and
/// undoes itself.
macro_rules! check_block_mode {
    ($mode:ident, $init:ident($($iv:expr)?), first = $first:expr) => {{
        let plain = pattern(32 * 37);
        let tables = Falcon256Vartime::new(&KEY.into());
        let expected =
            $mode::Encryptor::$init(tables $(, &$iv.into())?).encrypt_padded_vec::<NoPadding>(&plain);
        assert!(expected.starts_with(&$first));
        for backend in Backend::available() {
            let cipher = Falcon256::<16>::new_on(backend, &KEY, 256).unwrap();
            let encryptor = $mode::Encryptor::$init(cipher.clone() $(, &$iv.into())?);
            assert_eq!(encryptor.encrypt_padded_vec::<NoPadding>(&plain), expected);
            let decryptor = $mode::Decryptor::$init(cipher $(, &$iv.into())?);
            assert_eq!(decryptor.decrypt_padded_vec::<NoPadding>(&expected).unwrap(), plain);
        }
    }};
}

#[test]
fn ecb_pcbc_and_ige() {
    let chained = encrypt(&xor(&pattern(32), &IV));
    check_block_mode!(ecb, inner_init(), first = encrypt(&pattern(32 * 37)));
    check_block_mode!(pcbc, inner_iv_init(IV), first = chained);
    check_block_mode!(ige, inner_iv_init([9; 64]), first = xor(&chained, &IV));
}

#[test]
fn cfb_and_cfb8() {
    let first = xor(&encrypt(&IV), &pattern(32));
    check_block_mode!(cfb_mode, inner_iv_init(IV), first = first);
    check_block_mode!(cfb8, inner_iv_init(IV), first = first[..1]);
}

#[test]
fn ofb() {
    let mut keystream = [0; 64];
    ofb::Ofb::<Falcon256>::new(&KEY.into(), &IV.into()).write_keystream(&mut keystream);
    assert_eq!(
        keystream[..],
        [encrypt(&IV), encrypt(&encrypt(&IV))].concat()
    );
}

#[test]
fn ciphertext_stealing() {
    use cts::{Decrypt, Encrypt};
    let mode = || cts::CbcCs3::<Falcon256>::new(&KEY.into(), &IV.into());
    let mut data = pattern(1000);
    mode().encrypt(&mut data).unwrap();
    assert!(data.starts_with(&encrypt(&xor(&pattern(32), &IV))));
    mode().decrypt(&mut data).unwrap();
    assert_eq!(data, pattern(1000));
}

fn tag<M: Mac + KeyInit>(message: &[u8]) -> Vec<u8> {
    let mac = M::new_from_slice(&KEY).unwrap();
    mac.chain_update(message).finalize().into_bytes().to_vec()
}

#[test]
fn macs() {
    assert_eq!(tag::<cbc_mac::CbcMac<Falcon256>>(&IV), encrypt(&IV));

    let (message, other) = (pattern(2000), pattern(1999));
    let cmac = tag::<cmac::Cmac<Falcon256>>(&message);
    assert_eq!(cmac, tag::<cmac::Cmac<Falcon256Vartime>>(&message));
    assert_ne!(cmac, tag::<cmac::Cmac<Falcon256>>(&other));
    let pmac = tag::<pmac::Pmac<Falcon256>>(&message);
    assert_eq!(pmac, tag::<pmac::Pmac<Falcon256Vartime>>(&message));
    assert_ne!(pmac, tag::<pmac::Pmac<Falcon256>>(&other));
}

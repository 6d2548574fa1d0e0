//! Every round count of every type.
//!
//! The kernels take the round keys as a slice, so a type's own methods cost little to build at each
//! count. A mode crate's loop is compiled again for every count and back end, which costs much. So
//! only a few counts go through those, and the modes are compared with ones made from `hazmat`.

use crate::common::blocks::{check_every_call, check_slices};
use crate::common::{pattern, xor};
use falcon_cipher::cipher::{Array, BlockModeDecrypt, InnerIvInit, IvState, StreamCipher};
use falcon_cipher::{
    Backend, Falcon256, Falcon256Vartime, FalconCbcDec, FalconCtr, KeyInitBits, hazmat,
};

/// Calls `$function::<ROUNDS>` for a round count that is known only at run time.
macro_rules! with_rounds {
    ($rounds:expr, $function:ident $arguments:tt) => {
        with_rounds!($rounds, $function $arguments,
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
    };
    ($rounds:expr, $function:ident $arguments:tt, $($count:literal)*) => {
        match $rounds {
            $($count => $function::<$count> $arguments,)*
            other => panic!("{other} rounds"),
        }
    };
}

/// Checks that every back end, and the tables, take `plain` to `encrypted` and back.
pub fn check_blocks(rounds: usize, key: &[u8], bits: usize, plain: &[u8], encrypted: &[u8]) {
    match rounds {
        // The fewest, which skip the loop over the rounds, the default, and the most.
        1 | 16 | 20 => with_rounds!(rounds, every_call(key, bits, plain, encrypted), 1 16 20),
        _ => with_rounds!(rounds, slices(key, bits, plain, encrypted)),
    }
}

fn every_call<const ROUNDS: usize>(key: &[u8], bits: usize, plain: &[u8], encrypted: &[u8]) {
    for cipher in ciphers::<ROUNDS>(key, bits) {
        check_every_call(&cipher, plain, encrypted);
    }
    let tables = Falcon256Vartime::<ROUNDS>::new_with_bit_len(key, bits).unwrap();
    check_every_call(&tables, plain, encrypted);
}

fn slices<const ROUNDS: usize>(key: &[u8], bits: usize, plain: &[u8], encrypted: &[u8]) {
    for cipher in ciphers::<ROUNDS>(key, bits) {
        check_slices(&cipher, plain, encrypted, 0);
    }
    let tables = Falcon256Vartime::<ROUNDS>::new_with_bit_len(key, bits).unwrap();
    check_slices(&tables, plain, encrypted, 0);
}

fn ciphers<const ROUNDS: usize>(key: &[u8], bits: usize) -> Vec<Falcon256<ROUNDS>> {
    let mut ciphers = Vec::new();
    for backend in Backend::available() {
        ciphers.push(Falcon256::new_on(backend, key, bits).unwrap());
    }
    ciphers
}

const KEY: [u8; 32] = [7; 32];
const IV: [u8; 32] = [9; 32];
/// Past the largest batch.
const BLOCKS: u8 = 50;

fn encrypted(rounds: usize, mut bytes: Vec<u8>) -> Vec<u8> {
    let keys = hazmat::round_keys(&KEY, 256).unwrap();
    hazmat::encrypt_blocks(&keys[..=rounds], Array::slice_as_chunks_mut(&mut bytes).0);
    bytes
}

/// The first rounds are written out apart from the loop.
#[test]
fn counter_mode() {
    fn check<const ROUNDS: usize>(plain: &[u8], expected: &[u8]) {
        for cipher in ciphers::<ROUNDS>(&KEY, 256) {
            let (mut packet, mut streamed) = (plain.to_vec(), plain.to_vec());
            FalconCtr::apply_once(&cipher, &IV.into(), &mut packet);
            FalconCtr::inner_iv_init(cipher, &IV.into()).apply_keystream(&mut streamed);
            assert_eq!([packet, streamed], [expected; 2], "{ROUNDS} rounds");
        }
    }

    let counter = |block| [&IV[..31], &[IV[31] + block]].concat();
    let plain = pattern(32 * usize::from(BLOCKS));
    for rounds in 1..=20 {
        let keystream = encrypted(rounds, (0..BLOCKS).flat_map(counter).collect());
        with_rounds!(rounds, check(&plain, &xor(&plain, &keystream)));
    }
}

#[test]
fn cbc_decryption() {
    fn check<const ROUNDS: usize>(ciphertext: &[u8], expected: &[u8]) {
        for cipher in ciphers::<ROUNDS>(&KEY, 256) {
            let (mut mode, mut data) = (
                FalconCbcDec::inner_iv_init(cipher, &IV.into()),
                ciphertext.to_vec(),
            );
            mode.decrypt_blocks(Array::slice_as_chunks_mut(&mut data).0);
            assert_eq!(data, expected, "{ROUNDS} rounds");
            assert!(ciphertext.ends_with(&mode.iv_state()), "{ROUNDS} rounds");
        }
    }

    let inputs = pattern(32 * usize::from(BLOCKS));
    for rounds in 1..=20 {
        let ciphertext = encrypted(rounds, inputs.clone());
        let plain = xor(&inputs, &[&IV[..], &ciphertext].concat());
        with_rounds!(rounds, check(&ciphertext, &plain));
    }
}

//! Which round keys reveal the key.

use crate::attack::random;
use crate::attack::words::{Words, to_block, to_words, xor};
use falcon_cipher::hazmat;
use fastrand::Rng;

const FIRST_CONSTANTS: [u64; 2] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];

/// The schedule's A ^ B at the step that made round key `i`.
fn undo_step(i: usize, round_key: Words) -> Words {
    let constant = [FIRST_CONSTANTS[i], 0, 0, 0];
    xor(hazmat::inverse_mix_words(round_key), constant)
}

/// The schedule's first B, which depends only on the key's length.
fn ones(bits: usize) -> Words {
    let byte = |i: usize| (0xff00u16 >> bits.saturating_sub(8 * i).min(8)) as u8;
    to_words(&std::array::from_fn(byte).into())
}

fn key_from_r0(r0: Words, bits: usize) -> Words {
    xor(undo_step(0, r0), ones(bits))
}

fn key_from_r1(r1: Words, bits: usize) -> Words {
    key_from_r0(xor(undo_step(1, r1), ones(bits)), bits)
}

#[test]
fn r0_or_r1_alone_reveals_a_key_of_known_length() {
    let rng = &mut Rng::with_seed(0);
    for bits in 0..=256 {
        let (words, mask) = (random::words(rng), ones(bits));
        let key = std::array::from_fn(|i| words[i] & mask[i]);
        let keys = hazmat::round_keys(&to_block(key)[..bits.div_ceil(8)], bits).unwrap();
        assert_eq!(key_from_r0(keys[0], bits), key, "{bits} bits");
        assert_eq!(key_from_r1(keys[1], bits), key, "{bits} bits");
    }
}

//! Blocks as words, and the bits of them that see through rounds.

use falcon_cipher::cipher::{Array, consts::U32};
use std::array::from_fn;

pub type Block = Array<u8, U32>;
pub type Words = [u64; 4];

pub fn to_words(block: &Block) -> Words {
    from_fn(|i| u64::from_le_bytes(block.as_chunks().0[i]))
}

pub fn to_block(words: Words) -> Block {
    let mut block = Block::default();
    block.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
    block
}

pub fn xor(a: Words, b: Words) -> Words {
    from_fn(|i| a[i] ^ b[i])
}

/// Two pairs of output bits, as (word, bit), that see through the last round without its key.
///
/// A round leaves W1 as W0 rotated by 29, XORed with the old W0, plus a key. No carry reaches the
/// lowest bit, so the first pair's XOR is the old W0's lowest bit. W3 does the same for W2.
pub const PAIRS: [[(usize, u32); 2]; 2] = [[(1, 0), (0, 64 - 29)], [(3, 0), (2, 64 - 15)]];

/// The XOR of some bits, each given as (word, bit).
pub fn parity(words: Words, bits: &[(usize, u32)]) -> u64 {
    let shifted = bits.iter().map(|&(word, bit)| words[word] >> bit);
    shifted.fold(0, |sum, word| sum ^ word) & 1
}

/// T, the XOR of both [`PAIRS`], which sees through two rounds.
///
/// The lowest bits of the old W0 and W2 each hold those of both outputs of F, which cancel. That
/// leaves bit 56 of W1 and bit 53 of W3 from two rounds back, and a constant of the key.
pub fn t(words: Words) -> u64 {
    parity(words, PAIRS.as_flattened())
}

//! FALCON as the paper writes it: slow, and sharing nothing with the crate.

use std::array::from_fn;
use std::sync::LazyLock;

pub type Words = [u64; 4];

const FIRST_ROW: [u8; 8] = [0x01, 0x03, 0x04, 0x05, 0x06, 0x08, 0x0b, 0x07];

/// The fraction of π, 16 digits for each round key.
const PI: &str = "243f6a8885a308d313198a2e03707344a4093822299f31d0082efa98ec4e6c89\
                  452821e638d01377be5466cf34e90c6cc0ac29b7c97c50dd3f84d5b5b5470917\
                  9216d5d98979fb1bd1310ba698dfb5ac2ffd72dbd01adfb7b8e1afed6a267e96\
                  ba7c9045f12c7f9924a19947b3916cf70801f2e2858efc16636920d871574e69\
                  a458fea3f4933d7e0d95748f728eb658718bcd5882154aee7b54a41dc25a59b5\
                  9c30d5392af26013";

pub fn multiply(a: u8, b: u8) -> u8 {
    let terms = (0..8).filter(|i| b >> i & 1 == 1);
    let product = terms.fold(0, |sum, i| sum ^ u16::from(a) << i);
    let reduce = |p: u16, i: i32| p ^ ((p >> (8 + i) & 1) * (0x11b << i));
    (0..7).rev().fold(product, reduce) as u8
}

pub static SBOX: LazyLock<[u8; 256]> = LazyLock::new(|| {
    from_fn(|x| {
        let inverse = (0..=255).find(|&y| multiply(x as u8, y) == 1).unwrap_or(0);
        (0..5).fold(0x63, |sum, i| sum ^ inverse.rotate_left(i))
    })
});

/// `TERMS[j][x]` is column `j` of the matrix times S(x).
pub static TERMS: LazyLock<[[u64; 256]; 8]> = LazyLock::new(|| {
    let term = |j, x: usize| u64::from_le_bytes(from_fn(|i| multiply(FIRST_ROW[i ^ j], SBOX[x])));
    from_fn(|j| from_fn(|x| term(j, x)))
});

pub fn f(x: u64) -> u64 {
    (0..8).fold(0, |z, j| z ^ TERMS[j][usize::from(x.to_le_bytes()[j])])
}

pub fn mix_words([w0, w1, w2, w3]: Words) -> Words {
    let (z0, z1) = (f(w0), f(w2));
    let a = (w1.rotate_left(8) ^ z0).wrapping_add(z1);
    let c = (w3.rotate_left(11) ^ z1).wrapping_add(z0);
    [a, a.rotate_left(29) ^ w0, c, c.rotate_left(15) ^ w2]
}

fn to_words(bytes: &[u8]) -> Words {
    from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

pub fn round_keys(key: &[u8], bits: usize, rounds: usize) -> Vec<Words> {
    let mut state = [0; 64];
    for bit in 0..bits {
        state[bit / 8] |= key[bit / 8] & 0x80 >> (bit % 8);
        state[32 + bit / 8] |= 0x80 >> (bit % 8);
    }
    let (mut older, mut newer) = (to_words(&state), to_words(&state[32..]));
    let next_key = |round: usize| {
        let mut sum: Words = from_fn(|i| older[i] ^ newer[i]);
        sum[0] ^= u64::from_str_radix(&PI[16 * round..][..16], 16).unwrap();
        (older, newer) = (newer, mix_words(sum));
        newer
    };
    (0..=rounds).map(next_key).collect()
}

fn apply_key([w0, w1, w2, w3]: Words, k: &Words) -> Words {
    [
        w0 ^ k[0],
        w1.wrapping_add(k[1]),
        w2 ^ k[2],
        w3.wrapping_add(k[3]),
    ]
}

pub fn encrypt(keys: &[Words], blocks: &[u8]) -> Vec<u8> {
    let encrypt_block = |block| {
        let w = apply_key(to_words(block), &keys[0]);
        keys[1..]
            .iter()
            .fold(w, |w, key| apply_key(mix_words(w), key))
    };
    let words = blocks.chunks(32).flat_map(encrypt_block);
    words.flat_map(u64::to_le_bytes).collect()
}

//! RC6 and RC6a as their papers write them: slow, and sharing nothing with the crate.

use std::array::from_fn;

const P32: u32 = 0xb7e1_5163;
const Q32: u32 = 0x9e37_79b9;

fn constant(i: usize) -> u32 {
    P32.wrapping_add(Q32.wrapping_mul(i as u32))
}

fn quadratic(x: u32) -> u32 {
    x.wrapping_mul(x << 1 | 1).rotate_left(5)
}

/// The key, padded with zeros to whole words and to at least `least` of them.
fn key_words(key: &[u8], least: usize) -> Vec<u32> {
    let byte = |i| key.get(i).copied().unwrap_or(0);
    let word = |i| u32::from_le_bytes(from_fn(|j| byte(4 * i + j)));
    (0..key.len().div_ceil(4).max(least)).map(word).collect()
}

pub fn rc6_keys(key: &[u8], rounds: usize) -> Vec<u32> {
    let mut l = key_words(key, 1);
    let mut s: Vec<_> = (0..2 * rounds + 4).map(constant).collect();
    let (mut a, mut b) = (0, 0);
    for step in 0..3 * s.len().max(l.len()) {
        let (i, j) = (step % s.len(), step % l.len());
        a = s[i].wrapping_add(a).wrapping_add(b).rotate_left(3);
        let sum = a.wrapping_add(b);
        b = l[j].wrapping_add(sum).rotate_left(sum);
        (s[i], l[j]) = (a, b);
    }
    s
}

pub fn rc6a_keys(key: &[u8], rounds: usize) -> Vec<u32> {
    let mut s = key_words(key, 2);
    let c = s.len();
    for i in 0..2 * rounds + 4 {
        let f = quadratic(s[i + 1..].iter().fold(0, |sum, word| sum ^ word));
        s.push((s[i] ^ f).rotate_left(f) ^ constant(i).wrapping_add(rounds as u32));
    }
    s.split_off(c)
}

pub fn encrypt(keys: &[u32], blocks: &[u8]) -> Vec<u8> {
    let [first, rounds @ .., last] = keys.as_chunks::<2>().0 else {
        panic!("a schedule has at least four words");
    };
    let encrypt_block = |block: &[u8]| {
        let [mut a, mut b, mut c, mut d] = from_fn(|i| u32::from_le_bytes(block.as_chunks().0[i]));
        (b, d) = (b.wrapping_add(first[0]), d.wrapping_add(first[1]));
        for key in rounds {
            let (t, u) = (quadratic(b), quadratic(d));
            a = (a ^ t).rotate_left(u).wrapping_add(key[0]);
            c = (c ^ u).rotate_left(t).wrapping_add(key[1]);
            (a, b, c, d) = (b, c, d, a);
        }
        [a.wrapping_add(last[0]), b, c.wrapping_add(last[1]), d]
    };
    let words = blocks.chunks(16).flat_map(encrypt_block);
    words.flat_map(u32::to_le_bytes).collect()
}

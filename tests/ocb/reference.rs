//! OCB3 for 256-bit blocks, as RFC 7253 and draft-krovetz-ocb-wideblock write it: slow, and sharing
//! nothing with the crate.

use crate::falcon::{self, Words};
use std::array::from_fn;

/// A block as a big-endian number: its high half, then its low half.
type Number = [u128; 2];

fn to_number(block: &[u8]) -> Number {
    from_fn(|i| u128::from_be_bytes(block.as_chunks().0[i]))
}

fn to_bytes(number: Number) -> Vec<u8> {
    number.map(u128::to_be_bytes).concat()
}

fn xor(a: Number, b: Number) -> Number {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

/// Shifts left by one bit, and brings in the top bit of `next`.
fn shift([high, low]: Number, next: Number) -> Number {
    [high << 1 | low >> 127, low << 1 | next[0] >> 127]
}

fn double(x: Number) -> Number {
    xor(shift(x, [0; 2]), [0, 0x425 * (x[0] >> 127)])
}

fn padded(part: &[u8]) -> Number {
    to_number(&[part, &[0x80], &[0; 32]].concat())
}

pub struct Ocb {
    keys: Vec<Words>,
    l_star: Number,
}

impl Ocb {
    pub fn new(key: &[u8], bits: usize, rounds: usize) -> Self {
        let keys = falcon::round_keys(key, bits, rounds);
        let l_star = to_number(&falcon::encrypt(&keys, &[0; 32]));
        Self { keys, l_star }
    }

    fn encrypt(&self, block: Number) -> Number {
        to_number(&falcon::encrypt(&self.keys, &to_bytes(block)))
    }

    fn l_dollar(&self) -> Number {
        double(self.l_star)
    }

    /// What block `i`, counted from 1, adds to the offset.
    fn step(&self, i: usize) -> Number {
        (0..=i.trailing_zeros()).fold(self.l_dollar(), |l, _| double(l))
    }

    fn hash(&self, header: &[u8]) -> Number {
        let (blocks, part) = header.as_chunks::<32>();
        let (mut offset, mut sum) = ([0; 2], [0; 2]);
        for (i, block) in (1..).zip(blocks) {
            offset = xor(offset, self.step(i));
            sum = xor(sum, self.encrypt(xor(to_number(block), offset)));
        }
        if !part.is_empty() {
            offset = xor(offset, self.l_star);
            sum = xor(sum, self.encrypt(xor(padded(part), offset)));
        }
        sum
    }

    fn first_offset(&self, nonce: &[u8]) -> Number {
        // The tag's length in bits, zeros, a one, and the nonce without its last byte.
        let start = [&[128, 0, 0, 0, 0, 0, 0, 1], &nonce[..23], &[0]].concat();
        let top = self.encrypt(to_number(&start));
        let mut stretch = (top, xor(top, shift(top, [0; 2])));
        for _ in 0..nonce[23] {
            stretch = (shift(stretch.0, stretch.1), shift(stretch.1, [0; 2]));
        }
        stretch.0
    }

    /// The ciphertext, then the tag.
    pub fn seal(&self, nonce: &[u8], header: &[u8], plain: &[u8]) -> Vec<u8> {
        let (blocks, part) = plain.as_chunks::<32>();
        let (mut offset, mut checksum, mut sealed) = (self.first_offset(nonce), [0; 2], Vec::new());
        for (i, block) in (1..).zip(blocks) {
            let block = to_number(block);
            offset = xor(offset, self.step(i));
            checksum = xor(checksum, block);
            sealed.extend(to_bytes(xor(self.encrypt(xor(block, offset)), offset)));
        }
        if !part.is_empty() {
            offset = xor(offset, self.l_star);
            checksum = xor(checksum, padded(part));
            sealed.extend(&to_bytes(xor(padded(part), self.encrypt(offset)))[..part.len()]);
        }
        let tag = self.encrypt(xor(xor(checksum, offset), self.l_dollar()));
        sealed.extend(&to_bytes(xor(tag, self.hash(header)))[..16]);
        sealed
    }
}

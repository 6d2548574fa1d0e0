//! Differences between two states, in the form that a round key leaves unchanged.

use crate::attack::words::Words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// In W0 and W2, which have their keys XORed in.
    pub xor: [u64; 2],
    /// In W1 and W3, which have their keys added: the second state's minus the first's.
    pub modular: [u64; 2],
}

impl Difference {
    pub fn between(first: Words, second: Words) -> Self {
        Self {
            xor: [0, 2].map(|i| first[i] ^ second[i]),
            modular: [1, 3].map(|i| second[i].wrapping_sub(first[i])),
        }
    }

    /// The second state of the pair.
    pub fn partner(&self, [w0, w1, w2, w3]: Words) -> Words {
        let ([d0, d2], [d1, d3]) = (self.xor, self.modular);
        [w0 ^ d0, w1.wrapping_add(d1), w2 ^ d2, w3.wrapping_add(d3)]
    }
}

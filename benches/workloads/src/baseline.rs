//! The baseline: the paper's method written plainly, eight tables and one block at a time.
//! Every FALCON ratio is to this, so it stays untuned.

#[allow(dead_code)]
#[path = "../../../tests/falcon/reference.rs"]
mod reference;

use falcon_cipher::Falcon256;
use falcon_cipher::cipher::BlockCipherEncrypt;

pub struct Baseline {
    tables: &'static [[u64; 256]; 8],
    keys: [[u64; 4]; 17],
}

impl Baseline {
    pub fn new(key: &[u8; 32]) -> Self {
        let baseline = Self {
            tables: &reference::TERMS,
            keys: reference::round_keys(key, 256, 16).try_into().unwrap(),
        };
        let (mut ours, mut crates) = ([1; 32], [1; 32].into());
        baseline.encrypt_block(&mut ours);
        Falcon256::new(key.into()).encrypt_block(&mut crates);
        assert_eq!(ours, crates.0, "the baseline is not FALCON");
        baseline
    }

    fn f(&self, x: u64) -> u64 {
        (0..8).fold(0, |z, j| z ^ self.tables[j][(x >> (8 * j)) as usize & 0xff])
    }

    pub fn encrypt_block(&self, block: &mut [u8; 32]) {
        let apply_key = |w: [u64; 4], k: &[u64; 4]| {
            [
                w[0] ^ k[0],
                w[1].wrapping_add(k[1]),
                w[2] ^ k[2],
                w[3].wrapping_add(k[3]),
            ]
        };
        let words = block.as_chunks_mut().0;
        let mut w = apply_key(
            std::array::from_fn(|i| u64::from_le_bytes(words[i])),
            &self.keys[0],
        );
        for key in &self.keys[1..] {
            let (z0, z1) = (self.f(w[0]), self.f(w[2]));
            let a = (w[1].rotate_left(8) ^ z0).wrapping_add(z1);
            let c = (w[3].rotate_left(11) ^ z1).wrapping_add(z0);
            w = apply_key(
                [a, a.rotate_left(29) ^ w[0], c, c.rotate_left(15) ^ w[2]],
                key,
            );
        }
        words.copy_from_slice(&w.map(u64::to_le_bytes));
    }
}

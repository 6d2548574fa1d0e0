//! The baseline: the paper's method written plainly, eight tables and one block at a time.
//! Every FALCON ratio is to this, so it stays untuned.

#[allow(dead_code)]
#[path = "../../../tests/falcon/reference.rs"]
mod reference;

use crate::calls::{KEY, keyed, one_block};
use falcon_cipher::cipher::BlockCipherEncrypt;
use falcon_cipher::{Falcon256, Falcon256Vartime};
use harness::timing::speeds;
use harness::{KIB, Work, print_line};
use std::time::Duration;

pub fn baseline() -> Work {
    let baseline = Baseline::new(&KEY);
    Work::on_buffer(16 * KIB, move |data| {
        for block in data.as_chunks_mut().0 {
            baseline.encrypt_block(block);
        }
    })
}

/// Prints the baseline's speed, and a warning if the compiler has spoiled it.
///
/// `Falcon256Vartime` uses the same method on one block, so a sound baseline is level with it.
pub fn print_cross_check() {
    /// Noise stays above this, and vectorised lookups fall to about 0.75.
    const LEAST_RATIO: f64 = 0.9;

    let vartime = &mut one_block(keyed::<Falcon256Vartime>(&KEY));
    let [speed, vartime] = speeds([&mut baseline(), vartime], Duration::from_millis(300));
    let ratio = speed / vartime;
    print_line(&format!(
        "The baseline: {speed:.2} GB/s, or {ratio:.2} of `Falcon256Vartime` on one block."
    ));
    if ratio < LEAST_RATIO {
        print_line("\n**WARNING: the baseline has fallen behind, so ratios to it are too high.**");
    }
}

struct Baseline {
    tables: &'static [[u64; 256]; 8],
    keys: [[u64; 4]; 17],
}

impl Baseline {
    fn new(key: &[u8; 32]) -> Self {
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
        (0..8).fold(0, |z, j| {
            let entry = &self.tables[j][(x >> (8 * j)) as usize & 0xff];
            // Plain reads get vectorised, and then run a quarter slower than the designer's C.
            // SAFETY: a reference is valid and aligned.
            z ^ unsafe { std::ptr::read_volatile(entry) }
        })
    }

    fn encrypt_block(&self, block: &mut [u8; 32]) {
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

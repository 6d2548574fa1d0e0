//! The values of W0 and W2 for which F's two output differences are equal, and as light as can be.
//!
//! A round XORs one output into a word and adds the other, so equal differences can cancel, with a
//! chance of one half for each of their bits. The estimate leaves out all other inputs.

use crate::attack::random;
use crate::attack::words::Words;
use falcon_cipher::hazmat;
use fastrand::Rng;
use std::array::from_fn;

/// F on each value of the byte at `shift`. The other bytes do not affect differences of these.
pub fn outputs(shift: u32) -> [u64; 256] {
    from_fn(|byte| hazmat::f((byte as u64) << shift))
}

/// The differences among `outputs` that have the fewest bits.
pub fn lightest_differences(outputs: &[u64; 256]) -> Vec<u64> {
    // The matrix is linear and the S-box is a permutation, so one output meets every difference.
    let mut differences: Vec<_> = outputs[1..].iter().map(|z| z ^ outputs[0]).collect();
    let fewest = differences.iter().map(|z| z.count_ones()).min();
    differences.retain(|z| Some(z.count_ones()) == fewest);
    differences
}

/// A set of values of W0 and W2, in which the bits of `mask` are forced and the others are free.
pub struct Inputs {
    mask: u64,
    pub forced: Vec<[u64; 2]>,
}

impl Inputs {
    /// The inputs to use when W0 and W2 have these XOR differences.
    pub fn new(differences: [u64; 2]) -> Result<Self, &'static str> {
        let active = differences[0] | differences[1];
        if active == 0 {
            let forced = vec![[0, 0]];
            return Ok(Self { mask: 0, forced });
        }
        let shift = active.trailing_zeros() / 8 * 8;
        let mask = 0xff << shift;
        if active & !mask != 0 || differences.contains(&0) {
            return Err("W0 and W2 must both be equal, or both differ in the same single byte");
        }

        let outputs = outputs(shift);
        let mut forced = Vec::new();
        for lightest in lightest_differences(&outputs) {
            let [for_w0, for_w2] = differences.map(|difference| {
                let partner = |byte| byte ^ (difference >> shift) as usize;
                let bytes = (0..256).filter(|&x| outputs[x] ^ outputs[partner(x)] == lightest);
                Vec::from_iter(bytes.map(|byte| (byte as u64) << shift))
            });
            for w0 in for_w0 {
                forced.extend(for_w2.iter().map(|&w2| [w0, w2]));
            }
        }
        if forced.is_empty() {
            return Err("F cannot give W0 and W2 the same lightest difference");
        }
        Ok(Self { mask, forced })
    }

    /// The chance that a random state is in the set.
    pub fn share(&self) -> f64 {
        self.forced.len() as f64 / f64::from(1 << (2 * self.mask.count_ones()))
    }

    /// A random state of the set.
    pub fn draw(&self, rng: &mut Rng) -> Words {
        let [w0, w1, w2, w3] = random::words(rng);
        let [byte0, byte2] = self.forced[rng.usize(..self.forced.len())];
        [w0 & !self.mask | byte0, w1, w2 & !self.mask | byte2, w3]
    }
}

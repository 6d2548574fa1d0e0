//! A check on the estimate that uses none of its algebra: random pairs go through the real round.

use crate::attack::words::{to_block, to_words};
use crate::difference::Difference;
use crate::trail::Round;
use falcon_cipher::hazmat;
use fastrand::Rng;
use std::iter::zip;

/// With fewer expected hits than this, a count says too little.
const FEWEST_HITS: f64 = 50.0;

/// Tries `tries` pairs from the round's `inputs` for each sample, and counts those that get the
/// wanted difference in W0, in W2, and in both.
pub fn count_hits(round: &Round, samples: &[Difference], tries: usize, rng: &mut Rng) -> [u32; 3] {
    let mut hits = [0; 3];
    let mut pairs = vec![Default::default(); tries];
    for sample in samples {
        pairs.fill_with(|| {
            let first = round.inputs.draw(rng);
            [to_block(first), to_block(sample.partner(first))]
        });
        // The states are uniform already, so the keys may be zero.
        hazmat::encrypt_blocks(&[[0; 4]; 2], pairs.as_flattened_mut());
        for [first, second] in &pairs {
            let found = Difference::between(to_words(first), to_words(second)).xor;
            let [left, right] = [0, 1].map(|side| found[side] == round.after[side]);
            for (count, hit) in zip(&mut hits, [left, right, left && right]) {
                *count += u32::from(hit);
            }
        }
    }
    hits
}

/// Whether a count fits its estimate, or `None` if both are too small to tell.
pub fn agrees(hits: u32, expected: f64) -> Option<bool> {
    let hits = f64::from(hits);
    // Five standard deviations of the count, and a tenth for the estimate's own noise.
    let tolerance = 5.0 * expected.sqrt() + expected / 10.0;
    (hits.max(expected) >= FEWEST_HITS).then(|| (hits - expected).abs() <= tolerance)
}

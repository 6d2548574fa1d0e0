//! The probability of one round of a trail, given the rounds before it.
//!
//! Independent round keys make the state before each round uniform, so only the pair's difference
//! carries over. A trail does not fix its part in W1 and W3, so samples stand for its distribution.

use crate::attack::words::Words;
use crate::branch::Branch;
use crate::difference::Difference;
use crate::trail::Round;
use falcon_cipher::hazmat;
use fastrand::Rng;
use std::iter::zip;

/// The chances of the wanted difference in W0, in W2, and in both, among a round's `inputs`.
pub type Chances = [f64; 3];

pub struct Estimate {
    pub chances: Chances,
    /// Minus the binary logarithm of the round's probability.
    pub weight: f64,
    /// The differences of pairs that followed the round, as many as entered it.
    pub samples: Vec<Difference>,
}

/// Gives `None` if no sample can follow the round.
pub fn estimate(round: &Round, samples: &[Difference], rng: &mut Rng) -> Option<Estimate> {
    let mut totals = [0.0; 3];
    // Each has the running total of the chances, for drawing in proportion to them.
    let mut survivors = Vec::new();
    for sample in samples {
        let state @ [w0, _, w2, _] = round.inputs.draw(rng);
        let solutions = branches(state, sample, round.after).map(|branch| branch.solve(rng));
        // With W0 and W2 fixed, one branch depends only on W1 and the other only on W3.
        let [left, right] = solutions.map(|found| found.map_or(0.0, |(chance, _)| chance));
        for (total, chance) in zip(&mut totals, [left, right, left * right]) {
            *total += chance;
        }
        if let [Some((_, w1)), Some((_, w3))] = solutions {
            let first = [w0, w1, w2, w3];
            let [first, second] = [first, sample.partner(first)].map(hazmat::mix_words);
            survivors.push((totals[2], Difference::between(first, second)));
        }
    }

    let &(total, _) = survivors.last()?;
    let resample = |_| {
        let point = rng.f64() * total;
        survivors[survivors.partition_point(|&(so_far, _)| so_far < point)].1
    };
    let chances = totals.map(|total| total / samples.len() as f64);
    Some(Estimate {
        chances,
        weight: (round.inputs.share() * chances[2]).recip().log2(),
        samples: samples.iter().map(resample).collect(),
    })
}

/// How the new W0 depends on W1, and the new W2 on W3, given the rest of `state`.
fn branches(state: Words, difference: &Difference, wanted: [u64; 2]) -> [Branch; 2] {
    let pair = [state, difference.partner(state)];
    let outputs = [0, 2].map(|word| pair.map(|state| hazmat::f(state[word])));
    [(0, 8), (1, 11)].map(|(side, rotation)| Branch {
        rotation,
        difference: difference.modular[side],
        xored: outputs[side],
        added: outputs[1 - side],
        wanted: wanted[side],
    })
}

//! F's light differences, and the estimate of a trail.

use crate::branch::Branch;
use crate::estimate::estimate;
use crate::inputs::{Inputs, lightest_differences, outputs};
use crate::sampling::{agrees, count_hits};
use crate::trail::{EIGHT_ROUNDS, Trail};
use falcon_cipher::hazmat;
use fastrand::Rng;

#[test]
fn one_active_byte_gives_five_differences_of_15_bits_and_none_lighter() {
    for shift in (0..64).step_by(8) {
        let outputs = outputs(shift);
        let pairs = (0..256).flat_map(|a| (0..a).map(move |b| outputs[a] ^ outputs[b]));
        let light: Vec<_> = pairs.filter(|z| z.count_ones() < 18).collect();
        let lightest = lightest_differences(&outputs);
        assert_eq!((lightest.len(), light.len()), (5, 5 * 128));
        for difference in lightest {
            assert_eq!(difference.count_ones(), 15);
            assert_eq!(light.iter().filter(|&&z| z == difference).count(), 128);
        }
    }
}

#[test]
fn forced_inputs_give_both_outputs_the_same_15_bits() {
    let rng = &mut Rng::with_seed(0);
    let mut counts = Vec::new();
    let rounds = Trail::parse(EIGHT_ROUNDS).unwrap().rounds;
    for round in rounds.iter().filter(|round| round.before != [0, 0]) {
        counts.push(round.inputs.share() * 65536.0);
        for _ in 0..20 {
            let [w0, _, w2, _] = round.inputs.draw(rng);
            let z0 = hazmat::f(w0) ^ hazmat::f(w0 ^ round.before[0]);
            let z1 = hazmat::f(w2) ^ hazmat::f(w2 ^ round.before[1]);
            assert_eq!((z0, z0.count_ones()), (z1, 15));
        }
    }
    assert_eq!(counts, [4.0, 8.0, 8.0, 8.0]);
    assert_eq!(Inputs::new([0, 0]).unwrap().share(), 1.0);
}

fn sums_differ_by(branch: &Branch, word: u64) -> u64 {
    let words = [word, word.wrapping_add(branch.difference)];
    let sum = |i: usize| {
        (words[i].rotate_left(branch.rotation) ^ branch.xored[i]).wrapping_add(branch.added[i])
    };
    sum(0) ^ sum(1)
}

#[test]
fn equal_differences_cancel_at_one_half_for_each_bit_below_the_top() {
    let rng = &mut Rng::with_seed(0);
    for (light, weight) in [(0x070b_0806_0504_0301, 15), (1 << 63 | 0b101, 2)] {
        let [xored, added] = [rng.u64(..), rng.u64(..)].map(|z| [z, z ^ light]);
        let branch = Branch {
            rotation: 8,
            difference: 0,
            xored,
            added,
            wanted: 0,
        };
        let (chance, word) = branch.solve(rng).unwrap();
        assert_eq!(chance, 1.0 / f64::from(1 << weight));
        assert_eq!(sums_differ_by(&branch, word), 0);
    }
}

/// The differences straddle the top of the word, and the point at which the rotation cuts it.
#[test]
fn a_branch_counts_and_draws_as_plain_sampling_does() {
    const TRIES: u32 = 10_000;
    let rng = &mut Rng::with_seed(0);
    for difference in [1, 1 << 52, 3 << 62, u64::MAX, (1u64 << 52).wrapping_neg()] {
        let mut branch = Branch {
            rotation: 11,
            difference,
            xored: [rng.u64(..); 2],
            added: [rng.u64(..); 2],
            wanted: 0,
        };
        assert_eq!(branch.solve(rng), None);

        let words = Vec::from_iter((0..TRIES).map(|_| rng.u64(..)));
        for &example in &words[..4] {
            branch.wanted = sums_differ_by(&branch, example);
            let succeeds = |word| sums_differ_by(&branch, word) == branch.wanted;
            let (chance, word) = branch.solve(rng).unwrap();
            assert!(succeeds(word));
            let hits = words.iter().filter(|&&word| succeeds(word)).count();
            let expected = chance * f64::from(TRIES);
            assert!((hits as f64 - expected).abs() < 1.0 + 5.0 * expected.sqrt());
        }
    }
}

#[test]
fn the_eight_round_trail_weighs_about_209() {
    let rng = &mut Rng::with_seed(0);
    let trail = Trail::parse(EIGHT_ROUNDS).unwrap();
    let mut samples = vec![trail.plaintexts; 128];
    let mut total = 0.0;
    for round in &trail.rounds {
        let estimate = estimate(round, &samples, rng).unwrap();
        assert!(estimate.samples.iter().all(|s| s.xor == round.after));
        total += estimate.weight;
        samples = estimate.samples;
    }
    // So few samples leave a few bits of noise.
    assert!((205.0..213.0).contains(&total), "{total}");
    assert_eq!(trail.rounds[7].random_weight(), 254);
}

#[test]
fn plain_sampling_accepts_a_right_estimate_and_refuses_a_wrong_one() {
    let rng = &mut Rng::with_seed(0);
    let trail = Trail::parse(EIGHT_ROUNDS).unwrap();
    let (round, samples) = (&trail.rounds[0], [trail.plaintexts; 128]);
    let chances = estimate(round, &samples, rng).unwrap().chances;
    for (hits, chance) in std::iter::zip(count_hits(round, &samples, 16, rng), chances) {
        let expected = chance * 128.0 * 16.0;
        assert_eq!(agrees(hits, expected), Some(true));
        assert_eq!(agrees(hits, 2.0 * expected), Some(false));
    }
    assert_eq!(agrees(0, 0.01), None);
}

#[test]
fn an_impossible_round_has_no_estimate() {
    let trail = Trail::parse("0,100,0,40 0,0").unwrap();
    let samples = [trail.plaintexts; 8];
    assert!(estimate(&trail.rounds[0], &samples, &mut Rng::with_seed(0)).is_none());
}

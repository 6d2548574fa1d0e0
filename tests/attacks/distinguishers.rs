//! T, and the attacks on two to four rounds that use it.

use crate::attack::legs::legs;
use crate::attack::random;
use crate::attack::words::{Words, parity, t, to_block, to_words};
use crate::score::{ROW_PAIRS, STRIP_COLUMNS, THRESHOLD, scores};
use falcon_cipher::hazmat;
use fastrand::Rng;

fn encrypt(keys: &[Words], words: Words) -> Words {
    let mut blocks = [to_block(words)];
    hazmat::encrypt_blocks(keys, &mut blocks);
    to_words(&blocks[0])
}

#[test]
fn t_sees_through_two_rounds() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..100 {
        let [state, first, second] = [(); 3].map(|()| random::words(rng));
        let seen = parity(state, &[(1, 56), (3, 53)]);
        let key_bits = parity(first, &[(0, 0), (2, 0)]) ^ t(second);
        assert_eq!(t(encrypt(&[[0; 4], first, second], state)), seen ^ key_bits);
    }
}

/// Whether the XOR of T over `plaintexts` is zero under each of 40 keys.
fn t_is_balanced(rounds: usize, plaintexts: fn(Words, Words) -> Vec<Words>) -> bool {
    let rng = &mut Rng::with_seed(0);
    (0..40).all(|_| {
        let keys = &random::round_keys(rng)[..=rounds];
        let plaintexts = plaintexts(random::words(rng), random::words(rng));
        let bits = plaintexts.into_iter().map(|words| t(encrypt(keys, words)));
        bits.sum::<u64>() % 2 == 0
    })
}

#[test]
fn two_plaintexts_that_share_w1_and_w3_reach_two_rounds() {
    let pair = |a: Words, b: Words| vec![a, [b[0], a[1], b[2], a[3]]];
    assert!(t_is_balanced(2, pair));
    assert!(!t_is_balanced(3, pair));
}

#[test]
fn four_plaintexts_that_share_w0_and_w2_reach_three_rounds() {
    let square = |a: Words, b: Words| {
        let corners = [(a, a), (a, b), (b, a), (b, b)];
        Vec::from(corners.map(|(left, right)| [a[0], left[1], a[2], right[3]]))
    };
    assert!(t_is_balanced(3, square));
    assert!(!t_is_balanced(4, square));
}

#[test]
fn legs_join_into_the_whole_cipher() {
    let rng = &mut Rng::with_seed(0);
    let (keys, plaintext) = (random::round_keys(rng), random::words(rng));
    let legs = legs(&keys[..], &[1, 4, 16]);
    let by_legs = legs
        .iter()
        .fold(plaintext, |state, leg| encrypt(leg, state));
    assert_eq!(by_legs, encrypt(&keys[..=16], plaintext));
}

#[test]
fn the_score_tells_four_rounds_from_five() {
    let rng = &mut Rng::with_seed(0);
    for strips in [1, 1, 1, 2] {
        let scores = scores(&[3, 4, 5], strips, rng, || ());
        // After three rounds, any two rows agree in every column or in none.
        let highest = ROW_PAIRS as u64 * strips * STRIP_COLUMNS;
        assert_eq!(scores[0], highest as f64);
        assert!(scores[1] > THRESHOLD && scores[2] < THRESHOLD, "{scores:?}");
    }
}

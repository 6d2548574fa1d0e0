//! The statistic that tells four rounds from a random permutation.
//!
//! The plaintexts form a grid: a row fixes bits 52 to 55 of W1, and a column fixes W3. After four
//! rounds, T shows two bits of the state after the second. The rows' bits rotate to the top of W0,
//! where carries fall off, so in that round the rows differ in one byte of one input of F. Two rows
//! then have a fixed difference out of F in every column, and their T are correlated.

use crate::attack::legs::legs;
use crate::attack::random;
use crate::attack::words::{Block, Words, t, to_block, to_words};
use falcon_cipher::hazmat;
use fastrand::Rng;
use std::array::from_fn;
use std::iter::zip;

pub const ROWS: usize = 16;
const LOWEST_ROW_BIT: u32 = 52;

/// The grid is encrypted in strips of this many columns, so a row's T fill one word.
pub const STRIP_COLUMNS: u64 = u64::BITS as u64;

/// In a random permutation, each pair of rows adds 1 to the score on average.
pub const ROW_PAIRS: usize = ROWS * (ROWS - 1) / 2;

/// Four standard deviations over that mean, as each pair adds a variance of about 2.
pub const THRESHOLD: f64 = 182.0;

type Strip = [[Block; STRIP_COLUMNS as usize]; ROWS];

fn random_strip([w0, w1, w2, _]: Words, rng: &mut Rng) -> Strip {
    let columns = from_fn(|_| rng.u64(..));
    from_fn(|row| columns.map(|w3| to_block([w0, w1 ^ (row as u64) << LOWEST_ROW_BIT, w2, w3])))
}

/// For each pair of rows, the columns in which their T differ.
#[derive(Clone)]
struct Distances([u64; ROW_PAIRS]);

impl Distances {
    fn add(&mut self, strip: &Strip) {
        let append_t = |string: u64, block| string << 1 | t(to_words(block));
        let strings = strip.each_ref().map(|row| row.iter().fold(0, append_t));
        let pairs = (0..ROWS).flat_map(|a| (0..a).map(move |b| strings[a] ^ strings[b]));
        for (distance, unequal) in zip(&mut self.0, pairs) {
            *distance += u64::from(unequal.count_ones());
        }
    }

    fn score(&self, columns: f64) -> f64 {
        let excess_agreements = self.0.iter().map(|&d| columns - 2.0 * d as f64);
        excess_agreements.map(|n| n * n / columns).sum()
    }
}

/// The score after each of `rounds`, of one random grid under one random key.
pub fn scores(rounds: &[usize], strips: u64, rng: &mut Rng, on_strip: impl Fn()) -> Vec<f64> {
    let legs = legs(&random::round_keys(rng)[..], rounds);
    let fixed = random::words(rng);
    let mut distances = vec![Distances([0; ROW_PAIRS]); rounds.len()];
    for _ in 0..strips {
        let mut strip = random_strip(fixed, rng);
        for (distances, keys) in zip(&mut distances, &legs) {
            hazmat::encrypt_blocks(keys, strip.as_flattened_mut());
            distances.add(&strip);
        }
        on_strip();
    }
    let columns = (strips * STRIP_COLUMNS) as f64;
    distances.iter().map(|d| d.score(columns)).collect()
}

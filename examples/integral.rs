//! Searches for integral distinguishers of FALCON, round by round.
//!
//! ```text
//! cargo run --release --example integral [BITS [CUBE]]
//! ```
//!
//! A cube is a set of blocks in which `BITS` bits (16 by default) take every value, while the other
//! bits are fixed. An output bit is balanced if its XOR over the cube is zero under every key. A
//! random permutation has no such bit, so each one tells those rounds apart from random. So does a
//! balanced XOR of two bits, and two such pairs reach one round further than any single bit.
//!
//! The cube `W1:48` is a run of bits that starts at bit 48 of W1, and `W1:56+W3:56` has half of its
//! bits in each of two words. Without `CUBE`, all such runs that start at a byte are searched. Each
//! further bit doubles the time. The variable `SEED` chooses other keys.
//!
//! Finding nothing at some number of rounds proves nothing about their strength.

mod attack;
mod common;

use attack::legs::legs;
use attack::words::{Block, PAIRS, Words, parity, to_block, to_words, xor};
use attack::{arguments, random};
use common::{Result, exit_status, percent_bar};
use falcon_cipher::hazmat;
use fastrand::Rng;
use indicatif::ProgressBar;
use std::array::from_fn;
use std::iter::zip;
use std::ops::RangeInclusive;
use std::process::ExitCode;

/// The round counts to examine. The last is the full cipher, as a control.
const ROUNDS: [usize; 7] = [1, 2, 3, 4, 5, 6, 16];

/// A random bit stays zero under this many keys once in 2^40 tries. A search makes under 2^17.
const KEYS: u64 = 40;

const CUBE_BITS: RangeInclusive<usize> = 1..=40;

/// A batch of 2^9 blocks stays in the first-level cache through all of its rounds.
const BATCH_BITS: usize = 9;

struct Cube {
    name: String,
    /// The bits that vary, counted from the lowest of W0 to the highest of W3.
    bits: Vec<usize>,
}

impl Cube {
    /// The runs within one word, then the pairs of runs in W1 and W3, which skip the first F.
    fn all(size: usize) -> Vec<Self> {
        // The top of a word is always tried, because there the key's carries fall off.
        let starts = |len| (0..64 - len).step_by(8).chain([64 - len]);
        let run = |word: usize, start: usize, len: usize| Self {
            name: format!("W{word}:{start}"),
            bits: (64 * word + start..).take(len).collect(),
        };
        let singles = (0..4).flat_map(|word| starts(size).map(move |start| run(word, start, size)));
        let half = size.div_ceil(2);
        let pairs = starts(half).filter(|_| size > 1).map(|start| {
            let (first, second) = (run(1, start, half), run(3, start, size - half));
            Self {
                name: format!("{}+{}", first.name, second.name),
                bits: [first.bits, second.bits].concat(),
            }
        });
        singles.chain(pairs).collect()
    }

    /// The XOR of the outputs after each of `rounds`, under a random key and random fixed bits.
    fn sums(&self, rounds: &[usize], rng: &mut Rng, progress: &ProgressBar) -> Vec<Words> {
        let legs = legs(&random::round_keys(rng)[..], rounds);

        let (inner, outer) = self.bits.split_at(self.bits.len().min(BATCH_BITS));
        let first_batch: Vec<_> = corners(inner, random::words(rng)).collect();
        let mut batch = vec![Block::default(); first_batch.len()];
        let mut sums = vec![[0; 4]; rounds.len()];
        for corner in corners(outer, [0; 4]) {
            for (block, first) in zip(&mut batch, &first_batch) {
                *block = to_block(xor(corner, *first));
            }
            for (sum, keys) in zip(&mut sums, &legs) {
                hazmat::encrypt_blocks(keys, &mut batch);
                *sum = batch.iter().map(to_words).fold(*sum, xor);
            }
            progress.inc(batch.len() as u64);
        }
        sums
    }

    /// What is balanced after each of [`ROUNDS`], up to the last at which anything is.
    fn search(&self, rng: &mut Rng, progress: &ProgressBar) -> Vec<Balanced> {
        let mut found = vec![Balanced::EVERYTHING; ROUNDS.len()];
        for _ in 0..KEYS {
            let sums = self.sums(&ROUNDS[..found.len()], rng, progress);
            for (balanced, sum) in zip(&mut found, sums) {
                balanced.keep_zeros_of(sum);
            }
            // About ten keys rule out the sound rounds, and the other keys need not run them.
            while found.pop_if(|balanced| balanced.count() == 0).is_some() {}
        }
        found
    }
}

/// Every block that equals `fixed` outside `bits`.
fn corners(bits: &[usize], fixed: Words) -> impl Iterator<Item = Words> {
    (0..1u64 << bits.len()).map(move |number| {
        let mut words = fixed;
        for (i, bit) in bits.iter().enumerate() {
            words[bit / 64] ^= (number >> i & 1) << (bit % 64);
        }
        words
    })
}

/// The output bits, and the [`PAIRS`], whose XOR has been zero under every key so far.
#[derive(Clone, Copy)]
struct Balanced {
    bits: Words,
    pairs: [bool; 2],
}

impl Balanced {
    const EVERYTHING: Self = Self {
        bits: [u64::MAX; 4],
        pairs: [true; 2],
    };

    fn keep_zeros_of(&mut self, sum: Words) {
        self.bits = from_fn(|i| self.bits[i] & !sum[i]);
        for (balanced, pair) in zip(&mut self.pairs, PAIRS) {
            *balanced &= parity(sum, &pair) == 0;
        }
    }

    fn counts(&self) -> [u32; 2] {
        let bits = self.bits.map(u64::count_ones).iter().sum();
        [bits, self.pairs.map(u32::from).iter().sum()]
    }

    fn count(&self) -> u32 {
        self.counts().iter().sum()
    }

    fn describe(&self) -> String {
        let masks = self.bits.iter().enumerate().filter(|(_, mask)| **mask != 0);
        let masks = masks.map(|(word, mask)| format!("W{word} & {mask:#x}"));
        let pairs = zip(self.pairs, PAIRS).filter(|(balanced, _)| *balanced);
        let pairs = pairs.map(|(_, [(a, i), (b, j)])| format!("W{a}[{i}] ^ W{b}[{j}]"));
        masks.chain(pairs).collect::<Vec<_>>().join(", ")
    }
}

fn chosen_cubes() -> Result<Vec<Cube>> {
    let mut arguments = arguments::all();
    let (size, name, None) = (arguments.next(), arguments.next(), arguments.next()) else {
        return Err("usage: integral [BITS [CUBE]]".into());
    };
    let size = arguments::number("BITS", size, CUBE_BITS, 16)?;

    let mut cubes = Cube::all(size);
    let Some(name) = name else { return Ok(cubes) };
    let names: Vec<_> = cubes.iter().map(|cube| cube.name.clone()).collect();
    cubes.retain(|cube| cube.name.eq_ignore_ascii_case(&name));
    if cubes.is_empty() {
        return Err(format!("CUBE must be one of {}", names.join(", ")).into());
    }
    Ok(cubes)
}

fn print_row(label: &str, cells: [String; ROUNDS.len()]) {
    let cells = cells.map(|cell| format!("{cell:>7}")).concat();
    println!("{label:<12}{cells}");
}

fn run() -> Result {
    let cubes = chosen_cubes()?;
    let mut rng = arguments::seeded_rng()?;
    let size = cubes[0].bits.len();
    println!("Balanced bits + balanced pairs, for cubes of {size} bits under {KEYS} keys\n");
    print_row("Rounds", ROUNDS.map(|rounds| rounds.to_string()));

    let blocks = (cubes.len() as u64 * KEYS) << size;
    let progress = percent_bar(blocks);
    let mut results = Vec::new();
    for cube in &cubes {
        let found = cube.search(&mut rng, &progress);
        let cells = from_fn(|i| match found.get(i).map(Balanced::counts) {
            Some([bits, pairs]) => format!("{bits}+{pairs}"),
            None => "-".into(),
        });
        progress.suspend(|| print_row(&cube.name, cells));
        results.push(found);
    }
    drop(progress);

    let depth = results.iter().map(Vec::len).max().unwrap_or(0);
    let Some(deepest) = depth.checked_sub(1) else {
        println!("\nNothing was balanced.");
        return Ok(());
    };
    println!("\nStill balanced after round {}:", ROUNDS[deepest]);
    for (cube, found) in zip(&cubes, &results) {
        if let Some(balanced) = found.get(deepest) {
            println!("{:<14}{}", cube.name, balanced.describe());
        }
    }
    if depth == ROUNDS.len() {
        return Err("the control failed: the full cipher has balanced bits".into());
    }
    println!("\nThe control passed: the full cipher had nothing balanced.");
    Ok(())
}

fn main() -> ExitCode {
    exit_status(run())
}

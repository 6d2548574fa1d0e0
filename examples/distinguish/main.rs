//! Tells four rounds of FALCON from a random permutation, and tries the same on other counts.
//!
//! ```text
//! cargo run --release --example distinguish [BITS [KEYS]]
//! ```
//!
//! Under each of `KEYS` random keys (10,000 by default), it scores 2^`BITS` chosen plaintexts (2^10
//! by default). The variable `SEED` chooses other keys. `score.rs` explains the attack.

#[path = "../attack/mod.rs"]
mod attack;
#[path = "../common/mod.rs"]
mod common;
mod score;

use attack::arguments;
use common::{Result, exit_status, percent_bar};
use score::{ROW_PAIRS, ROWS, STRIP_COLUMNS, THRESHOLD, scores};
use std::iter::zip;
use std::process::ExitCode;

/// The round counts to attack. The last is the full cipher, as a control.
const ROUNDS: [usize; 5] = [3, 4, 5, 6, 16];

const STRIP_BITS: u32 = (ROWS as u64 * STRIP_COLUMNS).ilog2();

#[derive(Clone, Copy, Default)]
struct Tally {
    successes: u32,
    total_score: f64,
}

fn run() -> Result {
    let mut arguments = arguments::all();
    let (bits, keys, None) = (arguments.next(), arguments.next(), arguments.next()) else {
        return Err("usage: distinguish [BITS [KEYS]]".into());
    };
    let bits = arguments::number("BITS", bits, STRIP_BITS..=40, STRIP_BITS)?;
    let keys = arguments::number("KEYS", keys, 1..=1_000_000_000u32, 10_000)?;
    let mut rng = arguments::seeded_rng()?;
    println!("2^{bits} chosen plaintexts under each of {keys} keys");
    println!("A random permutation scores {ROW_PAIRS} on average, and rarely over {THRESHOLD}.\n");

    let strips = 1 << (bits - STRIP_BITS);
    let progress = percent_bar(u64::from(keys) * strips);
    let mut tallies = [Tally::default(); ROUNDS.len()];
    for _ in 0..keys {
        let scores = scores(&ROUNDS, strips, &mut rng, || progress.inc(1));
        for (tally, score) in zip(&mut tallies, scores) {
            tally.successes += u32::from(score > THRESHOLD);
            tally.total_score += score;
        }
    }
    drop(progress);

    println!("Rounds  Keys over {THRESHOLD}    Share    Mean score");
    for (rounds, tally) in zip(ROUNDS, tallies) {
        let percent = 100.0 * f64::from(tally.successes) / f64::from(keys);
        let mean = tally.total_score / f64::from(keys);
        println!("{rounds:6}{:15}{percent:8.2}%{mean:14.1}", tally.successes);
    }

    // Chance passes the threshold under about one key in 2,000.
    let [.., control] = tallies;
    if control.successes > 3 + keys / 500 {
        return Err("the control failed: the full cipher did not look random".into());
    }
    println!("\nThe control passed: the full cipher looked random.");
    Ok(())
}

fn main() -> ExitCode {
    exit_status(run())
}

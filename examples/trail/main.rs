//! Estimates the probability of a differential trail through FALCON, round by round.
//!
//! ```text
//! cargo run --release --example trail [W0,W1,W2,W3 W0,W2...]
//! ```
//!
//! The first argument is the plaintexts' difference, and each of the others is the difference after
//! one more round. They are in hexadecimal: XORs in W0 and W2, and modulo 2^64 in W1 and W3. Before
//! each round, W0 and W2 must both be equal, or both differ in the same single byte. The default is
//! a trail of eight rounds. The variable `SEED` chooses other samples.
//!
//! A weight of w is a probability of 2^-w. It assumes independent round keys.

#[path = "../attack/mod.rs"]
mod attack;
mod branch;
#[path = "../common/mod.rs"]
mod common;
mod difference;
mod estimate;
mod inputs;
mod sampling;
mod trail;

use attack::arguments;
use common::{Result, exit_status, percent_bar};
use estimate::estimate;
use sampling::{agrees, count_hits};
use std::fmt::Display;
use std::iter::zip;
use std::process::ExitCode;
use trail::{EIGHT_ROUNDS, Trail};

const SAMPLES: usize = 1 << 16;

/// With 2^25 pairs in all, one word's chance of 2^-17 gives a few hundred hits.
const TRIES_PER_SAMPLE: usize = 1 << 9;
const PAIRS: usize = SAMPLES * TRIES_PER_SAMPLE;

fn chosen_trail() -> Result<Trail> {
    let arguments: Vec<_> = arguments::all().collect();
    if arguments.is_empty() {
        return Ok(Trail::parse(EIGHT_ROUNDS)?);
    }
    Ok(Trail::parse(&arguments.join(" "))?)
}

fn print_row([round, after, weight, total]: [impl Display; 4], checks: [impl Display; 3]) {
    let checks = checks.map(|check| format!("{check:>19}")).concat();
    println!("{round:>5}  {after:<28}{weight:>7}{total:>7}{checks}");
}

fn run() -> Result {
    let trail = chosen_trail()?;
    let mut rng = arguments::seeded_rng()?;
    println!(
        "On the right: hits/expected hits among {PAIRS} real pairs, F's active bytes forced\n"
    );
    let heading = ["Round", "W0,W2 after it", "Weight", "Total"];
    print_row(heading, ["W0", "W2", "Both"]);

    let progress = percent_bar(trail.rounds.len() as u64);
    progress.tick();
    let mut samples = vec![trail.plaintexts; SAMPLES];
    let mut total = 0.0;
    let mut verdicts = Vec::new();
    for (number, round) in (1..).zip(&trail.rounds) {
        let estimate = estimate(round, &samples, &mut rng)
            .ok_or_else(|| format!("none of {SAMPLES} samples can follow round {number}"))?;
        total += estimate.weight;

        let hits = count_hits(round, &samples, TRIES_PER_SAMPLE, &mut rng);
        let expected = estimate.chances.map(|chance| chance * PAIRS as f64);
        verdicts.extend(zip(hits, expected).filter_map(|(hits, expected)| agrees(hits, expected)));

        let cells = [
            number.to_string(),
            format!("{:x},{:x}", round.after[0], round.after[1]),
            format!("{:.1}", estimate.weight),
            format!("{total:.1}"),
        ];
        let checks = [0, 1, 2].map(|i| format!("{}/{:.0}", hits[i], expected[i]));
        progress.suspend(|| print_row(cells, checks));
        progress.inc(1);
        samples = estimate.samples;
    }
    drop(progress);

    let random = trail.rounds.last().ok_or("no rounds")?.random_weight();
    println!("\nThe estimate is 2^-{total:.1}. A random permutation gives 2^-{random}.");
    if verdicts.contains(&false) {
        return Err("the check failed: plain sampling disagrees with the estimate".into());
    }
    match verdicts.len() {
        0 => println!("Plain sampling had too few hits to check it."),
        count => println!("Plain sampling agreed in all {count} counts that had enough hits."),
    }
    Ok(())
}

fn main() -> ExitCode {
    exit_status(run())
}

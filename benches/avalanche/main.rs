//! Avalanche matrices: how often flipping each input bit flips each output bit.
//!
//! ```text
//! cargo run --release --package avalanche --features mystrium [SAMPLES]
//! ```
//!
//! This is Algorithm 15 of the Mystrium paper, on FALCON and, with the feature, on G512. It writes
//! `avalanche-falcon.svg` and `avalanche-g512.svg` to the current directory.

mod drawing;
mod matrix;

use drawing::{draw_map, draw_scale};
use falcon_cipher::Falcon256;
use falcon_cipher::cipher::{Array, BlockCipherEncrypt, KeyInit};
use matrix::{Transform, measure};
use plotters::prelude::*;
use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn falcon<const ROUNDS: usize>() -> Transform {
    Box::new(|states, rng| {
        let mut key = [0; 32];
        rng.fill(&mut key);
        Falcon256::<ROUNDS>::new((&key).into())
            .encrypt_blocks(Array::slice_as_chunks_mut(states).0);
    })
}

/// Bits count from the bottom of each word, as they do for FALCON.
#[cfg(feature = "mystrium")]
fn g512(rounds: usize) -> Transform {
    Box::new(move |states, _| {
        for state in states.as_chunks_mut::<4>().0.as_chunks_mut::<16>().0 {
            let words = state.map(u32::from_le_bytes);
            *state = falcon_cipher::mystrium::hazmat::g512(words, rounds).map(u32::to_le_bytes);
        }
    })
}

/// `rounds` holds the transform of 1 to 4 rounds.
fn study(name: &str, bits: usize, rounds: [Transform; 4], samples: u32) -> Result<()> {
    // Hoeffding's bound for each cell, summed over the cells.
    let noise = ((200 * bits * bits) as f64).ln() / (2.0 * f64::from(samples));
    println!(
        "{name}, {samples} samples. In 99 runs of 100, noise stays under {:.4}.",
        noise.sqrt()
    );

    let path = format!("avalanche-{}.svg", name.to_lowercase());
    let area = SVGBackend::new(&path, (1280, 1370)).into_drawing_area();
    area.fill(&WHITE)?;
    let (maps, scale) = area.split_vertically(1256);
    for ((count, transform), panel) in (1..).zip(&rounds).zip(maps.split_evenly((2, 2))) {
        let label = format!("{name}, {count} round{}", if count == 1 { "" } else { "s" });
        let matrix = measure(&label, transform, bits, samples);
        let deviations = matrix.probabilities.iter().map(|p| (p - 0.5).abs());
        let worst = deviations.fold(0.0, f64::max);
        let never = matrix.probabilities.iter().filter(|&&p| p == 0.0).count();
        println!(
            "  {label}: worst deviation from one half {worst:.4}; {never} pairs never flipped"
        );
        draw_map(
            &panel,
            &format!("{label}: worst deviation {worst:.3}"),
            &matrix,
        )?;
    }
    draw_scale(&scale)?;
    area.present()?;
    println!("Wrote {path}");
    Ok(())
}

fn run() -> Result<()> {
    let samples = std::env::args().nth(1).unwrap_or("20000".into());
    let samples: NonZeroU32 = samples
        .parse()
        .map_err(|_| format!("SAMPLES must be a positive number, not {samples:?}"))?;
    let rounds = [falcon::<1>(), falcon::<2>(), falcon::<3>(), falcon::<4>()];
    study("FALCON", 256, rounds, samples.get())?;
    #[cfg(feature = "mystrium")]
    study("G512", 512, [1, 2, 3, 4].map(g512), samples.get())?;
    Ok(())
}

fn main() -> ExitCode {
    let result = run().inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

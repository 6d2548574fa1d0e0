//! Avalanche matrices: how often flipping each input bit flips each output bit.
//!
//! ```text
//! cargo run --release --features mystrium --example avalanche [SAMPLES]
//! ```
//!
//! This is Algorithm 15 of the Mystrium paper, on FALCON and, with the feature, on G512. It writes
//! `avalanche-falcon.svg` and `avalanche-g512.svg` to the current directory.

use falcon_cipher::Falcon256;
use falcon_cipher::cipher::{Array, BlockCipherEncrypt, KeyInit};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Transforms states that lie end to end, all under one fresh key if it has a key.
type Transform = Box<dyn Fn(&mut [u8]) -> Result<()>>;

struct Matrix {
    bits: usize,
    /// Indexed by input bit times `bits`, plus output bit.
    probabilities: Vec<f64>,
}

fn falcon<const ROUNDS: usize>() -> Transform {
    Box::new(|states| {
        let mut key = [0; 32];
        getrandom::fill(&mut key)?;
        Falcon256::<ROUNDS>::new(&key.into()).encrypt_blocks(Array::slice_as_chunks_mut(states).0);
        Ok(())
    })
}

/// Bits count from the bottom of each word, as they do for FALCON.
#[cfg(feature = "mystrium")]
fn g512(rounds: usize) -> Transform {
    Box::new(move |states| {
        for state in states.as_chunks_mut::<4>().0.as_chunks_mut::<16>().0 {
            let words = state.map(u32::from_le_bytes);
            *state = falcon_cipher::mystrium::hazmat::g512(words, rounds).map(u32::to_le_bytes);
        }
        Ok(())
    })
}

fn measure(label: &str, transform: &Transform, bits: usize, samples: u32) -> Result<Matrix> {
    let bytes = bits / 8;
    let mut flips = vec![0u32; bits * bits];
    for sample in 0..samples {
        if sample % 256 == 0 {
            eprint!(
                "\r{label}: {:3.0}%",
                100.0 * f64::from(sample) / f64::from(samples)
            );
        }
        // A random state, then its neighbour across each bit.
        let mut state = vec![0; bytes];
        getrandom::fill(&mut state)?;
        let mut states = state.repeat(1 + bits);
        for bit in 0..bits {
            states[(1 + bit) * bytes + bit / 8] ^= 1 << (bit % 8);
        }
        transform(&mut states)?;

        let (centre, neighbours) = states.split_at(bytes);
        let differences = neighbours
            .iter()
            .zip(centre.iter().cycle())
            .map(|(a, b)| a ^ b);
        for (counts, difference) in flips.as_chunks_mut::<8>().0.iter_mut().zip(differences) {
            for (bit, count) in counts.iter_mut().enumerate() {
                *count += u32::from(u32::from(difference) & 1 << bit != 0);
            }
        }
    }
    eprint!("\r{:1$}\r", "", label.len() + 6);
    let probabilities = flips
        .iter()
        .map(|&n| f64::from(n) / f64::from(samples))
        .collect();
    Ok(Matrix {
        bits,
        probabilities,
    })
}

/// Blue for never, white for half of the time, red for always.
fn colour(probability: f64) -> RGBColor {
    let end = if probability < 0.5 {
        [5.0, 70.0, 150.0]
    } else {
        [170.0, 20.0, 30.0]
    };
    let [r, g, b] = end.map(|c| (255.0 + (c - 255.0) * 2.0 * (probability - 0.5).abs()) as u8);
    RGBColor(r, g, b)
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const FONT: (&str, u32) = ("sans-serif", 20);
const MAP_PIXELS: usize = 512;

fn draw_map(area: &Area<'_>, title: &str, matrix: &Matrix) -> Result<()> {
    let bits = matrix.bits;
    let ticks = || (0..bits).with_key_points((0..=4).map(|i| i * bits / 4).collect());
    let (width, height) = area.dim_in_pixel();
    area.draw_text(title, &("sans-serif", 26).into_text_style(area), (96, 20))?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(height - MAP_PIXELS as u32 - 60)
        .margin_right(width - MAP_PIXELS as u32 - 96)
        .margin_left(16)
        .x_label_area_size(60)
        .y_label_area_size(80)
        .build_cartesian_2d(ticks(), ticks())?;

    let pixels = (0..MAP_PIXELS * MAP_PIXELS).flat_map(|pixel| {
        let (x, y) = (pixel % MAP_PIXELS, MAP_PIXELS - 1 - pixel / MAP_PIXELS);
        let [input, output] = [x, y].map(|position| position * bits / MAP_PIXELS);
        // Steps of 2% are finer than the eye, and spare the file the sampling noise.
        let RGBColor(r, g, b) =
            colour((matrix.probabilities[input * bits + output] * 50.0).round() / 50.0);
        [r, g, b]
    });
    let size = (MAP_PIXELS as u32, MAP_PIXELS as u32);
    let map: BitMapElement<_> =
        BitMapElement::with_owned_buffer((0, bits), size, pixels.collect()).ok_or("bad size")?;
    chart.draw_series([map])?;
    chart.draw_series([Rectangle::new([(0, 0), (bits, bits)], BLACK)])?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh()
        .x_desc("Input bit")
        .y_desc("Output bit")
        .label_style(FONT)
        .draw()?;
    Ok(())
}

fn draw_scale(area: &Area<'_>) -> Result<()> {
    let mut chart = ChartBuilder::on(area)
        .margin(16)
        .margin_left(300)
        .margin_right(300)
        .x_label_area_size(56)
        .build_cartesian_2d(0.0..1.0, 0.0..1.0)?;
    let steps = (0..100).map(|i| f64::from(i) / 100.0);
    let band = |p| Rectangle::new([(p, 0.0), (p + 0.01, 1.0)], colour(p + 0.005).filled());
    chart.draw_series(steps.map(band))?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh()
        .x_desc("Probability that the output bit flips")
        .label_style(FONT)
        .draw()?;
    Ok(())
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
        let matrix = measure(&label, transform, bits, samples)?;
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

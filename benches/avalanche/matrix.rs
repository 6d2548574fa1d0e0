//! Measuring how often each input bit flips each output bit.

use fastrand::Rng;

/// Transforms states that lie end to end, all under one fresh key if it has a key.
pub type Transform = Box<dyn Fn(&mut [u8], &mut Rng)>;

pub struct Matrix {
    pub bits: usize,
    /// Indexed by input bit times `bits`, plus output bit.
    pub probabilities: Vec<f64>,
}

pub fn measure(label: &str, transform: &Transform, bits: usize, samples: u32) -> Matrix {
    let rng = &mut Rng::with_seed(0);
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
        rng.fill(&mut state);
        let mut states = state.repeat(1 + bits);
        for bit in 0..bits {
            states[(1 + bit) * bytes + bit / 8] ^= 1 << (bit % 8);
        }
        transform(&mut states, rng);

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
    Matrix {
        bits,
        probabilities,
    }
}

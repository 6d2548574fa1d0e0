//! Encryption that stops after several round counts, so that no round runs twice.

use super::words::Words;
use std::iter::zip;

/// The keys that take a block from each of `rounds` to the next, starting from the plaintext.
pub fn legs(keys: &[Words], rounds: &[usize]) -> Vec<Vec<Words>> {
    let leg = |(&from, &to): (&usize, &usize)| {
        let mut leg = keys[from..=to].to_vec();
        if from > 0 {
            // The leg before has applied this key, and a key of zeros changes nothing.
            leg[0] = [0; 4];
        }
        leg
    };
    zip([0].iter().chain(rounds), rounds).map(leg).collect()
}

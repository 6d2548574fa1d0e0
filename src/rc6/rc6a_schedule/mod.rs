//! The key schedule of RC6a: a recurrence on a window of c words, which starts as the key.
//!
//! ```text
//! S[j] = ((S[j - c] ^ F) <<< F) ^ R[j]      F = scramble(S[j - c + 1] ^ ... ^ S[j - 1])
//! ```
//!
//! F depends on neither end of the window, so the recurrence runs backwards as easily.

use super::round::scramble;
use super::table::{Slots, count};
use super::{P32, Q32, pack_key};
use crate::secret::Secret;
use crate::simd::{Portable, Word32};

pub const MAX_KEY_BYTES: usize = 124;

pub struct Recurrence<'a> {
    /// S[j - c] to S[j - 1], in a ring that starts at `oldest`.
    window: &'a mut [u32],
    oldest: usize,
    /// The running XOR of the whole window.
    sum: u32,
    /// R[j].
    constant: u32,
}

impl<'a> Recurrence<'a> {
    /// Takes up the window as it is when `made` round keys have been made.
    #[inline(always)]
    pub fn resume(window: &'a mut [u32], made: usize, rounds: usize) -> Self {
        Self {
            oldest: made % window.len().max(1),
            sum: window.iter().fold(0, |sum, word| sum ^ word),
            constant: P32
                .wrapping_add(Q32.wrapping_mul(made as u32))
                .wrapping_add(rounds as u32),
            window,
        }
    }

    /// Replaces the word at `oldest` by a function of it and F, and returns its old and new values.
    #[inline(always)]
    fn replace(&mut self, function: impl FnOnce(u32, u32) -> u32) -> (u32, u32) {
        let Some(word) = self.window.get_mut(self.oldest) else {
            return (0, 0);
        };
        let (old, others) = (*word, self.sum ^ *word);
        *word = function(old, scramble(Portable, Word32(others)).0);
        self.sum = others ^ *word;
        (old, *word)
    }

    /// Makes the next round key.
    #[inline(always)]
    pub fn forward(&mut self) -> u32 {
        let constant = self.constant;
        let (_, key) = self.replace(|word, f| (word ^ f).rotate_left(f) ^ constant);
        self.constant = constant.wrapping_add(Q32);
        self.oldest += 1;
        if self.oldest == self.window.len() {
            self.oldest = 0;
        }
        key
    }

    /// Undoes [`Self::forward`], and returns the same round key.
    #[inline(always)]
    pub fn backward(&mut self) -> u32 {
        if self.oldest == 0 {
            self.oldest = self.window.len();
        }
        self.oldest -= 1;
        let constant = self.constant.wrapping_sub(Q32);
        self.constant = constant;
        self.replace(|word, f| (word ^ constant).rotate_right(f) ^ f)
            .0
    }
}

pub fn expand(key: &[u8], table: Slots<'_>) {
    let mut words = Secret([0; MAX_KEY_BYTES / 4]);
    let len = key.len().div_ceil(4).clamp(2, words.len());
    pack_key(key, &mut words[..len]);

    let rounds = count(&table) / 2 - 2;
    let mut recurrence = Recurrence::resume(&mut words[..len], 0, rounds);
    for part in table {
        part.fill_with(|| recurrence.forward());
    }
}

#[cfg(test)]
mod tests;

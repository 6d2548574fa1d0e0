//! The key schedule of RC6a: a recurrence on a window of c words, which starts as the key.
//!
//! ```text
//! S[j] = ((S[j - c] ^ F) <<< F) ^ R[j]      F = scramble(S[j - c + 1] ^ ... ^ S[j - 1])
//! ```
//!
//! F depends on neither end of the window, so the recurrence runs backwards as easily.

use super::round::scramble;
use super::{P32, Q32, pack_key};
use crate::simd::{Word32, opaque_word};
use crate::wipe::Stack;

pub const MAX_KEY_BYTES: usize = 124;

pub struct Recurrence<'a> {
    /// `S[j - c]` to `S[j - 1]`, in a ring that starts at `oldest`.
    window: &'a mut [u32],
    oldest: usize,
    /// X\[j\]: the running XOR of the window without its oldest word.
    others: u32,
    /// R\[j\].
    constant: u32,
}

impl<'a> Recurrence<'a> {
    /// Takes up the window as it is when `made` round keys have been made.
    #[inline(always)]
    pub fn resume(window: &'a mut [u32], made: usize, rounds: usize) -> Self {
        let mut recurrence = Self {
            oldest: made % window.len().max(1),
            others: window.iter().fold(0, |sum, word| sum ^ word),
            constant: P32
                .wrapping_add(Q32.wrapping_mul(made as u32))
                .wrapping_add(rounds as u32),
            window,
        };
        recurrence.others ^= recurrence.word(recurrence.oldest);
        recurrence
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u32 {
        debug_assert!(index < self.window.len());
        self.window.get(index).map_or(0, |word| *word)
    }

    #[inline(always)]
    fn set_oldest(&mut self, value: u32) {
        debug_assert!(self.oldest < self.window.len());
        if let Some(word) = self.window.get_mut(self.oldest) {
            *word = value;
        }
    }

    /// Makes the next round key.
    #[inline(always)]
    pub fn forward(&mut self) -> u32 {
        let next = if self.oldest + 1 < self.window.len() {
            self.oldest + 1
        } else {
            0
        };
        // All of the next X that need not wait for the multiplication.
        let early = opaque_word((self.others ^ self.constant ^ self.word(next)).into()) as u32;
        let f = scramble(Word32(self.others)).0;
        let rotated = (self.word(self.oldest) ^ f).rotate_left(f);
        let key = rotated ^ self.constant;
        self.set_oldest(key);
        (self.oldest, self.others) = (next, early ^ rotated);
        self.constant = self.constant.wrapping_add(Q32);
        key
    }

    /// Undoes [`Self::forward`], and returns the same round key.
    #[inline(always)]
    pub fn backward(&mut self) -> u32 {
        let newest = self
            .oldest
            .checked_sub(1)
            .unwrap_or(self.window.len().wrapping_sub(1));
        let key = self.word(newest);
        (self.oldest, self.others) = (newest, self.others ^ key ^ self.word(self.oldest));
        self.constant = self.constant.wrapping_sub(Q32);
        let f = scramble(Word32(self.others)).0;
        self.set_oldest((key ^ self.constant).rotate_right(f) ^ f);
        key
    }
}

#[inline(never)]
pub fn expand(stack: &Stack, key: &[u8], table: &mut [u32]) {
    stack.mark();
    let mut words = [0; MAX_KEY_BYTES / 4];
    let len = key.len().div_ceil(4).clamp(2, words.len());
    pack_key(key, &mut words[..len]);

    let rounds = (table.len() / 2).saturating_sub(2);
    let mut recurrence = Recurrence::resume(&mut words[..len], 0, rounds);
    for word in table {
        *word = recurrence.forward();
    }
}

#[cfg(test)]
mod tests;

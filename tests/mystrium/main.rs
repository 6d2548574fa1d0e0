//! Mystrium and Xymmer through their public interface, on every back end of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod api;
mod known_answers;
mod properties;
mod vectors;

use falcon_cipher::cipher::StreamCipher;
use falcon_cipher::mystrium::{Deck, Xymmer};

fn deck<'a, const CACHE: usize>(xymmer: &'a Xymmer<CACHE>, strings: &[Vec<u8>]) -> Deck<'a> {
    let mut deck = xymmer.start(&strings[0]);
    strings[1..].iter().for_each(|string| deck.absorb(string));
    deck
}

fn output(deck: &Deck<'_>, len: usize) -> Vec<u8> {
    let mut output = vec![0; len];
    deck.keystream().apply_keystream(&mut output);
    output
}

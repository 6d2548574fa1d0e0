//! Mystrium and Xymmer through their public interface, on every back end of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod api;
mod changing_storage;
mod known_answers;
mod properties;
mod reference;
mod seeking;
mod storage;
mod vectors;

use falcon_cipher::cipher::StreamCipher;
use falcon_cipher::mystrium::{Deck, Xymmer};
use proptest::collection::vec;
use proptest::prelude::*;

fn key() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 32..=63)
}

fn tweak() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 1..=63)
}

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

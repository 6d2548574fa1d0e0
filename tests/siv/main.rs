//! `Falcon256Siv` through its public interface, on every back end of this CPU.

#[path = "../aeads/buffers.rs"]
mod buffers;
#[path = "../common/mod.rs"]
mod common;
#[path = "../aeads/refusals.rs"]
mod refusals;

mod api;
mod assembly;
mod known_answers;
mod properties;

use buffers::{Buffers, check};
use falcon_cipher::aead::KeyInit;
use falcon_cipher::{Backend, FalconSiv};

/// Its halves differ, so that a swap of the two would show.
const KEY: [u8; 64] = *b"These bytes make the tag, and...these are the key for encryption";
const NONCE: [u8; 24] = [9; 24];
const TAG_BYTES: usize = 32;

fn on_every_backend<const ROUNDS: usize>(key: &[u8]) -> Vec<FalconSiv<ROUNDS>> {
    let aead = FalconSiv::new_from_slice(key).unwrap();
    let on = |backend| aead.clone().with_backend(backend);
    Backend::available().map(on).collect()
}

/// A sealed message, in the order that [`Buffers`] has.
fn tag_last(sealed: &[u8]) -> Vec<u8> {
    [&sealed[TAG_BYTES..], &sealed[..TAG_BYTES]].concat()
}

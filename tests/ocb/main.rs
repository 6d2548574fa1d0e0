//! `Falcon256Ocb` through its public interface, on every back end of this CPU.

#[path = "../aeads/buffers.rs"]
mod buffers;
#[path = "../common/mod.rs"]
mod common;
#[path = "../falcon/reference.rs"]
mod falcon;
#[path = "../aeads/refusals.rs"]
mod refusals;

mod api;
mod known_answers;
mod properties;
mod reference;
mod stream;

use buffers::{Buffers, check};
use falcon_cipher::{Backend, Falcon256, FalconOcb};

const KEY: [u8; 32] = [7; 32];
const NONCE: [u8; 24] = [9; 24];
const TAG_BYTES: usize = 16;

fn on_every_backend<const ROUNDS: usize>(key: &[u8]) -> Vec<FalconOcb<ROUNDS>> {
    let cipher = |backend| Falcon256::new_on(backend, key, 8 * key.len()).unwrap();
    Backend::available().map(cipher).map(Into::into).collect()
}

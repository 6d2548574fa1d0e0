//! FALCON on raw blocks, in CTR and in CBC, beside AES.

pub mod backends;
pub mod blocks;
mod bulk;
pub mod cbc;
pub mod ctr;
mod wiping;

use crate::calls::KEY;
use aes::Aes256;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::{Backend, Falcon256};
use harness::Comparison;

pub fn falcon() -> Falcon256 {
    Falcon256::new(&KEY.into())
}

pub fn falcon_on(backend: Backend, key: &[u8; 32]) -> Falcon256 {
    Falcon256::new_on(backend, key, 256).unwrap()
}

pub fn aes256() -> Aes256 {
    Aes256::new(&KEY.into())
}

pub fn tables() -> Vec<Comparison> {
    let topics = [
        bulk::tables,
        blocks::tables,
        ctr::tables,
        cbc::tables,
        backends::tables,
        wiping::tables,
    ];
    topics.into_iter().flat_map(|tables| tables()).collect()
}

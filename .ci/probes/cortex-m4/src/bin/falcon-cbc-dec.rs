#![no_std]
#![no_main]

use falcon_cipher::cipher::{Array, BlockModeDecrypt, KeyIvInit};

cortex_m4::image!(
    |key| falcon_cipher::Falcon256CbcDec::new(key.into(), key.into()),
    |mode, data| mode.decrypt_blocks(Array::slice_as_chunks_mut(data).0)
);

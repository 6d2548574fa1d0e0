#![no_std]
#![no_main]

use falcon_cipher::cipher::{KeyIvInit, StreamCipher};

cortex_m4::image!(
    |key| falcon_cipher::Falcon256Ctr::new(key.into(), key.into()),
    |stream, data| stream.apply_keystream(data)
);

#![no_std]
#![no_main]

use falcon_cipher::cipher::{KeyInit, consts::U32};

cortex_m4::image!(
    |key| <falcon_cipher::rc6::Rc6aCompact<U32>>::new(key.into()),
    cortex_m4::blocks
);

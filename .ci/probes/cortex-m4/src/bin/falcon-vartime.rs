#![no_std]
#![no_main]

cortex_m4::image!(
    |key| falcon_cipher::Falcon256Vartime::new(key.into()),
    cortex_m4::blocks
);

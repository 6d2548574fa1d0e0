#![no_std]
#![no_main]

cortex_m4::image!(
    |key| falcon_cipher::rc6::Rc6a::new_from_slice(key).unwrap(),
    cortex_m4::blocks
);

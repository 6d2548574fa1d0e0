#![doc = include_str!("../README.md")]
#![no_std]
#![deny(unsafe_code)]

mod backend;
mod block_glue;
mod falcon;
mod secret;
mod simd;
mod stream_glue;

pub use backend::Backend;
pub use cipher;
pub use falcon::{Falcon256, Falcon256Ctr, Falcon256Vartime, FalconCtr, KeyInitBits, hazmat};

#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

mod backend;
mod block_glue;
mod falcon;
#[cfg(feature = "mystrium")]
pub mod mystrium;
#[cfg(feature = "rc6")]
pub mod rc6;
mod secret;
mod simd;
mod stream_glue;

pub use backend::Backend;
pub use cipher;
pub use falcon::{Falcon256, Falcon256Ctr, Falcon256Vartime, FalconCtr, KeyInitBits, hazmat};

// The unit tests share the helpers of the integration tests, which name the crate from outside.
#[cfg(test)]
extern crate self as falcon_cipher;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;

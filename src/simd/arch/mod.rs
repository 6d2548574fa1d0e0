//! The instruction sets.
//!
//! The conditions name a feature and not just an architecture, because soft-float targets such as
//! `x86_64-unknown-none` have no vector registers. Only x86 has a feature `sse2`.

mod portable;
pub use portable::*;

#[cfg(target_feature = "sse2")]
mod x86;
#[cfg(target_feature = "sse2")]
pub use x86::*;

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub use neon::*;

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use wasm::*;

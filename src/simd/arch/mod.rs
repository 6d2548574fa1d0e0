//! The instruction sets.
//!
//! The conditions name a feature and not just an architecture, because soft-float targets such as
//! `x86_64-unknown-none` have no vector registers. Only x86 has a feature `sse2`.

mod portable;
pub use portable::*;

cfg_select! {
    target_feature = "sse2" => {
        mod x86;
        pub use x86::*;
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        mod neon;
        pub use neon::*;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod wasm;
        pub use wasm::*;
    }
    _ => {}
}

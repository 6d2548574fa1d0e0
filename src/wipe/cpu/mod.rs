//! What wiping needs from the CPU: where the stack ends, and a way to clear registers.
//!
//! Only the registers that a call may change are cleared. The others hold the caller's own values
//! again by the time a function returns.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
#[path = "aarch64.rs"]
mod native;
#[cfg(all(target_feature = "sse2", not(miri)))]
#[path = "x86.rs"]
mod native;
#[cfg(any(
    miri,
    not(any(
        all(target_arch = "aarch64", target_feature = "neon"),
        target_feature = "sse2"
    ))
))]
#[path = "other.rs"]
mod native;

pub use native::{clear_integer_registers, clear_vector_registers, stack_pointer};

//! The part of wiping that depends on the CPU. Each module offers the same three functions:
//!
//! - `stack_pointer(local)` is the end of the calling function's frame, which holds a local at the
//!   address `local`.
//! - `call(work)` calls the guarded work, which has a frame of its own.
//! - `clean_up(bottom)` wipes the stack below the caller as far as the address `bottom`, and clears
//!   the registers that a call may change. The others hold the caller's own values again.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
#[path = "x86_64.rs"]
mod native;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(miri))))]
#[path = "portable.rs"]
mod native;

pub use native::{call, clean_up, stack_pointer};

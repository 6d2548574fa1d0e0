//! The lane layer: registers and their operations, on each instruction set.
//!
//! A zero-sized *token* proves that the CPU has an instruction set. Every register carries its
//! token, so a register is a proof as well, and its operations are safe.
//!
//! Code that uses registers must be `#[inline(always)]` all the way up to a [`Cpu::enter`], with
//! no other closure and no `array::map` on the way. Anything else is compiled without the
//! instruction set, and calls a function for each instruction.

// This layer is the same for every feature and target, and none of them uses all of it.
#![allow(dead_code, unused_imports, unused_macros)]

mod arch;
mod cpu;
mod lanes;
mod memory;
mod message;
#[cfg(test)]
pub mod model;
mod opaque;
#[cfg(test)]
mod tests;
mod token;
mod transpose;
mod unroll;

pub use arch::*;
pub(crate) use cpu::in_debug_frame;
pub use cpu::{BackendIsa, Cpu, Isa};
pub use lanes::*;
pub use memory::{IsaOf, Row, Rows, after, first_lanes, xor_bytes, xor_rows};
pub use message::{Data, Message};
pub use opaque::{fence, load_anew, opaque_in_order, opaque_word};
pub use transpose::Transpose64;
pub(crate) use unroll::unroll;
pub use unroll::unrolled_index;

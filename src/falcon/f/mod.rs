//! F: the S-box of AES on each byte of a word, then the MDS matrix.
//!
//! A *circuit* is one way to compute it. Write σk for the shuffle that moves byte `j ^ k` of a word
//! to byte `j`. The matrix is the sum of `FIRST_ROW[k] · σk`. Shuffles commute with each other and
//! with multiplication, and σj σk is σ(j ^ k), so the sum can be factored like a polynomial. Each
//! circuit pairs a way to the S-box with such a factoring.

// Every circuit is plain Rust that builds on any target, but each target uses only some.
#![allow(dead_code)]

pub mod bitsliced;
mod field;
pub mod gfni;
pub mod late_reductions;
mod matrix;
pub mod sbox;
mod tables;
pub mod vector;

pub use bitsliced::Bitsliced;
pub use tables::{Lookups, Tables};

use crate::simd::{Cpu, Isa, in_debug_frame, unroll};

/// A way to compute F in every 64-bit lane of `L`, on the instruction set `I`.
pub trait Circuit<I: Isa, L: Copy> {
    /// Whether it keeps its instructions in their written order, where the layout can.
    const KEEPS_ORDER: bool = false;

    fn f(cpu: Cpu<'_, I>, x: L) -> L;

    #[inline(always)]
    fn f_of_both(cpu: Cpu<'_, I>, mut both: [L; 2]) -> [L; 2] {
        unroll!(for i in 0..2 => {
            both[i] = in_debug_frame!(cpu, Self::f(cpu, both[i]));
        });
        both
    }

    /// One of three stages of [`Self::f_of_both`], between which other work can go. `both` holds
    /// the input and in the end the output, and the other two pairs carry values between stages.
    /// A circuit without stages does everything in the first.
    #[inline(always)]
    fn stage<const STAGE: usize>(
        cpu: Cpu<'_, I>,
        both: &mut [L; 2],
        _: &mut [L; 2],
        _: &mut [L; 2],
    ) {
        if const { STAGE == 0 } {
            *both = Self::f_of_both(cpu, *both);
        }
    }
}

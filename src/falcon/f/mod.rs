//! F: the S-box of AES on each byte of a word, then the MDS matrix.
//!
//! Write σk for the shuffle that moves byte `j ^ k` of a word to byte `j`. The matrix is the sum of
//! `FIRST_ROW[k] · σk`. Shuffles commute with each other and with multiplication, and σj σk is
//! σ(j ^ k), so the sum can be factored like a polynomial. Each circuit is such a factoring.

mod bitsliced;
mod horner;
mod sbox_gates;
mod tables;

pub use bitsliced::Bitsliced;
pub use tables::Tables;

use crate::simd::{Lanes64, by_architecture};

by_architecture! {
    x86 {
        mod gfni;
        pub use gfni::{GfniShallow, GfniShort};
    }
    neon {}
}

by_architecture! { vector {
    mod aes_round;
    pub use aes_round::{AesShallow, AesShort};

    /// The set of k, as a bit mask, for which `FIRST_ROW[k]` has the term x^`power`.
    const fn shuffles_times_x(power: u32) -> u8 {
        let (mut set, mut k) = (0, 0);
        while k < 8 {
            set |= (super::constants::FIRST_ROW[k] >> power & 1) << k;
            k += 1;
        }
        set
    }
}}

/// A way to compute F in every lane of `L`.
pub trait Circuit<L: Lanes64>: Copy {
    fn isa(self) -> L::Isa;

    fn f(self, x: L) -> L;

    #[inline(always)]
    fn f_of_both(self, [a, b]: [L; 2]) -> [L; 2] {
        [self.f(a), self.f(b)]
    }
}

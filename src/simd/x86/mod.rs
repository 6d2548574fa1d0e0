//! The x86 instruction sets, one file for each register width.

#![allow(unsafe_code)]

mod avx2;
mod avx512;
mod ssse3;

pub use avx2::{Avx2Aes, Avx2Gfni, Avx2Vaes, Ymm};
pub use avx512::{Avx512Gfni, Zmm};
pub use ssse3::{Ssse3Aes, Ssse3Gfni, Xmm};
#[cfg(feature = "rc6")]
pub use {avx2::Avx2, avx512::Avx512, ssse3::Ssse3};

#[cfg(target_arch = "x86")]
use core::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as intrinsics;

use super::vector::{Vector, backend_isa};

backend_isa! {
    Avx512Gfni => Zmm,
    Avx2Gfni => Ymm,
    Avx2Vaes => Ymm,
    Avx2Aes => Ymm,
    Ssse3Aes => Xmm,
}

/// The Galois field instructions, which the token `I` proves.
///
/// Each 64-bit lane of `matrix` is 8 by 8 bits: bit `i` of a result byte is the parity of the
/// input byte ANDed with byte `7 - i` of the lane.
pub trait Gfni<I>: Vector {
    /// The same value, [hidden from the optimiser](super::opaque).
    fn opaque(self, isa: I) -> Self;
    /// Multiplies each byte by `matrix`.
    fn affine(self, matrix: Self, isa: I) -> Self;
    /// Inverts each byte in the field of AES, multiplies by `matrix`, and adds `CONSTANT`.
    fn inverse_affine<const CONSTANT: i32>(self, matrix: Self, isa: I) -> Self;
}

/// The operand of a shift. LLVM turns a constant one into an immediate.
#[inline(always)]
fn shift_count(bits: u32) -> intrinsics::__m128i {
    bytemuck::must_cast([bits, 0, 0, 0])
}

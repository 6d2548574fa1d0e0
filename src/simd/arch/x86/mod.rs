//! The x86 instruction sets, one file for each register width.

#![allow(unsafe_code)]

mod avx2;
mod avx512;
mod ssse3;

pub use avx2::{Avx2, Avx2Aes, Avx2Gfni, Avx2Vaes, Ymm};
pub use avx512::{Avx512, Avx512Aes, Avx512Gfni, Zmm};
pub use ssse3::{Ssse3, Ssse3Aes, Ssse3Gfni, Xmm};

use crate::simd::{AesRound, Gfni, Isa};
#[cfg(target_arch = "x86")]
use core::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as intrinsics;

/// The operand of a shift. LLVM turns a constant one into an immediate.
#[inline(always)]
fn shift_count(bits: u32) -> intrinsics::__m128i {
    bytemuck::must_cast([bits, 0, 0, 0])
}

#[inline(always)]
fn prefetch(line: &[u8; 64]) {
    #[allow(unused_unsafe, reason = "older versions of Rust ask for it")]
    // SAFETY: this module is built only with SSE2, and the hint reads nothing.
    unsafe {
        intrinsics::_mm_prefetch::<{ intrinsics::_MM_HINT_T0 }>(line.as_ptr().cast());
    }
}

/// A wide token has the 128-bit form of its instructions too.
impl<I: WideIsa + Into<Ssse3Aes>> AesRound<Xmm> for I {
    #[inline(always)]
    fn aes_last_round(self, x: Xmm, key: Xmm) -> Xmm {
        AesRound::aes_last_round(Into::<Ssse3Aes>::into(self), x, key)
    }
}

impl AesRound<Ymm> for Avx512Aes {
    #[inline(always)]
    fn aes_last_round(self, x: Ymm, key: Ymm) -> Ymm {
        AesRound::aes_last_round(Avx2Aes::from(self), x, key)
    }
}

impl<I: WideIsa + Into<Ssse3Gfni>> Gfni<Xmm> for I {
    #[inline(always)]
    fn affine(self, x: Xmm, matrix: Xmm) -> Xmm {
        Gfni::affine(Into::<Ssse3Gfni>::into(self), x, matrix)
    }

    #[inline(always)]
    fn inverse_affine<const CONSTANT: i32>(self, x: Xmm, matrix: Xmm) -> Xmm {
        Gfni::inverse_affine::<CONSTANT>(Into::<Ssse3Gfni>::into(self), x, matrix)
    }
}

/// The back ends with registers wider than [`Xmm`].
pub trait WideIsa: Isa {}

impl WideIsa for Avx2Aes {}
impl WideIsa for Avx2Vaes {}
impl WideIsa for Avx2Gfni {}
impl WideIsa for Avx512Aes {}
impl WideIsa for Avx512Gfni {}

//! 128-bit registers.

use super::intrinsics::*;
use super::shift_count;
use crate::simd::memory::{read_padded, write_truncated};
use crate::simd::opaque::{demand, hide};
use crate::simd::token::token_and_ops;
use crate::simd::{BackendIsa, Vector, xor_indices};
use bytemuck::must_cast;

/// One segment.
#[derive(Clone, Copy)]
pub struct Xmm(pub(super) __m128i, pub(super) Ssse3);

impl Xmm {
    #[inline(always)]
    fn with(self, value: __m128i) -> Self {
        Self(value, self.1)
    }
}

token_and_ops! {
    token Ssse3 {} = ["ssse3"], frame __m128i;

    impl Register for Xmm {
        {
            type Isa = Ssse3;
            const BYTES: usize = 16;
            #[inline(always)]
            fn isa(self) -> Ssse3 { self.1 }
            #[inline(always)]
            fn load(isa: Ssse3, bytes: &[u8]) -> Self {
                Self(must_cast(read_padded::<[u8; 16]>(bytes)), isa)
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                write_truncated::<[u8; 16]>(must_cast(self.0), bytes)
            }
        }
        fn xor(self, other: Self) -> Self { self.with(_mm_xor_si128(self.0, other.0)) }
    }

    impl Lanes64 for Xmm {
        fn splat64(isa: Ssse3, word: u64) -> Self { Self(_mm_set1_epi64x(word as i64), isa) }
        fn add64(self, other: Self) -> Self { self.with(_mm_add_epi64(self.0, other.0)) }
        fn sub64(self, other: Self) -> Self { self.with(_mm_sub_epi64(self.0, other.0)) }
        fn or(self, other: Self) -> Self { self.with(_mm_or_si128(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self { self.with(_mm_sll_epi64(self.0, shift_count(bits))) }
        fn shr64(self, bits: u32) -> Self { self.with(_mm_srl_epi64(self.0, shift_count(bits))) }
        fn swap_bytes64(self) -> Self { self.permute_xor(7) }
        fn opaque(self) -> Self { self.with(hide!(xmm_reg, self.0, pure, nomem)) }
        fn demand(self) { demand!(xmm_reg, self.0) }
    }

    impl Vector for Xmm {
        fn splat128(isa: Ssse3, bytes: [u8; 16]) -> Self { Self(must_cast(bytes), isa) }
        fn and(self, other: Self) -> Self { self.with(_mm_and_si128(self.0, other.0)) }
        fn double8(self) -> Self { self.with(_mm_add_epi8(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            self.with(_mm_shuffle_epi8(_mm_set1_epi8(byte as i8), self.0))
        }
        fn shuffle(self, indices: Self) -> Self { self.with(_mm_shuffle_epi8(self.0, indices.0)) }
        // If LLVM sees these indices, it makes two shuffles of one.
        fn permute_xor(self, k: u8) -> Self {
            let indices: __m128i = must_cast(xor_indices(k));
            self.shuffle(self.with(if k == 6 { hide!(xmm_reg, indices, pure, nomem) } else { indices }))
        }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                self.with(_mm_unpacklo_epi64(self.0, other.0)),
                self.with(_mm_unpackhi_epi64(self.0, other.0)),
            ]
        }
    }

    impl Halves for Xmm {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self { self.with(_mm_add_epi32(self.0, other.0)) }
        fn swap_halves(self) -> Self { self.with(_mm_shuffle_epi32::<0b10_11_00_01>(self.0)) }
        fn multiply_low_halves(self, other: Self) -> Self {
            self.with(_mm_mul_epu32(self.0, other.0))
        }
    }
}

token_and_ops! {
    token Ssse3Aes { ssse3: Ssse3 } = ["ssse3", "aes"], frame __m128i;

    impl AesRound<Xmm> for Ssse3Aes {
        fn aes_last_round(self, x: Xmm, key: Xmm) -> Xmm {
            x.with(_mm_aesenclast_si128(x.0, key.0))
        }
    }
}

token_and_ops! {
    token Ssse3Gfni { ssse3: Ssse3 } = ["ssse3", "gfni"], frame __m128i;

    impl Gfni<Xmm> for Ssse3Gfni {
        fn affine(self, x: Xmm, matrix: Xmm) -> Xmm {
            x.with(_mm_gf2p8affine_epi64_epi8::<0>(x.0, matrix.0))
        }
        fn inverse_affine<const CONSTANT: i32>(self, x: Xmm, matrix: Xmm) -> Xmm {
            x.with(_mm_gf2p8affineinv_epi64_epi8::<CONSTANT>(x.0, matrix.0))
        }
    }
}

impl BackendIsa for Ssse3Aes {
    const NAME: &str = "ssse3-aes";
    type Widest = Xmm;
    type Halves = Xmm;
}

impl BackendIsa for Ssse3 {
    const NAME: &str = "ssse3";
    type Widest = Xmm;
    type Halves = Xmm;
}

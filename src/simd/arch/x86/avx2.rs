//! 256-bit registers.

use super::intrinsics::*;
use super::{Ssse3, Ssse3Aes, Ssse3Gfni, shift_count};
use crate::simd::memory::{read_padded, write_truncated};
use crate::simd::opaque::{demand, hide};
use crate::simd::token::token_and_ops;
use crate::simd::{BackendIsa, Vector};
use bytemuck::must_cast;

/// Two segments.
#[derive(Clone, Copy)]
pub struct Ymm(__m256i, Avx2);

impl Ymm {
    #[inline(always)]
    fn with(self, value: __m256i) -> Self {
        Self(value, self.1)
    }
}

token_and_ops! {
    token Avx2 {} = ["avx2"], frame __m256i;

    impl Register for Ymm {
        {
            type Isa = Avx2;
            const BYTES: usize = 32;
            #[inline(always)]
            fn isa(self) -> Avx2 { self.1 }
            #[inline(always)]
            fn load(isa: Avx2, bytes: &[u8]) -> Self {
                Self(must_cast(read_padded::<[u8; 32]>(bytes)), isa)
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                write_truncated::<[u8; 32]>(must_cast(self.0), bytes)
            }
        }
        fn xor(self, other: Self) -> Self { self.with(_mm256_xor_si256(self.0, other.0)) }
    }

    impl Lanes64 for Ymm {
        fn splat64(isa: Avx2, word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64), isa) }
        fn add64(self, other: Self) -> Self { self.with(_mm256_add_epi64(self.0, other.0)) }
        fn sub64(self, other: Self) -> Self { self.with(_mm256_sub_epi64(self.0, other.0)) }
        fn or(self, other: Self) -> Self { self.with(_mm256_or_si256(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self { self.with(_mm256_sll_epi64(self.0, shift_count(bits))) }
        fn shr64(self, bits: u32) -> Self { self.with(_mm256_srl_epi64(self.0, shift_count(bits))) }
        fn swap_bytes64(self) -> Self { self.permute_xor(7) }
        fn prefetch(_isa: Avx2, line: &[u8; 64]) { super::prefetch(line) }
        fn opaque(self) -> Self { self.with(hide!(ymm_reg, self.0, pure, nomem)) }
        fn demand(self) { demand!(ymm_reg, self.0) }
    }

    impl Vector for Ymm {
        fn splat128(isa: Avx2, bytes: [u8; 16]) -> Self {
            Self(_mm256_broadcastsi128_si256(must_cast(bytes)), isa)
        }
        fn and(self, other: Self) -> Self { self.with(_mm256_and_si256(self.0, other.0)) }
        fn double8(self) -> Self { self.with(_mm256_add_epi8(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            self.with(_mm256_shuffle_epi8(_mm256_set1_epi8(byte as i8), self.0))
        }
        fn shuffle(self, indices: Self) -> Self { self.with(_mm256_shuffle_epi8(self.0, indices.0)) }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                self.with(_mm256_unpacklo_epi64(self.0, other.0)),
                self.with(_mm256_unpackhi_epi64(self.0, other.0)),
            ]
        }
        fn unzip128(self, other: Self) -> [Self; 2] {
            [
                self.with(_mm256_permute2x128_si256::<0x20>(self.0, other.0)),
                self.with(_mm256_permute2x128_si256::<0x31>(self.0, other.0)),
            ]
        }
    }

    impl Halves for Ymm {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self { self.with(_mm256_add_epi32(self.0, other.0)) }
        fn swap_halves(self) -> Self { self.with(_mm256_shuffle_epi32::<0b10_11_00_01>(self.0)) }
        fn multiply_low_halves(self, other: Self) -> Self {
            self.with(_mm256_mul_epu32(self.0, other.0))
        }
    }

    impl Lanes32 for Ymm {
        fn splat32(isa: Avx2, word: u32) -> Self { Self(_mm256_set1_epi32(word as i32), isa) }
        fn add32(self, other: Self) -> Self { self.with(_mm256_add_epi32(self.0, other.0)) }
        fn sub32(self, other: Self) -> Self { self.with(_mm256_sub_epi32(self.0, other.0)) }
        fn mul32(self, other: Self) -> Self { self.with(_mm256_mullo_epi32(self.0, other.0)) }
        fn rotate_left32(self, bits: Self) -> Self {
            let [bits, rest] = bits.rotation_shifts();
            let up = self.with(_mm256_sllv_epi32(self.0, bits));
            up.or(self.with(_mm256_srlv_epi32(self.0, rest)))
        }
        fn rotate_right32(self, bits: Self) -> Self {
            let [bits, rest] = bits.rotation_shifts();
            let down = self.with(_mm256_srlv_epi32(self.0, bits));
            down.or(self.with(_mm256_sllv_epi32(self.0, rest)))
        }
        fn rotate_all32(self, bits: u32) -> Self {
            let up = self.with(_mm256_sll_epi32(self.0, shift_count(bits)));
            up.or(self.with(_mm256_srl_epi32(self.0, shift_count(32 - bits))))
        }
        fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
            let [w0, w1] = self.with(_mm256_unpacklo_epi32(self.0, b.0))
                .unpack64(self.with(_mm256_unpacklo_epi32(c.0, d.0)));
            let [w2, w3] = self.with(_mm256_unpackhi_epi32(self.0, b.0))
                .unpack64(self.with(_mm256_unpackhi_epi32(c.0, d.0)));
            [w0, w1, w2, w3]
        }
    }
}

impl Ymm {
    /// The two shifts that make up a rotation. A shift by 32 gives zero.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn rotation_shifts(self) -> [__m256i; 2] {
        let bits = _mm256_and_si256(self.0, _mm256_set1_epi32(31));
        let rest = _mm256_sub_epi32(_mm256_set1_epi32(32), bits);
        // Seeing that it can be 32, LLVM adds a comparison that the instruction does not need.
        [bits, hide!(ymm_reg, rest, pure, nomem)]
    }
}

token_and_ops! {
    token Avx2Aes { avx2: Avx2, ssse3: Ssse3, narrow: Ssse3Aes }
        = ["avx2", "aes"], frame __m256i;

    impl AesRound<Ymm> for Avx2Aes {
        // Without VAES, the instruction takes one segment at a time.
        fn aes_last_round(self, x: Ymm, key: Ymm) -> Ymm {
            let [low, high]: [__m128i; 2] = must_cast(x.0);
            let [low_key, high_key]: [__m128i; 2] = must_cast(key.0);
            let low = _mm_aesenclast_si128(low, low_key);
            x.with(must_cast([low, _mm_aesenclast_si128(high, high_key)]))
        }
    }
}

token_and_ops! {
    token Avx2Vaes { avx2: Avx2, ssse3: Ssse3, narrow: Ssse3Aes }
        = ["avx2", "aes", "vaes"], frame __m256i;

    impl AesRound<Ymm> for Avx2Vaes {
        fn aes_last_round(self, x: Ymm, key: Ymm) -> Ymm {
            x.with(_mm256_aesenclast_epi128(x.0, key.0))
        }
    }
}

token_and_ops! {
    token Avx2Gfni { avx2: Avx2, ssse3: Ssse3, narrow: Ssse3Gfni }
        = ["avx2", "gfni"], frame __m256i;

    impl Gfni<Ymm> for Avx2Gfni {
        fn affine(self, x: Ymm, matrix: Ymm) -> Ymm {
            x.with(_mm256_gf2p8affine_epi64_epi8::<0>(x.0, matrix.0))
        }
        fn inverse_affine<const CONSTANT: i32>(self, x: Ymm, matrix: Ymm) -> Ymm {
            x.with(_mm256_gf2p8affineinv_epi64_epi8::<CONSTANT>(x.0, matrix.0))
        }
    }
}

impl BackendIsa for Avx2Gfni {
    const NAME: &str = "avx2-gfni";
    type Widest = Ymm;
    type Halves = Ymm;
}

impl BackendIsa for Avx2Vaes {
    const NAME: &str = "avx2-vaes";
    type Widest = Ymm;
    type Halves = Ymm;
}

impl BackendIsa for Avx2Aes {
    const NAME: &str = "avx2-aes";
    type Widest = Ymm;
    type Halves = Ymm;
}

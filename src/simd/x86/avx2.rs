//! 256-bit registers.

use super::intrinsics::*;
use super::{Ssse3Aes, Ssse3Gfni, Xmm, shift_count};
use crate::simd::bytes::{read_padded, write_truncated};
use crate::simd::opaque::hide;
use crate::simd::vector::{AesRound, token_and_ops, xor_indices};
use bytemuck::must_cast;

/// Two quadwords.
#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

token_and_ops! {
    token Avx2 {} = ["avx2"];

    impl Register for Ymm {
        {
            type Isa = Avx2;
            const BYTES: usize = 32;
        }
        fn load(isa: Avx2, bytes: &[u8]) -> Self {
            Self(must_cast(read_padded::<[u8; 32]>(bytes)))
        }
        fn store(self, bytes: &mut [u8]) {
            write_truncated::<[u8; 32]>(must_cast(self.0), bytes)
        }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
    }

    impl Lanes64 for Ymm {
        fn splat64(isa: Avx2, word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn add64(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn sub64(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self { Self(_mm256_sll_epi64(self.0, shift_count(bits))) }
        fn shr64(self, bits: u32) -> Self { Self(_mm256_srl_epi64(self.0, shift_count(bits))) }
        fn swap_bytes64(self) -> Self {
            self.shuffle(Self(const { must_cast([xor_indices(7); 2]) }))
        }
    }

    impl Vector for Ymm {
        fn splat128(isa: Avx2, bytes: [u8; 16]) -> Self {
            Self(_mm256_broadcastsi128_si256(must_cast(bytes)))
        }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn double8(self) -> Self { Self(_mm256_add_epi8(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            Self(_mm256_shuffle_epi8(_mm256_set1_epi8(byte as i8), self.0))
        }
        fn shuffle(self, indices: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, indices.0)) }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                Self(_mm256_unpacklo_epi64(self.0, other.0)),
                Self(_mm256_unpackhi_epi64(self.0, other.0)),
            ]
        }
        fn unzip128(self, other: Self) -> [Self; 2] {
            [
                Self(_mm256_permute2x128_si256::<0x20>(self.0, other.0)),
                Self(_mm256_permute2x128_si256::<0x31>(self.0, other.0)),
            ]
        }
        fn zip128(self, other: Self) -> [Self; 2] { self.unzip128(other) }
    }

    #[cfg(feature = "mystrium")]
    impl Halves for Ymm {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn swap_halves(self) -> Self { Self(_mm256_shuffle_epi32::<0b10_11_00_01>(self.0)) }
        fn multiply_low_halves(self, other: Self) -> Self {
            Self(_mm256_mul_epu32(self.0, other.0))
        }
    }

    #[cfg(feature = "rc6")]
    impl Lanes32 for Ymm {
        fn splat32(isa: Avx2, word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
        fn add32(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn sub32(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn mul32(self, other: Self) -> Self { Self(_mm256_mullo_epi32(self.0, other.0)) }
        fn rotate_left32(self, bits: Self) -> Self {
            let [bits, rest] = bits.rotation_shifts();
            Self(_mm256_sllv_epi32(self.0, bits)).or(Self(_mm256_srlv_epi32(self.0, rest)))
        }
        fn rotate_right32(self, bits: Self) -> Self {
            let [bits, rest] = bits.rotation_shifts();
            Self(_mm256_srlv_epi32(self.0, bits)).or(Self(_mm256_sllv_epi32(self.0, rest)))
        }
        fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
            let [w0, w1] = Self(_mm256_unpacklo_epi32(self.0, b.0))
                .unpack64(Self(_mm256_unpacklo_epi32(c.0, d.0)));
            let [w2, w3] = Self(_mm256_unpackhi_epi32(self.0, b.0))
                .unpack64(Self(_mm256_unpackhi_epi32(c.0, d.0)));
            [w0, w1, w2, w3]
        }
    }
}

#[cfg(feature = "rc6")]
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
    token Avx2Aes { avx2: Avx2, narrow: Ssse3Aes } = ["avx2", "aes"];
}

impl AesRound<Avx2Aes> for Ymm {
    /// Without VAES, the instruction takes one quadword at a time.
    #[inline(always)]
    fn aes_last_round(self, key: Self, isa: Avx2Aes) -> Self {
        let [low, high]: [__m128i; 2] = must_cast(self.0);
        let [low_key, high_key]: [__m128i; 2] = must_cast(key.0);
        Self(must_cast([
            Xmm(low).aes_last_round(Xmm(low_key), isa.narrow).0,
            Xmm(high).aes_last_round(Xmm(high_key), isa.narrow).0,
        ]))
    }
}

token_and_ops! {
    token Avx2Vaes { avx2: Avx2, narrow: Ssse3Aes } = ["avx2", "aes", "vaes"];

    impl AesRound<Avx2Vaes> for Ymm {
        fn aes_last_round(self, key: Self, isa: Avx2Vaes) -> Self {
            Self(_mm256_aesenclast_epi128(self.0, key.0))
        }
    }
}

token_and_ops! {
    token Avx2Gfni { avx2: Avx2, narrow: Ssse3Gfni } = ["avx2", "gfni"];

    impl Gfni<Avx2Gfni> for Ymm {
        fn opaque(self, isa: Avx2Gfni) -> Self {
            Self(hide!(ymm_reg, self.0, pure, nomem))
        }
        fn affine(self, matrix: Self, isa: Avx2Gfni) -> Self {
            Self(_mm256_gf2p8affine_epi64_epi8::<0>(self.0, matrix.0))
        }
        fn inverse_affine<const CONSTANT: i32>(self, matrix: Self, isa: Avx2Gfni) -> Self {
            Self(_mm256_gf2p8affineinv_epi64_epi8::<CONSTANT>(self.0, matrix.0))
        }
    }
}

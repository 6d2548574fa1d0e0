//! 512-bit registers.

use super::intrinsics::*;
use super::{Avx2, Avx2Aes, Ssse3, Ssse3Aes, Ssse3Gfni, shift_count};
use crate::simd::opaque::{demand, hide};
use crate::simd::token::token_and_ops;
use crate::simd::{BackendIsa, Vector, unroll};
use bytemuck::must_cast;

/// Four segments.
#[derive(Clone, Copy)]
pub struct Zmm(__m512i, Avx512);

impl Zmm {
    #[inline(always)]
    fn with(self, value: __m512i) -> Self {
        Self(value, self.1)
    }
}

token_and_ops! {
    token Avx512 {} = ["avx512f", "avx512bw", "avx512vl", "bmi2"], frame __m512i;

    impl Register for Zmm {
        {
            type Isa = Avx512;
            const BYTES: usize = 64;
            const MASKED: bool = true;
            #[inline(always)]
            fn isa(self) -> Avx512 { self.1 }
        }
        fn load(isa: Avx512, bytes: &[u8]) -> Self {
            let value = match bytes.first_chunk::<64>() {
                Some(whole) => must_cast(*whole),
                None if bytes.is_empty() => _mm512_setzero_si512(),
                // SAFETY: the mask covers the bytes of the slice, and no others are read.
                None => unsafe { _mm512_maskz_loadu_epi8(mask(bytes), bytes.as_ptr().cast()) },
            };
            Self(value, isa)
        }
        fn load_joined(isa: Avx512, first: &[u8; 32], second: &[u8; 32]) -> Self {
            let low = _mm512_castsi256_si512(must_cast(*first));
            Self(_mm512_inserti64x4::<1>(low, must_cast(*second)), isa)
        }
        fn store(self, bytes: &mut [u8]) {
            if let Some(whole) = bytes.first_chunk_mut::<64>() {
                *whole = must_cast(self.0);
            } else if !bytes.is_empty() {
                let mask = mask(bytes);
                // SAFETY: the mask covers the bytes of the slice, and no others are written.
                unsafe { _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), mask, self.0) }
            }
        }
        fn xor(self, other: Self) -> Self { self.with(_mm512_xor_si512(self.0, other.0)) }
    }

    impl Lanes64 for Zmm {
        fn splat64(isa: Avx512, word: u64) -> Self { Self(_mm512_set1_epi64(word as i64), isa) }
        fn add64(self, other: Self) -> Self { self.with(_mm512_add_epi64(self.0, other.0)) }
        fn sub64(self, other: Self) -> Self { self.with(_mm512_sub_epi64(self.0, other.0)) }
        fn or(self, other: Self) -> Self { self.with(_mm512_or_si512(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self { self.with(_mm512_sll_epi64(self.0, shift_count(bits))) }
        fn shr64(self, bits: u32) -> Self { self.with(_mm512_srl_epi64(self.0, shift_count(bits))) }
        fn rotate64(self, bits: u32) -> Self {
            self.with(_mm512_rolv_epi64(self.0, _mm512_set1_epi64(bits.into())))
        }
        fn swap_bytes64(self) -> Self { self.permute_xor(7) }
        fn prefetch(_isa: Avx512, line: &[u8; 64]) { super::prefetch(line) }
        fn opaque(self) -> Self { self.with(hide!(zmm_reg, self.0, pure, nomem)) }
        fn demand(self) { demand!(zmm_reg, self.0) }
        fn demand_with(self, other: Self) { demand!(zmm_reg, self.0, other.0) }
    }

    impl Vector for Zmm {
        fn splat128(isa: Avx512, bytes: [u8; 16]) -> Self {
            Self(_mm512_broadcast_i32x4(must_cast(bytes)), isa)
        }
        fn and(self, other: Self) -> Self { self.with(_mm512_and_si512(self.0, other.0)) }
        fn double8(self) -> Self { self.with(_mm512_add_epi8(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            self.with(_mm512_shuffle_epi8(_mm512_set1_epi8(byte as i8), self.0))
        }
        fn shuffle(self, indices: Self) -> Self { self.with(_mm512_shuffle_epi8(self.0, indices.0)) }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                self.with(_mm512_unpacklo_epi64(self.0, other.0)),
                self.with(_mm512_unpackhi_epi64(self.0, other.0)),
            ]
        }
        fn unzip128(self, other: Self) -> [Self; 2] {
            [
                self.with(_mm512_shuffle_i64x2::<0b10_00_10_00>(self.0, other.0)),
                self.with(_mm512_shuffle_i64x2::<0b11_01_11_01>(self.0, other.0)),
            ]
        }
        fn zip128(self, other: Self) -> [Self; 2] {
            let low = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
            let high = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
            [
                self.with(_mm512_permutex2var_epi64(self.0, low, other.0)),
                self.with(_mm512_permutex2var_epi64(self.0, high, other.0)),
            ]
        }
    }

    impl Halves for Zmm {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self { self.with(_mm512_add_epi32(self.0, other.0)) }
        fn swap_halves(self) -> Self { self.with(_mm512_shuffle_epi32::<0b10_11_00_01>(self.0)) }
        fn multiply_low_halves(self, other: Self) -> Self {
            self.with(_mm512_mul_epu32(self.0, other.0))
        }
    }

    impl Lanes32 for Zmm {
        fn splat32(isa: Avx512, word: u32) -> Self { Self(_mm512_set1_epi32(word as i32), isa) }
        fn add32(self, other: Self) -> Self { self.with(_mm512_add_epi32(self.0, other.0)) }
        fn sub32(self, other: Self) -> Self { self.with(_mm512_sub_epi32(self.0, other.0)) }
        fn mul32(self, other: Self) -> Self { self.with(_mm512_mullo_epi32(self.0, other.0)) }
        fn rotate_left32(self, bits: Self) -> Self { self.with(_mm512_rolv_epi32(self.0, bits.0)) }
        fn rotate_right32(self, bits: Self) -> Self { self.with(_mm512_rorv_epi32(self.0, bits.0)) }
        fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
            let [w0, w1] = self.with(_mm512_unpacklo_epi32(self.0, b.0))
                .unpack64(self.with(_mm512_unpacklo_epi32(c.0, d.0)));
            let [w2, w3] = self.with(_mm512_unpackhi_epi32(self.0, b.0))
                .unpack64(self.with(_mm512_unpackhi_epi32(c.0, d.0)));
            [w0, w1, w2, w3]
        }
    }
}

/// One bit for each byte of `part`, which is shorter than a register.
#[inline(always)]
fn mask(part: &[u8]) -> u64 {
    (1 << part.len()) - 1
}

token_and_ops! {
    token Avx512Aes { avx512: Avx512, avx2: Avx2, half: Avx2Aes, ssse3: Ssse3, narrow: Ssse3Aes }
        = ["avx512f", "avx512bw", "avx512vl", "bmi2", "aes"], frame __m512i;

    impl AesRound<Zmm> for Avx512Aes {
        // A CPU with AVX-512 but no GFNI has no VAES either, so this takes one segment at a time.
        fn aes_last_round(self, x: Zmm, key: Zmm) -> Zmm {
            let [mut segments, keys]: [[__m128i; 4]; 2] = must_cast([x.0, key.0]);
            unroll!(for i in 0..4 => segments[i] = _mm_aesenclast_si128(segments[i], keys[i]));
            x.with(must_cast(segments))
        }
    }
}

token_and_ops! {
    token Avx512Gfni { avx512: Avx512, ssse3: Ssse3, narrow: Ssse3Gfni }
        = ["avx512f", "avx512bw", "avx512vl", "bmi2", "gfni"], frame __m512i;

    impl Gfni<Zmm> for Avx512Gfni {
        fn affine(self, x: Zmm, matrix: Zmm) -> Zmm {
            x.with(_mm512_gf2p8affine_epi64_epi8::<0>(x.0, matrix.0))
        }
        fn inverse_affine<const CONSTANT: i32>(self, x: Zmm, matrix: Zmm) -> Zmm {
            x.with(_mm512_gf2p8affineinv_epi64_epi8::<CONSTANT>(x.0, matrix.0))
        }
    }
}

impl BackendIsa for Avx512Gfni {
    const NAME: &str = "avx512-gfni";
    type Widest = Zmm;
    type Halves = Zmm;
}

impl BackendIsa for Avx512Aes {
    const NAME: &str = "avx512-aes";
    type Widest = Zmm;
    type Halves = Zmm;
}

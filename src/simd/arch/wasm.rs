//! The 128-bit vectors of WebAssembly.

#![allow(unsafe_code)]
// Its intrinsics are safe on any engine, which refuses a whole module that it cannot run.
#![allow(unused_unsafe)]

use crate::simd::memory::{read_padded, write_truncated};
use crate::simd::token::token_and_ops;
use crate::simd::{BackendIsa, Vector, xor_indices};
use bytemuck::must_cast;
use core::arch::wasm32::*;

/// One segment.
#[derive(Clone, Copy)]
pub struct V128(v128, Simd128);

impl V128 {
    #[inline(always)]
    fn with(self, value: v128) -> Self {
        Self(value, self.1)
    }
}

static XOR_INDICES: [v128; 8] = {
    let (mut indices, mut k) = ([[0; 16]; 8], 0);
    while k < 8 {
        indices[k] = xor_indices(k as u8);
        k += 1;
    }
    must_cast(indices)
};

token_and_ops! {
    token Simd128 {} = ["simd128"], frame v128;

    impl Register for V128 {
        {
            type Isa = Simd128;
            const BYTES: usize = 16;
            #[inline(always)]
            fn isa(self) -> Simd128 { self.1 }
            #[inline(always)]
            fn load(isa: Simd128, bytes: &[u8]) -> Self {
                Self(must_cast(read_padded::<[u8; 16]>(bytes)), isa)
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                write_truncated::<[u8; 16]>(must_cast(self.0), bytes)
            }
        }
        fn xor(self, other: Self) -> Self { self.with(v128_xor(self.0, other.0)) }
    }

    impl Lanes64 for V128 {
        fn splat64(isa: Simd128, word: u64) -> Self { Self(u64x2_splat(word), isa) }
        fn add64(self, other: Self) -> Self { self.with(u64x2_add(self.0, other.0)) }
        fn sub64(self, other: Self) -> Self { self.with(u64x2_sub(self.0, other.0)) }
        fn or(self, other: Self) -> Self { self.with(v128_or(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self { self.with(u64x2_shl(self.0, bits)) }
        fn shr64(self, bits: u32) -> Self { self.with(u64x2_shr(self.0, bits)) }
        fn swap_bytes64(self) -> Self { self.permute_xor(7) }
    }

    impl Vector for V128 {
        fn splat128(isa: Simd128, bytes: [u8; 16]) -> Self { Self(must_cast(bytes), isa) }
        fn and(self, other: Self) -> Self { self.with(v128_and(self.0, other.0)) }
        fn double8(self) -> Self { self.with(u8x16_add(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            self.with(v128_andnot(u8x16_splat(byte), i8x16_lt(self.0, i8x16_splat(0))))
        }
        fn shuffle(self, indices: Self) -> Self { self.with(u8x16_swizzle(self.0, indices.0)) }
        // Given constant indices, V8 builds them again at every use. It loads these instead.
        fn permute_xor(self, k: u8) -> Self {
            let indices = &raw const XOR_INDICES[usize::from(k % 8)];
            // SAFETY: the pointer is to an element of a static.
            self.shuffle(self.with(unsafe { indices.read_volatile() }))
        }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                self.with(u64x2_shuffle::<0, 2>(self.0, other.0)),
                self.with(u64x2_shuffle::<1, 3>(self.0, other.0)),
            ]
        }
    }

    impl Halves for V128 {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self { self.with(u32x4_add(self.0, other.0)) }
        fn swap_halves(self) -> Self { self.with(u32x4_shuffle::<1, 0, 3, 2>(self.0, self.0)) }
        fn multiply_low_halves(self, other: Self) -> Self {
            let a = u32x4_shuffle::<0, 2, 0, 2>(self.0, self.0);
            let b = u32x4_shuffle::<0, 2, 0, 2>(other.0, other.0);
            self.with(u64x2_extmul_low_u32x4(a, b))
        }
    }

    impl Lanes32 for V128 {
        fn splat32(isa: Simd128, word: u32) -> Self { Self(u32x4_splat(word), isa) }
        fn add32(self, other: Self) -> Self { self.with(u32x4_add(self.0, other.0)) }
        fn sub32(self, other: Self) -> Self { self.with(u32x4_sub(self.0, other.0)) }
        fn mul32(self, other: Self) -> Self { self.with(u32x4_mul(self.0, other.0)) }
        // No instruction shifts each lane by its own count. But times 2ⁿ, a word's low half is the
        // word shifted left by n, and its high half is what fell out.
        fn rotate_left32(self, bits: Self) -> Self {
            let n = v128_and(bits.0, u32x4_splat(31));
            let n = u8x16_swizzle(n, u32x4(0, 0x0404_0404, 0x0808_0808, 0x0c0c_0c0c));
            // Byte j of 2ⁿ is 2^(n - 8j) if that fits a byte, and otherwise zero.
            let exponents = u8x16_sub(n, u32x4_splat(0x1810_0800));
            let powers = u8x16_swizzle(u64x2(0x8040_2010_0804_0201, 0), exponents);
            let early = u64x2_extmul_low_u32x4(self.0, powers);
            let late = u64x2_extmul_high_u32x4(self.0, powers);
            let low = u32x4_shuffle::<0, 2, 4, 6>(early, late);
            self.with(v128_or(low, u32x4_shuffle::<1, 3, 5, 7>(early, late)))
        }
        fn rotate_all32(self, bits: u32) -> Self {
            self.with(v128_or(u32x4_shl(self.0, bits), u32x4_shr(self.0, 32 - bits)))
        }
        fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
            let [w0, w1] = self.with(u32x4_shuffle::<0, 4, 1, 5>(self.0, b.0))
                .unpack64(self.with(u32x4_shuffle::<0, 4, 1, 5>(c.0, d.0)));
            let [w2, w3] = self.with(u32x4_shuffle::<2, 6, 3, 7>(self.0, b.0))
                .unpack64(self.with(u32x4_shuffle::<2, 6, 3, 7>(c.0, d.0)));
            [w0, w1, w2, w3]
        }
    }
}

impl BackendIsa for Simd128 {
    const NAME: &str = "simd128";
    type Widest = V128;
    type Halves = V128;
}

//! NEON, on 64-bit ARM.

#![allow(unsafe_code)]
// The assembly of `hide!` names its register only in a comment, so the form does not matter.
#![allow(asm_sub_register)]

use crate::simd::memory::{read_padded, write_truncated};
use crate::simd::opaque::hide;
use crate::simd::token::token_and_ops;
use crate::simd::{BackendIsa, Vector, xor_indices};
use bytemuck::{Pod, must_cast};
use core::arch::aarch64::*;

/// One segment.
#[derive(Clone, Copy)]
pub struct Quad(uint8x16_t, Neon);

impl Quad {
    /// NEON has a type for each lane width; all are the same 16 bytes.
    #[inline(always)]
    fn lanes<T: Pod>(self) -> T {
        must_cast(self.0)
    }

    #[inline(always)]
    fn with(self, lanes: impl Pod) -> Self {
        Self(must_cast(lanes), self.1)
    }
}

token_and_ops! {
    token Neon {} = ["neon"], frame uint8x16_t;

    impl Register for Quad {
        {
            type Isa = Neon;
            const BYTES: usize = 16;
            #[inline(always)]
            fn isa(self) -> Neon { self.1 }
            #[inline(always)]
            fn load(isa: Neon, bytes: &[u8]) -> Self {
                Self(must_cast(read_padded::<[u8; 16]>(bytes)), isa)
            }
            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                write_truncated::<[u8; 16]>(must_cast(self.0), bytes)
            }
        }
        fn xor(self, other: Self) -> Self { self.with(veorq_u8(self.0, other.0)) }
    }

    impl Lanes64 for Quad {
        fn splat64(isa: Neon, word: u64) -> Self { Self(must_cast(vdupq_n_u64(word)), isa) }
        fn add64(self, other: Self) -> Self {
            self.with(vaddq_u64(self.lanes(), other.lanes()))
        }
        fn sub64(self, other: Self) -> Self {
            self.with(vsubq_u64(self.lanes(), other.lanes()))
        }
        fn or(self, other: Self) -> Self { self.with(vorrq_u8(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self {
            self.with(vshlq_u64(self.lanes(), vdupq_n_s64(i64::from(bits))))
        }
        fn shr64(self, bits: u32) -> Self {
            self.with(vshlq_u64(self.lanes(), vdupq_n_s64(-i64::from(bits))))
        }
        fn rotate64(self, bits: u32) -> Self {
            if !bits.is_multiple_of(8) {
                return self.shl64(bits).or(self.shr64(64 - bits));
            }
            // Whole bytes take one shuffle, whose indices are the identity rotated likewise.
            let [low, high]: [u64; 2] = must_cast(xor_indices(0));
            self.permute(must_cast([low.rotate_left(bits), high.rotate_left(bits)]))
        }
        fn swap_bytes64(self) -> Self { self.with(vrev64q_u8(self.0)) }
    }

    impl Vector for Quad {
        { const SHIFTS_BYTES: bool = true; }
        fn splat128(isa: Neon, bytes: [u8; 16]) -> Self { Self(must_cast(bytes), isa) }
        fn and(self, other: Self) -> Self { self.with(vandq_u8(self.0, other.0)) }
        fn double8(self) -> Self { self.with(vaddq_u8(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            self.with(vandq_u8(vcgezq_s8(self.lanes()), vdupq_n_u8(byte)))
        }
        fn shuffle(self, indices: Self) -> Self { self.with(vqtbl1q_u8(self.0, indices.0)) }
        fn shl8(self, bits: u32) -> Self { self.with(vshlq_u8(self.0, vdupq_n_s8(bits as i8))) }
        fn shr8(self, bits: u32) -> Self { self.with(vshlq_u8(self.0, vdupq_n_s8(-(bits as i8)))) }
        // The intrinsic is a shift, a mask and an OR. LLVM makes that one instruction again only
        // if it cannot merge them with the operations around.
        fn push_top_bit8(self, from: Self) -> Self {
            let (rest, top) = (hide!(vreg, self.0, pure, nomem), hide!(vreg, from.0, pure, nomem));
            self.with(hide!(vreg, vsriq_n_u8::<1>(top, rest), pure, nomem))
        }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                self.with(vzip1q_u64(self.lanes(), other.lanes())),
                self.with(vzip2q_u64(self.lanes(), other.lanes())),
            ]
        }
    }

    impl Halves for Quad {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self {
            self.with(vaddq_u32(self.lanes(), other.lanes()))
        }
        fn swap_halves(self) -> Self { self.with(vrev64q_u32(self.lanes())) }
        fn multiply_low_halves(self, other: Self) -> Self {
            self.with(vmull_u32(vmovn_u64(self.lanes()), vmovn_u64(other.lanes())))
        }
    }

    impl Lanes32 for Quad {
        fn splat32(isa: Neon, word: u32) -> Self { Self(must_cast(vdupq_n_u32(word)), isa) }
        fn add32(self, other: Self) -> Self {
            self.with(vaddq_u32(self.lanes(), other.lanes()))
        }
        fn sub32(self, other: Self) -> Self {
            self.with(vsubq_u32(self.lanes(), other.lanes()))
        }
        fn mul32(self, other: Self) -> Self {
            self.with(vmulq_u32(self.lanes(), other.lanes()))
        }
        // A negative count shifts right, and a shift by 32 gives zero.
        fn rotate_left32(self, bits: Self) -> Self {
            let left = vandq_s32(bits.lanes(), vdupq_n_s32(31));
            let right = vorrq_s32(bits.lanes(), vdupq_n_s32(-32));
            let word = self.lanes();
            self.with(vorrq_u32(vshlq_u32(word, left), vshlq_u32(word, right)))
        }
        fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
            let (ab, cd) = (vzipq_u32(self.lanes(), b.lanes()), vzipq_u32(c.lanes(), d.lanes()));
            let [w0, w1] = self.with(ab.0).unpack64(self.with(cd.0));
            let [w2, w3] = self.with(ab.1).unpack64(self.with(cd.1));
            [w0, w1, w2, w3]
        }
    }
}

token_and_ops! {
    token NeonAes { neon: Neon } = ["neon", "aes"], frame uint8x16_t;

    impl AesRound<Quad> for NeonAes {
        // `aese` XORs its two operands before the S-box, where x86 adds its key after. It
        // overwrites the first, so that is the zero, which costs less to make again than a copy.
        fn aes_last_round(self, x: Quad, key: Quad) -> Quad {
            x.with(veorq_u8(vaeseq_u8(vdupq_n_u8(0), x.0), key.0))
        }
    }
}

impl BackendIsa for NeonAes {
    const NAME: &str = "neon-aes";
    type Widest = Quad;
    type Halves = Quad;
}

impl BackendIsa for Neon {
    const NAME: &str = "neon";
    type Widest = Quad;
    type Halves = Quad;
}

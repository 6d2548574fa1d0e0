//! NEON, on 64-bit ARM.

#![allow(unsafe_code)]

use super::bytes::{read_padded, write_truncated};
use super::vector::{backend_isa, token_and_ops};
use bytemuck::{Pod, must_cast};
use core::arch::aarch64::*;

/// One quadword.
#[derive(Clone, Copy)]
pub struct Quad(uint8x16_t);

impl Quad {
    /// NEON has a type for each lane width; all are the same 16 bytes.
    #[inline(always)]
    fn lanes<T: Pod>(self) -> T {
        must_cast(self.0)
    }

    #[inline(always)]
    fn from_lanes(lanes: impl Pod) -> Self {
        Self(must_cast(lanes))
    }
}

token_and_ops! {
    token Neon {} = ["neon"];

    impl Register for Quad {
        {
            type Isa = Neon;
            const BYTES: usize = 16;
        }
        fn load(isa: Neon, bytes: &[u8]) -> Self {
            Self(must_cast(read_padded::<[u8; 16]>(bytes)))
        }
        fn store(self, bytes: &mut [u8]) {
            write_truncated::<[u8; 16]>(must_cast(self.0), bytes)
        }
        fn xor(self, other: Self) -> Self { Self(veorq_u8(self.0, other.0)) }
    }

    impl Lanes64 for Quad {
        fn splat64(isa: Neon, word: u64) -> Self { Self::from_lanes(vdupq_n_u64(word)) }
        fn add64(self, other: Self) -> Self {
            Self::from_lanes(vaddq_u64(self.lanes(), other.lanes()))
        }
        fn sub64(self, other: Self) -> Self {
            Self::from_lanes(vsubq_u64(self.lanes(), other.lanes()))
        }
        fn or(self, other: Self) -> Self { Self(vorrq_u8(self.0, other.0)) }
        fn shl64(self, bits: u32) -> Self {
            Self::from_lanes(vshlq_u64(self.lanes(), vdupq_n_s64(i64::from(bits))))
        }
        fn shr64(self, bits: u32) -> Self {
            Self::from_lanes(vshlq_u64(self.lanes(), vdupq_n_s64(-i64::from(bits))))
        }
        fn swap_bytes64(self) -> Self { Self(vrev64q_u8(self.0)) }
    }

    impl Vector for Quad {
        fn splat128(isa: Neon, bytes: [u8; 16]) -> Self { Self::from_lanes(bytes) }
        fn and(self, other: Self) -> Self { Self(vandq_u8(self.0, other.0)) }
        fn double8(self) -> Self { Self(vaddq_u8(self.0, self.0)) }
        fn where_top_bit_clear(self, byte: u8) -> Self {
            Self(vandq_u8(vcgezq_s8(self.lanes()), vdupq_n_u8(byte)))
        }
        fn shuffle(self, indices: Self) -> Self { Self(vqtbl1q_u8(self.0, indices.0)) }
        fn unpack64(self, other: Self) -> [Self; 2] {
            [
                Self::from_lanes(vzip1q_u64(self.lanes(), other.lanes())),
                Self::from_lanes(vzip2q_u64(self.lanes(), other.lanes())),
            ]
        }
        fn unzip128(self, other: Self) -> [Self; 2] { [self, other] }
        fn zip128(self, other: Self) -> [Self; 2] { [self, other] }
    }

    #[cfg(feature = "mystrium")]
    impl Halves for Quad {
        { type Whole = Self; }
        fn split(whole: Self) -> Self { whole }
        fn join(self) -> Self { self }
        fn add_halves(self, other: Self) -> Self {
            Self::from_lanes(vaddq_u32(self.lanes(), other.lanes()))
        }
        fn swap_halves(self) -> Self { Self::from_lanes(vrev64q_u32(self.lanes())) }
        fn multiply_low_halves(self, other: Self) -> Self {
            Self::from_lanes(vmull_u32(vmovn_u64(self.lanes()), vmovn_u64(other.lanes())))
        }
    }

    #[cfg(feature = "rc6")]
    impl Lanes32 for Quad {
        fn splat32(isa: Neon, word: u32) -> Self { Self::from_lanes(vdupq_n_u32(word)) }
        fn add32(self, other: Self) -> Self {
            Self::from_lanes(vaddq_u32(self.lanes(), other.lanes()))
        }
        fn sub32(self, other: Self) -> Self {
            Self::from_lanes(vsubq_u32(self.lanes(), other.lanes()))
        }
        fn mul32(self, other: Self) -> Self {
            Self::from_lanes(vmulq_u32(self.lanes(), other.lanes()))
        }
        // A negative count shifts right, and a shift by 32 gives zero.
        fn rotate_left32(self, bits: Self) -> Self {
            let left = vandq_s32(bits.lanes(), vdupq_n_s32(31));
            let right = vorrq_s32(bits.lanes(), vdupq_n_s32(-32));
            let word = self.lanes();
            Self::from_lanes(vorrq_u32(vshlq_u32(word, left), vshlq_u32(word, right)))
        }
        fn rotate_right32(self, bits: Self) -> Self {
            self.rotate_left32(Self::from_lanes(vnegq_s32(bits.lanes())))
        }
        fn transpose32(self, b: Self, c: Self, d: Self) -> [Self; 4] {
            let (ab, cd) = (vzipq_u32(self.lanes(), b.lanes()), vzipq_u32(c.lanes(), d.lanes()));
            let [w0, w1] = Self::from_lanes(ab.0).unpack64(Self::from_lanes(cd.0));
            let [w2, w3] = Self::from_lanes(ab.1).unpack64(Self::from_lanes(cd.1));
            [w0, w1, w2, w3]
        }
    }
}

token_and_ops! {
    token NeonAes { neon: Neon } = ["neon", "aes"];

    impl AesRound<NeonAes> for Quad {
        // `aese` adds its key before the S-box, where x86 adds it after.
        fn aes_last_round(self, key: Self, isa: NeonAes) -> Self {
            Self(vaeseq_u8(self.0, vdupq_n_u8(0))).xor(key)
        }
    }
}

backend_isa!(NeonAes => Quad, Neon => Quad);

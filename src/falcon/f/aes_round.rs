//! F from the last round of AES, which is the S-box behind a shuffle.

use super::horner::{FieldWords, multiply_by_matrix};
use super::{Circuit, shuffles_times_x};
use crate::falcon::constants::{REDUCTION, multiply};
use crate::simd::{AesRound, Vector, unroll, xor_indices};

/// The indices that undo ShiftRows and then apply σk.
const fn unshift_indices(k: u8) -> [u8; 16] {
    let mut indices = xor_indices(k);
    let mut i = 0;
    while i < 16 {
        // ShiftRows moves byte j to byte 13 j.
        indices[i] = indices[i] * 13 % 16;
        i += 1;
    }
    indices
}

/// Doubles each byte, and adds [`REDUCTION`] to it. The exact double would take a fourth
/// instruction; the error is the same for all data, so it can be cancelled elsewhere.
#[inline(always)]
fn biased_double<V: Vector>(y: V) -> V {
    y.double8().xor(y.where_top_bit_clear(REDUCTION))
}

/// The S-box with ShiftRows, plus `bias` in every byte. The rows of the matrix sum to 1, so the
/// bias reaches the result of F unchanged.
#[inline(always)]
fn shifted_sbox<I: Copy + Into<V::Isa>, V: AesRound<I>>(x: V, bias: u8, isa: I) -> V {
    x.aes_last_round(V::splat128(isa.into(), [bias; 16]), isa)
}

#[derive(Clone, Copy)]
struct Bytes<V: Vector>(V, V::Isa);

impl<V: Vector> FieldWords for Bytes<V> {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.xor(other.0), self.1)
    }

    #[inline(always)]
    fn shuffle(self, k: u8) -> Self {
        Self(self.0.shuffle(V::splat128(self.1, xor_indices(k))), self.1)
    }

    #[inline(always)]
    fn double(self) -> Self {
        Self(biased_double(self.0), self.1)
    }
}

/// The fewest instructions, by Horner's rule: for batches.
#[derive(Clone, Copy)]
pub struct AesShort<I>(pub I);

impl<I: Copy + Into<V::Isa>, V: AesRound<I>> Circuit<V> for AesShort<I> {
    #[inline(always)]
    fn isa(self) -> V::Isa {
        self.0.into()
    }

    #[inline(always)]
    fn f(self, x: V) -> V {
        let isa = self.0.into();
        // The three doublings are off by (x² + x + 1) times the reduction.
        let shifted = shifted_sbox(x, const { multiply(0b111, REDUCTION) }, self.0);
        let y = shifted.shuffle(V::splat128(isa, const { unshift_indices(0) }));
        multiply_by_matrix(Bytes(y, isa)).0
    }
}

/// The terms of [`horner`](super::horner) side by side: more instructions, but about half as deep.
/// For a single block.
#[derive(Clone, Copy)]
pub struct AesShallow<I>(pub I);

impl<I: Copy + Into<V::Isa>, V: AesRound<I>> Circuit<V> for AesShallow<I> {
    #[inline(always)]
    fn isa(self) -> V::Isa {
        self.0.into()
    }

    #[inline(always)]
    fn f(self, x: V) -> V {
        let isa = self.0.into();
        let shifted = shifted_sbox(x, REDUCTION, self.0);
        let b3 = times_x::<V, 3>(isa, sum_of_shuffles::<V, 3>(isa, shifted));
        let b2 = times_x::<V, 2>(isa, sum_of_shuffles::<V, 2>(isa, shifted));
        let b1 = biased_double(sum_of_shuffles::<V, 1>(isa, shifted));
        let b0 = sum_of_shuffles::<V, 0>(isa, shifted);
        b0.xor(b1).xor(b3).xor(b2)
    }
}

/// B`POWER` of the S-box's output, which still has its rows shifted.
#[inline(always)]
fn sum_of_shuffles<V: Vector, const POWER: u32>(isa: V::Isa, shifted: V) -> V {
    const INDICES: [[u8; 16]; 8] = {
        let (mut indices, mut k) = ([[0; 16]; 8], 0);
        while k < 8 {
            indices[k] = unshift_indices(k as u8);
            k += 1;
        }
        indices
    };
    let mut sum = V::splat64(isa, 0);
    unroll!(for k in 0..8 => if const { shuffles_times_x(POWER) } >> k & 1 == 1 {
        sum = sum.xor(shifted.shuffle(V::splat128(isa, INDICES[k])));
    });
    sum
}

/// Multiplies each byte by x^`POWER` in one step: the bits that are shifted out pick their
/// reduction from a register.
#[inline(always)]
fn times_x<V: Vector, const POWER: u32>(isa: V::Isa, y: V) -> V {
    const REDUCTIONS: [u8; 16] = {
        let (mut reductions, mut overflow) = ([0; 16], 0);
        while overflow < 16 {
            reductions[overflow] = multiply(overflow as u8, REDUCTION);
            overflow += 1;
        }
        reductions
    };
    let kept = V::splat128(isa, [0xff << POWER; 16]);
    let lost = V::splat128(isa, [(1 << POWER) - 1; 16]);
    let overflow = y.shr64(8 - POWER).and(lost);
    (y.shl64(POWER).and(kept)).xor(V::splat128(isa, REDUCTIONS).shuffle(overflow))
}

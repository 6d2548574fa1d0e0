//! F from a vector [`Sbox`] and byte shuffles.

use super::Circuit;
use super::field::{REDUCTION, SBOX_CONSTANT, multiply};
use super::matrix::{FieldWords, horner, shuffles_of_term, sum_of_terms, terms};
use super::sbox::Sbox;
use super::sbox::shuffle::Inverse;
use crate::simd::{Cpu, Isa, Vector, unroll};
use core::marker::PhantomData;

/// Three of [`Bytes::double`] are off by (x² + x + 1) times the reduction.
pub(super) const HORNER_BIAS: u8 = multiply(0b111, REDUCTION);

/// The fewest instructions, by Horner's rule: for batches.
pub struct Horner<S>(PhantomData<S>);

impl<I: Isa, V: Vector, S: Sbox<I, V>> Circuit<I, V> for Horner<S> {
    #[inline(always)]
    fn f(cpu: Cpu<'_, I>, x: V) -> V {
        let z = if const { V::SHIFTS_BYTES } {
            let y = S::substitute::<0>(cpu.isa, x).permute(S::PLACES);
            horner_with_one_reduction(terms(Bytes(y)))
        } else {
            let y = S::substitute::<HORNER_BIAS>(cpu.isa, x).permute(S::PLACES);
            horner(terms(Bytes(y))).0
        };
        // A batch computes F ahead of its use, and LLVM would put that off.
        z.demand();
        z
    }
}

/// The four terms side by side: more instructions, but about half as deep. For a single block on ARM.
pub struct SideBySide<S>(PhantomData<S>);

impl<I: Isa, V: Vector, S: Sbox<I, V>> Circuit<I, V> for SideBySide<S> {
    #[inline(always)]
    fn f(cpu: Cpu<'_, I>, x: V) -> V {
        let y = S::substitute::<REDUCTION>(cpu.isa, x);
        let b3 = times_x::<V, 3>(term::<I, V, S, 3>(y));
        let b2 = times_x::<V, 2>(term::<I, V, S, 2>(y));
        let b1 = Bytes(term::<I, V, S, 1>(y)).double().0;
        let b0 = term::<I, V, S, 0>(y);
        b0.xor(b1).xor(b3).xor(b2)
    }
}

/// For the S-box from shuffles, whose last lookups can give all four multiples of its output. That
/// leaves no doubling to do: as many instructions as [`Horner`], and far less deep.
pub struct Multiples;

impl<I: Isa, V: Vector> Circuit<I, V> for Multiples {
    #[inline(always)]
    fn f(_: Cpu<'_, I>, x: V) -> V {
        let inverse = Inverse::of(x);
        let sum = sum_of_terms([
            Bytes(inverse.sbox_times_x::<0>()),
            Bytes(inverse.sbox_times_x::<1>()),
            Bytes(inverse.sbox_times_x::<2>()),
            Bytes(inverse.sbox_times_x::<3>()),
        ]);
        sum.0.xor(V::splat8(x.isa(), SBOX_CONSTANT))
    }
}

#[derive(Clone, Copy)]
struct Bytes<V>(V);

impl<V: Vector> FieldWords for Bytes<V> {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn shuffle(self, k: u8) -> Self {
        Self(self.0.permute_xor(k))
    }

    /// This adds [`REDUCTION`] to the double, as the exact one would take a fourth instruction.
    /// The error is the same for all data, so a bias in the S-box cancels it: the rows of the
    /// matrix sum to 1, and the bias reaches the result of F unchanged.
    #[inline(always)]
    fn double(self) -> Self {
        Self(self.0.double8().xor(self.0.where_top_bit_clear(REDUCTION)))
    }
}

/// What to add to a byte for the bits that were shifted out of it.
const REDUCTIONS: [u8; 16] = {
    let (mut reductions, mut overflow) = ([0; 16], 0);
    while overflow < 16 {
        reductions[overflow] = multiply(overflow as u8, REDUCTION);
        overflow += 1;
    }
    reductions
};

/// [`horner`], but each doubling just drops its top bit. The three bits are gathered, and one
/// lookup makes up for them all.
#[inline(always)]
fn horner_with_one_reduction<V: Vector>([b0, b1, b2, b3]: [Bytes<V>; 4]) -> V {
    let second = b3.0.double8().xor(b2.0);
    let third = second.double8().xor(b1.0);
    let sum = third.double8().xor(b0.0);
    // From the top, the gathered bits are in the order that they were dropped last to first.
    const REVERSED: [u8; 16] = {
        let (mut reductions, mut bits) = ([0; 16], 0u8);
        while bits < 8 {
            reductions[bits as usize] = REDUCTIONS[(bits.reverse_bits() >> 5) as usize];
            bits += 1;
        }
        reductions
    };
    let dropped = b3.0.push_top_bit8(second).push_top_bit8(third);
    sum.xor(dropped.shr8(5).look_up(REVERSED))
}

/// For each k, the indices that bring an S-box's bytes back from their `places`, and then do σk.
pub(super) const fn in_place_and_shuffled(places: [u8; 16]) -> [[u8; 16]; 8] {
    let (mut indices, mut n) = ([[0; 16]; 8], 0);
    while n < 8 * 16 {
        let (k, i) = (n / 16, n % 16);
        indices[k][i] = places[i ^ k];
        n += 1;
    }
    indices
}

/// B`POWER` of the S-box's output `y`, whose bytes are still in that S-box's places.
#[inline(always)]
fn term<I, V: Vector, S: Sbox<I, V>, const POWER: u32>(y: V) -> V {
    let indices = const { in_place_and_shuffled(S::PLACES) };
    let mut sum = V::splat8(y.isa(), 0);
    unroll!(for k in 0..8 => if const { shuffles_of_term(POWER) } >> k & 1 == 1 {
        sum = sum.xor(y.permute(indices[k]));
    });
    sum
}

/// Multiplies each byte by x^`POWER` in one step.
#[inline(always)]
fn times_x<V: Vector, const POWER: u32>(y: V) -> V {
    y.shl8(POWER).xor(y.shr8(8 - POWER).look_up(REDUCTIONS))
}

//! F for a few blocks on x86, where latency decides.

use super::Circuit;
use super::field::REDUCTION;
use super::matrix::{FieldWords, terms_given};
use super::sbox::Sbox;
use super::vector::{HORNER_BIAS, in_place_and_shuffled};
use crate::simd::{Cpu, Isa, Vector, in_debug_frame, unroll, xor_indices};
use core::marker::PhantomData;

/// About as many instructions as [`Horner`](super::vector::Horner), but less deep. No doubling waits
/// for its reduction. That is added at the end instead, times the doublings that it has missed.
pub struct LateReductions<S>(PhantomData<S>);

impl<I: Isa, V: Vector, S: Sbox<I, V>> Circuit<I, V> for LateReductions<S> {
    #[inline(always)]
    fn f(cpu: Cpu<'_, I>, x: V) -> V {
        f::<I, V, S, 1>(cpu, InTurn([x])).0[0]
    }

    #[inline(always)]
    fn f_of_both(cpu: Cpu<'_, I>, both: [V; 2]) -> [V; 2] {
        f::<I, V, S, 2>(cpu, InTurn(both)).0
    }
}

#[inline(always)]
fn f<I: Isa, V: Vector, S: Sbox<I, V>, const N: usize>(
    cpu: Cpu<'_, I>,
    mut y: InTurn<V, N>,
) -> InTurn<V, N> {
    let [b0, b1, b3, y3, y247] = in_debug_frame!(cpu, {
        unroll!(for i in 0..N => y.0[i] = S::substitute::<HORNER_BIAS>(cpu.isa, y.0[i]));
        let [y0, _, _, y3, _, y5, y6, _] = const { in_place_and_shuffled(S::PLACES) };
        let (y0, y3) = (y.permute(y0), y.permute(y3));
        let [b0, b1, _, b3] = terms_given(y0, y.permute(y5), y.permute(y6));
        [b0, b1, b3, y3, b3.add(y0).shuffle_once(2)]
    });
    in_debug_frame!(cpu, {
        // B2 y is y3 + y247. In these two pieces it is ready two steps sooner, for one more shuffle.
        let second = b3.shift().add(y3).opaque().add(y247);
        let third = second.shift().add(b1);
        let late = b3.reduction(2).add(second.reduction(1));
        late.add(b0).opaque().add(third.double())
    })
}

/// Registers that take each instruction in turn, so that the CPU works on their chains together.
#[derive(Clone, Copy)]
struct InTurn<V, const N: usize>([V; N]);

impl<V: Vector, const N: usize> InTurn<V, N> {
    #[inline(always)]
    fn permute(mut self, indices: [u8; 16]) -> Self {
        unroll!(for i in 0..N => self.0[i] = self.0[i].permute(indices));
        self
    }

    /// σk in one instruction. If LLVM sees the indices of σ2, it takes two.
    #[inline(always)]
    fn shuffle_once(mut self, k: u8) -> Self {
        let indices = V::splat128(self.0[0].isa(), xor_indices(k)).opaque();
        unroll!(for i in 0..N => self.0[i] = self.0[i].shuffle(indices));
        self
    }

    /// Keeps LLVM from regrouping a sum.
    #[inline(always)]
    fn opaque(mut self) -> Self {
        unroll!(for i in 0..N => self.0[i] = self.0[i].opaque());
        self
    }

    /// Doubles each byte, and drops its top bit.
    #[inline(always)]
    fn shift(mut self) -> Self {
        unroll!(for i in 0..N => self.0[i] = self.0[i].double8());
        self
    }

    /// What makes up for that bit after so many more `doublings`, with the bias that
    /// [`HORNER_BIAS`] cancels.
    #[inline(always)]
    fn reduction(mut self, doublings: u32) -> Self {
        unroll!(for i in 0..N => self.0[i] = self.0[i].where_top_bit_clear(REDUCTION << doublings));
        self
    }
}

impl<V: Vector, const N: usize> FieldWords for InTurn<V, N> {
    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        unroll!(for i in 0..N => self.0[i] = self.0[i].xor(other.0[i]));
        self
    }

    #[inline(always)]
    fn shuffle(mut self, k: u8) -> Self {
        unroll!(for i in 0..N => self.0[i] = self.0[i].permute_xor(k));
        self
    }

    #[inline(always)]
    fn double(self) -> Self {
        self.shift().add(self.reduction(0))
    }
}

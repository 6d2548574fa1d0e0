//! The layout for latency.

// Only the targets with vectors use it.
#![allow(dead_code)]

use super::{Circuit, Group, Pair};
use crate::simd::{Cpu, Isa, Vector, first_lanes, in_debug_frame};

/// Both words in one segment. One evaluation of F serves the two, so a few blocks take half the
/// instructions of [`Split`](super::Split).
#[derive(Clone, Copy)]
pub struct Packed<V>(V);

/// The low lane of each segment of `low`, beside the high lane of `high`.
#[inline(always)]
fn blend<V: Vector>(low: V, high: V) -> V {
    low.unpack64(high.unpack64(high)[1])[0]
}

impl<V: Vector> Pair for Packed<V> {
    type Lanes = V;
    type Blocks = [V; 2];

    #[inline(always)]
    fn from_blocks([a, b]: [V; 2]) -> Group<Self> {
        let [w01, w23] = a.unzip128(b);
        let [even, odd] = w01.unpack64(w23);
        Group {
            even: Self(even),
            odd: Self(odd),
        }
    }

    #[inline(always)]
    fn to_blocks(Group { even, odd }: Group<Self>) -> [V; 2] {
        let [w01, w23] = even.0.unpack64(odd.0);
        w01.zip128(w23)
    }

    #[inline(always)]
    fn isa(self) -> V::Isa {
        self.0.isa()
    }

    /// Left to itself, LLVM would fetch each pair of a round key with a masked load and a shuffle
    /// that competes with F.
    #[inline(always)]
    fn splat<const FIRST: usize>(isa: V::Isa, block: [u64; 4]) -> Self {
        let [w01, w23] = bytemuck::must_cast(block);
        let (w01, w23) = (V::splat128(isa, w01), V::splat128(isa, w23));
        Self(w01.opaque().unpack64(w23.opaque())[FIRST])
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        first_lanes(self.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add64(other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.sub64(other.0))
    }

    #[inline(always)]
    fn swap(self) -> Self {
        Self(self.0.unpack64(self.0)[1].unpack64(self.0)[0])
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(self.0.swap_bytes64())
    }

    /// LLVM folds each blend of shifts into one shift by a vector, where the CPU has that.
    #[inline(always)]
    fn rotate_left(self, [first, second]: [u32; 2]) -> Self {
        let up = blend(self.0.shl64(first), self.0.shl64(second));
        let down = blend(self.0.shr64(64 - first), self.0.shr64(64 - second));
        Self(up.or(down))
    }

    #[inline(always)]
    fn f<C: Circuit<I, V>, I: Isa>(self, cpu: Cpu<'_, I>) -> Self {
        Self(in_debug_frame!(cpu, C::f(cpu, self.0)))
    }
}

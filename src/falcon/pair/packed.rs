//! The layout for latency.

use super::{BLOCK_BYTES, Circuit, IsaOf, Pair, State};
use crate::simd::{Vector, first_lanes, load_blocks, store_blocks, xor_registers};
use cipher::InOutBuf;

/// Both words in one quadword. One evaluation of F serves the two, so a few blocks take half the
/// instructions of [`Split`](super::Split).
#[derive(Clone, Copy)]
pub struct Packed<V>(V);

impl<V: Vector> Packed<V> {
    #[inline(always)]
    fn from_rows([a, b]: [V; 2]) -> State<Self> {
        let [w01, w23] = a.unzip128(b);
        let [even, odd] = w01.unpack64(w23);
        State {
            even: Self(even),
            odd: Self(odd),
        }
    }

    #[inline(always)]
    fn to_rows(State { even, odd }: State<Self>) -> [V; 2] {
        let [w01, w23] = even.0.unpack64(odd.0);
        w01.zip128(w23)
    }
}

/// The low lane of each quadword of `low`, beside the high lane of `high`.
#[inline(always)]
fn blend<V: Vector>(low: V, high: V) -> V {
    low.unpack64(high.unpack64(high)[1])[0]
}

impl<V: Vector> Pair for Packed<V> {
    type Lanes = V;
    const GROUP_BYTES: usize = 2 * V::BYTES;

    memory_methods!();

    #[inline(always)]
    fn splat(isa: V::Isa, words: [u64; 2]) -> Self {
        Self(V::splat128(isa, bytemuck::must_cast(words)))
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
    fn f(self, circuit: impl Circuit<V>) -> Self {
        Self(circuit.f(self.0))
    }
}

//! Where the words of a block lie in registers.
//!
//! MixWords treats W0 like W2 and W1 like W3, so a block is two *pairs* of words. A *layout* is a
//! way to hold one pair of each of several blocks.

pub mod packed;
mod split;

pub use split::Split;

use super::f::Circuit;
use crate::simd::{Cpu, Isa, Lanes64, Register, Rows};

/// The token that a pair's registers need.
pub type IsaOf<P> = <<P as Pair>::Lanes as Register>::Isa;

/// As many blocks as fill the registers of two pairs: from one to eight.
#[derive(Clone, Copy)]
pub struct Group<P> {
    /// (W0, W2), which go through F.
    pub even: P,
    /// (W1, W3).
    pub odd: P,
}

impl<P: Pair> Group<P> {
    pub const BYTES: usize = P::Blocks::BYTES;

    /// The same four words in every block.
    #[inline(always)]
    pub fn splat(isa: IsaOf<P>, words: [u64; 4]) -> Self {
        Self {
            even: P::splat::<0>(isa, words),
            odd: P::splat::<1>(isa, words),
        }
    }

    /// The words of the first block.
    #[inline(always)]
    pub fn words(self) -> [u64; 4] {
        let ([w0, w2], [w1, w3]) = (self.even.words(), self.odd.words());
        [w0, w1, w2, w3]
    }
}

/// Two words of each block of a group.
pub trait Pair: Copy {
    type Lanes: Lanes64;
    /// A group's blocks in the order of memory.
    type Blocks: Rows<Register = Self::Lanes>;

    /// Whether there are registers enough to keep a round's instructions in their written order.
    const KEEPS_ORDER: bool = false;

    fn from_blocks(blocks: Self::Blocks) -> Group<Self>;
    fn to_blocks(group: Group<Self>) -> Self::Blocks;

    fn isa(self) -> IsaOf<Self>;
    /// Words `FIRST` and `FIRST + 2` of `block`, for every block of the group.
    fn splat<const FIRST: usize>(isa: IsaOf<Self>, block: [u64; 4]) -> Self;
    /// The two words of the first block.
    fn words(self) -> [u64; 2];

    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Exchanges the two words.
    fn swap(self) -> Self;
    /// Reverses the bytes of each word.
    fn swap_bytes(self) -> Self;
    /// Rotates each word left by its own amount.
    fn rotate_left(self, bits: [u32; 2]) -> Self;
    /// F of each word.
    fn f<C: Circuit<I, Self::Lanes>, I: Isa>(self, cpu: Cpu<'_, I>) -> Self;

    /// [`Circuit::stage`]. A layout that cannot use stages does everything in the first.
    #[inline(always)]
    fn f_stage<C: Circuit<I, Self::Lanes>, I: Isa, const STAGE: usize>(
        cpu: Cpu<'_, I>,
        work: &mut [Self; 3],
    ) {
        if const { STAGE == 0 } {
            work[0] = work[0].f::<C, I>(cpu);
        }
    }

    /// [`Lanes64::demand`], for a layout that keeps the order.
    #[inline(always)]
    fn demand(self) {}
}

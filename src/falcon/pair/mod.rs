//! How the words of a block lie in registers.
//!
//! MixWords treats W0 like W2 and W1 like W3, so the state is two *pairs* of words.

use super::BLOCK_BYTES;
use super::f::Circuit;
use crate::simd::{Lanes64, Register, by_architecture};
use cipher::InOutBuf;

/// The token that a pair's registers need.
pub type IsaOf<P> = <<P as Pair>::Lanes as Register>::Isa;

/// A *group* of blocks: as many as fill the registers of two pairs.
#[derive(Clone, Copy)]
pub struct State<P> {
    /// (W0, W2), which go through F.
    pub even: P,
    /// (W1, W3).
    pub odd: P,
}

/// Two words of each block of a group.
pub trait Pair: Copy {
    type Lanes: Lanes64;
    /// The size of a group.
    const GROUP_BYTES: usize;

    fn splat(isa: IsaOf<Self>, words: [u64; 2]) -> Self;
    /// The two words of the first block.
    fn words(self) -> [u64; 2];

    /// Loads the group at `offset`, with zeros beyond the end of `bytes`.
    fn load(isa: IsaOf<Self>, bytes: &[u8], offset: usize) -> State<Self>;
    /// Stores as much of the group as fits at `offset`.
    fn store(state: State<Self>, bytes: &mut [u8], offset: usize);
    /// XORs as much of the group as fits into `data` at `offset`.
    fn xor_into(
        isa: IsaOf<Self>,
        state: State<Self>,
        data: &mut InOutBuf<'_, '_, u8>,
        offset: usize,
    );

    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Exchanges the two words.
    fn swap(self) -> Self;
    /// Reverses the bytes of each word.
    fn swap_bytes(self) -> Self;
    /// Rotates each word left by its own amount.
    fn rotate_left(self, bits: [u32; 2]) -> Self;
    fn f(self, circuit: impl Circuit<Self::Lanes>) -> Self;
}

/// Implements the methods of [`Pair`] that touch memory, given `from_rows` and `to_rows`.
macro_rules! memory_methods {
    () => {
        #[inline(always)]
        fn load(isa: IsaOf<Self>, bytes: &[u8], offset: usize) -> State<Self> {
            Self::from_rows(load_blocks::<_, _, BLOCK_BYTES>(isa, bytes, offset))
        }

        #[inline(always)]
        fn store(state: State<Self>, bytes: &mut [u8], offset: usize) {
            store_blocks::<_, _, BLOCK_BYTES>(Self::to_rows(state), bytes, offset);
        }

        #[inline(always)]
        fn xor_into(
            isa: IsaOf<Self>,
            state: State<Self>,
            data: &mut InOutBuf<'_, '_, u8>,
            offset: usize,
        ) {
            xor_registers(isa, Self::to_rows(state), data, offset);
        }
    };
}

mod split;
pub use split::Split;

by_architecture! { vector {
    mod packed;
    pub use packed::Packed;
}}

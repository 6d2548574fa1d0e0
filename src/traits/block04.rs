//! The block traits of cipher 0.4, on the same engines.

use super::block::Engine;
use super::cast::as_bytes04;
use super::mode_crates::{BatchSize, Driven, Kernels, ModeLoop};
use crate::direction::Direction;
use crate::simd::Isa;
use cipher04::inout::{InOut, InOutBuf};
use cipher04::{Block, BlockBackend, BlockClosure, BlockSizeUser, ParBlocks, ParBlocksSizeUser};
use core::marker::PhantomData;

/// A mode's loop or a cipher, with the direction that cipher 0.4 leaves out of its type.
pub struct Directed<D, T>(T, PhantomData<D>);

impl<D, T> Directed<D, T> {
    #[inline(always)]
    pub fn new(inner: T) -> Self {
        Self(inner, PhantomData)
    }
}

impl<D: Direction, E, F> ModeLoop<E> for Directed<D, F>
where
    E: Engine + BlockSizeUser,
    F: BlockClosure<BlockSize = <E as BlockSizeUser>::BlockSize>,
{
    #[inline(always)]
    fn call_with<I: Isa>(self, cipher: Driven<'_, E, I, impl Kernels<I>, Self>) {
        self.0.call(&mut Directed::<D, _>::new(cipher));
    }
}

impl<D, E: BlockSizeUser, I, K, M> BlockSizeUser for Directed<D, Driven<'_, E, I, K, M>> {
    type BlockSize = E::BlockSize;
}

impl<D, E: BlockSizeUser, I: Isa, K: Kernels<I>, M> ParBlocksSizeUser
    for Directed<D, Driven<'_, E, I, K, M>>
{
    type ParBlocksSize = <K::Batch as BatchSize>::Of04<Block<Self>>;
}

impl<D: Direction, E, I: Isa, K: Kernels<I>, M> BlockBackend for Directed<D, Driven<'_, E, I, K, M>>
where
    E: Engine + BlockSizeUser,
{
    #[inline(always)]
    fn proc_block(&mut self, block: InOut<'_, '_, Block<Self>>) {
        let (block, _) = block.into_buf().into_chunks::<Self::BlockSize>();
        self.0.single::<D>(as_bytes04(block));
    }

    #[inline(always)]
    fn proc_par_blocks(&mut self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        self.0.batch::<D>(as_bytes04(blocks.into_buf()));
    }

    #[inline(always)]
    fn proc_tail_blocks(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.0.any_number::<D>(as_bytes04(blocks));
    }
}

/// Implements the traits of this version, given `Drive` and the `AlgorithmName` of cipher 0.5.
macro_rules! cipher04_traits {
    (impl[$($generics:tt)*] $cipher:ty, block = $block_size:ty, key = $key_size:ty) => {
        const _: () = {
            use cipher04::BlockClosure;
            use core::fmt;
            use crate::direction::{Decrypt, Encrypt};
            use crate::traits::block::Engine;
            use crate::traits::block04::Directed;
            use crate::traits::mode_crates::Drive;
            use crate::wipe::guard;

            impl<$($generics)*> cipher04::BlockSizeUser for $cipher {
                type BlockSize = $block_size;
            }

            impl<$($generics)*> cipher04::BlockCipher for $cipher {}

            impl<$($generics)*> cipher04::BlockEncrypt for $cipher {
                #[inline]
                fn encrypt_with_backend(&self, f: impl BlockClosure<BlockSize = $block_size>) {
                    guard!(|stack| self.drive(stack, Directed::<Encrypt, _>::new(f)));
                }
            }

            impl<$($generics)*> cipher04::BlockDecrypt for $cipher {
                #[inline]
                fn decrypt_with_backend(&self, f: impl BlockClosure<BlockSize = $block_size>) {
                    guard!(|stack| self.drive(stack, Directed::<Decrypt, _>::new(f)));
                }
            }

            impl<$($generics)*> cipher04::KeySizeUser for $cipher
            where
                $key_size: cipher04::ArrayLength<u8>,
            {
                type KeySize = $key_size;
            }

            impl<$($generics)*> cipher04::KeyInit for $cipher
            where
                $key_size: cipher04::ArrayLength<u8>,
            {
                #[inline]
                fn new(key: &cipher04::Key<Self>) -> Self {
                    guard!(|stack| Self::from_key(stack, key))
                }

                #[inline]
                fn new_from_slice(key: &[u8]) -> Result<Self, cipher04::InvalidLength> {
                    if !Self::KEY_BYTES.contains(&key.len()) {
                        return Err(cipher04::InvalidLength);
                    }
                    guard!(|stack| Ok(Self::from_key(stack, key)))
                }
            }

            impl<$($generics)*> cipher04::AlgorithmName for $cipher {
                fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    <Self as cipher::AlgorithmName>::write_alg_name(f)
                }
            }
        };
    };
}
pub(crate) use cipher04_traits;
